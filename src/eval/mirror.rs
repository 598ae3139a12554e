//! Weight sharing between mirror images. In a mirrored shape each state of a pattern has a twin,
//! its mirror image, whose weights are a permutation of its own. So each position trains both, and
//! the file holds only one. Memory holds both, so the kernels need no special case.

use super::features::Indexer;
use super::shape::{PATTERNS, Shape, TURNS};
use super::units::{WIDTH, mirrored_unit, turned_unit};

/// The twins of one pattern's features.
pub(crate) struct Twins {
    /// `(feature, twin)` with `feature <= twin`. A symmetric state is its own twin.
    pub pairs: Vec<(u32, u32)>,
    /// `twin[unit] = feature[units[unit]]`, and the other way round.
    pub units: [usize; WIDTH],
}

impl Twins {
    /// For each pattern in order; none if the shape is not mirrored.
    pub fn of(shape: &Shape, indexer: &Indexer) -> Vec<Self> {
        let places = 0..if shape.is_mirrored() { PATTERNS } else { 0 };
        let twins = |place| {
            let image = shape.mirror_image(place).expect("a mirrored shape has every image");
            let first_twin = indexer.features_of(image.pattern).start as u32;
            let features = indexer.features_of(place).map(|feature| feature as u32);
            let pairs = features.zip(image.states.iter().map(|&it| first_twin + u32::from(it)));
            // The weights of a pattern in turn `t` pass through `turned_unit` `3 - t` times in the
            // accumulator.
            let turned = |unit, turns| (0..turns).fold(unit, |unit, _| turned_unit(unit));
            let source = |unit| turned(mirrored_unit(turned(unit, image.turn + 1)), TURNS - 1);
            Self {
                pairs: pairs.filter(|(feature, twin)| feature <= twin).collect(),
                units: std::array::from_fn(source),
            }
        };
        places.map(twins).collect()
    }
}
