use serde_json::json;

use super::*;
use crate::analysis::searches::list;
use crate::support::{assert_says, public_data};

const GAMES: &str = "black,white,date,result,moves\n\
                     Ada,Bo,2001-05-02,40-24,f5d6c3d3c4f4\n\
                     Bo,Ada,2010,30-34,f5d6c4d3c3f4\n\
                     Cy,Bo,2020,32-32,c4e3f6e6f5g6\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("games", GAMES);
    desk
}

#[test]
fn each_move_has_its_games_results_years_examples_and_score() {
    let found = row(&desk(), "explore games --at f5d6c3d3c4");
    assert_eq!([&found["games"], &found["opening"]], [&json!(3), &json!("Tiger")]);
    let fields = ["move", "games", "wins", "draws", "losses", "first_year", "last_year"];
    let moves: Vec<_> =
        list(&found["moves"]).iter().map(|it| fields.map(|name| &it[name])).collect();
    assert_eq!(
        json!(moves),
        json!([["f4", 2, 1, 0, 1, 2001, 2010], ["b3", 1, 0, 1, 0, 2020, 2020]])
    );
    assert_eq!(found["moves"][1]["examples"][0]["transcript"], "f5d6c3d3c4b3");
    assert_says(
        &desk().run("explore games --at f5d6c3d3c4", ""),
        &["3 games, White", "Bo vs Ada, 2010"],
    );

    let scored = row(&desk(), "explore games --at f5d6c3d3c4 --depth 1");
    let analysis = row(&desk(), "analyze --position f5d6c3d3c4 --depth 1 --multipv all");
    let b3 = list(&analysis["moves"]).iter().find(|it| it["move"] == "b3").unwrap();
    assert_eq!(scored["moves"][1]["score"], b3["score"]);
}

#[test]
fn filters_narrow_the_games_and_a_wrong_one_is_refused() {
    let desk = desk();
    let games = |options: &str| row(&desk, &format!("explore games {options}"))["games"].clone();
    let filters = ["--player ada", "--player Bo --color white", "--since 2002", "--until 2001-04"];
    assert_eq!(filters.map(games), [2, 2, 2, 0]);
    assert_says(
        &desk.refusal("explore games --player Ad"),
        &["no game of \"Ad\"", "include \"Ada\""],
    );
    assert_says(&desk.refusal("explore games --at f5f5"), &["--at", "occupied"]);
    desk.command("explore games --since 02/05/2001").assert().code(2);
}

#[test]
fn a_game_in_two_files_counts_once_and_one_played_twice_twice() {
    let desk = desk();
    desk.write("twice", "f5d6\nf5d6\n");
    desk.write("copy", GAMES.replace(',', ";").replace("Cy", "Di"));
    let games = |command: &str| row(&desk, command)["games"].clone();
    assert_eq!(
        ["explore twice", "explore twice twice", "explore games copy"].map(games),
        [2, 2, 4]
    );
    assert_eq!(games(&format!("report games copy --player Bo --no-cache {QUICK}")), 4);
    let said = "outflank: left out 2 games as repeats of records in another file\n";
    desk.command("explore games copy").assert().success().stderr(said);
}

#[test]
fn variations_are_listed_apart_from_the_games() {
    let desk = Desk::new();
    desk.write(
        "lines",
        "[Black \"Ada\"]\n1. f5 d6 (1... f6 2. e6 (2. d3)) (1... f6) (1... f4) *\n",
    );
    let found = row(&desk, "explore lines --at f5");
    assert_eq!((&found["games"], list(&found["moves"]).len()), (&json!(1), 1));
    assert_eq!(
        found["variations"],
        json!([{"move": "f6", "lines": 2}, {"move": "f4", "lines": 1}])
    );
    let deeper = desk.run("explore lines --at f5f6", "");
    assert_says(&deeper, &["0 games", "In variations: d3 (1), e6 (1)"]);
}

#[test]
fn an_opening_may_be_given_by_its_name() {
    assert_eq!(
        row(&desk(), "explore games --at tiger"),
        row(&desk(), "explore games --at f5d6c3d3c4")
    );
    assert_says(
        &desk().refusal("explore games --at Tige"),
        &["no opening is called", "Mainline Tiger"],
    );
}

#[test]
fn dates_are_shown_as_dates_and_names_reverse_no_table() {
    let game = "(;GM[Othello]DT[1705321800]PB[A\u{202e}da]PW[Bo]B[f5];)";
    assert_says(&Desk::new().run("explore", game), &["A da vs Bo, 2024-01-15"]);
    assert_says(&Desk::new().run("review --depth 1", game), &["A da (Black)", "2024-01-15"]);
}

#[test]
fn positions_on_stdin_are_answered_past_a_bad_one() {
    let desk = desk();
    let run = desk
        .command("explore games --at - --json")
        .write_stdin("f5\nf5a1\n\nf5f6\n")
        .assert()
        .code(1);
    let answers = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    assert!(
        answers.map(|it| serde_json::from_str::<Value>(it).unwrap()["games"].clone()).eq([3, 0])
    );
    assert_says(&desk.refusal("explore --at -"), &["needs the games in files"]);
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn the_replies_to_f5_are_those_of_the_files_bytes() {
    let path = public_data("wthor/WTH_2015.wtb");
    let bytes = std::fs::read(&path).unwrap();
    let found = row(&Desk::new(), &format!("explore {} --at f5", path.display()));
    for (name, code) in [("d6", 64), ("f6", 66), ("f4", 46)] {
        let games = || bytes[16..].chunks(68).filter(|game| game[9] == code);
        let reply = list(&found["moves"]).iter().find(|it| it["move"] == name).unwrap();
        assert_eq!(reply["games"], games().count());
        assert_eq!(reply["wins"], games().filter(|game| game[6] < 32).count());
    }
}
