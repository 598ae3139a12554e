//! Retrograde move generation: the positions that lead to a position. It lets a score be backed up
//! through transpositions with no index of parents, which would take a pass over the whole book.

use std::iter::successors;

use crate::board::{Board, Square, SquareSet};

const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Every board from which one move, and a pass if that is then forced, leads to `board`. Most of
/// them arise in no game.
pub(super) fn parents(board: Board) -> impl Iterator<Item = Board> {
    let before_pass = Some(board.pass()).filter(|blocked| blocked.moves().is_empty());
    [board].into_iter().chain(before_pass).flat_map(|after| {
        after.opponent().into_iter().flat_map(move |square| {
            let flip_sets = possible_flips(after.opponent(), square).into_iter().skip(1);
            flip_sets.filter_map(move |flips| {
                // Playing a move twice toggles its discs back.
                let before = after.pass().after(square, flips).pass();
                (before.flips(square) == flips).then_some(before)
            })
        })
    })
}

/// The subsets of `discs` that a move on `square` may have flipped, the empty set first. In each
/// direction the flips are a proper prefix of the run, since the last disc must anchor them.
fn possible_flips(discs: SquareSet, square: Square) -> Vec<SquareSet> {
    let mut sets = vec![SquareSet::EMPTY];
    for (columns, rows) in DIRECTIONS {
        let ray = successors(square.offset(columns, rows), |at| at.offset(columns, rows));
        let run = ray.take_while(|&at| discs.contains(at));
        let (without_this_direction, mut flips) = (sets.len(), SquareSet::EMPTY);
        for (flipped, _anchor) in run.clone().zip(run.skip(1)) {
            flips |= flipped.set();
            (0..without_this_direction).for_each(|index| sets.push(sets[index] | flips));
        }
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played_board, seeded};
    use crate::book::links::Step;

    #[test]
    fn the_parents_are_exactly_the_boards_with_a_move_to_the_position() {
        let (mut rng, mut passes) = (seeded(4), 0);
        for empties in (2..14).cycle().take(60).chain(14..60) {
            let board = played_board(&mut rng, empties);
            for step in Step::all(board).filter(|step| !step.board.is_over()) {
                passes += usize::from(step.same_mover);
                let found: Vec<_> = parents(step.board).collect();
                assert!(found.iter().any(|parent| parent.canonical().0 == board.canonical().0));
                let leads_there = |&parent| Step::all(parent).any(|it| it.board == step.board);
                assert!(found.iter().take(100).all(leads_there));
            }
        }
        assert!(passes > 0);
    }
}
