//! The iterations of a search: ever deeper, then to the end with ever more care.

use super::selectivity::Selectivity;
use super::tune::k;

/// One iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub depth: u32,
    pub selectivity: Selectivity,
    /// Whether the depth reaches the end of the game.
    pub is_solve: bool,
}

impl Stage {
    pub(super) fn first(empties: u32) -> Self {
        Self { depth: 1, selectivity: Selectivity::NONE, is_solve: empties == 1 }
    }

    pub fn is_proof(self) -> bool {
        self.is_solve && self.selectivity == Selectivity::NONE
    }
}

/// The iterations after the first. `may_be_cut_short` spends a little on having an answer at all
/// times; without it, only what makes the last iteration cheaper is done.
pub(super) fn stages(empties: u32, depth: u32, may_be_cut_short: bool) -> Vec<Stage> {
    let midgame = |depth| Stage { depth, selectivity: Selectivity::MIDGAME, is_solve: false };
    if depth < empties {
        return (2..=depth)
            .filter(|step| may_be_cut_short || (depth - step) % 2 == 0)
            .map(midgame)
            .collect();
    }
    let e = empties as i32;
    let solve = |selectivity| Stage { depth: empties, selectivity, is_solve: true };
    let deepest = if may_be_cut_short { e - k(46, 10) } else { e - k(47, 12) }.max(1) as u32;
    let mut stages: Vec<_> = (2..=deepest)
        .filter(|step| may_be_cut_short || (deepest - step) % 2 == 0)
        .map(midgame)
        .collect();
    let from = if may_be_cut_short {
        [k(48, 17), k(49, 22), k(50, 20), k(51, 26), 2]
    } else {
        [k(52, 18), k(53, 99), k(54, 23), k(55, 99), 2]
    };
    stages.extend(
        Selectivity::LEVELS
            .into_iter()
            .zip(from)
            .filter(|&(_, from)| e >= from)
            .map(|(level, _)| solve(level)),
    );
    stages
}
