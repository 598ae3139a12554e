//! Proposes a repertoire: few positions to learn, for many of the replies that people play.
//!
//! It grows greedily, by answering the likeliest unanswered position. Of the moves within the
//! margin it takes the one with the greatest *worth*: the likelihood of the later replies that will
//! be answered, minus a price for each position to learn. The right price (a Lagrange multiplier)
//! is the likelihood of the last position that fits, so each round takes it from the round before.

use std::collections::{BinaryHeap, HashMap, HashSet};

use super::judge::{Judge, MoveLoss};
use super::known::KnownGames;
use super::outline::Outline;
use super::reach::Reach;
use crate::book::{PositionKey, Repertoire};
use crate::game::{Color, Position};
use crate::notation::Record;
use crate::system::memory::Shortage;

const ROUNDS: usize = 3;
const FIRST_PRICE: f64 = 0.01;
/// The minimum price and the look-ahead, in moves, bound the time that a choice takes.
const LEAST_PRICE: f64 = 1e-5;
const LOOK_AHEAD: u32 = 16;
/// `cost = price * discs lost * POSITIONS_PER_DISC`, so the better of two equally useful moves wins.
const POSITIONS_PER_DISC: f64 = 0.25;
/// `risk = likelihood * REPLIES_AT_RISK * uncertainty`, against the winner's curse: the
/// best-looking of several rare lines has mostly been lucky. Values from 0.3 to 0.7 did equally
/// well on WTHOR up to 2019.
const REPLIES_AT_RISK: f64 = 0.5;
/// How many of the most played moves a search scores, besides the best move.
const SEARCHED_MOVES: usize = 3;

/// When a repertoire is large enough: as soon as either is reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The positions to learn, including those that are kept.
    pub positions: usize,
    pub coverage: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub color: Color,
    pub goal: Goal,
    /// The most discs that a move may lose.
    pub margin: f64,
    /// Whether to take the most played move within the margin, whatever follows it.
    pub most_played: bool,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Proposal {
    /// The kept records, with the new lines in them.
    pub records: Vec<Record>,
    pub positions: usize,
    pub added: usize,
    pub coverage: f64,
    pub meets_coverage: bool,
    /// The discs that the added moves lose in a game, on average.
    pub loss: f64,
}

/// One round.
struct Growth<'a> {
    plan: Plan,
    price: f64,
    reach: Reach<'a>,
    added: Vec<(PositionKey, MoveLoss)>,
    /// The moves that the look-ahead tries in each position.
    candidates: HashMap<PositionKey, Vec<MoveLoss>>,
}

impl Plan {
    /// The number of the last reply to prepare for.
    pub const DEFAULT_MOVES: u32 = 14;

    /// `kept` is the repertoire that `records` hold.
    pub fn build(
        self,
        kept: &Repertoire,
        records: Vec<Record>,
        games: &KnownGames,
        judge: &mut Judge,
    ) -> Result<Proposal, Shortage> {
        let scored = |key| if judge.has_book_for(key) { judge.known(key) } else { Vec::new() };
        let (known, mut price) = (games.count(self.color, |_| true, scored)?, FIRST_PRICE);
        let round = |_| {
            let reach = Reach::new(kept.clone(), &known, self.color);
            let (added, candidates) = Default::default();
            let mut growth = Growth { plan: self, price, reach, added, candidates };
            price = growth.grow(judge).max(LEAST_PRICE);
            growth
        };
        let best = (0..ROUNDS).map(round).reduce(|a, b| if b.merit() > a.merit() { b } else { a });
        Ok(best.expect("there are rounds").finish(records))
    }
}

