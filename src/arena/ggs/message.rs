//! What the server says, as typed messages. Only the hub, the Othello service and the tournament
//! director are listened to.

use std::fmt;
use std::str::FromStr;

use super::clock::ClockRules;
use super::game_type::GameType;
use crate::arena::error::excerpt;
use crate::game::Move;
use crate::notation::{MoveNote, Record, ggf};

pub(super) const SERVICE: &str = "/os";
pub(super) const DIRECTOR: &str = "/td";
/// Refusals that mean we will never be paired. Others, such as of a closed tournament, are also
/// sent to those who have entered.
const FINAL_REFUSALS: [&str; 5] = [
    "you need to be registered",
    "player has been banned",
    "no tournaments have been scheduled",
    "tournament id does not exist",
    "the tournament is over",
];
/// The limit of a message: about 30 times the longest game.
const MAX_MESSAGE_BYTES: usize = 64 * 1024;

/// `.7` is an offer or a match, and `.7.0` a game of a synchro match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id {
    pub number: u32,
    board: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Unrated,
    Rated,
    /// An offer to resume a rated match.
    Stored,
    Tournament,
}

#[derive(Debug)]
pub(crate) struct Offer {
    pub id: Id,
    pub asker: String,
    pub invited: String,
    pub mode: Mode,
    /// `None` for another board or other rules.
    pub kind: Option<GameType>,
    /// The asker's, then the other's.
    pub clocks: Option<[ClockRules; 2]>,
}

/// A whole game so far.
#[derive(Debug)]
pub(crate) struct Join {
    pub record: Record,
    pub kind: GameType,
    /// Black's, then White's.
    pub clocks: [ClockRules; 2],
}

/// How a game or a match came out for the player named.
#[derive(Debug)]
pub(crate) struct Score {
    pub player: String,
    pub discs: f64,
}

#[derive(Debug)]
pub(crate) enum Message {
    ServiceCame,
    ServiceLeft,
    Offer(Offer),
    OfferGone(Id),
    MatchBegan {
        id: Id,
        players: [String; 2],
        mode: Mode,
    },
    Join(Id, Box<Join>),
    Update(Id, Move, MoveNote),
    /// A game of a synchro match.
    GameEnded(Id, Score),
    /// It has no score if it was aborted or adjourned.
    MatchEnded {
        id: Id,
        score: Option<Score>,
        is_aborted: bool,
    },
    /// A player has used up the extension too, which ends the match. It has the server's words.
    FatalTimeout(Id, String),
    /// Our move was refused, or the game cannot be followed.
    Trouble(Id, String),
    NotRegistered,
    /// Why the director will never pair us in the tournament.
    CannotJoin(String),
    /// For the user to read.
    Notice(String),
}

/// Puts lines together: a message is a line and those after it that begin with `|`.
#[derive(Default)]
pub(crate) struct Messages {
    unfinished: String,
}

impl Messages {
    /// Takes a line, and returns the previous message if this line begins a new one. The server
    /// sends `READY` after each message, so none is held back.
    pub fn push(&mut self, line: &str) -> Option<Message> {
        let Some(more) = line.strip_prefix('|') else {
            return parse(&std::mem::replace(&mut self.unfinished, line.to_owned()));
        };
        if self.unfinished.len() + more.len() < MAX_MESSAGE_BYTES {
            self.unfinished.extend([" ", more]);
        }
        None
    }
}

fn parse(text: &str) -> Option<Message> {
    // A login has no spaces, so nobody can pass for another sender.
    let (sender, text) = text.split_once(' ')?;
    let words: Vec<_> = text.split_whitespace().collect();
    match (sender.strip_suffix(':')?, &words[..]) {
        ("", ["+", SERVICE, ..]) => Some(Message::ServiceCame),
        ("", ["-", SERVICE, ..]) => Some(Message::ServiceLeft),
        (DIRECTOR, ["ERR", _, "join:", why @ ..]) if FINAL_REFUSALS.contains(&&*why.join(" ")) => {
            Some(Message::CannotJoin(why.join(" ")))
        }
        ("", ["ERR", "user", ..]) | (DIRECTOR, _) => Some(Message::Notice(excerpt(text))),
        (SERVICE, words) => from_service(words, text),
        _ => None,
    }
}

