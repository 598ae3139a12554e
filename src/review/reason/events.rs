//! Facts that are events: the opponent achieves something in the played line and not in the best
//! one, or the player does so in the best line and not in the played one.

use super::balance::{AGAINST, CLEAR, SLIGHT, STRONG};
use super::course::{Course, Pair};
use super::fact::Fact;
use super::tactics::{self, Event};
use crate::board::SquareSet;
use crate::game::Color;
use crate::review::features::empty_corner_beside;

/// Both lines must continue this many plies past an event, or it might merely come later in the
/// other line.
const MARGIN: usize = 4;

/// With fewer empty squares, every game runs out of safe moves and shuts a side out of regions, so
/// those events mean nothing.
const LATE: u32 = 6;

struct Kind {
    events: fn(&Course, Color) -> Vec<Event>,
    /// The reason's name and its wording: if the played move allows the event, and if it misses it.
    allowed: (&'static str, &'static str),
    missed: (&'static str, &'static str),
    /// An event within this many plies is attributed to the first move.
    horizon: usize,
    /// The event is ignored if it leaves fewer empty squares.
    least_empties: u32,
    /// The balance needed if the event is allowed, and if it is missed.
    least_balance: (f64, f64),
}

const KINDS: [Kind; 12] = [
    Kind {
        events: tactics::wipeouts,
        allowed: ("wipeout", "allows a wipeout"),
        missed: ("wipeout", "misses a wipeout"),
        horizon: 12,
        least_empties: 1,
        // Nothing compensates for a wipeout, so any balance will do.
        least_balance: (f64::NEG_INFINITY, f64::NEG_INFINITY),
    },
    Kind {
        events: tactics::stoner_traps,
        allowed: ("stoner-trap", "allows a Stoner trap"),
        missed: ("stoner-trap", "misses a Stoner trap"),
        horizon: 14,
        least_empties: 0,
        least_balance: (AGAINST, AGAINST),
    },
    Kind {
        events: tactics::unbalanced_edge_attacks,
        allowed: ("unbalanced-edge", "leaves an unbalanced edge open to attack"),
        missed: ("unbalanced-edge", "misses an attack on an unbalanced edge"),
        horizon: 14,
        least_empties: 0,
        least_balance: (CLEAR, CLEAR),
    },
    Kind {
        events: tactics::wedges,
        allowed: ("wedge", "allows a wedge"),
        missed: ("wedge", "misses a wedge"),
        horizon: 10,
        least_empties: 0,
        least_balance: (CLEAR, CLEAR),
    },
    Kind {
        events: tactics::swindles,
        allowed: ("swindle", "allows a swindle"),
        missed: ("swindle", "misses a swindle"),
        horizon: 12,
        least_empties: 0,
        least_balance: (SLIGHT, SLIGHT),
    },
    Kind {
        events: tactics::corners,
        allowed: ("corner-given", "gives up a corner"),
        missed: ("corner-missed", "misses a corner"),
        horizon: 10,
        least_empties: 0,
        least_balance: (CLEAR, STRONG),
    },
    Kind {
        events: tactics::diagonal_controls,
        allowed: ("diagonal", "gives up control of a diagonal"),
        missed: ("diagonal", "misses control of a diagonal"),
        horizon: 8,
        least_empties: 0,
        least_balance: (SLIGHT, SLIGHT),
    },
    Kind {
        events: tactics::forced_passes,
        allowed: ("pass-forced", "leads to a forced pass"),
        missed: ("pass-missed", "misses a chance to force a pass"),
        horizon: 12,
        least_empties: 0,
        least_balance: (CLEAR, STRONG),
    },
    Kind {
        events: tactics::last_safe_moves,
        allowed: ("tempo", "loses the fight for tempo"),
        missed: ("tempo", "misses a gain of tempo"),
        horizon: 12,
        least_empties: LATE,
        least_balance: (AGAINST, AGAINST),
    },
    Kind {
        events: tactics::free_moves,
        allowed: ("tempo", "gives away a free move"),
        missed: ("tempo", "misses a free move"),
        horizon: 8,
        least_empties: LATE,
        least_balance: (AGAINST, AGAINST),
    },
    Kind {
        events: tactics::last_moves_in_regions,
        allowed: ("parity", "loses parity"),
        missed: ("parity", "misses a gain of parity"),
        horizon: 12,
        least_empties: 0,
        least_balance: (AGAINST, AGAINST),
    },
    Kind {
        events: tactics::regions_reserved,
        allowed: ("parity", "loses parity"),
        missed: ("parity", "misses a gain of parity"),
        horizon: 10,
        least_empties: LATE,
        least_balance: (AGAINST, AGAINST),
    },
];

