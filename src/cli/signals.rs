//! Lets a command stop tidily after Ctrl-C and its kin, and then end as its caller expects.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether a signal has come. From the first call on, one is noted instead of ending the process.
/// A hang-up is left alone, since catching it would undo `nohup`.
pub fn have_come() -> bool {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        sender::watch();
        [SIGINT, SIGTERM].into_iter().for_each(catch);
        // Once caught, this one turns a file size limit into an ordinary failed write.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    });
    RECEIVED.load(Ordering::SeqCst) != 0
}

/// If that fails, the signal ends the process as a kill does, which every command survives.
pub fn catch(signal: i32) {
    let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
}

/// The exit code of an interrupted command.
pub fn exit_code() -> u8 {
    match RECEIVED.load(Ordering::SeqCst) as u8 {
        // In raw mode, Ctrl-C is a key and raises no signal.
        0 if cfg!(unix) => die(),
        0 => 128 + SIGINT as u8,
        signal => 128 + signal,
    }
}

/// After Ctrl-C at a terminal the process dies of the signal, even if its work has just ended,
/// because a shell goes on with its loop unless it does.
pub fn die_of_ctrl_c() {
    if RECEIVED.load(Ordering::SeqCst) == SIGINT as usize && sender::was_keyboard() {
        die();
    }
}

fn die() -> u8 {
    let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    128 + SIGINT as u8
}

/// Linux tells whether a signal came from the terminal or from a program.
#[cfg(target_os = "linux")]
mod sender {
    use std::sync::Mutex;

    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;

    static INTERRUPTS: Mutex<Option<SignalsInfo<WithRawSiginfo>>> = Mutex::new(None);

    pub fn watch() {
        if let Ok(mut interrupts) = INTERRUPTS.lock() {
            *interrupts = SignalsInfo::new([super::SIGINT]).ok();
        }
    }

    /// What the kernel itself sends has a positive code.
    pub fn was_keyboard() -> bool {
        let Ok(mut interrupts) = INTERRUPTS.lock() else { return false };
        interrupts.iter_mut().flat_map(SignalsInfo::pending).any(|signal| signal.si_code > 0)
    }
}

/// Elsewhere, a terminal is taken to be the sender if there is one.
#[cfg(not(target_os = "linux"))]
mod sender {
    use std::io::{IsTerminal, stderr};

    pub fn watch() {}

    pub fn was_keyboard() -> bool {
        cfg!(unix) && stderr().is_terminal()
    }
}
