//! What a fan does to the air in its branch.

use adit_mesher::structure::{Fan, FanState};

use super::Airflow;

/// A fan that runs.
#[derive(Clone, Debug)]
pub(super) struct FanLaw {
    /// With a curve at the density of the air.
    fan: Fan,
    /// 1 if it pushes the way of its branch, and -1 if against it.
    pub sign: f64,
}

impl FanLaw {
    pub fn new(fan: Option<&Fan>, state: FanState, density: f64) -> Option<Self> {
        let mut fan = fan.filter(|_| state != FanState::Off)?.clone();
        if let Fan::Curve(points) = &mut fan {
            for [_, pressure] in points {
                *pressure *= density / Airflow::STANDARD_DENSITY;
            }
        }
        Some(Self { fan, sign: state.sign() })
    }

    /// The same fan in a branch that runs its way (1) or against it (-1).
    pub fn facing(self, sign: f64) -> Self {
        Self { sign: self.sign * sign, ..self }
    }

    pub fn fixed_flow(&self) -> Option<f64> {
        if let Fan::Flow(flow) = self.fan { Some(flow * self.sign) } else { None }
    }

    /// The pressure rise at `flow`, both the way of its branch, and its slope. A fan of fixed flow has none.
    pub fn rise(&self, flow: f64) -> (f64, f64) {
        let flow = flow * self.sign;
        let (rise, slope) = match &self.fan {
            Fan::Pressure(pressure) => (*pressure, 0.0),
            Fan::Curve(points) => {
                let next = points.partition_point(|point| point[0] < flow).clamp(1, points.len() - 1);
                let ([q0, p0], [q1, p1]) = (points[next - 1], points[next]);
                let (slope, within) = ((p1 - p0) / (q1 - q0), flow.clamp(q0, q1));
                // Past its ends the curve goes on falling, but never rising: that could run away.
                let slope_here = if within == flow { slope } else { slope.min(0.0) };
                (p0 + slope * (within - q0) + slope_here * (flow - within), slope_here)
            }
            _ => (0.0, 0.0),
        };
        (rise * self.sign, slope)
    }

    /// The first flow of its curve, the one at its highest pressure, and the last.
    pub fn rated_flows(&self) -> Option<[f64; 3]> {
        let Fan::Curve(points) = &self.fan else { return None };
        let peak = points.iter().rev().max_by(|a, b| a[1].total_cmp(&b[1]))?;
        Some([points.first()?[0], peak[0], points.last()?[0]])
    }
}
