//! The transposition table (hash table), shared by all threads without a lock.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::entry::Entry;
use crate::board::Board;
use crate::system::memory::{self, Pages};

/// A small search uses only the first 2 MB, which hold its whole tree and stay in the CPU cache.
/// The page faults of touching the rest would take longer than the search.
const SMALL_BUCKETS: usize = (2 << 20) / size_of::<Bucket>();

/// `forget` erases the table once more than this many searches have written to it. This is half of
/// the 256 generations, so a hidden entry's generation cannot recur in the next 128 searches.
const SEARCHES_BETWEEN_SWEEPS: u64 = 128;

/// Where a position lives in the table, and 64 further bits that identify it.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    bucket: &'a Bucket,
    signature: u64,
}

impl Key<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        memory::prefetch(self.bucket);
    }

    #[inline(always)]
    pub fn probe(self) -> Option<Entry> {
        self.bucket
            .0
            .iter()
            .map(Slot::read)
            .find_map(|(signature, entry)| (signature == self.signature).then_some(entry))
    }
}

/// Lockless hashing: `check = signature ^ entry`, so a torn write matches no position.
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, Entry) {
        let entry = self.entry.load(Relaxed);
        (self.check.load(Relaxed) ^ entry, bytemuck::cast(entry))
    }

    #[inline(always)]
    fn write(&self, signature: u64, entry: Entry) {
        let entry: u64 = bytemuck::cast(entry);
        self.check.store(signature ^ entry, Relaxed);
        self.entry.store(entry, Relaxed);
    }
}

#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Debug)]
pub(super) struct Table {
    memory: Pages,
    bucket_count: usize,
    /// Mixed into every signature, so that changing it hides all entries.
    salt: u64,
    /// Counts searches, modulo 256. Each entry stores it, for ageing.
    generation: u8,
    /// The number of searches since the last `forget`. Older entries count as empty.
    remembered: u64,
    /// The number of searches since the table was last erased.
    written: u64,
    /// How many buckets those searches could write to, which is how many to erase.
    reach: usize,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let bucket_count = (bytes / size_of::<Bucket>()).max(1);
        let memory = memory::zeroed_pages(bucket_count * size_of::<Bucket>())?;
        Ok(Self {
            memory,
            bucket_count,
            salt: 0,
            generation: 0,
            remembered: 0,
            written: 0,
            reach: 0,
        })
    }

    /// Lends the table to the threads of a new search. A small one puts positions in other
    /// buckets, so it shares no entries with the rest.
    pub fn begin_search(&mut self, is_small: bool) -> SharedTable<'_> {
        self.generation = self.generation.wrapping_add(1);
        self.remembered += 1;
        self.written += 1;
        let wanted = if is_small { SMALL_BUCKETS } else { usize::MAX };
        self.reach = self.reach.max(wanted);
        self.shared(wanted)
    }

    /// A view of the first `buckets` buckets, or of all if the table is smaller.
    fn shared(&mut self, buckets: usize) -> SharedTable<'_> {
        let count = buckets.min(self.bucket_count);
        // SAFETY: the memory is aligned to a page and holds this many buckets, any bits are a
        // valid bucket, and it is borrowed exclusively for as long as the atomics are in use.
        let buckets = unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), count) };
        SharedTable {
            buckets,
            salt: self.salt,
            generation: self.generation,
            remembered: self.remembered,
        }
    }

    /// Hides all entries, and makes the next [`SEARCHES_BETWEEN_SWEEPS`] searches go exactly as they
    /// would in a new table. In later ones a hidden entry may keep its slot a little longer.
    pub fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.remembered = 0;
        // Erasing takes 0.1 s per gigabyte, so it is done here and never during a search.
        if self.written > SEARCHES_BETWEEN_SWEEPS {
            self.shared(self.reach).erase();
            (self.written, self.reach) = (0, 0);
        }
    }
}

/// The table during one search.
#[derive(Clone, Copy)]
pub(super) struct SharedTable<'a> {
    buckets: &'a [Bucket],
    salt: u64,
    generation: u8,
    remembered: u64,
}

impl<'a> SharedTable<'a> {
    /// The replacement scheme: recent entries are kept first, then deep ones.
    #[inline(always)]
    fn priority(&self, entry: Entry) -> u32 {
        let age = self.generation.wrapping_sub(entry.generation);
        let is_live = (u64::from(age) < self.remembered) & (entry.draft.depth > 0);
        let recency = 32 * u32::from(age == 0) + 32 * u32::from(age <= 2);
        u32::from(is_live) * (recency + u32::from(entry.draft.depth))
    }

    /// Writes only to slots in use, so that untouched pages still cost nothing.
    fn erase(&self) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            if slot.read().1.draft.depth > 0 {
                slot.write(0, Entry::zeroed());
            }
        }
    }

    #[inline(always)]
    pub fn key(&self, board: Board) -> Key<'a> {
        // Two rounds of a Feistel network: distinct boards give distinct pairs.
        let first = board.opponent().0
            ^ fold(board.mover().0 ^ 0x243f_6a88_85a3_08d3, 0xd6e8_feb8_6659_fd93);
        let second = board.mover().0 ^ fold(first ^ 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d1);
        let place = (u128::from(first.wrapping_mul(0x9fb2_1c65_1e98_df25))
            * self.buckets.len() as u128)
            >> 64;
        Key { bucket: &self.buckets[place as usize], signature: second ^ self.salt }
    }

    #[inline(always)]
    pub fn store(&self, key: Key, mut entry: Entry) {
        entry.generation = self.generation;
        let (mut victim, mut lowest) = (&key.bucket.0[0], u32::MAX);
        for slot in &key.bucket.0 {
            let (signature, old) = slot.read();
            if signature == key.signature {
                return slot.write(signature, entry.merged_with(old));
            }
            let priority = self.priority(old);
            if priority < lowest {
                (victim, lowest) = (slot, priority);
            }
        }
        victim.write(key.signature, entry);
    }
}

/// A folded multiply: the high and low halves of the 128-bit product, XORed. It mixes all bits.
#[inline(always)]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its last slot is beyond a shallow search, and holds an entry with the signature 1.
    fn table_after_a_deep_search() -> Table {
        let mut table = Table::new(2 * SMALL_BUCKETS * size_of::<Bucket>()).unwrap();
        let mut entry = Entry::zeroed();
        entry.draft.depth = 1;
        last_slot(table.begin_search(false)).write(1, entry);
        table
    }

    fn last_slot(table: SharedTable<'_>) -> &Slot {
        &table.buckets.last().unwrap().0[3]
    }

    #[test]
    fn no_search_spends_its_time_on_a_sweep() {
        let mut table = table_after_a_deep_search();
        table.forget();
        for _ in 0..1000 {
            assert_eq!(last_slot(table.begin_search(false)).read().0, 1);
        }
        table.forget();
        assert_eq!(last_slot(table.shared(usize::MAX)).read().0, 0);
    }

    #[test]
    fn a_sweep_after_shallow_searches_reaches_what_a_deep_one_left() {
        let mut table = table_after_a_deep_search();
        for _ in 0..SEARCHES_BETWEEN_SWEEPS {
            table.begin_search(true);
            table.forget();
        }
        assert_eq!(last_slot(table.shared(usize::MAX)).read().0, 0);
    }
}
