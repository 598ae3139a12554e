//! Checks against published figures, in the folder that `OUTFLANK_DATA` names.

use std::fs;

use outflank::{Engine, Game, Position};

use super::searches::*;
use crate::support::public_data;

fn read(name: &str) -> String {
    fs::read_to_string(public_data(name)).unwrap()
}

/// Every code path of this processor, as the refusal of an unknown one lists them.
fn cpu_paths() -> Vec<String> {
    let run = outflank("perft 1").env("OUTFLANK_CPU", "none").assert().code(1);
    let (_, offered) = stderr(&run).trim_end().rsplit_once(": ").unwrap();
    assert!(offered.contains("portable"));
    offered.split(", ").map(str::to_owned).collect()
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn perft_matches_the_published_counts_to_depth_12() {
    let counts = read("perft.tsv");
    for cpu in cpu_paths() {
        for depth in 1..=12 {
            let leaves = counts.lines().find_map(|row| row.strip_prefix(&format!("{depth}\t")));
            let run = outflank(&format!("perft {depth}")).env("OUTFLANK_CPU", &cpu).assert();
            run.success().stdout(lines(leaves));
        }
    }
}

/// The file's scores are read here, not by the program under test.
fn solves_on_every_path(name: &str, count: usize) {
    let file = read(&format!("problems/{name}.obf"));
    let problems: Vec<_> = file.lines().take(count).collect();
    for cpu in cpu_paths() {
        let mut command = outflank("solve --json");
        let run = command.env("OUTFLANK_CPU", &cpu).write_stdin(lines(&problems)).assert();
        let rows = json_lines(&run.success());
        assert_eq!(rows.len(), count);
        for (row, problem) in rows.iter().zip(&problems) {
            let (_, best_score) = problem.split(';').nth(1).unwrap().split_once(':').unwrap();
            assert_eq!(row["score"], best_score.parse::<i32>().unwrap(), "{cpu}: {problem}");
            let found = format!("{}:{best_score};", row["move"].as_str().unwrap().to_uppercase());
            assert!(row["exact"] == true && problem.contains(&found), "{cpu}: {row}");
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn ffo_1_to_19_are_solved() {
    solves_on_every_path("fforum-1-19", 19);
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn ffo_20_to_39_are_solved() {
    solves_on_every_path("fforum-20-39", 20);
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn the_first_60_of_hard_20_are_solved() {
    solves_on_every_path("hard-20", 60);
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn every_move_of_ffo_1_to_19_gets_its_published_score() {
    let file = read("problems/fforum-1-19.obf");
    let rows = rows("analyze --multipv all --depth 60", &file);
    assert_eq!(rows.len(), 19);
    for (row, problem) in rows.iter().zip(file.to_lowercase().lines()) {
        assert_eq!(list(&row["moves"]).len(), problem.matches(':').count());
        for line in list(&row["moves"]) {
            let (played, score) = (line["move"].as_str().unwrap(), line["score"].as_i64().unwrap());
            assert!(problem.contains(&format!("{played}:{score:+};")), "{line} in {problem}");
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn the_perfect_game_has_no_proven_loss() {
    let review = row("review --depth 2 --exact 18", read("perfect-line.txt"));
    let proven: Vec<_> = list(&review["moves"]).iter().filter(|it| it["exact"] == true).collect();
    assert!(proven.len() >= 18 && proven.iter().all(|it| it["loss"] == 0 && it["score"] == 0));
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn each_listed_wipeout_is_found() {
    for line in read("wipeouts.tsv").lines() {
        let [board, _, moves] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let found = row("analyze --nodes 100000 --threads 1", board);
        assert_eq!(found["score"].as_f64(), Some(64.0), "{line}");
        assert!(moves.contains(found["move"].as_str().unwrap()), "{line}: {found}");
    }
}

/// The book's score of a position, if it has one.
fn book_score(engine: &Engine, position: &Position) -> Option<f64> {
    engine.book_lines(position).first().map(|line| line.score)
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn the_book_scores_the_perfect_line_within_a_disc_of_a_draw() {
    let (engine, line) = (Engine::default(), read("perfect-line.txt"));
    let mut game = Game::default();
    for moves in 0..=18 {
        let score = book_score(&engine, &game.position()).unwrap();
        game.place(line[2 * moves..][..2].parse().unwrap()).unwrap();
        assert!(score.abs() <= 1.0, "{score} after {moves} moves");
    }
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn the_book_contradicts_no_proven_bound_by_more_than_a_disc() {
    let (engine, mut known) = (Engine::default(), 0);
    for line in read("problems/solved-50.csv").lines().skip(1) {
        let [board, _, _, alpha, beta] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        if let Some(score) = book_score(&engine, &board.trim_end_matches(';').parse().unwrap()) {
            // Proven: at least 0 where beta is 0, at most 0 where alpha is 0, and 0 where neither is.
            assert!(
                (alpha == "0" || score >= -1.0) && (beta == "0" || score <= 1.0),
                "{line}: {score}"
            );
            known += 1;
        }
    }
    assert!(known >= 500);
}
