//! `outflank completions` and `outflank man`: the help, for shells and for `man`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

#[derive(Debug, Args)]
pub(super) struct Completions {
    /// The shell to write them for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> anyhow::Result<ExitCode> {
        // The generator panics if a write fails, which one to memory does not.
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

const ENVIRONMENT: [(&str, &str); 3] = [
    ("OUTFLANK_CPU", "Forces a code path: portable, avx2, avx512 or neon."),
    ("RUST_LOG", "The level of the log, such as info or debug."),
    ("NO_COLOR", "Makes play draw its board in plain text."),
];
const EXIT_STATUS: [(&str, &str); 4] = [
    ("0", "All was done."),
    ("1", "Some input was refused, or the work failed."),
    ("2", "Wrong usage."),
    ("3", "solve --join needs more subproblems."),
];

/// One page for the program and all its commands.
pub(super) fn man(program: Command) -> anyhow::Result<ExitCode> {
    // The version would name the processor that wrote the page.
    let mut program = program.version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
    program.build();
    let (page, out) = (Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_commands(&program, out)?;
    for (heading, rows) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("EXIT STATUS", &EXIT_STATUS)] {
        let mut section = Roff::new();
        section.control("SH", [heading]);
        for &(name, meaning) in rows {
            section.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
        section.to_writer(out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A section for a command, and then for each one under it.
fn write_commands(command: &Command, out: &mut impl Write) -> anyhow::Result<()> {
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    let mut body = String::from_utf8(body)?;
    if let Some(name) = command.get_bin_name().filter(|name| name.contains(' ')) {
        body = format!(".SH \"{}\"\n{}", name.to_uppercase(), body.replace("\n.SH ", "\n.SS "));
    }
    out.write_all(body.as_bytes())?;
    let mut shown = command.get_subcommands().filter(|under| !under.is_hide_set());
    shown.try_for_each(|under| write_commands(under, out))
}
