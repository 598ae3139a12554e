//! What people play: how often each move was played, and how likely it is to be played again.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::judge::MoveLoss;
use crate::board::Square;
use crate::book::PositionKey;
use crate::game::{Color, Position};
use crate::notation::Record;
use crate::system::memory::{Shortage, check_growth, push_sparingly};

/// Openings go out of fashion, so a game's weight halves in so many years.
const HALF_LIFE_YEARS: f64 = 4.0;
/// A pseudo-count in each position for moves not yet seen. Without it, a line that two games have
/// followed would look forced.
const UNSEEN_WEIGHT: f64 = 2.0;
/// A prior that favours good moves, since people move towards them over time. This pseudo-count is
/// shared among the played moves in proportion to `exp(-loss / PRIOR_DISCS)`. Where the book has no
/// scores, it goes to the unseen moves. Tuned for the coverage of later years, within WTHOR up
/// to 2019.
const PRIOR_WEIGHT: f64 = 2.0;
const PRIOR_DISCS: f64 = 1.5;
/// A move that the book lacks is assumed to lose this much more than the book's worst move.
const UNSCORED_DISCS: f64 = 2.0;
/// Positions with fewer games, which are the majority, are not worth looking up in the book.
const LEAST_SCORED_GAMES: usize = 3;
/// The memory for each position that is counted. As much again is needed while its table doubles.
const COUNTED_BYTES: usize = 150;

/// The first moves of many games.
pub(crate) struct KnownGames {
    last_move: u32,
    openings: Vec<Opening>,
}

struct Opening {
    year: Option<u16>,
    /// A hash of who played Black and who White, if that is known.
    players: [Option<u64>; 2],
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
    /// (weight + prior) / (all the position's weight + `PRIOR_WEIGHT` + `UNSEEN_WEIGHT`)
    pub likelihood: f64,
}

impl KnownGames {
    /// Keeps each game's moves up to `last_move`, and one more for the player's answer.
    pub fn new(last_move: u32) -> Self {
        Self { last_move, openings: Vec::new() }
    }

    pub fn add(&mut self, record: &Record) -> Result<(), Shortage> {
        let (start, most) = (record.game.start(), self.last_move as usize + 1);
        let games = self.openings.len();
        // `count` sorts a reference to each game.
        check_growth(games, self.bytes(), 2 * games * size_of::<&Opening>())?;
        let squares = record.game.placements().map(|(_, square)| square).take(most).collect();
        let players = [Color::Black, Color::White].map(|color| {
            let number = record.player_numbers.map(|both| both[color.index()]);
            let who = (record.player(color), number.filter(|&it| it > 0));
            (who != (None, None)).then(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(who))
        });
        let year = record.day().map(|day| day.year);
        push_sparingly(&mut self.openings, Opening { year, players, start, squares });
        Ok(())
    }

    /// An opening's moves are a block of their own, for which the allocator takes 16 bytes more.
    fn bytes(&self) -> usize {
        self.openings.len() * (size_of::<Opening>() + self.last_move as usize + 16)
    }

    pub fn is_empty(&self) -> bool {
        self.openings.iter().all(|it| it.squares.is_empty())
    }

