//! Moves and flips in plain integer arithmetic: the path for any processor, and the reference that
//! tests compare the others with.

use super::rays::{BETWEEN, RAYS, STEPS};
use super::{Board, Isa, Square, SquareSet, stability};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Isa for Portable {
    #[inline]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline]
    fn moves(self, board: Board) -> SquareSet {
        let mut beyond_runs = 0;
        for (step, between) in STEPS.into_iter().zip(BETWEEN) {
            let crossable = board.opponent.0 & between;
            beyond_runs |= beyond_run(board.mover.0, crossable, |bits, n| bits << (step * n));
            beyond_runs |= beyond_run(board.mover.0, crossable, |bits, n| bits >> (step * n));
        }
        SquareSet(beyond_runs) & board.empties()
    }

    #[inline]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let (mover, opponent) = (board.mover.0, board.opponent.0);
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for ray in rays.rising {
            let stops = ray & !opponent;
            let anchor = stops & stops.wrapping_neg() & mover;
            flips |= ray & anchor.saturating_sub(1);
        }
        for ray in rays.falling {
            // Bit 0 stands in for a missing stop; the ray masks it out again.
            let anchor = 1 << (ray & !opponent | 1).ilog2() & ray & mover;
            flips |= ray & (anchor << 1).wrapping_neg();
        }
        SquareSet(flips)
    }

    #[inline]
    fn stable_opponents(self, board: Board) -> SquareSet {
        let (mut rising, mut falling) = ([board.empties().0; 4], [board.empties().0; 4]);
        for (distance, may_rise, may_fall) in stability::SPREADING {
            for line in 0..4 {
                rising[line] |= may_rise[line] & rising[line] << distance[line];
                falling[line] |= may_fall[line] & falling[line] >> distance[line];
            }
        }
        let mut stable = stability::stable_on_edges(board.pass());
        for _ in 0..stability::ROUNDS {
            let mut loose = 0;
            for (line, step) in STEPS.into_iter().enumerate() {
                loose |= (rising[line] | falling[line]) & !(stable << step | stable >> step);
            }
            stable |= board.opponent.0 & stability::INTERIOR & !loose;
        }
        SquareSet(stable)
    }
}

/// The squares just past each run of `crossable` squares that starts next to one of `from`.
#[inline(always)]
fn beyond_run(from: u64, crossable: u64, advance: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = crossable & advance(crossable, 1);
    let mut run = crossable & advance(from, 1);
    run |= crossable & advance(run, 1);
    run |= pairs & advance(run, 2);
    run |= pairs & advance(run, 2);
    advance(run, 1)
}
