//! No command reads or destroys its own files, or passes their names' escape codes on.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::support::{Desk, assert_says, binary, complaint, stdout, wait_for};

fn spawn(desk: &Desk, arguments: &str) -> Child {
    let mut command = Command::new(binary());
    command.args(arguments.split(' ')).current_dir(desk.path()).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

#[test]
fn an_output_that_is_an_input_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.write("a.txt", "f5d6\n");
    desk.write("b.txt", "f5f6\n");
    desk.run("book build my.book --size 3 --depth 1", "");
    let book = desk.read("my.book");
    for (script, cause) in [
        ("outflank convert *.txt >> a.txt", "a.txt: it is also where stdout goes"),
        ("outflank convert < a.txt >> a.txt", "stdin: it is also where stdout goes"),
        ("ln a.txt link; outflank analyze link >> a.txt", "link: it is also where stdout goes"),
        ("outflank convert a.txt --log-file ./a.txt", "a.txt: it is also where the log goes"),
        ("outflank edax -solve a.txt >> a.txt", "a.txt: it is also where stdout goes"),
        ("outflank --log-file my.book edax -book-file my.book", "it is also where the log goes"),
        ("outflank book export my.book --to obf >> my.book", "where stdout goes"),
        ("outflank review --html *.txt", "a.txt: it holds another kind of file"),
        ("outflank review --html a.txt link", "a.txt: it is one of the inputs"),
        ("outflank review --html a.txt < a.txt", "a.txt: it is one of the inputs"),
        ("outflank review --html page b.txt > page", "page: it is also where stdout goes"),
        ("outflank book build a.txt --games a.txt", "a.txt: it is one of the inputs"),
    ] {
        // The limit ends a command that feeds on its own output.
        assert_says(&complaint(&mut desk.shell(&format!("ulimit -f 99; {script}"))), &[cause]);
        assert!(desk.read("a.txt") == b"f5d6\n" && desk.read("my.book") == book, "{script}");
    }
    desk.shell("outflank convert b.txt errors 2> errors").assert().code(1).stdout("");
    assert_says(&text(&desk, "errors"), &["where stderr goes"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_cannot_be_written_is_noticed_before_the_work() {
    for command in ["review --position f5 --depth 60 --html", "book build --depth 60"] {
        let script = format!("exec \"$0\" {command} /proc/self/output");
        assert_says(&complaint(&mut Desk::new().shell(&script)), &["cannot ", "/proc/self/output"]);
    }
}

#[test]
fn a_page_is_finished_after_stdout_has_been_closed() {
    let desk = Desk::new();
    let mut review = spawn(&desk, "review --depth 1 --html page.html");
    drop(review.stdout.take());
    review.stdin.take().unwrap().write_all("f5d6\n".repeat(30).as_bytes()).unwrap();
    let output = review.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let page = text(&desk, "page.html");
    assert!(page.matches("class=\"game\"").count() == 30 && !page.contains("interrupted"));
}

#[test]
fn an_interrupted_review_keeps_its_games_and_an_earlier_page() {
    let desk = Desk::new();
    for (games, name) in [(2, "page.html"), (1, "page.partial.html")] {
        let mut review = spawn(&desk, "review --depth 1 --json --html page.html");
        let mut stdin = review.stdin.take().unwrap();
        stdin.write_all("(;GM[Othello]B[F5]W[D6];)\n".repeat(games).as_bytes()).unwrap();
        let mut rows = BufReader::new(review.stdout.take().unwrap()).lines();
        rows.nth(games - 1).unwrap().unwrap();
        desk.shell(&format!("kill -TERM {}", review.id())).assert().success();
        let output = review.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(&String::from_utf8_lossy(&output.stderr), &[&format!("{name} has the first")]);
        assert_says(&text(&desk, name), &["was interrupted", "</html>"]);
        assert_eq!(text(&desk, name).matches("class=\"game\"").count(), games);
        assert_eq!(text(&desk, "page.html").matches("class=\"game\"").count(), 2);
    }
}

#[test]
fn a_second_writer_of_a_book_is_refused_and_a_killed_one_holds_no_lock() {
    let desk = Desk::new();
    let build = |size| format!("book build my.book --size {size} --depth 1 --threads 1");
    desk.run(&build(5), "");
    let mut first = spawn(&desk, &format!("{} --log-file log", build(100_000_000)));
    let log = || fs::read_to_string(desk.path().join("log")).ok();
    wait_for("the first build", || log().filter(|log| log.contains("Choosing")));
    let second = desk.command(&build(9)).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert_says(&String::from_utf8_lossy(&second.stderr), &["another process is writing"]);
    desk.run(&build(9), "");
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 2);
}

#[test]
fn escape_codes_in_a_file_name_reach_no_terminal() {
    let (desk, name) = (Desk::new(), "a\x1b]0;title\x07\u{9b}2Jz");
    desk.write(name, "d3c3b3d2e1d6d7e3f4\nf5a1\n");
    for command in [
        "solve FILE FILE",
        "analyze FILE FILE",
        "review FILE --depth 1",
        "convert FILE FILE.missing",
        "convert --FILE",
        "play FILE.missing",
        "book inspect FILE",
        "match --report FILE",
        "--weights FILE",
        "perft 1 FILE",
        "-vv",
    ] {
        let mut run = desk.command(&command.replace("FILE", name));
        // Without this, clap would strip its own message because stderr is no terminal.
        run.env("CLICOLOR_FORCE", "1").write_stdin(format!("loadsgf {name}\n"));
        let output = run.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("2Jz"), "{command}: {said:?}");
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{command}: {said:?}");
    }
    let said = stdout(desk.command("play").write_stdin(format!("save {name}.ggf\n")));
    assert_says(&said, &[r"outflank play $'a\x1B]0;title\x07"]);
}
