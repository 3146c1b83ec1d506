//! Messages for the user on standard error.

use std::fmt::Display;
use std::io::Write;

/// Unlike `eprintln!`, it does not panic when standard error is full or closed.
pub(crate) fn complain(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "adit: {message:#}");
}
