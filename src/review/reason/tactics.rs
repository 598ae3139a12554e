//! What one side can achieve along a line. Each function lists every time that `color` does it.

use super::course::Course;
use crate::board::{Board, Square, SquareSet};
use crate::game::{Color, Move};
use crate::review::features::{
    diagonal, edges, empty_corner_beside, regions, reserved_regions, safe_moves,
};
use crate::review::spaced;

/// A larger region is most of the board, and nobody counts it.
const LARGEST_REGION: u32 = 9;

#[derive(Clone)]
pub(super) struct Event {
    /// It is on the board after so many moves.
    pub plies: usize,
    /// What it is about. Two events of a kind whose subjects are the same, or overlap, are the same event.
    pub subject: SquareSet,
    /// What to light up.
    pub squares: SquareSet,
    /// The words that follow the side's name in a note.
    pub clause: String,
}

fn set<const N: usize>(squares: [Square; N]) -> SquareSet {
    squares.into_iter().collect()
}

fn listed(squares: SquareSet) -> String {
    spaced(&squares.into_iter().map(Move::Place).collect::<Vec<_>>())
}

pub(super) fn wipeouts(line: &Course, color: Color) -> Vec<Event> {
    let end = line.board(color, line.len());
    let event = end.opponent().is_empty().then(|| Event {
        plies: line.len(),
        subject: SquareSet::EMPTY,
        squares: end.mover(),
        clause: "has every disc".to_owned(),
    });
    event.into_iter().collect()
}

pub(super) fn corners(line: &Course, color: Color) -> Vec<Event> {
    let taken = line.placements(color).filter(|&(_, at)| SquareSet::CORNERS.contains(at));
    let event = |(ply, corner): (usize, Square)| Event {
        plies: ply + 1,
        subject: corner.set(),
        squares: corner.set(),
        clause: format!("has the corner {corner}"),
    };
    taken.map(event).collect()
}

/// A disc between two of the opponent's on an edge, which later anchors the capture of a corner.
pub(super) fn wedges(line: &Course, color: Color) -> Vec<Event> {
    let wedge = |edge: [Square; 8], (ply, at): (usize, Square)| {
        let place = 1 + edge[1..7].iter().position(|&it| it == at)?;
        let (left, right, corner) = (edge[place - 1], edge[place + 1], edge[0]);
        let others = line.board(color, ply + 1).opponent();
        let taken = line.ply_of(color, corner).filter(|&taken| taken > ply)?;
        let is_anchor = line.board(color, taken).flips(corner).contains(left);
        (others.contains(left) && others.contains(right) && is_anchor).then(|| Event {
            plies: ply + 1,
            subject: at.set(),
            squares: set([left, at, right, corner]),
            clause: format!(
                "has wedged at {at}, between {left} and {right}, to win the corner {corner}"
            ),
        })
    };
    line.placements(color)
        .filter_map(|placed| edges().find_map(|edge| wedge(edge, placed)))
        .collect()
}

/// Five of the opponent's discs in a row from a C-square, on an edge that is otherwise empty. A
/// disc on the other C-square then wins the corner at their far end.
pub(super) fn unbalanced_edge_attacks(line: &Course, color: Color) -> Vec<Event> {
    let attack = |edge: [Square; 8]| {
        let [corner, first, .., last, gap, near] = edge;
        let five: SquareSet = edge[1..6].iter().copied().collect();
        let ply = line.ply_of(color, gap)?;
        let taken = line.ply_of(color, corner).filter(|&taken| taken > ply)?;
        let was_unbalanced = (0..=ply).map(|plies| line.board(color, plies)).any(|board| {
            board.opponent() & five == five
                && (set([corner, gap, near]) & !board.empties()).is_empty()
        });
        (was_unbalanced && line.board(color, taken).flips(corner) & five == five).then(|| Event {
            plies: ply + 1,
            subject: five,
            squares: five | set([gap, corner]),
            clause: format!(
                "has attacked the unbalanced edge {first}-{last} at {gap}, to win the corner {corner}"
            ),
        })
    };
    edges().filter_map(attack).collect()
}

/// The Stoner trap: play an X-square whose corner the opponent cannot take at once, then attack a
/// weak edge beside it. The attacking disc cannot be flipped without flipping the X-square too, so
/// the far corner is won.
pub(super) fn stoner_traps(line: &Course, color: Color) -> Vec<Event> {
    let trap = |edge: [Square; 8]| {
        let [near, .., weak, far] = edge;
        let x_square = diagonal(near).next()?;
        let set_at = line.ply_of(color, x_square)?;
        let laid = line.board(!color, set_at + 1);
        let is_laid = laid.empties().contains(near) && !laid.moves().contains(near);
        let taken = line.ply_of(color, far).filter(|_| is_laid)?;
        let is_attack = |&(ply, at): &(usize, Square)| {
            let board = line.board(!color, ply + 1);
            let mut defences = board
                .moves()
                .into_iter()
                .map(|reply| board.flips(reply))
                .filter(|it| it.contains(at))
                .peekable();
            (set_at < ply && ply < taken && edge[2..6].contains(&at))
                && board.pass().flips(far).contains(weak)
                && defences.peek().is_some()
                && defences.all(|flips| flips.contains(x_square))
        };
        let (ply, attack) = line.placements(color).find(is_attack)?;
        Some(Event {
            plies: ply + 1,
            subject: set([x_square, far]),
            squares: set([x_square, attack, weak, far]),
            clause: format!(
                "has played the X-square {x_square} and attacked at {attack}, to win the corner {far}"
            ),
        })
    };
    edges().filter_map(trap).collect()
}

