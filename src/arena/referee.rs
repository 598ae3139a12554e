//! Plays one game, and keeps its rules, clocks and score.

use std::time::SystemTime;

use super::client::{Answer, Client};
use super::clock::RefereeClock;
use super::config::Timeouts;
use super::error::EngineError;
use super::finished_game::{ADJUDICATED, ALL_DISCS, REASON_TAG};
use super::live::LiveGames;
use super::pool::{EnginePool, StartError};
use super::schedule::Pairing;
use crate::game::{Color, IllegalMove, Move};
use crate::notation::{Ending, GameResult, MoveNote, Record};

/// The commands that an engine is sent before a game, by the round and the engine's number.
pub(crate) type BeforeGame<'a> = &'a (dyn Fn(u64, usize) -> Vec<String> + Sync);

struct Side {
    engine: usize,
    color: Color,
    client: Box<dyn Client>,
    clock: RefereeClock,
}

/// A forfeit or a resignation.
struct Loss {
    loser: Color,
    /// There is none in a resignation.
    fault: Option<EngineError>,
}

/// The record of a game. The caller must discard it if the match was stopped meanwhile.
pub(super) fn play(
    pool: &mut EnginePool,
    pairing: Pairing,
    before_game: BeforeGame,
    live: Option<&LiveGames>,
) -> Result<Record, StartError> {
    let config = pool.config;
    let opening = &config.openings.of_round(pairing.round);
    let (black, white) = (&config.engines[pairing.black], &config.engines[pairing.white]);
    let mut record = Record {
        black: Some(black.name.clone()),
        white: Some(white.name.clone()),
        black_clock: black.time.as_ggf(),
        white_clock: white.time.as_ggf(),
        date: SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs().to_string()),
        ..opening.clone().into()
    };
    if config.openings.are_xot {
        record.mark_as_xot();
    }

    let mut sides = Vec::new();
    let mut loss = None;
    for (color, engine) in [(Color::Black, pairing.black), (Color::White, pairing.white)] {
        let clock = RefereeClock::new(config.engines[engine].time);
        match pool.acquire(engine, &before_game(pairing.round, engine), opening)? {
            Ok(client) => sides.push(Side { engine, color, client, clock }),
            Err(fault) => loss = loss.or(Some(Loss { loser: color, fault: Some(fault) })),
        }
    }
    let post = |record: &Record, sides: &[Side]| {
        live.inspect(|live| live.post(pairing, record, [0, 1].map(|it| sides[it].clock.left())));
    };
    let loss = loss.or_else(|| play_out(&mut record, &mut sides, pool, post).err());
    live.inspect(|live| live.remove(pairing));
    if let Some(Loss { loser, fault: Some(EngineError::OutOfMemory) }) = loss {
        let engine = [pairing.black, pairing.white][loser.index()];
        return Err(pool.start_error(engine, EngineError::OutOfMemory));
    }

    // An engine at fault is dropped, and so killed: its next game starts it afresh.
    sides.retain(|side| !loss.as_ref().is_some_and(|loss| loss.is_fault_of(side.color)));
    for Side { engine, mut client, .. } in sides {
        if client.finish(&record).is_ok() {
            pool.release(engine, client);
        }
    }
    if let Some(loss) = loss {
        loss.enter(&mut record);
    }
    Ok(record)
}

/// Plays until the record has a result. `sides` are Black and White, in that order.
fn play_out(
    record: &mut Record,
    sides: &mut [Side],
    pool: &EnginePool,
    before_turn: impl Fn(&Record, &[Side]),
) -> Result<(), Loss> {
    while !record.game.position().is_over() {
        if let Some((margin, ground)) = pool.config.adjudication.verdict(record, pool.stop) {
            record.tags.push((REASON_TAG.to_owned(), format!("{ADJUDICATED} by {ground}")));
            record.result = Some(GameResult::from_margin(margin).with_ending(Ending::Agreed));
            return Ok(());
        }
        // A pass is legal only when it is forced.
        if record.game.play(Move::Pass).is_err() {
            before_turn(record, sides);
            let mover = record.game.position().side_to_move();
            sides[mover.index()].take_turn(record, pool.config.timeouts)?;
        }
    }
    record.result = record.game.position().final_score().map(GameResult::from_margin);
    Ok(())
}

impl Side {
    fn take_turn(&mut self, record: &mut Record, timeouts: Timeouts) -> Result<(), Loss> {
        let loser = self.color;
        let forfeit = |fault| Loss { loser, fault: Some(fault) };
        let flag_fall = self.clock.left_with(timeouts.margin);
        let wait = flag_fall.unwrap_or(timeouts.unclocked_move);
        match self.client.choose(record, &self.clock, wait) {
            Ok(Answer::Move { played, eval }) => {
                let illegal = |why: IllegalMove| forfeit(EngineError::IllegalMove(why.to_string()));
                record.game.play(played).map_err(illegal)?;
                let time = self.clock.charge(self.client.process().reply_time());
                // A finished game cannot be forfeited, so nothing more is asked.
                let eval = match record.game.position().is_over() {
                    true => eval,
                    false => eval.or(self.client.last_score().map_err(forfeit)?),
                };
                record.annotate(MoveNote { eval, time: Some(time) });
                Ok(())
            }
            Ok(Answer::Resign) => Err(Loss { loser, fault: None }),
            Err(EngineError::Stall(_)) if flag_fall.is_some() => Err(forfeit(EngineError::Time)),
            Err(fault) => Err(forfeit(fault)),
        }
    }
}

impl Loss {
    fn is_fault_of(&self, color: Color) -> bool {
        self.loser == color && self.fault.is_some()
    }

    fn enter(self, record: &mut Record) {
        let (margin, name) = match self.loser {
            Color::Black => (-ALL_DISCS, &record.black),
            Color::White => (ALL_DISCS, &record.white),
        };
        let (ending, cause) = match self.fault {
            None => (Ending::Resigned, "resigned".to_owned()),
            Some(EngineError::Time) => (Ending::Timeout, EngineError::Time.to_string()),
            Some(fault) => (Ending::Forfeit, fault.to_string()),
        };
        let reason = format!("{} {cause}", name.as_deref().unwrap_or_default());
        record.tags.push((REASON_TAG.to_owned(), reason));
        record.result = Some(GameResult::from_margin(margin).with_ending(ending));
    }
}
