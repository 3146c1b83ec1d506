//! The samples of one image in a TIFF file, a strip or a tile at a time.
//!
//! The `tiff` crate reads the tags. Its own decoding refuses masks, reads a tile that was never written from the
//! start of the file, and gives up on many valid LZW streams (image-rs/image-tiff#395).

use glam::UVec2;
use tiff::decoder::ChunkType;
use tiff::tags::{ByteOrder, Tag};

use super::packing::{Compression, Predictor};
use super::{Decoder, fault, first, malformed, numbers, unsupported};
use crate::elevations::Raster;
use crate::{Error, Result};

const MAX_SAMPLE_BYTES: u64 = 2 << 30;

pub(super) struct Image<'a> {
    pub(super) size: UVec2,
    pub(super) bands: usize,
    pub(super) bits: usize,
    format: Format,
    /// Whether each band has its own pieces.
    is_planar: bool,
    is_big_endian: bool,
    compression: Compression,
    predictor: Predictor,
    piece_size: UVec2,
    /// Row by row, then band by band. One that was never written is empty.
    pieces: Vec<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Unsigned,
    Signed,
    Float,
}

impl<'a> Image<'a> {
    /// The one that `decoder` is at.
    pub(super) fn of(decoder: &mut Decoder, file: &'a [u8]) -> Result<Self> {
        let size = UVec2::from(decoder.dimensions().map_err(fault)?);
        Raster::check_size(size)?;
        let piece_size = UVec2::from(decoder.chunk_dimensions());
        let (piece_size, tags) = match decoder.get_chunk_type() {
            ChunkType::Strip => (piece_size.min(size), [Tag::StripOffsets, Tag::StripByteCounts]),
            ChunkType::Tile => (piece_size, [Tag::TileOffsets, Tag::TileByteCounts]),
        };
        let places = numbers(decoder, tags[0])?.into_iter().zip(numbers(decoder, tags[1])?);
        let piece = |(start, length): (u64, u64)| {
            file.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
        };
        let pieces: Vec<_> =
            places.map(piece).collect::<Option<_>>().ok_or_else(|| malformed("it is cut short"))?;

        let is_big_endian = decoder.byte_order() == ByteOrder::BigEndian;
        // All of these have 1 as their default.
        let mut tag = |tag| Ok::<_, Error>(first(decoder, tag)?.unwrap_or(1));
        let (bits, bands) = (tag(Tag::BitsPerSample)?, tag(Tag::SamplesPerPixel)?);
        let format = match (tag(Tag::SampleFormat)?, bits) {
            (1 | 4, 1 | 8 | 16 | 32 | 64) => Format::Unsigned,
            (2, 8 | 16 | 32 | 64) => Format::Signed,
            (3, 32 | 64) => Format::Float,
            _ => {
                return Err(unsupported(
                    "its samples are not whole numbers of 8 to 64 bits, or floats of 32 or 64",
                ));
            }
        };
        let is_planar = tag(Tag::PlanarConfiguration)? == 2;
        let padded = [piece_size.x.into(), piece_size.y.into(), bits, if is_planar { 1 } else { bands }];
        let all_bits = padded.into_iter().fold(pieces.len() as u64, u64::saturating_mul);
        Error::check_limit("bytes of samples", all_bits / 8, MAX_SAMPLE_BYTES)?;
        Ok(Self {
            size,
            bands: bands as usize,
            bits: bits as usize,
            format,
            is_planar,
            is_big_endian,
            compression: Compression::of(tag(Tag::Compression)?)?,
            predictor: Predictor::of(tag(Tag::Predictor)?, bits)?,
            piece_size,
            pieces,
        })
    }

    /// The samples of one band, row by row. Those that were never written are NaN.
    pub(super) fn band(&self, band: usize) -> Result<Vec<f32>> {
        let ([width, height], [piece_width, piece_height]) =
            (self.size.as_usizevec2().to_array(), self.piece_size.as_usizevec2().to_array());
        let across = width.div_ceil(piece_width);
        let in_a_plane = across * height.div_ceil(piece_height);
        let (plane, offset, stride) = if self.is_planar { (band, 0, 1) } else { (0, band, self.bands) };
        let row_bytes = (piece_width * stride * self.bits).div_ceil(8);

        let mut samples = vec![f32::NAN; width * height];
        let pieces = self.pieces.iter().skip(plane * in_a_plane).take(in_a_plane);
        for (index, packed) in pieces.enumerate().filter(|(_, packed)| !packed.is_empty()) {
            let (left, top) = (index % across * piece_width, index / across * piece_height);
            // A tile is padded to its full size, but the rows below the image are not needed.
            let mut bytes = self.compression.unpack(packed, row_bytes * piece_height.min(height - top))?;
            for (row, out) in bytes.chunks_mut(row_bytes).zip(samples[top * width..].chunks_mut(width)) {
                self.predictor.restore(row, self.bits.div_ceil(8), stride, self.is_big_endian);
                for (column, sample) in out[left..].iter_mut().take(piece_width).enumerate() {
                    *sample = self.sample(row, column * stride + offset);
                }
            }
        }
        Ok(samples)
    }

    /// From a row in little-endian order.
    fn sample(&self, row: &[u8], index: usize) -> f32 {
        macro_rules! read {
            ($kind:ty) => {
                <$kind>::from_le_bytes(row.as_chunks().0[index]) as f32
            };
        }
        match (self.format, self.bits) {
            (Format::Unsigned, 1) => f32::from(row[index / 8] >> (7 - index % 8) & 1),
            (Format::Unsigned, 8) => read!(u8),
            (Format::Unsigned, 16) => read!(u16),
            (Format::Unsigned, 32) => read!(u32),
            (Format::Unsigned, _) => read!(u64),
            (Format::Signed, 8) => read!(i8),
            (Format::Signed, 16) => read!(i16),
            (Format::Signed, 32) => read!(i32),
            (Format::Signed, _) => read!(i64),
            (Format::Float, 32) => read!(f32),
            (Format::Float, _) => read!(f64),
        }
    }
}
