//! PGN as Othello sites and Edax write it: tags in brackets, then numbered moves.

use std::collections::BTreeSet;

use nom::bytes::complete::take_while1;
use nom::character::complete::{char, space0};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::syntax::{Syntax, opens_object};
use super::tags::TagFormat::Pgn;
use super::{escape, fen, movetext, property};
use crate::game::{Game, Position};
use crate::notation::limits::{self, RecordText};
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::{GameResult, ParseError, Record, transcript};

pub(super) const SYNTAX: Syntax =
    Syntax { name: "pgn", begins: is_tag_line, read: |line, lines, _| Some(read(line, lines)) };

/// Our tag for a result that `Result` cannot hold.
const FULL_RESULT: &str = "FullResult";
/// The tags that are written from a record's fields.
const OWN_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "Black", "White", "Result", FULL_RESULT, "FEN"];

/// The tags that a game has once, so that a second one begins the next game.
const SINGLE_TAGS: [&str; 3] = ["event", "black", "white"];
/// These do so only after a gap, since some programs double them, as Edax does the date.
const DOUBLED_TAGS: [&str; 4] = ["site", "date", "round", "result"];

fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    delimited((char('['), space0), name, (space0, char('"'))).parse(input)
}

/// A name and its value, still escaped.
type Tag<'a> = (&'a str, &'a str);

fn tag(input: &str) -> IResult<&str, Tag<'_>> {
    let close = preceded(char('"'), (space0, char(']'), space0));
    (tag_name, terminated(escape::until('"'), close)).parse(input)
}

/// Whether a line begins with a tag.
fn is_tag_line(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// The tags of a line, and what follows them.
fn tags(line: &str) -> Result<(Vec<Tag<'_>>, &str), ParseError> {
    // Some sites do not escape the quotes in a name.
    let unescaped = || {
        let (rest, name) = tag_name(line).ok()?;
        Some(("", vec![(name, rest.strip_suffix("\"]")?)]))
    };
    let parsed = many1(tag).parse(line).ok().or_else(unescaped);
    parsed.map(|(rest, tags)| (tags, rest)).ok_or_else(|| ParseError::expected("a tag", line))
}

/// Those of [`SINGLE_TAGS`] and [`DOUBLED_TAGS`] that a line has.
fn usual_tags(line: &str) -> Vec<&'static str> {
    let found = tags(line).map(|(tags, _)| tags).unwrap_or_default();
    let is_found = |usual: &&str| found.iter().any(|(name, _)| name.eq_ignore_ascii_case(usual));
    SINGLE_TAGS.into_iter().chain(DOUBLED_TAGS).filter(is_found).collect()
}

/// Reads the game that `first`, a line of tags, begins.
fn read(first: TextLine, lines: &mut TextLines) -> Result<Record, ParseError> {
    let mut header = RecordText::default();
    let mut moves = Movetext::default();
    // The header's tags so far, and how many lines apart its last two were.
    let (mut seen, mut spacing) = (BTreeSet::new(), 1);
    let mut previous = first.number;
    lines.put_back(first);
    while let Some(line) = moves.next_line(lines)? {
        let text = line.text();
        let is_event = tag_name(text).is_ok_and(|(_, name)| name.eq_ignore_ascii_case("Event"));
        let (usual, gap) = (usual_tags(text), line.number - previous);
        let mut repeats = usual.iter().filter(|&tag| seen.contains(tag));
        let is_repeat = repeats.any(|tag| gap > spacing || SINGLE_TAGS.contains(tag));
        let is_next_game = is_tag_line(text) && (moves.has_begun || is_repeat);
        let is_footer = gap > 1 && !moves.may_go_on_with(text);
        // An unclosed comment must not swallow the next game.
        if is_next_game && (is_event || !moves.in_comment) || is_footer && !is_tag_line(text) {
            lines.put_back(line);
            break;
        }
        if is_tag_line(text) && !moves.in_comment {
            header.push(text);
            seen.extend(usual);
            spacing = gap.max(1);
            moves.push(tags(text).map_or("", |(_, rest)| rest));
        } else if moves.in_comment || !text.starts_with('%') {
            moves.push(text);
        }
        previous = line.number;
    }
    let (header, last_word) = (header.finish()?, moves.result);
    let (mut record, mut results) = (Record::default(), [None, None]);
    for line in header.lines() {
        for (name, value) in tags(line)?.0 {
            apply(&mut record, &mut results, name, value)?;
        }
    }
    let (main_line, whole) = moves.finish()?;
    transcript::extend(&mut record.game, &main_line)?;
    if whole.contains(['{', '(', ';', '$', '!', '?', '+']) {
        record.commentary = movetext::commentary(&record.game, &whole)?;
    }
    match results {
        [_, Some(full)] => record.result = Some(full.parse()?),
        [Some(text), None] => Pgn.read_result(&mut record, ("Result", text), score)?,
        [None, None] => {}
    }
    record.result = record.result.or(last_word);
    Ok(record)
}

