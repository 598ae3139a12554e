//! The options that make data sets of games.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use outflank::{Color, Engine, Game, Position};
use serde_json::{Value, json};

use super::searches::*;
use crate::support::BLACK_BLOCKED;

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

fn position(row: &Value) -> Position {
    row["position"].as_str().unwrap().parse().unwrap()
}

/// The rows of a `--to csv` run, with strings for values.
fn csv_rows(arguments: &str, input: &str) -> Vec<Value> {
    let run = run(&format!("{arguments} --to csv"), input).success();
    let mut reader = csv::Reader::from_reader(stdout(&run).as_bytes());
    let names = reader.headers().unwrap().clone();
    reader.records().map(|row| names.iter().zip(&row.unwrap()).collect()).collect()
}

#[test]
fn every_position_has_its_game_its_ply_its_move_and_the_result() {
    let input = format!("{WIPEOUT}\n{BLACK_BLOCKED}e3");
    for command in ["convert", "analyze --depth 1"] {
        let rows = rows(&format!("{command} --every-position"), &input);
        let (won, unfinished) = rows.split_at(10);
        assert_eq!(column(won, "final_score"), json!([64, -64].repeat(5)));
        assert!(won.iter().all(|row| row["index"] == 1 && row["result"] == "B+64"));
        for pair in won.windows(2) {
            assert_eq!(after(position(&pair[0]), &pair[0]["played"]), position(&pair[1]));
        }
        // The pass is a ply, and has no row.
        assert_eq!(column(unfinished, "ply"), json!([0, 1, 2, 3, 4, 5, 6, 7, 9, 10]));
        assert_eq!(column(&unfinished[7..], "played"), json!(["c1", "e3", null]));
        assert_eq!(position(&unfinished[8]).side_to_move(), Color::White);
        assert!(unfinished.iter().all(|row| row["index"] == 2 && row["final_score"].is_null()));
    }
}

#[test]
fn the_endgame_of_a_game_is_solved_at_each_position() {
    let game = random_game(1, 0);
    let rows = rows("solve --every-position --empties 2-6 --threads 1", &game);
    assert!(rows.iter().map(|row| position(row).empties()).eq((2..=6).rev()));
    assert!(rows.iter().all(|row| row["score"] == minimax(position(row))));
    let table = run("solve --every-position --empties 6", &game).success();
    let words: Vec<_> = stdout(&table).lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(
        [words[1], words[2]],
        [&rows[0]["ply"].to_string(), rows[0]["played"].as_str().unwrap()]
    );
}

#[test]
fn unique_drops_mirror_images_and_transpositions_before_the_shards_are_dealt() {
    let input = "f5d6c3d3c4\ne6f4c3c4d3\nf5d6c4d3c3";
    assert_eq!(column(&rows("convert --unique", input), "index"), json!([1]));
    let all = rows("convert --every-position --unique", input);
    assert_eq!(column(&all, "ply"), json!([0, 1, 2, 3, 4, 5, 3, 4]));
    let second = rows("convert --every-position --unique --shard 2/2", input);
    assert!(second.iter().eq(all.iter().skip(1).step_by(2)));
}

#[test]
fn depth_zero_is_the_static_evaluation() {
    let blocked = BLACK_BLOCKED.parse::<Game>().unwrap().position();
    let rows = rows("analyze --depth 0", format!("f5d6c3\n{blocked}\n{WIPEOUT}"));
    for row in &rows {
        let expected = Engine::default().static_eval(&position(row));
        assert!((row["score"].as_f64().unwrap() - expected).abs() < 0.006 && row["depth"] == 0);
    }
    assert_eq!(column(&rows, "move"), json!([null, "pass", null]));
    assert_eq!(column(&rows, "exact"), json!([false, false, true]));
}

#[test]
fn csv_says_what_json_says_and_reads_back_with_its_ids() {
    let input = format!("id,moves\n\"a,b\",{}\n007,{}\n", random_game(1, 0), random_game(2, 3));
    for command in ["convert", "solve --wld --threads 1", "analyze --depth 2 --threads 1"] {
        let command = format!("{command} --every-position --empties 0-5");
        let (json, csv) = (rows(&command, &input), csv_rows(&command, &input));
        assert_eq!((json.len(), csv.len()), (9, 9));
        assert_eq!(column(&json[5..7], "id"), json!(["a,b", "007"]));
        for (json, csv) in json.iter().zip(&csv) {
            for (name, value) in json.as_object().unwrap().iter().filter(|it| !it.1.is_array()) {
                let text = value.to_string().replace("null", "");
                let is_board = name == "position" || name == "start";
                let text = if is_board { text.replace('-', ".") } else { text };
                assert_eq!(csv[name], text.trim_matches('"'), "{name}");
            }
        }
        let written = run(&format!("{command} --to csv"), &input);
        let again = rows("convert", stdout(&written));
        for name in ["id", "position", "result"] {
            assert_eq!(column(&again, name), column(&json, name));
        }
    }
    assert_eq!(row("solve", format!(r#"{{"id": 7, "moves": "{WIPEOUT}"}}"#))["id"], "7");
}

#[test]
fn csv_has_a_row_for_each_scored_move() {
    let command = "analyze --depth 2 --multipv all --threads 1";
    let (json, csv) = (row(command, "f5"), csv_rows(command, "f5"));
    assert_eq!(column(&csv, "move"), column(list(&json["moves"]), "move"));
    assert_eq!(csv[2]["score"], json["moves"][2]["score"].to_string());
}

#[test]
fn each_bad_board_is_answered_before_the_next_question() {
    let good = random_positions(1, 8)[0].to_string();
    let bad = [&good[3..], &good[..64], &good.replace('O', "Q"), &format!("{good};d4")];
    for command in ["convert", "solve", "analyze --depth 1", "review --depth 1"] {
        let mut child = Command::new(binary());
        child.args(command.split(' ')).arg("--error-rows").stderr(Stdio::piped());
        let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        // More than the refusals after which a file counts as of an unknown kind.
        for (line, index) in bad.into_iter().cycle().take(40).chain([&*good]).zip(1..) {
            writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
            let row: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
            assert_eq!((&row["index"], row["error"].is_string()), (&json!(index), line != good));
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.lines().count()), (Some(1), 1));
    }
}

#[test]
fn an_error_row_names_its_cause_in_one_shard() {
    let shard =
        |part| run(&format!("convert - missing --error-rows --shard {part}/2"), "f5\nf5f5\nd3");
    let [first, second] = [1, 2].map(|part| json_lines(&shard(part).code(1)));
    assert_eq!(column(&first, "source"), json!(["-", "missing"]));
    assert!(first[1]["index"].is_null() && first[1]["error"].is_string());
    let error = "illegal move 2 (f5): f5 is occupied";
    assert_eq!(second[0], json!({"source": "-", "index": 2, "error": error}));
}

#[test]
fn options_that_contradict_each_other_are_wrong_usage() {
    for command in ["convert", "solve", "analyze"] {
        for options in ["--error-rows --to csv", "--empties 3-65", "--empties few"] {
            let run = run(&format!("{command} {options}"), "f5").code(2).stdout("");
            assert!(stderr(&run).contains(options.split(' ').next().unwrap()), "{options}");
        }
    }
}
