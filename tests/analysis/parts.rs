//! `solve --split` and `solve --join`.

use serde_json::{Value, json};

use super::searches::*;
use crate::support::{Desk, assert_says};

#[test]
fn a_threshold_gives_a_true_bound_on_the_right_side_of_it() {
    for position in random_positions(6, 8) {
        let (score, thresholds) = (minimax(position), (-64..=64).step_by(2));
        let ask = |it| json!({ "position": position.to_string(), "score_threshold": it });
        for (row, threshold) in
            rows("solve", lines(thresholds.clone().map(ask))).iter().zip(thresholds)
        {
            let bound = row["score"].as_i64().unwrap() as i32;
            assert_eq!(row["score_threshold"], threshold);
            assert_eq!(bound.cmp(&threshold), score.cmp(&threshold), "{row}");
            assert!((bound - threshold).abs() <= (score - threshold).abs(), "{row}");
            assert!(
                if row["exact"] == true { bound == score } else { score != threshold },
                "{row}"
            );
        }
    }
    let odd = json!({ "position": random_positions(1, 8)[0].to_string(), "score_threshold": 3 });
    assert_says(stderr(&run("solve", odd).code(1)), &["an even score_threshold"]);
}

#[test]
fn a_join_asks_again_for_what_a_kill_lost_and_ends_in_the_solvers_row() {
    let (desk, position) = (Desk::new(), random_positions(1, 16)[0]);
    desk.write("root.obf", position.to_string());
    let batch = desk.run("solve root.obf --split 30", "");
    assert!(batch.lines().count() >= 30);
    let first = desk.run("solve --json --shard 1/2", &batch);
    // The last row is cut off, and Windows has saved the rest.
    desk.write("first", format!("\u{feff}{}", &first[..first.len() - 9]).replace('\n', "\r\n"));
    let mut later = String::new();
    let joined = loop {
        desk.write("later", &later);
        let join = desk.command("solve root.obf --json --join first later").assert();
        assert_says(stderr(&join), &["first: line", "is left out"]);
        if join.get_output().status.success() {
            break serde_json::from_str::<Value>(stdout(&join)).unwrap();
        }
        let join = join.code(3);
        later += &desk.run("solve --json", stdout(&join));
    };
    assert!(!later.is_empty());
    assert_eq!(
        (&joined["score"], &joined["exact"]),
        (&row("solve", position)["score"], &json!(true))
    );
    let reply = row("solve", after(position, &joined["move"]));
    assert_eq!(joined["score"], -reply["score"].as_i64().unwrap());
}

#[test]
fn the_smallest_split_joins_to_a_best_move() {
    let (desk, position) = (Desk::new(), random_positions(1, 6)[0]);
    desk.write("root.obf", position.to_string());
    desk.write("rows", desk.run("solve --json", &desk.run("solve root.obf --split 1", "")));
    let joined: Value = desk.run("solve root.obf --json --join rows", "").parse().unwrap();
    assert_eq!(-minimax(after(position, &joined["move"])), minimax(position));
}

#[test]
fn a_join_takes_no_estimate_for_a_proof_and_only_one_position() {
    let (desk, positions) = (Desk::new(), random_positions(2, 16));
    desk.write("root.obf", positions[0].to_string());
    desk.write("both.obf", lines(&positions));
    let batch = desk.run("solve root.obf --split 5", "");
    desk.write("rows", desk.run("analyze --depth 2 --json", &batch));
    assert_says(&desk.refusal("solve root.obf --join rows"), &["line 1 is left out", "no row is"]);
    assert_says(&desk.refusal("solve both.obf --split 5"), &["one position"]);
    assert_says(&desk.refusal("solve root.obf --join missing"), &["missing"]);
}
