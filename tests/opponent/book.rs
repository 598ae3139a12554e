use serde_json::{Value, json};

use super::{Desk, assert_says};

const BUILD: &str = "book build my.book --size 40 --depth 3 --threads 2 --hash 1";

fn inspect(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("book inspect --json {arguments}"), "")).unwrap()
}

fn depths(report: &Value) -> Vec<&String> {
    report["depths"].as_object().unwrap().keys().collect()
}

fn desk_with_book() -> Desk {
    let desk = Desk::new();
    desk.run(BUILD, "");
    desk
}

#[test]
fn a_build_is_continued_by_running_it_again() {
    let desk = desk_with_book();
    let first = desk.read("my.book");
    assert_says(&desk.run(BUILD, ""), &["40 positions"]);
    assert_eq!(desk.read("my.book"), first);
    let before = desk.run("book export my.book --to json", "").lines().count();
    desk.run("book build my.book --size 90 --depth 4 --hash 1", "");
    let report = inspect(&desk, "my.book");
    assert_eq!((before, &report["size"]), (40, &json!(90)));
    assert_eq!(depths(&report), ["4"]);
}

#[test]
fn an_exported_part_of_a_book_is_a_book_with_the_same_score() {
    let desk = desk_with_book();
    let export = |size| {
        let mut command = desk.command(&format!("book export my.book --to outflank --size {size}"));
        command.output().unwrap().stdout
    };
    assert_eq!(export(41), desk.read("my.book"));
    desk.write("part.book", export(5));
    let [whole, part] = ["my.book", "part.book"].map(|book| inspect(&desk, book));
    assert_eq!(
        (&part["size"], &part["moves"][0]["score"]),
        (&json!(5), &whole["moves"][0]["score"])
    );
}

#[test]
fn the_best_lines_are_searched_deeper_until_they_stay_the_best() {
    let (desk, deepen) = (desk_with_book(), format!("{BUILD} --main-lines 5 --main-depth 6"));
    desk.run(&deepen, "");
    let (report, first) = (inspect(&desk, "my.book"), desk.read("my.book"));
    assert_eq!(depths(&report), ["3", "6"]);
    assert!(report["depths"]["6"].as_u64().unwrap() >= 5 && report["size"] == 40);
    desk.run(&deepen, "");
    assert_eq!(desk.read("my.book"), first);
}

#[test]
fn a_decided_position_has_the_score_of_a_solve_at_the_end_of_a_line() {
    let game = "f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7a4g2e7d8f6a6";
    let (desk, position) = (desk_with_book(), format!("--position {game}"));
    let extend =
        format!("book extend more.book --from my.book {position} --size 1 --depth 4 --threads 1");
    let moves = || inspect(&desk, &format!("more.book {position}"))["moves"].clone();
    desk.run(&extend, "");
    assert_eq!(moves()[0]["pv"].as_array().unwrap().len(), 1);

    let decide = format!("{extend} --decide 1 --solve-from 18");
    desk.run(&decide, "");
    let solved = desk.run(&format!("solve --json {position}"), "");
    let exact = serde_json::from_str::<Value>(&solved).unwrap()["score"].as_f64().unwrap();
    let (moves, score) = (moves(), |row: &Value| row["score"].as_f64().unwrap());
    let is_solved = |row: &Value| score(row) == exact && row["pv"].as_array().unwrap().len() > 4;
    assert!(moves.as_array().unwrap().iter().any(is_solved), "{moves} for {exact}");
    assert!(score(&moves[0]) <= exact + 0.5, "{moves} for {exact}");
    let first = desk.read("more.book");
    desk.run(&decide, "");
    assert_eq!(desk.read("more.book"), first);
}

