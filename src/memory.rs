//! Large blocks of memory that are read at random.

use std::io;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// At least `bytes` of zeros, which cost nothing until touched, on huge pages if the system agrees.
pub(crate) fn zeroed_pages(bytes: usize) -> io::Result<MmapMut> {
    // Linux aligns only whole huge pages.
    let bytes = bytes.checked_next_multiple_of(HUGE_PAGE).ok_or(io::ErrorKind::OutOfMemory)?;
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
        log::debug!("no huge pages: {error}");
    }
    Ok(memory)
}

/// The machine's memory in bytes, where the system tells. A system may grant more than it has,
/// and kill the process that uses it.
pub(crate) fn installed() -> Option<usize> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        // SAFETY: `sysconf` only reads, and takes any name.
        let (pages, size) =
            unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
        usize::try_from(pages).ok()?.checked_mul(usize::try_from(size).ok()?)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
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
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
