//! A heightmap as the terrain of a new world.

use std::path::{Path, PathBuf};

use adit_formats::{Elevations, HeightmapOptions, geotiff, png};
use anyhow::{Context, Result, bail};

use super::{Units, extension, positive, read_file};

/// Which heightmap to use, and how to scale it.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct HeightmapChoices {
    /// Take the ground from a greyscale PNG or a GeoTIFF, whose top is north
    #[arg(id = "heightmap", long, value_name = "FILE", conflicts_with_all = ["terrain", "ground_height", "demo"])]
    pub file: Option<PathBuf>,
    /// Metres from one sample to the next [default: a GeoTIFF's own; 1 for a PNG]
    #[arg(long, value_name = "M", requires = "heightmap", value_parser = positive)]
    pub cell_size: Option<f64>,
    /// The heights of a PNG's black and white [default: 0,255], or of a GeoTIFF's lowest and highest sample
    #[arg(long, value_name = "LO,HI", requires = "heightmap", allow_hyphen_values = true, value_parser = range)]
    pub height_range: Option<[f64; 2]>,
    /// The unit of a GeoTIFF's heights [default: the file's own]
    #[arg(long, value_enum, value_name = "UNIT", requires = "heightmap", conflicts_with = "height_range")]
    pub height_units: Option<Units>,
}

impl HeightmapChoices {
    /// `None` if no file was chosen.
    pub fn read(&self) -> Result<Option<Elevations>> {
        let read = |path: &Path| self.read_from(path).with_context(|| path.display().to_string());
        self.file.as_deref().map(read).transpose()
    }

    fn read_from(&self, path: &Path) -> Result<Elevations> {
        let mut options = HeightmapOptions::default();
        options.cell_size = self.cell_size;
        options.height_range = self.height_range;
        options.height_units = self.height_units.map(Into::into);
        if !is_heightmap(path) {
            bail!("a heightmap's name ends in .png, .tif or .tiff");
        }
        let read = if extension(path) == "png" { png::read } else { geotiff::read };
        Ok(read(&read_file(path)?, &options)?)
    }
}

/// Whether the file is one that makes a new world, rather than something to place in this one.
pub(crate) fn is_heightmap(path: &Path) -> bool {
    matches!(&*extension(path), "png" | "tif" | "tiff" | "geotiff")
}

fn range(text: &str) -> Result<[f64; 2], String> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let range = text.split_once(',').and_then(|(low, high)| Some([number(low)?, number(high)?]));
    range.ok_or_else(|| "expected two heights in metres, such as 450,4810".into())
}
