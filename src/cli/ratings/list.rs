//! A rating list as rows: for JSON, the terminal and the page.

use serde::Serialize;

use crate::arena::ratings::{Rated, Results};
use crate::cli::figures::to_four_decimals;
use crate::cli::table::table;
use crate::review::counted;

/// A wider cross table would wrap in a terminal.
const CROSSED_PLAYERS: usize = 10;

pub(super) const COLUMNS: [&str; 10] =
    ["#", "Player", "Elo", "95% interval", "LOS", "Games", "Won", "Drawn", "Lost", "Score"];

pub(super) struct List<'a> {
    pub games: u64,
    /// Each with its best first. None is empty.
    pub groups: Vec<Vec<Row<'a>>>,
}

/// An infinite end of the interval is `null` in JSON.
#[derive(Default, Serialize)]
pub(super) struct Row<'a> {
    pub name: &'a str,
    #[serde(serialize_with = "rounded")]
    pub elo: f64,
    #[serde(serialize_with = "rounded")]
    pub elo_low: f64,
    #[serde(serialize_with = "rounded")]
    pub elo_high: f64,
    games: u64,
    #[serde(serialize_with = "rounded")]
    score: f64,
    wins: u64,
    draws: u64,
    losses: u64,
    los: Option<f64>,
    /// From 1.
    pub group: usize,
    opponents: Vec<Opponent<'a>>,
}

#[derive(Serialize)]
struct Opponent<'a> {
    name: &'a str,
    games: u64,
    /// Won against this opponent.
    points: f64,
}

fn rounded<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(to_four_decimals(*number))
}

impl<'a> List<'a> {
    pub fn new(results: &'a Results, rated: &[Rated]) -> Self {
        let name = |player: usize| results.players[player].name.as_str();
        let mut rows: Vec<_> = results.players.iter().map(|_| Row::default()).collect();
        for matchup in &results.matchups {
            let ([first, second], [lost, drawn, won]) = (matchup.players, matchup.results);
            rows[first].add(name(second), [lost, drawn, won]);
            rows[second].add(name(first), [won, drawn, lost]);
        }
        let mut row = |&Rated { player, group, elo, superiority }: &Rated| Row {
            name: name(player),
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
            los: superiority.map(to_four_decimals),
            group: group + 1,
            ..std::mem::take(&mut rows[player])
        };
        let groups = rated.chunk_by(|a, b| a.group == b.group);
        Self {
            games: results.matchups.iter().map(|matchup| matchup.games()).sum(),
            groups: groups.map(|group| group.iter().map(&mut row).collect()).collect(),
        }
    }

    pub fn best_first(&self) -> Vec<&Row<'a>> {
        let mut rows: Vec<_> = self.groups.iter().flatten().collect();
        rows.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        rows
    }

    pub fn summary(&self) -> String {
        let players = self.groups.iter().map(Vec::len).sum();
        format!("{}, from {}", counted(players, "player"), counted(self.games as usize, "game"))
    }

    pub fn text(&self) -> String {
        let mut parts = vec![self.summary()];
        for rows in &self.groups {
            parts.extend((self.groups.len() > 1).then(|| format!("Group {}", rows[0].group)));
            parts.push(table(&COLUMNS, &[1], (1..).zip(rows).map(|(rank, row)| row.cells(rank))));
            if rows.len() > 2 {
                let (heading, cells) = cross_table(rows, CROSSED_PLAYERS);
                parts.push(table(&Vec::from_iter(heading.iter().map(String::as_str)), &[1], cells));
            }
        }
        parts.join("\n\n")
    }
}

impl<'a> Row<'a> {
    fn add(&mut self, name: &'a str, [losses, draws, wins]: [u64; 3]) {
        let games = losses + draws + wins;
        self.opponents.push(Opponent { name, games, points: wins as f64 + draws as f64 / 2.0 });
        (self.wins, self.draws) = (self.wins + wins, self.draws + draws);
        (self.losses, self.games) = (self.losses + losses, self.games + games);
        self.score = (self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64;
    }

    /// Under [`COLUMNS`].
    pub fn cells(&self, rank: usize) -> Vec<String> {
        let whole = |elo: f64| elo.round() + 0.0;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let mut cells = vec![
            rank.to_string(),
            self.name.to_owned(),
            whole(self.elo).to_string(),
            format!("{} to {}", whole(self.elo_low), whole(self.elo_high)),
            self.los.map_or("-".to_owned(), percent),
        ];
        cells.extend([self.games, self.wins, self.draws, self.losses].map(|it| it.to_string()));
        cells.push(percent(self.score));
        cells
    }
}

/// The heading and the rows of the points that the best `most` players took from each other.
pub(super) fn cross_table(rows: &[Row], most: usize) -> (Vec<String>, Vec<Vec<String>>) {
    let rows = &rows[..rows.len().min(most)];
    let ranks = (1..=rows.len()).map(|rank| rank.to_string());
    let heading = ["#", "Points against"].map(str::to_owned).into_iter().chain(ranks.clone());
    let cells = ranks.zip(rows).map(|(rank, row)| {
        let against = rows.iter().map(|other| {
            let met = row.opponents.iter().find(|opponent| opponent.name == other.name);
            met.map_or("-".to_owned(), |met| format!("{}/{}", met.points, met.games))
        });
        [rank, row.name.to_owned()].into_iter().chain(against).collect()
    });
    (heading.collect(), cells.collect())
}
