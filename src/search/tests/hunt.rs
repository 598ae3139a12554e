//! The hunt for blind spots, which `scripts/hunt.sh` runs. Two judges that cut nothing by the
//! evaluation check the search on positions unlike those of strong play, and the worst are printed.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::wipeouts::{GREEDY_AGAINST_SPARING, solves};
use super::*;
use crate::board::testing::traps;
use crate::eval::{MAX_SCORE, in_discs};

const NODES: u64 = 100_000;
/// The depth of the plain alpha-beta search.
const PLAIN_DEPTH: u32 = 6;
/// The solver judges positions with these empty squares, which get too few nodes for a solve.
const SOLVED_EMPTIES: [u32; 3] = [15, 16, 17];
const NODES_BEFORE_A_SOLVE: u64 = 3_000;

type Source = fn(&mut ChaCha8Rng) -> Vec<Board>;

const SOURCES: [(&str, Source); 7] = [
    ("random", |rng| beginners_game(rng, Board::START, [1.0; 2])),
    ("beginners", |rng| beginners_game(rng, Board::START, [2.5; 2])),
    ("lopsided", |rng| beginners_game(rng, Board::START, GREEDY_AGAINST_SPARING)),
    ("blocked", |rng| {
        let boards = beginners_game(rng, Board::START, GREEDY_AGAINST_SPARING).into_iter();
        boards.filter(|board| board.moves().len().min(board.pass().moves().len()) <= 2).collect()
    }),
    ("passes", |rng| {
        let boards = beginners_game(rng, Board::START, GREEDY_AGAINST_SPARING).into_iter();
        let forces_pass =
            |board: &Board| board.moves().into_iter().any(|at| board.play(at).moves().is_empty());
        boards.filter(forces_pass).collect()
    }),
    ("handicap", |rng| {
        let count = rng.random_range(1..=4);
        let corners: SquareSet = SquareSet::CORNERS.into_iter().take(count).collect();
        let start = Board::new(Board::START.mover() | corners, Board::START.opponent());
        beginners_game(rng, start, [1.0; 2])
    }),
    ("typed", |rng| (15..50).map(|empties| strewn_board(rng, empties)).collect()),
];

/// How many positions each row has.
fn size() -> usize {
    std::env::var("OUTFLANK_HUNT").map_or(100, |count| count.parse().unwrap())
}

fn positions(source: Source, is_wanted: impl Fn(u32) -> bool) -> impl Iterator<Item = Board> {
    let mut rng = seeded(11);
    let draw = move || {
        let boards = source(&mut rng).into_iter();
        boards
            .filter(|board| is_wanted(board.empties().len()) && board.moves().len() > 1)
            .choose(&mut rng)
    };
    std::iter::repeat_with(draw).flatten().take(size())
}

