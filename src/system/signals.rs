//! Signals from the terminal and from batch systems.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::threads;

/// Repeats `work` if this process was suspended during it, as by Ctrl-Z, and `is_spoilt` is true of
/// the result. Clocks run on during a suspension, so a timeout then proves nothing.
pub(crate) fn repeat_if_suspended<T>(
    mut work: impl FnMut() -> T,
    is_spoilt: impl Fn(&T) -> bool,
) -> T {
    static RESUMPTIONS: AtomicUsize = AtomicUsize::new(0);
    // SIGSTOP cannot be caught, but every suspension ends with SIGCONT.
    #[cfg(unix)]
    {
        extern "C" fn count(_: libc::c_int) {
            RESUMPTIONS.fetch_add(1, Ordering::SeqCst);
        }
        // SAFETY: the handler only adds to an atomic number.
        unsafe { libc::signal(libc::SIGCONT, count as extern "C" fn(_) as libc::sighandler_t) };
    }
    loop {
        let before = RESUMPTIONS.load(Ordering::SeqCst);
        let result = work();
        if RESUMPTIONS.load(Ordering::SeqCst) == before || !is_spoilt(&result) {
            return result;
        }
        log::info!("resumed after a suspension: the work in progress is done again");
    }
}

/// Runs `handler` on a thread of its own at each Ctrl-C, request to terminate or hang-up.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    // `ctrlc` takes over SIGHUP even under `nohup`, so an ignored one is restored.
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    ctrlc::set_handler(handler).map_err(|error| match error {
        ctrlc::Error::System(cause) => threads::refusal(cause),
        other => io::Error::other(other),
    })?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hangup();
    }
    Ok(())
}
