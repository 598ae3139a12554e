//! The count of a match's games.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, TryReserveError};
use std::time::Duration;

use super::finished_game::{FinishedGame, hash};
use super::ratings::{self, Matchup};
use super::schedule::Pairing;
use super::stats::{Clusters, Elo, Pairs, Sprt};
use crate::notation::Ending;

/// One engine's games, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EngineStats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The losses for a fault.
    pub forfeits: u64,
    /// In a total over several opponents, `design_effect` means nothing.
    pub pairs: Pairs,
    played_out: u64,
    discs: i64,
    time: Duration,
}

impl EngineStats {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points.
    pub fn score(&self) -> Option<f64> {
        mean(self.points(), self.games())
    }

    /// The lead over the opponents met, from whole pairs.
    pub fn elo(&self) -> Option<Elo> {
        Elo::of(&self.pairs)
    }

    /// The mean final margin of the games that were played out or adjudicated.
    pub fn mean_discs(&self) -> Option<f64> {
        mean(self.discs as f64, self.played_out)
    }

    pub fn seconds_per_game(&self) -> Option<f64> {
        mean(self.time.as_secs_f64(), self.games())
    }

    /// `margin` and `time` are this engine's.
    fn add(&mut self, finished: &FinishedGame, margin: i32, time: Duration) {
        match margin.cmp(&0) {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        self.forfeits += u64::from(margin < 0 && finished.is_forfeit());
        if matches!(finished.ending, Ending::Played | Ending::Agreed) {
            self.played_out += 1;
            self.discs += i64::from(margin);
        }
        self.time = self.time.saturating_add(time);
    }
}

fn mean(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}

/// An engine's row in the standings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing<'a> {
    pub engine: usize,
    pub name: &'a str,
    pub stats: &'a EngineStats,
    /// Of two engines, the lead over the other. Of more, the rating from their joint fit.
    pub elo: Option<Elo>,
}

#[derive(Debug, Default)]
pub(crate) struct Standings {
    /// Each engine's name and total, by its number.
    engines: BTreeMap<usize, (String, EngineStats)>,
    /// By an engine's number and its opponent's.
    head_to_head: BTreeMap<(usize, usize), EngineStats>,
    /// By the engines' numbers, the lower first.
    clusters: BTreeMap<(usize, usize), Clusters>,
    /// Black's margin in each game, and the hash of its moves.
    games: HashMap<Pairing, (i32, u64)>,
}

impl Standings {
    /// Counts a game and returns true, unless that pairing has been counted.
    pub fn add(&mut self, finished: &FinishedGame) -> Result<bool, TryReserveError> {
        let FinishedGame { pairing, margin, opening, moves, .. } = *finished;
        if self.games.contains_key(&pairing) {
            return Ok(false);
        }
        self.games.try_reserve(1)?;
        self.games.insert(pairing, (margin, moves));
        let return_game = self.games.get(&pairing.reversed()).copied();
        let half_points =
            |sign: i32, other: i32| (2 + sign * (margin.signum() - other.signum())) as usize;
        let Pairing { black, white, .. } = pairing;
        let clusters = self.clusters.entry((black.min(white), black.max(white))).or_default();
        if let Some((other, other_moves)) = return_game {
            let (games, sign) =
                if black < white { ([moves, other_moves], 1) } else { ([other_moves, moves], -1) };
            clusters.add(opening, hash(games), half_points(sign, other))?;
        }
        let sides = [(black, white, 1), (white, black, -1)];
        for (side, (engine, opponent, sign)) in sides.into_iter().enumerate() {
            let entry = self.engines.entry(engine);
            let (_, total) =
                entry.or_insert_with(|| (finished.names[side].clone(), EngineStats::default()));
            for stats in [total, self.head_to_head.entry((engine, opponent)).or_default()] {
                stats.add(finished, margin.saturating_mul(sign), finished.times[side]);
                if let Some((other, _)) = return_game {
                    stats.pairs.counts.add(half_points(sign, other));
                    stats.pairs.design_effect = clusters.design_effect();
                }
            }
        }
        Ok(true)
    }

    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// Whether a test of the first two engines has its verdict, or can get none.
    pub fn ends_test(&self, sprt: Sprt, openings: u64) -> bool {
        sprt.verdict(&self.head_to_head(0, 1).pairs).is_some() || self.has_exhausted(openings)
    }

    /// Whether that test has no verdict, and can get none from so few openings.
    pub fn is_stuck(&self, sprt: Sprt, openings: u64) -> bool {
        sprt.verdict(&self.head_to_head(0, 1).pairs).is_none() && self.has_exhausted(openings)
    }

