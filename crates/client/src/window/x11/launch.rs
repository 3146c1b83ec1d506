//! Getting a failure to a player who started the game with no terminal.

use std::process::{Command, Stdio};

use anyhow::Result;

/// How the game was started.
pub(crate) struct Launch {
    has_terminal: bool,
}

impl Launch {
    pub(crate) fn of_this_process() -> Self {
        // A desktop that was started from a text console hands that on, where nobody looks. Only a
        // terminal in a window counts.
        let errors = std::fs::read_link("/proc/self/fd/2");
        Self { has_terminal: errors.is_ok_and(|path| path.starts_with("/dev/pts")) }
    }

    /// Shows a failure in a box, if no terminal will show it. Another process does that, so a script that
    /// started the game gets its exit status at once.
    pub(crate) fn report(&self, message: &str) {
        if !self.has_terminal
            && let Ok(program) = std::env::current_exe()
        {
            let mut command = Command::new(program);
            command.arg(format!("--message-box={message}"));
            // The message also goes to standard error, and there is no third way to give it.
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
        }
    }

    /// That other process's work.
    pub(crate) fn show_message_box(message: &str) -> Result<()> {
        super::message_box::show("Adit cannot go on", message)
    }
}
