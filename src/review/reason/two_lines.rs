//! The note for a mistake with no reason: the two lines, and where they diverge.

use crate::board::Square;
use crate::game::{Color, Move};
use crate::review::spaced;

/// The plies shown of each line: enough to see them diverge, within these limits.
const LEAST_PLIES: usize = 6;
const MOST_PLIES: usize = 12;

pub(crate) fn two_lines(player: Color, played: &[Move], best: &[Move]) -> String {
    let parting = parting(played, best);
    let plies = parting.map_or(0, |(plies, _)| plies).max(LEAST_PLIES);
    let [worse, better] = [played, best].map(|line| spaced(&line[..line.len().min(plies)]));
    let lines =
        format!("{} was better. Its line begins {better}, and the played one {worse}.", best[0]);
    let Some((_, square)) = parting else { return lines };
    let (player, opponent) = (player.title(), (!player).title());
    format!(
        "{lines} They part over {square}: {player} plays there in the first, and {opponent} in the \
         second."
    )
}

/// The first square that the player gets in the best line and the opponent gets in the played one,
/// with the plies needed to show it in both. Lines often play the same squares in another order, so
/// this is where they really diverge.
fn parting(played: &[Move], best: &[Move]) -> Option<(usize, Square)> {
    let own = best.iter().zip(1..=MOST_PLIES).step_by(2);
    let lost = || played.iter().zip(1..=MOST_PLIES).skip(1).step_by(2);
    let both = |(wanted, plies): (&Move, usize)| {
        let (_, later) = lost().find(|&(it, _)| it == wanted)?;
        Some((plies.max(later), wanted.square()?))
    };
    own.filter_map(both).min_by_key(|&(plies, _)| plies)
}
