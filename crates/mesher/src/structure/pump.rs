use serde::{Deserialize, Serialize};

use super::check;
use super::error::Result;

/// What moves water through a [`Pipe`](super::Pipe), from its first node to its last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pump {
    /// In m³/s, whatever the lift; at most [`MAX_FLOW`](Self::MAX_FLOW).
    pub flow: f64,
    /// Whether it is switched on; `on` in JSON, and true by default.
    #[serde(rename = "on", default = "on")]
    pub is_on: bool,
}

fn on() -> bool {
    true
}

impl Pump {
    /// The greatest flow, in m³/s.
    pub const MAX_FLOW: f64 = 30.0;

    /// One that is on, and moves `flow` m³/s.
    pub fn new(flow: f64) -> Self {
        Self { flow, is_on: true }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::quantity("pump.flow", Some(self.flow))?;
        check::at_most("m³/s in `pump.flow`", self.flow.ceil() as usize, Self::MAX_FLOW as usize)
    }
}
