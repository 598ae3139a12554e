//! The rules.

use std::ffi::c_char;

use outflank::notation::Record;
use outflank::{Color, Game, Move, Position, opening_name, xot_opening};

use crate::error::{
    Failure, OutflankStatus, Result, boxed, give, give_pointer, guard, invalid, required,
};
use crate::moves::{OutflankMove, number, numbered};
use crate::text::{borrowed, owned};

/// A start and the moves played from it, with all that its file says about it.
#[derive(Clone)]
pub struct OutflankGame {
    pub(crate) game: Game,
    /// The record as it was read. Its `game` is never changed, so a move that is undone and played
    /// again gets its comments back.
    pub(crate) stored: Record,
    /// A result that the caller has set stays. One that was read holds only for the moves read.
    pub(crate) is_result_set: bool,
}

impl From<Record> for OutflankGame {
    fn from(stored: Record) -> Self {
        Self { game: stored.game.clone(), stored, is_result_set: false }
    }
}

/// What a board shows of a game.
#[repr(C)]
pub struct OutflankState {
    /// Black's discs.
    pub black: u64,
    /// White's discs.
    pub white: u64,
    /// The squares that the side to move may play. With none, it must pass or the game is over.
    pub legal: u64,
    /// The moves so far, passes included.
    pub move_count: usize,
    /// Black's margin once the game is over, and until then 0.
    pub final_score: i32,
    /// A blocked side stays to move until it passes.
    pub black_to_move: bool,
    pub must_pass: bool,
    pub is_over: bool,
}

impl OutflankGame {
    pub(crate) fn record(this: Option<&Self>) -> Result<Record> {
        let Self { game, mut stored, is_result_set } = required(this, "game")?.clone();
        if game != stored.game && !is_result_set {
            stored.forget_result();
        }
        stored.set_game(game);
        Ok(stored)
    }

    pub(crate) fn position(this: Option<&Self>) -> Result<Position> {
        Ok(required(this, "game")?.game.position())
    }

    /// The game after a move, and the discs that the move flips.
    fn after(&self, number: OutflankMove) -> Result<(Game, u64)> {
        let mut game = self.game.clone();
        match numbered(number)? {
            Move::Place(square) => game.place(square)?,
            Move::Pass => game.play(Move::Pass)?,
        }
        let [(black, white), (black_after, white_after)] =
            [&self.game, &game].map(|it| discs(it.position()));
        Ok((game, (black & white_after) | (white & black_after)))
    }
}

/// Black's discs, and White's.
fn discs(position: Position) -> (u64, u64) {
    let (mover, opponent) = position.bitboards();
    if position.side_to_move() == Color::Black { (mover, opponent) } else { (opponent, mover) }
}

fn handle(game: Game) -> *mut OutflankGame {
    boxed(Record::from(game).into())
}

/// Makes a game from a transcript such as "f5d6c3", a board line, or a board line and the moves
/// from it. NULL and "" give the usual start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_new(
    text: *const c_char,
    game: *mut *mut OutflankGame,
) -> OutflankStatus {
    unsafe {
        give_pointer(game, || {
            let text = if text.is_null() { "" } else { borrowed(text, "text")? };
            Ok(handle(if text.is_empty() { Game::default() } else { text.parse()? }))
        })
    }
}

/// Makes a game that starts with these discs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_from_bitboards(
    black: u64,
    white: u64,
    black_to_move: bool,
    game: *mut *mut OutflankGame,
) -> OutflankStatus {
    let start = match black_to_move {
        true => Position::from_bitboards(black, white, Color::Black),
        false => Position::from_bitboards(white, black, Color::White),
    };
    let start = start.ok_or_else(|| invalid("the bitboards share a square"));
    unsafe { give_pointer(game, || Ok(handle(Game::new(start?)))) }
}

/// Makes a game of eight moves that leave it even. The seed chooses among such openings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_xot(
    seed: u64,
    game: *mut *mut OutflankGame,
) -> OutflankStatus {
    unsafe { give_pointer(game, || Ok(handle(xot_opening(seed)))) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_copy(
    game: Option<&OutflankGame>,
    copy: *mut *mut OutflankGame,
) -> OutflankStatus {
    unsafe { give_pointer(copy, || Ok(boxed(required(game, "game")?.clone()))) }
}

#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_free(game: Option<Box<OutflankGame>>) {
    drop(game);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_state(
    game: Option<&OutflankGame>,
    state: *mut OutflankState,
) -> OutflankStatus {
    let read = || {
        let game = &required(game, "game")?.game;
        let position = game.position();
        let (black, white) = discs(position);
        Ok(OutflankState {
            black,
            white,
            legal: position.legal_bitboard(),
            move_count: game.moves().len(),
            final_score: position.final_score().unwrap_or(0),
            black_to_move: position.side_to_move() == Color::Black,
            must_pass: position.must_pass(),
            is_over: position.is_over(),
        })
    };
    unsafe { give(state, read) }
}

/// Plays a move, after a pass if one is forced. `flipped`, which may be NULL, gets the discs that
/// it turns over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_play(
    game: Option<&mut OutflankGame>,
    r#move: OutflankMove,
    flipped: *mut u64,
) -> OutflankStatus {
    let play = || {
        let game = required(game, "game")?;
        let (after, flips) = game.after(r#move)?;
        game.game = after;
        Ok(flips)
    };
    unsafe { give(if flipped.is_null() { &mut 0 } else { flipped }, play) }
}

/// The discs that a legal move would turn over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_flips(
    game: Option<&OutflankGame>,
    r#move: OutflankMove,
    flipped: *mut u64,
) -> OutflankStatus {
    unsafe { give(flipped, || Ok(required(game, "game")?.after(r#move)?.1)) }
}

/// Takes back the last move or pass.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_game_undo(game: Option<&mut OutflankGame>) -> OutflankStatus {
    guard(|| {
        let undone = required(game, "game")?.game.undo();
        undone.map(drop).ok_or(Failure(OutflankStatus::IllegalMove, "no move to take back".into()))
    })
}

/// The move at an index, counted from 0 with the passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_move(
    game: Option<&OutflankGame>,
    index: usize,
    r#move: *mut OutflankMove,
) -> OutflankStatus {
    let find = || {
        let played = required(game, "game")?.game.moves().nth(index);
        played.map(number).ok_or_else(|| invalid(format!("the game has no move {index}")))
    };
    unsafe { give(r#move, find) }
}

/// The traditional name of the opening, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_opening(
    game: Option<&OutflankGame>,
    name: *mut *mut c_char,
) -> OutflankStatus {
    let find = || Ok(owned(opening_name(&required(game, "game")?.game).unwrap_or_default()));
    unsafe { give_pointer(name, find) }
}
