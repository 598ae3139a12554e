//! Dialogues in the shapes of public scripts that drive Edax.

use std::fs;

use outflank::{Game, Move, Position};

use super::process::Process;
use super::{BLACK_BLOCKED, WIPEOUT, game};
use crate::support::{Desk, assert_says, public_data};

/// Black is to move, with 14 squares empty. The best move is g8, for +18.
const ENDGAME: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
const RULE: &str = "------+-----+--------------+-------------+----------+---------------------";

fn edax(flags: &str) -> Process {
    Process::outflank(&Vec::from_iter(["edax", "-n", "1"].into_iter().chain(flags.split(' '))))
}

/// What a quiet console prints for each command, up to its next prompt.
fn replies(desk: &Desk, flags: &str, commands: &str) -> Vec<String> {
    let output = desk.run(&format!("edax -q -n 1 -book-usage off {flags}"), commands);
    output.split('>').skip(1).map(|reply| reply.trim().to_owned()).collect()
}

/// A row's depth, score and line, cut at the columns that scripts use.
fn cut(row: &str) -> (&str, i32, Vec<&str>) {
    (row[..7].trim(), row[8..11].parse().unwrap(), row[53..].split_whitespace().collect())
}

#[test]
fn a_match_script_plays_a_whole_game_by_setboard_and_go() {
    let (mut edax, mut game) =
        (edax("-q -level 3 -eval-file eval.dat -book-file none"), game("f5"));
    while !game.position().is_over() {
        let board = game.position().to_string().replace('X', "b").replace('O', "w");
        edax.send(format!("setboard {}\ngo", board.replace('-', ".")));
        let reply = edax.lines_until(|line| line.len() > 2).pop().unwrap();
        game.play(reply.strip_prefix("Edax plays ").unwrap().parse().unwrap()).unwrap();
    }
    edax.send("quit");
    assert_eq!(edax.finish().1.trim(), "WARNING: there is no none, so no book is used");
}

#[cfg(unix)]
#[test]
fn a_trainer_plays_a_whole_game_by_moves_and_go_with_stderr_in_its_output() {
    let flags = "-q -eval-file eval.dat -book-file book.dat --level 1 -book-randomness 10";
    let commands = format!("pass\n{}", "go\n".repeat(130));
    let desk = Desk::new();
    desk.write("commands", format!("play {}\nc1\n{commands}", &BLACK_BLOCKED[..14]));
    let run = desk.shell(&format!("\"$0\" edax {flags} < commands 2>&1")).assert().success();
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    let (before, after) =
        output.split_once("WARNING: there is no book.dat, so no book is used").unwrap();
    let output = [before, after].concat();
    let replies = Vec::from_iter(output.split("\n>").map(str::trim));
    assert_eq!(replies[..3], [">", "You play C1", "You play PS"]);
    let moves = replies[3..].iter().map_while(|reply| reply.strip_prefix("Edax plays "));
    let played = game(&format!("{BLACK_BLOCKED}{}", String::from_iter(moves)));
    assert!(played.position().is_over());
    assert_eq!((replies.len(), replies[132]), (134, "*** Game Over ***"));
}

#[test]
fn each_command_ends_in_one_prompt_on_a_line_of_its_own() {
    let commands =
        format!("play {}\nc1\ngo\nundo\nPS\n\ninit\nplay {WIPEOUT}\ngo\n", &BLACK_BLOCKED[..14]);
    let output = Desk::new().run("edax -q -l 1", &commands);
    let expected = ">\n>\n\nYou play C1\n>\n\nEdax plays PS\n>\n>\n\nYou play PS\n>\n>\n>\n\
                    >\n\n*** Game Over ***\n>\n";
    assert_eq!(output, expected);
}

#[test]
fn the_board_has_its_usual_columns() {
    let output = Desk::new().run("edax", &format!("f5\ninit\nplay {WIPEOUT}\n"));
    assert_says(
        &output,
        &[
            "\n  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H\n",
            "\n1 - - - - - - - - 1         0:00.000       1 |  |  |  |  |  |  |  |  | 1\n",
            "\n2 - - - - - - - - 2    4 discs   3 moves   2 |  |  |  |  |  |  |  |  | 2\n",
            "\n4 - - - O * . - - 4  ply  2 (59 empties)   4 |  |  |  |()|##|  |  |  | 4\n",
            "\n5 - - - * * * - - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5\n",
            "\n5 - - - * * - - - 5       Black won        5 |  |  |  |##|()|  |  |  | 5\n",
            "G  H\n\n*** Game Over ***\n\n>",
        ],
    );
}

