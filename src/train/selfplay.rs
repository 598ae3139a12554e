//! Self-play games, and the labels that their searches give.

use std::io;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::shard::{Recipe, Sample, Shard};
use super::{TABLE_BYTES, search};
use crate::board::{Board, Cpu, Square, with_isa};
use crate::eval::{Score, Weights, in_discs};
use crate::search::Searcher;

/// Games begin with up to this many unlabelled moves, chosen loosely.
const LONGEST_OPENING: u32 = 14;
/// How often a random move replaces the best. Most positions that a search visits follow such a
/// slip; the side ahead slips more, so that games keep returning to the close scores that matter.
const SLIPS_WHEN_AHEAD: f64 = 0.16;
const SLIPS_WHEN_BEHIND: f64 = 0.05;
/// Nearer the end than this, searches are exact and the network is hardly asked.
const FEWEST_EMPTIES: u32 = 3;

/// A searched position of a game.
struct Turn {
    board: Board,
    score: Score,
    /// The sign that turns the next turn's score into this mover's; none after a slip.
    link: Option<Score>,
}

pub(crate) fn play_shard(recipe: Recipe, weights: &Weights) -> io::Result<Shard> {
    let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
    rng.set_stream(recipe.number.into());
    let searcher = Searcher::new(Cpu::current(), weights.clone(), TABLE_BYTES)?;
    let mut players = Players { recipe, weights, searcher, rng };
    let mut samples = Vec::new();
    for game in 0..recipe.games {
        let turns = players.play_game();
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

struct Players<'a> {
    recipe: Recipe,
    weights: &'a Weights,
    searcher: Searcher,
    rng: ChaCha8Rng,
}

impl Players<'_> {
    fn play_game(&mut self) -> Vec<Turn> {
        let mut board = self.opening();
        let mut turns = Vec::new();
        while board.empties().len() >= FEWEST_EMPTIES && !board.moves().is_empty() {
            let is_exact = board.empties().len() <= self.recipe.solve_from;
            let depth = if is_exact { u32::MAX } else { self.recipe.depth };
            let best = search(&mut self.searcher, board, depth, None).moves[0];
            let slips = if best.score > 0 { SLIPS_WHEN_AHEAD } else { SLIPS_WHEN_BEHIND };
            let square =
                if self.rng.random_bool(slips) { self.any_move(board) } else { best.square };
            let (next, sign) = next_turn(board, square);
            turns.push(Turn {
                board,
                score: best.score,
                link: (square == best.square).then_some(sign),
            });
            board = next;
        }
        turns
    }

    fn opening(&mut self) -> Board {
        // In discs: from nearly sound to nearly random.
        let looseness = 2_f64.powf(self.rng.random_range(1.0..4.0));
        let network = &self.weights.parameters().network;
        let mut board = Board::START;
        // Short openings are the rarer, since they lead to few different positions.
        let length =
            (0..2).map(|_| self.rng.random_range(0..=LONGEST_OPENING)).max().unwrap_or_default();
        for _ in 0..length {
            let appeal = |&square: &Square| {
                let score =
                    with_isa!(Cpu::current(), |isa| -network.evaluate(isa, board.play(square)));
                (in_discs(score) / looseness).exp()
            };
            let squares: Vec<_> = board.moves().into_iter().collect();
            let Ok(&square) = squares.choose_weighted(&mut self.rng, appeal) else { break };
            board = next_turn(board, square).0;
        }
        board
    }

    fn any_move(&mut self, board: Board) -> Square {
        board.moves().into_iter().choose(&mut self.rng).expect("the mover has a move")
    }
}

/// The board after a move and any forced pass, and the sign that turns its score into the mover's.
fn next_turn(board: Board, square: Square) -> (Board, Score) {
    let next = board.play(square);
    if next.moves().is_empty() { (next.pass(), 1) } else { (next, -1) }
}
