//! Printing that never panics.

use std::fmt::Arguments;
use std::io::{self, ErrorKind, Write};

/// As `println!`, but a reader that has gone, as `head` does, is no fault, and any other failure
/// ends the benchmark with a message.
#[macro_export]
macro_rules! say {
    ($($format:tt)+) => {
        $crate::output::line(format_args!($($format)+))
    };
}

/// What [`say!`] calls.
pub fn line(text: Arguments<'_>) {
    if let Err(error) = writeln!(io::stdout(), "{text}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        complain(format_args!("cannot write to standard output: {error}"));
        std::process::exit(1);
    }
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn complain(text: Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{text}");
}
