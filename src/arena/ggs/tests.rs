//! The session, on messages in the words of the real server.

use std::time::{Duration, Instant};

use super::harness::Rehearsal;
use super::{Action, RatedGames};
use crate::arena::TimeControl;

const START: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
const BEGAN: &str = "/os: + match .1 1720 bob 1720 ada 8 R\n";

fn join(id: &str, tags: &str, moves: &str) -> String {
    format!("/os: join {id} (;GM[Othello]PC[GGS/os]\n|{tags}RE[?]\n|{START}\n|{moves};)\nREADY\n")
}

/// The commands to the service.
fn sent(actions: &[Action]) -> Vec<&str> {
    let lines = actions.iter().filter_map(|action| match action {
        Action::Send(line) => line.strip_prefix("tell /os "),
        _ => None,
    });
    lines.collect()
}

fn saved(actions: &[Action]) -> Vec<String> {
    let results = actions.iter().filter_map(|action| match action {
        Action::Save(record) => Some(record.result.map_or("?".to_owned(), |it| it.to_string())),
        _ => None,
    });
    results.collect()
}

/// The clock of the last request for a move.
fn clock(actions: &[Action]) -> String {
    let mut times = actions.iter().filter_map(|action| match action {
        Action::Think(turn) => Some(turn.time),
        _ => None,
    });
    times.next_back().unwrap_or(TimeControl::Unclocked).to_string()
}

#[test]
fn offers_are_judged_by_the_users_rules_and_the_engines_abilities() {
    let answer = |offer: &str| {
        let mut ada = Rehearsal::with(|preferences, abilities| {
            preferences.types = ["8", "8k", "s8r20"].map(|it| it.parse().unwrap()).into();
            preferences.opponents = vec!["bob".to_owned()];
            (preferences.rated, abilities.gives_scores) = (RatedGames::Yes, false);
        });
        sent(&ada.hear(&format!("/os: +   .7 1720.0 {offer}"))).concat()
    };
    for offer in [
        "bob      05:00//02:00        8 R 1720.0 ada",
        "bob 00:01//02:00 8w R 1720.0 ada 00:01/00:01/00:00",
        "bob 05:00//02:00 s8r20 R 1720.0 ada",
        "eve 05:00//02:00 s8 S 1720.0 ada .12",
    ] {
        assert_eq!(answer(offer), "accept .7", "{offer}");
    }
    for offer in [
        "eve 05:00//02:00 8 R 1720.0 ada",
        "bob 05:00//02:00 8 U 1720.0 ada",
        "bob 05:00//02:00 88 R 1720.0 ada",
        "bob 05:00//02:00 8a R 1720.0 ada",
        "bob 05:00//02:00 8k R 1720.0 ada",
        "bob 05:00//02:00 s8r22 R 1720.0 ada",
        "bob 05:00//02:00 8 R 1720.0 ada 00:05//02:00",
        "bob 09:00:00//02:00 8 R 1720.0 ada 05:00//02:00",
        "]PW[x 05:00//02:00 8 S 1720.0 ada .12",
    ] {
        assert_eq!(answer(offer), "decline .7", "{offer}");
    }
    assert_eq!(answer("bob 05:00//02:00 8 R * *"), "");
}

#[test]
fn nothing_that_a_user_says_is_acted_on() {
    let offer = "/os: + .7 1720.0 bob 05:00//02:00 8 R 1720.0 ada";
    let lines = format!(
        "bob: hi\n|READY\n|{offer}\nREADY\n/os:: {offer}\n:: + /os\n/os: .1 A 1720 bob: ERR"
    );
    assert!(Rehearsal::default().hear(&lines).is_empty());
}

#[test]
fn the_clock_follows_what_the_server_charges_and_keeps_back_its_lag() {
    let mut ada = Rehearsal::default();
    let game = join(".1", "PB[bob]PW[ada]TB[09:00//02:00]TW[01:00/00:02/02:00]TY[8]", "B[f5//7]");
    let first = ada.hear(&(BEGAN.to_owned() + &game));
    assert_eq!((clock(&first).as_str(), sent(&first)), ("59+2", vec!["play .1 f4/1.00/0.00"]));
    // Half a second of lag is charged, and kept back for each of 29 moves.
    let second = ada.hear("/os: update .1 f4/1.00/0.50\n/os: update .1 e3//3");
    assert_eq!(clock(&second), "46+2");
}

#[test]
fn both_sides_bid_for_komi_and_a_lost_bid_is_charged() {
    let mut ada = Rehearsal::default();
    let tags = "PB[bob]PW[ada]TI[01:00//02:00]TY[8k]";
    let bid = ada.hear(&(BEGAN.to_owned() + &join(".1", tags, "")));
    assert_eq!(sent(&bid), ["play .1 d3/1.00/0.00"]);
    let settled = format!("{tags}KB[f5/3.00/1.00]KW[d3/1.00/5.00]KM[2.000]");
    assert_eq!(clock(&ada.hear(&join(".1", &settled, "B[f5/3.00/1.00]"))), "54+0");
    let end = ada.hear("/os: - match .1 1720 bob 1720 ada 8k R -66.00 .4");
    assert_eq!(saved(&end), ["W+66R"]);
}

