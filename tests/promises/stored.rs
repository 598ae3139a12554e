//! Files as releases stored them. They are never written again: a new version of a format
//! gets a fixture beside the old one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use outflank::notation::{Format, Reader, Record};
use serde_json::{Value, json};

use crate::support::{Desk, assert_says};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A folder with a copy of each fixture. The weights are mostly zeros, and are kept packed.
fn desk() -> Desk {
    let desk = desk_with(&["v1.book", "v1.shard", "v1-match.ggf", "v1-game.ggf", "v2.weights"]);
    for name in ["v1.weights", "v3.weights", "v3.weights.optimiser"] {
        let mut packed = GzDecoder::new(File::open(fixture(&format!("{name}.gz"))).unwrap());
        io::copy(&mut packed, &mut File::create(desk.path().join(name)).unwrap()).unwrap();
    }
    desk
}

/// A folder with copies of these fixtures alone, all at its top.
fn desk_with(names: &[&str]) -> Desk {
    let desk = Desk::new();
    for name in names {
        desk.write(name.rsplit('/').next().unwrap(), fs::read(fixture(name)).unwrap());
    }
    desk
}

/// These fields of each row.
fn columns(rows: &str, fields: &[&str]) -> Value {
    let pick = |row: Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
    rows.lines().map(|line| pick(serde_json::from_str(line).unwrap())).collect()
}

fn row(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{arguments} --json"), "")).unwrap()
}

#[test]
fn weights_give_the_scores_that_they_gave_for_the_positions_of_a_shard() {
    let desk = desk();
    for (version, mean, rms) in
        [("v1", "2.360", "3.472"), ("v2", "6.119", "7.587"), ("v3", "4.217", "5.788")]
    {
        let evaluate = format!("train evaluate v1.shard --weights {version}.weights --all-games");
        let errors = desk.run(&evaluate, "");
        let total: Vec<_> = errors.lines().last().unwrap().split_whitespace().collect();
        assert_eq!(total, ["all", "127", mean, rms]);
    }
}

#[test]
fn a_shard_is_fitted_and_is_not_taken_for_one_of_other_weights() {
    let desk = desk();
    desk.write("1-00000.shard", desk.read("v1.shard"));
    let generate = "train generate --out . --shards 2 --seed 1 --games 3 --depth 2 --solve-from 8";
    assert_says(&desk.refusal(generate), &["other settings or weights", "another --seed"]);
    assert_eq!(desk.read("1-00000.shard"), desk.read("v1.shard"));
    assert_says(&desk.run("train fit v1.shard --from v2.weights --out new", ""), &["fitting"]);
}

/// Without the optimiser's state, the weights count as too experienced to learn from one shard.
#[test]
fn a_fit_goes_on_from_the_optimisers_state() {
    let desk = desk();
    desk.write("bare.weights", desk.read("v3.weights"));
    let [with_state, bare] = ["v3", "bare"].map(|from| {
        desk.run(&format!("train fit v1.shard --from {from}.weights --threads 1 --out {from}"), "");
        let errors = desk.run(&format!("train evaluate v1.shard --weights {from} --all-games"), "");
        errors.split_whitespace().last().unwrap().parse::<f64>().unwrap()
    });
    assert!(with_state < 5.6 && bare > 5.7, "{with_state} and {bare}, from 5.788");
}

#[test]
fn the_engine_searches_with_the_weights() {
    let scored = row(&desk(), "analyze --position f5d6c3 --depth 1 --weights v1.weights");
    assert_eq!([&scored["move"], &scored["score"]], [&json!("g5"), &json!(1.05)]);
}

#[test]
fn a_book_has_its_positions_and_scores_and_can_grow() {
    let desk = desk();
    let report = row(&desk, "book inspect v1.book --position f5");
    assert_eq!([&report["size"], &report["depths"]], [&json!(20), &json!({"4": 18})]);
    assert_eq!(
        report["moves"][0],
        json!({"move": "d6", "score": 1.03, "pv": ["d6", "c3", "d3", "c4", "f4"]})
    );
    assert_says(&desk.run("book build v1.book --size 30 --depth 4", ""), &["30 positions"]);
}

#[test]
fn a_match_has_its_games() {
    let report = row(&desk(), "match --report v1-match.ggf");
    let winner = &report["standings"][0];
    let facts = ["name", "wins", "draws", "losses", "discs"].map(|field| winner[field].clone());
    assert_eq!(json!(facts), json!(["Deep", 4, 0, 0, 24.0]));
}

