//! Heightmaps from GeoTIFF elevation models.

mod georeference;
mod lzw;

use std::io::Cursor;

use glam::UVec2;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::PhotometricInterpretation::WhiteIsZero;
use tiff::tags::Tag;

use crate::elevations::{HeightScale, Raster};
use crate::{Elevations, Error, HeightmapOptions, Result, Units};
use georeference::Georeference;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const MAX_SAMPLE_BYTES: u64 = 1 << 30;

/// SRTM's mark for a void, which files often carry without saying so.
const SRTM_VOID: f32 = -32768.0;

/// Where GDAL keeps the scale and offset of packed heights.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// Reads the first band of the first image.
///
/// A file in metres or feet lands at its own coordinates, in metres, with x east and z south. One in degrees has
/// its north-west corner at 0, 0 and the cell size of its middle latitude. Heights are in the file's vertical
/// unit, or else in its horizontal one. The no-data value, -32768 and NaN are voids.
///
/// # Errors
/// If the file is damaged, is a rotated grid, has over [`Heightmap::MAX_SAMPLES`](adit_world::Heightmap::MAX_SAMPLES)
/// pixels or 1 GiB of samples, or the options do not fit the world.
pub fn read(file: &[u8], options: &HeightmapOptions) -> Result<Elevations> {
    let mut decoder = open(file)?;
    let size = UVec2::from(decoder.dimensions().map_err(fault)?);
    Raster::check_size(size)?;
    check_complete(&mut decoder, file.len())?;
    let place = Georeference::of(&mut decoder, size)?;
    let no_data = text(&mut decoder, Tag::GdalNodata)?.trim().parse::<f64>().ok().map(|value| value as f32);
    let metadata = text(&mut decoder, GDAL_METADATA)?;

    let mut warnings = Vec::from_iter(place.warning.filter(|_| options.cell_size.is_none()));
    let (mut samples, bands) = match lzw::unpacked(&mut decoder, file)? {
        Some(unpacked) => first_band(&mut open(&unpacked)?, size)?,
        None => first_band(&mut decoder, size)?,
    };
    if bands > 1 {
        warnings.push(format!("the file has {bands} bands; the first was taken as the height"));
    }
    for sample in &mut samples {
        // The ends of the range of f32 are voids too, however their tag was rounded.
        if Some(*sample) == no_data || *sample == SRTM_VOID || sample.abs() > 1e30 {
            *sample = f32::NAN;
        }
    }
    if place.runs_north {
        samples.reverse();
        samples.chunks_mut(size.x as usize).for_each(<[f32]>::reverse);
    }

    let stated = options.height_units.map(Units::in_metres).or(place.height_unit);
    if stated.is_none() && place.ground_unit != 1.0 && options.height_range.is_none() {
        let unit = place.ground_unit;
        warnings
            .push(format!("the file has no unit for heights, so that of its grid ({unit:.4} m) was taken"));
    }
    let unit = stated.unwrap_or(place.ground_unit);
    let own_scale = HeightScale {
        factor: unit * gdal_item(&metadata, "scale").unwrap_or(1.0),
        offset: unit * gdal_item(&metadata, "offset").unwrap_or(0.0),
    };
    Raster { size, samples, origin: place.origin, cell_size: place.cell_size, warnings }
        .into_elevations(options, |range| {
            options.height_range.map_or(Ok(own_scale), |heights| HeightScale::mapping(range, heights))
        })
}

fn open(file: &[u8]) -> Result<Decoder<'_>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_SAMPLE_BYTES as usize;
    limits.intermediate_buffer_size = MAX_SAMPLE_BYTES as usize;
    Ok(Decoder::new(Cursor::new(file)).map_err(fault)?.with_limits(limits))
}

/// A compressed strip may decode without its last bytes, so a cut there would go unnoticed.
fn check_complete(decoder: &mut Decoder, file_size: usize) -> Result<()> {
    let [starts, sizes] =
        piece_tags(decoder).map(|tag| decoder.find_tag_unsigned_vec::<u64>(tag).map_err(fault));
    let mut pieces = starts?.into_iter().flatten().zip(sizes?.into_iter().flatten());
    if pieces.any(|(start, size)| start.saturating_add(size) > file_size as u64) {
        return Err(Error::malformed("TIFF", "it is cut short"));
    }
    Ok(())
}

/// The tags that say where its strips or tiles start, and how long they are.
fn piece_tags(decoder: &Decoder) -> [Tag; 2] {
    match decoder.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
}

/// Its samples, and the number of bands that were interleaved with it.
fn first_band(decoder: &mut Decoder, size: UVec2) -> Result<(Vec<f32>, usize)> {
    let pixels = size.as_usizevec2().element_product();
    // The decoder would turn such samples upside down, which programs for maps do not.
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation).map_err(fault)? == Some(WhiteIsZero.to_u16())
    {
        return Err(Error::unusable("its samples count from white to black; save it with black as zero"));
    }
    let image = decoder.read_image().map_err(fault)?;
    macro_rules! converted {
        ($($kind:ident)*) => {
            match image {
                $(DecodingResult::$kind(all) if all.len() >= pixels => {
                    let bands = all.len() / pixels;
                    Ok((all.into_iter().step_by(bands).map(|sample| sample as f32).collect(), bands))
                })*
                _ => Err(Error::unusable("its samples are not whole numbers of 8 to 64 bits, or floats of 32 or 64")),
            }
        };
    }
    converted!(U8 U16 U32 U64 I8 I16 I32 I64 F32 F64)
}

/// Empty if the file lacks the tag.
fn text(decoder: &mut Decoder, tag: Tag) -> Result<String> {
    let value = decoder.find_tag(tag).map_err(fault)?;
    Ok(value.and_then(|value| value.into_string().ok()).unwrap_or_default())
}

/// The number in the first `<Item ... role="scale">0.1</Item>`.
fn gdal_item(metadata: &str, role: &str) -> Option<f64> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    rest.split(['>', '<']).nth(1)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn fault(cause: tiff::TiffError) -> Error {
    match cause {
        tiff::TiffError::UnsupportedError(what) => {
            Error::unusable(format!("{what}; save it as one band, uncompressed or with LZW or Deflate"))
        }
        tiff::TiffError::LimitsExceeded => Error::unusable("the file declares more than 1 GiB of data"),
        tiff::TiffError::IoError(cause) => {
            Error::malformed("TIFF", format!("it is cut short or damaged ({cause})"))
        }
        cause => Error::malformed("TIFF", cause),
    }
}
