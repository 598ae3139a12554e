//! SGF, the Smart Game Format: `(;GM[2]...;B[fe];W[df])`.

use super::sgf_tree::{self, GAME_INFO, push_point, push_value};
use super::tags::TagFormat::Sgf;
use super::{escape, property};
use crate::board::Square;
use crate::game::{Color, Game, Move, Position};
use crate::notation::{Ending, GameResult, ParseError, Record, replay, token};

const GO: &str = "1";
const OTHELLO: &str = "2";

/// A property's name in upper case, and its values.
type Property<'a> = (String, Vec<&'a str>);

/// Which way the second letter of a point counts the rows.
#[derive(Clone, Copy)]
enum Rows {
    Down,
    Up,
}

/// With `gogui`, Go on an 8x8 board is Othello as GoGui saves it, with row 1 at the bottom.
pub(super) fn parse(text: &str, gogui: bool) -> Result<Record, ParseError> {
    let properties = property::main_line(text)
        .map(|property| property.map(|(name, values)| (property::identifier(name), values)))
        .collect::<Result<Vec<Property>, _>>()?;
    let first = |wanted| properties.iter().find(|(name, _)| name == wanted).map(|(_, v)| v[0]);
    let rows = check_game(first("GM"), first("SZ"), gogui)?;
    let is_move = |(name, _): &Property| name == "B" || name == "W";
    let (setup, play) = properties.split_at(properties.iter().take_while(|p| !is_move(p)).count());
    let opener = play.first().and_then(|(name, _)| name.parse().ok());
    let mut game = Game::new(start(setup, opener, rows)?);
    for property @ (name, values) in play {
        if is_move(property) {
            for value in values {
                replay::play(&mut game, Some(name.parse()?), turn(value, rows)?)?;
            }
        } else if ["AB", "AW", "AE"].contains(&name.as_str()) {
            return Err(ParseError::new(format!("discs are set up ({name}) after a move")));
        }
    }
    let commentary = sgf_tree::commentary(&game, text, |value| turn(value, rows).ok());
    let text = |name| first(name).and_then(escape::known);
    let mut record = Record {
        black: text("PB"),
        white: text("PW"),
        date: text("DT"),
        event: text("EV"),
        site: text("PC"),
        commentary: commentary.ok_or(ParseError::new("a variation is malformed"))?,
        ..game.into()
    };
    for (name, values) in properties.iter().filter(|(name, _)| GAME_INFO.contains(&name.as_str())) {
        values.iter().try_for_each(|value| Sgf.keep(&mut record, name, escape::plain(value)))?;
    }
    match (text(GameResult::FULL_TAG), text("RE")) {
        (Some(full), _) => record.result = Some(full.parse()?),
        (None, Some(text)) => Sgf.read_result(&mut record, ("RE", text), |result| {
            result.map(|result| standard_result(result).to_string()).unwrap_or_default()
        })?,
        (None, None) => {}
    }
    Ok(record)
}

fn check_game(game: Option<&str>, size: Option<&str>, gogui: bool) -> Result<Rows, ParseError> {
    let size = size.map(|size| size.trim().trim_end_matches(":8"));
    match (game.map(str::trim), size) {
        (Some(OTHELLO), None | Some("8")) => Ok(Rows::Down),
        (Some(OTHELLO), Some(size)) => Err(size.parse().map_or_else(
            |_| ParseError::expected("the board size 8", size),
            ParseError::board_size,
        )),
        (Some(GO) | None, Some("8")) if gogui => Ok(Rows::Up),
        (Some(GO), _) => Err(ParseError::new("a Go game (GM[1]), not Othello")),
        (None, _) => Err(ParseError::new("a Go game, not Othello: the record has no GM[2]")),
        (Some(game), _) => Err(ParseError::expected("Othello's game number, GM[2]", game)),
    }
}

