//! An engine as a child process: lines in and out, with a timeout on every wait.

mod streams;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::error::{EngineError, excerpt};
use super::settings::{EngineSettings, PASSWORD_VARIABLE};
use crate::system::{Stop, memory};
use streams::{Stderr, Stdout};

/// How soon a wait notices that the match has ended.
const STOP_POLL: Duration = Duration::from_millis(20);
/// How long an engine may take to exit before it is killed.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// What an engine may write for one request: far more than the progress lines of a long search.
const REPLY_LINES: usize = 50_000;
const REPLY_BYTES: usize = 4 << 20;

type Child = Box<dyn ChildWrapper>;

/// What is left of the time and output that one request allows.
struct RequestLimits {
    sent: Instant,
    timeout: Duration,
    lines: usize,
    bytes: usize,
}

impl RequestLimits {
    fn new(timeout: Duration) -> Self {
        Self { sent: Instant::now(), timeout, lines: REPLY_LINES, bytes: REPLY_BYTES }
    }
}

/// A running engine. Dropping it kills the engine and all that the engine started.
///
/// It must be dropped on the thread that started it, as Linux ends the engine with that thread.
pub(super) struct Process {
    /// Tells this process from the others in the log.
    label: String,
    child: Child,
    stdout: Stdout,
    stderr: Stderr,
    stop: Stop,
    limits: RequestLimits,
    reply_time: Duration,
    /// The system's count of out-of-memory kills when the engine started.
    oom_kills: Option<u64>,
}

impl Process {
    pub fn start(settings: &EngineSettings, stop: &Stop) -> Result<Self, EngineError> {
        let refusal =
            |error| EngineError::Launch(format!("{}: {error}", excerpt(&settings.program)));
        let mut child = spawn(settings).map_err(refusal)?;
        #[cfg(unix)]
        if let Some(stdin) = child.stdin().as_ref().map(std::os::fd::AsRawFd::as_raw_fd) {
            // SAFETY: the descriptor is open. Writing to a full pipe now fails, and does not hang.
            unsafe { libc::fcntl(stdin, libc::F_SETFL, libc::O_NONBLOCK) };
        }
        let label = format!("{} ({})", settings.name, child.id());
        let (stdout, stderr) = streams::watch(&mut *child, &label).map_err(|error| {
            kill(&mut child);
            refusal(error)
        })?;
        let (limits, reply_time) = (RequestLimits::new(Duration::ZERO), Duration::ZERO);
        let oom_kills = memory::oom_kills();
        Ok(Self { label, child, stdout, stderr, stop: stop.clone(), limits, reply_time, oom_kills })
    }

    /// Sends commands in one write. All their replies must come within `timeout`.
    pub fn request(&mut self, commands: &[String], timeout: Duration) -> Result<(), EngineError> {
        commands.iter().for_each(|command| log::debug!("{} < {command}", self.label));
        let text = commands.join("\n") + "\n";
        self.stderr.reset_log_limit();
        self.limits = RequestLimits::new(timeout);
        match self.write(&text) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(EngineError::NotReading),
            Err(_) => Err(self.crash_report()),
        }
    }

    /// The engine's next line, trimmed.
    pub fn read_line(&mut self) -> Result<String, EngineError> {
        let RequestLimits { sent, timeout, .. } = self.limits;
        let (line, arrived) = loop {
            if self.stop.is_raised() {
                return Err(EngineError::Interrupted);
            }
            let left = timeout.saturating_sub(sent.elapsed());
            match self.stdout.recv_timeout(left.min(STOP_POLL)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash_report()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => {
                    return Err(EngineError::Stall(timeout));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        log::debug!("{} > {}", self.label, line.text);
        self.reply_time = arrived.saturating_duration_since(sent);
        if self.reply_time > timeout {
            return Err(EngineError::Stall(timeout));
        }
        let RequestLimits { lines, bytes, .. } = &mut self.limits;
        *lines = lines.checked_sub(1).ok_or(EngineError::Flood)?;
        *bytes = bytes.checked_sub(line.length).ok_or(EngineError::Flood)?;
        if line.truncated { Err(EngineError::Flood) } else { Ok(line.text) }
    }

    /// The time from the last request to the arrival of the last line read.
    pub fn reply_time(&self) -> Duration {
        self.reply_time
    }

    /// Asks the engine to leave, as both protocols do, and gives it a moment to save its files.
    pub fn quit(&mut self) {
        log::debug!("{} < quit", self.label);
        // An engine that has gone already needs no asking.
        let _ = self.write("quit\n");
        *self.child.stdin() = None;
        self.await_exit();
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.child.stdin().as_mut().ok_or(ErrorKind::BrokenPipe)?.write_all(text.as_bytes())
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        poll(|| self.child.try_wait().ok()?)
    }

    /// Tells how an engine that closed a pipe ended.
    fn crash_report(&mut self) -> EngineError {
        let end = match self.await_exit() {
            Some(status) => status.to_string(),
            None => "it closed its input or output".to_owned(),
        };
        kill(&mut self.child);
        poll(|| self.stderr.is_closed().then_some(()));
        // A batch system signals the engines and the runner together, and that is no forfeit.
        thread::sleep(STOP_POLL);
        match excerpt(&self.stderr.last_error()) {
            _ if self.stop.is_raised() => EngineError::Interrupted,
            _ if memory::oom_kills() > self.oom_kills => EngineError::OutOfMemory,
            words if words.is_empty() => EngineError::Crash(end),
            words => EngineError::Crash(format!("{end}, after '{words}'")),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&mut self.child);
    }
}

/// Kills an engine and all that it started. Both calls fail only if those have gone already.
fn kill(child: &mut Child) {
    let _ = child.start_kill();
    let _ = child.wait();
}

/// The first value that `check` gives within [`EXIT_GRACE`].
fn poll<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match check() {
            None if started.elapsed() < EXIT_GRACE => thread::sleep(Duration::from_millis(1)),
            value => return value,
        }
    }
}

/// Starts an engine in a process group or a job of its own, so that one kill ends a wrapper script
/// with all that it started. On Unix that also keeps the terminal's Ctrl-C from it.
fn spawn(settings: &EngineSettings) -> io::Result<Child> {
    let mut command = Command::new(locate(&settings.program, settings.folder.as_deref())?);
    command.args(&settings.arguments).env_remove(PASSWORD_VARIABLE);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &settings.folder {
        if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", folder.display())));
        }
        command.current_dir(folder);
    }
    let mut command = CommandWrap::from(command);
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    // Kills the engine even if the runner gets SIGKILL.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
    command.spawn()
}

/// Resolves a relative program path against the engine's folder, since operating systems differ on
/// which folder they would use.
fn locate(program: &str, folder: Option<&Path>) -> io::Result<PathBuf> {
    match folder {
        Some(folder) if program.contains(std::path::is_separator) => {
            std::path::absolute(folder.join(program))
        }
        _ => Ok(program.into()),
    }
}
