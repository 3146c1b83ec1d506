use serde::{Deserialize, Serialize};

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
