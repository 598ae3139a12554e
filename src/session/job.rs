//! The requests that need the engine or the open file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::library::{Filter, Library};
use super::package::GamePuzzles;
use super::query::Bytes;
use super::record::GameRecord;
use super::search::{Found, GivenLimits, ScoredMove};
use super::{Refusal, Session, reply};
use crate::board::Square;
use crate::engine::{Analysis, Limits, Stop};
use crate::explorer::GameFilter;
use crate::game::Position;
use crate::review::{Hint, Review, ReviewOptions};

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
    Review { record: GameRecord, limits: GivenLimits, exact: Option<u32> },
    /// Lists a file's first games. Unless it has just one, it replaces the files that were open.
    Open { name: String, data: Bytes },
    /// Lists games of the open files.
    Games(Filter),
    /// The names in the open files, each with its number of games.
    Players,
    /// Reviews one more of a player's games, and gives the report and the puzzles so far.
    Coach { player: String },
    /// What was played in a position, in the open files. Empty text filters nothing out.
    Explore { position: Position, player: String, since: String, until: String },
}

#[derive(Serialize)]
struct Suggestion {
    r#move: Square,
    score: f64,
    exact: bool,
    notes: Vec<String>,
}

impl Job {
    pub fn run(
        self,
        Session { engine, library, coach }: &mut Session,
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
            Self::Hint { position } => reply(Hint::new(engine, position).map(|hint| {
                let Hint { best, score, exact, notes } = hint;
                Suggestion { r#move: best, score, exact, notes }
            })),
            Self::Review { record, limits, exact } => {
                let is_default = limits.given(&Position::START).is_none() && exact.is_none();
                // Threads make two reviews differ, and a puzzle must agree with its game's.
                if let Some(known) = coach.review_of(&record).filter(|_| is_default) {
                    return Ok(reply(known));
                }
                let record = record.into_record()?;
                let (game, mut options) =
                    (&record.game, ReviewOptions::default().for_record(&record));
                if let Some(limits) = limits.given(&game.start()) {
                    options = options.limits(limits);
                }
                if let Some(empties) = exact {
                    options = options.exact_empties(empties);
                }
                let left = &mut |moves: usize| progress(moves.into());
                // The review searches the last position before its own first report.
                left(game.moves().filter_map(|played| played.square()).count());
                let review = Review::stoppable(engine, game, &options, stop, left);
                reply(review.ok_or(Refusal::Stopped)?)
            }
            Self::Open { name, data } => {
                let opened = Arc::new(Library::read(name, &data.0)?);
                if opened.games().len() > 1 {
                    *library = Arc::clone(&opened);
                }
                reply(opened.list(&Filter::default()))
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
                reply(library.explorer().explore(&position, &filter))
            }
            Self::Players => reply(library.players()),
            Self::Coach { player } => reply(coach.advance(engine, library, &player, stop)?),
            Self::Games(filter) => reply(library.list(&filter)),
        })
    }
}
