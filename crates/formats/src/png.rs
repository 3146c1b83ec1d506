//! Heightmaps from PNG pictures.

use std::io::Cursor;

use ::png::{BitDepth, Decoder, Transformations};
use glam::UVec2;

use crate::elevations::{Raster, Samples, System, decode_colors};
use crate::{Elevations, Error, HeightmapOptions, Result};

/// Reads a picture of 8 or 16 bits whose top is north. Column c and row r start at x = c and z = r cells.
///
/// By default a cell is 1 m wide, black is at 0 m and white at 255 m. Where that would make a field of spires, the
/// cells are widened, or else the heights lowered, with a warning. Wholly transparent pixels are voids. Colours
/// are read as heights if they are in one of the codes of [`HeightColors`](crate::HeightColors).
///
/// # Errors
/// [`Error::Ambiguous`] for other colours. Also if the file is damaged or has over
/// [`Heightmap::MAX_SAMPLES`](adit_world::Heightmap::MAX_SAMPLES) pixels, or the options do not fit the world.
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
    let pixels = bytes.chunks_exact(channels * width).map(|pixel| {
        let channel = |index: usize| {
            pixel[index * width..][..width].iter().fold(0.0, |high, &low| high * 256.0 + f32::from(low))
        };
        match channels {
            2 | 4 if channel(channels - 1) == 0.0 => [f32::NAN; 3],
            1 | 2 => [channel(0); 3],
            _ => [0, 1, 2].map(channel),
        }
    });
    let mut warnings = Vec::new();
    let (samples, kind) = if channels < 3 {
        (pixels.map(|[grey, ..]| grey).collect(), Samples::Shades { white: white.into() })
    } else {
        decode_colors(pixels, white, options.colors, &mut warnings)?
    };
    drop(bytes);
    Raster { size, samples, kind, grid: None, system: System::default(), warnings }.into_elevations(options)
}
