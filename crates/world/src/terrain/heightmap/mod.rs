//! A grid of measured heights, and the smooth ground between them.

mod surveyed;
mod voids;

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, UVec2};

pub(super) use self::surveyed::Surveyed;
use super::random::ramp;
use crate::{CellBox, Error, Result};

/// Heights are kept as whole numbers of this many steps a metre.
const STEPS_PER_METRE: f32 = 256.0;

/// A grid of ground heights with its place in the world. Cloning is O(1).
///
/// A sample is the height at the centre of its cell. Between samples the ground follows a monotone
/// cubic, so it is smooth and never overshoots them. Outside the grid it slopes down to a plain at
/// the height of the lowest sample.
///
/// ```
/// use adit_world::glam::{DVec2, UVec2};
/// use adit_world::Heightmap;
///
/// let map = Heightmap::new(UVec2::new(2, 1), vec![100.0, 120.0], DVec2::ZERO, DVec2::splat(10.0))?;
/// assert_eq!(map.height_at(DVec2::new(10.0, 5.0)), 110.0);
/// # Ok::<(), adit_world::Error>(())
/// ```
#[derive(Clone)]
pub struct Heightmap {
    size: UVec2,
    origin: DVec2,
    cell_size: DVec2,
    steps: Arc<Vec<i32>>,
    lowest: f64,
}

impl Heightmap {
    /// The most samples in a grid: 11,585 squared, which takes 512 MiB.
    pub const MAX_SAMPLES: u64 = 1 << 27;

    /// The least width of a sample's cell, in metres.
    pub const MIN_CELL_SIZE: f64 = 0.001;

    /// The lowest height in metres, which leaves one layer of ground.
    pub const MIN_HEIGHT: f32 = -8191.0;

    /// The greatest height in metres, which leaves room to stand.
    pub const MAX_HEIGHT: f32 = 8190.0;

    /// A grid of `size.x` columns running east and `size.y` rows running south, row by row.
    ///
    /// `heights` are in metres and kept to 1/256 m. A NaN is a void, filled smoothly from the heights
    /// around it. `origin` is the world's x and z at the north-west corner of the first cell, and
    /// `cell_size` is a cell's extent along x and z in metres.
    ///
    /// # Errors
    /// [`Error::TooLarge`] over [`Self::MAX_SAMPLES`]. [`Error::OutOfRange`] if the grid leaves the
    /// world. [`Error::Invalid`] if `heights` does not match `size`, holds voids alone or holds a height
    /// beyond the limits, or if a cell is smaller than [`Self::MIN_CELL_SIZE`].
    pub fn new(size: UVec2, mut heights: Vec<f32>, origin: DVec2, cell_size: DVec2) -> Result<Self> {
        let count = Self::check_grid(size, origin, cell_size)?;
        if heights.len() != count {
            let (columns, rows, given) = (size.x, size.y, heights.len());
            return Err(Error::Invalid(format!(
                "a heightmap of {columns} x {rows} samples was given {given}"
            )));
        }
        if heights.iter().all(|height| height.is_nan()) {
            return Err(Error::Invalid("every sample of the heightmap is a void".into()));
        }
        heights.iter().filter(|height| !height.is_nan()).try_for_each(|&height| check_height(height))?;
        voids::fill(&mut heights, size.x as usize);
        let steps = heights.into_iter().map(|height| (height * STEPS_PER_METRE).round() as i32).collect();
        Self::from_steps(size, steps, origin, cell_size)
    }

    /// The number of samples in a grid that keeps to the limits.
    pub(super) fn check_grid(size: UVec2, origin: DVec2, cell_size: DVec2) -> Result<usize> {
        let count = u64::from(size.x) * u64::from(size.y);
        Error::check_limit("heightmap samples", count, Self::MAX_SAMPLES)?;
        if count == 0 {
            return Err(Error::Invalid("the heightmap has no samples".into()));
        }
        if !cell_size.is_finite() || cell_size.min_element() < Self::MIN_CELL_SIZE {
            let (DVec2 { x, y }, least) = (cell_size, Self::MIN_CELL_SIZE);
            return Err(Error::Invalid(format!(
                "heightmap cells must be at least {least} m wide, not {x} x {y} m"
            )));
        }
        let corners = [origin, origin + size.as_dvec2() * cell_size].map(|at| DVec3::new(at.x, 0.0, at.y));
        match corners.into_iter().find(|&corner| !CellBox::WORLD.contains_point(corner)) {
            Some(corner) => Err(Error::OutOfRange(corner)),
            None => Ok(count as usize),
        }
    }

