//! `outflank tune`, on the one parameter that every build has: its depth.

use serde_json::Value;

use crate::support::{Desk, assert_says, binary, complaint, stdout};

const DEPTH: &str = "depth, int, 2, 1, 4, 1, 0.05\n";

fn tune(desk: &Desk, options: &str) -> assert_cmd::Command {
    let mut command = desk.command(&format!("tune --parameters table --out runs {options}"));
    command.args(["--engine", &format!("cmd='{}' --no-book --hash 1", binary())]);
    command
}

/// The games counted, and the value.
fn tuned(desk: &Desk, options: &str) -> (u64, f64) {
    let result = stdout(&mut tune(desk, &format!("--json {options}")));
    let result: Value = serde_json::from_str(&result).unwrap();
    (result["games"].as_u64().unwrap(), result["parameters"][0]["value"].as_f64().unwrap())
}

fn desk_with(table: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("table", table);
    desk
}

#[test]
fn shards_build_on_each_other_and_a_finished_tuning_plays_no_more() {
    let desk = desk_with(DEPTH);
    let (games, half_way) = tuned(&desk, "--games 40 --shard 1/2");
    assert!(games == 20 && half_way > 2.3, "{half_way}");
    assert_eq!(tuned(&desk, "--games 40 --list"), (20, half_way));
    let listed = desk.run("tune --list --out runs", "");
    assert_eq!(listed, stdout(&mut tune(&desk, "--games 40 --list")));
    assert_says(&desk.refusal("tune --list --out runs --games 42"), &["other parameters or games"]);
    let (games, value) = tuned(&desk, "--games 40 --shard 2/2");
    assert!(games == 40 && value > half_way, "{value}");
    assert_eq!(tuned(&desk, "--games 40"), (40, value));
    assert!(desk.read("runs/1-of-1.ggf").is_empty());
    assert_says(&complaint(&mut tune(&desk, "--games 42")), &["1-of-2.ggf", "another engine"]);
}

#[test]
fn a_torn_last_game_is_played_again() {
    let desk = desk_with(DEPTH);
    let whole = tuned(&desk, "--games 6");
    let record = desk.read("runs/1-of-1.ggf");
    desk.write("runs/1-of-1.ggf", &record[..record.len() - 50]);
    assert_eq!(tuned(&desk, "--games 6"), whole);
}

#[test]
fn a_table_reads_the_same_as_windows_saves_it_and_the_result_reads_back() {
    let list = |table: &[u8]| desk_with(table).run("tune --list --parameters table", "");
    let clean = list(DEPTH.as_bytes());
    let saved = "\u{feff}# mine\r\n\r\n\"depth\",int,2,1,4,1,0.05,\r\n";
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let joined = format!("\u{feff}# one\n\u{feff}# two\n\u{feff}{DEPTH}");
    for table in [saved.as_bytes(), &utf16, joined.as_bytes(), clean.as_bytes()] {
        assert_eq!(list(table), clean);
    }
    let own = Desk::new().run("tune --list", "");
    assert!(own.lines().count() > 40);
    assert_eq!(list(own.as_bytes()), own);
}

#[test]
fn a_bad_table_or_an_unknown_parameter_is_refused_before_any_game() {
    for (table, cause) in [
        ("", "there are none"),
        ("depth, int, 9, 1, 4, 1", "\"depth\": the value is not from min to max"),
        ("depth, float, 2, 1, 4, , 0.05", "\"\" is not a number"),
        (&DEPTH.repeat(2), "listed twice"),
        ("width, int, 2, 1, 4, 1", "unknown setting"),
    ] {
        let desk = desk_with(table);
        assert_says(&complaint(&mut tune(&desk, "")), &[cause]);
        assert!(!desk.path().join("runs").exists());
    }
}

#[test]
fn the_values_do_not_depend_on_the_order_of_the_shards_even_at_a_bound() {
    let desk = desk_with("depth, int, 4, 1, 4, 1, 0.2\n");
    tuned(&desk, "--games 20 --shard 2/2");
    assert_eq!(tuned(&desk, "--games 20 --shard 1/2"), tuned(&desk, "--games 20 --list"));
}

#[test]
fn the_settings_of_a_tuning_that_has_no_game_yet_are_not_replaced() {
    let desk = desk_with(DEPTH);
    tuned(&desk, "--games 2");
    let settings = desk.read("runs/tuning.json");
    desk.write("runs/1-of-1.ggf", "");
    assert_says(&complaint(&mut tune(&desk, "--games 4")), &["tuning.json", "another engine"]);
    assert_eq!(desk.read("runs/tuning.json"), settings);
}
