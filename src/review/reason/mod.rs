//! Why a mistake was one.
//!
//! A fact is true of the played line and false of the best one. Alone it is weak evidence: good
//! moves give up corners almost as often as bad ones do. So facts become reasons only when the
//! played line has not got enough in return, which `Balance` judges.

mod balance;
mod counts;
mod course;
mod events;
mod fact;
mod first_move;
mod tactics;
mod two_lines;

use serde::Serialize;

pub use fact::Reason;
pub(crate) use two_lines::two_lines;

use super::variation::Variation;
use balance::Balance;
use course::Pair;
use fact::Fact;

/// More reasons than this would overwhelm a reader.
const MOST_REASONS: usize = 3;

/// All that is known against one line and for another, whatever their scores.
#[derive(Serialize)]
pub(crate) struct Comparison {
    balance: Balance,
    /// The names of all the facts, reasons or not.
    facts: Vec<&'static str>,
    /// The most concrete first.
    pub reasons: Vec<Reason>,
}

/// Compares two lines from one position.
pub(crate) fn compare(played: &Variation, best: &Variation) -> Comparison {
    let pair = Pair::new(played, best);
    let balance = Balance::new(&pair);
    let mut facts = events::find(&pair);
    facts.extend(first_move::find(&pair, &balance));
    let counts = counts::find(&pair, &balance);
    let names = facts.iter().chain(&counts).map(|fact| fact.reason.name).collect();
    let upheld = |facts: Vec<Fact>| {
        facts.into_iter().filter(|it| balance.total >= it.least_balance).map(|it| it.reason)
    };
    let mut reasons: Vec<Reason> = Vec::new();
    for reason in upheld(facts) {
        if !reasons.iter().any(|earlier| reason.repeats(earlier)) {
            reasons.push(reason);
        }
    }
    // One place is kept for the count that weighs most.
    let mut counts = upheld(counts).peekable();
    reasons.truncate(MOST_REASONS - usize::from(counts.peek().is_some()));
    reasons.extend(counts.take(MOST_REASONS - reasons.len()));
    Comparison { balance, facts: names, reasons }
}
