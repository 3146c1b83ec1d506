//! Turns the samples of a file into heights in metres on a grid in the world.

use adit_world::{CellBox, Heightmap};
use glam::{DVec2, UVec2, dvec3};

use super::grid::Place;
use super::{Elevations, Grid, HeightmapOptions, System};
use crate::{Answer, Error, Outliers, Result, Units};

const DEFAULT_HEIGHT_RANGE: [f64; 2] = [0.0, 255.0];

/// Marks for a void that files often carry without saying so. None is a height within the world.
const USUAL_VOIDS: [f32; 4] = [-32768.0, -32767.0, -9999.0, -99999.0];

/// The mean slope along the axes, as rise over run, past which ground with no scale is a field of spires.
const STEEPEST: f64 = 0.7;
/// What such ground is brought to: about that of the high Alps.
const MOUNTAINOUS: f64 = 0.4;

/// Samples as a file has them, row by row. A void is NaN.
pub(crate) struct Raster {
    pub(crate) size: UVec2,
    pub(crate) samples: Vec<f32>,
    pub(crate) kind: Samples,
    pub(crate) grid: Option<Grid>,
    pub(crate) system: System,
    pub(crate) warnings: Vec<String>,
}

/// What the samples are.
#[derive(Clone, Copy)]
pub(crate) enum Samples {
    /// Greys from 0 up, with no unit.
    Shades { white: f64 },
    /// Heights in metres, whatever the grid's unit.
    Metres,
    /// Heights in the system's unit, once they are scaled.
    Heights(HeightScale),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HeightScale {
    pub(crate) factor: f64,
    pub(crate) offset: f64,
}

impl HeightScale {
    pub(crate) const NONE: Self = Self { factor: 1.0, offset: 0.0 };

    fn mapping([from_low, from_high]: [f64; 2], [low, high]: [f64; 2]) -> Result<Self> {
        let allowed = f64::from(Heightmap::MIN_HEIGHT)..=f64::from(Heightmap::MAX_HEIGHT);
        if !allowed.contains(&low) || !allowed.contains(&high) {
            return Err(Error::unusable(format!(
                "the height range {low},{high} is not within {allowed:?} m"
            )));
        }
        let factor = if from_high > from_low { (high - low) / (from_high - from_low) } else { 0.0 };
        Ok(Self { factor, offset: low - from_low * factor })
    }

    fn times(self, unit: f64) -> Self {
        Self { factor: self.factor * unit, offset: self.offset * unit }
    }
}

impl Raster {
    /// Refuses a declared size before any memory is taken for it.
    pub(crate) fn check_size(size: UVec2) -> Result<()> {
        Error::check_limit("samples", size.as_u64vec2().element_product(), Heightmap::MAX_SAMPLES)
    }

    /// Makes a void of each sample that has the file's own mark for one, or a usual mark.
    pub(crate) fn mark_voids(samples: &mut [f32], no_data: Option<f32>) {
        for sample in samples {
            // The ends of the range of f32 are voids too, however their tag was rounded.
            if Some(*sample) == no_data || USUAL_VOIDS.contains(sample) || sample.abs() > 1e30 {
                *sample = f32::NAN;
            }
        }
    }

    pub(crate) fn into_elevations(mut self, options: &HeightmapOptions) -> Result<Elevations> {
        let known = || self.samples.iter().copied().filter(|sample| !sample.is_nan());
        let (Some(min), Some(max)) = (known().reduce(f32::min), known().reduce(f32::max)) else {
            return Err(Error::unusable("every sample is a void"));
        };
        let known = known().count();
        let place = self.place(options)?;
        let mut scale =
            self.scale(options, [min.into(), max.into()], place.as_ref().map_or(1.0, |place| place.unit))?;
        let cell_size = match (options.cell_size, &place) {
            (Some(side), _) => DVec2::splat(side),
            (None, Some(place)) => place.cell_size,
            (None, None) => DVec2::splat(self.side_without_a_grid(min, scale)),
        };
        self.flatten_spires(options, min, cell_size, &mut scale);
        self.apply(scale, known, options.outliers)?;

        let mut origin = place.map_or(DVec2::ZERO, |place| place.origin);
        if !CellBox::WORLD.contains_point(dvec3(origin.x, 0.0, origin.y)) {
            let shift = -origin;
            self.warnings.push(format!(
                "its coordinates are outside the world, so it was moved by {:.2} in x and {:.2} in z, to start at 0, 0",
                shift.x, shift.y
            ));
            origin = DVec2::ZERO;
        }
        let void_cells = self.samples.iter().filter(|sample| sample.is_nan()).count() as u64;
        let heightmap = Heightmap::new(self.size, self.samples, origin, cell_size)?;
        Ok(Elevations { heightmap, min: min.into(), max: max.into(), void_cells, warnings: self.warnings })
    }

    /// Also puts north at the top. `None` if nothing says where the samples are.
    fn place(&mut self, options: &HeightmapOptions) -> Result<Option<Place>> {
        self.system = self.system.or(options.projection.as_deref().map(System::of_wkt).unwrap_or_default());
        let grid = match (self.grid, &options.world_file) {
            (Some(grid), _) => grid,
            (None, Some(text)) => Grid::of_world_file(text)?,
            (None, None) => return Ok(None),
        };
        if grid.step.y > 0.0 {
            self.samples.reverse();
            for row in self.samples.chunks_mut(self.size.x as usize) {
                row.reverse();
            }
        }
        grid.place(self.size, self.system.horizontal, options.grid_units, &mut self.warnings).map(Some)
    }

