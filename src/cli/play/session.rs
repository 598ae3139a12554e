//! The course of a game between a person and the engine.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;

use os_display::Quotable;

use super::command::{Command, HELP};
use super::saved::{self, OwnFile};
use super::view::Theme;
use crate::book::{XOT_MOVES, opening_name, xot_opening};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Color, Game, IllegalMove, Move, Position};
use crate::review::Hint;

/// Fits the narrowest usual terminal.
const LINE_WIDTH: usize = 79;

/// How a game begins.
#[derive(Clone)]
pub(super) enum Start {
    Game(Game),
    /// With this many corners for the person.
    Handicap(usize),
    Xot {
        seed: u64,
    },
}

pub(super) struct Session {
    engine: Engine,
    limits: Limits,
    /// Between commands, either the person has a move or the game is over.
    pub game: Game,
    /// What `new` goes back to.
    pub start: Start,
    person: Color,
    theme: Theme,
    /// Where this game is kept. It is saved there again without a question, if nothing else wrote to it.
    pub file: Option<OwnFile>,
    /// Another file that the last `save` would have replaced.
    warned_of: Option<PathBuf>,
}

impl Session {
    pub fn new(engine: Engine, limits: Limits, game: Game, person: Color, theme: Theme) -> Self {
        let start = Start::Game(Game::new(game.start()));
        Self { engine, limits, game, start, person, theme, file: None, warned_of: None }
    }

    /// Sets up a new game.
    pub fn begin(&mut self, mut start: Start) {
        self.game = match &mut start {
            Start::Game(game) => game.clone(),
            Start::Handicap(corners) => {
                Game::new(Position::handicap(*corners, self.person).expect("at most four corners"))
            }
            Start::Xot { seed } => {
                *seed = seed.wrapping_add(1);
                xot_opening(*seed)
            }
        };
        (self.start, self.file) = (start, None);
    }

    /// How many of the game's first moves were drawn by lot.
    fn given_moves(&self) -> usize {
        if matches!(self.start, Start::Xot { .. }) { XOT_MOVES } else { 0 }
    }

    pub fn welcome(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (side, level) = (self.person.title(), self.engine.style.level);
        writeln!(out, "You play {side} against outflank at level {level}.")?;
        if self.given_moves() > 0 {
            let opening = self.game.moves().take(XOT_MOVES).map(|played| played.to_string());
            writeln!(out, "The XOT opening is {}.", String::from_iter(opening))?;
        }
        writeln!(
            out,
            "Type a square with a dot, or hint, undo, level, color, save, help or quit."
        )?;
        self.advance(out)
    }

