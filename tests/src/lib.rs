//! Tests of Adit across crates, through the binary and in a real window.

pub mod binary;
mod desktop;
pub mod picture;
pub mod window;
pub mod xvfb;
