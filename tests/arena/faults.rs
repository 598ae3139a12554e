//! Engines that misbehave, and runners that are stopped.

use std::process::{Child, Command};

use crate::support::binary;

use super::{MatchDir, Played, engine, eventually, mock, outflank, words};

/// Two games, in the first of which Mock is White and commits the fault.
fn with_fault(fault: &str, settings: &str) -> Vec<String> {
    [outflank("Sound", 1), words("--games 2 --out games.ggf"), mock(fault), words(settings)]
        .concat()
}

fn starts(dir: &MatchDir) -> usize {
    dir.read("pids").lines().count()
}

/// The fault costs one game, is recorded, and has the engine restarted for the next.
fn assert_forfeits(fault: &str, settings: &str, reason: &str) {
    let dir = MatchDir::new();
    let played = dir.play(&with_fault(fault, settings));
    let told = played.games[0]["reason"].as_str().unwrap_or_default();
    assert!(told.starts_with(&format!("Mock {reason}")), "{fault} {settings}: {told:?}");
    assert!(played.stderr.contains(told) && !told.contains(char::is_control));
    assert_eq!(played.games[0]["discs"], 64);
    assert_eq!(played.games[1]["forfeit"], false);
    assert_eq!((played.forfeits(), &played.standing("Mock")["forfeits"]), (1, &1.into()));
    assert_eq!(starts(&dir), 2);
    assert!(dir.read("games.ggf").contains("CO[Mock "));
    assert_eq!(dir.play(&words("--report games.ggf")).result, played.result);
    assert_all_gone(&dir);
}

/// The fault costs nothing, and the engine keeps running.
fn assert_tolerated(dir: &MatchDir, fault: &str, settings: &str) -> Played {
    let played = dir.play(&with_fault(fault, settings));
    assert!(dir.has("faulted"));
    assert_eq!((played.forfeits(), starts(dir)), (0, 1));
    played
}

fn assert_all_gone(dir: &MatchDir) {
    for pid in dir.read("pids").lines() {
        // An orphan stays a zombie where nothing adopts it, as in some containers.
        eventually("the engine has ended", || {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            matches!(state.trim_ascii(), [] | [b'Z', ..])
        });
    }
}

fn signal(runner: &Child, signal: libc::c_int) {
    // SAFETY: sending a signal touches no memory, and the runner has not been reaped.
    assert_eq!(unsafe { libc::kill(runner.id() as libc::pid_t, signal) }, 0);
}

#[test]
fn a_crash_forfeits() {
    for protocol in ["proto=gtp", "proto=nboard"] {
        assert_forfeits("crash", protocol, "crashed: exit status: 3, after 'out of cheese'");
    }
}

#[test]
fn a_stall_forfeits() {
    assert_forfeits("stall", "--move-timeout 2", "stalled: no reply in 2 s");
}

#[test]
fn an_overstep_forfeits() {
    assert_forfeits("stall", "tc=1 --time-margin 2", "ran out of time");
}

#[test]
fn an_overstep_of_the_time_per_move_forfeits() {
    assert_forfeits("stall", "proto=nboard movetime=0.1 --time-margin 2", "ran out of time");
}

#[test]
fn a_flood_forfeits() {
    assert_forfeits("flood", "proto=gtp", "flooded its output");
    assert_forfeits("flood", "proto=nboard", "flooded its output");
    assert_forfeits("flood-one-line", "", "flooded its output");
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits("say=d4", "", "played an illegal move: d4 is occupied");
    assert_forfeits("say=pass", "", "played an illegal move: white has a move and cannot pass");
    assert_forfeits("say=Z9", "proto=nboard", "played an illegal move: 'Z9' is not a square");
    assert_forfeits("garble", "", "played an illegal move");
    assert_forfeits("error", "", "refused 'genmove white': no idea");
}

#[test]
fn a_resignation_loses_without_a_forfeit() {
    let played = assert_tolerated(&MatchDir::new(), "say=resign", "");
    assert_eq!(played.games[0]["reason"], "Mock resigned");
    assert_eq!(played.games[0]["discs"], 64);
}

#[test]
fn an_overstep_within_the_margin_is_forgiven_and_counted() {
    let played = assert_tolerated(&MatchDir::new(), "slow", "tc=0.1 --time-margin 60");
    assert!(played.games[0]["white_seconds"].as_f64().unwrap() >= 0.5);
    assert!(played.standing("Mock")["seconds_per_game"].as_f64().unwrap() >= 0.25);
}

