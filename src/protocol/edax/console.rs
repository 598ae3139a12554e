//! The console: a game, a prompt, and the engine playing when it is told to or its mode says so.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::command::Command;
use super::table::{self, Table};
use super::{Settings, boards};
use crate::clock::{Clock, TimeControl};
use crate::engine::Limits;
use crate::game::{Game, Move};
use crate::notation::{Format, Record, excerpt, printable, transcript};
use crate::protocol::files::first_record;
use crate::protocol::output::send;
use crate::protocol::queue::{Queued, StopFlags};
use crate::storage::save_atomically;
use crate::system::Instant;

pub(crate) const VERSION: &str = concat!("outflank version ", env!("CARGO_PKG_VERSION"));

const GAME_OVER: &str = "\n*** Game Over ***\n";
/// The dashes under the principal variation.
const RULE_WIDTH: usize = 21;
/// On a clock, an only move gets just enough of a search to have a score.
const ONLY_MOVE_NODES: u64 = 10_000;
const HELP: &str = "\
init, new, setboard BOARD   begin a game: at the start, where this one began, or at a board
f5, pass, play MOVES        play a move, or several
go, hint N, stop            have the engine play, or score its N best moves, or end its search
undo, redo                  take a move back, or play it again
load FILE, save FILE        read or write the game: .txt, .ggf, .sgf or .pgn
mode N                      the engine plays White (0), Black (1), both (2) or neither (3)
level N                     set the level; any other flag that has a value is set in the same way
quit
";

pub(super) fn serve(
    settings: Settings,
    queue: impl Iterator<Item = Queued<Command>>,
    output: &mut dyn Write,
    warnings: &mut dyn Write,
) -> io::Result<()> {
    let (game, loaded, undone, spent) = Default::default();
    let mut console = Console { settings, game, loaded, undone, spent, output, warnings };
    for (queued, count) in queue.zip(0u64..) {
        let (command, stops) = queued?;
        if count > 0 {
            send(console.output, "\n")?;
        }
        console.execute(command, &stops)?;
        console.play_until_prompt(&stops)?;
        // Not before the first prompt: a script that reads stderr too would see one more.
        console.settings.take_warning().iter().for_each(|warning| console.warn(warning));
    }
    send(console.output, "\n")
}

struct Console<'a> {
    settings: Settings,
    game: Game,
    /// The record that the game began as, whose names and comments `save` keeps.
    loaded: Record,
    /// The moves for `redo`, the next one last.
    undone: Vec<Move>,
    /// The time that the engine has thought for Black and for White.
    spent: [Duration; 2],
    output: &'a mut dyn Write,
    warnings: &'a mut dyn Write,
}

