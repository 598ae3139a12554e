//! A short, seeded search around each check's seeds.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use rand::prelude::*;

use super::{CHECKS, Verdict};
use crate::board::testing::seeded;

const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seeds");

fn seeds(name: &str) -> Vec<Vec<u8>> {
    let files = fs::read_dir(Path::new(SEEDS).join(name)).unwrap();
    let mut seeds: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds
}

fn mutate(bytes: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut impl Rng) {
    const PIECES: &str = "( ) [ ] \\ \" ; \n \t \x1b { } , : / é İ 8 -1 99999999999999999999";
    let start = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(start + [0, 1, 1, 1, 9, 999].choose(rng).unwrap());
    let other = seeds.choose(rng).unwrap();
    let new = match rng.random_range(0..5) {
        0 => Vec::new(),
        1 | 2 => vec![rng.random()],
        3 => PIECES.split(' ').choose(rng).unwrap().into(),
        _ => other[rng.random_range(0..other.len())..].to_vec(),
    };
    bytes.splice(start..end, new);
}

#[test]
fn each_folder_of_seeds_has_its_check() {
    assert_eq!(fs::read_dir(SEEDS).unwrap().count(), CHECKS.len());
}

#[test]
fn every_parser_survives_its_seeds_and_their_mutations() {
    for &(name, check) in CHECKS {
        let (seeds, rng) = (seeds(name), &mut seeded(1));
        let verdict = |input: &[u8]| {
            let survived = catch_unwind(|| check(input));
            survived.unwrap_or_else(|_| panic!("{name} fails on b\"{}\"", input.escape_ascii()))
        };
        let of_seeds: Vec<_> = seeds.iter().map(|seed| verdict(seed)).collect();
        assert!(of_seeds.contains(&Verdict::Accepted), "{name}: {of_seeds:?}");

        let rounds = match name {
            "weights" | "optimiser" => 20,
            "gtp" | "nboard" | "edax-console" | "cassio" | "messages" | "review" => 300,
            "repertoire" | "journal" => 600,
            _ => 2500,
        };
        let verdicts = (0..rounds).map(|_| {
            let mut bytes = seeds.choose(rng).unwrap().clone();
            (0..rng.random_range(1..4)).for_each(|_| mutate(&mut bytes, &seeds, rng));
            verdict(&bytes)
        });
        let accepted = verdicts.filter(|&verdict| verdict == Verdict::Accepted).count();
        assert!(accepted >= rounds / 100, "{name} accepts only {accepted} of {rounds}");
    }
}
