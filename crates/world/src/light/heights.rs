//! The highest opaque cell over each square metre, which is where sky light ends.

use std::array;
use std::collections::BTreeSet;

use glam::{IVec2, IVec3};

use crate::{CHUNK_SIZE, CellBox, CellMask, Chunk, ChunkPos, World, blocks};

/// A chunk as light sees it: rock if its record is damaged.
pub(super) fn read_chunk(world: &World, pos: ChunkPos) -> Chunk {
    world.chunk(pos).unwrap_or_else(|_| Chunk::uniform(blocks::STONE))
}

pub(super) fn opaque_cells(world: &World, chunk: &Chunk) -> CellMask {
    chunk.mask(|id| world.registry().block(id).is_opaque())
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
            let touched = world.touched_chunks(column_cells(column)).into_iter().collect();
            heights.revise(world, touched);
        }
        heights
    }

    /// The height over a cell of the column, whatever its y.
    pub(super) fn at(&self, cell: IVec3) -> i32 {
        let local = cell & (CHUNK_SIZE - 1);
        self.0[local.z as usize][local.x as usize].into()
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
            let opaque = opaque_cells(world, &read_chunk(world, pos));
            for (index, row) in opaque.rows().iter().enumerate().rev() {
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

/// The places of the set bits.
fn bits(mut row: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (row != 0).then(|| row.trailing_zeros() as usize);
        row &= row.wrapping_sub(1);
        place
    })
}
