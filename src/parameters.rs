//! The tunable parameters of the search and the clock. They are constants, unless the feature
//! `tune` makes them settable for `outflank tune`.
//!
//! Each line has a value, its range, and the step by which SPSA varies it. Scores are in 64ths of a
//! disc. `docs/tuning.md` tells how to tune them.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A line of the table.
#[derive(Debug)]
#[cfg(any(test, feature = "cli"))]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub is_integer: bool,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    #[cfg(feature = "tune")]
    bits: &'static AtomicU64,
}

#[cfg(feature = "tune")]
impl Parameter {
    pub fn set(&self, value: f64) {
        self.bits.store(value.to_bits(), Relaxed);
    }
}

/// Makes a function for each parameter, and the list of them all.
macro_rules! parameters {
    ($(
        $(#[$doc:meta])*
        $name:ident: $type:ty = $value:literal, $min:literal..=$max:literal, $step:literal;
    )*) => {
        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod current {
            use super::AtomicU64;
            $(pub static $name: AtomicU64 = AtomicU64::new(($value as f64).to_bits());)*
        }

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name() -> $type {
                #[cfg(feature = "tune")]
                return f64::from_bits(current::$name.load(Relaxed)) as $type;
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        #[cfg(any(test, feature = "cli"))]
        pub(crate) static ALL: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            is_integer: 0.5 as $type == 0 as $type,
            default: $value as f64,
            min: $min as f64,
            max: $max as f64,
            step: $step as f64,
            #[cfg(feature = "tune")]
            bits: &current::$name,
        }),*];
    };
}

