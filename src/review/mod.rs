//! Reviews a game: what each move lost against the best one, and why.

#[cfg(feature = "cli")]
pub(crate) mod annotation;
#[cfg(feature = "cli")]
mod cache;
mod chance;
mod features;
mod file;
mod grade;
mod hint;
mod json;
mod options;
mod reason;
#[cfg(feature = "cli")]
mod seal;
mod summary;
#[cfg(test)]
mod tests;
mod variation;
mod verification;
mod wording;

#[cfg(feature = "cli")]
pub(crate) use cache::ReviewCache;
pub(crate) use chance::ChanceLost;
pub use grade::Grade;
pub(crate) use grade::standing;
pub use hint::Hint;
pub use options::ReviewOptions;
#[cfg(feature = "cli")]
pub(crate) use reason::Comparison;
pub use reason::Reason;
pub(crate) use reason::{compare, two_lines};
pub(crate) use variation::Variation;
#[cfg(feature = "cli")]
pub(crate) use wording::{amount, score};
pub(crate) use wording::{counted, spaced};

use crate::board::{Square, SquareSet};
use crate::book::XOT_MOVES;
use crate::engine::{Engine, Stop};
use crate::game::{Color, Game, Move, Position};
#[cfg(any(test, feature = "cli"))]
use variation::seen_by;

/// Moves whose scores differ by less than this, which is the finest step shown, are equally good.
const LEAST_LOSS: f64 = 0.1;

/// An estimated loss below this many discs may be the search's own error. A proven loss is a
/// mistake however small.
const LEAST_ESTIMATED_MISTAKE: f64 = 3.0;

/// A game's moves, each compared with the best one. It serializes as the JSON of `outflank review`,
/// less the fields that come from the game's record.
///
/// ```
/// use outflank::{Engine, Game, Limits, Review, ReviewOptions, Square};
/// let mut game = Game::default();
/// game.place(Square::new(5, 4).unwrap())?;
/// let options = ReviewOptions::default().limits(Limits::NONE.depth(4));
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
    /// The best play from the last position.
    pub(crate) end: Variation,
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
    /// That move and the best play after it, passes included.
    pub played_line: Vec<Move>,
    /// The best move, which is the played one unless another scores more.
    pub best: Square,
    /// The score of the best move.
    pub best_score: f64,
    /// The best move and its expected continuation, passes included.
    pub best_line: Vec<Move>,
    /// Whether both scores are proven, as are those of all later moves.
    pub exact: bool,
    /// For a mistake, what speaks against it, the most concrete first. There may be nothing.
    pub reasons: Vec<Reason>,
    /// The best of the moves that were not played, if the player had a choice.
    pub(crate) alternative: Option<Variation>,
    /// Whether the move is part of an XOT opening.
    pub(crate) is_given: bool,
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

    /// For a mistake, a note for each reason against it, or else one that gives the two lines and
    /// where they diverge. For any other move, none.
    pub fn notes(&self) -> Vec<String> {
        if self.is_mistake() && self.reasons.is_empty() {
            return vec![two_lines(self.color(), &self.played_line, &self.best_line)];
        }
        self.reasons.iter().map(|reason| reason.text.clone()).collect()
    }

    /// The score before the move and after it, as one side counts them.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn scores_for(&self, color: Color) -> (f64, f64) {
        (seen_by(color, self.color(), self.best_score), seen_by(color, self.color(), self.score))
    }

    fn new(played: &Variation, alternative: Option<Variation>) -> Self {
        let better = alternative.as_ref().filter(|it| it.score >= played.score + LEAST_LOSS);
        let best = better.unwrap_or(played);
        let mut reviewed = Self {
            position: played.start,
            played: played.square(),
            score: played.score,
            played_line: played.moves.clone(),
            best: best.square(),
            best_score: best.score,
            best_line: best.moves.clone(),
            exact: played.exact && alternative.as_ref().is_none_or(|it| it.exact),
            reasons: Vec::new(),
            alternative: None,
            is_given: false,
        };
        if reviewed.is_mistake() {
            reviewed.reasons = compare(played, best).reasons;
        }
        Self { alternative, ..reviewed }
    }

    pub(crate) fn played_variation(&self) -> Variation {
        let (start, moves) = (self.position, self.played_line.clone());
        Variation { start, moves, score: self.score, exact: self.exact }
    }

    fn best_variation(&self) -> Variation {
        let (start, moves) = (self.position, self.best_line.clone());
        Variation { start, moves, score: self.best_score, exact: self.exact }
    }
}

impl Review {
    /// Reviews a game, finished or not. The engine's earlier searches have no effect on it.
    pub fn new(engine: &mut Engine, game: &Game, options: &ReviewOptions) -> Self {
        Self::with_progress(engine, game, options, &mut |_| {})
    }

    /// Whether the game was reviewed as XOT, in which the players are given the first eight moves.
    /// Those are not judged.
    pub fn is_xot(&self) -> bool {
        self.moves.first().is_some_and(|first| first.is_given)
    }

    /// Tells `progress` the number of each move, from 1, as the work on it begins.
    pub(crate) fn with_progress(
        engine: &mut Engine,
        game: &Game,
        options: &ReviewOptions,
        progress: &mut dyn FnMut(usize),
    ) -> Self {
        Self::stoppable(engine, game, options, &Stop::default(), progress)
            .expect("nothing stops it")
    }

    /// [`Self::new`], with a stop flag. A stopped review has no result. `progress` is told the
    /// number of each move, from 1, as the work on it begins.
    ///
    /// The game is searched from its end, and only the moves that were not played. A played move
    /// gets the backed-up score of the next position, so the losses add up to the result.
    pub fn stoppable(
        engine: &mut Engine,
        game: &Game,
        options: &ReviewOptions,
        stop: &Stop,
        progress: &mut dyn FnMut(usize),
    ) -> Option<Self> {
        let is_xot = options.is_xot();
        engine.forget();
        let end =
            options.best_play(engine, game.position().after_forced_pass(), SquareSet::EMPTY, stop);
        let mut review = Self::backed_up(game, end, is_xot, |index, played| {
            progress(index + 1);
            options.best_alternative(engine, played, stop)
        });
        if options.limits.is_none() {
            review = review
                .verified(game, |played| options.deep().best_alternative(engine, played, stop));
        }
        (!stop.is_raised()).then_some(review)
    }

    /// Scores the moves from the last to the first, given the best line after the last and the best
    /// alternative to each.
    fn backed_up(
        game: &Game,
        end: Variation,
        is_xot: bool,
        mut alternative: impl FnMut(usize, &Variation) -> Option<Variation>,
    ) -> Self {
        let (score, exact) = (end.score_for(Color::Black), end.exact);
        let placements: Vec<_> = (game.turns().iter())
            .filter_map(|&(position, played)| Some((position, played.square()?)))
            .collect();
        let (mut moves, mut ahead) = (Vec::with_capacity(placements.len()), end.clone());
        for (index, &(position, square)) in placements.iter().enumerate().rev() {
            let played = ahead.preceded_by(position, square);
            let is_given = is_xot && game.start() == Position::START && index < XOT_MOVES;
            let other = if is_given { None } else { alternative(index, &played) };
            let reviewed = ReviewedMove { is_given, ..ReviewedMove::new(&played, other) };
            ahead = reviewed.best_variation();
            moves.push(reviewed);
        }
        moves.reverse();
        Self { moves, score, exact, end }
    }
}
