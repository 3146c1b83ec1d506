//! One passive gas, carried by the solved air. `docs/fumes.md` describes the model.
//!
//! `cutting` divides the airways into a `grid` of compartments, and `stirring` finds the dead air that is
//! mixed all the same. `transport` moves gas through the grid. When the world changes, `settling` says where
//! in a new grid the gas of the old one goes.

mod cloud;
mod clouds;
mod cutting;
mod emission;
mod forecast;
mod grid;
mod readings;
mod record;
mod settlement;
mod settling;
mod site;
mod stirring;
mod transport;

pub use self::clouds::Gas;
pub(crate) use self::emission::{Emission, GasChange, is_in_duct};
pub use self::readings::Wisp;
pub(crate) use self::record::{load, touch};
pub(crate) use self::settlement::Settlement;
pub(crate) use self::settling::Surveyor;

/// Gas moves once in this many ticks.
const STEP_TICKS: u8 = 15;
const STEP_SECONDS: f64 = STEP_TICKS as f64 * crate::TICK_SECONDS;