/// Alpha-beta with the network at its leaves, and no other pruning.
fn plain_search(
    weights: &Weights,
    board: Board,
    depth: u32,
    mut alpha: Score,
    beta: Score,
) -> Score {
    let mut children: Vec<_> = board.moves().into_iter().map(|square| board.play(square)).collect();
    if depth == 0 || board.is_over() {
        return weights.static_eval(board).score();
    } else if children.is_empty() {
        return -plain_search(weights, board.pass(), depth, -beta, -alpha);
    } else if depth > 1 {
        children.sort_by_cached_key(|&child| weights.static_eval(child).score());
    }
    for child in children {
        alpha = alpha.max(-plain_search(weights, child, depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Prints the mean and the worst of the score's errors and of the move's losses, by a judge.
fn report(
    title: &str,
    nodes: u64,
    is_wanted: fn(u32) -> bool,
    mut judge: impl FnMut(Board, u32) -> Score,
) {
    println!("{title}\npositions  mean error  worst  mean loss  worst  the worst position");
    let mut searcher = searcher(Cpu::current(), SMALL_TABLE, 1);
    for (name, source) in SOURCES {
        let judged: Vec<_> = positions(source, is_wanted)
            .map(|board| {
                let (best, truth) = (best_within(&mut searcher, board, nodes), judge(board, 0));
                let loss = truth + judge(board.play(best.square), 1);
                assert!(
                    truth < MAX_SCORE || loss < MAX_SCORE,
                    "{board:?} is won, and {} loses",
                    best.square
                );
                ([(best.score - truth).abs(), loss].map(in_discs), board)
            })
            .collect();
        print!("{name:<9}");
        for column in [0, 1] {
            let figures = || judged.iter().map(|(figures, _)| figures[column]);
            print!(
                " {:>10.2} {:>6.1}",
                figures().sum::<f64>() / judged.len() as f64,
                figures().fold(0.0, f64::max)
            );
        }
        let (_, board) =
            judged.iter().max_by(|a, b| (a.0[0] + a.0[1]).total_cmp(&(b.0[0] + b.0[1]))).unwrap();
        let cell = |at| {
            if board.mover().contains(at) {
                'X'
            } else if board.opponent().contains(at) {
                'O'
            } else {
                '-'
            }
        };
        println!("  {} X", (!SquareSet::EMPTY).into_iter().map(cell).collect::<String>());
    }
}

#[test]
#[ignore = "takes minutes; scripts/hunt.sh runs it"]
fn midgames_against_plain_alpha_beta() {
    let weights = Weights::built_in();
    let judge =
        |board, ply| plain_search(&weights, board, PLAIN_DEPTH - ply, -MAX_SCORE, MAX_SCORE);
    report("by plain alpha-beta", NODES, |empties| (24..54).contains(&empties), judge);
}

#[test]
#[ignore = "takes minutes; scripts/hunt.sh runs it"]
fn endgames_against_the_solver() {
    let mut solver = searcher(Cpu::current(), 16 * SMALL_TABLE, 1);
    let judge = |board: Board, _| match board.moves() {
        _ if board.is_over() => board.final_score() * DISC,
        SquareSet::EMPTY => -run(&mut solver, solve(board.pass())).moves[0].score,
        _ => run(&mut solver, solve(board)).moves[0].score,
    };
    report(
        "by the solver",
        NODES_BEFORE_A_SOLVE,
        |empties| SOLVED_EMPTIES.contains(&empties),
        judge,
    );
}

#[test]
#[ignore = "takes minutes; scripts/hunt.sh runs it"]
fn wipeouts_against_brute_force() {
    println!("wipeouts\ngames     plies  count  played  avoided");
    let mut searcher = searcher(Cpu::current(), SMALL_TABLE, 1);
    // Random games have a trap in a thousand, which is too few to seek long ones by brute force.
    let sources =
        [("random", [1.0; 2], 5, size() / 5), ("lopsided", GREEDY_AGAINST_SPARING, 7, size())];
    for (name, greed, longest, count) in sources {
        let traps: Vec<_> = traps(&mut seeded(12), greed, 10, longest).take(count).collect();
        for plies in (3..=longest).step_by(2) {
            let results: Vec<_> = (traps.iter().filter(|trap| trap.plies == plies))
                .map(|&trap| solves(&mut searcher, trap))
                .collect();
            let [played, avoided] =
                [0, 1].map(|part| results.iter().filter(|result| result[part]).count());
            println!("{name:<9} {plies:>5} {:>6} {played:>7} {avoided:>8}", results.len());
            assert_eq!([played, avoided], [results.len(); 2]);
        }
    }
}

/// The worst finds of the hunt with the weights of format version 1, which had seen no such boards.
/// Searches of 10 to 200 million nodes put the moves listed 6 discs or more ahead of all others.
#[test]
fn earlier_finds_get_the_move_of_a_far_longer_search() {
    let mut searcher = searcher(Cpu::current(), SMALL_TABLE, 1);
    for (cells, best) in [
        ("--X---X-OO--O---O--O--------OO---------OOOX--OOOX-O--O-X--------", "a5 h4"),
        ("X------X----------OX------OXXO----OXOX-----OXX----O--X--XO-----X", "d7"),
        ("--XXX----O-X-----OOO-----X-OO---XO-OOO--------------------------", "b6"),
    ] {
        let board = format!("{cells} X").parse::<crate::game::Position>().unwrap().board();
        let played = best_within(&mut searcher, board, NODES).square.to_string();
        assert!(best.contains(&played), "{cells}: {played}");
    }
}
