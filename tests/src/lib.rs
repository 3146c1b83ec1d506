//! Tests of Adit across crates, through the binary and in a real window.

#![allow(
    missing_debug_implementations,
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    reason = "it is not published"
)]

pub mod binary;
mod desktop;
pub mod driver;
pub mod picture;
pub mod window;
pub mod xvfb;
