//! The stop flag of a search or a match.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends a search from another thread. Clones share one flag, which stays raised.
///
/// ```
/// let stop = outflank::Stop::default();
/// stop.clone().raise();
/// assert!(stop.is_raised());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks every search that was given this flag to return what it has.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn flag(&self) -> &AtomicBool {
        &self.0
    }
}

#[cfg(target_family = "wasm")]
thread_local! {
    static POLL: std::cell::RefCell<Box<dyn FnMut()>> = std::cell::RefCell::new(Box::new(|| {}));
}

/// Makes every search call `poll` just before it reads its stop flag. WebAssembly has no other
/// thread to raise the flag, so `poll` does that.
#[cfg(target_family = "wasm")]
pub fn set_stop_poll(poll: impl FnMut() + 'static) {
    POLL.set(Box::new(poll));
}

/// Calls the function given to `set_stop_poll`. Only WebAssembly has one.
#[inline]
pub(crate) fn poll_stop() {
    #[cfg(target_family = "wasm")]
    POLL.with_borrow_mut(|poll| poll());
}
