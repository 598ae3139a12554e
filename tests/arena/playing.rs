//! Schedules, openings, clocks and the test, between engines that behave.

use outflank::notation::{Format, Reader, Record};
use outflank::{Game, Position};

use super::{MatchDir, engine, outflank, twins, words};

fn records(dir: &MatchDir) -> Vec<Record> {
    Reader::new(dir.read("games.ggf").as_bytes()).map(Result::unwrap).collect()
}

fn begins_with(record: &Record, opening: &str) -> bool {
    record.game.to_string().starts_with(opening)
}

#[test]
fn each_opening_is_played_with_both_colours_and_scored_by_the_rules() {
    let dir = MatchDir::new();
    dir.write("openings", "f5d6\nf5f6\n");
    let played = dir.play(&twins("--games 4 --openings openings --out games.ggf"));
    let records = records(&dir);
    let expected = [("A", "f5d6"), ("B", "f5d6"), ("A", "f5f6"), ("B", "f5f6")];
    assert_eq!(records.len(), expected.len());
    for ((record, game), (black, opening)) in records.iter().zip(&played.games).zip(expected) {
        assert!(record.black.as_deref() == Some(black) && begins_with(record, opening));
        let score = record.game.position().final_score().unwrap();
        assert_eq!(record.result.unwrap().margin(), Some(score.into()));
        assert_eq!(game["discs"], score);
    }
    assert_eq!(played.stderr, "");
}

#[test]
fn both_protocols_go_through_passes_and_set_up_positions() {
    let dir = MatchDir::new();
    let white_first = "f5".parse::<Game>().unwrap().position();
    let black_blocked: Position = "d3c3b3b2f5a3a1c1".parse::<Game>().unwrap().position();
    dir.write("openings", &format!("d3c3b3b2f5a3a1c1\n{white_first}\n{black_blocked}\n"));
    let played =
        dir.play(&twins("proto=nboard depth=1 --games 6 --openings openings --out games.ggf"));
    assert_eq!(played.forfeits(), 0);
    let starts: Vec<_> =
        records(&dir).iter().step_by(2).map(|record| record.game.start()).collect();
    assert_eq!(starts, [Position::START, white_first, black_blocked]);
}

