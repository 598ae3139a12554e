//! Adjudication: ending a game whose result is clear, by the solver or by the engines' scores.

use std::fmt;

use super::finished_game::ALL_DISCS;
use crate::game::{Color, Position};
use crate::notation::Record;
use crate::system::Stop;

/// Finds the exact score for the side to move, unless it is stopped.
pub(crate) type Solver = Box<dyn Fn(&Position, &Stop) -> Option<i32> + Sync>;

/// Applies when both engines' scores for their last `moves` moves are all beyond `score` for one
/// side (resignation), or all within it (draw).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScoreRule {
    pub moves: usize,
    /// In discs.
    pub score: f64,
    /// The rule holds only once each side has made this many moves, the opening's included.
    pub from_move: usize,
}

#[derive(Default)]
pub(crate) struct Adjudication {
    /// The most empty squares of a position that is solved.
    pub solver: Option<(u32, Solver)>,
    pub resign: Option<ScoreRule>,
    pub draw: Option<ScoreRule>,
}

impl Adjudication {
    /// Black's margin and the ground for it, if the game need not go on.
    pub(super) fn verdict(&self, record: &Record, stop: &Stop) -> Option<(i32, &'static str)> {
        let position = record.game.position();
        if let Some((empties, solve)) = &self.solver
            && position.empties() <= *empties
        {
            let score = solve(&position, stop)?;
            return Some((position.side_to_move().for_black(score), "the solver"));
        }
        let decided = self.resign.and_then(|rule| {
            let scores = rule.last_scores(record)?;
            let lead = scores[0].signum();
            let least = scores.iter().map(|score| score * lead).fold(f64::MAX, f64::min);
            (least > 0.0 && least >= rule.score)
                .then(|| lead * least.round().clamp(1.0, ALL_DISCS.into()))
        });
        let drawn = self.draw.and_then(|rule| {
            rule.last_scores(record)?.iter().all(|score| score.abs() <= rule.score).then_some(0.0)
        });
        decided.or(drawn).map(|margin| (margin as i32, "the engines' scores"))
    }
}

impl ScoreRule {
    /// For Black, the last scores of each side. A forced move may come without one, and is skipped.
    fn last_scores(self, record: &Record) -> Option<Vec<f64>> {
        let turns = record.game.turns();
        let of_side = |side| {
            let own = turns.iter().enumerate().rev().filter(move |(_, (before, _))| {
                before.side_to_move() == side && before.legal_squares().count() > 1
            });
            own.take(self.moves).map(move |(turn, _)| Some(side.for_black(record.note(turn).eval?)))
        };
        let scores: Vec<_> =
            of_side(Color::Black).chain(of_side(Color::White)).collect::<Option<_>>()?;
        (turns.len() / 2 >= self.from_move && scores.len() / 2 == self.moves).then_some(scores)
    }
}

/// The rules, or nothing if there are none. It goes into a match's checksum.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((empties, _)) = self.solver {
            write!(f, "solve {empties};")?;
        }
        for (name, rule) in [("resign", self.resign), ("draw", self.draw)] {
            if let Some(ScoreRule { moves, score, from_move }) = rule {
                write!(f, "{name} {moves} {score} {from_move};")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::ggf;

    const RULE: ScoreRule = ScoreRule { moves: 2, score: 10.0, from_move: 0 };

    fn margin(adjudication: &Adjudication, [a, b, c, d]: [&str; 4]) -> Option<i32> {
        let text = format!("(;GM[Othello]B[F5/0]W[D6/0]B[C3/{a}]W[D3/{b}]B[C4/{c}]W[F4/{d}];)");
        Some(adjudication.verdict(&ggf::parse(&text).unwrap(), &Stop::default())?.0)
    }

    #[test]
    fn a_game_is_resigned_only_when_both_engines_agree_for_long_enough() {
        let resign = Adjudication { resign: Some(RULE), ..Adjudication::default() };
        assert_eq!(margin(&resign, ["12", "-11", "20", "-30"]), Some(11));
        assert_eq!(margin(&resign, ["-12", "12", "-20", "30"]), Some(-12));
        for scores in [["12", "12", "12", "12"], ["9", "-12", "12", "-12"], ["12", "", "12", ""]] {
            assert_eq!(margin(&resign, scores), None, "{scores:?}");
        }
    }

    #[test]
    fn nobody_resigns_a_level_game() {
        let resign = Some(ScoreRule { score: 0.0, ..RULE });
        assert_eq!(margin(&Adjudication { resign, ..Adjudication::default() }, ["0"; 4]), None);
    }

    #[test]
    fn a_draw_needs_even_scores_late_enough() {
        let draw = |from_move| {
            let rule = ScoreRule { score: 0.5, from_move, ..RULE };
            Adjudication { draw: Some(rule), ..Adjudication::default() }
        };
        assert_eq!(margin(&draw(3), ["0", "0.5", "-0.25", "0"]), Some(0));
        assert_eq!(margin(&draw(4), ["0", "0", "0", "0"]), None);
        assert_eq!(margin(&draw(3), ["0", "0.75", "0", "0"]), None);
    }
}
