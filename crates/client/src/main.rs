//! The `adit` binary.

// They panic when the stream is full or closed.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod challenges;
mod cli;
mod creation;
mod editor;
mod exchange;
mod first_view;
mod game;
mod input;
mod interrupt;
mod machines;
mod render;
mod script;
mod sound;
mod stderr;
mod ui;
mod window;

fn main() -> std::process::ExitCode {
    cli::main()
}
