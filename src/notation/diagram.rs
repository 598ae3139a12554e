//! Boards drawn in text, eight rows with row 1 on top.

use super::board_line::symbol;
use crate::{Color, Position, Square};

/// A labelled board with dots on the legal squares, the disc counts and the side to move.
/// It has no blank line and no final line break, so a GTP reply can hold it.
pub(crate) fn diagram(position: &Position) -> String {
    let legal = position.board().moves();
    let mut text = String::from("  a b c d e f g h");
    for square in Square::all() {
        if square.column() == 0 {
            text += &format!("\n{}", square.row() + 1);
        }
        let mark = if legal.contains(square) { '.' } else { symbol(position.cell(square)) };
        text.extend([' ', mark]);
    }
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color));
    let side = match position.side_to_move() {
        Color::Black => "Black",
        Color::White => "White",
    };
    let state = match (position.is_over(), position.must_pass()) {
        (true, _) => ", but the game is over",
        (_, true) => ", and must pass",
        _ => "",
    };
    format!("{text}\nBlack (X) {black}, White (O) {white}\n{side} to move{state}")
}
