//! CSV as a data set: what is written, bitboards and ids.

use outflank::Game;
use outflank::notation::{Format, GameResult, Record};

use super::{BLOCKED, Desk, START, assert_reads, only, outcomes};

const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

#[test]
fn a_game_is_a_row_with_its_position_as_bitboards() {
    let csv = Desk::new().run("convert --to csv", "id,moves,black,result\n007,f5,Ada,B+2\n");
    let (white, black) = (1u64 << 27, 1u64 << 28 | 0b111 << 35);
    let [start, after] = [START, AFTER_F5].map(|line| line.replace('-', "."));
    assert_eq!(
        csv,
        format!(
            "source,index,id,start,moves,position,side,mover_bits,opponent_bits,\
             black,white,result,date,event,site\n\
             -,1,007,{start},f5,{after},white,{white},{black},Ada,,B+2,,,\n"
        )
    );
}

#[test]
fn any_game_and_name_reads_back_and_none_is_a_formula() {
    let games = ["f5d6", &format!("{BLOCKED}pa"), AFTER_F5, &format!("{AFTER_F5};d6")];
    let names = ["=1+1", "'=1+1", "@A1,\"x\"", "-2+3", "+cmd|x", "'t Hooft", "#1; 2", "moves"];
    for (game, name) in games.iter().cycle().zip(names) {
        let mut record = Record::from(game.parse::<Game>().unwrap());
        (record.id, record.white) = (Some(name.to_owned()), Some(name.to_owned()));
        record.result = Some(GameResult::from_margin(-4));
        let row = Format::Csv.write(&record);
        let is_formula =
            |field: &str| field.trim_start_matches('"').starts_with(['=', '+', '-', '@']);
        assert!(!row.split(',').any(is_formula), "{row}");
        assert_eq!(only(Format::Csv.header().to_owned() + &row), record);
    }
}

#[test]
fn bitboards_are_read_under_each_pair_of_names() {
    for table in [
        "mover_bits,opponent_bits,side\n134217728,240786604032,white\n",
        "Side to move;Player;Opponent\nO;0x8000000;0x0000003810000000\n",
        "black_bitboard\twhite_bitboard\tturn\n240786604032\t134217728\tw\n",
        "black,white,side\n\"240786604032\",\"134217728\",White\n",
    ] {
        assert_eq!(assert_reads(table, &[AFTER_F5])[0]["black"].as_str(), None);
    }
    assert_reads("player,opponent\n34628173824,68853694464\n", &[START]);
    let corners = format!("O{}X X", "-".repeat(62));
    assert_reads(
        "mover,opponent\n-9223372036854775808,1\n0x8000000000000000,1\n",
        &[&corners[..]; 2],
    );
}

#[test]
fn a_bitboard_that_may_be_wrong_is_refused() {
    for (row, cause) in [
        ("3.46282E+10,68853694464,X", "found \"3.46282E+10\""),
        ("0000000810000000,0000001008000000,X", "in hex after 0x"),
        ("18446744073709551616,1,X", "whole digits"),
        (",1,X", "found nothing"),
        ("3,1,X", "share a square"),
        ("2,1,", "no side to move"),
        ("2,1,1", "black or white to move"),
    ] {
        let read = outcomes(format!("black_bits,white_bits,side\n{row}\n2,1,X\n"));
        assert!(
            read.len() == 2 && read[0].contains(cause) && read[1].starts_with("OX-"),
            "{read:?}"
        );
    }
}

#[test]
fn a_broken_row_is_not_taken_for_the_move_that_its_id_looks_like() {
    assert!(outcomes("id,mover,opponent\nd3,,1\n")[0].contains("expected a bitboard"));
}

#[test]
fn players_beside_games_are_not_taken_for_bitboards() {
    assert_reads("player,opponent,game\nAda,Bo,f5d6c3\n", &["f5d6c3"]);
    assert_eq!(only("black,white,side,moves\n12,34,X,f5\n").black.as_deref(), Some("12"));
}

#[test]
fn the_score_of_a_lone_position_is_no_result() {
    assert_eq!(only(format!("position,score\n{START},0\n")).result, None);
}
