//! The weights file. Its parts are laid out as in memory, so that loading is little more than a copy.
//!
//! | Version | Payload |
//! |---|---|
//! | 3 | the policy; the sigma; the shape as text, padded with zeros; the output buckets; the feature weights, without twins |
//! | 2 | the shape; the sigma without biases; the output buckets; the feature weights |
//! | 1 | the patterns' weights; those of the counts but the discs; [`BucketV1`]s; the sigma without biases; 16 zeros |
//!
//! Versions 1 and 2 get the built-in policy, which suits any network that plays well.

use std::fmt;
use std::io::Read;
use std::ops::Deref;
#[cfg(feature = "cli")]
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::features::{COUNT_FEATURES, FIRST_DISCS};
use super::mirror::Twins;
use super::network::{HIDDEN, Network, PRODUCTS};
use super::policy::Policy;
use super::shape::Shape;
use super::sigma::Sigma;
#[cfg(feature = "cli")]
use crate::storage::{self, LoadError};
use crate::storage::{Fault, FileHeader, assets};

const _: () = assert!(cfg!(target_endian = "little"), "weights are stored little-endian");

const FORMAT: FileHeader = FileHeader { magic: Weights::MAGIC, version: 3 };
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
pub(crate) struct Weights {
    network: Arc<Network>,
    /// The checksum of the file that they were read from.
    checksum: Option<u32>,
}

impl Weights {
    pub const MAGIC: [u8; 8] = *b"OUTFEVAL";

    pub fn new(network: Network) -> Self {
        Self { network: Arc::new(network), checksum: None }
    }

    /// The checksum of the file that they were read from, so it stays the same when the format's
    /// version changes.
    pub fn checksum(&self) -> u32 {
        self.checksum.unwrap_or_else(|| FileHeader::stored_checksum(&self.encode()))
    }

    fn read(version: u32, mut payload: &[u8], checksum: u32) -> Result<Self, Fault> {
        let network = match version {
            1 => read_version_1(&mut payload),
            2 => read_version_2(&mut payload),
            _ => read_version_3(&mut payload),
        }?;
        let weights = Self { checksum: Some(checksum), ..Self::new(network) };
        if payload.is_empty() { Ok(weights) } else { Err(wrong_size()) }
    }

    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let file = assets::weights();
            let (version, checksum) =
                (FileHeader::stored_version(file), FileHeader::stored_checksum(file));
            Weights::read(version, FileHeader::payload_of_built_in(file), checksum)
                .expect("the built-in weights are tested")
        });
        WEIGHTS.clone()
    }

    /// A short name for the built-in weights: their checksum.
    pub fn built_in_name() -> String {
        format!("{:08x}", FileHeader::stored_checksum(assets::weights()))
    }

    /// The weights in a file, or else the built-in ones.
    #[cfg(feature = "cli")]
    pub fn open(path: Option<&Path>) -> Result<Self, LoadError> {
        path.map_or_else(
            || Ok(Self::built_in()),
            |path| storage::load("weights", path, Self::decode),
        )
    }

    pub fn decode(file: impl Read) -> Result<Self, Fault> {
        let (version, payload) = FORMAT.decode_versioned(file.take(LONGEST_FILE))?;
        let header = FileHeader { version, ..FORMAT }.header_of(&payload);
        Self::read(version, &payload, FileHeader::stored_checksum(&header))
    }
}

impl Deref for Weights {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.network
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
        let (policy, buckets) = (cast_slice(self.policy.rows()), cast_slice(&self.buckets[..]));
        let mut payload = [policy, bytes_of(&self.sigma), &shape, buckets].concat();
        for feature in self.stored_features(&Twins::of(self.shape(), self.indexer())) {
            payload.extend(bytes_of(&self.feature_weights()[feature]));
        }
        FORMAT.encode(&payload)
    }

    /// The numbers of the features that a file holds, in its order.
    fn stored_features<'a>(&self, twins: &'a [Twins]) -> impl Iterator<Item = usize> + use<'a> {
        let untied = if twins.is_empty() { self.indexer().feature_count() } else { COUNT_FEATURES };
        (0..untied).chain(twins.iter().flat_map(|it| &it.pairs).map(|pair| pair.0 as usize))
    }
}

impl Policy {
    /// The policy of the built-in weights, without loading their network.
    pub fn built_in() -> Result<Self, Fault> {
        read_policy(&mut FileHeader::payload_of_built_in(assets::weights()))
    }
}

fn read_version_3(payload: &mut &[u8]) -> Result<Network, Fault> {
    let (policy, mut sigma) = (read_policy(payload)?, Sigma::ROUGH);
    fill(bytes_of_mut(&mut sigma), payload)?;
    let mut network = Network::with_policy(read_shape(payload)?, policy)?;
    network.sigma = sigma;
    read_layers(&mut network, payload)?;
    Ok(network)
}

fn read_version_2(payload: &mut &[u8]) -> Result<Network, Fault> {
    let mut network = Network::with_policy(read_shape(payload)?, Policy::built_in()?)?;
    read_unbiased_sigma(&mut network.sigma, payload)?;
    read_layers(&mut network, payload)?;
    Ok(network)
}

fn read_policy(payload: &mut &[u8]) -> Result<Policy, Fault> {
    let mut policy = Policy::blank()?;
    fill(cast_slice_mut(policy.rows_mut()), payload)?;
    Ok(policy)
}

fn read_shape(payload: &mut &[u8]) -> Result<Shape, Fault> {
    let mut text = [0; SHAPE_BYTES];
    fill(&mut text, payload)?;
    Ok(String::from_utf8_lossy(&text).trim_end_matches('\0').parse()?)
}

fn read_unbiased_sigma(sigma: &mut Sigma, payload: &mut &[u8]) -> Result<(), Fault> {
    fill(cast_slice_mut(&mut sigma.midgame), payload)?;
    fill(cast_slice_mut(&mut sigma.solve), payload)
}

fn read_layers(network: &mut Network, payload: &mut &[u8]) -> Result<(), Fault> {
    fill(cast_slice_mut(&mut network.buckets[..]), payload)?;
    let twins = Twins::of(network.shape(), network.indexer());
    let (features, weights) = (network.stored_features(&twins), network.feature_weights_mut());
    for feature in features {
        fill(bytes_of_mut(&mut weights[feature]), payload)?;
    }
    network.copy_to_twins(&twins);
    Ok(())
}

/// What version 1 lacks stays blank, which leaves every score as it was.
fn read_version_1(payload: &mut &[u8]) -> Result<Network, Fault> {
    const LAST_PATTERN: usize = 11;
    let mut network = Network::with_policy(Shape::version_1(), Policy::built_in()?)?;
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
    read_unbiased_sigma(&mut network.sigma, payload)?;
    fill(&mut [0; 16], payload)?;
    Ok(network)
}

fn fill(part: &mut [u8], payload: &mut &[u8]) -> Result<(), Fault> {
    payload.read_exact(part).map_err(|_| wrong_size())
}

fn wrong_size() -> Fault {
    Fault::invalid("its size does not match its network's shape")
}
