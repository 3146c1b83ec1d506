//! The shapes that a laneway's cross-section can have.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::sync::LazyLock;

use glam::{DVec2, DVec3, dvec2};
use serde::{Deserialize, Serialize};

use super::node::{FULL_RISE, LanewayNode};

/// A segment whose level run is a smaller share of its length than this (5 degrees) is a shaft.
const SHAFT_RUN: f64 = 0.087;

/// Straight steps in the arch that is carved. It is within 0.03% of the width of the true arc.
const ARCH_STEPS: usize = 32;
/// Straight steps in the circle that is carved. It is within 0.03% of the diameter of the true one.
const CIRCLE_STEPS: usize = 96;

/// Unit vectors from the arch's centre to its points, from right to left.
static ARCH: LazyLock<[DVec2; ARCH_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let (sin, cos) = libm::sincos(FRAC_PI_4 - FRAC_PI_2 * step as f64 / ARCH_STEPS as f64);
        dvec2(sin, cos)
    })
});

/// Unit vectors from the circle's centre to its points, from the bottom up the right side.
static CIRCLE: LazyLock<[DVec2; CIRCLE_STEPS]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let (sin, cos) = libm::sincos(TAU * step as f64 / CIRCLE_STEPS as f64);
        dvec2(sin, -cos)
    })
});

/// The shape of a laneway's cross-section. Its size is in the nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Profile {
    /// A flat floor, upright walls and a 90 degree arch, which a node's `rise` may flatten.
    #[default]
    Arch,
    /// A circle whose diameter is the node's width. It is centred on the survey line in a shaft, and
    /// stands on it elsewhere.
    Round,
}

impl Profile {
    /// The cross-section at `node`, of a segment that runs along the unit vector `direction`.
    pub fn section(self, node: &LanewayNode, direction: DVec3) -> CrossSection {
        let (size, flattening) = match self {
            Self::Arch => {
                (DVec2::from(node.widths()).extend(node.height), node.width() * FULL_RISE - node.arch_rise())
            }
            Self::Round => {
                let radius = node.width() / 2.0;
                (DVec3::new(radius, radius, if is_shaft(direction) { 0.0 } else { radius }), 0.0)
            }
        };
        CrossSection { profile: self, size, flattening }
    }
}

/// Whether a segment along this unit vector is within 5 degrees of vertical.
pub(super) fn is_shaft(direction: DVec3) -> bool {
    direction.with_y(0.0).length() < SHAFT_RUN
}

/// A [`Profile`] with a size. Its coordinates are metres from the survey line, x to the right and y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrossSection {
    profile: Profile,
    /// The left width, the right width, and the height of the walls or of the circle's centre.
    size: DVec3,
    /// How far the crown is below that of a 90 degree arch. The whole arch is scaled down with it.
    flattening: f64,
}

/// How many straight steps stand for a curve.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    /// What is carved.
    Fine = 1,
    /// What is drawn: every fourth of the fine points, so that no rock shows.
    Coarse = 4,
}

/// A corner of a cross-section's outline.
pub(super) struct OutlinePoint {
    pub at: DVec2,
    /// The outward direction of the curve there; zero on a flat floor.
    pub radial: DVec2,
    /// Metres up the outline from its bottom, on either side.
    pub girth: f64,
}

impl CrossSection {
    /// Its shape.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// How far it reaches to the left and to the right of the survey line.
    pub fn widths(&self) -> [f64; 2] {
        [self.size.x, self.size.y]
    }

    /// From side to side.
    pub fn width(&self) -> f64 {
        self.size.x + self.size.y
    }

    /// From its lowest point to its highest.
    pub fn height(&self) -> f64 {
        match self.profile {
            Profile::Arch => self.size.z + self.width() * FULL_RISE - self.flattening,
            Profile::Round => self.width(),
        }
    }

    /// The y of its lowest point: 0, but in a round shaft.
    pub fn bottom(&self) -> f64 {
        match self.profile {
            Profile::Arch => 0.0,
            Profile::Round => self.size.z - self.size.x,
        }
    }

    /// Its highest point.
    pub fn crown(&self) -> DVec2 {
        dvec2((self.size.y - self.size.x) / 2.0, self.bottom() + self.height())
    }

