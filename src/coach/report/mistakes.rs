//! The kinds of mistake and the single moves that have cost most.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::Square;
use crate::game::Position;
use crate::notation::{Discs, Rounded};
use crate::review::{Grade, Reason, ReviewedMove};

/// How many single moves a report names.
const COSTLIEST: usize = 10;

/// The mistakes whose first reason has one name.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MistakeKind {
    /// `calculation` stands for the mistakes that have no reason.
    pub reason: &'static str,
    pub count: usize,
    /// The sum of the chance of winning lost, so that 1 is a whole game.
    pub chance_lost: Rounded<2>,
    pub discs_lost: Discs,
    pub worst: Example,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Example {
    /// The `id` of its game.
    pub game: usize,
    pub move_number: usize,
    pub position: Position,
    #[serde(rename = "move")]
    pub played: Square,
    pub best: Square,
    pub grade: Grade,
    pub chance_lost: Rounded<3>,
    pub note: String,
    pub evidence: Option<Reason>,
}

#[derive(Default)]
pub(super) struct Mistakes {
    kinds: BTreeMap<&'static str, MistakeKind>,
    /// The costliest first.
    costliest: Vec<Example>,
}

impl Mistakes {
    pub fn add(&mut self, game: usize, move_number: usize, reviewed: &ReviewedMove) {
        let Some(note) = reviewed.notes().into_iter().next() else { return };
        let evidence = reviewed.reasons.first().cloned();
        let reason = evidence.as_ref().map_or(Reason::NONE, |reason| reason.name);
        let example = Example {
            game,
            move_number,
            position: reviewed.position,
            played: reviewed.played,
            best: reviewed.best,
            grade: reviewed.grade(),
            chance_lost: Rounded(reviewed.chance_lost()),
            note,
            evidence,
        };
        let place = self.costliest.partition_point(|it| it.chance_lost.0 >= example.chance_lost.0);
        self.costliest.insert(place, example.clone());
        self.costliest.truncate(COSTLIEST);
        let kind = self.kinds.entry(reason).or_insert_with(|| {
            let (chance_lost, discs_lost) = (Rounded(0.0), Discs(0.0));
            MistakeKind { reason, count: 0, chance_lost, discs_lost, worst: example.clone() }
        });
        kind.count += 1;
        kind.chance_lost.0 += reviewed.chance_lost();
        kind.discs_lost.0 += reviewed.loss();
        if example.chance_lost.0 > kind.worst.chance_lost.0 {
            kind.worst = example;
        }
    }

    /// The kinds and the single moves, each with the costliest first.
    pub fn finish(self) -> (Vec<MistakeKind>, Vec<Example>) {
        let mut kinds: Vec<_> = self.kinds.into_values().collect();
        kinds.sort_by(|a, b| b.chance_lost.0.total_cmp(&a.chance_lost.0));
        (kinds, self.costliest)
    }
}
