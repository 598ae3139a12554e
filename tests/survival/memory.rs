//! Under a cap of 1 GB: what cannot be done is refused, and long input takes no more memory.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{fs, thread};

use crate::analysis::searches::random_game;
use crate::support::{Desk, assert_says, binary, complaint, stdout};

const CAP: &str = "ulimit -v 1000000";
const MATCH: &str = "match --engine cmd=\"'$0' --depth 1\" --engine cmd=\"'$0' --depth 1\"";

fn capped(desk: &Desk, script: &str) -> assert_cmd::Command {
    desk.shell(&format!("{CAP}; {script}"))
}

#[test]
fn an_endless_file_is_refused() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("solve", "binary data"),
        ("play", "binary data"),
        ("--weights", "another kind of file"),
        ("--book", "neither an outflank book"),
        ("book build", "another kind of file"),
        ("train evaluate", "another kind of file"),
        ("match --report", "line too long"),
        (&format!("{MATCH} --openings"), "binary data"),
        (&format!("{MATCH} --out"), "not a regular file"),
    ] {
        let script = format!("outflank {arguments} /dev/zero");
        assert_says(&complaint(&mut capped(&desk, &script)), &[cause]);
    }
}

#[test]
fn an_endless_line_is_refused_in_each_dialogue_which_then_ends() {
    for (greeting, command) in [("", ""), ("nboard 2", ""), ("", "play")] {
        let script = format!("(echo {greeting}; cat /dev/zero) | outflank {command}");
        let output = capped(&Desk::new(), &script).assert().code(1).get_output().clone();
        assert_says(str::from_utf8(&output.stdout).unwrap(), &["line too long"]);
        assert_says(str::from_utf8(&output.stderr).unwrap(), &["no end in sight"]);
    }
}

#[test]
fn endless_nesting_is_refused() {
    for (start, repeated) in [("(;GM[2]", "(;"), ("[Event \"\"]", "("), ("{", "\"a\":{")] {
        let script =
            format!("(echo '{start}'; yes '{repeated}' | head -n 9000000) | outflank convert");
        assert_says(&complaint(&mut capped(&Desk::new(), &script)), &["limit"]);
    }
}

#[test]
fn impossible_tables_and_threads_are_refused() {
    let desk = Desk::new();
    desk.write("games", "f5\nd3\n");
    for (arguments, cause) in [
        ("--hash 2000", "a hash table of 2000 MB"),
        ("--hash 18446744073709551615", "a hash table of"),
        ("--hash 500 --threads 256", "256 threads"),
        ("play --hash 2000", "a hash table of 2000 MB"),
        ("bench --hash 2000", "a hash table of 2000 MB"),
        ("analyze games --threads 256", "256 hash tables of 64 MB"),
        ("solve games --jobs 2 --hash 600", "2 hash tables of 600 MB"),
        ("book build my.book --threads 256", "256 hash tables of 64 MB"),
        ("train generate --out data --shards 999 --threads 256", "256 threads"),
        (&format!("{MATCH} --games 2000 --concurrency 1024"), "1024 games at once"),
    ] {
        let refusal = complaint(&mut capped(&desk, &format!("outflank {arguments}")));
        assert_says(&refusal, &[cause, "MB of memory"]);
    }
    capped(&desk, "outflank --threads 100000").assert().code(2);
}

#[test]
fn what_fits_is_done() {
    let desk = Desk::new();
    desk.write("games", "f5\nd3\n".repeat(100));
    for arguments in ["--threads 70 --hash 1", "--hash 600", "--threads 200 --jobs 1 --shard 1/200"]
    {
        let script = format!("outflank analyze games --depth 8 --json {arguments}");
        assert_says(&stdout(&mut capped(&desk, &script)), &["\"depth\":8"]);
    }
    let mut engine = capped(&desk, "outflank --depth 8 --no-book --hash 600");
    engine.write_stdin("genmove b\noutflank-set hash 2000\noutflank-set hash 700\ngenmove w\noutflank-set hash 1\n");
    let replies = stdout(&mut engine);
    let statuses: String = replies.split_terminator("\n\n").map(|reply| &reply[..1]).collect();
    assert_eq!(statuses, "=?===", "{replies}");
}

#[test]
fn results_wait_for_a_slow_reader_within_the_cap() {
    let huge = format!("(;GM[Othello]{};)", "AB[c]".repeat(200_000));
    for (record, options) in
        [("d3c3b3d2e1d6d7e3f4", "--threads 70"), (&huge, "--threads 2 --depth 1")]
    {
        let desk = Desk::new();
        desk.write("record", format!("{record}\n").repeat(1 + 100_000 / record.len()));
        let script = format!(
            "while cat record; do :; done | outflank analyze --hash 1 --json {options} | (sleep 3; head -n 1)"
        );
        let run = capped(&desk, &script).assert().success().stderr("");
        assert_says(str::from_utf8(&run.get_output().stdout).unwrap(), &["\"index\":1"]);
    }
}

