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

/// Checks, every few thousand items, that a list of them can still grow. Each takes `held` bytes,
/// and will take `later` more. The list must grow by [`push_sparingly`].
pub(crate) fn check_growth(items: usize, held: usize, later: usize) -> Result<(), Shortage> {
    const ITEMS_PER_CHECK: usize = 4096;
    // In WebAssembly a trial would keep its memory.
    if cfg!(target_family = "wasm") || !(items + 1).is_multiple_of(ITEMS_PER_CHECK) {
        return Ok(());
    }
    check_room((items + items / 16).saturating_mul(held + later), 1, items * held)
}

/// Grows a full list by a sixteenth, where `push` would double it.
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(1 + list.len() / 16);
    }
    list.push(item);
}

/// The machine's memory, or its container's if that is less. Only Unix overcommits: elsewhere a
/// trial allocation is test enough.
fn ceiling() -> Option<usize> {
    #[cfg(unix)]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
        system.cgroup_limits().map_or(installed, |limits| limits.total_memory).try_into().ok()
    }
    #[cfg(not(unix))]
    None
}

/// Under a cap on address space, has all threads share one heap. glibc would reserve 64 MB for
/// each, and a dozen threads would use up a gigabyte.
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
