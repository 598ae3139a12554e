//! The calls that search.

use std::ffi::{c_char, c_void};
use std::time::Duration;

use outflank::{Analysis, Hint, IllegalMove, Limits, Review, ReviewOptions, Stop};
use rand::RngCore;
use serde_json::json;

use crate::analysis::{self, OutflankAnalysis, Owned};
use crate::engine::{OutflankEngine, OutflankStop, SeededEngine};
use crate::error::{Failure, OutflankStatus, Result, give, give_pointer, invalid};
use crate::game::OutflankGame;
use crate::moves::{OutflankMove, number};
use crate::text::owned;

/// The limits and callbacks of a search. A field of 0 or NULL is not set, and so is each field if
/// the options are NULL. The first limit reached ends the search.
///
/// Callbacks run on the thread that began the search, and must return normally.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct OutflankOptions {
    /// Discs to look ahead. At or above the empty squares, it is an exact solve.
    pub depth: u32,
    /// How many of the best moves to score, if more than one.
    pub lines: u32,
    /// About how many positions to visit.
    pub nodes: u64,
    /// The time to take. INFINITY searches until a proof or the stop flag.
    pub seconds: f64,
    pub stop: *const OutflankStop,
    /// Gets each finished iteration. The analysis lasts only for the call.
    pub on_progress:
        Option<unsafe extern "C" fn(so_far: *const OutflankAnalysis, context: *mut c_void)>,
    /// In a review, gets the number of each move as it is judged, from the last to the first.
    pub on_review_progress: Option<unsafe extern "C" fn(move_number: usize, context: *mut c_void)>,
    /// Passed to the callbacks.
    pub context: *mut c_void,
}

/// Options whose pointers the caller has vouched for.
struct Search {
    options: OutflankOptions,
    stop: Stop,
}

impl Search {
    /// # Safety
    /// The options' pointers are null or valid.
    unsafe fn new(options: Option<&OutflankOptions>) -> Self {
        let options = options.copied().unwrap_or_default();
        // SAFETY: the caller vouches for it.
        let stop = unsafe { options.stop.as_ref() }.map(|stop| stop.0.clone());
        Self { options, stop: stop.unwrap_or_default() }
    }

    /// The limits, if any is set.
    fn limits(&self) -> Result<Option<Limits>> {
        let OutflankOptions { depth, nodes, seconds, .. } = self.options;
        if seconds < 0.0 || seconds.is_nan() {
            return Err(invalid(format!("seconds must be 0 or more, not {seconds}")));
        }
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let limits = if depth > 0 { Limits::NONE.depth(depth) } else { Limits::NONE };
        let limits = if nodes > 0 { limits.nodes(nodes) } else { limits };
        let limits = if seconds > 0.0 { limits.movetime(time) } else { limits };
        Ok((limits != Limits::NONE).then_some(limits))
    }

    fn limits_or_a_second(&self) -> Result<Limits> {
        Ok(self.limits()?.unwrap_or(Limits::NONE.movetime(Duration::from_secs(1))))
    }

    fn report(&self, so_far: &Analysis) {
        if let Some(callback) = self.options.on_progress {
            // SAFETY: the caller of `new` vouched for it.
            unsafe { callback(&Owned::from(so_far).analysis, self.options.context) };
        }
    }

    fn analyze(
        &self,
        engine: Option<&OutflankEngine>,
        game: Option<&OutflankGame>,
        limits: Limits,
    ) -> Result<Analysis> {
        let position = OutflankGame::position(game)?;
        let limits = limits.lines(self.options.lines as usize);
        let engine = &mut OutflankEngine::lock(engine)?.engine;
        Ok(engine.search_afresh(&position, &limits, &self.stop, &mut |it| self.report(it)))
    }
}

fn stopped(what: &str) -> Failure {
    Failure(OutflankStatus::Stopped, format!("the {what} was stopped"))
}

