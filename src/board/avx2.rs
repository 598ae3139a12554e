//! Moves, flips and stability with AVX2: each 64-bit lane follows one of the four lines.

use super::rays::{BETWEEN, RAYS, STEPS};
use super::{Board, Isa, Square, SquareSet, stability};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Isa for Avx2 {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn compiled_for_avx2<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { compiled_for_avx2(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        let (step, mover) = (self.lanes(STEPS), self.splat(board.mover.0));
        let double = self.lanes(STEPS.map(|step| step * 2));
        let crossable = self.splat(board.opponent.0) & self.lanes(BETWEEN);
        let rising_pairs = crossable & crossable << step;
        let falling_pairs = rising_pairs >> step;

        let mut rising = crossable & mover << step;
        let mut falling = crossable & mover >> step;
        rising = rising | crossable & rising << step;
        falling = falling | crossable & falling >> step;
        for _ in 0..2 {
            rising = rising | rising_pairs & rising << double;
            falling = falling | falling_pairs & falling >> double;
        }
        SquareSet((rising << step | falling >> step).union()) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let (mover, opponent) = (self.splat(board.mover.0), self.splat(board.opponent.0));
        let rays = &RAYS[square.index()];

        // `(stops - 1) ^ stops` has all bits up to the nearest stop, inclusive.
        let ray = self.lanes(rays.rising);
        let stops = ray.without(opponent);
        let through_stop = (stops.decrement() ^ stops) & ray;
        let rising = (through_stop & opponent).without((through_stop & mover).is_zero());

        // AVX2 has no vector count of leading zeros, so fill from the mover's discs to the edge
        // (Kogge-Stone) to mask all but the squares before the nearest one.
        let ray = self.lanes(rays.falling);
        let anchors = ray & mover;
        let mut shade = anchors | anchors >> self.lanes(STEPS);
        shade = shade | shade >> self.lanes(STEPS.map(|step| step * 2));
        shade = shade | shade >> self.lanes(STEPS.map(|step| step * 4));
        let before_anchor = ray.without(shade);
        // An empty square before the nearest anchor is a higher bit than any anchor, so one
        // comparison detects it.
        let falling = before_anchor & anchors.exceeds(before_anchor.without(opponent));

        SquareSet((rising | falling).union())
    }

    #[inline(always)]
    fn stable_opponents(self, board: Board) -> SquareSet {
        let (mut rising, mut falling) =
            (self.splat(board.empties().0), self.splat(board.empties().0));
        for (distance, may_rise, may_fall) in stability::SPREADING {
            rising = rising | self.lanes(may_rise) & rising << self.lanes(distance);
            falling = falling | self.lanes(may_fall) & falling >> self.lanes(distance);
        }
        let (open, step) = (rising | falling, self.lanes(STEPS));
        let inner = self.splat(board.opponent.0 & stability::INTERIOR);
        let mut stable = self.splat(stability::stable_on_edges(board.pass()));
        for _ in 0..stability::ROUNDS {
            let loose = open.without(stable << step | stable >> step);
            stable = stable | inner.without(loose.union_in_every_lane());
        }
        SquareSet(stable.first())
    }
}
