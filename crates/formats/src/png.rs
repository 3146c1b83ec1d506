//! Heightmaps from greyscale PNG pictures.

use std::io::Cursor;

use ::png::{BitDepth, Decoder, Transformations};
use glam::{DVec2, UVec2};

use crate::elevations::{HeightScale, Raster};
use crate::{Elevations, Error, HeightmapOptions, Result};

const DEFAULT_HEIGHT_RANGE: [f64; 2] = [0.0, 255.0];

/// Reads a picture of 8 or 16 bits whose top is north. Column c and row r start at x = c and z = r cells.
///
/// By default a cell is 1 m wide, black is at 0 m and white at 255 m. Wholly transparent pixels are voids.
/// A colour picture gives the mean of its channels, with a warning.
///
/// # Errors
/// If the file is damaged or has over [`Heightmap::MAX_SAMPLES`](adit_world::Heightmap::MAX_SAMPLES) pixels,
/// or the options do not fit the world.
pub fn read(file: &[u8], options: &HeightmapOptions) -> Result<Elevations> {
    let malformed = |cause| Error::malformed("PNG", cause);
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(malformed)?;
    let size = UVec2::from(reader.info().size());
    Raster::check_size(size)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(malformed)?;
    reader.finish().map_err(malformed)?;

    let (width, white) = if frame.bit_depth == BitDepth::Sixteen { (2, 65535.0) } else { (1, 255.0) };
    let channels = frame.color_type.samples();
    let mut is_colored = false;
    let height = |pixel: &[u8]| {
        let channel = |index: usize| {
            pixel[index * width..][..width].iter().fold(0.0, |high, &low| high * 256.0 + f32::from(low))
        };
        if channels % 2 == 0 && channel(channels - 1) == 0.0 {
            return f32::NAN;
        }
        if channels < 3 {
            return channel(0);
        }
        is_colored |= channel(0) != channel(1) || channel(1) != channel(2);
        (channel(0) + channel(1) + channel(2)) / 3.0
    };
    let samples = bytes.chunks_exact(channels * width).map(height).collect();
    drop(bytes);
    let warning =
        is_colored.then(|| "the picture is in colour; its brightness was taken as the height".to_owned());
    let unused = options
        .height_units
        .map(|_| "a PNG's heights have no unit to convert; give their range in metres".into());
    let warnings = warning.into_iter().chain(unused).collect();
    let heights = options.height_range.unwrap_or(DEFAULT_HEIGHT_RANGE);
    Raster { size, samples, origin: DVec2::ZERO, cell_size: DVec2::ONE, warnings }
        .into_elevations(options, |_| HeightScale::mapping([0.0, white], heights))
}
