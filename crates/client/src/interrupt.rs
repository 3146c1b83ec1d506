//! Ctrl+C, SIGTERM and SIGHUP: whatever the process is doing, its worlds are closed before it ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use adit_world::WorldFile;
use anyhow::{Context, Result};

use crate::stderr::complain;

/// A closing terminal and `timeout` each send two signals at once, which count as one.
const ECHO: Duration = Duration::from_millis(500);

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, a signal drops any work that is not committed, closes the worlds and exits with status 1.
pub(crate) fn listen() -> Result<()> {
    let mut first = None;
    let on_signal = move || {
        IS_REQUESTED.store(true, Ordering::Relaxed);
        if IS_DEFERRED.load(Ordering::Relaxed) && first.get_or_insert_with(Instant::now).elapsed() < ECHO {
            return;
        }
        WorldFile::close_all();
        // Standard error may be a pipe that nobody empties.
        std::thread::spawn(|| {
            std::thread::sleep(ECHO);
            std::process::exit(1);
        });
        complain("interrupted");
        std::process::exit(1);
    };
    sparing_ignored_signals(|| ctrlc::set_handler(on_signal)).context("cannot listen for Ctrl+C")
}

/// For work that must tidy up after itself, and so watches [`is_requested`]. A second signal still ends it at once.
pub(crate) fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// `ctrlc` takes all three signals or none, but a parent's choice to ignore one, as nohup's, must stand.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot ask how a signal is handled")]
fn sparing_ignored_signals<T>(install: impl FnOnce() -> T) -> T {
    let is_ignored = |&signal: &libc::c_int| {
        // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills that in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    };
    let ignored: Vec<_> =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_ignored).collect();
    let installed = install();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    installed
}

#[cfg(not(unix))]
fn sparing_ignored_signals<T>(install: impl FnOnce() -> T) -> T {
    install()
}
