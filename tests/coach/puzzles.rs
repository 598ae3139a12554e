use outflank::{Move, Position};

use super::*;
use crate::analysis::searches::minimax;
use crate::support::assert_says;

/// The move that alone wins or draws in a position, with its score.
fn only_move(position: Position) -> Option<(String, i32)> {
    let score = |at| (-minimax(position.play(Move::Place(at)).unwrap()), at);
    let mut scores: Vec<_> = position.legal_squares().map(score).collect();
    scores.sort();
    let ((best, square), (second, _)) = (scores.pop()?, scores.pop()?);
    (best >= 0 && second.signum() < best.signum()).then(|| (square.to_string(), best))
}

#[test]
fn late_puzzles_are_exactly_the_positions_in_which_minimax_finds_one_good_move() {
    let desk = Desk::new();
    desk.write("games", club_games(1..=12));
    let position = |row: &Value| row["position"].as_str().unwrap().parse::<Position>().unwrap();
    let is_late = |row: &&Value| (4..=8).contains(&position(row).empties());
    let reviews = rows(&desk, &format!("review games {QUICK}"));
    let moves = reviews.iter().flat_map(|review| review["moves"].as_array().unwrap());
    let expected: Vec<_> = moves.filter(is_late).filter_map(|it| only_move(position(it))).collect();

    let puzzles = rows(&desk, &format!("puzzles games --no-cache {QUICK}"));
    let answer = |it: &Value| {
        (it["move"].as_str().unwrap().to_owned(), it["score"].as_i64().unwrap() as i32)
    };
    assert_eq!(puzzles.iter().filter(is_late).map(answer).collect::<Vec<_>>(), expected);
    assert!(expected.len() >= 3 && puzzles.iter().any(|it| it["exact"] == false));
    assert!(puzzles.iter().all(|it| (1..=5).contains(&it["difficulty"].as_u64().unwrap())));

    // Ada has Black in the odd games.
    let is_adas = |it: &&Value| {
        (it["index"].as_u64().unwrap() % 2 == 1) == it["position"].to_string().contains(" X")
    };
    let is_missed = |it: &&Value| it["played"] != it["move"];
    let missed = rows(&desk, &format!("puzzles games --no-cache --player Bo --missed {QUICK}"));
    assert!(!missed.is_empty() && missed.iter().all(|it| !is_adas(&it) && is_missed(&it)));
}

#[test]
fn a_shard_without_the_players_games_is_no_error() {
    let desk = Desk::new();
    desk.write("games", club_games(1..=1));
    assert!(rows(&desk, "puzzles games --no-cache --player Bo --shard 2/2").is_empty());
}

#[test]
fn a_lone_position_is_a_puzzle_once_and_its_solution_comes_last() {
    let mut positions = (0..).map(|seed| random_game(seed, 7).position());
    let (position, (square, _)) = positions.find_map(|it| Some((it, only_move(it)?))).unwrap();
    let sheet = Desk::new().run("puzzles --no-cache", &format!("{position}\n{position}\n"));
    let (questions, solutions) = sheet.split_once("Solutions").unwrap();
    assert_eq!(questions.matches("difficulty").count(), 1);
    assert_says(solutions, &[&format!("1. {square} scores")]);
}
