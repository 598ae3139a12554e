//! The traditional names of openings. A name belongs to a position, so it is found in any
//! orientation and by any order of moves.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::Board;
use crate::game::Game;
use crate::notation::transcript;

const TREE: &str = include_str!("../../assets/openings.txt");
const INDENT: usize = 2;

/// Each opening's names, with ` / ` between them, and its moves.
static OPENINGS: LazyLock<Vec<(&str, Game)>> = LazyLock::new(|| {
    let (mut openings, mut ancestors) = (Vec::new(), vec![Game::default()]);
    for line in TREE.lines().filter(|line| !line.starts_with('#')) {
        let (moves, name) = line.split_once(": ").expect("a line has moves and a name");
        ancestors.truncate(1 + (moves.len() - moves.trim_start().len()) / INDENT);
        let mut game = ancestors[ancestors.len() - 1].clone();
        transcript::extend(&mut game, moves).expect("the named openings are legal");
        openings.push((name, game.clone()));
        ancestors.push(game);
    }
    openings
});

static NAMES: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
    OPENINGS.iter().map(|(name, game)| (game.position().board().canonical().0, *name)).collect()
});

/// The names that contain any word of `text`, or all names if none does.
#[cfg(feature = "cli")]
pub(crate) fn openings_like(text: &str) -> Vec<&'static str> {
    let (names, words) = (OPENINGS.iter().map(|&(name, _)| name), text.to_lowercase());
    let is_like = |name: &&str| words.split_whitespace().any(|it| name.to_lowercase().contains(it));
    let like: Vec<_> = names.clone().filter(is_like).collect();
    if like.is_empty() { names.collect() } else { like }
}

/// The moves of an opening, by any of its names. Case, spaces and punctuation do not matter.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn named_opening(wanted: &str) -> Option<Game> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_it = |names: &str| names.split('/').chain([names]).any(|it| plain(it) == plain(wanted));
    OPENINGS.iter().find(|(names, _)| is_it(names)).map(|(_, game)| game.clone())
}

/// The traditional name of a game's opening: that of the last named position that it has passed
/// through, in any orientation and by any order of moves.
///
/// ```
/// assert_eq!(outflank::opening_name(&"f5d6c3d3c4".parse()?), Some("Tiger"));
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
pub fn opening_name(game: &Game) -> Option<&'static str> {
    game.positions().rev().find_map(|position| NAMES.get(&position.board().canonical().0)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        opening_name(&moves.parse().unwrap())
    }

    #[test]
    fn every_line_names_a_position_of_its_own() {
        assert_eq!(NAMES.len(), TREE.lines().filter(|line| !line.starts_with('#')).count());
    }

    #[test]
    fn every_name_leads_to_its_opening() {
        for &(names, _) in OPENINGS.iter() {
            for name in names.split(" / ").chain([names]) {
                assert_eq!(named_opening(name).and_then(|game| opening_name(&game)), Some(names));
            }
        }
        assert_eq!(named_opening("rose bill").unwrap().to_string(), "f5d6c3d3c4f4c5b3c2");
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
