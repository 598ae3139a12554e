//! One player's openings with one colour: their tree, their weak moves, and playing as they do.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::board::Square;
use crate::book::{PositionKey, opening_name};
use crate::coach::repertoire::{Judge, RepertoireFile};
use crate::engine::Stop;
use crate::game::{Color, Game, Position};
use crate::notation::{Discs, Record, Rounded};

/// A tree stops growing at this many branches.
const BRANCHES: usize = 14;
/// A branch below the first level needs `games at the root / RAREST_BRANCH` games.
const RAREST_BRANCH: usize = 25;
/// A move with this share of its position's games extends a branch, up to [`LONGEST_BRANCH`] moves.
const UNBRANCHED_SHARE: f64 = 0.85;
const LONGEST_BRANCH: usize = 4;
/// A move is a habit once it has been played in so many games.
const HABIT_GAMES: usize = 2;
/// A smaller loss may be the search's own error.
const LEAST_LOSS: f64 = 2.0;
/// Only the positions with most games are scored, since each may take a search.
const MOST_SCORED: usize = 60;
const MOST_LISTED: usize = 8;

pub(crate) struct Opponent {
    color: Color,
    /// The moves of both sides in the opponent's games.
    moves: HashMap<PositionKey, Vec<(PositionKey, Results)>>,
    pub results: Results,
}

/// Results from the opponent's view. A game with no known result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Results {
    pub games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
}

/// A move, and the moves that follow it in nearly all its games.
#[derive(Debug, Serialize)]
pub(crate) struct Branch {
    /// Its depth in the tree, from 0.
    depth: usize,
    /// All moves from the tree's root. This branch's own are `moves[from..]`.
    moves: Vec<Square>,
    from: usize,
    is_opponents: bool,
    /// `its games / the games of the position before it`
    share: Rounded<4>,
    #[serde(flatten)]
    results: Results,
    /// Black's score at its end.
    score: Discs,
    opening: Option<&'static str>,
}

/// A move that the opponent has played in a position of the player's repertoire.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Habit {
    /// From the start, the move itself included.
    moves: Vec<Square>,
    games: usize,
    /// The opponent's games that came to the position before it.
    of: usize,
    loss: Option<Discs>,
    /// Whether the repertoire goes on after it.
    is_answered: bool,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Habits {
    /// Those that lose discs, by games × loss.
    weak: Vec<Habit>,
    /// Those that have no answer, the most played first.
    unanswered: Vec<Habit>,
}

/// A move of the opponent's, with its games and all those of its position.
#[derive(Debug, Serialize)]
pub(crate) struct Imitation {
    #[serde(rename = "move")]
    pub played: Square,
    pub games: usize,
    pub of: usize,
}

impl Results {
    fn add(&mut self, record: &Record, color: Color) {
        self.games += 1;
        match record.outcome().map(|it| it.winner()) {
            Some(None) => self.draws += 1,
            Some(winner) if winner == Some(color) => self.wins += 1,
            Some(_) => self.losses += 1,
            None => {}
        }
    }
}

impl Opponent {
    /// From the games in which they had this colour.
    pub fn new(color: Color, records: impl Iterator<Item = Record>) -> Self {
        let mut opponent = Self { color, moves: HashMap::new(), results: Results::default() };
        for record in records {
            opponent.results.add(&record, color);
            let mut key = PositionKey::of(&record.game.start());
            for (position, square) in record.game.placements() {
                let next = PositionKey::after(&position, square);
                let moves = opponent.moves.entry(std::mem::replace(&mut key, next)).or_default();
                let place = moves.iter().position(|it| it.0 == next).unwrap_or_else(|| {
                    moves.push((next, Results::default()));
                    moves.len() - 1
                });
                moves[place].1.add(&record, color);
            }
        }
        opponent.moves.values_mut().for_each(|it| it.sort_by_key(|it| Reverse(it.1.games)));
        opponent
    }

    /// The moves in a position, the most played first, and the games of them all.
    fn at(&self, position: &Position) -> (&[(PositionKey, Results)], usize) {
        let moves = self.moves.get(&PositionKey::of(position)).map_or(&[][..], Vec::as_slice);
        (moves, moves.iter().map(|it| it.1.games).sum())
    }

    /// A move that the opponent has played here, drawn in proportion to its games.
    pub fn imitate(&self, position: &Position, rng: &mut impl Rng) -> Option<Imitation> {
        let (moves, of) = self.at(position);
        let (next, results) = moves.choose_weighted(rng, |it| it.1.games).ok()?;
        Some(Imitation { played: next.move_from(position, None), games: results.games, of })
    }

