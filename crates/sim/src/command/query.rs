//! Commands that ask about blocks.

use glam::{DVec3, IVec3};
use serde::Deserialize;

use super::json;

/// Asks for the block in a cell.
#[derive(Clone, Debug, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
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
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hash {}

impl Hash {
    /// The whole world.
    pub fn new() -> Self {
        Self {}
    }
}
