//! What each command does.

use std::io::Write;
use std::time::Instant;

use super::clocks::Clocks;
use super::command::{self, Command};
use super::failure::Failure;
use super::gogui::{self, LiveGraphics};
use super::history::History;
use super::{setup, text};
use crate::engine::{Analysis, Limits};
use crate::game::{Color, Move, Position};
use crate::notation::{self, GameResult};
use crate::protocol::output::lines_of;
use crate::protocol::queue::StopFlags;
use crate::protocol::{Player, settings};
use crate::system::threads;

pub(super) struct Session<'a> {
    player: Player,
    history: History,
    clocks: Clocks,
    /// The position that our last move left to the opponent.
    awaiting_reply: Option<Position>,
    /// The score of our last move, for the side that played it.
    last_score: Option<f64>,
    graphics: LiveGraphics<'a>,
    started: Instant,
}

impl<'a> Session<'a> {
    pub fn new(player: Player, graphics: &'a mut dyn Write) -> Self {
        Self {
            player,
            history: History::new(Position::START),
            clocks: Clocks::default(),
            awaiting_reply: None,
            last_score: None,
            graphics: LiveGraphics { sink: graphics, enabled: false },
            started: Instant::now(),
        }
    }

    /// Carries out a command and returns its reply. A failure changes nothing.
    pub fn execute(&mut self, command: Command, stops: &StopFlags) -> Result<String, Failure> {
        let position = self.history.position();
        let mut reply = String::new();
        match command {
            Command::Constant(text) => reply = text.to_owned(),
            Command::Known(name) => reply = command::names().any(|known| known == name).to_string(),
            Command::List => reply = command::names().collect::<Vec<_>>().join("\n"),
            Command::Quit => self.awaiting_reply = None,

            Command::SetGame(name) if is_othello(&name) => {}
            Command::SetGame(_) => return Err(Failure::UnsupportedGame),
            Command::BoardSize(8) | Command::ClearBoard => {
                self.start(History::new(Position::START))
            }
            Command::BoardSize(_) => return Err(Failure::UnacceptableSize),
            Command::SetPosition(text) => self.start(setup::position(&text)?),
            Command::LoadSgf(arguments) => self.start(setup::file(&arguments)?),

            Command::Play(color, played) => self.history.play(color, played)?,
            Command::GenMove(color) => reply = text::vertex(self.make_move(color, stops)?),
            Command::SuggestMove(color) => reply = text::vertex(self.choose(color, stops)?),
            Command::Undo => self.history.undo().ok_or(Failure::CannotUndo)?,

            Command::TimeSettings(settings) => {
                self.clocks = Clocks::new(settings);
                self.player.warm_up(stops);
            }
            Command::TimeLeft(color, left, moves) => self.clocks.correct(color, left, moves),
            Command::CpuTime => {
                let time = threads::cpu_time().unwrap_or(self.started.elapsed());
                reply = format!("{:.3}", time.as_secs_f64());
            }

            Command::ShowBoard => reply = format!("\n{}", notation::diagram(&position)),
            Command::AllLegal(color) => reply = text::legal_squares(&position.with_side(color)),
            Command::FinalScore => {
                let margin = position.final_score().ok_or(Failure::CannotScore)?;
                reply = GameResult::from_margin(margin).to_string();
            }
            Command::Analyze { lines } => reply = text::analysis(&self.analyze(lines, stops)),
            Command::LastScore => {
                reply =
                    self.last_score.map_or("none".into(), |score| format!("{:+.2}", score + 0.0));
            }
            Command::Solve => reply = self.solve(stops)?,

            Command::Get(name) => reply = settings::find(&name)?.get(&self.player),
            Command::Set(name, value) => settings::set(&mut self.player, &name, &value)?,
            Command::ListSettings => reply = gogui::settings(&self.player),

            Command::DrawScores => reply = gogui::draw_scores(&self.analyze(usize::MAX, stops)),
            Command::DrawLine => reply = gogui::draw_line(&position, &self.analyze(1, stops)),
            Command::Rules(query) => reply = gogui::rules(query, &position),
            Command::AnalyzeCommands => {
                // Only GoGui's window asks for these; its command-line tools do not.
                self.graphics.enabled = true;
                reply = gogui::ANALYZE_COMMANDS.to_owned();
            }
        }
        Ok(reply)
    }

    /// Uses the wait for the next command, if it is the opponent's time.
    pub fn ponder(&mut self, stops: &StopFlags) {
        let position = self.history.position();
        if self.awaiting_reply == Some(position) {
            self.player.ponder(&position, stops);
        }
    }

    fn start(&mut self, history: History) {
        self.history = history;
        (self.awaiting_reply, self.last_score) = (None, None);
        self.clocks.restart();
        self.player.engine.forget();
    }

    fn make_move(&mut self, color: Color, stops: &StopFlags) -> Result<Move, Failure> {
        let started = Instant::now();
        let played = self.choose(color, stops)?;
        self.history.play(color, played)?;
        self.awaiting_reply = Some(self.history.position());
        if let Some(clock) = self.clocks.of(color) {
            clock.charge_with_lag(started.elapsed(), self.player.lag_margin, &self.player.measured);
        }
        Ok(played)
    }

    fn choose(&mut self, color: Color, stops: &StopFlags) -> Result<Move, Failure> {
        let position = self.history.turn_of(color).map_err(|_| Failure::WrongColor)?;
        let progress = &mut |analysis: &Analysis| self.graphics.show(analysis);
        let choice =
            self.player.choose_on_clock(&position, *self.clocks.of(color), |player, limits| {
                player.choose(&position, &limits, stops, progress)
            });
        self.last_score = choice.score;
        Ok(choice.played)
    }

    fn analyze(&mut self, lines: usize, stops: &StopFlags) -> Analysis {
        let limits = self.player.limits(&self.history.position(), None);
        self.search(&limits.lines(lines), stops)
    }

    fn solve(&mut self, stops: &StopFlags) -> Result<String, Failure> {
        match &lines_of(&self.search(&Limits::NONE.direct(), stops))[0] {
            best if best.exact => {
                Ok(format!("{} {}", text::vertex(best.first_move()), text::score(best, 0)))
            }
            _ => Err(Failure::Interrupted),
        }
    }

    fn search(&mut self, limits: &Limits, stops: &StopFlags) -> Analysis {
        let progress = &mut |analysis: &Analysis| self.graphics.show(analysis);
        self.player.analyze(&self.history.position(), limits, stops, progress)
    }
}

fn is_othello(game: &str) -> bool {
    ["othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(game))
}
