//! What each command does.

use std::io::{self, Write};
use std::time::Instant;

use super::command::Command;
use super::reply::Reply;
use crate::clock::{Clock, TimeControl};
use crate::engine::{Analysis, Limits, Stop};
use crate::game::{IllegalMove, Move, Position};
use crate::notation::{MoveNote, Record};
use crate::protocol::output::send;
use crate::protocol::queue::StopFlags;
use crate::protocol::{Player, settings};

/// The GUI's depth is for the midgame. A proof this much deeper takes about as long ...
const PROOF_DEPTH_BONUS: u32 = 8;
/// ... up to this many empty squares.
const MAX_BONUS_PROOF_EMPTIES: u32 = 24;

pub(super) struct Session<'a> {
    player: Player,
    record: Record,
    /// Whether the last `set game` was refused. `record` is then not the game that the GUI has.
    lacks_game: bool,
    /// The positions before and after the move that we last chose. The GUI may not send that
    /// move back until the opponent has answered it.
    last_choice: Option<[Position; 2]>,
    output: &'a mut dyn Write,
}

impl<'a> Session<'a> {
    pub fn new(player: Player, output: &'a mut dyn Write) -> Self {
        Self { player, record: Record::default(), lacks_game: false, last_choice: None, output }
    }

    pub fn execute(&mut self, command: Command, stops: &StopFlags) -> io::Result<()> {
        match command {
            Command::Handshake => {
                self.say(Reply::Name)?;
                self.player.warm_up(stops);
            }
            Command::SetGame(Ok(record)) => (self.record, self.lacks_game) = (*record, false),
            Command::SetGame(Err(why)) => {
                (self.lacks_game, self.last_choice) = (true, None);
                self.refuse(why)?;
            }
            Command::Move(..) | Command::Go | Command::Hint { .. } | Command::Analyze
                if self.lacks_game =>
            {
                self.refuse("there is no game, since the last `set game` was refused")?;
            }
            Command::Set(name, value) => self.set(&name, &value)?,
            Command::SetContempt(hundredths) => {
                let for_black = f64::from(hundredths) / 100.0;
                self.player.engine.style.draw_scores = [for_black, -for_black];
            }
            Command::Move(played, note) => {
                self.play(played, note).or_else(|why| self.refuse(why))?
            }
            Command::Ping(number) => self.say(Reply::Pong(number))?,
            Command::Go => self.go(stops)?,
            Command::Hint { lines } => self.hint(lines, stops)?,
            Command::Analyze => self.analyze(stops)?,
            Command::Learn => {
                if !self.lacks_game
                    && let Err(why) = self.player.learn(&self.record.game)
                {
                    self.refuse(format_args!("{why:#}"))?;
                }
                self.say(Reply::Learned)?;
            }
            Command::Quit => self.last_choice = None,
            Command::Malformed(why) => self.refuse(why)?,
        }
        Ok(())
    }

    /// Uses the wait for the next command, if it is the opponent's time.
    pub fn ponder(&mut self, stops: &StopFlags) {
        if let Some(positions @ [_, after]) = self.last_choice
            && positions.contains(&self.record.game.position())
        {
            self.player.ponder(&after, stops);
        }
    }

    /// A setting that we lack is ignored, as an unknown command is.
    fn set(&mut self, name: &str, value: &str) -> io::Result<()> {
        let Ok(setting) = settings::find(name) else { return Ok(()) };
        setting.set(&mut self.player, value).or_else(|why| self.refuse(why))
    }

    fn play(&mut self, played: Move, note: MoveNote) -> Result<(), IllegalMove> {
        match played {
            Move::Place(square) => self.record.game.place(square)?,
            Move::Pass => self.record.game.play(played)?,
        }
        self.record.annotate(note);
        Ok(())
    }

    fn go(&mut self, stops: &StopFlags) -> io::Result<()> {
        let started = Instant::now();
        let position = self.record.game.position();
        self.say(Reply::Status("thinking".to_owned()))?;
        let mut written = Ok(());
        let choice =
            self.player.choose_on_clock(&position, mover_clock(&self.record), |player, limits| {
                let limits = with_gui_depth(&position, limits);
                let mut thinking =
                    Thinking::new(self.output, player.stop_for(&position, &limits, stops));
                let choice = player.choose(&position, &limits, stops, &mut |it| thinking.show(it));
                written = thinking.written;
                choice
            });
        written?;
        if let Some(score) = choice.score.filter(|_| choice.nodes == 0) {
            self.say(Reply::BookMove(choice.played, score))?;
        }
        self.last_choice = position.play(choice.played).ok().map(|after| [position, after]);
        let time = started.elapsed();
        let note = MoveNote { eval: choice.score.map(MoveNote::rounded), time: Some(time) };
        // The move comes last, so that a host which waits for it finds nothing left over.
        let replies =
            [Reply::NodeStats(choice.nodes, time), idle(), Reply::Move(choice.played, note)];
        send_all(self.output, &replies)
    }

