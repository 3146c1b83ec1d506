//! The `adit` binary.

mod cli;
mod creation;
mod editor;
mod exchange;
mod first_view;
mod game;
mod input;
mod render;
mod ui;
mod window;

fn main() -> std::process::ExitCode {
    cli::main()
}
