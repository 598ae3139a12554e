//! The summary of a review: each player's losses, and where the game turned.

use super::grade::standing;
use super::variation::seen_by;
use super::{Review, ReviewedMove};
use crate::game::Color;

/// With less than this chance of winning, a game that is not proven lost counts as lost.
const LEAST_HOPE: f64 = 1.0 / 3.0;

impl Review {
    /// The discs that a player lost over the whole game.
    pub fn loss(&self, color: Color) -> f64 {
        self.moves_of(color).fold(0.0, |sum, reviewed| sum + reviewed.loss())
    }

    /// The index in `moves` of the mistake that decided the game, if there is one. The candidates
    /// are the last mistake that changed a lead or a level game into its player's final outcome,
    /// and the loser's later mistakes while there was still hope. The one that lost most chance is
    /// chosen.
    pub fn turning_point(&self) -> Option<usize> {
        let outcome = |color| standing(seen_by(color, Color::Black, self.score));
        let mistakes = || self.moves.iter().enumerate().filter(|(_, it)| it.is_mistake());
        let decisive = mistakes()
            .rfind(|(_, it)| it.changes_result() && standing(it.score) == outcome(it.color()));
        let had_hope = |it: &ReviewedMove| match it.exact {
            true => it.best_score >= 0.0,
            false => it.best_win_chance() >= LEAST_HOPE,
        };
        let later = mistakes().filter(|&(index, _)| decisive.is_none_or(|(last, _)| index > last));
        let losers = later.filter(|(_, it)| outcome(it.color()).is_lt() && had_hope(it));
        let candidates = decisive.into_iter().chain(losers);
        let costliest = candidates.max_by(|a, b| a.1.chance_lost().total_cmp(&b.1.chance_lost()));
        costliest.map(|(index, _)| index)
    }

    pub(crate) fn moves_of(&self, color: Color) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |reviewed| reviewed.color() == color)
    }
}
