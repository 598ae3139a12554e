//! The weights file: the network and its spread, laid out as in memory so that loading is free.

use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use super::network::Network;
use super::spread::Spread;
use crate::memory::zeroed_pages;
use crate::storage::{Envelope, EnvelopeError};

const _: () = assert!(cfg!(target_endian = "little"), "weights are stored little-endian");

const FORMAT: Envelope = Envelope { magic: *b"OUTFEVAL", version: 1 };

pub(super) static BUILT_IN: &[u8] = include_bytes!("../../assets/weights.bin");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Parameters {
    pub network: Network,
    pub spread: Spread,
    padding: [u8; 16],
}

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("it holds a network of another size")]
    Size,
}

/// An evaluation. Clones share its memory.
#[derive(Clone, Debug)]
pub(crate) struct Weights(Arc<MmapMut>);

impl Weights {
    /// Starts from a network that scores every board as even, and lets `fill` change it.
    pub fn build(fill: impl FnOnce(&mut Parameters)) -> Self {
        // Rows are read at random, which huge pages make faster.
        let mut memory = zeroed_pages(size_of::<Parameters>()).expect("memory for the weights");
        let parameters: &mut Parameters =
            bytemuck::from_bytes_mut(&mut memory[..size_of::<Parameters>()]);
        parameters.spread = Spread::ROUGH;
        fill(parameters);
        Self(Arc::new(memory))
    }

    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let payload = FORMAT.open_trusted(BUILT_IN).map(|contents| contents.payload);
            Weights::from_payload(payload.unwrap_or_default())
                .expect("the built-in weights are tested")
        });
        WEIGHTS.clone()
    }

    /// A short name for the built-in weights: their checksum.
    pub fn built_in_name() -> String {
        format!("{:08x}", Envelope::stored_checksum(BUILT_IN))
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut file = Vec::new();
        let longest = 2 * size_of::<Parameters>() as u64;
        std::fs::File::open(path)?.take(longest).read_to_end(&mut file)?;
        Self::from_file(&file)
    }

    pub fn from_file(file: &[u8]) -> Result<Self, WeightsError> {
        Self::from_payload(FORMAT.open(file)?.payload)
    }

    fn from_payload(payload: &[u8]) -> Result<Self, WeightsError> {
        if payload.len() != size_of::<Parameters>() {
            return Err(WeightsError::Size);
        }
        Ok(Self::build(|parameters| bytemuck::bytes_of_mut(parameters).copy_from_slice(payload)))
    }

    pub fn to_file(&self) -> Vec<u8> {
        FORMAT.seal(bytemuck::bytes_of(self.parameters()))
    }

    pub fn checksum(&self) -> u32 {
        Envelope::stored_checksum(&self.to_file())
    }

    pub fn parameters(&self) -> &Parameters {
        bytemuck::from_bytes(&self.0[..size_of::<Parameters>()])
    }
}
