//! A record's result is read, or the record is refused. It is never dropped or guessed.

use serde_json::json;

use super::{START, WIPEOUT, assert_reads, outcomes};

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
