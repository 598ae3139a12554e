//! A game of the open files, in a third of the memory of its record.

use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;

use super::record::GameRecord;

/// A text that many games have, such as a player's name.
pub(super) type Shared = Option<Arc<str>>;

#[derive(Debug)]
pub(super) struct KeptGame {
    pub moves: Box<str>,
    pub black: Shared,
    pub white: Shared,
    pub date: Shared,
    pub result: Shared,
    event: Shared,
    /// All else, which few games have.
    rest: Option<Box<GameRecord>>,
}

impl KeptGame {
    /// `texts` are those that games share so far.
    pub fn new(mut record: GameRecord, texts: &mut HashSet<Arc<str>>) -> Self {
        let GameRecord { moves, black, white, date, result, event, .. } = &mut record;
        let mut share = |text: String| {
            texts.get(text.as_str()).cloned().unwrap_or_else(|| {
                let shared = Arc::from(text);
                texts.insert(Arc::clone(&shared));
                shared
            })
        };
        let [black, white, date, result, event] =
            [black, white, date, result, event].map(|text| text.take().map(&mut share));
        let moves = take(moves).as_str().into();
        let rest = (record != GameRecord::default()).then(|| Box::new(record));
        Self { moves, black, white, date, result, event, rest }
    }

    /// About its memory, without the shared texts.
    pub fn bytes(&self) -> usize {
        const ALLOCATION: usize = 16;
        let of_rest = |rest: &GameRecord| {
            size_of::<GameRecord>() + rest.extras.as_ref().map_or(0, String::capacity)
        };
        size_of::<Self>() + ALLOCATION + self.moves.len() + self.rest.as_deref().map_or(0, of_rest)
    }

    pub fn record(&self) -> GameRecord {
        let [black, white, date, result, event] =
            [&self.black, &self.white, &self.date, &self.result, &self.event]
                .map(|text| text.as_deref().map(str::to_owned));
        let rest = self.rest.as_deref().cloned().unwrap_or_default();
        GameRecord { moves: self.moves.to_string(), black, white, date, result, event, ..rest }
    }
}
