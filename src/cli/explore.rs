//! `outflank explore`: what was played from a position in a set of games.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use serde::Serialize;

use super::figures::{Discs, print_json, score};
use super::filter::{FilterArgs, color_of_player};
use super::input::{InputArgs, Refusals, STDIN, typed_game};
use super::options::{EngineOptions, LimitOptions};
use super::picker::GamePicker;
use super::table::table;
use crate::book::{named_opening, opening_name, openings_like};
use crate::engine::Engine;
use crate::explorer::{
    ExampleGame, Exploration, ExploredMove, Explorer, GameFilter, VariationMove,
};
use crate::game::{Game, Position};
use crate::lines::{InputLines, TooLong};
use crate::notation::{Record, excerpt};
use crate::review::counted;

#[derive(Debug, Args)]
#[command(mut_arg("movetime", |arg| arg.help(
    "Seconds to score the moves of a position [default: the book's scores, or else depth 8]"
)))]
#[command(mut_arg("color", color_of_player))]
pub(super) struct Explore {
    #[command(flatten)]
    input: InputArgs,

    /// A transcript, a board line or an opening's name to look up, as often as needed; - reads one
    /// from each line of stdin [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    at: Vec<String>,

    #[command(flatten)]
    filter: FilterArgs,

    /// Write one JSON object for each position in place of a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    position: Position,
    opening: Option<&'static str>,
    games: usize,
    moves: Vec<ScoredMove<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    variations: &'a [VariationMove],
}

#[derive(Serialize)]
struct ScoredMove<'a> {
    #[serde(flatten)]
    found: &'a ExploredMove,
    score: Discs,
    exact: bool,
}

impl Explore {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (piped, typed): (Vec<_>, Vec<_>) = self.at.iter().partition(|text| *text == STDIN);
        ensure!(
            piped.is_empty() || !self.reads_games_from_stdin(),
            "--at - needs the games in files"
        );
        let typed = typed.into_iter().map(|text| place(text).context("--at"));
        let mut games = typed.collect::<anyhow::Result<Vec<_>>>()?;
        games.extend(self.at.is_empty().then(Game::default));

        let (mut engine, refusals) = (self.engine.engine()?, Refusals::default());
        let explorer = self.load(&refusals)?;
        games.into_iter().try_for_each(|game| self.answer(&explorer, &mut engine, game))?;
        let mut lines = InputLines::new(io::stdin().lock());
        while let Some(line) = piped.first().and_then(|_| lines.next()).transpose()? {
            match place(&line.text) {
                _ if line.truncated => refusals.add(TooLong),
                _ if line.text.trim().is_empty() => {}
                Ok(game) => self.answer(&explorer, &mut engine, game)?,
                Err(error) => refusals.add(format_args!("--at: {error:#}")),
            }
        }
        Ok(refusals.status())
    }

    fn reads_games_from_stdin(&self) -> bool {
        let InputArgs { inputs, position, .. } = &self.input;
        position.is_none() && (inputs.is_empty() || inputs.iter().any(|it| it == Path::new(STDIN)))
    }

    fn load(&self, refusals: &Refusals) -> anyhow::Result<Explorer> {
        let (started, mut explorer) = (Instant::now(), Explorer::default());
        let picker = GamePicker::counting(&self.filter);
        for entry in picker.items(&self.input, refusals, false).flatten() {
            let added = explorer.try_add(&entry.record);
            added.with_context(|| format!("cannot load more than {} games", explorer.len()))?;
        }
        log::info!("loaded {} in {:.2?}", counted(explorer.len(), "game"), started.elapsed());
        picker.finish(refusals).map(|()| explorer)
    }

    fn answer(&self, explorer: &Explorer, engine: &mut Engine, game: Game) -> anyhow::Result<()> {
        let (started, opening) = (Instant::now(), opening_name(&game));
        let found = explorer.explore(&Record::from(game).position(), &GameFilter::default());
        let looked_up = started.elapsed();
        let played: Vec<_> = found.moves.iter().map(|it| it.played).collect();
        let lines = engine.score_moves(&found.position, &played, self.limits.limits());
        log::info!(
            "looked up in {looked_up:.2?}, and scored in {:.2?}",
            started.elapsed() - looked_up
        );
        let moves = found.moves.iter().map(|found| {
            let line = lines.iter().find(|line| line.first_move() == found.played);
            let line = line.expect("each move is scored");
            ScoredMove { found, score: Discs(line.score), exact: line.exact }
        });
        let moves = moves.collect();
        let Exploration { position, games, ref variations, .. } = found;
        let answer = Answer { position, opening, games, moves, variations };
        if self.json {
            print_json(&answer)
        } else {
            Ok(writeln!(io::stdout(), "{}", answer.text())?)
        }
    }
}

/// The game that leads to what `--at` names.
fn place(text: &str) -> anyhow::Result<Game> {
    named_opening(text).map_or_else(|| typed_game(text), Ok).map_err(|error| {
        if text.contains(|c: char| c.is_ascii_digit()) || text.len() >= 64 {
            return error;
        }
        let names = openings_like(text);
        anyhow!("no opening is called {}; the names include {}", excerpt(text), names.join("; "))
    })
}

impl Answer<'_> {
    fn text(&self) -> String {
        let side = self.position.side_to_move().title();
        let opening = self.opening.map(|name| format!(" ({name})")).unwrap_or_default();
        let heading = format!("{}, {side} to move{opening}\n", counted(self.games, "game"));
        let lines = self.variations.iter().map(|it| format!("{} ({})", it.played, it.lines));
        let variations = match Vec::from_iter(lines).join(", ") {
            moves if moves.is_empty() => moves,
            moves => format!("\nIn variations: {moves}\n"),
        };
        if self.moves.is_empty() {
            return heading + &variations;
        }
        let columns = [
            "move",
            "games",
            "share",
            "won",
            "drawn",
            "lost",
            "points",
            "engine",
            "years",
            "latest game",
        ];
        let rows = self.moves.iter().map(|it| it.row(self.games));
        format!("{heading}\n{}\n{variations}", table(&columns, &[0, 8, 9], rows))
    }
}

impl ScoredMove<'_> {
    fn row(&self, all_games: usize) -> Vec<String> {
        let &ExploredMove { played, games, wins, draws, losses, .. } = self.found;
        let percent = |part: usize, whole: usize| match whole {
            0 => "-".to_owned(),
            _ => format!("{:.0}%", 100.0 * part as f64 / whole as f64),
        };
        let years = match self.found.first_year.zip(self.found.last_year) {
            Some((first, last)) if first < last => format!("{first}-{last}"),
            years => years.map(|(year, _)| year.to_string()).unwrap_or_default(),
        };
        let mut row = vec![played.to_string(), games.to_string(), percent(games, all_games)];
        row.extend([wins, draws, losses].map(|count| count.to_string()));
        row.extend([
            percent(2 * wins + draws, 2 * (wins + draws + losses)),
            score(self.score.0, self.exact),
            years,
        ]);
        row.extend(self.found.examples.first().map(describe));
        row
    }
}

fn describe(game: &ExampleGame) -> String {
    let players = game.black.as_ref().zip(game.white.as_ref()).map(|(a, b)| format!("{a} vs {b}"));
    let facts = [&players, &game.event, &game.date, &game.result];
    facts.into_iter().flatten().cloned().collect::<Vec<_>>().join(", ")
}
