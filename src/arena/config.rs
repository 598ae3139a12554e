//! The settings of a match.

use std::time::Duration;

use serde_json::json;

use super::adjudication::Adjudication;
use super::checksum::{EngineChecksum, Programs};
use super::openings::Openings;
use super::schedule::{Pairing, Schedule};
use super::settings::EngineSettings;

/// How long the referee waits for an engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    /// The overstep of a clock that is forgiven.
    pub margin: Duration,
    /// For a move of an engine with no clock.
    pub unclocked_move: Duration,
    /// For start-up, and for each reply between games.
    pub reply: Duration,
}

pub(crate) struct MatchConfig {
    pub engines: Vec<EngineSettings>,
    /// One for each engine, from when the match was started.
    pub checksums: Vec<EngineChecksum>,
    /// One for each engine, to notice a rebuild when it is started again.
    pub(super) programs: Vec<Programs>,
    /// How many engines the match began with (its founders). The others were added later.
    pub founders: usize,
    pub schedule: Schedule,
    /// One for each round, in order. Never empty.
    pub openings: Openings,
    pub timeouts: Timeouts,
    pub adjudication: Adjudication,
    /// What sets one tuning apart from another. It is empty for a plain match.
    pub tuning: String,
}

impl MatchConfig {
    pub fn new(
        engines: Vec<EngineSettings>,
        schedule: Schedule,
        openings: Openings,
        timeouts: Timeouts,
        adjudication: Adjudication,
    ) -> Self {
        let (checksums, founders) =
            (engines.iter().map(EngineChecksum::of).collect(), engines.len());
        let (programs, tuning) = (engines.iter().map(Programs::of).collect(), String::new());
        Self {
            engines,
            checksums,
            programs,
            founders,
            schedule,
            openings,
            timeouts,
            adjudication,
            tuning,
        }
    }

    /// A checksum of the founding engines and the rules, then one of the openings. Games that share
    /// both may be counted together. Records store it, so its inputs must not change between
    /// releases.
    pub fn match_id(&self) -> String {
        let mut openings = crc32fast::Hasher::new();
        for opening in self.openings.games() {
            openings.update(opening.position().to_string().as_bytes());
        }
        format!("{}-{:08x}", self.rules_id(self.founders), openings.finalize())
    }

    fn rules_id(&self, founders: usize) -> String {
        let engines: Vec<_> = self.engines[..founders].iter().map(|it| it.identity()).collect();
        let engines = json!([engines, self.schedule.matchups(founders)]);
        let rules = format!("{engines}{}{}", self.adjudication, self.tuning);
        format!("{:08x}", crc32fast::hash(rules.as_bytes()))
    }

    /// Reorders the engines to match their numbers in a file, so that a new one can be added
    /// anywhere on the command line. `match_id` is the file's, and `number_of` gives a name's
    /// number in it.
    pub fn join(&mut self, match_id: &str, number_of: impl Fn(&str) -> Option<usize>) {
        // Never reorder two engines, or a gauntlet's first: the order defines what is tested.
        let fixed = match self.schedule {
            _ if self.engines.len() == 2 => return,
            Schedule::Gauntlet => 1,
            Schedule::RoundRobin => 0,
        };
        for place in fixed..self.engines.len() {
            let numbers = self.engines[place..].iter().map(|engine| number_of(&engine.name));
            let known = numbers.clone().position(|number| number == Some(place));
            if let Some(distance) = known.or(numbers.clone().position(|number| number.is_none())) {
                self.engines[place..=place + distance].rotate_right(1);
                self.checksums[place..=place + distance].rotate_right(1);
                self.programs[place..=place + distance].rotate_right(1);
            }
        }
        let began_it = |&founders: &usize| match_id.starts_with(&self.rules_id(founders));
        self.founders = (2..self.engines.len()).find(began_it).unwrap_or(self.engines.len());
    }

    /// `games` games of each matchup, each with the number of its pair.
    pub fn pairings(&self, games: u64) -> impl Iterator<Item = (u64, Pairing)> + use<> {
        self.schedule.pairings(self.engines.len(), self.founders, games)
    }
}
