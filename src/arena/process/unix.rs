//! Process groups and signals, so that no engine outlives the runner.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

/// Starts an engine in a process group of its own: the terminal's Ctrl-C then reaches only the
/// runner, and one signal ends a wrapper script with all that it started.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    #[cfg(target_os = "linux")]
    die_with_this_thread(command);
    let child = command.process_group(0).spawn()?;
    if let Some(stdin) = &child.stdin {
        // SAFETY: the descriptor is open. Writing to a full pipe now fails, and does not hang.
        unsafe { libc::fcntl(stdin.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    }
    Ok(child)
}

/// Covers the one end that the runner cannot act on, SIGKILL.
#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    let runner = std::process::id();
    let arm = move || {
        // SAFETY: this request takes one number and touches no memory.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
        let in_time = std::os::unix::process::parent_id() == runner;
        if in_time { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    };
    // SAFETY: `arm` makes only system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(arm) };
}

/// Looks without reaping the child, so that its number stays ours until [`kill`] has used it.
pub(super) fn has_exited(child: &mut Child) -> bool {
    peek(child).unwrap_or(true)
}

/// Kills the child's whole group, unless the child has been reaped.
pub(super) fn kill(child: &mut Child) {
    if peek(child).is_some() {
        // SAFETY: sending a signal touches no memory.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
        // The child may have left its group.
        let _ = child.kill();
    }
}

/// Whether the child has exited, or nothing once it has been reaped.
fn peek(child: &Child) -> Option<bool> {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros are a valid `siginfo_t`, and `waitid` writes only to it.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let status = libc::waitid(libc::P_PID, child.id() as libc::id_t, &mut info, options);
        (status == 0).then_some(info.si_signo != 0)
    }
}

/// Installs signal handlers, but leaves a hang-up ignored if `nohup` made it so.
pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    let installed = install();
    if was_ignored {
        ignore_hangup();
    }
    installed
}
