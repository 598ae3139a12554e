//! An engine as the user describes it: `cmd=... name=...`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::clock::TimeControl;

/// Holds the password of a game server. No engine inherits it.
pub(crate) const PASSWORD_VARIABLE: &str = "OUTFLANK_GGS_PASSWORD";

/// As long as a file's name can be. It keeps each record within the length of a line.
const MAX_NAME_BYTES: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Gtp,
    NBoard,
}

/// How to run one engine of a match.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EngineSettings {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub protocol: Protocol,
    pub depth: Option<u32>,
    /// Commands sent once after each start.
    pub init: Vec<String>,
    /// The GTP command whose reply begins with the score of the engine's last move.
    pub score_command: Option<String>,
    pub time: TimeControl,
    /// Whether the engine reads fractions of a second, if the user has said.
    pub fractions: Option<bool>,
}

impl EngineSettings {
    /// Reads each engine's `key=value` settings. `time` is for those that name no clock.
    pub fn parse_all(options: &[Vec<String>], time: TimeControl) -> Result<Vec<Self>, String> {
        let mut engines: Vec<Self> = Vec::new();
        for (number, words) in (1..).zip(options) {
            let engine =
                Self::parse(words, time).map_err(|why| format!("engine {number}: {why}"))?;
            if !engine.name.is_empty() && engines.iter().any(|other| other.name == engine.name) {
                return Err(format!("two engines are named {:?}", engine.name));
            }
            engines.push(engine);
        }
        for index in 0..engines.len() {
            if engines[index].name.is_empty() {
                engines[index].name = unused_name(&engines[index].program, &engines);
            }
        }
        Ok(engines)
    }

    /// The settings that bear on the engine's play. Records hold their checksum, so they must not
    /// change between releases.
    pub(super) fn identity(&self) -> Value {
        let Self {
            name,
            program,
            arguments,
            folder,
            protocol,
            depth,
            init,
            time,
            fractions,
            score_command: _,
        } = self;
        let folder = folder.as_ref().map(|folder| folder.to_string_lossy());
        let (nboard, time) = (*protocol == Protocol::NBoard, time.to_string());
        json!([name, program, arguments, folder, nboard, depth, init, time, fractions])
    }

    /// The name is left empty unless it is given.
    fn parse(words: &[String], time: TimeControl) -> Result<Self, String> {
        let mut engine = Self {
            name: String::new(),
            program: String::new(),
            arguments: Vec::new(),
            folder: None,
            protocol: Protocol::Gtp,
            depth: None,
            init: Vec::new(),
            score_command: None,
            time,
            fractions: None,
        };
        for setting in words {
            engine.set(setting).map_err(|why| format!("{setting:?}: {why}"))?;
        }
        if engine.program.is_empty() {
            Err("cmd= is missing".to_owned())
        } else if engine.depth.is_some() && engine.protocol == Protocol::Gtp {
            Err("depth= needs proto=nboard; a GTP engine takes its limits from cmd= or init="
                .into())
        } else if engine.score_command.is_some() && engine.protocol == Protocol::NBoard {
            Err("score= needs proto=gtp; an NBoard engine gives its score with its move".into())
        } else {
            Ok(engine)
        }
    }

