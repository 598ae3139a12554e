use rand::Rng;

#[cfg(feature = "cli")]
use super::perft::perft;
use super::testing::{played_board, seeded, strewn_board};
use super::*;

/// The rules, square by square.
fn naive_flips(board: Board, square: Square) -> SquareSet {
    let mut flips = SquareSet::EMPTY;
    for (columns, rows) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let mut run = SquareSet::EMPTY;
        let mut next = square.offset(columns, rows);
        while let Some(disc) = next.filter(|&next| board.opponent.contains(next)) {
            run |= disc.set();
            next = disc.offset(columns, rows);
        }
        if next.is_some_and(|next| board.mover.contains(next)) {
            flips |= run;
        }
    }
    flips
}

fn sample_boards() -> impl Iterator<Item = Board> {
    let mut rng = seeded(1);
    (0..20_000).map(move |count| match count % 4 {
        0 => played_board(&mut rng, 1 + count / 4 % 60),
        _ => strewn_board(&mut rng, count % 61),
    })
}

#[test]
fn the_portable_path_follows_the_rules() {
    for board in sample_boards() {
        assert!(!board.moves().intersects(!board.empties()));
        for square in board.empties() {
            let flips = naive_flips(board, square);
            assert_eq!(board.flips(square), flips, "{board:?} {square}");
            assert_eq!(board.moves().contains(square), !flips.is_empty(), "{board:?} {square}");
        }
    }
}

#[test]
fn every_path_agrees_with_the_portable_one() {
    for cpu in Cpu::available() {
        with_isa!(cpu, |isa| for board in sample_boards() {
            assert_eq!(isa.moves(board), board.moves(), "{board:?}");
            assert_eq!(isa.stable_opponents(board), Portable.stable_opponents(board), "{board:?}");
            for square in board.empties() {
                assert_eq!(isa.flips(board, square), board.flips(square), "{board:?} {square}");
            }
        });
    }
}

#[test]
fn the_last_flips_are_counted() {
    let mut rng = seeded(2);
    for _ in 0..20_000 {
        let board = strewn_board(&mut rng, 1);
        let square = board.empties().pop();
        let (last, flips) = (LastSquare::of(square), naive_flips(board, square));
        assert_eq!(last.flip_count(board.mover), flips.len() as i32);
        assert!(flips.is_empty() || last.may_flip(board.opponent));
    }
}

#[test]
fn stable_discs_are_never_turned() {
    fn check(board: Board, stable: SquareSet) {
        for side in [board, board.pass()] {
            for square in side.moves() {
                assert!(!side.flips(square).intersects(stable), "{side:?} {square}");
                check(side.play(square), stable);
            }
        }
    }
    let mut rng = seeded(3);
    let mut found = 0;
    for count in 0..2_000 {
        let empties = rng.random_range(1..=5);
        let make = if count % 2 == 0 { played_board } else { strewn_board };
        let board = make(&mut rng, empties);
        let stable = Portable.stable_opponents(board);
        assert_eq!(stable & board.opponent, stable);
        found += stable.len();
        check(board, stable);
    }
    assert!(found > 20_000, "only {found} stable discs");
}

#[test]
fn symmetries_commute_with_the_rules() {
    let board = played_board(&mut seeded(4), 30);
    for symmetry in Symmetry::ALL {
        let image = symmetry.board(board);
        assert_eq!(image.moves(), symmetry.set(board.moves()));
        assert_eq!(image.canonical().0, board.canonical().0);
        assert_eq!(image == board, symmetry == Symmetry::ALL[0]);
    }
}

#[cfg(feature = "cli")]
#[test]
fn perft_counts_passes_and_finished_games() {
    for cpu in Cpu::available() {
        assert_eq!(perft(cpu, Board::START, 10), 24_571_284);
    }
}
