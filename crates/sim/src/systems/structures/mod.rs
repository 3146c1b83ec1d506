//! Structures: a registered component, `Arc<Structure>`, and the scene that is built from it.

mod building;
mod disturbance;
mod ground;
pub(super) mod record;
mod saving;

pub(crate) use self::building::{SHARED_WORK, blame, build, find, reline};
pub(crate) use self::disturbance::disturbed_cells;
pub(super) use self::ground::Fingerprints;
pub(crate) use self::saving::hash;
pub(super) use self::saving::register;
