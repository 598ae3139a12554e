//! The subset of GTP that every known Othello engine follows: lower-case colours, no ids, and
//! passes that are neither sent nor asked for.

use std::time::Duration;

use super::interface::{Answer, Client, in_whole_seconds, not_a_move};
use crate::arena::clock::{RefereeClock, TimeControl};
use crate::arena::error::{EngineError, excerpt};
use crate::arena::process::Process;
use crate::arena::settings::EngineSettings;
use crate::game::{Game, Position};
use crate::notation::Record;

/// Commands that an engine may refuse and still play.
const OPTIONAL: [&str; 5] =
    ["list_commands", "set_game", "boardsize", "time_settings", "time_left"];
/// The commands that take a board line. GTP has no standard one.
const SET_UP: [&str; 2] = ["set_position", "grhino-setup_board"];
const OWN_SCORE_COMMAND: &str = "outflank-last_score";

pub(in crate::arena) struct Gtp {
    process: Process,
    timeout: Duration,
    time: TimeControl,
    fractions: bool,
    set_up: Option<&'static str>,
    score_command: Option<String>,
    /// How many of the game's turns the engine knows.
    known: usize,
}

impl Gtp {
    pub fn handshake(
        process: Process,
        settings: &EngineSettings,
        timeout: Duration,
    ) -> Result<Self, EngineError> {
        let time = settings.time;
        let mut gtp = Self {
            process,
            timeout,
            time,
            fractions: false,
            set_up: None,
            score_command: None,
            known: 0,
        };
        let listed = gtp.ask(&["list_commands".to_owned()], timeout)?;
        let lists = |command: &str| listed.lines().any(|line| line == command);
        // Fractional seconds cannot be probed: some engines misread them and report success.
        gtp.fractions = settings.fractions.unwrap_or(lists("outflank-set"));
        gtp.set_up = SET_UP.into_iter().find(|command| lists(command));
        let game = lists("set_game").then(|| "set_game Othello".to_owned());
        gtp.ask(&game.into_iter().chain(["boardsize 8".to_owned()]).collect::<Vec<_>>(), timeout)?;
        let own_score = lists(OWN_SCORE_COMMAND).then(|| OWN_SCORE_COMMAND.to_owned());
        gtp.score_command = settings.score_command.clone().or(own_score);
        gtp.configure(&settings.init)?;
        Ok(gtp)
    }

    /// Sends the commands together, and returns the reply to the last.
    fn ask(&mut self, commands: &[String], timeout: Duration) -> Result<String, EngineError> {
        self.process.request(commands, timeout)?;
        self.last_reply(commands)
    }

    fn last_reply(&mut self, commands: &[String]) -> Result<String, EngineError> {
        commands.iter().try_fold(String::new(), |_, command| match self.reply()? {
            Ok(reply) => Ok(reply),
            Err(_) if OPTIONAL.iter().any(|name| command.starts_with(name)) => Ok(String::new()),
            Err(reply) => Err(refusal(command, &reply)),
        })
    }

    fn reply(&mut self) -> Result<Result<String, String>, EngineError> {
        read_reply(|| self.process.read_line())
    }

    /// A `play` for each disc that the engine has not been sent.
    fn unsent_moves(&mut self, game: &Game) -> Vec<String> {
        let unknown = &game.turns()[std::mem::replace(&mut self.known, game.turns().len())..];
        let discs = unknown.iter().filter(|(_, played)| played.square().is_some());
        discs.map(|(before, played)| format!("play {} {played}", before.side_to_move())).collect()
    }

    fn time_settings(&self) -> Option<String> {
        let time = if self.fractions { self.time } else { in_whole_seconds(self.time) };
        let (main, period, stones) = match time {
            TimeControl::Unclocked => return None,
            TimeControl::PerMove(time) => (Duration::ZERO, time, 1),
            TimeControl::PerGame { base, period: Some(moves), .. } => {
                (Duration::ZERO, base, moves.get())
            }
            // Othello engines read a byo-yomi period with 0 stones as an increment, if a
            // `time_left` follows.
            TimeControl::PerGame { base, increment, period: None } => (base, increment, 0),
        };
        Some(format!("time_settings {} {} {stones}", self.seconds(main), self.seconds(period)))
    }

