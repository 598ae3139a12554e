//! A record as text with nothing lost. No one format holds all of it.

use serde::{Deserialize, Serialize};

use super::{DateOrder, Format, ParseError, Reader, Record, ggf};
use crate::game::Move;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Snapshot {
    /// The game with its names, result, clocks and times.
    ggf: String,
    /// The game with its commentary, if it has any.
    sgf: Option<String>,
    id: Option<String>,
    tags: Vec<(String, String)>,
    day_first: Option<bool>,
    scores: Vec<(Move, i32)>,
}

impl Record {
    /// The record as text for [`Self::from_snapshot`], to send it to another process or keep it.
    /// Unlike each [`Format`], it has every tag and comment, whichever format they came from.
    ///
    /// ```
    /// use outflank::notation::{Reader, Record};
    /// let pgn = "[Opening \"Cow\"]\n1. f5 {Usual} d6! (1... f6 {Too}) *";
    /// let record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
    /// assert_eq!(Record::from_snapshot(&record.snapshot())?, record);
    /// # Ok::<(), outflank::notation::ParseError>(())
    /// ```
    pub fn snapshot(&self) -> String {
        let mut plain = self.clone();
        let commentary = std::mem::take(&mut plain.commentary);
        let tags = std::mem::take(&mut plain.tags);
        let annotated =
            (!commentary.is_empty()).then(|| Self { commentary, ..self.game.clone().into() });
        let snapshot = Snapshot {
            ggf: ggf::write(&plain),
            sgf: annotated.map(|record| Format::Sgf.write(&record)),
            id: plain.id,
            tags,
            day_first: plain.date_order.map(|order| order == DateOrder::DayFirst),
            scores: plain.scores,
        };
        serde_json::to_string(&snapshot).expect("it has no map")
    }

    /// The record whose [`Self::snapshot`] this is.
    pub fn from_snapshot(text: &str) -> Result<Self, ParseError> {
        let damaged = || ParseError::new("the snapshot of a record is damaged");
        let Snapshot { ggf, sgf, id, tags, day_first, scores } =
            serde_json::from_str(text).map_err(|_| damaged())?;
        if !tags.iter().all(|(name, _)| ggf::is_other_tag(name)) {
            return Err(damaged());
        }
        let order = |is_first| if is_first { DateOrder::DayFirst } else { DateOrder::MonthFirst };
        let mut record =
            Self { id, tags, scores, date_order: day_first.map(order), ..ggf::parse(&ggf)? };
        if let Some(sgf) = sgf {
            let annotated = Reader::new(sgf.as_bytes()).flatten().next();
            let annotated = annotated.filter(|it| it.game == record.game);
            record.commentary = annotated.ok_or_else(damaged)?.commentary;
        }
        Ok(record)
    }
}
