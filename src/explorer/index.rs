//! The moves of many games, and which of them passed through a position.
//!
//! A game has at most one position with a given number of empty squares. So there is one column of
//! fingerprints for each number, with a row for each game. A search reads one column from end to
//! end, and replays the games that match. Nothing is sorted, and adding a game costs only that game.

use std::hash::{DefaultHasher, Hasher};

use crate::board::{Square, Symmetry};
use crate::game::{Color, Game, Move, Position};
use crate::system::memory::push_sparingly;

/// The columns grow by so many rows at a time, so they have little unused room and are never moved.
const BLOCK_GAMES: usize = 1024;
const COLUMNS: usize = 65;

/// A short hash of a position's canonical board.
type Fingerprint = u16;

fn fingerprint(position: &Position) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    hasher.write(&position.board().canonical().0.to_le_bytes());
    hasher.finish() as Fingerprint
}

/// It holds each position after any forced pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// Each has a piece of every column.
    blocks: Vec<Vec<[Fingerprint; BLOCK_GAMES]>>,
    /// Each game's start, and where its part of `squares` begins.
    starts: Vec<(Position, usize)>,
    squares: Vec<Square>,
}

/// A game that reached a position.
pub(super) struct Visit {
    pub row: usize,
    /// The colour that had the next disc to place.
    pub mover: Color,
    /// Where it placed that disc, on the board as it was asked for.
    pub next: Option<Square>,
}

impl Index {
    pub fn push(&mut self, game: &Game) {
        let (block, row) = (self.starts.len() / BLOCK_GAMES, self.starts.len() % BLOCK_GAMES);
        self.blocks.resize_with(block + 1, || vec![[0; BLOCK_GAMES]; COLUMNS]);
        // The position after a pass comes later, and replaces the one before it.
        let earlier = game.turns().iter().map(|&(position, _)| position);
        for position in earlier.chain([game.position().after_forced_pass()]) {
            self.blocks[block][position.empties() as usize][row] = fingerprint(&position);
        }
        push_sparingly(&mut self.starts, (game.start(), self.squares.len()));
        for square in game.moves().filter_map(Move::square) {
            push_sparingly(&mut self.squares, square);
        }
    }

    pub fn game(&self, row: usize) -> Game {
        let (start, squares) = self.line(row);
        let mut game = Game::new(start);
        for &square in squares {
            game.place(square).expect("the moves are those of a game");
        }
        game
    }

    /// Only the wanted rows are replayed.
    pub fn visits(
        &self,
        position: &Position,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Visit> {
        let position = position.after_forced_pass();
        let (column, wanted) = (position.empties() as usize, fingerprint(&position));
        let all = self.blocks.iter().flat_map(move |block| &block[column]).take(self.starts.len());
        let matching = all.enumerate().filter(move |&(row, &it)| it == wanted && is_wanted(row));
        matching.filter_map(move |(row, _)| self.visit(row, &position))
    }

    fn visit(&self, row: usize, position: &Position) -> Option<Visit> {
        let (start, squares) = self.line(row);
        let placed = start.empties().checked_sub(position.empties())?;
        let (before, after) = squares.split_at_checked(placed as usize)?;
        let place = |from: Position, &square: &Square| {
            let after_pass = |_| from.after_forced_pass().play(square.into());
            from.play(square.into()).or_else(after_pass).expect("the moves are those of a game")
        };
        let reached = before.iter().fold(start, place).after_forced_pass();
        let fits = |symmetry: &Symmetry| symmetry.board(reached.board()) == position.board();
        let symmetry = Symmetry::ALL.into_iter().find(fits)?;
        let next = after.first().map(|&square| symmetry.square(square));
        Some(Visit { row, mover: reached.side_to_move(), next })
    }

    fn line(&self, row: usize) -> (Position, &[Square]) {
        let (start, first) = self.starts[row];
        let end = self.starts.get(row + 1).map_or(self.squares.len(), |&(_, next)| next);
        (start, &self.squares[first..end])
    }
}
