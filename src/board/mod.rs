//! Bitboards: moves, flips, symmetry and stability. Nothing here knows a colour.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cpu;
mod isa;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod last_flip;
#[cfg(target_arch = "x86_64")]
mod last_four;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(feature = "cli")]
mod perft;
mod portable;
mod rays;
#[cfg(target_feature = "simd128")]
mod simd128;
mod square;
mod stability;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod wide;
#[cfg(target_arch = "x86_64")]
mod wide_flips;

pub(crate) use cpu::{Cpu, with_isa};
pub(crate) use isa::Isa;
pub(crate) use last_flip::LastSquare;
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
#[cfg(feature = "cli")]
pub(crate) use perft::parallel_perft;
pub(crate) use portable::Portable;
pub(crate) use rays::lines_through;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;
pub use square::Square;
pub(crate) use square::SquareSet;
pub(crate) use symmetry::Symmetry;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

/// The discs of the side to move and of its opponent. The two sets never overlap.
///
/// The methods that take no [`Isa`] use the portable path, and suit all but a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    mover: SquareSet,
    opponent: SquareSet,
}

impl Board {
    pub const START: Self = Self {
        mover: SquareSet(0x0000_0008_1000_0000),
        opponent: SquareSet(0x0000_0010_0800_0000),
    };

    #[inline(always)]
    pub fn new(mover: SquareSet, opponent: SquareSet) -> Self {
        debug_assert!(!mover.intersects(opponent));
        Self { mover, opponent }
    }

    /// A board as files hold it. One from an untrusted file must be checked with [`Self::is_valid`].
    #[inline]
    pub fn from_le_bytes(bytes: [u8; 16]) -> Self {
        let bits = u128::from_le_bytes(bytes);
        Self { mover: SquareSet(bits as u64), opponent: SquareSet((bits >> 64) as u64) }
    }

    /// The mover's discs, then the opponent's.
    pub fn to_le_bytes(self) -> [u8; 16] {
        (u128::from(self.opponent.0) << 64 | u128::from(self.mover.0)).to_le_bytes()
    }

    /// Whether no square holds two discs.
    pub fn is_valid(self) -> bool {
        !self.mover.intersects(self.opponent)
    }

    #[inline(always)]
    pub fn mover(self) -> SquareSet {
        self.mover
    }

    #[inline(always)]
    pub fn opponent(self) -> SquareSet {
        self.opponent
    }

    #[inline(always)]
    pub fn empties(self) -> SquareSet {
        !(self.mover | self.opponent)
    }

    pub fn moves(self) -> SquareSet {
        Portable.moves(self)
    }

    /// The discs that a move on an empty square would turn; none if it is illegal.
    pub fn flips(self, square: Square) -> SquareSet {
        Portable.flips(self, square)
    }

    /// The board after a legal move, seen by the other side.
    pub fn play(self, square: Square) -> Self {
        Portable.play(self, square)
    }

    /// The board after a move whose flips are known, seen by the other side.
    #[inline(always)]
    pub fn after(self, square: Square, flips: SquareSet) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.set() }
    }

    /// The same discs, seen by the other side.
    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    pub fn is_over(self) -> bool {
        self.moves().is_empty() && self.pass().moves().is_empty()
    }

    /// The mover's margin if the game ends here, empty squares going to the winner.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        let margin = self.mover.len() as i32 - self.opponent.len() as i32;
        margin + margin.signum() * self.empties().len() as i32
    }
}
