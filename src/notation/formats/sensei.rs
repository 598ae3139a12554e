//! Othello Sensei's saved games: a transcript, then lines such as `Black: Ada`.

use super::syntax::Parsed;
use super::tags::TagFormat::Pgn;
use crate::notation::lines::TextLines;
use crate::notation::{GameResult, ParseError, Record};

const KEYS: [&str; 8] =
    ["round", "black", "white", "tournament", "year", "black disks", "white disks", "notes"];

/// Reads the tags below a transcript into its record. False if there are none.
pub(super) fn read_tags(record: &mut Parsed, lines: &mut TextLines) -> bool {
    let (mut values, mut taken) = ([const { None }; KEYS.len()], Vec::new());
    let mut take = |text: &str| {
        let (key, value) = text.split_once(':')?;
        let place = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key.trim()))?;
        values[place].is_none().then(|| values[place] = Some(value.trim().to_owned()))
    };
    while let Some(line) = lines.next_if(|line| take(line.text()).is_some()) {
        taken.push(line);
    }
    let [round, black, white, event, date, discs, _, notes] =
        values.map(|value| value.filter(|value| !value.is_empty()));
    // Without the discs, such lines more likely head the next game.
    let Some(discs) = discs else {
        lines.put_back_all(taken);
        return false;
    };
    *record = record.clone().and_then(|record| {
        let result = result(&discs, &record)?;
        let mut record = Record { black, white, event, date, result, ..record };
        record.commentary.comment(0, &notes.unwrap_or_default());
        round.map_or(Ok(()), |round| Pgn.keep(&mut record, "Round", round)).map(|()| record)
    });
    true
}

fn result(black_discs: &str, record: &Record) -> Result<Option<GameResult>, ParseError> {
    match black_discs.parse() {
        // In a game that is not over, Sensei gives the side to move no discs.
        Ok(0 | 64) if !record.game.position().is_over() => Ok(None),
        Ok(discs @ 0..=64) => Ok(Some(GameResult::from_margin(2 * discs - 64))),
        _ => Err(ParseError::expected("0 to 64 black disks", black_discs)),
    }
}
