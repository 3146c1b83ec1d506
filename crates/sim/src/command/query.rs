//! Commands that ask about blocks, light and air.

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::{Airflow, json};

/// Asks for the block in a cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Get {
    #[serde(deserialize_with = "json::cell")]
    pub(crate) at: IVec3,
}

impl Get {
    /// The cell `at`.
    pub fn new(at: IVec3) -> Self {
        Self { at }
    }
}

/// Counts the blocks and the water in a box.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    #[serde(deserialize_with = "json::cell")]
    pub(crate) from: IVec3,
    #[serde(deserialize_with = "json::cell")]
    pub(crate) to: IVec3,
}

impl Count {
    /// The box with these corners.
    pub fn new(from: IVec3, to: IVec3) -> Self {
        Self { from, to }
    }
}

/// Finds the first structure, or block other than air, along a ray.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Raycast {
    #[serde(deserialize_with = "json::point")]
    pub(crate) origin: DVec3,
    #[serde(deserialize_with = "json::point")]
    pub(crate) direction: DVec3,
    pub(crate) max: f64,
}

impl Raycast {
    /// `direction` may have any length; `max` is in metres.
    pub fn new(origin: DVec3, direction: DVec3, max: f64) -> Self {
        Self { origin, direction, max }
    }
}

/// Asks for the sky and lamp light in a cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GetLight {
    #[serde(deserialize_with = "json::cell")]
    pub(crate) at: IVec3,
}

impl GetLight {
    /// The cell `at`.
    pub fn new(at: IVec3) -> Self {
        Self { at }
    }
}

/// Asks for the [hash](crate::Sim::hash) of all blocks and structures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hash {}

impl Hash {
    /// The whole world.
    pub fn new() -> Self {
        Self {}
    }
}

/// Solves the [`Airflow`] in all laneways and ducts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SolveAirflow {
    pub(crate) density: f64,
}

impl SolveAirflow {
    /// For air of this density in kg/m³. The default is [`Airflow::STANDARD_DENSITY`].
    pub fn new(density: f64) -> Self {
        Self { density }
    }
}

impl Default for SolveAirflow {
    fn default() -> Self {
        Self::new(Airflow::STANDARD_DENSITY)
    }
}
