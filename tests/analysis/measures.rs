//! `perft` and `bench`.

use super::searches::*;

/// Changes with the search and the weights, and with nothing else.
const BENCH_NODES: u64 = 6_177_930;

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
