//! The GGF that we write must open in NBoard and Edax, and still read back whole.

use super::{converted, only};
use crate::support::Desk;

const RICH: &str = "(;GM[Othello]PB[Ada]EV[Club night]RE[+64.000:f]TB[1:30.5/0:0.25]TW[1.01:00:00]\
                    TY[8kr20]RB[1720.5]RW[none]KM[1]ID[7]CO[no move]CO[outflank:CO=outflank:EV=x]B[f5];)";

fn rewritten(game: &str) -> String {
    Desk::new().run("convert --to ggf", game)
}

#[test]
fn only_tags_and_values_that_nboard_knows_are_written() {
    let written = rewritten(RICH);
    let (head, _) = written.split_once("BO[").unwrap();
    let expected = "(;GM[Othello]PB[Ada]RE[+64.000:r]TB[1:31]TW[1500:00]TY[8]\
        CO[outflank:TY=8kr20]RB[1720.5]\
        CO[outflank:RW=none]CO[outflank:KM=1]CO[outflank:ID=7]CO[no move]CO[outflank:CO=outflank:EV=x]\
        CO[outflank:EV=Club night]CO[outflank:RESULT=B+64F]CO[outflank:TB=1:30.5/0:0.25]";
    assert_eq!(head, expected);
    assert_eq!(only(written), only(RICH));
}

#[test]
fn a_result_with_no_margin_is_kept_in_a_comment_and_still_read_from_its_old_tag() {
    let written = rewritten("(;GM[Othello]RE[?]RESULT[W+R]B[f5];)");
    assert!(written.contains("RE[?]TY[8]CO[outflank:RESULT=W+R]BO["), "{written}");
    assert_eq!(only(written).result.unwrap().to_string(), "W+R");
}

#[test]
fn a_clock_may_have_days() {
    assert!(rewritten("(;GM[Othello]TI[2.00:00:30//02:00];)").contains("TI[2880:30/0:00/2:00]"));
}

#[test]
fn a_margin_of_127_is_no_result() {
    assert!(converted("(;GM[Othello]RE[-127.000]B[f5];)", "").0[0]["result"].is_null());
}

#[test]
fn ggs_s_counts_of_moves_stay_on_a_clock() {
    for clock in ["TI[05:00,N0//02:00]", "TB[00:59,1:0//02:00,1:0]TW[5:00]"] {
        let written = rewritten(&format!("(;GM[Othello]{clock}B[f5/1.234];)"));
        assert!(written.contains(&format!("TY[8]{clock}BO[")) && written.contains("F5/1.234]"));
    }
}
