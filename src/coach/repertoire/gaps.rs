//! The replies that a repertoire has no answer to, and its own moves that lose discs.

use serde::Serialize;

use super::judge::Judge;
use super::known::KnownGames;
use super::reach::Reach;
use crate::board::Square;
use crate::book::{PositionKey, Repertoire, opening_name};
use crate::game::{Color, Game, Position};
use crate::notation::{Discs, Rounded};
use crate::system::memory::Shortage;

/// It serializes as the JSON of `outflank repertoire gaps`.
#[derive(Debug, Serialize)]
pub(crate) struct Gaps {
    pub color: Color,
    /// The number of positions to learn.
    pub positions: usize,
    /// The number of the last reply that counts.
    pub moves: u32,
    pub coverage: Rounded<4>,
    /// The share of replies that cannot be predicted, since no known game continues from their
    /// position.
    pub unknown: Rounded<4>,
    /// The likeliest first.
    pub replies: Vec<Reply>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

/// A move, and how often it comes up.
#[derive(Debug, Serialize)]
pub(crate) struct Place {
    /// The moves before it.
    pub after: String,
    /// The position before it.
    pub position: Position,
    pub opening: Option<&'static str>,
    #[serde(rename = "move")]
    pub played: Square,
    /// The share of the player's games in which it comes up.
    pub share: Rounded<6>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reply {
    #[serde(flatten)]
    pub place: Place,
    /// The known games in which it was played.
    pub games: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Mistake {
    #[serde(flatten)]
    pub place: Place,
    pub best: Square,
    pub loss: Discs,
}

impl Gaps {
    /// A mistake is a move that loses more than `margin` discs.
    pub fn find(
        repertoire: &Repertoire,
        color: Color,
        games: &KnownGames,
        margin: f64,
        judge: &mut Judge,
    ) -> Result<Self, Shortage> {
        let start = PositionKey::of(&Position::START);
        let known =
            games.count(color, |key| key == start || repertoire.contains(key), |_| Vec::new())?;
        let mut reach = Reach::new(repertoire.clone(), &known, color);
        reach.visit_other_starts();
        let (mut replies, mut mistakes) = (Vec::new(), Vec::new());
        for key in reach.positions() {
            if key.mover() != color {
                continue;
            }
            match repertoire.next(key).len() {
                0 => replies.extend(Reply::before(&reach, key)),
                _ => mistakes.extend(Mistake::all(&reach, key, margin, judge)),
            }
        }
        replies.sort_by(|a, b| b.place.share.0.total_cmp(&a.place.share.0));
        mistakes.sort_by(|a, b| b.loss.0.total_cmp(&a.loss.0));
        let (positions, coverage) = (repertoire.positions_to_learn(), Rounded(reach.coverage()));
        Ok(Self {
            color,
            positions,
            moves: known.last_move,
            coverage,
            unknown: Rounded(reach.unknown()),
            replies,
            mistakes,
        })
    }
}

impl Place {
    /// The last move of a line, if it has one.
    fn of(mut line: Game, share: f64) -> Option<Self> {
        let (opening, (position, played)) = (opening_name(&line), line.placements().last()?);
        line.undo();
        let after = line.placements().map(|(_, square)| square.to_string()).collect();
        Some(Self { after, position, opening, played, share: Rounded(share) })
    }
}

impl Reply {
    /// The reply that leads to a position with no answer.
    fn before(reach: &Reach, key: PositionKey) -> Option<Self> {
        let place = Place::of(reach.line(key), reach.flow(key).share)?;
        let known = reach.known.at(PositionKey::of(&place.position));
        let games = known.iter().find(|it| it.next == key).map_or(0, |it| it.games);
        let is_reply = place.position.side_to_move() != reach.player;
        (is_reply && !key.position().is_over()).then_some(Self { place, games })
    }
}

impl Mistake {
    fn all(reach: &Reach, key: PositionKey, margin: f64, judge: &mut Judge) -> Vec<Self> {
        let own: Vec<_> = reach.repertoire.next(key).collect();
        let (ranked, share) = (judge.rank(key, &own), reach.flow(key).share / own.len() as f64);
        let bad = ranked.iter().filter(|it| it.loss > margin && own.contains(&it.next));
        bad.filter_map(|it| {
            let mut line = reach.line(key);
            let best = ranked[0].next.move_from(&line.position(), None);
            line.place(reach.repertoire.move_to(&line.position(), it.next)).ok()?;
            Some(Self { place: Place::of(line, share)?, best, loss: Discs(it.loss) })
        })
        .collect()
    }
}