    fn hint(&mut self, lines: usize, stops: &StopFlags) -> io::Result<()> {
        let position = self.record.game.position();
        let limits = self.limits(&position).lines(lines);
        self.say(Reply::Status("analyzing".to_owned()))?;
        let mut thinking =
            Thinking::new(self.output, self.player.stop_for(&position, &limits, stops));
        let analysis = self.player.analyze(&position, &limits, stops, &mut |it| thinking.show(it));
        thinking.show(&analysis);
        thinking.written?;
        self.say(idle())
    }

    /// Scores each position of the game from the last back, so that each search reuses the
    /// transposition table of the later ones (retrograde analysis).
    fn analyze(&mut self, stops: &StopFlags) -> io::Result<()> {
        let positions: Vec<_> = self.record.game.positions().collect();
        self.say(Reply::Status("analyzing the game".to_owned()))?;
        for (turns, position) in positions.iter().enumerate().rev() {
            let limits = self.limits(position);
            let score = self.player.analyze(position, &limits, stops, &mut |_| {}).score;
            if self.player.stop_for(position, &limits, stops).is_raised() {
                break;
            }
            let for_black = position.side_to_move().for_black(score);
            self.say(Reply::Score { turns, for_black })?;
        }
        self.say(idle())
    }

    fn limits(&self, position: &Position) -> Limits {
        with_gui_depth(position, self.player.limits(position, None))
    }

    fn refuse(&mut self, why: impl std::fmt::Display) -> io::Result<()> {
        self.say(Reply::Status(format!("error: {why}")))
    }

    fn say(&mut self, reply: Reply) -> io::Result<()> {
        send_all(self.output, &[reply])
    }
}

/// Sends the `search` and `nodestats` lines of a search's iterations.
struct Thinking<'a> {
    output: &'a mut dyn Write,
    /// Raised when a write fails, since nobody reads the result.
    stop: &'a Stop,
    shown: Vec<Reply>,
    written: io::Result<()>,
}

impl<'a> Thinking<'a> {
    fn new(output: &'a mut dyn Write, stop: &'a Stop) -> Self {
        Self { output, stop, shown: Vec::new(), written: Ok(()) }
    }

    fn show(&mut self, analysis: &Analysis) {
        let hints = Reply::hints(analysis);
        let mut replies = if hints == self.shown { Vec::new() } else { hints.clone() };
        replies.push(Reply::NodeStats(analysis.nodes, analysis.elapsed));
        self.shown = hints;
        if let Err(error) = send_all(self.output, &replies) {
            self.written = Err(error);
            self.stop.raise();
        }
    }
}

fn send_all(output: &mut dyn Write, replies: &[Reply]) -> io::Result<()> {
    send(output, &replies.iter().map(|reply| format!("{reply}\n")).collect::<String>())
}

fn idle() -> Reply {
    Reply::Status(String::new())
}

fn with_gui_depth(position: &Position, limits: Limits) -> Limits {
    Limits { depth: limits.depth.map(|depth| depth_at(position.empties(), depth)), ..limits }
}

/// The midgame depth, or all the way to the end once that is in reach.
fn depth_at(empties: u32, midgame_depth: u32) -> u32 {
    let reach = midgame_depth.saturating_add(midgame_depth.min(PROOF_DEPTH_BONUS));
    if empties <= reach.min(MAX_BONUS_PROOF_EMPTIES) { empties.max(1) } else { midgame_depth }
}

/// The clock of the side to move, from the record's time control and the times of its moves.
/// A move with no time, such as one of a given opening, earns no increment.
fn mover_clock(record: &Record) -> Option<Clock> {
    let mover = record.game.position().side_to_move();
    let start = record.clock(mover).filter(|start| !start.main.is_zero())?;
    let mut clock = Clock::new(TimeControl::Game { main: start.main, increment: start.increment });
    for (turn, (before, _)) in record.game.turns().iter().enumerate() {
        if let Some(time) = record.note(turn).time.filter(|_| before.side_to_move() == mover) {
            clock.charge(time);
        }
    }
    Some(clock)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::clock::ReportedTime;
    use crate::notation::ggf;

    #[test]
    fn the_clock_is_the_control_less_the_movers_times_plus_increments() {
        let clock = |tags| mover_clock(&ggf::parse(&format!("(;GM[Othello]{tags};)")).unwrap());
        let [main, increment, left] = [60, 2, 55].map(Duration::from_secs);
        let mut expected = Clock::new(TimeControl::Game { main, increment });
        expected.correct(ReportedTime::Exact(left), 0);
        assert_eq!(clock("TB[1:00/2]TW[9]B[F5]W[D6//3]B[C3//7]W[D3//1]"), Some(expected));
        assert_eq!([clock("TI[0]"), clock("")], [None, None]);
    }

    #[test]
    fn the_end_is_proved_from_further_off_than_the_midgame_depth() {
        let depths = [(3, 1), (2, 1), (21, 12), (20, 12), (25, 20), (30, 60)];
        assert_eq!(depths.map(|(empties, depth)| depth_at(empties, depth)), [1, 2, 12, 20, 20, 60]);
    }
}
