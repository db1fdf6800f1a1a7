//! Holds back a request to stop until a command has tidied up.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

use super::{Error, Result};

/// While this lives, a signal to stop is only noted. Dropping it obeys the signal.
pub struct Signals {
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub fn hold() -> Result<Self> {
        let received = Arc::new(AtomicUsize::new(0));
        let signals = TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        for &signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)
                .map_err(|cause| {
                    Error::failed(format_args!("cannot watch for signals: {cause}"))
                })?;
        }
        Ok(Self { received })
    }

    pub fn received(&self) -> bool {
        self.received.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if self.received() {
            let signal = self.received.load(Ordering::Relaxed) as c_int;
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}
