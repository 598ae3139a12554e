//! A solve in parts. The proof tree of a bound on the score has one move at each node of the side
//! that claims the bound, and every move at the other side's nodes. Its leaves are the subproblems,
//! and their results are backed up to the root. If they refute the guessed score or a move, the
//! next tree is built from what they showed.

use std::collections::{HashMap, HashSet};

use super::{Engine, Limits};
use crate::board::{Square, SquareSet};
use crate::game::{Move, Position};

/// Subproblems lie at most this many discs below the root, which is millions of them.
const DEEPEST_SPLIT: u32 = 12;
/// The searches that choose moves go two thirds of the way to the end, but no deeper than this.
const DEEPEST_ESTIMATE: u32 = 22;
/// In discs. A move with solved subproblems is kept unless another looks better by this much.
const SUNK_WORK: f64 = 1.0;

/// What is proven of a score, in discs for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const NONE: Self = Self { lower: -64, upper: 64 };

    /// What a solve has proven. One that is not exact proves a bound, on its side of the threshold.
    pub fn of_solve(score: i32, is_exact: bool, threshold: Option<i32>) -> Option<Self> {
        match threshold {
            _ if is_exact => Some(Self { lower: score, upper: score }),
            Some(threshold) if score > threshold => Some(Self { lower: score, ..Self::NONE }),
            Some(threshold) if score < threshold => Some(Self { upper: score, ..Self::NONE }),
            _ => None,
        }
    }

    fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    fn times(self, sign: i32) -> Self {
        if sign > 0 { self } else { Self { lower: -self.upper, upper: -self.lower } }
    }
}

/// A position to solve against a threshold: is its score above, at or below it?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subproblem {
    pub position: Position,
    pub threshold: i32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum JoinError {
    #[error("no row is of a subproblem of this position")]
    Unrelated,
    #[error("the rows contradict each other at {0}")]
    Contradiction(Position),
}

#[derive(Debug)]
pub(crate) enum Joined {
    /// The score and a best move.
    Proven(i32, Option<Move>),
    /// What is proven so far, and the subproblems that would prove the likeliest score.
    Open(Bounds, Vec<Subproblem>),
}

/// A move, and the position after it and any forced pass.
#[derive(Clone, Copy)]
struct Edge {
    square: Square,
    child: Position,
    /// Turns the child's score into the parent's.
    sign: i32,
}

fn edges(position: Position) -> impl Iterator<Item = Edge> {
    position.legal_squares().map(move |square| {
        let child = position.play(square.into()).expect("it is legal").after_forced_pass();
        Edge { square, child, sign: sign(position, child) }
    })
}

fn sign(from: Position, to: Position) -> i32 {
    if from.side_to_move() == to.side_to_move() { 1 } else { -1 }
}

pub(crate) struct ProofTree {
    engine: Engine,
    position: Position,
    /// `position` after any forced pass.
    root: Position,
    results: HashMap<Position, Bounds>,
    /// The positions that may lead to a result, with their bounds if they do.
    backed_up: HashMap<Position, Option<Bounds>>,
    /// For a position, its moves that lead to results and the best other one, with their estimates.
    candidates: HashMap<Position, Vec<(Edge, f64)>>,
}

impl ProofTree {
    pub fn new(engine: Engine, position: Position) -> Self {
        let (results, backed_up, candidates) = Default::default();
        let root = position.after_forced_pass();
        Self { engine, position, root, results, backed_up, candidates }
    }

    /// At least `count` subproblems if the game is long enough, all as near the root as can be.
    pub fn split(mut self, count: usize) -> Vec<Subproblem> {
        let mut leaves = Vec::new();
        // Split at least one ply deep: solving the root would prove its score, but no best move.
        for plies in u32::from(!self.root.is_over())..=DEEPEST_SPLIT.min(self.root.empties()) {
            if leaves.len() < count {
                leaves = self.leaves(self.root.empties() - plies);
            }
        }
        leaves
    }

    pub fn add_result(&mut self, position: Position, bounds: Bounds) {
        let next = position.after_forced_pass();
        let known = self.results.entry(next).or_insert(Bounds::NONE);
        *known = known.and(bounds.times(sign(position, next)));
    }

