//! The count of a match's games.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::outcome::Outcome;
use super::schedule::Fixture;
use super::stats::{Elo, Pairs};
use crate::notation::Ending;

/// One engine's games, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The losses for a fault.
    pub forfeits: u64,
    pub pairs: Pairs,
    played_out: u64,
    discs: i64,
    time: Duration,
}

impl Tally {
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

    /// The mean final margin of the games that were played out.
    pub fn mean_discs(&self) -> Option<f64> {
        mean(self.discs as f64, self.played_out)
    }

    pub fn seconds_per_game(&self) -> Option<f64> {
        mean(self.time.as_secs_f64(), self.games())
    }

    /// `margin` and `time` are this engine's.
    fn add(&mut self, outcome: &Outcome, margin: i32, time: Duration) {
        match margin.cmp(&0) {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        self.forfeits += u64::from(margin < 0 && outcome.is_forfeit());
        if outcome.ending == Ending::Played {
            self.played_out += 1;
            self.discs += i64::from(margin);
        }
        self.time = self.time.saturating_add(time);
    }
}

fn mean(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}

#[derive(Debug, Default)]
pub(crate) struct Standings {
    /// Each engine's name and total, by its number.
    engines: BTreeMap<usize, (String, Tally)>,
    /// By an engine's number and its opponent's.
    duels: BTreeMap<(usize, usize), Tally>,
    /// Black's margin in each game.
    margins: HashMap<Fixture, i32>,
}

impl Standings {
    /// Counts a game and returns true, unless that fixture has been counted.
    pub fn add(&mut self, outcome: &Outcome) -> bool {
        let Outcome { fixture, margin, .. } = *outcome;
        if self.margins.contains_key(&fixture) {
            return false;
        }
        self.margins.insert(fixture, margin);
        let return_game = self.margins.get(&fixture.reversed()).copied();
        let sides = [(fixture.black, fixture.white, 1), (fixture.white, fixture.black, -1)];
        for (side, (engine, opponent, sign)) in sides.into_iter().enumerate() {
            let entry = self.engines.entry(engine);
            let (_, total) =
                entry.or_insert_with(|| (outcome.names[side].clone(), Tally::default()));
            for tally in [total, self.duels.entry((engine, opponent)).or_default()] {
                tally.add(outcome, margin.saturating_mul(sign), outcome.times[side]);
                if let Some(other) = return_game {
                    tally.pairs.add((2 + sign * (margin.signum() - other.signum())) as usize);
                }
            }
        }
        true
    }

    pub fn games(&self) -> u64 {
        self.margins.len() as u64
    }

    /// The games counted, in no order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        self.margins.keys().copied()
    }

    /// The games before the last round that have not been counted, as when a shard is left out.
    pub fn gaps(&self) -> u64 {
        let last = self.fixtures().map(|fixture| fixture.round).max().unwrap_or(0);
        let earlier = self.fixtures().filter(|fixture| fixture.round < last).count();
        last.saturating_mul(self.duels.len() as u64) - earlier as u64
    }

    /// The number, name and total of each engine that has played, the best score first.
    pub fn ranking(&self) -> Vec<(usize, &str, &Tally)> {
        let mut rows: Vec<_> = self
            .engines
            .iter()
            .map(|(&engine, (name, total))| (engine, name.as_str(), total))
            .collect();
        let score = |tally: &Tally| tally.score().unwrap_or_default();
        rows.sort_by(|a, b| score(b.2).total_cmp(&score(a.2)));
        rows
    }

    /// One engine's games against another.
    pub fn duel(&self, engine: usize, opponent: usize) -> Tally {
        self.duels.get(&(engine, opponent)).copied().unwrap_or_default()
    }

    /// The names in each pairing that has played, in the order given, and the first one's tally.
    pub fn pairings(&self) -> impl Iterator<Item = ([&str; 2], &Tally)> {
        let name = |engine| self.engines[engine].0.as_str();
        let duels = self.duels.iter().filter(|((engine, opponent), _)| engine < opponent);
        duels.map(move |((engine, opponent), tally)| ([name(engine), name(opponent)], tally))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(round: u64, black: usize, margin: i32, ending: Ending) -> Outcome {
        let white = 1 - black;
        Outcome {
            match_id: String::new(),
            fixture: Fixture { round, black, white },
            names: [black, white].map(|engine| engine.to_string()),
            times: [black, white].map(|engine| Duration::from_secs(1 + engine as u64)),
            margin,
            ending,
            reason: None,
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
        assert!(games.iter().all(|game| standings.add(game)));
        assert!(!standings.add(&games[0]));

        let (first, second) = (standings.duel(0, 1), standings.duel(1, 0));
        assert_eq!([first.wins, first.draws, first.losses, first.forfeits], [3, 1, 1, 0]);
        assert_eq!([second.wins, second.draws, second.losses, second.forfeits], [1, 1, 3, 1]);
        assert_eq!([first.pairs, second.pairs], [Pairs([0, 0, 0, 1, 1]), Pairs([1, 1, 0, 0, 0])]);
        assert_eq!([first.mean_discs(), second.seconds_per_game()], [Some(2.0), Some(2.0)]);
        assert_eq!((standings.games(), standings.gaps()), (5, 2));
    }
}
