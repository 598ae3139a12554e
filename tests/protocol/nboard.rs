//! The NBoard protocol.

use outflank::Game;

use super::process::Process;
use super::{BLACK_BLOCKED, WIPEOUT, game, set_game};

fn engine_at(game: &Game, depth: u32) -> Process {
    let mut engine = Process::outflank(&[]);
    engine
        .send(format!("nboard 2\n{}\nset depth {depth}\nset contempt 100\nping 1", set_game(game)));
    assert_eq!([engine.line(), engine.line()], ["set myname outflank", "pong 1"]);
    engine
}

/// What follows `===`.
fn go(engine: &mut Process) -> String {
    engine.send("go");
    engine.lines_until(|line| line.starts_with("=== ")).pop().unwrap()[4..].to_owned()
}

/// The fields after `keyword` of the lines that a request draws, until the status is cleared.
fn rows(engine: &mut Process, request: &str, keyword: &str) -> Vec<Vec<String>> {
    engine.send(request);
    let lines = engine.lines_until(|line| line == "status");
    let rows = lines.iter().filter_map(|line| line.strip_prefix(keyword));
    rows.map(|row| row.split_whitespace().map(String::from).collect()).collect()
}

#[test]
fn a_whole_game_has_explicit_passes_and_its_analysis_ends_in_the_result() {
    let mut game = game(BLACK_BLOCKED);
    let mut engine = engine_at(&game, 2);
    assert!(go(&mut engine).starts_with("PA//"), "and `go` does not play it");
    while !game.position().is_over() {
        let reply = go(&mut engine);
        game.play(reply[..2].parse().unwrap()).unwrap();
        engine.send(format!("move {reply}"));
    }
    let scores = rows(&mut engine, "analyze", "analysis ");
    let turns: Vec<usize> = scores.iter().map(|row| row[0].parse().unwrap()).collect();
    assert_eq!(turns, (0..=game.moves().len()).rev().collect::<Vec<_>>());
    // The last moves were perfect, so the score for Black stands whoever is to move.
    let result = format!("{}.00", game.position().final_score().unwrap());
    assert!(scores[..4].iter().all(|row| row[1] == result), "{scores:?}");
}

#[test]
fn after_an_explicit_pass_the_other_side_moves() {
    let mut game = game("f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7");
    let mut engine = engine_at(&game, 2);
    assert!(rows(&mut engine, "hint 4", "search ").iter().all(|row| row[0].starts_with("PA")));
    engine.send("move PA");
    game.play(outflank::Move::Pass).unwrap();
    assert_eq!(game.play(go(&mut engine)[..2].parse().unwrap()), Ok(()));
}

#[test]
fn hints_stream_with_one_depth_for_all_moves_of_an_iteration() {
    let game = game("f5d6c3d3c4");
    let hints = rows(&mut engine_at(&game, 5), "hint 64", "search ");
    let iterations: Vec<_> = hints.chunks(game.position().legal_squares().count()).collect();
    assert!(iterations.len() > 1 && hints[hints.len() - 1][3] == "5");
    for iteration in iterations {
        let mut moves: Vec<_> = iteration.iter().map(|row| row[0][..2].parse().unwrap()).collect();
        moves.sort();
        assert!(game.position().legal_squares().eq(moves));
        assert!(iteration.iter().all(|row| row[3] == iteration[0][3]));
    }
}

#[test]
fn a_finished_game_gets_plain_answers() {
    let mut engine = engine_at(&game(WIPEOUT), 60);
    assert_eq!(rows(&mut engine, "hint 1", "search "), [["PA", "-64.00", "0", "100%"]]);
    assert!(go(&mut engine).starts_with("PA//"));
}

#[test]
fn a_ping_ends_any_search_before_its_pong_and_spares_the_next() {
    let mut engine = engine_at(&game("f5d6c3d3c4"), 60);
    engine.send("set no-book true");
    for request in ["hint 64", "go", "analyze"] {
        engine.send(request);
        assert!(engine.line().starts_with("status "));
        engine.send("ping 2\nlearn");
        engine.lines_until(|line| line == "pong 2");
        assert_eq!(engine.line(), "learned");
    }
    engine.send("hint 1\nset depth 6\nping 3\nhint 1");
    engine.lines_until(|line| line == "pong 3");
    assert!(engine.finish().0.iter().any(|line| line.ends_with(" 0 6")));
}

#[test]
fn the_clock_of_the_record_ends_a_search_that_the_depth_would_not() {
    let mut engine = engine_at(&Game::default(), 60);
    engine.send("set no-book true\nset game (;GM[Othello]TI[100:00:00]B[F5/0,5/359999,9]W[D6];)");
    assert_eq!(game("f5d6").play(go(&mut engine)[..2].parse().unwrap()), Ok(()));
}

