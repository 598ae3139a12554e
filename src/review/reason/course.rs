//! A line with the position after each of its moves, and two such lines side by side.

use super::fact::{Fact, Reason};
use crate::board::{Board, Square, SquareSet};
use crate::game::{Color, Move, Position};
use crate::review::variation::Variation;
use crate::review::wording::spaced;

pub(super) struct Course<'a> {
    pub moves: &'a [Move],
    /// The start, and the position after each move.
    positions: Vec<Position>,
}

impl<'a> Course<'a> {
    fn new(line: &'a Variation) -> Self {
        let mut positions = vec![line.start];
        for &played in &line.moves {
            positions.push(positions[positions.len() - 1].play(played).expect("lines are legal"));
        }
        Self { moves: &line.moves, positions }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn first(&self) -> Square {
        self.square(0).expect("the player has a move")
    }

    /// The square of a move, counted from 0, unless it is a pass or beyond the line.
    pub fn square(&self, ply: usize) -> Option<Square> {
        self.moves.get(ply)?.square()
    }

    /// The board after so many moves, with `color`'s discs as the mover's.
    pub fn board(&self, color: Color, plies: usize) -> Board {
        self.positions[plies].with_side(color).board()
    }

    /// The plies at which it is `color`'s turn, including the one after the line's last move.
    pub fn turns(&self, color: Color) -> impl Iterator<Item = usize> + use<> {
        (usize::from(color != self.positions[0].side_to_move())..=self.len()).step_by(2)
    }

    /// The discs that `color` places, each with its ply.
    pub fn placements(&self, color: Color) -> impl Iterator<Item = (usize, Square)> {
        self.turns(color).filter_map(|ply| Some((ply, self.square(ply)?)))
    }

    /// The ply at which `color` plays a square.
    pub fn ply_of(&self, color: Color, square: Square) -> Option<usize> {
        self.placements(color).find(|&(_, at)| at == square).map(|(ply, _)| ply)
    }

    pub fn is_complete(&self) -> bool {
        self.positions[self.len()].is_over()
    }

    /// The first moves, for a sentence.
    pub fn quote(&self, plies: usize) -> String {
        spaced(&self.moves[..plies])
    }

    /// A fact that shows on the board after so many moves of this line.
    pub fn fact(
        &self,
        name: &'static str,
        least_balance: f64,
        (plies, squares): (usize, SquareSet),
        text: String,
    ) -> Fact {
        let (squares, line) = (squares.into_iter().collect(), self.moves[..plies].to_vec());
        Fact { reason: Reason { name, text, squares, line }, least_balance }
    }
}

pub(super) struct Pair<'a> {
    pub played: Course<'a>,
    pub best: Course<'a>,
    pub player: Color,
    /// The board before either, with the player to move.
    pub start: Board,
}

impl<'a> Pair<'a> {
    pub fn new(played: &'a Variation, best: &'a Variation) -> Self {
        let (player, start) = (played.player(), played.start.board());
        Self { played: Course::new(played), best: Course::new(best), player, start }
    }

    /// A measure of the played line, and of the best.
    pub fn each<T>(&self, measure: impl Fn(&Course) -> T) -> (T, T) {
        (measure(&self.played), measure(&self.best))
    }

    /// The names of the player and the opponent.
    pub fn titles(&self) -> (&'static str, &'static str) {
        (self.player.title(), (!self.player).title())
    }
}
