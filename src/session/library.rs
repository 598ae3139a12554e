//! The games of the files that a page has open, and the choice among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::record::GameRecord;
use crate::explorer::Explorer;
use crate::game::Color;
use crate::notation::{PlayerName, Reader, Record};
use crate::system::memory::{MEGABYTE, Shortage, check_growth, check_room, push_sparingly};

/// How many games one reply lists.
const PAGE: usize = 50;
/// How many players one reply lists.
const MOST_PLAYERS: usize = 2000;
/// How many refused records are described. The others are only counted.
const DESCRIBED_REFUSALS: usize = 5;
/// Seven times all of WTHOR. A small archive can unpack to any size.
const MOST_GAMES: usize = 1_000_000;
/// Of a tournament game, with its names.
const BYTES_PER_GAME: usize = 550;

#[derive(Debug, Default)]
pub(crate) struct Library {
    /// What to call the files.
    name: String,
    games: Vec<GameRecord>,
    refusals: Vec<String>,
    refused: usize,
    /// Made when it is first needed.
    explorer: OnceLock<Explorer>,
}

/// Which games to list. Empty text matches all.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Filter {
    /// Part of either player's name, in any case.
    player: String,
    /// Part of the date.
    date: String,
    /// How the result begins: `B`, `W`, or `0` for a draw.
    result: String,
    offset: usize,
}

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    name: &'a str,
    total: usize,
    matching: usize,
    /// Each with its number, from 1.
    games: Vec<(usize, &'a GameRecord)>,
    refusals: &'a [String],
    refused: usize,
}

impl Library {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// The games of a file. One with none is refused, with its first fault.
    pub(super) fn read(name: String, file: &[u8]) -> Result<Self, Refusal> {
        let mut library = Self::new(name);
        for read in Reader::new(file) {
            match read {
                Ok(record) => library.add(record)?,
                Err(error) => library.refuse(error.to_string()),
            }
        }
        match library.refusals.first() {
            Some(first) if library.games.is_empty() => Err(Refusal::Other(first.clone())),
            _ => Ok(library),
        }
    }

    pub fn add(&mut self, record: Record) -> Result<(), Refusal> {
        if self.games.len() == MOST_GAMES {
            return Err(Refusal::Other(format!("the board opens at most {MOST_GAMES} games")));
        }
        let count = self.games.len();
        check_growth(count, BYTES_PER_GAME, Explorer::BYTES_PER_GAME)
            .map_err(|why| Refusal::Other(format!("cannot open more than {count} games: {why}")))?;
        push_sparingly(&mut self.games, record.into());
        Ok(())
    }

    /// Checks that the explorer still fits, beside an engine with this table and these threads.
    pub fn check_room(&self, hash_mb: usize, threads: usize) -> Result<(), Shortage> {
        check_room(self.games.len() * Explorer::BYTES_PER_GAME + hash_mb * MEGABYTE, threads, 0)
    }

    fn refuse(&mut self, cause: String) {
        self.refused += 1;
        if self.refusals.len() < DESCRIBED_REFUSALS {
            self.refusals.push(cause);
        }
    }

    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    pub(super) fn explorer(&self) -> &Explorer {
        self.explorer.get_or_init(|| {
            let mut explorer = Explorer::default();
            for game in &self.games {
                explorer.add(&game.clone().into_record().expect("it was made from a record"));
            }
            explorer
        })
    }

    /// Those with most games first.
    pub(super) fn players(&self) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::new();
        for name in self.games.iter().flat_map(|game| [&game.black, &game.white]).flatten() {
            *counts.entry(name.as_str()).or_default() += 1;
        }
        let mut players = Vec::from_iter(counts);
        players.sort_by_key(|&(_, games)| Reverse(games));
        players.truncate(MOST_PLAYERS);
        players
    }

    /// A player's last games in their order, each with its number and the player's colour.
    pub(super) fn games_of(&self, player: &str, most: usize) -> Vec<(usize, &GameRecord, Color)> {
        let player = &PlayerName::new(player);
        let sides = self.numbered().flat_map(|(number, game)| {
            let names = [(&game.black, Color::Black), (&game.white, Color::White)];
            let own = names
                .into_iter()
                .filter(|(name, _)| name.as_deref().is_some_and(|it| player.matches(it)));
            own.map(move |(_, color)| (number, game, color))
        });
        let mut last: Vec<_> = sides.rev().take(most).collect();
        last.reverse();
        last
    }

    fn numbered(&self) -> impl DoubleEndedIterator<Item = (usize, &GameRecord)> {
        (1..self.games.len() + 1).zip(&self.games)
    }

    pub(super) fn list(&self, filter: &Filter) -> Listing<'_> {
        let (player, date) = (filter.player.trim().to_lowercase(), filter.date.trim());
        let is_wanted = |(_, game): &(usize, &GameRecord)| {
            let names = [&game.black, &game.white].into_iter().flatten();
            (player.is_empty() || names.into_iter().any(|it| it.to_lowercase().contains(&player)))
                && game.date.as_deref().unwrap_or_default().contains(date)
                && game.result.as_deref().unwrap_or_default().starts_with(&filter.result)
        };
        let matching = || self.numbered().filter(is_wanted);
        Listing {
            name: &self.name,
            total: self.games.len(),
            matching: matching().count(),
            games: matching().skip(filter.offset).take(PAGE).collect(),
            refusals: &self.refusals,
            refused: self.refused,
        }
    }
}
