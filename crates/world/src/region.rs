//! The convex sets of cells that edits cover.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use glam::{BVec3, DVec3, IVec3};

use crate::{CellBox, ChunkPos, Error, Result};

/// A box, sphere or upright cylinder of cells, known to be within the limits of one edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    bounds: CellBox,
    round: Option<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Round {
    centre: DVec3,
    radius: f64,
    /// 1 on the axes along which distance counts: all for a sphere, x and z for a cylinder.
    axes: DVec3,
}

impl Region {
    /// The cells of a box. Fails as [`CellBox::check_editable`] does.
    pub fn cuboid(cells: CellBox) -> Result<Self> {
        cells.check_editable()?;
        Ok(Self { bounds: cells, round: None })
    }

    /// The cells whose centres are at most `radius` metres from `centre`.
    ///
    /// # Errors
    /// If the radius is negative, or the sphere is too large or leaves the world.
    pub fn sphere(centre: DVec3, radius: f64) -> Result<Self> {
        let round = Round { centre, radius, axes: DVec3::ONE };
        Self::rounded(round, DVec3::splat(radius), 4.0 / 3.0 * PI * radius.powi(3))
    }

    /// The cells whose centres lie in an upright cylinder with its middle at `centre`. Lengths are metres.
    ///
    /// # Errors
    /// As for [`sphere`](Self::sphere), and if `height` is under 1 m.
    pub fn cylinder(centre: DVec3, radius: f64, height: f64) -> Result<Self> {
        if height.is_nan() || height < 1.0 {
            return Err(Error::Invalid(format!("the height must be at least 1, not {height}")));
        }
        let round = Round { centre, radius, axes: DVec3::new(1.0, 0.0, 1.0) };
        Self::rounded(round, DVec3::new(radius, height / 2.0, radius), PI * radius * radius * height)
    }

    fn rounded(round: Round, reach: DVec3, volume: f64) -> Result<Self> {
        if round.radius.is_nan() || round.radius < 0.0 {
            return Err(Error::Invalid(format!("the radius must be 0 or more, not {}", round.radius)));
        }
        if !CellBox::WORLD.contains_point(round.centre) {
            return Err(Error::OutOfRange(round.centre));
        }
        Error::check_limit("cells", volume as u64, CellBox::MAX_EDIT_CELLS)?;
        let (low, high) = ((round.centre - reach - 0.5).ceil(), (round.centre + reach - 0.5).floor());
        let bounds = CellBox::new(low.as_ivec3(), high.as_ivec3());
        bounds.check_reach()?;
        Ok(Self { bounds, round: Some(round) })
    }

    /// A box around it.
    pub fn bounds(&self) -> CellBox {
        self.bounds
    }

    /// Whether `cell` is one of its cells.
    #[inline]
    pub fn contains(&self, cell: IVec3) -> bool {
        self.bounds.contains(cell) && self.round.is_none_or(|round| round.slack(cell) >= 0.0)
    }

    /// Whether every cell of the chunk is in it.
    pub(crate) fn covers(&self, pos: ChunkPos) -> bool {
        let cells = pos.cells();
        let corner =
            |i: u8| IVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), cells.max(), cells.min());
        (0..8).all(|i| self.contains(corner(i)))
    }

    /// The part of the chunk that it may touch.
    pub(crate) fn part_of(&self, pos: ChunkPos) -> Option<CellBox> {
        let part = self.bounds.intersection(pos.cells())?;
        let nearest = |round: Round| round.centre.floor().as_ivec3().clamp(part.min(), part.max());
        self.round.is_none_or(|round| self.contains(nearest(round))).then_some(part)
    }

    /// Its cells in `part` a row at a time, as ranges of indices into the chunk's array.
    pub(crate) fn spans(&self, part: CellBox) -> impl Iterator<Item = RangeInclusive<usize>> {
        part.rows().filter_map(move |row| {
            let (mut first, mut last) = (part.min().x, part.max().x);
            if let Some(round) = self.round {
                // The root gives the ends to within a cell; `contains` has the last word.
                let half =
                    (round.slack(row) + (f64::from(row.x) + 0.5 - round.centre.x).powi(2)).max(0.0).sqrt();
                first = first.max((round.centre.x - half) as i32 - 2);
                last = last.min((round.centre.x + half) as i32 + 1);
                first = (first..=last).find(|&x| self.contains(row.with_x(x)))?;
                last = (first..=last).rfind(|&x| self.contains(row.with_x(x)))?;
            }
            Some(crate::cell_index(row.with_x(first))..=crate::cell_index(row.with_x(last)))
        })
    }
}

impl Round {
    /// The squared radius less the squared distance to the cell's centre.
    #[inline]
    fn slack(self, cell: IVec3) -> f64 {
        self.radius * self.radius - ((cell.as_dvec3() + 0.5 - self.centre) * self.axes).length_squared()
    }
}
