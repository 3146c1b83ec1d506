//! Writes voxels as a version 2 schematic, which old and new WorldEdit both load.

use std::collections::BTreeMap;
use std::io::{BufWriter, IntoInnerError, Write};

use adit_world::blocks::AIR;
use adit_world::{Block, BlockId, CHUNK_SIZE, Chunk, ChunkPos, Form, Registry};
use fastnbt::{ByteArray, IntArray, SerOpts};
use flate2::Compression;
use flate2::write::GzEncoder;
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::nbt::MAX_UNPACKED_BYTES;
use super::{MAX_CELLS, own_names, stand_ins, versions};
use crate::census::Census;
use crate::{Error, Result, Voxels};

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    version: i32,
    data_version: i32,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: ByteArray,
    metadata: Metadata,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata {
    #[serde(skip_serializing_if = "Option::is_none")]
    adit: Option<Cells>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Cells {
    palette: BTreeMap<String, i32>,
    data: ByteArray,
}

/// Writes the tight box around the cells that are not air.
///
/// Imported blocks keep their names, and the file has the `DataVersion` that they came with; if they came with
/// several, the latest. Each of Adit's own becomes the Minecraft block most like it, and
/// is also noted in the metadata, from which [`read`](super::read) restores it. The same voxels give the same bytes.
///
/// # Errors
/// If all is air, the box has over 2^28 cells or a side over 65,535, it would unpack to over 1 GiB,
/// or `out` fails.
pub fn write<'a>(voxels: impl Into<Voxels<'a>>, out: impl Write) -> Result<()> {
    write_with_warnings(voxels, out).map(drop)
}

/// As [`write()`], with a warning if blocks have textures from a pack, which the file cannot hold.
///
/// # Errors
/// As [`write()`].
pub fn write_with_warnings<'a>(voxels: impl Into<Voxels<'a>>, out: impl Write) -> Result<Vec<String>> {
    let voxels = voxels.into();
    let census = voxels.census()?;
    let size = census.bounds.size();
    Error::check_limit("cells along one side of a schematic", size.max_element(), u16::MAX.into())?;
    Error::check_limit("cells in a schematic, air included", census.bounds.volume(), MAX_CELLS)?;

    let used: Vec<_> =
        [AIR].iter().chain(census.blocks.keys()).map(|&id| (id, voxels.registry().block(id))).collect();
    let version = data_version(&used);
    let names = |own_name: fn(&Block) -> String| {
        let name = |block: &Block| match stand_ins::is_foreign(block) {
            true => versions::updated(block.name(), block.source_version(), version).into_owned(),
            false => own_name(block),
        };
        used.iter().map(|&(id, block)| (id, name(block))).collect()
    };
    let mut encoders = vec![Encoder::new(names(stand_in), true)];
    if !used[1..].iter().all(|(_, block)| stand_ins::is_foreign(block)) {
        encoders.push(Encoder::new(names(own_names::name), false));
    }
    encode(&voxels, &census, &mut encoders)?;
    let bytes: usize = encoders.iter().map(Encoder::bytes).sum();
    Error::check_limit("bytes in a schematic before packing", bytes, MAX_UNPACKED_BYTES)?;

    let Cells { palette, data } = encoders.remove(0).finish();
    let schematic = Schematic {
        version: 2,
        data_version: version as i32,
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

    let has_textures =
        |block: &Block| block.is_defined() && block.style().is_some_and(|it| it.has_pictures());
    let textured = census.blocks.iter().filter(|&(&id, _)| has_textures(voxels.registry().block(id)));
    let cells: u64 = textured.map(|(_, cells)| cells).sum();
    let warning = format!("left out: the pack textures of {cells} of the blocks; a .blueprint keeps them");
    Ok(Vec::from_iter((cells > 0).then_some(warning)))
}

fn stand_in(block: &Block) -> String {
    stand_ins::name(&own_names::as_read(block))
}

/// The latest of the imported blocks' versions, or a later one if a stand-in needs it. `used` starts with air.
fn data_version(used: &[(BlockId, &Block)]) -> u32 {
    let blocks = || used[1..].iter().map(|(_, block)| block);
    let Some(source) = blocks().filter_map(|block| block.source_version()).max() else {
        return versions::V1_18_2;
    };
    let own = blocks().filter(|block| !stand_ins::is_foreign(block));
    own.map(|block| stand_ins::version(&stand_in(block))).fold(source, u32::max)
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
                let form = joined_form(voxels.registry(), block, cell.with_x(x), &chunks);
                encoders.iter_mut().for_each(|encoder| encoder.push(block, form));
            }
            cell.x = stop;
        }
    }
    Ok(())
}

/// `None` for a block that is the same whatever stands beside it.
#[inline]
fn joined_form(
    registry: &Registry,
    id: BlockId,
    cell: IVec3,
    chunks: &BTreeMap<ChunkPos, Chunk>,
) -> Option<Form> {
    let block = (id != AIR).then(|| registry.block(id)).filter(|block| block.is_shaped())?;
    let at = |cell| chunks.get(&ChunkPos::containing(cell)).map_or(AIR, |chunk| chunk.get(cell));
    Some(block.form(|step| registry.block(at(cell + step))))
}

struct Encoder {
    names: FxHashMap<BlockId, String>,
    /// Whether names say how their blocks meet their neighbours.
    states_joins: bool,
    palette: BTreeMap<String, i32>,
    /// By block, for those with one name.
    index_of: Vec<Option<i32>>,
    /// By block and the variant of its form.
    index_of_joined: FxHashMap<(BlockId, usize), i32>,
    data: Vec<i8>,
}

impl Encoder {
    fn new(names: FxHashMap<BlockId, String>, states_joins: bool) -> Self {
        let palette = [(names[&AIR].clone(), 0)].into();
        let (index_of, index_of_joined) = (vec![None; 1 << 16], FxHashMap::default());
        Self { names, states_joins, palette, index_of, index_of_joined, data: Vec::new() }
    }

    fn push(&mut self, block: BlockId, form: Option<Form>) {
        let Self { names, palette, .. } = self;
        let mut add = |name: String| {
            let next = palette.len() as i32;
            *palette.entry(name).or_insert(next)
        };
        let mut index = match form.filter(|_| self.states_joins) {
            Some(form) => {
                let entry = self.index_of_joined.entry((block, form.variant()));
                *entry.or_insert_with(|| add(stand_ins::with_joins(&names[&block], form)))
            }
            None => *self.index_of[usize::from(block)].get_or_insert_with(|| add(names[&block].clone())),
        };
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

    fn finish(self) -> Cells {
        Cells { palette: self.palette, data: ByteArray::new(self.data) }
    }
}
