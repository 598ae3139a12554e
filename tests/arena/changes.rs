//! A match that goes on with other engines: added ones, and rebuilt ones.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{MatchDir, engine, outflank, twins, words};
use crate::support::binary;

/// Makes `./new` an engine of some depth.
fn build(dir: &MatchDir, before: &str, depth: u32) {
    let run = format!("exec '{}' --depth {depth} --no-book --hash 1", binary());
    dir.write("new", &format!("#!/bin/sh\n{before}\n{run}\n"));
    fs::set_permissions(dir.0.path().join("new"), fs::Permissions::from_mode(0o755)).unwrap();
}

fn against_old(command: &str, options: &str) -> Vec<String> {
    [engine("New", command), outflank("Old", 1), words(options)].concat()
}

#[test]
fn a_rebuilt_engine_is_refused_until_a_flag_accepts_it() {
    let dir = MatchDir::new();
    build(&dir, "", 1);
    dir.play(&against_old("./new", "--games 2 --out games.ggf"));
    let before = dir.read("games.ggf");
    build(&dir, "", 2);
    let error = dir.refuse(&against_old("./new", "--games 4 --out games.ggf"), 1);
    assert!(error.contains("New played") && error.contains("--accept-changes"), "{error}");
    assert_eq!(dir.read("games.ggf"), before);
    dir.play(&against_old("./new", "--games 4 --out games.ggf --accept-changes"));
    assert_eq!(dir.play(&against_old("./new", "--games 6 --out games.ggf")).result["games"], 6);
}

#[test]
fn a_file_that_the_command_names_counts_unless_the_engine_writes_it() {
    let dir = MatchDir::new();
    build(&dir, "", 1);
    let play = |games| {
        against_old("./new --weights=net --log-file log", &format!("--games {games} --out g.ggf"))
    };
    dir.write("net", "first");
    dir.play(&play(1));
    dir.write("log", "a dialogue");
    dir.play(&play(2));
    dir.write("net", "second");
    assert!(dir.refuse(&play(3), 1).contains("another build"));
}

#[test]
fn shards_of_different_builds_are_not_merged() {
    let dir = MatchDir::new();
    for shard in [1, 2] {
        build(&dir, "", shard);
        dir.play(&against_old("./new", &format!("--games 4 --shard {shard}/2 --out {shard}.ggf")));
    }
    assert!(dir.refuse(&words("--report 1.ggf 2.ggf"), 1).contains("another build"));
    assert_eq!(dir.play(&words("--accept-changes --report 1.ggf 2.ggf")).result["games"], 4);
}

#[test]
fn an_engine_that_is_rebuilt_during_a_match_is_not_started_again() {
    for command in ["./new", "nice -n 1 ./new"] {
        let dir = MatchDir::new();
        build(&dir, "echo >>new", 1);
        let error = dir.refuse(&against_old(command, "--games 40 --concurrency 2"), 1);
        assert!(error.contains("has been rebuilt"), "{error}");
    }
}

#[test]
fn an_added_engine_plays_only_its_own_games() {
    let dir = MatchDir::new();
    let options = "--games 4 --out games.ggf";
    dir.play(&twins(options));
    let three = [outflank("C", 2), twins(options)].concat();
    let added = dir.play(&three);
    assert_eq!((added.games.len(), &added.result["games"]), (8, &12.into()));
    assert!(added.games.iter().all(|game| game["black"] == "C" || game["white"] == "C"));
    assert!(dir.play(&three).games.is_empty());
    assert_eq!(dir.play(&words("--report games.ggf")).scores(), added.scores());
    let at_once = dir.play(&[twins("--games 4"), outflank("C", 2)].concat());
    assert_eq!(at_once.scores(), added.scores());

    assert!(dir.refuse(&twins(options), 1).contains("games of C"));
    let changed = [twins(options), outflank("C", 3)].concat();
    assert!(dir.refuse(&changed, 1).contains("C has other settings"));
    assert_eq!(dir.play(&[three, outflank("D", 1)].concat()).games.len(), 12);
}

#[test]
fn shards_keep_their_games_when_an_engine_is_added() {
    let dir = MatchDir::new();
    let play = |more: &[String], shard| {
        let options = twins(&format!("--games 6 --shard {shard}/2 --out {shard}.ggf"));
        dir.play(&[&options, more].concat()).games.len()
    };
    assert_eq!(play(&[], 1) + play(&[], 2), 6);
    assert_eq!(play(&outflank("C", 2), 1) + play(&outflank("C", 2), 2), 12);
    let report = dir.play(&words("--report 1.ggf 2.ggf"));
    assert_eq!((&report.result["games"], report.stderr.as_str()), (&18.into(), ""));
}
