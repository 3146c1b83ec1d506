//! Grids of heights from files, on their way to being terrain.

use adit_world::{CellBox, Heightmap};
use glam::{DVec2, UVec2};

use crate::{Error, Result, Units};

/// How to scale a heightmap. What is `None` comes from the file, or from the format's default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// The width of one sample's cell, in metres.
    pub cell_size: Option<f64>,
    /// The heights in metres of a PNG's black and white, or of a GeoTIFF's lowest and highest sample.
    pub height_range: Option<[f64; 2]>,
    /// The unit of a GeoTIFF's heights.
    pub height_units: Option<Units>,
}

/// A heightmap, and what its file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Elevations {
    /// The ground, for [`Terrain::heightmap`](adit_world::Terrain::heightmap).
    pub heightmap: Heightmap,
    /// The lowest sample as the file has it, voids left out.
    pub min: f64,
    /// The highest sample as the file has it, voids left out.
    pub max: f64,
    /// The number of samples that had no height, and were filled in.
    pub void_cells: u64,
    /// What was assumed or changed, in sentences for the user.
    pub warnings: Vec<String>,
}

/// Samples as a file has them: row 0 is north, and a void is NaN.
pub(crate) struct Raster {
    pub(crate) size: UVec2,
    pub(crate) samples: Vec<f32>,
    /// The world's x and z at its north-west corner.
    pub(crate) origin: DVec2,
    pub(crate) cell_size: DVec2,
    pub(crate) warnings: Vec<String>,
}

/// Turns samples into metres.
#[derive(Clone, Copy)]
pub(crate) struct HeightScale {
    pub(crate) factor: f64,
    pub(crate) offset: f64,
}

impl HeightScale {
    pub(crate) fn mapping([from_low, from_high]: [f64; 2], [low, high]: [f64; 2]) -> Result<Self> {
        let allowed = f64::from(Heightmap::MIN_HEIGHT)..=f64::from(Heightmap::MAX_HEIGHT);
        if !allowed.contains(&low) || !allowed.contains(&high) {
            return Err(Error::unusable(format!(
                "the height range {low},{high} is not within {allowed:?} m"
            )));
        }
        let factor = if from_high > from_low { (high - low) / (from_high - from_low) } else { 0.0 };
        Ok(Self { factor, offset: low - from_low * factor })
    }
}

impl Raster {
    /// Refuses a declared size before any memory is taken for it.
    pub(crate) fn check_size(size: UVec2) -> Result<()> {
        Error::check_limit("samples", size.as_u64vec2().element_product(), Heightmap::MAX_SAMPLES)
    }

    /// `scale` is given the lowest and highest sample.
    pub(crate) fn into_elevations(
        mut self,
        options: &HeightmapOptions,
        scale: impl FnOnce([f64; 2]) -> Result<HeightScale>,
    ) -> Result<Elevations> {
        let known = || self.samples.iter().copied().filter(|sample| !sample.is_nan());
        let (Some(min), Some(max)) = (known().reduce(f32::min), known().reduce(f32::max)) else {
            return Err(Error::unusable("every sample is a void"));
        };
        let (min, max, void_cells) = (min.into(), max.into(), (self.samples.len() - known().count()) as u64);
        let HeightScale { factor, offset } = scale([min, max])?;
        let mut cut = 0_u64;
        for sample in &mut self.samples {
            let height = (f64::from(*sample) * factor + offset) as f32;
            *sample = height.clamp(Heightmap::MIN_HEIGHT, Heightmap::MAX_HEIGHT);
            cut += u64::from((height - *sample).abs() > 0.0);
        }
        if cut > 0 {
            self.warnings.push(format!(
                "{cut} samples lay beyond the world's heights of {} to {} m and were cut off; a height range would fit them in",
                Heightmap::MIN_HEIGHT,
                Heightmap::MAX_HEIGHT
            ));
        }
        if !CellBox::WORLD.contains_point(glam::dvec3(self.origin.x, 0.0, self.origin.y)) {
            self.warnings
                .push("its coordinates are outside the world, so its north-west corner is at 0, 0".into());
            self.origin = DVec2::ZERO;
        }
        let cell_size = options.cell_size.map_or(self.cell_size, DVec2::splat);
        let heightmap = Heightmap::new(self.size, self.samples, self.origin, cell_size)?;
        Ok(Elevations { heightmap, min, max, void_cells, warnings: self.warnings })
    }
}
