//! Heightmaps from Esri ASCII grids (`.asc`).
//!
//! ```
//! use adit_formats::{HeightmapOptions, asc, glam::dvec2};
//!
//! let file = "ncols 2\nnrows 1\nxllcorner 1000\nyllcorner 5000\ncellsize 10\n100 120\n";
//! let ground = asc::read(file.as_bytes(), &HeightmapOptions::default())?.heightmap;
//! assert_eq!(ground.height_at(dvec2(1015.0, -5005.0)), 120.0);
//! # Ok::<(), adit_formats::Error>(())
//! ```

use std::collections::BTreeMap;

use glam::{UVec2, dvec2};

use crate::elevations::{Grid, HeightScale, Raster, Samples, System};
use crate::{Elevations, Error, HeightmapOptions, Result};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// Reads a grid whose first row is north. It lands as a [GeoTIFF](crate::geotiff::read) does.
///
/// The file names no coordinate system: give the text of its `.prj` in the options. Without one, it is in metres, or
/// in degrees if its cells are under 0.01 wide. The no-data value, -9999 and NaN are voids.
///
/// # Errors
/// [`Error::Ambiguous`] if it could be in degrees or in metres. Also if the file is damaged or cut short, has over
/// [`Heightmap::MAX_SAMPLES`](adit_world::Heightmap::MAX_SAMPLES) samples, or the options do not fit the world.
pub fn read(file: &[u8], options: &HeightmapOptions) -> Result<Elevations> {
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let lines = text.split(|&byte| byte == b'\n').zip(1..);
    let words =
        lines.flat_map(|(text, line)| text.split(u8::is_ascii_whitespace).map(move |word| (word, line)));
    let mut words = words.filter(|(word, _)| !word.is_empty()).peekable();
    let mut header = BTreeMap::new();
    while let Some(key) = words.peek().and_then(|(word, _)| key(word)) {
        header.insert(key, number(words.nth(1).ok_or_else(|| malformed("it is cut short"))?)?);
    }
    let value =
        |key: &str| header.get(key).copied().ok_or_else(|| malformed(format!("its header has no {key}")));

    let counts = dvec2(value("ncols")?, value("nrows")?);
    if counts.min_element() < 1.0 || counts.fract() != dvec2(0.0, 0.0) {
        return Err(malformed(format!("it has {} columns and {} rows", counts.x, counts.y)));
    }
    let size: UVec2 = counts.as_uvec2();
    Raster::check_size(size)?;
    let side = |key| value(key).or_else(|_| value("cellsize"));
    let cell = dvec2(side("dx")?, side("dy")?);
    let edge = |corner, centre, side: f64| {
        value(centre).map(|centre| centre - side / 2.0).or_else(|_| value(corner))
    };
    let (west, south) = (edge("xllcorner", "xllcenter", cell.x)?, edge("yllcorner", "yllcenter", cell.y)?);
    let grid = Grid { corner: dvec2(west, south + counts.y * cell.y), step: dvec2(cell.x, -cell.y) };

    let count = size.as_usizevec2().element_product();
    // A sample takes at least two bytes.
    let mut samples = Vec::with_capacity(count.min(text.len() / 2));
    for word in words.by_ref().take(count) {
        samples.push(number(word)? as f32);
    }
    if samples.len() < count || words.next().is_some() {
        let has = if samples.len() < count { samples.len().to_string() } else { "more".into() };
        return Err(malformed(format!("its header promises {count} samples, and it has {has}")));
    }
    Raster::mark_voids(&mut samples, value("nodata_value").ok().map(|mark| mark as f32));
    let kind = Samples::Heights(HeightScale::NONE);
    Raster { size, samples, kind, grid: Some(grid), system: System::default(), warnings: Vec::new() }
        .into_elevations(options)
}

fn key(word: &[u8]) -> Option<&'static str> {
    KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key.as_bytes()))
}

/// Programs that follow the user's locale write decimal commas.
fn number((word, line): (&[u8], u64)) -> Result<f64> {
    let text = str::from_utf8(word).unwrap_or_default();
    text.parse().or_else(|_| text.replace(',', ".").parse()).map_err(|_| {
        Error::line(line, format!("\"{}\" is not a number", word[..word.len().min(40)].escape_ascii()))
    })
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::malformed("ASCII grid", cause)
}
