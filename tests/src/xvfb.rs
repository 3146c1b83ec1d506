//! A private X server, for tests that open a window.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::process::{Child, Command, Stdio};

use crate::desktop::Desktop;
use crate::picture::Picture;

/// A running Xvfb with one screen. It is ended when dropped.
pub struct Xvfb {
    server: Child,
    display: String,
    window_manager: Option<Child>,
}

impl Xvfb {
    /// The screen's width and height.
    pub const SIZE: (u32, u32) = (1280, 800);

    /// Starts a server on a free display. If Xvfb is not installed, it says that the test is skipped
    /// and gives `None`.
    ///
    /// # Panics
    /// If the server does not start, or is missing while `CI` is set.
    pub fn start() -> Option<Self> {
        Self::start_with(&[])
    }

    /// The same, with more flags for Xvfb.
    pub fn start_with(flags: &[&str]) -> Option<Self> {
        let screen = format!("{}x{}x24", Self::SIZE.0, Self::SIZE.1);
        let spawned = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp", "-noreset"])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = match spawned {
            Err(error) if error.kind() == ErrorKind::NotFound => return skip("Xvfb"),
            spawned => spawned.expect("Xvfb should start"),
        };
        let mut number = String::new();
        let read = BufReader::new(server.stdout.take().expect("its output is piped")).read_line(&mut number);
        let xvfb = Self { server, display: format!(":{}", number.trim()), window_manager: None };
        assert!(read.is_ok_and(|bytes| bytes > 0), "Xvfb ended before it named its display");
        Some(xvfb)
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// Starts Openbox on it. `None` means that the test is skipped.
    pub fn with_window_manager(mut self) -> Option<Self> {
        let mut command = Command::new("openbox");
        command.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &self.display);
        let mut manager = match command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => return skip("openbox"),
            spawned => spawned.expect("Openbox should start"),
        };
        let mut lines = BufReader::new(manager.stdout.as_mut().expect("its output is piped")).lines();
        assert!(lines.any(|line| line.unwrap() == "ready"), "Openbox ended before it was ready");
        self.window_manager = Some(manager);
        Some(self)
    }

    /// Runs a program on this display, and gives its output if it succeeds. If it is not installed, it
    /// says that the test is skipped.
    pub fn run(&self, program: &str, args: &[&str]) -> Option<String> {
        let output = match Command::new(program).args(args).env("DISPLAY", &self.display).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => return skip(program),
            output => output.unwrap(),
        };
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Sets what `xrdb` would, such as `Xft.dpi`.
    pub fn set_resources(&self, resources: &str) {
        Desktop::connect(&self.display).set_resources(resources);
    }

    /// What a window shows now.
    pub fn capture(&self, window: u32) -> Picture {
        Desktop::connect(&self.display).capture(window)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        if let Some(manager) = &mut self.window_manager
            && manager.kill().is_ok()
        {
            manager.wait().ok();
        }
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
