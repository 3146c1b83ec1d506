//! Writes voxels as a scene of models of at most 256 cells a side.
//!
//! `dot_vox` can write too, but only from memory, and its bytes differ from run to run.

use std::collections::BTreeMap;
use std::io::{self, Write};

use adit_world::blocks::AIR;
use adit_world::{CellBox, ChunkPos, cell_index};
use glam::{I64Vec3, IVec3};

use super::glow;
use super::palette::{Color, Palette};
use crate::census::{Census, Filled};
use crate::{Result, Voxels};

const CHUNKS_PER_MODEL: i32 = 8;
/// MagicaVoxel renders what lies within 1,000 cells of the origin, and above the ground.
const WORLD_WIDTH: i64 = 2000;
const WORLD_HEIGHT: i64 = 1000;
const CHUNK_HEADER_BYTES: u64 = 12;

/// The chunks that make one model of the file.
struct Tile {
    chunks: Vec<ChunkPos>,
    bounds: CellBox,
    cells: u32,
}

/// Writes every cell that is not air in its block's colour and with its glow, centred over the origin. Streams.
///
/// Over 255 colours are reduced to 255. The same voxels give the same bytes. Gives a warning if they are more
/// than MagicaVoxel's world holds; the file is complete all the same.
///
/// # Errors
/// If all is air, there are more than 2^28 cells, or `out` fails.
pub fn write<'a>(voxels: impl Into<Voxels<'a>>, mut out: impl Write) -> Result<Vec<String>> {
    let voxels = voxels.into();
    let census = voxels.census()?;
    let cells: u64 = census.blocks.values().sum();
    let tiles = tiles(&census);
    let (palette, index_of) = palette(&voxels, &census);

    let mut tail = scene_graph(&tiles, census.bounds);
    let mut colors: Vec<u8> = palette.iter().flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect();
    colors.resize(256 * 4, 0);
    push_chunk(&mut tail, b"RGBA", &colors);
    for (index, color) in (1..).zip(&palette).filter(|(_, color)| color[3] >= 17) {
        let properties = glow::properties(color[3] / 17);
        let mut material = words([index, properties.len() as i32]);
        for (key, value) in &properties {
            material.extend([text(key), text(value)].concat());
        }
        push_chunk(&mut tail, b"MATL", &material);
    }

    let model_bytes = tiles.len() as u64 * (2 * CHUNK_HEADER_BYTES + 12 + 4) + 4 * cells;
    out.write_all(b"VOX ")?;
    out.write_all(&150_u32.to_le_bytes())?;
    out.write_all(b"MAIN")?;
    out.write_all(&words([0, (model_bytes + tail.len() as u64) as i32]))?;
    let mut chunks_done = 0;
    for tile in &tiles {
        write_model_header(tile, &mut out)?;
        for (pos, chunk) in tile.chunks.iter().zip(voxels.chunks(&tile.chunks)?) {
            let blocks = chunk.to_cells();
            let (min, max) = (tile.bounds.min(), tile.bounds.max());
            let mut bytes = Vec::new();
            for cell in pos.cells().intersection(tile.bounds).into_iter().flat_map(CellBox::cells) {
                let block = blocks[cell_index(cell)];
                if block != AIR {
                    let at = [cell.x - min.x, max.z - cell.z, cell.y - min.y].map(|along| along as u8);
                    bytes.extend([at[0], at[1], at[2], index_of[usize::from(block)]]);
                }
            }
            out.write_all(&bytes)?;
        }
        chunks_done += tile.chunks.len();
        voxels.report_after_census(chunks_done, census.chunks.len());
    }
    out.write_all(&tail)?;
    Ok(size_warning(census.bounds).into_iter().collect())
}

fn size_warning(bounds: CellBox) -> Option<String> {
    let I64Vec3 { x, y, z } = bounds.size();
    (x.max(z) > WORLD_WIDTH || y > WORLD_HEIGHT).then(|| {
        format!(
            "it is {x} by {z} cells and {y} high, but MagicaVoxel's world is {WORLD_WIDTH} by {WORLD_WIDTH} and \
             {WORLD_HEIGHT} high, so that program will not show all of it; export a smaller box for it"
        )
    })
}

