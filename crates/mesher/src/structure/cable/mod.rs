//! The cable: a chain of links that hangs between two pinned ends.

mod catenary;
mod chain;
mod component;
mod festoon;
mod skin;
mod solver;

pub(super) use catenary::hang;
pub use chain::CableChain;
pub use component::Cable;
