//! An opening explorer: what people played from a position, and how their games ended.

mod exploration;
mod filter;
mod games;
mod index;
#[cfg(feature = "cli")]
mod sieve;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use exploration::{ExampleGame, Exploration, ExploredMove, VariationMove};
use filter::DateFit;
pub use filter::GameFilter;
use games::Games;
use index::{Index, Visit};
#[cfg(feature = "cli")]
pub(crate) use sieve::{Doubts, Sieve};

use crate::board::{Square, SquareSet, Symmetry};
use crate::game::{Color, Game, Move, Position};
use crate::notation::Record;
use crate::system::memory::push_sparingly;
#[cfg(feature = "cli")]
use crate::system::memory::{Shortage, check_growth};

/// How many example games each move has.
const EXAMPLES: usize = 3;

/// A collection of games, searched by position. A position is found in any orientation and by any
/// order of moves, to the end of the game. Each game takes about 300 bytes.
///
/// ```
/// use outflank::{Explorer, Game, GameFilter};
/// let mut explorer = Explorer::default();
/// for moves in ["f5d6c3", "c4e3f6", "f5f6"] {
///     explorer.add(&moves.parse::<Game>()?.into());
/// }
/// let found = explorer.explore(&"f5".parse::<Game>()?.position(), &GameFilter::default());
/// assert_eq!((found.moves[0].played.to_string(), found.moves[0].games), ("d6".to_owned(), 2));
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    games: Games,
    index: Index,
    /// Each variation of a record, from the position in which it begins.
    variations: Index,
    /// The id of each variation's game.
    variation_games: Vec<usize>,
}

impl Explorer {
    pub(crate) const BYTES_PER_GAME: usize = 300;

    /// Adds a game. One that is added twice counts twice.
    pub fn add(&mut self, record: &Record) {
        for line in record.commentary.lines() {
            self.variations.push(&line.game);
            push_sparingly(&mut self.variation_games, self.games.len());
        }
        self.games.push(record);
        self.index.push(&record.game);
    }

    /// Adds a game, unless memory is running out.
    #[cfg(feature = "cli")]
    pub(crate) fn try_add(&mut self, record: &Record) -> Result<(), Shortage> {
        let rows = self.len() + self.variation_games.len();
        let mut added = rows..=rows + record.commentary.lines().len();
        added.try_for_each(|rows| check_growth(rows, rows * Self::BYTES_PER_GAME, 0))?;
        self.add(record);
        Ok(())
    }

    /// How many games have been added.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What was played in a position, in the games that pass the filter.
    pub fn explore(&self, position: &Position, filter: &GameFilter) -> Exploration {
        let has_player = filter.player_test(&self.games);
        let fit = |id| match has_player(id) {
            true => filter.date_fit(self.games.facts(id).date),
            false => DateFit::Outside,
        };
        let mut candidates = Candidate::all(position);
        let variations = self.variations_at(position, &candidates, |id| fit(id).counts());
        let (mut games, mut ambiguous_dates, must_pass) = (0, 0, position.must_pass());
        let may_count = |id| !matches!(fit(id), DateFit::Outside | DateFit::Unknown);
        for Visit { row: id, mover, next } in self.index.visits(position, may_count) {
            if fit(id) == DateFit::Ambiguous {
                ambiguous_dates += 1;
                continue;
            }
            games += 1;
            if let Some(place) = Candidate::place(&candidates, next) {
                candidates[place].count(&self.games, id, if must_pass { !mover } else { mover });
            }
        }
        let played = candidates.into_iter().filter(|candidate| candidate.tally.games > 0);
        let mut moves: Vec<_> = played.map(|candidate| self.finish(candidate, position)).collect();
        moves.sort_by_key(|it| Reverse(it.games));
        Exploration { position: *position, games, moves, variations, ambiguous_dates }
    }

