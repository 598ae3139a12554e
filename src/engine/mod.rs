//! The entry point for playing and analysis: a position and limits in, progress and a result out.

mod analysis;
#[cfg(feature = "cli")]
pub(crate) mod book_builder;
mod choice;
#[cfg(feature = "cli")]
mod learning;
mod level;
mod limits;
#[cfg(feature = "cli")]
pub(crate) mod proof_tree;
mod resources;
#[cfg(feature = "cli")]
mod scoring;
mod style;
mod time_manager;

pub use analysis::{Analysis, Line};
pub use choice::Choice;
pub use level::Level;
pub use limits::Limits;
pub(crate) use limits::TimeBudget;
pub use resources::SettingError;
pub(crate) use style::Style;

pub use crate::system::Stop;

use std::ops::ControlFlow;

use resources::Resources;
use time_manager::TimeManager;

use crate::eval::DISC;
use crate::game::Position;
use crate::search::{SearchLimits, Task};
use crate::system::Instant;

/// Searches positions. It takes its memory at the first search, and keeps it.
///
/// ```
/// use outflank::{Engine, Limits, Position};
/// let analysis = Engine::default().analyze(&Position::START, &Limits::NONE.depth(6));
/// assert!(Position::START.play(analysis.best_move().unwrap()).is_ok());
/// ```
#[derive(Debug, Default)]
pub struct Engine {
    pub(crate) style: Style,
    resources: Resources,
}

impl Engine {
    /// Searches a position afresh: earlier searches have no effect on the result.
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Analysis {
        self.search_afresh(position, limits, &Stop::default(), &mut |_| {})
    }

    /// The static evaluation as an analysis of depth 0. It has no line, unless a pass is forced.
    pub(crate) fn static_analysis(&self, position: &Position) -> Analysis {
        Analysis::of_static_eval(position, self.static_eval(position))
    }

    /// [`Self::analyze`], with a stop flag and progress.
    pub fn search_afresh(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.forget();
        self.run(position, &limits.direct(), stop, true, progress)
    }

    /// Searches with the help of earlier searches, and calls `progress` after each iteration.
    /// However early it is stopped, the result has a legal move and a finished iteration's score.
    ///
    /// ```
    /// use outflank::{Engine, Limits, Position, Stop};
    /// let stop = Stop::default();
    /// let found = Engine::default().search(&Position::START, &Limits::NONE, &stop, &mut |so_far| {
    ///     if so_far.depth >= 6 {
    ///         stop.raise();
    ///     }
    /// });
    /// assert!(found.depth >= 6 && !found.exact);
    /// ```
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.run(position, limits, stop, false, progress)
    }

    fn run(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        standalone: bool,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let started = Instant::now();
        if position.is_over() {
            return Analysis::of_finished_game(position);
        }
        let board = position.after_forced_pass().board();
        let wanted = board.moves() & !limits.excluded;
        let task = Task {
            board,
            moves: if wanted.is_empty() || position.must_pass() { board.moves() } else { wanted },
            depth: limits.depth.unwrap_or(u32::MAX),
            lines: if position.must_pass() { 1 } else { limits.lines },
            threshold: (limits.threshold)
                .map(|discs| DISC * if position.must_pass() { -discs } else { discs }),
            iterative: !limits.direct || limits.time.is_some() || limits.nodes.is_some(),
            standalone,
            limits: SearchLimits {
                stop: stop.flag(),
                deadline: limits.time.and_then(|budget| started.checked_add(budget.maximum)),
                nodes: limits.nodes,
            },
        };
        let mut time_manager = TimeManager::new(limits.time);
        let result = self.resources.searcher().search(task, &mut |result| {
            let so_far = Analysis::of_search(position, limits, result, started.elapsed());
            progress(&so_far);
            let is_sure = limits.confidence.is_some() && so_far.confidence >= limits.confidence;
            match !is_sure && time_manager.should_continue(result, started.elapsed()) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        Analysis::of_search(position, limits, &result, started.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played_board, seeded};
    use crate::game::Color;
    use crate::search::short_wipeout;

    #[test]
    fn a_search_with_no_limit_deepens_ply_by_ply_unless_it_is_direct() {
        let position = Position::from_board(played_board(&mut seeded(1), 16), Color::Black);
        let depths = |limits: Limits| {
            let mut depths = Vec::new();
            Engine::default().search(&position, &limits, &Stop::default(), &mut |so_far| {
                depths.push(so_far.depth)
            });
            depths
        };
        // It skips the depths that leave 8 to 11 empty squares.
        assert_eq!(depths(Limits::NONE), [1, 2, 3, 4, 9, 10, 11, 12, 13, 14, 16, 16]);
        assert_eq!(depths(Limits::NONE.direct()), [1, 2, 4, 16]);
    }

    #[test]
    fn the_book_has_overlooked_no_short_wipeout() {
        let book = Engine::default().style.book().unwrap().clone();
        let mut moves = 0;
        for (board, _) in
            book.depths().filter(|(board, _)| board.mover().len().min(board.opponent().len()) <= 6)
        {
            let known = book.moves(board);
            assert!(short_wipeout(board).is_none() || known[0].score == 64.0, "{board:?}");
            for played in known
                .iter()
                .filter(|played| played.score >= known[0].score - Style::DEFAULT_BOOK_MARGIN)
            {
                let is_wiped_out = short_wipeout(board.play(played.square)).is_some();
                assert!(!is_wiped_out || played.score == -64.0, "{board:?}");
                moves += 1;
            }
        }
        assert!(moves > 1000);
    }
}
