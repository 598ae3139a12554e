//! A reviewed game as a table for the terminal.

use std::fmt;

use super::game::ReviewedGame;
use crate::cli::figures::{amount, score};
use crate::game::Color;
use crate::notation::printable;

const HEADING: &str = "  #  side   move   Black  best   loss";

impl fmt::Display for ReviewedGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}\n\n{HEADING}", printable(&self.players()), printable(&self.details()))?;
        for (reviewed, number) in self.review.moves.iter().zip(1..) {
            let (color, played) = (reviewed.color(), reviewed.played);
            write!(f, "{number:>3}  {color:<5}  {played}{:<2}  ", reviewed.grade().sign())?;
            // For Black, so that the sign does not alternate down the column.
            write!(f, "{:>6}", score(reviewed.scores_for(Color::Black).1, reviewed.exact))?;
            if reviewed.best != played {
                write!(
                    f,
                    "  {:<4}  {:>5}",
                    reviewed.best,
                    amount(reviewed.loss(), reviewed.exact)
                )?;
            }
            writeln!(f)?;
            reviewed.notes().iter().try_for_each(|note| writeln!(f, "{:14}{note}", ""))?;
        }
        writeln!(f)?;
        self.summary().iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
