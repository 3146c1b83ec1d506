//! One passive gas, carried by the solved air. `docs/fumes.md` describes the model.
//!
//! `cutting` divides the airways into a `grid` of compartments, and `stirring` finds the dead air that is
//! mixed all the same. `transport` moves gas through the grid. When the world changes, `settling` says where
//! in a new grid the gas of the old one goes.

mod clouds;
mod cutting;
mod forecast;
mod grid;
mod record;
mod settling;
mod site;
mod stirring;
mod system;
mod transport;

pub(crate) use self::clouds::{Emission, GasChange};
pub use self::clouds::{Gas, Wisp};
pub(crate) use self::record::{load, touch};
pub(crate) use self::settling::{Settlement, Surveyor};
pub(crate) use self::system::{drift, is_in_duct, settled};

/// Gas moves once in this many ticks.
const STEP_TICKS: u8 = 15;
const STEP_SECONDS: f64 = STEP_TICKS as f64 * crate::TICK_SECONDS;