    /// Every move from a position, and the most played of the later ones, each after its parent.
    pub fn tree(&self, root: Position, judge: &mut Judge) -> Vec<Branch> {
        let mut branches = self.branches(&Game::new(root), 0);
        let (mut opened, least) = (Vec::new(), HABIT_GAMES.max(self.at(&root).1 / RAREST_BRANCH));
        while branches.len() < BRANCHES {
            let closed = branches.iter().enumerate().filter(|(_, it)| !opened.contains(&it.0));
            let largest = closed.rev().max_by_key(|(_, it)| it.1.results.games);
            let Some((place, (line, parent))) = largest else { break };
            let mut later = self.branches(line, parent.depth + 1);
            later.retain(|it| it.1.results.games >= least);
            opened.push(line.clone());
            branches.splice(place + 1..place + 1, later);
        }
        let score = |(line, branch): (Game, Branch)| {
            let end = line.position().after_forced_pass();
            Branch { score: Discs(end.side_to_move().for_black(judge.score(end))), ..branch }
        };
        branches.into_iter().map(score).collect()
    }

    fn branches(&self, before: &Game, depth: usize) -> Vec<(Game, Branch)> {
        let ((moves, of), from) = (self.at(&before.position()), before.placements().count());
        let branch = |&(next, results): &(PositionKey, Results)| {
            let mut line = followed(before, next);
            while line.placements().count() < from + LONGEST_BRANCH
                && let ([(next, usual), ..], of) = self.at(&line.position())
                && usual.games >= HABIT_GAMES
                && usual.games as f64 >= UNBRANCHED_SHARE * of as f64
            {
                line = followed(&line, *next);
            }
            let branch = Branch {
                depth,
                moves: squares(&line),
                from,
                is_opponents: PositionKey::of(&before.position()).mover() == self.color,
                share: Rounded(results.games as f64 / of as f64),
                results,
                score: Discs(0.0),
                opening: opening_name(&line).filter(|&it| Some(it) != opening_name(before)),
            };
            (line, branch)
        };
        moves.iter().map(branch).collect()
    }

    /// The opponent's habits in the positions that the player's repertoire leads to. With an empty
    /// repertoire, follows any move that recurs in the opponent's games. `None` if it is stopped.
    pub fn habits(&self, file: &RepertoireFile, judge: &mut Judge, stop: &Stop) -> Option<Habits> {
        let mut met = self.positions_against(file);
        met.sort_by_key(|line| Reverse(self.at(&line.position()).1));
        let (mut habits, has_lines) = (Habits::default(), !file.records.is_empty());
        for (rank, line) in met.iter().enumerate() {
            if stop.is_raised() {
                return None;
            }
            let (moves, of) = self.at(&line.position());
            let usual = moves.iter().filter(|it| it.1.games >= HABIT_GAMES && rank < MOST_SCORED);
            let usual: Vec<_> = usual.map(|it| it.0).collect();
            let losses = judge.losses(PositionKey::of(&line.position()), &usual);
            for (place, &(next, Results { games, .. })) in moves.iter().enumerate() {
                let (loss, is_answered) = (losses.get(place).copied(), file.is_to_learn(next));
                let moves = squares(&followed(line, next));
                let habit = Habit { moves, games, of, loss: loss.map(Discs), is_answered };
                if has_lines && !is_answered && !next.position().is_over() {
                    habits.unanswered.push(habit.clone());
                }
                if loss >= Some(LEAST_LOSS) {
                    habits.weak.push(habit);
                }
            }
        }
        let harm = |it: &Habit| it.games as f64 * it.loss.map_or(0.0, |it| it.0);
        habits.weak.sort_by(|a, b| harm(b).total_cmp(&harm(a)));
        habits.unanswered.sort_by_key(|it| (Reverse(it.games), it.moves.len()));
        habits.weak.truncate(MOST_LISTED);
        habits.unanswered.truncate(MOST_LISTED);
        Some(habits)
    }

    /// A line to each position that the repertoire and the opponent's games lead to, with the
    /// opponent to move.
    fn positions_against(&self, file: &RepertoireFile) -> Vec<Game> {
        let mut pending = BTreeMap::from([(PositionKey::of(&Position::START), Game::default())]);
        let mut met = Vec::new();
        while let Some((key, line)) = pending.pop_first() {
            let played = self.at(&line.position()).0.iter();
            let next: Vec<_> = match (file.records.is_empty(), key.mover() == self.color) {
                (true, _) => played.filter(|it| it.1.games >= HABIT_GAMES).map(|it| it.0).collect(),
                (false, true) => played.map(|it| it.0).collect(),
                (false, false) => file.lines.next(key).collect(),
            };
            for next in next {
                pending.entry(next).or_insert_with(|| followed(&line, next));
            }
            if key.mover() == self.color {
                met.push(line);
            }
        }
        met
    }
}

fn followed(line: &Game, next: PositionKey) -> Game {
    let mut line = line.clone();
    line.place(next.move_from(&line.position(), None)).expect("the move is legal");
    line
}

fn squares(line: &Game) -> Vec<Square> {
    line.placements().map(|(_, square)| square).collect()
}
