//! An engine and its settings, and the stop flag.

use std::ffi::c_char;
use std::fs::File;
use std::sync::{Mutex, MutexGuard, TryLockError};

use outflank::{Engine, SettingError, Stop};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::error::{
    Failure, OutflankStatus, Result, boxed, file_error, give_pointer, guard, required,
};
use crate::text::borrowed;

/// Searches positions, on the caller's thread and its own helpers. It does one call at a time, and
/// answers BUSY to another. All engines share the built-in weights and book.
pub struct OutflankEngine(Mutex<SeededEngine>);

pub(crate) struct SeededEngine {
    pub engine: Engine,
    /// Gives each choice its seed, so that a seeded engine's games differ from each other.
    pub seeds: Option<ChaCha8Rng>,
}

impl OutflankEngine {
    pub(crate) fn lock(this: Option<&Self>) -> Result<MutexGuard<'_, SeededEngine>> {
        required(this, "engine")?.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Failure(OutflankStatus::Busy, "the engine is in another call".into())
            }
            TryLockError::Poisoned(_) => {
                Failure(OutflankStatus::InternalError, "the engine has met a bug".into())
            }
        })
    }
}

/// Makes an engine that searches on `threads` threads, with a table of `hash_mb` megabytes.
/// 0 gives the defaults, 1 and 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_engine_new(
    threads: usize,
    hash_mb: usize,
    engine: *mut *mut OutflankEngine,
) -> OutflankStatus {
    let make = || {
        let mut engine = Engine::default();
        if hash_mb > 0 {
            engine.set_hash_mb(hash_mb)?;
        }
        engine.set_threads(threads.max(1))?;
        Ok(boxed(OutflankEngine(Mutex::new(SeededEngine { engine, seeds: None }))))
    };
    unsafe { give_pointer(engine, make) }
}

/// Frees an engine. No call may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_free(engine: Option<Box<OutflankEngine>>) {
    drop(engine);
}

/// Fixes the sequence of outflank_choose_move's random choices from here on.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_set_seed(
    engine: Option<&OutflankEngine>,
    seed: u64,
) -> OutflankStatus {
    let seeds = Some(ChaCha8Rng::seed_from_u64(seed));
    guard(|| OutflankEngine::lock(engine).map(|mut it| it.seeds = seeds))
}

/// Sets whether outflank_choose_move plays from the opening book, as it does at first.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_set_use_book(
    engine: Option<&OutflankEngine>,
    use_book: bool,
) -> OutflankStatus {
    guard(|| OutflankEngine::lock(engine).map(|mut it| it.engine.set_use_book(use_book)))
}

/// Replaces the built-in opening book with a file of outflank, Edax or Egaroucid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_engine_load_book(
    engine: Option<&OutflankEngine>,
    path: *const c_char,
) -> OutflankStatus {
    guard(|| load(engine, unsafe { borrowed(path, "path") }?, Engine::read_book))
}

/// Replaces the built-in evaluation with weights that `outflank train` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_engine_load_weights(
    engine: Option<&OutflankEngine>,
    path: *const c_char,
) -> OutflankStatus {
    guard(|| load(engine, unsafe { borrowed(path, "path") }?, Engine::read_weights))
}

fn load(
    engine: Option<&OutflankEngine>,
    path: &str,
    read: fn(&mut Engine, File) -> std::result::Result<(), SettingError>,
) -> Result<()> {
    let file = File::open(path).map_err(|error| file_error(path, error))?;
    read(&mut OutflankEngine::lock(engine)?.engine, file)
        .map_err(|error| Failure(OutflankStatus::ParseError, format!("{path}: {error}")))
}

/// A flag that ends searches. Once raised it stays so, and a search that begins later ends at once.
pub struct OutflankStop(pub(crate) Stop);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_stop_new(stop: *mut *mut OutflankStop) -> OutflankStatus {
    unsafe { give_pointer(stop, || Ok(boxed(OutflankStop(Stop::default())))) }
}

/// Raises the flag, from any thread, a callback or a signal handler. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_raise(stop: Option<&OutflankStop>) {
    if let Some(OutflankStop(stop)) = stop {
        stop.raise();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_free(stop: Option<Box<OutflankStop>>) {
    drop(stop);
}