fn tiles(census: &Census) -> Vec<Tile> {
    let first = IVec3::from(ChunkPos::containing(census.bounds.min()));
    let mut tiles = BTreeMap::new();
    for &Filled { pos, bounds, cells } in &census.chunks {
        let key = ChunkPos::from((IVec3::from(pos) - first) / CHUNKS_PER_MODEL);
        let tile = tiles.entry(key).or_insert(Tile { chunks: Vec::new(), bounds, cells: 0 });
        tile.chunks.push(pos);
        tile.bounds = tile.bounds.union(bounds);
        tile.cells += cells;
    }
    tiles.into_values().collect()
}

/// The file's colours, and the index of each block id among them.
fn palette(voxels: &Voxels, census: &Census) -> (Vec<Color>, Vec<u8>) {
    let color = |id| {
        let block = voxels.registry().block(id);
        let [r, g, b] = block.color();
        [r, g, b, block.emission() * 17]
    };
    let mut cells = BTreeMap::new();
    for (&id, count) in &census.blocks {
        *cells.entry(color(id)).or_default() += count;
    }
    let palette = Palette::fitting(cells);
    let mut index_of = vec![0; 1 << 16];
    for &id in census.blocks.keys() {
        index_of[usize::from(id)] = palette.index_of[&color(id)];
    }
    (palette.colors, index_of)
}

fn write_model_header(tile: &Tile, out: &mut impl Write) -> io::Result<()> {
    let size = tile.bounds.size().as_ivec3();
    let mut header = Vec::new();
    push_chunk(&mut header, b"SIZE", &words([size.x, size.z, size.y]));
    header.extend(b"XYZI");
    header.extend(words([4 + 4 * tile.cells as i32, 0, tile.cells as i32]));
    out.write_all(&header)
}

/// A root transform and a group, with a transform and a shape for each tile.
fn scene_graph(tiles: &[Tile], whole: CellBox) -> Vec<u8> {
    let mut origin = whole.min().as_i64vec3() + whole.size() / 2;
    // Stand on the ground, unless the top would then be out of the world when it is read again.
    origin.y = i64::from(whole.min().y.max(whole.max().y - CellBox::WORLD.max().y));
    let transform_id = |tile: usize| 2 + 2 * tile as i32;

    let mut graph = Vec::new();
    push_chunk(&mut graph, b"nTRN", &words([0, 0, 1, -1, -1, 1, 0]));
    let children = (0..tiles.len()).map(transform_id);
    push_chunk(&mut graph, b"nGRP", &words([1, 0, tiles.len() as i32].into_iter().chain(children)));
    for (index, tile) in tiles.iter().enumerate() {
        let (min, size) = (tile.bounds.min().as_i64vec3() - origin, tile.bounds.size());
        let centre = I64Vec3::new(min.x, -min.z - size.z, min.y) + I64Vec3::new(size.x, size.z, size.y) / 2;
        let id = transform_id(index);
        let mut transform = words([id, 0, id + 1, -1, 0, 1, 1]);
        transform.extend([text("_t"), text(&format!("{} {} {}", centre.x, centre.y, centre.z))].concat());
        push_chunk(&mut graph, b"nTRN", &transform);
        push_chunk(&mut graph, b"nSHP", &words([id + 1, 0, 1, index as i32, 0]));
    }
    push_chunk(&mut graph, b"LAYR", &words([0, 0, -1]));
    graph
}

fn push_chunk(bytes: &mut Vec<u8>, id: &[u8; 4], content: &[u8]) {
    bytes.extend(id);
    bytes.extend(words([content.len() as i32, 0]));
    bytes.extend(content);
}

fn text(text: &str) -> Vec<u8> {
    [words([text.len() as i32]), text.into()].concat()
}

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}
