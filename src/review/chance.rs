//! The chance of winning in games between people, and the accuracy derived from it.

use super::{Review, ReviewedMove};
use crate::game::Color;

/// `chance = 1 / (1 + exp(-score / scale))`, with
/// `scale = min(SCALE_PER_EMPTY * empties, LARGEST_SCALE)`. `scripts/review/fit.py` fitted both to
/// WTHOR games.
const SCALE_PER_EMPTY: f64 = 0.36;
const LARGEST_SCALE: f64 = 8.5;

/// `accuracy = 100 * 2 ^ (-mean chance lost / HALVING_LOSS)`. This puts tournament players near 75.
const HALVING_LOSS: f64 = 0.05;

/// The share of the points that tournament players get from a move's score, a draw counting half.
fn win_chance(score: f64, empties: u32) -> f64 {
    let scale = (SCALE_PER_EMPTY * f64::from(empties)).min(LARGEST_SCALE);
    1.0 / (1.0 + (-score / scale).exp())
}

/// From 0 to 100, over the moves at which a player had a choice. There is none without such a move.
pub(crate) fn accuracy<'a>(moves: impl IntoIterator<Item = &'a ReviewedMove>) -> Option<f64> {
    moves.into_iter().collect::<ChanceLost>().accuracy()
}

/// The chance lost over some moves at which there was a choice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChanceLost {
    pub sum: f64,
    pub moves: usize,
}

impl ChanceLost {
    pub fn add(&mut self, reviewed: &ReviewedMove) {
        self.sum += reviewed.chance_lost();
        self.moves += usize::from(reviewed.alternative.is_some());
    }

    pub fn accuracy(self) -> Option<f64> {
        (self.moves > 0).then(|| 100.0 * (-self.sum / self.moves as f64 / HALVING_LOSS).exp2())
    }
}

impl<'a> FromIterator<&'a ReviewedMove> for ChanceLost {
    fn from_iter<T: IntoIterator<Item = &'a ReviewedMove>>(moves: T) -> Self {
        let mut lost = Self::default();
        moves.into_iter().for_each(|reviewed| lost.add(reviewed));
        lost
    }
}

impl ReviewedMove {
    /// The player's chance of winning after the move, from 0 to 1, a draw counting half. It is the
    /// mean result of tournament players from such a score, so even a proven win is below 1.
    pub fn win_chance(&self) -> f64 {
        win_chance(self.score, self.position.empties())
    }

    /// The same after the best move.
    pub fn best_win_chance(&self) -> f64 {
        win_chance(self.best_score, self.position.empties())
    }

    pub(crate) fn chance_lost(&self) -> f64 {
        self.best_win_chance() - self.win_chance()
    }
}

impl Review {
    /// How well a player kept their chance of winning, from 0 to 100. It halves with every five
    /// percentage points that the mean move loses. A player who had no choice to make has none.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        accuracy(self.moves_of(color))
    }
}
