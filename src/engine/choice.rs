//! Choosing the move to play in a game: from the book, at a level, or by the best of a search.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::level::Skill;
use super::{Analysis, Engine, Limits, Stop};
use crate::game::{Move, Position};
use crate::search::short_wipeout;

/// At the start, a book move at the edge of the margin is played `exp(-BOOK_PREFERENCE)` times as
/// often as the best, so that variety costs little.
const BOOK_PREFERENCE: f64 = 2.0;
/// The preference doubles every this many moves. Games have diverged by then, and small losses
/// would add up along a long line.
const PREFERENCE_DOUBLING_MOVES: f64 = 8.0;

/// The move that [`Engine::choose_move`] has chosen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A legal move, or a pass if the game is over.
    pub played: Move,
    /// In discs for the mover. A pass, an only move and a repertoire's move have none.
    pub score: Option<f64>,
    /// The positions visited: none for a book move.
    pub nodes: u64,
}

impl Engine {
    /// The move to play at the engine's [level](Self::set_level): a pass, an only move or a book
    /// move at once, and otherwise the result of a search, as in [`Self::search`].
    ///
    /// [`Level::MAX`](super::Level::MAX) searches until a limit is reached, so it needs one. A
    /// lower level has a depth of its own and ignores the time.
    ///
    /// ```
    /// use outflank::{Engine, Game, Level, Limits, Stop};
    /// let (mut engine, mut game) = (Engine::default(), Game::default());
    /// engine.set_level(Level::EASY);
    /// while !game.position().is_over() {
    ///     let (position, stop) = (game.position(), Stop::default());
    ///     game.play(engine.choose_move(&position, &Limits::NONE, &stop, &mut |_| {}).played)?;
    /// }
    /// # Ok::<(), outflank::IllegalMove>(())
    /// ```
    pub fn choose_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Choice {
        let board = position.board();
        if board.moves().len() < 2 {
            let played = position.legal_squares().next().map_or(Move::Pass, Move::Place);
            return Choice { played, score: None, nodes: 0 };
        }
        let skill = self.style.level.skill();
        let known = match skill.is_none_or(|skill| skill.knows_book(board)) {
            true => self.book_choice(position),
            false => self.repertoire_choice(position),
        };
        if let Some(choice) = known {
            return choice;
        }
        if let Some(skill) = skill {
            return self.choose_with(skill, position, limits, stop, progress);
        }
        let analysis = self.search(position, limits, stop, progress);
        let played = analysis.best_move().expect("the mover has a move");
        Choice { played, score: Some(analysis.score), nodes: analysis.nodes }
    }

    fn repertoire_choice(&self, position: &Position) -> Option<Choice> {
        let moves = self.style.repertoire_moves(position);
        let &square = moves.choose(&mut self.style.rng(position.board()))?;
        Some(Choice { played: square.into(), score: None, nodes: 0 })
    }

    /// A move from the repertoire or the book. `None` if a short wipeout is near: the book's
    /// searches may have missed it, so the engine searches instead.
    pub(crate) fn book_choice(&self, position: &Position) -> Option<Choice> {
        if let Some(choice) = self.repertoire_choice(position) {
            return Some(choice);
        }
        let (board, margin) = (position.board(), self.style.book_margin);
        let draw = self.style.draw_scores[position.side_to_move().index()];
        let mut logits = self.style.book()?.preferences(board, draw);
        let best = logits.iter().map(|&(_, worth)| worth).reduce(f64::max)?;
        logits.retain(|&(_, worth)| worth >= best - margin);
        let moves = f64::from(Position::START.empties().saturating_sub(position.empties()));
        let preference = BOOK_PREFERENCE * (moves / PREFERENCE_DOUBLING_MOVES).exp2();
        let chosen = softmax_sample(&logits, margin / preference, &mut self.style.rng(board));
        let next = board.play(chosen.square);
        if short_wipeout(board).or_else(|| short_wipeout(next)).is_some() {
            return None;
        }
        Some(Choice { played: chosen.square.into(), score: Some(chosen.score), nodes: 0 })
    }

