//! Results and accuracy over groups of games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{Color, Game};
use crate::notation::{Date, Rounded};
use crate::review::ChanceLost;

/// With more months than this, the periods are years.
const MOST_MONTHS: usize = 24;
/// If the dates give only one period, the games are split into this many consecutive groups.
const RUNS: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Period {
    pub period: String,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ByColor {
    pub color: Color,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ByOpening {
    pub opening: Option<&'static str>,
    pub color: Color,
    #[serde(flatten)]
    pub results: Results,
}

/// One game, from the player's side.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlayedGame {
    /// How many games were added before it. The other parts of the report name it by this.
    pub id: usize,
    pub source: String,
    pub index: usize,
    pub date: Option<String>,
    pub event: Option<String>,
    pub color: Color,
    pub opponent: Option<String>,
    pub outcome: Option<Outcome>,
    pub opening: Option<&'static str>,
    pub accuracy: Option<Rounded<1>>,
    /// A move's number, from 1.
    pub turning_point: Option<usize>,
    pub transcript: Game,
    #[serde(skip)]
    pub(super) day: Option<Date>,
    #[serde(skip)]
    pub(super) lost: ChanceLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    pub(super) fn of(winner: Option<Color>, player: Color) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == player { Self::Win } else { Self::Loss })
    }
}

/// A game with no known result counts in `games` alone.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub accuracy: Option<Rounded<1>>,
}

impl Results {
    pub(super) fn of<'a>(games: impl IntoIterator<Item = &'a PlayedGame>) -> Self {
        let games: Vec<_> = games.into_iter().collect();
        let count = |outcome| games.iter().filter(|game| game.outcome == Some(outcome)).count();
        let lost = ChanceLost {
            sum: games.iter().map(|game| game.lost.sum).sum(),
            moves: games.iter().map(|game| game.lost.moves).sum(),
        };
        let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(count);
        Self { games: games.len(), wins, draws, losses, accuracy: lost.accuracy().map(Rounded) }
    }
}

fn grouped<K: Ord>(games: &[PlayedGame], key: impl Fn(&PlayedGame) -> K) -> Vec<(K, Results)> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    games.iter().for_each(|game| groups.entry(key(game)).or_default().push(game));
    groups.into_iter().map(|(key, games)| (key, Results::of(games))).collect()
}

/// By month if every date has one and they are few, or else by year. `games` are in order of date.
pub(super) fn by_period(games: &[PlayedGame]) -> Vec<Period> {
    let mut groups = grouped(games, |game| game.day.map(|day| Date { day: 0, ..day }));
    if groups.len() > MOST_MONTHS || groups.iter().any(|(it, _)| it.is_some_and(|it| it.month == 0))
    {
        groups = grouped(games, |game| game.day.map(|day| Date { month: 0, day: 0, ..day }));
    }
    if groups.len() > 1 {
        let name = |date: Option<Date>| date.map_or("no date".to_owned(), |it| it.to_string());
        return groups
            .into_iter()
            .map(|(it, results)| Period { period: name(it), results })
            .collect();
    }
    let size = games.len().div_ceil(RUNS).max(1);
    let run = |(games, first): (&[PlayedGame], usize)| {
        let period = match games.len() {
            1 => format!("game {first}"),
            count => format!("games {first}-{}", first + count - 1),
        };
        Period { period, results: Results::of(games) }
    };
    games.chunks(size).zip((1..).step_by(size)).map(run).collect()
}

pub(super) fn by_color(games: &[PlayedGame]) -> Vec<ByColor> {
    let with = |color| ByColor {
        color,
        results: Results::of(games.iter().filter(|it| it.color == color)),
    };
    [Color::Black, Color::White].map(with).into_iter().filter(|it| it.results.games > 0).collect()
}

pub(super) fn by_opening(games: &[PlayedGame]) -> Vec<ByOpening> {
    let groups = grouped(games, |game| (game.opening, game.color == Color::White));
    let row = |((opening, is_white), results)| ByOpening {
        opening,
        color: if is_white { Color::White } else { Color::Black },
        results,
    };
    let mut rows: Vec<_> = groups.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse(row.results.games));
    rows
}
