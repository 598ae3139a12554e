//! The requests that need the engine or the open file.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::coach::{self, Examination, ReviewedSide};
use super::library::{Filter, Library, Sources};
use super::package::GamePuzzles;
use super::reviewing::ReviewRequest;
use super::search::{Found, GivenLimits, ScoredMove};
use super::training::{self, Training};
use super::{Refusal, marks, reply};
use crate::board::Square;
use crate::engine::{Analysis, Engine, Limits, Stop};
use crate::explorer::GameFilter;
use crate::game::Position;
use crate::review::Hint;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Job {
    /// Scores the best moves, or all of them, and reports each iteration.
    Analyze {
        position: Position,
        limits: GivenLimits,
        lines: Option<usize>,
        /// Whether to forget earlier searches, which makes the result repeatable.
        #[serde(default)]
        afresh: bool,
    },
    /// The static evaluation, as an analysis of depth 0.
    Evaluate { position: Position },
    /// The puzzles of one game.
    GamePuzzles(GamePuzzles),
    /// Proves the final score.
    Solve { position: Position },
    /// The move that a level plays.
    Choose {
        position: Position,
        limits: GivenLimits,
        level: String,
        seed: Option<u64>,
        book: Option<bool>,
    },
    /// The book's moves.
    Book { position: Position },
    /// A move to suggest, and why.
    Hint { position: Position },
    /// Reviews a game, and reports how many moves are left.
    Review(ReviewRequest),
    /// The same, for the page to show and to keep.
    Examine(ReviewRequest),
    /// A quick review of one move.
    Check { position: Position, r#move: Square },
    /// The name of the engine's weights, by which the page tells its kept reviews apart.
    Weights,
    /// Lists the first games of some files. Unless there is just one, they become the open files.
    Open(Sources),
    /// Lists games of the open files.
    Games(Filter),
    /// The names in the open files that are like a text, each with its number of games.
    Players { like: String },
    /// A player's last games in the open files.
    GamesOf { player: String },
    /// The puzzles from the moves that a player missed in a game.
    Missed(ReviewedSide),
    /// A player's report.
    Report { games: Vec<ReviewedSide> },
    /// What was played in a position, in the open files. Empty text filters nothing out.
    Explore { position: Position, player: String, since: String, until: String },
    /// A job of the Train tab.
    Train(Box<training::Request>),
}

impl Job {
    pub fn run(
        self,
        engine: &mut Engine,
        library: &mut Arc<Library>,
        training: &mut Training,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Refusal> {
        let iteration = &mut |so_far: &Analysis| progress(reply(Found::from(so_far)));
        Ok(match self {
            Self::Analyze { position, limits, lines, afresh } => {
                let limits = limits.or_default(&position).lines(lines.unwrap_or(usize::MAX));
                reply(Found::from(&match afresh {
                    true => engine.search_afresh(&position, &limits, stop, iteration),
                    false => engine.search(&position, &limits, stop, iteration),
                }))
            }
            Self::Evaluate { position } => reply(Found::from(&engine.static_analysis(&position))),
            Self::GamePuzzles(job) => job.run(engine, stop, progress)?,
            Self::Solve { position } => {
                reply(Found::from(&engine.search_afresh(&position, &Limits::NONE, stop, iteration)))
            }
            Self::Choose { position, limits, level, seed, book } => {
                engine.set_level(level.parse()?);
                engine.set_seed(seed);
                engine.set_use_book(book.unwrap_or(true));
                let limits = limits.or_default(&position);
                reply(engine.choose_move(&position, &limits, stop, iteration).played)
            }
            Self::Book { position } => {
                reply(engine.book_lines(&position).iter().map(ScoredMove::from).collect::<Vec<_>>())
            }
            Self::Hint { position } => reply(Hint::new(engine, position)),
            Self::Review(request) => reply(request.run(engine, stop, progress)?.0),
            Self::Examine(request) => {
                reply(Examination::from(&request.run(engine, stop, progress)?.0))
            }
            Self::Check { position, r#move } => marks::check(engine, position, r#move)?,
            Self::Weights => reply(engine.weights_name()),
            Self::Open(sources) => {
                let opened = Arc::new(Library::read(&sources)?);
                let mut listing = opened.list(&Filter::default());
                listing.is_open = sources.is_collection(&opened);
                if listing.is_open {
                    *library = Arc::clone(&opened);
                }
                reply(listing)
            }
            Self::Explore { position, player, since, until } => {
                let mut filter = GameFilter::default();
                if !player.is_empty() {
                    filter = filter.player(&player);
                }
                if !since.is_empty() {
                    filter = filter.since(&since)?;
                }
                if !until.is_empty() {
                    filter = filter.until(&until)?;
                }
                reply(library.explore(&position, &filter)?)
            }
            Self::Games(filter) => reply(library.list(&filter)),
            Self::Players { like } => reply(library.players().like(&like)),
            Self::GamesOf { player } => reply(library.games_of(&player)),
            Self::Missed(side) => reply(side.missed(engine)?),
            Self::Train(request) => training.run(*request, engine, library, stop)?,
            Self::Report { games } => reply(coach::report(&games)?),
        })
    }
}
