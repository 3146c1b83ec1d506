//! Reads a file into a model.

use std::collections::BTreeMap;

use adit_world::blocks::AIR;
use adit_world::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, CellBox, Chunk, ChunkPos, Model, cell_index};
use fastnbt::DeOpts;
use fastnbt::borrow::ByteArray;
use glam::{IVec3, ivec3};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{MAX_CELLS, looks, malformed, nbt, stand_ins};
use crate::{Error, Result};

/// Palette indices may have gaps, but they index a table.
const MAX_PALETTE_INDEX: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    /// Version 3 may wrap everything in this.
    #[serde(borrow)]
    schematic: Option<Box<Schematic<'a>>>,
    version: Option<i32>,
    width: Option<i32>,
    height: Option<i32>,
    length: Option<i32>,
    /// Versions 1 and 2.
    palette: Option<BTreeMap<String, i32>>,
    block_data: Option<ByteArray<'a>>,
    /// Version 3.
    blocks: Option<Cells<'a>>,
    metadata: Option<Metadata<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Cells<'a> {
    palette: BTreeMap<String, i32>,
    #[serde(borrow)]
    data: ByteArray<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata<'a> {
    /// Adit's own blocks, where the file proper has stand-ins for them.
    #[serde(borrow)]
    adit: Option<Cells<'a>>,
}

/// What marks MCEdit's format, which shares some field names.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct McEdit {
    materials: Option<IgnoredAny>,
}

/// Reads a schematic of version 1, 2 or 3, with its lowest corner at the origin.
///
/// Every block but the three kinds of air fills its cell and keeps its whole name, such as
/// `minecraft:oak_stairs[facing=east]`. Common ones get a built-in look or their usual colour, and the rest a
/// colour that depends only on the name. Entities, block entities and biomes are left out.
///
/// # Errors
/// If the file is damaged or all air, unpacks to over 1 GiB, nests over 512 levels deep, or has over 2^28 cells.
pub fn read(file: &[u8]) -> Result<Model> {
    let nbt = nbt::unpack(file)?;
    let root: Schematic = parse(&nbt).map_err(|cause| match parse(&nbt) {
        Ok(McEdit { materials: Some(_) }) => Error::unusable(
            "this is an MCEdit schematic with numbered blocks; load it in WorldEdit and save it again",
        ),
        _ => malformed(cause),
    })?;
    let schematic = match root.schematic {
        Some(inner) => *inner,
        None => root,
    };
    if let Some(version @ 4..) = schematic.version {
        return Err(Error::unusable(format!("this is version {version} of the format; 1 to 3 can be read")));
    }
    let (Some(width), Some(height), Some(length)) = (schematic.width, schematic.height, schematic.length)
    else {
        return Err(malformed("it lacks a Width, a Height or a Length"));
    };
    // The sides are unsigned, but NBT has only signed shorts.
    let size = ivec3(width, height, length).map(|side| if side < 0 { side & 0xffff } else { side });
    let volume = size.to_array().into_iter().fold(1_u64, |volume, side| volume.saturating_mul(side as u64));
    Error::check_limit("cells", volume, MAX_CELLS)?;
    Error::check_limit("cells along one side", size.max_element(), u16::MAX.into())?;
    let flat = schematic.palette.zip(schematic.block_data).map(|(palette, data)| Cells { palette, data });
    let Some(cells) = schematic.blocks.or(flat).filter(|_| volume > 0) else {
        return Err(Error::unusable("the schematic has no blocks"));
    };

    let own = schematic.metadata.and_then(|metadata| metadata.adit);
    let model = decode(own.filter(|own| is_current(own, &cells)).as_ref().unwrap_or(&cells), size)?;
    if model.chunks().len() == 0 {
        return Err(Error::unusable("the schematic holds only air"));
    }
    Ok(model)
}

/// By default `fastnbt` refuses an array of over 10^8 items. All lengths are known to fit the file by now.
fn parse<'a, T: Deserialize<'a>>(nbt: &'a [u8]) -> fastnbt::error::Result<T> {
    fastnbt::from_bytes_with_opts(nbt, DeOpts::new().max_seq_len(nbt.len()))
}

