//! `perft` and `bench`.

use super::searches::*;

/// Changes with the search and the weights, and with nothing else.
const BENCH_NODES: u64 = 3_708_264;

#[test]
fn perft_prints_the_count_alone_on_any_number_of_threads() {
    outflank("perft 0").assert().success().stdout("1\n");
    for threads in [1, 3] {
        outflank(&format!("perft 9 --threads {threads}")).assert().success().stdout("3005288\n");
    }
}

#[test]
fn perft_counts_a_pass_as_a_ply_and_a_finished_game_as_a_leaf() {
    outflank("perft 1 --position d3c3b3b2f5a3a1c1").assert().success().stdout("1\n");
    outflank(&format!("perft 20 --position {WIPEOUT}")).assert().success().stdout("1\n");
    outflank("perft 1 --position f5f5").assert().code(1).stdout("");
}

#[test]
#[ignore = "takes seconds even when optimised"]
fn bench_ends_with_the_same_sum_of_nodes_on_every_code_path() {
    let mut portable = outflank("bench");
    portable.env("OUTFLANK_CPU", "portable");
    for mut bench in [outflank("bench"), portable] {
        let run = bench.assert().success();
        let mut rows: Vec<Vec<_>> =
            stdout(&run).lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
        let [nodes, "nodes", speed, "nps"] = rows.pop().unwrap()[..] else {
            panic!("no last line")
        };
        let [nodes, speed] = [nodes, speed].map(|count| count.parse::<u64>().unwrap());
        assert_eq!(nodes, rows.iter().map(|row| row[4].parse::<u64>().unwrap()).sum::<u64>());
        assert!(speed > 0);
        assert_eq!(nodes, BENCH_NODES);
    }
}

#[test]
fn the_last_squares_are_searched_on_either_side_of_their_exact_scores() {
    let listed = outflank("bench --last-squares 12 --list").assert().success();
    let solved = outflank("solve --json").write_stdin(stdout(&listed)).assert().success();
    let count = stdout(&listed).lines().count();
    assert!(count > 5 && stdout(&solved).lines().count() == count);
    for (index, (line, row)) in stdout(&listed).lines().zip(stdout(&solved).lines()).enumerate() {
        let alpha: i32 = line.rsplit(' ').next().unwrap().parse().unwrap();
        assert!(row.contains(&format!("\"score\":{},", alpha + [0, 2][index % 2])), "{row}");
    }
    let timed = outflank("bench --last-squares 12").assert().success();
    assert!(stdout(&timed).starts_with(&format!("{count} positions, {} above alpha", count / 2)));
}

#[test]
fn only_global_options_go_before_a_command() {
    outflank("-v perft 3").assert().success().stdout("56\n");
    let refused = outflank("--threads 2 perft 3").assert().code(2);
    assert!(stderr(&refused).contains("'--threads <N>' goes after 'perft'"));
}

#[test]
fn the_version_names_the_code_path_and_an_unknown_one_is_refused() {
    let version = |cpu| outflank("--version").env("OUTFLANK_CPU", cpu).assert();
    assert!(stdout(&version("portable").success()).contains("(portable, weights "));
    assert!(stderr(&version("quantum").code(1)).contains("OUTFLANK_CPU is \"quantum\""));
}
