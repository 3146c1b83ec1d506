//! The cable: a chain of links that hangs between two pinned ends.

mod build;
mod catenary;
mod chain;
mod component;
mod festoon;
mod skin;
mod solver;

pub use chain::CableChain;
pub use component::Cable;
