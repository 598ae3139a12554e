//! How scores, counts and speeds are written, for people and for scripts.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

pub(super) use crate::notation::Discs;
pub(super) use crate::review::{amount, score};

/// The work of one search or of many. It prints as the columns under [`Effort::HEADING`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub const HEADING: &str = "         nodes    seconds  Mnodes/s";

    pub fn nodes_per_second(self) -> u64 {
        (u128::from(self.nodes) * 1_000_000_000).checked_div(self.time.as_nanos()).unwrap_or(0)
            as u64
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let speed = self.nodes_per_second() as f64 / 1e6;
        write!(f, "{:>14} {:>10.3} {speed:>9.2}", self.nodes, self.time.as_secs_f64())
    }
}

/// Writes a value on stdout as one line of JSON.
pub(super) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(io::stdout().write_all(&line)?)
}

/// Adding zero turns -0 into 0.
pub(super) fn to_four_decimals(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