impl Growth<'_> {
    /// Adds answers until the goal is met, and returns the next round's price.
    fn grow(&mut self, judge: &mut Judge) -> f64 {
        let room =
            self.plan.goal.positions.saturating_sub(self.reach.repertoire.positions_to_learn());
        let (mut queue, mut last) = (BinaryHeap::new(), self.price);
        while self.added.len() < room && !self.meets_coverage() {
            // Non-negative floats sort in the same order as their bits.
            for key in std::mem::take(&mut self.reach.unanswered) {
                queue.push((self.reach.flow(key).likelihood.to_bits(), key));
            }
            // With room to spare, a position costs nothing.
            let Some((_, key)) = queue.pop() else { return 0.0 };
            if self.reach.repertoire.next(key).len() == 0
                && let Some(answer) = self.choose(key, judge)
            {
                last = self.reach.flow(key).likelihood;
                self.reach.answer(key, answer.next);
                self.added.push((key, answer));
            }
        }
        last
    }

    fn meets_coverage(&self) -> bool {
        const ROUNDING: f64 = 1e-9;
        self.plan.goal.coverage.is_some_and(|wanted| self.reach.coverage() + ROUNDING >= wanted)
    }

    fn merit(&self) -> (bool, f64) {
        match self.meets_coverage() {
            true => (true, -(self.added.len() as f64)),
            false => (false, self.reach.answered.likelihood),
        }
    }

    /// The answer to add at `key`. `None` if the player has marked every move within the margin as
    /// one to avoid.
    fn choose(&mut self, key: PositionKey, judge: &mut Judge) -> Option<MoveLoss> {
        let played = self.reach.known.at(key);
        // The book has all the good moves that are often played.
        let count = if judge.has_book_for(key) { 0 } else { SEARCHED_MOVES };
        let count = count.max(self.plan.most_played.into());
        let wanted: Vec<_> = played.iter().take(count).map(|it| it.next).collect();
        let moves = self.allowed(key, judge.rank(key, &wanted));
        let likelihood = self.reach.flow(key).likelihood;
        let horizon = key.moves_played() + LOOK_AHEAD;
        let mut merit = |it: &MoveLoss| match self.plan.most_played {
            true => played.iter().find(|known| known.next == it.next).map_or(0.0, |it| it.share),
            false => self.worth_of_move(*it, likelihood, horizon, judge),
        };
        let merits = moves.iter().map(|it| (merit(it), *it));
        merits.reduce(|a, b| if b.0 > a.0 { b } else { a }).map(|(_, best)| best)
    }

    fn allowed(&self, key: PositionKey, mut moves: Vec<MoveLoss>) -> Vec<MoveLoss> {
        let repertoire = &self.reach.repertoire;
        moves.retain(|it| it.loss <= self.plan.margin && !repertoire.avoids(key, it.next));
        moves
    }

    fn worth_of_move(&mut self, it: MoveLoss, likelihood: f64, horizon: u32, judge: &Judge) -> f64 {
        let risk = likelihood * REPLIES_AT_RISK * self.reach.known.uncertainty(it.next);
        let cost = self.price * it.loss * POSITIONS_PER_DISC;
        self.worth(it.next, likelihood, horizon, judge) - risk - cost
    }

    /// worth = Σ (likelihood − price) over the positions from here on that will be learned. One
    /// that has its answer already costs nothing, which favours transpositions.
    fn worth(&mut self, key: PositionKey, likelihood: f64, horizon: u32, judge: &Judge) -> f64 {
        if key.moves_played() > horizon {
            return 0.0;
        }
        if key.mover() != self.plan.color {
            let replies = self.reach.known.replies(key).iter();
            return replies
                .map(|it| self.worth(it.next, likelihood * it.likelihood, horizon, judge))
                .sum();
        }
        let written = self.reach.repertoire.next(key).next();
        match written {
            Some(_) if likelihood <= self.price / 4.0 => likelihood,
            Some(next) => likelihood + self.worth(next, likelihood, horizon, judge),
            None if likelihood <= self.price => 0.0,
            None => {
                let moves = self.candidates(key, judge).into_iter();
                let worths = moves.map(|it| self.worth_of_move(it, likelihood, horizon, judge));
                (worths.reduce(f64::max).unwrap_or(0.0) + likelihood - self.price).max(0.0)
            }
        }
    }

    /// The look-ahead does not search. Where nothing is scored, it expects the most played move.
    fn candidates(&mut self, key: PositionKey, judge: &Judge) -> Vec<MoveLoss> {
        if !self.candidates.contains_key(&key) {
            let mut moves = judge.known(key);
            let usual = self.reach.known.at(key).first().filter(|_| moves.is_empty());
            moves.extend(usual.map(|it| MoveLoss { next: it.next, loss: 0.0 }));
            let moves = self.allowed(key, moves);
            self.candidates.insert(key, moves);
        }
        self.candidates[&key].clone()
    }

    fn finish(self, records: Vec<Record>) -> Proposal {
        let (reach, color) = (&self.reach, self.plan.color);
        let mut outline = Outline::new(records, color);
        let mut add = |key, rest: &[PositionKey]| {
            outline.add_line(Position::START, &[&reach.path(key)[1..], rest].concat(), &[]);
        };
        for &(key, answer) in &self.added {
            add(key, &[answer.next]);
        }
        // A reply that transposes is written too, with its answer.
        let new: HashSet<_> = self.added.iter().flat_map(|&(key, it)| [key, it.next]).collect();
        for key in reach.positions().into_iter().filter(|key| key.mover() != color) {
            for reply in reach.known.replies(key) {
                if let Some(answer) = reach.repertoire.next(reply.next).next()
                    && (new.contains(&key) || new.contains(&reply.next))
                {
                    add(key, &[reply.next, answer]);
                }
            }
        }
        Proposal {
            records: outline.into_records(),
            positions: reach.repertoire.positions_to_learn(),
            added: self.added.len(),
            coverage: reach.coverage(),
            meets_coverage: self.meets_coverage(),
            loss: self.added.iter().map(|&(key, it)| reach.flow(key).share * it.loss).sum(),
        }
    }
}
