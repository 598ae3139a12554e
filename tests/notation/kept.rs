//! What SGF, PGN and GGF hold comes back when that format is written, also through two reviews.
//!
//! The files are made here from a tree, and what comes back is compared with that tree, so the test
//! does not rest on the writers that it checks.

use outflank::notation::{Format, Reader, Record};
use outflank::{Color, Game, Position, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection, option, sample};

use super::only;
use crate::support::{Desk, assert_says};

const SIGNS: [(&str, &str); 6] = [
    ("!", "TE[1]"),
    ("?", "BM[1]"),
    ("!!", "TE[2]"),
    ("??", "BM[2]"),
    ("!?", "IT[]"),
    ("?!", "DO[]"),
];
const WORDS: &[&str] = &[
    "Why",
    "b2",
    "[%clk 0:03:00]",
    "{",
    "}",
    "(",
    ";)",
    "\\",
    "\"",
    "%",
    "1-0",
    "Zoë",
    "高梨",
    "#1",
    "outflank: mine",
    "This blunder",
    "(;GM[2]",
];
const PGN_TAGS: &[&str] =
    &["Round", "BlackElo", "WhiteRating", "TimeControl", "BlackTime", "My_Tag"];
const SGF_TAGS: &[&str] = &["RO", "BR", "TM", "AP", "GN", "GC", "XY"];
const GGF_TAGS: &[&str] = &["RB", "KM", "CO", "ID", "X1"];
const SGF_MARKS: &[&str] = &["BL[12.5]", "TR[aa][bb]", "LB[cc:A]", "N[Key]", "V[-3]"];

#[derive(Clone, Debug)]
struct Node {
    choice: sample::Index,
    sign: Option<usize>,
    comment: Option<String>,
    /// A glyph in PGN, a mark in SGF, and an evaluation and a time in GGF.
    extra: Option<usize>,
    variations: Vec<Vec<Node>>,
}

fn text() -> impl Strategy<Value = String> {
    collection::vec(sample::select(WORDS), 1..4).prop_map(|words| words.join(" "))
}

fn line(depth: u32) -> BoxedStrategy<Vec<Node>> {
    let variations = match depth {
        0 => Just(Vec::new()).boxed(),
        _ => {
            prop_oneof![3 => Just(Vec::new()), 1 => collection::vec(line(depth - 1), 1..3)].boxed()
        }
    };
    let parts =
        (any::<sample::Index>(), option::of(0..6usize), option::of(text()), option::of(0..5usize));
    let node = (parts, variations).prop_map(|((choice, sign, comment, extra), variations)| Node {
        choice,
        sign,
        comment,
        extra,
        variations,
    });
    collection::vec(node, 1..if depth == 2 { 7 } else { 3 }).boxed()
}

/// Each node with its position and move, as far as the mover has one.
fn walk<'a>(start: Position, line: &'a [Node]) -> Vec<(Position, Square, &'a Node)> {
    let mut game = Game::new(start);
    let step = |node: &'a Node| {
        let (position, choice) = (game.position(), node.choice);
        let legal: Vec<_> = position.legal_squares().collect();
        let square = *choice.get(Some(&legal).filter(|it| !it.is_empty())?);
        game.place(square).unwrap();
        Some((position, square, node))
    };
    line.iter().map_while(step).collect()
}

fn pgn_moves(start: Position, line: &[Node], with_glyphs: bool) -> String {
    let mut out = String::new();
    for (position, square, node) in walk(start, line) {
        out += &format!("{square}{} ", node.sign.map_or("", |it| SIGNS[it].0));
        out.extend(node.extra.filter(|_| with_glyphs).map(|it| format!("${} ", 14 + it)));
        out.extend(node.comment.as_ref().map(|text| match text.contains('}') {
            true => format!("; {text}\n"),
            false => format!("{{ {text} }} "),
        }));
        out.extend(
            node.variations.iter().map(|it| format!("( {})", pgn_moves(position, it, with_glyphs))),
        );
    }
    out
}

