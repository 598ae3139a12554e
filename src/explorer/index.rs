//! Which games passed through a position.
//!
//! A game has at most one position with a given number of empty squares. So there is one column of
//! keys for each number, with a row for each game, and a search reads one column from end to end.
//! Nothing is sorted, and adding a game costs only that game.

use std::hash::{DefaultHasher, Hasher};

use crate::game::{Color, Game, Position};

/// The index grows by so many rows at a time, so it has little unused room and is never moved.
const BLOCK_GAMES: usize = 1024;
const COLUMNS: usize = 65;

/// 47 bits of a hash of a position's canonical board, and a lowest bit that says whether White is to
/// move. A search of a million games confuses two boards about once in 10⁸ times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key([u16; 3]);

impl Key {
    const ABSENT: Self = Self([0; 3]);

    pub fn of(position: &Position) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&position.board().canonical().0.to_le_bytes());
        let bits = hasher.finish() & !1 | u64::from(position.side_to_move() == Color::White);
        Self([0, 16, 32].map(|shift| (bits >> shift) as u16))
    }

    /// Whether the boards are the same, whichever colour is to move.
    pub fn matches(self, other: Self) -> bool {
        self.0[1..] == other.0[1..] && self.0[0] >> 1 == other.0[0] >> 1
    }

    fn mover(self) -> Color {
        if self.0[0] & 1 == 1 { Color::White } else { Color::Black }
    }
}

/// It holds each position after any forced pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// Each has a piece of every column.
    blocks: Vec<Vec<[Key; BLOCK_GAMES]>>,
    games: usize,
}

impl Index {
    pub fn push(&mut self, game: &Game) {
        let (block, row) = (self.games / BLOCK_GAMES, self.games % BLOCK_GAMES);
        self.blocks.resize_with(block + 1, || vec![[Key::ABSENT; BLOCK_GAMES]; COLUMNS]);
        // The position after a pass comes later, and replaces the one before it.
        let earlier = game.turns().iter().map(|&(position, _)| position);
        for position in earlier.chain([game.position().after_forced_pass()]) {
            self.blocks[block][position.empties() as usize][row] = Key::of(&position);
        }
        self.games += 1;
    }

    /// Each game that reached a position, with the colour that had the next disc to place in it.
    pub fn games_at(&self, position: &Position) -> impl Iterator<Item = (usize, Color)> {
        let wanted = Key::of(&position.after_forced_pass());
        let column = position.empties() as usize;
        let keys = self.blocks.iter().flat_map(move |block| &block[column]).enumerate();
        let keys = keys.take(self.games);
        keys.filter(move |(_, key)| key.matches(wanted)).map(|(id, key)| (id, key.mover()))
    }

    /// Where a game stood one disc after this position.
    pub fn key_after(&self, id: usize, position: &Position) -> Option<Key> {
        let column = (position.empties() as usize).checked_sub(1)?;
        Some(self.blocks[id / BLOCK_GAMES][column][id % BLOCK_GAMES])
    }
}
