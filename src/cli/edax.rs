//! `outflank edax`: Edax's command line. Its flags have one dash, and the order of some matters,
//! so clap only passes them on.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::input::{Refusals, STDIN};
use super::options::all_cores;
use super::stderr::tell;
use super::{logging, redirection};
use crate::engine::Engine;
use crate::notation::{Reader, excerpt};
use crate::protocol::edax::{self, Dialect, Settings};

const FLAGS: &str = "\
Flags, with one dash or two:
  -solve FILE               search each position of a file, in place of the console
  -cassio, -gtp, -nboard    speak that protocol, in place of the console
  -l, -level N              0 to 60 [default: 21]
  -move-time TIME           seconds or M:SS for each move, in place of a level
  -t, -game-time TIME       the same for each side's whole game
  -n, -n-tasks N            threads [default: all cores]
  -h, -hash-table-size N    a table of 2^N entries; 22 is 128 MB [default: 21]
  -verbose N, -q, -vv       0 shows no boards or tables, and 2 each iteration [default: 1]
  -noise N, -width N        the least depth of those iterations, and the width of a row
  -mode N                   play White (0), Black (1), both (2) or neither (3) [default: 3]
  -ponder on|off            think on the opponent's time [default: on]
  -book-usage on|off        play from the opening book [default: on]
  -book-file FILE           that book, or none if the file is missing [default: the built-in one]
  -book-randomness N        choose among book moves within N discs of the best [default: 0]
  -eval-file FILE, -cpu     ignored
  -log-file FILE            append the log and the dialogue to this file
  -v, -version, -help
";

#[derive(Debug, clap::Args)]
#[command(after_help = FLAGS)]
pub(super) struct Edax {
    /// Edax's flags, such as -q -level 10
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

/// The program's arguments, as if `edax` had been given when it runs under one of Edax's names.
/// A `--` keeps clap from taking Edax's `-v` and `-h` for its own.
pub(super) fn arguments() -> Vec<OsString> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    let own = match &arguments[..] {
        [program, ..] if is_edax(Path::new(program)) => 1..1,
        [_, command, ..] if command == "edax" => 1..2,
        _ => return arguments,
    };
    arguments.splice(own, ["edax".into(), "--".into()]);
    arguments
}

/// Edax's builds begin with a letter for their system, as `lEdax-x64` and `wEdax.exe` do.
fn is_edax(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    ["edax", "ledax", "wedax", "medax", "aedax"].iter().any(|start| name.starts_with(start))
}

enum Job<'a> {
    Serve(Dialect),
    Solve(&'a str),
}

impl Edax {
    pub fn run(self, verbosity: u8, mut log_file: Option<PathBuf>) -> anyhow::Result<ExitCode> {
        let (mut job, mut options) = (Job::Serve(Dialect::Console), Vec::new());
        let mut flags = self.flags.iter().map(String::as_str);
        while let Some(flag) = flags.next() {
            match flag.trim_start_matches('-') {
                "?" | "help" => {
                    return print(
                        io::stdout(),
                        &format!("Usage: outflank edax [FLAGS]\n\n{FLAGS}"),
                    );
                }
                "v" | "version" => return print(io::stderr(), &format!("{}\n", edax::VERSION)),
                "edax" => job = Job::Serve(Dialect::Console),
                "cassio" => job = Job::Serve(Dialect::Cassio),
                "gtp" => job = Job::Serve(Dialect::Gtp),
                "nboard" => job = Job::Serve(Dialect::Nboard),
                "q" => options.push((flag, "verbose", "0")),
                "vv" => options.push((flag, "verbose", "2")),
                "cpu" => {}
                name => match (name, flags.next()) {
                    ("solve", Some(file)) => job = Job::Solve(file),
                    ("log-file", Some(file)) => log_file = Some(file.into()),
                    ("solve" | "log-file", None) => {
                        return refuse(&format!("{name}: expected a file"));
                    }
                    (_, value) => options.push((flag, name, value.unwrap_or_default())),
                },
            }
        }
        logging::init(verbosity, log_file.as_deref())?;
        let books = options.iter().filter(|(_, name, _)| *name == "book-file");
        let problems = if let Job::Solve(file) = job { Some(file) } else { None };
        let files = books.map(|&(.., file)| file).chain(problems);
        redirection::check(files.map(Path::new), log_file.as_deref())?;

        let mut engine = Engine::default();
        engine.set_threads(all_cores())?;
        let mut settings = Settings::new(engine);
        for (flag, name, value) in options {
            match settings.set(name, value) {
                Some(Ok(())) => {}
                Some(Err(why)) => return refuse(&why),
                None => return refuse(&format!("{} is not supported", excerpt(flag))),
            }
        }
        match job {
            Job::Solve(file) => solve(settings, file),
            Job::Serve(dialect) => {
                if dialect != Dialect::Console {
                    settings.take_warning().into_iter().for_each(tell);
                }
                let input = BufReader::new(io::stdin());
                edax::serve(dialect, settings, input, io::stdout(), io::stderr())?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

fn print(mut stream: impl Write, text: &str) -> anyhow::Result<ExitCode> {
    stream.write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn refuse(cause: &str) -> anyhow::Result<ExitCode> {
    tell(format_args!("{cause}; -help lists the flags of Edax that outflank takes"));
    Ok(ExitCode::from(2))
}

fn solve(settings: Settings, name: &str) -> anyhow::Result<ExitCode> {
    let file: Box<dyn Read> = match name {
        STDIN | "/dev/stdin" => Box::new(io::stdin()),
        _ => Box::new(File::open(name).with_context(|| format!("cannot open {name}"))?),
    };
    let (mut file, refusals) = (BufReader::new(file), Refusals::default());
    // Scripts split their work into files, of which some may be empty.
    let is_empty = file.fill_buf().with_context(|| format!("cannot read {name}"))?.is_empty();
    let records = (!is_empty).then(|| Reader::new(file)).into_iter().flatten();
    let problems = records.filter_map(|record| {
        record.inspect_err(|error| refusals.add(format_args!("{name}: {error}"))).ok()
    });
    edax::solve(settings, name, problems, &mut io::stdout())?;
    Ok(refusals.status())
}
