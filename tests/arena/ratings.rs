//! `outflank ratings`.

use serde_json::Value;

use super::{MatchDir, outflank, words};
use crate::support::{Desk, assert_says, public_data, stdout};

/// PGN in which `black` wins and loses so many games.
fn games(black: &str, white: &str, wins: usize, losses: usize) -> String {
    let game = |result| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n\n1. f5 d6\n\n")
    };
    game("40-24").repeat(wins) + &game("24-40").repeat(losses)
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn elos(rows: &[Value]) -> Vec<(&str, f64)> {
    rows.iter()
        .map(|it| (it["name"].as_str().unwrap(), it["elo"].as_f64().unwrap().round()))
        .collect()
}

#[test]
fn players_are_fitted_together_and_anchored() {
    let text = games("Ada", "Bo", 30, 10) + &games("Cy", "ada", 30, 10);
    let list = rows(&Desk::new().run("ratings --json --anchor Bo=1000", &text));
    assert_eq!(elos(&list), [("Cy", 1382.0), ("Ada", 1191.0), ("Bo", 1000.0)]);
    assert_eq!((&list[1]["games"], &list[1]["score"]), (&80.into(), &0.5.into()));
    assert_eq!(list[0]["opponents"][0]["points"], 30.0);
    let listed = rows(&Desk::new().run("ratings --json --min-games 41", &text));
    assert_eq!(elos(&listed), [("Ada", 0.0)]);
    assert_says(&Desk::new().run("ratings", &text), &["3 players, from 80 games", "30/40"]);
}

#[test]
fn a_tournament_shows_the_ratings_of_its_record() {
    let dir = MatchDir::new();
    let engines = [outflank("A", 2), outflank("B", 1), outflank("C", 3)].concat();
    let played = dir.play(&[engines, words("--gauntlet --games 12 --out games.ggf")].concat());
    let list = rows(&Desk::new().run("ratings --json", &dir.read("games.ggf")));
    assert_eq!(list.len(), 3);
    for row in list {
        let standing = played.standing(row["name"].as_str().unwrap());
        for field in ["elo", "elo_low", "elo_high", "score"] {
            let [a, b] = [&row, standing].map(|it| it[field].as_f64().unwrap_or_default());
            assert!((a - b).abs() < 0.01, "{field}: {row} and {standing}");
        }
    }
}

#[test]
fn what_is_left_out_or_cannot_be_compared_is_said() {
    let desk = Desk::new();
    let text = games("Ada", "Bo", 3, 0) + &games("Cy", "Di", 2, 1);
    desk.write("a.pgn", text.clone() + "[Black \"Ada\"]\n[White \"Di\"]\n\n1. f5 *\n");
    desk.write("copy.pgn", text);
    let output = desk.command("ratings --json a.pgn copy.pgn").assert().success();
    let [out, said] = [&output.get_output().stdout, &output.get_output().stderr]
        .map(|bytes| String::from_utf8_lossy(bytes));
    assert_says(&said, &["1 game with no result", "6 games as repeats", "2 groups"]);
    let list = rows(&out);
    assert_eq!((&list[0]["name"], &list[0]["games"]), (&"Ada".into(), &3.into()));
    assert!(list[0]["elo_high"].is_null() && list[0]["group"] != list[1]["group"]);

    assert_says(&desk.refusal("ratings a.pgn --anchor Eve=0"), &["\"Eve\" has no game"]);
    assert_says(&desk.refusal("ratings a.pgn --anchor Cy=0 --anchor Di=9"), &["anchor only one"]);
    assert_says(&desk.refusal("ratings a.pgn --html a.pgn"), &["one of the inputs"]);
    assert_says(&desk.refusal("ratings a.pgn --since 2030"), &["no game to rate"]);
}

#[test]
fn a_converted_copy_of_a_match_counts_once() {
    let desk = Desk::new();
    desk.write("match", include_bytes!("../fixtures/v1-match.ggf"));
    for format in ["pgn", "sgf", "json", "csv"] {
        desk.write("copy", desk.run(&format!("convert match --to {format}"), ""));
        assert_says(&desk.run("ratings match copy", ""), &["from 4 games"]);
    }
}

#[test]
fn a_name_stays_text_on_the_page() {
    let desk = Desk::new();
    desk.run("ratings --html list.html", &games("<script>x</script>", "Bo", 2, 1));
    let page = String::from_utf8(desk.read("list.html")).unwrap();
    assert!(!page.contains("<script") && page.matches("<circle").count() == 2, "{page}");
}

#[test]
fn no_unknown_player_is_rated_and_no_date_is_guessed() {
    let desk = Desk::new();
    desk.write("a", "date,black,white,result,moves\n2024,???,Bo,1-0,f5\n1/2/24,Ada,Bo,1-0,f5\n");
    let said = ["without both players' names", "--dates day-first", "no game to rate"];
    assert_says(&desk.refusal("ratings a --since 2024-02"), &said);
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn all_of_wthor_is_rated() {
    let files = std::fs::read_dir(public_data("wthor")).unwrap().map(|it| it.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "wtb"));
    let list = rows(&stdout(Desk::new().command("ratings --json --min-games 500").args(files)));
    assert!(list.len() > 100 && elos(&list).is_sorted_by(|a, b| a.1 >= b.1));
    let width = |row: &Value| row["elo_high"].as_f64().unwrap() - row["elo_low"].as_f64().unwrap();
    assert!(list.iter().all(|row| (10.0..300.0).contains(&width(row))));
}