#[test]
fn unusable_openings_are_refused_and_whole_games_can_be_cut() {
    let dir = MatchDir::new();
    let options = twins("--games 1 --openings openings --out games.ggf");
    for (text, cause) in
        [("f5d6\nf5a1\n", "a1"), ("", "openings"), ("d3c3b3d2e1d6d7e3f4", "finished")]
    {
        dir.write("openings", text);
        let error = dir.refuse(&options, 1);
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(dir.play(&[options, words("--opening-plies 3")].concat()).result["games"], 1);
    assert!(begins_with(&records(&dir)[0], "d3c3b3"));
}

#[test]
fn a_game_that_ends_within_the_opening_plies_is_left_out() {
    let dir = MatchDir::new();
    let options = twins("--games 2 --openings openings --opening-plies 10 --out games.ggf");
    dir.write("openings", "d3c3b3d2e1d6d7e3f4\n");
    assert!(dir.refuse(&options, 1).contains("there are none"));
    dir.write("openings", "d3c3b3d2e1d6d7e3f4\nf5d6c3d3c4f4f6f3e6e7d7c5\n");
    assert!(dir.play(&options).stderr.contains("left out 1 game that ended"));
    assert!(records(&dir).iter().all(|record| begins_with(record, "f5d6c3d3c4f4f6f3e6e7")));
}

#[cfg(unix)]
#[test]
fn an_engine_that_cannot_set_up_a_position_is_found_before_any_game() {
    let dir = MatchDir::new();
    dir.write("openings", &"f5".parse::<Game>().unwrap().position().to_string());
    let plain = engine("Plain", r#"sh -c 'while read -r line; do printf "=\n\n"; done'"#);
    let error = dir.refuse(&[plain, outflank("B", 1), words("--openings openings")].concat(), 1);
    assert!(error.contains("Plain") && error.contains("set up a position"), "{error}");
}

#[test]
fn a_seed_fixes_the_order_of_the_openings() {
    let first_game = |seed: u32| {
        let dir = MatchDir::new();
        dir.play(&twins(&format!("--games 1 --seed {seed} --out games.ggf")));
        records(&dir).remove(0).game
    };
    assert_eq!(first_game(1), first_game(1));
    assert_ne!(first_game(1), first_game(2));
}

#[test]
fn games_that_are_replayed_narrow_no_interval() {
    let dir = MatchDir::new();
    dir.write("openings", "f5d6\nf5f6\nf5f4\nf5d6c3\nf5d6c5\n");
    let unequal = |options: &str| {
        let options = format!("--openings openings {options}");
        dir.play(&[outflank("A", 1), outflank("B", 2), words(&options)].concat())
    };
    let [once, thrice] = ["--games 10 --out 1.ggf", "--games 30 --out 3.ggf"].map(unequal);
    for field in ["elo_low", "elo_high", "effective_pairs"] {
        assert_eq!(once.result["pairings"][0][field], thrice.result["pairings"][0][field]);
    }
    assert_eq!(thrice.result["pairings"][0]["effective_pairs"], 5.0);
    assert_eq!(dir.play(&words("--report 3.ggf")).result, thrice.result);

    let test = unequal("--sprt elo0=0 elo1=10");
    assert!(test.result["sprt"]["accepted"].is_null() && test.result["games"] == 110);
    assert!(test.stderr.contains("needs more --openings"), "{}", test.stderr);
}

#[test]
fn the_built_in_openings_are_marked_as_xot_unless_they_are_cut() {
    for (options, is_xot) in [("", true), ("--opening-plies 7", false)] {
        let dir = MatchDir::new();
        dir.play(&twins(&format!("--games 1 --out games.ggf {options}")));
        let pgn = Format::Pgn.write(&records(&dir)[0]);
        assert_eq!(pgn.contains("[Variant \"xot\"]"), is_xot, "{pgn}");
    }
}

#[test]
fn tournaments_play_each_pairing_whatever_the_concurrency() {
    let dir = MatchDir::new();
    let three = |options: &str| [twins(""), outflank("C", 2), words(options)].concat();
    let round_robin = dir.play(&three("--games 4"));
    assert_eq!(round_robin.result["games"], 12);
    assert_eq!(dir.play(&three("--games 4 --concurrency 3")).scores(), round_robin.scores());

    let gauntlet = dir.play(&three("--games 2 --gauntlet"));
    assert_eq!(["A", "B", "C"].map(|name| gauntlet.standing(name)["games"].clone()), [4, 2, 2]);
}

#[test]
fn the_table_gives_each_engines_line_and_the_cross_table() {
    let options = [twins("--games 2 --gauntlet"), outflank("C", 1)].concat();
    let table =
        String::from_utf8(MatchDir::new().command(&options).output().unwrap().stdout).unwrap();
    let rows: Vec<_> = table.lines().map(words).collect();
    assert_eq!(rows[0].last().unwrap(), "s/game");
    assert_eq!([&rows[1][..2], &rows[1][5..8]].concat(), ["A", "4", "0", "50.0%", "+0"]);
    assert_eq!(rows[6], ["A", "-", "1/2", "(+0.0)", "1/2", "(+0.0)"]);
    assert_eq!(rows[7], ["B", "1/2", "(+0.0)", "-", "-"]);
}

#[test]
fn a_wide_character_takes_two_columns_of_the_table() {
    let options = [outflank("名人戦の勝者", 1), outflank("B", 1), words("--games 2")].concat();
    let table = MatchDir::new().command(&options).output().unwrap().stdout;
    let starts = ["Engine        Games  Won", "名人戦の勝者      2  ", "B                 2  "];
    let table = String::from_utf8(table).unwrap();
    assert!(
        starts.iter().all(|start| table.lines().any(|line| line.starts_with(start))),
        "{table}"
    );
}

#[test]
fn each_engine_is_told_its_clock_in_a_form_that_it_reads() {
    let cases = [
        (
            "--tc 90.5+0.25",
            &["time_settings 90.500000 0.250000 0", "time_left black 90.500000 0"][..],
        ),
        ("fractions=no --tc 90.5+1.5", &["time_settings 90 1 0", "time_left black 90 0"]),
        ("--movetime 0.5", &["time_settings 0.000000 0.500000 1", "time_left black 0.500000 1"]),
        ("proto=nboard --tc 90.5+0.25", &["TI[1:30.5/0:0.25]", "B[F5//0.25]"]),
        ("proto=nboard fractions=no --tc 90.5+0.25", &["TI[1:30]"]),
    ];
    for (settings, commands) in cases {
        let dir = MatchDir::new();
        let options = [outflank("Timed", 1), words(settings), outflank("Free", 1)].concat();
        dir.play(&[options, words("tc=none --games 1 --time-margin 60 --log-file log")].concat());
        let log = dir.read("log");
        let sent_to = |name: &str, text: &str| {
            log.lines()
                .any(|line| line.contains(name) && line.contains(") < ") && line.contains(text))
        };
        assert!(commands.iter().all(|command| sent_to("Timed", command)), "{settings}: {log}");
        assert!(!sent_to("Free", "time_"));
    }
}

#[test]
fn a_clock_too_short_to_tell_draws_a_warning() {
    let played = MatchDir::new().play(&twins("fractions=no --tc 0.5 --time-margin 60 --games 1"));
    assert_eq!(played.stderr.matches("whole seconds").count(), 1);
    assert!(played.stderr.contains("B is told"));
}

#[test]
fn the_sprt_stops_the_match_and_stays_decided() {
    let dir = MatchDir::new();
    let options = twins("--sprt elo0=0 elo1=100 --concurrency 2 --out games.ggf");
    let played = dir.play(&options);
    // Equal engines split every pair, and each such pair adds ln(0.72) to the ratio.
    assert_eq!(played.result["sprt"]["accepted"], "H0");
    assert_eq!(played.result["pairings"][0]["pairs"], serde_json::json!([0, 0, 9, 0, 0]));
    let again = dir.play(&options);
    assert_eq!((again.games.len(), again.result), (0, played.result));

    let other_way = dir.play(&words("--report games.ggf --sprt elo0=-100 elo1=0"));
    assert_eq!(other_way.result["sprt"]["accepted"], "H1");
    let too_fine = dir.play(&words("--report games.ggf --sprt"));
    assert!(too_fine.result["sprt"]["accepted"].is_null());
}

#[test]
fn an_sprt_names_its_model_and_claims_only_the_hypothesis_that_it_rejected() {
    let dir = MatchDir::new();
    let unequal = [outflank("A", 4), outflank("B", 1)].concat();
    let options = [unequal, words("--sprt elo1=100 model=normalized --out games.ggf")].concat();
    assert_eq!(dir.play(&options).result["sprt"]["model"], "normalized");
    let table = String::from_utf8(dir.command(&options).output().unwrap().stdout).unwrap();
    assert!(table.ends_with("H1 accepted: the lead is more than 0 normalized Elo\n"), "{table}");
    assert_eq!(dir.play(&words("--report games.ggf --sprt")).result["sprt"]["model"], "logistic");
}

#[test]
fn the_solver_adjudicates_with_the_result_of_perfect_play() {
    let dir = MatchDir::new();
    let engines = [outflank("A", 10), outflank("B", 10), words("--games 2")].concat();
    let played_out = dir.play(&engines);
    let options = [engines.clone(), words("--adjudicate 10 --out games.ggf")].concat();
    let adjudicated = dir.play(&options);
    assert_eq!(adjudicated.scores(), played_out.scores());
    assert_eq!(adjudicated.games[0]["reason"], "adjudicated by the solver");
    assert_eq!(dir.play(&words("--report games.ggf")).scores(), played_out.scores());
    let error = dir.refuse(&[engines, words("--out games.ggf")].concat(), 1);
    assert!(error.contains("a different match"), "{error}");
}

#[test]
fn the_scores_of_gtp_engines_are_recorded_and_can_end_a_game() {
    let dir = MatchDir::new();
    let options = words("--games 6 --resign movecount=2 score=8 --out games.ggf");
    let played = dir.play(&[outflank("A", 6), outflank("B", 1), options].concat());
    let is_adjudicated =
        |game: &&serde_json::Value| game["reason"] == "adjudicated by the engines' scores";
    let game = played.games.iter().find(is_adjudicated).unwrap();
    let lead = game["discs"].as_i64().unwrap() * if game["black"] == "A" { 1 } else { -1 };
    assert!(lead >= 8, "{game}");
    let records = dir.read("games.ggf");
    let has_score = |tag: &&str| tag.split('/').nth(1).is_some_and(|it| it.parse::<f64>().is_ok());
    for side in ["]B[", "]W["] {
        let moves = records.split(side).map(|rest| rest.split(']').next().unwrap());
        assert!(moves.filter(has_score).count() >= 4, "{records}");
    }
}

#[test]
fn a_period_of_moves_is_told_in_both_protocols() {
    let dir = MatchDir::new();
    let options = words("proto=nboard --tc 20/1:00 --games 1 --log-file log");
    dir.play(&[outflank("Gtp", 1), outflank("NBoard", 1), options].concat());
    let log = dir.read("log");
    for told in [
        "time_settings 0.000000 60.000000 20",
        "time_left black 60.000000 20",
        "time_left black 11",
        "TI[2:00",
    ] {
        assert!(log.contains(told), "{told} is not in {log}");
    }
}

#[cfg(unix)]
#[test]
fn a_relative_command_starts_in_the_engines_folder_and_meets_no_shell() {
    let dir = MatchDir::new();
    std::fs::create_dir(dir.0.path().join("home")).unwrap();
    std::os::unix::fs::symlink(crate::support::binary(), dir.0.path().join("home/engine")).unwrap();
    let local = engine("Local", "./engine --depth 1 --log-file $HOME;x");
    dir.play(&[local, words("dir=home --games 1"), outflank("B", 1)].concat());
    assert!(dir.has("home/$HOME;x"));
}

#[test]
fn wrong_usage_has_status_2() {
    let cases = [
        (outflank("A", 1), "at least twice"),
        (twins("depth=3"), "needs proto=nboard"),
        (twins("--tc fast"), "10+0.1"),
        (twins("--sprt model=bayesian"), "logistic or normalized"),
        (twins("--resign movecount=0"), "at least 1"),
        (twins("--games 0"), "--games"),
        (twins("--sprt elo0=5 elo1=5"), "elo0 must be below elo1"),
        (twins("--sprt --shard 1/2"), "--shard"),
        ([twins("--sprt"), outflank("C", 1)].concat(), "exactly two"),
        (twins("--report games.ggf"), "--report"),
    ];
    for (options, cause) in cases {
        let error = MatchDir::new().refuse(&options, 2);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs gtp-rhino, from Debian's grhino"]
fn grhino_plays_through_passes_clocks_and_set_up_positions() {
    let dir = MatchDir::new();
    let white_first = "f5".parse::<Game>().unwrap().position();
    dir.write("openings", &format!("d3c3b3b2f5a3a1c1\n{white_first}\n"));
    let rhino = engine("GRhino", "/usr/games/gtp-rhino -b 0 -l 1");
    let options = words("--games 4 --tc 600+0.5 --openings openings");
    let played = dir.play(&[outflank("A", 1), rhino, options].concat());
    assert_eq!((played.games.len(), played.forfeits()), (4, 0));
}
