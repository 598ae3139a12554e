//! Plays many games, several at once.

use std::sync::Mutex;
use std::{io, thread};

use anyhow::Context;

use super::config::MatchConfig;
use super::finished_game;
use super::live::LiveGames;
use super::pool::{EnginePool, StartError};
use super::referee::{self, BeforeGame};
use super::schedule::Pairing;
use crate::notation::Record;
use crate::system::{Stop, memory, signals, threads};

const NO_PANIC: &str = "no game panics";

/// A match whose engines are known to start.
pub(crate) struct Runner<'a> {
    pool: EnginePool<'a>,
    rounded_up_clocks: Vec<&'a str>,
    /// Where the games in progress are posted.
    pub live: Option<&'a LiveGames>,
}

impl<'a> Runner<'a> {
    pub fn start(config: &'a MatchConfig, stop: &'a Stop) -> Result<Self, StartError> {
        let mut pool = EnginePool::new(config, stop);
        let mut rounded_up_clocks = Vec::new();
        for (engine, settings) in config.engines.iter().enumerate() {
            let reads_fractions = pool.check(engine)?;
            if !reads_fractions && settings.time.is_under_a_second() {
                rounded_up_clocks.push(settings.name.as_str());
            }
        }
        Ok(Self { pool, rounded_up_clocks, live: None })
    }

    /// The engines that read only whole seconds, and so are told 1 s when their clock has less.
    pub fn rounded_up_clocks(&self) -> &[&str] {
        &self.rounded_up_clocks
    }

    /// Plays the pairings, and hands each record to `keep` as its game ends. Once the match is
    /// stopped, by an error too, the games in progress are dropped and `keep` is not called again.
    pub fn play(
        self,
        pairings: impl Iterator<Item = Pairing> + Send,
        concurrency: usize,
        before_game: BeforeGame,
        keep: impl FnMut(&Record) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let EnginePool { config, stop, .. } = self.pool;
        let match_id = config.match_id();
        let (pairings, keep) = (Mutex::new(pairings), Mutex::new(keep));
        let next = || pairings.lock().expect(NO_PANIC).next().filter(|_| !stop.is_raised());
        let work = |mut pool: EnginePool| {
            while let Some(pairing) = next() {
                let play = || referee::play(&mut pool, pairing, before_game, self.live);
                let played = signals::repeat_if_suspended(play, |played| {
                    !stop.is_raised() && played.as_ref().is_ok_and(depends_on_time)
                });
                let mut keep = keep.lock().expect(NO_PANIC);
                if stop.is_raised() {
                    break;
                }
                let kept = played.map_err(From::from).and_then(|mut record| {
                    finished_game::stamp(&mut record, &match_id, pairing, &config.checksums);
                    keep(&record)
                });
                kept.inspect_err(|_| stop.raise())?;
            }
            Ok(())
        };
        let threads = concurrency * EnginePool::threads(config);
        memory::check_room(0, threads, 0)
            .with_context(|| format!("cannot play {concurrency} games at once"))?;
        thread::scope(|scope| {
            let start = |_| threads::spawn_in(scope, || work(EnginePool::new(config, stop)));
            let others: io::Result<Vec<_>> = (1..concurrency).map(start).collect();
            let others = others.inspect_err(|_| stop.raise())?;
            let own = work(self.pool);
            others.into_iter().map(|other| other.join().expect(NO_PANIC)).fold(own, Result::and)
        })
    }
}

/// Whether a game had a clock, or was not played out and so may have ended by a timeout.
fn depends_on_time(record: &Record) -> bool {
    record.black_clock.or(record.white_clock).is_some() || !record.game.position().is_over()
}
