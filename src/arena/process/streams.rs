//! Threads that drain an engine's output, so that it never blocks and never fills our memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use process_wrap::std::ChildWrapper;

use crate::lines::{InputLine, InputLines};
use crate::system::threads;
use crate::system::threads::lock;

/// Lines that may wait to be read. An engine that writes more between requests is made to wait.
const WAITING_LINES: usize = 1024;
/// The lines of stderr that are logged for one request, lest a flood fill the disk.
const LOGGED_LINES: usize = 1000;
/// The lines of stderr that are kept: an error is often followed by a few on usage.
const KEPT_LINES: usize = 8;

/// Each line with its time of arrival, so that the referee's delays are not on the engine's clock.
pub(super) type Stdout = Receiver<(InputLine, Instant)>;

/// Starts draining a child's stdout and stderr. `label` names it in the log.
pub(super) fn watch(child: &mut dyn ChildWrapper, label: &str) -> io::Result<(Stdout, Stderr)> {
    let mut lines = lines(child.stdout().take().expect("stdout is piped"));
    let (sender, stdout) = mpsc::sync_channel(WAITING_LINES);
    threads::spawn(move || lines.try_for_each(|line| sender.send((line, Instant::now()))))?;
    let stderr = Stderr::watch(child.stderr().take().expect("stderr is piped"), label.to_owned())?;
    Ok((stdout, stderr))
}

fn lines(stream: impl Read) -> impl Iterator<Item = InputLine> {
    InputLines::new(BufReader::new(stream)).flatten()
}

#[derive(Default)]
struct StderrTail {
    latest: VecDeque<String>,
    since_request: usize,
}

/// Logs an engine's stderr, and keeps the last lines to explain a crash.
pub(super) struct Stderr {
    tail: Arc<Mutex<StderrTail>>,
    thread: JoinHandle<()>,
}

impl Stderr {
    fn watch(stream: impl Read + Send + 'static, label: String) -> io::Result<Self> {
        let tail = Arc::new(Mutex::new(StderrTail::default()));
        let shared = Arc::clone(&tail);
        let thread = threads::spawn(move || {
            for line in lines(stream).map(|line| line.text).filter(|line| !line.is_empty()) {
                let mut tail = lock(&shared);
                tail.since_request += 1;
                match tail.since_request {
                    ..LOGGED_LINES => log::debug!("{label} ! {line}"),
                    LOGGED_LINES => log::debug!("{label} ! (more is left out)"),
                    _ => {}
                }
                tail.latest.push_front(line);
                tail.latest.truncate(KEPT_LINES);
            }
        })?;
        Ok(Self { tail, thread })
    }

    pub fn reset_log_limit(&self) {
        lock(&self.tail).since_request = 0;
    }

    pub fn is_closed(&self) -> bool {
        self.thread.is_finished()
    }

    /// The last of the kept lines that tells of an error, or else the last of all.
    pub fn last_error(&self) -> String {
        let latest = &lock(&self.tail).latest;
        let error = latest.iter().find(|line| line.to_lowercase().contains("error"));
        error.or(latest.front()).cloned().unwrap_or_default()
    }
}