fn escaped(text: &str, signs: &str) -> String {
    text.chars().flat_map(|c| signs.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn initial(position: Position) -> char {
    if position.side_to_move() == Color::Black { 'B' } else { 'W' }
}

fn sgf_moves(start: Position, line: &[Node]) -> String {
    walk(start, line).into_iter().rfold(String::new(), |rest, (position, square, node)| {
        let point = [square.column(), square.row()].map(|at| char::from(b'a' + at));
        let mut own = format!(";{}[{}]", initial(position), String::from_iter(point));
        own.extend(node.comment.as_ref().map(|it| format!("C[{}]", escaped(it, "\\]"))));
        own.extend(
            [node.extra.map(|it| SGF_MARKS[it]), node.sign.map(|it| SIGNS[it].1)]
                .into_iter()
                .flatten(),
        );
        let others: String =
            node.variations.iter().map(|it| format!("({})", sgf_moves(position, it))).collect();
        if others.is_empty() { own + &rest } else { format!("({own}{rest}){others}") }
    })
}

/// A file, and the pieces of text that must be in every file that is made from it.
fn file(format: Format, values: &[Option<String>], line: &[Node]) -> (String, Vec<String>) {
    let tags = |names: &[&str], write: &dyn Fn(&str, &str) -> String| -> Vec<String> {
        names
            .iter()
            .zip(values)
            .filter_map(|(name, value)| Some(write(name, value.as_ref()?)))
            .collect()
    };
    let start = Position::START;
    match format {
        Format::Pgn => {
            let tags =
                tags(PGN_TAGS, &|name, value| format!("[{name} \"{}\"]\n", escaped(value, "\\\"")));
            (
                format!("[Event \"x\"]\n{}\n1. {}*\n", tags.concat(), pgn_moves(start, line, true)),
                tags,
            )
        }
        Format::Sgf => {
            let tags = tags(SGF_TAGS, &|name, value| format!("{name}[{}]", escaped(value, "\\[]")));
            (format!("(;GM[2]{}{})\n", tags.concat(), sgf_moves(start, line)), tags)
        }
        _ => {
            let plain = |text: &str| text.replace(['\\', '[', ']', ';'], "_");
            let tags = tags(GGF_TAGS, &|name, value| format!("{name}[{}]", plain(value)));
            let mut kept =
                Vec::from_iter(tags.iter().map(|tag| tag.split_once('[').unwrap().1.to_owned()));
            let mut moves = String::new();
            for (position, square, node) in walk(start, line) {
                let (eval, time) =
                    node.extra.map(|it| (format!("-{it}.125"), format!("/{it}.5]"))).unzip();
                let note = format!(
                    "{}{}",
                    eval.clone().unwrap_or_default(),
                    time.as_deref().unwrap_or("]")
                );
                moves += &format!("{}[{square}/{note}", initial(position));
                kept.extend(time);
            }
            kept.push("TI[05:00,N0//02:00]".to_owned());
            let notes = escaped(&pgn_moves(start, line, false), "\\[];").replace('\n', "\\u{a}");
            let head = format!("(;GM[Othello]TI[05:00,N0//02:00]{}", tags.concat());
            (format!("{head}CO[outflank:NOTES={notes}]{moves};)\n"), kept)
        }
    }
}

/// Checks that a record has all of a line. A review may have added to it.
fn assert_has(format: Format, record: &Record, line: &[Node], is_reviewed: bool, is_main: bool) {
    let steps = walk(record.game.start(), line);
    assert!(record.game.moves().eq(steps.iter().map(|step| step.1.into())));
    for ((_, _, node), number) in steps.into_iter().zip(1..) {
        let extra = node.extra.and_then(|it| match format {
            Format::Pgn => Some(format!("${}", 14 + it)),
            Format::Sgf => (SGF_MARKS[it] == "N[Key]").then(|| "Key".to_owned()),
            _ => None,
        });
        let eval = node.extra.filter(|_| format == Format::Ggf && is_reviewed && is_main);
        let eval = eval.map(|it| format!("Recorded evaluation: -{it}.125"));
        let own: Vec<_> = [&extra, &node.comment, &eval].into_iter().flatten().collect();
        let (comments, variations) = (record.comments(number), record.variations(number));
        assert_eq!(comments[..own.len()], own);
        assert!(comments[own.len()..].iter().all(|it| is_reviewed && it.starts_with("outflank: ")));
        let sign = node.sign.map(|it| SIGNS[it].0);
        assert!(record.sign(number) == sign || sign.is_none() && is_reviewed);
        // The variations of a line's first move come back as that line's siblings.
        let lines = if is_main || number > 1 { siblings(&node.variations) } else { Vec::new() };
        assert!((lines.len()..=lines.len() + usize::from(is_reviewed)).contains(&variations.len()));
        for (variation, line) in variations.iter().zip(lines) {
            assert_has(format, variation, line, is_reviewed, false);
        }
    }
}

fn siblings(lines: &[Vec<Node>]) -> Vec<&[Node]> {
    lines
        .iter()
        .flat_map(|line| [&line[..]].into_iter().chain(siblings(&line[0].variations)))
        .collect()
}

fn marks(text: &str) -> Vec<usize> {
    SGF_MARKS.iter().map(|mark| text.matches(mark).count()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_tag_comment_sign_and_variation_outlasts_two_reviews(
        games in collection::vec((collection::vec(option::of(text()), 7), line(2)), 1..40),
    ) {
        let desk = Desk::new();
        for (format, name) in [(Format::Pgn, "pgn"), (Format::Sgf, "sgf"), (Format::Ggf, "ggf")] {
            let files: Vec<_> = games.iter().map(|(tags, line)| file(format, tags, line)).collect();
            let original: String = files.iter().map(|(text, _)| text.as_str()).collect();
            let review = |options, text: &str| {
                desk.run(&format!("review --to {name} --threads 1 --hash 1 {options}"), text)
            };
            let converted = desk.run(&format!("convert --to {name}"), &original);
            let once = review("--depth 1", &original);
            let twice = review("--depth 3", &once);
            prop_assert_eq!(&twice, &review("--depth 3", &original), "the first review leaves no trace");
            for (text, is_reviewed) in [(converted, false), (once, true), (twice, true)] {
                let records: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
                prop_assert_eq!(records.len(), games.len());
                prop_assert_eq!(marks(&text), marks(&original));
                for ((record, (_, line)), (_, kept)) in records.iter().zip(&games).zip(&files) {
                    assert_has(format, record, line, is_reviewed, true);
                    assert_says(&format.write(record), &Vec::from_iter(kept.iter().map(String::as_str)));
                }
            }
        }
    }
}

#[test]
fn the_round_the_ratings_and_xot_cross_between_formats() {
    let pgn = "[Round \"3\"]\n[BlackElo \"1720\"]\n[Variant \"xot\"]\n[Time \"20:13\"]\n1. f5 *";
    let [sgf, ggf] = [Format::Sgf, Format::Ggf].map(|format| format.write(&only(pgn)));
    assert_says(&sgf, &["RO[3]BR[1720]VARIANT[xot]\n"]);
    assert_says(&ggf, &["RB[1720]"]);
    assert_eq!(only(ggf), only(pgn));
}

#[test]
fn a_result_s_words_and_a_comment_s_layout_come_back() {
    assert_says(&Format::Pgn.write(&only("[Result \"33-30\"]\n1. f5")), &["[Result \"33-30\"]"]);
    for part in ["RE[Void]", "RE[B+Resign]", "C[One\n\n  X O\n  O  X]"] {
        assert_says(&Format::Sgf.write(&only(format!("(;GM[2]{part};B[fe])"))), &[part]);
    }
    assert_says(
        &Format::Pgn.write(&only("[Round \"1\"]\n1. f5! $5 $14 +- *")),
        &["f5! $5 $14 {+-}"],
    );
}

#[test]
fn a_record_keeps_its_comments_when_its_game_changes() {
    let mut record = only("[Black \"Ada\"]\n1. {First} f5 d6 {Usual} (1... f4) 2. c3! *");
    let mut moves_after = |game: &str| {
        record.set_game(game.parse().unwrap());
        Format::Pgn.write(&record).split_once("\n\n").unwrap().1.replace('\n', " ")
    };
    assert_says(&moves_after("f5d6c3d3"), &["{First} f5 d6 {Usual} (1... f4) 2. c3! 2... d3 *"]);
    assert_says(&moves_after("f5f6"), &["f6 (1... d6 {Usual} 2. c3! d3) (1... f4) *"]);
    assert_says(&moves_after("f5"), &["1. {First} f5 *"]);
}
