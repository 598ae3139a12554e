use super::{Edit, RepertoireFile, write};
use crate::game::{Color, Game, Position};
use crate::notation::Format;

fn game(moves: &str) -> Game {
    moves.parse().unwrap()
}

fn at(moves: &str) -> Position {
    game(moves).position()
}

fn black(moves: &str) -> RepertoireFile {
    RepertoireFile::read(pgn(moves).as_bytes(), Color::Black).unwrap()
}

fn pgn(moves: &str) -> String {
    format!("[Repertoire \"black\"]\n\n{moves} *\n")
}

/// The file as it is read again after an edit.
fn edited(file: &RepertoireFile, edit: Edit) -> RepertoireFile {
    let text = write(&file.edited(edit).unwrap(), Format::Sgf);
    RepertoireFile::read(text.as_bytes(), file.color).unwrap()
}

/// Without the tags and the numbers.
fn movetext(file: &RepertoireFile) -> String {
    let text = write(&file.records, Format::Pgn).replace('(', "( ");
    let words = text.lines().filter(|row| !row.starts_with('[')).flat_map(str::split_whitespace);
    let words: Vec<_> = words.filter(|it| !it.ends_with(['.', '*'])).collect();
    words.join(" ").replace("( ", "(")
}

#[test]
fn a_line_is_added_in_the_files_orientation_and_through_a_pass() {
    let file = edited(&RepertoireFile::empty(Color::Black), Edit::AddLine(game("d3c3b3")));
    let file = edited(&file, Edit::AddLine(game("e6f6g6g7c4h6h8f8d6")));
    assert_eq!(movetext(&file), "d3 c3 b3 b2 f5 a3 a1 c1 -- e3");
    let file = edited(&file, Edit::AddLine(game("d3c3b3b2f5a3a1c1f6")));
    assert!(movetext(&file).ends_with("e3 (f6)"), "{}", movetext(&file));
    assert!(file.has_line(&game("e6f6g6g7c4h6h8f8c3")) && !file.has_line(&game("d3c5")));
}

#[test]
fn adding_a_move_takes_back_the_players_warning_and_not_a_sign_of_the_opponents() {
    let file = black("1. f5 f4? 2. e3 (2. d3? {No})");
    let moves = file.moves(at("f5f4"));
    assert!(!moves[0].is_avoided && moves[1].is_avoided && moves[1].comment == "No");
    assert_eq!(movetext(&edited(&file, Edit::AddLine(game("f5f4d3")))), "f5 f4? e3 (d3 {No})");
}

#[test]
fn a_removed_line_leaves_what_another_order_reaches() {
    let file = black("1. f5 d6 2. c3 {Goes} (2. c4 d3 3. c3) d3 3. c4 {Tiger} f4 4. f6! (4. c5?)");
    let file = edited(&file, Edit::Remove(game("c4e3f6")));
    assert_eq!(movetext(&file), "f5 d6 c4 d3 c3 {Tiger} f4 f6! (c5?)");
    assert_eq!(edited(&file, Edit::Remove(game("e6"))).records, []);
}

#[test]
fn a_comments_squares_turn_with_the_board() {
    let file = black("1. f5 d6 {Then C3, or c5f4; not c33, é5 or ABC3. 次はc4} 2. c3");
    assert_eq!(file.comment(at("c4e3")), "Then F6, or f4c5; not c33, é5 or ABC3. 次はf5");
    let comment = |was: &str, text: &str| {
        let (position, was, text) = (at("c4e3f6"), was.to_owned(), text.to_owned());
        Edit::Comment { position, was, text }
    };
    let file = edited(&file, comment("", "Expect e6"));
    assert_eq!(file.comment(at("f5d6c3")), "Expect d3");
    // The second writer had not seen the first.
    let file = edited(&file, comment("", "Mine"));
    assert_eq!(file.comment(at("c4e3f6")), "Expect e6\nMine");
    let typed_on = edited(&file, comment("Mine", "Mine\ttoo"));
    let typed_on = edited(&typed_on, comment("Mine\ttoo", "Mine\ttoo!"));
    assert_eq!(typed_on.comment(at("c4e3f6")), "Expect e6\nMine too!");
    assert_eq!(edited(&file, comment("Expect e6\nMine", "")).comment(at("f5d6c3")), "");
}

#[test]
fn a_merge_adds_what_is_lacking_once_and_takes_nothing() {
    let file = black("1. f5 d6 ({Rare} 1... f4) 2. c3 {Mine}");
    let other = || Edit::Merge(pgn("1. c4 e3 (1... c3 2. d3) 2. f6? {Watch e6}").into());
    let merged = edited(&file, other());
    assert_eq!(movetext(&merged), "f5 d6 ({Rare} f4) (f6 e6) c3 {Mine} {Watch d3}");
    assert_eq!(edited(&merged, other()).records, merged.records);
    for (text, cause) in
        [(pgn("1. f5 a1"), "a1"), (pgn("1. f5").replace("black", "white"), "White")]
    {
        let fault = file.edited(Edit::Merge(text.into())).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_merged_comment_keeps_the_lines_that_it_repeats() {
    let text = "Against Ada:\nplay fast\n\nAgainst Bo:\nplay fast";
    let other = || Edit::Merge(format!("(;GM[2]REPERTOIRE[black];B[fe]C[{text}])").into());
    let merged = edited(&edited(&black("1. f5"), other()), other());
    assert_eq!(merged.comment(at("f5")), text);
}
