//! No input causes a panic or a hang, and the limits hold.

use std::io::{self, Read};

use outflank::notation::{Format, Reader};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::formats::{GAMES, POSITIONS};
use crate::{as_saved, only, outcomes, wthor};

const MIB: usize = 1 << 20;

/// Repeats a text for ever, and counts the bytes taken.
struct Endless {
    block: Vec<u8>,
    taken: usize,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.block[self.taken % self.block.len()..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}

#[test]
fn endless_input_is_refused_after_a_bounded_read() {
    let line = |text: &str| format!("{}\n", text.repeat(1000));
    for (head, repeated, cause, most) in [
        ("", "f5".to_owned(), "the line is longer", 2 * MIB),
        ("", "(".to_owned(), "the line is longer", 2 * MIB),
        ("", "\0".to_owned(), "binary data", 2 * MIB),
        ("", line("% "), "no complete record", 17 * MIB),
        ("", "y\n".to_owned(), "no complete record", MIB),
        ("(;GM[2]", line("(;"), "no complete record", 17 * MIB),
        ("[Event \"\"]\n{", line("so "), "no complete record", 17 * MIB),
    ] {
        let mut endless = Endless { block: repeated.repeat(500).into(), taken: 0 };
        let error = Reader::new(head.as_bytes().chain(&mut endless)).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(cause), "{head}: {error}");
        assert!(endless.taken < most, "{head}: took {}", endless.taken);
    }
}

#[test]
fn reading_ends_even_if_the_line_does_not() {
    let endless = Endless { block: vec![b'a'; MIB], taken: 0 };
    let errors: Vec<_> =
        Reader::new(endless).map(|record| record.unwrap_err().to_string()).collect();
    assert!(
        matches!(&errors[..], [_, last] if last.contains("the rest is not read")),
        "{errors:?}"
    );
}

#[test]
fn a_record_over_a_limit_costs_no_other() {
    let nested =
        |depth: usize| format!("(;GM[2]{}{})", "(;".repeat(depth - 1), ")".repeat(depth - 1));
    for (record, cause) in [
        ("X".repeat(3 * MIB), "the line is longer than the limit of 1 MiB"),
        (format!("(;GM[2]C[{}])", "a long comment\n".repeat(MIB / 10)), "the record is longer"),
        (nested(1001), "nested deeper than the limit of 1000"),
        (format!("[Event \"\"]\n{}{} *", "(".repeat(9999), ")".repeat(9999)), "nested deeper"),
        (format!("{{\"moves\": {}", "[".repeat(99_999)), "recursion limit"),
    ] {
        let read = outcomes(format!("f5d6\n{record}\nd3c3\n"));
        assert!(read[1].contains("line 2") && read[1].contains(cause), "{}", read[1]);
        assert_eq!([&read[0], &read[2..].join(" ")], ["f5d6", "d3c3"]);
    }
    only(nested(1000));
}

#[test]
fn an_archive_on_one_line_may_be_of_any_length() {
    let game = format!("(;GM[Othello]PB[{}]B[f5];)", "é".repeat(500));
    assert_eq!(outcomes(game.repeat(3000)), ["f5"; 3000]);
}

#[test]
fn a_failing_input_gives_its_error_once() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    for head in [b"".to_vec(), b"f5d6\n".to_vec(), wthor(2, &[&[56]])] {
        let errors: Vec<_> = Reader::new(head.chain(Failing)).filter_map(Result::err).collect();
        assert!(matches!(&errors[..], [error] if error.to_string().contains("disk is gone")));
    }
}

fn mutate(bytes: &mut Vec<u8>, samples: &[Vec<u8>], rng: &mut impl Rng) {
    const PIECES: &[&str] = &[
        "(",
        ")",
        "[",
        "]",
        "\\",
        "\"",
        ";",
        "\n",
        "{",
        "}",
        ",",
        ":",
        "/",
        "é",
        "İ",
        " ",
        "8",
        "99999999999999999999",
    ];
    let start = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(start + [0, 1, 1, 9, 999].choose(rng).unwrap());
    let other = samples.choose(rng).unwrap();
    let new = match rng.random_range(0..4) {
        0 => Vec::new(),
        1 => vec![rng.random()],
        2 => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
        _ => other[rng.random_range(0..other.len())..].to_vec(),
    };
    bytes.splice(start..end, new);
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_written_and_read_again() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut samples: Vec<Vec<u8>> =
        GAMES.iter().chain(POSITIONS).map(|&text| text.into()).collect();
    samples.push(wthor(2, &[&[56, 64, 33], &[56, 66]]));
    samples.push(b"(;GM[Othello]PB[A]RE[+2.5:r]TI[1:00/2/3]B[f5/1/2];)".to_vec());
    samples.extend(as_saved(GAMES[6]).into_iter().map(|(_, bytes)| bytes));
    let (mut read, mut refused) = (0, 0);
    for _ in 0..30_000 {
        let mut bytes = samples.choose(&mut rng).unwrap().clone();
        (0..rng.random_range(1..4)).for_each(|_| mutate(&mut bytes, &samples, &mut rng));
        for record in Reader::new(&bytes[..]) {
            let Ok(record) = record else {
                refused += 1;
                continue;
            };
            let format = [Format::Ggf, Format::Sgf, Format::Pgn, Format::Json][read % 4];
            let again = only(format.write(&record));
            assert_eq!(
                (again.game, again.black, again.result),
                (record.game, record.black, record.result)
            );
            read += 1;
        }
    }
    assert!(read > 5000 && refused > 5000, "{read} read, {refused} refused");
}
