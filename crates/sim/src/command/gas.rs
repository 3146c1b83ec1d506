//! Commands that let gas out, and ask about it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Gas, json};

/// Lets gas out into the air. Undo takes it back, wherever it has gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    #[serde(deserialize_with = "json::point")]
    pub(crate) at: DVec3,
    pub(crate) volume: f64,
}

impl Release {
    /// The most m³ at once.
    pub const MAX_VOLUME: u64 = 1_000_000;

    /// `volume` m³ of pure gas at a point in a laneway, a duct or dug space.
    pub fn new(at: DVec3, volume: f64) -> Self {
        Self { at, volume }
    }
}

/// Asks for the reading of the [`Gas`] at a point, and for its total.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GetGas {
    #[serde(deserialize_with = "json::point")]
    pub(crate) at: DVec3,
}

impl GetGas {
    /// The point `at`.
    pub fn new(at: DVec3) -> Self {
        Self { at }
    }
}

/// Asks how long it is until the gas has cleared: see [`Gas::reentry`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Reentry {
    pub(crate) below: f64,
}

impl Reentry {
    /// Until every reading is under `below` ppm. The default is [`Gas::LIMIT`].
    pub fn new(below: f64) -> Self {
        Self { below }
    }
}

impl Default for Reentry {
    fn default() -> Self {
        Self::new(Gas::LIMIT)
    }
}
