//! The limits of a search as a request gives them, and its result as a reply does.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use crate::clock::{Clock, LagMargin, Measurements, TimeControl};
use crate::engine::{Analysis, Limits, Line};
use crate::game::{Move, Position};

#[derive(Clone, Copy)]
pub(super) struct Seconds(Duration);

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let time = Duration::try_from_secs_f64(f64::deserialize(deserializer)?);
        time.map(Self).map_err(|_| serde::de::Error::custom("expected seconds, not negative"))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct GivenLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Seconds>,
    clock: Option<GivenClock>,
}

/// The mover's clock.
#[derive(Clone, Copy, Deserialize)]
struct GivenClock {
    left: Seconds,
    increment: Seconds,
}

impl GivenLimits {
    /// The limits that were given, if any were.
    pub fn given(self, position: &Position) -> Option<Limits> {
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, ..Limits::NONE };
        if let Some(Seconds(time)) = self.movetime {
            limits = limits.movetime(time);
        }
        if let Some(GivenClock { left, increment }) = self.clock {
            let clock = Clock::new(TimeControl::Game { main: left.0, increment: increment.0 });
            let unmeasured = Measurements::default();
            limits = limits.within(clock.budget(position.empties(), LagMargin::Auto, &unmeasured));
        }
        (limits != Limits::NONE).then_some(limits)
    }

    pub fn or_default(self, position: &Position) -> Limits {
        self.given(position).unwrap_or(Limits::NONE.movetime(Limits::DEFAULT_MOVETIME))
    }
}

/// An [`Analysis`], under the names of `analyze --json`.
#[derive(Serialize)]
pub(super) struct Found {
    r#move: Option<Move>,
    score: f64,
    exact: bool,
    depth: u32,
    confidence: Option<u8>,
    nodes: u64,
    seconds: f64,
    pv: Vec<Move>,
    moves: Vec<ScoredMove>,
}

#[derive(Serialize)]
pub(super) struct ScoredMove {
    r#move: Move,
    score: f64,
    exact: bool,
    pv: Vec<Move>,
}

impl From<&Analysis> for Found {
    fn from(analysis: &Analysis) -> Self {
        Self {
            r#move: analysis.best_move(),
            score: analysis.score,
            exact: analysis.exact,
            depth: analysis.depth,
            confidence: analysis.confidence,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
            pv: analysis.lines.iter().take(1).flat_map(|line| line.moves.clone()).collect(),
            moves: analysis.lines.iter().map(Into::into).collect(),
        }
    }
}

impl From<&Line> for ScoredMove {
    fn from(line: &Line) -> Self {
        let Line { ref moves, score, exact } = *line;
        Self { r#move: line.first_move(), score, exact, pv: moves.clone() }
    }
}
