//! What a player learns from: marks and notes, annotated records, the explorer, reports and puzzles.

mod annotated;
mod explore;
mod notes;
mod puzzles;
mod repertoire;
mod report;
mod xot;

use outflank::notation::{Format, Record};
use serde_json::Value;

use crate::analysis::searches::random_game;
use crate::support::Desk;

/// Limits at which a whole game takes moments.
const QUICK: &str = "--depth 2 --exact 9 --threads 1 --hash 1";

fn rows(desk: &Desk, arguments: &str) -> Vec<Value> {
    let output = desk.run(&format!("{arguments} --json"), "");
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn row(desk: &Desk, arguments: &str) -> Value {
    rows(desk, arguments).remove(0)
}

/// Random games in PGN, one for each month of 2024 in `months`. Ada has Black in the odd ones.
fn club_games(months: std::ops::RangeInclusive<u64>) -> String {
    let game = |month: u64| {
        let mut record = Record::from(random_game(month, 0));
        let mut names = ["Ada Lovelace", "Bo"].map(|name| Some(name.to_owned()));
        names.rotate_left(usize::from(month.is_multiple_of(2)));
        [record.black, record.white] = names;
        record.date = Some(format!("2024.{month:02}.01"));
        Format::Pgn.write(&record)
    };
    months.map(game).collect()
}
