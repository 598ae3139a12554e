//! Which move to try first, far from the leaves. The weights are in score units; those of a solve
//! were tuned for the fewest nodes on endgames of real games, the others by self-play.

use super::estimates::Siblings;
use super::moves::{Child, Children};
use super::node::Node;
use super::principal::Variation;
use super::selectivity::Selectivity;
use super::worker::{Outcome, Worker};
use crate::board::{Board, SquareSet};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};

/// The cost of leaving replies, in sixteenths for each unit of [`BREADTH`]. A solve cannot prune a
/// wide tree, so there it outweighs several discs.
const MIDGAME_BREADTH_COST: i32 = 24;
const SOLVE_BREADTH_COST: i32 = 330;
/// In a solve, the further cost of each reply, and of each empty square beside the mover's discs.
const SOLVE_REPLY_COST: i32 = 16;
const SOLVE_EXPOSURE_COST: i32 = 12;
/// A move this far above alpha almost surely refutes, so that more of a lead counts for less.
const SAFE_LEAD: Score = 6 * DISC;

/// A child whose estimate is this near alpha will probably be searched, and need its table entry.
const PREFETCH_MARGIN: Score = 8 * DISC;

/// When no estimate comes this near alpha, every move must be searched, in whatever order.
const HOPELESS: Score = 3 * DISC;
/// Children that promise this much less than the best are not worth a shallow search.
const OUT_OF_THE_RUNNING: Score = 16 * DISC;
/// A shallow search need not tell apart scores that lie further than this from the estimate.
const SHALLOW_WINDOW: Score = 10 * DISC;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn expand(&self, board: Board, moves: SquareSet, children: &mut Children) {
        for square in moves {
            let board = self.isa.play(board, square);
            children.push(Child { board, square, estimate: None, promise: 0 });
        }
    }

    /// Gives each child its promise: how likely it is to beat `alpha`, and how cheaply.
    pub(super) fn order(
        &mut self,
        node: Node,
        children: &mut [Child],
        alpha: Score,
    ) -> Outcome<()> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let siblings = Siblings::of(node.board);
                for child in children.iter_mut() {
                    let replies = self.isa.moves(child.board);
                    let estimate =
                        self.evaluate_child(&siblings, child.square, child.board, replies);
                    if node.depth > 2 && (estimate + alpha).abs() < PREFETCH_MARGIN {
                        self.table.key(child.board).prefetch();
                    }
                    child.estimate = Some(estimate);
                    child.promise = promise(node, child.board, replies, -estimate - alpha);
                }
                match look_ahead(node) {
                    depth @ 1.. if children.len() > 1 => self.refine_order(children, depth, alpha),
                    _ => Ok(()),
                }
            },
        )
    }

    /// Corrects the promises of the likelier children by shallow searches.
    fn refine_order(&mut self, children: &mut [Child], depth: u32, alpha: Score) -> Outcome<()> {
        if children
            .iter()
            .all(|child| child.estimate.is_some_and(|estimate| -estimate < alpha - HOPELESS))
        {
            return Ok(());
        }
        let top = children.iter().map(|child| child.promise).max().unwrap_or_default();
        for child in children.iter_mut().filter(|child| child.promise > top - OUT_OF_THE_RUNNING) {
            let shallow = Node { board: child.board, depth, estimate: child.estimate };
            let estimate = self.estimate(shallow);
            let high = (estimate + SHALLOW_WINDOW).min(2 * HOPELESS - alpha).max(estimate + 1);
            let window = ((estimate - SHALLOW_WINDOW).max(-MAX_SCORE - 1), high);
            let score = self.with_selectivity(Selectivity::MIDGAME, |worker| {
                worker.search(shallow, window, &mut Variation::default())
            })?;
            // The estimate keeps a third of its say: it is no mere echo of the search.
            child.promise += (estimate - score) * 2 / 3;
        }
        Ok(())
    }
}

/// `lead` is how far above alpha the network puts the move that leads to `child`.
#[inline(always)]
fn promise(node: Node, child: Board, replies: SquareSet, lead: Score) -> i32 {
    let count = replies.len() + (replies & SquareSet::CORNERS).len();
    let breadth = i32::from(BREADTH[count as usize % 64]);
    if !node.is_solve() {
        return lead - MIDGAME_BREADTH_COST * breadth / 16;
    }
    let exposure = (child.opponent.neighbours() & child.empties()).len() as i32;
    lead + lead.min(SAFE_LEAD) / 2
        - SOLVE_BREADTH_COST * breadth / 16
        - SOLVE_REPLY_COST * replies.len() as i32
        - SOLVE_EXPOSURE_COST * exposure
}

/// By the number of replies, about 115 ln(1 + n / 3): the more there are, the less one adds.
static BREADTH: [i16; 64] = {
    let mut table = [0; 64];
    let mut count = 1;
    while count < 64 {
        table[count] = table[count - 1] + 230 / (2 * count as i16 + 5);
        count += 1;
    }
    table
};

/// How deeply to search each child in order to rank it. The network alone is good enough for all
/// but large trees.
#[inline(always)]
fn look_ahead(node: Node) -> u32 {
    const DEEPEST: u32 = 10;
    let depth = if node.is_solve() {
        node.depth.saturating_sub(16) / 2
    } else {
        node.depth.saturating_sub(12) / 4
    };
    depth.min(DEEPEST)
}
