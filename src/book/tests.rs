use super::*;
use crate::board::Symmetry;
use crate::board::testing::{minimax, played_board, seeded};
use crate::game::{Color, Game};
use crate::storage::assets;
use crate::storage::{Fault, FileHeader};

/// After it, Black must pass.
const TO_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

fn game(moves: &str) -> Game {
    moves.parse().unwrap()
}

fn board(moves: &str) -> Board {
    game(moves).position().after_forced_pass().board()
}

/// Sets every missing leaf to the move that `score` likes best.
fn settle(editor: &mut Editor, score: impl Fn(Board, Square) -> i32) {
    for request @ LeafSearch { board, excluded } in editor.pending_searches(1) {
        let squares = (board.moves() & !excluded).into_iter();
        let (score, square) = squares.map(|square| (score(board, square), square)).max().unwrap();
        editor.set_leaf(request, Leaf::new(square, score.into(), 1));
    }
    editor.back_up();
    assert!(editor.pending_searches(1).is_empty());
}

/// Every position of some games. All leaves score -10, but for those in `special`.
fn book_of(games: &[&str], special: (Board, i32)) -> Book {
    let mut editor = Editor::new(Book::default(), 1);
    for &moves in games {
        let played = game(moves);
        editor.add(played.turns().iter().map(|(before, _)| before.board()).chain([board(moves)]));
    }
    let is_special = |board: Board| board.canonical().0 == special.0.canonical().0;
    settle(&mut editor, |board, _| if is_special(board) { special.1 } else { -10 });
    editor.book().clone()
}

/// Each position has its best move's score, and a leaf exactly if a move leaves the book.
fn assert_backed_up(book: &Book) {
    for entry in book.entries() {
        let best = book.scored_steps(entry.board, &entry).map(|(_, score)| score).max();
        assert_eq!((best, book.fresh_leaf(&entry)), (Some(entry.value), entry.leaf));
        let leaves_book = Step::all(entry.board).any(|step| book.linked_score(step).is_none());
        assert_eq!(entry.leaf.is_some(), leaves_book);
    }
}

#[test]
fn growing_a_subtree_searches_only_near_it_and_updates_every_parent_outside_it() {
    let (mut editor, root) = (Editor::new(Book::built_in(), 1), board("f5 d6 c3 d3 c4"));
    assert!(editor.pending_searches(1).is_empty());
    for round in 0..20 {
        let frontier = editor.subtree(root).frontier;
        editor.add(frontier[..10].iter().copied());
        assert!((11..=40).contains(&editor.pending_searches(1).len()));
        settle(&mut editor, |_, square| square.index() as i32 % 9 - round);
        if round % 7 == 0 {
            editor.book();
        }
    }
    let book = Book::decode(&editor.book().encode()[..]).unwrap();
    assert_eq!(book.len(), Book::built_in().len() + 200);
    let is_changed = |old: &Entry| book.find(old.board).unwrap().value != old.value;
    assert!(Book::built_in().entries().filter(is_changed).count() > 100);
    assert_backed_up(&book);
}

#[test]
fn growth_takes_as_many_lookups_in_a_large_book_as_in_a_small_one() {
    let lookups = |unrelated: usize| {
        let (mut book, mut rng) = (book_of(&["f5 d6"], (Board::START, 0)), seeded(2));
        let boards = (0..unrelated).map(|_| played_board(&mut rng, 30).canonical().0);
        let entry = |board: Board| {
            let leaf = Leaf::new(board.moves().into_iter().next()?, 0.0, 1);
            Some(Entry { board, value: leaf.score, leaf: Some(leaf) })
        };
        book.insert(boards.filter_map(entry).collect());
        let mut editor = Editor::new(book, 1);
        for _ in 0..6 {
            editor.add(editor.subtree(board("f5 d6")).frontier);
            settle(&mut editor, |_, square| square.index() as i32 % 7);
        }
        assert!(editor.book().len() > unrelated + 30);
        editor.lookups.get()
    };
    assert_eq!(lookups(5000), lookups(0));
}

fn score_of(book: &Book, moves: &str, name: &str) -> Option<f64> {
    let known = book.moves(board(moves));
    known.iter().find(|known| known.square.to_string() == name).map(|known| known.score)
}

#[test]
fn a_score_is_backed_up_through_a_transposition() {
    let book = book_of(&["f5 d6 c3 d3 c4", "f5 d6 c4 d3"], (board("f5 d6 c3 d3 c4"), -7));
    assert_eq!(score_of(&book, "f5 d6 c3 d3", "c4"), Some(7.0));
    assert_eq!(score_of(&book, "f5 d6 c4 d3", "c3"), Some(7.0));
    assert_eq!(score_of(&book, "f5 d6", "c4"), Some(7.0));
}

