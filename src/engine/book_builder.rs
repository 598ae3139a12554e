//! Grows a book with an engine for each thread.
//!
//! Adding a position takes two searches: one of the position, and one for the new leaf of its
//! parent. So the book grows in rounds: searches of half the depth choose the positions, and
//! then each gets one search of full depth. The next round builds on those deeper scores.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use anyhow::Context;

use super::{Engine, Limits};
use crate::board::Board;
use crate::book::{Book, Editor, Leaf, LeafSearch, Popularity, Subtree};
use crate::game::Game;
use crate::system::{Instant, threads};

/// Each round multiplies the size by this. Smaller rounds would search more parents twice.
const ROUND_GROWTH: usize = 3;
/// A book grows by `size / STEP_DIVISOR` between rankings of its leaves. Small steps let the best
/// lines run deep.
const STEP_DIVISOR: usize = 24;
/// The most neighbouring positions that a thread takes at once. Neighbours share many table
/// entries.
const LONGEST_RUN: usize = 64;
/// The number of positions whose best lines are extended in one batch.
const DECIDED_TOGETHER: usize = 64;
/// How sure the selective solves at the ends of main lines are, in percent.
const SOLVE_CONFIDENCE: u8 = 98;
/// The most work that is lost if the process is killed.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// The size and depth that a book is to reach.
pub(crate) struct Plan {
    /// The book grows below the end of this game.
    pub line: Game,
    pub size: usize,
    pub depth: u8,
    /// The number of best lines that must end in a search of `main_depth`.
    pub main_lines: usize,
    pub main_depth: u8,
    /// The number of likeliest positions whose best lines must end in a selective solve, at
    /// `solve_from` empty squares.
    pub decided: usize,
    pub solve_from: u8,
    pub popularity: Popularity,
}

impl Plan {
    fn choosing_depth(&self) -> u8 {
        self.depth.div_ceil(2)
    }
}

pub(crate) struct Builder<'a> {
    checkpoint: Checkpoint<'a>,
    engines: Vec<Engine>,
    progress: &'a mut dyn FnMut(Progress),
}

/// What a [`Builder`] is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// It begins to grow the book to this size.
    Choosing { size: usize },
    /// It begins to search this many positions.
    Searching { count: usize, depth: u8 },
    /// It begins to search the ends of this many of the best lines.
    MainLines { count: usize, depth: u8 },
    /// It begins a pass over this many positions, whose best lines are to end in solves.
    Deciding { count: usize },
    /// How many items of the current step are done.
    Done(usize),
}

/// A book that is saved at intervals.
struct Checkpoint<'a> {
    editor: Editor,
    path: &'a Path,
    saved: Instant,
}