    fn variations_at(
        &self,
        position: &Position,
        candidates: &[Candidate],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<VariationMove> {
        let mut moves: Vec<_> = candidates
            .iter()
            .map(|it| VariationMove { played: it.tally.played, lines: 0 })
            .collect();
        for visit in self.variations.visits(position, |row| is_wanted(self.variation_games[row])) {
            Candidate::place(candidates, visit.next)
                .into_iter()
                .for_each(|it| moves[it].lines += 1);
        }
        moves.retain(|it| it.lines > 0);
        moves.sort_by_key(|it| Reverse(it.lines));
        moves
    }

    /// How many games reached a position.
    pub(crate) fn count(&self, position: &Position) -> usize {
        self.index.visits(position, |_| true).count()
    }

    fn finish(&self, candidate: Candidate, position: &Position) -> ExploredMove {
        // Of moves that are images of each other, name the one that the newest game has.
        let newest = self.index.game(candidate.newest[0]);
        let as_played = newest.turns().iter().find(|(before, _)| before == position);
        let played = as_played.map_or(candidate.tally.played, |&(_, played)| played);
        let next = position.play(played).expect("the move is one of this position");
        let example =
            |&id: &usize| self.games.example(id, turned(self.index.game(id), position, &next));
        ExploredMove {
            played,
            examples: candidate.newest.iter().map(example).collect(),
            ..candidate.tally
        }
    }
}

/// A legal move while its games are counted.
struct Candidate {
    /// Its own, and those of its mirror images.
    squares: SquareSet,
    tally: ExploredMove,
    newest: Vec<usize>,
}

impl Candidate {
    fn all(position: &Position) -> Vec<Self> {
        let moves = position.legal_squares().map(Move::Place).chain([Move::Pass]);
        let after = |played| Some((played, position.play(played).ok()?.board().canonical().0));
        let children: Vec<_> = moves.filter_map(after).collect();
        let candidate = |&(played, board)| {
            let tally = ExploredMove {
                played,
                games: 0,
                wins: 0,
                draws: 0,
                losses: 0,
                first_year: None,
                last_year: None,
                examples: Vec::new(),
            };
            let images = children.iter().filter(|it| it.1 == board).filter_map(|it| it.0.square());
            Self { squares: images.collect(), tally, newest: Vec::new() }
        };
        children.iter().map(candidate).collect()
    }

    /// Which of the candidates a game made, whose next disc went on `next`.
    fn place(candidates: &[Self], next: Option<Square>) -> Option<usize> {
        candidates.iter().position(|candidate| {
            candidate.tally.played == Move::Pass
                || next.is_some_and(|it| candidate.squares.contains(it))
        })
    }

    fn count(&mut self, games: &Games, id: usize, mover: Color) {
        let (facts, tally) = (games.facts(id), &mut self.tally);
        tally.games += 1;
        match facts.winner {
            Some(None) => tally.draws += 1,
            Some(Some(winner)) if winner == mover => tally.wins += 1,
            Some(Some(_)) => tally.losses += 1,
            None => {}
        }
        if let Some(year) = facts.day().map(|date| date.year) {
            tally.first_year = Some(tally.first_year.map_or(year, |first| first.min(year)));
            tally.last_year = tally.last_year.max(Some(year));
        }
        let place = self.newest.partition_point(|&other| games.facts(other).day() > facts.day());
        self.newest.insert(place, id);
        self.newest.truncate(EXAMPLES);
    }
}

/// The image of a game that has the same start and passes through both positions, if there is one.
fn turned(game: Game, position: &Position, next: &Position) -> Game {
    let image = |symmetry: Symmetry| {
        let mut image = Game::new(game.start());
        let mut squares = game.moves().filter_map(Move::square);
        squares.try_for_each(|square| image.place(symmetry.square(square))).ok()?;
        let has = |wanted: &Position| {
            image.position() == *wanted || image.turns().iter().any(|(it, _)| it == wanted)
        };
        (has(position) && has(next)).then_some(image)
    };
    let start = game.start().board();
    let mut symmetries = Symmetry::ALL.into_iter().filter(|it| it.board(start) == start);
    symmetries.find_map(image).unwrap_or(game)
}
