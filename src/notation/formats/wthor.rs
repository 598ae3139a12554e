//! WTHOR, the binary archive of the Fédération Française d'Othello.

use std::fs;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::board::Square;
use crate::game::Game;
use crate::notation::record::is_placeholder;
use crate::notation::{GameResult, ParseError, Record, replay};
use crate::storage::read_up_to;

const HEADER_SIZE: usize = 16;
const GAME_SIZE: usize = 68;
const PLAYER_SIZE: usize = 20;
const TOURNAMENT_SIZE: usize = 26;

/// Gives the bytes of a file that came with the games, under any of these names in upper case.
pub(in crate::notation) type FindFile<'a> = &'a mut dyn FnMut(&[String]) -> Option<Vec<u8>>;

/// A file begins with the century in which it was made, a byte that no text begins with.
pub(in crate::notation) fn is_wthor(head: &[u8]) -> bool {
    matches!(head, [19..=21, ..])
}

/// The games of one file.
pub(in crate::notation) struct Games<R> {
    /// `None` once the file has ended or cannot be trusted.
    input: Option<R>,
    declared: u32,
    read: u32,
    year: u16,
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl<R: Read> Games<R> {
    /// Reads the header. Games give names by number, from lists that `find` may have.
    pub fn new(
        mut input: R,
        encoding: Option<&'static Encoding>,
        find: FindFile,
    ) -> Result<Self, ParseError> {
        let header = read_up_to(&mut input, HEADER_SIZE)?;
        let &[_, _, _, _, g0, g1, g2, g3, n0, n1, y0, y1, size, kind, _, _] = header.as_slice()
        else {
            return Err(ParseError::new("truncated: the file ends inside its WTHOR header"));
        };
        let declared = u32::from_le_bytes([g0, g1, g2, g3]);
        if declared == 0 && [n0, n1] != [0, 0] {
            return Err(ParseError::new("a WTHOR list of names, not of games"));
        } else if kind != 0 {
            return Err(ParseError::new("a WTHOR file of solitaires, not of games"));
        } else if size != 0 && size != 8 {
            return Err(ParseError::board_size(size.into()));
        }
        let mut list = |extension, size| names(find, extension, size, encoding);
        Ok(Self {
            input: Some(input),
            declared,
            read: 0,
            year: u16::from_le_bytes([y0, y1]),
            players: list("JOU", PLAYER_SIZE).unwrap_or_default(),
            tournaments: list("TRN", TOURNAMENT_SIZE).unwrap_or_default(),
        })
    }

    pub fn next(&mut self) -> Result<Option<Record>, ParseError> {
        let Some(mut input) = self.input.take() else { return Ok(None) };
        let bytes = read_up_to(&mut input, GAME_SIZE)?;
        let (declared, number) = (self.declared, self.read.saturating_add(1));
        let fault = match bytes.len() {
            0 if self.read == declared => return Ok(None),
            _ if self.read == declared => {
                format!("the header says {declared} games, but more follows")
            }
            GAME_SIZE => {
                (self.input, self.read) = (Some(input), number);
                return self.parse(&bytes).map(Some);
            }
            length => {
                let place = if length == 0 { "before" } else { "inside" };
                format!(
                    "truncated: the header says {declared} games, but the file ends {place} game {number}"
                )
            }
        };
        Err(ParseError::new(fault))
    }

    fn parse(&self, bytes: &[u8]) -> Result<Record, ParseError> {
        let (black_discs, codes) = (bytes[6], &bytes[8..]);
        let played = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        let mut game = Game::default();
        for (&code, number) in codes[..played].iter().zip(1..) {
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1))
                .ok_or_else(|| {
                    ParseError::new(format!("move {number} has the code {code}, of no square"))
                })?;
            replay::play(&mut game, None, square.into())?;
        }
        let number = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let name = |list: &[String], at: usize| {
            list.get(usize::from(number(at))).filter(|name| !is_placeholder(name)).cloned()
        };
        if black_discs > 64 {
            return Err(ParseError::new(format!("the result gives Black {black_discs} discs")));
        }
        Ok(Record {
            event: name(&self.tournaments, 0),
            black: name(&self.players, 2),
            white: name(&self.players, 4),
            player_numbers: self.players.is_empty().then(|| [number(2), number(4)]),
            result: Some(GameResult::from_margin(2 * i32::from(black_discs) - 64)),
            date: (self.year != 0).then(|| self.year.to_string()),
            ..game.into()
        })
    }
}

pub(crate) fn is_name_list(file_name: &str) -> bool {
    [".JOU", ".TRN"].iter().any(|extension| file_name.to_uppercase().ends_with(extension))
}

/// Reads a list of names from a folder, up to the 65,536 entries that a game can refer to.
pub(in crate::notation) fn name_list_in(folder: &Path, names: &[String]) -> Option<Vec<u8>> {
    let mut names = names.iter().flat_map(|name| [name.to_lowercase(), name.clone()]);
    let mut file = names.find_map(|name| fs::File::open(folder.join(name)).ok())?;
    read_up_to(&mut file, HEADER_SIZE + (TOURNAMENT_SIZE << u16::BITS)).ok()
}

/// The list of names with this extension, under any of the names that it is published by.
fn names(
    find: FindFile,
    extension: &str,
    size: usize,
    encoding: Option<&'static Encoding>,
) -> Option<Vec<String>> {
    let bytes = find(&["WTHOR", "WTH"].map(|stem| format!("{stem}.{extension}")))?;
    let name = |padded: &[u8]| {
        let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        encoding.unwrap_or(WINDOWS_1252).decode(name).0.trim().to_owned()
    };
    Some(bytes.get(HEADER_SIZE..)?.chunks_exact(size).take(1 << u16::BITS).map(name).collect())
}
