//! The paper, and where the world lies on it. Lengths are millimetres, with y down the page.

use std::fmt;

use adit_mesher::structure::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use crate::{Error, Result};

const MARGIN: f64 = 10.0;
const PANEL_WIDTH: f64 = 68.0;
/// Kept clear on each side of the mine, for its labels.
const CLEARANCE: DVec2 = dvec2(16.0, 14.0);
/// The usual scales are these times a power of ten.
const SCALES: [u64; 9] = [100, 125, 150, 200, 250, 300, 400, 500, 750];

/// An ISO 216 sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Paper {
    A4,
    #[default]
    A3,
    A2,
    A1,
    A0,
}

impl Paper {
    /// From the smallest to the largest.
    pub const ALL: [Self; 5] = [Self::A4, Self::A3, Self::A2, Self::A1, Self::A0];

    fn size(self) -> DVec2 {
        match self {
            Self::A4 => dvec2(297.0, 210.0),
            Self::A3 => dvec2(420.0, 297.0),
            Self::A2 => dvec2(594.0, 420.0),
            Self::A1 => dvec2(841.0, 594.0),
            Self::A0 => dvec2(1189.0, 841.0),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }
}

pub(super) struct Sheet {
    pub paper: Paper,
    pub size: DVec2,
    pub map: Rect,
    pub panel: Rect,
    pub scale: u32,
    /// The world's x and z at the middle of the map.
    centre: DVec2,
}

impl Sheet {
    pub fn fitting(bounds: Bounds, paper: Paper, scale: Option<u32>) -> Result<Self> {
        let size = paper.size();
        let inner = Rect { min: DVec2::splat(MARGIN), max: size - MARGIN };
        let map = Rect { max: inner.max - DVec2::X * PANEL_WIDTH, ..inner };
        let panel = Rect { min: inner.min.with_x(map.max.x), ..inner };

        let extent = (bounds.max() - bounds.min()).xz() * 1000.0;
        let least = |room: DVec2| (extent / room).max_element();
        let usual = (0..8).flat_map(|power| SCALES.map(|scale| scale * 10_u64.pow(power)));
        let mut usual = usual.filter_map(|scale| u32::try_from(scale).ok());
        let fitting = usual.find(|&scale| f64::from(scale) >= least(map.size() - 2.0 * CLEARANCE));
        let fitting =
            fitting.ok_or_else(|| Error::unusable("the structures are too far apart for one plan"))?;
        if let Some(scale) = scale.filter(|&scale| f64::from(scale) < least(map.size())) {
            return Err(Error::unusable(format!(
                "at 1:{scale} the plan does not fit on {paper}; choose larger paper, or 1:{fitting}"
            )));
        }
        Ok(Self { paper, size, map, panel, scale: scale.unwrap_or(fitting), centre: bounds.centre().xz() })
    }

    pub fn millimetres(&self, metres: f64) -> f64 {
        metres * 1000.0 / f64::from(self.scale)
    }

    /// North, which is -z, is up the page.
    pub fn place(&self, point: DVec3) -> DVec2 {
        self.map.centre() + (point.xz() - self.centre) * self.millimetres(1.0)
    }

    /// The world's x and z at a place on the paper.
    pub fn ground(&self, place: DVec2) -> DVec2 {
        self.centre + (place - self.map.centre()) / self.millimetres(1.0)
    }

    /// The most metres, 1, 2 or 5 times a power of ten, that take no more than `room` on the paper.
    pub fn round_distance(&self, room: f64) -> f64 {
        let distances = (-2..10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        distances.take_while(|&metres| self.millimetres(metres) <= room).last().unwrap_or(0.01)
    }
}
