//! `outflank train`, from nothing to weights that the engine loads.

use std::fs;

use crate::support::{Desk, assert_says, binary, wait_for};

const GENERATE: &str = "train generate --untrained --depth 1 --solve-from 6 --carry 100";

/// The last column of a table's row.
fn rms_error(table: &str, phase: &str) -> f64 {
    let row = table.lines().find(|row| row.trim_start().starts_with(phase)).unwrap();
    row.split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
fn parts_and_reruns_give_the_same_shards_as_one_run() {
    let desk = Desk::new();
    let generate =
        |options: &str| desk.run(&format!("{GENERATE} --games 20 --shards 3 {options}"), "");
    let shard = |run: &str, number: u32| {
        fs::read(desk.path().join(format!("{run}/1-0000{number}.shard"))).ok()
    };
    let total = generate("--out whole --threads 2");
    generate("--out parts --shard 2/2");
    assert_eq!([0, 1, 2].map(|number| shard("parts", number).is_some()), [false, true, false]);
    assert_eq!(generate("--out parts"), total);
    assert!((0..3).all(|number| shard("parts", number) == shard("whole", number)));
    assert_ne!(shard("whole", 0).unwrap()[96..], shard("whole", 1).unwrap()[96..]);
}

#[test]
fn shards_of_another_run_and_damaged_ones_are_refused_and_kept() {
    let desk = Desk::new();
    desk.run(&format!("{GENERATE} --games 5 --shards 1 --out data"), "");
    let path = desk.path().join("data/1-00000.shard");
    let mut shard = fs::read(&path).unwrap();
    assert_says(
        &desk.refusal(&format!("{GENERATE} --games 6 --shards 4 --out data")),
        &["other settings"],
    );
    assert_eq!(fs::read_dir(desk.path().join("data")).unwrap().count(), 1);
    assert_eq!(fs::read(&path).unwrap(), shard);
    assert_says(
        &desk.refusal("analyze --position f5 --weights data/1-00000.shard"),
        &["another kind of file"],
    );

    assert_says(&desk.refusal("train fit data --out nowhere/weights"), &["no such folder"]);

    shard[200] ^= 1;
    fs::write(&path, shard).unwrap();
    assert_says(&desk.refusal("train fit data --out weights"), &["1-00000.shard: it is damaged"]);
    assert!(!desk.path().join("weights").exists());
}

#[test]
fn a_fit_learns_and_the_engine_searches_with_it() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.run(arguments, "");
    // The built-in weights label far better than none, so a small fit learns every phase.
    let generate = "train generate --depth 1 --solve-from 6";
    run(&format!("{generate} --games 1001 --shards 2 --out data"));
    run(&format!("{generate} --games 2 --shards 1 --out little --seed 2"));
    let report = run("train fit data --epochs 2 --out weights");
    assert!(report.ends_with(&run("train evaluate data --weights weights")));
    run("train fit little --epochs 1 --out ignorant");
    let ignorant = run("train evaluate data --weights ignorant");
    assert!(rms_error(&report, "all") < 0.6 * rms_error(&ignorant, "all"), "{report}{ignorant}");

    run(
        "train calibrate data --weights weights --out calibrated --positions 60 --depth 4 --solve-from 12",
    );
    let read = |name| desk.read(name);
    assert!(read("weights") != read("calibrated"));
    assert!(report.ends_with(&run("train evaluate data --weights calibrated")));
    let nodes = |options: &str| {
        let row = run(&format!("analyze --json --depth 6 --threads 1 --position f5d6c3 {options}"));
        serde_json::from_str::<serde_json::Value>(&row).unwrap()["nodes"].clone()
    };
    assert_ne!(nodes("--weights calibrated"), nodes(""));
}

const SMALL_SHAPE: &str = "a1* b1* c1 d1\nb2 c2 d2 b3 c3\n";

#[test]
fn a_fit_goes_on_from_given_weights_and_keeps_their_shape() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.run(arguments, "");
    desk.write("shape", SMALL_SHAPE);
    run("train generate --depth 1 --solve-from 4 --games 500 --shards 2 --out data");
    run("train fit data --epochs 3 --shape shape --out first");
    run("train fit data --epochs 1 --rate 1 --shape shape --out cold");
    run("train fit data --epochs 1 --rate 1 --from first --out warm");
    let [first, cold, warm] = ["first", "cold", "warm"].map(|name| {
        rms_error(&run(&format!("train evaluate data --all-games --weights {name}")), "all")
    });
    assert!(warm < 1.02 * first && warm < 0.9 * cold, "{first} {cold} {warm}");
    assert_eq!(desk.read("warm").len(), desk.read("first").len());

    desk.write("shape", "a1 b1\na1 z9\n");
    assert_says(&desk.refusal("train fit data --shape shape --out new"), &["line 2", "z9"]);
    assert_says(&desk.refusal("train fit data --out data/1-00000.shard"), &["one of the inputs"]);
}

