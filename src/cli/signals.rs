//! Turns Ctrl-C and its kin into a flag, so that a command can stop tidily.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Failure;

#[derive(Default)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

impl Signals {
    /// From now on a signal raises the flag instead of ending the process. A hang-up is left
    /// alone, since catching it would undo `nohup`.
    pub fn catch() -> Result<Self, Failure> {
        let signals = Self::default().and(SIGINT)?.and(SIGTERM)?;
        // Once caught, this one turns a file size limit into an ordinary failed write.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Ok(signals)
    }

    /// Catches one more signal.
    pub fn and(self, signal: i32) -> Result<Self, Failure> {
        flag::register_usize(signal, Arc::clone(&self.received), signal as usize)
            .and_then(|_| flag::register(signal, Arc::clone(&self.stop)))
            .map_err(|error| Failure::failed(format!("cannot catch signals: {error}")))?;
        Ok(self)
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Fails if a signal has come.
    pub fn check(&self) -> Result<(), Failure> {
        match self.received.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => Err(Failure::Interrupted(signal as u8)),
        }
    }
}
