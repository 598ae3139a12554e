//! Takes the games that a command's filter asks for, and says what was left out on the way.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{bail, ensure};

use super::filter::FilterArgs;
use super::input::{Dates, Entry, InputArgs, Item, NO_MEMORY, Refusals, tell_repeats};
use super::stderr::tell;
use crate::explorer::{DateFit, GameFilter};
use crate::game::Color;
use crate::notation::{PlayerName, Repeats, excerpt};
use crate::review::counted;
use crate::system::threads::lock;

/// The input may be read on another thread.
pub(super) struct Choice(Arc<Mutex<Chooser>>);

#[derive(Default)]
struct Chooser {
    arguments: FilterArgs,
    filter: GameFilter,
    /// Only in a command that counts games.
    repeats: Option<Repeats>,
    is_out_of_memory: bool,
    /// How many games each player has, until the wanted one is found.
    players: HashMap<String, usize>,
    has_player: bool,
    undated: usize,
    overlapping: usize,
    ambiguous: Doubts,
    unreadable: Doubts,
}

/// Games whose dates leave the answer open.
#[derive(Default)]
struct Doubts {
    count: usize,
    first: Option<String>,
}

impl Choice {
    pub fn new(arguments: &FilterArgs) -> Self {
        let (arguments, filter) = (arguments.clone(), arguments.filter());
        Self(Arc::new(Mutex::new(Chooser { arguments, filter, ..Chooser::default() })))
    }

    /// For a command that counts games: it drops a record that repeats one in another file.
    pub fn counting(arguments: &FilterArgs) -> Self {
        let choice = Self::new(arguments);
        lock(&choice.0).repeats = Some(Repeats::default());
        choice
    }

    /// [`InputArgs::items`], without the games that are not wanted.
    pub fn items(
        &self,
        input: &InputArgs,
        refusals: &Refusals,
        error_rows: bool,
    ) -> impl Iterator<Item = Item> + Send + use<> {
        let (shared, chooser) = (Arc::clone(&self.0), lock(&self.0));
        let are_needed = chooser.filter.has_dates() || chooser.repeats.is_some();
        let dates = Dates { order: chooser.arguments.date_order(), are_needed };
        let items = input.dated_items(refusals, error_rows, dates);
        items.filter(move |item| item.as_ref().map_or(true, |entry| lock(&shared).takes(entry)))
    }

    /// Says what was left out, once the items have been read. A doubtful date is a refusal, and a
    /// `--player` who is in no game an error.
    pub fn finish(self, refusals: &Refusals) -> anyhow::Result<()> {
        let chooser = lock(&self.0);
        ensure!(!chooser.is_out_of_memory, "cannot look for repeated games: {NO_MEMORY}");
        chooser.repeats.iter().for_each(tell_repeats);
        for (count, fate, cause) in [
            (chooser.undated, "left out", "with no date"),
            (chooser.overlapping, "counted", "with only a year or month, partly outside the dates"),
        ] {
            if count > 0 {
                tell(format_args!("{fate} {} {cause}", counted(count, "game")));
            }
        }
        let order = "may have the day or the month first; give --dates day-first or month-first";
        let form = "cannot be read; write it as 2024-05-31";
        for (Doubts { count, first }, cause) in
            [(&chooser.ambiguous, order), (&chooser.unreadable, form)]
        {
            if let Some(first) = first {
                let games = counted(*count, "game");
                refusals.add(format_args!("{first} {cause} ({games} left out for that)"));
            }
        }
        chooser.check_player()
    }
}

impl Chooser {
    fn takes(&mut self, entry: &Entry) -> bool {
        let record = &entry.record;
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
        if !has_side || fit == DateFit::Outside || self.is_repeat(entry) {
            return false;
        }
        // PGN writes an unknown date as `????.??.??`.
        let text = record.date.as_deref().filter(|text| text.contains(char::is_alphanumeric));
        match (fit, text) {
            (DateFit::Overlapping, _) => self.overlapping += 1,
            (DateFit::Ambiguous, Some(text)) => self.ambiguous.add(entry, text),
            (DateFit::Unknown, Some(text)) => self.unreadable.add(entry, text),
            (DateFit::Unknown, None) => self.undated += 1,
            _ => {}
        }
        fit.counts()
    }

    fn is_repeat(&mut self, entry: &Entry) -> bool {
        let Some(repeats) = &mut self.repeats else { return false };
        repeats.is_repeat(&entry.record, entry.file).unwrap_or_else(|_| {
            self.is_out_of_memory = true;
            true
        })
    }

    /// It suggests the names that hold a word of the wanted one, and then the most frequent.
    fn check_player(&self) -> anyhow::Result<()> {
        const SUGGESTIONS: usize = 5;
        let Some(wanted) = &self.arguments.player else { return Ok(()) };
        let player = PlayerName::new(wanted);
        // The player may have had only the other colour.
        if self.has_player || self.players.keys().any(|name| player.matches(name)) {
            return Ok(());
        }
        ensure!(!self.players.is_empty(), "no game of {wanted:?}: the games name no players");
        let lower = wanted.to_lowercase();
        let is_unlike =
            |name: &str| !lower.split_whitespace().any(|it| name.to_lowercase().contains(it));
        let mut names: Vec<_> = self.players.iter().collect();
        names.sort_by_cached_key(|&(name, games)| (is_unlike(name), usize::MAX - games, name));
        let names: Vec<_> =
            names.iter().take(SUGGESTIONS).map(|(name, _)| format!("{name:?}")).collect();
        bail!("no game of {wanted:?}; the players include {}", names.join(", "))
    }
}

impl Doubts {
    fn add(&mut self, Entry { source, index, .. }: &Entry, date: &str) {
        self.count += 1;
        self.first
            .get_or_insert_with(|| format!("{source}: record {index}: the date {}", excerpt(date)));
    }
}
