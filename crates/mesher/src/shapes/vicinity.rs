//! The blocks that touch a chunk's shaped ones, read once into a form that is quick to ask.

use std::ops::Range;

use adit_world::blocks::AIR;
use adit_world::{BlockId, CHUNK_SIZE, CellMask, Chunk, Registry};
use glam::{IVec3, ivec3};

use crate::Neighborhood;

/// A chunk with one layer of cells round it.
const SIDE: usize = CHUNK_SIZE as usize + 2;
const LAYER: usize = SIDE * SIDE;

/// Bit `x + 1` of `[y + 1][z + 1]` stands for the cell (x, y, z).
type Rows = [[u64; SIDE]; SIDE];

/// It is right only for the shaped cells that it was last read for, and the 26 round each.
#[derive(Debug)]
pub(super) struct Vicinity {
    blocks: Box<[BlockId; SIDE * LAYER]>,
    opaque: Box<Rows>,
}

impl Vicinity {
    pub fn new() -> Self {
        Self { blocks: Box::new([AIR; _]), opaque: Box::new([[0; _]; _]) }
    }

    pub fn read(&mut self, chunks: &Neighborhood, shaped: &CellMask, registry: &Registry) {
        let (centre, wanted) = (chunks.get(IVec3::ZERO), grown(shaped));
        centre.unpack_rows(&mut *self.blocks, |row| {
            let (y, z) = (row / 32 + 1, row % 32 + 1);
            (wanted[y][z] != 0).then_some(1 + SIDE * z + LAYER * y)
        });
        self.opaque.as_flattened_mut().fill(0);
        let opaque = centre.mask(|id| registry.block(id).is_opaque());
        for (padded, layer) in self.opaque[1..].iter_mut().zip(opaque.rows().as_chunks::<32>().0) {
            for (padded, &row) in padded[1..].iter_mut().zip(layer) {
                *padded = u64::from(row) << 1;
            }
        }
        for offset in (0..27).map(|slot| ivec3(slot % 3, slot / 9, slot / 3 % 3) - 1) {
            if offset != IVec3::ZERO {
                self.read_padding(chunks.get(offset), offset, &wanted, registry);
            }
        }
    }

    /// Reads the `wanted` cells that belong to the `chunk` at `offset`.
    fn read_padding(&mut self, chunk: &Chunk, offset: IVec3, wanted: &Rows, registry: &Registry) {
        let [along_x, along_y, along_z] = offset.to_array().map(part);
        let columns = (1 << along_x.end) - (1 << along_x.start);
        let uniform = chunk.as_uniform().filter(|&id| !registry.block(id).is_opaque());
        for y in along_y {
            for z in along_z.clone() {
                if let Some(id) = uniform {
                    self.blocks[SIDE * z + LAYER * y..][along_x.clone()].fill(id);
                    continue;
                }
                let mut rest = wanted[y][z] & columns;
                while rest != 0 {
                    let x = rest.trailing_zeros() as usize;
                    rest &= rest - 1;
                    let id = chunk.get(ivec3(x as i32, y as i32, z as i32) - 1);
                    self.blocks[x + SIDE * z + LAYER * y] = id;
                    if id != AIR {
                        self.opaque[y][z] |= u64::from(registry.block(id).is_opaque()) << x;
                    }
                }
            }
        }
    }

    /// The block at a cell whose coordinates are from -1 to 32.
    pub fn block(&self, cell: IVec3) -> BlockId {
        self.blocks[(cell + 1).dot(ivec3(1, LAYER as i32, SIDE as i32)) as usize]
    }

    /// The block at a cell of the chunk, and those beyond its faces, in the order of [`Face::ALL`](crate::Face::ALL).
    #[inline(always)]
    pub fn block_and_neighbours(&self, x: usize, y: usize, z: usize) -> (BlockId, [BlockId; 6]) {
        // The remainders spare the checks of the indices.
        let at = x % 32 + 1 + SIDE * (z % 32 + 1) + LAYER * (y % 32 + 1);
        let b = &self.blocks;
        (b[at], [b[at + 1], b[at - 1], b[at + LAYER], b[at - LAYER], b[at + SIDE], b[at - SIDE]])
    }

    /// The opaque cubes in the nine rows round the chunk's row at `y` and `z`, with z running fastest.
    #[inline]
    pub fn opaque_rows(&self, y: usize, z: usize) -> [u64; 9] {
        std::array::from_fn(|row| self.opaque[y + row / 3][z + row % 3])
    }
}

/// The padded coordinates, along one axis, of the chunk at `offset`.
fn part(offset: i32) -> Range<usize> {
    match offset {
        -1 => 0..1,
        0 => 1..SIDE - 1,
        _ => SIDE - 1..SIDE,
    }
}

/// `cells`, and the 26 round each.
fn grown(cells: &CellMask) -> Rows {
    let mut grown = [[0; SIDE]; SIDE];
    for (y, layer) in cells.rows().as_chunks::<32>().0.iter().enumerate() {
        if *layer == [0; 32] {
            continue;
        }
        let mut wide = [0; SIDE + 2];
        for (wide, &row) in wide[2..].iter_mut().zip(layer) {
            let row = u64::from(row);
            *wide = row | row << 1 | row << 2;
        }
        for target in &mut grown[y..y + 3] {
            for (z, row) in target.iter_mut().enumerate() {
                *row |= wide[z] | wide[z + 1] | wide[z + 2];
            }
        }
    }
    grown
}