    /// The y of its floor and of its roof at `x`, which lies within its [widths](Self::widths).
    pub fn span(&self, x: f64) -> [f64; 2] {
        let (centre, radius) = self.circle();
        let rise = (radius * radius - (x - centre.x).powi(2)).max(0.0).sqrt();
        match self.profile {
            Profile::Arch => [0.0, self.flattened(centre.y + rise)],
            Profile::Round => [centre.y - rise, centre.y + rise],
        }
    }

    /// The area of the smooth shape in m².
    pub fn area(&self) -> f64 {
        let width = self.width();
        match self.profile {
            Profile::Arch => {
                width * self.size.z + width * width * (PI - 2.0) / 8.0 * (1.0 - self.lost_share())
            }
            Profile::Round => width * width * FRAC_PI_4,
        }
    }

    /// The length of the smooth shape's outline, floor included.
    pub fn perimeter(&self) -> f64 {
        match self.profile {
            Profile::Arch => {
                let arc = PI * FRAC_1_SQRT_2 / 2.0;
                // An arch is longer than its chord by about the square of its rise: within 0.3% here.
                let shortening = (arc - 1.0) * (1.0 - (1.0 - self.lost_share()).powi(2));
                self.width() * (1.0 + arc - shortening) + 2.0 * self.size.z
            }
            Profile::Round => self.width() * PI,
        }
    }

    /// The corners of the outline that is drawn, from the bottom up the right side.
    pub fn outline(self) -> impl Iterator<Item = DVec2> {
        self.points(Detail::Coarse).map(|point| point.at)
    }

    /// The section a share `t` of the way to `other`, which has the same profile.
    #[must_use]
    pub fn towards(self, other: Self, t: f64) -> Self {
        Self {
            size: self.size + (other.size - self.size) * t,
            flattening: self.flattening + (other.flattening - self.flattening) * t,
            ..self
        }
    }

    /// No point of it, or of a section between it and a smaller one, is further from the survey line.
    pub(super) fn extent(&self) -> f64 {
        self.width() + self.height()
    }

    /// The share of a 90 degree arch's rise that it lacks.
    fn lost_share(&self) -> f64 {
        if self.flattening > 0.0 { self.flattening / (self.width() * FULL_RISE) } else { 0.0 }
    }

    /// Where a point of the circle at height `y` lies on its arch.
    fn flattened(&self, y: f64) -> f64 {
        y - (y - self.size.z) * self.lost_share()
    }

    /// The centre and the radius of its curved part.
    fn circle(&self) -> (DVec2, f64) {
        let Self { size, .. } = *self;
        match self.profile {
            Profile::Arch => {
                (dvec2((size.y - size.x) / 2.0, size.z - self.width() / 2.0), self.width() * FRAC_1_SQRT_2)
            }
            Profile::Round => (dvec2(0.0, size.z), size.x),
        }
    }

    /// These points are carved again whenever a world opens: see `CARVING_VERSION`.
    pub(super) fn points(self, detail: Detail) -> impl ExactSizeIterator<Item = OutlinePoint> {
        let (stride, (centre, radius)) = (detail as usize, self.circle());
        let (directions, count): (&[DVec2], _) = match self.profile {
            Profile::Arch => (&*ARCH, ARCH_STEPS / stride + 3),
            Profile::Round => (&*CIRCLE, CIRCLE_STEPS / stride),
        };
        let on_floor = |x| OutlinePoint { at: dvec2(x, 0.0), radial: DVec2::ZERO, girth: 0.0 };
        let on_curve = move |step: usize, steps: usize, angle: f64, start: f64| {
            let radial = directions[step];
            let climbed = radius * angle * step.min(steps - step) as f64 / steps as f64;
            let mut point = OutlinePoint { at: centre + radial * radius, radial, girth: start + climbed };
            if self.flattening > 0.0 {
                point.at.y = self.flattened(point.at.y);
                point.radial = radial.with_x(radial.x * (1.0 - self.lost_share())).normalize();
            }
            point
        };
        (0..count).map(move |i| match self.profile {
            Profile::Arch if i == 0 => on_floor(self.size.y),
            Profile::Arch if i == count - 1 => on_floor(-self.size.x),
            Profile::Arch => on_curve((i - 1) * stride, ARCH_STEPS, FRAC_PI_2, self.size.z),
            Profile::Round => on_curve(i * stride, CIRCLE_STEPS, TAU, 0.0),
        })
    }
}
