//! Book learning: adding a game to the book, so that the next one goes another way if it was lost.

use super::{Engine, Limits, Stop};
use crate::book::{Book, Editor, Leaf, LeafSearch};
use crate::game::{Color, Game, Move, Position};

/// A game is learned down to this many empty squares, where a solve proves how it stood.
const SOLVED_EMPTIES: u32 = 18;

impl Engine {
    /// The book with a game's positions in it, and their other moves searched to `depth`.
    pub(crate) fn learn(&mut self, book: Book, game: &Game, depth: u8) -> Book {
        let boards = game.positions().map(|position| position.board());
        let mut editor = Editor::for_additions(book);
        editor.add(boards.filter(|board| board.empties().len() >= SOLVED_EMPTIES));
        for request in editor.pending_searches(0) {
            let is_solved = request.board.empties().len() == SOLVED_EMPTIES;
            let depth = if is_solved { depth.max(SOLVED_EMPTIES as u8) } else { depth };
            editor.set_leaf(request, self.search_leaf(request, Limits::NONE.depth(depth.into())));
        }
        editor.into_book()
    }

    /// The limits must have a depth.
    pub(crate) fn search_leaf(&mut self, request: LeafSearch, limits: Limits) -> Leaf {
        let LeafSearch { board, excluded } = request;
        let position = Position::from_board(board, Color::Black);
        let limits = limits.excluding(excluded).direct();
        let depth = limits.depth.and_then(|it| it.try_into().ok()).expect("a leaf has a depth");
        let analysis = self.search(&position, &limits, &Stop::default(), &mut |_| {});
        let best = analysis.best_move().and_then(Move::square).filter(|&at| !excluded.contains(at));
        // Round to tenths of a disc: finer digits are noise, and make the file compress worse.
        let score = (analysis.score * 10.0).round() / 10.0;
        Leaf::new(best.expect("not every move is excluded"), score, depth)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::SquareSet;
    use crate::board::testing::{played_board, seeded};

    fn engine(book: Book) -> Engine {
        let mut engine = Engine::default();
        engine.style.set_book(book, None);
        (engine.style.seed, engine.style.book_margin) = (Some(1), 0.0);
        engine
    }

    fn choose(engine: &mut Engine, position: &Position, depth: u32) -> Move {
        engine.forget();
        let depth = if position.empties() <= SOLVED_EMPTIES { SOLVED_EMPTIES } else { depth };
        engine
            .choose_move(position, &Limits::NONE.depth(depth), &Stop::default(), &mut |_| {})
            .played
    }

    #[test]
    fn a_lost_game_is_not_played_again() {
        let (mut learner, mut opponent) = (engine(Book::default()), engine(Book::default()));
        let mut lost = HashSet::new();
        for _ in 0..5 {
            let mut game = Game::default();
            while let position = game.position()
                && !position.is_over()
            {
                let is_learner = position.side_to_move() == Color::Black;
                let (engine, depth) =
                    if is_learner { (&mut learner, 1) } else { (&mut opponent, 8) };
                game.play(choose(engine, &position, depth)).unwrap();
            }
            if game.position().final_score().unwrap() < 0 {
                assert!(lost.insert(game.moves().collect::<Vec<_>>()));
            }
            let book = learner.learn(learner.style.book().unwrap().clone(), &game, 1);
            learner.style.set_book(book, None);
        }
        assert!(lost.len() >= 3);
    }

    #[test]
    fn contempt_and_a_proven_loss_turn_the_choice_to_a_line_that_scores_less() {
        let root = played_board(&mut seeded(1), 21);
        let [linked, other, ..] = Vec::from_iter(root.moves())[..] else { panic!("one move") };
        let child = root.play(linked);
        let choice = |score: f64, depth, draw| {
            let mut editor = Editor::for_additions(Book::default());
            for (board, square, score, depth) in
                [(root, other, -2.5, 1), (child, child.moves().pop(), 0.0 - score, depth)]
            {
                editor.add([board]);
                let leaf = Leaf::new(square, score, depth);
                editor.set_leaf(LeafSearch { board, excluded: SquareSet::EMPTY }, leaf);
            }
            let mut engine = engine(editor.into_book());
            engine.style.draw_scores = [9.0, draw];
            choose(&mut engine, &Position::from_board(root, Color::White), 1)
        };
        let both = [linked, other].map(Move::Place);
        assert_eq!([choice(0.0, 1, -2.0), choice(0.0, 1, -3.0)], both);
        assert_eq!([choice(-2.0, 1, -3.0), choice(-2.0, 20, 0.0)], both);
    }
}