fn from_service(words: &[&str], text: &str) -> Option<Message> {
    Some(match *words {
        ["+", "match", id, _, first, _, second, _, mode, ..] => {
            let players = [first, second].map(str::to_owned);
            Message::MatchBegan { id: id.parse().ok()?, players, mode: mode.parse().ok()? }
        }
        ["-", "match", id, _, first, _, _, _, _, ref end @ ..] => Message::MatchEnded {
            id: id.parse().ok()?,
            score: score(first, end),
            is_aborted: end == ["aborted"],
        },
        ["+", id, _, asker, clock, kind, mode, _, invited, ref rest @ ..] => {
            let other = rest.first().filter(|word| !word.starts_with('.')).unwrap_or(&clock);
            Message::Offer(Offer {
                id: id.parse().ok()?,
                asker: asker.to_owned(),
                invited: invited.to_owned(),
                mode: mode.parse().ok()?,
                kind: kind.parse().ok(),
                clocks: clock.parse().ok().zip(other.parse().ok()).map(Into::into),
            })
        }
        ["-", id, ..] => Message::OfferGone(id.parse().ok()?),
        ["join", id, ..] => match join(&text[text.find("(;").unwrap_or_default()..]) {
            Ok(join) => Message::Join(id.parse().ok()?, Box::new(join)),
            Err(why) => Message::Trouble(id.parse().ok()?, excerpt(&why)),
        },
        ["update", id, sent, ..] => match ggf::parse_sent_move(sent) {
            Ok((played, note)) => Message::Update(id.parse().ok()?, played, note),
            Err(why) => Message::Trouble(id.parse().ok()?, excerpt(&why.to_string())),
        },
        ["end", id, "(", first, "vs.", _, ")", ref end @ ..] => {
            Message::GameEnded(id.parse().ok()?, score(first, end)?)
        }
        ["error", id, ref why @ ..] => Message::Trouble(id.parse().ok()?, excerpt(&why.join(" "))),
        ["ERR", "you", "are", "not", "registered."] => Message::NotRegistered,
        ["fatal-timeout", id, ..] => Message::FatalTimeout(id.parse().ok()?, excerpt(text)),
        ["ERR" | "timeout", ..] => Message::Notice(excerpt(text)),
        _ => return None,
    })
}

/// Reads `+4.00 .12` and the like. In `LOGIN left`, the login may look like a score.
fn score(player: &str, words: &[&str]) -> Option<Score> {
    let discs = words.first().filter(|_| words.get(1) != Some(&"left"))?;
    let discs = discs.parse().ok().filter(|discs: &f64| discs.is_finite())?;
    Some(Score { player: player.to_owned(), discs })
}

fn join(text: &str) -> Result<Join, String> {
    let record = ggf::parse(text).map_err(|why| why.to_string())?;
    let kind = record.tag("TY").unwrap_or("8").parse()?;
    // The last such tag counts, since the names come before the clocks and may hold anything.
    let clock = |own: &str| {
        let start = text.rfind(own).max(text.rfind("TI[")).ok_or("the game has no clock")?;
        text[start + own.len()..].split(']').next().unwrap_or_default().trim().parse()
    };
    Ok(Join { record, kind, clocks: [clock("TB[")?, clock("TW[")?] })
}

/// A name that can stand in a command and in a game's record as it is.
pub(crate) fn parse_login(name: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_ascii_graphic() && !r",;\[]$".contains(c);
    (name.len() >= 2 && name.chars().all(is_plain) && !name.starts_with(['.', '_', '|']))
        .then(|| name.to_owned())
        .ok_or(r"expected 2 or more ASCII characters but , ; \ [ ] $ and spaces, the first not . _ or |")
}

impl FromStr for Id {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut numbers = text.strip_prefix('.').ok_or(())?.splitn(2, '.');
        let number = numbers.next().unwrap_or_default().parse().map_err(drop)?;
        let board = numbers.next().map(|board| ["0", "1"].iter().position(|it| *it == board));
        Ok(Self { number, board: board.map(|it| it.map(|it| it as u8).ok_or(())).transpose()? })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.number)?;
        self.board.map_or(Ok(()), |board| write!(f, ".{board}"))
    }
}

impl FromStr for Mode {
    type Err = ();

    fn from_str(letter: &str) -> Result<Self, ()> {
        match letter {
            "U" => Ok(Self::Unrated),
            "R" => Ok(Self::Rated),
            "S" => Ok(Self::Stored),
            "T" => Ok(Self::Tournament),
            _ => Err(()),
        }
    }
}
