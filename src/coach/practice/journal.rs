//! The log of a player's training. It is append-only, and order and duplicates do not matter, so
//! two journals merge by concatenation.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::fsrs::Memory;
use crate::board::Square;
use crate::book::PositionKey;
use crate::game::Position;

/// One event of training, as the board stores it.
#[derive(Debug, Deserialize)]
pub(crate) struct Entry {
    /// In milliseconds since 1970.
    time: u64,
    /// In days since 1970, by the player's own calendar.
    day: u16,
    position: Position,
    #[serde(flatten)]
    event: Event,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Event {
    Drill {
        is_right: bool,
    },
    /// A review has found a mistake of the player's.
    Mistake(Mistake),
    /// The player wants that mistake asked no more.
    Dismissal,
    /// The player has undone a dismissal.
    Reinstatement,
    Endgame {
        is_right: bool,
    },
    Count {
        is_right: bool,
    },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Mistake {
    pub played: Square,
    pub best: Square,
    /// What speaks against the move.
    pub note: String,
    /// The name of the player whose games it was collected from.
    #[serde(skip_serializing)]
    player: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    pub(super) cards: HashMap<PositionKey, Card>,
    /// The time of every answer in a drill.
    pub(super) answer_times: BTreeSet<u64>,
    /// The earliest mistake in each position, with its time.
    mistakes: HashMap<PositionKey, (u64, Position, Mistake)>,
    /// The time of each position's last dismissal or reinstatement, and whether it is now asked.
    verdicts: HashMap<PositionKey, (u64, bool)>,
    /// By time, each position and whether it was solved.
    pub(super) endgames: BTreeMap<u64, (Position, bool)>,
    pub(super) counts: BTreeMap<u64, (Position, bool)>,
}

/// A position that has been drilled.
#[derive(Debug, Default)]
pub(super) struct Card {
    /// By time, the day of each answer and whether it was right.
    answers: BTreeMap<u64, (u32, bool)>,
    pub first_day: u32,
    pub due_day: u32,
    pub last_time: u64,
    pub was_right: bool,
}

impl Journal {
    /// Returns false, and adds nothing, for a mistake whose moves are illegal.
    pub fn add(&mut self, Entry { time, day, position, event }: Entry) -> bool {
        let key = PositionKey::of(&position);
        match event {
            Event::Drill { is_right } => {
                self.answer_times.insert(time);
                self.cards.entry(key).or_default().add(time, day.into(), is_right);
            }
            Event::Mistake(mistake) => {
                if [mistake.played, mistake.best]
                    .iter()
                    .any(|&it| position.play(it.into()).is_err())
                {
                    return false;
                }
                if self.mistakes.get(&key).is_none_or(|known| time < known.0) {
                    self.mistakes.insert(key, (time, position, mistake));
                }
            }
            Event::Dismissal | Event::Reinstatement => {
                let verdict = (time, matches!(event, Event::Reinstatement));
                let last = self.verdicts.entry(key).or_insert(verdict);
                *last = verdict.max(*last);
            }
            Event::Endgame { is_right } => _ = self.endgames.insert(time, (position, is_right)),
            Event::Count { is_right } => _ = self.counts.insert(time, (position, is_right)),
        }
        true
    }

    /// The positions of the mistakes that are still asked, the latest first.
    pub(super) fn mistakes(&self) -> Vec<PositionKey> {
        let is_asked = |key| self.verdicts.get(key).is_none_or(|&(_, is_asked)| is_asked);
        let kept = self.mistakes.iter().filter(|(key, _)| is_asked(*key));
        let mut keys: Vec<_> = kept.map(|(&key, it)| (std::cmp::Reverse(it.0), key)).collect();
        keys.sort_unstable();
        keys.into_iter().map(|(_, key)| key).collect()
    }

    /// The positions of the mistakes that are still asked, grouped by player name.
    pub fn mistakes_by_player(&self) -> BTreeMap<&str, Vec<Position>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (position, mistake) in self.mistakes().into_iter().filter_map(|key| self.mistake(key)) {
            if let Some(player) = mistake.player.as_deref() {
                groups.entry(player).or_default().push(position);
            }
        }
        groups
    }

    pub(super) fn mistake(&self, key: PositionKey) -> Option<(Position, &Mistake)> {
        self.mistakes.get(&key).map(|(_, position, mistake)| (*position, mistake))
    }
}

impl Card {
    fn add(&mut self, time: u64, day: u32, is_right: bool) {
        self.answers.insert(time, (day, is_right));
        let mut last = None::<(u32, Memory)>;
        for (&time, &(day, is_right)) in &self.answers {
            let memory = match last {
                Some((last_day, memory)) => memory.after(day.saturating_sub(last_day), is_right),
                None => {
                    self.first_day = day;
                    Memory::first(is_right)
                }
            };
            // A missed position stays due until it is answered correctly.
            self.due_day = if is_right { day + memory.interval() } else { 0 };
            (self.last_time, self.was_right, last) = (time, is_right, Some((day, memory)));
        }
    }
}