/// An X-square on a diagonal where the opponent has no disc, and so cannot take the corner on
/// either of the next two turns.
pub(super) fn diagonal_controls(line: &Course, color: Color) -> Vec<Event> {
    let control = |(ply, at): (usize, Square)| {
        let board = line.board(color, ply + 1);
        let corner =
            empty_corner_beside(board, at).filter(|_| SquareSet::X_SQUARES.contains(at))?;
        let squares: SquareSet = diagonal(corner).collect();
        let is_barred =
            |plies| plies <= line.len() && !line.board(!color, plies).moves().contains(corner);
        (!board.opponent().intersects(squares) && is_barred(ply + 1) && is_barred(ply + 3)).then(
            || Event {
                plies: ply + 1,
                subject: corner.set(),
                squares: squares & board.mover(),
                clause: format!(
                    "has played {at} and controls its diagonal, so {} cannot take {corner}",
                    (!color).title()
                ),
            },
        )
    };
    line.placements(color).filter_map(control).collect()
}

/// Both squares of a region of two, since the opponent cannot answer the first with the second.
pub(super) fn swindles(line: &Course, color: Color) -> Vec<Event> {
    let swindle = |(ply, at): (usize, Square)| {
        let pair = regions(line.board(color, ply)).find(|it| it.contains(at) && it.len() == 2)?;
        let second = (pair ^ at.set()).pop();
        line.ply_of(color, second)?;
        (!line.board(!color, ply + 1).moves().contains(second)).then(|| Event {
            plies: ply + 1,
            subject: pair,
            squares: pair,
            clause: format!(
                "has played {at} and gets {second} too, since {} cannot answer there",
                (!color).title()
            ),
        })
    };
    line.placements(color).filter_map(swindle).collect()
}

pub(super) fn forced_passes(line: &Course, color: Color) -> Vec<Event> {
    let is_blocked = |board: Board| board.moves().is_empty() && !board.is_over();
    let passes = line.turns(!color).filter(|&plies| is_blocked(line.board(!color, plies)));
    let event = |plies| Event {
        plies,
        subject: SquareSet::EMPTY,
        squares: line.board(color, plies).moves(),
        clause: format!("has forced {} to pass", (!color).title()),
    };
    passes.map(event).collect()
}

/// The opponent must move and has no safe move, while this side still has one.
pub(super) fn last_safe_moves(line: &Course, color: Color) -> Vec<Event> {
    let event = |plies| {
        let board = line.board(!color, plies);
        let is_out = safe_moves(board).is_empty() && !safe_moves(board.pass()).is_empty();
        (is_out && !board.moves().is_empty()).then(|| Event {
            plies,
            subject: SquareSet::EMPTY,
            squares: board.moves(),
            clause: format!(
                "still has a safe move, while {} must play an X-square or offer a corner",
                (!color).title()
            ),
        })
    };
    line.turns(!color).filter(|&plies| plies > 0).filter_map(event).collect()
}

/// The last move in a region of the first position.
pub(super) fn last_moves_in_regions(line: &Course, color: Color) -> Vec<Event> {
    let event = |region: SquareSet| {
        let is_last =
            |&(ply, at): &(usize, Square)| line.board(color, ply).empties() & region == at.set();
        let (ply, at) = line.placements(color).find(is_last)?;
        Some(Event {
            plies: ply + 1,
            subject: region,
            squares: region,
            clause: format!("has had the last move, {at}, in the region {}", listed(region)),
        })
    };
    let counted =
        regions(line.board(color, 0)).filter(|it| (2..=LARGEST_REGION).contains(&it.len()));
    counted.filter_map(event).collect()
}

/// A lone empty square that the opponent cannot play, which is a move in hand.
pub(super) fn free_moves(line: &Course, color: Color) -> Vec<Event> {
    let event = |(plies, region): (usize, SquareSet)| {
        let (at, other) = (listed(region), (!color).title());
        let clause = format!("can save {at} for later, since {other} cannot play there");
        Event { plies, subject: region, squares: region, clause }
    };
    lasting_reserves(line, color).into_iter().filter(|it| it.1.len() == 1).map(event).collect()
}

/// A larger odd region that the opponent cannot enter.
pub(super) fn regions_reserved(line: &Course, color: Color) -> Vec<Event> {
    let event = |(plies, region): (usize, SquareSet)| {
        let (names, other) = (listed(region), (!color).title());
        let clause =
            format!("can save the odd region {names} for later, since {other} cannot play there");
        Event { plies, subject: region, squares: region, clause }
    };
    lasting_reserves(line, color).into_iter().filter(|it| it.1.len() > 1).map(event).collect()
}

/// Each odd region that the opponent cannot enter on two turns in a row, with the ply of the first
/// of those turns.
fn lasting_reserves(line: &Course, color: Color) -> Vec<(usize, SquareSet)> {
    let mut found: Vec<(usize, SquareSet)> = Vec::new();
    for plies in line.turns(!color).filter(|&plies| plies > 0 && plies + 2 <= line.len()) {
        for region in reserved_regions(line.board(color, plies)) {
            let lasts = reserved_regions(line.board(color, plies + 2)).any(|it| it == region);
            if lasts && found.iter().all(|&(_, earlier)| earlier != region) {
                found.push((plies, region));
            }
        }
    }
    found
}
