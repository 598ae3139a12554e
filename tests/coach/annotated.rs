use super::*;
use crate::support::assert_says;

const PGN: &str = "[Black \"Ada\"]\n\n{First} 1. f5 d6?! {Why\nnot [f6]? \\} (1... f6 $1 2. e6 (2. d3 ; Rare\n) f4)\
                   (1... {Or} f4 (1... f6)) 2. c3 (2. c5 a1 {lost}) (not theory) *\n";
const MOVES: &str = "1. {First} f5 d6?! {Why not [f6]? \\} (1... f6! 2. e6 (2. d3 {Rare}) f4) \
                     (1... {Or} f4) (1... f6)\n2. c3 {not theory} (2. c5 {a1 lost})\n*";

fn convert(format: &str, text: &str) -> String {
    Desk::new().run(&format!("convert --to {format}"), text)
}

fn moves_of(text: &str) -> String {
    convert("pgn", text).split_once("\n\n").unwrap().1.trim_end().to_owned()
}

#[test]
fn comments_signs_and_variations_outlast_every_format_of_games() {
    for format in ["pgn", "sgf", "ggf", "json"] {
        assert_eq!(moves_of(&convert(format, PGN)), MOVES, "{format}");
    }
    assert_eq!(moves_of(&PGN.replace('\n', "\r\n")), MOVES);
}

#[test]
fn an_sgf_tree_keeps_its_branches_and_the_text_of_those_that_cannot_be_played() {
    let sgf = "(;GM[2]C[One\ntwo];C[Usual]B[fe](;W[df](;B[cc]BM[2])(;B[ce]))(;W[ff];B[aa]C[No]))";
    let expected = "1. {One} {two} f5 {Usual}\n1... d6 (1... f6 {a1 No})\n2. c3?? (2. c5)\n*";
    assert_eq!(moves_of(sgf), expected);
}

#[test]
fn a_comment_that_looks_like_a_record_stays_a_comment() {
    let sgf = format!("(;GM[2]C[a\n(;GM\\[2\\];B\\[dc\\])\n{{x}} {}];B[fe])", "é\\];)".repeat(200));
    for format in ["pgn", "sgf", "ggf", "json"] {
        let text = convert(format, &sgf);
        assert_eq!(convert("transcript", &text), "f5\n", "{format}");
        assert_eq!(moves_of(&text), moves_of(&sgf), "{format}");
    }
    // Edax reads no longer a value.
    assert!(convert("ggf", &sgf).split(['[', ']']).all(|value| value.len() <= 255));
}

#[test]
fn a_review_adds_to_a_record_and_replaces_only_an_earlier_review() {
    let desk = Desk::new();
    let game = "[Black \"Ada\"]\n\n1. d3 {Mine} c3 (1... c5) 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 *\n";
    for format in ["pgn", "sgf", "ggf"] {
        let command = format!("review --to {format} --no-xot {QUICK}");
        let annotated = desk.run(&command, game);
        let parts = [
            "{Mine}",
            "(1... c5)",
            "e3?",
            "{outflank: +64.0 for Black. This ",
            "(4... ",
            "Black lost",
        ];
        assert_says(&moves_of(&annotated), &parts);
        assert_eq!(convert("transcript", &annotated), "d3c3b3d2e1d6d7e3f4\n");
        assert_eq!(desk.run(&command, &annotated), annotated, "{format}");
    }
    assert_says(&desk.run(&format!("review --to ggf {QUICK}"), game), &["B[F4/64.00]"]);
}

/// Black's b2 is a blunder.
const BLUNDER: &str = "[Black \"Ada\"]\n\n1. f5 d6 2. c3 d3 3. c4 b3 4. b2 *\n";

fn reviewed(options: &str, text: &str) -> String {
    Desk::new().run(&format!("review --to pgn {QUICK} {options}"), text)
}

#[test]
fn a_sign_of_the_player_s_stays_where_the_review_s_goes() {
    let review = reviewed("", BLUNDER);
    let sign = review.split("4. b2").nth(1).unwrap().split(' ').next().unwrap();
    assert!(sign.starts_with('?') && reviewed("--xot", &review).contains("4. b2 "), "{review}");
    let own = format!("b2{sign} {{my note}}");
    assert_says(&reviewed("--xot", &reviewed("", &BLUNDER.replace("b2", &own))), &[&own]);
    let changed = review.replacen(&format!("b2{sign}"), "b2!?", 1);
    assert_says(&reviewed("--xot", &changed), &["b2!?"]);
}

#[test]
fn what_a_person_adds_to_a_review_s_comment_or_line_stays() {
    let review = reviewed("", BLUNDER);
    let comments = review.matches('}').count();
    for edited in [
        review.replace('}', "\nMY NOTE}"),
        review.replace('{', "{MY NOTE "),
        review.replace("outflank: ", "outflank: MY NOTE "),
    ] {
        assert_eq!(reviewed("--xot", &edited).matches("MY NOTE").count(), comments, "{edited}");
    }
    // Other programs join the comments of a move.
    assert_eq!(reviewed("", &review.replace("} {", " ")), review);
    // The last line is cut down to its first move.
    let (before, line) = review.rsplit_once("(4. ").unwrap();
    let first = format!("(4. {}}})", line.split_once('}').unwrap().0);
    assert_says(&reviewed("--xot", &format!("{before}{first} *\n")), &[&first]);
}