/// Applies one tag. The texts of `Result` and [`FULL_RESULT`] are put aside in `results`, since
/// they can be parsed only once the moves are known.
fn apply(
    record: &mut Record,
    results: &mut [Option<String>; 2],
    name: &str,
    value: &str,
) -> Result<(), ParseError> {
    let text = escape::known(value).filter(|_| !is_unknown(value));
    match name.to_ascii_lowercase().as_str() {
        "black" => record.black = text,
        "white" => record.white = text,
        "event" => record.event = text,
        "site" => record.site = text,
        "date" => record.date = record.date.take().or(text),
        "round" if text.is_none() => {}
        "result" => results[0] = results[0].take().or(text),
        "fullresult" => results[1] = text,
        "fen" => record.game = Game::new(fen::parse(value)?),
        _ => Pgn.keep(record, name, escape::plain(value))?,
    }
    Ok(())
}

fn is_unknown(value: &str) -> bool {
    value == "?" || value == "????.??.??"
}

fn score(result: Option<GameResult>) -> String {
    result.map_or_else(|| "*".to_owned(), GameResult::score)
}

/// The text below the tags, while it is gathered.
#[derive(Default)]
struct Movetext {
    whole: RecordText,
    /// The main line, without comments, variations and annotations.
    moves: RecordText,
    result: Option<GameResult>,
    has_begun: bool,
    has_ended: bool,
    in_comment: bool,
    depth: usize,
    deepest: usize,
}

impl Movetext {
    /// The next line that may belong to the game. Only comments may follow its result.
    fn next_line(&self, lines: &mut TextLines) -> Result<Option<TextLine>, ParseError> {
        if !self.has_ended || self.in_comment {
            return lines.next_filled();
        }
        let is_comment = |text: &str| {
            text.starts_with('{')
                && !opens_object(text)
                && (text.ends_with('}') || !text.contains('}'))
        };
        Ok(lines.next_if(|line| is_comment(line.text())))
    }

    /// Whether a line is movetext, even wrong, and not some other text below the game.
    fn may_go_on_with(&self, line: &str) -> bool {
        let word = line.split_whitespace().next().unwrap_or_default();
        self.in_comment
            || self.depth > 0
            || line.starts_with(['{', '(', ';', '$', '*', '%'])
                && property::record_start(line).is_none()
            || transcript::move_number(word).is_some()
            || transcript::is_move_like(word.trim_end_matches(['!', '?']))
            || !transcript::leading(word).0.is_empty()
            || GameResult::parse_score(word).is_some()
    }

    fn push(&mut self, line: &str) {
        self.whole.push(line);
        let main_line = self.main_line(line);
        for word in main_line.split_whitespace().filter(|word| !word.starts_with('$')) {
            self.has_begun = true;
            match GameResult::parse_score(word) {
                None if word != "*" => self.moves.push(word.trim_end_matches(['!', '?'])),
                result => (self.result, self.has_ended) = (result, true),
            }
        }
    }

    fn main_line(&mut self, line: &str) -> String {
        let mut kept = String::new();
        for c in line.chars() {
            match (self.in_comment, c) {
                (_, '{' | '}') => self.in_comment = c == '{',
                (true, _) => {}
                (false, ';') => break,
                (false, '$') if self.depth == 0 => kept.push_str(" $"),
                (false, '(') => self.depth += 1,
                (false, ')') if self.depth > 0 => self.depth -= 1,
                (false, _) if self.depth == 0 => kept.push(c),
                (false, _) => {}
            }
            if matches!(c, '{' | '(') {
                kept.push(' ');
                self.has_begun = true;
                self.deepest = self.deepest.max(self.depth);
            }
        }
        kept
    }

    /// The main line, and the whole text.
    fn finish(self) -> Result<(String, String), ParseError> {
        if self.deepest > limits::NESTING {
            Err(limits::too_deep())
        } else if self.in_comment || self.depth > 0 {
            Err(ParseError::new("truncated: a comment or a variation is not closed"))
        } else {
            Ok((self.moves.finish()?, self.whole.finish()?))
        }
    }
}

/// One game, with a line break after it.
pub(super) fn write(record: &Record) -> String {
    let mut out = String::new();
    let mut tag = |name: &str, value: &str, coded: &str| {
        out.extend(["[", name, " \""]);
        escape::push(&mut out, value, "\"", coded);
        out.push_str("\"]\n");
    };
    let round = Pgn.tags(record).find(|&(name, _)| name == "Round").map(|(_, round)| round);
    let roster = [
        ("Event", record.event.as_deref(), "?"),
        ("Site", record.site.as_deref(), "?"),
        ("Date", record.date.as_deref(), "????.??.??"),
        ("Round", round, "?"),
        ("Black", record.black.as_deref(), "?"),
        ("White", record.white.as_deref(), "?"),
    ];
    for (name, value, unknown) in roster {
        tag(name, value.unwrap_or(unknown), if value.is_some_and(is_unknown) { "?" } else { "" });
    }
    let (score, worded) = (score(record.result), Pgn.worded_result(record, "Result"));
    tag("Result", worded.unwrap_or(&score), "");
    if let Some(full) = record.result
        && worded.is_none()
        && Some(full) != GameResult::parse_score(&score)
    {
        tag(FULL_RESULT, &full.to_string(), "");
    }
    if record.game.start() != Position::START {
        tag("FEN", &fen::write(record.game.start()), "");
    }
    for (name, value) in Pgn.tags(record) {
        if !OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            tag(name, value, "");
        }
    }
    out.push('\n');
    out + &movetext::write(&record.game, &record.commentary) + &score + "\n"
}
