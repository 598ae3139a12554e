//! Facts about the two moves themselves, where the lines bear them out.

use super::balance::{AGAINST, Balance, LEVEL, STRONG, Term};
use super::course::Pair;
use super::fact::Fact;
use crate::board::{Square, SquareSet};
use crate::review::counted;
use crate::review::features::{empty_corner_beside, frontier_flips, quiet_moves, wall};

/// With fewer empty squares, discs matter more than the frontier does.
const MIDGAME_EMPTIES: u32 = 21;
/// The contribution to the balance that a term needs, to show that the move's effect lasts.
const LEAST_SHARE: f64 = 0.25;
const LEAST_WALL: u32 = 5;

pub(super) fn find(pair: &Pair, balance: &Balance) -> impl Iterator<Item = Fact> + use<> {
    let lasts =
        |term| pair.start.empties().len() >= MIDGAME_EMPTIES && balance.share(term) >= LEAST_SHARE;
    let x_square = lasts(Term::XSquares).then(|| x_square(pair));
    let frontier = lasts(Term::Frontier).then(|| built_wall(pair).or_else(|| loud(pair)));
    let access = lasts(Term::QuietMoves).then(|| access_given(pair).or_else(|| access_lost(pair)));
    [x_square, frontier, access].into_iter().flatten().flatten()
}

/// An X-square that lets the opponent choose when to take its corner, though the line does not yet.
fn x_square(pair: &Pair) -> Option<Fact> {
    let (played, best) = pair.each(|line| {
        empty_corner_beside(pair.start, line.first())
            .filter(|_| SquareSet::X_SQUARES.contains(line.first()))
    });
    let corner =
        played.filter(|&it| best.is_none() && pair.played.ply_of(!pair.player, it).is_none())?;
    let (square, better) = pair.each(|line| line.first());
    let text = format!(
        "{square} is an X-square, next to the empty corner {corner}; {better} is next to none."
    );
    let is_clear = empty_corner_beside(pair.start, better).is_none();
    is_clear.then(|| pair.played.fact("x-square", STRONG, (1, square.set() | corner.set()), text))
}

fn built_wall(pair: &Pair) -> Option<Fact> {
    let (played, best) = pair.each(|line| wall(line.board(pair.player, 1)));
    let (square, better) = pair.each(|line| line.first());
    let is_built =
        played.intersects(pair.start.flips(square)) && played.len() > wall(pair.start).len();
    (is_built && played.len() >= LEAST_WALL.max(best.len() + 2)).then(|| {
        let text = format!(
            "{square} builds a wall of {} frontier discs; after {better}, {}'s longest has {}.",
            played.len(),
            pair.player.title(),
            best.len()
        );
        pair.played.fact("wall", AGAINST, (1, played), text)
    })
}

fn loud(pair: &Pair) -> Option<Fact> {
    let (played, best) = pair.each(|line| frontier_flips(pair.start, line.first()));
    let (square, better) = pair.each(|line| line.first());
    (quiet_moves(pair.start).contains(better) && played.len() >= best.len() + 2).then(|| {
        let flips = counted(played.len() as usize, "frontier disc");
        let text = format!(
            "{square} is a loud move that flips {flips}; the quiet {better} flips {}.",
            best.len()
        );
        pair.played.fact("loud", LEVEL, (1, played), text)
    })
}

/// Corners are not reported as quiet moves, since that is not why anyone wants them.
fn is_no_corner(square: &Square) -> bool {
    !SquareSet::CORNERS.contains(*square)
}

/// The opponent's reply is a quiet move that only the played move makes possible.
fn access_given(pair: &Pair) -> Option<Fact> {
    let reply = pair.played.square(1).filter(is_no_corner)?;
    let (played, best) = pair.each(|line| line.board(!pair.player, 1));
    let is_new = !(best.moves() | pair.start.pass().moves()).contains(reply)
        && best.empties().contains(reply);
    (is_new && quiet_moves(played).contains(reply)).then(|| {
        let ((square, better), (_, opponent)) = (pair.each(|line| line.first()), pair.titles());
        let text = format!(
            "{square} gives {opponent} access to {reply}, a quiet move; after {better}, {opponent} cannot play there."
        );
        pair.played.fact("access", LEVEL, (1, reply.set()), text)
    })
}

/// The player's next move in the best line is a quiet one that the played line does not allow.
fn access_lost(pair: &Pair) -> Option<Fact> {
    let next = pair.best.square(2).filter(is_no_corner).filter(|_| pair.played.len() > 2)?;
    let (played, best) = pair.each(|line| line.board(pair.player, 2));
    let is_barred = played.empties().contains(next) && !played.moves().contains(next);
    (is_barred && quiet_moves(best).contains(next)).then(|| {
        let text = format!(
            "{} leaves {} no access to {next} after {}; after {}, it is a quiet move.",
            pair.played.first(),
            pair.player.title(),
            pair.played.quote(2),
            pair.best.quote(2),
        );
        pair.played.fact("access", LEVEL, (2, next.set()), text)
    })
}
