//! Each kind of note on a mistake that shows it, and what keeps a fact from being a reason.

use std::collections::HashSet;

use crate::game::Position;
use crate::review::{Reason, ReviewedMove, Variation, compare, spaced};

struct Case {
    played: Variation,
    best: Variation,
    reason: &'static str,
    note: &'static str,
}

fn line(start: Position, moves: &str) -> Variation {
    let moves = moves.split(' ').map(|name| name.parse().unwrap()).collect();
    Variation { start, moves, score: 0.0, exact: false }
}

fn cases() -> impl Iterator<Item = Case> {
    let lines = include_str!("reasons.txt").lines();
    let lines: Vec<_> = lines.filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    let case = |lines: &[&'static str]| {
        let [played, best] = [1, 2].map(|place| line(lines[0].parse().unwrap(), lines[place]));
        Case { played, best, reason: lines[3], note: lines[4] }
    };
    lines.chunks(5).map(case).collect::<Vec<_>>().into_iter()
}

fn reviewed(case: &Case, loss: f64, exact: bool) -> ReviewedMove {
    let best = Variation { score: loss, exact, ..case.best.clone() };
    ReviewedMove::new(&Variation { exact, ..case.played.clone() }, Some(best))
}

#[test]
fn each_reason_has_its_words_and_squares_on_a_board_of_one_of_the_lines() {
    let mut names = HashSet::new();
    for case in cases() {
        let reviewed = reviewed(&case, 8.0, false);
        assert_eq!(reviewed.notes()[0], case.note);
        let first = reviewed.reasons.first();
        let squares: Vec<_> =
            first.iter().flat_map(|it| &it.squares).map(|&at| at.into()).collect();
        let name = first.map_or(Reason::NONE, |reason| reason.name);
        assert_eq!(format!("{name}: {}", spaced(&squares)).trim_end(), case.reason);
        for Reason { line, .. } in &reviewed.reasons {
            assert!(case.played.moves.starts_with(line) || case.best.moves.starts_with(line));
        }
        names.insert(name);
    }
    assert_eq!(names.len(), 22);
}

#[test]
fn nothing_speaks_against_a_line_that_is_compared_with_itself() {
    assert!(cases().all(|case| compare(&case.played, &case.played).reasons.is_empty()));
}

#[test]
fn a_line_that_stops_short_cannot_show_that_a_corner_is_kept() {
    let mut case = cases().find(|case| case.reason.starts_with("corner-given")).unwrap();
    case.best.moves.truncate(3);
    assert!(compare(&case.played, &case.best).reasons.iter().all(|it| it.name != "corner-given"));
}

#[test]
fn a_stoner_trap_is_no_reason_if_its_moves_are_in_the_best_line_too() {
    let start =
        "--------X-XO-X---XO-XXOOOOXXXOOOOOXOXOXOOOOOOOXOOOOOOO-O--XO-O-- X".parse().unwrap();
    let played = line(start, "e8 b8 d3 g2 g7 d1 b1 c1 b2 f1 h2 h1 e2 e1 g1 a1 a3 h8 g8 pass a8");
    let best = line(start, "d3 g2 e2 b8 e8 g7 a8 a3 g8 b1 b2 e1 d1 a1 h8 c1 h2 pass h1 g1 f1");
    assert!(compare(&played, &best).reasons.iter().all(|it| it.name != "stoner-trap"));
}

#[test]
fn a_small_loss_is_a_mistake_only_when_proven() {
    let case = cases().next().unwrap();
    assert_eq!([false, true].map(|exact| reviewed(&case, 2.0, exact).notes().len()), [0, 1]);
}
