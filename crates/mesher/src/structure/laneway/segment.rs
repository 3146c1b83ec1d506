//! The straight parts of a laneway, measured along its floor line.

use glam::DVec3;

use super::component::Laneway;
use super::node::LanewayNode;
use super::profile::{CrossSection, is_shaft};
use crate::structure::bounds::Bounds;

/// A laneway between two nodes that lie apart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Segment {
    /// The number of the node that it starts at.
    pub first_node: usize,
    /// Its ends on the floor line.
    pub ends: [DVec3; 2],
    /// The cross-sections there.
    pub sections: [CrossSection; 2],
    /// Metres along the laneway to its first end.
    pub start: f64,
    /// Metres between its ends.
    pub length: f64,
    /// The unit vector from the first end to the second.
    pub direction: DVec3,
}

impl Laneway {
    /// Its segments in order, without those of no length.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let mut passed = 0.0;
        self.nodes.array_windows().enumerate().filter_map(
            move |(first_node, nodes): (_, &[LanewayNode; 2])| {
                let (direction, length) = (nodes[1].at - nodes[0].at).normalize_and_length();
                if length <= 1e-9 || direction == DVec3::ZERO {
                    return None;
                }
                let sections = nodes.each_ref().map(|node| self.profile.section(node, direction));
                let start = passed;
                passed += length;
                Some(Segment {
                    first_node,
                    ends: nodes.map(|node| node.at),
                    sections,
                    start,
                    length,
                    direction,
                })
            },
        )
    }
}

impl Segment {
    /// The point of the floor line `along` metres from its first end, but not beyond either.
    pub fn point(&self, along: f64) -> DVec3 {
        self.ends[0].lerp(self.ends[1], self.share(along))
    }

    /// The cross-section at that [point](Self::point).
    pub fn section(&self, along: f64) -> CrossSection {
        self.sections[0].towards(self.sections[1], self.share(along))
    }

    /// Metres along it to the foot of `point`, which may lie beyond its ends.
    pub fn along(&self, point: DVec3) -> f64 {
        (point - self.ends[0]).dot(self.direction)
    }

    /// The unit vectors right and up across it; `None` in a shaft.
    pub fn axes(&self) -> Option<[DVec3; 2]> {
        let right = (!is_shaft(self.direction)).then(|| self.direction.cross(DVec3::Y).normalize())?;
        Some([right, right.cross(self.direction)])
    }

    /// No point of its sections is further from the floor line than this many metres.
    pub fn radius(&self) -> f64 {
        let [first, second] = self.sections.map(|section| section.width().hypot(section.height()));
        first.max(second)
    }

    /// The box around its floor line.
    pub fn line_bounds(&self) -> Bounds {
        Bounds::around(self.ends)
    }

    fn share(&self, along: f64) -> f64 {
        (along / self.length).clamp(0.0, 1.0)
    }
}
