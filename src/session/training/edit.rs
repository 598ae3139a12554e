//! The changes that the page makes to a repertoire.

use serde::Deserialize;

use crate::coach::repertoire::{Edit, Goal, Judge, KnownGames, Plan, RepertoireFile};
use crate::engine::{Engine, Style};
use crate::game::Position;
use crate::notation::Record;
use crate::session::Refusal;
use crate::session::json::Bytes;
use crate::session::library::Library;
use crate::session::record::GameRecord;

/// How many positions one proposal adds.
const PROPOSED_POSITIONS: usize = 25;

#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "camelCase")]
pub(super) enum GivenEdit {
    AddLine {
        line: GameRecord,
    },
    Remove {
        line: GameRecord,
    },
    Comment {
        position: Position,
        was: String,
        text: String,
    },
    Merge {
        data: Bytes,
    },
    /// Answers the likeliest replies of the open files, as `repertoire build` does.
    Propose,
}

impl GivenEdit {
    /// The records after the edit.
    pub fn apply(
        self,
        file: &RepertoireFile,
        engine: &mut Engine,
        library: &Library,
    ) -> Result<Vec<Record>, Refusal> {
        let edit = match self {
            Self::AddLine { line } => Edit::AddLine(line.game()?),
            Self::Remove { line } => Edit::Remove(line.game()?),
            Self::Comment { position, was, text } => Edit::Comment { position, was, text },
            Self::Merge { data } => Edit::Merge(data.0),
            Self::Propose => return propose(file, engine, library),
        };
        Ok(file.edited(edit)?)
    }
}

fn propose(
    file: &RepertoireFile,
    engine: &mut Engine,
    library: &Library,
) -> Result<Vec<Record>, Refusal> {
    let mut games = KnownGames::new(Plan::DEFAULT_MOVES);
    for game in library.games() {
        let GameRecord { start, mut moves, black, white, date, .. } = game.record();
        moves.truncate(2 * (Plan::DEFAULT_MOVES as usize + 1));
        let opening = GameRecord { start, moves, ..GameRecord::default() };
        let record = Record { black, white, date, ..opening.game()?.into() };
        games.add(&record).map_err(Refusal::other)?;
    }
    if games.is_empty() {
        return Err(Refusal::other("open some games first, to show what people play"));
    }
    let goal = Goal { positions: file.to_learn.len() + PROPOSED_POSITIONS, coverage: None };
    let margin = Style::DEFAULT_BOOK_MARGIN;
    let plan = Plan { color: file.color, goal, margin, most_played: false };
    let judge = &mut Judge::new(engine, None, &|| {});
    let proposal = plan.build(&file.lines, file.records.clone(), &games, judge);
    Ok(proposal.map_err(Refusal::other)?.records)
}