impl Checkpoint<'_> {
    fn save(&mut self) -> anyhow::Result<()> {
        let saving = self.editor.book().save(self.path);
        self.saved = Instant::now();
        saving.with_context(|| format!("cannot save the book {}", self.path.display()))
    }

    fn save_if_due(&mut self) -> anyhow::Result<()> {
        if self.saved.elapsed() < SAVE_INTERVAL { Ok(()) } else { self.save() }
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        editor: Editor,
        path: &'a Path,
        engines: Vec<Engine>,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self { checkpoint: Checkpoint { editor, path, saved: Instant::now() }, engines, progress }
    }

    pub fn follow(mut self, plan: &Plan) -> anyhow::Result<Book> {
        let root = plan.line.position().after_forced_pass().board();
        let way = plan.line.turns().iter().map(|(position, _)| position.board());
        self.add(way.chain([root]).collect(), plan.choosing_depth())?;
        self.deepen(plan.depth)?;
        loop {
            let subtree = self.checkpoint.editor.subtree(root);
            let before = subtree.size;
            let size = self.grow(root, subtree, next_size(before, plan.size), plan)?;
            self.deepen(plan.depth)?;
            if size >= plan.size || size == before {
                self.settle_main_lines(root, plan)?;
                self.checkpoint.save()?;
                return Ok(self.checkpoint.editor.into_book());
            }
        }
    }

    /// Grows the subtree of `root` to `target` positions, or until every line has ended. Returns a
    /// lower bound on its size, since a transposition may have linked in more positions.
    fn grow(
        &mut self,
        root: Board,
        mut subtree: Subtree,
        target: usize,
        plan: &Plan,
    ) -> anyhow::Result<usize> {
        (self.progress)(Progress::Choosing { size: target });
        let popular = plan.popularity.share_of(root, target);
        let missing = popular.filter(|&board| !self.checkpoint.editor.contains(board));
        let missing: Vec<_> = missing.take(target.saturating_sub(subtree.size)).collect();
        if !missing.is_empty() {
            self.add(missing, plan.choosing_depth())?;
            subtree = self.checkpoint.editor.subtree(root);
        }
        loop {
            let Subtree { size, mut frontier } = subtree;
            (self.progress)(Progress::Done(size));
            frontier.truncate(target.saturating_sub(size).min(size.div_ceil(STEP_DIVISOR)));
            let grown = size + frontier.len();
            self.add(frontier, plan.choosing_depth())?;
            self.checkpoint.save_if_due()?;
            if grown >= target || grown == size {
                return Ok(grown);
            }
            subtree = self.checkpoint.editor.subtree(root);
        }
    }

    /// Adds positions, and searches the leaves that are then missing. Until that is done, the book
    /// cannot be saved.
    fn add(&mut self, boards: Vec<Board>, depth: u8) -> anyhow::Result<()> {
        let editor = &mut self.checkpoint.editor;
        editor.add(boards);
        let searches = editor.pending_searches(0);
        search_all(&mut self.engines, &searches, to_depth(depth), |request, leaf| {
            editor.set_leaf(request, leaf);
            Ok(())
        })?;
        editor.back_up();
        Ok(())
    }

    fn deepen(&mut self, depth: u8) -> anyhow::Result<()> {
        let searches = self.checkpoint.editor.pending_searches(depth);
        (self.progress)(Progress::Searching { count: searches.len(), depth });
        self.search_and_back_up(&searches, to_depth(depth), Some(0))
    }

    /// Alternates deepening and deciding until neither has work left, since each can create work
    /// for the other.
    fn settle_main_lines(&mut self, root: Board, plan: &Plan) -> anyhow::Result<()> {
        loop {
            if plan.main_lines > 0 {
                self.deepen_main_lines(root, plan)?;
            }
            if plan.decided == 0 || !self.decide(root, plan)? {
                return Ok(());
            }
        }
    }

    /// A decided position can be overturned by a leaf that nearly beats its line, so main lines
    /// start from those positions too. Deeper scores change the ranking, so it is redone after each
    /// batch.
    fn deepen_main_lines(&mut self, root: Board, plan: &Plan) -> anyhow::Result<()> {
        let Plan { main_lines: count, main_depth: depth, .. } = *plan;
        (self.progress)(Progress::MainLines { count, depth });
        let roots = [vec![root], self.checkpoint.editor.likeliest(root, plan.decided)].concat();
        let limits = to_depth(depth).confidence(SOLVE_CONFIDENCE);
        loop {
            let mut searches = self.checkpoint.editor.main_line_searches(&roots, count, depth);
            if searches.is_empty() {
                return Ok(());
            }
            let done = count - searches.len();
            searches.truncate(count.div_ceil(STEP_DIVISOR));
            self.search_and_back_up(&searches, limits, Some(done))?;
        }
    }

    /// Best-first minimax: extends the current best line of each likely position until it ends in a
    /// solve. Returns whether any line changed, which may have made other positions undecided
    /// again.
    fn decide(&mut self, root: Board, plan: &Plan) -> anyhow::Result<bool> {
        let positions = self.checkpoint.editor.likeliest(root, plan.decided);
        (self.progress)(Progress::Deciding { count: positions.len() });
        let solve = to_depth(plan.solve_from.max(plan.depth)).confidence(SOLVE_CONFIDENCE);
        let mut has_changed = false;
        for (group, number) in positions.chunks(DECIDED_TOGETHER).zip(0..) {
            (self.progress)(Progress::Done(number * DECIDED_TOGETHER));
            loop {
                let editor = &self.checkpoint.editor;
                let ends = group.iter().filter_map(|&board| editor.undecided_end(board));
                let (late, early): (Vec<_>, Vec<_>) = (BTreeSet::from_iter(ends).into_iter())
                    .partition(|(last, _)| last.empties().len() <= plan.solve_from.into());
                if late.is_empty() && early.is_empty() {
                    break;
                }
                has_changed = true;
                let solves: Vec<_> =
                    late.iter().map(|&(last, _)| editor.leaf_search(last)).collect();
                self.search_and_back_up(&solves, solve, None)?;
                self.add(early.into_iter().map(|(_, next)| next).collect(), plan.depth)?;
                self.checkpoint.save_if_due()?;
            }
        }
        Ok(has_changed)
    }

    /// If these searches count as progress, `done` is the count before them.
    fn search_and_back_up(
        &mut self,
        searches: &[LeafSearch],
        limits: Limits,
        mut done: Option<usize>,
    ) -> anyhow::Result<()> {
        search_all(&mut self.engines, searches, limits, |request, leaf| {
            if let Some(done) = &mut done {
                *done += 1;
                (self.progress)(Progress::Done(*done));
            }
            self.checkpoint.editor.set_leaf(request, leaf);
            self.checkpoint.save_if_due()
        })?;
        self.checkpoint.editor.back_up();
        Ok(())
    }
}

fn to_depth(depth: u8) -> Limits {
    Limits::NONE.depth(depth.into())
}

/// The size at the end of the next round. The rounds are the same wherever a build resumes.
fn next_size(size: usize, goal: usize) -> usize {
    let ends = std::iter::successors(Some(goal), |end| Some(end / ROUND_GROWTH));
    ends.take_while(|&end| end > size).last().unwrap_or(goal)
}

/// Gives each leaf to `receive` as it is found, until all are or `receive` fails.
fn search_all(
    engines: &mut [Engine],
    searches: &[LeafSearch],
    limits: Limits,
    mut receive: impl FnMut(LeafSearch, Leaf) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Several runs for each thread, so that all finish at about the same time.
    let run_length = (searches.len() / engines.len() / 4).clamp(1, LONGEST_RUN);
    let runs = Mutex::new(searches.chunks(run_length));
    let next_run = || runs.lock().expect("taking a run cannot panic").next();
    threads::scope(|scope| {
        let (sender, leaves) = mpsc::channel();
        for engine in engines {
            let sender = sender.clone();
            threads::spawn_in(scope, move || {
                let mut share = std::iter::from_fn(next_run).flatten();
                // Sending fails only after `receive` has, and then the work is over.
                let _ = share.try_for_each(|&request| {
                    sender.send((request, engine.search_leaf(request, limits)))
                });
            })?;
        }
        drop(sender);
        leaves.into_iter().try_for_each(|(request, leaf)| receive(request, leaf))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_end_at_the_same_sizes_from_anywhere() {
        assert_eq!(
            [1, 99, 100, 299, 899].map(|size| next_size(size, 900)),
            [3, 100, 300, 300, 900]
        );
    }
}
