//! Reading and writing games, through the library and `outflank convert`.

mod archives;
mod books;
mod convert;
mod csv;
mod data;
mod dates;
mod facts;
mod formats;
mod ggf;
mod hostile;
mod kept;
mod layouts;
mod nothing_lost;
mod programs;
mod refusals;
mod round_trip;

use outflank::notation::{Reader, Record};
use serde_json::Value;

use crate::support::{BLACK_BLOCKED as BLOCKED, Desk, WIPEOUT};

const START: &str = "---------------------------OX------XO--------------------------- X";

/// Each record's transcript, or its error.
fn outcomes(input: impl AsRef<[u8]>) -> Vec<String> {
    let outcome = |record: Result<Record, _>| match record {
        Ok(record) => record.game.to_string(),
        Err(error) => format!("{error}"),
    };
    Reader::new(input.as_ref()).map(outcome).collect()
}

/// The rows and the messages of `outflank convert --json` for a file.
fn converted(file: impl AsRef<[u8]>, options: &str) -> (Vec<Value>, Vec<String>) {
    let desk = Desk::new();
    desk.write("file", file);
    let output = desk.command(&format!("convert --json file {options}")).output().unwrap();
    let [rows, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.success(), errors.is_empty(), "{errors}");
    let rows = rows.lines().map(|row| serde_json::from_str(row).unwrap());
    (rows.collect(), errors.lines().map(str::to_owned).collect())
}

/// A row's moves, or its position if it has none.
fn played(row: &Value) -> String {
    let moves: String = row["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    if moves.is_empty() { row["position"].as_str().unwrap().to_owned() } else { moves }
}

/// The rows of a text that must give these games or positions, however it is saved.
#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) -> Vec<Value> {
    let (rows, errors) = converted(text, "");
    assert_eq!(Vec::from_iter(rows.iter().map(played)), expected, "{text}\ngave {errors:?}");
    assert!(errors.is_empty(), "{text}\ngave {errors:?}");
    for (how, bytes) in as_saved(text) {
        assert_eq!(outcomes(bytes), outcomes(text), "{how}:\n{text}");
    }
    rows
}

/// The one record of an input.
#[track_caller]
fn only(input: impl AsRef<[u8]>) -> Record {
    let mut records: Vec<_> = Reader::new(input.as_ref()).collect();
    let text = String::from_utf8_lossy(input.as_ref());
    assert!(matches!(records[..], [Ok(_)]), "{text}\ngave {:?}", outcomes(&input));
    records.remove(0).unwrap()
}

/// A WTHOR file from 2024 whose header promises `count` games, each won 40-24.
fn wthor(count: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![20, 24, 1, 1, count, 0, 0, 0, 0, 0, 0xe8, 0x07, 8, 0, 24, 0];
    for moves in games {
        file.extend([0, 0, 1, 0, 0, 0, 40, 40]);
        file.extend(moves.iter().chain(std::iter::repeat(&0)).take(60));
    }
    file
}

/// A text in each of the encodings and layouts that people save it in.
fn as_saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("as it is", text.into()),
        ("a mark and CRLF", marked.clone().into()),
        ("CR", text.replace("\r\n", "\n").replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n\n")).into()),
        (
            "padded lines",
            text.lines().flat_map(|line| ["  ", line, " \t\n"]).collect::<String>().into(),
        ),
        ("no last line break", text.trim_end().into()),
        ("a title", format!("Club games, spring 2025\n=======\n{text}").into()),
        ("a Latin-1 title", [b"Soir\xe9e du club\n", text.as_bytes()].concat()),
        ("a footer", format!("{text}\n\nSent from my phone\n").into()),
    ]
}