#[test]
fn a_result_is_for_the_first_name_and_not_for_black() {
    let mut ada = Rehearsal::default();
    let [first, second] =
        ["PB[bob]PW[ada]", "PB[ada]PW[bob]"].map(|it| format!("{it}TI[01:00]TY[s8]"));
    ada.hear(&[BEGAN, &join(".1.0", &first, ""), &join(".1.1", &second, "")].concat());
    let end = ada.hear(
        "/os: fatal-timeout .1.0 bob (*)\n\
         /os: end .1.0 ( bob vs. ada ) -64.00\n/os: end .1.1 ( bob vs. ada ) -64.00\n\
         /os: - match .1 1720 bob 1720 ada s8 R -64.00 .4",
    );
    assert_eq!(saved(&end), ["W+64T", "B+64T"]);
}

#[test]
fn a_result_that_the_board_does_not_give_has_its_cause() {
    const WIPEOUT: &str = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]";
    let mut ada = Rehearsal::default();
    for (moves, warning, score, result) in [
        ("B[f5]", "", "+64.00", "B+64R"),
        ("B[f5]", "timeout", "+64.00", "B+64R"),
        ("B[f5]", "fatal-timeout", "-64.00", "W+64T"),
        ("B[f5]", "fatal-timeout", "-64.00", "W+64T"),
        (WIPEOUT, "", "+64.00", "B+64"),
        (WIPEOUT, "timeout", "-2.00", "W+2T"),
    ] {
        let game = join(".1", "PB[bob]PW[ada]TI[01:00]TY[8]", moves);
        let end =
            format!("/os: {warning} .1 bob (*)\n/os: - match .1 1720 bob 1720 ada 8 R {score} .4");
        let actions = ada.hear(&[BEGAN, &game, &end].concat());
        assert_eq!(saved(&actions), [result]);
        assert_eq!(actions.iter().any(|it| matches!(it, Action::Tell(_))), !warning.is_empty());
    }
}

#[test]
fn a_game_that_is_cut_short_is_saved_at_once_or_if_it_is_never_resumed() {
    for (mode, end, expected) in [
        ("U", "/os: - match .1 1720 bob 1720 ada 8 U bob left", 1),
        ("U", ": - /os 1", 1),
        ("R", "/os: - match .1 1720 bob 1720 ada 8 R aborted", 1),
        ("R", "/os: - match .1 1720 64 1720 ada 8 R 64 left .4", 0),
    ] {
        let game = join(".1", "PB[bob]PW[ada]TI[01:00]TY[8]", "B[f5]");
        let lines = format!("/os: + match .1 1720 bob 1720 ada 8 {mode}\n{game}{end}");
        let mut ada = Rehearsal::default();
        assert_eq!(saved(&ada.hear(&lines)), vec!["?"; expected], "{end}");
        ada.0.leave();
        assert_eq!(saved(&ada.0.take_actions()).len(), 1 - expected, "{end}");
    }
}

#[test]
fn a_move_whose_clock_ran_while_we_were_away_is_quick() {
    let mut ada = Rehearsal::default();
    assert_eq!(clock(&ada.hear(&join(".1", "PB[ada]PW[bob]TI[09:00]TY[8]", ""))), "1/move");
    assert!(ada.0.is_in_tournament_match());
    assert_eq!(clock(&ada.hear("/os: update .1 d3//240\n/os: update .1 c3")), "299+0");
}

#[test]
fn a_game_that_cannot_be_followed_is_asked_for_once() {
    let mut ada = Rehearsal::default();
    ada.hear(&(BEGAN.to_owned() + &join(".1", "PB[bob]PW[ada]TI[01:00]TY[8]", "")));
    assert_eq!(sent(&ada.hear("/os: update .1 a1\n/os: error .1 not your turn")), ["moves .1"]);
}

#[test]
fn asks_go_round_and_a_player_who_saw_one_is_left_in_peace() {
    let mut ada = Rehearsal::with(|preferences, _| {
        preferences.asked = vec!["bob".to_owned(), "cy".to_owned()];
        preferences.types = ["8", "s8"].map(|it| it.parse().unwrap()).into();
    });
    ada.0.logged_in();
    let start = Instant::now();
    let asks_at = |ada: &mut Rehearsal, seconds| {
        ada.0.tick(start + Duration::from_secs(seconds));
        let actions = ada.0.take_actions();
        let asks = sent(&actions)
            .into_iter()
            .filter(|it| it.starts_with("ask") || it.starts_with("cancel"));
        asks.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(asks_at(&mut ada, 2), "ask 8 5:00/0:00/0:00 bob");
    assert_eq!(asks_at(&mut ada, 8), "ask 8 5:00/0:00/0:00 cy");
    ada.hear("/os: + .3 1720.0 ada 05:00//00:00 8 R 1720.0 cy");
    assert_eq!(asks_at(&mut ada, 50), "");
    assert_eq!(asks_at(&mut ada, 70), "cancel .3, ask s8 5:00/0:00/0:00 bob");
}
