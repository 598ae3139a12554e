//! The operating system: time, threads, memory, entropy and signals. The core reaches them only
//! through here, so that it also runs in WebAssembly, which has no operating system.

pub(crate) mod memory;
#[cfg(feature = "cli")]
pub(crate) mod ordered;
mod pages;
mod pool;
#[cfg(feature = "cli")]
pub(crate) mod signals;
mod stop;
pub(crate) mod threads;

pub(crate) use pool::Pool;
pub use stop::Stop;
pub(crate) use stop::poll_stop;
#[cfg(target_family = "wasm")]
pub use stop::set_stop_poll;
/// The standard one, or JavaScript's `performance.now()` in WebAssembly.
pub(crate) use web_time::Instant;

/// A random number that no seed fixes.
pub(crate) fn entropy() -> u64 {
    rand::random()
}
