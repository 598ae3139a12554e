//! GTP's commands, one kind at a time.

use std::fs;

use super::process::Process;
use super::{BLACK_BLOCKED, ONLY_MOVE, WIPEOUT, game};
use crate::support::Desk;

fn engine_at(position: &str) -> Process {
    let mut engine = Process::outflank(&["--depth", "2"]);
    engine.ok(&format!("set_position {position}"));
    engine
}

fn first_words(reply: &str) -> Vec<&str> {
    reply.lines().map(|row| row.split(' ').next().unwrap()).collect()
}

#[test]
fn pipelined_commands_are_answered_in_order_up_to_quit() {
    let mut engine = Process::outflank(&[]);
    engine.send("1 name\r\n\r\n# note\n 2\tplay\x07 B f5 # note\n007 foo\n3\nquit\nname");
    let replies = ["=1 outflank", "=2 ", "?007 unknown command", "?3 unknown command", "= "];
    assert_eq!(
        engine.finish(),
        (replies.iter().flat_map(|&reply| [reply.into(), "".into()]).collect(), "".into())
    );
}

#[test]
fn a_bad_command_gets_one_reply_with_its_cause_and_changes_nothing() {
    let flood = format!("9 play b {}", "x".repeat(5_000_000));
    let accents = format!("set_position {} X", "é".repeat(64));
    let cases: &[(&[u8], &str)] = &[
        (b"frobnicate", "? unknown command"),
        (flood.as_bytes(), "?9 line too long"),
        (b"8 play \xff\xfe d6", "?8 line is not valid UTF-8"),
        (accents.as_bytes(), "? invalid position: "),
        (b"set_position f5a1", "? invalid position: "),
        (b"play w", "? syntax error: expected a square or pass, found nothing"),
        (b"play red d6", "? syntax error: expected black or white, found \"red\""),
        (b"play w d6 d6", "? syntax error: expected no more arguments"),
        (b"play w a1", "? illegal move"),
        (b"play w pass", "? illegal move"),
        (b"play b d3", "? illegal move"),
        (b"genmove b", "? wrong color"),
        (b"boardsize 10", "? unacceptable size"),
        (b"set_game Go", "? unsupported game"),
        (b"time_settings 1 nan 0", "? syntax error: expected a number of seconds"),
        (b"undo", "? cannot undo"),
        (b"final_score", "? cannot score"),
        (b"outflank-analyze 0", "? syntax error: expected a number from 1"),
        (b"outflank-get colour", "? unknown setting: the settings are level, "),
        (b"outflank-settings depth", "? syntax error: "),
        (b"outflank-set depth 0", "? cannot set depth: "),
        (b"outflank-set threads 0", "? cannot set threads: "),
        (b"outflank-set hash 99999999999999", "? cannot set hash: "),
        (b"outflank-set level 11", "? cannot set level: "),
        (b"outflank-set book Cargo.toml", "? cannot set book: "),
        (b"outflank-set weights Cargo.toml", "? cannot set weights: "),
        (b"loadsgf no such file", "? cannot load file: no such file"),
        (b"loadsgf src", "? cannot load file: src is not a regular file"),
    ];
    let mut engine = engine_at("f5");
    let state = |engine: &mut Process| [engine.ok("showboard"), engine.ok("outflank-settings")];
    let before = state(&mut engine);
    for (command, cause) in cases {
        let reply = engine.ask(command);
        assert!(reply.starts_with(cause), "{reply:?} in place of {cause:?}");
        assert_eq!(state(&mut engine), before, "{cause}");
    }
}

#[test]
fn a_spoken_pass_is_a_step_of_its_own_and_a_silent_one_is_not() {
    let side = "gogui-rules_side_to_move";
    engine_at(BLACK_BLOCKED).expect(&[
        ("play w e3", "= "),
        ("undo", "= "),
        (side, "= black"),
        ("undo", "? cannot undo"),
        ("gogui-rules_legal_moves", "= pass"),
        ("genmove b", "= pass"),
        ("play B PASS", "= "),
        (side, "= white"),
        ("undo", "= "),
        (side, "= white"),
        ("undo", "= "),
        (side, "= black"),
        ("play w h8", "? illegal move"),
        (side, "= black"),
    ]);
}

#[test]
fn a_finished_game_gets_plain_answers() {
    engine_at(WIPEOUT).expect(&[
        ("outflank-analyze all", "= pass -64 exact pass"),
        ("outflank-solve", "= pass -64"),
        ("outflank-draw_line", "= TEXT -64, exact: pass"),
        ("genmove w", "= pass"),
        ("genmove w", "= pass"),
        ("play b pass", "= "),
        ("play b a1", "? illegal move"),
        ("gogui-rules_legal_moves", "= "),
        ("final_score", "= B+64"),
    ]);
    for (black, score) in [(32, "0"), (30, "W+4")] {
        let full = format!("{}{} X", "X".repeat(black), "O".repeat(64 - black));
        assert_eq!(engine_at(&full).ok("final_score"), score);
    }
}

