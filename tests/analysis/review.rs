use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn a_wipeout_is_traced_to_the_move_that_allowed_it() {
    let review = row("review --depth 4", WIPEOUT);
    let moves = list(&review["moves"]);
    assert_eq!((moves.len(), &review["black_score"]), (9, &json!(64)));
    let last = json!([moves[8]["color"], moves[8]["move"], moves[8]["best"], moves[8]["loss"]]);
    assert_eq!((last, &moves[8]["notes"]), (json!(["black", "f4", "f4", 0]), &json!([])));
    assert_eq!(moves[7]["score"], -64);
    assert!(moves[7]["loss"].as_f64().unwrap() > 10.0 && !list(&moves[7]["notes"]).is_empty());
}

#[test]
fn the_sums_are_those_of_the_moves() {
    let review = row("review --depth 2 --exact 8", random_game(1, 0));
    for color in ["black", "white"] {
        let moves = list(&review["moves"]).iter().filter(|it| it["color"] == color);
        let sum: f64 = moves.map(|it| it["loss"].as_f64().unwrap()).sum();
        let rounding = 30.0 * 0.005;
        assert!((review[format!("{color}_loss")].as_f64().unwrap() - sum).abs() <= rounding);
    }
    let turning_point = &review["moves"][review["turning_point"].as_u64().unwrap() as usize - 1];
    assert!(!list(&turning_point["notes"]).is_empty());
}

#[test]
fn the_table_names_the_opening_and_gives_every_note() {
    let command = "review --depth 2 --threads 1";
    let game = "f5d6c3d3c4b3b2";
    let (review, run) = (row(command, game), run(command, game).success());
    assert_eq!(review["opening"], "Aubrey / Tanaka");
    let notes = list(&review["moves"]).iter().flat_map(|it| list(&it["notes"]));
    let sentences = ["opening: Aubrey", "Black lost", "White lost", "stops unfinished"];
    for text in notes.map(|note| note.as_str().unwrap()).chain(sentences) {
        assert!(stdout(&run).contains(text), "{text}");
    }
}

#[test]
fn a_lone_position_has_a_score_and_no_moves() {
    let position = random_positions(1, 6)[0];
    let review = row("review", position);
    assert_eq!(json!([review["moves"], review["turning_point"]]), json!([[], null]));
    assert_eq!(review["black_score"].as_i64().unwrap().abs(), i64::from(minimax(position).abs()));
}

#[test]
fn a_page_never_replaces_an_input_or_stands_for_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    fs::write(&kept, "f5d6\n").unwrap();
    for (arguments, cause) in [
        ("kept --html ./kept", "one of the inputs"),
        ("kept --html missing/page.html", "no such folder"),
        ("kept --html .", "it is a folder"),
        ("--position f5f5 --html kept", "occupied"),
    ] {
        let mut command = outflank(&format!("review --depth 1 {arguments}"));
        let run = command.current_dir(&folder).assert().code(1).stdout("");
        assert!(stderr(&run).contains(cause), "{}", stderr(&run));
    }
    assert_eq!(fs::read_to_string(kept).unwrap(), "f5d6\n");
}