#[test]
fn a_pass_keeps_the_sign() {
    let book = book_of(&[TO_A_PASS], (board(TO_A_PASS), 5));
    assert_eq!(score_of(&book, "d3 c3 b3 b2 f5 a3 a1", "c1"), Some(5.0));
    assert_eq!(score_of(&book, "d3 c3 b3 b2 f5 a3", "a1"), Some(-5.0));
    assert!(book.moves(game(TO_A_PASS).position().board()).is_empty());
}

#[test]
fn a_move_that_ends_the_game_has_its_final_score() {
    let book = book_of(&["d3 c3 b3 d2 e1 d6 d7 e3"], (Board::START, 0));
    assert_eq!(score_of(&book, "d3 c3 b3 d2 e1 d6 d7 e3", "f4"), Some(64.0));
}

#[test]
fn every_orientation_has_the_same_moves() {
    let book = book_of(&["f5 d6 c3"], (board("f5 d6"), 3));
    assert_eq!(book.moves(Board::START).len(), 4);
    let original = board("f5 d6");
    assert_eq!(book.moves(original).len(), 2);
    for symmetry in Symmetry::ALL {
        let turn = |known: BookMove| BookMove { square: symmetry.square(known.square), ..known };
        let turned: Vec<_> = book.moves(original).into_iter().map(turn).collect();
        assert_eq!(book.moves(symmetry.board(original)), turned);
    }
}

#[test]
fn a_book_grown_to_the_end_of_the_game_is_exact_whatever_its_searches_said() {
    let mut rng = seeded(8);
    for _ in 0..20 {
        let root = played_board(&mut rng, 6);
        let mut editor = Editor::new(Book::default(), 1);
        let mut frontier = vec![root];
        while !frontier.is_empty() {
            editor.add(frontier);
            settle(&mut editor, |_, square| square.index() as i32 - 32);
            frontier = editor.subtree(root).frontier;
        }
        let book = editor.book().clone();
        assert_eq!(editor.subtree(root).size, book.len());
        assert_eq!(book.moves(root).len(), root.moves().len() as usize);
        for known in book.moves(root) {
            assert_eq!(known.score, f64::from(-minimax(root.play(known.square))));
        }
    }
}

#[test]
fn growth_follows_the_best_line_before_a_losing_one() {
    let book = book_of(&["f5 d6"], (board("f5 d6"), 0));
    let frontier = Editor::new(book, 1).subtree(Board::START).frontier;
    let discs: Vec<_> = frontier.iter().map(|board| 64 - board.empties().len()).collect();
    assert_eq!(discs, [7, 6]);
}

#[test]
fn the_most_played_positions_come_first() {
    let mut popularity = Popularity::default();
    for moves in ["f5 d6 c3", "c4 e3 f6", "f5 f6"] {
        popularity.count(&game(moves)).unwrap();
    }
    let ranked: Vec<_> = popularity.most_played(Board::START).skip(1).collect();
    assert_eq!(ranked, ["f5", "f5 d6", "f5 d6 c3", "f5 f6"].map(|at| board(at).canonical().0));
}

#[test]
fn a_walk_meets_each_position_once_and_goes_through_passes() {
    let book = book_of(&[TO_A_PASS, "f5 d6 c3 d3 c4", "f5 d6 c4 d3"], (Board::START, 0));
    let mut editor = Editor::new(book, 1);
    editor.add([played_board(&mut seeded(1), 30)]);
    let book = editor.book();
    let mut games = Vec::new();
    let Ok(()) = book.walk::<std::convert::Infallible>(|game| {
        games.push(game.clone());
        Ok(())
    });
    assert_eq!(games.len(), book.len());
    let passed = games.iter().find(|game| game.moves().len() == 9).unwrap();
    assert_eq!(passed.position().side_to_move(), Color::White);
}

#[test]
fn the_built_in_book_is_sound_small_and_backed_up() {
    assert!(assets::book().len() < 5_000_000);
    let book = Book::decode(assets::book()).unwrap();
    assert_backed_up(&book);
    assert!(book == Book::built_in());
    assert_eq!(book.len(), Editor::new(book, 1).subtree(Board::START).size);
}

#[test]
fn a_line_that_a_selective_solve_loses_is_worth_its_score() {
    let (mut editor, board) = (Editor::new(Book::default(), 1), played_board(&mut seeded(1), 26));
    assert_eq!(board.empties().len(), 26);
    editor.add([board]);
    let request = editor.pending_searches(1)[0];
    editor.set_leaf(request, Leaf::new(request.board.moves().pop(), -2.0, 26));
    assert_eq!(editor.book().preferences(board, 0.0)[0].1, -2.0);
}

