//! Training: self-play that labels positions, a fit of the network to them, and its calibration.

mod backprop;
mod calibrate;
mod checkpoint;
mod errors;
mod fit;
mod loader;
mod matrix;
mod model;
mod optimiser_file;
mod output_bucket;
mod players;
mod policy;
mod probes;
mod rounding;
mod selfplay;
mod shard;
#[cfg(test)]
mod tests;
mod vector;
mod whitening;

pub(crate) use calibrate::{Calibration, calibrate};
pub(crate) use errors::ErrorsByPhase;
pub(crate) use fit::Fit;
pub(crate) use loader::Dataset;
pub(crate) use optimiser_file::Trained;
#[cfg(any(test, fuzzing))]
pub(crate) use optimiser_file::blank_optimiser_file;
pub(crate) use policy::{PolicyScore, fit_policy};
pub(crate) use probes::null_window_probes;
pub(crate) use selfplay::{bytes_to_play, earlier_shard, make_shard};
#[cfg(any(test, fuzzing))]
pub(crate) use shard::Shard;
pub(crate) use shard::{Recipe, Sample, read_samples, shard_files};

/// Small enough to stay in the CPU cache, which helps short searches more than a large table would.
pub(crate) const TABLE_BYTES: usize = 2 << 20;
