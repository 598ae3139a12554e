//! The endgame solver's own small transposition table.

use bytemuck::Zeroable;

use crate::board::Board;

/// Larger tables save nodes, but lose as much to misses in the cache.
const SMALL_TREE_BITS: u32 = 11;
const LARGE_TREE_BITS: u32 = 12;
/// Boards with fewer empty squares use a separate part of the table, or they would soon evict all
/// the larger trees.
const LARGE_TREE_EMPTIES: u32 = 10;
const SLOTS: usize = (1 << SMALL_TREE_BITS) + (1 << LARGE_TREE_BITS);

/// Proven bounds. They are many and cheap, so each thread has its own table, small enough to stay
/// in the CPU cache.
#[derive(Debug)]
pub(super) struct EndgameTable {
    slots: Box<[Slot; SLOTS]>,
    /// Slots of other generations count as empty.
    generation: u32,
}

#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Slot {
    discs: [u64; 2],
    generation: u32,
    pub lower: i8,
    pub upper: i8,
    pub best: u8,
}

impl Default for EndgameTable {
    fn default() -> Self {
        Self { slots: bytemuck::zeroed_box(), generation: 1 }
    }
}

impl EndgameTable {
    pub fn forget(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline(always)]
    pub fn place(board: Board, empties: u32) -> usize {
        let mixed = board.mover().0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ board.opponent().0.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(5);
        match empties {
            ..LARGE_TREE_EMPTIES => (mixed >> (64 - SMALL_TREE_BITS)) as usize,
            _ => (mixed >> (64 - LARGE_TREE_BITS)) as usize + (1 << SMALL_TREE_BITS),
        }
    }

    /// The board's entry, or one with the bounds -64 and 64 on a miss.
    #[inline(always)]
    pub fn get(&self, place: usize, board: Board) -> Slot {
        let (slot, discs) = (self.slots[place], [board.mover().0, board.opponent().0]);
        if slot.discs[0] == discs[0]
            && slot.discs[1] == discs[1]
            && slot.generation == self.generation
        {
            slot
        } else {
            Slot { discs, generation: self.generation, lower: -64, upper: 64, best: 64 }
        }
    }

    /// A lower bound on the score of the move that leads to `child`, for ETC; -64 on a miss.
    #[inline(always)]
    pub fn floor_of_move(&self, child: Board, empties: u32) -> i32 {
        let slot = &self.slots[Self::place(child, empties)];
        let differences = (slot.discs[0] ^ child.mover().0)
            | (slot.discs[1] ^ child.opponent().0)
            | u64::from(slot.generation ^ self.generation);
        if differences == 0 { -i32::from(slot.upper) } else { -64 }
    }

    #[inline(always)]
    pub fn store(&mut self, place: usize, known: Slot) {
        self.slots[place] = known;
    }
}
