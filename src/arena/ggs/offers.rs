//! Which games the user wants, and which the engine can play.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::clock::ClockRules;
use super::game_type::GameType;
use super::message::{Mode, Offer, parse_login};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum RatedGames {
    No,
    Yes,
    /// Accept both, and ask for rated ones
    Any,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub sets_up: bool,
    pub gives_scores: bool,
}

impl Abilities {
    pub fn check(self, kind: GameType) -> Result<(), &'static str> {
        if kind.random.is_some() && !self.sets_up {
            Err("the engine cannot set up a random start")
        } else if kind.komi && !self.gives_scores {
            Err("the engine gives no score to bid for komi; see score=")
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    /// Empty for any.
    pub types: Vec<GameType>,
    /// Empty for anyone.
    pub opponents: Vec<String>,
    /// The accepted range of a clock's [`ClockRules::allowance`].
    pub time: RangeInclusive<Duration>,
    pub rated: RatedGames,
    /// Who is asked for games, in turn, and with what clock.
    pub asked: Vec<String>,
    pub clock: ClockRules,
    pub tournament: Option<u32>,
    /// How many matches to finish.
    pub matches: Option<u64>,
    /// What is kept back of a clock, besides the lag that is measured.
    pub margin: Duration,
}

impl Preferences {
    /// The error is why an offer is declined.
    pub(super) fn judge(&self, offer: &Offer, abilities: Abilities) -> Result<(), &'static str> {
        let require = |holds: bool, why| holds.then_some(()).ok_or(why);
        let kind = offer.kind.ok_or("it is for another board or other rules")?;
        abilities.check(kind)?;
        require(parse_login(&offer.asker).is_ok(), "a record cannot hold that name")?;
        if offer.mode == Mode::Stored {
            return Ok(());
        }
        let mut welcome = self.opponents.iter().chain(&self.asked);
        let is_welcome = self.opponents.is_empty() || welcome.any(|it| *it == offer.asker);
        require(is_welcome, "that player is no --opponent")?;
        let is_listed = self.types.is_empty() || self.types.iter().any(|it| it.is_like(kind));
        require(is_listed, "that is no --type")?;
        match (self.rated, offer.mode) {
            (RatedGames::No, Mode::Rated) => return Err("it is rated"),
            (RatedGames::Yes, Mode::Unrated) => return Err("it is unrated"),
            _ => {}
        }
        let [theirs, ours] =
            offer.clocks.ok_or("its clock cannot be read")?.map(|it| it.allowance());
        require(ours >= *self.time.start(), "it is under --min-time")?;
        require(ours.max(theirs) <= *self.time.end(), "it is over --max-time")
    }

    /// The arguments of the `count`th `ask`, which go through the players and then the types.
    pub(super) fn ask(&self, count: usize) -> Option<String> {
        let opponent = &self.asked[count.checked_rem(self.asked.len())?];
        let kind = (count / self.asked.len()).checked_rem(self.types.len());
        let kind = kind.map(|place| self.types[place]).unwrap_or_default();
        Some(format!("{kind} {} {opponent}", self.clock))
    }

    /// The most games that can be in play at once.
    pub(super) fn boards(&self) -> usize {
        let is_single = !self.types.is_empty() && self.types.iter().all(|kind| !kind.synchro);
        if is_single && self.tournament.is_none() { 1 } else { 2 }
    }
}
