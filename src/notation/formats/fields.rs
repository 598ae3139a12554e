//! The names of CSV's columns and JSON's keys, as [`plain_name`] gives them, the likeliest first.

use crate::notation::{ParseError, Record, result_text, token};

pub(super) const MOVES: &[&str] =
    &["transcript", "gamemoves", "movelist", "movesequence", "sequence", "moves"];
pub(super) const BOARD: &[&str] = &["position", "board", "boardline"];
pub(super) const SIDE: &[&str] = &["side", "sidetomove", "tomove", "turn"];
pub(super) const ID: &[&str] = &["id", "gameid", "positionid", "eothellogameid"];
pub(super) const BLACK: &[&str] = &["black", "blackname", "blackplayer", "playerblack"];
pub(super) const WHITE: &[&str] = &["white", "whitename", "whiteplayer", "playerwhite"];

/// A name in lower case and without separators.
pub(super) fn plain_name(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether a field of that name holds a game or a position.
pub(super) fn is_record_key(name: &str) -> bool {
    let name = plain_name(name);
    MOVES.iter().chain(BOARD).any(|key| *key == name)
}

/// Reads the fields `result` and `winner` into a record that has its game and names. Beside a lone
/// position, a bare number is a label of some data set, and no game's result.
pub(super) fn read_result(
    record: &mut Record,
    result: Option<&str>,
    winner: Option<&str>,
) -> Result<(), ParseError> {
    let is_label = |text: &&str| {
        record.game.turns().is_empty() && token::decimal(text).is_some_and(|number| number != 0.0)
    };
    let result =
        result.filter(|text| !is_label(text)).map(|text| result_text::read_field(text, record));
    let winner = winner.map(|text| result_text::read_winner(text, record));
    record.result = match (result, winner) {
        (Some(Ok(Some(result))), Some(Ok(Some(winner)))) if result.winner() != winner.winner() => {
            return Err(ParseError::new(format!(
                "the result, read as {result} with Black's side first, contradicts the winner"
            )));
        }
        (Some(Ok(Some(result))), _) => Some(result),
        // A `result` such as `resignation` only adds to the winner.
        (_, Some(Ok(Some(winner)))) => Some(winner),
        (result, winner) => result.transpose()?.flatten().or(winner.transpose()?.flatten()),
    };
    Ok(())
}
