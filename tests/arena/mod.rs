//! `outflank match`, run as a user runs it. The faulty engines are shell scripts.

#[cfg(unix)]
mod changes;
#[cfg(unix)]
mod faults;
mod ggs;
pub mod ggs_server;
mod playing;
mod ratings;
#[cfg(unix)]
mod records;
#[cfg(unix)]
mod shards;
#[cfg(unix)]
mod tuning;
#[cfg(unix)]
mod watching;

use std::fs;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::binary;

#[cfg(unix)]
const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/mock.sh");

/// The options for an outflank that is quick and always plays the same.
fn outflank(name: &str, depth: u32) -> Vec<String> {
    engine(name, &format!("'{}' --depth {depth} --no-book --hash 1", binary()))
}

/// The options for an engine named Mock, which commits one fault in a folder.
#[cfg(unix)]
fn mock(fault: &str) -> Vec<String> {
    engine("Mock", &format!("bash '{MOCK}' '{}' {fault}", binary()))
}

fn engine(name: &str, command: &str) -> Vec<String> {
    vec!["--engine".to_owned(), format!("cmd={command}"), format!("name={name}")]
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// Two equal engines, A and B, and further options.
fn twins(options: &str) -> Vec<String> {
    [outflank("A", 1), outflank("B", 1), words(options)].concat()
}

/// A folder in which matches are played.
struct MatchDir(TempDir);

impl MatchDir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, options: &[String]) -> Command {
        let mut command = Command::new(binary());
        command.arg("match").args(options).current_dir(&self.0).env_remove("RUST_LOG");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Plays a match that must succeed.
    fn play(&self, options: &[String]) -> Played {
        Played::from(self.command(options).arg("--json").output().unwrap())
    }

    /// Runs a match that must end with `status`, and returns its complaint.
    fn refuse(&self, options: &[String], status: i32) -> String {
        let output = self.command(options).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{stderr}");
        stderr
    }

    #[cfg(unix)]
    fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }
}

/// What a match with `--json` wrote.
struct Played {
    games: Vec<Value>,
    result: Value,
    stderr: String,
}

impl From<Output> for Played {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{stderr}");
        let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let mut games: Vec<Value> = rows.map(Result::unwrap).collect();
        Self { result: games.pop().unwrap(), games, stderr }
    }
}

impl Played {
    fn standing(&self, name: &str) -> &Value {
        let rows = self.result["standings"].as_array().unwrap();
        rows.iter().find(|row| row["name"] == name).unwrap()
    }

    fn forfeits(&self) -> u64 {
        let rows = self.result["standings"].as_array().unwrap();
        rows.iter().map(|row| row["forfeits"].as_u64().unwrap()).sum()
    }

    /// The standings without the times, which no two runs share.
    fn scores(&self) -> Vec<Value> {
        let mut rows = self.result["standings"].as_array().unwrap().clone();
        rows.iter_mut().for_each(|row| row["seconds_per_game"] = Value::Null);
        rows
    }
}

#[cfg(unix)]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    crate::support::wait_for(what, || holds().then_some(()));
}
