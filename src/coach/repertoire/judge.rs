//! What an opening's moves lose, by the book or by a search.

use std::collections::HashMap;

use crate::board::{Square, SquareSet};
use crate::book::PositionKey;
use crate::engine::{Engine, Limits};
use crate::game::Position;

/// The search depth for a move that the book lacks.
const DEFAULT_DEPTH: u32 = 12;
/// The search depth for a score that is only displayed.
const SCORE_DEPTH: u32 = 8;

/// A move, by where it leads, and the discs that it loses against the best.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveLoss {
    pub next: PositionKey,
    pub loss: f64,
}

pub(crate) struct Judge<'a> {
    engine: &'a mut Engine,
    /// If set, every position is searched within these limits, even one that is in the book.
    limits: Option<Limits>,
    on_search: &'a dyn Fn(),
    searched: HashMap<PositionKey, Vec<MoveLoss>>,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, limits: Option<Limits>, on_search: &'a dyn Fn()) -> Self {
        Self { engine, limits, on_search, searched: HashMap::new() }
    }

    /// Whether the book's scores are used for a position, in place of a search.
    pub(super) fn has_book_for(&self, key: PositionKey) -> bool {
        let book = self.engine.style.loaded_book();
        self.limits.is_none() && !book.moves(key.position().board()).is_empty()
    }

    /// The moves that the book or an earlier search has scored, best first.
    pub(super) fn known(&self, key: PositionKey) -> Vec<MoveLoss> {
        self.searched.get(&key).cloned().unwrap_or_else(|| {
            let moves = self.engine.style.loaded_book().moves(key.position().board());
            ranked(key, moves.iter().map(|it| (it.square, it.score)).collect())
        })
    }

    /// A position's score for its mover.
    pub fn score(&mut self, position: Position) -> f64 {
        let known = self.engine.style.loaded_book().moves(position.board());
        let search = || self.engine.analyze(&position, &Limits::NONE.depth(SCORE_DEPTH)).score;
        known.first().map_or_else(search, |best| best.score)
    }

    /// What each of some moves loses against the best.
    pub fn losses(&mut self, key: PositionKey, moves: &[PositionKey]) -> Vec<f64> {
        let ranked = if moves.is_empty() { Vec::new() } else { self.rank(key, moves) };
        let loss = |&next| ranked.iter().find(|it| it.next == next).expect("it was wanted").loss;
        moves.iter().map(loss).collect()
    }

    /// The best move and at least the wanted ones, best first. The scores come all from the book or
    /// all from a search, so that they are comparable.
    pub(super) fn rank(&mut self, key: PositionKey, wanted: &[PositionKey]) -> Vec<MoveLoss> {
        let known = self.known(key);
        let is_trusted = self.limits.is_none() || self.searched.contains_key(&key);
        let is_known = |&next: &PositionKey| known.iter().any(|it| it.next == next);
        if is_trusted && !known.is_empty() && wanted.iter().all(is_known) {
            return known;
        }
        (self.on_search)();
        let position = key.position();
        let limits = self.limits.unwrap_or(Limits::NONE.depth(DEFAULT_DEPTH));
        let mut lines = self.engine.analyze(&position, &limits).lines;
        let best = lines[0].first_move().square();
        let squares = wanted.iter().map(|next| next.move_from(&position, best));
        let others: SquareSet = squares.filter(|&square| Some(square) != best).collect();
        if !others.is_empty() {
            let limits = limits.lines(usize::MAX).excluding(!others);
            lines.extend(self.engine.analyze(&position, &limits).lines);
        }
        let scores = lines.iter().filter_map(|it| Some((it.first_move().square()?, it.score)));
        self.searched.entry(key).insert_entry(ranked(key, scores.collect())).get().clone()
    }
}

fn ranked(key: PositionKey, mut scores: Vec<(Square, f64)>) -> Vec<MoveLoss> {
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let loss = |&(square, score): &(Square, f64)| MoveLoss {
        next: PositionKey::after(&key.position(), square),
        // Rounded, so that a loss that equals a margin is within it.
        loss: ((scores[0].1 - score) * 100.0).round() / 100.0,
    };
    let mut moves: Vec<_> = scores.iter().map(loss).collect();
    moves.dedup_by_key(|it| it.next);
    moves
}