#[test]
fn a_malformed_line_is_named_in_the_status_and_changes_nothing() {
    let mut engine = engine_at(&game(BLACK_BLOCKED), 1);
    for line in ["move H8", "H8", "move", "set depth x", "hint 0", "ping", "go on"] {
        engine.send(b"unknown \xff\nset unknown 1");
        engine.send(line);
        assert!(engine.line().starts_with("status error: "), "{line:.40}");
        assert!(go(&mut engine).starts_with("PA//"), "{line:.40}");
    }
}

#[test]
fn after_a_refused_game_nothing_is_answered_for_the_one_before() {
    let mut engine = engine_at(&Game::default(), 1);
    let flood = format!("set game {}", "(;".repeat(1_000_000));
    let cut_short = "set game (;GM[Othello]B[F5]W[D6";
    for line in [&flood, cut_short, "set game (;GM[Othello]B[F5]W[A1];)", "set game"] {
        engine.send(line);
        assert!(engine.line().starts_with("status error: "), "{line:.40}");
        for request in ["go", "hint 1", "analyze", "move F5"] {
            engine.send(request);
            assert!(engine.line().starts_with("status error: there is no game"), "{line:.40}");
        }
        engine.send(set_game(&game(BLACK_BLOCKED)));
        assert!(go(&mut engine).starts_with("PA//"));
    }
}

#[test]
fn version_1_sends_moves_without_a_keyword() {
    let mut engine = Process::outflank(&["--depth", "1"]);
    engine.send("nboard 1\nD3\nc3/0.5/1.2\nB3 0.00 1\nB2\nF5\nA3\nA1\nC1");
    assert!(go(&mut engine).starts_with("PA//"));
    engine.send("PA");
    let reply: outflank::Square = go(&mut engine)[..2].parse().unwrap();
    assert_eq!(game(BLACK_BLOCKED).place(reply), Ok(()));
}

#[test]
fn go_shows_its_book_move_or_its_thinking_before_the_move() {
    let mut engine = engine_at(&game("f5d6"), 5);
    for (no_book, keyword, depth) in [(false, "book ", "0"), (true, "search ", "5")] {
        let rows = rows(&mut engine, &format!("set no-book {no_book}\ngo"), keyword);
        let last = rows.last().unwrap();
        assert!(engine.line().starts_with(&format!("=== {}/{}/", &last[0][..2], last[1])));
        assert_eq!((last[3].as_str(), rows.len() > 1), (depth, no_book));
    }
}

#[test]
fn a_learned_game_is_in_the_book_at_once_and_in_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("learned.book");
    let rare = game("f5f4e3f6d3d2g4h3g5c3c4");
    let is_in_book = |commands: &str| {
        let mut engine = Process::outflank(&["--learn-file", file.to_str().unwrap()]);
        engine.send(format!("nboard 2\n{}\nset depth 4\n{commands}go", set_game(&rare)));
        let lines = engine.lines_until(|line| line.starts_with("=== "));
        lines.iter().any(|line| line.starts_with("book "))
    };
    assert_eq!(["", "learn\n", ""].map(is_in_book), [false, true, true]);
    let mut engine = Process::outflank(&["--learn-file", file.to_str().unwrap()]);
    assert_eq!(engine.ok("outflank-get book"), file.to_str().unwrap());
}

#[test]
fn engines_that_share_a_learn_file_each_keep_their_game() {
    let desk = crate::support::Desk::new();
    desk.run("book build shared.book --size 1 --depth 1", "");
    let (file, lock) = (desk.path().join("shared.book"), desk.path().join(".shared.book.lock"));
    let held = std::fs::File::create(lock).unwrap();
    held.lock().unwrap();
    let games = ["f5f4e3f6d3d2g4h3g5c3c4", "f5f6f7g7h7h8d3"];
    let engines = games.map(|moves| {
        let mut engine = Process::outflank(&["--learn-file", file.to_str().unwrap()]);
        engine.send(format!("nboard 2\n{}\nset depth 2\nping 1\nlearn", set_game(&game(moves))));
        engine.lines_until(|line| line == "pong 1");
        engine
    });
    drop(held);
    for mut engine in engines {
        assert_eq!(engine.line(), "learned");
    }
    let positions = desk.run("book export shared.book --to obf", "").lines().count();
    assert_eq!(positions, 1 + 11 + 7 - 1, "the start, and each game's positions, f5 once");
}