pub(super) fn find(pair: &Pair) -> Vec<Fact> {
    KINDS.iter().filter_map(|kind| kind.fact(pair)).collect()
}

/// Whether one of the `others` is about the same thing.
fn is_among(event: &Event, others: &[Event]) -> bool {
    others.iter().any(|it| it.subject == event.subject || it.subject.intersects(event.subject))
}

/// Whether a side plays all the moves of a combination, three or more, in the other line as well.
/// The event then counts as happening there too, in another form.
fn is_repeated(event: &Event, color: Color, lines: [&Course; 2]) -> bool {
    let [own, other] = lines.map(|line| {
        line.placements(color).map(|(_, square)| square).collect::<SquareSet>() & event.squares
    });
    own.len() >= 3 && (own & !other).is_empty()
}

impl Kind {
    fn fact(&self, pair: &Pair) -> Option<Fact> {
        let (played, best) =
            pair.each(|line| [pair.player, !pair.player].map(|color| (self.events)(line, color)));
        // An exchange, such as a corner for a corner, is no loss.
        let known = |line: &Course| if line.is_complete() { usize::MAX } else { line.len() };
        let known = known(&pair.played).min(known(&pair.best));
        let lead = |[own, others]: &[Vec<Event>; 2]| {
            let count = |events: &[Event]| events.iter().filter(|it| it.plies <= known).count();
            count(own) as i32 - count(others) as i32
        };
        if lead(&played) >= lead(&best) {
            return None;
        }
        let horizon = self.horizon.min(known.saturating_sub(MARGIN));
        let first_only_in = |lines: [&Course; 2], color, events: &[Event], other: &[Event]| {
            let is_near = |event: &&Event| {
                event.plies <= horizon
                    && lines[0].board(pair.player, event.plies).empties().len()
                        >= self.least_empties
            };
            let is_absent =
                |event: &&Event| !is_among(event, other) && !is_repeated(event, color, lines);
            events.iter().filter(is_near).filter(is_absent).min_by_key(|it| it.plies).cloned()
        };
        let allowed = first_only_in([&pair.played, &pair.best], !pair.player, &played[1], &best[1])
            .map(|event| (event, true));
        let missed = first_only_in([&pair.best, &pair.played], pair.player, &best[0], &played[0])
            .map(|event| (event, false));
        let (event, is_allowed) = allowed.into_iter().chain(missed).min_by_key(|it| it.0.plies)?;

        let (player, opponent) = pair.titles();
        let (line, other, achiever, (name, fault)) = match is_allowed {
            true => (&pair.played, &pair.best, opponent, self.allowed_by(pair, &event)),
            false => (&pair.best, &pair.played, player, self.missed),
        };
        let text = format!(
            "{} {fault}. After {}, {achiever} {}. That does not happen in the line of {}.",
            pair.played.first(),
            line.quote(event.plies),
            event.clause,
            other.first(),
        );
        let least_balance = if is_allowed { self.least_balance.0 } else { self.least_balance.1 };
        Some(line.fact(name, least_balance, (event.plies, event.squares), text))
    }

    /// A corner that is lost by playing next to it has names of its own.
    fn allowed_by(&self, pair: &Pair, event: &Event) -> (&'static str, &'static str) {
        let square = pair.played.first();
        let is_beside =
            empty_corner_beside(pair.start, square).map(|it| it.set()) == Some(event.subject);
        match self.allowed.0 == "corner-given" && is_beside {
            true if SquareSet::X_SQUARES.contains(square) => {
                ("x-square", "is an X-square, and gives up its corner")
            }
            true => ("c-square", "is a C-square, and gives up its corner"),
            false => self.allowed,
        }
    }
}