/// The file names its match by a checksum of the settings and of the built-in openings.
#[cfg(unix)]
#[test]
fn the_command_that_began_a_match_continues_it() {
    let desk = desk();
    std::os::unix::fs::symlink(crate::support::binary(), desk.path().join("engine")).unwrap();
    let script = "outflank match --games 5 --tc 60+0.1 --seed 1 --out v1-match.ggf --json \
                  --engine cmd='./engine --depth 1' name=Shallow \
                  --engine cmd='./engine --depth 3' name=Deep proto=nboard";
    let rows = crate::support::stdout(&mut desk.shell(script));
    assert_eq!(rows.lines().count(), 2, "one more game, and the result");
    assert_says(&rows, &["\"games\":5"]);
}

/// Its games are records with their engines' checksums.
#[test]
fn a_tuning_has_its_values() {
    let folder = fixture("v1-tuning");
    let table = crate::support::stdout(Desk::new().command("tune --list --out").arg(folder));
    assert_says(&table, &["after 2 games", "depth, int, 2.075, 1, 4, 1, 0.05"]);
}

#[test]
fn a_saved_game_has_its_moves_side_and_level() {
    let dialogue = desk().run("play v1-game.ggf", "");
    assert_says(&dialogue, &["You play White against outflank at level hard", "--position f5d6c3"]);
}

/// Release 0.1 named the file without its weights. That it still opens is tested beside the decoder.
#[test]
fn a_review_kept_by_unknown_weights_is_left_alone_and_made_again() {
    let (desk, file) = (Desk::new(), include_bytes!("../fixtures/v1.review"));
    desk.write("87630ba5.review", file);
    desk.write("game", crate::support::WIPEOUT);
    let report =
        |cache| row(&desk, &format!("report game --color white {cache} --depth 3 --exact 0"));
    assert_eq!(report("--cache ."), report("--no-cache"));
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 3);
    assert_eq!(desk.read("87630ba5.review"), file);
}

/// Writes `./engine`, a script that runs the program. Its checksum is the same for every build, so
/// the records can be continued without `--accept-changes`. Its bytes must not change.
#[cfg(unix)]
const ENGINE: &str = r#"export OUTFLANK="$0"
printf '#!/bin/sh\nexec "$OUTFLANK" "$@"\n' > engine; chmod +x engine
"#;

#[cfg(unix)]
#[test]
fn a_match_with_checksums_is_continued_by_the_same_engines_alone() {
    let desk = desk_with(&["v1-match-engines.ggf", "v2.weights"]);
    let stored = desk.read("v1-match-engines.ggf");
    let winner = &row(&desk, "match --report v1-match-engines.ggf")["standings"][0];
    let facts = ["name", "wins", "draws", "losses", "discs"].map(|field| winner[field].clone());
    assert_eq!(json!(facts), json!(["Deep", 2, 0, 0, 42.0]));

    let play = "outflank match --games 3 --tc 60+0.1 --seed 1 --out v1-match-engines.ggf --json \
                --engine cmd='./engine --depth 1 --weights v2.weights' name=Shallow \
                --engine cmd='./engine --depth 3' name=Deep proto=nboard";
    let changed = format!("{ENGINE}echo >> engine\n{play}");
    assert_says(&crate::support::complaint(&mut desk.shell(&changed)), &["--accept-changes"]);
    let rows = crate::support::stdout(&mut desk.shell(&format!("{ENGINE}{play}")));
    assert_eq!(columns(&rows, &["round", "games"]), json!([[2, null], [null, 3]]));
    assert!(desk.read("v1-match-engines.ggf").starts_with(&stored));
}

/// It has the games of the first of two shards.
#[cfg(unix)]
#[test]
fn the_command_that_began_a_tuning_continues_it() {
    let desk = desk_with(&["v1-tuning-begun/tuning.json", "v1-tuning-begun/1-of-2.ggf"]);
    let stored = desk.read("1-of-2.ggf");
    assert_says(&desk.run("tune --list --out .", ""), &["after 2 games", "depth, int, 2.1343,"]);
    desk.write("parameters", "depth, int, 2, 1, 4, 1, 0.05\n");
    let tune = "outflank tune --engine cmd='./engine --depth 1' --parameters parameters \
                --games 4 --seed 3 --out . --json --shard";
    let script = format!("{ENGINE}{tune} 1/2 && {tune} 2/2");
    let rows = crate::support::stdout(&mut desk.shell(&script));
    assert_eq!(columns(&rows, &["games"]), json!([[2], [4]]));
    assert_eq!(desk.read("1-of-2.ggf"), stored);
}