    /// Rounded down, so that an engine is never told of more time than it has.
    fn seconds(&self, time: Duration) -> String {
        if self.fractions {
            format!("{}.{:06}", time.as_secs(), time.subsec_micros())
        } else {
            time.as_secs().to_string()
        }
    }
}

/// The text of the next success or failure. Banners and chatter before it are skipped.
pub(super) fn read_reply(
    mut next_line: impl FnMut() -> Result<String, EngineError>,
) -> Result<Result<String, String>, EngineError> {
    let first = loop {
        let line = next_line()?;
        if line.starts_with(['=', '?']) {
            break line;
        }
    };
    let mut text = first[1..].trim_start().to_owned();
    loop {
        match next_line()?.as_str() {
            "" => return Ok(if first.starts_with('=') { Ok(text) } else { Err(text) }),
            line => text.extend(["\n", line]),
        }
    }
}

pub(super) fn parse_answer(reply: &str) -> Result<Answer, EngineError> {
    let word = reply.split_whitespace().next().unwrap_or_default();
    if word.eq_ignore_ascii_case("resign") {
        return Ok(Answer::Resign);
    }
    Ok(Answer::Move { played: word.parse().map_err(|_| not_a_move(reply))?, eval: None })
}

pub(super) fn refusal(command: &str, reply: &str) -> EngineError {
    EngineError::Refusal { command: excerpt(command), reply: excerpt(reply) }
}

impl Client for Gtp {
    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    fn can_set_up(&self) -> bool {
        self.set_up.is_some()
    }

    fn reads_fractions(&self) -> bool {
        self.fractions
    }

    fn gives_scores(&self) -> bool {
        self.score_command.is_some()
    }

    fn set_time(&mut self, time: TimeControl) {
        self.time = time;
    }

    fn configure(&mut self, commands: &[String]) -> Result<(), EngineError> {
        commands.iter().try_for_each(|command| {
            self.process.request(std::slice::from_ref(command), self.timeout)?;
            self.reply()?.map(drop).map_err(|reply| refusal(command, &reply))
        })
    }

    fn begin(&mut self, opening: &Game) -> Result<(), EngineError> {
        let mut commands = vec!["clear_board".to_owned()];
        if opening.start() != Position::START {
            commands.push(format!(
                "{} {}",
                self.set_up.ok_or(EngineError::NoSetUp)?,
                opening.start()
            ));
        }
        commands.extend(self.time_settings());
        self.known = 0;
        commands.extend(self.unsent_moves(opening));
        self.ask(&commands, self.timeout).map(drop)
    }

    fn choose(
        &mut self,
        record: &Record,
        clock: &RefereeClock,
        timeout: Duration,
    ) -> Result<Answer, EngineError> {
        let color = record.game.position().side_to_move();
        let (left, stones) = (clock.left(), clock.moves_to_go());
        let mut commands = self.unsent_moves(&record.game);
        commands
            .extend(left.map(|left| format!("time_left {color} {} {stones}", self.seconds(left))));
        commands.push(format!("genmove {color}"));
        let answer = parse_answer(&self.ask(&commands, timeout)?)?;
        // Unlike NBoard's `go`, `genmove` plays the move too.
        self.known += usize::from(matches!(answer, Answer::Move { .. }));
        Ok(answer)
    }

    fn last_score(&mut self) -> Result<Option<f64>, EngineError> {
        if self.score_command.is_none() {
            return Ok(None);
        }
        self.process.request(self.score_command.as_slice(), self.timeout)?;
        let reply = self.reply()?.unwrap_or_default();
        let score = reply.split_whitespace().next().and_then(|word| word.parse().ok());
        Ok(score.filter(|score: &f64| score.is_finite()))
    }

    fn finish(&mut self, record: &Record) -> Result<(), EngineError> {
        let unsent_moves = self.unsent_moves(&record.game);
        if unsent_moves.is_empty() {
            Ok(())
        } else {
            self.ask(&unsent_moves, self.timeout).map(drop)
        }
    }
}
