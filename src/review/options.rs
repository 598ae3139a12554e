//! The searches of a review, and their limits.

use super::variation::Variation;
use crate::board::SquareSet;
use crate::engine::{Engine, Limits, Stop};
use crate::game::Position;
use crate::notation::Record;

/// The default limits. Each position gets a quick search, then a long one if it could decide the
/// game, and a deep one if its verdict is in doubt. They are in nodes, so that a review is as good
/// on a slow machine as on a fast one.
const QUICK_NODES: u64 = 50_000;
const LONG_NODES: u64 = 250_000;
const DEEP_NODES: u64 = 1_500_000;
/// A game is open while the better move scores within this many discs of even.
const OPEN_GAME: f64 = 8.0;
/// An alternative gets no long search if the quick one finds it this many discs worse than the
/// played move.
const CLEARLY_WORSE: f64 = 2.0;

/// How hard a review searches. By default a game takes a few seconds, most of them where it is
/// decided.
///
/// ```
/// use outflank::{Limits, ReviewOptions};
/// let quick = ReviewOptions::default().limits(Limits::NONE.depth(8)).exact_empties(16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewOptions {
    pub(super) limits: Option<Limits>,
    pub(super) exact_empties: u32,
    xot: Option<bool>,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { limits: None, exact_empties: Self::DEFAULT_EXACT_EMPTIES, xot: None }
    }
}

impl ReviewOptions {
    pub(crate) const DEFAULT_EXACT_EMPTIES: u32 = 22;

    /// Searches each position within these limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Some(limits.lines(1)), ..self }
    }

    /// Says whether the first eight moves were drawn by lot, and are not to be judged. By default
    /// every move is.
    pub fn xot(self, is_xot: bool) -> Self {
        Self { xot: Some(is_xot), ..self }
    }

    /// Uses the record's XOT tag or event, unless [`Self::xot`] was set.
    pub fn for_record(self, record: &Record) -> Self {
        Self { xot: self.xot.or(record.is_xot().then_some(true)), ..self }
    }

    pub(super) fn is_xot(&self) -> bool {
        self.xot == Some(true)
    }

    /// Solves each position with at most this many empty squares, whatever the limits.
    pub fn exact_empties(self, exact_empties: u32) -> Self {
        Self { exact_empties, ..self }
    }

    /// The options for verifying a doubtful verdict.
    pub(super) fn deep(self) -> Self {
        self.limits(Limits::NONE.nodes(DEEP_NODES))
    }

    /// Limits that look further than the review did, to check what it found in a position.
    pub(crate) fn deeper_limits(&self, position: Position) -> Limits {
        const FACTOR: u32 = 4;
        const PLIES: u32 = 4;
        if position.empties() <= self.exact_empties {
            return Limits::NONE;
        }
        let limits = self.limits.unwrap_or(Limits::NONE.nodes(DEEP_NODES / 2));
        let deeper = Limits {
            depth: limits.depth.map(|depth| depth.saturating_add(PLIES)),
            nodes: limits.nodes.map(|nodes| nodes.saturating_mul(FACTOR.into())),
            ..Limits::NONE
        };
        limits.time.map_or(deeper, |time| deeper.movetime(time.target.saturating_mul(FACTOR)))
    }

    /// The best line whose first move is neither that of `played` nor symmetric to it.
    pub(super) fn best_alternative(
        &self,
        engine: &mut Engine,
        played: &Variation,
        stop: &Stop,
    ) -> Option<Variation> {
        let board = played.start.board();
        let outcome = |square| board.play(square).canonical().0;
        let moves = board.moves().into_iter();
        let alike: SquareSet =
            moves.filter(|&it| outcome(it) == outcome(played.square())).collect();
        if alike == board.moves() {
            return None;
        }
        let quick = self.best_play(engine, played.start, alike, stop);
        let (least, most) = (played.score, played.score.max(quick.score));
        let is_open = least < OPEN_GAME && most > -OPEN_GAME;
        let is_rival = quick.score > played.score - CLEARLY_WORSE;
        if self.limits.is_some() || quick.exact || !(is_open && is_rival) {
            return Some(quick);
        }
        Some(self.limits(Limits::NONE.nodes(LONG_NODES)).best_play(
            engine,
            played.start,
            alike,
            stop,
        ))
    }

    /// The engine's line that begins with none of the `excluded` moves.
    pub(super) fn best_play(
        &self,
        engine: &mut Engine,
        start: Position,
        excluded: SquareSet,
        stop: &Stop,
    ) -> Variation {
        let is_solved = |position: Position| position.empties() <= self.exact_empties;
        let quick = self.limits.unwrap_or(Limits::NONE.nodes(QUICK_NODES));
        let limits = if is_solved(start) { Limits::NONE } else { quick };
        let mut line = search(engine, start, limits.excluding(excluded), stop);
        // Extend the line: the table seldom holds the last moves, which show parity and passes.
        while line.exact && is_solved(line.end()) && !line.end().is_over() {
            line.moves.extend(search(engine, line.end(), Limits::NONE, stop).moves);
        }
        line
    }
}

fn search(engine: &mut Engine, start: Position, limits: Limits, stop: &Stop) -> Variation {
    let mut analysis = engine.search(&start, &limits.direct(), stop, &mut |_| {});
    let moves = analysis.lines.pop().map_or_else(Vec::new, |line| line.moves);
    Variation { start, moves, score: analysis.score, exact: analysis.exact }
}
