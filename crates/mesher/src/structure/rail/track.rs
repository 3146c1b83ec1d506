//! Places along a rail.

use glam::DVec3;

use crate::structure::route::is_steep;
use crate::structure::tube::right_of;

/// The level direction across a rail. In a shaft it is fixed, or the noise of a survey would twist the guides.
pub(super) fn across(direction: DVec3) -> DVec3 {
    if direction.y.abs() > 0.99 { DVec3::Z } else { right_of(direction) }
}

/// The line of a [`Rail`](super::Rail). Places on it are metres from its first node, and are kept to its ends.
#[derive(Clone, Copy, Debug)]
pub struct Track<'a> {
    pub(in crate::structure) path: &'a [DVec3],
    /// Metres to each node.
    pub(in crate::structure) distances: &'a [f64],
}

impl Track<'_> {
    /// From the ground to the top of the rails, in metres.
    pub const HEIGHT: f64 = 0.16;
    /// From its line to either rail, in metres.
    pub const HALF_GAUGE: f64 = 0.4;
    /// From its line to either guide, in metres.
    pub const HALF_GUIDE_GAP: f64 = 0.85;

    /// In metres.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The point of its line at a place.
    pub fn point(&self, at: f64) -> DVec3 {
        let segment = self.segment(at);
        let (from, to) = (self.distances[segment], self.distances[segment + 1]);
        self.path[segment].lerp(self.path[segment + 1], ((at - from) / (to - from)).clamp(0.0, 1.0))
    }

    /// The unit vector towards the last node at a place. It turns over a metre at a corner, as a cart does.
    pub fn heading(&self, at: f64) -> DVec3 {
        let chord = self.point(at + 0.5) - self.point(at - 0.5);
        chord.try_normalize().unwrap_or_else(|| self.direction(self.segment(at)))
    }

    /// The level unit vector from one rail or guide to the other at a place.
    pub fn across(&self, at: f64) -> DVec3 {
        across(self.heading(at))
    }

    /// Whether it is steeper than 50 degrees at a place, and so a pair of guides.
    pub fn is_steep(&self, at: f64) -> bool {
        is_steep(self.direction(self.segment(at)))
    }

    pub(super) fn direction(&self, segment: usize) -> DVec3 {
        (self.path[segment + 1] - self.path[segment]).normalize()
    }

    fn segment(&self, at: f64) -> usize {
        self.distances.partition_point(|&distance| distance <= at).clamp(1, self.distances.len() - 1) - 1
    }
}
