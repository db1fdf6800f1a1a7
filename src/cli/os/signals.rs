//! Delays Ctrl-C and the other termination signals until a command has cleaned up.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use presolved::internal::system::Status;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use crate::cli::error::{Error, Result};

/// A signal handler cannot be removed, so the handlers are installed once for the whole process.
static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(Handlers::install);

#[derive(Default)]
struct Handlers {
    /// While this is set, a signal acts as if there were no handler.
    is_free: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let handlers = Self { is_free: Arc::new(true.into()), ..Self::default() };
        let signals = TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        for &signal in signals.filter(|&&signal| !is_ignored(signal)) {
            flag::register_usize(signal, Arc::clone(&handlers.received), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&handlers.is_free))?;
        }
        Ok(handlers)
    }

    fn obey(&self) {
        _ = signal_hook::low_level::emulate_default_handler(self.received.load(SeqCst) as c_int);
    }
}

/// A guard that delays termination signals. While it lives, a signal is only recorded. Guards can
/// nest, and dropping the outermost one lets a recorded signal end the process.
pub struct Signals {
    handlers: &'static Handlers,
    is_outermost: bool,
}

impl Signals {
    pub fn hold() -> Result<Self> {
        let failed = |cause| Error::failed(format_args!("cannot watch for signals: {cause}"));
        let handlers = HANDLERS.as_ref().map_err(failed)?;
        Ok(Self { handlers, is_outermost: handlers.is_free.swap(false, SeqCst) })
    }

    /// Like [`hold`](Self::hold), but a signal ends the process after about a second even if the
    /// guard is still alive. This is for work that may block on a full pipe.
    pub fn hold_briefly() -> Result<Self> {
        const GRACE: Duration = Duration::from_secs(1);
        let signals = Self::hold()?;
        let handlers = signals.handlers;
        // If this thread cannot be started, the signal still takes effect, but only once the pipe
        // is read or closed.
        _ = thread::Builder::new().stack_size(1 << 16).spawn(move || {
            while handlers.received.load(SeqCst) == 0 {
                thread::sleep(GRACE / 10);
            }
            thread::sleep(GRACE);
            handlers.obey();
        });
        Ok(signals)
    }

    /// Lets the next signal end the process at once, unless an outer guard still delays it. A
    /// signal that has already come still waits until this guard is dropped.
    pub fn stop_holding(&self) {
        self.handlers.is_free.store(self.is_outermost, SeqCst);
    }

    pub fn received(&self) -> bool {
        self.handlers.received.load(SeqCst) != 0
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.stop_holding();
        if self.is_outermost && self.received() {
            self.handlers.obey();
        }
    }
}

/// Catches SIGXFSZ, so that a write past `ulimit -f` returns an error and does not end the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    if !is_ignored(signal_hook::consts::SIGXFSZ) {
        _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    }
}

/// Lets this process learn how its children end, which it cannot while SIGCHLD is ignored.
pub fn keep_exit_statuses() {
    static KEEP: Once = Once::new();
    KEEP.call_once(|| {
        #[cfg(unix)]
        if is_ignored(signal_hook::consts::SIGCHLD) {
            _ = flag::register(signal_hook::consts::SIGCHLD, Arc::default());
        }
    });
}

/// Whether this process is ignoring a signal, as it does when `nohup` starts it. Without `unsafe`
/// this can only be read from Linux's `/proc`, so on other systems the answer is false.
fn is_ignored(signal: c_int) -> bool {
    let mask = Status::of("self").field("SigIgn").and_then(|it| u128::from_str_radix(it, 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
