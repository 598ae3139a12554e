//! An opening explorer: what people played from a position, and how their games ended.

mod filter;
mod games;
mod index;
#[cfg(feature = "cli")]
mod sieve;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use serde::Serialize;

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

/// What was played in a position. It serializes as the JSON of `outflank explore`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The position that was asked for.
    pub position: Position,
    /// The games that reached it, including any that stop there.
    pub games: usize,
    /// The most played first. Moves that are mirror images of each other count as one.
    pub moves: Vec<ExploredMove>,
    /// The moves that the records' variations have here, the most frequent first. Nobody played
    /// them, so they count as no games.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<VariationMove>,
    /// The games that are left out since the filter would take only one reading of their date, as
    /// of `01/02/2024` in a file with no other date to show which is the day.
    #[serde(skip_serializing_if = "is_zero")]
    pub ambiguous_dates: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A move that is written in variations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VariationMove {
    /// The move, on the board as it was asked for.
    #[serde(rename = "move")]
    pub played: Move,
    /// How many variations have it.
    pub lines: usize,
}

/// A move and its games. Results are for the side that played it, and a game with no known result
/// counts in `games` alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExploredMove {
    /// The move, on the board as it was asked for.
    #[serde(rename = "move")]
    pub played: Move,
    /// How many games it was played in.
    pub games: usize,
    /// How many of them were won.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many were lost.
    pub losses: usize,
    /// The year of the earliest game that has a date.
    pub first_year: Option<u16>,
    /// The year of the latest.
    pub last_year: Option<u16>,
    /// The latest few games, newest first.
    pub examples: Vec<ExampleGame>,
}

/// A game in which a move was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExampleGame {
    /// How many games were added before it.
    pub id: usize,
    /// Who played Black.
    pub black: Option<String>,
    /// Who played White.
    pub white: Option<String>,
    /// The result, as [`GameResult`](crate::notation::GameResult) prints.
    pub result: Option<String>,
    /// When it was played: as its file words it, or as `2024-05-31` where that has a bare number.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The whole game, turned to pass through the position as it was asked for.
    #[serde(rename = "transcript")]
    pub game: Game,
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
        added.try_for_each(|rows| check_growth(rows, Self::BYTES_PER_GAME, 0))?;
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
        let mut choices = Choice::all(position);
        let variations = self.variations_at(position, &choices, |id| fit(id).counts());
        let (mut games, mut ambiguous_dates) = (0, 0);
        for Visit { row: id, mover, next } in self.index.visits(position) {
            let fit = fit(id);
            ambiguous_dates += usize::from(fit == DateFit::Ambiguous);
            if !fit.counts() {
                continue;
            }
            games += 1;
            if let Some(place) = Choice::place(&choices, next) {
                let player = if position.must_pass() { !mover } else { mover };
                choices[place].count(&self.games, id, player);
            }
        }
        let played = choices.into_iter().filter(|choice| choice.tally.games > 0);
        let mut moves: Vec<_> = played.map(|choice| self.finish(choice, position)).collect();
        moves.sort_by_key(|it| Reverse(it.games));
        Exploration { position: *position, games, moves, variations, ambiguous_dates }
    }

    fn variations_at(
        &self,
        position: &Position,
        choices: &[Choice],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<VariationMove> {
        let mut moves: Vec<_> =
            choices.iter().map(|it| VariationMove { played: it.tally.played, lines: 0 }).collect();
        let visits = self.variations.visits(position);
        for visit in visits.filter(|visit| is_wanted(self.variation_games[visit.row])) {
            Choice::place(choices, visit.next).into_iter().for_each(|it| moves[it].lines += 1);
        }
        moves.retain(|it| it.lines > 0);
        moves.sort_by_key(|it| Reverse(it.lines));
        moves
    }

    /// How many games reached a position.
    pub(crate) fn count(&self, position: &Position) -> usize {
        self.index.visits(position).count()
    }

    fn finish(&self, choice: Choice, position: &Position) -> ExploredMove {
        // Of moves that are images of each other, name the one that the newest game has.
        let newest = self.index.game(choice.newest[0]);
        let as_played = newest.turns().iter().find(|(before, _)| before == position);
        let played = as_played.map_or(choice.tally.played, |&(_, played)| played);
        let next = position.play(played).expect("the move is one of this position");
        let example = |&id: &usize| {
            let Record { game, black, white, result, date, event, .. } =
                self.games.record(id, self.index.game(id));
            let result = result.map(|result| result.to_string());
            ExampleGame {
                id,
                black,
                white,
                result,
                date,
                event,
                game: turned(game, position, &next),
            }
        };
        ExploredMove {
            played,
            examples: choice.newest.iter().map(example).collect(),
            ..choice.tally
        }
    }
}

/// A legal move while its games are counted.
struct Choice {
    /// Its own, and those of its mirror images.
    squares: SquareSet,
    tally: ExploredMove,
    newest: Vec<usize>,
}

impl Choice {
    fn all(position: &Position) -> Vec<Self> {
        let moves = position.legal_squares().map(Move::Place).chain([Move::Pass]);
        let after = |played| Some(position.play(played).ok()?.board().canonical().0);
        let choice = |played| {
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
            let next = after(played)?;
            let squares = position.legal_squares().filter(|&it| after(it.into()) == Some(next));
            Some(Self { squares: squares.collect(), tally, newest: Vec::new() })
        };
        moves.filter_map(choice).collect()
    }

    /// Which of the choices a game made, whose next disc went on `next`.
    fn place(choices: &[Self], next: Option<Square>) -> Option<usize> {
        choices.iter().position(|choice| {
            choice.tally.played == Move::Pass || next.is_some_and(|it| choice.squares.contains(it))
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
