//! GGF, the Generic Game Format of GGS and NBoard: `(;GM[Othello]...B[f5/1.5/2.0];)`.
//!
//! NBoard refuses a game with a tag or a value that it does not know, and Edax one with a long tag.
//! Such a tag is written inside a comment, as `CO[outflank:EV=Club night]`.

use nom::Parser;

use super::ggf_clock::{clock_text, parse_clock, parse_time, rounded_seconds, whole_seconds};
use super::{escape, movetext, property, tags};
use crate::board::Square;
use crate::game::{Color, Game, Move};
use crate::notation::{Ending, GameResult, MoveNote, ParseError, Record, StartingClock};
use crate::notation::{board_line, excerpt, replay, result_text, token};

/// The prefix of a comment that holds a tag.
const EXTRA: &str = "outflank:";
/// The tag that holds comments and variations, as PGN has them. A long text takes several.
const NOTES: &str = "NOTES";
/// Edax reads 255 bytes of a value, and a character may take 6 once it is escaped.
const NOTES_BYTES: usize = 230;
/// The most that Edax reads of a value.
const VALUE_BYTES: usize = 255;
/// The tags for the clock of both sides, of Black, and of White.
const CLOCKS: [&str; 3] = ["TI", "TB", "TW"];
/// Edax's margin for a game with no result.
const NO_MARGIN: f64 = 127.0;

/// Reads one game, from `(;` to `;)`.
pub(crate) fn parse(text: &str) -> Result<Record, ParseError> {
    let Some(body) = text.trim().strip_prefix("(;") else {
        return Err(ParseError::expected("a GGF game, which begins with (;", text));
    };
    let mut rest = body.trim_start();
    let mut record = Record::default();
    while let Ok((next, (name, value))) = (property::name, property::value).parse(rest) {
        let name = name.to_ascii_uppercase();
        let (name, value) =
            (name == "CO").then(|| extra(value)).flatten().unwrap_or((&name, value));
        apply(&mut record, name, value)?;
        rest = next;
    }
    match rest.trim_start_matches(';').trim_start() {
        ")" => Ok(with_commentary(without_plain_clocks(record))),
        _ => Err(ParseError::expected("a GGF tag or the closing ;)", rest)),
    }
}

/// Drops the clocks' tags, unless one says more than a [`StartingClock`] can hold.
fn without_plain_clocks(mut record: Record) -> Record {
    let is_plain = |value: &str| !value.contains(',') && parse_clock(value).is_some();
    if record.tags.iter().all(|(name, value)| !is_clock(name) || is_plain(value)) {
        record.tags.retain(|(name, _)| !is_clock(name));
    }
    record
}

fn is_clock(name: &str) -> bool {
    CLOCKS.contains(&name)
}

/// Turns the [`NOTES`] tags into the commentary, if they are about this game.
fn with_commentary(mut record: Record) -> Record {
    let notes = record.tags.iter().filter(|(name, _)| name == NOTES);
    let text: String = notes.map(|(_, part)| part.as_str()).collect();
    if !text.is_empty()
        && let Ok(commentary) = movetext::commentary(&record.game, &text)
    {
        record.commentary = commentary;
        record.tags.retain(|(name, _)| name != NOTES);
    }
    record
}

/// The values of the [`NOTES`] tags.
fn notes(record: &Record) -> Vec<String> {
    let (mut parts, mut bytes) = (Vec::<String>::new(), NOTES_BYTES);
    for c in movetext::if_annotated(&record.game, &record.commentary).unwrap_or_default().chars() {
        if bytes >= NOTES_BYTES {
            parts.push(String::new());
            bytes = 0;
        }
        bytes += if "[];\\\n".contains(c) { 6 } else { c.len_utf8() };
        parts.last_mut().expect("a part has been begun").push(c);
    }
    parts
}

/// The tag inside a comment, if there is one. Tags for moves, the board or the game type are not
/// accepted there.
fn extra(comment: &str) -> Option<(&str, &str)> {
    let (name, value) = comment.strip_prefix(EXTRA)?.split_once('=')?;
    (tags::is_name(name) && !["B", "W", "BO", "GM"].contains(&name)).then_some((name, value))
}

