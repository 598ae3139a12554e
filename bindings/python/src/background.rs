//! Runs a search on a thread of its own. The caller's thread waits without the GIL, and wakes to
//! run signal handlers and the progress callback, which Python expects on that thread.

use std::any::Any;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use outflank::Stop;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How long Ctrl-C or a stop event may go unnoticed.
const POLL: Duration = Duration::from_millis(20);

/// The caller's progress callback, and the `threading.Event` that ends the search early.
#[derive(Default, FromPyObject)]
pub struct Watch<'py>(Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>);

impl<'py> Watch<'py> {
    /// Gives `work` a stop flag and a function for its progress. An exception from a signal
    /// handler or the callback raises the flag, and is returned once the work has ended.
    pub fn run<T: Send, P: Send + IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&Stop, &(dyn Fn(P) + Sync)) -> T + Send,
    ) -> PyResult<T> {
        let (stop, has_callback) = (&Stop::default(), self.0.is_some());
        let (sender, reports) = mpsc::channel();
        let report = move |progress| {
            if has_callback {
                // The send fails only after an exception has dropped the receiver.
                let _ = sender.send(progress);
            }
        };
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(stop, &report))?;
            let waited = self.wait(py, reports, stop).inspect_err(|_| stop.raise());
            let result = py.detach(|| worker.join());
            waited.and(result.map_err(as_exception))
        })
    }

    /// Returns when the work has ended, and so dropped its sender.
    fn wait<P: Send + IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        mut reports: Receiver<P>,
        stop: &Stop,
    ) -> PyResult<()> {
        let Self(callback, event) = self;
        loop {
            py.check_signals()?;
            if let Some(event) = event
                && event.call_method0("is_set")?.is_truthy()?
            {
                stop.raise();
            }
            // Only a unique borrow of a receiver may cross into `detach`.
            let reports = &mut reports;
            match (py.detach(move || reports.recv_timeout(POLL)), callback) {
                (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
                (Ok(progress), Some(callback)) => drop(callback.call1((progress,))?),
                _ => {}
            }
        }
    }
}

fn as_exception(panic: Box<dyn Any + Send>) -> PyErr {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
    PyRuntimeError::new_err(format!("a bug in outflank ended the search: {message}"))
}

/// For the test that the interpreter outlives a panic, since no input is known to cause one.
#[pyfunction]
pub fn panic_in_background(py: Python<'_>, message: &str) -> PyResult<()> {
    Watch::default().run::<(), usize>(py, |_, _| panic!("{message}"))
}
