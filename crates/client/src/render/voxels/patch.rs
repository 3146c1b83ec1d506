//! Mends the vertices of a chunk after a small edit, in place of meshing it again.
//!
//! An edit can only change the faces of the cells that touch it. Those faces are cut out of the quads that
//! hold them, and found again one by one. The surface and its shading are the mesher's, in a few
//! more quads.

use adit_mesher::{Face, Pass};
use adit_world::{BlockId, CHUNK_SIZE, CellBox, ChunkPos, World, blocks};
use glam::{IVec3, UVec3};

use super::footprint::{Footprint, set_bits};
use super::liquid::{LiquidFaces, Liquids};
use super::packing::{PackedQuad, bounds, bury, cut, pack_cap, pack_cube_face, pack_plant};
use super::turf::is_turf;
use super::vertices::{ChunkVertices, group};
use crate::render::looks::Looks;

/// The widest edit that is patched, in cells.
const MAX_SIDE: i64 = 4;
/// The cells that touch an edit are shaded by those that touch them. A layer of those fits a `u64`.
const SIDE: usize = 8;
const LAYER: usize = SIDE * SIDE;
const STRIDES: IVec3 = IVec3::new(1, LAYER as i32, SIDE as i32);

/// The blocks round a small edit.
pub(super) struct Patch<'a> {
    looks: &'a Looks,
    /// The cells whose faces may have changed.
    cells: CellBox,
    /// Of those cells and the ones round them, by [`Self::index`].
    blocks: [BlockId; SIDE * LAYER],
    /// By layer, a bit for each of those that is not air, and for each that is opaque.
    filled: [u64; SIDE],
    opaque: [u64; SIDE],
}

/// Lists that are kept from one patch to the next for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The indices of the quads that go.
    replaced: Vec<usize>,
    additions: Vec<Addition>,
}

/// A quad that is to go into a run.
struct Addition {
    run: usize,
    quad: PackedQuad,
    footprint: Footprint,
}

impl Addition {
    fn new(run: usize, quad: PackedQuad, cells: CellBox) -> Self {
        Self { run, quad, footprint: Footprint::new(cells) }
    }
}

impl<'a> Patch<'a> {
    /// `None` if the edit is too large, or next to a chunk that is not loaded. From the `cutaway` up all is air.
    pub fn new(world: &World, looks: &'a Looks, cutaway: Option<i32>, edit: CellBox) -> Option<Self> {
        if edit.size().max_element() > MAX_SIDE {
            return None;
        }
        let mut patch = Self {
            looks,
            cells: edit.grown(1),
            blocks: [blocks::AIR; SIDE * LAYER],
            filled: [0; SIDE],
            opaque: [0; SIDE],
        };
        let window = edit.grown(2);
        for pos in window.chunks() {
            let (chunk, part) = (world.loaded(pos)?, window.intersection(pos.cells())?);
            let (min, max) = (part.min(), part.max());
            for y in min.y..cutaway.unwrap_or(i32::MAX).min(max.y + 1) {
                let (mut filled, mut opaque) = (0, 0);
                for z in min.z..max.z + 1 {
                    for x in min.x..max.x + 1 {
                        let cell = IVec3::new(x, y, z);
                        let (index, block) = (patch.index(cell), chunk.get(cell));
                        patch.blocks[index] = block;
                        filled |= u64::from(block != blocks::AIR) << (index % LAYER);
                        opaque |=
                            u64::from(looks.table().pass(block) == Some(Pass::Opaque)) << (index % LAYER);
                    }
                }
                let layer = (y - window.min().y) as usize;
                patch.filled[layer] |= filled;
                patch.opaque[layer] |= opaque;
            }
        }
        Some(patch)
    }

