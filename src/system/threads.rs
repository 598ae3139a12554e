//! Threads, and the time that they have used. A system may refuse one, and WebAssembly always does.

#[cfg(feature = "cli")]
use std::io;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
#[cfg(feature = "cli")]
pub(crate) use std::thread::scope;
#[cfg(feature = "cli")]
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};
pub(crate) use std::thread::{sleep, yield_now};
#[cfg(feature = "cli")]
use std::time::Duration;

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Starts a thread. Unlike the standard function, it does not panic when there is no room for one.
#[cfg(feature = "cli")]
pub(crate) fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    Builder::new().spawn(work).map_err(refusal)
}

/// As [`spawn`], within a scope.
#[cfg(feature = "cli")]
pub(crate) fn spawn_in<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    Builder::new().spawn_scoped(scope, work).map_err(refusal)
}

#[cfg(feature = "cli")]
pub(super) fn refusal(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot start a thread: {error}"))
}

/// Gives this thread, and those that it starts, the lowest priority (nice 19). It does nothing
/// outside Linux.
#[cfg(feature = "cli")]
pub(crate) fn lower_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19)
    };
}

/// Locks a mutex, even if a thread has panicked while holding it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The processor time of all threads so far, where the system tells it.
#[cfg(feature = "cli")]
pub(crate) fn cpu_time() -> Option<Duration> {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the call writes only to `time`, which outlives it.
        if unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) } == 0 {
            return Some(Duration::new(
                time.tv_sec.try_into().ok()?,
                time.tv_nsec.try_into().ok()?,
            ));
        }
    }
    None
}
