//! JSON: an object for each game. The rows of `solve` and `analyze` read as their positions.

use std::io::BufRead;

use serde::{Deserialize, Serialize};

use super::limits::Gathered;
use super::lines::{Line, Lines};
use super::{GameResult, ParseError, Record, replay, token};
use crate::{Game, Position};

/// A record's fields, as they are written.
#[derive(Serialize)]
pub(crate) struct Fields<'a> {
    start: String,
    moves: Vec<&'static str>,
    position: String,
    black: Option<&'a str>,
    white: Option<&'a str>,
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<&'a str>,
}

impl<'a> From<&'a Record> for Fields<'a> {
    fn from(record: &'a Record) -> Self {
        Self {
            start: record.game.start().to_string(),
            moves: record.game.moves().map(token::name).collect(),
            position: record.position().to_string(),
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            result: record.result.map(|result| result.to_string()),
            date: record.date.as_deref(),
            event: record.event.as_deref(),
            site: record.site.as_deref(),
        }
    }
}

pub(super) fn write(record: &Record) -> String {
    serde_json::to_string(&Fields::from(record)).expect("strings and lists always serialise")
}

#[derive(Deserialize)]
struct Object {
    start: Option<String>,
    #[serde(default)]
    moves: serde_json::Value,
    position: Option<String>,
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    date: Option<String>,
    event: Option<String>,
    site: Option<String>,
}

/// Whether a line begins an object.
pub(super) fn is_object(line: &str) -> bool {
    let inside = line.strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}

/// Reads an object on one line, or one indented over several, as `jq` prints it.
pub(super) fn read(first: Line, lines: &mut Lines<impl BufRead>) -> Result<Record, ParseError> {
    let mut text = Gathered::default();
    text.push(first.text());
    let mut depth = usize::from(first.text() == "{");
    while depth > 0
        && let Some(line) = lines.next_filled()?
    {
        depth += usize::from(line.text().ends_with('{'));
        depth -= usize::from(line.text().starts_with('}'));
        text.push(line.text());
    }
    let text = text.finish()?;
    let object: Object = serde_json::from_str(text.trim_end().trim_end_matches(','))
        .map_err(|error| ParseError::new(format!("bad JSON: {error}")))?;
    let game = object.game()?;
    let Object { black, white, result, date, event, site, .. } = object;
    let result = result.as_deref().and_then(GameResult::parse_any);
    let [black, white, date, event, site] =
        [black, white, date, event, site].map(|text| text.filter(|text| !text.is_empty()));
    Ok(Record { black, white, result, date, event, site, ..game.into() })
}

impl Object {
    fn game(&self) -> Result<Game, ParseError> {
        let board = |line: &Option<String>| line.as_deref().map(str::parse::<Position>).transpose();
        let (start, last) = (board(&self.start)?, board(&self.position)?);
        // In the rows of `analyze`, the list holds objects: candidates, not moves played.
        let moves: Option<Vec<&str>> =
            self.moves.as_array().and_then(|list| list.iter().map(|name| name.as_str()).collect());
        let (start, moves) = match (start, moves, last) {
            (Some(start), Some(moves), _) => (start, moves),
            (None, Some(moves), _) if !moves.is_empty() => (Position::START, moves),
            (None, _, Some(last)) => (last, Vec::new()),
            _ => {
                return Err(ParseError::new(
                    "the object has no list of \"moves\" or lone \"position\"",
                ));
            }
        };
        let mut game = Game::new(start);
        moves.into_iter().try_for_each(|name| replay::play(&mut game, None, name.parse()?))?;
        if last.is_some_and(|last| last.after_forced_pass() != game.position().after_forced_pass())
        {
            return Err(ParseError::new("the \"moves\" do not lead to the \"position\""));
        }
        Ok(game)
    }
}
