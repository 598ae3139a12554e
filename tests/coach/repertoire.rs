//! `outflank repertoire`, and a repertoire as `--known` and as `--book`.

use serde_json::{Value, json};

use super::{QUICK, row, rows};
use crate::support::{Desk, assert_says};

/// The Tiger, by two orders of moves, the Diagonal, and a move to avoid.
const BLACK: &str = "[Repertoire \"black\"]\n\n\
    1. f5 d6 (1... f6 2. e6 {Mine}) 2. c3 (2. c4 d3 3. c3) (2. c7? f6 3. f7) 2... d3 3. c4 f4 4. f6 *\n";
/// With this margin no score decides anything.
const ANY_MOVE: &str = "--margin 128 --depth 1 --hash 1";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("black.pgn", BLACK);
    let games = [("f5d6c3d3c4", 4), ("f5d6c3f4f6", 2), ("f5f6e6f4e3", 3), ("f5f4e3f6d3", 1)];
    desk.write("known.txt", games.map(|(game, times)| format!("{game}\n").repeat(times)).concat());
    desk
}

fn fields(row: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| row[name].clone()).collect()
}

#[test]
fn check_says_who_left_in_any_orientation_and_order_and_in_either_format() {
    let desk = desk();
    desk.write("black.sgf", desk.run("convert black.pgn --to sgf", ""));
    let games = [
        ("f5d6c3d3c4f4f6f3", json!([null, null, null, [], null])),
        ("f5f4", json!([2, "opponent", "f4", ["d6", "f6"], null])),
        ("c4e3f6e6f5c5f4", json!([7, "player", "f4", ["c3"], null])),
        ("f5d6c4d3c3f4c5", json!([7, "player", "c5", ["f6"], null])),
        ("f5d6c7", json!([3, "player", "c7", ["c3", "c4"], null])),
    ];
    desk.write("games.txt", games.each_ref().map(|it| it.0).join("\n"));
    for file in ["black.pgn", "black.sgf"] {
        let found = rows(&desk, &format!("repertoire check {file} games.txt"));
        let names = ["left_at", "by", "played", "expected", "back_at"];
        let found: Vec<_> = found.iter().map(|it| fields(it, &names)).collect();
        assert_eq!(found, games.clone().map(|it| it.1));
    }
    desk.write("one.txt", "f5d6c3d3c4");
    let text = desk.run("repertoire check one.txt --color black", "f5d6c4d3c3");
    assert_says(&text, &["the player left it at move 3 with c4 (it has c3); back in it at move 5"]);
}

#[test]
fn the_colour_is_never_guessed_and_a_bad_line_refuses_the_file() {
    let desk = desk();
    desk.write("bad.pgn", format!("{BLACK}\n{}", BLACK.replace("e6", "a1")));
    for (arguments, cause) in [
        ("known.txt", "Give --color"),
        ("black.pgn --color white", "is for Black, not White"),
        ("bad.pgn", "a1"),
    ] {
        assert_says(&desk.refusal(&format!("repertoire check {arguments} known.txt")), &[cause]);
    }
    assert_says(&desk.refusal("--book bad.pgn"), &["a1"]);
}

#[test]
fn gaps_are_the_likeliest_replies_with_no_answer() {
    let desk = desk();
    desk.write("own.pgn", "[Event \"?\"]\n1. f5 d6 (1... f6 2. e6) 2. c3 d3 3. c4 *");
    let command = "repertoire gaps own.pgn --color black --known known.txt --moves 4";
    let gaps = row(&desk, &format!("{command} {ANY_MOVE}"));
    let replies = gaps["replies"].as_array().unwrap().iter();
    let replies: Value =
        replies.map(|it| fields(it, &["after", "move", "share", "games"])).collect();
    assert_eq!(
        replies,
        json!([["f5f6e6", "f4", 0.3, 3], ["f5d6c3", "f4", 0.2, 2], ["f5", "f4", 0.1, 1]])
    );
    // 9 of 10 second moves, and 4 of 10 fourth moves.
    assert_eq!(fields(&gaps, &["positions", "coverage", "mistakes"]), json!([4, 0.65, []]));
}

#[test]
fn replies_after_a_move_that_nobody_has_played_are_unknown() {
    let desk = desk();
    desk.write("own.txt", "f5d6c5f4e3\nf5f6e6f4e3\n");
    let command = "repertoire gaps own.txt --color black --known known.txt --moves 4";
    let gaps = row(&desk, &format!("{command} {ANY_MOVE}"));
    // The fourth moves of the 6 games in 10 that have d6.
    assert_eq!(fields(&gaps, &["coverage", "unknown"]), json!([0.6, 0.3]));
}

#[test]
fn one_players_repeats_count_for_less_unless_they_are_the_opponent() {
    let desk = Desk::new();
    let game = |white: &str, moves| format!("{}\n", json!({"white": white, "moves": moves}));
    let others = ["Bo", "Cy", "Di", "Ed"].map(|white| game(white, "f5d6c3")).concat();
    desk.write("known.json", game("Ada", "f5f6e6").repeat(9) + &others);
    let line = |options: &str| {
        let command = "repertoire build --color black --known known.json --positions 2";
        desk.run("convert", &desk.run(&format!("{command} {ANY_MOVE} {options}"), ""))
    };
    assert!(line("").starts_with("f5d6") && line("--opponent Ada").starts_with("f5f6"));
}

#[test]
fn a_move_that_misses_a_wipeout_is_a_mistake() {
    let desk = desk();
    desk.write("own.txt", "d3c3b3d2e1d6d7e3f2\n");
    let gaps = row(&desk, "repertoire gaps own.txt --color black --known known.txt --depth 2");
    let worst = fields(&gaps["mistakes"][0], &["after", "move", "best"]);
    assert_eq!(worst, json!(["d3c3b3d2e1d6d7e3", "f2", "f4"]));
}

