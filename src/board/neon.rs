//! Moves and flips with NEON. Reversing the bits rotates a board by 180 degrees, so the code for
//! the four directions towards h8 serves the other four as well.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::rays::{BETWEEN, RAYS};
use super::{Board, Isa, Portable, Square, SquareSet};

/// Every 64-bit ARM system has NEON, so this is chosen when compiling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

impl Isa for Neon {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        // SAFETY: this module is built only for targets with NEON.
        SquareSet(unsafe { beyond_runs(board) }) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let (mover, opponent, at) = (board.mover.0, board.opponent.0, square.index());
        // SAFETY: this module is built only for targets with NEON.
        SquareSet(unsafe {
            let rising = rising_flips(mover, opponent, at);
            let falling = rising_flips(mover.reverse_bits(), opponent.reverse_bits(), 63 - at);
            // The rays do not overlap, so a pairwise add acts as an OR.
            united(vpaddq_u64(rising, falling))
        })
    }

    #[inline(always)]
    fn stable_opponents(self, board: Board) -> SquareSet {
        Portable.stable_opponents(board)
    }
}

/// A bitboard, and the same rotated by 180 degrees.
#[inline]
fn both_ways(bits: u64) -> uint64x2_t {
    cast([bits, bits.reverse_bits()])
}

/// Undoes [`both_ways`].
#[inline]
fn united(lanes: uint64x2_t) -> u64 {
    let [straight, turned]: [u64; 2] = cast(lanes);
    straight | turned.reverse_bits()
}

/// The squares just past each run of the opponent's discs that starts next to one of the mover's,
/// and some of those discs.
#[inline]
#[target_feature(enable = "neon")]
fn beyond_runs(board: Board) -> u64 {
    let (mover, opponent) = (both_ways(board.mover.0), both_ways(board.opponent.0));
    let inner = vandq_u64(opponent, vdupq_n_u64(BETWEEN[0]));
    // Along a row, a carry crosses the whole run at once.
    let rows = vaddq_u64(vandq_u64(vshlq_n_u64::<1>(mover), inner), inner);
    let columns = beyond_run::<8, 16>(mover, opponent);
    let diagonals = vorrq_u64(beyond_run::<7, 14>(mover, inner), beyond_run::<9, 18>(mover, inner));
    united(vorrq_u64(vorrq_u64(rows, columns), diagonals))
}

#[inline]
#[target_feature(enable = "neon")]
fn beyond_run<const STEP: i32, const DOUBLE: i32>(
    from: uint64x2_t,
    crossable: uint64x2_t,
) -> uint64x2_t {
    let pairs = vandq_u64(crossable, vshlq_n_u64::<STEP>(crossable));
    let mut run = vandq_u64(crossable, vshlq_n_u64::<STEP>(from));
    run = vbslq_u64(vshlq_n_u64::<STEP>(run), crossable, run);
    for _ in 0..2 {
        run = vorrq_u64(run, vandq_u64(pairs, vshlq_n_u64::<DOUBLE>(run)));
    }
    vshlq_n_u64::<STEP>(run)
}

/// The flips towards h8, of two rays in each lane.
#[inline]
#[target_feature(enable = "neon")]
fn rising_flips(mover: u64, opponent: u64, square: usize) -> uint64x2_t {
    let (mover, opponent) = (vdupq_n_u64(mover), vdupq_n_u64(opponent));
    let along = |ray| {
        // Negating keeps the nearest stop and clears the others.
        let stops = vreinterpretq_s64_u64(vbicq_u64(ray, opponent));
        let anchor = vandq_u64(vreinterpretq_u64_s64(vnegq_s64(stops)), vandq_u64(ray, mover));
        vandq_u64(vqsubq_u64(anchor, vdupq_n_u64(1)), ray)
    };
    let [straight, diagonal]: [uint64x2_t; 2] = cast(RAYS[square].rising);
    vorrq_u64(along(straight), along(diagonal))
}
