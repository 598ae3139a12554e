//! Results as people and spreadsheets write them: `Black wins`, `Ada won on time`, `+12`.

use super::{Ending, GameResult, ParseError, PlayerName, Record, excerpt, printable, token};
use crate::game::Color;

/// What stands for a result that is not known.
const UNKNOWN: [&str; 18] = [
    "",
    "*",
    "?",
    "??",
    "???",
    "-",
    "0-0",
    "n/a",
    "#n/a",
    "na",
    "nan",
    "null",
    "none",
    "unknown",
    "void",
    "unfinished",
    "aborted",
    "ongoing",
];
const DRAWS: [&str; 7] = ["draw", "drawn", "tie", "tied", "jigo", "=", "1/2"];
const FILLERS: [&str; 11] =
    ["", "a", "the", "by", "on", "for", "game", "disc", "discs", "disks", "points"];

/// The result that a text gives for a record, whose game and names have been read.
pub(super) fn read(text: &str, record: &Record) -> Result<Option<GameResult>, ParseError> {
    // A spreadsheet's user types an apostrophe to keep the plus sign.
    let plain = printable(&token::half_width(text)).trim().trim_start_matches('\'').to_lowercase();
    if UNKNOWN.contains(&plain.as_str()) {
        return Ok(None);
    }
    let result = GameResult::parse_any(text).or_else(|| GameResult::parse_any(&plain));
    match (result, token::decimal(&plain)) {
        (Some(result), _) => Ok(Some(result)),
        (None, Some(number)) => of_number(number, &plain, record).map(Some),
        (None, None) => {
            let word = plain.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if ["black", "white"].contains(&word) {
                check_color(word, record)?;
            }
            of_words(&plain, record).map(Some).ok_or_else(|| {
                ParseError::expected("a result such as B+12, 38-26, Black wins or draw", text)
            })
        }
    }
}

/// The result in a column of CSV or a member of JSON. There a `0` may be Black's points or discs, so
/// it is a draw only if the final board does not say otherwise.
pub(super) fn read_field(text: &str, record: &Record) -> Result<Option<GameResult>, ParseError> {
    match token::decimal(text.trim()) {
        Some(0.0) if record.has_winner_on_board() => Err(ambiguous_number(text)),
        _ => read(text, record),
    }
}

/// The result in a field that names the winner, where a colour may be just its initial.
pub(super) fn read_winner(text: &str, record: &Record) -> Result<Option<GameResult>, ParseError> {
    match text.parse() {
        Ok(color) => check_color(text, record).map(|()| Some(GameResult::won_by(color))),
        Err(_) => read_field(text, record),
    }
}

/// Refuses a word for a colour that is also the name of the other colour's player.
fn check_color(word: &str, record: &Record) -> Result<(), ParseError> {
    let other = word.parse::<Color>().ok().and_then(|color| record.player(!color));
    match other.filter(|name| PlayerName::new(word).matches(name)) {
        Some(name) => Err(ParseError::new(format!(
            "in the result, {} may be a colour or the other side's player; write it as B+ or W+",
            excerpt(name)
        ))),
        None => Ok(()),
    }
}

/// Reads a numeric result. 1 and -1 name the winner, and any other signed number is Black's margin.
/// An unsigned one could be a margin or Black's discs, so it must match the final board.
fn of_number(number: f64, text: &str, record: &Record) -> Result<GameResult, ParseError> {
    let last = record.game.position();
    let counted = last.final_score().map(GameResult::from_margin);
    let discs = [Color::Black, Color::White].map(|color| f64::from(last.discs(color)));
    let is_on_board = |margin: f64| [margin, 32.0 + margin / 2.0, discs[0], discs[0] - discs[1]];
    let result = if number.abs() == 1.0 {
        Some(GameResult::won_by(if number > 0.0 { Color::Black } else { Color::White }))
    } else if number == 0.5 && !text.starts_with('+') {
        Some(GameResult::from_margin(0))
    } else if text.starts_with(['+', '-', '−']) {
        Some(GameResult::from_fraction(number)).filter(|_| number.abs() <= 64.0)
    } else {
        counted.filter(|it| it.margin().is_some_and(|it| is_on_board(it).contains(&number)))
    };
    let fits = |result: &GameResult| counted.is_none_or(|it| it.winner() == result.winner());
    result.filter(fits).ok_or_else(|| ambiguous_number(text))
}

fn ambiguous_number(text: &str) -> ParseError {
    ParseError::new(format!(
        "the result {} may be a margin or a count of discs, of either side; \
         write it as B+12, W+12, 38-26 or draw",
        excerpt(text)
    ))
}