/// Scores the best moves, for a second if no limit is set. A stopped search gives what it has.
/// Earlier searches have no effect on the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_analyze(
    engine: Option<&OutflankEngine>,
    game: Option<&OutflankGame>,
    options: Option<&OutflankOptions>,
    analysis: *mut *mut OutflankAnalysis,
) -> OutflankStatus {
    let search = unsafe { Search::new(options) };
    let run =
        || Ok(analysis::owned(&search.analyze(engine, game, search.limits_or_a_second()?)?));
    unsafe { give_pointer(analysis, run) }
}

/// Proves the final score. With `outcome_only` it proves only the score's sign, which is faster.
/// It takes no limit, and gives a proof or STOPPED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_solve(
    engine: Option<&OutflankEngine>,
    game: Option<&OutflankGame>,
    outcome_only: bool,
    options: Option<&OutflankOptions>,
    analysis: *mut *mut OutflankAnalysis,
) -> OutflankStatus {
    let search = unsafe { Search::new(options) };
    let run = || {
        if search.limits()?.is_some() {
            return Err(invalid("a solve takes no limit: use outflank_analyze"));
        }
        let limits = if outcome_only { Limits::NONE.outcome_only() } else { Limits::NONE };
        let found = search.analyze(engine, game, limits)?;
        let is_proven = !search.stop.is_raised() || found.lines.iter().all(|line| line.exact);
        is_proven.then(|| analysis::owned(&found)).ok_or_else(|| stopped("solve"))
    };
    unsafe { give_pointer(analysis, run) }
}

/// The move to play at a level from 1 to 10. Level 10 searches within the limits, or for a second.
/// The others have a depth of their own. A stopped search gives the best move so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_choose_move(
    engine: Option<&OutflankEngine>,
    game: Option<&OutflankGame>,
    level: u32,
    options: Option<&OutflankOptions>,
    r#move: *mut OutflankMove,
) -> OutflankStatus {
    let search = unsafe { Search::new(options) };
    let choose = || {
        let (position, limits) = (OutflankGame::position(game)?, search.limits_or_a_second()?);
        if position.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        let SeededEngine { engine, seeds } = &mut *OutflankEngine::lock(engine)?;
        engine.set_level(level.to_string().parse()?);
        engine.set_seed(seeds.as_mut().map(RngCore::next_u64));
        let progress = &mut |so_far: &Analysis| search.report(so_far);
        Ok(number(engine.choose_move(&position, &limits, &search.stop, progress).played))
    };
    unsafe { give(r#move, choose) }
}

/// A move to suggest, with sentences that say why, as JSON: {"move", "score", "exact", "notes"}.
/// It is `null` if the side to move has no square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_hint(
    engine: Option<&OutflankEngine>,
    game: Option<&OutflankGame>,
    json: *mut *mut c_char,
) -> OutflankStatus {
    let find = || {
        let position = OutflankGame::position(game)?;
        let hint = Hint::new(&mut OutflankEngine::lock(engine)?.engine, position);
        Ok(owned(&json!(hint).to_string()))
    };
    unsafe { give_pointer(json, find) }
}

/// What each move of a game lost, and why, as the JSON of `outflank review`. The limits are for
/// each position. Positions with up to `exact_empties` empty squares are solved whatever the
/// limits; -1 gives the command's default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_review(
    engine: Option<&OutflankEngine>,
    game: Option<&OutflankGame>,
    exact_empties: i32,
    options: Option<&OutflankOptions>,
    json: *mut *mut c_char,
) -> OutflankStatus {
    let search = unsafe { Search::new(options) };
    let run = || {
        let record = &OutflankGame::record(game)?;
        let how = ReviewOptions::default().for_record(record);
        let how = search.limits()?.map_or(how, |limits| how.limits(limits));
        let how = u32::try_from(exact_empties).map_or(how, |empties| how.exact_empties(empties));
        let progress = &mut |number: usize| {
            if let Some(callback) = search.options.on_review_progress {
                unsafe { callback(number, search.options.context) };
            }
        };
        let engine = &mut OutflankEngine::lock(engine)?.engine;
        let review = Review::stoppable(engine, &record.game, &how, &search.stop, progress);
        Ok(owned(&json!(review.ok_or_else(|| stopped("review"))?).to_string()))
    };
    unsafe { give_pointer(json, run) }
}
