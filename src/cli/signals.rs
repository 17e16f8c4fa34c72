//! Holds back Ctrl-C and its like while there is something to clean up.

use std::{
    ffi::c_int,
    io::{self, IsTerminal},
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{consts::TERM_SIGNALS, flag, low_level::emulate_default_handler};

static ACTS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the signal that came, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static HANDLED: Mutex<Vec<c_int>> = Mutex::new(Vec::new());

/// While this lives, a signal to end the program is only noted. It acts when this is dropped.
pub struct Deferral(());

impl Deferral {
    /// Defers hang-ups only on a terminal, since handling them would undo `nohup`.
    pub fn start() -> io::Result<Deferral> {
        Deferral::of(io::stderr().is_terminal())
    }

    pub fn with_hang_ups() -> io::Result<Deferral> {
        Deferral::of(true)
    }

    fn of(hang_ups: bool) -> io::Result<Deferral> {
        #[cfg(unix)]
        let hang_up = Some(&signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hang_up = None;
        let mut handled = HANDLED.lock().unwrap_or_else(PoisonError::into_inner);
        for &signal in TERM_SIGNALS.iter().chain(hang_up.filter(|_| hang_ups)) {
            if !handled.contains(&signal) {
                flag::register_conditional_default(signal, ACTS_AT_ONCE.clone())?;
                flag::register_usize(signal, PENDING.clone(), signal as usize)?;
                handled.push(signal);
            }
        }
        ACTS_AT_ONCE.store(false, SeqCst);
        Ok(Deferral(()))
    }

    pub fn is_interrupted(&self) -> bool {
        PENDING.load(SeqCst) != 0
    }

    /// Tells whether a signal came, and leaves it to the caller to end the program.
    pub fn finish(self) -> bool {
        PENDING.swap(0, SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        ACTS_AT_ONCE.store(true, SeqCst);
        if let signal @ 1.. = PENDING.load(SeqCst) {
            // This fails only for a signal that does not exist.
            let _ = emulate_default_handler(signal as c_int);
        }
    }
}
