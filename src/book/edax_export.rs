//! Writes Edax's `book.dat`, so that its own checker finds nothing to fix.

use std::io::{self, Write};

use super::Book;
use super::edax::{Link, MAGIC, VALUE_AT, VERSION};
use super::entry::{Entry, Score};
use super::links::{Positions, Step};
use crate::board::Board;

const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const NO_LEAF: Link = [-127i8 as u8, NO_MOVE];
const HIGHEST_LEVEL: u8 = 60;

impl Book {
    /// Writes this book as Edax's `book.dat`, its scores rounded to whole discs.
    pub fn write_edax(&self, out: &mut impl Write) -> io::Result<()> {
        let (level, blocked) = (self.level(), self.blocked_positions()?);
        let entries = || self.entries().filter(|entry| self.has_move(entry));
        let boards = entries().map(|entry| entry.board).chain(blocked.iter().map(|it| it.0));
        let fewest_empties = boards.map(|board| board.empties().len()).min();
        let count = (entries().count() + blocked.len()) as u32;
        // Level, empty squares, the errors of midgame and endgame scores, verbosity; and the count.
        let numbers = [level.into(), fewest_empties.unwrap_or(60) + 1, 2, 1, 0, count];
        let numbers = numbers.map(u32::to_le_bytes);
        out.write_all(&[&MAGIC[..], &[VERSION, 0], &[0; 8], numbers.as_flattened()].concat())?;
        for entry in entries() {
            let (links, leaf) = self.links_and_leaf(&entry);
            let depth = self.fresh_leaf(&entry).map(|leaf| leaf.depth.min(HIGHEST_LEVEL));
            out.write_all(&position(
                entry.board,
                entry.value,
                depth.unwrap_or(level),
                &links,
                leaf,
            ))?;
        }
        // Edax keeps the positions in which the mover is blocked, where we step over them.
        for (board, value) in blocked {
            let (links, leaf) = match link(value, PASS) {
                _ if board.is_over() => (None, link(value, NO_MOVE)),
                pass if self.is_written(board.pass().canonical().0) => (Some(pass), NO_LEAF),
                pass => (None, pass),
            };
            out.write_all(&position(board, value, level, links.as_slice(), leaf))?;
        }
        Ok(())
    }

    /// The level at which Edax extends the book: the most common leaf depth. Solved leaves only
    /// break ties, since their depth is just their number of empty squares.
    fn level(&self) -> u8 {
        let mut counts = [(0usize, 0usize); HIGHEST_LEVEL as usize + 1];
        for (entry, leaf) in self.entries().filter_map(|entry| Some((entry, entry.leaf?))) {
            let (estimated, all) = &mut counts[usize::from(leaf.depth.min(HIGHEST_LEVEL))];
            *estimated += usize::from(u32::from(leaf.depth) < entry.board.empties().len());
            *all += 1;
        }
        (1..=HIGHEST_LEVEL).rev().max_by_key(|&depth| counts[usize::from(depth)]).unwrap_or(1)
    }

    /// Whether any move of a position has a score. Edax cannot hold one with only a value.
    fn has_move(&self, entry: &Entry) -> bool {
        entry.leaf.is_some() || self.scored_steps(entry.board, entry).next().is_some()
    }

    fn is_written(&self, canonical: Board) -> bool {
        self.find(canonical).is_some_and(|entry| self.has_move(&entry))
    }

    /// A link must lead to a position of the file, and there must be a leaf unless every move is a link.
    fn links_and_leaf(&self, entry: &Entry) -> (Vec<Link>, Link) {
        let fresh = self.fresh_leaf(entry).map(|leaf| link(leaf.score, leaf.square.index() as u8));
        let (mut links, mut leaves) = (Vec::new(), Vec::from_iter(fresh));
        for step in Step::all(entry.board) {
            if let Some(score) = self.linked_score(step) {
                let is_link = step.same_mover || self.is_written(step.board);
                let list = if is_link { &mut links } else { &mut leaves };
                list.push(link(score, step.square.index() as u8));
            }
        }
        let score = |&[score, _]: &Link| score as i8;
        let mut leaf = leaves.into_iter().max_by_key(score);
        if leaf.is_none() && links.len() < entry.board.moves().len() as usize {
            // Edax requires a leaf here, so demote the worst link. Edax relinks it and searches for
            // a new leaf.
            let worst = (0..links.len()).min_by_key(|&at| score(&links[at]));
            leaf = worst.map(|at| links.remove(at));
        }
        (links, leaf.unwrap_or(NO_LEAF))
    }

    #[cfg(any(test, fuzzing))]
    pub fn to_edax(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.write_edax(&mut file).expect("writing to memory succeeds");
        file
    }

