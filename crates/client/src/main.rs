//! The `adit` binary.

mod input;
mod ui;

fn main() {}
