//! The commands, flags, protocol commands, settings and JSON fields that scripts may rely on.

use serde_json::Value;

use crate::support::Desk;

/// Each line of a list: a command, a colon, and its names.
fn lines(list: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let entries = list.lines().map(|line| line.split_once(':').unwrap());
    entries.map(|(command, names)| (command, names.split_whitespace().collect()))
}

#[track_caller]
fn assert_has_words(text: &str, names: &[&str]) {
    let words: Vec<_> = text.split([' ', '\n', ',']).collect();
    for name in names {
        assert!(words.iter().any(|word| word.trim_end_matches('.') == *name), "{name} in {text}");
    }
}

#[test]
fn every_flag_is_still_there() {
    for (command, flags) in lines(include_str!("flags.txt")) {
        assert_has_words(&Desk::new().run(&format!("{command} --help"), ""), &flags);
    }
}

#[test]
fn every_gtp_command_and_setting_is_still_there() {
    for (command, names) in lines(include_str!("gtp.txt")) {
        assert_has_words(&Desk::new().run("", command), &names);
    }
}

#[test]
fn every_json_field_is_still_there() {
    let desk = Desk::new();
    desk.write("match.ggf", include_str!("../fixtures/v1-match.ggf"));
    // Both have a bad move of Black's, so that no list of mistakes is empty.
    desk.write("games.pgn", "[Black \"Ada\"]\n\n1. f5 f6 2. e6 f4 3. g7 d6 *\n");
    desk.write("lines.pgn", "[Repertoire \"black\"]\n\n1. f5 d6 2. c7 *\n");
    for (command, fields) in lines(include_str!("json.txt")) {
        let rows = desk.run(&format!("{command} --json"), "");
        let row: Value = serde_json::from_str(rows.lines().next().expect(command)).unwrap();
        for field in fields {
            assert!(row.pointer(field).is_some(), "{field} in {row}");
        }
    }
}
