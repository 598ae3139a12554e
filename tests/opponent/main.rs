//! Levels, books and `outflank play`, through the binary.

mod book;
mod play;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

/// An empty folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// `arguments` are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.current_dir(self.path()).args(arguments.split(' '));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// The output of a run that must succeed.
    fn run(&self, arguments: &str, input: &str) -> String {
        stdout(self.command(arguments).write_stdin(input))
    }

    /// The complaint of a run that must fail.
    fn refusal(&self, arguments: &str) -> String {
        let run = self.command(arguments).assert().code(1);
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn assert_says(output: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(output.contains(phrase), "{phrase:?} is not in:\n{output}");
    }
}