    /// From as many steps as [`Self::check_grid`] counted.
    pub(super) fn from_steps(size: UVec2, steps: Vec<i32>, origin: DVec2, cell_size: DVec2) -> Result<Self> {
        let (low, high) =
            steps.iter().fold((i32::MAX, i32::MIN), |(low, high), &step| (low.min(step), high.max(step)));
        let [lowest, highest] = [low, high].map(|step| step as f32 / STEPS_PER_METRE);
        check_height(lowest)?;
        check_height(highest)?;
        Ok(Self { size, origin, cell_size, steps: Arc::new(steps), lowest: lowest.into() })
    }

    pub(super) fn steps(&self) -> &[i32] {
        &self.steps
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The world's x and z at its north-west corner.
    pub fn origin(&self) -> DVec2 {
        self.origin
    }

    /// The extent of a sample's cell along x and z, in metres.
    pub fn cell_size(&self) -> DVec2 {
        self.cell_size
    }

    /// The height of the ground in metres at the world's x and z. Cells are filled up to the nearest
    /// whole metre to the height at their centre.
    pub fn height_at(&self, at: DVec2) -> f64 {
        let on_map = at.clamp(self.origin, self.origin + self.size.as_dvec2() * self.cell_size);
        let height = self.interpolate((on_map - self.origin) / self.cell_size - 0.5);
        if on_map == at {
            return height;
        }
        let rise = height - self.lowest;
        self.lowest + rise * ramp(16.0 + 2.5 * rise, 0.0, at.distance(on_map))
    }

    /// The height at a place counted in samples.
    fn interpolate(&self, at: DVec2) -> f64 {
        let last = self.size.as_ivec2() - 1;
        let at = at.clamp(DVec2::ZERO, last.as_dvec2());
        let IVec2 { x: column, y: row } = at.as_ivec2();
        let along_row = |row: i32| {
            let samples = &self.steps[row as usize * self.size.x as usize..];
            monotone_cubic(|column| samples[column as usize].into(), column, last.x, at.x - f64::from(column))
        };
        monotone_cubic(along_row, row, last.y, at.y - f64::from(row)) / f64::from(STEPS_PER_METRE)
    }
}

impl fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Heightmap");
        fields.field("size", &self.size).field("origin", &self.origin).field("cell_size", &self.cell_size);
        fields.finish_non_exhaustive()
    }
}

fn check_height(height: f32) -> Result<()> {
    let (least, most) = (Heightmap::MIN_HEIGHT, Heightmap::MAX_HEIGHT);
    if (least..=most).contains(&height) {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "the heightmap has a height of {height} m, and heights run from {least} to {most} m"
    )))
}

/// The value `along` the way from sample `index` to the next, of the samples `0..=last`.
///
/// A Hermite cubic whose slope at a sample is the harmonic mean of the rises on either side, or 0 at
/// a peak or a pit (Fritsch and Butland).
#[inline]
fn monotone_cubic(sample: impl Fn(i32) -> f64, index: i32, last: i32, along: f64) -> f64 {
    let from = sample(index);
    if along == 0.0 {
        return from;
    }
    let to = sample(index + 1);
    let rise = to - from;
    let slope = |other: f64| if rise * other > 0.0 { 2.0 * rise * other / (rise + other) } else { 0.0 };
    let start = if index > 0 { slope(from - sample(index - 1)) } else { rise };
    let end = if index + 1 < last { slope(sample(index + 2) - to) } else { rise };
    from + along * (start + along * (3.0 * rise - 2.0 * start - end + along * (start + end - 2.0 * rise)))
}