    /// From samples to metres.
    fn scale(
        &mut self,
        options: &HeightmapOptions,
        extremes: [f64; 2],
        grid_unit: f64,
    ) -> Result<HeightScale> {
        let given_scale = options.height_scale.map(|[factor, offset]| HeightScale { factor, offset });
        let given_unit = options.height_units.map(Units::in_metres);
        match (self.kind, options.height_range) {
            (Samples::Shades { white }, range)
                if given_scale.is_none() && (given_unit.is_none() || range.is_some()) =>
            {
                HeightScale::mapping([0.0, white], range.unwrap_or(DEFAULT_HEIGHT_RANGE))
            }
            (_, Some(range)) => HeightScale::mapping(extremes, range),
            (Samples::Heights(own), None) => {
                let unit = given_unit.or(self.system.vertical);
                if unit.is_none() && grid_unit != 1.0 {
                    let warning = format!(
                        "its coordinate system has one unit, of {grid_unit:.4} m, so the heights were read in that too"
                    );
                    self.warnings.push(warning);
                }
                Ok(given_scale.unwrap_or(own).times(unit.unwrap_or(grid_unit)))
            }
            (_, None) => Ok(given_scale.unwrap_or(HeightScale::NONE).times(given_unit.unwrap_or(1.0))),
        }
    }

    /// A cell is 1 m wide, unless that would make spires.
    fn side_without_a_grid(&mut self, min: f32, scale: HeightScale) -> f64 {
        let rise = self.mean_step(min) * scale.factor.abs();
        let side = if rise > STEEPEST { (rise / MOUNTAINOUS).ceil() } else { 1.0 };
        if side > 1.0 {
            self.warnings.push(format!(
                "it has no scale, so cells were made {side} m wide to give it natural slopes; \
                 a cell size and a height range make it true to scale"
            ));
        } else if !matches!(self.kind, Samples::Shades { .. }) {
            self.warnings.push("it has no scale, so a cell is 1 m".into());
        }
        side
    }

    /// Where the cells are settled and the heights are not, it is the heights that give way.
    fn flatten_spires(
        &mut self,
        options: &HeightmapOptions,
        min: f32,
        cell_size: DVec2,
        scale: &mut HeightScale,
    ) {
        let Samples::Shades { white } = self.kind else { return };
        if options.height_range.is_some() || options.height_scale.is_some() || options.height_units.is_some()
        {
            return;
        }
        let slope = self.mean_step(min) * scale.factor / cell_size.min_element();
        if slope > STEEPEST {
            *scale = scale.times(MOUNTAINOUS / slope);
            self.warnings.push(format!(
                "it has no heights, so white was put at {:.1} m to give it natural slopes; \
                 a height range makes it true to scale",
                white * scale.factor
            ));
        }
    }

    /// The mean difference between neighbouring samples. A flat sea at the lowest one does not count.
    fn mean_step(&self, lowest: f32) -> f64 {
        let width = self.size.x as usize;
        let across = self.samples.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let down = self.samples.iter().zip(&self.samples[width..]);
        let (mut sum, mut count) = (0.0, 0.0_f64);
        for (&a, &b) in across.chain(down) {
            if !(a - b).is_nan() && a.max(b) > lowest {
                sum += f64::from((a - b).abs());
                count += 1.0;
            }
        }
        sum / count.max(1.0)
    }

    /// Scales the samples, of which `known` are not voids, and deals with those that the world has no room for.
    fn apply(&mut self, scale: HeightScale, known: usize, choice: Option<Outliers>) -> Result<()> {
        let (lowest, highest) = (Heightmap::MIN_HEIGHT, Heightmap::MAX_HEIGHT);
        let (mut count, mut farthest) = (0, 0.0_f32);
        for sample in &mut self.samples {
            let height = (f64::from(*sample) * scale.factor + scale.offset) as f32;
            *sample = height.clamp(lowest, highest);
            if (height - *sample).abs() > 0.0 {
                count += 1;
                farthest = if height.abs() > farthest.abs() { height } else { farthest };
                if choice == Some(Outliers::Void) {
                    *sample = f32::NAN;
                }
            }
        }
        let fault =
            format!("{count} of its samples lie beyond the world's heights of {lowest} to {highest} m");
        match choice {
            _ if count == 0 => {}
            Some(Outliers::Cut) => self.warnings.push(format!("{fault}, and were cut off")),
            Some(Outliers::Void) if count < known => {
                self.warnings.push(format!("{fault}, and count as voids"))
            }
            _ if count * 2 > known => {
                let units = [Units::Feet, Units::Centimetres, Units::Millimetres].map(Answer::HeightUnits);
                let answers = units.into_iter().chain([Answer::HeightRange]);
                return Err(Error::ambiguous(format!("{fault}, so they may be in another unit"), answers));
            }
            _ => {
                let outliers = [Outliers::Cut, Outliers::Void].map(Answer::Outliers);
                let answers =
                    outliers.into_iter().chain([Answer::HeightUnits(Units::Feet), Answer::HeightRange]);
                return Err(Error::ambiguous(format!("{fault}, as far as {farthest:.0} m"), answers));
            }
        }
        Ok(())
    }
}