#[test]
fn build_answers_the_likeliest_replies_until_its_goal() {
    let desk = desk();
    for (color, goal, expected) in [
        ("black", "--positions 3", json!([3, 0.45])),
        ("black", "--share 60%", json!([4, 0.65])),
        ("black", "--share 1", json!([8, 1])),
        ("white", "--positions 2", json!([2, 1])),
    ] {
        let options = format!("--known known.txt --moves 4 {ANY_MOVE}");
        desk.write(
            "new",
            desk.run(&format!("repertoire build --color {color} {goal} {options}"), ""),
        );
        let gaps = row(&desk, &format!("repertoire gaps new {options}"));
        assert_eq!(fields(&gaps, &["positions", "coverage"]), expected, "{color} {goal}");
    }
}

#[test]
fn build_prefers_the_move_that_leaves_less_to_learn() {
    let desk = Desk::new();
    let games = ["f5d6c3d3", "f5d6c3f4", "f5d6c3g5", "f5d6c5f4", "f5d6c5f4"];
    desk.write("known.txt", (games.join("\n") + "\n").repeat(50));
    let line = |options: &str| {
        let command = "repertoire build --color black --known known.txt --positions 3 --moves 4";
        desk.run("convert", &desk.run(&format!("{command} {ANY_MOVE} {options}"), ""))
    };
    assert!(line("").starts_with("f5d6c5f4"));
    assert!(line("--most-played").starts_with("f5d6c3"));
}

#[test]
fn build_keeps_all_that_the_player_has_and_replaces_no_other_file() {
    let desk = desk();
    let options = format!("--known known.txt --moves 4 --share 1 {ANY_MOVE} --out black.pgn");
    let refusal = desk.refusal(&format!("repertoire build --color black {options}"));
    assert_says(&refusal, &["it would be lost"]);
    desk.run(&format!("repertoire build black.pgn {options}"), "");
    let grown = String::from_utf8(desk.read("black.pgn")).unwrap();
    assert_says(&grown, &["{Mine}", "(2. c7? f6 3. f7)", "(1... f4 2. ", "4. f6"]);
    assert_says(
        &desk.run(&format!("repertoire build black.pgn {options}"), ""),
        &["0 of them new"],
    );
    assert_eq!(desk.read("black.pgn"), grown.as_bytes());
    assert_eq!(desk.read("black.pgn.1.bak"), BLACK.as_bytes());
    assert!(!desk.path().join("black.pgn.2.bak").exists());

    let noted = format!("# my notes\n{grown}");
    desk.write("black.pgn", &noted);
    desk.run(&format!("repertoire build black.pgn {options}"), "");
    assert_eq!(desk.read("black.pgn.2.bak"), noted.as_bytes());
    let in_place = "repertoire build lines.txt --color black --known known.txt --out lines.txt";
    desk.write("lines.txt", "f5d6c3 # the Tiger");
    assert_says(&desk.refusal(in_place), &["only a .pgn or .sgf file"]);
}

#[test]
fn a_report_takes_known_play_from_a_repertoire_with_or_without_its_tag() {
    let desk = desk();
    desk.write("plain.pgn", BLACK.replace("Repertoire", "Event"));
    desk.write("games.txt", "f5d6c5\nf5f4e3\nf5f6e6f4e3\n");
    let command = format!("report games.txt --color black --no-cache {QUICK} --known");
    for file in ["black.pgn", "plain.pgn"] {
        let known = &row(&desk, &format!("{command} {file}"))["known_play"];
        assert_eq!(fields(known, &["by_player", "by_opponent"]), json!([1, 1]));
        let departure = fields(&known["departures"][0], &["after", "move", "known"]);
        assert_eq!(departure, json!(["f5d6", "c5", "c3"]));
    }
    assert_says(&desk.refusal(&format!("{command} black.pgn known.txt")), &["not both"]);
}

#[test]
fn the_engine_plays_a_repertoire_at_any_level_and_goes_on_after_it() {
    let desk = desk();
    desk.write("odd.pgn", "[Event \"?\"]\n1. d3 c3 2. b3 (2. c4?) d2 3. e1 d6 4. d7 *");
    for level in ["1", "max"] {
        let input =
            "set_position e6f6\ngenmove b\ngenmove w\ngenmove b\ngenmove w\ngenmove b\ngenmove w\n";
        let replies = desk.run(&format!("--book odd.pgn --level {level} --depth 1"), input);
        let moves = replies.to_lowercase().replace(['=', ' ', '\n'], "");
        assert!(moves.starts_with("g6e7d8e3e2") && moves.len() == 12, "{replies}");
    }
}

#[test]
fn a_repertoire_is_a_book_even_if_its_first_record_is_one_line() {
    let desk = desk();
    desk.write("two.pgn", "[Event \"?\"]\n1. f5 f4 *\n\n[Event \"?\"]\n1. f5 f4 2. e3 (2. d3) *\n");
    assert_says(&desk.run("--book two.pgn --depth 1", "play b f5\ngenmove w\n"), &["= F4"]);
}

#[cfg(unix)]
#[test]
fn the_copy_of_a_private_repertoire_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let desk = desk();
    let private = std::fs::Permissions::from_mode(0o600);
    std::fs::set_permissions(desk.path().join("black.pgn"), private).unwrap();
    let options = format!("--known known.txt --moves 4 --share 1 {ANY_MOVE} --out black.pgn");
    desk.run(&format!("repertoire build black.pgn {options}"), "");
    let copy = desk.path().join("black.pgn.1.bak").metadata().unwrap();
    assert_eq!(copy.permissions().mode() & 0o777, 0o600);
}
