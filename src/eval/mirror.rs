//! Weights that are tied by the mirror. In a mirrored shape each state of a pattern has a twin, its
//! mirror image, with the same weights in another order. So each position trains both, and the file
//! holds only one. Memory holds both, so the kernels know nothing of this.

use super::features::Indexer;
use super::shape::{PATTERNS, Shape, TURNS};
use super::units::{WIDTH, mirrored_unit, turned_unit};

/// The twins of one pattern's features.
pub(crate) struct Twins {
    /// Each feature that is not above its twin, with that twin. Some are their own.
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
            // A pattern in turn t reaches the accumulator through 3 - t turns of the units.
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
