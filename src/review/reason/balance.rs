//! The balance: a linear model that compares the played line with the best one, by features that a
//! player counts, such as mobility, frontier and corners.
//!
//! It uses neither scores nor disc counts, so it can be wrong about which line is better. When it
//! is wrong, the review gives no reason.

use serde::Serialize;

use super::course::{Course, Pair};
use super::tactics::{self, Event};
use crate::board::{Board, SquareSet};
use crate::game::Color;
use crate::review::features::{
    EDGES, beside_empty_corners, frontier, quiet_moves, reserved_regions, safe_moves, stable_discs,
};

/// How far along the lines it looks. A search's last moves are its least sure.
const HORIZON: usize = 20;
/// With fewer empty squares than this, the stable discs are just the result.
const LEAST_EMPTIES: u32 = 2;

/// Thresholds on the balance at which a fact becomes a reason, from slightly against the best line
/// to strongly against the played one. Each kind of fact uses the lowest at which it is good
/// evidence in WTHOR games of 2004 to 2019.
pub(super) const LEVEL: f64 = -0.3;
pub(super) const SLIGHT: f64 = 0.0;
pub(super) const AGAINST: f64 = 0.5;
pub(super) const CLEAR: f64 = 0.75;
pub(super) const STRONG: f64 = 1.25;

/// The terms that reasons refer to, as indices into [`assets`].
#[derive(Clone, Copy)]
pub(super) enum Term {
    Moves,
    SafeMoves,
    QuietMoves,
    Frontier,
    StableDiscs,
    XSquares,
}

const ASSETS: usize = 12;
/// The events that are counted once for a line, not at each of its positions.
const FEATS: [fn(&Course, Color) -> Vec<Event>; 3] =
    [tactics::forced_passes, tactics::swindles, tactics::last_moves_in_regions];
const TERMS: usize = ASSETS + FEATS.len();

/// For each phase, its fewest empty squares and a weight for each term. They give the log odds
/// that the played line is the worse one, and `scripts/review/fit.py` fitted them to WTHOR games.
const WEIGHTS: [(u32, [f64; TERMS]); 3] = [
    (36, [0.0, 0.65, 2.39, 0.82, 1.22, 1.6, 0.53, 0.62, 1.22, 0.4, 0.16, 0.22, 0.0, 0.0, 0.43]),
    (21, [0.94, 0.76, 0.78, 0.25, 0.32, 0.62, 0.45, 0.82, 0.84, 0.05, 0.0, 0.9, 0.17, 0.47, 0.28]),
    (0, [0.01, 0.76, 0.0, 0.05, 0.15, 0.0, 0.12, 0.0, 0.38, 0.0, 0.0, 0.57, 0.31, 0.43, 0.18]),
];

/// The mover's counts, more being better. Mobility is `sqrt(moves)`, since a first move is worth more
/// than a tenth.
fn assets(board: Board) -> [f64; ASSETS] {
    let count = |squares: SquareSet| f64::from(squares.len());
    let exposed = board.mover() & beside_empty_corners(board);
    let potential_moves = board.opponent().neighbours() & board.empties();
    [
        count(board.moves()).sqrt(),
        count(safe_moves(board)).sqrt(),
        count(quiet_moves(board)).sqrt(),
        -count(frontier(board)),
        count(stable_discs(board)),
        -count(exposed & SquareSet::X_SQUARES),
        -count(exposed & SquareSet::C_SQUARES),
        count(board.mover() & SquareSet::CORNERS),
        count(board.moves() & SquareSet::CORNERS),
        count(board.mover() & EDGES),
        count(potential_moves),
        reserved_regions(board).count() as f64,
    ]
}

#[derive(Serialize)]
pub(super) struct Balance {
    /// How many plies of the lines were compared.
    pub(super) plies: usize,
    /// For each term, `mean lead in the best line - mean lead in the played line`, from the
    /// player's view.
    differences: [f64; TERMS],
    #[serde(skip)]
    weights: [f64; TERMS],
    /// Above zero, it speaks against the played line.
    pub(super) total: f64,
}

impl Balance {
    pub(super) fn new(pair: &Pair) -> Self {
        let is_open = |line: &Course, plies| {
            plies <= line.len() && line.board(pair.player, plies).empties().len() >= LEAST_EMPTIES
        };
        let are_open = |&plies: &usize| pair.each(|line| is_open(line, plies)) == (true, true);
        let plies = (2..=HORIZON).take_while(are_open).last().unwrap_or(1);
        let mut differences = [0.0; TERMS];
        for (line, sign) in [(&pair.best, 1.0), (&pair.played, -1.0)] {
            for board in (1..=plies).map(|ply| line.board(pair.player, ply)) {
                let (own, others) = (assets(board), assets(board.pass()));
                for term in 0..ASSETS {
                    differences[term] += sign * (own[term] - others[term]) / plies as f64;
                }
            }
            for (difference, feats) in differences[ASSETS..].iter_mut().zip(FEATS) {
                let count = |color| {
                    feats(line, color)
                        .iter()
                        .filter(|it| it.plies <= plies + LEAST_EMPTIES as usize)
                        .count()
                };
                *difference += sign * (count(pair.player) as f64 - count(!pair.player) as f64);
            }
        }
        let phase = WEIGHTS.iter().find(|&&(least, _)| pair.start.empties().len() >= least);
        let (_, weights) = *phase.expect("the last phase begins at no empty squares");
        let total = differences.iter().zip(weights).map(|(it, weight)| it * weight).sum();
        Self { plies, differences, weights, total }
    }

    /// One term's contribution to the total.
    pub(super) fn share(&self, term: Term) -> f64 {
        self.differences[term as usize] * self.weights[term as usize]
    }
}
