//! Where a record came from, as rows and messages give it.

use std::path::Path;

use serde::Serialize;

use crate::notation::csv;

/// Where a record is, for people: `games.pgn #3`, with no folder.
pub(super) fn place(source: &str, index: usize) -> String {
    let file = Path::new(source).file_name().filter(|_| !source.starts_with('-'));
    format!("{} #{index}", file.unwrap_or("game".as_ref()).display())
}

/// A position's place in its game.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Turn {
    /// The moves before it, passes included.
    pub ply: usize,
    pub played: Option<String>,
    /// For the side to move, if the game was played to its end.
    pub final_score: Option<i32>,
}

/// The fields that each row begins with.
#[derive(Serialize)]
pub(super) struct Origin<'a> {
    pub source: &'a str,
    pub index: usize,
    #[serde(flatten)]
    pub turn: Option<&'a Turn>,
}

impl Origin<'_> {
    pub fn csv_columns(every_position: bool) -> &'static str {
        if every_position { "source,index,ply,played,final_score" } else { "source,index" }
    }

    pub fn csv_row(&self) -> csv::Row {
        let row = csv::Row::default().text(Some(self.source)).value(self.index);
        let Some(turn) = self.turn else { return row };
        row.value(turn.ply).optional(turn.played.as_ref()).optional(turn.final_score)
    }
}
