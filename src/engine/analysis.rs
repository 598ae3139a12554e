//! What a search found.

use std::time::Duration;

use super::Limits;
use crate::eval::{DISC, in_discs};
use crate::game::{Game, Move, Position};
use crate::search::{RootMove, SearchResult};

/// The result of a search, or its progress so far. Scores are in discs for the side to move,
/// empty squares going to the winner.
///
/// ```
/// use outflank::{Engine, Game, Limits};
/// let game: Game = "d3c3b3d2e1d6d7e3".parse()?;
/// let analysis = Engine::default().analyze(&game.position(), &Limits::NONE.depth(2));
/// assert_eq!((analysis.score, analysis.exact), (64.0, true));
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves asked for, best first: one pass if the mover is blocked, none if the game is over.
    pub lines: Vec<Line>,
    /// The score of the best move, or of the finished game.
    pub score: f64,
    /// Whether `score` is the proven final score.
    pub exact: bool,
    /// How many discs ahead the search looked.
    pub depth: u32,
    /// For a search that reached the end of the game, how sure each of its cuts was, in percent.
    /// Only a proof has 100.
    pub(crate) confidence: Option<u8>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Analysis {
    pub(super) fn of_finished_game(position: &Position) -> Self {
        Self {
            lines: Vec::new(),
            score: position.board().final_score().into(),
            exact: true,
            depth: 0,
            confidence: Some(100),
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    pub(super) fn of_static_eval(position: &Position, score: f64) -> Self {
        let exact = position.is_over();
        let pass = position.must_pass().then(|| Line { moves: vec![Move::Pass], score, exact });
        Self {
            lines: Vec::from_iter(pass),
            score,
            exact,
            depth: 0,
            confidence: exact.then_some(100),
            nodes: u64::from(!exact),
            elapsed: Duration::ZERO,
        }
    }

    /// `result` is of the position after any forced pass.
    pub(super) fn of_search(
        position: &Position,
        limits: &Limits,
        result: &SearchResult,
        elapsed: Duration,
    ) -> Self {
        let line = |root: &RootMove| {
            let mut game = Game::new(*position);
            root.line
                .squares()
                .for_each(|square| game.place(square).expect("the search plays legal moves"));
            let score = in_discs(if position.must_pass() { -root.score } else { root.score });
            let is_bound = limits.threshold.is_some_and(|discs| score != f64::from(discs));
            // A move that ends the game needs no search to prove its score.
            let ends_game = game.position().is_over()
                && root.line.len() == 1
                && -game.position().board().final_score() * DISC == root.score;
            Line {
                moves: game.moves().collect(),
                score,
                exact: (result.iteration.is_proof() && !is_bound)
                    || root.is_wipeout()
                    || (ends_game && !position.must_pass()),
            }
        };
        let lines: Vec<_> = result.moves.iter().map(line).collect();
        Self {
            score: lines[0].score,
            exact: lines[0].exact && (result.iteration.is_proof() || result.moves[0].is_wipeout()),
            lines,
            depth: result.iteration.depth,
            confidence: result
                .iteration
                .is_solve
                .then(|| result.iteration.selectivity.confidence()),
            nodes: result.nodes,
            elapsed,
        }
    }

    /// The best move, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(Line::first_move)
    }
}

/// A move, its score, and the play that the search expects after it.
///
/// ```
/// use outflank::{Engine, Limits, Position};
/// let every_move = Limits::NONE.depth(4).lines(usize::MAX);
/// for line in Engine::default().analyze(&Position::START, &every_move).lines {
///     println!("{} {:+.1} {:?}", line.first_move(), line.score, line.moves);
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The move and its expected continuation, passes included. Never empty.
    pub moves: Vec<Move>,
    /// In discs for the side to move.
    pub score: f64,
    /// Whether `score` is the proven final score.
    pub exact: bool,
}

impl Line {
    /// The move that this line scores.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }
}
