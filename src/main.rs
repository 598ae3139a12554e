//! The `outflank` program.

fn main() -> std::process::ExitCode {
    // A panic ends the whole program, or the other threads of a search would wait for ever.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort();
    }));
    outflank::cli::main()
}

/// `process-wrap` calls `tgkill`, which glibc has only from 2.30. Defining it here lets the program
/// run on 2.17.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn tgkill(
    process: libc::pid_t,
    thread: libc::pid_t,
    signal: libc::c_int,
) -> libc::c_int {
    // SAFETY: the system call takes only numbers.
    unsafe { libc::syscall(libc::SYS_tgkill, process, thread, signal) as libc::c_int }
}
