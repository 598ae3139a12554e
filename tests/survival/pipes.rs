//! Every command, with a stdout that takes nothing.

use std::fs::File;
use std::io;
use std::process::{Command, Output, Stdio};

use outflank::Color;

use crate::arena::ggs_server::{PASSWORD, Server, Table};
use crate::support::{Desk, binary};

/// Each command with its input. They share a folder, and the later ones use the earlier's files.
const COMMANDS: &[(&str, &str)] = &[
    ("", "name\n"),
    ("", "nboard 2\n"),
    ("play", "f5\n"),
    ("board --no-open --port 0", ""),
    ("edax", "go\n"),
    ("solve --split 2", "d3c3b3d2e1d6d7e3f4\n"),
    ("solve", "d3c3b3d2e1d6d7e3f4\n"),
    ("solve --json", "d3c3b3d2e1d6d7e3f4\n"),
    ("analyze --depth 1", "f5\n"),
    ("review --depth 1", "f5\n"),
    ("report --depth 1 --color black --no-cache", "f5d6c3\n"),
    ("explore", "f5\n"),
    ("ratings", "black,white,result,moves\nAda,Bo,1-0,f5\nBo,Ada,1-0,f5\n"),
    ("puzzles --depth 4 --no-cache", "d3c3b3d2e1d6d7e3f4\n"),
    ("repertoire build --color black --known - --depth 1", "f5d6\n"),
    ("repertoire gaps input --color black --known input --depth 1", "f5d6\n"),
    ("repertoire check input --color black", "f5d6\n"),
    ("convert", "f5\n"),
    ("convert --json", "f5\n"),
    ("perft 1", ""),
    ("bench", ""),
    ("match --games 1 --out m.ggf --engine ENGINE --engine ENGINE", ""),
    ("match --games 999999 --json --engine ENGINE --engine ENGINE", ""),
    ("match --report m.ggf", ""),
    ("tune --list", ""),
    ("book build a.book --size 3 --depth 1", ""),
    ("book extend b.book --from a.book --size 5 --depth 1", ""),
    ("book inspect", ""),
    ("book export --to json", ""),
    ("book export --to edax", ""),
    ("book export --to transcript", ""),
    ("train generate --out data --shards 1 --games 3 --depth 1 --solve-from 4", ""),
    ("train fit data --out weights", ""),
    ("train calibrate data --out weights --positions 1 --depth 2 --solve-from 0", ""),
    ("train evaluate data", ""),
    ("completions zsh", ""),
    ("man", ""),
];

fn run(desk: &Desk, (arguments, input): (&str, &str), stdout: impl Into<Stdio>) -> Output {
    let engine = format!("cmd='{}' --depth 1 --hash 1", binary());
    let words = arguments.split_whitespace().map(|word| word.replace("ENGINE", &engine));
    desk.write("input", input);
    let mut command = Command::new(binary());
    command.args(words).current_dir(desk.path()).env_remove("RUST_LOG").stdout(stdout);
    command.stdin(File::open(desk.path().join("input")).unwrap()).output().unwrap()
}

#[test]
fn a_closed_stdout_ends_any_command_quietly() {
    let desk = Desk::new();
    for &command in COMMANDS.iter().chain(&[("--help", ""), ("--version", "")]) {
        let (_, writer) = io::pipe().unwrap();
        let output = run(&desk, command, writer);
        assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_a_failure_that_names_its_cause() {
    let desk = Desk::new();
    for &command in COMMANDS {
        let output = run(&desk, command, File::create("/dev/full").unwrap());
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(complaint.contains("No space left"), "{command:?}: {output:?}");
        assert_eq!(output.status.code(), Some(1), "{command:?}");
    }
}

/// `ggs` needs a server, and reports its login on stderr.
#[test]
fn a_closed_stdout_ends_ggs_with_both_games_of_its_match_saved() {
    let (desk, server) = (Desk::new(), Server::new());
    desk.write("secret", PASSWORD);
    let account = format!("--server {} --login ada --password-file secret", server.address());
    let (_, writer) = io::pipe().unwrap();
    let output = std::thread::scope(|scope| {
        let host = scope.spawn(move || {
            let mut peer = server.admit();
            let mut tables = [(".1.0", Color::Black), (".1.1", Color::White)]
                .map(|(id, ada)| Table::new(id, "s8", "", ada));
            peer.begin("s8", "R", &tables);
            peer.finish(&mut tables, 0.0);
            peer
        });
        let output = run(&desk, (&format!("ggs {account} --engine ENGINE"), ""), writer);
        host.join().map(|_| output).unwrap()
    });
    assert!(output.status.success(), "{output:?}");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("pipe"), "{output:?}");
    assert_eq!(desk.run("convert ggs.ggf", "").lines().count(), 2);
}

#[test]
fn no_command_is_left_out() {
    let help = Desk::new().run("--help", "");
    let listed = help.split("Commands:\n").nth(1).unwrap().lines();
    for name in listed.map_while(|line| line.split_whitespace().next()) {
        let is_listed = COMMANDS.iter().any(|(it, _)| it.starts_with(name));
        assert!(is_listed || ["help", "ggs"].contains(&name), "{name}");
    }
}
