//! Going through a book line by line.

use super::Book;
use super::links::{Positions, Step};
use crate::board::{Board, Square};
use crate::game::{Color, Game, Move, Position};

/// The four first moves are images of each other, and players write this one.
const USUAL_FIRST_MOVE: Option<Square> = Square::new(5, 4);

impl Book {
    /// Visits each position once, with a game that reaches it: depth first, better moves first.
    /// Positions that are unreachable from the start come last, as starts of their own games.
    pub fn walk<E>(&self, mut visit: impl FnMut(&Game) -> Result<(), E>) -> Result<(), E> {
        let mut seen = vec![false; self.len()];
        self.walk_from(&mut Game::default(), &mut seen, &mut visit)?;
        for index in 0..self.len() {
            if !seen[index] {
                let start = without_passes(self.entry(index).board);
                self.walk_from(&mut Game::new(start), &mut seen, &mut visit)?;
            }
        }
        Ok(())
    }

    /// Visits the games of a [`Self::walk`], except those that the next one continues.
    #[cfg(feature = "cli")]
    pub fn walk_lines<E>(&self, mut visit: impl FnMut(&Game) -> Result<(), E>) -> Result<(), E> {
        let mut previous: Option<Game> = None;
        self.walk(|game| match previous.replace(game.clone()) {
            Some(line) if game.moves().len() <= line.moves().len() => visit(&line),
            _ => Ok(()),
        })?;
        previous.map_or(Ok(()), |line| visit(&line))
    }

    fn walk_from<E>(
        &self,
        game: &mut Game,
        seen: &mut [bool],
        visit: &mut impl FnMut(&Game) -> Result<(), E>,
    ) -> Result<(), E> {
        let board = game.position().board();
        let Some(index) = self.index_of(board.canonical().0) else { return Ok(()) };
        if std::mem::replace(&mut seen[index], true) {
            return Ok(());
        }
        visit(game)?;
        let mut steps: Vec<(Step, _)> = self.scored_steps(board, &self.entry(index)).collect();
        steps.sort_by_key(|&(step, score)| (-score, Some(step.square) != USUAL_FIRST_MOVE));
        for (step, _) in steps {
            game.place(step.square).expect("a step is a legal move");
            let passed = game.play(Move::Pass).is_ok();
            self.walk_from(game, seen, visit)?;
            for _ in 0..=usize::from(passed) {
                game.undo();
            }
        }
        Ok(())
    }
}

/// The book stores no colours, so assume the side to move of a game with no passes.
fn without_passes(board: Board) -> Position {
    let side = if board.empties().len().is_multiple_of(2) { Color::Black } else { Color::White };
    Position::from_board(board, side)
}
