//! The `adit` binary.

mod input;
mod render;
mod ui;
mod window;

fn main() {}
