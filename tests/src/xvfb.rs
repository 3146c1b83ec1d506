//! A private X server, for tests that open a window.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::process::{Child, Command, Stdio};

/// A running Xvfb with one screen of 1280 x 800. It is ended when dropped.
pub struct Xvfb {
    server: Child,
    display: String,
}

impl Xvfb {
    /// Starts a server on a free display. If Xvfb is not installed, it says that the test is skipped
    /// and gives `None`.
    ///
    /// # Panics
    /// If the server does not start, or is missing while `CI` is set.
    pub fn start() -> Option<Self> {
        let spawned = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = match spawned {
            Err(error) if error.kind() == ErrorKind::NotFound => return skip("Xvfb"),
            spawned => spawned.expect("Xvfb should start"),
        };
        let mut number = String::new();
        let read = BufReader::new(server.stdout.take().expect("its output is piped")).read_line(&mut number);
        let xvfb = Self { server, display: format!(":{}", number.trim()) };
        assert!(read.is_ok_and(|bytes| bytes > 0), "Xvfb ended before it named its display");
        Some(xvfb)
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // SIGTERM lets it remove its socket, which `Child::kill` would leave behind.
        let asked = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        if asked.is_ok_and(|status| status.success()) || self.server.kill().is_ok() {
            self.server.wait().ok();
        }
    }
}

/// Says that the running test is skipped because `program` is not installed, and gives `None`.
///
/// # Panics
/// If `CI` is set: there, no test may be skipped.
pub fn skip<T>(program: &str) -> Option<T> {
    assert!(std::env::var_os("CI").is_none(), "{program} is not installed, and CI must run every test");
    let thread = std::thread::current();
    // The test harness would swallow `eprintln!`.
    writeln!(std::io::stderr(), "SKIPPED {}: {program} is not installed", thread.name().unwrap_or("a test"))
        .ok();
    None
}
