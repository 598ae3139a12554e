//! The games of the files that a page has open, and the choice among them.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::json::Bytes;
use super::kept_game::KeptGame;
use super::players::Players;
use super::record::GameRecord;
use super::summary::Summary;
use super::variations::squares;
use crate::explorer::{ExampleGame, Exploration, Explorer, GameFilter};
use crate::game::{Color, Position};
use crate::notation::{FileNumber, PlayerName, Reader, Record, Repeats, is_name_list};
#[cfg(feature = "cli")]
use crate::system::memory::{MEGABYTE, Shortage, check_room};
use crate::system::memory::{check_growth, push_sparingly};

/// How many games one reply lists.
const PAGE: usize = 50;
/// How many example games come with an explored position.
const EXAMPLES: usize = 6;
/// Only a player's last games count, since each review takes seconds. `outflank report` takes all.
const MOST_COACHED: usize = 200;
/// How many refused records are described. The others are only counted.
const DESCRIBED_REFUSALS: usize = 5;
/// Over ten times all of WTHOR. A small archive can unpack to any size.
const MOST_GAMES: usize = 2_000_000;

#[derive(Debug, Default)]
pub(crate) struct Library {
    /// What to call the files.
    name: String,
    games: Vec<KeptGame>,
    texts: HashSet<Arc<str>>,
    /// The memory of all the games.
    bytes: usize,
    repeats: Repeats,
    refusals: Vec<String>,
    refused: usize,
    /// Each is made when it is first needed.
    explorer: OnceLock<Explorer>,
    players: OnceLock<Players>,
}

/// What a page asks to open: files, or else records that it has saved.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Sources {
    name: String,
    files: Vec<NamedFile>,
    records: Vec<GameRecord>,
}

#[derive(Deserialize)]
struct NamedFile {
    name: String,
    data: Bytes,
}

/// Which games to list. Empty text matches all.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Filter {
    /// Parts of the words of either player's name.
    player: String,
    /// Part of the date.
    date: String,
    /// How the result begins: `B`, `W`, or `0` for a draw.
    result: String,
    offset: usize,
}

#[derive(Serialize)]
pub(super) struct Listed {
    /// From 1.
    number: usize,
    record: GameRecord,
    summary: Summary,
    /// The side of the player who was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
}

impl Listed {
    fn new(number: usize, record: GameRecord) -> Self {
        let summary = Summary::new(&record).expect("it was made from a record");
        Self { number, record, summary, color: None }
    }

    fn of_kept((number, game): (usize, &KeptGame)) -> Self {
        Self::new(number, game.record())
    }
}

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    name: &'a str,
    total: usize,
    matching: usize,
    games: Vec<Listed>,
    refusals: &'a [String],
    refused: usize,
    /// How many records were left out since another file had them.
    repeats: usize,
    /// Whether these are the open files.
    pub is_open: bool,
}

#[derive(Serialize)]
pub(super) struct Explored {
    #[serde(flatten)]
    exploration: Exploration,
    /// Their moves are turned to fit the position.
    examples: Vec<Listed>,
}

impl Sources {
    /// A lone game in a file is opened by itself, and replaces no open files.
    pub fn is_collection(&self, library: &Library) -> bool {
        library.games.len() > 1 || !self.records.is_empty()
    }
}

impl Library {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Sources with no game are refused, with their first fault.
    pub(super) fn read(sources: &Sources) -> Result<Self, Refusal> {
        let mut library = Self::new(sources.name.clone());
        let (lists, files): (Vec<_>, Vec<_>) =
            sources.files.iter().partition(|file| is_name_list(&file.name));
        let lists: Vec<_> = lists.iter().map(|it| (it.name.clone(), it.data.0.clone())).collect();
        for (input, file) in files.iter().enumerate() {
            let mut reader = Reader::new(&file.data.0[..]).with_name_lists(lists.clone());
            while let Some(read) = reader.next() {
                match read {
                    Ok(record) => library.add(record, (input, reader.member()))?,
                    Err(error) if files.len() == 1 => library.refuse(error.to_string()),
                    Err(error) => library.refuse(format!("{}: {error}", file.name)),
                }
            }
        }
        for saved in &sources.records {
            match saved.clone().into_record() {
                Ok(record) => library.push(GameRecord { xot: saved.xot, ..record.into() })?,
                Err(refusal) => library.refuse(refusal.to_string()),
            }
        }
        if library.games.is_empty() {
            let only_names = "WTHOR's lists of names go with its games, so choose them together";
            let cause = library.refusals.first().map_or(only_names, String::as_str);
            return Err(Refusal::other(cause));
        }
        Ok(library)
    }

    /// Adds a record, unless another file had it.
    pub fn add(&mut self, record: Record, file: FileNumber) -> Result<(), Refusal> {
        match self.repeats.is_repeat(&record, file) {
            Ok(true) => Ok(()),
            Ok(false) => self.push(record.into()),
            Err(why) => Err(self.no_room(why)),
        }
    }

