//! What moves by itself: falling blocks, debris and water. See docs/simulation.md for the rules.

mod bodies;
mod cells;
mod draft;
mod journal;
mod records;
mod room;
mod scan;
mod state;
#[cfg(test)]
mod tests;
mod uncover;
mod wakes;
mod water;

pub use self::bodies::{Body, Motion};
pub(crate) use self::cells::Reach;
pub(crate) use self::draft::{Draft, SideEffects};
pub(crate) use self::state::{Checkpoint, Dynamics};
