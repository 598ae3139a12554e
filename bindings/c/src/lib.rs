//! outflank as a C library. cbindgen turns the public items and their comments into
//! `include/outflank.h`, whose head has the rules for errors, ownership and threads.
//!
//! Pointers arrive as references and boxes, and each may be null, so each is an `Option`.

// Every function has one condition for safety: its pointers are null or valid.
#![allow(clippy::missing_safety_doc)]

mod analysis;
mod engine;
mod error;
mod formats;
mod game;
mod moves;
mod search;
mod text;

use std::ffi::c_char;

pub const OUTFLANK_LEVEL_EASY: u32 = 2;
pub const OUTFLANK_LEVEL_MEDIUM: u32 = 5;
pub const OUTFLANK_LEVEL_HARD: u32 = 8;
pub const OUTFLANK_LEVEL_MAX: u32 = 10;

/// For `lines` in OutflankOptions: more than any position has moves.
pub const OUTFLANK_ALL_MOVES: u32 = 64;

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn outflank_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
