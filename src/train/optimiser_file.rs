//! The file beside fitted weights, with the floats that they were rounded from and the optimiser's
//! state. A later fit goes on from it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bytemuck::cast_slice;

use super::model::Model;
use crate::eval::Network;
use crate::storage::{self, Fault, FileHeader, field, save_atomically};

/// The payload: a checksum of the rounded layers (4 bytes), the experience (8), and the [`Model`].
const FORMAT: FileHeader = FileHeader { magic: *b"OUTFOPTM", version: 1 };
const HEAD: usize = 12;

/// A model, and how many positions it has learned from in all fits and epochs.
pub(crate) struct Trained {
    pub(super) model: Model,
    pub(super) experience: u64,
}

impl Trained {
    pub const MAGIC: [u8; 8] = FORMAT.magic;

    /// Where it is kept for a weights file.
    pub fn path_beside(weights: &Path) -> Option<PathBuf> {
        storage::file_beside(weights, "optimiser")
    }

    /// `network` is this model, rounded.
    pub fn save(&mut self, path: &Path, network: &Network) -> anyhow::Result<()> {
        let payload = self.payload(network);
        save_atomically(path, FORMAT.stream(&payload))
            .with_context(|| format!("cannot save {}", path.display()))
    }

    fn payload(&mut self, network: &Network) -> Vec<u8> {
        let (checksum, experience) = (checksum(network), self.experience);
        [&checksum.to_le_bytes()[..], &experience.to_le_bytes(), self.model.as_bytes()].concat()
    }

    /// `None` if the file belongs to other weights.
    pub fn decode(file: impl Read, network: &Network) -> Result<Option<Self>, Fault> {
        let payload = FORMAT.decode(file)?;
        let (head, floats) = payload.split_at_checked(HEAD).ok_or(Fault::Truncated)?;
        if u32::from_le_bytes(field(head, 0)) != checksum(network) {
            return Ok(None);
        }
        let mut model = Model::blank(network)?;
        if floats.len() != model.as_bytes().len() {
            return Err(Fault::invalid("its size does not match its network's shape"));
        }
        model.as_bytes().copy_from_slice(floats);
        Ok(Some(Self { model, experience: u64::from_le_bytes(field(head, 4)) }))
    }
}

/// The file of a blank model of `network`.
#[cfg(any(test, fuzzing))]
pub(crate) fn blank_optimiser_file(network: &Network) -> Vec<u8> {
    let model = Model::blank(network).expect("memory for a model");
    FORMAT.encode(&Trained { model, experience: 0 }.payload(network))
}

/// It leaves out the sigma and the policy, which later steps change.
fn checksum(network: &Network) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(network.shape().to_string().as_bytes());
    hasher.update(cast_slice(&network.buckets[..]));
    hasher.update(cast_slice(network.feature_weights()));
    hasher.finalize()
}
