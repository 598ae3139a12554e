//! A repertoire's comments, by position. Square names in them are mapped to the board's
//! orientation.

use std::collections::HashMap;

use crate::board::{Square, Symmetry};
use crate::book::PositionKey;
use crate::game::{Game, Position};
use crate::notation::{Commentary, Record};

/// Each text with the board that it was written for.
#[derive(Debug, Default)]
pub(super) struct Comments(HashMap<PositionKey, Vec<(Position, String)>>);

impl Comments {
    pub fn of(records: &[Record]) -> Self {
        let mut comments = Self::default();
        for Record { game, commentary, .. } in records {
            comments.add(game.start(), commentary, 0);
            comments.add_line(game, commentary);
            for line in commentary.lines() {
                // A variation's opening comment is about its first move.
                after_each_move(&line.game).take(1).for_each(|it| {
                    comments.add(it, &line.commentary, 0);
                });
                comments.add_line(&line.game, &line.commentary);
            }
        }
        comments
    }

    fn add_line(&mut self, game: &Game, commentary: &Commentary) {
        if !commentary.is_empty() {
            after_each_move(game).zip(1..).for_each(|(it, disc)| self.add(it, commentary, disc));
        }
    }

    fn add(&mut self, position: Position, commentary: &Commentary, disc: usize) {
        if let Some(note) = commentary.get(disc).filter(|it| !it.comments.is_empty()) {
            let texts = self.0.entry(PositionKey::of(&position)).or_default();
            texts.push((position, note.comments.join("\n")));
        }
    }

    /// All that is written about a position, for the board as it is given.
    pub fn at(&self, position: Position) -> String {
        let mut texts = Vec::new();
        for (written, text) in self.0.get(&PositionKey::of(&position)).into_iter().flatten() {
            let text = turn_squares(text, symmetry_between(*written, position));
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        texts.join("\n")
    }
}

/// A three-way merge: `was` is the base, `text` this edit, and `now` what is stored.
pub(super) fn merge_comment(now: &str, was: &str, text: &str) -> String {
    let [was, text] = [was, text].map(|typed| {
        let mut stored = Commentary::default();
        stored.comment(0, typed);
        stored.at(0).comments.join("\n")
    });
    if now == was || now == text {
        return text;
    }
    // A dialog saves at each pause, so `was` may already follow the other writer's text.
    let others = now.strip_suffix(&format!("\n{was}")).unwrap_or(now);
    if others.ends_with(&format!("\n{text}")) { others.into() } else { format!("{others}\n{text}") }
}

fn after_each_move(game: &Game) -> impl Iterator<Item = Position> {
    game.placements().map(|(from, square)| from.play(square.into()).expect("it was played"))
}

/// The symmetry that maps `from` to `to`. If several do, the identity is preferred.
pub(super) fn symmetry_between(from: Position, to: Position) -> Symmetry {
    let (from, to) = (from.after_forced_pass().board(), to.after_forced_pass().board());
    Symmetry::ALL.into_iter().find(|it| it.board(from) == to).expect("they are images")
}

/// Applies a symmetry to each word that is a square or a transcript, such as `C4` or `f5d6`.
pub(super) fn turn_squares(text: &str, symmetry: Symmetry) -> String {
    let turn = |pair: &[u8]| {
        let &[column, row] = pair else { return None };
        let (x, y) = (column.to_ascii_lowercase().checked_sub(b'a')?, row.checked_sub(b'1')?);
        let name = symmetry.square(Square::new(x, y)?).to_string();
        Some(if column.is_ascii_uppercase() { name.to_uppercase() } else { name })
    };
    let is_gap = |c: char| !c.is_ascii_alphanumeric();
    let piece = |piece: &str| {
        let (word, gap) = piece.split_at(piece.find(is_gap).unwrap_or(piece.len()));
        let turned: Option<String> = word.as_bytes().chunks(2).map(turn).collect();
        turned.unwrap_or_else(|| word.to_owned()) + gap
    };
    text.split_inclusive(is_gap).map(piece).collect()
}
