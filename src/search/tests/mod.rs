mod hunt;
mod wipeouts;

use std::ops::ControlFlow;

use super::selectivity::Selectivity;
use super::*;
use crate::board::testing::{beginners_game, minimax, played_board, seeded, strewn_board};
use crate::eval::{DISC, Network, Score, Shape};

const TINY_TABLE: usize = 256;
const SMALL_TABLE: usize = 1 << 20;

fn searcher(cpu: Cpu, table_bytes: usize, threads: usize) -> Searcher {
    let mut searcher = Searcher::new(cpu, Weights::built_in(), table_bytes).unwrap();
    searcher.set_threads(threads);
    searcher
}

fn solve(board: Board) -> Task<'static> {
    Task::new(board, u32::MAX)
}

fn run(searcher: &mut Searcher, task: Task) -> SearchResult {
    searcher.search(task, &mut |_| ControlFlow::Continue(()))
}

/// A network that scores every board as even.
fn blank_weights() -> Weights {
    Weights::new(Network::blank(Shape::standard()).unwrap())
}

/// The best move of a fresh search with a node limit.
fn best_within(searcher: &mut Searcher, board: Board, nodes: u64) -> RootMove {
    let mut task = Task { iterative: true, ..solve(board) };
    task.limits.nodes = Some(nodes);
    searcher.forget();
    run(searcher, task).moves[0]
}

