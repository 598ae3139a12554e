//! Edax's levels: how far a search looks, given the empty squares.

use crate::engine::{Analysis, Limits};
use crate::game::Position;
use crate::protocol::player::DepthScale;

/// Edax's selectivities. Scripts check that a percentage is one of these.
const PERCENTS: [u8; 6] = [73, 87, 95, 98, 99, 100];
pub(super) const MIDGAME_PERCENT: u8 = PERCENTS[0];
/// For each selectivity, our confidence level with about the same margin in sigmas. The numbers
/// differ since Edax's are two-tailed and ours one-tailed.
const CONFIDENCES: [u8; 6] = [84, 91, 98, 99, 100, 100];
/// Up to this level Edax shows no selectivity.
const LAST_FULL_WIDTH: u32 = 10;
/// A midgame search that comes this near to the end costs as much as a solve.
const ENDGAME_GAP: u32 = 7;

/// From 0 to 60. Outside the endgame it is Edax's depth, which [`Self::depth`] converts to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level(pub u32);

impl Level {
    pub const DEFAULT: Self = Self(21);
    pub const MAX: Self = Self(60);
    /// Edax's usual levels are deep, so `open_ended` is higher here than in the default scale.
    pub const SCALE: DepthScale =
        DepthScale { limits: |level, empties| Self(level).limits(empties), open_ended: 37 };

    /// The selectivity in percent with which the level searches to the end, if it does.
    fn solve_percent(self, empties: u32) -> Option<u8> {
        // The empty squares up to which the level solves exactly, and then its selectivity for each
        // three squares beyond.
        let (exact, selective): (u32, &[u8]) = match self.0 {
            level @ ..=LAST_FULL_WIDTH => (2 * level, &[]),
            11..=12 => (21, &[98]),
            13..=18 => (21, &[98, 87]),
            19..=21 => (24, &[98, 87]),
            22..=24 => (24, &[99, 95, 73]),
            25..=27 => (27, &[98, 87]),
            28..=29 => (27, &[99, 95, 73]),
            30..=31 => (30, &[98, 87]),
            32..=33 => (30, &[99, 95, 73]),
            34..=35 => (30, &[99, 98, 87]),
            level @ 36..=59 => (level - 6, &[99, 98, 95, 87, 73]),
            60.. => (64, &[]),
        };
        match empties.checked_sub(exact + 1) {
            None => Some(100),
            Some(beyond) => selective.get(beyond as usize / 3).copied(),
        }
    }

    /// Our depth of equal strength. It is greater, since we reduce late moves and Edax does not.
    /// `docs/measurements.md` has the matches behind it.
    fn depth(self) -> u32 {
        (self.0 + self.0 / 4).max(1)
    }

    pub fn limits(self, empties: u32) -> Limits {
        match self.solve_percent(empties) {
            Some(percent) => solve_limits(percent),
            None => self.midgame_limits(empties),
        }
    }

    /// The level as a plain depth, which solves only where it reaches the end.
    pub fn midgame_limits(self, empties: u32) -> Limits {
        let deepest = empties.saturating_sub(ENDGAME_GAP).max(self.0).max(1);
        Limits::NONE.depth(self.depth().min(deepest)).direct()
    }

    /// The depth and the percentage to show for a search at this level.
    pub fn shown(self, position: &Position, analysis: &Analysis, is_exact: bool) -> (u32, u8) {
        let empties = position.empties();
        if is_exact {
            return (empties, 100);
        } else if let Some(confidence) = analysis.confidence {
            let place = CONFIDENCES.iter().rposition(|&ours| ours <= confidence);
            return (empties, PERCENTS[place.unwrap_or(0)]);
        }
        let is_reached =
            |&level: &u32| Self(level).midgame_limits(empties).depth <= Some(analysis.depth);
        let depth = (0..=self.0).rfind(is_reached).unwrap_or(0);
        (depth, if self.0 <= LAST_FULL_WIDTH { 100 } else { MIDGAME_PERCENT })
    }
}

/// A search to the end that is at least as sure as Edax's at this percentage.
pub(super) fn solve_limits(percent: u8) -> Limits {
    match PERCENTS.iter().position(|&known| known >= percent).map(|place| CONFIDENCES[place]) {
        Some(confidence @ ..100) => Limits::NONE.confidence(confidence),
        _ => Limits::NONE.direct(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_solves_from_where_edax_does() {
        let reach = |level, least: u8| {
            (0..=60).rfind(|&empties| Level(level).solve_percent(empties) >= Some(least)).unwrap()
        };
        let levels = [0, 1, 10, 11, 18, 21, 24, 27, 29, 31, 35, 40, 60];
        assert_eq!(
            levels.map(|it| reach(it, 100)),
            [0, 2, 20, 21, 21, 24, 24, 27, 27, 30, 30, 34, 60]
        );
        assert_eq!(
            levels.map(|it| reach(it, 73)),
            [0, 2, 20, 24, 27, 30, 33, 33, 36, 36, 39, 49, 60]
        );
    }

    #[test]
    fn a_midgame_search_is_at_least_as_deep_as_its_level_and_no_solve() {
        for (level, empties) in (1..60).flat_map(|level| (1..=60).map(move |it| (level, it))) {
            if Level(level).solve_percent(empties).is_none() {
                let depth = Level(level).limits(empties).depth.unwrap();
                assert!((level..empties).contains(&depth), "{level} {empties}");
            }
        }
    }
}
