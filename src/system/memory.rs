//! Large blocks of memory, and whether they can be had.

pub(crate) use super::pages::{Pages, zeroed_pages};

pub(crate) const MEGABYTE: usize = 1 << 20;
/// A stack of 2 MB, and a search's own tables.
const BYTES_PER_THREAD: usize = 7 * MEGABYTE / 2;
/// The weights, the book, and the input that is waiting.
const OTHER_BYTES: usize = 40 * MEGABYTE;

/// Why some memory cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Shortage {
    #[error("that needs {} MB of memory, and there are {} MB", .needed / MEGABYTE, .ceiling / MEGABYTE)]
    Ceiling { needed: usize, ceiling: usize },
    #[error("that needs {} MB of memory, which the system refuses", .needed / MEGABYTE)]
    Refused { needed: usize },
}

/// Checks that tables and threads fit before work begins, since a failed allocation aborts.
/// `held` bytes of the need are allocated already.
pub(crate) fn check_room(tables: usize, threads: usize, held: usize) -> Result<(), Shortage> {
    let needed = tables.saturating_add(threads * BYTES_PER_THREAD + OTHER_BYTES);
    // A system may overcommit, and then kill the process.
    if let Some(ceiling) = ceiling().filter(|&ceiling| needed > ceiling) {
        return Err(Shortage::Ceiling { needed, ceiling });
    }
    // Untouched pages cost nothing, so asking for them is a cheap trial.
    match needed.saturating_sub(held) {
        0 => Ok(()),
        more => zeroed_pages(more).map(drop).or(Err(Shortage::Refused { needed })),
    }
}

/// Checks, every few thousand items, that a list of them can still grow. In all they take `held`
/// bytes, and will take `later` more. The list must grow by [`push_sparingly`].
pub(crate) fn check_growth(items: usize, held: usize, later: usize) -> Result<(), Shortage> {
    const ITEMS_PER_CHECK: usize = 4096;
    // In WebAssembly a trial allocation would never be returned to the system.
    if cfg!(target_family = "wasm") || !(items + 1).is_multiple_of(ITEMS_PER_CHECK) {
        return Ok(());
    }
    let bytes = held.saturating_add(later);
    check_room(bytes.saturating_add(bytes / 16), 1, held)
}

/// How many processes Linux has killed for lack of memory, at a control group's limit too.
#[cfg(feature = "cli")]
pub(crate) fn oom_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// Grows a full list by a sixteenth, where `push` would double it.
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(1 + list.len() / 16);
    }
    list.push(item);
}

/// The machine's memory, or the limit of its control groups if that is less. Only Unix overcommits: elsewhere a
/// trial allocation is test enough.
fn ceiling() -> Option<usize> {
    #[cfg(unix)]
    {
        // SAFETY: `sysconf` takes only a number.
        let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok().filter(|&it| it > 0);
        let installed = ask(libc::_SC_PHYS_PAGES)? * ask(libc::_SC_PAGESIZE)?;
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limit = cgroup_limit(&groups, "/sys/fs/cgroup".as_ref());
        limit.map_or(installed, |limit| limit.min(installed)).try_into().ok()
    }
    #[cfg(not(unix))]
    None
}

/// The least limit of a process's memory group and of those above it: Slurm and systemd set it on
/// one in between. Each line of `groups` is `ID:CONTROLLERS:PATH`, with no controllers in version 2.
#[cfg(unix)]
fn cgroup_limit(groups: &str, mount: &std::path::Path) -> Option<u64> {
    let of_line = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join(controllers), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let limit =
            |group| std::fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        std::path::Path::new(path.trim_start_matches('/')).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(of_line).min()
}

/// Under a limit on address space, makes all threads share one malloc arena. glibc would reserve 64
/// MB for each, and a dozen threads would use up a gigabyte.
#[cfg(feature = "cli")]
pub(crate) fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut cap = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the call writes only to `cap`, which outlives it.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
        if cap.rlim_cur != libc::RLIM_INFINITY {
            // SAFETY: this sets a number inside the allocator, under its own lock.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
        }
    }
}

/// Starts bringing a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

#[cfg(all(test, unix, feature = "cli"))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_least_limit_above_the_process_counts_in_both_versions() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "900\n"),
            ("slurm/job/memory.max", "500\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/other/memory.max", "100\n"),
            ("memory/user/memory.limit_in_bytes", "300\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let groups =
            ["0::/slurm/job/step\n", "0::/\n", "5:cpu:/a\n4:memory:/user/7\n", "5:cpu:/a\n"];
        let limits = groups.map(|groups| cgroup_limit(groups, mount.path()));
        assert_eq!(limits, [Some(500), Some(900), Some(300), None]);
    }
}
