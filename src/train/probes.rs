//! Endgames for timing the solver alone.

use std::io;

use super::selfplay::play_shard;
use super::shard::Recipe;
use crate::board::Board;
use crate::eval::{DISC, Weights};

/// Boards with this many empty squares from self-play, each with an alpha in discs: its exact score
/// for half of them, so that a null-window search fails low, and 2 less for the rest.
pub(crate) fn null_window_probes(
    weights: &Weights,
    empties: u32,
    games: u32,
) -> io::Result<Vec<(Board, i32)>> {
    let recipe = Recipe {
        seed: 1,
        number: 0,
        games,
        depth: 2,
        solve_from: empties,
        carry: 0.0,
        weights_checksum: 0,
    };
    let samples = play_shard(recipe, weights)?.samples.into_iter();
    let endgames = samples.filter(|sample| sample.board().empties().len() == empties);
    let probes = endgames.zip([0, 2].into_iter().cycle());
    Ok(probes.map(|(sample, below)| (sample.board(), sample.label() / DISC - below)).collect())
}
