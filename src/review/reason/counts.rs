//! Facts that are counts: the played line leaves the player lastingly worse off in moves, frontier
//! or stable discs.

use super::balance::{Balance, CLEAR, LEVEL, SLIGHT, Term};
use super::course::{Course, Pair};
use super::fact::Fact;
use crate::board::{Board, SquareSet};
use crate::review::counted;
use crate::review::features::{frontier, quiet_moves, safe_moves, stable_discs};

/// A term that contributes less than this to the balance is not mentioned.
const LEAST_SHARE: f64 = 0.1;
/// A difference that shows only after more plies than this is not attributed to the first move.
const HORIZON: usize = 8;

struct Count {
    name: &'static str,
    term: Term,
    noun: &'static str,
    squares: fn(Board) -> SquareSet,
    /// Whether more is better.
    is_asset: bool,
    /// The least difference between the player's leads in the two lines that is worth a sentence.
    least: i32,
    /// With fewer empty squares, this count no longer matters.
    least_empties: u32,
    least_balance: f64,
}

const COUNTS: [Count; 5] = [
    Count {
        name: "mobility",
        term: Term::Moves,
        noun: "move",
        squares: Board::moves,
        is_asset: true,
        least: 3,
        least_empties: 6,
        least_balance: LEVEL,
    },
    Count {
        name: "safe-moves",
        term: Term::SafeMoves,
        noun: "safe move",
        squares: safe_moves,
        is_asset: true,
        least: 3,
        least_empties: 6,
        least_balance: SLIGHT,
    },
    Count {
        name: "quiet-moves",
        term: Term::QuietMoves,
        noun: "quiet move",
        squares: quiet_moves,
        is_asset: true,
        least: 2,
        least_empties: 12,
        least_balance: LEVEL,
    },
    Count {
        name: "frontier",
        term: Term::Frontier,
        noun: "frontier disc",
        squares: frontier,
        is_asset: false,
        least: 4,
        least_empties: 16,
        least_balance: LEVEL,
    },
    Count {
        name: "stable-discs",
        term: Term::StableDiscs,
        noun: "stable disc",
        squares: stable_discs,
        is_asset: true,
        least: 4,
        least_empties: 2,
        least_balance: CLEAR,
    },
];

/// The facts, by their contribution to the balance, the largest first. Only the first of the three
/// mobility counts is kept.
pub(super) fn find(pair: &Pair, balance: &Balance) -> Vec<Fact> {
    let mut counts: Vec<_> =
        COUNTS.iter().filter(|it| balance.share(it.term) >= LEAST_SHARE).collect();
    counts.sort_by(|a, b| balance.share(b.term).total_cmp(&balance.share(a.term)));
    let mut has_moves = false;
    let facts = counts.into_iter().filter_map(|count| Some((count, count.fact(pair, balance)?)));
    let is_new = |(count, _): &(&Count, Fact)| {
        !matches!(count.term, Term::Moves | Term::SafeMoves | Term::QuietMoves)
            || !std::mem::replace(&mut has_moves, true)
    };
    facts.filter(is_new).map(|(_, fact)| fact).collect()
}

impl Count {
    /// Shows the difference at the first ply where it reaches its mean, or its maximum within
    /// [`HORIZON`] if that is less. It must also reach `least`.
    fn fact(&self, pair: &Pair, balance: &Balance) -> Option<Fact> {
        let sets = |line: &Course, plies| {
            [pair.player, !pair.player].map(|color| (self.squares)(line.board(color, plies)))
        };
        let gap = |plies| {
            let (played, best) = pair.each(|line| {
                let [own, others] = sets(line, plies).map(|set| set.len() as i32);
                if self.is_asset { own - others } else { others - own }
            });
            best - played
        };
        let last = pair.start.empties().len().saturating_sub(self.least_empties) as usize;
        let gaps: Vec<_> = (1..=balance.plies.min(last)).map(gap).collect();
        let mean = gaps.iter().sum::<i32>().checked_div(gaps.len() as i32).filter(|&it| it >= 0)?;
        let near = &gaps[..gaps.len().min(HORIZON)];
        let shown = self.least.max(mean.min(*near.iter().max()?));
        let plies = 1 + near.iter().position(|&gap| gap >= shown)?;

        let ([own, others], [own_best, others_best]) = pair.each(|line| sets(line, plies));
        let (player, opponent) = pair.titles();
        // The note names, and the board shows, the side whose count differs more between the lines.
        let sign = if self.is_asset { 1 } else { -1 };
        let excess = |a: SquareSet, b: SquareSet| sign * (a.len() as i32 - b.len() as i32);
        let is_own = excess(own_best, own) >= excess(others, others_best);
        let (side, squares) = if is_own { (player, own) } else { (opponent, others) };
        let text = format!(
            "{} leaves {side} {} {}s. After {}, {player} has {} to {opponent}'s {}; after {}, it \
             is {} to {}.",
            pair.played.first(),
            if is_own == self.is_asset { "fewer" } else { "more" },
            self.noun,
            pair.played.quote(plies),
            counted(own.len() as usize, self.noun),
            others.len(),
            pair.best.quote(plies),
            own_best.len(),
            others_best.len(),
        );
        // If the played line has no such squares to highlight, show those of the best line.
        let (line, squares) = match squares.is_empty() {
            true => (&pair.best, if is_own { own_best } else { others_best }),
            false => (&pair.played, squares),
        };
        Some(line.fact(self.name, self.least_balance, (plies, squares), text))
    }
}