/// The standard start, unless the record puts discs on the board.
fn start(setup: &[Property], opener: Option<Color>, rows: Rows) -> Result<Position, ParseError> {
    let has_discs = setup.iter().any(|(name, _)| name == "AB" || name == "AW");
    let mut cells = [None; 64];
    if !has_discs {
        Square::all().for_each(|square| cells[square.index()] = Position::START.cell(square));
    }
    let mut side = None;
    for (name, values) in setup {
        let cell = match name.as_str() {
            "AB" => Some(Color::Black),
            "AW" => Some(Color::White),
            "AE" => None,
            "PL" => {
                side = Some(values[0].parse()?);
                continue;
            }
            _ => continue,
        };
        for value in values {
            rectangle(value, rows)?.for_each(|square| cells[square.index()] = cell);
        }
    }
    let board = Position::from_cells(|square| cells[square.index()], Color::Black);
    let implied = if board == Position::START { Some(Color::Black) } else { opener };
    let side = side.or(implied).ok_or(ParseError::new("no side to move: the record has no PL"))?;
    Ok(board.with_side(side))
}

/// One point, or all between two corners, as in `dd:ee`.
fn rectangle(text: &str, rows: Rows) -> Result<impl Iterator<Item = Square>, ParseError> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = (point(from, rows)?, point(to, rows)?);
    let spans = move |axis: fn(Square) -> u8, square| {
        (axis(from).min(axis(to))..=axis(from).max(axis(to))).contains(&axis(square))
    };
    Ok(Square::all().filter(move |&at| spans(Square::column, at) && spans(Square::row, at)))
}

/// Two letters, as the standard has it, or a square's name, as Edax writes it.
fn point(text: &str, rows: Rows) -> Result<Square, ParseError> {
    let lettered = match (text.trim().to_ascii_lowercase().as_bytes(), rows) {
        (&[column @ b'a'..=b'h', row @ b'a'..=b'h'], Rows::Down) => {
            Square::new(column - b'a', row - b'a')
        }
        (&[column @ b'a'..=b'h', row @ b'a'..=b'h'], Rows::Up) => {
            Square::new(column - b'a', b'h' - row)
        }
        _ => text.parse().ok(),
    };
    lettered.ok_or_else(|| ParseError::expected("a point on the board", text))
}

fn turn(text: &str, rows: Rows) -> Result<Move, ParseError> {
    if text.trim().is_empty() || text.eq_ignore_ascii_case("tt") {
        return Ok(Move::Pass);
    }
    text.parse().or_else(|_| point(text, rows).map(Move::Place))
}

/// One game in Quarry's dialect, with no line break after it.
pub(super) fn write(record: &Record) -> String {
    let mut out = String::from("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    let mut property = |name: &str, value: &str| {
        out.extend([name, "["]);
        escape::push(&mut out, value, "]", "");
        out.push(']');
    };
    record.texts().for_each(|(name, value)| property(name, value));
    if let Some(worded) = Sgf.worded_result(record, "RE") {
        property("RE", worded);
    } else if let Some(result) = record.result {
        let standard = standard_result(result);
        property("RE", &standard.to_string());
        if standard != result {
            property(GameResult::FULL_TAG, &result.to_string());
        }
    }
    let mut last = "";
    for (name, value) in Sgf.tags(record).filter(|(name, _)| GAME_INFO.contains(name)) {
        if name != std::mem::replace(&mut last, name) {
            out.push_str(name);
        }
        push_value(&mut out, value);
    }
    push_start(&mut out, record.game.start());
    sgf_tree::push(&mut out, &record.game, &record.commentary);
    out + ")"
}

/// SGF has a margin or a reason, not both.
fn standard_result(result: GameResult) -> GameResult {
    match (result.winner(), result.ending) {
        (Some(winner), ending @ (Ending::Resigned | Ending::Timeout | Ending::Forfeit)) => {
            GameResult::won_by(winner).with_ending(ending)
        }
        _ => result.with_ending(Ending::Played),
    }
}

fn push_start(out: &mut String, start: Position) {
    out.push('\n');
    for color in [Color::Black, Color::White].into_iter().filter(|&color| start.discs(color) > 0) {
        out.extend(['A', token::initial(color)]);
        let discs = start.with_side(color).board().mover();
        discs.into_iter().for_each(|square| push_point(out, Some(square)));
    }
    if start.empties() == 64 {
        out.push_str("AE[dd:ee]");
    }
    out.extend(['P', 'L', '[', token::initial(start.side_to_move()), ']']);
}