#[test]
fn hint_has_a_row_for_each_move_and_none_for_a_pass() {
    let blocked = game(BLACK_BLOCKED).position();
    let commands =
        format!("setboard {ENDGAME}\nlevel 7\nhint 3\nl 6\nhint 1\nsetboard {blocked}\nhint 2\n");
    let commands = format!("{commands}init\nplay {WIPEOUT}\nhint 1\n");
    let output = Desk::new().run("edax -n 1", &commands);
    let table = |text| {
        Vec::from_iter(str::lines(text).skip(2).take_while(|it| !it.contains(RULE)).map(cut))
    };
    let tables = Vec::from_iter(output.split(" depth|").skip(1).map(table));
    let exact = Vec::from_iter(tables[0].iter().map(|(depth, score, pv)| (*depth, *score, pv[0])));
    assert_eq!(exact, [("14", 18, "g8"), ("14", 12, "h1"), ("14", 6, exact[2].2)]);
    assert_eq!((tables[0][0].2[1], tables[1][0].0, tables[2].len()), ("H7", "6", 0));
    assert_eq!(tables.len(), 3, "a finished game has no table");
}

#[test]
fn in_a_mode_the_engine_answers_and_undo_takes_back_both_moves() {
    let desk = Desk::new();
    let said =
        replies(&desk, "-l 2 -mode 0", "f5\nundo\nsave none.txt\nredo\nsave two.txt\nmode 2\n");
    let reply = said[0].strip_prefix("You play F5\n\n\nEdax plays ").unwrap();
    assert_eq!(desk.read("none.txt"), format!("{};\n", Position::START).into_bytes());
    assert_eq!(desk.read("two.txt"), format!("F5{reply}\n").into_bytes());
    let rest: Game = format!("f5{reply}{}", said[5].replace("Edax plays", "")).parse().unwrap();
    assert!(rest.position().is_over());
}

#[test]
fn a_saved_game_loads_and_new_returns_to_its_start() {
    let desk = Desk::new();
    for file in ["a.txt", "a.ggf", "a.sgf", "a.pgn"] {
        let commands =
            format!("setboard {ENDGAME}\ng8\nsave {file}\ninit\nload {file}\ngo\nnew\ngo\n");
        let said = replies(&desk, "-l 10", &commands);
        assert_eq!([&said[5], &said[7]], ["Edax plays H7", "Edax plays G8"]);
    }
}

#[test]
fn a_loaded_game_is_saved_with_its_names_and_comments() {
    let desk = Desk::new();
    let tags = "[Black \"Ada\"]\n[Result \"0-1\"]\n[Termination \"abandoned\"]";
    desk.write("a.pgn", format!("{tags}\n\n1. f5 {{Usual}} d6 (1... f6) 0-1\n"));
    replies(&desk, "-l 1", "load a.pgn\nsave same.pgn\nc3\nsave a.pgn\ninit\nsave new.pgn\n");
    let text = |name| String::from_utf8(desk.read(name)).unwrap();
    assert_says(&text("same.pgn"), &["Ada", "{Usual}", "f6", "0-1", "abandoned"]);
    assert_says(&text("a.pgn"), &["Ada", "{Usual}", "f6", "c3"]);
    assert!(!text("a.pgn").contains("0-1") && !text("a.pgn").contains("abandoned"));
    assert!(!text("new.pgn").contains("Ada"));
}

#[test]
fn a_refused_command_is_named_and_changes_nothing() {
    let commands = b"a1\nfoo\x1b\xff\nsetboard XO\nlevel x\nsave a.doc\nload none\nhint many\nf5\n";
    let run = Desk::new().command("edax -q").write_stdin(&commands[..]).assert().success();
    let run = run.stdout(format!("{}>\n\nYou play F5\n>\n", ">\n".repeat(7)));
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert_says(
        &warnings,
        &["a1 flips", "Unknown command", "2 cells", "level:", ".ggf", "none", "many"],
    );
    assert!(!warnings.contains('\x1b'));
}

#[test]
fn the_book_is_set_by_its_own_command() {
    let commands = "book off\ngo\nbook on\nbook randomness 2\ngo\nbook randomness x\nbook fix\n";
    let run = Desk::new().command("edax -l 1").write_stdin(commands).assert().success();
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    let searches = output.split(" depth|").skip(1).map(|table| table.contains("\nbook "));
    assert_eq!(Vec::from_iter(searches), [false, true]);
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert_says(&warnings, &["book-randomness: a margin", "book: expected", "\"fix\""]);
    assert_eq!(warnings.matches("WARNING").count(), 2);
}

