//! The highest roof over each square metre, which is where sky light ends.
//!
//! A roof is a cell that light cannot enter from above: it is filled, or its upper face is closed.

use std::array;
use std::borrow::Cow;
use std::collections::BTreeSet;

use glam::{IVec2, IVec3};

use crate::{CHUNK_SIZE, CellBox, Chunk, ChunkPos, ClosedWays, Traffic, World, blocks};

/// What light takes for a chunk whose record is damaged.
const DAMAGED: Chunk = Chunk::uniform(blocks::STONE);

pub(super) fn read_chunk(world: &World, pos: ChunkPos) -> Cow<'_, Chunk> {
    match world.loaded(pos) {
        Some(chunk) => Cow::Borrowed(chunk),
        None => Cow::Owned(world.chunk(pos).unwrap_or(DAMAGED)),
    }
}

pub(super) fn closed_to_light(world: &World, pos: ChunkPos) -> ClosedWays {
    world.closed_ways(pos, Traffic::Light).unwrap_or_else(|_| {
        let mut ways = ClosedWays::default();
        ways.fill_all(DAMAGED.mask(|_| true));
        ways
    })
}

pub(super) fn column_of(pos: ChunkPos) -> IVec2 {
    IVec2::new(pos.x, pos.z)
}

/// Every cell of a column of chunks, from the bottom of the world to the top.
pub(super) fn column_cells(column: IVec2) -> CellBox {
    let cells = ChunkPos::new(column.x, 0, column.y).cells();
    CellBox::new(cells.min().with_y(CellBox::WORLD.min().y), cells.max().with_y(CellBox::WORLD.max().y))
}

/// The heights of one column of chunks, indexed `[z][x]`.
#[derive(Clone)]
pub(super) struct Heights(Box<[[i16; 32]; 32]>);

impl Heights {
    /// Stands for a column with nothing opaque in it.
    const NONE: i16 = i16::MIN;

    pub(super) fn of(world: &World, column: IVec2) -> Self {
        let mut heights = Self(Box::new([[Self::NONE; 32]; 32]));
        if ChunkPos::new(column.x, 0, column.y).is_in_world() {
            let generated = world.terrain().highest_opaque(column.x, column.y);
            for (height, generated) in heights.0.as_flattened_mut().iter_mut().zip(generated.iter().copied())
            {
                *height = generated.try_into().unwrap_or(Self::NONE);
            }
            heights.revise(world, altered_chunks(world, column_cells(column)));
        }
        heights
    }

    /// The height over a cell of the column, whatever its y.
    pub(super) fn at(&self, cell: IVec3) -> i32 {
        let local = cell & (CHUNK_SIZE - 1);
        self.0[local.z as usize][local.x as usize].into()
    }

    /// Catches up with a change of the block in `cell`. Gives the cells that gain or lose the open sky.
    pub(super) fn follow(&mut self, world: &World, cell: IVec3) -> Option<CellBox> {
        let old = self.at(cell);
        if cell.y < old {
            return None;
        }
        // Between the cell and the old roof there is none.
        let lowest = if cell.y == old { CellBox::WORLD.min().y } else { cell.y };
        let new = match highest_roof(world, cell, lowest) {
            Some(roof) => roof,
            None if cell.y == old => Self::NONE.into(),
            None => old,
        };
        let local = cell & (CHUNK_SIZE - 1);
        self.0[local.z as usize][local.x as usize] = new as i16;
        (new != old).then(|| CellBox::new(cell.with_y(old.min(new) + 1), cell))
    }

    /// Catches up with `world`, where only the `changed` chunks of this column are new.
    pub(super) fn revise(&mut self, world: &World, mut changed: BTreeSet<ChunkPos>) {
        while let Some(pos) = changed.pop_last() {
            let (bottom, top) = (pos.cells().min().y as i16, pos.cells().max().y as i16);
            let mut uncovered: [u32; 32] =
                array::from_fn(|z| (0..32).fold(0, |row, x| row | u32::from(self.0[z][x] <= top) << x));
            if uncovered == [0; 32] {
                return;
            }
            let ways = closed_to_light(world, pos);
            let roofs = [ways.filled(), ways.faces(1)];
            for index in (0..32 * 32).rev() {
                let row = roofs.iter().flatten().fold(0, |row, mask| row | mask.rows()[index]);
                let z = index % 32;
                bits(row & uncovered[z]).for_each(|x| self.0[z][x] = bottom + (index / 32) as i16);
                uncovered[z] &= !row;
            }
            // Where the top block is gone, the search goes on in the chunk below.
            let below = Some(pos.offset(IVec3::NEG_Y)).filter(|below| below.is_in_world());
            for (heights, row) in self.0.iter_mut().zip(uncovered) {
                for x in bits(row) {
                    if heights[x] >= bottom {
                        heights[x] = below.map_or(Self::NONE, |_| bottom - 1);
                        changed.extend(below);
                    }
                }
            }
        }
    }

    /// The box around the cells of `column` that are under open sky in only one of the two.
    pub(super) fn difference(&self, other: &Self, column: IVec2) -> Option<CellBox> {
        let cells = column_cells(column);
        let floor = CellBox::new(cells.min(), cells.max().with_y(cells.min().y));
        let spans = floor.cells().filter_map(|cell| {
            let (a, b) = (self.at(cell), other.at(cell));
            (a != b).then(|| CellBox::new(cell.with_y(a.min(b) + 1), cell.with_y(a.max(b))))
        });
        spans.reduce(CellBox::union)
    }
}

/// The height of the first roof from `cell` down to `lowest`.
fn highest_roof(world: &World, mut cell: IVec3, lowest: i32) -> Option<i32> {
    while cell.y >= lowest {
        let pos = ChunkPos::containing(cell);
        let (blocks, barriers) = (read_chunk(world, pos), world.thin_ways(pos, Traffic::Light));
        let is_roof = |&y: &i32| {
            let cell = cell.with_y(y);
            Traffic::Light.is_stopped_by(world.registry().block(blocks.get(cell)))
                || barriers.is_filled(cell)
                || barriers.is_face_closed(cell, 1)
        };
        if let Some(roof) = (pos.origin().y.max(lowest)..=cell.y).rev().find(is_roof) {
            return Some(roof);
        }
        cell.y = pos.origin().y - 1;
        // Where nothing is generated, the void between what was built need not be read.
        let is_loaded = world.loaded(ChunkPos::containing(cell)).is_some();
        if cell.y >= lowest && !is_loaded && world.terrain().height_range(pos.x, pos.z).is_none() {
            cell.y = altered_chunks(world, CellBox::new(cell.with_y(lowest), cell)).last()?.cells().max().y;
        }
    }
    None
}

/// The chunks of `cells`, which lie in one column, that may stop light otherwise than the terrain does.
fn altered_chunks(world: &World, cells: CellBox) -> BTreeSet<ChunkPos> {
    let mut chunks = BTreeSet::from_iter(world.barrier_chunks(cells));
    chunks.retain(|&pos| !world.barrier_ways(pos, Traffic::Light).is_empty());
    chunks.extend(world.touched_chunks(cells));
    if world.registry().has_shapes() {
        // The underside of a slab on the floor of a chunk is a face of the chunk below.
        let above = world.touched_chunks(cells.moved(IVec3::Y * CHUNK_SIZE));
        chunks.extend(above.into_iter().map(|pos| pos.offset(IVec3::NEG_Y)));
    }
    chunks
}

/// The places of the set bits.
pub(super) fn bits(mut row: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (row != 0).then(|| row.trailing_zeros() as usize);
        row &= row.wrapping_sub(1);
        place
    })
}
