//! Does a search for each record of the input, on several engines at once, in the input's order.

mod status;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};

use anyhow::bail;
use clap::Args;

use super::figures::print_json;
use super::input::{Entry, ErrorRow, InputArgs, Item, Refusals};
use super::options::{EngineOptions, Shard, all_cores, thread_count};
use super::picker::GamePicker;
use super::selection::Selection;
use crate::engine::Engine;
use crate::notation::Record;
use crate::system::ordered::{Event, Prefetcher};
use status::StatusLine;

/// What the commands that search each record share.
#[derive(Debug, Args)]
pub(super) struct Batch {
    #[command(flatten)]
    pub input: InputArgs,

    /// Write one JSON object per line in place of a table
    #[arg(long, default_value_if("error_rows", "true", "true"))]
    pub json: bool,

    /// Write a row with the cause in the place of each refused record; implies --json
    #[arg(long)]
    error_rows: bool,

    #[command(flatten)]
    engine: EngineOptions,

    /// Records to work on at once, dividing the threads [default: one per thread; a lone record
    /// gets every thread]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    jobs: Option<usize>,

    /// Do only every N-th record, from the K-th
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    // A batch has no book and makes no random choice, but a script may give every command these.
    #[arg(long = "no-book", hide = true)]
    _no_book: bool,
    #[arg(long = "seed", value_name = "N", hide = true)]
    _seed: Option<u64>,
}

/// Receives a job's progress. The text is made only if stderr is a terminal.
pub(super) type Progress<'a> = &'a dyn Fn(&dyn Fn() -> String);

type Finished<T> = Result<(Entry, T), ErrorRow>;

impl Batch {
    pub fn weights(&self) -> Option<&Path> {
        self.engine.weights.as_deref()
    }

    /// One engine with all the threads.
    pub fn engine(&self) -> anyhow::Result<Engine> {
        let threads = self.engine.threads.unwrap_or(all_cores());
        Ok(self.engine.engines(&[threads])?.remove(0))
    }

    /// Streams the chosen records through `work`, and gives each result to `emit`, in order.
    pub fn run<T: Send + 'static>(
        &self,
        picker: GamePicker,
        refusals: &Refusals,
        work: impl Fn(&mut Engine, &Record, Progress) -> T + Clone + Send + 'static,
        emit: impl FnMut(Entry, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let items = picker.items(&self.input, refusals, self.error_rows);
        self.run_items(
            Selection::default().apply(items, self.shard, refusals),
            refusals,
            work,
            emit,
        )?;
        picker.finish(refusals)
    }

    /// As [`Self::run`], on the positions that `selection` takes from the records.
    pub fn run_selected<T: Send + 'static>(
        &self,
        selection: &Selection,
        refusals: &Refusals,
        work: impl Fn(&mut Engine, &Record, Progress) -> T + Clone + Send + 'static,
        emit: impl FnMut(Entry, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let items = self.input.items(refusals, self.error_rows);
        self.run_items(selection.apply(items, self.shard, refusals), refusals, work, emit)
    }

    fn run_items<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = Item> + Send + 'static,
        refusals: &Refusals,
        work: impl Fn(&mut Engine, &Record, Progress) -> T + Clone + Send + 'static,
        mut emit: impl FnMut(Entry, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let input = Prefetcher::new(items)?;

        let threads = self.engine.threads.unwrap_or(all_cores().max(self.jobs.unwrap_or(1)));
        let jobs =
            self.jobs.unwrap_or_else(|| if input.is_lone() { 1 } else { self.engine.jobs() });
        let engines = self.engine.engines(&share_threads(threads, jobs))?;
        let jobs = engines.into_iter().map(|engine| job(engine, work.clone()));
        let shares_terminal = io::stdout().is_terminal();
        let mut status = StatusLine::new();
        for (done, events) in input.map_ordered(jobs.collect(), extra_slots)?.enumerate() {
            let finished = await_result(&events, done, &mut status)?;
            if shares_terminal {
                status.clear();
            }
            match finished {
                Ok((entry, result)) => emit(entry, result)?,
                Err(row) => {
                    refusals.note_row();
                    print_json(&row)?;
                }
            }
        }
        Ok(())
    }
}

/// Counts a large record as several in the backlog, since its text may run to a megabyte.
fn extra_slots(item: &Item) -> usize {
    const BYTES_PER_SLOT: usize = 8 << 10;
    item.as_ref().map_or(0, |entry| entry.record.annotation_bytes() / BYTES_PER_SLOT)
}

/// The threads of each job.
fn share_threads(threads: usize, jobs: usize) -> Vec<usize> {
    let jobs = jobs.min(threads);
    (0..jobs).map(|job| threads / jobs + usize::from(job < threads % jobs)).collect()
}

fn job<T>(
    mut engine: Engine,
    work: impl Fn(&mut Engine, &Record, Progress) -> T,
) -> impl FnMut(Item, &Sender<Event<Finished<T>>>) -> Finished<T> {
    let is_watched = io::stderr().is_terminal();
    move |item, events| {
        let entry = item?;
        let result = work(&mut engine, &entry.record, &|text| {
            if is_watched {
                // A listener that has gone is noticed when the result is sent.
                let _ = events.send(Event::Progress(format!("#{}: {}", entry.index, text())));
            }
        });
        Ok((entry, result))
    }
}

fn await_result<T>(
    events: &Receiver<Event<T>>,
    done: usize,
    status: &mut StatusLine,
) -> anyhow::Result<T> {
    let mut latest = String::new();
    loop {
        match events.recv_timeout(status::REFRESH) {
            Ok(Event::Done(result)) => return Ok(*result),
            Ok(Event::Progress(text)) => latest = text,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("a search ended without a result"),
        }
        status.update(|| if done == 0 { latest.clone() } else { format!("{done} done, {latest}") });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_divide_the_threads() {
        assert_eq!(share_threads(3, 3), [1, 1, 1]);
        assert_eq!(share_threads(3, 1), [3]);
        assert_eq!(share_threads(8, 3), [3, 3, 2]);
        assert_eq!(share_threads(2, 5), [1, 1]);
    }
}