/// Whether a record can keep a tag of this name beside its fields.
pub(crate) fn is_other_tag(name: &str) -> bool {
    let fields = ["B", "W", "BO", "GM", "PB", "PW", "DT", "EV", "PC", "RE", GameResult::FULL_TAG];
    tags::is_name(name) && !fields.contains(&name)
}

fn apply(record: &mut Record, name: &str, value: &str) -> Result<(), ParseError> {
    match name {
        "B" | "W" => {
            let (played, note) = parse_move(value)?;
            check_note(value, note)?;
            let turns = record.game.turns().len();
            replay::play(&mut record.game, Some(name.parse()?), played)?;
            if record.game.turns().len() > turns {
                record.annotate(note);
            }
        }
        "GM" if ["othello", "reversi"].contains(&value.trim().to_lowercase().as_str()) => {}
        "GM" => return Err(ParseError::new(format!("a game of {}, not Othello", excerpt(value)))),
        "TY" => {
            let kind = escape::plain(value);
            check_type(&kind)?;
            if kind != "8" {
                record.tags.push((name.to_owned(), kind));
            }
        }
        "BO" if record.game.turns().is_empty() => {
            let board = without_size(value)?;
            record.game = Game::new(board.parse()?);
        }
        "BO" => return Err(ParseError::new("the board (BO) comes after a move")),
        "PB" => record.black = escape::known(value),
        "PW" => record.white = escape::known(value),
        "DT" => record.date = escape::known(value),
        "EV" => record.event = escape::known(value),
        "PC" => record.site = escape::known(value),
        "RE" => {
            let result = match parse_result(value) {
                Some(result) => {
                    Some(result).filter(|it| it.margin().map(f64::abs) != Some(NO_MARGIN))
                }
                None => result_text::read(value, record)?,
            };
            record.result = result.or(record.result);
        }
        GameResult::FULL_TAG => record.result = Some(value.parse()?),
        _ => {
            let value = escape::plain(value);
            match name {
                "TI" => [record.black_clock, record.white_clock] = [parse_clock(&value); 2],
                "TB" => record.black_clock = parse_clock(&value),
                "TW" => record.white_clock = parse_clock(&value),
                _ => {}
            }
            tags::push(record, name.to_owned(), value)?;
        }
    }
    Ok(())
}

/// Refuses a move whose evaluation or time was not understood.
fn check_note(text: &str, note: MoveNote) -> Result<(), ParseError> {
    let fields = text.split('/').skip(1).filter(|field| !["", "NaN"].contains(&field.trim()));
    if fields.count() > usize::from(note.eval.is_some()) + usize::from(note.time.is_some()) {
        return Err(ParseError::expected("a move, its evaluation and its seconds", text));
    }
    Ok(())
}

/// What follows the board size that `text` begins with, which must be 8.
fn without_size(text: &str) -> Result<&str, ParseError> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    match text[..text.len() - rest.len()].parse::<u16>() {
        Ok(8) => Ok(rest),
        Ok(size) => Err(ParseError::board_size(size)),
        Err(_) => Err(ParseError::expected("a board size", text)),
    }
}

/// A type is the size among letters, as in `s8r18`. Of the letters only `a` changes the rules.
fn check_type(kind: &str) -> Result<(), ParseError> {
    if kind.contains(['a', 'A']) {
        return Err(ParseError::new(format!("the game type {} is anti-reversi", excerpt(kind))));
    }
    match kind.trim().trim_start_matches(char::is_alphabetic) {
        "" => Ok(()),
        sized => without_size(sized).map(drop),
    }
}

/// Reads the move after NBoard's `move` or `===`, where Edax writes spaces for the slashes.
#[cfg(feature = "cli")]
pub(crate) fn parse_sent_move(text: &str) -> Result<(Move, MoveNote), ParseError> {
    parse_move(&text.split_whitespace().collect::<Vec<_>>().join("/"))
}