    /// One thread and a fresh table make the choice the same on any machine.
    fn choose_with(
        &mut self,
        skill: Skill,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Choice {
        let board = position.board();
        let threads = std::mem::replace(&mut self.resources.threads, 1);
        let analysis = self.search_afresh(position, &skill.limits(board, limits), stop, progress);
        self.resources.threads = threads;
        let logits = skill.logits(board, &analysis.lines);
        let line = softmax_sample(&logits, skill.temperature, &mut self.style.rng(board));
        Choice { played: line.first_move(), score: Some(line.score), nodes: analysis.nodes }
    }
}

/// Samples an option from the softmax of the logits at a temperature.
fn softmax_sample<T: Copy>(logits: &[(T, f64)], temperature: f64, rng: &mut impl Rng) -> T {
    let greatest = logits.iter().map(|&(_, logit)| logit).fold(f64::MIN, f64::max);
    let temperature = temperature.max(f64::MIN_POSITIVE);
    let weight = |&(_, logit): &(T, f64)| ((logit - greatest) / temperature).exp();
    logits.choose_weighted(rng, weight).expect("the greatest logit weighs 1").0
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::time::Duration;

    use super::*;
    use crate::board::testing::{is_wiped_out, played_board, seeded, traps};
    use crate::board::{Board, Square, SquareSet};
    use crate::book::{Book, Editor, Leaf, LeafSearch};
    use crate::game::Color;

    fn engine(level: &str, seed: u64) -> Engine {
        let mut engine = Engine::default();
        engine.set_hash_mb(1).unwrap();
        (engine.style.level, engine.style.seed) = (level.parse().unwrap(), Some(seed));
        engine
    }

    fn choose(engine: &mut Engine, position: &Position, limits: Limits) -> Choice {
        engine.choose_move(position, &limits, &Stop::default(), &mut |_| {})
    }

    fn self_play(engine: &mut Engine, limits: Limits, moves: usize) -> Vec<Move> {
        let mut position = Position::START;
        let play = |_| {
            let played = choose(engine, &position, limits).played;
            position = position.play(played).ok()?;
            Some(played)
        };
        (0..moves).map_while(play).collect()
    }

    #[test]
    fn twenty_seeds_give_twelve_openings() {
        for level in ["easy", "medium", "hard", "max"] {
            let opening = |seed| self_play(&mut engine(level, seed), Limits::NONE.depth(2), 10);
            let openings: HashSet<_> = (0..20).map(opening).collect();
            assert!(openings.len() >= 12, "{level}: {}", openings.len());
        }
    }

    #[test]
    fn a_seeded_game_repeats_whatever_the_clock_the_threads_and_the_past() {
        let game = self_play(&mut engine("7", 1), Limits::NONE, 70);
        let mut other = engine("7", 1);
        other.set_threads(2).unwrap();
        other.analyze(&Position::START, &Limits::NONE.depth(8));
        assert_eq!(self_play(&mut other, Limits::NONE.movetime(Duration::ZERO), 70), game);
        assert_eq!(other.threads(), 2);
        assert_ne!(self_play(&mut engine("7", 2), Limits::NONE, 70), game);
    }

    #[test]
    fn without_a_seed_one_engine_plays_different_games() {
        let mut engine = engine("easy", 0);
        engine.style.seed = None;
        let [first, second] = [(); 2].map(|()| self_play(&mut engine, Limits::NONE, 70));
        assert_ne!(first, second);
    }

    #[test]
    fn the_weakest_level_gives_no_corner_that_its_best_move_would_keep() {
        let (mut rng, mut engine, mut tempted) = (seeded(3), engine("1", 0), 0);
        for _ in 0..300 {
            let board = played_board(&mut rng, 30);
            let position = Position::from_board(board, Color::Black);
            let gives = |square: Square| board.play(square).moves().intersects(SquareSet::CORNERS);
            let best = engine.analyze(&position, &Limits::NONE.depth(1).lines(usize::MAX));
            let played = choose(&mut engine, &position, Limits::NONE).played.square().unwrap();
            if !gives(best.best_move().and_then(Move::square).unwrap()) {
                assert!(!gives(played) || SquareSet::CORNERS.contains(played));
                tempted += usize::from(position.legal_squares().any(gives));
            }
        }
        assert!(tempted > 20);
    }

    /// Takes corners, shuns the squares next to an empty one, and otherwise flips all it can.
    fn beginner_move(board: Board, rng: &mut impl Rng) -> Option<Square> {
        let corners = board.empties() & SquareSet::CORNERS;
        let risky = corners | corners.neighbours();
        let liking = |&square: &Square| {
            let is_corner = SquareSet::CORNERS.contains(square);
            (is_corner, !risky.contains(square), board.flips(square).len(), rng.random::<u8>())
        };
        board.moves().into_iter().max_by_key(liking)
    }

    #[test]
    fn a_beginner_often_beats_easy_and_seldom_medium() {
        let wins_in_100 = |level| {
            let (mut engine, mut rng) = (engine(level, 0), seeded(5));
            let is_won = |&game: &u64| {
                engine.style.seed = Some(game);
                let mut position = Position::START;
                let beginner = [Color::Black, Color::White][game as usize % 2];
                while !position.is_over() {
                    let played = if position.side_to_move() == beginner {
                        beginner_move(position.board(), &mut rng).map_or(Move::Pass, Move::Place)
                    } else {
                        choose(&mut engine, &position, Limits::NONE).played
                    };
                    position = position.play(played).unwrap();
                }
                position.discs(beginner) > position.discs(!beginner)
            };
            (0..100).filter(is_won).count()
        };
        let wins = ["easy", "medium"].map(wins_in_100);
        assert!(wins[0] >= 33 && wins[1] <= 20, "{wins:?}");
    }

    #[test]
    fn book_moves_stay_within_the_margin_and_need_no_search() {
        let after_f5 = Position::START.play(Square::new(5, 4).unwrap().into()).unwrap();
        let mut engine = engine("max", 0);
        let known = engine.style.book().unwrap().moves(after_f5.board());
        let mut scores = |margin| {
            let mut scores = Vec::new();
            for seed in 0..100 {
                (engine.style.seed, engine.style.book_margin) = (Some(seed), margin);
                let choice = choose(&mut engine, &after_f5, Limits::NONE);
                assert_eq!(choice.nodes, 0);
                scores.push(choice.score.unwrap());
            }
            scores
        };
        assert!(scores(0.0).iter().all(|&score| score == known[0].score));
        assert!(scores(128.0).contains(&known[2].score));
        engine.style.use_book = false;
        assert_ne!(choose(&mut engine, &after_f5, Limits::NONE.depth(1)).nodes, 0);
    }

    #[test]
    fn a_book_move_that_allows_or_misses_a_wipeout_is_not_played() {
        let mut engine = engine("max", 0);
        for trap in traps(&mut seeded(6), [3.0, 0.3], 8, 5).take(8) {
            let fatal =
                trap.before.moves().into_iter().find(|&at| trap.before.play(at) == trap.board);
            let is_slow = |&at: &Square| !is_wiped_out(trap.board.play(at), trap.plies - 1);
            for (board, square) in
                [(trap.before, fatal), (trap.board, trap.board.moves().into_iter().find(is_slow))]
            {
                let Some(square) = square.filter(|_| board.moves().len() > 1) else { continue };
                let mut editor = Editor::new(Book::default(), 1);
                editor.add([board]);
                editor.set_leaf(
                    LeafSearch { board, excluded: SquareSet::EMPTY },
                    Leaf::new(square, 63.0, 1),
                );
                editor.back_up();
                assert!(editor.book().moves(board).iter().any(|known| known.square == square));
                engine.read_book(&editor.book().encode()[..]).unwrap();
                let choice = choose(
                    &mut engine,
                    &Position::from_board(board, Color::Black),
                    Limits::NONE.depth(8),
                );
                assert!(choice.played != square.into() || choice.score == Some(-64.0), "{trap:?}");
            }
        }
    }
}
