//! Forced wipeouts, found afresh by brute force.

use super::*;
use crate::board::testing::{Trap, is_wiped_out, traps, wipes_out};
use crate::eval::MAX_SCORE;
use crate::eval::policy::{HALF_BOARD, PLACES};

/// The first player flips many discs and the second few, which leads to many traps.
pub(super) const GREEDY_AGAINST_SPARING: [f64; 2] = [3.0, 0.3];

/// Whether a search scores the wipeout and keeps it, and whether one ply earlier it avoids it.
pub(super) fn solves(searcher: &mut Searcher, trap: Trap) -> [bool; 2] {
    let nodes = if trap.plies <= 5 { 100_000 } else { 1_000_000 };
    let attack = best_within(searcher, trap.board, nodes);
    let keeps = is_wiped_out(trap.board.play(attack.square), trap.plies - 1);
    let is_fatal = |square| wipes_out(trap.before.play(square), trap.plies);
    let defence = best_within(searcher, trap.before, nodes);
    // Where every move is proven to lose all, none is better.
    let avoids = !is_fatal(defence.square) || defence.score == -MAX_SCORE;
    [attack.score == MAX_SCORE && keeps, avoids]
}

#[test]
fn every_short_wipeout_is_played_and_avoided() {
    let (mut rng, mut searcher) = (seeded(8), searcher(Cpu::current(), SMALL_TABLE, 1));
    let mut wanted = [(3, 12), (5, 8), (7, 3)];
    for trap in traps(&mut rng, GREEDY_AGAINST_SPARING, 8, 7) {
        let (_, left) = wanted.iter_mut().find(|(plies, _)| *plies == trap.plies).unwrap();
        if *left > 0 {
            *left -= 1;
            assert_eq!(solves(&mut searcher, trap), [true; 2], "{trap:?}");
        }
        if wanted.iter().all(|&(_, left)| left == 0) {
            break;
        }
    }
}

#[test]
fn a_wipeout_is_seen_at_its_own_depth_whatever_the_network_says() {
    let mut searcher = Searcher::new(Cpu::current(), blank_weights(), SMALL_TABLE).unwrap();
    for trap in traps(&mut seeded(9), GREEDY_AGAINST_SPARING, 8, 7).take(30) {
        let best = run(&mut searcher, Task::new(trap.board, trap.plies)).moves[0];
        assert_eq!((best.score, outcome_of(trap.board, &best)), (MAX_SCORE, MAX_SCORE), "{trap:?}");
        assert!(short_wipeout(trap.board).is_some());
    }
}

#[test]
fn the_wipeout_search_agrees_with_brute_force() {
    let mut rng = seeded(10);
    let games =
        (0..60).flat_map(|_| beginners_game(&mut rng, Board::START, GREEDY_AGAINST_SPARING));
    let mut found = 0;
    for board in games.filter(|board| board.opponent().len() <= 6) {
        assert_eq!(short_wipeout(board).is_some(), wipes_out(board, 7), "{board:?}");
        found += usize::from(short_wipeout(board).is_some());
    }
    assert!(found > 5);
}

#[test]
fn a_node_whose_safe_moves_are_pruned_is_no_proven_wipeout() {
    // e3 lets Black take every disc with f4.
    let board = "d3c3b3d2e1d6d7".parse::<crate::game::Game>().unwrap().position().board();
    let is_fatal = |&square: &_| wipes_out(board.play(square), 1);
    let fatal = board.moves().into_iter().find(is_fatal).unwrap();
    assert!(!is_wiped_out(board, 2));
    let mut network = Network::blank(Shape::standard()).unwrap();
    let by_phase = &mut network.policy.rows_mut()[board.empties().len() as usize];
    for place in PLACES[fatal.index()] {
        by_phase.0[usize::from(place) % HALF_BOARD] = 100;
    }
    let mut searcher = Searcher::new(Cpu::current(), Weights::new(network), SMALL_TABLE).unwrap();
    assert_eq!(searcher.null_window(board, 2, -1).0, -1);
}