    /// Counts the moves in the positions that are wanted. `scored` gives the book's moves.
    pub(super) fn count(
        &self,
        player: Color,
        is_wanted: impl Fn(PositionKey) -> bool,
        scored: impl Fn(PositionKey) -> Vec<MoveLoss>,
    ) -> Result<KnownMoves, Shortage> {
        let (present, mut longest, mut counted) = (self.present(), 0, 0);
        let opponent = |it: &Opening| it.players[(!player).index()];
        let mut openings: Vec<_> = self.openings.iter().collect();
        openings.sort_by_key(|it| opponent(it));
        // Games against a single opponent are not discounted: that player will repeat them.
        let are_many = openings.windows(2).any(|it| opponent(it[0]) != opponent(it[1]));
        let is_same = |a: &&Opening, b: &&Opening| {
            are_many && opponent(a).is_some() && opponent(a) == opponent(b)
        };
        let mut moves = HashMap::<_, Vec<KnownMove>>::new();
        for own in openings.chunk_by(is_same) {
            let (mut steps, mut totals) = (Vec::new(), HashMap::<_, f64>::new());
            for Opening { year, start, squares, .. } in own {
                let tables = (moves.len() + steps.len()) * COUNTED_BYTES;
                check_growth(counted, self.bytes() + tables, tables)?;
                counted += 1;
                let age = year.map_or(0, |year| present.saturating_sub(year));
                let weight = (-f64::from(age) / HALF_LIFE_YEARS).exp2();
                let (mut position, mut key) = (*start, PositionKey::of(start));
                for &square in squares {
                    position =
                        position.after_forced_pass().play(square.into()).expect("it was played");
                    let next = PositionKey::of(&position);
                    if is_wanted(key) {
                        steps.push((key, next, weight));
                        *totals.entry(key).or_default() += weight;
                    }
                    key = next;
                }
                longest = longest.max(key.moves_played());
            }
            // One person's `n` games in a position weigh `sqrt(n)` in total, since they say little
            // about what others will play.
            for (key, next, weight) in steps {
                tally(moves.entry(key).or_default(), next, weight / totals[&key].max(1.0).sqrt());
            }
        }
        for (&key, known) in &mut moves {
            let games: usize = known.iter().map(|it| it.games).sum();
            let is_scored = key.mover() != player && games >= LEAST_SCORED_GAMES;
            estimate(known, &if is_scored { scored(key) } else { Vec::new() });
        }
        let replies = (self.last_move.min(longest) + u32::from(player == Color::White)) / 2;
        let replies_per_game = replies.max(1) as usize;
        Ok(KnownMoves { last_move: self.last_move, replies_per_game, moves })
    }

    /// The year from which ages are counted: the 95th percentile of the games' years, which is
    /// robust to a mistyped one.
    fn present(&self) -> u16 {
        let mut years: Vec<_> = self.openings.iter().filter_map(|it| it.year).collect();
        years.sort_unstable();
        years.get(years.len().saturating_sub(1) * 19 / 20).copied().unwrap_or(0)
    }
}

/// Counts one game's move. `likelihood` holds the sum of the weights until they are normalised.
fn tally(moves: &mut Vec<KnownMove>, next: PositionKey, weight: f64) {
    if let Some(known) = moves.iter_mut().find(|it| it.next == next) {
        known.games += 1;
        known.likelihood += weight;
    } else {
        moves.reserve_exact(1);
        moves.push(KnownMove { next, games: 1, share: 0.0, likelihood: weight });
    }
}

/// Turns one position's tallies into shares and likelihoods.
fn estimate(known: &mut [KnownMove], scored: &[MoveLoss]) {
    let liking = |it: &KnownMove| {
        let loss = scored.iter().find(|own| own.next == it.next).map(|own| own.loss);
        let loss = loss.or(scored.last().map(|worst| worst.loss + UNSCORED_DISCS));
        loss.map_or(0.0, |loss| (-loss / PRIOR_DISCS).exp())
    };
    let games: usize = known.iter().map(|it| it.games).sum();
    let weight: f64 = known.iter().map(|it| it.likelihood).sum();
    let likings = known.iter().map(liking).sum::<f64>().max(f64::MIN_POSITIVE);
    for it in known.iter_mut() {
        it.share = it.games as f64 / games as f64;
        it.likelihood += PRIOR_WEIGHT * liking(it) / likings;
        it.likelihood /= weight + PRIOR_WEIGHT + UNSEEN_WEIGHT;
    }
    known.sort_by_key(|it| std::cmp::Reverse(it.games));
}

impl KnownMoves {
    /// The most played first.
    pub fn at(&self, key: PositionKey) -> &[KnownMove] {
        self.moves.get(&key).map_or(&[], Vec::as_slice)
    }

    /// `sqrt(likelihood of an unseen reply)`. Like a standard error, it falls as `1 / sqrt(games)`.
    pub fn uncertainty(&self, key: PositionKey) -> f64 {
        let seen: f64 = self.at(key).iter().map(|it| it.likelihood).sum();
        if key.moves_played() < self.last_move { (1.0 - seen).max(0.0).sqrt() } else { 0.0 }
    }

    /// The same as [`Self::at`], but none past the last move.
    pub fn replies(&self, key: PositionKey) -> &[KnownMove] {
        if key.moves_played() < self.last_move { self.at(key) } else { &[] }
    }
}