    pub fn prompt(&self) -> &'static str {
        if self.game.position().is_over() { "new, undo, save or quit> " } else { "Your move> " }
    }

    /// Prints the command that resumes or reviews the game.
    pub fn print_resume_command(&self, out: &mut impl Write) -> io::Result<()> {
        let game = self.game.to_string();
        let (game, level) = (game.maybe_quote(), self.engine.style.level);
        let xot = if self.given_moves() > 0 { " --xot" } else { "" };
        if self.game.turns().is_empty() {
            Ok(())
        } else if self.game.position().is_over() {
            writeln!(out, "To review this game:\n  outflank review{xot} --position {game}")
        } else {
            let options = format!("--color {} --level {level}{xot}", self.person);
            writeln!(out, "To go on later:\n  outflank play {options} --position {game}")
        }
    }

    pub fn execute(&mut self, command: Command, out: &mut impl Write) -> io::Result<()> {
        match command {
            Command::Play(played) => match self.game.play(played) {
                Ok(()) => self.advance(out),
                Err(illegal) => writeln!(out, "{}", self.advice(illegal)),
            },
            Command::Hint => self.hint(out),
            Command::Undo => self.undo(out),
            Command::Level(level) => {
                self.engine.style.level = level;
                writeln!(out, "outflank now plays at level {level}.")
            }
            Command::Color(color) => {
                self.person = color;
                writeln!(out, "You now play {}.", color.title())?;
                self.advance(out)
            }
            Command::New { is_standard } => {
                self.print_resume_command(out)?;
                let standard = is_standard.then(|| Start::Game(Game::default()));
                self.begin(standard.unwrap_or_else(|| self.start.clone()));
                self.welcome(out)
            }
            Command::Save(file) => self.save(file, out),
            Command::Board => self.show(out),
            Command::Help => writeln!(out, "{HELP}"),
            Command::Quit => Ok(()),
        }
    }

    /// Plays the passes and the engine's moves, and shows the board that they lead to.
    fn advance(&mut self, out: &mut impl Write) -> io::Result<()> {
        loop {
            let position = self.game.position();
            let is_yours = position.side_to_move() == self.person;
            if position.is_over() || is_yours && !position.must_pass() {
                return self.show(out);
            }
            out.flush()?;
            let choice =
                self.engine.choose_move(&position, &self.limits, &Stop::default(), &mut |_| {});
            self.game.play(choice.played).expect("the engine's moves are legal");
            match choice.played {
                Move::Pass if is_yours => writeln!(out, "You have no move, and pass."),
                Move::Pass => writeln!(out, "outflank has no move, and passes."),
                Move::Place(square) => {
                    let flips = position.board().flips(square).len();
                    writeln!(out, "outflank plays {square}, and flips {flips}.")
                }
            }?;
        }
    }

    fn show(&self, out: &mut impl Write) -> io::Result<()> {
        let position = self.game.position();
        let caption = |color| {
            let engine = format!("outflank, level {}", self.engine.style.level);
            let player = if color == self.person { "you" } else { &engine };
            let (key, discs) = (self.theme.key(color), position.discs(color));
            format!("{key} {} {discs:>2}  {player}", color.title())
        };
        let opening = opening_name(&self.game).map(|name| format!(" Opening: {name}"));
        let captions = [
            caption(Color::Black),
            caption(Color::White),
            String::new(),
            opening.unwrap_or_default(),
        ];
        let last = self.game.moves().rev().find_map(Move::square);
        writeln!(out, "\n{}", self.theme.board(&position, last, &captions))?;
        if !position.is_over() {
            return Ok(());
        }
        let [yours, its] = [self.person, !self.person].map(|color| position.discs(color));
        match yours.cmp(&its) {
            Ordering::Greater => writeln!(out, "Game over: you win, {yours} to {its}!"),
            Ordering::Less => writeln!(out, "Game over: outflank wins, {its} to {yours}."),
            Ordering::Equal => writeln!(out, "Game over: a draw, {yours} to {its}."),
        }
    }

    fn advice(&self, illegal: IllegalMove) -> String {
        let squares = self.game.position().legal_squares().map(|square| square.to_string());
        let squares = squares.collect::<Vec<_>>().join(", ");
        match illegal {
            IllegalMove::GameOver => "The game is over. Type `new` for another.".to_owned(),
            IllegalMove::CannotPass(_) => format!("You must move when you can: {squares}."),
            _ => format!("{illegal}. You can play {squares}."),
        }
    }

    fn hint(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(hint) = Hint::new(&mut self.engine, self.game.position()) else {
            return writeln!(out, "{}", self.advice(IllegalMove::GameOver));
        };
        let discs = hint.score.abs().round();
        let outlook = match (hint.exact, hint.score) {
            (true, 0.0) => "With best play it is a draw".to_owned(),
            (true, ..0.0) => format!("With best play you lose by {discs}"),
            (true, _) => format!("With best play you win by {discs}"),
            (false, ..-1.5) => format!("You are about {discs} discs behind"),
            (false, ..=1.5) => "The game is about even".to_owned(),
            (false, _) => format!("You are about {discs} discs ahead"),
        };
        writeln!(out, "Hint: {}. {outlook}.", hint.best)?;
        let layout =
            textwrap::Options::new(LINE_WIDTH).initial_indent("  ").subsequent_indent("  ");
        hint.notes.iter().try_for_each(|note| writeln!(out, "{}", textwrap::fill(note, &layout)))
    }

    fn undo(&mut self, out: &mut impl Write) -> io::Result<()> {
        let turns = self.game.turns();
        let last = turns.iter().rposition(|(position, played)| {
            position.side_to_move() == self.person && *played != Move::Pass
        });
        let Some(kept) = last.filter(|&kept| kept >= self.given_moves()) else {
            return writeln!(out, "You have no move to take back.");
        };
        writeln!(out, "You take back {}.", turns[kept].1)?;
        while self.game.turns().len() > kept {
            self.game.undo();
        }
        self.show(out)
    }

    fn save(&mut self, file: Option<PathBuf>, out: &mut impl Write) -> io::Result<()> {
        let own = self.file.as_ref();
        let file = file.or_else(|| own.map(|it| it.path.clone())).unwrap_or_else(saved::free_name);
        let name = file.maybe_quote().to_string();
        let may_replace = self.warned_of.take().is_some_and(|it| it == file)
            || own.is_some_and(|it| it.path == file && it.is_unchanged());
        if saved::is_taken(&file) && !may_replace {
            self.warned_of = Some(file);
            return writeln!(out, "{name} exists. Type the same again to replace it.");
        }
        let (level, is_xot) = (self.engine.style.level, self.given_moves() > 0);
        match OwnFile::save(&file, &saved::as_record(&self.game, self.person, level, is_xot)) {
            Ok(own) => self.file = Some(own),
            Err(error) => return writeln!(out, "Cannot save {name}: {error}. The game goes on."),
        }
        writeln!(
            out,
            "Saved.\n  To resume: outflank play {name}\n  To review: outflank review {name}"
        )
    }
}
