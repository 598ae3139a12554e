//! A record as text with nothing lost. No one format holds all of it.

use serde::{Deserialize, Serialize};

use super::{DateOrder, EdaxBookRow, Format, ParseError, Reader, Record, ggf};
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
    score_threshold: Option<i32>,
    /// The level, the leaf or a pass for none, and the score.
    book_line: Option<(u8, Move, i32)>,
    player_numbers: Option<[u16; 2]>,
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
            score_threshold: plain.threshold,
            book_line: (plain.book_line)
                .map(|it| (it.level, it.leaf.map_or(Move::Pass, Move::from), it.score)),
            player_numbers: plain.player_numbers,
        };
        serde_json::to_string(&snapshot).expect("it has no map")
    }

    /// The record whose [`Self::snapshot`] this is.
    pub fn from_snapshot(text: &str) -> Result<Self, ParseError> {
        let damaged = || ParseError::new("the snapshot of a record is damaged");
        let snapshot: Snapshot = serde_json::from_str(text).map_err(|_| damaged())?;
        let is_threshold = |discs: i32| (-64..=64).contains(&discs) && discs % 2 == 0;
        if !snapshot.tags.iter().all(|(name, _)| ggf::is_other_tag(name))
            || !snapshot.score_threshold.is_none_or(is_threshold)
        {
            return Err(damaged());
        }
        let order = |is_first| if is_first { DateOrder::DayFirst } else { DateOrder::MonthFirst };
        let mut record = Self {
            id: snapshot.id,
            tags: snapshot.tags,
            date_order: snapshot.day_first.map(order),
            scores: snapshot.scores,
            threshold: snapshot.score_threshold,
            book_line: (snapshot.book_line).map(|(level, leaf, score)| EdaxBookRow {
                level,
                leaf: leaf.square(),
                score,
            }),
            player_numbers: snapshot.player_numbers,
            ..ggf::parse(&snapshot.ggf)?
        };
        if let Some(sgf) = snapshot.sgf {
            let annotated = Reader::new(sgf.as_bytes()).flatten().next();
            let annotated = annotated.filter(|it| it.game == record.game);
            record.commentary = annotated.ok_or_else(damaged)?.commentary;
        }
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn what_only_one_format_says_is_kept() {
        for leaf in [None, "d3".parse::<Move>().unwrap().square()] {
            let record = Record {
                threshold: Some(-4),
                book_line: Some(EdaxBookRow { level: 21, leaf, score: -2 }),
                player_numbers: Some([7, 1200]),
                .."f5d6".parse::<Game>().unwrap().into()
            };
            assert_eq!(Record::from_snapshot(&record.snapshot()).unwrap(), record);
            assert!(Record::from_snapshot(&record.snapshot().replace(":-4", ":-3")).is_err());
        }
    }
}
