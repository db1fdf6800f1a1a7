//! Lets Ctrl-C stop work that runs with the global interpreter lock (GIL) released.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use presolved::Cancelled;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// How often long work stops to run Python's signal handlers. Taking the GIL from a busy thread
/// takes 5 ms, so this slows the work by 5% at most.
pub const INTERVAL: Duration = Duration::from_millis(100);

/// The stack size of worker threads. It matches the main thread's stack, on which the command-line
/// program runs the same code.
const STACK_BYTES: usize = 8 << 20;

/// Runs Python's signal handlers from a progress callback, and stores any exception that they
/// raise.
pub struct Signals {
    last_check: Cell<Instant>,
    raised: RefCell<Option<PyErr>>,
}

impl Signals {
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.raised.borrow().is_none() && self.last_check.get().elapsed() >= INTERVAL {
            self.raised.replace(Python::attach(|py| py.check_signals()).err());
            self.last_check.set(Instant::now());
        }
        if self.raised.borrow().is_some() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Defers SIGTERM and SIGHUP until `release` is called, if they would otherwise end the process at
/// once. Python lets only its main thread set signal handlers, so on other threads this does
/// nothing.
pub struct HeldSignals<'py> {
    module: Bound<'py, PyModule>,
    held: Vec<Bound<'py, PyAny>>,
    /// Our temporary handler adds the number of each signal that arrives to this dictionary, as a
    /// key.
    received: Bound<'py, PyDict>,
}

impl<'py> HeldSignals<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        let (module, received, mut held) = (py.import("signal")?, PyDict::new(py), Vec::new());
        let (default, note) = (module.getattr("SIG_DFL")?, received.getattr("__setitem__")?);
        for signal in ["SIGTERM", "SIGHUP"].into_iter().flat_map(|name| module.getattr(name)) {
            let is_fatal = module.call_method1("getsignal", (&signal,))?.eq(&default)?;
            if is_fatal && module.call_method1("signal", (&signal, &note)).is_ok() {
                held.push(signal);
            }
        }
        Ok(Self { module, held, received })
    }

    /// Restores the default handlers, and raises again any signal that arrived in the meantime.
    pub fn release(self) -> PyResult<()> {
        let pending = self.module.py().check_signals();
        for signal in &self.held {
            self.module.call_method1("signal", (signal, self.module.getattr("SIG_DFL")?))?;
        }
        for signal in self.received.keys() {
            self.module.call_method1("raise_signal", (signal,))?;
        }
        pending
    }
}

/// Runs `work` on this thread with the GIL released. The work must call `Signals::check` regularly.
/// If a signal handler raises an exception, that is returned instead of the work's result.
pub fn cancellable<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Rc<Signals>) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let signals =
            Rc::new(Signals { last_check: Cell::new(Instant::now()), raised: RefCell::new(None) });
        let result = work(Rc::clone(&signals));
        signals.raised.take().map_or(Ok(result), Err)
    })
}

/// Runs `work` on a new thread, for work that has stretches which cannot be cancelled. If a signal
/// handler raises an exception, this call returns without waiting for the thread, and the work's
/// next call of its check function returns `Cancelled`.
pub fn in_background<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&dyn Fn() -> Result<(), Cancelled>) -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    let caller = Arc::new(());
    let waiting = Arc::downgrade(&caller);
    let check = move || waiting.upgrade().map(drop).ok_or(Cancelled);
    let thread = spawn(move || _ = sender.send(work(&check)))?;
    match receive(py, &mut receiver)? {
        Some(result) => Ok(result),
        None => std::panic::resume_unwind(thread.join().expect_err("only a panic sends nothing")),
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<JoinHandle<()>> {
    Ok(thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?)
}

/// Waits for a message, and runs Python's signal handlers at intervals. Returns `None` if the
/// sender has been dropped.
fn receive<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(INTERVAL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}
