//! The games in progress, for spectators.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::schedule::Pairing;
use crate::notation::Record;
use crate::system::threads::lock;

/// A game just before an engine is asked to move. No clock runs while it is posted.
pub(crate) struct Snapshot {
    pub record: Record,
    /// Black's time left, then White's, if they have clocks.
    pub clocks: [Option<Duration>; 2],
    pub taken: Instant,
}

#[derive(Default)]
pub(crate) struct LiveGames(Mutex<BTreeMap<Pairing, Arc<Snapshot>>>);

impl LiveGames {
    pub(super) fn post(&self, pairing: Pairing, record: &Record, clocks: [Option<Duration>; 2]) {
        let snapshot = Arc::new(Snapshot { record: record.clone(), clocks, taken: Instant::now() });
        lock(&self.0).insert(pairing, snapshot);
    }

    pub(super) fn remove(&self, pairing: Pairing) {
        lock(&self.0).remove(&pairing);
    }

    pub fn games(&self) -> Vec<(Pairing, Arc<Snapshot>)> {
        lock(&self.0).clone().into_iter().collect()
    }
}
