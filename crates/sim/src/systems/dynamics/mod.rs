//! What moves by itself: falling blocks, debris and water. See docs/simulation.md for the rules.

mod bodies;
mod cause;
mod cells;
mod draft;
mod handling;
mod holdings;
mod journal;
mod metered;
mod passing;
mod room;
mod scan;
mod state;
#[cfg(test)]
mod tests;
mod uncover;
mod wake_records;
mod wakes;
mod walls;
mod water;

pub use self::bodies::{Body, Motion};
pub(crate) use self::cells::Reach;
pub(crate) use self::draft::{DynamicsDraft, SideEffects};
pub(crate) use self::handling::{Handling, Stalled};
pub(crate) use self::metered::MeteredCells;
pub(crate) use self::passing::is_porous;
pub(crate) use self::state::{Dynamics, DynamicsCheckpoint};
pub(crate) use self::wake_records::WAKE_RECORDS;
pub(crate) use self::water::WAVE_TICKS;