#[test]
fn stop_ends_a_search_and_a_time_replaces_the_level() {
    let mut edax = edax("-q -l 60 -book-usage off");
    for commands in ["go\nstop", "move-time 0.01\ngo", "game-time 0:01\ngo"] {
        edax.send(commands);
        edax.lines_until(|line| line.starts_with("Edax plays"));
    }
}

#[test]
fn a_flag_that_is_not_supported_is_refused_by_name() {
    for flags in ["-xboard", "-ggs -q", "-level deep", "-ponder maybe", "-solve", "-l"] {
        let run = Desk::new().command(&format!("edax {flags}")).assert().code(2).stdout("");
        let name = flags[1..].split(' ').next().unwrap();
        assert_says(&String::from_utf8_lossy(&run.get_output().stderr), &[name, "-help"]);
    }
    let desk = Desk::new();
    desk.run("edax -eval-file data/eval.dat --log-file log", "");
    assert_says(&String::from_utf8_lossy(&desk.read("log")), &["data/eval.dat is ignored"]);
}

#[cfg(unix)]
#[test]
fn a_link_with_one_of_edaxs_names_is_edax() {
    for name in ["edax", "lEdax-x64-modern", "wEdax.exe", "mEdax", "edax-4.4"] {
        let script = format!("ln -s \"$0\" {name}; echo f5 | ./{name} -q -h 20");
        Desk::new().shell(&script).assert().success().stdout(">\n\nYou play F5\n>\n");
    }
}

#[test]
fn gtp_and_nboard_search_at_the_level() {
    let mut gtp = edax("-gtp -l 7");
    gtp.ok(&format!("set_position {ENDGAME}"));
    assert!(gtp.ok("outflank-analyze 1").to_lowercase().starts_with("g8 +18 exact"));
    let mut nboard = edax("-nboard -l 2");
    nboard.send("go");
    nboard.lines_until(|line| line.starts_with("=== "));
}

#[test]
fn solve_has_a_numbered_row_for_each_problem_and_checks_the_scores() {
    let desk = Desk::new();
    let [blocked, over] = [BLACK_BLOCKED, WIPEOUT].map(|moves| game(moves).position());
    desk.write("a.obf", format!("{ENDGAME}; G8:+20;\n{blocked}\n{over};\n"));
    let output = desk.run("edax -n 1 -l 12 -solve a.obf", "");
    let lines = Vec::from_iter(output.lines());
    assert_eq!([lines[1], lines[5]], [&format!("---+{RULE}"), RULE]);
    assert!(lines[2].starts_with("  1|   14   +18 "));
    let (depth, _, pv) = cut(&lines[3][4..]);
    assert_eq!((depth, pv[0], cut(&lines[4][4..])), ("12@73%", "ps", ("51", -64, vec![])));
    assert!(lines[6].starts_with("a.obf: ") && lines[6].ends_with(" nodes/s)."));
    assert!(lines[7].starts_with("3 positions; 0 erroneous move; 1 erroneous score;"));
    assert_eq!(desk.run("edax -q -solve -", "").lines().count(), 2);
}

#[test]
fn a_wrapper_reads_the_version_and_counts_the_rows_from_both_ends() {
    let desk = Desk::new();
    let version = format!("outflank version {}\n", env!("CARGO_PKG_VERSION"));
    desk.command("edax -v -h").assert().success().stderr(version);
    desk.write("a.script", format!("{ENDGAME}\n{ENDGAME}"));
    let output = desk.run("edax --solve a.script --eval-file eval.dat -h 16 -n 1 -l 60", "");
    let lines = Vec::from_iter(output.split('\n'));
    let first_word = |row: &'_ str| row[row.find(char::is_alphabetic).unwrap()..][..2].to_owned();
    let rows = lines[2..lines.len() - 4].iter().map(|row| (cut(&row[4..]).1, first_word(row)));
    assert_eq!(Vec::from_iter(rows), vec![(18, "g8".to_owned()); 2]);
}

#[test]
fn solve_answers_each_line_of_stdin_before_the_next() {
    let mut edax = edax("-solve /dev/stdin -level 8 -verbose 3");
    for (position, depth) in [(ENDGAME.parse().unwrap(), "14"), (game("f5").position(), "8")] {
        edax.send(format!("{position};"));
        edax.lines_until(|line| line == RULE);
        let rows = edax.lines_until(|line| line == RULE);
        let (shown, _, pv) = cut(&rows[rows.len() - 3]);
        assert!(rows.len() > 3 && shown == depth, "{rows:?}");
        let play = |position: Position, name: &&str| position.play(name.parse::<Move>().unwrap());
        pv.iter().try_fold(position, play).unwrap();
    }
}