parameters! {
    /// The 256ths that a small evaluation grows by in a search, as the board fills.
    stretch: i32 = 46, 0..=128, 12;

    /// The margin of a static cut at depth 1, in 64ths of the selectivity's own.
    static_cut_depth_1: i32 = 72, 20..=160, 12;
    /// The same at depth 2.
    static_cut_depth_2: i32 = 106, 20..=160, 12;
    /// The same at depth 3.
    static_cut_depth_3: i32 = 133, 40..=240, 24;
    /// What each further ply adds, since a shallow search could do better there.
    static_cut_per_ply: i32 = 16, 0..=32, 8;
    /// The margin in a selective solve.
    static_cut_solve: i32 = 147, 40..=240, 20;
    /// The 64ths of a static cut's margin that follow the position's own uncertainty.
    static_cut_uncertainty: i32 = 62, 0..=64, 16;
    /// The margin of a midgame ProbCut above the window, in 64ths of the sigma.
    probcut_high: i32 = 65, 16..=128, 12;
    /// The same below the window.
    probcut_low: i32 = 88, 16..=128, 12;
    /// What each 4 plies of depth beyond 8 add to both.
    probcut_per_depth: i32 = 1, -16..=16, 5;
    /// The 64ths of ProbCut's margin that follow the position's own uncertainty.
    probcut_uncertainty: i32 = 62, 0..=64, 16;
    /// A shallow search is tried once the static evaluation has this many 64ths of the margin.
    probcut_lead: i32 = 68, -64..=128, 24;
    /// ProbCut's shallow search has this many 64ths of the depth, rounded down to its parity.
    probcut_depth: u32 = 34, 8..=48, 4;
    /// The same in a solve, of the depth less 4.
    probcut_solve_depth: u32 = 33, 8..=48, 4;

    /// At depth 1, the search's share of a node's score in 64ths; the rest is its static evaluation.
    blend_depth_1: i32 = 45, 16..=64, 6;
    blend_depth_2: i32 = 57, 16..=64, 4;
    blend_depth_3: i32 = 61, 16..=64, 3;

    /// At depth 1, a move is evaluated if its logit is this near the best one's, in 12ths.
    policy_gap_depth_1: i32 = 19, 0..=120, 8;
    /// The same at depth 2.
    policy_gap_depth_2: i32 = 36, 0..=120, 8;
    /// What each further ply adds to that gap.
    policy_gap_per_ply: i32 = 6, 0..=32, 4;
    /// What each 4 discs add by which the node's static evaluation leads alpha.
    policy_gap_per_lead: i32 = 27, 0..=64, 6;
    /// What twice the usual uncertainty adds.
    policy_gap_uncertainty: i32 = 17, 0..=64, 8;
    /// The narrowest gap.
    policy_gap_least: i32 = 16, 0..=64, 6;

    /// The least depth with late move reductions.
    lmr_min_depth: u32 = 7, 3..=12, 1;
    /// The base of a reduction. It and its other terms are in 64ths of a ply.
    lmr_base: i32 = -13, -128..=128, 28;
    /// For each move tried before.
    lmr_per_move: i32 = 48, 0..=96, 12;
    /// For each disc by which the static evaluation of the move lies below alpha.
    lmr_per_disc: i32 = 11, 0..=32, 4;
    /// For the moves of a PV node.
    lmr_at_pv: i32 = -45, -192..=64, 40;
    /// For a move with twice the usual uncertainty.
    lmr_uncertainty: i32 = -42, -192..=64, 48;
    /// The greatest reduction, in 16ths of the depth.
    lmr_most: u32 = 6, 2..=10, 2;

    /// A midgame node is solved if its empty squares are at most a quarter of this ...
    extension_base: u32 = 31, 8..=52, 4;
    /// ... plus a quarter of this for each ply of its depth ...
    extension_per_ply: u32 = 2, 0..=8, 1;
    /// ... and at most this.
    extension_most_empties: u32 = 9, 0..=13, 1;

    /// Up to this depth, moves are evaluated one by one and not all before the first is searched.
    lazy_max_depth: u32 = 8, 2..=12, 1;
    /// At depth 2, a move that leads alpha by this much is searched at once.
    lazy_lead: i32 = 92, -128..=256, 48;
    /// What each further ply adds to that.
    lazy_lead_per_ply: i32 = 29, -32..=192, 32;
    /// The cost of leaving replies in the midgame, in 16ths for each unit of the mobility curve.
    order_mobility: i32 = 44, 0..=160, 20;
    /// The same in a solve, which cannot prune a wide tree.
    solve_order_mobility: i32 = 240, 100..=600, 80;
    /// In a solve, the further cost of each reply.
    solve_order_reply: i32 = 16, 0..=96, 16;
    /// In a solve, the cost of the opponent's potential mobility.
    solve_order_potential_mobility: i32 = 11, 0..=48, 8;
    /// A move this far above alpha almost surely cuts off, so more of a lead counts for less.
    solve_order_safe_lead: i32 = 472, 0..=1024, 192;
    /// In a solve, the ordering score that a unit of a move's logit is worth before an evaluation.
    solve_order_logit: i32 = 10, 0..=40, 6;
    /// An exact solve evaluates every move that scores within this much of the best by that.
    solve_likely_margin: i32 = 400, 100..=1200, 150;
    /// It evaluates the others until one leads alpha by this much.
    solve_likely_lead: i32 = 200, 0..=800, 100;
    /// From this many empty squares, an exact solve orders by the size of each move's proof.
    proof_size_from: u32 = 16, 14..=24, 1;
    /// The same for a selective solve.
    proof_size_selective_from: u32 = 20, 12..=28, 2;
    /// It looks two plies further for each so many squares more.
    proof_size_stride: u32 = 3, 2..=8, 1;
    /// The most pairs of plies.
    proof_size_deepest: u32 = 3, 1..=5, 1;
    /// Moves whose ordering score is this far below the best are not looked into.
    proof_size_margin: i32 = 500, 100..=1200, 150;
    /// The 16ths of a move's new ordering score that its old one makes up.
    proof_size_own_share: i32 = 2, 0..=8, 2;
    /// The difference of ordering scores at which the cheaper of two proofs adds nothing to the other.
    proof_size_width: i32 = 1700, 500..=4000, 400;
    /// When no move is evaluated this near alpha, the node will fail low and order does not matter.
    order_all_node_margin: i32 = 145, 0..=640, 96;
    /// Moves whose ordering score is this far below the best get no shallow search.
    order_search_margin: i32 = 951, 128..=2048, 256;
    /// The shallow search for ordering has a quarter of the midgame depth beyond this.
    order_search_depth: u32 = 15, 2..=20, 3;
    /// It has half the depth of a solve beyond this.
    solve_order_search_depth: u32 = 18, 10..=22, 2;
    /// From this midgame depth on, enhanced transposition cutoffs (ETC) are tried.
    etc_min_depth: u32 = 8, 6..=16, 2;
    /// The same for a solve.
    solve_etc_min_depth: u32 = 15, 11..=20, 2;
    /// With this many empty squares, a selective solve leaves the network and ProbCut behind.
    selective_endgame_empties: u32 = 9, 6..=13, 1;

    /// Half the width of the first aspiration window in the midgame.
    aspiration_delta: i32 = 89, 16..=320, 40;
    /// Midgame iterations end this many squares short of a solve.
    midgame_gap: u32 = 2, 1..=16, 1;
    /// They skip the depths that leave fewer empty squares than this, and too many for the
    /// endgame extension. The evaluation is at its worst there, so those would add nothing.
    midgame_skip_below: u32 = 12, 8..=18, 2;
    /// The fewest empty squares at which the solve with a confidence of 84% is run.
    solve_84_from: u32 = 15, 12..=30, 2;
    solve_91_from: u32 = 22, 14..=36, 3;
    solve_98_from: u32 = 18, 14..=36, 3;
    solve_99_from: u32 = 22, 14..=36, 3;

    /// The share of the clock for a move at 60 empty squares, against 1 for one at 36.
    time_weight_60: f64 = 0.44, 0.05..=1.5, 0.15;
    time_weight_48: f64 = 0.81, 0.1..=2.0, 0.25;
    time_weight_30: f64 = 1.08, 0.3..=4.0, 0.35;
    time_weight_24: f64 = 1.28, 0.3..=4.0, 0.4;
    /// The shares held back for the solve and the moves after it.
    time_solve_reserve: f64 = 1.14, 0.3..=4.0, 0.5;
    /// The empty squares that are solved in the time of 300,000 midgame nodes.
    time_solve_empties: f64 = 20.45, 16.0..=28.0, 1.5;
    /// A hard move may take this many times its share ...
    time_max_stretch: f64 = 3.53, 1.5..=6.0, 0.8;
    /// ... but no more than this part of a time that must also last for other moves.
    time_max_part: f64 = 0.53, 0.2..=0.8, 0.1;
    /// With a settled move, no iteration begins after this part of the share.
    time_stable: f64 = 0.45, 0.15..=1.5, 0.12;
    /// What a change of the best move adds to that part.
    time_per_change: f64 = 0.79, 0.0..=2.0, 0.25;
    /// What a fall of three discs in the score adds.
    time_per_fall: f64 = 0.13, 0.0..=2.0, 0.25;
    /// The part of those two that outlasts an iteration.
    time_instability_decay: f64 = 0.58, 0.1..=0.95, 0.15;
    /// What it adds if all of an iteration's nodes went to moves other than the best.
    time_per_rival_nodes: f64 = 0.56, 0.0..=3.0, 0.35;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_lies_in_its_range_and_has_room_to_step() {
        for Parameter { name, default, min, max, step, .. } in ALL {
            assert!(min <= default && default <= max && 2.0 * step <= max - min, "{name}");
        }
        let is_integer = |name| ALL.iter().find(|it| it.name == name).unwrap().is_integer;
        assert!(is_integer("lmr_base") && !is_integer("time_stable"));
    }
}
