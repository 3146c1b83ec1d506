//! What happens in a tick, and the state that it happens to. `schedule` has the order.

pub(crate) mod air;
mod cables;
pub(crate) mod challenge;
pub(crate) mod dynamics;
pub(crate) mod notes;
pub(crate) mod player;
pub(crate) mod referee;
pub(crate) mod riding;
mod schedule;
mod state;
pub(crate) mod structures;
mod surroundings;
mod transforms;
pub(crate) mod works;

pub(crate) use self::cables::{Joints, joints_for};
pub(crate) use self::schedule::{Access, Schedule};
pub(crate) use self::state::{State, StateCheckpoint};
pub use self::surroundings::Surroundings;
