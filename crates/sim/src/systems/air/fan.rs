//! What a fan does to the air in its branch.

use std::ops::RangeInclusive;

use adit_mesher::structure::Fan;

use super::Airflow;

#[derive(Clone, Debug)]
pub(super) enum FanLaw {
    /// In Pa.
    Pressure(f64),
    /// In m³/s.
    Flow(f64),
    /// Two or more `[flow, pressure]` points of rising flow, at the density of the air.
    Curve(Vec<[f64; 2]>),
}

impl FanLaw {
    pub fn new(fan: &Fan, density: f64) -> Option<Self> {
        let scale = density / Airflow::STANDARD_DENSITY;
        match fan {
            Fan::Pressure(pressure) => Some(Self::Pressure(*pressure)),
            Fan::Flow(flow) => Some(Self::Flow(*flow)),
            Fan::Curve(points) => Some(Self::Curve(points.iter().map(|&[q, p]| [q, p * scale]).collect())),
            _ => None,
        }
    }

    /// The pressure rise at `flow`, and its slope. A fan of fixed flow has none of its own.
    pub fn rise(&self, flow: f64) -> (f64, f64) {
        match self {
            Self::Pressure(pressure) => (*pressure, 0.0),
            Self::Flow(_) => (0.0, 0.0),
            Self::Curve(points) => {
                let next = points.partition_point(|point| point[0] < flow).clamp(1, points.len() - 1);
                let ([q0, p0], [q1, p1]) = (points[next - 1], points[next]);
                let (slope, within) = ((p1 - p0) / (q1 - q0), flow.clamp(q0, q1));
                // Past its ends the curve goes on falling, but never rising: that could run away.
                let slope_here = if within == flow { slope } else { slope.min(0.0) };
                (p0 + slope * (within - q0) + slope_here * (flow - within), slope_here)
            }
        }
    }

    /// The flows that its curve covers.
    pub fn rated_flows(&self) -> Option<RangeInclusive<f64>> {
        let Self::Curve(points) = self else { return None };
        Some(points.first()?[0]..=points.last()?[0])
    }
}