    /// Brings the `vertices` of the chunk at `pos` up to date with the edit.
    pub fn apply(&self, pos: ChunkPos, vertices: &mut ChunkVertices, scratch: &mut Scratch) {
        let Some(cells) = self.cells.intersection(pos.cells()) else { return };
        let (Scratch { replaced, additions }, local) = (scratch, cells.moved(-pos.origin()));
        if self.looks.registry().has_shapes() {
            vertices.shapes.remove(Footprint::new(local), replaced);
            self.add_shapes(cells, vertices);
        }
        Footprint::new(local).find_in(&vertices.footprints[..vertices.unshaped_count()], replaced);
        self.add_cells(cells, additions);
        if let Some(added) = bounds(additions.iter().map(|addition| &addition.quad)) {
            vertices.cover(added, vertices.quad_count() == 0);
        }
        self.add_caps(cells, vertices, additions);

        // From the back, since removing a quad moves only later ones.
        let mut run = group::CAPS;
        while let Some(index) = replaced.pop() {
            while index < vertices.runs.quads(run..run).start as usize {
                run -= 1;
            }
            for_each_part_outside(vertices.footprints[index].cells(), local, |part| {
                additions.push(Addition::new(run, cut(vertices.quads[index], part), part));
            });
            match additions.iter().rposition(|addition| addition.run == run) {
                Some(found) => {
                    let addition = additions.swap_remove(found);
                    vertices.quads[index] = addition.quad;
                    vertices.footprints[index] = addition.footprint;
                }
                None => vertices.remove(run, index),
            }
        }
        for Addition { run, quad, footprint } in additions.drain(..) {
            vertices.insert(run, quad, footprint);
        }
    }

    fn add_shapes(&self, cells: CellBox, vertices: &mut ChunkVertices) {
        for index in cells.cells().map(|cell| self.index(cell)) {
            if (self.filled[index / LAYER] & !self.opaque[index / LAYER]) >> (index % LAYER) & 1 != 0 {
                let was_empty = vertices.quad_count() == 0;
                let block_at = |offset| self.blocks[step(index, offset)];
                if let Some(bounds) = vertices.shapes.add_cell(self.local(index), block_at, self.looks) {
                    vertices.cover(bounds, was_empty);
                }
            }
        }
    }

    /// Adds the faces and the plants of `cells`, which lie in one chunk.
    fn add_cells(&self, cells: CellBox, additions: &mut Vec<Addition>) {
        let (first, size) = (self.index(cells.min()), cells.size());
        let row = ((1_u64 << size.x) - 1) << (first % LAYER);
        let area = (0..size.z as usize).fold(0, |area, z| area | row << (SIDE * z));
        for layer in first / LAYER..first / LAYER + size.y as usize {
            let (filled, opaque) = (self.filled[layer] & area, self.opaque[layer]);
            let (above, below) = (self.opaque[layer + 1], self.opaque[layer - 1]);
            // In the order of the faces, whether the cell in front is opaque.
            let hidden = [opaque >> 1, opaque << 1, above, below, opaque >> SIDE, opaque << SIDE];
            for (face, hidden) in Face::ALL.into_iter().zip(hidden) {
                for place in set_bits(filled & !hidden) {
                    self.add_face(layer * LAYER + place, face, additions);
                }
            }
            for index in set_bits(filled & !opaque).map(|place| layer * LAYER + place) {
                let (look, cell) = (self.looks.get(self.blocks[index]), self.local(index));
                if look.is_plant {
                    let sheets = pack_plant(cell.as_uvec3(), look);
                    additions.extend(sheets.map(|quad| Addition::new(group::PLANTS, quad, cell.into())));
                }
            }
        }
    }

    /// Adds a face that no opaque block hides, if it shows.
    fn add_face(&self, index: usize, face: Face, additions: &mut Vec<Addition>) {
        let (block, front) = (self.blocks[index], step(index, face.normal()));
        let run = match self.looks.table().pass(block) {
            None => return,
            Some(Pass::Opaque) => group::SOLID + face as usize,
            Some(_) if self.looks.are_joined(block, self.blocks[front]) => return,
            Some(Pass::CutOut) => group::CUT_OUT + face as usize,
            Some(_) => group::GLASS,
        };
        let (look, cell) = (self.looks.get(block), self.local(index));
        if look.liquid_height > 0 {
            let liquids = Liquids::new(|other| self.blocks[step(index, other - cell)], self.looks);
            liquids.pack(LiquidFaces { face, cells: cell.into(), block }, |quad, cells| {
                additions.push(Addition::new(group::WATER, quad, cells));
            });
        } else {
            let quad = pack_cube_face(face, corners(cell, face), self.occlusion(front, face), look);
            let is_buried = look.has_turf
                && face.axis() != 1
                && [block, self.blocks[index + LAYER]].into_iter().all(|id| is_turf(id, self.looks));
            additions.push(Addition::new(run, if is_buried { bury(quad, look) } else { quad }, cell.into()));
        }
    }

