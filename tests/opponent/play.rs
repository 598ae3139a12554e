use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::{Desk, assert_says, stdout};

/// Black must pass after White's c1.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1";
const BEFORE_A_WIPEOUT: &str = "d3c3b3d2e1d6d7e3";
const BEFORE_A_DRAW: &str = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3\
                             h4f1e1f2g1b1f8g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8g7h8h7";

fn play(arguments: &str, input: &str) -> String {
    Desk::new().run(&format!("play {arguments}"), input)
}

#[test]
fn the_board_shows_legal_squares_the_last_move_the_counts_and_the_opening() {
    let board = "
    a  b  c  d  e  f  g  h
 1  -  -  -  -  -  -  -  -  1    X  Black  3  you
 2  -  -  -  -  -  -  -  -  2    O  White  3  outflank, level medium
 3  -  -  .  -  -  -  -  -  3
 4  -  -  .  O  X  -  -  -  4    Opening: Perpendicular
 5  -  -  .  O  X  X  -  -  5
 6  -  -  . [O] -  -  -  -  6
 7  -  -  .  -  -  -  -  -  7
 8  -  -  -  -  -  -  -  -  8
    a  b  c  d  e  f  g  h
";
    assert_says(&play("--position f5d6", ""), &[board]);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let desk = Desk::new();
    let forced = || {
        let mut command = desk.command("play");
        command.env("CLICOLOR_FORCE", "1");
        command
    };
    assert_says(&stdout(&mut forced()), &["\x1b[", "●"]);
    for plain in [desk.run("play", ""), stdout(forced().env("NO_COLOR", "1"))] {
        assert!(plain.is_ascii() && !plain.contains('\x1b'));
    }
}

#[test]
fn a_wrong_entry_gets_advice_and_the_game_goes_on() {
    let input = b"a1\nd4\npass\nz9\n\xff\xfe\nlevel 11\ncolor red\nundo\nsave no/folder\nf5\n";
    let advice = [
        "a1 flips no disc. You can play d3, c4, f5, e6.",
        "d4 is occupied.",
        "You must move when you can",
        "not a move or a command",
        "a number from 1 to 10",
        "`color black` or `color white`",
        "no move to take back",
        "Cannot save no/folder",
        "outflank plays",
    ];
    assert_says(&stdout(Desk::new().command("play").write_stdin(input)), &advice);
}

#[test]
fn passes_are_announced_and_undone_with_the_move_before() {
    let output = play(&format!("--color white --position {BEFORE_A_PASS}"), "c1\nundo\n");
    let last_line = format!("--position {BEFORE_A_PASS}\n");
    assert_says(&output, &["outflank has no move, and passes.", "take back c1", &last_line]);
    let output = play(&format!("--position {BEFORE_A_PASS}c1"), "");
    assert_says(&output, &["You have no move, and pass.\noutflank plays"]);
}

#[test]
fn the_end_names_the_winner_or_the_draw() {
    let output =
        play(&format!("--position {BEFORE_A_WIPEOUT}"), "f4\na1\nhint\ncolor white\nnew\n");
    let phrases = ["you win, 13 to 0", "The game is over.", "outflank wins, 13 to 0", "review"];
    assert_says(&output, &phrases);
    assert_says(&play(&format!("--position {BEFORE_A_DRAW}"), "h6\n"), &["a draw, 32 to 32"]);
}

#[test]
fn the_person_gets_the_side_to_move_and_new_keeps_the_position() {
    let board = BEFORE_A_PASS.parse::<outflank::Game>().unwrap().position().to_string();
    let desk = Desk::new();
    for position in [BEFORE_A_PASS, &board] {
        let mut command = desk.command("play --position");
        command.arg(position).write_stdin("c1\nnew\nnew standard\n");
        let output = stdout(&mut command);
        let games: Vec<_> = output.split("You play White against").skip(1).collect();
        let opening = |game: &str| game.split("Your move>").next().unwrap().to_owned();
        assert!(!opening(games[0]).contains("outflank plays"), "{output}");
        assert_eq!(opening(games[1]), opening(games[0]));
        assert_says(games[2], &["outflank plays", "White  1"]);
    }
}

#[test]
fn a_hint_has_a_move_an_outlook_and_a_reason() {
    let output = play(&format!("--position {BEFORE_A_WIPEOUT}"), "hint\n");
    assert_says(&output, &["Hint: f4.", "64", "It ends the game."]);
    let output = play(&format!("--color white --position {BEFORE_A_DRAW}"), "hint\n");
    assert_says(&output, &["Hint: h6. With best play it is a draw.\n  It is your only move."]);
}

#[test]
fn a_seed_repeats_a_whole_game() {
    let squares =
        ('1'..='8').flat_map(|row| ('a'..='h').map(move |column| format!("{column}{row}\n")));
    let every_square_often = squares.collect::<String>().repeat(40);
    let game = |seed| play(&format!("--level easy --seed {seed}"), &every_square_often);
    let first = game(1);
    assert_says(&first, &["Game over"]);
    assert!(first == game(1) && first != game(2));
}

#[test]
fn a_saved_game_is_resumed_with_its_side_and_level_and_reviewed() {
    let desk = Desk::new();
    desk.write("game-1.ggf", "precious");
    let before = desk.run("play --color white --level 3 --position f5d6", "save\nsave\n");
    let after = desk.run("play game-2.ggf", "save\n");
    assert_says(&after, &["You play White against outflank at level 3", "play game-2.ggf"]);
    assert_eq!(before.lines().last(), after.lines().last());
    assert_says(&desk.run("review game-2.ggf --depth 2", ""), &["d6"]);
    assert_eq!(std::fs::read_dir(desk.path()).unwrap().count(), 2);
}

#[test]
fn another_file_is_replaced_only_when_asked_twice() {
    let desk = Desk::new();
    desk.write("games.txt", "f5d6\nf5f6\n");
    assert_says(&desk.run("play games.txt", "save games.txt\n"), &["games.txt exists"]);
    assert_eq!(desk.read("games.txt"), b"f5d6\nf5f6\n");
    desk.run("play games.txt", "save games.txt\nsave games.txt\n");
    assert!(desk.read("games.txt").starts_with(b"(;GM[Othello]"));
    assert_says(&desk.refusal("play missing.ggf"), &["cannot resume missing.ggf"]);
}

#[test]
fn a_saved_game_that_has_been_annotated_is_not_saved_over() {
    let desk = Desk::new();
    desk.run("play --position f5d6", "save game\n");
    let annotated = desk.run("review game --depth 1 --to ggf", "");
    desk.write("game", &annotated);
    assert_says(&desk.run("play game", "save game\n"), &["game exists"]);
    assert_eq!(desk.read("game"), annotated.as_bytes());
}

#[test]
fn a_note_in_a_saved_game_is_not_saved_over_even_if_it_came_during_the_game() {
    let desk = Desk::new();
    let mut command = std::process::Command::new(crate::support::binary());
    command.arg("play").current_dir(desk.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut playing = command.spawn().unwrap();
    let mut typed = playing.stdin.take().unwrap();
    let mut shown = BufReader::new(playing.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(typed, "save game").unwrap();
    assert!(shown.any(|line| line == "Saved."));
    let noted = [desk.read("game"), b"# Look at d6 again\n".to_vec()].concat();
    desk.write("game", &noted);
    writeln!(typed, "save").unwrap();
    drop(typed);
    assert_says(&shown.collect::<String>(), &["game exists"]);
    assert!(playing.wait().unwrap().success());
    assert_says(&desk.run("play game", "save game\n"), &["game exists"]);
    assert_eq!(desk.read("game"), noted);
}
