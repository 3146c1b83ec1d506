use adit_world::CellBox;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// An axis-aligned box in world metres, faces included. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    min: DVec3,
    max: DVec3,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box between two opposite corners, in any order.
    pub fn new(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The smallest box that holds all the points.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The lowest corner.
    pub fn min(self) -> DVec3 {
        self.min
    }

    /// The highest corner.
    pub fn max(self) -> DVec3 {
        self.max
    }

    /// The middle; NaN for an empty box.
    pub fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Whether the box holds no point.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// Whether the point lies in the box or on its faces.
    pub fn contains(self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the boxes share a point; touching counts.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmple(self.max.min(other.max)).all()
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same box, `offset` metres away.
    #[must_use]
    pub fn moved(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The cells that hold its points. For an empty box the answer means nothing.
    pub fn cells(self) -> CellBox {
        CellBox::new(self.min.floor().as_ivec3(), self.max.floor().as_ivec3())
    }

    /// The box with each face moved out by `margin` metres.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<CellBox> for Bounds {
    fn from(cells: CellBox) -> Self {
        Self { min: cells.min().as_dvec3(), max: cells.max().as_dvec3() + 1.0 }
    }
}
