//! The options that `match` and `tune` share: clocks, openings and adjudication.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use super::key_values::parse_score_rule;
use crate::arena::openings::{self, Openings};
use crate::arena::{Adjudication, EngineSettings, MatchConfig, Schedule, Solver};
use crate::arena::{TimeControl, Timeouts, any_span, positive_span};
use crate::book::XOT_MOVES;
use crate::cli::input::{NO_MEMORY, read_all};
use crate::cli::stderr::tell;
use crate::cli::stderr::wrong_usage;
use crate::engine::{Engine, Limits};
use crate::game::Game;
use crate::review::counted;
use crate::system::threads::lock;

/// A solve of more squares takes longer than the rest of most games.
const MOST_SOLVED_EMPTIES: i64 = 26;

#[derive(Debug, Args)]
pub(super) struct Rules {
    /// Time a game, the increment a move, and the moves after which the time is given again, as in
    /// 10+0.1, 1:00+1, 5m or 40/60 [default: none]
    #[arg(long, value_name = "[MOVES/]BASE[+INC]")]
    tc: Option<TimeControl>,

    /// Seconds for each move, in place of --tc
    #[arg(long, value_name = "SECONDS", value_parser = TimeControl::per_move, conflicts_with = "tc")]
    movetime: Option<TimeControl>,

    /// The overstep of a clock that is forgiven
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = any_span)]
    time_margin: Duration,

    /// How long an engine with no clock may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = positive_span)]
    move_timeout: Duration,

    /// How long an engine may take to start, and to answer between games
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = positive_span)]
    start_timeout: Duration,

    /// Start from these games or positions, in any supported format [default: built in]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,

    /// Use only the first N moves of each opening
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,

    /// Shuffle the openings [default: they are played in order]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// End each game at this many empty squares, with the exact solver's result
    #[arg(long, value_name = "EMPTIES", value_parser = clap::value_parser!(u32).range(1..=MOST_SOLVED_EMPTIES))]
    adjudicate: Option<u32>,

    /// End a game once both engines have seen a lead of `score` discs for `movecount` moves
    /// [default: movecount=3 score=16 movenumber=0]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    resign: Option<Vec<String>>,

    /// Call a draw once both engines have scored within `score` discs of 0 for `movecount` moves,
    /// after `movenumber` moves each [default: movecount=3 score=0 movenumber=20]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    draw: Option<Vec<String>>,

    /// Count earlier games though an engine's program, or a file that its command names, has changed
    #[arg(long)]
    pub accept_changes: bool,
}

impl Rules {
    /// Exits on wrong usage.
    pub fn engines(&self, settings: &[Vec<String>]) -> Vec<EngineSettings> {
        let time = self.tc.or(self.movetime).unwrap_or(TimeControl::Unclocked);
        EngineSettings::parse_all(settings, time).unwrap_or_else(|why| wrong_usage(why))
    }

    pub fn config(
        &self,
        engines: Vec<EngineSettings>,
        schedule: Schedule,
    ) -> anyhow::Result<MatchConfig> {
        let rule = |option, settings: &Option<Vec<_>>, score, from_move| {
            let rule = parse_score_rule(settings.as_ref()?, score, from_move);
            Some(rule.unwrap_or_else(|why| wrong_usage(format!("--{option}: {why}"))))
        };
        let adjudication = Adjudication {
            solver: self.adjudicate.map(|empties| (empties, solver())),
            resign: rule("resign", &self.resign, 16.0, 0),
            draw: rule("draw", &self.draw, 0.0, 20),
        };
        let timeouts = Timeouts {
            margin: self.time_margin,
            unclocked_move: self.move_timeout,
            reply: self.start_timeout,
        };
        Ok(MatchConfig::new(engines, schedule, self.openings()?, timeouts, adjudication))
    }

    fn openings(&self) -> anyhow::Result<Openings> {
        let (mut list, mut finished) = (Openings::default(), 0);
        let mut add = |mut game: Game| {
            openings::shorten(&mut game, self.opening_plies.unwrap_or(u32::MAX));
            if !game.position().is_over() {
                return list.push(&game).context(NO_MEMORY);
            }
            finished += 1;
            ensure!(
                self.opening_plies.is_some(),
                "opening {} is a finished game; --opening-plies N takes a game's first moves",
                list.len() + 1
            );
            Ok(())
        };
        if let Some(path) = &self.openings {
            let refusal = || format!("cannot use the openings in {}", path.display());
            read_all(vec![path.clone()], add).with_context(refusal)?;
            if finished > 0 {
                let games = counted(finished, "game");
                tell(format_args!("left out {games} that ended within --opening-plies"));
            }
            ensure!(list.len() > 0, "{}: there are none", refusal());
        } else {
            openings::built_in().try_for_each(&mut add)?;
            list.are_xot = self.opening_plies.is_none_or(|plies| plies as usize >= XOT_MOVES);
        }
        if let Some(seed) = self.seed {
            list.shuffle(seed);
        }
        Ok(list)
    }
}

/// Keeps an engine for each game that has needed one at the same time.
fn solver() -> Solver {
    let idle = Mutex::new(Vec::new());
    Box::new(move |position, stop| {
        let mut engine: Engine = lock(&idle).pop().unwrap_or_default();
        let analysis = engine.search_afresh(position, &Limits::NONE, stop, &mut |_| {});
        lock(&idle).push(engine);
        analysis.exact.then_some(analysis.score as i32)
    })
}
