//! Settles whether `01/02/2024` is in January or February, by the other dates of its file.

use std::collections::VecDeque;

use super::{DateOrder, DateReading, Record};

/// The most that is read ahead: some 10,000 games.
const LOOK_AHEAD_BYTES: usize = 16 << 20;

/// The records of one file. Each ambiguous date gets the order that the file's other dates show.
pub(super) struct Settled<I, E> {
    records: I,
    ahead: VecDeque<Result<Record, E>>,
    /// The order that the user has given.
    given: Option<DateOrder>,
    /// Whether only earlier dates count, since the writer of the input may be waiting for an answer.
    is_live: bool,
    /// Whether any date was certainly day first, and any month first.
    seen: [bool; 2],
}

impl<I: Iterator<Item = Result<Record, E>>, E> Settled<I, E> {
    pub fn new(records: I, given: Option<DateOrder>, is_live: bool) -> Self {
        Self { records, ahead: VecDeque::new(), given, is_live, seen: [false; 2] }
    }

    fn read(&mut self) -> Option<Result<Record, E>> {
        let record = self.records.next()?;
        if let Ok(Some(DateReading::Ordered(order, _))) = record.as_ref().map(Record::date_reading)
        {
            self.seen[order as usize] = true;
        }
        Some(record)
    }

    /// Reads on past the first evidence, since a later date may contradict it.
    fn read_ahead(&mut self) {
        let mut bytes = 0;
        while bytes < LOOK_AHEAD_BYTES
            && let Some(record) = self.read()
        {
            let held = |it: &Record| size_of_val(it.game.turns()) + it.annotation_bytes();
            bytes += size_of_val(&record) + record.as_ref().map_or(0, held);
            self.ahead.push_back(record);
        }
    }
}

impl<I: Iterator<Item = Result<Record, E>>, E> Iterator for Settled<I, E> {
    type Item = Result<Record, E>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = self.ahead.pop_front().or_else(|| self.read())?;
        if let Ok(record) = &mut next
            && matches!(record.date_reading(), Some(DateReading::Ambiguous { .. }))
        {
            if self.ahead.is_empty() && self.given.is_none() && !self.is_live {
                self.read_ahead();
            }
            record.date_order = self.given.or(match self.seen {
                [true, false] => Some(DateOrder::DayFirst),
                [false, true] => Some(DateOrder::MonthFirst),
                _ => None,
            });
        }
        Some(next)
    }
}
