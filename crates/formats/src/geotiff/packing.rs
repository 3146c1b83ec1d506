//! Undoes the compression and the predictor of a strip or a tile.

use std::io::Read;

use weezl::BitOrder;
use weezl::decode::Configuration;

use super::{malformed, unsupported};
use crate::Result;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Compression {
    pub(super) fn of(code: u64) -> Result<Self> {
        let name = match code {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            6 | 7 => "JPEG".into(),
            34887 => "LERC".into(),
            34925 => "LZMA".into(),
            _ => format!("method {code}"),
        };
        Err(unsupported(format!("it is compressed by {name}")))
    }

    /// The first `size` bytes. What follows is not looked at, since writers often get the end wrong.
    pub(super) fn unpack(self, packed: &[u8], size: usize) -> Result<Vec<u8>> {
        let read = |stream: &mut dyn Read| {
            let mut bytes = Vec::new();
            stream.take(size as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        let bytes = match self {
            Self::None => packed.get(..size).map(<[u8]>::to_vec),
            Self::Lzw => lzw(packed, size),
            Self::Deflate => read(&mut flate2::bufread::ZlibDecoder::new(packed)),
            Self::PackBits => pack_bits(packed, size),
            Self::Zstd => {
                ruzstd::decoding::StreamingDecoder::new(packed).ok().and_then(|mut it| read(&mut it))
            }
        };
        bytes
            .filter(|bytes| bytes.len() == size)
            .ok_or_else(|| malformed("its samples are damaged or cut short"))
    }
}

fn lzw(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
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
        packed = &packed[step.consumed_in..];
        filled += step.consumed_out;
    }
    Some(out)
}

/// Section 9 of TIFF 6.0.
fn pack_bits(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    while out.len() < size {
        match usize::from(*packed.split_off_first()?) {
            count @ ..128 => out.extend(packed.split_off(..=count)?),
            128 => {}
            count => out.resize(out.len() + 257 - count, *packed.split_off_first()?),
        }
    }
    out.truncate(size);
    Some(out)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None,
    /// Each sample is its difference from the pixel before (section 14 of TIFF 6.0).
    Horizontal,
    /// The bytes of a row are sorted by significance, and then differenced (Adobe's TIFF Technical Note 3).
    FloatingPoint,
}

impl Predictor {
    pub(super) fn of(code: u64, bits: u64) -> Result<Self> {
        match (code, bits) {
            (1, _) => Ok(Self::None),
            (2, 8..) => Ok(Self::Horizontal),
            (3, 8..) => Ok(Self::FloatingPoint),
            _ => Err(unsupported(format!("it has the predictor {code}"))),
        }
    }

    /// Makes a row plain little-endian samples of `size` bytes, of which a pixel has `stride`.
    pub(super) fn restore(self, row: &mut [u8], size: usize, stride: usize, is_big_endian: bool) {
        if self == Self::FloatingPoint {
            for index in stride..row.len() {
                row[index] = row[index].wrapping_add(row[index - stride]);
            }
            let (sorted, count) = (row.to_vec(), row.len() / size);
            for (index, sample) in row.chunks_mut(size).enumerate() {
                for (significance, byte) in sample.iter_mut().rev().enumerate() {
                    *byte = sorted[significance * count + index];
                }
            }
            return;
        }
        if is_big_endian {
            for sample in row.chunks_mut(size) {
                sample.reverse();
            }
        }
        if self == Self::Horizontal {
            for start in (stride * size..row.len()).step_by(size) {
                let mut carry = 0;
                for index in start..start + size {
                    let sum = u16::from(row[index]) + u16::from(row[index - stride * size]) + carry;
                    row[index] = sum as u8;
                    carry = sum >> 8;
                }
            }
        }
    }
}
