//! The second pass of a review: deep searches where a small error would change a verdict.

use super::grade::LEAST_LEAD;
use super::{LEAST_ESTIMATED_MISTAKE, Review, ReviewedMove, Variation};
use crate::game::Game;

/// A verdict is in doubt if an error of this many discs would change it.
const DOUBT: f64 = 1.0;
/// The most deep searches for one game.
const MOST_SEARCHES: usize = 6;

impl ReviewedMove {
    /// The least error in a score that would alter [`Self::changes_result`].
    fn verdict_margin(&self) -> f64 {
        let straddles = |limit: f64| (self.best_score - limit).min(limit - self.score);
        let across_limit = straddles(LEAST_LEAD).max(straddles(-LEAST_LEAD));
        across_limit.min(self.loss() - LEAST_ESTIMATED_MISTAKE).abs()
    }
}

impl Review {
    /// Searches again the alternatives that doubtful verdicts depend on. `search` gets the played
    /// line. Each result is backed up before the next search is chosen.
    pub(super) fn verified(
        mut self,
        game: &Game,
        mut search: impl FnMut(&Variation) -> Option<Variation>,
    ) -> Self {
        let mut searched = Vec::new();
        while searched.len() < MOST_SEARCHES
            && let Some(index) = self.doubts().into_iter().find(|index| !searched.contains(index))
        {
            searched.push(index);
            self.moves[index].alternative = search(&self.moves[index].played_variation());
            let (is_xot, Self { mut moves, end, .. }) = (self.is_xot(), self);
            self = Self::backed_up(game, end, is_xot, |index, _| moves[index].alternative.take());
        }
        self
    }

    /// The moves whose estimated alternatives decide a doubtful verdict, the most doubtful first. A
    /// verdict depends on two alternatives: the move's own gives its best score, and that of the
    /// next move with a loss gives its played score.
    fn doubts(&self) -> Vec<usize> {
        let moves = &self.moves;
        let mut doubtful: Vec<_> =
            (0..moves.len()).filter(|&index| moves[index].verdict_margin() < DOUBT).collect();
        doubtful.sort_by(|&a, &b| moves[a].verdict_margin().total_cmp(&moves[b].verdict_margin()));
        let next_error = |index| (index + 1..moves.len()).find(|&later| moves[later].loss() > 0.0);
        (doubtful.into_iter())
            .flat_map(|index| [Some(index), next_error(index)].into_iter().flatten())
            .filter(|&index| moves[index].alternative.as_ref().is_some_and(|line| !line.exact))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Move;

    /// A line that the played one does not begin, with this score for its mover.
    fn other_than(played: &Variation, score: f64) -> Option<Variation> {
        let square = played.start.legal_squares().find(|&square| square != played.square())?;
        Some(Variation {
            start: played.start,
            moves: vec![Move::Place(square)],
            score,
            exact: false,
        })
    }

    /// Verifies a game that ends at -6 for Black, given each move's alternative score at first and
    /// after a deep search. Returns the moves searched, and those that then change the result.
    fn verify(scores: [(f64, f64); 4]) -> (Vec<usize>, Vec<usize>) {
        let game: Game = "f5d6c3d3".parse().unwrap();
        let end = Variation { start: game.position(), moves: vec![], score: -6.0, exact: false };
        let first =
            Review::backed_up(&game, end, false, |index, line| other_than(line, scores[index].0));
        let mut searched = Vec::new();
        let review = first.verified(&game, |line| {
            let index = 60 - line.start.empties() as usize;
            searched.push(index);
            other_than(line, scores[index].1)
        });
        (searched, (0..4).filter(|&index| review.moves[index].changes_result()).collect())
    }

    #[test]
    fn only_the_scores_that_a_doubtful_verdict_rests_on_are_searched_again() {
        const BAD: (f64, f64) = (-20.0, -20.0);
        assert_eq!(verify([(4.0, 4.0), BAD, BAD, BAD]), (vec![], vec![0]));
        assert_eq!(verify([(-1.2, 0.5), BAD, BAD, BAD]), (vec![0], vec![0]));
        // The first move's loss of 2.8 comes from the third move's alternative.
        assert_eq!(verify([(0.3, 0.3), BAD, (-2.5, -4.0), BAD]), (vec![0, 2], vec![0]));
    }
}
