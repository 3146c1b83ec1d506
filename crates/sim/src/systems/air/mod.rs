//! Steady airflow wherever the world is open. `docs/airflow.md` describes the model.
//!
//! `layout` reads the structures and `space` the cells. `network` makes branches of the two, `solver` finds
//! their flows, and `report` puts those in the terms of laneways and ducts again. `gas` rides them.

mod airflow;
mod fan;
mod following;
pub(crate) mod gas;
mod layout;
mod losses;
mod network;
mod report;
mod solver;
mod space;
mod warnings;

pub use self::airflow::{Airflow, Airway, FanDuty, Passage, Stretch};
pub use self::following::AirflowSolver;
pub(crate) use self::following::has_running_fan;
