//! Commands that move the player and the clock.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::json;

/// Lets time pass, everywhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tick {
    #[serde(deserialize_with = "json::count")]
    pub(crate) count: u64,
}

impl Tick {
    /// `count` sixtieths of a second, at most [`MAX_TICKS`](crate::MAX_TICKS).
    pub fn new(count: u64) -> Self {
        Self { count }
    }
}

/// Lets time pass while the player walks, at 4.5 m/s.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    #[serde(deserialize_with = "json::point")]
    pub(crate) direction: DVec3,
    #[serde(deserialize_with = "json::count")]
    pub(crate) ticks: u64,
}

impl Walk {
    /// Only the level part of `direction` counts, at any length.
    pub fn new(direction: DVec3, ticks: u64) -> Self {
        Self { direction, ticks }
    }
}

/// Asks where the player is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GetPlayer {}

impl GetPlayer {
    /// The one player.
    pub fn new() -> Self {
        Self {}
    }
}

/// Puts the player somewhere, at rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teleport {
    #[serde(deserialize_with = "json::point")]
    pub(crate) at: DVec3,
    pub(crate) facing: Option<DVec3>,
    pub(crate) flying: Option<bool>,
}

impl Teleport {
    /// With the feet at the point `at`.
    pub fn new(at: DVec3) -> Self {
        Self { at, facing: None, flying: None }
    }

    /// Also turns the player to look along `direction`.
    #[must_use]
    pub fn facing(self, direction: DVec3) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// Also chooses between flying and walking.
    #[must_use]
    pub fn flying(self, flying: bool) -> Self {
        Self { flying: Some(flying), ..self }
    }
}
