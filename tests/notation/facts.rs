//! A record's result is read, or the record is refused. It is never dropped or guessed.

use outflank::notation::{Format, GameResult};
use serde_json::json;

use super::{START, WIPEOUT, assert_reads, only, outcomes};
use crate::support::Desk;

fn results(text: &str, games: usize) -> serde_json::Value {
    assert_reads(text, &vec!["f5d6"; games]).iter().map(|row| row["result"].clone()).collect()
}

/// Each format, with `{}` for the result.
const GAMES: [&str; 6] = [
    "black,result,moves\nAda,{},f5d6\n",
    "black;winner;moves\nAda;{};f5d6\n",
    "{\"black\": \"Ada\", \"result\": \"{}\", \"moves\": \"f5d6\"}\n",
    "[Black \"Ada\"]\n[Result \"{}\"]\n1. f5 d6\n",
    "(;GM[2]PB[Ada]RE[{}];B[fe];W[df])\n",
    "(;GM[Othello]PB[Ada]RE[{}]B[f5]W[d6];)\n",
];

#[test]
fn a_result_in_words_is_read_in_every_format() {
    let texts = ["Black wins", "+12", "White", "Ada lost on time", "?"];
    for game in GAMES {
        let file = texts.map(|text| game.replace("{}", text)).concat();
        assert_eq!(results(&file, 5), json!(["B+", "B+12", "W+", "W+T", null]), "{game}");
    }
    let numbers = r#"[{"moves": "f5d6", "result": -4}, {"moves": "f5d6", "winner": 1}]"#;
    assert_eq!(results(numbers, 2), json!(["W+4", "B+"]));
}

