//! Works on a stream of items with several threads, and hands the results back in order.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::threads;

/// How many slots each job has for results that wait for an earlier one. It bounds the memory,
/// yet is enough that one hard position does not leave the other jobs idle.
const BACKLOG_PER_JOB: usize = 256;
/// Enough to keep the jobs fed.
const READ_AHEAD: usize = 16;

/// If a second item takes longer than this to arrive, the stream is treated as interactive: its
/// writer may be waiting for the first answer.
const LOOK_AHEAD: Duration = Duration::from_millis(100);

/// What a job sends for one item: any amount of progress, then its result.
pub(crate) enum Event<T> {
    Progress(String),
    /// Boxed, since a channel takes room for dozens of events at once.
    Done(Box<T>),
}

/// Items that are read on a thread of their own, so that waiting for input never holds up output.
pub(crate) struct Prefetcher<I> {
    first: Vec<I>,
    rest: Receiver<I>,
    is_lone: bool,
}

impl<I: Send + 'static> Prefetcher<I> {
    pub fn new(mut items: impl Iterator<Item = I> + Send + 'static) -> io::Result<Self> {
        let (sender, rest) = mpsc::sync_channel(READ_AHEAD);
        threads::spawn(move || items.try_for_each(|item| sender.send(item)).is_ok())?;
        let mut first = Vec::from_iter(rest.recv().ok());
        let second = rest.recv_timeout(LOOK_AHEAD);
        let is_lone = matches!(second, Err(RecvTimeoutError::Disconnected));
        first.extend(second.ok());
        Ok(Self { first, rest, is_lone })
    }

    /// Whether the stream is known to hold at most one item.
    pub fn is_lone(&self) -> bool {
        self.is_lone
    }

    /// Runs each of `jobs` on a thread, and returns a channel for each item, in the items' order.
    /// The threads end when the items do, or soon after the returned iterator is dropped. A huge
    /// item takes `extra_slots` in the backlog.
    pub fn map_ordered<T, J>(
        self,
        jobs: Vec<J>,
        extra_slots: fn(&I) -> usize,
    ) -> io::Result<impl Iterator<Item = Receiver<Event<T>>>>
    where
        T: Send + 'static,
        J: FnMut(I, &Sender<Event<T>>) -> T + Send + 'static,
    {
        let (queue, in_order) = mpsc::sync_channel(jobs.len() * BACKLOG_PER_JOB);
        // Taking an item and a slot in the queue under one lock is what keeps the order.
        let tasks = self.first.into_iter().chain(self.rest).map_while(move |item| {
            let (events, receiver) = mpsc::channel();
            (0..extra_slots(&item)).try_for_each(|_| queue.send(None)).ok()?;
            queue.send(Some(receiver)).ok().map(|()| (item, events))
        });
        let tasks = Arc::new(Mutex::new(tasks));
        for mut job in jobs {
            let tasks = Arc::clone(&tasks);
            let next_task = move || tasks.lock().ok()?.next();
            threads::spawn(move || {
                std::iter::from_fn(next_task)
                    .try_for_each(|(item, events)| {
                        events.send(Event::Done(job(item, &events).into()))
                    })
                    .is_ok()
            })?;
        }
        Ok(in_order.into_iter().flatten())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn result<T>(events: Receiver<Event<T>>) -> T {
        let done = |event| if let Event::Done(result) = event { Some(*result) } else { None };
        events.into_iter().find_map(done).unwrap()
    }

    #[test]
    fn results_keep_their_order_when_the_first_finishes_last() {
        let (release, released) = mpsc::channel();
        let released = Arc::new(Mutex::new(released));
        let job = move |item: u32, _: &Sender<_>| {
            match item {
                0 => released.lock().unwrap().recv().unwrap(),
                99 => release.send(()).unwrap(),
                _ => {}
            }
            item * 2
        };
        let results =
            Prefetcher::new(0..100).unwrap().map_ordered(vec![job; 3], |_| 0).unwrap().map(result);
        assert!(results.eq((0..200).step_by(2)));
    }

    #[test]
    fn an_endless_stream_is_read_only_a_bounded_way_ahead_and_less_far_if_its_items_are_huge() {
        type Slots = fn(&usize) -> usize;
        let sizes: [(Slots, usize); 2] = [(|_| 0, 3 * BACKLOG_PER_JOB), (|_| 100, 2 * READ_AHEAD)];
        for (extra_slots, most_ahead) in sizes {
            let read = Arc::new(AtomicUsize::new(0));
            let counter = read.clone();
            let items = std::iter::repeat_with(move || counter.fetch_add(1, Ordering::Relaxed));
            let input = Prefetcher::new(items).unwrap();
            assert!(!input.is_lone());
            let results =
                input.map_ordered(vec![|item, _: &Sender<_>| item; 2], extra_slots).unwrap();
            for item in results.map(result).take(2000) {
                assert!(read.load(Ordering::Relaxed) < item + most_ahead);
            }
        }
    }
}
