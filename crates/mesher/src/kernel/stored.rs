//! Bit planes from stored chunks, without unpacking them.
//!
//! A [`Chunk`] keeps each bit of its palette indices as a plane. Two cells are equal if they agree
//! in every plane, and a cell holds a given block if it agrees with that block's index, so both
//! questions are answered for hundreds of cells by a few operations on each plane.

use adit_world::{BlockId, Chunk, IndexPlane};
use glam::IVec3;

use super::finish::Names;
use super::planes::{Padded, Plane, Planes, Sheet, vectors};
use super::source::Source;
use super::tile::Tile;
use crate::simd::{Simd, Words};
use crate::table::{Entry, Kinds};
use crate::{Face, Neighborhood, Pass};

pub(super) struct StoredChunk<'a> {
    pub chunks: &'a Neighborhood<'a>,
    pub kinds: Kinds<'a>,
}

/// Some of the blocks of a palette.
#[derive(Clone, Copy)]
struct Selection<'a> {
    /// The indices of those in the selection, or of the others if they are fewer.
    slots: &'a [u16],
    /// All ones if `slots` has the others.
    invert: u32,
}

impl<'a> Selection<'a> {
    #[inline(always)]
    fn new(chunk: &Chunk, kinds: Kinds, slots: &'a mut Vec<u16>, test: impl Fn(Entry) -> bool) -> Self {
        let (palette, _) = chunk.index_planes();
        let inverted = 2 * palette.iter().filter(|&&id| test(kinds.get(id))).count() > palette.len();
        slots.clear();
        for (slot, &id) in palette.iter().enumerate() {
            if test(kinds.get(id)) != inverted {
                slots.push(slot as u16);
            }
        }
        Self { slots, invert: u32::from(inverted).wrapping_neg() }
    }

    /// Which cells of 32 rows hold a selected block. `planes` has those rows of each index plane.
    #[inline(always)]
    fn rows<'p, S: Simd>(
        self,
        simd: S,
        planes: impl Iterator<Item = &'p [u32; 32]> + Clone,
        out: &mut [u32],
    ) {
        let mut found = Sheet::zero(simd);
        for &slot in self.slots {
            let mut differs = Sheet::zero(simd);
            for (bit, rows) in planes.clone().enumerate() {
                let wanted = simd.splat((u32::from(slot) >> bit & 1).wrapping_neg());
                for z in vectors::<S::Words>() {
                    differs[z] = differs[z] | simd.load(&rows[z..]) ^ wanted;
                }
            }
            for z in vectors::<S::Words>() {
                found[z] = found[z] | !differs[z];
            }
        }
        for z in vectors::<S::Words>() {
            (found[z] ^ simd.splat(self.invert)).store(&mut out[z..]);
        }
    }

    #[inline(always)]
    fn layer<S: Simd>(self, simd: S, planes: &[IndexPlane], y: usize, out: &mut [u32]) {
        self.rows(simd, planes.iter().map(|plane| &plane.0[y & 31]), out);
    }

    /// The row `z` of every layer.
    #[inline(always)]
    fn slice<S: Simd>(self, simd: S, planes: &[IndexPlane], z: usize) -> [u32; 32] {
        let mut out = [self.invert; 32];
        if !self.slots.is_empty() {
            let mut gathered = [[0; 32]; 16];
            for (rows, plane) in gathered.iter_mut().zip(planes) {
                *rows = std::array::from_fn(|y| plane.0[y][z & 31]);
            }
            self.rows(simd, gathered[..planes.len()].iter(), &mut out);
        }
        out
    }

    #[inline(always)]
    fn row(self, planes: &[IndexPlane], y: usize, z: usize) -> u32 {
        let holds = |slot: u16| {
            let wanted = |bit: usize| (u32::from(slot) >> bit & 1).wrapping_neg();
            !planes
                .iter()
                .enumerate()
                .fold(0, |differs, (bit, plane)| differs | plane.0[y & 31][z & 31] ^ wanted(bit))
        };
        self.slots.iter().fold(0, |found, &slot| found | holds(slot)) ^ self.invert
    }
}

