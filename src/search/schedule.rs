//! The schedule of iterative deepening: midgame depths, then solves of rising selectivity level.

use super::selectivity::Selectivity;
use crate::parameters;

/// One iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    pub depth: u32,
    pub selectivity: Selectivity,
    /// Whether the depth reaches the end of the game.
    pub is_solve: bool,
}

impl Iteration {
    pub(super) fn first(empties: u32) -> Self {
        Self { depth: 1, selectivity: Selectivity::NONE, is_solve: empties == 1 }
    }

    pub fn is_proof(self) -> bool {
        self.is_solve && self.selectivity == Selectivity::NONE
    }
}

/// Which iterations lead to the last one.
struct Schedule {
    /// How many plies each midgame iteration adds.
    stride: u32,
    /// The midgame iterations end this many squares short of a solve.
    gap: u32,
    /// For each of [`Selectivity::LEVELS`], the fewest empty squares at which its solve pays.
    solves_from: [u32; 5],
}

const NEVER: u32 = u32::MAX;

/// The schedule for a search that may be stopped at any time: small steps, so the last result is
/// always recent.
fn gradual() -> Schedule {
    use parameters::{solve_84_from, solve_91_from, solve_98_from, solve_99_from};
    let solves_from = [solve_84_from(), solve_91_from(), solve_98_from(), solve_99_from(), 2];
    Schedule { stride: 1, gap: parameters::midgame_gap(), solves_from }
}

/// The schedule when only the final result is wanted: just the iterations that make the last one
/// cheaper. Tuned on endgames of real games.
const DIRECT: Schedule = Schedule { stride: 2, gap: 12, solves_from: [18, NEVER, 23, NEVER, 2] };

/// The iterations after the first, up to `depth` or a proof.
pub(super) fn iterations(
    empties: u32,
    depth: u32,
    is_gradual: bool,
) -> impl Iterator<Item = Iteration> {
    let Schedule { stride, gap, solves_from } = if is_gradual { gradual() } else { DIRECT };
    let deepest = if depth < empties { depth } else { empties.saturating_sub(gap) };
    let skipped = parameters::extension_base() / 4 + 1..parameters::midgame_skip_below();
    let midgame = (2..=deepest)
        .filter(move |depth| (deepest - depth).is_multiple_of(stride))
        .filter(move |&depth| depth == deepest || !skipped.contains(&(empties - depth)))
        .map(|depth| Iteration { depth, selectivity: Selectivity::MIDGAME, is_solve: false });
    let solves = Selectivity::LEVELS
        .into_iter()
        .zip(solves_from)
        .filter(move |&(_, fewest)| depth >= empties && empties >= fewest)
        .map(move |(selectivity, _)| Iteration { depth: empties, selectivity, is_solve: true });
    midgame.chain(solves)
}
