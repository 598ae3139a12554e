//! The table of a search. Scripts cut its rows at fixed columns.

use std::time::Duration;

use super::{Level, Settings};
use crate::engine::{Analysis, Line};
use crate::game::{Color, Move, Position};

pub(super) const HEADER: &str =
    " depth|score|       time   |  nodes (N)  |   N/s    | principal variation\n";
pub(super) const PASS: &str = "ps";
/// The start of the rule. A dash follows for each column of the principal variation.
const RULE: &str = "------+-----+--------------+-------------+----------+-";
/// The columns before the principal variation.
const FIXED_WIDTH: u32 = 53;

/// How the rows for one position are written.
#[derive(Clone, Copy)]
pub(super) struct Table {
    position: Position,
    level: Level,
    /// The least depth of an iteration that gets a row, if any does.
    least_depth: Option<u32>,
    pv_width: usize,
}

impl Table {
    pub fn new(settings: &Settings, position: Position, indent: u32) -> Self {
        Self {
            position,
            level: settings.level(),
            least_depth: (settings.verbosity > 1).then_some(settings.noise),
            pv_width: settings.width.saturating_sub(FIXED_WIDTH + 1 + indent).max(2) as usize,
        }
    }

    /// The row of an iteration, if it is to be shown.
    pub fn progress(&self, so_far: &Analysis) -> Option<String> {
        let (depth, _) = self.level.shown(&self.position, so_far, so_far.exact);
        // The result, which gets a row anyway, is reported as progress too.
        let is_last = so_far.exact || depth == self.level.0 && so_far.confidence.is_none();
        (depth >= self.least_depth? && !is_last).then(|| self.best_row(so_far) + "\n")
    }

    /// The row of the best move or of the finished game, without a line break.
    pub fn best_row(&self, analysis: &Analysis) -> String {
        let moves = analysis.lines.first().map_or_else(Vec::new, |best| best.moves.clone());
        self.row(analysis, &Line { moves, score: analysis.score, exact: analysis.exact })
    }

    pub fn row(&self, analysis: &Analysis, line: &Line) -> String {
        let depth = match self.level.shown(&self.position, analysis, line.exact) {
            (depth, 100) => format!("{depth:5}"),
            (depth, percent) => format!("{depth:2}@{percent}%"),
        };
        let Analysis { nodes, elapsed, .. } = *analysis;
        let speed = speed(nodes, elapsed).map(|speed| speed.to_string()).unwrap_or_default();
        let (score, time, pv) = (line.score.round() as i32, time(elapsed), self.pv(&line.moves));
        format!("{depth:7} {score:+03} {time:>15} {nodes:13} {speed:>10} {pv}")
    }

    pub fn book_row(&self, played: Move, score: f64) -> String {
        let start = format!("book    {:+}", score.round() as i32);
        format!("{start:0$}{1}", FIXED_WIDTH as usize - 1, self.pv(&[played]))
    }

    fn pv(&self, moves: &[Move]) -> String {
        let mut names = cased(moves, self.position.side_to_move() == Color::White, PASS);
        names.truncate((self.pv_width + 1) / 3);
        format!("{:1$}", names.join(" "), self.pv_width)
    }
}

/// The line above and below the rows, for a principal variation of some width.
pub(super) fn rule(pv_width: usize) -> String {
    format!("{RULE}{}\n", "-".repeat(pv_width))
}

/// A line's moves, in upper and lower case by turns, with a given name for a pass.
pub(super) fn cased(moves: &[Move], first_is_upper: bool, pass: &str) -> Vec<String> {
    let name = |(played, place): (&Move, usize)| {
        let name = played.square().map_or_else(|| pass.to_owned(), |square| square.to_string());
        if place.is_multiple_of(2) == first_is_upper { name.to_uppercase() } else { name }
    };
    moves.iter().zip(0..).map(name).collect()
}

/// As `1:02.500`, with the hours before it if there are any.
pub(super) fn time(time: Duration) -> String {
    let (minutes, seconds, millis) =
        (time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis());
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}.{millis:03}"),
        hours => format!("{hours}:{:02}:{seconds:02}.{millis:03}", minutes % 60),
    }
}

/// Nodes a second. A time that shows as zero gives none.
pub(super) fn speed(nodes: u64, time: Duration) -> Option<u128> {
    (u128::from(nodes) * 1000).checked_div(time.as_millis())
}
