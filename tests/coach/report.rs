use std::fs;

use super::*;
use crate::analysis::searches::list;
use crate::support::assert_says;

fn report(desk: &Desk, options: &str) -> Value {
    row(desk, &format!("report games --cache kept {QUICK} {options}"))
}

fn sum(rows: &Value, field: &str) -> f64 {
    list(rows).iter().map(|row| row[field].as_f64().unwrap()).sum()
}

#[test]
fn each_part_adds_up_to_the_players_side_of_the_reviews() {
    let desk = Desk::new();
    desk.write("games", club_games(3..=4) + &club_games(1..=2) + "f5d6c3\n");
    let (report, reviews) =
        (report(&desk, "--player lovelace,ada"), rows(&desk, &format!("review games {QUICK}")));
    let (mut wins, mut mistakes) = (0, 0);
    for (game, place) in list(&report["history"]).iter().zip([2, 3, 0, 1]) {
        let (review, color) = (&reviews[place], ["black", "white"][place % 2]);
        assert!(game["index"] == place + 1 && game["color"] == color && game["opponent"] == "Bo");
        assert_eq!(game["accuracy"], review[format!("{color}_accuracy")]);
        wins += usize::from(review["black_score"].as_i64().unwrap() * [1, -1][place % 2] > 0);
        let own = list(&review["moves"]).iter().filter(|it| it["color"] == color);
        mistakes += own.filter(|it| !list(&it["notes"]).is_empty()).count();
    }
    assert!(
        report["games"] == 4
            && report["wins"] == wins
            && report["periods"][0]["period"] == "2024-01"
    );
    for part in ["periods", "colors", "openings"] {
        assert_eq!([sum(&report[part], "games"), sum(&report[part], "wins")], [4.0, wins as f64]);
    }
    let marked: f64 =
        ["inaccuracies", "mistakes", "blunders"].iter().map(|it| sum(&report["phases"], it)).sum();
    assert_eq!([marked, sum(&report["mistakes"], "count")], [mistakes as f64; 2]);
    assert!(
        list(&report["mistakes"]).iter().map(|it| it["chance_lost"].as_f64()).rev().is_sorted()
    );
    let lost = |it: &Value| it["chance_lost"].as_f64().unwrap();
    let costliest: Vec<_> = list(&report["costliest"]).iter().map(lost).collect();
    let worst = list(&report["mistakes"]).iter().map(|it| lost(&it["worst"])).fold(0.0, f64::max);
    assert!(costliest.iter().rev().is_sorted());
    assert_eq!((costliest.len(), costliest[0]), (mistakes.min(10), worst));
}

#[test]
fn only_games_that_are_new_or_damaged_or_have_other_limits_are_searched() {
    let desk = Desk::new();
    let searched = |options: &str| {
        let run = desk
            .command(&format!("report games --player Bo --cache kept -v {options}"))
            .assert()
            .success();
        let output = run.get_output();
        (
            String::from_utf8_lossy(&output.stderr).matches("reviewing ").count(),
            output.stdout.clone(),
        )
    };
    desk.write("games", club_games(1..=3));
    assert_eq!(searched(QUICK).0, 3);
    desk.write("games", club_games(1..=4));
    let (count, tables) = searched(QUICK);
    assert_eq!((count, searched(QUICK)), (1, (0, tables.clone())));
    let file = fs::read_dir(desk.path().join("kept")).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, &fs::read(&file).unwrap()[..100]).unwrap();
    assert_eq!(searched(QUICK), (1, tables));
    assert_eq!(searched("--depth 1 --exact 4").0, 4);
}

#[test]
fn known_play_can_come_from_other_games() {
    let desk = Desk::new();
    desk.write("known", "f5d6c3d3c4\nf5d6c3d3c4\nf5d6c3g5\n");
    // The second is the first, turned. In the third, Black leaves first.
    desk.write("games", "f5d6c3g5c6\nc4e3f6b4\nf5d6c5f4\n");
    let known = &report(&desk, "--color white --known known")["known_play"];
    assert_eq!([&known["by_player"], &known["by_opponent"], &known["median_move"]], [2, 1, 4]);
    let step = &known["departures"][0];
    assert_eq!([&step["after"], &step["move"], &step["known"]], ["f5d6c3", "g5", "d3"]);
    assert_eq!(list(&step["games"]), [0, 1]);
}

#[test]
fn the_page_numbers_its_own_games_and_keeps_names_as_text_and_no_path() {
    let desk = Desk::new();
    let games = club_games(3..=3) + "f5d6\n" + &club_games(1..=2);
    desk.write("games", games.replace("Bo", "<script>alert(1)</script>"));
    report(&desk, "--player Ada,Lovelace --html page.html");
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    let data = |class: &str| -> Vec<Value> {
        let parse = |rest: &str| serde_json::from_str(rest.split_once('<').unwrap().0).unwrap();
        page.split(&format!("class=\"{class}\">")).skip(1).map(parse).collect()
    };
    let (games, about) = (data("game"), data("about"));
    let history = list(&about[0]["coaching"]["report"]["history"]);
    assert_eq!([games.len(), history.len()], [3, 3]);
    for (game, number) in history.iter().zip([2, 3, 1]) {
        assert!(game["index"] == number && game["source"] == "");
        let (stored, listed) = (&games[number - 1]["record"]["moves"], &game["transcript"]);
        assert_eq!(*stored, listed.as_str().unwrap().replace("pass", ""));
    }
    assert!(page.contains("alert(1)") && !page.contains("<script>alert"));
    assert_says(&desk.refusal("report games --color black --html games"), &["one of the inputs"]);
}

#[test]
fn a_report_with_no_game_says_why() {
    let desk = Desk::new();
    desk.write("games", club_games(1..=2));
    assert_says(
        &desk.refusal("report games --no-cache --player Ada"),
        &["include \"Ada Lovelace\""],
    );
    assert_says(&desk.refusal("report games --no-cache --player Bo --since 2025"), &["dates"]);
    assert_says(
        &desk.refusal("report games --cache games --player Bo"),
        &["cannot keep reviews in"],
    );
    desk.command("report games").assert().code(2);
}

#[test]
fn a_game_with_no_moves_is_said_to_be_left_out() {
    let desk = Desk::new();
    desk.write("games", "[Black \"Ada\"]\n1-0\n[Black \"Ada\"]\n1. f5 d6 0-1\n");
    let run = desk.command("report games --player Ada --depth 1 --no-cache").assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert_says(&said, &["left out 1 game with no moves"]);
}
