//! A position as two columns of 64-bit numbers, in which bit 0 is a1 and bit 63 is h8.

use std::str::FromStr;

use crate::game::{Color, Position};
use crate::notation::formats::fields::SIDE;
use crate::notation::{ParseError, board_line};

/// What may follow the owner in a column's name.
const SUFFIXES: [&str; 6] = ["bits", "bitboard", "bb", "board", "mask", ""];

/// The columns that hold the bitboards.
#[derive(Clone, Copy)]
pub(super) struct Bitboards {
    pub columns: [usize; 2],
    /// Whether they are Black's and White's, not the mover's and the opponent's.
    by_color: bool,
}

impl Bitboards {
    /// Finds them among a header's plain names.
    pub fn find(names: &[String]) -> Option<Self> {
        let has_side = names.iter().any(|name| SIDE.contains(&name.as_str()));
        let pair = |owners: [&str; 2], suffix: &str| {
            let by_color = owners[0] == "black";
            // With no side to move, `black` and `white` are the players.
            let is_board = has_side || !by_color || !suffix.is_empty();
            let column =
                |owner| names.iter().position(|name| name.strip_prefix(owner) == Some(suffix));
            let columns = [column(owners[0])?, column(owners[1])?];
            is_board.then_some(Self { columns, by_color })
        };
        let owners = [["mover", "opponent"], ["player", "opponent"], ["black", "white"]];
        SUFFIXES.iter().find_map(|suffix| owners.iter().find_map(|&owners| pair(owners, suffix)))
    }

    /// The position in a row's two fields. If no side is named, the mover is Black.
    pub fn position(self, fields: [&str; 2], side: Option<&str>) -> Result<Position, ParseError> {
        let (first, second) = (number(fields[0])?, number(fields[1])?);
        let side = match side {
            Some(side) => color(side)?,
            None if self.by_color => return Err(ParseError::new("the row has no side to move")),
            None => Color::Black,
        };
        let is_swapped = self.by_color && side == Color::White;
        let (mover, opponent) = if is_swapped { (second, first) } else { (first, second) };
        Position::from_bitboards(mover, opponent, side)
            .ok_or_else(|| ParseError::new("the two bitboards share a square"))
    }
}

/// Decimal, or hexadecimal after `0x`. Negative numbers are accepted, since languages with no
/// unsigned type use h8 as the sign bit.
pub(super) fn number(text: &str) -> Result<u64, ParseError> {
    let bits = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        // Padding shows a hexadecimal or binary number, which would be misread as decimal.
        None if text.len() > 1 && text.starts_with('0') => None,
        None => text.parse().or(text.parse().map(i64::cast_unsigned)).ok(),
    };
    bits.ok_or_else(|| ParseError::expected("a bitboard in whole digits, or in hex after 0x", text))
}

fn color(side: &str) -> Result<Color, ParseError> {
    let disc = char::from_str(side).ok().and_then(board_line::cell).flatten();
    disc.or(side.parse().ok()).ok_or_else(|| ParseError::expected("black or white to move", side))
}