/// Textbook alpha-beta, which shares nothing with the search but the rules. It stands in for
/// minimax where that is too slow.
fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    let mut children: Vec<_> = board.moves().into_iter().map(|square| board.play(square)).collect();
    if children.is_empty() {
        return if board.is_over() {
            board.final_score()
        } else {
            -alpha_beta(board.pass(), -beta, -alpha)
        };
    }
    children.sort_by_cached_key(|child| child.moves().len());
    for child in children {
        alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The score at the end of a line, for the side that began it.
fn outcome_of(mut board: Board, root: &RootMove) -> Score {
    let mut sign = 1;
    for square in root.line.squares() {
        if board.moves().is_empty() {
            (board, sign) = (board.pass(), -sign);
        }
        assert!(board.moves().contains(square));
        (board, sign) = (board.play(square), -sign);
    }
    assert!(board.is_over());
    sign * board.final_score() * DISC
}

#[test]
fn every_move_of_small_endgames_gets_its_minimax_score() {
    let mut rng = seeded(1);
    let mut searchers: Vec<_> = Cpu::available().map(|cpu| searcher(cpu, TINY_TABLE, 1)).collect();
    searchers.push(searcher(Cpu::current(), TINY_TABLE, 8));
    for count in 0..540 {
        let make = if count / 9 % 2 == 0 { played_board } else { strewn_board };
        let board = make(&mut rng, 1 + count % 9);
        if board.moves().is_empty() {
            continue;
        }
        let expected = |square| -minimax(board.play(square)) * DISC;
        for searcher in &mut searchers {
            let result = run(searcher, Task { lines: usize::MAX, ..solve(board) });
            assert!(result.iteration.is_proof());
            assert_eq!(result.moves.len() as u32, board.moves().len());
            assert!(result.moves.is_sorted_by_key(|root| -root.score));
            for root in &result.moves {
                assert_eq!(root.score, expected(root.square), "{board:?} {}", root.square);
                assert_eq!(outcome_of(board, root), root.score, "{board:?}");
            }
        }
    }
}

/// Strewn boards are lopsided, so they have every kind of pass and early end.
#[test]
fn the_last_five_squares_tell_on_which_side_of_any_alpha_the_score_lies() {
    let mut rng = seeded(11);
    for count in 0..20_000 {
        let board = if count % 8 == 0 { played_board } else { strewn_board }(&mut rng, 5);
        let (score, odd) = (minimax(board), parity::odd_quadrants(board.empties()));
        for alpha in [-66, score - 2, score, 64] {
            let mut counts = Cpu::available().map(|cpu| {
                let (moves, mut nodes) = (board.moves(), 0);
                let beats = with_isa!(cpu, |isa| {
                    last_squares::search::<5>(isa, board, moves, odd, alpha, &mut nodes)
                });
                assert_eq!(beats, score > alpha, "{cpu:?} {board:?} {alpha}");
                nodes
            });
            let first = counts.next();
            assert!(counts.all(|nodes| Some(nodes) == first), "{board:?} {alpha}");
        }
    }
}

#[test]
fn threads_and_tiny_tables_leave_exact_scores_exact() {
    let mut rng = seeded(2);
    let mut searchers = [(SMALL_TABLE, 1), (TINY_TABLE, 1), (SMALL_TABLE, 8), (TINY_TABLE, 8)]
        .map(|(table, threads)| searcher(Cpu::current(), table, threads));
    for count in 0..24 {
        let board = played_board(&mut rng, 12 + count % 6);
        let expected = alpha_beta(board, -65, 65) * DISC;
        for searcher in &mut searchers {
            let best = run(searcher, solve(board)).moves[0];
            assert_eq!((best.score, outcome_of(board, &best)), (expected, expected), "{board:?}");
            searcher.forget();
            let bound = run(searcher, Task { threshold: Some(0), ..solve(board) }).moves[0].score;
            assert_eq!(bound.signum(), expected.signum(), "{board:?}");
        }
    }
}

#[test]
fn probable_bounds_are_never_taken_for_proofs() {
    let mut rng = seeded(3);
    // A network that knows nothing makes the selective passes wrong.
    let mut misled = Searcher::new(Cpu::current(), blank_weights(), SMALL_TABLE).unwrap();
    let mut informed = searcher(Cpu::current(), SMALL_TABLE, 4);
    let mut wrong_guesses = 0;
    for _ in 0..6 {
        let board = played_board(&mut rng, 18);
        let mut guess = None;
        let proof = misled.search(Task { iterative: true, ..solve(board) }, &mut |result| {
            if result.iteration.is_solve && !result.iteration.is_proof() {
                guess = Some(result.moves[0].score);
            }
            ControlFlow::Continue(())
        });
        let expected = run(&mut informed, solve(board)).moves[0].score;
        assert_eq!(proof.moves[0].score, expected);
        wrong_guesses += u32::from(guess.unwrap() != expected);
    }
    assert!(wrong_guesses > 0);
}

#[test]
fn every_path_searches_the_same_tree() {
    let mut rng = seeded(4);
    for (empties, depth) in [(50, 7), (34, 8), (16, 16)] {
        let task = Task { depth, ..solve(played_board(&mut rng, empties)) };
        let summary = |cpu| {
            let result = run(&mut searcher(cpu, SMALL_TABLE, 1), task);
            (result.moves[0].square, result.moves[0].score, result.nodes)
        };
        for cpu in Cpu::available() {
            assert_eq!(summary(cpu), summary(Cpu::Portable));
        }
    }
}

#[test]
fn a_forgetful_searcher_repeats_itself_after_any_number_of_searches() {
    let mut rng = seeded(5);
    let tasks = [(); 12].map(|()| Task { depth: 6, ..solve(played_board(&mut rng, 36)) });
    let mut searcher = searcher(Cpu::current(), 1 << 12, 1);
    let nodes = tasks.map(|task| run(&mut searcher, task).nodes);
    // Some of these gaps wrap the table's 8-bit generation back to its earlier value.
    for others in [0, 1, 210, 232, 238, 244, 256, 600] {
        for _ in 0..others {
            run(&mut searcher, Task { depth: 3, ..solve(played_board(&mut rng, 36)) });
        }
        searcher.forget();
        assert_eq!(tasks.map(|task| run(&mut searcher, task).nodes), nodes, "after {others}");
    }
}

#[test]
fn a_search_cut_short_claims_no_proof_and_spoils_none() {
    let board = played_board(&mut seeded(6), 18);
    let whole = run(&mut searcher(Cpu::current(), SMALL_TABLE, 1), solve(board));
    let mut shared = searcher(Cpu::current(), SMALL_TABLE, 3);
    for nodes in [1, 2_000, whole.nodes / 20] {
        let limits = SearchLimits { nodes: Some(nodes), ..solve(board).limits };
        let result = run(&mut shared, Task { limits, ..solve(board) });
        assert!(board.moves().contains(result.moves[0].square));
        assert!(!result.iteration.is_proof());
    }
    assert_eq!(run(&mut shared, solve(board)).moves[0].score, whole.moves[0].score);
}

#[test]
fn a_limit_stops_a_solve_soon_and_leaves_no_false_bound() {
    let (mut rng, limit) = (seeded(7), 2_000);
    let [mut stopped, mut unbroken] = [(); 2].map(|()| searcher(Cpu::current(), SMALL_TABLE, 1));
    for _ in 0..100 {
        let task = solve(played_board(&mut rng, 14));
        let limits = SearchLimits { nodes: Some(limit), ..task.limits };
        let nodes = run(&mut stopped, Task { limits, ..task }).nodes;
        // Under a millisecond's worth: only a search of 10 squares is not interrupted.
        assert!(nodes < limit + 15_000, "{nodes} for {:?}", task.board);
        let [again, exact] = [&mut stopped, &mut unbroken].map(|it| run(it, task).moves[0].score);
        assert_eq!(again, exact, "{:?}", task.board);
    }
}

#[test]
fn the_best_line_is_as_long_as_the_reported_depth_wherever_a_search_stops() {
    let (mut rng, mut searcher) = (seeded(13), searcher(Cpu::current(), SMALL_TABLE, 1));
    for count in 0..200 {
        let board = played_board(&mut rng, 20 + count % 30);
        let mut task = Task { iterative: true, ..solve(board) };
        task.limits.nodes = Some(1000 + 50 * u64::from(count));
        let result = run(&mut searcher, task);
        if result.moves[0].line.len() < result.iteration.depth as usize {
            assert_eq!(outcome_of(board, &result.moves[0]), result.moves[0].score, "{board:?}");
        }
    }
}

#[test]
fn searches_of_any_two_depths_share_the_table() {
    let mut rng = seeded(14);
    let boards = [(); 8].map(|()| played_board(&mut rng, 40));
    let mut searcher = searcher(Cpu::current(), 16 * SMALL_TABLE, 1);
    for (earlier, later) in [(12, 13), (13, 12)] {
        let [cold, warm] = [1, earlier].map(|depth| {
            let nodes = boards.map(|board| {
                searcher.forget();
                run(&mut searcher, Task { iterative: true, ..Task::new(board, depth) });
                run(&mut searcher, Task { iterative: true, ..Task::new(board, later) }).nodes
            });
            nodes.into_iter().sum::<u64>()
        });
        assert!(4 * warm < 3 * cold, "{warm} nodes after depth {earlier}, and {cold} without");
    }
}

/// With a network that scores every board as even, every static cut holds against a far window.
#[test]
fn more_depth_always_searches_further_than_the_static_evaluation() {
    let board = played_board(&mut seeded(15), 50);
    let mut searcher = Searcher::new(Cpu::current(), blank_weights(), SMALL_TABLE).unwrap();
    let nodes = [8, 12, 28].map(|depth| searcher.null_window(board, depth, 40 * DISC).1);
    assert!(nodes[0] == 2 && nodes[1] > 4 && nodes[2] > 2 * nodes[1], "{nodes:?}");
}

#[test]
fn a_search_that_a_limit_ends_gives_a_legal_line_for_its_move() {
    let (mut searcher, mut rng) = (searcher(Cpu::current(), SMALL_TABLE, 1), seeded(12));
    for count in 0..300 {
        let mut board = played_board(&mut rng, 20 + count % 20);
        let best = best_within(&mut searcher, board, 3000 + 40 * u64::from(count));
        assert_eq!(best.line.squares().next(), Some(best.square));
        assert!(best.line.len() > 1 || best.is_wipeout(), "{board:?}");
        for square in best.line.squares() {
            board = if board.moves().is_empty() { board.pass() } else { board };
            assert!(board.moves().contains(square));
            board = board.play(square);
        }
    }
}

impl Searcher {
    /// The bound and the nodes of one selective null-window search.
    fn null_window(&mut self, board: Board, depth: u32, alpha: Score) -> (Score, u64) {
        let shared = &Shared::new(&self.sigmas, true, solve(board).limits, &self.splits);
        let (isa, table) = (crate::board::Portable, self.table.begin_search(false));
        let mut worker = Worker::new(isa, &self.weights, table, shared, &mut self.threads[0], 0);
        worker.selectivity = Selectivity::MIDGAME;
        let bound = worker.null_window_search(node::Node::new(board, depth), alpha).unwrap();
        (bound, worker.total_nodes())
    }
}

#[test]
fn a_shallow_search_solves_the_last_squares() {
    let (mut searcher, mut rng) = (searcher(Cpu::current(), SMALL_TABLE, 1), seeded(9));
    let mut right = 0;
    for _ in 0..50 {
        let board = played_board(&mut rng, 9);
        let best = run(&mut searcher, Task::new(board, 2)).moves[0];
        assert_eq!(outcome_of(board, &best), best.score);
        right += u32::from(best.score == minimax(board) * DISC);
    }
    // The static cut may still dismiss the best move.
    assert!(right >= 45, "{right}");
}
