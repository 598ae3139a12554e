//! `outflank board`: the board in a browser.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;

use super::browser;
use super::input::{InputArgs, Refusals};
use super::options::{EngineOptions, all_cores};
use super::stderr::tell;
use crate::review::counted;
use crate::server::Server;
use crate::session::Session;
use crate::session::library::Library;

/// A browser keeps each port's games apart, so the default never changes.
const DEFAULT_PORT: u16 = 6464;

#[derive(Debug, Args)]
#[command(
    mut_arg("inputs", |arg| arg.help("Files of games or positions to open; - reads stdin")),
    mut_arg("threads", |arg| arg.help("Threads of each tab's engine [default: all cores but one]")),
    mut_arg("hash", |arg| arg.help("Size of the transposition table, for each tab"))
)]
pub(super) struct Board {
    #[command(flatten)]
    input: InputArgs,

    /// Listen on this port of 127.0.0.1; 0 is any free one [default: 6464, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, and do not open the browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Board {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        // One core is left to the browser.
        self.engine.threads.get_or_insert((all_cores() - 1).max(1));
        let (model, library) = (self.engine.engine()?, Arc::new(self.library()?));
        let (games, hash) = (library.len(), self.engine.hash);
        library.check_room(hash, model.threads()).with_context(|| {
            format!("cannot have a hash table of {hash} MB beside {}", counted(games, "game"))
        })?;
        let server = self.bind()?;
        writeln!(io::stdout(), "{}", server.address())?;
        if !self.no_open {
            browser::open(&server.address());
        }
        server.run(move || {
            let mut engine = model.sibling();
            // With no room for more threads, it keeps its one.
            let _ = engine.set_threads(model.threads());
            Session::new(engine, Arc::clone(&library))
        });
        Ok(ExitCode::SUCCESS)
    }

    fn library(&self) -> anyhow::Result<Library> {
        let name = match (&self.input.inputs[..], &self.input.position) {
            ([], None) => return Ok(Library::default()),
            ([], Some(_)) => "--position".to_owned(),
            ([path], _) => file_name(path),
            (paths, _) => counted(paths.len(), "file"),
        };
        let mut library = Library::new(name);
        self.input
            .entries(&Refusals::default())
            .try_for_each(|it| library.add(it.record, it.file))?;
        ensure!(library.len() > 0, "there is no game to open");
        Ok(library)
    }

    fn bind(&self) -> anyhow::Result<Server> {
        let port = self.port.unwrap_or(DEFAULT_PORT);
        let server = match Server::bind(port) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                tell(format_args!(
                    "port {port} is taken, so this board has another, and not the games saved there"
                ));
                Server::bind(0)
            }
            bound => bound,
        };
        server.with_context(|| format!("cannot listen on port {port}"))
    }
}

/// A file's name without its folders, which the page must not show.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
