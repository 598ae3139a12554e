//! Files inside gzip and zip.

use std::io::{self, Cursor, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use outflank::notation::Reader;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{converted, played, wthor};

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), Compression::default());
    file.write_all(bytes.as_ref()).unwrap();
    file.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn games(file: Vec<u8>) -> (Vec<String>, Vec<String>) {
    let (rows, errors) = converted(file, "");
    (rows.iter().map(played).collect(), errors)
}

#[test]
fn gzip_is_unpacked_with_all_its_parts() {
    let two = (vec!["f5d6".to_owned(), "d3".to_owned()], vec![]);
    assert_eq!(games([gzip("f5d6\n"), gzip("d3\n")].concat()), two);
    assert_eq!(games(gzip(wthor(2, &[&[56, 64], &[34]]))), two);
}

#[test]
fn a_zip_gives_the_games_of_each_file_with_wthor_s_names() {
    let players = [&[0; 36][..], b"Zo\xeb", &[0; 17]].concat();
    let archive = zip(&[
        ("README", b"The games of 2024.\n"),
        ("base/WTH_2024.wtb", &wthor(1, &[&[56, 64]])),
        ("__MACOSX/base/._WTH_2024.wtb", b"\0\x05\x16\x07"),
        ("base/wthor.jou", &players),
        ("more.txt.gz", &gzip("d3c3\nd3a1\n")),
    ]);
    let (rows, errors) = converted(archive, "");
    assert_eq!(Vec::from_iter(rows.iter().map(played)), ["f5d6", "d3c3"]);
    assert_eq!(rows[0]["black"], "Zoë");
    let cause = "line 2, record 3: in more.txt.gz: illegal move 2";
    assert!(matches!(&errors[..], [error] if error.contains(cause)), "{errors:?}");
}

#[test]
fn wthor_s_games_get_the_names_of_their_own_folder() {
    let list = |name: &[u8; 3]| [&[0; 16][..], b"???", &[0; 17], name, &[0; 17]].concat();
    let (old, new, games) = (list(b"Old"), list(b"New"), wthor(1, &[&[56, 64]]));
    let names = |files: &[(&str, &[u8])]| {
        let (rows, _) = converted(zip(files), "");
        assert!(rows.iter().all(|row| row["white"].is_null()), "??? is nobody");
        Vec::from_iter(rows.iter().map(|row| row["black"].as_str().unwrap_or("-").to_owned()))
    };
    let folders = [("old/WTHOR.JOU", &old[..]), ("old/a.wtb", &games), ("new/b.wtb", &games)];
    assert_eq!(names(&folders), ["Old", "-"]);
    assert_eq!(names(&[&folders[..], &[("new/WTH.JOU", &new)]].concat()), ["Old", "New"]);
    assert_eq!(names(&[&folders[..], &[("WTHOR.JOU", &new)]].concat()), ["Old", "New"]);
    assert_eq!(names(&[("names/WTHOR.JOU", &new), ("games/a.wtb", &games)]), ["New"]);
}

#[test]
fn a_zip_with_files_that_its_index_hides_is_refused() {
    let joined = [zip(&[("a", b"f5d6\n")]), zip(&[("b", b"d3c3\n")])].concat();
    let mut twice = zip(&[("name-1", b"f5d6\n"), ("name-2", b"d3c3\n")]);
    while let Some(at) = twice.windows(6).position(|bytes| bytes == b"name-2") {
        twice[at + 5] = b'1';
    }
    for file in [joined, twice] {
        assert!(games(file).1[0].contains("holds 2 files but lists 1"));
    }
}

#[test]
fn a_damaged_or_foreign_archive_gets_one_message() {
    let (gzipped, zipped) = (gzip("f5d6\n".repeat(99)), zip(&[("a", b"f5d6\n")]));
    for (file, cause) in [
        (gzipped[..gzipped.len() - 4].to_vec(), "cannot read"),
        (zipped[..zipped.len() - 30].to_vec(), "cannot unzip"),
        (zip(&[("inner.zip", &zipped)]), "in inner.zip: the file is compressed"),
        (zip(&[("[Content_Types].xml", b""), ("sheet.xml", b"<t>f5d6</t>")]), "save it as CSV"),
        (zip(&[]), "no game"),
        (b"\xfd7zXZ\0\0\x04".to_vec(), "(xz); unpack it first"),
    ] {
        let (_, errors) = games(file);
        assert!(matches!(&errors[..], [error] if error.contains(cause)), "{cause}: {errors:?}");
    }
}

#[test]
fn a_pipe_may_deliver_one_byte_at_a_time() {
    struct Slow<'a>(&'a [u8]);
    impl Read for Slow<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }
    let (games, text) = (wthor(1, &[&[56, 64]]), "f5\r\nd6\r\nBlack disks: 40\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [gzip(&games), zip(&[("a", &games)]), games, text.into(), utf16] {
        let read: Vec<_> = Reader::new(Slow(&file)).map(Result::unwrap).collect();
        assert!(matches!(&read[..], [record] if record.game.to_string() == "f5d6"), "{read:?}");
    }
}
