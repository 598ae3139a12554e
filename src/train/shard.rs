//! Training data on disk: each shard is one checksummed file of labelled positions.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};

use crate::board::{Board, SquareSet};
use crate::eval::{MAX_SCORE, Score};
use crate::storage::{self, Fault, FileHeader, LoadError, save_atomically};

const FORMAT: FileHeader = FileHeader { magic: *b"OUTFDATA", version: 1 };
const EXTENSION: &str = "shard";

/// One game in this many is kept out of every fit, to measure it.
const HELD_OUT_EVERY: u16 = 100;

/// All that decides a shard's contents.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Recipe {
    pub seed: u64,
    /// The shard's place in its run.
    pub number: u32,
    pub games: u32,
    pub depth: u32,
    /// With this many empty squares or fewer, labels are exact.
    pub solve_from: u32,
    /// The λ of TD(λ): `label = (1 - carry) * own score + carry * next label`. It carries exact
    /// results further back, at the price of noise.
    pub carry: f32,
    pub weights_checksum: u32,
}

/// A position whose mover can move, and its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Sample {
    mover: u64,
    opponent: u64,
    label: i16,
    /// The game's number within its shard.
    game: u16,
}

impl Sample {
    pub(super) fn new(board: Board, label: Score, game: u32) -> Self {
        Self {
            mover: board.mover().0,
            opponent: board.opponent().0,
            label: label as i16,
            game: game as u16,
        }
    }

    #[inline(always)]
    pub(super) fn board(&self) -> Board {
        Board::new(SquareSet(self.mover), SquareSet(self.opponent))
    }

    #[inline(always)]
    pub(super) fn label(&self) -> Score {
        self.label.into()
    }

    pub(super) fn game(&self) -> u16 {
        self.game
    }

    pub fn is_held_out(&self) -> bool {
        self.game.is_multiple_of(HELD_OUT_EVERY)
    }

    fn is_possible(&self) -> bool {
        self.mover & self.opponent == 0
            && self.label().abs() <= MAX_SCORE
            && self.board().empties().len() < 64
    }
}

/// The games of one [`Recipe`].
#[derive(Debug, PartialEq)]
pub(crate) struct Shard {
    pub recipe: Recipe,
    pub samples: Vec<Sample>,
}

impl Shard {
    pub fn path(folder: &Path, recipe: &Recipe) -> PathBuf {
        folder.join(format!("{}-{:05}.{EXTENSION}", recipe.seed, recipe.number))
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        save_atomically(path, &self.encode()[..])
            .with_context(|| format!("cannot save {}", path.display()))
    }

    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(
            &[bytemuck::bytes_of(&self.recipe), bytemuck::cast_slice(&self.samples)].concat(),
        )
    }

    pub fn load(path: &Path) -> Result<Self, LoadError> {
        storage::load("shard", path, Self::decode)
    }

    pub fn decode(file: impl Read) -> Result<Self, Fault> {
        let payload = FORMAT.decode(file)?;
        let (recipe, records) =
            payload.split_at_checked(size_of::<Recipe>()).ok_or(Fault::Truncated)?;
        let samples: Vec<Sample> = storage::records_in(records)?;
        if !samples.iter().all(Sample::is_possible) {
            return Err(Fault::invalid("it holds an impossible position or label"));
        }
        Ok(Self { recipe: bytemuck::pod_read_unaligned(recipe), samples })
    }
}

/// The samples that `keep` accepts.
pub(crate) fn read_samples(
    files: &[PathBuf],
    keep: impl Fn(&Sample) -> bool,
) -> anyhow::Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for path in files {
        let mut kept = Shard::load(path)?.samples;
        kept.retain(&keep);
        samples.try_reserve(kept.len()).context("the positions do not fit in memory")?;
        samples.append(&mut kept);
    }
    ensure!(!samples.is_empty(), "the inputs hold no positions");
    Ok(samples)
}

/// Expands each folder among `inputs` into its shard files.
pub(crate) fn shard_files(inputs: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for input in inputs {
        files.extend(files_of(input).with_context(|| format!("cannot read {}", input.display()))?);
    }
    ensure!(!files.is_empty(), "the inputs hold no positions");
    Ok(files)
}

fn files_of(input: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !fs::metadata(input)?.is_dir() {
        return Ok(vec![input.to_owned()]);
    }
    let mut paths =
        fs::read_dir(input)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    Ok(paths)
}