impl StoredChunk<'_> {
    /// False if the chunk is all empty, or all opaque and buried.
    #[inline(always)]
    pub fn may_have_faces(&self) -> bool {
        let is_buried = || Face::ALL.iter().all(|face| self.is_all_opaque(face.normal()));
        self.chunks.get(IVec3::ZERO).may_contain(|id| self.kinds.get(id).pass.is_some())
            && !(self.is_all_opaque(IVec3::ZERO) && is_buried())
    }

    /// Fills the planes of the centre, and the opacity of those to its west and east. The chunks that
    /// touch it only along an edge or at a corner are read only with `diagonals`.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, planes: &mut [Planes; 3], slots: &mut Vec<u16>, diagonals: bool) {
        for slot in 0..27 {
            let offset = IVec3::new(slot % 3, slot / 9, slot / 3 % 3) - 1;
            if diagonals || offset.length_squared() <= 1 {
                self.read_opacity(simd, offset, slots, &mut planes[slot as usize % 3].opaque);
            }
        }
        let [_, planes, _] = planes;
        let center = self.chunks.get(IVec3::ZERO);
        let (_, indices) = center.index_planes();
        planes.has_clear = self.may_be_clear(IVec3::ZERO);
        planes.layers = 0;
        let drawn = Selection::new(center, self.kinds, slots, |entry| entry.pass.is_some());
        for y in 0..32 {
            let layer = if planes.has_clear {
                drawn.layer(simd, indices, y, planes.drawn.layer_mut(y));
                planes.drawn.layer(simd, y)
            } else {
                planes.opaque.layer(simd, y)
            };
            planes.layers |= u32::from(layer.any()) << y;
        }
        compare(simd, indices, &mut planes.same);
    }

    #[inline(always)]
    fn is_all_opaque(&self, offset: IVec3) -> bool {
        !self.chunks.get(offset).may_contain(|id| !self.kinds.is_opaque(id))
    }

    /// Writes the opacity of those rows of the chunk at `offset` that lie in or touch the centre.
    #[inline(always)]
    fn read_opacity<S: Simd>(&self, simd: S, offset: IVec3, slots: &mut Vec<u16>, opaque: &mut Padded) {
        let chunk = self.chunks.get(offset);
        let selection = Selection::new(chunk, self.kinds, slots, |entry| entry.pass == Some(Pass::Opaque));
        let (_, planes) = chunk.index_planes();
        let out = &mut opaque.0;
        // The coordinate, seen from the centre, of the nearest cells of a neighbour.
        let nearest = |offset: i32| if offset < 0 { -1 } else { 32 };
        let (y, z) = (nearest(offset.y), nearest(offset.z));
        match (offset.y, offset.z) {
            (_, 0) => {
                for y in if offset.y == 0 { 0..32 } else { y..y + 1 } {
                    selection.layer(simd, planes, y as usize, &mut out[Padded::at(y, 0)..]);
                }
            }
            (0, _) => {
                for (y, row) in (0..).zip(selection.slice(simd, planes, z as usize)) {
                    out[Padded::at(y, z)] = row;
                }
            }
            _ => out[Padded::at(y, z)] = selection.row(planes, y as usize, z as usize),
        }
    }
}

/// Finds the cells that agree, in every index plane, with the cell before them.
#[inline(always)]
fn compare<S: Simd>(simd: S, indices: &[IndexPlane], same: &mut [Plane; 3]) {
    let [same_x, same_y, same_z] = same;
    for y in 0..32 {
        for z in vectors::<S::Words>() {
            let [mut along_x, mut along_y, mut along_z] = [simd.splat(1), simd.splat(0), simd.splat(0)];
            // Along z each row is compared with the next, and the result stored one row on, except at
            // the very end: this way no read falls outside the plane.
            let row = y * 32 + z;
            let first = row.min(1023 - S::Words::LANES);
            for plane in indices {
                let rows = plane.0.as_flattened();
                let own = simd.load(&rows[row..]);
                along_x = along_x | own ^ own.shl(1);
                along_y = along_y | own ^ simd.load(&rows[row.saturating_sub(32)..]);
                along_z = along_z | simd.load(&rows[first..]) ^ simd.load(&rows[first + 1..]);
            }
            same_x.store(Plane::at(y, z), !along_x);
            same_y.store(Plane::at(y, z), !along_y);
            same_z.store(Plane::at(0, first + 1), !along_z);
        }
    }
    same_y.layer_mut(0).fill(0);
    (0..32).for_each(|y| same_z.0[Plane::at(y, 0)] = 0);
}

impl Source for StoredChunk<'_> {
    #[inline(always)]
    fn kinds(&self) -> Kinds<'_> {
        self.kinds
    }

    #[inline(always)]
    fn block(&self, cell: IVec3) -> BlockId {
        self.chunks.get(cell >> 5).get(cell)
    }

    #[inline(always)]
    fn may_be_clear(&self, offset: IVec3) -> bool {
        self.chunks.get(offset).may_contain(|id| self.kinds.get(id).is_clear())
    }

    #[inline(always)]
    fn tile(&self) -> Option<Tile<'_>> {
        None
    }

    #[inline(always)]
    fn names(&self) -> Option<Names<'_>> {
        Some(self.chunks.get(IVec3::ZERO).index_planes())
    }
}
