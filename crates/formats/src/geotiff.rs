//! Heightmaps from GeoTIFF elevation models.

mod georeference;
mod heights;
mod image;
mod packing;

use std::io::Cursor;

use tiff::tags::{ExtraSamples, PhotometricInterpretation, Tag};

use crate::elevations::{Raster, decode_colors};
use crate::{Answer, Elevations, Error, HeightmapOptions, Result};
use georeference::Georeference;
use image::Image;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// A mask follows its image, or the image's overviews, of which there is one for each halving.
const MAX_IMAGES_SEARCHED: usize = 64;

/// Reads a band of the first image, by default the first, or its colours if it is a picture in RGB.
///
/// A file in metres or feet lands at its own coordinates, in metres, with x east and z south. One in degrees or in
/// a Mercator projection has its north-west corner at 0, 0 and the true cell size of its middle latitude. Units may
/// be named by EPSG codes. Heights are in the unit of their band or their vertical system, or else in the grid's.
///
/// Voids are the no-data value, NaN, -32768, -32767, -9999 and -99999, what a mask or an alpha band hides, and tiles
/// that were never written.
///
/// # Errors
/// [`Error::Ambiguous`] if a unit or a scale is in doubt. Also if the file is damaged, is a rotated grid, has over
/// [`Heightmap::MAX_SAMPLES`](adit_world::Heightmap::MAX_SAMPLES) pixels or 2 GiB of samples, or the options do not
/// fit the world.
pub fn read(file: &[u8], options: &HeightmapOptions) -> Result<Elevations> {
    let mut decoder = Decoder::new(Cursor::new(file)).map_err(fault)?;
    let image = Image::of(&mut decoder, file)?;
    let mut place = Georeference::of(&mut decoder)?;
    let band = usize::from(options.band.unwrap_or(1)).checked_sub(1).filter(|&band| band < image.bands);
    let band = band.ok_or_else(|| Error::unusable(format!("its bands are 1 to {}", image.bands)))?;
    let mut kind = heights::kind(&mut decoder, &mut place, band, options)?;
    let no_data = text(&mut decoder, Tag::GdalNodata)?.trim().parse::<f64>().ok().map(|value| value as f32);
    let alpha = alpha_band(&mut decoder, image.bands)?;

    let mut warnings = Vec::new();
    let photometric = first(&mut decoder, Tag::PhotometricInterpretation)?;
    let photometric = photometric.and_then(|code| PhotometricInterpretation::from_u16(code.try_into().ok()?));
    let mut samples = match photometric {
        Some(PhotometricInterpretation::RGB) if image.bands >= 3 && options.band.is_none() => {
            if image.bits != 8 {
                let cause = "it is a picture in colour, and does not say which band holds heights";
                return Err(Error::ambiguous(cause, [1, 2, 3].map(Answer::Band)));
            }
            let [red, green, blue] = [0, 1, 2].map(|band| image.band(band));
            let (red, green, blue) = (red?, green?, blue?);
            let pixels = (0..red.len()).map(|index| [red[index], green[index], blue[index]]);
            let hidden = alpha.map(|band| image.band(band)).transpose()?.unwrap_or_default();
            let pixels = pixels.enumerate().map(|(index, pixel)| {
                let is_void = hidden.get(index) == Some(&0.0) || pixel.map(Some) == [no_data; 3];
                if is_void { [f32::NAN; 3] } else { pixel }
            });
            let samples;
            (samples, kind) = decode_colors(pixels, 255.0, options.colors, &mut warnings)?;
            samples
        }
        Some(PhotometricInterpretation::BlackIsZero | PhotometricInterpretation::RGB) => {
            let bands = image.bands - usize::from(alpha.is_some());
            if bands > 1 && options.band.is_none() {
                warnings.push(format!("the file has {bands} bands; the first was taken as the height"));
            }
            let mut samples = image.band(band)?;
            Raster::mark_voids(&mut samples, no_data);
            if let Some(alpha) = alpha {
                hide(&mut samples, &image.band(alpha)?);
            }
            samples
        }
        _ => {
            return Err(Error::unusable(
                "its samples are not heights; save it as one band with black as zero",
            ));
        }
    };
    if let Some(mask) = mask(&mut decoder, &image, file)? {
        hide(&mut samples, &mask.band(0)?);
    }
    Raster { size: image.size, samples, kind, grid: place.grid, system: place.system, warnings }
        .into_elevations(options)
}

fn alpha_band(decoder: &mut Decoder, bands: usize) -> Result<Option<usize>> {
    let alphas =
        [ExtraSamples::AssociatedAlpha, ExtraSamples::UnassociatedAlpha].map(|kind| kind.to_u16().into());
    let extras = numbers(decoder, Tag::ExtraSamples)?;
    let from_the_end = extras.iter().rev().position(|kind| alphas.contains(kind));
    Ok(from_the_end.and_then(|index| bands.checked_sub(index + 1)).filter(|&band| band > 0))
}

/// The transparency mask of the first image, which is another image in the file.
fn mask<'a>(decoder: &mut Decoder, image: &Image, file: &'a [u8]) -> Result<Option<Image<'a>>> {
    const FULL_SIZE_MASK: u64 = 4;
    for _ in 0..MAX_IMAGES_SEARCHED {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image().map_err(fault)?;
        if first(decoder, Tag::NewSubfileType)? == Some(FULL_SIZE_MASK) {
            return Ok(Some(Image::of(decoder, file)?).filter(|mask| mask.size == image.size));
        }
    }
    Ok(None)
}

/// Makes voids where `opacity` is 0, or was never written.
fn hide(samples: &mut [f32], opacity: &[f32]) {
    for (sample, &opacity) in samples.iter_mut().zip(opacity) {
        if opacity == 0.0 || opacity.is_nan() {
            *sample = f32::NAN;
        }
    }
}

/// Empty if the file lacks the tag.
fn text(decoder: &mut Decoder, tag: Tag) -> Result<String> {
    match decoder.find_tag(tag) {
        Ok(value) => Ok(value.and_then(|value| value.into_string().ok()).unwrap_or_default()),
        // Older programs write their own code page where ASCII is due.
        Err(tiff::TiffError::FormatError(_)) => Ok(String::new()),
        Err(cause) => Err(fault(cause)),
    }
}

/// Empty if the file lacks the tag.
fn numbers(decoder: &mut Decoder, tag: Tag) -> Result<Vec<u64>> {
    Ok(decoder.find_tag_unsigned_vec(tag).map_err(fault)?.unwrap_or_default())
}

fn first(decoder: &mut Decoder, tag: Tag) -> Result<Option<u64>> {
    Ok(numbers(decoder, tag)?.first().copied())
}

fn fault(cause: tiff::TiffError) -> Error {
    match cause {
        tiff::TiffError::UnsupportedError(what) => unsupported(what),
        tiff::TiffError::LimitsExceeded => Error::unusable("one of its tags is too large"),
        tiff::TiffError::IoError(cause) => malformed(format!("it is cut short or damaged ({cause})")),
        cause => malformed(cause),
    }
}

fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::unusable(format!(
        "{what}; save it as one band of 16 or 32 bits, uncompressed or with LZW, Deflate or ZSTD"
    ))
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::malformed("TIFF", cause)
}