    /// As [`adit_mesher::Quad::occlusion`], for the face that looks into the cell at `front`.
    fn occlusion(&self, front: usize, face: Face) -> [u8; 4] {
        let [right, up] = face.tangents().map(|tangent| tangent.dot(STRIDES) as isize);
        let at = |offset: isize| u8::from(self.is_opaque(front.wrapping_add_signed(offset)));
        let corner = |along: isize, across: isize| {
            let sides = at(along) + at(across);
            sides + (at(along + across) | (sides / 2))
        };
        [corner(-right, -up), corner(right, -up), corner(right, up), corner(-right, up)]
    }

    /// Caps each side of the chunk that `cells` have opened. A cap that is no longer needed is inside
    /// blocks, and stays.
    fn add_caps(&self, cells: CellBox, vertices: &ChunkVertices, additions: &mut Vec<Addition>) {
        let chunk = ChunkPos::containing(cells.min()).cells();
        for (run, face) in (group::CAPS..).zip(Face::ALL) {
            let is_open = |side: CellBox| side.cells().any(|cell| !self.is_opaque(self.index(cell)));
            if vertices.runs.quads(run..run + 1).is_empty()
                && cells.intersection(chunk.moved(face.normal() * (CHUNK_SIZE - 1))).is_some_and(is_open)
            {
                additions.push(Addition { run, quad: pack_cap(face), footprint: Footprint::NONE });
            }
        }
    }

    fn is_opaque(&self, index: usize) -> bool {
        self.opaque[index / LAYER % SIDE] >> (index % LAYER) & 1 != 0
    }

    fn index(&self, cell: IVec3) -> usize {
        (cell - self.cells.min() + 1).dot(STRIDES) as usize
    }

    /// The cell at `index`, in the coordinates of its chunk.
    fn local(&self, index: usize) -> IVec3 {
        let offset =
            IVec3::from_array([index % SIDE, index / LAYER, index / SIDE % SIDE].map(|axis| axis as i32));
        (self.cells.min() - 1 + offset) & (CHUNK_SIZE - 1)
    }
}

/// The index of the cell at `offset` from the one at `index`.
fn step(index: usize, offset: IVec3) -> usize {
    index.wrapping_add_signed(offset.dot(STRIDES) as isize)
}

/// As [`adit_mesher::Quad::corners`], for one face of a cell.
fn corners(cell: IVec3, face: Face) -> [UVec3; 4] {
    let [right, up] = face.tangents();
    let first = cell + face.normal().max(IVec3::ZERO) - (right + up).min(IVec3::ZERO);
    [first, first + right, first + right + up, first + up].map(|corner| corner.as_uvec3())
}

/// Cuts what is left of `whole` without `hole`, which it meets, into boxes.
fn for_each_part_outside(whole: CellBox, hole: CellBox, mut visit: impl FnMut(CellBox)) {
    let (mut min, mut max) = (whole.min(), whole.max());
    for axis in 0..3 {
        if min[axis] < hole.min()[axis] {
            let mut end = max;
            end[axis] = hole.min()[axis] - 1;
            visit(CellBox::new(min, end));
            min[axis] = hole.min()[axis];
        }
        if max[axis] > hole.max()[axis] {
            let mut start = min;
            start[axis] = hole.max()[axis] + 1;
            visit(CellBox::new(start, max));
            max[axis] = hole.max()[axis];
        }
    }
}
