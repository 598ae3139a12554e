//! `book build` and `book extend`, which differ only in what they start from.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::inspect::BookStats;
use crate::book::{Book, Editor, Popularity};
use crate::cli::input::{NO_MEMORY, lone_game, read_all};
use crate::cli::options::EngineOptions;
use crate::engine::book_builder::{Builder, Plan, Progress};
use crate::game::Game;
use crate::storage::{LoadError, WriteLock, check_output};
use crate::system::memory::{self, MEGABYTE};

#[derive(Debug, Args)]
pub(in crate::cli) struct Build {
    /// Positions in the book
    #[arg(long, value_name = "N", default_value_t = 1000)]
    size: usize,

    #[command(flatten)]
    work: Work,
}

#[derive(Debug, Args)]
pub(in crate::cli) struct Extend {
    /// The book to copy if FILE does not exist, outflank's, Edax's or Egaroucid's [default: the built-in one]
    #[arg(long, value_name = "BOOK")]
    from: Option<PathBuf>,

    /// The transcript or board line to grow the book below [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,

    /// Positions below --position, those already there included
    #[arg(long, value_name = "N", default_value_t = 100)]
    size: usize,

    #[command(flatten)]
    work: Work,
}

#[derive(Debug, Args)]
struct Work {
    /// The book to write, or to continue
    file: PathBuf,

    /// Search every position of the book at least this many discs ahead
    #[arg(long, value_name = "N", default_value_t = 18, value_parser = value_parser!(u8).range(1..=60))]
    depth: u8,

    /// Then search the ends of this many of the best lines to --main-depth
    #[arg(long, value_name = "N", default_value_t = 0)]
    main_lines: usize,

    /// How many discs ahead those searches look
    #[arg(long, value_name = "N", default_value_t = 26, requires = "main_lines")]
    #[arg(value_parser = value_parser!(u8).range(1..=60))]
    main_depth: u8,

    /// Last, carry on the best lines of the N likeliest positions until selective solves decide them, past --size
    #[arg(long, value_name = "N", default_value_t = 0)]
    decide: usize,

    /// The empty squares of those solves
    #[arg(long, value_name = "EMPTIES", default_value_t = 26, requires = "decide")]
    #[arg(value_parser = value_parser!(u8).range(1..=60))]
    solve_from: u8,

    /// Also cover the positions that are played most in these games, in any supported format
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    games: Vec<PathBuf>,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Build {
    pub fn run(self) -> anyhow::Result<()> {
        self.work.run(|| Ok(Book::default()), Game::default(), self.size)
    }
}

impl Extend {
    pub fn run(self) -> anyhow::Result<()> {
        let line = lone_game(self.position.as_deref())?;
        ensure!(!line.position().is_over(), "the game is over in that position");
        self.work.run(|| Book::open(self.from.as_deref()), line, self.size)
    }
}

impl Work {
    fn run(
        self,
        initial: impl FnOnce() -> Result<Book, LoadError>,
        line: Game,
        size: usize,
    ) -> anyhow::Result<()> {
        let refusal = || format!("cannot save the book {}", self.file.display());
        check_output(&self.file, &self.games, b"").with_context(refusal)?;
        let _lock = WriteLock::acquire(&self.file).with_context(refusal)?;
        let book = if self.file.exists() {
            Book::load_own(&self.file).context("only outflank's own books can be continued")?
        } else {
            initial()?
        };
        let engines = self.engine.engines(&vec![1; self.engine.jobs()])?;
        let Self { depth, main_lines, main_depth, decide: decided, solve_from, .. } = self;
        let popularity = popularity(self.games)?;
        let plan =
            Plan { line, size, depth, main_lines, main_depth, decided, solve_from, popularity };
        let tables = engines.iter().map(|engine| engine.hash_mb() * MEGABYTE).sum::<usize>();
        memory::check_room(tables + book.len() * Editor::BYTES_PER_POSITION, engines.len(), 0)
            .with_context(|| format!("cannot grow a book of {} positions", book.len()))?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let editor = Editor::new(book, self.depth);
        let book =
            Builder::new(editor, &self.file, engines, &mut |it| show(&bar, it)).follow(&plan)?;
        bar.finish_and_clear();
        Ok(BookStats::of(&book).print()?)
    }
}

fn show(bar: &ProgressBar, progress: Progress) {
    let (task, length) = match progress {
        Progress::Choosing { size } => (format!("Choosing {size} positions"), size),
        Progress::Searching { count, depth } => {
            (format!("Searching {count} positions to depth {depth}"), count)
        }
        Progress::MainLines { count, depth } => {
            (format!("Searching the {count} best lines to depth {depth}"), count)
        }
        Progress::Deciding { count } => (format!("Deciding {count} positions"), count),
        Progress::Done(count) => return bar.set_position(count as u64),
    };
    bar.suspend(|| log::info!("{task}"));
    bar.set_length(length as u64);
    bar.set_message(task);
    bar.reset();
}

pub(super) fn popularity(inputs: Vec<PathBuf>) -> anyhow::Result<Popularity> {
    let mut popularity = Popularity::default();
    if !inputs.is_empty() {
        read_all(inputs, |game| popularity.count(&game).context(NO_MEMORY))
            .context("cannot use the games")?;
    }
    Ok(popularity)
}
