//! Endgames to play out or to count, from real games or from self-play.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use crate::board::Square;
use crate::book::{PositionKey, xot_opening};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Game, Move, Position};

const EMPTIES: RangeInclusive<u32> = 4..=20;
/// How many of the given games are tried before self-play.
const MOST_GAMES_TRIED: usize = 400;
const SELF_PLAY_DEPTH: u32 = 2;
/// A position is solved only if a shallow search scores it in this range. Any other is probably
/// lost, or won by every move.
const LIKELY_SCORES: RangeInclusive<f64> = -2.0..=16.0;
const ESTIMATE_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Exercise {
    /// Win it against perfect defence.
    Endgame,
    /// Say how a given line ends.
    Count,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Request {
    exercise: Exercise,
    /// `None` takes [`Exercise::empties`].
    empties: Option<u32>,
    /// The position that the player has just seen.
    not: Option<Position>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Endgame {
    pub position: Position,
    /// The game that it is from, unless that was self-play.
    #[serde(skip)]
    pub game: Option<usize>,
    /// For [`Exercise::Endgame`]: how many first moves win.
    pub winning_moves: usize,
    /// For [`Exercise::Count`]: a line of perfect play, and the mover's discs after it.
    pub line: Vec<Move>,
    pub discs: u32,
}

impl Exercise {
    fn results(self, journal: &Journal) -> &BTreeMap<u64, (Position, bool)> {
        if self == Self::Endgame { &journal.endgames } else { &journal.counts }
    }

    /// The next number of empty squares, by a staircase: one more after two successes in a row, and
    /// one fewer after a failure. It settles where 71% are solved, since 0.71² = 1/2.
    pub fn empties(self, journal: &Journal) -> u32 {
        let mut latest = self.results(journal).values().rev().map(|it| (it.0.empties(), it.1));
        let next = match (latest.next(), latest.next()) {
            (None, _) if self == Self::Endgame => 6,
            (None, _) => *EMPTIES.start(),
            (Some((empties, false)), _) => empties.saturating_sub(1),
            (Some(last), before) => last.0 + u32::from(before == Some(last)),
        };
        next.clamp(*EMPTIES.start(), *EMPTIES.end())
    }

    /// How many were solved, and how many tried.
    pub fn score(self, journal: &Journal) -> (usize, usize) {
        let results = self.results(journal);
        (results.values().filter(|it| it.1).count(), results.len())
    }
}

impl Request {
    pub fn check(self) -> Result<Self, &'static str> {
        let is_sound = self.empties.is_none_or(|it| EMPTIES.contains(&it));
        is_sound.then_some(self).ok_or("an endgame has 4 to 20 empty squares")
    }

    /// A position that the player has not had, from one of `games` games or else from self-play.
    /// After a success it is one in which a single move wins. None, if it is stopped.
    pub fn find(
        self,
        journal: &Journal,
        (games, game): (usize, impl Fn(usize) -> Game),
        engine: &mut Engine,
        stop: &Stop,
        rng: &mut impl Rng,
    ) -> Option<Endgame> {
        let empties = self.empties.unwrap_or_else(|| self.exercise.empties(journal));
        let results = self.exercise.results(journal);
        let seen = results.values().map(|it| &it.0).chain(&self.not);
        let seen: HashSet<_> = seen.map(PositionKey::of).collect();
        let is_sharp = results.values().next_back().is_some_and(|it| it.1);
        let mut order =
            rand::seq::index::sample(rng, games, games.min(MOST_GAMES_TRIED)).into_iter();
        let mut solver = Solver { engine, stop };
        while !stop.is_raised() {
            let source = order.next();
            let game = source.map_or_else(|| solver.self_play(empties, rng.random()), &game);
            let position = game.positions().find(|it| it.empties() == empties && !it.must_pass());
            let found = position
                .filter(|it| !it.is_over() && !seen.contains(&PositionKey::of(it)))
                .and_then(|position| match self.exercise {
                    Exercise::Endgame => solver.playable(position, is_sharp),
                    Exercise::Count => solver.countable(position),
                });
            if let Some(found) = found.filter(|_| !stop.is_raised()) {
                return Some(Endgame { game: source, ..found });
            }
        }
        None
    }
}

struct Solver<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
}

impl Solver<'_> {
    fn search(&mut self, position: Position, limits: Limits) -> (f64, Option<Move>) {
        let found = self.engine.search(&position, &limits.direct(), self.stop, &mut |_| {});
        (found.score, found.best_move())
    }

    fn play_on(&mut self, game: &mut Game, limits: Limits, empties: u32) {
        while (game.position().empties() > empties || game.position().must_pass())
            && let (_, Some(best)) = self.search(game.position(), limits)
        {
            game.play(best).expect("the search plays legal moves");
        }
    }

    fn self_play(&mut self, empties: u32, seed: u64) -> Game {
        let mut game = xot_opening(seed);
        self.play_on(&mut game, Limits::NONE.depth(SELF_PLAY_DEPTH), empties);
        game
    }

    /// The position, if some of its moves win and some do not.
    fn playable(&mut self, position: Position, is_sharp: bool) -> Option<Endgame> {
        let (estimate, _) = self.search(position, Limits::NONE.depth(ESTIMATE_DEPTH));
        let outcome = Limits::NONE.outcome_only();
        if !LIKELY_SCORES.contains(&estimate) || self.search(position, outcome).0 <= 0.0 {
            return None;
        }
        let most = if is_sharp { 1 } else { usize::MAX }.min(position.legal_squares().count() - 1);
        let wins = |&square: &Square| {
            position.play(square.into()).is_ok_and(|next| self.search(next, outcome).0 < 0.0)
        };
        let winning_moves = position.legal_squares().filter(wins).take(most + 1).count();
        let endgame = Endgame { position, game: None, winning_moves, line: Vec::new(), discs: 0 };
        (winning_moves <= most).then_some(endgame)
    }

    /// The position, if perfect play fills the board, so that the discs are the score.
    fn countable(&mut self, position: Position) -> Option<Endgame> {
        let (mut game, mover) = (Game::new(position), position.side_to_move());
        self.play_on(&mut game, Limits::NONE, 0);
        let (line, discs) = (game.moves().collect(), game.position().discs(mover));
        let endgame = Endgame { position, game: None, winning_moves: 0, line, discs };
        (game.position().empties() == 0).then_some(endgame)
    }
}
