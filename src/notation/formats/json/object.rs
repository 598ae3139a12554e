//! An object for each game. The rows of `solve` and `analyze` read as their positions, and those of
//! `review` as their games.

use serde::Serialize;
use serde_json::Value;

use crate::game::{Game, Move, Position};
use crate::notation::formats::fields::{
    BLACK, BOARD, ID, MOVES, SIDE, WHITE, plain_name, read_result,
};
use crate::notation::formats::movetext;
use crate::notation::formats::syntax::Parsed;
use crate::notation::{ParseError, Record, replay, token, transcript};

/// A record's fields, as they are written.
#[derive(Serialize)]
pub(crate) struct Fields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    movetext: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_threshold: Option<i32>,
}

impl<'a> From<&'a Record> for Fields<'a> {
    fn from(record: &'a Record) -> Self {
        Self {
            id: record.id.as_deref(),
            start: record.game.start().to_string(),
            moves: record.game.moves().map(token::name).collect(),
            position: record.position().to_string(),
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            result: record.result_field(),
            date: record.date.as_deref(),
            event: record.event.as_deref(),
            site: record.site.as_deref(),
            movetext: movetext::if_annotated(&record.game, &record.commentary),
            score_threshold: record.threshold,
        }
    }
}

pub(in crate::notation::formats) fn write(record: &Record) -> String {
    serde_json::to_string(&Fields::from(record)).expect("strings and lists always serialise")
}

/// A string that is not empty.
pub(super) fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// The record of an object that has moves or a board.
pub(super) fn read(object: &Value) -> Option<Parsed> {
    let members: Vec<_> =
        object.as_object()?.iter().map(|(key, it)| (plain_name(key), it)).collect();
    let named = |name: &str, fits: fn(&Value) -> bool| {
        members.iter().find(|(key, value)| key == name && fits(value)).map(|&(_, value)| value)
    };
    let member = |name: &&str| named(name, |value| value.is_string() || value.is_array());
    let field = |names: &[&str]| names.iter().find_map(member).unwrap_or(&Value::Null);
    let (moves, board) = (member(&"moves").unwrap_or(field(MOVES)), field(BOARD));
    if moves.is_null() && board.is_null() {
        return None;
    }
    let board = position(board, field(SIDE));
    let game = match (position(field(&["start"]), &Value::Null), member(&"position")) {
        // In the board's download, a study may have only variations.
        (None, None) if moves == "" && object["study"].is_object() => Ok(Game::default()),
        (None, None) => game_beside(board, moves),
        (start, _) => game_between(start, moves, board),
    };
    // A name, a date or a result may be a number.
    let scalar = |names: &[&str]| {
        let value =
            names.iter().find_map(|name| named(name, |it| it.is_string() || it.is_number()))?;
        text(value).or_else(|| value.as_number().map(ToString::to_string))
    };
    Some(game.and_then(|game| {
        let movetext = field(&["movetext"]).as_str().map(|text| movetext::commentary(&game, text));
        let mut record = Record {
            id: scalar(ID),
            threshold: threshold(&object["score_threshold"])?,
            black: scalar(BLACK),
            white: scalar(WHITE),
            date: scalar(&["date"]),
            event: scalar(&["event", "tournament"]),
            site: scalar(&["site"]),
            commentary: movetext.transpose()?.unwrap_or_default(),
            ..game.into()
        };
        if object["xot"] == true {
            record.mark_as_xot();
        }
        let [result, winner] = [["result"], ["winner"]].map(|names| scalar(&names));
        read_result(&mut record, result.as_deref(), winner.as_deref()).map(|()| record)
    }))
}

fn threshold(value: &Value) -> Result<Option<i32>, ParseError> {
    match value.as_f64() {
        _ if value.is_null() => Ok(None),
        Some(discs) if discs.abs() <= 64.0 && discs % 2.0 == 0.0 => Ok(Some(discs as i32)),
        _ => {
            Err(ParseError::expected("an even score_threshold from -64 to 64", &value.to_string()))
        }
    }
}

type ParsedPosition = Option<Result<Position, ParseError>>;

/// A board line, or 64 cells in a string or a list of rows with the side beside them.
fn position(board: &Value, side: &Value) -> ParsedPosition {
    let board = match board {
        Value::String(line) => line.clone(),
        Value::Array(_) => board.to_string().replace(['[', ']', '"', ','], ""),
        _ => return None,
    };
    Some(match (board.parse(), side.as_str()) {
        (Err(_), Some(side)) => format!("{board} {side}").parse(),
        (position, _) => position,
    })
}

fn replayed(start: Position, moves: &[Move]) -> Result<Game, ParseError> {
    let mut game = Game::new(start);
    moves.iter().try_for_each(|&played| replay::play(&mut game, None, played)).map(|()| game)
}

fn ends_in(game: &Game, last: Position) -> bool {
    last.after_forced_pass() == game.position().after_forced_pass()
}

/// The game from `start` to `position`, either of which may be missing.
fn game_between(
    start: ParsedPosition,
    moves: &Value,
    last: ParsedPosition,
) -> Result<Game, ParseError> {
    let start = start.or_else(|| position(&moves[0]["position"], &Value::Null)).transpose()?;
    let last = last.transpose()?;
    let game = match (start, played(moves)?, last) {
        (Some(start), Some(moves), _) => replayed(start, &moves)?,
        (None, Some(moves), _) if !moves.is_empty() => replayed(Position::START, &moves)?,
        (None, _, Some(last)) => Game::new(last),
        _ => return Err(no_record()),
    };
    if last.is_some_and(|last| !ends_in(&game, last)) {
        return Err(ParseError::new("the \"moves\" do not lead to the \"position\""));
    }
    Ok(game)
}

/// The game of an object whose `board`, if it has one, may be the first position or the last.
fn game_beside(board: ParsedPosition, moves: &Value) -> Result<Game, ParseError> {
    match (game_between(None, moves, None), board) {
        (Ok(game), Some(Ok(board))) if ends_in(&game, board) => Ok(game),
        (_, Some(Ok(board))) => replayed(board, &played(moves)?.unwrap_or_default()),
        (Err(error), Some(Err(fault))) => Err(if error == no_record() { fault } else { error }),
        (game, _) => game,
    }
}

pub(super) fn no_record() -> ParseError {
    ParseError::new("the JSON has no list of \"moves\" or lone \"position\"")
}

/// The moves of a transcript, a list of names or a review. The objects that `analyze` lists name
/// no colour: they are candidates, not moves played.
fn played(moves: &Value) -> Result<Option<Vec<Move>>, ParseError> {
    fn name(turn: &Value) -> Option<&str> {
        turn.get("color").map_or(turn, |_| &turn["move"]).as_str()
    }
    match moves {
        Value::String(text) => match transcript::leading(&token::half_width(text)) {
            (moves, "") => Ok(Some(moves)),
            (_, rest) => Err(ParseError::expected("a move", rest)),
        },
        Value::Array(turns) => {
            let names: Option<Vec<_>> = turns.iter().map(name).collect();
            names.map(|names| names.into_iter().map(str::parse).collect()).transpose()
        }
        _ => Ok(None),
    }
}