    fn set(&mut self, setting: &str) -> Result<(), &'static str> {
        let split = setting.split_once('=');
        match split.ok_or("expected KEY=VALUE; put a command with spaces in quotes")? {
            (_, "") => return Err("the value is empty"),
            ("cmd", command) => {
                let mut words = split_words(command).ok_or("a quote is not closed")?.into_iter();
                self.program = words.next().ok_or("the command is empty")?;
                self.arguments = words.collect();
            }
            ("name", name) if name.contains(char::is_control) || name.len() > MAX_NAME_BYTES => {
                return Err("a name has no control characters, and at most 255 bytes");
            }
            ("name", name) => self.name = name.to_owned(),
            ("dir", folder) => self.folder = Some(folder.into()),
            ("proto", "gtp") => self.protocol = Protocol::Gtp,
            ("proto", "nboard") => self.protocol = Protocol::NBoard,
            ("proto", _) => return Err("expected gtp or nboard"),
            ("depth", depth) => {
                let depth = depth.parse().ok().filter(|depth| (1..=60).contains(depth));
                self.depth = Some(depth.ok_or("expected a depth from 1 to 60")?);
            }
            ("init", commands) => {
                // A GTP engine answers neither a blank line nor a comment.
                let is_command = |line: &&str| !line.is_empty() && !line.starts_with('#');
                self.init
                    .extend(commands.lines().map(str::trim).filter(is_command).map(From::from));
            }
            ("score", command)
                if command.contains(char::is_control)
                    || command.trim().is_empty()
                    || command.contains('#') =>
            {
                return Err("expected one GTP command");
            }
            ("score", command) => self.score_command = Some(command.to_owned()),
            ("tc", control) => self.time = control.parse()?,
            ("movetime", seconds) => self.time = TimeControl::per_move(seconds)?,
            ("fractions", "yes") => self.fractions = Some(true),
            ("fractions", "no") => self.fractions = Some(false),
            ("fractions", _) => return Err("expected yes or no"),
            _ => {
                return Err(
                    "the keys are cmd, name, dir, proto, depth, init, score, tc, movetime and fractions",
                );
            }
        }
        Ok(())
    }
}

/// The words of a command, unless a quote is left open. On Windows a backslash is part of a path,
/// so it is hidden from `shlex` as a NUL, which no argument can hold.
fn split_words(command: &str) -> Option<Vec<String>> {
    let command = if cfg!(windows) { command.replace('\\', "\0") } else { command.to_owned() };
    Some(shlex::split(&command)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The program's file name, with a number if another engine has it.
fn unused_name(program: &str, engines: &[EngineSettings]) -> String {
    let file = Path::new(program).file_name().unwrap_or("engine".as_ref()).to_string_lossy();
    let stem = file.replace(char::is_control, "_");
    std::iter::once(stem.clone())
        .chain((2..).map(|number| format!("{stem}-{number}")))
        .find(|name| engines.iter().all(|engine| engine.name != *name))
        .expect("there are more numbers than engines")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(engines: &[&[&str]]) -> Result<Vec<EngineSettings>, String> {
        let owned = |settings: &&[&str]| settings.iter().map(ToString::to_string).collect();
        EngineSettings::parse_all(
            &engines.iter().map(owned).collect::<Vec<_>>(),
            TimeControl::Unclocked,
        )
    }

    #[test]
    fn a_command_is_split_by_quotes_and_nothing_is_expanded() {
        let engine = parse(&[&["cmd='my engine' --book \"a b\" $HOME; *"]]).unwrap().remove(0);
        assert_eq!(engine.program, "my engine");
        assert_eq!(engine.arguments, ["--book", "a b", "$HOME;", "*"]);
    }

    #[test]
    fn a_backslash_is_an_escape_except_on_windows() {
        let expected: &[_] = if cfg!(windows) { &[r"C:\a\", "b"] } else { &["C:a b"] };
        assert_eq!(split_words(r"C:\a\ b").unwrap(), expected);
    }

    #[test]
    fn unnamed_engines_get_distinct_names() {
        let engines = parse(&[&["cmd=bin/a"], &["cmd=./a"], &["cmd=b", "name=a"]]).unwrap();
        let names: Vec<_> = engines.iter().map(|engine| &engine.name).collect();
        assert_eq!(names, ["a-2", "a-3", "a"]);
    }

    #[test]
    fn bad_settings_are_refused_with_their_cause() {
        let cases: [(&[&[&str]], &str); 6] = [
            (&[&["name=a"]], "cmd= is missing"),
            (&[&["cmd=a", "depth=3"]], "needs proto=nboard"),
            (&[&["cmd=a"], &["cmd=b", "colour=red"]], "engine 2: \"colour=red\": the keys are"),
            (&[&["cmd='a"]], "quote is not closed"),
            (&[&["cmd=a", "name=two\nlines"]], "a name has no"),
            (&[&["cmd=a", "name=x"], &["cmd=b", "name=x"]], "two engines are named"),
        ];
        for (engines, cause) in cases {
            let error = parse(engines).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