/// The name is a checksum of the game, the limits and the weights.
#[test]
fn a_kept_review_is_found_by_its_name_and_is_not_made_again() {
    let desk = desk_with(&["v1-reviews/d90a20b6.review", "v2.weights"]);
    desk.write("game", crate::support::WIPEOUT);
    let report = "report game --color white --cache . --depth 3 --exact 0 --weights v2.weights";
    let log = || {
        let output = desk.command(&format!("{report} -v")).assert().success().get_output().clone();
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(!log().contains("reviewing"));
    let report = row(&desk, report);
    assert_eq!(report["phases"][0]["discs_lost"], json!(78.66));
    let worst = ["move_number", "move", "best"].map(|field| report["costliest"][0][field].clone());
    assert_eq!(json!(worst), json!([8, "e3", "c7"]));

    fs::remove_file(desk.path().join("d90a20b6.review")).unwrap();
    assert_says(&log(), &["reviewing"]);
}

#[test]
fn a_learn_file_has_its_game_and_learns_another() {
    let desk = desk_with(&["v1-learned.book"]);
    let inspect = |moves| row(&desk, &format!("book inspect v1-learned.book --position {moves}"));
    let before_the_loss = "d3c3b3d2e1d6d7";
    let lost = json!({"move": "e3", "score": -64, "pv": ["e3", "f4"]});
    let book = inspect(before_the_loss);
    assert_eq!(book["size"], json!(26));
    assert_eq!(book["moves"], json!([{"move": "c7", "score": 22.5, "pv": ["c7"]}, lost]));

    let game = desk.run("convert --to ggf", "f5f4e3f6d3\n");
    let dialogue = format!("nboard 2\nset depth 2\nset game {game}learn\nquit\n");
    assert_says(&desk.run("--learn-file v1-learned.book", &dialogue), &["learned"]);
    let book = inspect(before_the_loss);
    assert!(book["size"].as_u64().unwrap() > 26);
    assert!(book["moves"].as_array().unwrap().contains(&lost));
}

#[test]
fn a_built_repertoire_has_its_lines_and_comments_and_can_grow() {
    for name in ["v1-repertoire.pgn", "v1-repertoire.sgf"] {
        let desk = desk_with(&[name]);
        desk.write("games", "f5d6c3d3c5\nf5d6c3f4f3\nf5d6c7\nf5f6c4\nf5f4d3\n");
        desk.write("known", "f5f6e6f4e3\n");
        let assert_is_whole = || {
            let rows = desk.run(&format!("repertoire check {name} games --json"), "");
            assert_eq!(
                columns(&rows, &["left_at", "expected"]),
                json!([[5, ["c4"]], [5, ["f6"]], [3, ["c3"]], [3, ["e6"]], [3, ["e3"]]])
            );
            let text = desk.run(&format!("convert {name} --to json"), "");
            assert_says(&text, &["c3 {The Tiger}", "c7? {Never this}"]);
        };
        let size = || {
            let gaps = row(&desk, &format!("repertoire gaps {name} --known known --depth 1"));
            json!([gaps["color"], gaps["positions"]])
        };
        assert_is_whole();
        assert_eq!(size(), json!(["black", 6]));
        let build = format!("repertoire build {name} --known known --positions 7 --depth 1");
        desk.run(&format!("{build} --out {name}"), "");
        assert_is_whole();
        assert_eq!(size(), json!(["black", 7]));
    }
}

/// A synchro match from a random start, a komi game, and an adjourned one.
#[test]
fn the_games_from_a_server_have_their_results_terms_and_times() {
    let desk = desk_with(&["v1-ggs.ggf"]);
    assert_eq!(
        columns(&desk.run("convert v1-ggs.ggf --to json", ""), &["black", "white", "result"]),
        json!([
            ["ada", "bob", "B+64"],
            ["bob", "ada", "W+56"],
            ["bob", "ada", "W+54.5"],
            ["bob", "ada", null]
        ])
    );
    let file = desk.read("v1-ggs.ggf");
    let games: Vec<Record> = Reader::new(&file[..]).map(Result::unwrap).collect();
    let empties: Vec<_> = games.iter().map(|it| it.position().empties()).collect();
    assert_eq!(empties, [13, 0, 0, 55]);
    assert_eq!(
        games[0].game.start().to_string(),
        "------------------X-X------XXO-----XX-----OO-O------------------ O"
    );
    assert_says(&Format::Ggf.write(&games[0]), &["s8r10", "B[F5/31.02/0.01]"]);
    assert_says(&Format::Ggf.write(&games[2]), &["TY=8k", "KB=e6/9.00", "KM=4.500"]);
    assert_says(&Format::Ggf.write(&games[3]), &["TI[10:00/0:00/2:00]", "RB[1720]"]);
}

#[test]
fn a_solve_in_parts_is_joined_and_can_be_finished() {
    let desk = desk_with(&["v1-solve/todo.jsonl", "v1-solve/rows.jsonl"]);
    let position = "f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7\
                    a4g2e7d8f6a6a5b6b2f8h2h3";
    let join = |files| desk.run(&format!("solve --position {position} --json --join {files}"), "");
    let proof = columns(&join("rows.jsonl"), &["move", "score", "exact", "nodes"]);
    assert_eq!(proof, json!([["h6", 16, true, 91190]]));

    // As if the first three had been solved before an upgrade.
    let [rows, todo] = ["rows.jsonl", "todo.jsonl"].map(|it| String::from_utf8(desk.read(it)));
    desk.write("old", rows.unwrap().split_inclusive('\n').take(3).collect::<String>());
    let rest: String = todo.unwrap().split_inclusive('\n').skip(3).collect();
    let solved = desk.run("solve --json", &rest);
    assert_eq!(columns(&solved, &["score_threshold"]), json!(vec![[-16]; 5]));
    desk.write("new", solved);
    assert_eq!(columns(&join("old new"), &["move", "score", "exact"]), json!([["h6", 16, true]]));
}

/// If a seal were no longer known, its text would stay beside that of the new review.
#[test]
fn an_annotated_game_has_its_review_which_a_new_one_replaces() {
    let original = "[Black \"Ada\"]\n[White \"Bo\"]\n\n\
                    1. d3 {My usual} c3 2. b3 d2 (2... b2 {Tried at home}) \
                    3. e1 d6 4. d7 e3 5. f4 *\n";
    for format in ["pgn", "sgf", "ggf"] {
        let name = format!("v1-annotated.{format}");
        let desk = desk_with(&[name.as_str()]);
        let stored = [
            "{outflank: The game ended 13-0, +64 for Black. #dea33}",
            "d3 {My usual}",
            "(2... b2 {Tried at home})",
            "e3?? {outflank: +64.0 for Black. This blunder loses 87.7 discs against c7",
            "(4... c7 {outflank: -23.7 for Black #1c285} 5. e6 d8)",
        ];
        assert_says(&desk.run(&format!("convert {name} --to json"), ""), &stored);

        desk.write("original.pgn", original);
        let review =
            |file: &str| desk.run(&format!("review {file} --depth 1 --exact 0 --to {format}"), "");
        assert_eq!(review(&name), review("original.pgn"));
    }
}

/// Python's pickles hold records in this form.
#[test]
fn a_snapshot_has_all_of_its_record() {
    let lines = include_str!("../fixtures/v1-snapshots.jsonl").lines();
    let all: Vec<_> = lines.map(|line| Record::from_snapshot(line).unwrap()).collect();
    let [annotated, timed, named, scored] = &all[..] else { panic!("{all:?}") };
    assert_eq!(annotated.black.as_deref(), Some("Zoë"));
    assert_eq!((annotated.comments(1), annotated.sign(2)), (vec!["Usual"], Some("!")));
    assert_eq!(annotated.variations(2)[0].comments(1), ["Too"]);
    assert_says(&Format::Pgn.write(annotated), &["[Opening \"Cow\"]", "[Result \"0-1\"]"]);
    assert_says(&Format::Ggf.write(timed), &["TI[10:00/0:00/2:00]", "RB[1720]", "F4/-1.50/2.25"]);
    assert_eq!(named.id.as_deref(), Some("seven"));
    assert_says(&scored.snapshot(), &[r#"[["b2",2],["a2",-14]]"#]);
}
