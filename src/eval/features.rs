//! Feature extraction: which of the network's features a board has.
//!
//! Features are numbered: first the counts (empties, mobility, discs), then each pattern's states.

use std::ops::Range;

use bytemuck::Zeroable;

use super::indices::{ByRow, Indices};
use super::shape::{MOBILITY_PATTERNS, PATTERNS, Shape, TURNS};
use crate::board::{Board, Square, SquareSet};

/// The count features that are active on a board. They are invariant under rotation.
pub(crate) const COUNTS: usize = 4;

const LANES: usize = PATTERNS * TURNS;
const MOBILITY_LANES: usize = MOBILITY_PATTERNS * TURNS;

/// Greater counts are clamped to these.
const MOST_MOVES: usize = 23;
const MOST_DISCS: usize = 15;

const FIRST_MOBILITY: usize = 64;
const FIRST_REPLIES: usize = FIRST_MOBILITY + MOST_MOVES + 1;
pub(super) const FIRST_DISCS: usize = FIRST_REPLIES + MOST_MOVES + 1;
/// The number of count features. The first 64 are for the number of empty squares.
pub(crate) const COUNT_FEATURES: usize = FIRST_DISCS + (MOST_DISCS + 1) * (MOST_DISCS + 1);

/// `number * 64`, the byte offset of the feature's weights, so the kernels need no multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(transparent)]
pub(crate) struct Feature(u32);

impl Feature {
    const SHIFT: u32 = 6;

    #[inline(always)]
    fn new(number: usize) -> Self {
        Self((number as u32) << Self::SHIFT)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.byte_offset() >> Self::SHIFT
    }

    #[inline(always)]
    pub(super) fn byte_offset(self) -> usize {
        self.0 as usize
    }
}

/// The active features of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Features {
    pub patterns: [[Feature; TURNS]; PATTERNS],
    /// The empty squares, the mobility of each side, and the discs of both.
    pub counts: [Feature; COUNTS],
}

impl Features {
    /// The number of empty squares, up to 63.
    #[inline(always)]
    pub fn empties(&self) -> u32 {
        (self.counts[0].number() % FIRST_MOBILITY) as u32
    }
}

/// A board's pattern indices, as if neither side had a move.
///
/// A plain digit is 0 if empty, 1 for the mover's disc and 2 for the opponent's. A starred digit is
/// 3 more, minus 1 if the mover can play there and minus 2 if the opponent can.
pub(crate) type DiscIndices = Indices<LANES>;

/// The tables that find the features of one [`Shape`].
#[derive(Zeroable)]
pub(crate) struct Indexer {
    discs: ByRow<LANES>,
    moves: ByRow<MOBILITY_LANES>,
    empty_board: DiscIndices,
    first_features: [[Feature; TURNS]; PATTERNS],
    feature_count: usize,
}

impl Indexer {
    pub fn new(shape: &Shape) -> Box<Self> {
        let mut indexer: Box<Self> = bytemuck::zeroed_box();
        indexer.feature_count = COUNT_FEATURES;
        for (place, pattern) in shape.patterns().iter().enumerate() {
            indexer.first_features[place] = [Feature::new(indexer.feature_count); TURNS];
            indexer.feature_count += pattern.states();
            let starred = pattern.place_values().filter(|(digit, _)| digit.has_mobility);
            let start = starred.map(|(_, value)| 3 * value as u16).sum();
            indexer.empty_board.0[place * TURNS..][..TURNS].fill(start);
        }
        indexer.discs.fill(shape.patterns(), |_| 1);
        indexer.moves.fill(shape.patterns(), |digit| -i16::from(digit.has_mobility));
        indexer
    }

    /// Every feature's number is below this.
    pub fn feature_count(&self) -> usize {
        self.feature_count
    }

    /// The numbers of the features of the pattern at this place in the shape.
    pub fn features_of(&self, pattern: usize) -> Range<usize> {
        let first = |place| {
            self.first_features.get(place).map(|turns: &[Feature; TURNS]| turns[0].number())
        };
        first(pattern).unwrap_or(self.feature_count)
            ..first(pattern + 1).unwrap_or(self.feature_count)
    }

    #[inline(always)]
    pub fn indices(&self, board: Board) -> DiscIndices {
        let opponent = Indices::zeroed().plus_squares(&self.discs, board.opponent());
        opponent.doubled().plus(&self.empty_board).plus_squares(&self.discs, board.mover())
    }

    /// The incremental update: the indices after a move, from `indices` before it. Both are from
    /// the view of the side that moves next.
    #[inline(always)]
    pub fn after(&self, indices: &DiscIndices, square: Square, flips: SquareSet) -> DiscIndices {
        let placed = self.discs.0[square.index() / 8][1 << (square.index() % 8)];
        placed.doubled().plus(indices).plus_squares(&self.discs, flips)
    }

    /// The features of a board that has these indices, and these moves for each side.
    #[inline(always)]
    pub fn features(
        &self,
        board: Board,
        indices: &DiscIndices,
        [moves, replies]: [SquareSet; 2],
    ) -> Features {
        let mobility = Indices::zeroed().plus_squares(&self.moves, replies).doubled();
        let indices = indices.plus(&mobility.plus_squares(&self.moves, moves));
        let mut patterns = self.first_features;
        for (feature, index) in patterns.as_flattened_mut().iter_mut().zip(indices.0) {
            feature.0 += u32::from(index) << Feature::SHIFT;
        }
        let count = |squares: SquareSet, most: usize| most.min(squares.len() as usize);
        let discs = count(board.mover(), MOST_DISCS) * (MOST_DISCS + 1)
            + count(board.opponent(), MOST_DISCS);
        let counts = [
            Feature::new(count(board.empties(), FIRST_MOBILITY - 1)),
            Feature::new(FIRST_MOBILITY + count(moves, MOST_MOVES)),
            Feature::new(FIRST_REPLIES + count(replies, MOST_MOVES)),
            Feature::new(FIRST_DISCS + discs),
        ];
        Features { patterns, counts }
    }
}