    pub fn join(mut self) -> Result<Joined, JoinError> {
        // The root's own result proves no best move, so the proof must come from below it.
        let has_own = !self.root.is_over() && self.results.remove(&self.root).is_some();
        let fewest = self.root.empties().saturating_sub(DEEPEST_SPLIT);
        let near = self.results.keys().filter(|it| it.empties() >= fewest);
        let near: Vec<_> = near.map(|it| it.board().empties()).collect();
        let bounds = self.back_up(self.root, &near)?.or(has_own.then_some(Bounds::NONE));
        let bounds = bounds.ok_or(JoinError::Unrelated)?;
        let for_caller = bounds.times(sign(self.position, self.root));
        if bounds.lower == bounds.upper {
            let best = edges(self.root).find(|&edge| self.bounds_of(edge).lower == bounds.lower);
            let best =
                self.position.must_pass().then_some(Move::Pass).or(best.map(|it| it.square.into()));
            return Ok(Joined::Proven(for_caller.lower, best));
        }
        let reached = self.results.keys().filter(|it| !it.is_over() && self.bounds(**it).is_some());
        let empties =
            reached.map(Position::empties).max().unwrap_or(self.root.empties().saturating_sub(1));
        Ok(Joined::Open(for_caller, self.leaves(empties)))
    }

    /// Negamax over the bounds. `results` has the empty squares of each solved position that may
    /// lie below this one.
    fn back_up(
        &mut self,
        position: Position,
        results: &[SquareSet],
    ) -> Result<Option<Bounds>, JoinError> {
        if let Some(&known) = self.backed_up.get(&position) {
            return Ok(known);
        }
        let filled = !position.board().empties();
        let below: Vec<_> = results.iter().copied().filter(|it| !it.intersects(filled)).collect();
        if below.is_empty() {
            return Ok(None);
        }
        let (mut bounds, mut best) =
            (self.results.get(&position).copied(), Bounds { lower: -64, upper: -64 });
        let mut has_results = false;
        for edge in edges(position) {
            has_results |= self.back_up(edge.child, &below)?.is_some();
            let Bounds { lower, upper } = self.bounds_of(edge);
            best = Bounds { lower: best.lower.max(lower), upper: best.upper.max(upper) };
        }
        if has_results {
            bounds = Some(best.and(bounds.unwrap_or(Bounds::NONE)));
        }
        if bounds.is_some_and(|it| it.lower > it.upper) {
            return Err(JoinError::Contradiction(position));
        }
        self.backed_up.insert(position, bounds);
        Ok(bounds)
    }

    /// `None` unless a result lies here or below.
    fn bounds(&self, position: Position) -> Option<Bounds> {
        self.backed_up.get(&position).copied().flatten()
    }

    fn bounds_of(&self, edge: Edge) -> Bounds {
        self.bounds(edge.child).unwrap_or(Bounds::NONE).times(edge.sign)
    }

    /// The unsolved leaves, at this many empty squares, of both proofs of the likeliest score.
    fn leaves(&mut self, empties: u32) -> Vec<Subproblem> {
        let threshold = (self.estimate(self.root) / 2.0).round() as i32 * 2;
        let mut leaves = Vec::new();
        for is_lower in [true, false] {
            let claim = Subproblem { position: self.root, threshold };
            self.collect(claim, is_lower, empties, &mut leaves);
        }
        let mut seen = HashSet::new();
        leaves.retain(|&leaf| seen.insert(leaf));
        leaves
    }

    /// Finds the leaves that would prove the threshold to be a lower bound, or else an upper one.
    fn collect(
        &mut self,
        claim: Subproblem,
        is_lower: bool,
        empties: u32,
        leaves: &mut Vec<Subproblem>,
    ) {
        let Subproblem { position, threshold } = claim;
        let known = self.bounds(position).unwrap_or(Bounds::NONE);
        if if is_lower { known.lower >= threshold } else { known.upper <= threshold } {
            return;
        }
        if position.empties() <= empties || position.is_over() {
            return leaves.push(claim);
        }
        let moves = match is_lower {
            true => vec![self.likeliest_to_reach(position, threshold)],
            false => edges(position).collect(),
        };
        for Edge { child, sign, .. } in moves {
            let claim = Subproblem { position: child, threshold: sign * threshold };
            self.collect(claim, is_lower == (sign > 0), empties, leaves);
        }
    }

    fn likeliest_to_reach(&mut self, position: Position, threshold: i32) -> Edge {
        let candidates = self.candidates(position).into_iter();
        let open = candidates.filter(|&(edge, _)| self.bounds_of(edge).upper >= threshold);
        let worth = |&(edge, score): &(Edge, f64)| {
            score + if self.bounds(edge.child).is_some() { SUNK_WORK } else { 0.0 }
        };
        open.max_by(|a, b| worth(a).total_cmp(&worth(b))).expect("the claim is not refuted").0
    }

