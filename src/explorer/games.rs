//! What the explorer knows of its games beside their moves, with each name stored once.

use std::collections::HashMap;

use super::exploration::ExampleGame;
use crate::game::{Color, Game};
use crate::notation::{Date, DateReading, GameResult, PlayerName, Record};
use crate::system::memory::push_sparingly;

/// A place in [`Games::texts`].
pub(super) type TextId = u32;

/// What a search reads of every game that it finds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub black: Option<TextId>,
    pub white: Option<TextId>,
    pub date: Option<DateReading>,
    /// `None` for an unknown result, and `Some(None)` for a draw.
    pub winner: Option<Option<Color>>,
}

impl Facts {
    pub fn day(&self) -> Option<Date> {
        self.date.map(DateReading::date)
    }
}

/// What only an example needs.
#[derive(Clone, Debug)]
struct Details {
    result: Option<GameResult>,
    date: Option<TextId>,
    event: Option<TextId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Games {
    facts: Vec<Facts>,
    details: Vec<Details>,
    texts: Vec<String>,
    /// Each text as a name, so that no search has to fold them.
    pub names: Vec<PlayerName>,
    ids: HashMap<String, TextId>,
}

impl Games {
    pub fn push(&mut self, record: &Record) {
        let ([black, white], date) =
            ([Color::Black, Color::White].map(|color| record.player(color)), record.shown_date());
        let [black, white, date, event] = [black, white, date.as_deref(), record.event.as_deref()]
            .map(|text| text.map(|text| self.intern(text)));
        let result = record.outcome();
        let winner = result.map(|result| result.winner());
        push_sparingly(
            &mut self.facts,
            Facts { black, white, date: record.date_reading(), winner },
        );
        push_sparingly(&mut self.details, Details { result, date, event });
    }

    fn intern(&mut self, text: &str) -> TextId {
        self.ids.get(text).copied().unwrap_or_else(|| {
            let id = self.texts.len() as TextId;
            self.texts.push(text.to_owned());
            self.names.push(PlayerName::new(text));
            self.ids.insert(text.to_owned(), id);
            id
        })
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn facts(&self, id: usize) -> &Facts {
        &self.facts[id]
    }

    pub fn example(&self, id: usize, game: Game) -> ExampleGame {
        let (facts, details) = (&self.facts[id], &self.details[id]);
        let [black, white, date, event] = [facts.black, facts.white, details.date, details.event]
            .map(|text| text.map(|id| self.texts[id as usize].clone()));
        let result = details.result.map(|result| result.to_string());
        ExampleGame { id, black, white, result, date, event, game }
    }
}
