//! JSON. A record is an object, a list of moves, or a string with a transcript or a board line. The
//! lists and objects around the records are entered and not parsed whole, so they may be of any size.

mod egaroucid;
mod object;
mod quest;
mod span;

#[cfg(feature = "cli")]
pub(crate) use object::Fields;
pub(super) use object::write;

use serde_json::{Deserializer, Value};

use super::syntax::{Block, Parsed, Syntax, opens_object};
use super::{fen, move_list, obf, remark, tree};
use crate::game::Game;
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::{ParseError, Record, token, transcript};
use span::Span;

pub(super) const SYNTAX: Syntax = Syntax {
    name: "json",
    begins,
    read: |line, lines, context| {
        if line.text() == "[" {
            // Before other text, it is only a stray bracket.
            let next = lines.next_if(span::continues)?;
            lines.put_back(next);
        }
        let mut scanner = Scanner::default();
        let start = line.untrimmed().find(['[', '{'])?;
        let record = scanner.read(line.after(start), lines);
        context.block = Some(Box::new(scanner));
        record
    },
};

/// The layouts of an object, in the order in which they are tried.
const LAYOUTS: [fn(&Value) -> Option<Parsed>; 3] = [quest::read, egaroucid::read, object::read];
/// How deeply a record may be nested in lists and objects. Each level scans the text again.
const MAX_DEPTH: usize = 16;
/// The last key in a backup from the board page. The positions and lines under it are not records.
const TRAINING_KEY: &str = "outflankTraining";

fn begins(line: &str) -> bool {
    let inside = line.trim_start_matches(['[', ' ', '\t']);
    opens_object(inside) || line == "[" || line.starts_with('[') && inside.starts_with('"')
}

/// A list or an object that has been entered.
struct Container {
    is_list: bool,
    /// Whether a record has been found in it, or refused.
    has_record: bool,
    /// The error to report if it holds no record. `None` for a container beside the records, such
    /// as a list of players.
    if_empty: Option<ParseError>,
}

#[derive(Default)]
struct Scanner {
    open: Vec<Container>,
    /// The brackets that are open beyond [`MAX_DEPTH`], or in the member [`TRAINING_KEY`].
    too_deep: usize,
    is_in_training: bool,
}

impl Block for Scanner {
    fn claims(&self, line: &TextLine) -> bool {
        !self.open.is_empty() && span::continues(line)
    }

    /// Reads one bracket, string or record, and leaves the rest of the line.
    fn read(&mut self, line: TextLine, lines: &mut TextLines) -> Option<Parsed> {
        let skipped = line.untrimmed().len() - span::skip_scalars(line.untrimmed()).len();
        let line = line.after(skipped);
        let record = match line.untrimmed().bytes().next()? {
            b'{' | b'[' if self.is_in_training => {
                self.too_deep += 1;
                lines.put_back(line.after(1));
                None?
            }
            b'{' | b'[' if self.open.len() == MAX_DEPTH => {
                self.too_deep += 1;
                lines.put_back(line.after(1));
                let cause = format!("the JSON is nested deeper than the limit of {MAX_DEPTH}");
                (self.too_deep == 1).then(|| Err(ParseError::new(cause)))?
            }
            bracket @ (b'{' | b'[') => {
                self.container(bracket == b'[', Span::new(line, lines), lines)?
            }
            b'}' | b']' => {
                lines.put_back(line.after(1));
                self.close()?
            }
            _ => self.string(line, lines)?,
        };
        self.open.iter_mut().for_each(|container| container.has_record = true);
        Some(record)
    }

    fn unclosed(&self) -> Option<ParseError> {
        let bracket = if self.open.last()?.is_list { ']' } else { '}' };
        Some(ParseError::new(format!("bad JSON: truncated, the closing {bracket} is missing")))
    }
}

fn bad(error: serde_json::Error) -> ParseError {
    ParseError::new(format!("bad JSON: {error}"))
}

impl Scanner {
    /// Reads a list or an object that is a record, and enters any other.
    fn container(&mut self, is_list: bool, span: Span, lines: &mut TextLines) -> Option<Parsed> {
        let mut fault = object::no_record();
        let record = if is_list {
            span.text.as_deref().ok().and_then(list_of_moves)
        } else {
            match span.text.clone().and_then(|text| serde_json::from_str(&text).map_err(bad)) {
                Ok(object) => LAYOUTS.iter().find_map(|read| read(&object)),
                Err(error) if span.has_record_key => Some(Err(error)),
                Err(error) => {
                    fault = error;
                    None
                }
            }
        };
        if record.is_some() {
            span.skip(lines);
            return record;
        }
        let is_among_records = match &self.open[..] {
            [] => true,
            [top] => top.is_list,
            [.., parent] => parent.is_list && parent.has_record && !is_list,
        };
        let if_empty = is_among_records.then_some(fault);
        self.open.push(Container { is_list, has_record: false, if_empty });
        span.enter(lines);
        None
    }

    fn close(&mut self) -> Option<Parsed> {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            return None;
        }
        self.is_in_training = false;
        self.open.pop().filter(|container| !container.has_record)?.if_empty.map(Err)
    }

    /// Reads a key or a value, which may be a record.
    fn string(&mut self, line: TextLine, lines: &mut TextLines) -> Option<Parsed> {
        let mut strings = Deserializer::from_str(line.untrimmed()).into_iter::<String>();
        let text = match strings.next()? {
            Ok(text) => text,
            Err(error) => return Some(Err(bad(error))),
        };
        let length = strings.byte_offset();
        lines.put_back(line.after(length));
        self.is_in_training |= self.open.len() == 1 && text == TRAINING_KEY;
        let is_item = self.open.last()?.is_list;
        (self.too_deep == 0).then(|| record_in(token::half_width(&text).trim(), is_item))?
    }
}

/// The game of a list such as `["f5", "d6"]`. `None` for a list of whole games.
fn list_of_moves(list: &str) -> Option<Parsed> {
    let (moves, rest) = transcript::leading(list);
    if moves.is_empty() || !rest.is_empty() || list[1..].contains('[') {
        return None;
    }
    let items = || list.split(',').map(|item| transcript::leading(item).0);
    let is_one_game = items().all(|item| item.len() <= 1)
        || transcript::is_legal(&moves) && !items().all(|item| transcript::is_legal(&item));
    let mut game = Game::default();
    is_one_game.then(|| transcript::extend(&mut game, list).map(|()| game.into()))
}

/// The record in a string. One square is a game only as the item of a list.
fn record_in(text: &str, is_item: bool) -> Option<Parsed> {
    if let Some(board) = obf::find_board(text) {
        Some(obf::parse_with_remark(board))
    } else if let Some(fen) = fen::find(text) {
        Some(fen::parse(fen).map(|position| Game::new(position).into()))
    } else if (tree::SYNTAX.begins)(text) || remark::has_board(text) {
        Some(Err(ParseError::expected("a transcript or a board line in the string", text)))
    } else {
        let moves = move_list::find(text).or(move_list::has_moves(text).then_some(text))?;
        let is_game = remark::squares(moves) > usize::from(!is_item);
        is_game.then(|| moves.parse::<Game>().map(Record::from))
    }
}
