//! Puzzles: positions from games in which one move alone wins, or holds.

use serde::Serialize;

use crate::board::Square;
use crate::engine::{Engine, Limits, Line};
use crate::game::{Color, Move, Position};
use crate::notation::Discs;
use crate::review::{Reason, Review, ReviewOptions, ReviewedMove, Variation, compare, standing};

/// With fewer empty squares, there is nothing to think about.
const LEAST_EMPTIES: u32 = 4;
/// An estimate must be this many discs from even to count as a win or a loss.
const ESTIMATED_LEAD: f64 = 3.0;
/// An estimated best move must also be this far ahead of the next.
const ESTIMATED_GAP: f64 = 6.0;
/// A puzzle is one step harder for each of these depths at which a search chooses wrongly.
const PROBE_DEPTHS: [u32; 3] = [1, 3, 6];
/// It is one more step harder with this many moves to choose from.
const MANY_MOVES: usize = 6;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Puzzle {
    pub position: Position,
    #[serde(rename = "move")]
    pub solution: Square,
    pub score: Discs,
    /// Whether it is proven. Otherwise two searches agree on it.
    pub exact: bool,
    pub goal: Goal,
    /// The name of a reason against the wrong move, or `calculation`.
    pub theme: &'static str,
    /// From 1 to 5.
    pub difficulty: u8,
    pub pv: Vec<Move>,
    /// The score of the next best move.
    pub second_score: Discs,
    /// The game's move if that was wrong, and otherwise the next best, with its line.
    pub wrong_pv: Vec<Move>,
    /// What speaks against that move.
    pub notes: Vec<String>,
    /// The move in the game, unless the game stops here.
    pub played: Option<Square>,
    /// The number of that move, from 1.
    pub move_number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Goal {
    Win,
    /// To draw, or by an estimate to keep the game level.
    Hold,
}

impl Goal {
    /// What the best move achieves that the second does not.
    fn of(best: f64, second: f64, exact: bool) -> Option<Self> {
        let is_clear = best - second >= ESTIMATED_GAP && second <= -ESTIMATED_LEAD;
        if !(exact || is_clear) || standing(best).is_lt() || standing(second) >= standing(best) {
            return None;
        }
        Some(if best > 0.0 && (exact || best >= ESTIMATED_LEAD) { Self::Win } else { Self::Hold })
    }
}

/// Which of a game's positions may become puzzles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection<'a> {
    pub sides: &'a [Color],
    /// Only where the player missed the move.
    pub only_missed: bool,
}

/// The puzzles of a game, from its review with these options.
pub(crate) fn puzzles(
    engine: &mut Engine,
    review: &Review,
    options: &ReviewOptions,
    selection: Selection,
) -> Vec<Puzzle> {
    let is_likely = |it: &ReviewedMove| {
        let worse = it.alternative.as_ref().map(|other| other.score.min(it.score));
        worse.and_then(|worse| Goal::of(it.best_score, worse, it.exact)).is_some()
            && (!selection.only_missed || it.is_mistake())
    };
    let moves = review.moves.iter().map(|it| (it.position, Some(it), is_likely(it)));
    let end = &review.end;
    let last = (end.start, None, !selection.only_missed && standing(end.score).is_ge());
    let mut found = Vec::new();
    for ((position, reviewed, is_likely), move_number) in moves.chain([last]).zip(1..) {
        if is_likely
            && selection.sides.contains(&position.side_to_move())
            && position.empties() >= LEAST_EMPTIES
            && position.legal_squares().count() > 1
        {
            let expected = reviewed.map_or_else(|| end.square(), |it| it.best);
            let limits = options.deeper_limits(position).lines(2);
            let lines = engine.analyze(&position, &limits).lines;
            let puzzle = Puzzle::new(engine, position, lines, reviewed, move_number);
            found.extend(puzzle.filter(|it| it.exact || it.solution == expected));
        }
    }
    found
}

impl Puzzle {
    fn new(
        engine: &mut Engine,
        position: Position,
        best_two: Vec<Line>,
        reviewed: Option<&ReviewedMove>,
        move_number: usize,
    ) -> Option<Self> {
        let [best, second] =
            <[Line; 2]>::try_from(best_two).ok()?.map(|line| Variation::new(position, line));
        let (exact, second_score) = (best.exact && second.exact, Discs(second.score));
        let goal = Goal::of(best.score, second.score, exact)?;
        let missed = reviewed.filter(|it| it.played != best.square());
        let wrong = missed.map_or(second, ReviewedMove::played_variation);
        let reasons = compare(&wrong, &best).reasons;
        Some(Self {
            position,
            solution: best.square(),
            score: Discs(best.score),
            exact,
            goal,
            theme: reasons.first().map_or(Reason::NONE, |reason| reason.name),
            difficulty: difficulty(engine, position, best.square()),
            pv: best.moves,
            second_score,
            wrong_pv: wrong.moves,
            notes: reasons.into_iter().map(|reason| reason.text).collect(),
            played: reviewed.map(|it| it.played),
            move_number,
        })
    }
}

fn difficulty(engine: &mut Engine, position: Position, solution: Square) -> u8 {
    let is_missed = |&depth: &u32| {
        engine.analyze(&position, &Limits::NONE.depth(depth)).best_move() != Some(solution.into())
    };
    let misses = PROBE_DEPTHS.into_iter().filter(is_missed).count() as u8;
    1 + misses + u8::from(position.legal_squares().count() >= MANY_MOVES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_needs_only_another_result_and_an_estimate_a_wide_gap() {
        let goals = |exact, scores: [(f64, f64); 5]| scores.map(|(a, b)| Goal::of(a, b, exact));
        let expected = [Some(Goal::Win), Some(Goal::Hold), None, None, None];
        assert_eq!(goals(true, [(2., 0.), (0., -2.), (40., 2.), (-2., -40.), (0., 0.)]), expected);
        assert_eq!(
            goals(false, [(3., -3.), (1.5, -5.), (2., -2.), (20., -1.), (-2., -20.)]),
            expected
        );
    }
}
