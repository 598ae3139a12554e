//! A player's record across reviewed games.

mod known;
mod mistakes;
mod results;

use serde::Serialize;

pub(crate) use known::KnownPlay;
pub(crate) use mistakes::{Example, MistakeKind};
pub(crate) use results::Results;

use crate::book::opening_name;
use crate::game::Color;
use crate::notation::{Discs, Record, Rounded};
use crate::review::{ChanceLost, Grade, Review};
use known::{Departure, Departures};
use mistakes::Mistakes;
use results::{ByColor, ByOpening, Outcome, Period, PlayedGame};

/// Each phase, with its fewest empty squares.
const PHASES: [(&str, u32); 3] = [("opening", 41), ("midgame", 21), ("endgame", 0)];

/// It serializes as the JSON of `outflank report`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub total: Results,
    pub periods: Vec<Period>,
    pub phases: Vec<Phase>,
    /// The kind that cost most first.
    pub mistakes: Vec<MistakeKind>,
    /// The single moves that lost most of the chance of winning, the costliest first.
    pub costliest: Vec<Example>,
    pub colors: Vec<ByColor>,
    /// The most played first.
    pub openings: Vec<ByOpening>,
    pub known_play: Departures,
    /// Oldest first, after any that have no date.
    pub history: Vec<PlayedGame>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Phase {
    pub phase: &'static str,
    /// Those at which there was a choice.
    pub moves: usize,
    pub accuracy: Option<Rounded<1>>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    pub discs_lost: Discs,
    #[serde(skip)]
    lost: ChanceLost,
}

/// Takes the games one by one, and keeps only what the report needs of each.
pub(crate) struct ReportBuilder<'a> {
    known: KnownPlay<'a>,
    games: Vec<PlayedGame>,
    phases: [Phase; 3],
    mistakes: Mistakes,
    departures: Vec<Departure>,
}

impl<'a> ReportBuilder<'a> {
    pub fn new(known: KnownPlay<'a>) -> Self {
        let phases = PHASES.map(|(phase, _)| Phase {
            phase,
            moves: 0,
            accuracy: None,
            inaccuracies: 0,
            mistakes: 0,
            blunders: 0,
            discs_lost: Discs(0.0),
            lost: ChanceLost::default(),
        });
        Self {
            known,
            games: Vec::new(),
            phases,
            mistakes: Mistakes::default(),
            departures: Vec::new(),
        }
    }

    /// Adds a game in which the player had `color`. `source` and `index` say where its record is.
    pub fn add(
        &mut self,
        source: &str,
        index: usize,
        record: &Record,
        review: &Review,
        color: Color,
    ) {
        let id = self.games.len();
        for (reviewed, number) in review.moves.iter().zip(1..).filter(|(it, _)| it.color() == color)
        {
            let place = PHASES.iter().position(|&(_, least)| reviewed.position.empties() >= least);
            let phase = &mut self.phases[place.expect("the endgame goes to the end")];
            phase.lost.add(reviewed);
            phase.discs_lost.0 += reviewed.loss();
            match reviewed.grade() {
                Grade::Inaccuracy => phase.inaccuracies += 1,
                Grade::Mistake => phase.mistakes += 1,
                Grade::Blunder => phase.blunders += 1,
                _ => {}
            }
            self.mistakes.add(id, number, reviewed);
        }
        self.departures.extend(self.known.departure(id, review, color));
        let lost: ChanceLost = review.moves_of(color).collect();
        self.games.push(PlayedGame {
            id,
            source: source.to_owned(),
            index,
            date: record.day().map(|day| day.to_string()),
            event: record.event.clone(),
            color,
            opponent: record.player(!color).map(str::to_owned),
            outcome: record.outcome().map(|result| Outcome::of(result.winner(), color)),
            opening: if review.is_xot() { Some("XOT") } else { opening_name(&record.game) },
            accuracy: lost.accuracy().map(Rounded),
            turning_point: review.turning_point().map(|index| index + 1),
            transcript: record.game.clone(),
            day: record.day(),
            lost,
        });
    }

    pub fn finish(mut self) -> Report {
        self.games.sort_by_key(|game| game.day);
        let finished = |phase: Phase| Phase {
            moves: phase.lost.moves,
            accuracy: phase.lost.accuracy().map(Rounded),
            ..phase
        };
        let (mistakes, costliest) = self.mistakes.finish();
        Report {
            total: Results::of(&self.games),
            periods: results::by_period(&self.games),
            phases: self.phases.map(finished).into(),
            mistakes,
            costliest,
            colors: results::by_color(&self.games),
            openings: results::by_opening(&self.games),
            known_play: Departures::new(self.departures),
            history: self.games,
        }
    }
}
