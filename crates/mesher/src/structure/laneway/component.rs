use std::f64::consts::{FRAC_1_SQRT_2, PI};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::structure::fan::Fan;

/// A mine tunnel: a flat floor, upright walls and a 90 degree arch, along survey nodes on the floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Laneway {
    /// The survey nodes, in order. The profile changes linearly from one to the next.
    pub nodes: Vec<LanewayNode>,
    /// What covers the rock.
    pub lining: Lining,
    /// The fan at the first node.
    pub fan: Option<Fan>,
    /// Atkinson's friction factor in kg/m³. `None` means the usual one for the lining.
    pub friction: Option<f64>,
    /// The whole resistance in N s²/m⁸, in place of the one from friction.
    pub resistance: Option<f64>,
    /// Whether the first and the last end open to the atmosphere. `None` goes by the rock there.
    pub portal: Option<[bool; 2]>,
}

impl Laneway {
    /// A laneway lined with shotcrete.
    pub fn new(nodes: impl IntoIterator<Item = LanewayNode>) -> Self {
        Self {
            nodes: nodes.into_iter().collect(),
            lining: Lining::default(),
            fan: None,
            friction: None,
            resistance: None,
            portal: None,
        }
    }

    /// The sum of the distances from node to node, in metres.
    pub fn length(&self) -> f64 {
        self.nodes.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum()
    }

    /// The excavated volume in m³: the section integrated along the floor line.
    pub fn volume(&self) -> f64 {
        // The section is quadratic along a segment, so Simpson's rule is exact.
        let segment = |a: &LanewayNode, b: &LanewayNode| {
            let middle = section_area(a.width().midpoint(b.width()), a.height.midpoint(b.height));
            a.at.distance(b.at) * (a.section_area() + 4.0 * middle + b.section_area()) / 6.0
        };
        self.nodes.windows(2).map(|pair| segment(&pair[0], &pair[1])).sum()
    }

    /// The friction factor in force, in kg/m³.
    pub fn friction_factor(&self) -> f64 {
        self.friction.unwrap_or(match self.lining {
            Lining::Shotcrete => 0.0055,
            Lining::Concrete => 0.004,
            Lining::None => 0.012,
        })
    }
}

/// A survey node of a laneway, with the profile there. Lengths are metres.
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
    /// The height of the walls, where the arch starts.
    pub height: f64,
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
        Self { at: at.into(), left, right, height, left2: None, right2: None, use_second: false }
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

    /// The height of the top of the arch above the floor.
    pub fn crown_height(&self) -> f64 {
        self.height + self.width() * (FRAC_1_SQRT_2 - 0.5)
    }

    /// The area of the smooth profile in m².
    pub fn section_area(&self) -> f64 {
        section_area(self.width(), self.height)
    }

    /// The length of the smooth profile's outline, floor included.
    pub fn perimeter(&self) -> f64 {
        self.width() * (1.0 + PI * FRAC_1_SQRT_2 / 2.0) + 2.0 * self.height
    }
}

fn section_area(width: f64, height: f64) -> f64 {
    width * height + width * width * (PI - 2.0) / 8.0
}

/// What covers the rock of a laneway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lining {
    /// Sprayed concrete.
    #[default]
    Shotcrete,
    /// Cast concrete.
    Concrete,
    /// Bare voxels.
    None,
}
