//! The game as GTP sees it: moves name their colour, and a pass may be sent, implied or repeated.

use std::collections::VecDeque;

use crate::game::{Color, Game, IllegalMove, Move, Position};

/// Several times the longest game. Only passes, repeated without end, go beyond it.
const MAX_UNDONE: usize = 1024;

/// The position, and those that `undo` returns to: one for each command that moved.
#[derive(Debug)]
pub(super) struct History {
    earlier: VecDeque<Position>,
    position: Position,
}

impl History {
    pub fn new(position: Position) -> Self {
        Self { earlier: VecDeque::new(), position }
    }

    /// The game as it stood before the move at `index`, from 0, or at its end if it is shorter.
    pub fn of_game(game: &Game, index: usize) -> Self {
        let mut positions = game.turns().iter().map(|&(before, _)| before);
        let earlier = positions.by_ref().take(index).collect();
        Self { earlier, position: positions.next().unwrap_or(game.position()) }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The position with `color` to move. It is out of turn only if both sides can move: a blocked
    /// side may always pass, and its opponent may move without waiting for that pass.
    pub fn turn_of(&self, color: Color) -> Result<Position, IllegalMove> {
        let position = self.position;
        if position.side_to_move() != color && position.can_move(!color) && position.can_move(color)
        {
            return Err(IllegalMove::OutOfTurn(color));
        }
        Ok(position.with_side(color))
    }

    pub fn play(&mut self, color: Color, played: Move) -> Result<(), IllegalMove> {
        let turn = self.turn_of(color)?;
        let next = match played {
            // Controllers that know no Othello end a game with two passes.
            Move::Pass if turn.is_over() => turn.with_side(!color),
            _ => turn.play(played)?,
        };
        if self.earlier.len() == MAX_UNDONE {
            self.earlier.pop_front();
        }
        self.earlier.push_back(self.position);
        self.position = next;
        Ok(())
    }

    /// Takes back one `play`, if there was one.
    pub fn undo(&mut self) -> Option<()> {
        self.position = self.earlier.pop_back()?;
        Some(())
    }
}
