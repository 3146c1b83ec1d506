//! Mends the vertices of a chunk after a small edit, in place of meshing it again.
//!
//! An edit can only change the faces of the cells that touch it. Those faces are cut out of the quads that
//! hold them, and found again one by one. The surface and its shading are exactly the mesher's, in a few
//! more quads.

use adit_mesher::{Face, Pass};
use adit_world::{BlockId, CHUNK_SIZE, CellBox, ChunkPos, World, blocks};
use glam::{IVec3, UVec3};

use super::footprint::Footprint;
use super::packing::{PackedQuad, bounds, cut, pack_cap, pack_cube_face, pack_plant};
use super::vertices::{ChunkVertices, group};
use crate::render::looks::Looks;

/// The widest edit that is patched, in cells.
const MAX_SIDE: i64 = 4;
/// The cells that touch an edit are shaded by those that touch them.
const SIDE: i32 = MAX_SIDE as i32 + 4;
const STRIDES: IVec3 = IVec3::new(1, SIDE * SIDE, SIDE);
const VOLUME: usize = SIDE.pow(3) as usize;

/// The blocks round a small edit.
pub(super) struct Patch<'a> {
    looks: &'a Looks,
    /// The cells whose faces may have changed.
    cells: CellBox,
    /// Of those cells and the ones round them, by [`Self::index`].
    blocks: [BlockId; VOLUME],
    opaque: [bool; VOLUME],
}

/// A quad that is to go into a run.
struct Addition {
    run: usize,
    quad: PackedQuad,
    footprint: Footprint,
}

impl<'a> Patch<'a> {
    /// `None` if the edit is too large, or next to a chunk that is not loaded. From the `cutaway` up all is air.
    pub fn new(world: &World, looks: &'a Looks, cutaway: Option<i32>, edit: CellBox) -> Option<Self> {
        if edit.size().max_element() > MAX_SIDE {
            return None;
        }
        let mut patch =
            Self { looks, cells: edit.grown(1), blocks: [blocks::AIR; VOLUME], opaque: [false; VOLUME] };
        let window = edit.grown(2);
        for pos in window.chunks() {
            let (chunk, part) = (world.loaded(pos)?, window.intersection(pos.cells())?);
            let (min, max) = (part.min(), part.max());
            for y in min.y..cutaway.unwrap_or(i32::MAX).min(max.y + 1) {
                for z in min.z..max.z + 1 {
                    for x in min.x..max.x + 1 {
                        let cell = IVec3::new(x, y, z);
                        let (index, block) = (patch.index(cell), chunk.get(cell));
                        patch.blocks[index] = block;
                        patch.opaque[index] = looks.table().pass(block) == Some(Pass::Opaque);
                    }
                }
            }
        }
        Some(patch)
    }

    /// Brings the `vertices` of the chunk at `pos` up to date with the edit. False, with nothing changed, if
    /// it must be meshed again: a liquid is involved, or patches have cut it into too many quads.
    pub fn apply(&self, pos: ChunkPos, vertices: &mut ChunkVertices) -> bool {
        let Some(cells) = self.cells.intersection(pos.cells()) else { return true };
        let local = cells.moved(-pos.origin());
        let replaced = Footprint::new(local).find_in(&vertices.footprints[..vertices.quad_count()]);
        let mut additions = Vec::with_capacity(48);
        if vertices.is_worn()
            || replaced.iter().any(|&index| vertices.runs.holding(index) == group::WATER)
            || !cells.cells().all(|cell| self.add_cell(cell, &mut additions))
        {
            return false;
        }
        if let Some(added) = bounds(additions.iter().map(|addition| &addition.quad)) {
            vertices.cover(added);
        }
        for &index in &replaced {
            let (run, quad) = (vertices.runs.holding(index), vertices.quads[index]);
            for_each_part_outside(vertices.footprints[index].cells(), local, |part| {
                additions.push(Addition { run, quad: cut(quad, part), footprint: Footprint::new(part) });
            });
        }
        self.add_caps(cells, vertices, &mut additions);

        // From the back, since removing a quad moves only later ones.
        for &index in replaced.iter().rev() {
            let run = vertices.runs.holding(index);
            match additions.iter().rposition(|addition| addition.run == run) {
                Some(found) => {
                    let addition = additions.swap_remove(found);
                    vertices.quads[index] = addition.quad;
                    vertices.footprints[index] = addition.footprint;
                }
                None => vertices.remove(run, index),
            }
        }
        for Addition { run, quad, footprint } in additions {
            vertices.insert(run, quad, footprint);
        }
        true
    }

    /// Adds the faces or the plant of a cell. False if it holds a liquid.
    fn add_cell(&self, cell: IVec3, additions: &mut Vec<Addition>) -> bool {
        let index = self.index(cell);
        let block = self.blocks[index];
        if block == blocks::AIR {
            return true;
        }
        let (look, local) = (self.looks.get(block), cell & (CHUNK_SIZE - 1));
        let footprint = Footprint::new(local.into());
        if look.liquid_height > 0 {
            return false;
        } else if look.is_plant {
            let sheets = pack_plant(local.as_uvec3(), look);
            additions.extend(sheets.map(|quad| Addition { run: group::PLANTS, quad, footprint }));
        }
        let Some(pass) = self.looks.table().pass(block) else { return true };
        for face in Face::ALL {
            let front = step(index, face.normal());
            if self.opaque[front] || pass != Pass::Opaque && self.looks.are_joined(block, self.blocks[front])
            {
                continue;
            }
            let run = match pass {
                Pass::Opaque => group::SOLID + face as usize,
                Pass::CutOut => group::CUT_OUT + face as usize,
                _ => group::GLASS,
            };
            let quad = pack_cube_face(face, corners(local, face), self.occlusion(front, face), look);
            additions.push(Addition { run, quad, footprint });
        }
        true
    }

    /// As [`adit_mesher::Quad::occlusion`], for the face that looks into the cell at `front`.
    fn occlusion(&self, front: usize, face: Face) -> [u8; 4] {
        let [right, up] = face.tangents();
        [(-right, -up), (right, -up), (right, up), (-right, up)].map(|(along, across)| {
            let [side, other_side, corner] =
                [along, across, along + across].map(|offset| u8::from(self.opaque[step(front, offset)]));
            if side + other_side == 2 { 3 } else { side + other_side + corner }
        })
    }

    /// Caps each side of the chunk that `cells` have opened. A cap that is no longer needed is inside
    /// blocks, and stays.
    fn add_caps(&self, cells: CellBox, vertices: &ChunkVertices, additions: &mut Vec<Addition>) {
        let chunk = ChunkPos::containing(cells.min()).cells();
        for (run, face) in (group::CAPS..).zip(Face::ALL) {
            let is_open = |side: CellBox| side.cells().any(|cell| !self.opaque[self.index(cell)]);
            if vertices.runs.quads(run..run + 1).is_empty()
                && cells.intersection(chunk.moved(face.normal() * (CHUNK_SIZE - 1))).is_some_and(is_open)
            {
                additions.push(Addition { run, quad: pack_cap(face), footprint: Footprint::NONE });
            }
        }
    }

    fn index(&self, cell: IVec3) -> usize {
        (cell - self.cells.min() + 1).dot(STRIDES) as usize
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
