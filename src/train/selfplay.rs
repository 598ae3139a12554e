//! Self-play games, and the labels that their searches give.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::TABLE_BYTES;
use super::players::Players;
use super::shard::{Recipe, Sample, Shard};
use crate::board::{Board, Cpu};
use crate::eval::{MAX_SCORE, Score, Weights};
use crate::search::{Searcher, Task};

/// Nearer the end than this, searches are exact and the network is hardly asked.
const FEWEST_EMPTIES: u32 = 3;

/// A searched position of a game.
struct Turn {
    board: Board,
    score: Score,
    /// The sign that turns the next turn's score into this mover's; none after a mistake, or for a
    /// proven wipeout.
    link: Option<Score>,
}

/// The most memory that a shard of this many games takes, saving it included.
pub(crate) fn bytes_to_play(games: u32) -> usize {
    const COPIES: usize = 4;
    TABLE_BYTES + COPIES * games as usize * 60 * size_of::<Sample>()
}

/// If an earlier run left this shard in the folder, its number of positions.
pub(crate) fn earlier_shard(folder: &Path, recipe: Recipe) -> anyhow::Result<Option<usize>> {
    let path = Shard::path(folder, &recipe);
    if !path.exists() {
        return Ok(None);
    }
    let earlier = Shard::load(&path)?;
    ensure!(
        earlier.recipe == recipe,
        "{} was made with other settings or weights; choose another --seed or --out",
        path.display()
    );
    Ok(Some(earlier.samples.len()))
}

/// Plays a shard into a folder, and returns its number of positions.
pub(crate) fn make_shard(
    folder: &Path,
    recipe: Recipe,
    weights: &Weights,
) -> anyhow::Result<usize> {
    // Another process may have played it since this run began.
    if let Some(positions) = earlier_shard(folder, recipe)? {
        return Ok(positions);
    }
    let shard = play_shard(recipe, weights)?;
    shard.save(&Shard::path(folder, &recipe))?;
    Ok(shard.samples.len())
}

pub(super) fn play_shard(recipe: Recipe, weights: &Weights) -> io::Result<Shard> {
    let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
    rng.set_stream(recipe.number.into());
    let mut searcher =
        Searcher::new(Cpu::current(), weights.clone(), TABLE_BYTES)?.without_stretch();
    let mut samples = Vec::new();
    for game in 0..recipe.games {
        let turns = play_game(Players::new(weights, &mut rng), recipe, &mut searcher, &mut rng);
        let mut next_label = None;
        for turn in turns.iter().rev() {
            let carried =
                turn.link.zip(next_label).map_or(turn.score, |(sign, label)| sign * label);
            let label =
                turn.score + (recipe.carry * (carried - turn.score) as f32).round() as Score;
            samples.push(Sample::new(turn.board, label, game));
            next_label = Some(label);
        }
    }
    Ok(Shard { recipe, samples })
}

fn play_game(
    mut players: Players,
    recipe: Recipe,
    searcher: &mut Searcher,
    rng: &mut impl Rng,
) -> Vec<Turn> {
    let mut turns = Vec::new();
    while players.board.empties().len() >= FEWEST_EMPTIES && !players.are_done() {
        let board = players.board;
        let depth =
            if board.empties().len() <= recipe.solve_from { u32::MAX } else { recipe.depth };
        let best =
            searcher.search(Task::new(board, depth), &mut |_| ControlFlow::Continue(())).moves[0];
        let square = players.choose(best.square, best.score, rng);
        let sign = players.play(square);
        let is_linked = square == best.square && best.score.abs() < MAX_SCORE;
        turns.push(Turn { board, score: best.score, link: is_linked.then_some(sign) });
    }
    turns
}
