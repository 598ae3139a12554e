//! One colour's repertoire as the board page uses it: its records, and indices into them.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use serde::Serialize;

use super::comments::{Comments, merge_comment};
use super::outline::Outline;
use crate::board::{Square, Symmetry};
use crate::book::{PositionKey, Repertoire};
use crate::game::{Color, Game, Position};
use crate::notation::{Format, Reader, Record};
use crate::storage::Fault;

#[derive(Debug)]
pub(crate) struct RepertoireFile {
    pub color: Color,
    pub lines: Repertoire,
    pub records: Vec<Record>,
    comments: Comments,
    /// The positions in which the player has a move, the nearest to a start first.
    pub to_learn: Vec<PositionKey>,
    /// The position before each in the first line that reaches it. A start has none.
    parents: HashMap<PositionKey, Option<PositionKey>>,
}

pub(crate) enum Edit {
    AddLine(Game),
    /// The last move of a line, with what follows it.
    Remove(Game),
    /// Replaces a position's comment. If that has changed since it was `was`, appends `text`
    /// instead.
    Comment {
        position: Position,
        was: String,
        text: String,
    },
    /// The lines and comments of another file.
    Merge(Vec<u8>),
}

/// A move that the file has in a position.
#[derive(Debug, Serialize)]
pub(crate) struct WrittenMove {
    #[serde(rename = "move")]
    pub played: Square,
    pub is_avoided: bool,
    /// The number of positions to learn after this move.
    pub positions: usize,
    pub comment: String,
}

impl RepertoireFile {
    pub fn empty(color: Color) -> Self {
        Self::new(Vec::new(), color).expect("it has no line to refuse")
    }

    /// One bad record fails the whole file, since its lines would otherwise be lost silently.
    pub fn read(file: &[u8], color: Color) -> Result<Self, Fault> {
        if file.is_empty() {
            return Ok(Self::empty(color));
        }
        let records = Reader::new(file).map(|it| it.map_err(|why| Fault::invalid(why.to_string())));
        Self::new(records.collect::<Result<_, _>>()?, color)
    }

    fn new(records: Vec<Record>, color: Color) -> Result<Self, Fault> {
        let lines = Repertoire::read(records.iter().cloned().map(Ok), Some(color))?;
        let mut order: Vec<_> = lines.starts().iter().map(PositionKey::of).collect();
        let mut parents: HashMap<_, _> = order.iter().map(|&start| (start, None)).collect();
        let mut done = 0;
        while let Some(&key) = order.get(done) {
            for next in lines.next(key) {
                if let Entry::Vacant(entry) = parents.entry(next) {
                    entry.insert(Some(key));
                    order.push(next);
                }
            }
            done += 1;
        }
        order.retain(|&key| key.mover() == color && lines.next(key).len() > 0);
        let comments = Comments::of(&records);
        Ok(Self { color, lines, records, comments, to_learn: order, parents })
    }

    /// The records after an edit.
    pub fn edited(&self, edit: Edit) -> Result<Vec<Record>, Fault> {
        let mut outline = Outline::new(self.records.clone(), self.color);
        match edit {
            Edit::AddLine(line) => {
                let steps = line.placements().map(|(from, at)| (PositionKey::after(&from, at), at));
                let (path, squares): (Vec<_>, Vec<_>) = steps.unzip();
                outline.add_line(line.start(), &path, &squares);
            }
            Edit::Remove(line) => {
                let last = line.placements().last();
                let (from, square) = last.ok_or(Fault::invalid("there is no move to remove"))?;
                outline.remove(PositionKey::of(&from), PositionKey::after(&from, square));
            }
            Edit::Comment { position, was, text } => {
                let text = merge_comment(&self.comment(position), &was, &text);
                if !outline.set_comment(position, &text) {
                    return Err(Fault::invalid("the position is no longer in the repertoire"));
                }
            }
            Edit::Merge(file) => {
                let records = Self::read(&file, self.color)?.records;
                match self.records.is_empty() {
                    true => outline = Outline::new(records, self.color),
                    false => records.into_iter().for_each(|record| outline.merge(record)),
                }
            }
        }
        Ok(outline.into_records())
    }

    /// The comment on a position, with its square names mapped to the position's orientation.
    pub fn comment(&self, position: Position) -> String {
        self.comments.at(position)
    }

    /// Its moves in a position, and then those to avoid. Mirror images count as one.
    pub fn moves(&self, position: Position) -> Vec<WrittenMove> {
        let (position, key) = (position.after_forced_pass(), PositionKey::of(&position));
        let own = self.lines.moves(&position);
        let is_avoided = |&square: &Square| {
            let next = PositionKey::after(&position, square);
            self.lines.avoids(key, next) && next.move_from(&position, None) == square
        };
        let avoided = position.legal_squares().filter(is_avoided).filter(|it| !own.contains(it));
        let describe = |played: Square| {
            let (next, is_avoided) = (position.play(played.into()).ok()?, !own.contains(&played));
            let later = if is_avoided { Vec::new() } else { self.to_learn_from(next) };
            let comment = self.comment(next);
            Some(WrittenMove { played, is_avoided, positions: later.len(), comment })
        };
        own.iter().copied().chain(avoided).filter_map(describe).collect()
    }

    /// Whether it has each move of a line.
    pub fn has_line(&self, line: &Game) -> bool {
        line.placements().all(|(from, square)| self.answers(from).contains(&square))
    }

    /// Its moves in a position, with their mirror images.
    pub fn answers(&self, position: Position) -> Vec<Square> {
        let own: Vec<_> = self.lines.next(PositionKey::of(&position)).collect();
        let squares = position.after_forced_pass().legal_squares();
        squares.filter(|&square| own.contains(&PositionKey::after(&position, square))).collect()
    }

    pub fn is_to_learn(&self, key: PositionKey) -> bool {
        key.mover() == self.color && self.lines.next(key).len() > 0
    }

    /// The positions to learn from one position on.
    pub fn to_learn_from(&self, position: Position) -> Vec<PositionKey> {
        let mut pending = BTreeSet::from([PositionKey::of(&position)]);
        let all = std::iter::from_fn(|| {
            pending.pop_first().inspect(|&key| pending.extend(self.lines.next(key)))
        });
        all.filter(|&key| self.is_to_learn(key)).collect()
    }

    /// A line to one of the repertoire's positions, under each symmetry that preserves its start.
    /// The standard start has four.
    pub fn lines_to(&self, key: PositionKey) -> Vec<Game> {
        let mut path: Vec<_> = std::iter::successors(Some(key), |it| self.parents[it]).collect();
        let first = path.pop();
        let start = self.lines.starts().iter().find(|it| Some(PositionKey::of(it)) == first);
        let mut line = Game::new(*start.expect("a line has a start"));
        for &next in path.iter().rev() {
            line.place(self.lines.move_to(&line.position(), next)).expect("the move is legal");
        }
        let image = |symmetry: Symmetry| {
            let mut image = Game::new(line.start());
            line.placements().try_for_each(|(_, at)| image.place(symmetry.square(at))).ok()?;
            Some(image)
        };
        let board = line.start().board();
        Symmetry::ALL.into_iter().filter(|it| it.board(board) == board).filter_map(image).collect()
    }
}

pub(crate) fn write(records: &[Record], format: Format) -> String {
    records.iter().map(|it| format.write(it) + "\n").collect()
}
