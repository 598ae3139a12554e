//! How a self-play game starts, and how its players stray from the best move.
//!
//! Most games are close and nearly sound, like the lines that a search follows. The rest give the
//! positions that strong play never reaches, and that the network would otherwise misjudge.

use std::ops::Range;

use rand::prelude::*;

use crate::board::{Board, Square, SquareSet};
use crate::eval::{Network, Score, in_discs};

/// The kinds of game, each with its percentage.
const KINDS: [(Kind, u32); 5] = [
    (Kind::Close, 76),
    (Kind::Beginners, 6),
    (Kind::FewDiscs, 12),
    (Kind::Handicap, 2),
    (Kind::Typed, 4),
];

/// Close games begin with up to this many unlabelled moves. Few searches end that early.
const LONGEST_OPENING: u32 = 20;
/// How often a softmax move replaces the best in a close game. Most positions that a search visits
/// follow such a mistake; the side ahead makes more, so that the score keeps returning to even.
const MISTAKES_WHEN_AHEAD: f64 = 0.2;
const MISTAKES_WHEN_BEHIND: f64 = 0.06;
/// Softmax temperatures in discs. Each game draws its own, from nearly sound to nearly random.
const OPENING_TEMPERATURE: Range<f64> = 0.7..5.0;
const MISTAKE_TEMPERATURE: Range<f64> = 2.0..30.0;
/// A game of few discs ends once both sides have more than this many.
const FEW_DISCS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Close,
    /// Both sides play at random, or by the number of flips, for part of their moves.
    Beginners,
    /// One side flips as many discs as it can and the other as few, which leads to wipeouts.
    FewDiscs,
    /// Some corners are given before the first move.
    Handicap,
    /// A position of a game, with some squares changed.
    Typed,
}

/// Plays a softmax over the static evaluation plus `greed` discs for each flip.
#[derive(Clone, Copy, Debug)]
struct Policy {
    temperature: f64,
    greed: f64,
}

impl Policy {
    fn sober(temperatures: Range<f64>, rng: &mut impl Rng) -> Self {
        let logarithm = rng.random_range(temperatures.start.ln()..temperatures.end.ln());
        Self { temperature: logarithm.exp(), greed: 0.0 }
    }

    /// So high a temperature that the evaluation hardly counts. Each flip adds `logit` to the
    /// logit.
    fn beginner(logit: f64) -> Self {
        Self { temperature: 60.0, greed: 60.0 * logit }
    }

    fn choose(self, network: &Network, board: Board, rng: &mut impl Rng) -> Square {
        let weight = |square: Square| {
            let score = -in_discs(network.static_eval(board.play(square)).score());
            ((score + self.greed * f64::from(board.flips(square).len())) / self.temperature).exp()
        };
        let moves: Vec<_> =
            board.moves().into_iter().map(|square| (square, weight(square))).collect();
        moves.choose_weighted(rng, |&(_, weight)| weight).expect("the mover has a move").0
    }
}

/// The two sides of one game.
pub(super) struct Players<'a> {
    network: &'a Network,
    kind: Kind,
    /// The mover's policy, and then the opponent's.
    policies: [Policy; 2],
    /// How often a side follows its policy, not the best move, in `Beginners` and `FewDiscs` games.
    mistakes: f64,
    /// The position, after any forced pass.
    pub board: Board,
}

impl<'a> Players<'a> {
    /// Sets a game up, and plays its unlabelled moves.
    pub fn new(network: &'a Network, rng: &mut impl Rng) -> Self {
        let kind = KINDS.choose_weighted(rng, |&(_, share)| share).expect("shares are positive").0;
        let policies = match kind {
            Kind::Beginners => [(); 2].map(|()| Policy::beginner(rng.random_range(-0.7..1.0))),
            Kind::FewDiscs => {
                let logit = rng.random_range(0.5..2.5) * if rng.random() { 1.0 } else { -1.0 };
                [logit, -logit].map(Policy::beginner)
            }
            _ => [Policy::sober(OPENING_TEMPERATURE, rng); 2],
        };
        let mistakes = rng.random_range(0.2..0.9);
        let mut players = Self { network, kind, policies, mistakes, board: Board::START };
        if kind == Kind::Handicap {
            for corner in SquareSet::CORNERS {
                players.overwrite(corner, rng.random_range(0..4));
            }
        }
        // The larger of two draws makes short openings rare, since they reach few distinct
        // positions.
        let longest = if kind == Kind::Typed { 45 } else { LONGEST_OPENING };
        let [a, b] = [(); 2].map(|()| rng.random_range(0..=longest));
        for _ in 0..if kind == Kind::FewDiscs { a.min(b) + 4 } else { a.max(b) } {
            if !players.board.moves().is_empty() {
                players.play(players.policies[0].choose(network, players.board, rng));
            }
        }
        if kind == Kind::Typed {
            let changes = rng.random_range(2..48);
            for square in Square::all().choose_multiple(rng, changes) {
                players.overwrite(square, rng.random_range(0..4));
            }
        }
        if !matches!(kind, Kind::Beginners | Kind::FewDiscs) {
            players.policies = [Policy::sober(MISTAKE_TEMPERATURE, rng); 2];
        }
        players
    }

    /// Gives a square to the mover for 0, to the opponent for 1, and otherwise empties it.
    fn overwrite(&mut self, square: Square, state: u8) {
        let with = |discs: SquareSet, owner| {
            if state == owner { discs | square.set() } else { discs & !square.set() }
        };
        self.board = Board::new(with(self.board.mover(), 0), with(self.board.opponent(), 1));
    }

    pub fn are_done(&self) -> bool {
        let fewest = self.board.mover().len().min(self.board.opponent().len());
        self.board.moves().is_empty() || self.kind == Kind::FewDiscs && fewest > FEW_DISCS
    }

    /// The move to play, given the best one and its score.
    pub fn choose(&self, best: Square, score: Score, rng: &mut impl Rng) -> Square {
        let mistakes = match self.kind {
            Kind::Beginners | Kind::FewDiscs => self.mistakes,
            _ if score > 0 => MISTAKES_WHEN_AHEAD,
            _ => MISTAKES_WHEN_BEHIND,
        };
        if rng.random_bool(mistakes) {
            self.policies[0].choose(self.network, self.board, rng)
        } else {
            best
        }
    }

    /// Plays a move and any forced pass. Returns the sign that turns the next score into this mover's.
    pub fn play(&mut self, square: Square) -> Score {
        self.board = self.board.play(square);
        if self.board.moves().is_empty() {
            self.board = self.board.pass();
            return 1;
        }
        self.policies.reverse();
        -1
    }
}
