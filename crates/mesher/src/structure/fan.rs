use serde::{Deserialize, Serialize};

use super::check;
use super::error::{Result, StructureError};
use super::limits::MAX_DIVISIONS;

/// A fan at the first node of a duct or laneway, pushing towards the last.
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
