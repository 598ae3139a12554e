//! Games of any source, counted by the two who played them.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, TryReserveError};

use super::model::Matchup;
use crate::arena::checksum::EngineChecksum;
use crate::arena::finished_game::{FinishedGame, hash};
use crate::arena::stats::Clusters;
use crate::game::{Color, Game, Position};
use crate::notation::{PlayerName, Record};

/// Outside a match, a game's opening is taken to be this many moves, as in XOT.
const OPENING_MOVES: usize = 8;

/// Why a game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unrated {
    NoResult,
    NoName,
    OnePlayer,
}

#[derive(Debug)]
pub(crate) struct Player {
    /// As it was first spelt.
    pub name: String,
    /// Whether matches gave this name to different programs or settings.
    pub is_ambiguous: bool,
    checksum: Option<EngineChecksum>,
}

#[derive(Debug, Default)]
pub(crate) struct Results {
    pub players: Vec<Player>,
    pub matchups: Vec<Matchup>,
    by_spelling: HashMap<String, usize>,
    by_name: HashMap<PlayerName, usize>,
    by_players: HashMap<[usize; 2], usize>,
    /// By the index in `matchups`.
    clusters: HashMap<usize, Clusters>,
    /// Black's half points and the moves of each game that awaits its return game, by Black, White and round.
    unpaired: HashMap<([usize; 2], u64), (usize, u64)>,
}

/// The hashes that relate a game to others.
struct Hashes {
    /// The two games of a pair share it.
    round: u64,
    opening: u64,
    moves: u64,
}

impl Results {
    pub fn has_names(record: &Record) -> bool {
        [Color::Black, Color::White].into_iter().all(|color| name(record, color).is_some())
    }

    /// The outer error is a lack of memory.
    pub fn add(&mut self, record: &Record) -> Result<Result<(), Unrated>, TryReserveError> {
        let Some(result) = record.outcome() else { return Ok(Err(Unrated::NoResult)) };
        let [Some(black), Some(white)] = [Color::Black, Color::White].map(|it| name(record, it))
        else {
            return Ok(Err(Unrated::NoName));
        };
        let finished = FinishedGame::of(record).ok();
        // The engines of a match are told apart by their exact names.
        let is_exact = finished.is_some();
        if black == white || (!is_exact && PlayerName::new(&black).matches(&white)) {
            return Ok(Err(Unrated::OnePlayer));
        }
        self.reserve()?;
        let players = [black, white].map(|name| self.number(&name, is_exact));
        let checksums = finished.as_ref().and_then(|finished| finished.checksums);
        for (player, checksum) in players.into_iter().zip(checksums.into_iter().flatten()) {
            let player = &mut self.players[player];
            player.is_ambiguous |= *player.checksum.get_or_insert(checksum) != checksum;
        }
        let hashes = match finished {
            Some(FinishedGame { match_id, pairing, opening, moves, .. }) => {
                Hashes { round: hash((match_id, pairing.round)), opening, moves }
            }
            None => {
                let opening = hash(opening(&record.game));
                Hashes { round: opening, opening, moves: hash(record.game.turns()) }
            }
        };
        let half_points = result.winner().map_or(1, |it| if it == Color::Black { 2 } else { 0 });
        self.count(players, hashes, half_points)?;
        Ok(Ok(()))
    }

    /// The player of that exact name, or else of another spelling of it.
    pub fn find(&self, name: &str) -> Option<usize> {
        let is_alike = |player: &Player| PlayerName::new(name).matches(&player.name);
        self.by_spelling.get(name).copied().or_else(|| self.players.iter().position(is_alike))
    }

    fn reserve(&mut self) -> Result<(), TryReserveError> {
        self.players.try_reserve(2)?;
        self.by_spelling.try_reserve(2)?;
        self.by_name.try_reserve(2)?;
        self.matchups.try_reserve(1)?;
        self.by_players.try_reserve(1)?;
        self.clusters.try_reserve(1)?;
        self.unpaired.try_reserve(1)
    }

    fn number(&mut self, name: &str, is_exact: bool) -> usize {
        if let Some(&player) = self.by_spelling.get(name) {
            return player;
        }
        let new = self.players.len();
        let alike = *self.by_name.entry(PlayerName::new(name)).or_insert(new);
        let player = if is_exact { new } else { alike };
        if player == new {
            self.players.push(Player {
                name: name.to_owned(),
                is_ambiguous: false,
                checksum: None,
            });
        }
        self.by_spelling.insert(name.to_owned(), player);
        player
    }

    /// `half_points` are Black's.
    fn count(
        &mut self,
        [black, white]: [usize; 2],
        Hashes { round, opening, moves }: Hashes,
        half_points: usize,
    ) -> Result<(), TryReserveError> {
        let players = [black.min(white), black.max(white)];
        let place = *self.by_players.entry(players).or_insert_with(|| {
            self.matchups.push(Matchup { players, ..Matchup::default() });
            self.matchups.len() - 1
        });
        let matchup = &mut self.matchups[place];
        let for_first = |own, most| if black < white { own } else { most - own };
        matchup.results[for_first(half_points, 2)] += 1;
        match self.unpaired.entry(([white, black], round)) {
            Entry::Occupied(other) => {
                let (other_points, other_moves) = other.remove();
                let total = for_first(half_points + 2 - other_points, 4);
                let games = if black < white { [moves, other_moves] } else { [other_moves, moves] };
                let clusters = self.clusters.entry(place).or_default();
                clusters.add(opening, hash(games), total)?;
                matchup.pairs.counts.add(total);
                matchup.pairs.design_effect = clusters.design_effect();
            }
            Entry::Vacant(_) => {
                _ = self.unpaired.insert(([black, white], round), (half_points, moves))
            }
        }
        Ok(())
    }
}

/// WTHOR without its list of names still numbers its players, with 0 for an unknown one.
fn name(record: &Record, color: Color) -> Option<String> {
    let number = record.player_numbers.map(|both| both[color.index()]).filter(|&it| it > 0);
    record.player(color).map(str::to_owned).or(number.map(|it| format!("WTHOR {it}")))
}

/// The position that a game was set up in, or else the one after its first moves.
fn opening(game: &Game) -> Position {
    match game.turns().get(OPENING_MOVES) {
        _ if game.start() != Position::START => game.start(),
        Some(&(position, _)) => position,
        None => game.position(),
    }
}
