use std::fs;

use serde_json::json;

use super::searches::*;

#[test]
fn a_wipeout_is_traced_to_the_move_that_allowed_it() {
    let review = row("review --depth 4", WIPEOUT);
    let moves = list(&review["moves"]);
    assert_eq!((moves.len(), &review["black_score"]), (9, &json!(64)));
    let last = json!([moves[8]["color"], moves[8]["move"], moves[8]["best"], moves[8]["loss"]]);
    assert_eq!((last, &moves[8]["notes"]), (json!(["black", "f4", "f4", 0]), &json!([])));
    assert_eq!(moves[7]["score"], -64);
    assert_eq!(row("review --depth 8", WIPEOUT)["moves"][7]["reasons"][0], "wipeout");
    assert!(moves[7]["loss"].as_f64().unwrap() > 10.0);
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
    // The wipeout has a mistake whatever the evaluation.
    let games = lines(["f5d6c3d3c4b3b2", WIPEOUT]);
    let (reviews, run) = (rows(command, &games), run(command, &games).success());
    assert_eq!(reviews[0]["opening"], "Aubrey / Tanaka");
    let moves = reviews.iter().flat_map(|review| list(&review["moves"]));
    let notes: Vec<_> = moves.flat_map(|it| list(&it["notes"])).collect();
    assert!(!notes.is_empty());
    let sentences = ["opening: Aubrey", "Black lost", "White lost", "stops unfinished"];
    for text in notes.into_iter().map(|note| note.as_str().unwrap()).chain(sentences) {
        assert!(stdout(&run).contains(text), "{text}");
    }
}

#[test]
fn a_loss_on_time_is_told_and_a_comment_in_ggf_reaches_other_formats() {
    let game = "(;GM[Othello]CO[My own note]RE[-64:t]B[f5]W[d6];)";
    for format in ["pgn", "sgf"] {
        let written = run(&format!("review --depth 1 --to {format}"), game).success();
        for text in ["Black lost on time.", "My own note"] {
            assert_eq!(stdout(&written).matches(text).count(), 1, "{format}: {text}");
        }
    }
}

#[test]
fn a_lone_position_has_a_score_and_no_moves() {
    let position = random_positions(1, 6)[0];
    let review = row("review", position);
    assert_eq!(json!([review["moves"], review["turning_point"]]), json!([[], null]));
    let sign = if position.side_to_move() == outflank::Color::Black { 1 } else { -1 };
    assert_eq!(review["black_score"], sign * minimax(position));
}

#[test]
fn a_review_reads_back_as_its_game() {
    let game = "d3c3b3b2f5a3a1c1e3";
    run("convert", row("review --depth 1", game)).success().stdout(format!("{game}\n"));
}

#[test]
fn a_page_never_replaces_an_input_or_stands_for_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.html");
    fs::write(&kept, "f5d6\n").unwrap();
    for (arguments, cause) in [
        ("kept.html --html ./kept.html", "one of the inputs"),
        ("kept.html --html missing/page.html", "no such folder"),
        ("kept.html --html .", "it is a folder"),
        ("--position f5f5 --html kept.html", "occupied"),
    ] {
        let mut command = outflank(&format!("review --depth 1 {arguments}"));
        let run = command.current_dir(&folder).assert().code(1).stdout("");
        assert!(stderr(&run).contains(cause), "{}", stderr(&run));
    }
    assert_eq!(fs::read_to_string(kept).unwrap(), "f5d6\n");
}
