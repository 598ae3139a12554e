//! AVX-512. It counts leading zeros in a vector, which makes flips cheaper, and solves the last four
//! squares without a search. The rest is AVX2's code, in which the compiler now joins three logical
//! operations into one.

use super::rays::RAYS;
use super::{Avx2, Board, Isa, Square, SquareSet};

/// Proof that the processor has AVX-512 as of Ice Lake and Zen 4. Older ones slow down under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Isa for Avx512 {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vbmi,avx512vbmi2,avx512vl")]
        #[target_feature(enable = "avx512vnni,avx512vpopcntdq,gfni")]
        fn compiled_for_avx512<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { compiled_for_avx512(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let (mover, opponent) = (self.0.splat(board.mover.0), self.0.splat(board.opponent.0));
        let rays = &RAYS[square.index()];

        let ray = self.0.lanes(rays.rising);
        let stops = ray.without(opponent);
        let anchor = (stops & mover).without(stops.decrement());
        let rising = ray & anchor.saturating_decrement(self);

        let ray = self.0.lanes(rays.falling);
        let anchor = ray.without(opponent).highest_bit(self) & mover;
        // In two's complement this sets all the bits above the anchor.
        let falling = ray & anchor.times_minus_two();

        SquareSet((rising | falling).union())
    }

    #[inline(always)]
    fn stable_opponents(self, board: Board) -> SquareSet {
        self.0.stable_opponents(board)
    }

    #[inline(always)]
    fn last_four(self, board: Board, empties: SquareSet, alpha: i32) -> Option<bool> {
        Some(self.all_orders_of_four(board, empties, alpha))
    }
}
