//! Writes voxels as a version 2 schematic, which old and new WorldEdit both load.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufWriter, IntoInnerError, Write};

use adit_world::blocks::AIR;
use adit_world::{Block, BlockId, CHUNK_SIZE, ChunkPos};
use fastnbt::{ByteArray, IntArray, SerOpts};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::nbt::MAX_UNPACKED_BYTES;
use super::{MAX_CELLS, stand_ins};
use crate::census::Census;
use crate::{Error, Result, Voxels};

/// Minecraft 1.18.2, which has every stand-in.
const DATA_VERSION: i32 = 2975;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    version: i32,
    data_version: i32,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<Cow<'a, str>, i32>,
    block_data: ByteArray,
    metadata: Metadata<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    adit: Option<Cells<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Cells<'a> {
    palette: BTreeMap<Cow<'a, str>, i32>,
    data: ByteArray,
}

/// Writes the tight box around the cells that are not air.
///
/// Blocks with a namespace keep their names. Each of Adit's own becomes the Minecraft block most like it, and
/// is also noted in the metadata, from which [`read`](super::read) restores it. The same voxels give the same bytes.
///
/// # Errors
/// If all is air, the box has over 2^28 cells or a side over 65,535, it would unpack to over 1 GiB,
/// or `out` fails.
pub fn write<'a>(voxels: impl Into<Voxels<'a>>, out: impl Write) -> Result<()> {
    let voxels = voxels.into();
    let census = voxels.census()?;
    let size = census.bounds.size();
    Error::check_limit("cells along one side of a schematic", size.max_element(), u16::MAX.into())?;
    Error::check_limit("cells in a schematic, air included", census.bounds.volume(), MAX_CELLS)?;

    let used = || [AIR].into_iter().chain(census.blocks.keys().copied());
    let used = || used().map(|id| (id, voxels.registry().block(id)));
    let mut encoders = vec![Encoder::new(used(), stand_ins::name)];
    if !used().skip(1).all(|(_, block)| stand_ins::is_foreign(block)) {
        encoders.push(Encoder::new(used(), stand_ins::own_name));
    }
    encode(&voxels, &census, &mut encoders)?;
    let bytes: usize = encoders.iter().map(Encoder::bytes).sum();
    Error::check_limit("bytes in a schematic before packing", bytes, MAX_UNPACKED_BYTES)?;

    let Cells { palette, data } = encoders.remove(0).finish();
    let schematic = Schematic {
        version: 2,
        data_version: DATA_VERSION,
        width: size.x as i16,
        height: size.y as i16,
        length: size.z as i16,
        offset: IntArray::new(vec![0; 3]),
        palette_max: palette.len() as i32,
        palette,
        block_data: data,
        metadata: Metadata { adit: encoders.pop().map(Encoder::finish) },
    };
    let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
    fastnbt::to_writer_with_opts(&mut packed, &schematic, SerOpts::new().root_name("Schematic"))
        .map_err(std::io::Error::other)?;
    packed.into_inner().map_err(IntoInnerError::into_error)?.finish()?;
    Ok(())
}

/// Feeds the encoders every cell in the file's order, holding one layer of chunks at a time.
fn encode(voxels: &Voxels, census: &Census, encoders: &mut [Encoder]) -> Result<()> {
    let mut layers: BTreeMap<i32, Vec<ChunkPos>> = BTreeMap::new();
    for filled in &census.chunks {
        layers.entry(filled.pos.y).or_default().push(filled.pos);
    }
    let (mut held, mut chunks, mut done) = (None, BTreeMap::new(), 0);
    let end = census.bounds.max().x + 1;
    for mut cell in census.bounds.rows() {
        let layer = ChunkPos::containing(cell).y;
        if held.replace(layer) != Some(layer) {
            let positions = layers.remove(&layer).unwrap_or_default();
            chunks = positions.iter().copied().zip(voxels.chunks(&positions)?).collect();
            done += positions.len();
            voxels.report_after_census(done, census.chunks.len());
        }
        while cell.x < end {
            let pos = ChunkPos::containing(cell);
            let (chunk, stop) = (chunks.get(&pos), end.min(pos.origin().x + CHUNK_SIZE));
            for x in cell.x..stop {
                let block = chunk.map_or(AIR, |chunk| chunk.get(cell.with_x(x)));
                encoders.iter_mut().for_each(|encoder| encoder.push(block));
            }
            cell.x = stop;
        }
    }
    Ok(())
}

struct Encoder<'a> {
    palette: BTreeMap<Cow<'a, str>, i32>,
    index_of: Vec<i32>,
    data: Vec<i8>,
}

impl<'a> Encoder<'a> {
    fn new(used: impl Iterator<Item = (BlockId, &'a Block)>, name: fn(&Block) -> Cow<'_, str>) -> Self {
        let (mut palette, mut index_of) = (BTreeMap::new(), vec![0; 1 << 16]);
        for (id, block) in used {
            let next = palette.len() as i32;
            index_of[usize::from(id)] = *palette.entry(name(block)).or_insert(next);
        }
        Self { palette, index_of, data: Vec::new() }
    }

    fn push(&mut self, block: BlockId) {
        let mut index = self.index_of[usize::from(block)];
        while index >= 0x80 {
            self.data.push((index | 0x80) as i8);
            index >>= 7;
        }
        self.data.push(index as i8);
    }

    /// At least what it takes in the file, with room for the fields around it.
    fn bytes(&self) -> usize {
        let palette: usize = self.palette.keys().map(|name| 2 * name.len() + 8).sum();
        self.data.len() + palette + 256
    }

    fn finish(self) -> Cells<'a> {
        Cells { palette: self.palette, data: ByteArray::new(self.data) }
    }
}
