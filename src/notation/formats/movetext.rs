//! PGN's moves with their comments and variations: `1. f5 d6?! {Why?} (1... f6) 2. c3`. GGF and JSON,
//! which have neither, carry this text.

use std::fmt::Write;

use crate::game::{Game, Move};
use crate::notation::collector::Collector;
use crate::notation::commentary::{Commentary, SIGNS};
use crate::notation::{Annotation, ParseError, token, transcript};

const MOVES_PER_LINE: usize = 14;

/// The commentary in a text, whose main line must be this game.
pub(super) fn commentary(game: &Game, mut text: &str) -> Result<Commentary, ParseError> {
    let mut collector = Collector::new(game.start());
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        text = match first {
            '{' | ';' => {
                let end = if first == '{' { '}' } else { '\n' };
                let (comment, rest) = rest.split_once(end).unwrap_or((rest, ""));
                collector.comment(&one_line(comment));
                rest
            }
            '(' => {
                let last = collector.discs();
                collector.open(last);
                rest
            }
            ')' => {
                collector.close();
                rest
            }
            _ if first == '}' || first.is_whitespace() => rest,
            _ => {
                let end = rest.find(|c: char| c.is_whitespace() || "{};()$".contains(c));
                let (word, rest) = text.split_at(first.len_utf8() + end.unwrap_or(rest.len()));
                read_word(&mut collector, word);
                rest
            }
        };
    }
    collector.finish(game).ok_or_else(|| ParseError::new("the comments are about other moves"))
}

/// Replaces each run of white space with one space, as PGN does.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// The number of a numeric annotation glyph (NAG), such as `$14`.
fn glyph(word: &str) -> Option<usize> {
    word.strip_prefix('$')?.parse().ok()
}

/// A glyph that is not the move's one sign is kept as a comment.
fn read_word(collector: &mut Collector, word: &str) {
    let put_sign = |collector: &mut Collector, place: Option<usize>, text: &str| match place {
        Some(place) if collector.sign(SIGNS[place]) => {}
        Some(place) => collector.comment(&format!("${}", place + 1)),
        None => collector.comment(text),
    };
    if word.starts_with('$') || word.contains('+') && !word.contains(char::is_alphanumeric) {
        let place = glyph(word).and_then(|number| number.checked_sub(1));
        return put_sign(collector, place.filter(|&place| place < SIGNS.len()), word);
    }
    let bare = word.trim_end_matches(['!', '?']);
    match transcript::leading(&token::half_width(bare)) {
        (moves, "") => moves.into_iter().for_each(|played| collector.play(None, played)),
        _ => return collector.unplayable(word),
    }
    let sign = &word[bare.len()..];
    put_sign(collector, SIGNS.iter().position(|&known| known == sign), sign);
}

/// The moves, with a space or a line break after the last.
pub(super) fn write(game: &Game, commentary: &Commentary) -> String {
    let mut out = String::new();
    push_line(&mut out, game, commentary, 0, Some('\n'));
    out
}

/// The movetext on one line, or `None` if there is no commentary.
pub(super) fn if_annotated(game: &Game, commentary: &Commentary) -> Option<String> {
    commentary.has_text().then(|| {
        let mut out = String::new();
        push_line(&mut out, game, commentary, 0, Some(' '));
        out.trim_end().to_owned()
    })
}

fn push_comments(out: &mut String, annotation: &Annotation) {
    for text in annotation.texts().map(one_line).filter(|text| !text.is_empty()) {
        match glyph(&text) {
            Some(number) if number > SIGNS.len() || !annotation.sign.is_empty() => {
                out.extend([&text, " "]);
            }
            // Braces have no escape, so this is a comment to the end of the line.
            _ if text.contains('}') => out.extend(["; ", &text, "\n "]),
            _ => out.extend(["{", &text, "} "]),
        }
    }
}

/// `first` is the number of turns that lead to the line. Only the main line has rows, each ended by
/// `row_end`.
fn push_line(
    out: &mut String,
    game: &Game,
    commentary: &Commentary,
    first: usize,
    row_end: Option<char>,
) {
    // Writing to a string cannot fail.
    let push_number = |out: &mut String, turn: usize| {
        let _ =
            write!(out, "{}{} ", turn / 2 + 1, if turn.is_multiple_of(2) { "." } else { "..." });
    };
    let annotation = |disc| commentary.get(disc).filter(|it| it.has_text());
    // The number comes first, so that no comment can make the line look like another format.
    if !game.turns().is_empty() || annotation(0).is_some() {
        push_number(out, first);
    }
    annotation(0).into_iter().for_each(|annotation| push_comments(out, annotation));
    let (mut disc, mut in_row) = (0, 0);
    for (&(position, played), turn) in game.turns().iter().zip(first..) {
        if turn > first && (turn.is_multiple_of(2) || row_end.is_some() && in_row == 0) {
            push_number(out, turn);
        }
        disc += usize::from(played != Move::Pass);
        let annotation = annotation(disc).filter(|_| played != Move::Pass);
        // PlayOK's spelling of a pass, and the only one that Edax reads.
        out.push_str(if played == Move::Pass { "--" } else { token::name(played) });
        out.extend([annotation.map_or("", |it| it.sign), " "]);
        if let Some(annotation) = annotation {
            push_comments(out, annotation);
            for line in annotation.variations_from(position) {
                out.push('(');
                push_line(out, &line.game, &line.commentary, turn, None);
                out.pop();
                out.push_str(") ");
            }
        }
        in_row += 1;
        if row_end.is_some() && (in_row == MOVES_PER_LINE || annotation.is_some()) {
            out.pop();
            out.extend(row_end.filter(|_| !out.ends_with('\n')));
            in_row = 0;
        }
    }
}
