//! What the benchmarks share.

#![allow(missing_debug_implementations, clippy::exhaustive_structs, reason = "it is not published")]

pub mod output;
pub mod scenes;
pub mod timing;
