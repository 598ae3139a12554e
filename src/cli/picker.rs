//! Takes the games that a command's filter asks for, and says what was left out on the way.

use std::sync::{Arc, Mutex};

use anyhow::{bail, ensure};

use super::filter::FilterArgs;
use super::input::{Dates, Entry, InputArgs, Item, NO_MEMORY, Refusals, tell_repeats};
use super::stderr::tell;
use crate::explorer::{Doubts, Sieve};
use crate::notation::Repeats;
use crate::review::counted;
use crate::system::threads::lock;

pub(super) struct GamePicker {
    arguments: FilterArgs,
    /// Shared, since the input may be read on another thread.
    sieve: Arc<Mutex<Sieve>>,
}

impl GamePicker {
    pub fn new(arguments: &FilterArgs) -> Self {
        let sieve = Arc::new(Mutex::new(Sieve::new(arguments.filter())));
        Self { arguments: arguments.clone(), sieve }
    }

    /// For a command that counts games: it drops a record that repeats one in another file.
    pub fn counting(arguments: &FilterArgs) -> Self {
        let picker = Self::new(arguments);
        lock(&picker.sieve).repeats = Some(Repeats::of_games());
        picker
    }

    /// [`InputArgs::items`], without the games that are not wanted.
    pub fn items(
        &self,
        input: &InputArgs,
        refusals: &Refusals,
        error_rows: bool,
    ) -> impl Iterator<Item = Item> + Send + use<> {
        let sieve = Arc::clone(&self.sieve);
        let dates =
            Dates { order: self.arguments.date_order(), are_needed: lock(&sieve).needs_dates() };
        let takes = move |Entry { source, index, file, record, .. }: &Entry| {
            lock(&sieve).takes(record, *file, || format!("{source}: record {index}"))
        };
        input
            .dated_items(refusals, error_rows, dates)
            .filter(move |item| item.as_ref().map_or(true, &takes))
    }

    /// Says what was left out, once the items have been read. A doubtful date is a refusal, and a
    /// `--player` who is in no game an error.
    pub fn finish(self, refusals: &Refusals) -> anyhow::Result<()> {
        let sieve = lock(&self.sieve);
        ensure!(!sieve.is_out_of_memory, "cannot look for repeated games: {NO_MEMORY}");
        sieve.repeats.iter().for_each(tell_repeats);
        for (count, fate, cause) in [
            (sieve.undated, "left out", "with no date"),
            (sieve.overlapping, "counted", "with only a year or month, partly outside the dates"),
        ] {
            if count > 0 {
                tell(format_args!("{fate} {} {cause}", counted(count, "game")));
            }
        }
        let order = "may have the day or the month first; give --dates day-first or month-first";
        let form = "cannot be read; write it as 2024-05-31";
        for (Doubts { count, first }, cause) in
            [(&sieve.ambiguous, order), (&sieve.unreadable, form)]
        {
            if let Some(first) = first {
                let games = counted(*count, "game");
                refusals.add(format_args!("{first} {cause} ({games} left out for that)"));
            }
        }
        self.arguments.player.as_ref().map_or(Ok(()), |wanted| check_player(&sieve, wanted))
    }
}

/// Refuses a `--player` who is in no game.
fn check_player(sieve: &Sieve, wanted: &str) -> anyhow::Result<()> {
    const SUGGESTIONS: usize = 5;
    let Some(names) = sieve.names_instead_of(wanted) else { return Ok(()) };
    ensure!(!names.is_empty(), "no game of {wanted:?}: the games name no players");
    let names: Vec<_> = names.iter().take(SUGGESTIONS).map(|name| format!("{name:?}")).collect();
    bail!("no game of {wanted:?}; the players include {}", names.join(", "))
}