/// Whether Adit's own blocks still match their stand-ins. An editor may change those and keep the metadata.
fn is_current(own: &Cells, stand_ins: &Cells) -> bool {
    let mut model = Model::new();
    let Ok(blocks) = own.table(&mut model) else { return false };
    let expected =
        |id| stand_ins.palette.get(&*stand_ins::name(model.registry().block(id))).map(|&i| i as usize);
    let expected: Vec<_> = blocks.into_iter().map(|id| id.and_then(expected)).collect();
    own.indices().map(|index| expected.get(index).copied().flatten()).eq(stand_ins.indices().map(Some))
}

impl Cells<'_> {
    /// The block of each palette index, registered in `model`.
    fn table(&self, model: &mut Model) -> Result<Vec<Option<BlockId>>> {
        let mut table = Vec::new();
        for (name, &index) in &self.palette {
            let index = usize::try_from(index).map_err(|_| malformed("a palette index is negative"))?;
            Error::check_limit("palette entries", index + 1, MAX_PALETTE_INDEX)?;
            table.resize(table.len().max(index + 1), None);
            table[index] = Some(register(name, model)?);
        }
        Ok(table)
    }

    /// The varints of the data. One that is unfinished or too long comes out as `usize::MAX`.
    fn indices(&self) -> impl Iterator<Item = usize> {
        let mut bytes = self.data.iter().map(|byte| byte as u8);
        std::iter::from_fn(move || {
            let mut byte = bytes.next()?;
            let (mut index, mut shift) = (usize::from(byte & 0x7f), 7);
            while byte >= 0x80 {
                let Some(next) = bytes.next().filter(|_| shift < 28) else { return Some(usize::MAX) };
                byte = next;
                index |= usize::from(byte & 0x7f) << shift;
                shift += 7;
            }
            Some(index)
        })
    }
}

fn register(name: &str, model: &mut Model) -> Result<BlockId> {
    let block = stand_ins::own_block(name).or_else(|| looks::block(name));
    Ok(block.map_or(Ok(AIR), |block| model.register(block))?)
}

/// Works through one layer of chunks at a time, keeping only the rows that hold something.
fn decode(cells: &Cells, size: IVec3) -> Result<Model> {
    let mut model = Model::new();
    let blocks = cells.table(&mut model)?;
    let mut indices = cells.indices();
    for bottom in (0..size.y).step_by(CHUNK_SIZE as usize) {
        let top = (bottom + CHUNK_SIZE).min(size.y) - 1;
        let mut runs: BTreeMap<ChunkPos, Vec<Run>> = BTreeMap::new();
        for row in CellBox::new(ivec3(0, bottom, 0), (size - 1).with_y(top)).rows() {
            for start in (0..size.x).step_by(CHUNK_SIZE as usize) {
                let mut run = Run { start: cell_index(row.with_x(start)) as u16, blocks: [AIR; 32] };
                for block in run.blocks.iter_mut().take((size.x - start) as usize) {
                    let index = indices.next().ok_or_else(|| malformed("it has fewer blocks than cells"))?;
                    let known = blocks.get(index).copied().flatten();
                    *block = known.ok_or_else(|| malformed("it uses a block that is not in its palette"))?;
                }
                if run.blocks != [AIR; 32] {
                    runs.entry(ChunkPos::containing(row.with_x(start))).or_default().push(run);
                }
            }
        }
        for (pos, runs) in runs {
            let mut unpacked = [AIR; CHUNK_VOLUME];
            for run in runs {
                unpacked[usize::from(run.start)..][..run.blocks.len()].copy_from_slice(&run.blocks);
            }
            model.set_chunk(pos, Chunk::from_cells(&unpacked))?;
        }
    }
    Ok(model)
}

/// One row of a chunk.
struct Run {
    start: u16,
    blocks: [BlockId; CHUNK_SIZE as usize],
}
