//! Grids of heights from files, on their way to being terrain.

mod colors;
mod grid;
mod raster;
mod system;

use adit_world::Heightmap;

use crate::{GridUnits, HeightColors, Outliers, Units};
pub(crate) use colors::decode_colors;
pub(crate) use grid::Grid;
pub(crate) use raster::{HeightScale, Raster, Samples};
pub(crate) use system::{Horizontal, System};

/// How to scale a heightmap. What is `None` comes from the file, or from the format's default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// The width of one sample's cell, in metres.
    pub cell_size: Option<f64>,
    /// The heights in metres of a grey picture's black and white, or of any other file's lowest and highest sample.
    pub height_range: Option<[f64; 2]>,
    /// The unit of the heights. With it, the greys of a picture are heights.
    pub height_units: Option<Units>,
    /// A height is its sample times the first number, plus the second, in the unit of heights.
    pub height_scale: Option<[f64; 2]>,
    /// The unit of the grid's coordinates, in place of what its coordinate system says.
    pub grid_units: Option<GridUnits>,
    /// How the colours of a picture code its heights.
    pub colors: Option<HeightColors>,
    /// What to do with heights beyond the world's. `None` refuses them.
    pub outliers: Option<Outliers>,
    /// The band of a GeoTIFF that holds the heights, counted from 1. `None` is the first.
    pub band: Option<u16>,
    /// The text of a `.prj` file, for a file that names no coordinate system itself.
    pub projection: Option<String>,
    /// The text of a world file (`.pgw`, `.tfw`), for a file that has no grid itself.
    pub world_file: Option<String>,
}

/// A heightmap, and what its file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Elevations {
    /// The ground, for [`Terrain::heightmap`](adit_world::Terrain::heightmap).
    pub heightmap: Heightmap,
    /// The lowest sample as the file has it, voids left out. Colours count as the heights that they code.
    pub min: f64,
    /// The highest sample, likewise.
    pub max: f64,
    /// The number of samples that had no height, and were filled in.
    pub void_cells: u64,
    /// What was assumed or changed, in sentences for the user.
    pub warnings: Vec<String>,
}
