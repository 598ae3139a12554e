//! What a match record says about its game. Results are always read from records, so a match that
//! is resumed or merged counts exactly as it did live.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use super::checksum::EngineChecksum;
use super::schedule::Pairing;
use crate::game::Color;
use crate::notation::{Ending, GameResult, Record, printable};

/// The margin of a game that is not played out, as on GGS.
pub(super) const ALL_DISCS: i32 = 64;

/// GGF's comment, which tells why a game was not played out.
pub(super) const REASON_TAG: &str = "CO";

/// Holds the checksums of Black's engine and White's, with a space between them.
const CHECKSUMS_TAG: &str = "ENGINES";

/// How the reason of an adjudicated game begins.
pub(super) const ADJUDICATED: &str = "adjudicated";

/// A record's place (`PC`) reads `outflank match v1 ID round R engines B W`, counting from 1.
/// A tag of our own would be neater, but some programs refuse a tag that they do not know.
const STAMP: &str = "outflank match";
const VERSION: &str = "v1";

/// The prefix of the `PC` tag in every record of one match.
pub(super) fn match_stamp(match_id: &str) -> String {
    format!("{STAMP} {VERSION} {match_id}")
}

/// Marks a record as one game of one match.
pub(super) fn stamp(
    record: &mut Record,
    match_id: &str,
    pairing: Pairing,
    checksums: &[EngineChecksum],
) {
    let both = format!("{} {}", checksums[pairing.black], checksums[pairing.white]);
    record.tags.push((CHECKSUMS_TAG.to_owned(), both));
    let (round, black, white) = (pairing.round + 1, pairing.black + 1, pairing.white + 1);
    record.site = Some(format!("{} round {round} engines {black} {white}", match_stamp(match_id)));
}

#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    pub match_id: String,
    pub pairing: Pairing,
    /// Black's, then White's.
    pub names: [String; 2],
    pub times: [Duration; 2],
    pub checksums: Option<[EngineChecksum; 2]>,
    /// Black's discs less White's.
    pub margin: i32,
    pub ending: Ending,
    pub reason: Option<String>,
    /// A hash of the board that the engines were given, up to symmetry.
    pub opening: u64,
    /// A hash of the whole game.
    pub moves: u64,
}

impl FinishedGame {
    pub fn of(record: &Record) -> Result<Self, &'static str> {
        let stamp = record.site.as_deref().and_then(|site| site.strip_prefix(STAMP));
        let stamp = stamp.ok_or("this game was not played by outflank match")?;
        let words: Vec<_> = stamp.split_whitespace().collect();
        let Some((&VERSION, rest)) = words.split_first() else {
            return Err("this record has a format that only a later outflank reads");
        };
        let finished = Self::read(record, rest).ok_or("this record is damaged")?;
        let agrees = record.result.is_some_and(|result| follows_from(result, record));
        agrees.then_some(finished).ok_or("this record's result contradicts its moves")
    }

    fn read(record: &Record, stamp: &[&str]) -> Option<Self> {
        let [match_id, "round", round, "engines", black, white] = *stamp else { return None };
        let engine = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let round = round.parse::<u64>().ok()?.checked_sub(1)?;
        let pairing = Pairing { round, black: engine(black)?, white: engine(white)? };
        let result = record.result.filter(|_| pairing.black != pairing.white)?;
        let checksums = match record.tag(CHECKSUMS_TAG).map(|both| both.split_once(' ')) {
            Some(both) => Some([both?.0.parse().ok()?, both?.1.parse().ok()?]),
            None => None,
        };
        Some(Self {
            checksums,
            match_id: match_id.to_owned(),
            pairing,
            names: [printable(record.black.as_ref()?), printable(record.white.as_ref()?)],
            times: [time_used(record, Color::Black), time_used(record, Color::White)],
            margin: result.margin()? as i32,
            ending: result.ending,
            reason: record.tag(REASON_TAG).map(str::to_owned),
            opening: hash_of_opening(record),
            moves: hash(record.game.turns()),
        })
    }

    /// Whether the loser broke a rule. A resignation breaks none.
    pub fn is_forfeit(&self) -> bool {
        matches!(self.ending, Ending::Timeout | Ending::Forfeit)
    }

    pub fn forfeit_reason(&self) -> Option<&str> {
        self.reason.as_deref().filter(|_| self.is_forfeit())
    }
}

/// Whether the referee could have given this result to the game.
fn follows_from(result: GameResult, record: &Record) -> bool {
    let end = record.game.position();
    let is_total = result.margin().map(f64::abs) == Some(ALL_DISCS.into());
    let last_mover = record.game.turns().last().map(|(position, _)| position.side_to_move());
    match result.ending {
        Ending::Played => result.margin() == end.final_score().map(f64::from),
        // Either engine may fail to begin a game. In release 0.1, one could also fail to give the
        // score of the game's last move.
        Ending::Forfeit => is_total && (!end.is_over() || result.winner() != last_mover),
        Ending::Resigned | Ending::Timeout => {
            is_total
                && !end.is_over()
                && result.winner() != Some(end.after_forced_pass().side_to_move())
        }
        Ending::Agreed => {
            !end.is_over() && record.tag(REASON_TAG).is_some_and(|why| why.starts_with(ADJUDICATED))
        }
    }
}

/// The engines' moves have times, and those of the opening have none.
fn hash_of_opening(record: &Record) -> u64 {
    let mut turns = record.game.turns().iter().enumerate();
    let first_own = turns.find(|&(turn, _)| record.note(turn).time.is_some());
    let given = first_own.map_or(record.game.position(), |(_, &(before, _))| before);
    hash(given.after_forced_pass().board().canonical().0)
}

/// A hash that is stable within one run only, so it is never stored.
pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn time_used(record: &Record, color: Color) -> Duration {
    let turns = record.game.turns().iter().enumerate();
    let own = turns.filter(|(_, (before, _))| before.side_to_move() == color);
    own.filter_map(|(turn, _)| record.note(turn).time)
        .fold(Duration::ZERO, Duration::saturating_add)
}
