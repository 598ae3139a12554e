//! Threads that wait between searches, since starting them takes longer than a short search.

use std::{io, mem, process};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Known when compiling, so that the pool's code stays out of a WebAssembly module.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// It starts its threads when they are first wanted.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    /// The threads, and the id of the process that started them.
    started: Option<(ThreadPool, u32)>,
}

impl Pool {
    /// Runs `main` on this thread, and each helper on another. Returns once all have ended.
    pub fn run<T>(
        &self,
        helpers: impl Iterator<Item = impl FnOnce() + Send>,
        main: impl FnOnce() -> T,
    ) -> T {
        let Some((pool, _)) = self.started.as_ref().filter(|_| HAS_THREADS) else { return main() };
        pool.in_place_scope(|scope| {
            helpers.for_each(|helper| scope.spawn(|_| helper()));
            main()
        })
    }

    /// Makes sure of this many threads. After an error it has none.
    pub fn resize(&mut self, threads: usize) -> io::Result<()> {
        self.forget_if_forked();
        self.started.take_if(|(pool, _)| pool.current_num_threads() != threads);
        if HAS_THREADS && self.started.is_none() && threads > 0 {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            self.started = Some((pool.map_err(io::Error::other)?, process::id()));
        }
        Ok(())
    }

    /// A forked process, such as one of Python's `multiprocessing`, inherits the pool but not its
    /// threads. So the pool is leaked there, not dropped.
    fn forget_if_forked(&mut self) {
        mem::forget(self.started.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use std::collections::HashSet;
    use std::sync::{Barrier, Mutex};
    use std::thread;

    use super::*;

    #[test]
    fn all_helpers_run_at_once_and_on_the_same_threads_each_time() {
        let (mut pool, seen, all) = (Pool::default(), Mutex::new(HashSet::new()), Barrier::new(4));
        let meet = || {
            seen.lock().unwrap().insert(thread::current().id());
            all.wait();
        };
        for _ in 0..5 {
            pool.resize(3).unwrap();
            pool.run([meet; 3].into_iter(), meet);
        }
        assert_eq!(seen.lock().unwrap().len(), 4);
    }
}