#[test]
fn an_analysis_scores_a_pass_and_every_move_of_a_crowded_board() {
    assert_eq!(first_words(&engine_at(BLACK_BLOCKED).ok("outflank-analyze 3")), ["pass"]);
    let mut crowded =
        engine_at("----X----OOX-OOX-XX--XO--O-OX-O--OXXO-X--OXX-XO--OO-OXO-----X--- X");
    let (analysis, legal) = (crowded.ok("outflank-analyze all"), crowded.ok("all_legal b"));
    let mut scored = first_words(&analysis);
    scored.sort_by_key(|square| square.parse::<outflank::Square>().unwrap());
    assert_eq!((scored.len(), scored.join(" ")), (33, legal));
}

#[test]
fn a_new_game_has_no_last_score() {
    let replies = "genmove b\noutflank-last_score\nclear_board\noutflank-last_score\n";
    let replies = Desk::new().run("--depth 1", replies);
    assert!(replies.matches("none").count() == 1 && replies.ends_with("= none\n\n"), "{replies}");
}

#[test]
fn an_only_move_needs_no_search() {
    let mut engine = engine_at(ONLY_MOVE);
    let side = game(ONLY_MOVE).position().side_to_move();
    engine.ok("gogui-analyze_commands");
    assert_eq!(engine.ok(&format!("genmove {side}")), "A7");
    assert_eq!(engine.finish().1, "", "a search would have drawn its progress");
}

#[test]
fn settings_show_the_flags_and_take_back_what_they_show() {
    let flags = "--level 3 --movetime 0.5 --depth 4 --nodes 9 --lag-margin 0.1 --seed 7 --book-margin 3 --threads 2 --hash 8";
    let flags: Vec<_> = flags.split(' ').collect();
    let mut flagged = Process::outflank(&[&flags[..], &["--ponder", "--no-book"]].concat());
    for pair in flags.chunks(2) {
        assert_eq!(flagged.ok(&format!("outflank-get {}", &pair[0][2..])), pair[1]);
    }
    flagged.expect(&[("outflank-get ponder", "= true"), ("outflank-get no-book", "= true")]);

    let defaults = Process::outflank(&[]).ok("outflank-settings");
    for row in defaults.lines() {
        flagged.ok(&format!("outflank-settings {}", row.split_once(' ').unwrap().1));
    }
    assert_eq!(flagged.ok("outflank-settings"), defaults);
}

#[test]
fn loadsgf_reads_any_format_and_gogui_records_mirrored() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.sgf");
    let [one, two] = ["f5", "f5d6"].map(|moves| engine_at(moves).ok("showboard"));
    let mut engine = Process::outflank(&[]);
    for record in [
        "f5d6\n",
        "(;GM[2]SZ[8];B[fe];W[df])",
        "(;FF[4]GM[1]SZ[8]KM[6.5];B[fd];W[dc])",
        "(;FF[4]CA[UTF-8]AP[GoGui:1.6.0]SZ[8];B[fd];W[dc])",
    ] {
        fs::write(&path, record).unwrap();
        for (command, board) in [
            (format!("loadsgf {} 2", path.display()), &one),
            (format!("loadsgf {}", path.display()), &two),
            ("undo".to_owned(), &one),
        ] {
            engine.ok(&command);
            assert_eq!(&engine.ok("showboard"), board, "{record}");
        }
    }
}

#[test]
fn only_gogui_gets_live_graphics() {
    let stderr_after = |greeting| {
        let mut engine = Process::outflank(&["--depth", "2", "--no-book"]);
        engine.ok(greeting);
        engine.ok("genmove b");
        engine.finish().1
    };
    assert_eq!(stderr_after("gogui-interrupt"), "");
    let drawings = stderr_after("gogui-analyze_commands");
    assert!(drawings.starts_with("gogui-gfx:\n") && drawings.ends_with("\n\n"), "{drawings}");
    assert!(drawings.contains("\nLABEL "), "{drawings}");
}

#[test]
fn each_entry_of_goguis_analysis_window_works() {
    let mut engine = engine_at(ONLY_MOVE);
    let side = game(ONLY_MOVE).position().side_to_move().to_string();
    engine.ok(&format!("play {side} a7"));
    let side = engine.ok("gogui-rules_side_to_move");
    for entry in engine.ok("gogui-analyze_commands").lines() {
        let command = entry.split('/').nth(2).unwrap().replace("%m", &side);
        assert_ne!(engine.ok(&command), "", "{entry}");
    }
}

#[test]
fn a_reply_passes_on_no_control_character() {
    let reply = Process::outflank(&[]).ask("outflank-set book no\tfile");
    assert!(reply.starts_with("? cannot set book: no file: "), "{reply:?}");
}
