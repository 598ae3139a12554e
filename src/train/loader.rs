//! The data loader: streams any number of shards through a shuffle buffer of bounded size.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rand::prelude::*;

use super::shard::{Sample, Shard};

/// A search solves positions with this many empty squares or fewer, and hardly asks the network.
const SOLVED_EMPTIES: u32 = 9;
const GAMES_PER_ENDING: u16 = 4;

/// Shards that have been read once, so that a damaged one is refused before the long work.
pub(crate) struct Dataset {
    /// Each with its number of positions to learn from.
    shards: Vec<(PathBuf, usize)>,
    /// The CRC-32 of all those positions, in order.
    pub(super) checksum: u32,
}

/// Shards whose positions are shuffled together.
#[derive(Default)]
pub(super) struct Buffer<'a> {
    paths: Vec<&'a PathBuf>,
    pub positions: usize,
}

impl Dataset {
    pub fn open(files: &[PathBuf]) -> anyhow::Result<Self> {
        let (mut shards, mut hasher) = (Vec::new(), crc32fast::Hasher::new());
        for path in files {
            let samples = training_samples(path)?;
            hasher.update(bytemuck::cast_slice(&samples));
            shards.push((path.clone(), samples.len()));
        }
        let dataset = Self { shards, checksum: hasher.finalize() };
        ensure!(dataset.positions() > 0, "every game in the data is held out; generate more");
        Ok(dataset)
    }

    pub fn positions(&self) -> usize {
        self.shards.iter().map(|(_, positions)| positions).sum()
    }

    /// One epoch: the shards in random order, in buffers of at most `capacity` positions or one shard.
    pub(super) fn epoch(&self, capacity: usize, rng: &mut impl Rng) -> Vec<Buffer<'_>> {
        let mut order: Vec<_> = self.shards.iter().collect();
        order.shuffle(rng);
        let mut buffers = vec![Buffer::default()];
        for (path, positions) in order {
            let filled = buffers.last().map_or(0, |last| last.positions);
            if filled > 0 && filled + positions > capacity {
                buffers.push(Buffer::default());
            }
            let last = buffers.last_mut().expect("there is one");
            last.paths.push(path);
            last.positions += positions;
        }
        buffers
    }
}

impl Buffer<'_> {
    pub fn load(&self, rng: &mut impl Rng) -> anyhow::Result<Vec<Sample>> {
        let mut samples = Vec::new();
        samples
            .try_reserve_exact(self.positions)
            .context("the positions do not fit in memory; try a smaller --buffer")?;
        for path in &self.paths {
            samples.append(&mut training_samples(path)?);
        }
        samples.shuffle(rng);
        Ok(samples)
    }
}

/// The positions that are not held out. Those with at most [`SOLVED_EMPTIES`] empty squares are
/// kept from only one game in [`GAMES_PER_ENDING`].
fn training_samples(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let is_wanted = |sample: &Sample| {
        sample.board().empties().len() > SOLVED_EMPTIES || sample.game() % GAMES_PER_ENDING == 1
    };
    let mut samples = Shard::load(path)?.samples;
    samples.retain(|sample| !sample.is_held_out() && is_wanted(sample));
    Ok(samples)
}