/// A side or a player, with whether they won or lost, how, and by how much.
fn of_words(text: &str, record: &Record) -> Option<GameResult> {
    let words: Vec<_> = text.split(|c: char| c.is_whitespace() || "():".contains(c)).collect();
    let named = |count: usize| {
        let name = PlayerName::new(&words[..count].join(" "));
        let is_named = |color| record.player(color).is_some_and(|it| name.matches(it));
        match [Color::Black, Color::White].map(is_named) {
            [true, false] => Some((Some(Color::Black), count)),
            [false, true] => Some((Some(Color::White), count)),
            _ => None,
        }
    };
    const MOST_WORDS_IN_A_NAME: usize = 6;
    let is_color = ["black", "white"].contains(&words[0]);
    let lengths = (1..=words.len().min(MOST_WORDS_IN_A_NAME)).filter(|_| !is_color);
    let (mut side, skipped) = lengths.rev().find_map(named).unwrap_or((None, 0));
    let (mut has_won, mut ending, mut margin, mut is_draw) = (None, None, None, false);
    let mut is_doubtful = false;
    for word in words[skipped..].iter().flat_map(|word| word.split('_')) {
        match word.trim_end_matches(['.', ',', '!']) {
            word if FILLERS.contains(&word) => {}
            word if DRAWS.contains(&word) => is_draw = true,
            word @ ("black" | "white") if side.is_none() => side = word.parse().ok(),
            "win" | "wins" | "won" | "winner" | "victory" => has_won = Some(true),
            "loses" | "lost" | "loss" => has_won = Some(false),
            word if word.len() > 3 && word.starts_with(char::is_alphabetic) => {
                ending = Some(Ending::from_word(word)?);
                // `White resigned` has no other verb.
                has_won = has_won.or(word.ends_with(['d', 's']).then_some(false));
            }
            word => {
                let both = GameResult::parse_score(word);
                let score = both.or_else(|| token::decimal(word).map(GameResult::from_fraction))?;
                let is_margin = both.is_some() || word.starts_with('+') || words.contains(&"by");
                is_doubtful = !is_margin || score.winner() != Some(Color::Black);
                margin = score.margin().map(f64::abs);
            }
        }
    }
    if is_draw {
        return side.is_none().then(|| GameResult::from_margin(0));
    }
    // `White time`, `Ada 22-42` and `Ada 22` do not say who won.
    let is_plain_win = ending.is_none() && !is_doubtful;
    let winner = if has_won.or(is_plain_win.then_some(true))? { side? } else { !side? };
    let result = match margin.filter(|&margin| margin > 0.0) {
        Some(margin) => GameResult::from_fraction(winner.for_black(margin)),
        None => GameResult::won_by(winner),
    };
    Some(result.with_ending(ending.unwrap_or(Ending::Played)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    fn result(text: &str, moves: &str) -> Option<String> {
        let (black, white) = (Some("Ada Lovelace".to_owned()), Some("Bo".to_owned()));
        let record = Record { black, white, ..moves.parse::<Game>().unwrap().into() };
        let result = read(text, &record).ok()?;
        Some(result.map_or("unknown".to_owned(), |result| result.to_string()))
    }

    #[test]
    fn results_are_read_as_people_write_them() {
        for (texts, expected) in [
            ("Black wins|black|BLACK_WIN|White lost|1 - 0|1|Lovelace Ada|win for Black", "B+"),
            ("+12|'+12|+12,0|Black wins by 12 discs|Black +12|Black won 38-26|38 – 26", "B+12"),
            ("-4|−4|Bo wins by 4|White wins (34-30)|Ｗ＋４", "W+4"),
            ("White resigned|Black wins by resignation|B+Resign", "B+R"),
            ("Ada Lovelace lost on time|W+Time", "W+T"),
            ("Draw|tie|0|0.5|½-½|0.5-0.5|Draw 32-32", "0"),
            ("|*|?|#N/A|0-0|Void", "unknown"),
        ] {
            for text in texts.split('|') {
                assert_eq!(result(text, "f5").as_deref(), Some(expected), "{text}");
            }
        }
    }

    #[test]
    fn a_result_that_may_mean_two_things_is_refused() {
        let texts = "12|W|win|loss|Cy|Black White|White time|B+foo|B+1.2.3|10-May|+99|\
            Ada Lovelace 22-42|Black -20|Black 0-1|Bo 32-32|Bo 0.5|Black 22";
        for text in texts.split('|') {
            assert_eq!(result(text, "f5"), None, "{text}");
        }
    }

    #[test]
    fn the_final_board_says_what_a_bare_number_is() {
        let after_wipeout = |text| result(text, "d3c3b3d2e1d6d7e3f4");
        assert_eq!(["64", "13"].map(after_wipeout), [(); 2].map(|()| Some("B+64".to_owned())));
        assert_eq!(["12", "-64"].map(after_wipeout), [None, None]);
    }
}
