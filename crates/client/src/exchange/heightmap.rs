//! A heightmap as the terrain of a new world.

use std::path::{Path, PathBuf};

use adit_formats::{
    Elevations, GridUnits, HeightColors, HeightmapOptions, Outliers, Units, asc, geotiff, png,
};
use anyhow::{Context, Result, ensure};

use super::{Listed, extension, positive, read_file, with_flags};

/// Which heightmap to use, and how to scale it.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct HeightmapChoices {
    /// Take the ground from a PNG, a GeoTIFF or an ASCII grid (.asc), whose top is north
    #[arg(id = "heightmap", long, value_name = "FILE", conflicts_with_all = ["terrain", "ground_height", "demo", "challenge"])]
    pub file: Option<PathBuf>,
    /// Metres from one sample to the next [default: the file's own; for a PNG 1, or more if that would be too steep]
    #[arg(long, value_name = "M", requires = "heightmap", value_parser = positive)]
    pub cell_size: Option<f64>,
    /// The heights of a grey PNG's black and white [default: 0,255], or of another file's lowest and highest sample
    #[arg(long, value_name = "LO,HI", requires = "heightmap", allow_hyphen_values = true, value_parser = pair)]
    pub height_range: Option<[f64; 2]>,
    /// The unit of the heights [default: the file's own]
    #[arg(long, value_name = "UNIT", requires = "heightmap", conflicts_with = "height_range", value_parser = Units::parser())]
    pub height_units: Option<Units>,
    /// A height is its sample times FACTOR, plus OFFSET [default: the file's own]
    #[arg(long, value_name = "FACTOR,OFFSET", requires = "heightmap", conflicts_with = "height_range", allow_hyphen_values = true, value_parser = pair)]
    pub height_scale: Option<[f64; 2]>,
    /// The unit of the grid's coordinates [default: that of its coordinate system]
    #[arg(long, value_name = "UNIT", requires = "heightmap", value_parser = GridUnits::parser())]
    pub grid_units: Option<GridUnits>,
    /// How colours code heights [default: the code that gives real ground]
    #[arg(long, value_name = "CODE", requires = "heightmap", value_parser = HeightColors::parser())]
    pub colors: Option<HeightColors>,
    /// What to do with heights beyond the world's [default: refuse the file]
    #[arg(long, value_name = "HOW", requires = "heightmap", value_parser = Outliers::parser())]
    pub outliers: Option<Outliers>,
    /// The band of a GeoTIFF that holds the heights [default: 1]
    #[arg(long, value_name = "N", requires = "heightmap")]
    pub band: Option<u16>,
}

impl HeightmapChoices {
    /// `None` if no file was chosen. An error names the file, and the flags that would settle it.
    pub fn read(&self) -> Result<Option<Elevations>> {
        let read = |path: &Path| self.read_from(path).with_context(|| path.display().to_string());
        self.file.as_deref().map(read).transpose().map_err(with_flags)
    }

    pub fn read_from(&self, path: &Path) -> Result<Elevations> {
        ensure!(is_heightmap(path), "a heightmap's name ends in .png, .tif, .tiff or .asc");
        let mut options = HeightmapOptions::default();
        options.cell_size = self.cell_size;
        options.height_range = self.height_range;
        options.height_units = self.height_units;
        options.height_scale = self.height_scale;
        options.grid_units = self.grid_units;
        options.colors = self.colors;
        options.outliers = self.outliers;
        options.band = self.band;
        options.projection = text_beside(path, "prj")?;
        let file = read_file(path)?;
        Ok(match &*extension(path) {
            "asc" => asc::read(&file, &options)?,
            "png" => {
                options.world_file = text_beside(path, "pgw")?;
                png::read(&file, &options)?
            }
            _ => {
                options.world_file = text_beside(path, "tfw")?;
                geotiff::read(&file, &options)?
            }
        })
    }
}

/// Whether the file is one that makes a new world, rather than something to place in this one.
pub(crate) fn is_heightmap(path: &Path) -> bool {
    matches!(&*extension(path), "png" | "tif" | "tiff" | "geotiff" | "asc")
}

/// That of the file with the same name and this extension, if there is one.
fn text_beside(path: &Path, extension: &str) -> Result<Option<String>> {
    let mut names = [extension, &extension.to_uppercase()].map(|it| path.with_extension(it)).into_iter();
    let Some(path) = names.find(|path| path.is_file()) else { return Ok(None) };
    let bytes = read_file(&path).with_context(|| path.display().to_string())?;
    Ok(Some(String::from_utf8_lossy(&bytes).into()))
}

fn pair(text: &str) -> Result<[f64; 2], String> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = text.split_once(',').and_then(|(first, second)| Some([number(first)?, number(second)?]));
    pair.ok_or_else(|| "expected two numbers with a comma between them, such as 450,4810".into())
}
