use rand::prelude::*;

use super::*;
use crate::board::testing::seeded;
use crate::notation::GameResult;

fn position(moves: &str) -> Position {
    moves.parse::<Game>().unwrap().position()
}

/// Each row has the moves, Black, White, the date and Black's margin.
fn explorer(rows: &[(&str, &str, &str, &str, Option<i32>)]) -> Explorer {
    let mut explorer = Explorer::default();
    for &(moves, black, white, date, margin) in rows {
        let [black, white, date] = [black, white, date].map(|text| Some(text.to_owned()));
        let (game, result) = (moves.parse::<Game>().unwrap(), margin.map(GameResult::from_margin));
        explorer.add(&Record { black, white, date, result, ..game.into() });
    }
    explorer
}

/// The Tiger in its usual order, transposed, turned, and where it stops.
fn tigers() -> Explorer {
    explorer(&[
        ("f5d6c3d3c4f4", "Ada", "Bo", "2001.05.02", Some(10)),
        ("f5d6c4d3c3f4", "Bo", "Ada", "2010", Some(-2)),
        ("c4e3f6e6f5c5", "Cy", "ada", "2005-01-01", Some(0)),
        ("f5d6c3d3c4b3", "Cy", "Bo", "?", None),
        ("f5d6c3d3c4", "Cy", "Bo", "2020", Some(2)),
        ("f5f6", "Ada", "Cy", "2020", Some(2)),
    ])
}

fn counts(found: &Exploration) -> Vec<(String, [usize; 4])> {
    let row = |it: &ExploredMove| (it.played.to_string(), [it.games, it.wins, it.draws, it.losses]);
    found.moves.iter().map(row).collect()
}

#[test]
fn transpositions_and_images_are_merged_and_results_are_the_movers() {
    let found = tigers().explore(&position("f5d6c3d3c4"), &GameFilter::default());
    assert_eq!(found.games, 5);
    assert_eq!(counts(&found), [("f4".into(), [3, 1, 1, 1]), ("b3".into(), [1, 0, 0, 0])]);
    assert_eq!([found.moves[0].first_year, found.moves[0].last_year], [Some(2001), Some(2010)]);
    let examples = found.moves[0].examples.iter().map(|it| (it.id, it.game.to_string()));
    let expected = [(1, "f5d6c4d3c3f4"), (2, "f5d6c3d3c4f4"), (0, "f5d6c3d3c4f4")];
    assert!(examples.eq(expected.map(|(id, moves)| (id, moves.to_owned()))));
}

#[test]
fn answers_are_on_the_board_as_it_was_asked_for() {
    let found = tigers().explore(&position("c4e3f6e6f5"), &GameFilter::default());
    assert_eq!(counts(&found)[0], ("c5".into(), [3, 1, 1, 1]));
    let first = tigers().explore(&Position::START, &GameFilter::default());
    assert_eq!(counts(&first), [("f5".into(), [6, 3, 1, 1])]);
}

#[test]
fn players_colours_and_dates_filter() {
    let (explorer, all) = (tigers(), GameFilter::default);
    let games = |filter| explorer.explore(&Position::START, &filter).games;
    assert_eq!(games(all().player("ADA")), 4);
    assert_eq!(games(all().player("Ada").color(Color::White)), 2);
    assert_eq!(games(all().player("Nobody")), 0);
    assert_eq!(games(all().since("2010-06").unwrap()), 3);
    assert_eq!(games(all().since("2001-05-03").unwrap().until("2005").unwrap()), 1);
}

#[test]
fn a_pass_is_a_move_and_results_keep_their_side_through_it() {
    let explorer = explorer(&[("d3c3b3b2f5a3a1c1e3", "", "", "", Some(4))]);
    let explore = |position| counts(&explorer.explore(&position, &GameFilter::default()));
    let blocked = position("d3c3b3b2f5a3a1c1");
    assert_eq!(explore(position("d3c3b3b2f5a3a1")), [("c1".into(), [1, 0, 0, 1])]);
    assert_eq!(explore(blocked), [("pass".into(), [1, 1, 0, 0])]);
    assert_eq!(explore(blocked.after_forced_pass()), [("e3".into(), [1, 0, 0, 1])]);
}

#[test]
fn counts_agree_with_a_comparison_of_boards_to_the_end_of_each_game() {
    let (rng, mut explorer) = (&mut seeded(3), Explorer::default());
    let games = [(); 60].map(|()| {
        let mut game = Game::default();
        while let Some(square) = game.position().after_forced_pass().legal_squares().choose(rng) {
            game.place(square).unwrap();
        }
        explorer.add(&game.clone().into());
        game
    });
    let board = |position: &Position| position.after_forced_pass().board().canonical().0;
    for (position, _) in games[..4].iter().flat_map(Game::turns) {
        let has_it = |game: &&Game| game.turns().iter().any(|(it, _)| board(it) == board(position));
        let found = explorer.explore(position, &GameFilter::default());
        assert_eq!(found.games, games.iter().filter(has_it).count());
        let decided = found.moves.iter().map(|it| it.wins + it.draws + it.losses);
        assert_eq!(decided.sum::<usize>(), found.games);
    }
    let end = explorer.explore(&games[0].position(), &GameFilter::default());
    assert_eq!((end.games, end.moves.len()), (1, 0));
}

#[test]
fn each_of_thousands_of_games_is_found_with_its_move() {
    let mut explorer = Explorer::default();
    for moves in ["f5d6c3", "f5f6", "f5d6c5"].iter().cycle().take(3001) {
        explorer.add(&moves.parse::<Game>().unwrap().into());
    }
    let position = "f5d6".parse::<Game>().unwrap().position();
    let found = explorer.explore(&position, &GameFilter::default());
    let counts = found.moves.iter().map(|it| (it.played.to_string(), it.games));
    assert_eq!(Vec::from_iter(counts), [("c3".to_owned(), 1001), ("c5".to_owned(), 1000)]);
}