    /// Whether their results repeat, so that more pairs would add almost no information.
    fn has_exhausted(&self, openings: u64) -> bool {
        /// The pairs beyond the last opening that are needed to measure the correlation.
        const LEAST_REPEATS: u64 = 50;
        const LEAST_INFORMATION: f64 = 0.05;
        self.head_to_head(0, 1).pairs.counts.count() >= openings + LEAST_REPEATS
            && self
                .clusters
                .get(&(0, 1))
                .is_some_and(|it| it.information_left() < LEAST_INFORMATION)
    }

    /// The games counted, in no order.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing> {
        self.games.keys().copied()
    }

    /// The games before the last round that have not been counted, as when a shard is left out.
    pub fn gaps(&self) -> u64 {
        let last = self.pairings().map(|pairing| pairing.round).max().unwrap_or(0);
        let earlier = self.pairings().filter(|pairing| pairing.round < last).count();
        last.saturating_mul(self.head_to_head.len() as u64) - earlier as u64
    }

    /// Each engine that has played, the best first.
    pub fn ranking(&self) -> Vec<Standing<'_>> {
        let rows = self.engines.iter().map(|(&engine, (name, stats))| Standing {
            engine,
            name,
            stats,
            elo: stats.elo(),
        });
        let mut rows: Vec<_> = rows.collect();
        if rows.len() <= 2 {
            rows.sort_by(|a, b| b.stats.points().total_cmp(&a.stats.points()));
            return rows;
        }
        let row_of = |engine| rows.partition_point(|row| row.engine < engine);
        let met = self.head_to_head.iter().filter(|((engine, opponent), _)| engine < opponent);
        let matchups = met.map(|(&(engine, opponent), stats)| Matchup {
            players: [row_of(engine), row_of(opponent)],
            results: [stats.losses, stats.draws, stats.wins],
            pairs: stats.pairs,
        });
        let list = ratings::fit(rows.len(), &matchups.collect::<Vec<_>>(), &[]);
        list.iter().map(|rated| Standing { elo: Some(rated.elo), ..rows[rated.player] }).collect()
    }

    /// One engine's games against another.
    pub fn head_to_head(&self, engine: usize, opponent: usize) -> EngineStats {
        self.head_to_head.get(&(engine, opponent)).copied().unwrap_or_default()
    }

    /// The names in each matchup that has played, in the order given, and the first one's stats.
    pub fn matchups(&self) -> impl Iterator<Item = ([&str; 2], &EngineStats)> {
        let name = |engine| self.engines[engine].0.as_str();
        let head_to_head =
            self.head_to_head.iter().filter(|((engine, opponent), _)| engine < opponent);
        head_to_head.map(move |((engine, opponent), stats)| ([name(engine), name(opponent)], stats))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(round: u64, black: usize, margin: i32, ending: Ending) -> FinishedGame {
        let white = 1 - black;
        FinishedGame {
            match_id: String::new(),
            pairing: Pairing { round, black, white },
            names: [black, white].map(|engine| engine.to_string()),
            times: [black, white].map(|engine| Duration::from_secs(1 + engine as u64)),
            margin,
            ending,
            reason: None,
            checksums: None,
            opening: round,
            moves: round,
        }
    }

    #[test]
    fn games_are_paired_by_round_in_any_order_and_counted_once() {
        let mut standings = Standings::default();
        let games = [
            game(1, 1, -64, Ending::Timeout),
            game(0, 0, 10, Ending::Played),
            game(3, 0, -4, Ending::Played),
            game(0, 1, 0, Ending::Played),
            game(1, 0, 64, Ending::Resigned),
        ];
        assert!(games.iter().all(|game| standings.add(game).unwrap()));
        assert!(!standings.add(&games[0]).unwrap());

        let (first, second) = (standings.head_to_head(0, 1), standings.head_to_head(1, 0));
        assert_eq!([first.wins, first.draws, first.losses, first.forfeits], [3, 1, 1, 0]);
        assert_eq!([second.wins, second.draws, second.losses, second.forfeits], [1, 1, 3, 1]);
        assert_eq!(
            [first.pairs.counts.0, second.pairs.counts.0],
            [[0, 0, 0, 1, 1], [1, 1, 0, 0, 0]]
        );
        assert_eq!([first.mean_discs(), second.seconds_per_game()], [Some(2.0), Some(2.0)]);
        assert_eq!((standings.games(), standings.gaps()), (5, 2));
    }
}
