//! Applies a filter to a stream of records, and counts what it leaves out or doubts.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::filter::{DateFit, GameFilter};
use crate::game::Color;
use crate::notation::{FileNumber, PlayerName, Record, Repeats, excerpt};

#[derive(Default)]
pub(crate) struct Sieve {
    filter: GameFilter,
    /// If it is set, a record that repeats one in another file is dropped.
    pub repeats: Option<Repeats>,
    pub is_out_of_memory: bool,
    /// How many games each player has, until the wanted one is found.
    players: HashMap<String, usize>,
    has_player: bool,
    pub undated: usize,
    /// Games that were taken though their year or month is partly outside the dates.
    pub overlapping: usize,
    pub ambiguous: Doubts,
    pub unreadable: Doubts,
}

/// Games that were left out because their dates may be inside or outside.
#[derive(Default)]
pub(crate) struct Doubts {
    pub count: usize,
    /// Where the first is, and its date.
    pub first: Option<String>,
}

impl Sieve {
    pub fn new(filter: GameFilter) -> Self {
        Self { filter, ..Self::default() }
    }

    pub fn needs_dates(&self) -> bool {
        self.filter.has_dates() || self.repeats.is_some()
    }

    /// Whether a record is wanted. `place` says where it is, for a message.
    pub fn takes(&mut self, record: &Record, file: FileNumber, place: impl Fn() -> String) -> bool {
        let has_side = self.filter.player_sides(record).next().is_some();
        self.has_player |= has_side;
        if !self.has_player {
            for name in [Color::Black, Color::White].into_iter().filter_map(|it| record.player(it))
            {
                *self.players.entry(name.to_owned()).or_default() += 1;
            }
        }
        let reading = self.filter.has_dates().then(|| record.date_reading()).flatten();
        let fit = self.filter.date_fit(reading);
        if !has_side || fit == DateFit::Outside || self.is_repeat(record, file) {
            return false;
        }
        let doubt = |doubts: &mut Doubts, date: &str| {
            doubts.count += 1;
            doubts.first.get_or_insert_with(|| format!("{}: the date {}", place(), excerpt(date)));
        };
        // PGN writes an unknown date as `????.??.??`.
        let text = record.date.as_deref().filter(|text| text.contains(char::is_alphanumeric));
        match (fit, text) {
            (DateFit::Overlapping, _) => self.overlapping += 1,
            (DateFit::Ambiguous, Some(text)) => doubt(&mut self.ambiguous, text),
            (DateFit::Unknown, Some(text)) => doubt(&mut self.unreadable, text),
            (DateFit::Unknown, None) => self.undated += 1,
            _ => {}
        }
        fit.counts()
    }

    fn is_repeat(&mut self, record: &Record, file: FileNumber) -> bool {
        let Some(repeats) = &mut self.repeats else { return false };
        repeats.is_repeat(record, file).unwrap_or_else(|_| {
            self.is_out_of_memory = true;
            true
        })
    }

    /// If the filter's player was in no game, the names that were: first those that hold a word of
    /// the `wanted` one, and then the most frequent.
    pub fn names_instead_of(&self, wanted: &str) -> Option<Vec<&String>> {
        let (player, lower) = (PlayerName::new(wanted), wanted.to_lowercase());
        // The player may have had only the other colour.
        if self.has_player || self.players.keys().any(|name| player.matches(name)) {
            return None;
        }
        let is_unlike =
            |name: &str| !lower.split_whitespace().any(|it| name.to_lowercase().contains(it));
        let mut names: Vec<_> = self.players.keys().collect();
        names.sort_by_cached_key(|&name| (is_unlike(name), Reverse(self.players[name]), name));
        Some(names)
    }
}