#[test]
fn a_value_that_cannot_be_read_refuses_its_record() {
    for game in GAMES {
        let read = outcomes(game.replace("{}", "won"));
        assert!(read[0].contains("expected a result") && read[0].contains("\"won\""), "{read:?}");
    }
    for (text, cause) in [
        ("result,moves\n12,f5d6", "a margin or a count of discs"),
        ("f5d6\nBlack disks: many", "0 to 64 black disks"),
        ("(;GM[Othello]B[f5/good];)", "its evaluation"),
        (r#"{"moves": "f5", "movetext": "1. d3 {Mine}"}"#, "about other moves"),
    ] {
        assert!(outcomes(text)[0].contains(cause), "{text}");
    }
}

#[test]
fn a_number_beside_a_lone_position_is_no_result() {
    assert!(
        assert_reads(&format!("position,result\n{START},12\n"), &[START])[0]["result"].is_null()
    );
}

#[test]
fn an_unfinished_game_of_sensei_has_no_result() {
    let tags = |black| format!("Black: Ada\nBlack disks: {black}\nWhite disks: {}\n", 64 - black);
    let text = format!("f5d6\n{}f5\n{}{WIPEOUT}\n{}", tags(0), tags(64), tags(64));
    let rows = assert_reads(&text, &["f5d6", "f5", WIPEOUT]);
    assert_eq!(
        json!(Vec::from_iter(rows.iter().map(|it| &it["result"]))),
        json!([null, null, "B+64"])
    );
}

#[test]
fn a_result_that_the_rest_of_its_row_puts_in_doubt_is_refused() {
    for (row, cause) in [
        (format!("Ada,Bo,0,,{WIPEOUT}"), "may be a margin or a count"),
        (format!("Ada,Bo,,0,{WIPEOUT}"), "may be a margin or a count"),
        ("Ada,Bo,38-26,Bo,f5d6".to_owned(), "contradicts the winner"),
        ("Ada,Bo,0,Bo,f5d6".to_owned(), "contradicts the winner"),
        ("White,Bo,,White,f5d6".to_owned(), "may be a colour or the other side's player"),
        ("Ada,Black,Black wins,,f5d6".to_owned(), "may be a colour or the other side's player"),
    ] {
        let outcome = outcomes(format!("black,white,result,winner,moves\n{row}\n"));
        assert!(matches!(&outcome[..], [error] if error.contains(cause)), "{row}: {outcome:?}");
    }
    let agreeing = "black,white,result,winner,moves\nBlack,White,30-34,White,f5d6\n";
    assert_eq!(results(agreeing, 1), json!(["W+4"]));
}

#[test]
fn a_draw_by_komi_reads_back_from_csv_and_json() {
    let drawn = only(format!("result,moves\ndraw,{WIPEOUT}\n"));
    for format in ["csv", "json"] {
        let text = Desk::new().run(&format!("convert --to {format}"), &Format::Ggf.write(&drawn));
        assert_eq!(only(text).result, Some(GameResult::from_margin(0)));
    }
}

#[test]
fn a_pgn_record_with_only_tags_leaves_the_next_game_its_own() {
    let forfeit = "[Date \"2024.05.11\"]\n[Black \"Cy\"]\n[Result \"1-0\"]\n\n";
    let game = "[Date \"2024.05.12\"]\n[Black \"Ed\"]\n[Result \"0-1\"]\n\n1. f5 d6 0-1\n";
    let rows = assert_reads(&format!("{forfeit}{game}"), &[START, "f5d6"]);
    let facts = |row: &serde_json::Value| json!([row["date"], row["black"], row["result"]]);
    assert_eq!(facts(&rows[0]), json!(["2024.05.11", "Cy", "B+"]));
    assert_eq!(facts(&rows[1]), json!(["2024.05.12", "Ed", "W+"]));
}

#[test]
fn a_comment_after_the_result_belongs_to_its_game() {
    for ending in ["\n{Better was f5 d6 c5 f4}", " {Better was\nf5 d6 c5 f4}"] {
        let game = format!("[Event \"Club\"]\n\n1. f5 d6 2. c3 1-0{ending}\n");
        assert_eq!(only(&game).comments(3).join(" "), "Better was f5 d6 c5 f4");
        assert_reads(&format!("{game}{{\"moves\": \"f5\"}}\n{game}"), &["f5d6c3", "f5", "f5d6c3"]);
    }
}

#[test]
fn a_tag_that_edax_doubles_begins_no_game() {
    let game = "[Site \"edax\"]\n[Date \"1980.??.??\"]\n[Date \"1980.0.0\"]\n1. f5 d6 1-0\n";
    assert_eq!(results(game, 1), json!(["B+"]));
    let game = "[Result \"*\"]\n[Black \"Ada\"]\n[Result \"1-0\"]\n1. f5 d6 1-0\n";
    assert_eq!(results(game, 1), json!(["B+"]));
    assert_reads("[Event \"a\"] [Result \"1-0\"]\n[Event \"b\"]\n1. f5 d6 0-1\n", &[START, "f5d6"]);
}

#[test]
fn signs_and_comments_need_no_tags_and_no_spaces_but_a_variation_needs_tags() {
    for text in [
        "f5d6c7? {Too early}",
        "1. f5 d6\n2. c7? {Too early} *",
        "[A \"b\"]\nf5 d6 c7$2{Too early}",
    ] {
        let record = only(text);
        assert_eq!((record.sign(3), record.comments(3)), (Some("?"), vec!["Too early"]), "{text}");
    }
    for text in ["1. f5 d6 2. c5 f4 3. e3 (3. d3) *", "1. f5 d6 2. c5 f4\n3. e3 (3. d3)"] {
        assert!(matches!(&outcomes(text)[..], [it] if it.contains("add a tag")), "{text}");
    }
    assert_reads("f5d6c3 (12.05.2024)\nf5 (1.5) d6 (2.0)\n", &["f5d6c3", "f5d6"]);
    assert_reads("[Event \"a\"]\n1. f5 d6 *\n{Tiger} f5d6c3\n", &["f5d6", "f5d6c3"]);
}

#[test]
fn a_study_with_no_moves_in_the_boards_download_is_the_start() {
    assert_reads(r#"{"start": null, "moves": "", "study": {"lines": ["f5"]}}"#, &[START]);
}
