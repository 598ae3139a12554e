//! Reviews a game: what each move lost against the best one, and why.

mod features;
mod reason;
mod summary;
#[cfg(test)]
mod tests;
mod variation;
mod wording;

pub(crate) use reason::Reason;
pub(crate) use wording::{counted, spaced};

use std::time::Duration;

use crate::board::Square;
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Color, Game, Move, Position};
use variation::{Variation, seen_by};

/// An estimated loss below this many discs may be the search's own error. A proven loss is a
/// mistake however small.
const LEAST_ESTIMATED_MISTAKE: f64 = 3.0;

/// How hard a review searches. By default a whole game takes about ten seconds.
///
/// ```
/// use outflank::{Limits, ReviewOptions};
/// let repeatable = ReviewOptions::default().limits(Limits::exact().depth(8)).exact_empties(16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewOptions {
    limits: Limits,
    exact_empties: u32,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        let limits = Limits::exact().movetime(Self::DEFAULT_MOVETIME);
        Self { limits, exact_empties: Self::DEFAULT_EXACT_EMPTIES }
    }
}

impl ReviewOptions {
    /// Some forty positions take this long, which leaves a second or two for the exact ones.
    const DEFAULT_MOVETIME: Duration = Duration::from_millis(220);
    pub(crate) const DEFAULT_EXACT_EMPTIES: u32 = 22;

    /// Searches each position within these limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.lines(1), ..self }
    }

    /// Solves each position with at most this many empty squares, whatever the limits.
    pub fn exact_empties(self, exact_empties: u32) -> Self {
        Self { exact_empties, ..self }
    }
}

/// A game's moves, each compared with the best one.
///
/// ```
/// use outflank::{Engine, Game, Limits, Review, ReviewOptions, Square};
/// let mut game = Game::default();
/// game.place(Square::new(5, 4).unwrap())?;
/// let options = ReviewOptions::default().limits(Limits::exact().depth(4));
/// let review = Review::new(&mut Engine::default(), &game, &options);
/// assert_eq!(review.moves.len(), 1);
/// # Ok::<(), outflank::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One entry for each disc placed. A pass is no choice, and has none.
    pub moves: Vec<ReviewedMove>,
    /// The score of the game's last position, in discs for Black: the result, if it is over.
    pub score: f64,
    /// Whether that score is proven.
    pub exact: bool,
}

/// A move, and the best one in its place. Scores are in discs for the player who moved.
///
/// ```
/// fn complaint(reviewed: &outflank::ReviewedMove) -> Option<String> {
///     let (played, loss) = (reviewed.played, reviewed.loss());
///     reviewed.is_mistake().then(|| format!("{played} lost {loss}: {:?}", reviewed.notes()))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position in which the move was played. Its side to move is the player.
    pub position: Position,
    /// The move in the game.
    pub played: Square,
    /// The score of that move.
    pub score: f64,
    /// The best move, which is the played one unless another scores more.
    pub best: Square,
    /// The score of the best move.
    pub best_score: f64,
    /// The best move and its expected continuation, passes included.
    pub best_line: Vec<Move>,
    /// Whether both scores are proven, as are those of all later moves.
    pub exact: bool,
    pub(crate) reasons: Vec<Reason>,
}

impl ReviewedMove {
    /// The player who moved.
    pub fn color(&self) -> Color {
        self.position.side_to_move()
    }

    /// The discs lost against the best move. Never negative.
    pub fn loss(&self) -> f64 {
        self.best_score - self.score
    }

    /// Whether the loss is proven, or too large to be the search's own error.
    pub fn is_mistake(&self) -> bool {
        if self.exact { self.loss() > 0.0 } else { self.loss() >= LEAST_ESTIMATED_MISTAKE }
    }

    /// The score before the move and after it, as one side counts them.
    pub(crate) fn scores_for(&self, color: Color) -> (f64, f64) {
        (seen_by(color, self.color(), self.best_score), seen_by(color, self.color(), self.score))
    }

    fn new(played: Variation, best: Variation, exact: bool) -> Self {
        let mut reviewed = Self {
            position: best.start,
            played: played.square(),
            score: played.score,
            best: best.square(),
            best_score: best.score,
            best_line: best.moves.clone(),
            exact,
            reasons: Vec::new(),
        };
        if reviewed.is_mistake() {
            reviewed.reasons = reason::find(&played, &best);
        }
        reviewed
    }
}

impl Review {
    /// Reviews a game, finished or not. The engine's earlier searches have no effect on it.
    pub fn new(engine: &mut Engine, game: &Game, options: &ReviewOptions) -> Self {
        Self::with_progress(engine, game, options, &mut |_| {})
    }

    /// Tells `progress` the number of each move, from 1, as the work on it begins.
    ///
    /// The game is searched from its end, so that what follows a played move is already known,
    /// and the table is warm.
    pub(crate) fn with_progress(
        engine: &mut Engine,
        game: &Game,
        options: &ReviewOptions,
        progress: &mut dyn FnMut(usize),
    ) -> Self {
        engine.forget();
        let mut ahead = options.best_play(engine, game.position());
        let (score, exact) = (ahead.score_for(Color::Black), ahead.exact);
        let placements: Vec<_> = (game.turns().iter())
            .filter_map(|&(position, played)| Some((position, played.square()?)))
            .collect();

        let mut moves = Vec::with_capacity(placements.len());
        for (index, &(position, square)) in placements.iter().enumerate().rev() {
            progress(index + 1);
            let mut played = ahead.preceded_by(position, square);
            let mut best = match position.legal_squares().count() {
                1 => played.clone(),
                _ => options.best_play(engine, position),
            };
            // Two searches of one move may differ by their error, which is no loss to the player.
            if best.square() == square && !played.exact {
                played = Variation { exact: false, ..best.clone() };
            }
            best.exact &= played.exact;
            if best.square() == square || played.score >= best.score {
                best = Variation { exact: best.exact, ..played.clone() };
            }
            ahead = best.clone();
            moves.push(ReviewedMove::new(played, best, ahead.exact));
        }
        moves.reverse();
        Self { moves, score, exact }
    }
}

impl ReviewOptions {
    /// The engine's line from a position, after any forced pass. A proven line runs to the end.
    fn best_play(&self, engine: &mut Engine, position: Position) -> Variation {
        let start = position.after_forced_pass();
        let mut search = |position: Position, limits| {
            let mut analysis = engine.search(&position, &limits, &Stop::default(), &mut |_| {});
            let moves = analysis.lines.pop().map_or_else(Vec::new, |line| line.moves);
            Variation { start: position, moves, score: analysis.score, exact: analysis.exact }
        };
        let is_solved = start.empties() <= self.exact_empties;
        let mut line = search(start, if is_solved { Limits::exact() } else { self.limits });
        // The table seldom holds the last few moves, and they tell of parity and passes.
        while line.exact && !line.end().is_over() && line.end().empties() <= self.exact_empties {
            line.moves.extend(search(line.end(), Limits::exact()).moves);
        }
        line
    }
}
