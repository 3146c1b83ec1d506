//! Cross-sections of a tunnel, and the convex solid between two of them.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};
use std::sync::LazyLock;

use glam::{DVec2, DVec3, dvec2};

use super::component::LanewayNode;
use super::survey::Frame;
use crate::structure::bounds::Bounds;

/// Straight steps in the arch that is carved. It is within 0.03% of the width of the true arc.
pub(super) const FINE_STEPS: usize = 32;
/// Straight steps in the arch that is drawn. Its points are among the fine ones, so no rock shows.
pub(super) const COARSE_STEPS: usize = 8;

/// Unit vectors from the arch's centre to its points, from right to left.
static ARCH: LazyLock<[DVec2; FINE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let (sin, cos) = libm::sincos(FRAC_PI_4 - FRAC_PI_2 * step as f64 / FINE_STEPS as f64);
        dvec2(sin, cos)
    })
});

/// The profile, placed in space. The axes are sheared on a mitre, but the section is always flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Section {
    /// The point of the lead line.
    pub at: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    /// The left width, the right width and the wall height.
    size: DVec3,
}

/// A corner of a section.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: DVec3,
    /// The outward direction of the arch there; zero on the floor.
    pub radial: DVec3,
    /// Metres up the outline from the floor, on either side.
    pub girth: f64,
}

impl Section {
    pub fn new(node: &LanewayNode, frame: Frame) -> Self {
        let [left, right] = node.widths();
        Self { at: node.at, right: frame.right, up: frame.up, size: DVec3::new(left, right, node.height) }
    }

    pub fn with_axes(self, right: DVec3, up: DVec3) -> Self {
        Self { right, up, ..self }
    }

    /// The section a share `t` of the way to `other`.
    pub fn towards(self, other: Self, t: f64) -> Self {
        let mix = |a: DVec3, b: DVec3| a + (b - a) * t;
        let (at, size) = (mix(self.at, other.at), mix(self.size, other.size));
        Self { at, right: mix(self.right, other.right), up: mix(self.up, other.up), size }
    }

    pub fn width(&self) -> f64 {
        self.size.x + self.size.y
    }

    /// The outline, measured from `base`: the right floor corner, the arch in `steps`, the left floor corner.
    pub fn corners(&self, base: DVec3, steps: usize) -> impl Iterator<Item = Corner> {
        let Self { at, right, up, size } = *self;
        let place = move |point: DVec2| (at - base) + right * point.x + up * point.y;
        let floor = |x: f64| Corner { at: place(dvec2(x, 0.0)), radial: DVec3::ZERO, girth: 0.0 };
        let radius = self.width() * FRAC_1_SQRT_2;
        let centre = dvec2((size.y - size.x) / 2.0, size.z - self.width() / 2.0);
        let arch = (0..=steps).map(move |step| {
            let out = ARCH[step * (FINE_STEPS / steps)];
            let climbed = radius * FRAC_PI_2 * step.min(steps - step) as f64 / steps as f64;
            Corner {
                at: place(centre + out * radius),
                radial: right * out.x + up * out.y,
                girth: size.z + climbed,
            }
        });
        [floor(size.y)].into_iter().chain(arch).chain([floor(-size.x)])
    }

    /// How far the section reaches along `direction`, either way from its lead point.
    pub fn reach_along(&self, direction: DVec3) -> f64 {
        self.corners(self.at, COARSE_STEPS).map(|corner| corner.at.dot(direction).abs()).fold(0.0, f64::max)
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

    /// The sections that are ends of the laneway.
    pub fn ends(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().zip(self.is_end).filter_map(|(section, is_end)| is_end.then_some(section))
    }

    pub fn bounds(&self) -> Bounds {
        let corners = self.sections.iter().flat_map(|section| section.corners(DVec3::ZERO, FINE_STEPS));
        Bounds::around(corners.map(|corner| corner.at))
    }
}