    /// The likeliest score within what is proven.
    fn estimate(&mut self, position: Position) -> f64 {
        let Bounds { lower, upper } = self.bounds(position).unwrap_or(Bounds::NONE);
        if lower == upper {
            return lower.into();
        }
        let scores = self.candidates(position).into_iter().map(|(_, score)| score);
        let best = scores.reduce(f64::max).unwrap_or(position.board().final_score().into());
        best.clamp(lower.into(), upper.into())
    }

    fn candidates(&mut self, position: Position) -> Vec<(Edge, f64)> {
        if let Some(known) = self.candidates.get(&position) {
            return known.clone();
        }
        let (begun, fresh): (Vec<_>, Vec<_>) =
            edges(position).partition(|edge| self.bounds(edge.child).is_some());
        let mut found: Vec<_> =
            begun.iter().map(|&it| (it, f64::from(it.sign) * self.estimate(it.child))).collect();
        if !fresh.is_empty() {
            let limits =
                Limits::NONE.depth((position.empties() * 2 / 3).clamp(1, DEEPEST_ESTIMATE));
            let limits = limits.excluding(begun.iter().map(|edge| edge.square).collect());
            let analysis = self.engine.analyze(&position, &limits);
            let best = fresh.iter().find(|edge| analysis.best_move() == Some(edge.square.into()));
            found.push((*best.expect("the search keeps to the moves left in"), analysis.score));
        }
        self.candidates.insert(position, found.clone());
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played_board, seeded};
    use crate::game::Color;

    fn tree(position: Position) -> ProofTree {
        let mut engine = Engine::default();
        engine.set_hash_mb(1).unwrap();
        ProofTree::new(engine, position)
    }

    /// The weakest result that answers a subproblem.
    fn answer(engine: &mut Engine, Subproblem { position, threshold }: Subproblem) -> Bounds {
        let score = engine.analyze(&position, &Limits::NONE.threshold(threshold)).score as i32;
        Bounds {
            lower: if score < threshold { -64 } else { score.min(threshold + 2) },
            upper: if score > threshold { 64 } else { score.max(threshold - 2) },
        }
    }

    /// Few empty squares bring passes and finished games into the tree.
    #[test]
    fn rounds_end_in_the_solvers_score_even_if_results_are_lost() {
        let (mut rng, mut engine, mut rounds) = (seeded(21), Engine::default(), 0);
        for count in 0..60 {
            let board = played_board(&mut rng, 2 + count % 11);
            let board = if count % 2 == 0 { board } else { board.pass() };
            let position = Position::from_board(board, Color::White);
            let (mut needed, mut results) = (tree(position).split(1 + count as usize), Vec::new());
            let (score, best) = loop {
                rounds += 1;
                let kept = &needed[..needed.len() - needed.len() / 4];
                assert!(!kept.is_empty(), "{position}");
                results.extend(kept.iter().map(|&it| (it.position, answer(&mut engine, it))));
                let mut tree = tree(position);
                results.iter().for_each(|&(position, bounds)| tree.add_result(position, bounds));
                match tree.join().unwrap() {
                    Joined::Proven(score, best) => break (f64::from(score), best),
                    Joined::Open(_, more) => needed = more,
                }
            };
            assert_eq!(score, engine.analyze(&position, &Limits::NONE).score, "{position}");
            assert_eq!(best.is_none(), position.is_over(), "{position}");
            if let Some(best) = best {
                let next = position.play(best).unwrap();
                assert_eq!(-score, engine.analyze(&next, &Limits::NONE).score, "{position}");
            }
        }
        assert!(rounds > 120, "{rounds}");
    }

    #[test]
    fn the_roots_own_result_is_no_proof_of_a_move() {
        let position = Position::from_board(played_board(&mut seeded(1), 8), Color::Black);
        let mut tree = tree(position);
        tree.add_result(position, Bounds { lower: 2, upper: 2 });
        let Ok(Joined::Open(_, needed)) = tree.join() else { panic!("no move is proven") };
        assert!(!needed.is_empty() && needed.iter().all(|it| it.position.empties() == 7));
    }

    #[test]
    fn results_of_another_position_or_that_contradict_are_refused() {
        let [position, other] = [1, 2]
            .map(|seed| Position::from_board(played_board(&mut seeded(seed), 14), Color::Black));
        let leaf = tree(position).split(10)[0].position;
        let join = |root, scores: &[i32]| {
            let mut tree = tree(root);
            scores.iter().for_each(|&it| tree.add_result(leaf, Bounds { lower: it, upper: it }));
            tree.join().err()
        };
        assert_eq!(join(position, &[2, 2]), None);
        assert_eq!(join(position, &[2, 4]), Some(JoinError::Contradiction(leaf)));
        assert_eq!(join(other, &[2]), Some(JoinError::Unrelated));
    }
}