/// Reads `move/eval/seconds`. The last two may be missing or empty.
fn parse_move(text: &str) -> Result<(Move, MoveNote), ParseError> {
    let mut fields = text.split('/');
    let played = fields.next().unwrap_or_default().parse()?;
    let eval = fields.next().and_then(token::decimal);
    Ok((played, MoveNote { eval, time: fields.next().and_then(parse_time) }))
}

fn parse_result(text: &str) -> Option<GameResult> {
    let (margin, ending) = text.split_once(':').unwrap_or((text, ""));
    Some(GameResult::from_fraction(token::decimal(margin)?).with_ending(Ending::from_word(ending)?))
}

/// One game on one line, with no line break after it.
pub(crate) fn write(record: &Record) -> String {
    write_with(record, whole_seconds, notes(record), fits)
}

/// The same with every tag, for outflank alone to read.
pub(crate) fn write_whole(record: &Record) -> String {
    write_with(record, whole_seconds, notes(record), |_, _| true)
}

/// The same for an engine's `set game`, with the fractions of a second left in the clocks.
#[cfg(feature = "cli")]
pub(crate) fn write_for_engine(record: &Record) -> String {
    let mut record = record.clone();
    record.tags.retain(|(name, _)| !is_clock(name));
    write_with(&record, |clock| clock, Vec::new(), fits)
}

/// Edax refuses a game with a longer value, so such a tag of another format is dropped.
fn fits(name: &str, value: &str) -> bool {
    !name.contains(':') || EXTRA.len() + name.len() + value.len() < VALUE_BYTES
}

fn write_with(
    record: &Record,
    round: fn(StartingClock) -> StartingClock,
    notes: Vec<String>,
    is_kept: fn(&str, &str) -> bool,
) -> String {
    let mut out = String::from("(;GM[Othello]");
    let mut tag = |name: &str, value: &str| {
        out.extend([name, "["]);
        // NBoard and others look for the end of a game even inside brackets.
        escape::push(&mut out, value, "", if value.contains(";)") { "[];" } else { "[]" });
        out.push(']');
    };
    let (texts, event): (Vec<_>, Vec<_>) = record.texts().partition(|&(name, _)| name != "EV");
    let mut extras: Vec<_> =
        event.into_iter().map(|(name, text)| (name, text.to_owned())).collect();
    texts.into_iter().for_each(|(name, value)| tag(name, value));
    let result = record.result.and_then(margin_text).unwrap_or_else(|| "?".to_owned());
    tag("RE", &result);
    let reads_back = |full: &GameResult| {
        Some(*full) == parse_result(&result) && full.margin().map(f64::abs) != Some(NO_MARGIN)
    };
    if let Some(full) = record.result.filter(|full| !reads_back(full)) {
        extras.push((GameResult::FULL_TAG, full.to_string()));
    }
    let clocks = match (record.black_clock, record.white_clock) {
        _ if record.tags.iter().any(|(name, _)| is_clock(name)) => [("", None); 2],
        (black, white) if black == white => [("TI", black), ("", None)],
        (black, white) => [("TB", black), ("TW", white)],
    };
    for (name, clock) in clocks.into_iter().filter_map(|(name, clock)| Some((name, clock?))) {
        tag(name, &clock_text(round(clock)));
        if round(clock) != clock {
            extras.push((name, clock_text(clock)));
        }
    }
    if !record.tags.iter().any(|(name, value)| name == "TY" && is_standard(name, value)) {
        tag("TY", "8");
    }
    extras.extend(notes.into_iter().map(|part| (NOTES, part)));
    let others = (record.tags.iter().filter(|(name, value)| is_kept(name, value)))
        .map(|(name, value)| (&name[..], &value[..], is_standard(name, value)));
    let extras = extras.iter().map(|(name, value)| (*name, &value[..], false));
    for (name, value, is_standard) in others.chain(extras) {
        if is_standard { tag(name, value) } else { tag("CO", &format!("{EXTRA}{name}={value}")) }
    }
    push_game(&mut out, record);
    out + ";)"
}

