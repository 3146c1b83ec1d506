//! Unpacks an LZW file for `tiff` 0.11, which gives up on many valid ones.
//!
//! It takes a read that needs no new input, as in a tile's padding or a stretch of sea, for the end of the data
//! (image-rs/image-tiff#395).

use std::io::Cursor;

use tiff::decoder::ChunkType;
use tiff::encoder::TiffEncoder;
use tiff::tags::{ByteOrder, CompressionMethod, Predictor, Tag};
use weezl::BitOrder;
use weezl::decode::Configuration;

use super::{Decoder, MAX_SAMPLE_BYTES, fault, piece_tags};
use crate::{Error, Result};

/// All that describes the samples, once they are unpacked.
const LAYOUT_TAGS: [Tag; 12] = [
    Tag::BitsPerSample,
    Tag::ExtraSamples,
    Tag::ImageLength,
    Tag::ImageWidth,
    Tag::PhotometricInterpretation,
    Tag::PlanarConfiguration,
    Tag::Predictor,
    Tag::RowsPerStrip,
    Tag::SampleFormat,
    Tag::SamplesPerPixel,
    Tag::TileLength,
    Tag::TileWidth,
];

/// The same samples in a file without compression. `None` unless `file` is packed by LZW.
pub(super) fn unpacked(decoder: &mut Decoder, file: &[u8]) -> Result<Option<Vec<u8>>> {
    if values(decoder, Tag::Compression)? != [u32::from(CompressionMethod::LZW.to_u16())] {
        return Ok(None);
    }
    let sample_bytes = first(decoder, Tag::BitsPerSample)?.div_ceil(8).max(1);
    let [starts_tag, sizes_tag] = piece_tags(decoder);
    let (starts, sizes) = (values(decoder, starts_tag)?, values(decoder, sizes_tag)?);
    let new_sizes = unpacked_sizes(decoder, sample_bytes, starts.len())?;
    // The copy has this machine's byte order. The floating-point predictor has an order of its own.
    let needs_swap = decoder.byte_order() != ByteOrder::native()
        && first(decoder, Tag::Predictor)? != u64::from(Predictor::FloatingPoint.to_u16());

    let mut copy = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut copy).map_err(fault)?;
    let mut image = encoder.image_directory().map_err(fault)?;
    let mut new_starts = Vec::new();
    for ((start, size), &new_size) in starts.into_iter().zip(sizes).zip(&new_sizes) {
        let packed = file.get(start as usize..).and_then(|rest| rest.get(..size as usize));
        let piece = packed.and_then(|packed| unpack(packed, new_size as usize));
        let mut piece = piece.ok_or_else(|| Error::malformed("TIFF", "its packed samples are damaged"))?;
        if needs_swap {
            piece.chunks_mut(sample_bytes as usize).for_each(<[u8]>::reverse);
        }
        new_starts.push(image.write_data(&piece[..]).map_err(fault)? as u32);
    }
    image.write_tag(starts_tag, &new_starts[..]).map_err(fault)?;
    image.write_tag(sizes_tag, &new_sizes[..]).map_err(fault)?;
    for tag in LAYOUT_TAGS {
        let values = values(decoder, tag)?;
        match values.iter().map(|&value| u16::try_from(value)).collect::<Result<Vec<_>, _>>() {
            _ if values.is_empty() => Ok(()),
            Ok(shorts) => image.write_tag(tag, &shorts[..]),
            Err(_) => image.write_tag(tag, &values[..]),
        }
        .map_err(fault)?;
    }
    image.finish().map_err(fault)?;
    Ok(Some(copy.into_inner()))
}

/// Tiles are padded to their full size, but the last strip of a band is not.
fn unpacked_sizes(decoder: &mut Decoder, sample_bytes: u64, pieces: usize) -> Result<Vec<u32>> {
    let is_interleaved = first(decoder, Tag::PlanarConfiguration)? == 1;
    let bands = if is_interleaved { first(decoder, Tag::SamplesPerPixel)? } else { 1 };
    let (width, rows) = decoder.chunk_dimensions();
    let (rows, all_rows) = (u64::from(rows).max(1), first(decoder, Tag::ImageLength)?.max(1));
    let sizes = (0..pieces as u64).map(|piece| {
        let rows = match decoder.get_chunk_type() {
            ChunkType::Tile => rows,
            ChunkType::Strip => rows.min(all_rows - piece % all_rows.div_ceil(rows) * rows),
        };
        [width.into(), bands, sample_bytes].into_iter().fold(rows, u64::saturating_mul)
    });
    Error::check_limit("bytes of samples", sizes.clone().fold(0, u64::saturating_add), MAX_SAMPLE_BYTES)?;
    Ok(sizes.map(|size| size as u32).collect())
}

/// What follows the first `size` bytes is not looked at, since writers often get the end code wrong.
fn unpack(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut decoder =
        Configuration::with_tiff_size_switch(BitOrder::Msb, 8).with_yield_on_full_buffer(true).build();
    let (mut out, mut filled, mut idle_steps) = (vec![0; size], 0, 0);
    while filled < size {
        let step = decoder.decode_bytes(packed, &mut out[filled..]);
        // A clear code may come from bits that were read earlier, so one idle step is not yet the end.
        idle_steps = if step.consumed_in + step.consumed_out == 0 { idle_steps + 1 } else { 0 };
        if step.status.is_err() || idle_steps > 2 {
            return None;
        }
        (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
    }
    Some(out)
}

fn values(decoder: &mut Decoder, tag: Tag) -> Result<Vec<u32>> {
    Ok(decoder.find_tag_unsigned_vec(tag).map_err(fault)?.unwrap_or_default())
}

/// The tags that are read this way all have 1 as their default.
fn first(decoder: &mut Decoder, tag: Tag) -> Result<u64> {
    Ok(values(decoder, tag)?.first().map_or(1, |&value| value.into()))
}