    /// The positions after a link in which the mover is blocked, with their values.
    fn blocked_positions(&self) -> io::Result<Vec<(Board, Score)>> {
        let mut blocked = Vec::new();
        for step in self.entries().flat_map(|entry| Step::all(entry.board)) {
            if step.same_mover
                && let Some(score) = self.linked_score(step)
            {
                blocked.try_reserve(1)?;
                blocked.push((step.board.pass().canonical().0, -score));
            }
        }
        blocked.sort_unstable();
        blocked.dedup();
        Ok(blocked)
    }
}

fn link(score: Score, square: u8) -> Link {
    [score.discs().round() as i8 as u8, square]
}

fn position(board: Board, value: Score, level: u8, links: &[Link], leaf: Link) -> Vec<u8> {
    let mut bytes = board.to_le_bytes().to_vec();
    bytes.resize(VALUE_AT, 0);
    bytes.extend((value.discs().round() as i16).to_le_bytes().repeat(3));
    bytes.extend([links.len() as u8, level]);
    bytes.extend(links.iter().chain([&leaf]).flatten());
    bytes
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::board::Square;
    use crate::book::edax::{COUNT_AT, HEADER_LEN, LINK_COUNT_AT, POSITION_LEN};
    use crate::book::entry::Leaf;
    use crate::book::import::Importer;
    use crate::game::Game;
    use crate::storage::field;

    const BLACK_BLOCKED: &str = "d3c3b3b2f5a3a1c1";

    /// A book of positions with a value of 9, and a leaf where a square and a depth are given.
    fn book(positions: &[(&str, Option<(&str, u8)>)]) -> Book {
        let mut importer = Importer::default();
        for (moves, leaf) in positions {
            let board = moves.parse::<Game>().unwrap().position().board();
            let leaf = leaf.map(|(square, depth)| Leaf::new(square.parse().unwrap(), 9.0, depth));
            importer.add(board, Score::whole(9), leaf).unwrap();
        }
        importer.finish().unwrap()
    }

    /// The squares of each position's links and leaf. Asserts Edax's consistency rules on the way.
    fn checked(book: &Book) -> HashMap<Board, (Vec<u8>, u8)> {
        let (file, mut positions) = (book.to_edax(), HashMap::new());
        let mut rest = &file[HEADER_LEN..];
        while !rest.is_empty() {
            let end = POSITION_LEN + 2 * (usize::from(rest[LINK_COUNT_AT]) + 1);
            let mut squares: Vec<_> = rest[POSITION_LEN..end].chunks(2).map(|it| it[1]).collect();
            let leaf = squares.pop().unwrap();
            positions.insert(Entry::decode_board(rest), (squares, leaf));
            rest = &rest[end..];
        }
        assert_eq!(u32::from_le_bytes(field(&file, COUNT_AT)) as usize, positions.len());
        for (board, (links, leaf)) in &positions {
            let mut legal: Vec<_> = board.moves().into_iter().map(|it| it.index() as u8).collect();
            legal.extend((legal.is_empty() && !board.is_over()).then_some(PASS));
            assert!(links.iter().all(|link| legal.contains(link)) && !links.contains(leaf));
            assert!(legal.contains(leaf) || *leaf == NO_MOVE && links.len() == legal.len());
            for square in links.iter().map(|&link| Square::from_index(link.into())) {
                let next = square.map_or(board.pass(), |square| board.play(square));
                assert!(positions.contains_key(&next.canonical().0));
            }
        }
        positions
    }

    #[test]
    fn a_pass_is_a_link_only_if_a_move_after_it_is_known() {
        let before = (&BLACK_BLOCKED[..14], Some(("c1", 4)));
        let blocked = BLACK_BLOCKED.parse::<Game>().unwrap().position().board().canonical().0;
        assert_eq!(checked(&book(&[before, (BLACK_BLOCKED, None)]))[&blocked], (vec![], PASS));
        let after = book(&[before, (&format!("{BLACK_BLOCKED}pa"), Some(("e3", 4)))]);
        assert_eq!(checked(&after)[&blocked], (vec![PASS], NO_MOVE));
    }

    #[test]
    fn a_finished_game_has_no_move() {
        let positions = checked(&book(&[("d3c3b3d2e1d6d7e3", Some(("f3", 4)))]));
        let finished = positions.iter().find(|(board, _)| board.is_over());
        assert_eq!(finished.unwrap().1, &(vec![], NO_MOVE));
    }

    #[test]
    fn a_move_to_a_position_with_only_a_value_is_a_leaf() {
        assert_eq!(
            checked(&book(&[("f5", None), ("f5d6", None), ("f5f6", Some(("e6", 4)))])).len(),
            2
        );
    }

    #[test]
    fn the_level_is_the_depth_of_most_estimates() {
        let leaves =
            [("f5", "f4", 12), ("f5d6", "c3", 12), ("f5f6", "e6", 20), ("f5d6c5", "f4", 60)];
        let file =
            book(&leaves.map(|(moves, square, depth)| (moves, Some((square, depth))))).to_edax();
        assert_eq!(u32::from_le_bytes(field(&file, COUNT_AT - 20)), 12);
    }
}