/// Whether NBoard reads one of a record's other tags. It knows komi (`KM`, `KB`, `KW` and a type
/// with `k`), but fails on it.
fn is_standard(name: &str, value: &str) -> bool {
    match name {
        "CO" => !value.starts_with(EXTRA),
        "RB" | "RW" => value.parse::<f64>().is_ok() && !value.contains(char::is_alphabetic),
        "TY" => {
            let (kind, discs) = value.split_once('r').unwrap_or((value, "4"));
            kind.trim_matches(['s', 'b', 'w']) == "8" && discs.parse::<u8>().is_ok()
        }
        _ => is_clock(name),
    }
}

fn push_game(out: &mut String, record: &Record) {
    let symbol = |cell| if cell == Some(Color::Black) { '*' } else { board_line::symbol(cell) };
    let start = record.game.start();
    out.push_str("BO[8");
    for square in Square::all() {
        if square.column() == 0 {
            out.push(' ');
        }
        out.push(symbol(start.cell(square)));
    }
    out.extend([' ', symbol(Some(start.side_to_move())), ']']);
    for (turn, &(position, played)) in record.game.turns().iter().enumerate() {
        out.extend([token::initial(position.side_to_move()), '[']);
        push_move(out, played, record.note(turn));
        out.push(']');
    }
}

/// Appends `move/eval/seconds`, as far as the note goes.
pub(crate) fn push_move(out: &mut String, played: Move, note: MoveNote) {
    let name = if played == Move::Pass { "pa" } else { token::name(played) };
    out.extend(name.chars().map(|c| c.to_ascii_uppercase()));
    if note != MoveNote::default() {
        out.push('/');
    }
    if let Some(eval) = note.eval {
        let usual = format!("{eval:.2}");
        out.push_str(&if usual.parse() == Ok(eval) { usual } else { eval.to_string() });
    }
    if let Some(time) = note.time {
        out.push_str(&format!("/{}", rounded_seconds(time)));
    }
}

/// NBoard knows no forfeit and no agreed score.
fn margin_text(result: GameResult) -> Option<String> {
    let margin = result.margin()?;
    let number =
        if margin.fract() == 0.0 { format!("{margin:+.3}") } else { format!("{margin:+}") };
    Some(match result.ending {
        Ending::Played | Ending::Agreed => number,
        Ending::Resigned | Ending::Forfeit => number + ":r",
        Ending::Timeout => number + ":t",
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn seconds(count: f64) -> Duration {
        Duration::from_secs_f64(count)
    }

    #[test]
    fn notes_stay_with_their_moves_over_a_silent_pass() {
        let record = parse("(;B[d3]W[c3/-1,5]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3//2.5];)").unwrap();
        assert_eq!(record.note(1), MoveNote { eval: Some(-1.5), time: None });
        assert_eq!(record.note(8), MoveNote::default());
        assert_eq!(record.note(9), MoveNote { eval: None, time: Some(seconds(2.5)) });
    }

    #[test]
    fn a_line_break_in_the_type_is_not_read_back_as_the_letter_of_anti_reversi() {
        let record = parse("(;TY[s8\nr18]B[f5];)").unwrap();
        assert!(write(&record).contains(r"\u{a}"));
        assert_eq!(parse(&write(&record)), Ok(record));
    }

    #[test]
    fn clocks_notes_and_other_tags_read_back() {
        let text = "(;GM[Othello]RE[-64.000:t]TB[0:10/0:0.25]TW[5:00//2:00]TY[8r12]RB[1720]\
                    ID2[a\\]b]B[f5/1.25/0.5]W[d6//3];)";
        let record = parse(text).unwrap();
        assert_eq!(record.tag("ID2"), Some("a]b"));
        assert_eq!(record.result, Some(GameResult::from_margin(-64).with_ending(Ending::Timeout)));
        assert_eq!(parse(&write(&record)), Ok(record));
    }
}
