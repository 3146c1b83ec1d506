//! Tests of Adit across crates, through the binary and in a real window.

pub mod binary;
pub mod picture;
pub mod xvfb;
