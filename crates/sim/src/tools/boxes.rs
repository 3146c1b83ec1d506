//! Walls round a box, a hollow in it, and clearing what a move leaves.

use adit_world::blocks::AIR;
use adit_world::{BlockId, CellBox, Chunk, ChunkPos, Patch, World, cell_index};
use glam::{IVec3, ivec3};

use crate::Result;

pub(crate) fn walls(world: &mut World, cells: CellBox, block: BlockId) -> Result<Patch> {
    let (min, max) = (cells.min(), cells.max());
    let is_wall = |cell: IVec3| cell.x == min.x || cell.x == max.x || cell.z == min.z || cell.z == max.z;
    let has_wall = |part: CellBox| is_wall(part.min()) || is_wall(part.max());
    fill_cells(world, cells, block, has_wall, is_wall)
}

/// Clears the cubes that have only cubes of the box within `thickness` cells, diagonals included.
pub(crate) fn hollow(world: &mut World, cells: CellBox, thickness: usize) -> Result<Patch> {
    let [width, height, depth] = cells.size().to_array().map(|length| length as usize);
    if width.min(height).min(depth) <= 2 * thickness {
        return Ok(Patch::default());
    }
    let strides = ivec3(1, (width * depth) as i32, width as i32);
    let index = |cell: IVec3| (cell - cells.min()).dot(strides) as usize;
    let mut is_inner = vec![false; width * height * depth];
    for pos in cells.chunks() {
        let cubes = world.chunk(pos)?.mask(|id| world.registry().block(id).is_cube());
        for cell in cells.intersection(pos.cells()).into_iter().flat_map(CellBox::cells) {
            is_inner[index(cell)] = cubes.contains(cell);
        }
    }
    for (stride, length) in [(1, width), (width, depth), (width * depth, height)] {
        for sheet in is_inner.chunks_mut(stride * length) {
            for start in 0..stride {
                erode_line(&mut sheet[start..], stride, length, thickness);
            }
        }
    }
    fill_cells(world, cells, AIR, |_| true, |cell| is_inner[index(cell)])
}

/// Takes `margin` cells off both ends of each run of true ones.
fn erode_line(cells: &mut [bool], stride: usize, length: usize, margin: usize) {
    let mut run = 0;
    for step in 0..length + margin {
        run = if step < length && cells[step * stride] { run + 1 } else { 0 };
        if step >= margin {
            cells[(step - margin) * stride] = run > 2 * margin;
        }
    }
}

/// Clears what stands in the laneways of a box.
pub(crate) fn clear_carved(world: &mut World, cells: CellBox) -> Result<Patch> {
    let before = world.clone();
    let carved = |cell| before.carved_cells(ChunkPos::containing(cell));
    let is_carved = |cell| carved(cell).is_some_and(|carved| carved.contains(cell));
    fill_cells(world, cells, AIR, |part| carved(part.min()).is_some(), is_carved)
}

/// Clears the cells of a box that are not in `spared`.
pub(crate) fn clear_outside(world: &mut World, cells: CellBox, spared: CellBox) -> Result<Patch> {
    fill_cells(world, cells, AIR, |part| spared.union(part) != spared, |cell| !spared.contains(cell))
}

/// Sets the cells of a box that are chosen. `may_choose` is asked first, about the box's part in each chunk.
fn fill_cells(
    world: &mut World,
    cells: CellBox,
    block: BlockId,
    may_choose: impl Fn(CellBox) -> bool,
    is_chosen: impl Fn(IVec3) -> bool + Sync,
) -> Result<Patch> {
    let part = |pos: ChunkPos| cells.intersection(pos.cells());
    let chunks: Vec<_> = cells.chunks().filter(|&pos| part(pos).is_some_and(&may_choose)).collect();
    Ok(world.repaint(&chunks, |pos, chunk| {
        if chunk.as_uniform() == Some(block) {
            return None;
        }
        let mut blocks = chunk.to_cells();
        for cell in part(pos)?.cells().filter(|&cell| is_chosen(cell)) {
            blocks[cell_index(cell)] = block;
        }
        Some(Chunk::from_cells(&blocks))
    })?)
}
