//! A line of points, with what the file says of the airway along it.

use std::hash::Hash;

use glam::{DVec3, dvec3};

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) airway: Airway,
    pub(crate) points: Vec<Point>,
}

/// What holds for a whole line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Airway {
    pub(crate) name: String,
    /// Whether its sections are circles, of diameter `left + right`.
    pub(crate) is_round: bool,
    /// Atkinson's k, in kg/m³.
    pub(crate) friction: Option<f64>,
    pub(crate) resistance: Option<Resistance>,
    /// Set where the file gives one section for the whole, so that it does not taper into its neighbour's.
    pub(crate) section: Option<Section>,
}

impl Airway {
    /// Equal for airways that differ at most in resistance, and fit for hashing.
    pub(super) fn key(&self) -> impl Eq + Hash {
        let section = self
            .section
            .map(|it| [it.left, it.right, it.wall_height, it.rise.unwrap_or(0.0), it.drop].map(f64::to_bits));
        (&self.name, self.is_round, self.friction.map(f64::to_bits), section)
    }
}

/// So many N s²/m⁸ over so many metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resistance {
    pub(crate) total: f64,
    pub(crate) length: f64,
}

impl Resistance {
    /// That of a part.
    pub(super) fn share(self, points: &[Point]) -> f64 {
        self.total * (length_of(points) / self.length)
    }
}

/// A laneway's profile in metres, looking along the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Section {
    pub(crate) left: f64,
    pub(crate) right: f64,
    /// From the floor to where the arch starts.
    pub(crate) wall_height: f64,
    /// How far the arch rises, if less than usual.
    pub(crate) rise: Option<f64>,
    /// From the point down to the floor.
    pub(crate) drop: f64,
}

impl Section {
    pub(crate) const DEFAULT: Self = Self { left: 2.0, right: 2.0, wall_height: 3.0, rise: None, drop: 0.0 };

    /// As seen by someone who walks the other way.
    pub(super) fn reversed(self) -> Self {
        Self { left: self.right, right: self.left, ..self }
    }

    /// With a lower floor under the same roof.
    pub(super) fn dropped_to(self, drop: f64) -> Self {
        Self { wall_height: self.wall_height + (drop - self.drop), drop, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) at: DVec3,
    pub(crate) section: Section,
}

impl Point {
    /// From metres east, north and up.
    pub(crate) fn surveyed(at: DVec3, section: Section) -> Self {
        // Subtracting from zero never gives -0.
        Self { at: dvec3(at.x, at.z, 0.0 - at.y), section }
    }
}

pub(crate) fn length_of(points: &[Point]) -> f64 {
    points.array_windows().map(|[a, b]| a.at.distance(b.at)).sum()
}
