//! The NBoard protocol, version 2.
//!
//! It has no command for the time left: an engine computes that from the game's clock and the time
//! of each move. So a move that earns no increment (an opening move or a pass) is reported as
//! having taken exactly one increment.

use std::time::Duration;

use super::interface::{Answer, Client, in_whole_seconds, not_a_move};
use crate::arena::clock::{RefereeClock, TimeControl};
use crate::arena::error::{EngineError, excerpt};
use crate::arena::process::Process;
use crate::arena::settings::EngineSettings;
use crate::game::{Game, Move};
use crate::notation::{MoveNote, Record, StartingClock, ggf};

pub(in crate::arena) struct NBoard {
    process: Process,
    timeout: Duration,
    /// The time control that the engine is told of.
    time: TimeControl,
    fractions: bool,
    has_depth: bool,
    pings: u64,
    /// How many of the game's turns the engine knows.
    known: usize,
    /// How many base times the engine's clock includes; 0 if the clock must be sent again.
    periods: u32,
}

impl NBoard {
    pub fn handshake(
        process: Process,
        settings: &EngineSettings,
        timeout: Duration,
    ) -> Result<Self, EngineError> {
        let (time, has_depth) = (settings.time, settings.depth.is_some());
        let mut nboard = Self {
            process,
            timeout,
            time,
            fractions: false,
            has_depth,
            pings: 0,
            known: 0,
            periods: 1,
        };
        let mut commands = vec!["nboard 2".to_owned()];
        commands.extend(settings.depth.map(|depth| format!("set depth {depth}")));
        commands.extend(settings.init.iter().cloned());
        let greeting = nboard.tell(commands)?;
        let is_outflank = |line: &String| line.to_lowercase().starts_with("set myname outflank");
        nboard.fractions = settings.fractions.unwrap_or(greeting.iter().any(is_outflank));
        // NTest reads a decimal point in a GGF clock as the end of a number of days.
        nboard.set_time(time);
        Ok(nboard)
    }

    /// Sends commands that have no reply, and returns what the engine says until it has done them.
    fn tell(&mut self, mut commands: Vec<String>) -> Result<Vec<String>, EngineError> {
        self.pings += 1;
        commands.push(format!("ping {}", self.pings));
        self.process.request(&commands, self.timeout)?;
        let pong = format!("pong {}", self.pings);
        let lines = std::iter::repeat_with(|| self.process.read_line());
        lines.take_while(|line| line.as_ref() != Ok(&pong)).collect()
    }

    /// A `move` for each turn that the engine has not been sent, its own and passes included.
    fn unsent_moves(&mut self, record: &Record) -> Vec<String> {
        let known = std::mem::replace(&mut self.known, record.game.turns().len());
        let command = |(turn, played): (usize, Move)| {
            let mut command = "move ".to_owned();
            ggf::push_move(&mut command, played, self.charged(record.note(turn).time));
            command
        };
        record.game.moves().enumerate().skip(known).map(command).collect()
    }

    /// `set game` with all its moves, and the base time of the periods that have begun.
    fn set_game(&mut self, record: &Record, periods: u32) -> String {
        (self.known, self.periods) = (record.game.turns().len(), periods);
        let mut told = Record::from(record.game.clone());
        told.notes = (0..self.known).map(|turn| self.charged(record.note(turn).time)).collect();
        let clock =
            self.time.as_ggf().map(|clock| StartingClock { main: clock.main * periods, ..clock });
        [told.black_clock, told.white_clock] = [clock; 2];
        format!("set game {}", ggf::write_for_engine(&told))
    }

    /// The time to report for a move that took `spent`, or that no engine was asked for.
    fn charged(&self, spent: Option<Duration>) -> MoveNote {
        let time = match self.time {
            TimeControl::Unclocked => spent,
            TimeControl::PerMove(time) => Some(time),
            TimeControl::PerGame { increment, .. } => spent.or(Some(increment)),
        };
        MoveNote { eval: None, time }
    }
}

pub(super) fn parse_answer(text: &str) -> Result<Answer, EngineError> {
    let (played, note) = ggf::parse_sent_move(text).map_err(|_| not_a_move(text))?;
    Ok(Answer::Move { played, eval: note.eval })
}

impl Client for NBoard {
    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    fn can_set_up(&self) -> bool {
        true
    }

    fn reads_fractions(&self) -> bool {
        self.fractions
    }

    fn gives_scores(&self) -> bool {
        true
    }

    fn set_time(&mut self, time: TimeControl) {
        self.time = if self.fractions { time } else { in_whole_seconds(time) };
        self.periods = 0;
    }

    fn configure(&mut self, commands: &[String]) -> Result<(), EngineError> {
        if commands.is_empty() { Ok(()) } else { self.tell(commands.to_vec()).map(drop) }
    }

    fn begin(&mut self, opening: &Game) -> Result<(), EngineError> {
        let command = self.set_game(&opening.clone().into(), 1);
        self.tell(vec![command]).map(drop)
    }

    fn choose(
        &mut self,
        record: &Record,
        clock: &RefereeClock,
        timeout: Duration,
    ) -> Result<Answer, EngineError> {
        let mut commands = match clock.periods_begun() {
            periods if periods == self.periods => self.unsent_moves(record),
            periods => vec![self.set_game(record, periods)],
        };
        commands.push("go".to_owned());
        self.process.request(&commands, timeout)?;
        loop {
            let line = self.process.read_line()?;
            if let Some(answer) = line.strip_prefix("===") {
                return parse_answer(answer);
            }
            // NTest has no depth of its own, and says this in place of a move.
            if !self.has_depth && line.starts_with("warning") && line.contains("set depth") {
                return Err(EngineError::Refusal {
                    command: "go".to_owned(),
                    reply: excerpt(&line),
                });
            }
        }
    }

    fn finish(&mut self, record: &Record) -> Result<(), EngineError> {
        let unsent_moves = self.unsent_moves(record);
        self.tell(unsent_moves).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_engines_way_to_write_a_move_is_read() {
        for (text, score) in [
            (" C1/-1.50/0.25", Some(-1.5)),
            (" c1 2.00 0.0", Some(2.0)),
            (" C1//3", None),
            ("C1", None),
        ] {
            let Ok(Answer::Move { played, eval }) = parse_answer(text) else { panic!("{text}") };
            assert_eq!((played.to_string().as_str(), eval), ("c1", score));
        }
        assert!(matches!(parse_answer(" z9"), Err(EngineError::IllegalMove(_))));
    }
}
