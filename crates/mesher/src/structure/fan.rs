use serde::{Deserialize, Serialize};

use super::check;
use super::error::{Result, StructureError};
use super::limits::MAX_DIVISIONS;

/// What a fan does when it runs. It pushes towards the last node of a duct or laneway, or from the
/// front of a wall out of its back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fan {
    /// A fixed pressure rise in Pa.
    Pressure(f64),
    /// A fixed flow in m³/s.
    Flow(f64),
    /// `[flow in m³/s, pressure in Pa]` points at an air density of 1.2 kg/m³, linear in between.
    Curve(Vec<[f64; 2]>),
}

impl Fan {
    pub(super) fn check(&self) -> Result<()> {
        let points = match self {
            Fan::Pressure(value) | Fan::Flow(value) => return check::finite("fan", *value),
            Fan::Curve(points) => points,
        };
        check::at_most("points on a fan curve", points.len(), MAX_DIVISIONS as usize)?;
        points.as_flattened().iter().try_for_each(|&value| check::finite("fan.curve", value))?;
        if points.len() < 2 || !points.is_sorted_by(|a, b| a[0] < b[0]) {
            let reason = "needs two or more [flow, pressure] points, in order of rising flow";
            return Err(StructureError::malformed("fan.curve", reason));
        }
        Ok(())
    }
}

/// How a fan is switched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::exhaustive_enums, reason = "a fan turns one way, the other, or not at all")]
pub enum FanState {
    /// It runs.
    #[default]
    On,
    /// It stands still.
    Off,
    /// It pushes the other way.
    Reversed,
}

impl FanState {
    /// 1 when on, 0 when off and -1 when reversed.
    pub fn sign(self) -> f64 {
        match self {
            Self::On => 1.0,
            Self::Off => 0.0,
            Self::Reversed => -1.0,
        }
    }

    /// The state after one click: on, off, reversed, and on again.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::On => Self::Off,
            Self::Off => Self::Reversed,
            Self::Reversed => Self::On,
        }
    }
}
