//! What people play: how often each move was played, and how likely it is to be played again.

use std::collections::HashMap;

use crate::board::Square;
use crate::book::PositionKey;
use crate::game::{Color, Position};
use crate::notation::Record;
use crate::system::memory::{Shortage, check_growth};

/// Openings go out of fashion, so a game's weight halves in so many years.
const HALF_LIFE_YEARS: f64 = 4.0;
/// Each position is given this weight of games with moves not yet seen. Without it, a line that
/// two games have followed would look forced.
const UNSEEN_WEIGHT: f64 = 4.0;

/// The first moves of many games.
pub(crate) struct KnownGames {
    last_move: u32,
    openings: Vec<Opening>,
}

struct Opening {
    year: Option<u16>,
    start: Position,
    squares: Vec<Square>,
}

/// The moves that were played in each position.
pub(super) struct KnownMoves {
    /// The number of the last move that counts as a reply.
    pub last_move: u32,
    /// How many replies of the opponent a game has through that move.
    pub replies_per_game: usize,
    moves: HashMap<PositionKey, Vec<KnownMove>>,
}

#[derive(Clone, Copy)]
pub(super) struct KnownMove {
    pub next: PositionKey,
    pub games: usize,
    /// games / all the position's games
    pub share: f64,
    /// weight / (all the position's weight + `UNSEEN_WEIGHT`)
    pub likelihood: f64,
}

impl KnownGames {
    /// It keeps the replies through `last_move`, and the answers to them.
    pub fn new(last_move: u32) -> Self {
        Self { last_move, openings: Vec::new() }
    }

    pub fn add(&mut self, record: &Record) -> Result<(), Shortage> {
        /// For each move of a game, if all lead to new positions.
        const COUNTED_BYTES: usize = 100;
        let (start, most) = (record.game.start(), self.last_move as usize + 1);
        check_growth(self.openings.len(), size_of::<Opening>() + most, most * COUNTED_BYTES)?;
        let squares = record.game.placements().map(|(_, square)| square).take(most).collect();
        self.openings.push(Opening { year: record.day().map(|day| day.year), start, squares });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.openings.iter().all(|it| it.squares.is_empty())
    }

    /// Counts the moves in the positions that are wanted.
    pub(super) fn count(
        &self,
        player: Color,
        is_wanted: impl Fn(PositionKey) -> bool,
    ) -> KnownMoves {
        let (present, mut longest) = (self.present(), 0);
        let mut moves = HashMap::<_, Vec<KnownMove>>::new();
        for Opening { year, start, squares } in &self.openings {
            let age = year.map_or(0, |year| present.saturating_sub(year));
            let weight = (-f64::from(age) / HALF_LIFE_YEARS).exp2();
            let (mut position, mut key) = (*start, PositionKey::of(start));
            for &square in squares {
                position = position.after_forced_pass().play(square.into()).expect("it was played");
                let next = PositionKey::of(&position);
                if is_wanted(key) {
                    tally(moves.entry(key).or_default(), next, weight);
                }
                key = next;
            }
            longest = longest.max(key.moves_played());
        }
        for known in moves.values_mut() {
            let games: usize = known.iter().map(|it| it.games).sum();
            let weight: f64 = known.iter().map(|it| it.likelihood).sum();
            for it in known.iter_mut() {
                it.share = it.games as f64 / games as f64;
                it.likelihood /= weight + UNSEEN_WEIGHT;
            }
            known.sort_by_key(|it| std::cmp::Reverse(it.games));
        }
        let replies = (self.last_move.min(longest) + u32::from(player == Color::White)) / 2;
        KnownMoves { last_move: self.last_move, replies_per_game: replies.max(1) as usize, moves }
    }

    /// The year from which ages count: the 95th percentile, so that a mistyped one does no harm.
    fn present(&self) -> u16 {
        let mut years: Vec<_> = self.openings.iter().filter_map(|it| it.year).collect();
        years.sort_unstable();
        years.get(years.len().saturating_sub(1) * 19 / 20).copied().unwrap_or(0)
    }
}

/// Until all are counted, `likelihood` holds the sum of the weights.
fn tally(moves: &mut Vec<KnownMove>, next: PositionKey, weight: f64) {
    if let Some(known) = moves.iter_mut().find(|it| it.next == next) {
        known.games += 1;
        known.likelihood += weight;
    } else {
        moves.reserve_exact(1);
        moves.push(KnownMove { next, games: 1, share: 0.0, likelihood: weight });
    }
}

impl KnownMoves {
    /// The most played first.
    pub fn at(&self, key: PositionKey) -> &[KnownMove] {
        self.moves.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The same, but none past the last move.
    pub fn replies(&self, key: PositionKey) -> &[KnownMove] {
        if key.moves_played() < self.last_move { self.at(key) } else { &[] }
    }
}
