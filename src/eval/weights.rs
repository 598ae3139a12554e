//! The weights file. Its parts are laid out as in memory, so that loading is a copy.
//!
//! | Version | Payload |
//! |---|---|
//! | 2 | the shape as text, padded with zeros; the sigma; the output buckets; the feature weights |
//! | 1 | the patterns' weights; those of the counts but the discs; [`BucketV1`]s; the sigma; 16 zeros |

use std::fmt;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::features::{COUNT_FEATURES, FIRST_DISCS};
use super::network::{HIDDEN, Network, PRODUCTS};
use super::shape::Shape;
use crate::storage::{self, Fault, FileHeader, LoadError, assets};

const _: () = assert!(cfg!(target_endian = "little"), "weights are stored little-endian");

const FORMAT: FileHeader = FileHeader { magic: Weights::MAGIC, version: 2 };
/// Holds any shape.
const SHAPE_BYTES: usize = 1024;
/// More than the file of the largest shape.
const LONGEST_FILE: u64 = 80 << 20;

/// An output bucket of version 1, which has no uncertainty.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BucketV1 {
    hidden_weights: [[[i16; 2]; HIDDEN]; PRODUCTS / 2],
    hidden_biases: [i32; HIDDEN],
    output_weights: [i16; HIDDEN],
    output_bias: i32,
    padding: [i32; 7],
}

/// A network that no longer changes. Clones share its memory.
#[derive(Clone)]
pub(crate) struct Weights(Arc<Network>);

impl Weights {
    pub const MAGIC: [u8; 8] = *b"OUTFEVAL";

    pub fn new(network: Network) -> Self {
        Self(Arc::new(network))
    }

    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let payload = FileHeader::payload_of_built_in(assets::weights());
            let network = read_network(FileHeader::stored_version(assets::weights()), payload);
            Weights::new(network.expect("the built-in weights are tested"))
        });
        WEIGHTS.clone()
    }

    /// A short name for the built-in weights: their checksum.
    pub fn built_in_name() -> String {
        format!("{:08x}", FileHeader::stored_checksum(assets::weights()))
    }

    /// The weights in a file, or else the built-in ones.
    pub fn open(path: Option<&Path>) -> Result<Self, LoadError> {
        path.map_or_else(
            || Ok(Self::built_in()),
            |path| storage::load("weights", path, Self::decode),
        )
    }

    pub fn decode(file: impl Read) -> Result<Self, Fault> {
        let (version, payload) = FORMAT.decode_versioned(file.take(LONGEST_FILE))?;
        read_network(version, &payload).map(Self::new)
    }
}

impl Deref for Weights {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.0
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

impl Network {
    /// The whole weights file.
    pub fn encode(&self) -> Vec<u8> {
        let mut shape = self.shape().to_string().into_bytes();
        shape.resize(SHAPE_BYTES, 0);
        let (buckets, features) =
            (cast_slice(&self.buckets[..]), cast_slice(self.feature_weights()));
        FORMAT.encode(&[&shape, bytes_of(&self.sigma), buckets, features].concat())
    }

    pub fn checksum(&self) -> u32 {
        FileHeader::stored_checksum(&self.encode())
    }
}

fn read_network(version: u32, mut payload: &[u8]) -> Result<Network, Fault> {
    let network =
        if version == 1 { read_version_1(&mut payload) } else { read_version_2(&mut payload) }?;
    if payload.is_empty() { Ok(network) } else { Err(wrong_size()) }
}

fn read_version_2(payload: &mut &[u8]) -> Result<Network, Fault> {
    let mut text = [0; SHAPE_BYTES];
    fill(&mut text, payload)?;
    let mut network =
        Network::blank(String::from_utf8_lossy(&text).trim_end_matches('\0').parse()?)?;
    fill(bytes_of_mut(&mut network.sigma), payload)?;
    fill(cast_slice_mut(&mut network.buckets[..]), payload)?;
    fill(cast_slice_mut(network.feature_weights_mut()), payload)?;
    Ok(network)
}

/// What version 1 lacks stays blank, which leaves every score as it was.
fn read_version_1(payload: &mut &[u8]) -> Result<Network, Fault> {
    const LAST_PATTERN: usize = 11;
    let mut network = Network::blank(Shape::version_1())?;
    let patterns = COUNT_FEATURES..network.indexer().features_of(LAST_PATTERN).end;
    for features in [patterns, 0..FIRST_DISCS] {
        fill(cast_slice_mut(&mut network.feature_weights_mut()[features]), payload)?;
    }
    for bucket in network.buckets.iter_mut() {
        let mut stored = BucketV1::zeroed();
        fill(bytes_of_mut(&mut stored), payload)?;
        (bucket.hidden_weights, bucket.hidden_biases) =
            (stored.hidden_weights, stored.hidden_biases);
        (bucket.output_weights[0], bucket.output_biases[0]) =
            (stored.output_weights, stored.output_bias);
    }
    fill(bytes_of_mut(&mut network.sigma), payload)?;
    fill(&mut [0; 16], payload)?;
    Ok(network)
}

fn fill(part: &mut [u8], payload: &mut &[u8]) -> Result<(), Fault> {
    payload.read_exact(part).map_err(|_| wrong_size())
}

fn wrong_size() -> Fault {
    Fault::invalid("its size does not match its network's shape")
}
