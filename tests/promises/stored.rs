//! Files as releases stored them. They are never written again: a new version of a format
//! gets a fixture beside the old one.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Desk, assert_says};

/// A folder with a copy of each fixture. The weights are mostly zeros, and are kept packed.
fn desk() -> Desk {
    let (desk, fixtures) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    for name in ["v1.book", "v1.shard", "v1-match.ggf", "v1-game.ggf", "v2.weights"] {
        desk.write(name, fs::read(fixtures.join(name)).unwrap());
    }
    for name in ["v1.weights", "v3.weights", "v3.weights.optimiser"] {
        let mut packed = GzDecoder::new(File::open(fixtures.join(format!("{name}.gz"))).unwrap());
        io::copy(&mut packed, &mut File::create(desk.path().join(name)).unwrap()).unwrap();
    }
    desk
}

fn row(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{arguments} --json"), "")).unwrap()
}

#[test]
fn weights_give_the_scores_that_they_gave_for_the_positions_of_a_shard() {
    let desk = desk();
    for (version, mean, rms) in
        [("v1", "2.360", "3.472"), ("v2", "6.119", "7.587"), ("v3", "4.217", "5.788")]
    {
        let evaluate = format!("train evaluate v1.shard --weights {version}.weights --all-games");
        let errors = desk.run(&evaluate, "");
        let total: Vec<_> = errors.lines().last().unwrap().split_whitespace().collect();
        assert_eq!(total, ["all", "127", mean, rms]);
    }
}

#[test]
fn a_shard_is_fitted_and_is_not_taken_for_one_of_other_weights() {
    let desk = desk();
    desk.write("1-00000.shard", desk.read("v1.shard"));
    let generate = "train generate --out . --shards 2 --seed 1 --games 3 --depth 2 --solve-from 8";
    assert_says(&desk.refusal(generate), &["other settings or weights", "another --seed"]);
    assert_eq!(desk.read("1-00000.shard"), desk.read("v1.shard"));
    assert_says(&desk.run("train fit v1.shard --from v2.weights --out new", ""), &["fitting"]);
}

/// Without the optimiser's state, the weights count as too experienced to learn from one shard.
#[test]
fn a_fit_goes_on_from_the_optimisers_state() {
    let desk = desk();
    desk.write("bare.weights", desk.read("v3.weights"));
    let [with_state, bare] = ["v3", "bare"].map(|from| {
        desk.run(&format!("train fit v1.shard --from {from}.weights --threads 1 --out {from}"), "");
        let errors = desk.run(&format!("train evaluate v1.shard --weights {from} --all-games"), "");
        errors.split_whitespace().last().unwrap().parse::<f64>().unwrap()
    });
    assert!(with_state < 5.6 && bare > 5.7, "{with_state} and {bare}, from 5.788");
}

#[test]
fn the_engine_searches_with_the_weights() {
    let scored = row(&desk(), "analyze --position f5d6c3 --depth 1 --weights v1.weights");
    assert_eq!([&scored["move"], &scored["score"]], [&json!("g5"), &json!(1.05)]);
}

#[test]
fn a_book_has_its_positions_and_scores_and_can_grow() {
    let desk = desk();
    let report = row(&desk, "book inspect v1.book --position f5");
    assert_eq!([&report["size"], &report["depths"]], [&json!(20), &json!({"4": 18})]);
    assert_eq!(
        report["moves"][0],
        json!({"move": "d6", "score": 1.03, "pv": ["d6", "c3", "d3", "c4", "f4"]})
    );
    assert_says(&desk.run("book build v1.book --size 30 --depth 4", ""), &["30 positions"]);
}

#[test]
fn a_match_has_its_games() {
    let report = row(&desk(), "match --report v1-match.ggf");
    let winner = &report["standings"][0];
    let facts = ["name", "wins", "draws", "losses", "discs"].map(|field| winner[field].clone());
    assert_eq!(json!(facts), json!(["Deep", 4, 0, 0, 24.0]));
}

/// The file names its match by a checksum of the settings and of the built-in openings.
#[cfg(unix)]
#[test]
fn the_command_that_began_a_match_continues_it() {
    let desk = desk();
    std::os::unix::fs::symlink(crate::support::binary(), desk.path().join("engine")).unwrap();
    let script = "outflank match --games 5 --tc 60+0.1 --seed 1 --out v1-match.ggf --json \
                  --engine cmd='./engine --depth 1' name=Shallow \
                  --engine cmd='./engine --depth 3' name=Deep proto=nboard";
    let rows = crate::support::stdout(&mut desk.shell(script));
    assert_eq!(rows.lines().count(), 2, "one more game, and the result");
    assert_says(&rows, &["\"games\":5"]);
}

/// Its games are records with their engines' checksums.
#[test]
fn a_tuning_has_its_values() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1-tuning");
    let table = crate::support::stdout(Desk::new().command("tune --list --out").arg(folder));
    assert_says(&table, &["after 2 games", "depth, int, 2.075, 1, 4, 1, 0.05"]);
}

#[test]
fn a_saved_game_has_its_moves_side_and_level() {
    let dialogue = desk().run("play v1-game.ggf", "");
    assert_says(&dialogue, &["You play White against outflank at level hard", "--position f5d6c3"]);
}

/// Release 0.1 named the file without its weights. That it still opens is tested beside the decoder.
#[test]
fn a_review_kept_by_unknown_weights_is_left_alone_and_made_again() {
    let (desk, file) = (Desk::new(), include_bytes!("../fixtures/v1.review"));
    desk.write("87630ba5.review", file);
    desk.write("game", crate::support::WIPEOUT);
    let report =
        |cache| row(&desk, &format!("report game --color white {cache} --depth 3 --exact 0"));
    assert_eq!(report("--cache ."), report("--no-cache"));
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 3);
    assert_eq!(desk.read("87630ba5.review"), file);
}
