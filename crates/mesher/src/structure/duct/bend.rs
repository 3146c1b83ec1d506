//! One rounded corner of a duct.

use glam::DVec3;

use super::component::Corner;
use crate::structure::tube::Ring;

/// The least bend radius as a multiple of the duct's. At 1 the inner wall would pinch.
const CLEARANCE: f64 = 1.1;

/// The corner at a node. It is symmetric about the bisector of the two segments.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    style: Corner,
    /// The unit tangent halfway round.
    forward: DVec3,
    /// The unit vector from the node towards the inside of the bend.
    inward: DVec3,
    /// The angle turned, in radians; 0 is straight on.
    pub turn: f64,
    half_cos: f64,
    half_sin: f64,
    /// How far before and after the node the rounding reaches; 0 for a turn too slight to round.
    pub set_back: f64,
    /// Whether the set-back was raised to keep the inner wall from folding.
    pub widened: bool,
}

impl Bend {
    /// The bend between two unit directions; `shorter` is the length of the shorter segment.
    pub fn new(style: Corner, radius: f64, incoming: DVec3, outgoing: DVec3, shorter: f64) -> Self {
        let (sum, difference) = (incoming + outgoing, outgoing - incoming);
        let (half_cos, half_sin) = (sum.length() / 2.0, difference.length() / 2.0);
        let turn = 2.0 * libm::atan2(half_sin, half_cos);
        let (base, needed) = match style {
            _ if turn.to_degrees() <= 1.0 + 1e-9 => (0.0, 0.0),
            Corner::Arc => ((2.0 * radius).min(shorter / 2.0), CLEARANCE * radius * half_sin / half_cos),
            Corner::Bezier => (shorter / 4.0, CLEARANCE * radius * half_sin / (half_cos * half_cos)),
        };
        let (forward, inward) = (sum.normalize_or_zero(), difference.normalize_or_zero());
        Self {
            style,
            forward,
            inward,
            turn,
            half_cos,
            half_sin,
            set_back: base.max(needed),
            widened: needed > base,
        }
    }

    pub fn is_rounded(&self) -> bool {
        self.set_back > 0.0
    }

    /// The length of the rounded part.
    pub fn length(&self) -> f64 {
        self.ring(1.0).distance
    }

    /// The ring at `along`, from 0 to 1 round the bend. Its centre is measured from the node and its
    /// distance from the start of the bend.
    pub fn ring(&self, along: f64) -> Ring {
        if !self.is_rounded() {
            return Ring { centre: DVec3::ZERO, tangent: self.forward, distance: 0.0 };
        }
        let (s, c, q) = (self.set_back, self.half_cos, self.half_sin);
        let from_middle = 2.0 * along - 1.0;
        let place = |forward: f64, inward: f64| self.forward * forward + self.inward * inward;
        match self.style {
            Corner::Arc => {
                let radius = s * c / q;
                let (sin, cos) = libm::sincos(self.turn / 2.0 * from_middle);
                let centre = place(sin, 1.0 / c - cos) * radius;
                Ring { centre, tangent: place(cos, sin), distance: radius * self.turn * along }
            }
            Corner::Bezier => {
                let arc = |w: f64| s / 2.0 * (w * libm::hypot(c, q * w) + c * c / q * libm::asinh(q * w / c));
                let centre = place(c * from_middle, q * (1.0 + from_middle * from_middle) / 2.0) * s;
                let tangent = place(c, q * from_middle).normalize();
                Ring { centre, tangent, distance: arc(from_middle) + arc(1.0) }
            }
        }
    }
}