impl Console<'_> {
    fn execute(&mut self, command: Command, stops: &StopFlags) -> io::Result<()> {
        match command {
            Command::Nothing => {}
            Command::Init => self.begin(Record::default()),
            Command::New => self.begin(Game::new(self.game.start()).into()),
            Command::SetBoard(position) => self.begin(Game::new(position).into()),
            Command::Play(moves) => self.play_all(&moves),
            Command::Move(played) => match self.game.play(played) {
                Ok(()) => return self.announce("You play", played),
                Err(why) => self.warn(&format!("Illegal move: {why}")),
            },
            Command::Go if self.game.position().is_over() => return send(self.output, GAME_OVER),
            Command::Go => return self.go(stops),
            Command::Hint(_) if self.game.position().is_over() => {}
            Command::Hint(lines) => return self.hint(lines, stops),
            Command::Undo => (0..self.step()).for_each(|_| self.undone.extend(self.game.undo())),
            Command::Redo => (0..self.step()).for_each(|_| self.redo()),
            Command::Load(path) => match first_record(&path) {
                Ok(record) => self.begin(record),
                Err(why) => self.warn(&format!("cannot load {}: {why:#}", path.display())),
            },
            Command::Save(path) => {
                if let Err(why) = save(&path, &self.record()) {
                    self.warn(&format!("cannot save {}: {why}", path.display()));
                }
            }
            Command::Stop => self.settings.mode = Settings::MANUAL_MODE,
            Command::Help => return send(self.output, HELP),
            Command::Version => {
                let _ = writeln!(self.warnings, "{VERSION}");
            }
            Command::Set(name, value) => match self.settings.set(&name, &value) {
                Some(Ok(())) => {}
                Some(Err(why)) => self.warn(&why),
                None => self.warn(&format!("Unknown command/Illegal move: {}", excerpt(&name))),
            },
            Command::Refused(why) => self.warn(&why),
        }
        Ok(())
    }

    /// Makes the moves that the mode gives to the engine, and ponders behind the prompt.
    fn play_until_prompt(&mut self, stops: &StopFlags) -> io::Result<()> {
        let mut has_played = false;
        loop {
            let position = self.game.position();
            if self.settings.verbosity > 0 {
                let end = if position.is_over() { GAME_OVER } else { "" };
                send(self.output, &format!("\n{}{end}\n", boards::game(&self.game, self.spent)))?;
            }
            let is_due = self.settings.plays(position.side_to_move()) && !position.is_over();
            if !is_due || stops.on_interrupt.is_raised() {
                send(self.output, ">")?;
                if has_played {
                    self.settings.player.ponder(&position, stops);
                }
                return Ok(());
            }
            send(self.output, "\n")?;
            self.go(stops)?;
            has_played = true;
        }
    }

    fn begin(&mut self, record: Record) {
        (self.game, self.loaded) = (record.game.clone(), record);
        (self.undone, self.spent) = Default::default();
    }

    /// A recorded result holds only for the recorded moves.
    fn record(&self) -> Record {
        let mut record = self.loaded.clone();
        if record.game != self.game {
            record.forget_result();
            record.set_game(self.game.clone());
        }
        record.result = record.outcome();
        record
    }

    /// Plays up to the first illegal move, and then a pass if one is forced.
    fn play_all(&mut self, moves: &str) {
        let before = self.game.moves().len();
        if let Err(why) = transcript::extend(&mut self.game, moves) {
            self.warn(&format!("play: {why}"));
        }
        if self.game.position().must_pass() {
            self.game.play(Move::Pass).expect("the pass is forced");
        }
        if self.game.moves().len() > before {
            self.undone.clear();
        }
    }

    /// Against the engine, a move is taken back with its reply.
    fn step(&self) -> usize {
        if self.settings.mode < 2 { 2 } else { 1 }
    }

    fn redo(&mut self) {
        if let Some(played) = self.undone.pop() {
            self.game.play(played).expect("it was played in this position");
        }
    }

    fn limits(&self) -> Limits {
        let position = self.game.position();
        let spent = self.spent[position.side_to_move().index()];
        let left = self.settings.game_time.map(|time| time.saturating_sub(spent));
        let clock = left.map(|left| Clock::new(TimeControl::sudden_death(left)));
        self.settings.player.limits(&position, clock.as_ref())
    }

    fn go(&mut self, stops: &StopFlags) -> io::Result<()> {
        let (position, started, mut limits) = (self.game.position(), Instant::now(), self.limits());
        if limits.time.is_some() && position.legal_squares().count() < 2 {
            limits = limits.nodes(ONLY_MOVE_NODES);
        }
        let table = Table::new(&self.settings, position, 0);
        self.send_if_verbose(&format!("{}{}", table::HEADER, table::rule(RULE_WIDTH)))?;
        let player = &mut self.settings.player;
        let (played, row) = match player.engine.book_choice(&position) {
            Some(choice) => {
                (choice.played, table.book_row(choice.played, choice.score.unwrap_or_default()))
            }
            None => {
                let analysis = player.analyze(&position, &limits, stops, &mut |so_far| {
                    // A closed output is noticed at the next reply.
                    let _ = table.progress(so_far).map(|row| send(self.output, &row));
                });
                (analysis.best_move().expect("the game is not over"), table.best_row(&analysis))
            }
        };
        self.send_if_verbose(&format!("{row}\n{}", table::rule(RULE_WIDTH)))?;
        self.spent[position.side_to_move().index()] += started.elapsed();
        self.game.play(played).expect("the engine's moves are legal");
        self.announce("Edax plays", played)
    }

    /// A side that cannot move gets no row.
    fn hint(&mut self, lines: usize, stops: &StopFlags) -> io::Result<()> {
        let (position, limits) = (self.game.position(), self.limits().lines(lines));
        self.send_if_verbose(&format!("{}{}", table::HEADER, table::rule(RULE_WIDTH)))?;
        if position.can_move(position.side_to_move()) {
            let table = Table::new(&self.settings, position, 0);
            let analysis = self.settings.player.analyze(&position, &limits, stops, &mut |_| {});
            let rows = analysis.lines.iter().map(|line| table.row(&analysis, line) + "\n");
            send(self.output, &String::from_iter(rows))?;
        }
        self.send_if_verbose(&table::rule(RULE_WIDTH))
    }

    fn announce(&mut self, who: &str, played: Move) -> io::Result<()> {
        self.undone.clear();
        send(self.output, &format!("\n{who} {}\n", table::cased(&[played], true, table::PASS)[0]))
    }

    fn send_if_verbose(&mut self, text: &str) -> io::Result<()> {
        if self.settings.verbosity > 0 { send(self.output, text) } else { Ok(()) }
    }

    /// The game goes on even if nobody reads the warnings.
    fn warn(&mut self, message: &str) {
        log::warn!("{message}");
        let _ = writeln!(self.warnings, "\nWARNING: {}", printable(message));
    }
}

fn save(path: &Path, record: &Record) -> io::Result<()> {
    let text = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("txt") => Format::Transcript.write(record).to_uppercase(),
        Some("ggf") => Format::Ggf.write(record),
        Some("sgf") => Format::Sgf.write(record),
        Some("pgn") => Format::Pgn.write(record),
        _ => return Err(io::Error::other("the name must end in .txt, .ggf, .sgf or .pgn")),
    };
    save_atomically(path, text.as_bytes())
}