#[test]
fn the_time_for_a_score_is_not_on_the_clock() {
    let dir = MatchDir::new();
    assert_tolerated(&dir, "slow-score 99", "--movetime 2");
    assert!(dir.has("faulted"));
}

#[test]
fn a_noisy_stderr_blocks_nothing_and_is_logged_in_part() {
    let dir = MatchDir::new();
    assert_tolerated(&dir, "flood-stderr", "--log-file log");
    let log = dir.read("log");
    assert!((1..50_000).contains(&log.matches("! noise").count()));
    assert!(log.contains("< genmove white") && log.contains("> = "));
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_before_any_game() {
    let cases = [
        ("./missing", "", "cannot be run: ./missing: No such file"),
        ("sh", "dir=nowhere", "there is no folder nowhere"),
        ("sh -c 'echo no weights >&2; exit 1'", "", "exit status: 1, after 'no weights'"),
        ("sleep 600", "--start-timeout 0.2", "stalled"),
        ("yes", "proto=nboard", "flooded"),
        (&format!("'{}'", binary()), "init=fly", "refused 'fly'"),
    ];
    for (command, settings, cause) in cases {
        let dir = MatchDir::new();
        let options = [
            engine("Bad", command),
            words(settings),
            outflank("Sound", 1),
            words("--out games.ggf"),
        ];
        let error = dir.refuse(&options.concat(), 1);
        assert!(error.contains("Bad cannot start") && error.contains(cause), "{error}");
        assert!(!dir.has("games.ggf"));
    }
}

#[test]
fn an_interrupt_ends_every_engine_and_forfeits_nothing() {
    for interrupt in [libc::SIGINT, libc::SIGTERM] {
        let dir = MatchDir::new();
        let options = with_fault("stall-with-child", "");
        let runner = dir.command(&options).spawn().unwrap();
        eventually("the engine has a child", || dir.has("faulted") && starts(&dir) == 2);
        signal(&runner, interrupt);
        let output = runner.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("same command continues"));
        assert_all_gone(&dir);
        assert_eq!(dir.read("games.ggf"), "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_runner_takes_its_engines_with_it() {
    let dir = MatchDir::new();
    let mut runner = dir.command(&with_fault("stall", "")).spawn().unwrap();
    eventually("the engine has stalled", || dir.has("faulted"));
    signal(&runner, libc::SIGKILL);
    runner.wait().unwrap();
    assert_all_gone(&dir);
}

#[test]
fn a_match_under_nohup_outlasts_its_terminal() {
    let dir = MatchDir::new();
    let mut nohup = Command::new("nohup");
    nohup.args([binary(), "match", "--json"]).args(with_fault("slow", ""));
    let runner = nohup.current_dir(&dir.0).stdout(std::process::Stdio::piped()).spawn().unwrap();
    eventually("a game is on", || dir.has("faulted"));
    signal(&runner, libc::SIGHUP);
    assert_eq!(Played::from(runner.wait_with_output().unwrap()).result["games"], 2);
}

#[test]
fn an_engine_with_a_wrong_flag_is_quoted_by_its_error_and_not_its_usage() {
    let misspelt = engine("A", &format!("'{}' --no-such-flag", binary()));
    let error = MatchDir::new().refuse(&[misspelt, outflank("B", 1)].concat(), 1);
    assert!(error.contains("--no-such-flag"), "{error}");
}

#[test]
fn a_game_in_which_the_runner_was_suspended_is_played_again_and_forfeits_nothing() {
    for limit in ["movetime=0.1 --time-margin 2", "--move-timeout 2"] {
        let dir = MatchDir::new();
        let played = dir.play(&with_fault("suspend-runner", limit));
        assert!(dir.has("faulted"));
        assert_eq!((played.games.len(), played.forfeits()), (2, 0), "{limit}");
        assert_eq!(dir.read("games.ggf").lines().count(), 2);
    }
}

#[test]
fn an_engine_that_would_fail_after_the_last_move_keeps_its_win() {
    let dir = MatchDir::new();
    dir.write("openings", "d3c3b3d2e1d6d7e3\n");
    let script = "while read c r; do case $c in genmove) printf '= f4\\n\\n';; score) exit 1;; \
                  *) printf '=\\n\\n';; esac; done";
    dir.write("last.sh", script);
    let options = words("score=score --games 1 --openings openings --out games.ggf");
    let played = dir.play(&[engine("Last", "sh last.sh"), options, outflank("Sound", 1)].concat());
    assert_eq!((played.forfeits(), &played.games[0]["discs"]), (0, &64.into()));
    assert_eq!(dir.play(&words("--report games.ggf")).result, played.result);
}
