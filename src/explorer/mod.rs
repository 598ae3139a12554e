//! An opening explorer: what people played from a position, and how their games ended.

mod filter;
mod games;
mod index;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use serde::Serialize;

pub use filter::GameFilter;
use games::Games;
use index::{Index, Key};

use crate::board::Symmetry;
use crate::game::{Color, Game, Move, Position};
use crate::notation::Record;
use crate::system::memory::{Shortage, check_growth};

/// How many example games each move has.
const EXAMPLES: usize = 3;

/// A collection of games, searched by position. A position is found in any orientation and by any
/// order of moves, to the end of the game. Each game takes about 550 bytes.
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
    /// When it was played, as its file words it.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The whole game, turned to pass through the position as it was asked for.
    #[serde(rename = "transcript")]
    pub game: Game,
}

impl Explorer {
    pub(crate) const BYTES_PER_GAME: usize = 550;

    /// Adds a game. One that is added twice counts twice.
    pub fn add(&mut self, record: &Record) {
        self.games.push(record);
        self.index.push(&record.game);
    }

    /// Adds a game, unless memory is running out.
    pub(crate) fn try_add(&mut self, record: &Record) -> Result<(), Shortage> {
        check_growth(self.len(), Self::BYTES_PER_GAME, 0).map(|()| self.add(record))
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
        let is_wanted = filter.test(&self.games);
        let reached = self.index.games_at(position).filter(|&(id, _)| is_wanted(id));
        let mut choices = Choice::all(position);
        let mut games = 0;
        for (id, mover) in reached {
            games += 1;
            if position.must_pass() {
                choices[0].count(&self.games, id, !mover);
            } else if let Some(next) = self.index.key_after(id, position)
                && let Some(choice) = choices.iter_mut().find(|choice| choice.key.matches(next))
            {
                choice.count(&self.games, id, mover);
            }
        }
        let played = choices.into_iter().filter(|choice| choice.tally.games > 0);
        let mut moves: Vec<_> = played.map(|choice| self.finish(choice, position)).collect();
        moves.sort_by_key(|it| Reverse(it.games));
        Exploration { position: *position, games, moves }
    }

    /// How many games reached a position.
    pub(crate) fn count(&self, position: &Position) -> usize {
        self.index.games_at(position).count()
    }

    fn finish(&self, choice: Choice, position: &Position) -> ExploredMove {
        // Of moves that are images of each other, name the one that the newest game has.
        let newest = self.games.record(choice.newest[0]).game;
        let as_played = newest.turns().iter().find(|(before, _)| before == position);
        let played = as_played.map_or(choice.tally.played, |&(_, played)| played);
        let next = position.play(played).expect("the move is one of this position");
        let example = |&id: &usize| {
            let Record { game, black, white, result, date, event, .. } = self.games.record(id);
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
    /// Of the position that it leads to.
    key: Key,
    tally: ExploredMove,
    newest: Vec<usize>,
}

impl Choice {
    fn all(position: &Position) -> Vec<Self> {
        let moves = position.legal_squares().map(Move::Place).chain([Move::Pass]);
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
            let next = position.play(played).ok()?.after_forced_pass();
            Some(Self { key: Key::of(&next), tally, newest: Vec::new() })
        };
        moves.filter_map(choice).collect()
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
        if let Some(year) = facts.date.map(|date| date.year) {
            tally.first_year = Some(tally.first_year.map_or(year, |first| first.min(year)));
            tally.last_year = tally.last_year.max(Some(year));
        }
        let place = self.newest.partition_point(|&other| games.facts(other).date > facts.date);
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
