use super::*;
use crate::analysis::searches::list;
use crate::support::assert_says;

/// Whether the review of a game takes it for XOT, and the discs that its first eight moves lose.
fn verdict(game: &str, options: &str) -> (bool, f64) {
    let desk = Desk::new();
    desk.write("game", game);
    let review = row(&desk, &format!("review game --depth 4 {options}"));
    let opening = &list(&review["moves"])[..8];
    let is_xot = review["xot"] == true;
    assert!(opening.iter().all(|it| (it["grade"] == "xot") == is_xot));
    (is_xot, opening.iter().map(|it| it["loss"].as_f64().unwrap()).sum())
}

/// White's b2 gives up a corner, so the game is far from even.
const UNEVEN: &str = "d3c3b3b2c4e3c2d6e2";

#[test]
fn a_record_or_the_user_says_that_a_game_is_xot() {
    assert!(matches!(verdict(UNEVEN, ""), (false, 10.0..)));
    assert_eq!(verdict(UNEVEN, "--xot"), (true, 0.0));
    for tag in ["[Variant \"xot\"]", "[Event \"Oslo (XOT)\"]"] {
        let game = format!("{tag}\n\n{UNEVEN} *\n");
        assert_eq!(verdict(&game, ""), (true, 0.0));
        for format in ["ggf", "sgf"] {
            let converted = Desk::new().run(&format!("convert --to {format}"), &game);
            assert_eq!(verdict(&converted, ""), (true, 0.0));
        }
        let reviewed = Desk::new().run("review --depth 1 --json", &game);
        assert_eq!(verdict(&reviewed, ""), (true, 0.0));
        assert!(!verdict(&game, "--no-xot").0);
    }
}

#[test]
fn no_moves_and_no_denial_make_a_game_xot() {
    let even_after_blunders = "f5f6e6f4f3d3d2c3";
    assert!(matches!(verdict(even_after_blunders, ""), (false, 10.0..)));
    assert!(!verdict(&outflank::xot_opening(1).to_string(), "").0);
    for event in ["non-XOT group", "No XOT", "XOT-free", "Exotic"] {
        assert!(!verdict(&format!("[Event \"{event}\"]\n{even_after_blunders}"), "").0, "{event}");
    }
}

#[test]
fn a_game_begun_with_xot_is_known_to_its_review() {
    let desk = Desk::new();
    let dialogue = desk.run("play --xot --seed 1", "undo\nsave\nnew\n");
    assert_says(&dialogue, &["You have no move to take back"]);
    let openings: Vec<_> =
        dialogue.split("The XOT opening is ").skip(1).map(|it| &it[..16]).collect();
    assert!(openings.len() == 2 && openings[0] != openings[1]);
    assert_says(&desk.run("play --xot --seed 1", ""), &[openings[0]]);
    let resume = format!("--xot --position {}", openings[0]);
    assert_says(&dialogue, &[&resume]);
    assert_says(&desk.run(&format!("play {resume}"), "undo\n"), &["no move to take back", &resume]);
    desk.run("play game-1.ggf", "save\n");
    assert_eq!(verdict(str::from_utf8(&desk.read("game-1.ggf")).unwrap(), ""), (true, 0.0));
}

#[test]
fn a_handicap_gives_the_person_corners_that_a_saved_game_keeps() {
    let desk = Desk::new();
    desk.run("play --handicap 3 --color white", "save\n");
    let game = row(&desk, "convert game-1.ggf");
    let start = game["start"].as_str().unwrap();
    assert_eq!([0, 7, 56, 63, 65].map(|at| &start[at..=at]), ["O", "O", "-", "O", "X"]);
    assert_eq!(list(&game["moves"]).len(), 1);
    desk.command("play --handicap 5").assert().code(2);
}
