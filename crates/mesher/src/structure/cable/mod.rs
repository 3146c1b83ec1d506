//! The cable: a chain of links that hangs between two pinned ends.

mod component;

pub use component::Cable;
