//! A survey node, with the size of the laneway there.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The rise of a 90 degree arch, as a share of its width.
pub(super) const FULL_RISE: f64 = FRAC_1_SQRT_2 - 0.5;

/// A survey node of a laneway, with its size there. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LanewayNode {
    /// The point on the floor.
    pub at: DVec3,
    /// From the point to the left wall, looking towards the last node.
    pub left: f64,
    /// From the point to the right wall.
    pub right: f64,
    /// The height of the walls, where the arch starts. A round laneway makes no use of it.
    pub height: f64,
    /// The most that the arch rises above the walls. A 90 degree arch that would rise more is flattened to this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rise: Option<f64>,
    /// A second left width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left2: Option<f64>,
    /// A second right width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub right2: Option<f64>,
    /// Whether the second widths are the ones in force.
    #[serde(default)]
    pub use_second: bool,
}

impl LanewayNode {
    /// A node with one pair of widths.
    pub fn new(at: impl Into<DVec3>, left: f64, right: f64, height: f64) -> Self {
        Self { at: at.into(), left, right, height, rise: None, left2: None, right2: None, use_second: false }
    }

    /// The same node with one new pair of widths.
    #[must_use]
    pub fn with_widths(self, left: f64, right: f64) -> Self {
        Self { rise: self.rise, ..Self::new(self.at, left, right, self.height) }
    }

    /// How far its arch rises above its walls.
    pub fn arch_rise(&self) -> f64 {
        (self.width() * FULL_RISE).min(self.rise.unwrap_or(f64::INFINITY))
    }

    /// The left and right widths in force.
    pub fn widths(&self) -> [f64; 2] {
        match (self.use_second, self.left2, self.right2) {
            (true, Some(left), Some(right)) => [left, right],
            _ => [self.left, self.right],
        }
    }

    /// The width from wall to wall.
    pub fn width(&self) -> f64 {
        let [left, right] = self.widths();
        left + right
    }
}