    fn push(&mut self, game: GameRecord) -> Result<(), Refusal> {
        let count = self.games.len();
        if count == MOST_GAMES {
            return Err(Refusal::Other(format!("the board opens at most {MOST_GAMES} games")));
        }
        let game = KeptGame::new(game, &mut self.texts);
        self.bytes += game.bytes();
        let index_bytes = count * Explorer::BYTES_PER_GAME;
        check_growth(count, self.bytes, index_bytes).map_err(|why| self.no_room(why))?;
        push_sparingly(&mut self.games, game);
        Ok(())
    }

    fn no_room(&self, why: impl std::fmt::Display) -> Refusal {
        Refusal::Other(format!("cannot open more than {} games: {why}", self.games.len()))
    }

    /// Checks that the explorer still fits, beside an engine with this table and these threads.
    #[cfg(feature = "cli")]
    pub fn check_room(&self, hash_mb: usize, threads: usize) -> Result<(), Shortage> {
        check_room(self.games.len() * Explorer::BYTES_PER_GAME + hash_mb * MEGABYTE, threads, 0)
    }

    fn refuse(&mut self, cause: String) {
        self.refused += 1;
        if self.refusals.len() < DESCRIBED_REFUSALS {
            self.refusals.push(cause);
        }
    }

    #[cfg(feature = "cli")]
    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn games(&self) -> &[KeptGame] {
        &self.games
    }

    pub(super) fn players(&self) -> &Players {
        let names = self.games.iter().flat_map(|game| [&game.black, &game.white]);
        self.players.get_or_init(|| Players::new(names.flatten().map(Arc::as_ref)))
    }

    /// A player who is in no game is refused, as on the command line.
    pub(super) fn explore(
        &self,
        position: &Position,
        filter: &GameFilter,
    ) -> Result<Explored, Refusal> {
        filter.player.iter().try_for_each(|name| self.players().require(name))?;
        let explorer = self.explorer.get_or_init(|| {
            let mut explorer = Explorer::default();
            for game in &self.games {
                explorer.add(&game.record().into_record().expect("it was made from a record"));
            }
            explorer
        });
        let exploration = explorer.explore(position, filter);
        let examples = exploration.moves.iter().flat_map(|it| &it.examples).take(EXAMPLES);
        Ok(Explored { examples: examples.map(|it| self.turned(it)).collect(), exploration })
    }

    /// A game's notes are about its own squares, so a turned one comes without them.
    fn turned(&self, example: &ExampleGame) -> Listed {
        let (own, moves) = (self.games[example.id].record(), squares(example.game.moves()));
        let start = GameRecord::start_of(&example.game);
        let record = match (&start, &moves) == (&own.start, &own.moves) {
            true => own,
            false => GameRecord { start, moves, extras: None, ..own.without_study() },
        };
        Listed::new(example.id + 1, record)
    }

    /// A player's last games that have moves, in their order.
    pub(super) fn games_of(&self, player: &str) -> Vec<Listed> {
        let player = PlayerName::new(player);
        let is_player = self.players().selection(|name| *name == player);
        let sides = self.numbered().filter(|(_, game)| !game.moves.is_empty()).flat_map(|it| {
            [(&it.1.black, Color::Black), (&it.1.white, Color::White)].map(|side| (it, side))
        });
        let own = sides.rev().filter(|(_, (name, _))| is_player(name)).take(MOST_COACHED);
        let mut last: Vec<_> = own
            .map(|(game, (_, color))| Listed { color: Some(color), ..Listed::of_kept(game) })
            .collect();
        last.reverse();
        last
    }

    fn numbered(&self) -> impl DoubleEndedIterator<Item = (usize, &KeptGame)> {
        (1..self.games.len() + 1).zip(&self.games)
    }

    pub(super) fn list(&self, filter: &Filter) -> Listing<'_> {
        let (part, date) = (PlayerName::new(&filter.player), filter.date.trim());
        let has_player = !filter.player.trim().is_empty();
        let is_player = has_player.then(|| self.players().selection(|name| name.contains(&part)));
        let is_wanted = |(_, game): &(usize, &KeptGame)| {
            is_player.as_ref().is_none_or(|test| test(&game.black) || test(&game.white))
                && game.date.as_deref().unwrap_or_default().contains(date)
                && game.result.as_deref().unwrap_or_default().starts_with(&filter.result)
        };
        let matching = || self.numbered().filter(is_wanted);
        Listing {
            name: &self.name,
            total: self.games.len(),
            matching: matching().count(),
            games: matching().skip(filter.offset).take(PAGE).map(Listed::of_kept).collect(),
            refusals: &self.refusals,
            refused: self.refused,
            repeats: self.repeats.count,
            is_open: true,
        }
    }
}
