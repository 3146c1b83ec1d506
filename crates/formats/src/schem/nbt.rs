//! Unpacks a file and checks that its NBT is safe to parse.
//!
//! `fastnbt` recurses without limit, and panics on a list of end tags.

use std::io::Read;

use fastnbt::{DeOpts, Tag};
use flate2::read::GzDecoder;
use serde::Deserialize;

use super::malformed;
use crate::{Error, Result};

pub(super) const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Minecraft's own limit.
const MAX_DEPTH: u64 = 512;

/// The NBT in a gzipped file, whole and of bounded depth.
pub(super) fn unpack(file: &[u8]) -> Result<Vec<u8>> {
    if !file.starts_with(&[0x1f, 0x8b]) {
        return Err(malformed("it is not gzipped"));
    }
    // Measuring first costs a second pass, and keeps a small file from taking a gigabyte before it is refused.
    let size = std::io::copy(&mut GzDecoder::new(file).take(MAX_UNPACKED_BYTES + 1), &mut std::io::sink());
    let size = size.map_err(|cause| malformed(format!("it is cut short or damaged ({cause})")))?;
    Error::check_limit("bytes after unpacking", size, MAX_UNPACKED_BYTES)?;
    let mut nbt = Vec::with_capacity(size as usize);
    GzDecoder::new(file).read_to_end(&mut nbt)?;

    let mut rest = Cursor(&nbt);
    if rest.tag()? != Tag::Compound {
        return Err(malformed("it holds no NBT compound"));
    }
    rest.skip(Tag::String, 0)?;
    rest.skip(Tag::Compound, 0)?;
    Ok(nbt)
}

/// By default `fastnbt` refuses an array of over 10^8 items. All lengths are known to fit the file by now.
pub(super) fn parse<'a, T: Deserialize<'a>>(nbt: &'a [u8]) -> Result<T> {
    fastnbt::from_bytes_with_opts(nbt, DeOpts::new().max_seq_len(nbt.len())).map_err(malformed)
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn skip(&mut self, tag: Tag, depth: u64) -> Result<()> {
        Error::check_limit("levels of nesting", depth, MAX_DEPTH)?;
        let bytes = match tag {
            Tag::End => return Err(malformed("a list holds end tags")),
            Tag::Byte => 1,
            Tag::Short => 2,
            Tag::Int | Tag::Float => 4,
            Tag::Long | Tag::Double => 8,
            Tag::String => self.number(2)?,
            Tag::ByteArray => self.number(4)?,
            Tag::IntArray => self.number(4)? * 4,
            Tag::LongArray => self.number(4)? * 8,
            Tag::List => {
                let element = self.tag()?;
                return (0..self.number(4)?).try_for_each(|_| self.skip(element, depth + 1));
            }
            Tag::Compound => loop {
                let field = self.tag()?;
                if field == Tag::End {
                    return Ok(());
                }
                self.skip(Tag::String, depth)?;
                self.skip(field, depth + 1)?;
            },
        };
        self.take(bytes).map(drop)
    }

    fn tag(&mut self) -> Result<Tag> {
        let byte = self.number(1)? as u8;
        Tag::try_from(byte).map_err(|()| malformed(format!("{byte} is not an NBT tag")))
    }

    fn number(&mut self, bytes: u64) -> Result<u64> {
        Ok(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn take(&mut self, bytes: u64) -> Result<&[u8]> {
        let taken = usize::try_from(bytes).ok().and_then(|bytes| self.0.split_off(..bytes));
        taken.ok_or_else(|| malformed("it is cut short"))
    }
}
