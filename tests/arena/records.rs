//! The match's file: continued, extended, torn and foreign.

use super::{MatchDir, eventually, mock, outflank, twins, words};

#[test]
fn a_killed_match_continues_with_no_game_lost_or_doubled() {
    let dir = MatchDir::new();
    let options =
        [mock("kill-runner 80"), outflank("B", 2), words("--games 8 --out games.ggf")].concat();
    assert_eq!(dir.command(&options).output().unwrap().status.code(), None);
    let before = dir.read("games.ggf");
    assert!((1..8).contains(&before.lines().count()));

    let continued = dir.play(&options);
    assert_eq!(before.lines().count() + continued.games.len(), 8);
    assert!(dir.read("games.ggf").starts_with(&before));
    let unbroken = dir.play(&[outflank("Mock", 1), outflank("B", 2), words("--games 8")].concat());
    assert_eq!(continued.scores(), unbroken.scores());
}

#[test]
fn more_games_extend_a_match_and_the_same_number_adds_none() {
    let dir = MatchDir::new();
    for (games, added) in [(3, 3), (3, 0), (6, 3)] {
        let played = dir.play(&twins(&format!("--games {games} --out games.ggf")));
        assert_eq!((played.games.len(), &played.result["games"]), (added, &games.into()));
        assert_eq!(dir.read("games.ggf").lines().count(), games);
    }
}

#[test]
fn a_torn_last_record_is_played_again() {
    let dir = MatchDir::new();
    let options = twins("--games 2 --out games.ggf");
    let whole = dir.play(&options);
    let text = dir.read("games.ggf");
    let (first, all) = (text.find('\n').unwrap() + 1, text.len());
    let cuts = [
        (1, 2),
        (30, 2),
        (first - 9, 2),
        (first - 1, 1),
        (first + 1, 1),
        (all - 2, 1),
        (all - 1, 0),
    ];
    for (length, lost) in cuts {
        dir.write("games.ggf", &text[..length]);
        let played = dir.play(&options);
        assert_eq!((played.games.len(), played.scores()), (lost, whole.scores()), "{length}");
        let mended = dir.read("games.ggf");
        assert!(mended.lines().count() == 2 && mended.ends_with(";)\n"));
    }
}

#[test]
fn the_zeros_that_a_power_cut_leaves_are_cut_off() {
    let dir = MatchDir::new();
    dir.play(&twins("--games 2 --out games.ggf"));
    let whole = dir.read("games.ggf");
    dir.write("games.ggf", &(whole.clone() + &"\0".repeat(100_000)));
    assert_eq!(dir.play(&twins("--games 2 --out games.ggf")).result["games"], 2);
    assert_eq!(dir.read("games.ggf"), whole);
}

#[test]
fn a_file_that_is_not_this_matchs_is_refused_and_left_untouched() {
    let dir = MatchDir::new();
    dir.play(&twins("--games 2 --out games.ggf"));
    let ours = dir.read("games.ggf");
    let torn = &ours[..ours.len() - 20];
    let cases = [
        (torn, "--tc 600", "other engines, settings or clocks"),
        (torn, "--seed 1", "other openings"),
        (&ours[..100], "--seed 1", "line 1"),
        ("my notes", "", "line 1"),
        ("(;GM[Othello]PB[Ada]B[f5];)", "", "not played by outflank match"),
        ("(;GM[Othello]PB[Ada]B[f5", "", "line 1"),
        (&format!("{ours}my notes"), "", "line 3"),
        (&ours.replacen("B[F5]", "B[A1]", 1), "", "line 1"),
        (&ours.replace(" v1 ", " v2 "), "", "later outflank"),
    ];
    for (text, options, cause) in cases {
        dir.write("games.ggf", text);
        let error = dir.refuse(&twins(&format!("--games 4 --out games.ggf {options}")), 1);
        assert!(error.contains("games.ggf") && error.contains(cause), "{error}");
        assert_eq!(dir.read("games.ggf"), text);
    }
}

#[test]
fn two_runners_cannot_share_a_file() {
    let dir = MatchDir::new();
    let options = [mock("stall"), outflank("B", 1), words("--games 2 --out games.ggf")].concat();
    let mut first = dir.command(&options).spawn().unwrap();
    eventually("the first match is under way", || dir.has("faulted"));
    let second = dir.command(&options).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another process is writing"));
}

#[test]
fn any_name_comes_back_from_the_file() {
    let dir = MatchDir::new();
    let name = r"Zoë ]RE[+64];) \";
    dir.play(&[outflank(name, 1), outflank("B", 1), words("--games 2 --out games.ggf")].concat());
    assert_eq!(dir.play(&words("--report games.ggf")).standing(name)["games"], 2);
}

#[test]
fn records_of_the_first_format_are_read() {
    let dir = MatchDir::new();
    let game = |seats: &str, rest: &str| {
        format!("(;GM[Othello]PC[outflank match v1 0a-0b round 1 engines {seats}]{rest};)\n")
    };
    let first = game("1 2", "PB[A]PW[B]RE[+64.000:t]CO[B ran out of time]B[F5//1.5]");
    let second = game("2 1", "PB[B]PW[A]RE[-64.000:r]B[F5//0.25]W[D6/-1.00/0.5]");
    dir.write("old.ggf", &(first + &second));
    let report = dir.play(&words("--report old.ggf"));
    assert_eq!(report.standing("A")["wins"], 2);
    assert_eq!(report.standing("A")["seconds_per_game"], 1.0);
    assert_eq!(report.standing("B")["forfeits"], 1);
}

#[test]
fn a_result_that_contradicts_the_moves_is_refused() {
    let dir = MatchDir::new();
    let write = |result: &str, moves: &str| {
        let tags = "GM[Othello]PC[outflank match v1 0a-0b round 1 engines 1 2]PB[A]PW[B]";
        dir.write("games.ggf", &format!("(;{tags}RE[{result}]{moves};)\n"));
    };
    let wipeout = "B[D3]W[C3]B[B3]W[D2]B[E1]W[D6]B[D7]W[E3]B[F4]";
    for (result, moves) in [
        ("-64", wipeout),
        ("+13", wipeout),
        ("+64.5", wipeout),
        ("-64:t", wipeout),
        ("+2", "B[F5]"),
        ("+2:r", "B[F5]"),
        ("-64:t", "B[F5]"),
    ] {
        write(result, moves);
        let error = dir.refuse(&words("--report games.ggf"), 1);
        assert!(error.contains("line 1: this record's result contradicts its moves"), "{error}");
    }
    write("+64", wipeout);
    assert_eq!(dir.play(&words("--report games.ggf")).standing("A")["wins"], 1);
}

#[test]
fn a_report_refuses_the_options_that_it_could_not_heed() {
    for option in ["--games 2", "--seed 1", "--gauntlet", "--opening-plies 4"] {
        let error = MatchDir::new().refuse(&words(&format!("{option} --report games.ggf")), 2);
        assert!(error.contains("cannot be used with"), "{error}");
    }
}
