//! The traditional names of openings. A name belongs to a position, so it is found in any
//! orientation and by any order of moves.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::Board;
use crate::game::{Game, Position};

const TREE: &str = include_str!("../../assets/openings.txt");
const INDENT: usize = 2;

static NAMES: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
    let mut names = HashMap::new();
    let mut ancestors = vec![Board::START];
    for line in TREE.lines().filter(|line| !line.starts_with('#')) {
        let (moves, name) = line.split_once(": ").expect("a line has moves and a name");
        ancestors.truncate(1 + (moves.len() - moves.trim_start().len()) / INDENT);
        let board = moves.split_whitespace().fold(ancestors[ancestors.len() - 1], play_named);
        ancestors.push(board);
        names.insert(board.canonical().0, name);
    }
    names
});

fn play_named(board: Board, name: &str) -> Board {
    let square = board.moves().into_iter().find(|square| square.to_string() == name);
    board.play(square.expect("the named openings are legal"))
}

/// The name of exactly this position, such as `Tiger`.
pub(crate) fn position_name(position: &Position) -> Option<&'static str> {
    NAMES.get(&position.board().canonical().0).copied()
}

/// The name of the last named position that a game has passed through.
pub(crate) fn opening_name(game: &Game) -> Option<&'static str> {
    let earlier = game.turns().iter().map(|&(position, _)| position);
    earlier.chain([game.position()]).rev().find_map(|position| position_name(&position))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        let mut game = Game::default();
        for name in moves.split_whitespace() {
            let square = game.position().legal_squares().find(|at| at.to_string() == name);
            game.place(square.unwrap()).unwrap();
        }
        opening_name(&game)
    }

    #[test]
    fn every_line_names_a_position_of_its_own() {
        assert_eq!(NAMES.len(), TREE.lines().filter(|line| !line.starts_with('#')).count());
    }

    #[test]
    fn an_opening_is_named_in_all_four_orientations() {
        for moves in ["f5 d6 c3 d3 c4", "c4 e3 f6 e6 f5", "d3 c5 f6 f5 e6", "e6 f4 c3 c4 d3"] {
            assert_eq!(name(moves), Some("Tiger"), "{moves}");
        }
    }

    #[test]
    fn an_opening_is_named_through_a_transposition() {
        assert_eq!(name("f5 d6 c4 d3 c3"), Some("Tiger"));
    }

    #[test]
    fn a_game_keeps_its_last_name() {
        assert_eq!(name("f5"), None);
        assert_eq!(name("f5 d6 c3"), Some("Perpendicular"));
        assert_eq!(name("f5 d6 c3 d3 c4 f4 f6 f3"), Some("Comp'Oth"));
    }
}