/// The peak kilobytes after `count` copies of an input, and after ten times as many. Each copy
/// must be answered with one line that begins with `mark`.
fn peaks(arguments: &str, input: &str, mark: &str, count: usize) -> [u64; 2] {
    let desk = Desk::new();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{CAP}; exec \"$0\" {arguments}"), binary()]);
    command.current_dir(desk.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let lines = BufReader::new(stdout).lines().map(Result::unwrap);
    let mut answers = lines.filter(|line| line.starts_with(mark));
    let peaks = [count, 9 * count].map(|count| {
        thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(input.repeat(count).as_bytes()).unwrap());
            assert_eq!(answers.by_ref().take(count).count(), count);
        });
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    });
    drop(stdin);
    answers.count();
    assert!(child.wait().unwrap().success());
    peaks
}

#[test]
fn ten_times_the_input_takes_no_more_memory() {
    let game = "(;GM[Othello]PB[Ada]B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4];)\n";
    for (arguments, input, mark, count) in [
        ("convert --to json", game, "{", 3000),
        ("solve --json --threads 2", game, "{", 3000),
        ("review --json --depth 1 --threads 1 --html page.html", game, "{", 700),
        ("", "clear_board\nplay b f5\nundo\nname\n", "= outflank", 3000),
    ] {
        let [usual, tenfold] = peaks(arguments, input, mark, count);
        assert!(tenfold < usual + 4000, "{arguments}: {usual} kB, then {tenfold}");
    }
}

/// Runs a command under ever higher caps, until it succeeds. No cap may make it abort.
fn assert_explains_until_it_fits(desk: &Desk, arguments: &str) {
    // The program's own image counts against the cap, and it cannot start in less.
    let least = fs::metadata(binary()).unwrap().len() / 1_000_000 + 4;
    for megabytes in (least.max(40)..).step_by(10) {
        let script = format!("ulimit -c 0; ulimit -v {megabytes}000; outflank {arguments} >out");
        let output = desk.shell(&script).output().unwrap();
        if output.status.success() {
            return;
        }
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{arguments}, {megabytes} MB: {said}");
        let is_explained = said.contains("memory") || said.contains("cannot start a thread");
        assert!(is_explained && megabytes < 400, "{arguments}, {megabytes} MB: {said}");
    }
}

#[test]
fn a_large_book_is_exported_and_grown_or_refused() {
    const SIZE: u32 = 300_000;
    let mut book = b"XADEKOOB\x04\x04".to_vec();
    book.resize(38, 0);
    book.extend(SIZE.to_le_bytes());
    for number in 0..u64::from(SIZE) {
        // The mover can play c1, and the other rows make each position different.
        book.extend([1 | number << 16, 2, 0, 0].map(u64::to_le_bytes).as_flattened());
        book.extend([0, 0, 0, 0, 0, 0, 0, 1, 0, 2]);
    }
    let desk = Desk::new();
    desk.write("book.dat", book);
    assert_explains_until_it_fits(&desk, "book export book.dat --to edax");
    assert!(desk.read("out").len() > 40 * SIZE as usize);
    let extend = "book extend my.book --from book.dat --size 5 --depth 1 --hash 1 --threads 1";
    assert_explains_until_it_fits(&desk, extend);
}

#[test]
fn many_openings_are_played_or_refused() {
    let desk = Desk::new();
    desk.write("openings", "(;GM[Othello]B[F5]W[D6]B[C3]W[D3]B[C4];)\n".repeat(200_000));
    // An engine would need more memory than the runner, so these two resign at once.
    let engine = r#"--engine cmd="sh -c 'while read -r line; do echo = resign; echo; done'""#;
    let arguments = format!("match {engine} {engine} --games 1 --seed 1 --openings openings");
    assert_explains_until_it_fits(&desk, &arguments);
    let endless = format!(
        "ulimit -v 60000; yes '(;GM[Othello];)' | outflank match {engine} {engine} --openings -"
    );
    assert_says(&complaint(&mut desk.shell(&endless)), &["openings", "do not fit in memory"]);
}

#[test]
fn known_games_need_memory_for_their_distinct_positions_and_not_for_repeated_ones() {
    let varied = (0..30_000).map(|seed| format!("{}\n", random_game(seed, 45)));
    let desk = Desk::new();
    desk.write("varied", String::from_iter(varied));
    desk.write("repeated", "f5d6c3d3c4\n".repeat(300_000));
    let build = "repertoire build --color black --positions 2 --depth 1 --hash 1 --threads 1";
    assert_explains_until_it_fits(&desk, &format!("{build} --known varied"));
    stdout(&mut desk.shell(&format!("ulimit -v 250000; outflank {build} --known repeated")));
}

#[test]
fn games_that_must_be_held_are_refused_before_memory_runs_out() {
    for arguments in
        ["explore", "board --no-open -", "report --position f5 --color black --known -"]
    {
        let script =
            format!("ulimit -v 200000; yes f5d6 | outflank {arguments} --hash 1 --threads 1");
        assert_says(&complaint(&mut Desk::new().shell(&script)), &["games", "MB of memory"]);
    }
}

#[test]
fn the_board_refuses_games_that_leave_no_room_for_its_engine() {
    let script = "ulimit -v 400000; yes f5d6 | head -n 200000 \
        | timeout 60 \"$0\" board --no-open --port 0 - --hash 250 --threads 1";
    let causes = ["hash table of 250 MB beside 200000 games", "MB of memory"];
    assert_says(&complaint(&mut Desk::new().shell(script)), &causes);
}
