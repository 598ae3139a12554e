//! Puts reasons into words.

use super::{Reason, ReviewedMove};
use crate::game::Move;

/// More of a line than this is of no use to a reader without a board.
const QUOTED_PLIES: usize = 8;

impl ReviewedMove {
    /// For a mistake, a sentence for each reason against it, or else one that gives the better
    /// move and its line. For any other move, none.
    pub fn notes(&self) -> Vec<String> {
        if self.is_mistake() && self.reasons.is_empty() {
            let line = &self.best_line[..self.best_line.len().min(QUOTED_PLIES)];
            return vec![format!("{} was better, with the line {}.", self.best, spaced(line))];
        }
        self.reasons.iter().map(|reason| self.sentence(reason)).collect()
    }

    fn sentence(&self, reason: &Reason) -> String {
        let (square, better) = (self.played, self.best);
        let (player, opponent) = (self.color().title(), (!self.color()).title());
        match *reason {
            Reason::CornerGiven(corner) => {
                format!("{square} lets {opponent} take the corner {corner}; {better} does not.")
            }
            Reason::CornerLost(ref line) => {
                let (corner, line) = (line[line.len() - 1], spaced(line));
                format!(
                    "{square} gives away the corner {corner}, which {opponent} takes by {line}."
                )
            }
            Reason::CornerMissed => format!("{square} misses the corner {better}."),
            Reason::XSquare(corner) => {
                format!("{square} is an X-square, diagonally next to the empty corner {corner}.")
            }
            Reason::CSquare(corner) => {
                format!("{square} is a C-square, on the edge next to the empty corner {corner}.")
            }
            Reason::PassForced(ref line) => {
                format!("After {}, {player} is forced to pass.", spaced(line))
            }
            Reason::PassMissed => format!("{better} would have forced {opponent} to pass."),
            Reason::RegionParity(size) => format!(
                "{square} loses parity: it enters an even region of {size} squares, where \
                 {opponent} moves last. {better} is in an odd region, where {player} does."
            ),
            Reason::LastMove => format!(
                "{square} loses parity: {opponent} gets the last move of the game, which \
                 {better} keeps for {player}."
            ),
            Reason::MobilityGiven { played, best } => format!(
                "{square} loses mobility: it leaves {opponent} {played} moves, where {better} \
                 leaves {best}."
            ),
            Reason::MobilityLost { reply, played, best } => format!(
                "{square} loses mobility: after the reply {reply}, {player} has {}, against \
                 {best} after {better} and its reply.",
                counted(played as usize, "move")
            ),
            Reason::Loud { played, best } => format!(
                "{square} is a loud move that flips {played} frontier discs; the quiet {better} \
                 flips {best}."
            ),
            Reason::Greedy { played, best } => format!(
                "{square} takes too many discs too early: it flips {played}, where {better} \
                 flips {best}."
            ),
        }
    }
}

/// A number of things: `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A line for people to read: `f5 d6 pass c3`.
pub(crate) fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
