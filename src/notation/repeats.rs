//! Finds the records that repeat one in another file, as when two copies of a file are given.

use std::collections::{HashMap, TryReserveError};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Record;
use crate::game::Move;

/// The place of an input among a command's, and of a file in that input if it is an archive.
pub(crate) type FileNumber = (usize, usize);

/// The records seen so far. Within one file, equal records are separate games: people do play the
/// same game twice.
#[derive(Debug, Default)]
pub(crate) struct Repeats {
    /// The first file of each record, by a hash of 64 bits.
    files: HashMap<u64, (u32, u32)>,
    /// Whether comments, scores and minor tags are ignored. A list of records to open compares them.
    ignores_annotations: bool,
    pub count: usize,
}

impl Repeats {
    /// For counting games: an annotated or converted copy is a repeat too.
    #[cfg(feature = "cli")]
    pub fn of_games() -> Self {
        Self { ignores_annotations: true, ..Self::default() }
    }

    /// Whether a file with another number had this game.
    pub fn is_repeat(
        &mut self,
        record: &Record,
        file: FileNumber,
    ) -> Result<bool, TryReserveError> {
        let file = (file.0 as u32, file.1 as u32);
        self.files.try_reserve(1)?;
        let fingerprint = self.fingerprint(record);
        let is_repeat = *self.files.entry(fingerprint).or_insert(file) != file;
        self.count += usize::from(is_repeat);
        Ok(is_repeat)
    }

    fn fingerprint(&self, record: &Record) -> u64 {
        let Record { game, black, white, result, date, event, site, id, tags, .. } = record;
        let mut hasher = DefaultHasher::new();
        let squares = game.moves().filter_map(Move::square).map(|square| square.index() as u8);
        let result = result.map(|it| (it.winner(), it.margin().map(f64::to_bits), it.ending as u8));
        let round = tags.iter().find(|(name, _)| name == "RO");
        (game.start(), Vec::from_iter(squares), result, round).hash(&mut hasher);
        [black, white, date, event, site, id].hash(&mut hasher);
        if !self.ignores_annotations {
            tags.hash(&mut hasher);
            if !record.notes.is_empty() || !record.commentary.is_empty() {
                // These have no `Hash`, so their debug text is hashed. Few records have them.
                format!("{:?}", (&record.notes, &record.commentary)).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