#[test]
#[ignore = "needs the public data"]
fn solve_gives_the_published_scores_of_ffo_1_to_19() {
    let path = public_data("problems/fforum-1-19.obf");
    let problems = fs::read_to_string(path).unwrap();
    let output = Desk::new().run("edax -solve -", &problems);
    let scores = output.lines().skip(2).take(19).map(|row| cut(&row[4..]).1);
    let published = problems.lines().map(|line| line.split([':', ';']).nth(2).unwrap());
    assert!(scores.eq(published.map(|score| score.parse::<i32>().unwrap())), "{output}");
}

/// The fields of a search's result, less the position and the work.
fn search(edax: &mut Process, command: &str) -> Vec<String> {
    edax.send(format!("ENGINE-PROTOCOL {command}"));
    let result = edax.line();
    assert_eq!(edax.line(), "ready.");
    result.split(", ").skip(1).take(5).map(str::to_owned).collect()
}

#[test]
fn cassio_gets_scores_and_bounds_for_its_windows() {
    let (mut edax, position) = (edax("-cassio"), ENDGAME.replace(' ', ""));
    edax.send("ENGINE-PROTOCOL init\nENGINE-PROTOCOL empty-hash\n");
    assert_eq!([edax.line(), edax.line()], ["ready.", "ready."]);
    let won = search(&mut edax, &format!("endgame-search {position} -1 1 100"));
    assert!(won[3].starts_with("B+") && won[3].ends_with(" <= v <= B+64.00"), "{won:?}");
    assert_eq!(won[1..3], ["depth 14", "@100%"]);
    let exact = search(&mut edax, &format!("endgame-search {ENDGAME} -64 64 100"));
    assert_eq!(exact[..4], ["move G8", "depth 14", "@100%", "B+18.00 <= v <= B+18.00"]);
    assert!(exact[4].starts_with("G8h7"));

    let after_f5 = game("f5").position();
    let deep = search(&mut edax, &format!("midgame-search {after_f5} -64 64 8 100"));
    assert!(deep[1..3] == ["depth 8", "@73%"] && deep[3].starts_with('W'), "{deep:?}");
    assert_eq!(search(&mut edax, &format!("midgame-search {after_f5} -64 64 0 100")), deep);

    let late =
        game("f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7a4g2e7d8f6a6a5b6");
    let likely = search(&mut edax, &format!("endgame-search {} -64 64 95", late.position()));
    assert_eq!(likely[1..3], ["depth 20", "@95%"]);

    edax.send("ENGINE-PROTOCOL endgame-search XO 0 1 100");
    assert!(edax.line().starts_with("ERROR: ") && edax.line() == "ready.");
}

#[test]
fn a_data_collector_deepens_by_two_plies_and_is_given_the_end_once_it_is_near() {
    let mut edax = edax("-cassio -eval-file eval.dat -n-tasks 2");
    edax.send("ENGINE-PROTOCOL get-version\nENGINE-PROTOCOL new-position");
    assert!(edax.line().starts_with("version: outflank "));
    assert_eq!([edax.line(), edax.line()], ["ready.", "ready."]);
    let position = ENDGAME.replace(' ', "");
    for (asked, reached) in [(2, "2,"), (4, "4,"), (6, "14,"), (0, "14,")] {
        edax.send(format!("ENGINE-PROTOCOL midgame-search {position} -64 64 {asked} 100"));
        let result = edax.line();
        let words = Vec::from_iter(result.split(' '));
        assert_eq!((words.len(), words[4], edax.line()), (16, reached, "ready.".to_owned()));
        if reached == "14," {
            assert_eq!([words[2], words[6], words[10]], ["G8,", "B+18.00", "B+18.00,"]);
        }
    }
}

#[test]
fn cassio_asks_after_a_running_search_and_stops_it() {
    let mut edax = edax("-cassio");
    edax.send(format!("ENGINE-PROTOCOL endgame-search {} -64 64 100\n", Position::START));
    assert_eq!(edax.line(), "ok.");
    edax.send("ENGINE-PROTOCOL get-search-infos");
    assert!(edax.line().starts_with("node "));
    edax.send("ENGINE-PROTOCOL stop\nENGINE-PROTOCOL get-search-infos\nENGINE-PROTOCOL quit");
    assert_eq!(edax.finish().0, ["ready.", "ready.", "bye bye."]);
}
