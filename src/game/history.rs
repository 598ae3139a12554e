//! A game: a start and the legal moves played from it.

use super::{IllegalMove, Move, Position};
use crate::board::Square;

/// A starting position and the moves played from it, passes included.
///
/// ```
/// use outflank::{Game, Position, Square};
/// let mut game = Game::default();
/// game.place(Square::new(5, 4).unwrap())?;
/// assert_eq!(game.undo().unwrap().to_string(), "f5");
/// assert_eq!(game.position(), Position::START);
/// # Ok::<(), outflank::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Each move, with the position in which it was played.
    turns: Vec<(Position, Move)>,
    position: Position,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { turns: Vec::new(), position: start }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.turns.first().map_or(self.position, |&(start, _)| start)
    }

    /// The position after the last move. A blocked side stays to move until it passes.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.turns.iter().map(|&(_, played)| played)
    }

    /// Each move, with the position in which it was played.
    pub(crate) fn turns(&self) -> &[(Position, Move)] {
        &self.turns
    }

    /// The same without the passes.
    pub(crate) fn placements(&self) -> impl Iterator<Item = (Position, Square)> {
        self.turns.iter().filter_map(|&(position, played)| Some((position, played.square()?)))
    }

    /// Every position of the game, from its start to its end.
    pub(crate) fn positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.turns.iter().map(|&(position, _)| position).chain([self.position])
    }

    /// Plays a move for the side to move. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let next = self.position.play(played)?;
        self.turns.push((self.position, played));
        self.position = next;
        Ok(())
    }

    /// Places a disc, after a pass if one is forced. A refused move changes nothing.
    pub fn place(&mut self, square: Square) -> Result<(), IllegalMove> {
        let mover = self.position.after_forced_pass();
        let next = mover.play(square.into())?;
        if mover != self.position {
            self.turns.push((self.position, Move::Pass));
        }
        self.turns.push((mover, square.into()));
        self.position = next;
        Ok(())
    }

    /// Takes back the last move or pass, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (before, played) = self.turns.pop()?;
        self.position = before;
        Some(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Color;

    fn square(name: &[u8]) -> Square {
        Square::new(name[0] - b'a', name[1] - b'1').unwrap()
    }

    fn game(transcript: &str) -> Game {
        let mut game = Game::default();
        transcript.as_bytes().chunks(2).for_each(|name| game.place(square(name)).unwrap());
        game
    }

    #[test]
    fn a_pass_is_legal_exactly_when_blocked() {
        assert_eq!(Game::default().play(Move::Pass), Err(IllegalMove::CannotPass(Color::Black)));
        let mut blocked = game("d3c3b3b2f5a3a1c1");
        assert!(blocked.position().must_pass());
        assert_eq!(blocked.play(Move::Pass), Ok(()));
        assert_eq!(blocked.position().side_to_move(), Color::White);
    }

    #[test]
    fn a_silent_pass_is_recorded_only_with_a_legal_move() {
        let mut played = game("d3c3b3b2f5a3a1c1");
        let before = played.clone();
        assert_eq!(played.place(square(b"h8")), Err(IllegalMove::NoFlips(square(b"h8"))));
        assert_eq!(played.place(square(b"a1")), Err(IllegalMove::Occupied(square(b"a1"))));
        assert_eq!(played, before);
        played.place(square(b"e3")).unwrap();
        assert_eq!([played.undo(), played.undo()], [Some(square(b"e3").into()), Some(Move::Pass)]);
        assert_eq!(played, before);
    }

    #[test]
    fn empty_squares_go_to_the_winner() {
        let mut wipeout = game("d3c3b3d2e1d6d7e3f4");
        assert_eq!(wipeout.position().final_score(), Some(64));
        assert_eq!(wipeout.play(Move::Pass), Err(IllegalMove::GameOver));
        assert_eq!(game("f5").position().final_score(), None);
    }

    #[test]
    fn a_draw_awards_no_empty_squares() {
        let cell = |at: Square| match at.index() {
            0 => Some(Color::Black),
            63 => Some(Color::White),
            _ => None,
        };
        assert_eq!(Position::from_cells(cell, Color::White).final_score(), Some(0));
    }
}
