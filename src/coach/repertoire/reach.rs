//! How often each position comes up, when the player follows a repertoire and the opponent plays
//! as people do.

use std::collections::{BTreeMap, HashMap};

use super::known::KnownMoves;
use crate::book::{PositionKey, Repertoire};
#[cfg(feature = "cli")]
use crate::game::Game;
use crate::game::{Color, Position};

/// The probability of reaching a position: the product of the replies' observed shares, and the
/// product of their estimated likelihoods.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flow {
    pub share: f64,
    pub likelihood: f64,
}

impl Flow {
    const ALL: Self = Self { share: 1.0, likelihood: 1.0 };

    fn add(&mut self, other: Self) {
        self.share += other.share;
        self.likelihood += other.likelihood;
    }

    fn times(self, share: f64, likelihood: f64) -> Self {
        Self { share: self.share * share, likelihood: self.likelihood * likelihood }
    }
}

#[derive(Default)]
struct Visit {
    flow: Flow,
    /// The position before it in the first line that reached it.
    parent: Option<PositionKey>,
}

pub(super) struct Reach<'a> {
    pub repertoire: Repertoire,
    pub known: &'a KnownMoves,
    pub player: Color,
    /// The expected number of answered replies in a game.
    pub answered: Flow,
    /// The positions with no answer whose flow has grown, for the caller to take.
    pub unanswered: Vec<PositionKey>,
    visits: HashMap<PositionKey, Visit>,
}

impl<'a> Reach<'a> {
    pub fn new(repertoire: Repertoire, known: &'a KnownMoves, player: Color) -> Self {
        let (answered, unanswered, visits) = Default::default();
        let mut reach = Self { repertoire, known, player, answered, unanswered, visits };
        reach.spread(PositionKey::of(&Position::START), Flow::ALL);
        reach
    }

    /// Also visits the lines from other starting positions, with zero flow.
    #[cfg(feature = "cli")]
    pub fn visit_other_starts(&mut self) {
        let starts: Vec<_> = self.repertoire.starts().iter().map(PositionKey::of).collect();
        starts.into_iter().for_each(|start| self.spread(start, Flow::default()));
    }

    /// Gives a position with no answer the move that leads to `next`.
    pub fn answer(&mut self, key: PositionKey, next: PositionKey) {
        let position = key.position();
        self.repertoire.add_move(&position, next.move_from(&position, None));
        let flow = std::mem::take(&mut self.visits.entry(key).or_default().flow);
        self.spread(key, flow);
    }

    /// Propagates `flow` from a position, in order of disc count, so that each position is handled
    /// once however many lines lead to it.
    fn spread(&mut self, from: PositionKey, flow: Flow) {
        let mut pending = BTreeMap::from([(from, flow)]);
        while let Some((key, flow)) = pending.pop_first() {
            self.visits.entry(key).or_default().flow.add(flow);
            let mut send = |next, flow| {
                self.visits.entry(next).or_insert(Visit { parent: Some(key), ..Visit::default() });
                pending.entry(next).or_default().add(flow);
            };
            let written = self.repertoire.next(key);
            if key.mover() != self.player {
                let replies = self.known.replies(key).iter();
                replies.for_each(|it| send(it.next, flow.times(it.share, it.likelihood)));
                written.for_each(|next| send(next, Flow::default()));
            } else if written.len() > 0 {
                let part = 1.0 / written.len() as f64;
                written.for_each(|next| send(next, flow.times(part, part)));
                if (1..=self.known.last_move).contains(&key.moves_played()) {
                    self.answered.add(flow);
                }
            } else if !key.position().is_over() {
                self.unanswered.push(key);
            }
        }
    }

    /// The share of the opponent's replies through the last move that have an answer.
    pub fn coverage(&self) -> f64 {
        (self.answered.share / self.known.replies_per_game as f64).min(1.0)
    }

    pub fn flow(&self, key: PositionKey) -> Flow {
        self.visits.get(&key).map_or_else(Flow::default, |it| it.flow)
    }

    /// All the positions that come up, in order.
    pub fn positions(&self) -> Vec<PositionKey> {
        let mut keys: Vec<_> = self.visits.keys().copied().collect();
        keys.sort_unstable();
        keys
    }

    /// The positions from a start to this one, both included.
    pub fn path(&self, key: PositionKey) -> Vec<PositionKey> {
        let earlier = std::iter::successors(Some(key), |key| self.visits[key].parent);
        let mut path: Vec<_> = earlier.collect();
        path.reverse();
        path
    }
}

#[cfg(feature = "cli")]
impl<'a> Reach<'a> {
    /// The share of those replies that follow a position in which no known game has a move.
    pub fn unknown(&self) -> f64 {
        let of_position = |key: PositionKey| {
            let is_unknown = key.mover() != self.player && self.known.at(key).is_empty();
            let left = self.known.replies_per_game.saturating_sub(key.moves_played() as usize / 2);
            if is_unknown { self.flow(key).share * left as f64 } else { 0.0 }
        };
        let replies: f64 = self.positions().into_iter().map(of_position).sum();
        replies / self.known.replies_per_game as f64
    }

    /// The moves along [`Self::path`], in the orientation of the repertoire's file.
    pub fn line(&self, key: PositionKey) -> Game {
        let path = self.path(key);
        let start = self.repertoire.starts().iter().find(|it| PositionKey::of(it) == path[0]);
        let mut game = Game::new(start.copied().unwrap_or(Position::START));
        for &next in &path[1..] {
            game.place(self.repertoire.move_to(&game.position(), next)).expect("it is legal");
        }
        game
    }
}