#[test]
fn games_lead_a_build_into_lines_that_it_would_shun() {
    let desk = Desk::new();
    desk.write("games.txt", "d3c3b3b2f5a3a1c1e3\n");
    desk.run(&format!("{BUILD} --games games.txt"), "");
    let report = inspect(&desk, "my.book --position d3c3b3b2f5a3a1");
    let lines: Vec<_> = report["moves"].as_array().unwrap().iter().map(|row| &row["pv"]).collect();
    assert!(lines.iter().any(|pv| pv[0] == "c1" && pv[1] == "pass"), "{lines:?}");
}

#[test]
fn an_extension_adds_to_a_copy() {
    let desk = desk_with_book();
    let (original, line) = (desk.read("my.book"), "--position f5f4g3g4h3h4h5");
    assert_eq!(inspect(&desk, &format!("my.book {line}"))["moves"], json!([]));
    desk.run(&format!("book extend more.book --from my.book {line} --size 9 --depth 3"), "");
    let report = inspect(&desk, &format!("more.book {line}"));
    assert_ne!(report["moves"], json!([]));
    assert_eq!(report["opening"], "Parallel");
    assert!(report["size"].as_u64().unwrap() >= 49);
    assert_eq!(desk.read("my.book"), original);
}

#[test]
fn a_book_of_an_ending_stops_at_the_end_of_the_game() {
    let desk = desk_with_book();
    let game = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8\
                g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8";
    desk.run(&format!("book extend my.book --position {game} --size 1000 --depth 3"), "");
    assert_eq!(inspect(&desk, &format!("my.book --position {game}"))["moves"][0]["score"], 0);
}

#[test]
fn every_export_can_be_read_back() {
    let desk = desk_with_book();
    let export =
        |format| desk.command(&format!("book export my.book --to {format}")).unwrap().stdout;
    desk.write("book.dat", export("edax"));
    assert_eq!(inspect(&desk, "book.dat")["size"], 40);
    let positions = String::from_utf8(export("obf")).unwrap();
    assert_eq!(positions.lines().count(), 40);
    let lines = String::from_utf8(export("transcript")).unwrap();
    assert!(lines.lines().count() < 40 && lines.lines().all(|line| line.starts_with("f5")));
    let ends = desk.run("convert --to obf", &lines);
    assert_says(&positions, &ends.lines().collect::<Vec<_>>());
}

#[test]
fn the_engine_plays_from_a_given_book() {
    let desk = desk_with_book();
    desk.write("book.dat", desk.command("book export my.book --to edax").unwrap().stdout);
    for book in ["my.book", "book.dat"] {
        let report = inspect(&desk, &format!("{book} --position f5"));
        let rows = report["moves"].as_array().unwrap();
        let best = rows.iter().filter(|row| row["score"] == rows[0]["score"]);
        let replies: Vec<_> =
            best.map(|row| format!("= {}", row["move"].as_str().unwrap())).collect();
        // With no limit but this depth, only a book can answer.
        let arguments = format!("--book {book} --book-margin 0 --depth 60");
        let mut engine = desk.command(&arguments);
        engine.write_stdin("play b f5\ngenmove w\n").timeout(std::time::Duration::from_secs(60));
        let output = super::stdout(&mut engine).to_lowercase();
        assert!(replies.iter().any(|reply| output.contains(reply)), "{output}");
    }
}

#[test]
fn a_bad_book_is_refused_with_its_fault_and_left_alone() {
    let desk = desk_with_book();
    let whole = desk.read("my.book");
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let faults = [
        (changed(100), "checksum"),
        (changed(8), "newer"),
        (whole[..200].to_vec(), "cut short"),
        (b"f5d6".to_vec(), "neither"),
    ];
    for (bytes, fault) in faults {
        desk.write("bad.book", &bytes);
        for command in ["book inspect", "--book", "play --book"] {
            assert_says(&desk.refusal(&format!("{command} bad.book")), &["bad.book", fault]);
        }
        desk.refusal("book build bad.book");
        assert_eq!(desk.read("bad.book"), bytes);
    }
    assert_says(&desk.refusal("book build no/such/folder --depth 1"), &["cannot save"]);
}
