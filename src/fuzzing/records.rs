//! The formats of games and positions.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Verdict, assert_printable};
use crate::notation::Format::{self, Csv, Ggf, Json, Obf, Pgn, Sgf, Transcript};
use crate::notation::{Reader, Record, first_format, ggf};
use crate::review::annotation::remove_earlier_review;

const FORMATS: [Format; 7] = [Obf, Transcript, Ggf, Sgf, Pgn, Json, Csv];

pub(super) fn in_format(name: &str, input: &[u8]) -> Verdict {
    if first_format(input) == Some(name) { in_any_format(input) } else { Verdict::OtherFormat }
}

/// Whatever is read can be written, and reads back the same.
pub(super) fn in_any_format(input: &[u8]) -> Verdict {
    let mut is_accepted = false;
    let is_packed = infer::is_archive(input);
    let reader = Reader::new(input);
    let reader = if input.len().is_multiple_of(2) { reader.with_gogui() } else { reader };
    for (index, record) in reader.enumerate() {
        assert!(index <= input.len() || is_packed, "more records than bytes");
        is_accepted |= record.is_ok();
        match record {
            Ok(record) => {
                assert!(record.day().is_none_or(|day| day.first_day() <= day.last_day()));
                assert_reads_back(&record, input.len() + index);
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }
    Verdict::of(is_accepted)
}

/// A file gives the same records from inside gzip or zip, whose checksums a fuzzer cannot guess.
pub(super) fn packed(input: &[u8]) -> Verdict {
    if infer::archive::is_gz(input) || infer::archive::is_zip(input) {
        return Verdict::OtherFormat;
    }
    let packed = if input.len().is_multiple_of(2) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
        gzip.write_all(input).and_then(|()| gzip.finish()).expect("it is in memory")
    } else {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file("games", stored).expect("it is in memory");
        zip.write_all(input).expect("it is in memory");
        zip.finish().expect("it is in memory").into_inner()
    };
    let records = |file| Reader::new(file).map(Result::ok).collect::<Vec<_>>();
    let plain = records(input);
    assert_eq!(records(&packed), plain);
    Verdict::of(plain.iter().any(Option::is_some))
}

/// What a snapshot gives can be written in each format, and outlasts a snapshot of its own.
pub(super) fn snapshot(input: &[u8]) -> Verdict {
    match Record::from_snapshot(&String::from_utf8_lossy(input)) {
        Ok(record) => {
            FORMATS[input.len() % FORMATS.len()].write(&record);
            let text = record.snapshot();
            let again = Record::from_snapshot(&text).unwrap_or_else(|why| panic!("{text}: {why}"));
            let parts = |it: Record| (it.game, it.commentary, it.result, it.id, it.tags, it.scores);
            assert_eq!(parts(again), parts(record), "{text}");
            Verdict::Accepted
        }
        Err(error) => {
            assert_printable(&error.to_string());
            Verdict::Refused
        }
    }
}

/// Removing an earlier review keeps each comment that does not name outflank.
pub(super) fn annotated(input: &[u8]) -> Verdict {
    let mut has_removed = false;
    for mut record in Reader::new(input).flatten() {
        record.commentary.edit(|annotation| {
            let before = annotation.clone();
            remove_earlier_review(annotation);
            let mut theirs = before.comments.iter().filter(|it| !it.contains("outflank: "));
            assert!(theirs.all(|it| annotation.comments.contains(it)), "{before:?}");
            has_removed |= *annotation != before;
        });
    }
    Verdict::of(has_removed)
}

/// One format at a time leaves most of the time to the parser under test.
fn assert_reads_back(record: &Record, turn: usize) {
    assert!(record.tags.iter().all(|(name, _)| ggf::is_other_tag(name)), "{:?}", record.tags);
    let format = FORMATS[turn % FORMATS.len()];
    let text = format.header().to_owned() + &format.write(record);
    let read: Vec<_> = Reader::new(text.as_bytes()).collect();
    let [Ok(again)] = &read[..] else { panic!("{text:?} gave {read:?}") };
    assert_eq!(again.position(), record.position(), "{text:?}");
    // Another format's long tag is left out of GGF.
    if format == Ggf && record.tags.iter().all(|(name, value)| name.len() + value.len() < 240) {
        assert_eq!(again.tags, record.tags, "{text:?}");
    }
    if format != Obf {
        assert_eq!(again.game, record.game, "{text:?}");
    }
    if ![Obf, Transcript, Csv].contains(&format) {
        let facts = |it: &Record| {
            (it.result, [&it.black, &it.white, &it.date, &it.event, &it.site].map(Clone::clone))
        };
        assert_eq!(facts(again), facts(record), "{text:?}");
        // PGN is the form in which a comment's spaces and lines are the fewest.
        let moves = |it: &Record| {
            Pgn.write(&Record { commentary: it.commentary.clone(), ..it.game.clone().into() })
        };
        assert_eq!(moves(again), moves(record), "{text:?}");
    }
}