#[test]
fn a_fit_of_any_length_leaves_plain_weights_no_worse() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.run(arguments, "");
    desk.write("plain", include_bytes!("../assets/weights.bin"));
    let generate = "train generate --depth 2 --solve-from 8 --shards 1";
    run(&format!("{generate} --games 300 --seed 9 --out unseen"));
    let error = |name| {
        rms_error(&run(&format!("train evaluate unseen --all-games --weights {name}")), "all")
    };
    let before = error("plain");
    for games in [2, 100] {
        run(&format!("{generate} --games {games} --out data-{games}"));
        run(&format!("train fit data-{games} --from plain --out tuned"));
        assert!(error("tuned") < 1.02 * before, "{games} games: {before} to {}", error("tuned"));
    }
}

#[test]
fn a_policy_from_too_few_positions_does_not_replace_a_better_one() {
    let desk = Desk::new();
    desk.run("train generate --depth 1 --solve-from 4 --games 200 --shards 1 --out data", "");
    let command = &mut desk.command("train policy data --positions 1000 --out kept");
    let output = command.assert().success();
    assert_says(&String::from_utf8_lossy(&output.get_output().stderr), &["old policy is kept"]);
    assert!(desk.read("kept") == include_bytes!("../assets/weights.bin"));
}

#[test]
fn later_fits_go_on_from_the_optimisers_state_if_it_is_of_their_weights() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.run(arguments, "");
    desk.write("shape", "a1* b1* c1 d1\na1* a2* a3 a4\nb2 c2 b3 c3\nmirrored\n");
    run("train generate --depth 1 --solve-from 4 --games 400 --shards 2 --out data");
    run("train fit data/1-00000.shard --epochs 1 --shape shape --out fitted");
    // The steps after a fit hand its state on.
    assert_says(
        &run("train policy data --positions 2000 --weights fitted --out guided"),
        &["after"],
    );
    run("train calibrate data --weights guided --out first --positions 5 --depth 2 --solve-from 0");
    assert!(desk.read("first.optimiser") == desk.read("fitted.optimiser"));
    desk.write("plain", desk.read("first"));
    run("train fit data --from first --out continued");
    run("train fit data --from plain --out restarted");
    let [first, continued, restarted] = ["first", "continued", "restarted"].map(|name| {
        rms_error(&run(&format!("train evaluate data --all-games --weights {name}")), "all")
    });
    assert!(continued < 0.95 * first && continued < restarted, "{first} {continued} {restarted}");

    desk.write("plain.optimiser", desk.read("continued.optimiser"));
    run("train fit data --from plain --out misled");
    assert!(desk.read("misled") == desk.read("restarted"));
    desk.write("plain.optimiser", &desk.read("first.optimiser")[..999]);
    assert_says(
        &desk.refusal("train fit data --from plain --out new"),
        &["plain.optimiser", "cut short"],
    );
    desk.write("new.optimiser", "my notes");
    assert_says(&desk.refusal("train fit data --out new"), &["new.optimiser", "another kind"]);
}

#[test]
fn a_killed_fit_continues_to_the_weights_of_an_unbroken_one() {
    let desk = Desk::new();
    desk.write("shape", SMALL_SHAPE);
    // Two shards fill the buffer, so each epoch has several.
    desk.run(&format!("{GENERATE} --games 500 --shards 5 --out data"), "");
    let fit = "train fit data --shape shape --epochs 4 --buffer 1 --threads 2";
    desk.run(&format!("{fit} --out whole"), "");

    let mut command = std::process::Command::new(binary());
    command.current_dir(desk.path()).args(fit.split(' ')).args(["--out", "parts"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let checkpoint = desk.path().join("parts.checkpoint");
    wait_for("a checkpoint", || checkpoint.exists().then_some(()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_says(&desk.refusal(&format!("{fit} --seed 2 --out parts")), &["other data or settings"]);
    desk.run(&format!("{fit} --out parts"), "");
    assert!(desk.read("parts") == desk.read("whole") && !checkpoint.exists());
}
