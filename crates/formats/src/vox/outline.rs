//! A first walk over a file's chunks, for what `dot_vox` does not tell.
//!
//! It drops damaged chunks silently, forgets the ids of nodes and layers, and recurses into nested chunks.

use dot_vox::DotVoxData;

use super::malformed;
use crate::{Error, Result};

/// The most chunks in one file.
const MAX_CHUNKS: u64 = 1 << 22;

/// What a file holds, in its order.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) node_ids: Vec<u32>,
    pub(super) layer_ids: Vec<u32>,
    models: usize,
}

struct RawChunk<'a> {
    id: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

impl Outline {
    pub(super) fn of(file: &[u8]) -> Result<Self> {
        let after_magic =
            file.strip_prefix(b"VOX ").ok_or_else(|| malformed("it does not start with \"VOX \""))?;
        let main = next_chunk(&mut after_magic.get(4..).unwrap_or_default())?;
        if main.id != b"MAIN" {
            return Err(malformed("it has no MAIN chunk"));
        }
        let mut outline = Self::default();
        let (mut rest, mut chunks, mut packed_by_teardown) = (main.children, 0, false);
        while !rest.is_empty() {
            let RawChunk { id, content, children } = next_chunk(&mut rest)?;
            chunks += 1;
            Error::check_limit("chunks in the file", chunks, MAX_CHUNKS)?;
            let name = id.escape_ascii();
            if !children.is_empty() {
                return Err(malformed(format!("its {name} chunk has chunks inside it")));
            }
            let own_id = || word(content, 0).ok_or_else(|| malformed(format!("a {name} chunk is empty")));
            match id {
                b"nTRN" | b"nGRP" | b"nSHP" => outline.node_ids.push(own_id()?),
                b"LAYR" => outline.layer_ids.push(own_id()?),
                b"XYZI" => outline.models += 1,
                b"TDCZ" => packed_by_teardown = true,
                b"SIZE" if content.len() < 12 => return Err(malformed("a SIZE chunk is damaged")),
                b"RGBA" if content.len() % 4 != 0 => return Err(malformed("its palette is damaged")),
                _ => {}
            }
        }
        if packed_by_teardown {
            return Err(Error::unusable(
                "Teardown packed this file's shapes into its own TDCZ chunks; use the file that MagicaVoxel saved",
            ));
        }
        Ok(outline)
    }

    /// Refuses `data` if the parser dropped anything that decides where cells go.
    pub(super) fn check_complete(&self, data: &DotVoxData) -> Result<()> {
        let counts = [
            ("model", self.models, data.models.len()),
            ("scene node", self.node_ids.len(), data.scenes.len()),
            ("layer", self.layer_ids.len(), data.layers.len()),
        ];
        match counts.into_iter().find(|(_, present, parsed)| present != parsed) {
            Some((what, ..)) => Err(malformed(format!("a {what} is damaged"))),
            None => Ok(()),
        }
    }
}

fn next_chunk<'a>(rest: &mut &'a [u8]) -> Result<RawChunk<'a>> {
    let mut split = || {
        let header = rest.split_off(..12)?;
        let content = rest.split_off(..word(header, 1)? as usize)?;
        let children = rest.split_off(..word(header, 2)? as usize)?;
        Some(RawChunk { id: &header[..4], content, children })
    };
    split().ok_or_else(|| malformed("it is cut short"))
}

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes)
}