#[cfg(feature = "cli")]
#[test]
fn a_pruned_book_keeps_the_value_of_each_position_and_the_most_played_line() {
    let (whole, line) = (Book::built_in(), "f5 f4 e3 f6 d3");
    let mut popularity = Popularity::default();
    let plain = whole.clone().pruned(30, &popularity);
    popularity.count(&game(line)).unwrap();
    let popular = whole.clone().pruned(30, &popularity);
    assert_eq!([&plain, &popular].map(|it| it.moves(board(line)).is_empty()), [true, false]);
    for book in [plain, popular, whole.clone().pruned(3000, &popularity)] {
        assert_backed_up(&book);
        assert!(book.entries().all(|it| whole.find(it.board).unwrap().value == it.value));
        let reached = Editor::new(book.clone(), 1).subtree(Board::START).size;
        assert!(reached == book.len() && [30, 3000].contains(&reached));
    }
}

#[test]
fn version_1_still_opens() {
    let start = Board::START.canonical().0;
    let square = start.moves().pop().index() as u8;
    let discs = [start.mover().0.to_le_bytes(), start.opponent().0.to_le_bytes()].concat();
    let record = [&discs[..], &[0x6a, 0xff, 0x6a, 0xff, square, 18]].concat();
    let format = FileHeader { magic: *b"OUTFBOOK", version: 1 };
    let book = Book::decode(&format.encode(&record)[..]).unwrap();
    assert_eq!(book.moves(Board::START)[0].score, -1.5);
    assert_eq!(book.depths().collect::<Vec<_>>(), [(start, Some(18))]);
    let fault = |payload: &[u8]| Book::decode(&format.encode(payload)[..]).unwrap_err().to_string();
    assert_eq!(fault(&record.repeat(2)), "it is damaged at position 2");
    assert_eq!(fault(&record[1..]), "it ends inside a position");
    let turned = Entry { board: board("d3"), value: Score::default(), leaf: None };
    assert_ne!(turned.board, turned.board.canonical().0);
    assert_eq!(fault(&turned.encode()), "it is damaged at position 1");
}

#[test]
fn no_cut_or_changed_file_is_taken_for_a_whole_one() {
    let book = book_of(&[TO_A_PASS], (Board::START, 0));
    let (own, edax) = (book.encode(), book.to_edax());
    for file in [&own, &edax] {
        assert_eq!(Book::decode(&file[..]).unwrap(), book);
        assert!((0..file.len()).all(|length| Book::decode(&file[..length]).is_err()));
    }
    let changed = |file: &[u8], at: usize| {
        let mut file = file.to_vec();
        file[at] ^= 0x80;
        Book::decode(&file[..])
    };
    assert!((0..own.len()).all(|at| changed(&own, at).is_err()));
    assert!(matches!(changed(&own, 100), Err(Fault::Damaged)));
    // Edax's format has no checksum, so a change may pass: but it must do no harm.
    for book in (0..edax.len()).filter_map(|at| changed(&edax, at).ok()) {
        let mut editor = Editor::new(book, 1);
        settle(&mut editor, |_, _| 0);
        assert!(editor.book().entries().all(|entry| entry.is_sound()));
    }
}

/// A `book.dat` of positions, each with a value and a leaf's score and square, and no links.
fn edax_file(positions: &[(Board, i16, i8, u8)]) -> Vec<u8> {
    let mut file = b"XADEKOOB\x04\x04".to_vec();
    file.resize(38, 0);
    file.extend((positions.len() as u32).to_le_bytes());
    for &(board, value, score, square) in positions {
        file.extend(
            [board.mover().0, board.opponent().0, 0, 0].map(u64::to_le_bytes).as_flattened(),
        );
        file.extend([value, -64, 64].map(i16::to_le_bytes).as_flattened());
        file.extend([0, 21, score as u8, square]);
    }
    file
}

#[test]
fn edax_s_positions_are_read_in_any_orientation_and_through_a_pass() {
    let (before_pass, c3) = ("d3 c3 b3 b2 f5 a3 a1", 18);
    let file = edax_file(&[
        (board("f5 d6"), -2, -2, c3),
        (board(before_pass), 9, -127, 65),
        (game(TO_A_PASS).position().board(), -9, -9, 64),
    ]);
    let book = Book::decode(&file[..]).unwrap();
    assert_eq!(score_of(&book, "f5 d6", "c3"), Some(-2.0));
    assert_eq!(score_of(&book, "c4 e3", "f6"), Some(-2.0));
    assert_eq!(score_of(&book, before_pass, "c1"), Some(9.0));
}

#[test]
fn a_bad_move_is_not_offered_for_being_the_only_one_known() {
    let file = edax_file(&[(board("f5"), 0, -127, 65), (board("f5 f4"), 6, -127, 65)]);
    assert_eq!(Book::decode(&file[..]).unwrap().moves(board("f5")), []);
}
