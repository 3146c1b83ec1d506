//! Cross-sections of a tunnel, and the convex solid between two of them.

use glam::DVec3;

use super::node::LanewayNode;
use super::profile::{CrossSection, Detail, Profile};
use super::survey::Axes;
use crate::structure::bounds::Bounds;

/// A cross-section, placed in space. The axes are sheared on a mitre, but the section is always flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Section {
    /// The point of the lead line.
    pub at: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    pub shape: CrossSection,
}

/// A corner of a section.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: DVec3,
    /// The outward direction of the curve there; zero on a flat floor.
    pub radial: DVec3,
    /// Metres up the outline from the floor, on either side.
    pub girth: f64,
}

impl Section {
    pub fn new(profile: Profile, node: &LanewayNode, axes: Axes) -> Self {
        Self { at: node.at, right: axes.right, up: axes.up, shape: profile.section(node, axes.forward()) }
    }

    pub fn with_axes(self, right: DVec3, up: DVec3) -> Self {
        Self { right, up, ..self }
    }

    /// The section a share `t` of the way to `other`.
    pub fn towards(self, other: Self, t: f64) -> Self {
        let mix = |a: DVec3, b: DVec3| a + (b - a) * t;
        Self {
            at: mix(self.at, other.at),
            right: mix(self.right, other.right),
            up: mix(self.up, other.up),
            shape: self.shape.towards(other.shape, t),
        }
    }

    /// The outline, measured from `base`, from the bottom up the right side.
    pub fn corners(&self, base: DVec3, detail: Detail) -> impl ExactSizeIterator<Item = Corner> {
        let Self { at, right, up, shape } = *self;
        shape.points(detail).map(move |point| Corner {
            at: (at - base) + right * point.at.x + up * point.at.y,
            radial: right * point.radial.x + up * point.radial.y,
            girth: point.girth,
        })
    }

    /// How far the section reaches along `direction`, either way from its lead point.
    pub fn reach_along(&self, direction: DVec3) -> f64 {
        self.corners(self.at, Detail::Coarse).map(|corner| corner.at.dot(direction).abs()).fold(0.0, f64::max)
    }
}

/// The convex hull of two sections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Solid {
    pub sections: [Section; 2],
    /// The direction of its segment, or `None` for a joint, whose sections cross each other.
    pub axis: Option<DVec3>,
    /// Whether each section is an end of the whole laneway.
    pub is_end: [bool; 2],
}

impl Solid {
    pub fn joint(from: Section, to: Section) -> Self {
        Self { sections: [from, to], axis: None, is_end: [false; 2] }
    }

    /// The sections that are ends of the laneway, each with its index.
    pub fn ends(&self) -> impl Iterator<Item = (usize, &Section)> {
        self.sections.iter().enumerate().filter(|(side, _)| self.is_end[*side])
    }

    pub fn bounds(&self) -> Bounds {
        let corners = self.sections.iter().flat_map(|section| section.corners(DVec3::ZERO, Detail::Fine));
        Bounds::around(corners.map(|corner| corner.at))
    }
}
