//! Choosing games by date and player.

use super::{as_saved, converted, played};
use crate::support::{Desk, assert_says};

/// A game for each date, numbered by its `id`.
fn table(dates: &[&str]) -> String {
    let rows = dates.iter().zip(1..).map(|(date, id)| format!("{id},{date},Ada,Bo,f5\n"));
    rows.fold("id,date,black,white,moves\n".to_owned(), |table, row| table + &row)
}

/// The ids of the games that pass, in a row.
fn chosen(file: impl AsRef<[u8]>, options: &str) -> (String, Vec<String>) {
    let (rows, errors) = converted(file, options);
    (rows.iter().map(|row| row["id"].as_str().unwrap()).collect(), errors)
}

#[test]
fn dates_are_read_as_people_and_spreadsheets_write_them() {
    for (how, file) in as_saved(&table(&["15/01/2024", "1/20/24", "202401151230", "45306"])) {
        assert_eq!(chosen(&file, "--since 2024-06"), (String::new(), vec![]), "{how}");
        assert_eq!(chosen(&file, "--since 2024-01 --until 2024-01").0, "1234", "{how}");
    }
}

#[test]
fn a_later_date_of_the_same_file_settles_day_and_month() {
    let february = "--since 2024-02 --until 2024-02";
    assert_eq!(chosen(table(&["01/02/2024", "02/01/2024", "15/03/2024"]), february).0, "1");
    assert_eq!(chosen(table(&["01/02/2024", "02/01/2024", "03/15/2024"]), february).0, "2");
    let piped = Desk::new().run(&format!("convert {february}"), &table(&["1/2/24", "15/3/24"]));
    assert_eq!(piped, "f5\n");
}

#[test]
fn a_date_on_which_the_answer_depends_is_not_guessed() {
    for dates in [&["01/02/2024"][..], &["01/02/2024", "15/01/2023", "01/15/2023"]] {
        let (ids, errors) = chosen(table(dates), "--since 2024-02");
        assert_eq!(ids, "");
        assert_says(&errors[0], &["file: record 1: the date \"01/02/2024\"", "--dates day-first"]);
        assert_eq!(chosen(table(dates), "--since 2024"), ("1".to_owned(), vec![]));
        assert_eq!(chosen(table(dates), "--since 2024-02 --dates day-first").0, "1");
    }
    let typed = r#"--position {"date":"01/02/2024","moves":"f5"}"#;
    assert_eq!(
        Desk::new().run(&format!("convert --since 2024-02 --dates day-first {typed}"), ""),
        "f5\n"
    );
    assert_says(&chosen(table(&["spring"]), "--since 2024").1[0], &["\"spring\" cannot be read"]);
}

#[test]
fn games_with_no_date_or_only_a_year_are_told_of() {
    let desk = Desk::new();
    let mut command = desk.command("convert --since 2024-06");
    let run = command.write_stdin(table(&["", "2024", "2025", "2023"])).assert().success();
    let notes = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert_says(&notes, &["left out 1 game with no date", "counted 1 game with only a year"]);
    run.stdout("f5\nf5\n");
}

#[test]
fn convert_and_review_take_one_player_s_games() {
    let games = "black,white,moves\nSøren Łukasz,Bo,f5d6\nBo,Lukasz Soren,f5f6\nBo,???,f5\n";
    let moves = |options| Vec::from_iter(converted(games, options).0.iter().map(played));
    assert_eq!(moves("--player soren,lukasz"), ["f5d6", "f5f6"]);
    assert_eq!(moves("--player soren,lukasz --color white"), ["f5f6"]);
    assert_says(&converted(games, "--player ???").1[0], &["no game of \"???\"", "\"Bo\""]);
    let review = Desk::new().run("review --player Bo --color white --depth 1 --json", games);
    assert!(review.lines().count() == 1 && review.contains("\"index\":1"), "{review}");
}
