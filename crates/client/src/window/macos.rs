//! The window on macOS, where miniquad's events will do. This is type-checked, and has never been run.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::Result;
use glam::UVec2;
use macroquad::miniquad::window;

use super::relay::Relay;
use crate::input::{Event, Layout};

/// The game's window. Its methods are described where X11 has them.
pub(crate) struct Desktop {
    relay: Relay,
    /// miniquad does not tell when the window's own button changes this.
    is_fullscreen: bool,
}

impl Desktop {
    pub(crate) fn opening_title() -> String {
        "Adit".to_owned()
    }

    pub(crate) fn attach(_title: &str) -> Result<Self> {
        Ok(Self { relay: Relay::new(), is_fullscreen: false })
    }

    pub(crate) fn drain(&mut self) -> Result<Vec<Event>> {
        self.relay.catch_up(None);
        Ok(self.relay.settled().take())
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.relay.queue.layout
    }

    pub(crate) fn take_dropped_file(&mut self) -> Option<PathBuf> {
        macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path)
    }

    pub(crate) fn set_grabbed(&mut self, is_grabbed: bool) -> Result<()> {
        self.relay.set_grabbed(is_grabbed);
        Ok(())
    }

    pub(crate) fn pixels_a_unit() -> f32 {
        window::dpi_scale()
    }

    /// AppKit itself keeps a window on the screen.
    pub(crate) fn largest_window(&self) -> UVec2 {
        UVec2::MAX
    }

    pub(crate) fn resize(&mut self, size: UVec2) -> Result<()> {
        window::set_window_size(size.x, size.y);
        Ok(())
    }

    pub(crate) fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) -> Result<()> {
        self.is_fullscreen = is_fullscreen;
        window::set_fullscreen(is_fullscreen);
        Ok(())
    }
}

/// How the game was started.
pub(crate) struct Launch {
    has_terminal: bool,
}

impl Launch {
    pub(crate) fn of_this_process() -> Self {
        Self { has_terminal: std::io::stderr().is_terminal() }
    }

    /// Shows a failure in a box, if no terminal will show it. The box outlives the process.
    pub(crate) fn report(&self, message: &str) {
        if !self.has_terminal {
            let script = "on run argv\ndisplay alert \"Adit cannot go on\" message (item 1 of argv)\nend run";
            let mut command = Command::new("osascript");
            command.args(["-e", script, "--", message]);
            // The message also goes to standard error, and there is no third way to give it.
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
        }
    }
}
