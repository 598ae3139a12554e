//! Moves as numbers.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use outflank::{Move, Square};

use crate::error::{OutflankStatus, Result, c_string, give, invalid};
use crate::text::borrowed;

/// A square from 0 to 63, OUTFLANK_PASS or OUTFLANK_NO_MOVE.
pub type OutflankMove = i32;

pub const OUTFLANK_PASS: i32 = 64;
pub const OUTFLANK_NO_MOVE: i32 = -1;

pub fn number(played: Move) -> OutflankMove {
    played.square().map_or(OUTFLANK_PASS, |square| (square.row() * 8 + square.column()).into())
}

pub fn numbered(number: OutflankMove) -> Result<Move> {
    match number {
        OUTFLANK_PASS => Ok(Move::Pass),
        0..OUTFLANK_PASS => {
            Ok(Square::new(number as u8 % 8, number as u8 / 8).expect("it is below 64").into())
        }
        _ => Err(invalid(format!("a move is from 0 to 63, or 64 for a pass, not {number}"))),
    }
}

/// A move's name, such as "f5" or "pass". Any other number gives "".
#[unsafe(no_mangle)]
pub extern "C" fn outflank_move_name(r#move: OutflankMove) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        (0..=OUTFLANK_PASS).flat_map(numbered).map(|it| c_string(&it.to_string())).collect()
    });
    NAMES.get(r#move as usize).map_or(c"".as_ptr(), |name| name.as_ptr())
}

/// Reads a move's name, in either case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_move_parse(
    name: *const c_char,
    r#move: *mut OutflankMove,
) -> OutflankStatus {
    unsafe { give(r#move, || Ok(number(borrowed(name, "name")?.parse()?))) }
}
