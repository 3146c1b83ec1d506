//! Bit planes from stored chunks, without unpacking them.
//!
//! A [`Chunk`](adit_world::Chunk) keeps each bit of its palette indices as a plane. Two cells are equal if
//! they agree in every plane, and [`selection`](super::selection) finds those that are opaque or drawn.

use adit_world::{BlockId, IndexPlane};
use glam::{IVec3, UVec3};

use super::cull::Unburied;
use super::planes::{Bits, Opaque, Padded, Plane, Planes, Y, span, vectors};
use super::selection::{Layers, Selection, for_planes};
use super::source::{Nibbles, Source};
use super::transpose::swap_blocks;
use crate::simd::{Job, Simd, Words, table};
use crate::table::{Entry, Kinds};
use crate::{Face, Neighborhood, Pass};

pub(super) struct StoredChunk<'a> {
    pub chunks: &'a Neighborhood<'a>,
    pub kinds: Kinds<'a>,
}

/// Working memory for a scan.
pub(super) struct Room {
    slots: Vec<u16>,
    slices: [[u32; 32]; 16],
    pub nibbles: Nibbles,
}

impl Room {
    pub const EMPTY: Self = Self { slots: Vec::new(), slices: [[0; 32]; 16], nibbles: Nibbles::ZERO };
}

/// Fills the planes of the centre, and the opacity of the cells around it as far as its faces need it.
pub(super) struct Scan<'a> {
    pub chunk: &'a StoredChunk<'a>,
    pub planes: &'a mut Planes,
    /// West and east.
    pub sides: &'a mut [Padded; 2],
    pub room: &'a mut Room,
    /// Whether the chunks that touch it only along an edge or at a corner are read.
    pub diagonals: bool,
}

impl Job for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { chunk, planes, sides: [west, east], room, diagonals } = self;
        let center = chunk.chunks.get(IVec3::ZERO);
        // Those that share a face come first.
        let around = &AROUND[..if diagonals { 26 } else { 6 }];
        for &offset in around {
            simd.prefetch(chunk.chunks.get(offset).index_planes().0.as_ptr());
        }
        planes.begin(UVec3::splat(32));
        chunk.read_opacity(simd, IVec3::ZERO, u32::MAX, room, &mut planes.opaque);
        planes.has_clear = chunk.may_be_clear(IVec3::ZERO);
        if planes.has_clear {
            chunk.select(simd, |entry| entry.pass.is_some(), room, &mut planes.drawn);
            planes.has_inner_faces = center.may_contain(|id| chunk.kinds.get(id).inner_faces);
            if planes.has_inner_faces {
                chunk.select(simd, |entry| entry.inner_faces, room, &mut planes.inner_faces);
            }
        }
        let mut layers = 0;
        for y in 0..32 {
            let drawn =
                if planes.has_clear { planes.drawn.layer(simd, y) } else { planes.opaque.layer(simd, y) };
            layers |= u32::from(drawn.any()) << y;
        }

        let near = if diagonals { layers | layers << 1 | layers >> 1 } else { layers };
        for &offset in around {
            let is_needed = match offset.y {
                -1 => layers & 1 != 0,
                1 => layers >> 31 != 0,
                _ => true,
            };
            if is_needed {
                let opaque = match offset.x {
                    -1 => &mut *west,
                    1 => &mut *east,
                    _ => &mut planes.opaque,
                };
                chunk.read_opacity(simd, offset, near, room, opaque);
            }
        }
        planes.layers = layers;
        planes.layers =
            simd.isa().run(Unburied { planes, opaque: Opaque { west, center: &planes.opaque, east } });

        // Culling clear blocks looks one layer up.
        let layers = planes.layers | if planes.has_clear { planes.layers << 1 } else { 0 };
        let (_, indices) = center.index_planes();
        for_planes!(indices => compare(simd, indices, layers, &mut planes.same, &mut room.nibbles));
    }
}

/// The offsets of a chunk's neighbours, the nearest first.
static AROUND: [IVec3; 26] = {
    let (mut offsets, mut count, mut entry) = ([IVec3::ZERO; 26], 0, 0);
    while entry < 3 * 27 {
        let (distance, [x, y, z]) = (1 + entry / 27, [entry % 3 - 1, entry / 3 % 3 - 1, entry / 9 % 3 - 1]);
        if x * x + y * y + z * z == distance {
            offsets[count] = IVec3::new(x, y, z);
            count += 1;
        }
        entry += 1;
    }
    offsets
};

impl StoredChunk<'_> {
    /// False if the chunk is all empty, or all opaque and buried.
    #[inline(always)]
    pub fn may_have_faces(&self) -> bool {
        let is_buried = || Face::ALL.iter().all(|face| self.is_all_opaque(face.normal()));
        self.chunks.get(IVec3::ZERO).may_contain(|id| self.kinds.get(id).pass.is_some())
            && !(self.is_all_opaque(IVec3::ZERO) && is_buried())
    }

    #[inline(always)]
    fn is_all_opaque(&self, offset: IVec3) -> bool {
        !self.chunks.get(offset).may_contain(|id| !self.kinds.is_opaque(id))
    }

    #[inline(always)]
    fn may_be_clear(&self, offset: IVec3) -> bool {
        !self.kinds.is_plain() && self.chunks.get(offset).may_contain(|id| self.kinds.get(id).is_clear())
    }

    /// Writes the cells of the centre that pass `test`.
    #[inline(always)]
    fn select<S: Simd>(&self, simd: S, test: impl Fn(Entry) -> bool, room: &mut Room, cells: &mut Plane) {
        let selection = Selection::new(self.chunks.get(IVec3::ZERO), self.kinds, &mut room.slots, test);
        simd.isa().run(Layers::<32> { selection, layers: 0..32, out: cells.rows_mut() });
    }

    /// Writes the opacity of those rows of the chunk at `offset` that lie in or touch the centre. Of the
    /// centre's own layers, only `layers` matter.
    #[inline(always)]
    fn read_opacity<S: Simd>(
        &self,
        simd: S,
        offset: IVec3,
        layers: u32,
        room: &mut Room,
        opaque: &mut Padded,
    ) {
        let is_opaque = |entry: Entry| entry.pass == Some(Pass::Opaque);
        let selection = Selection::new(self.chunks.get(offset), self.kinds, &mut room.slots, is_opaque);
        // The coordinate, seen from the centre, of the nearest cells of a neighbour.
        let nearest = |offset: i32| if offset < 0 { -1 } else { 32 };
        let (y, z) = (nearest(offset.y), nearest(offset.z));
        match (offset.y, offset.z) {
            (_, 0) => {
                let own = y as usize % 32;
                let (first, layers) =
                    if offset.y == 0 { (span(layers).start as i32, span(layers)) } else { (y, own..own + 1) };
                let out = &mut opaque.0[Padded::at(first, 0)..];
                simd.isa().run(Layers::<{ Padded::LAYER }> { selection, layers, out });
            }
            (0, _) => {
                let rows = selection.slice(simd, z as usize, &mut room.slices);
                let words = opaque.0[Padded::at(0, z)..].as_chunks_mut::<{ Padded::LAYER }>().0;
                for (words, row) in words[..32].iter_mut().zip(rows) {
                    words[0] = row;
                }
            }
            _ => opaque.0[Padded::at(y, z)] = selection.row(y as usize, z as usize),
        }
    }
}

/// Finds the cells of `layers` that agree, in every index plane, with the cell before them, and makes
/// their nibbles.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    indices: &[IndexPlane],
    layers: u32,
    same: &mut [Plane; 3],
    nibbles: &mut Nibbles,
) {
    const FIRST_ROW: [u32; 32] = table!(z in 32 => -((z == 0) as i32));
    for y in Bits(layers) {
        for z in vectors::<S::Words>() {
            let mut differs = [simd.splat(1), simd.splat(0), simd.load(&FIRST_ROW[z..])];
            for plane in indices {
                let (rows, below) = (&plane.0[y], &plane.0[y.wrapping_sub(1) % 32]);
                let own = simd.load(&rows[z..]);
                let behind = if z == 0 { own.following(own) } else { simd.load(&rows[z - 1..]) };
                for (differs, before) in differs.iter_mut().zip([own.shl(1), simd.load(&below[z..]), behind])
                {
                    *differs = *differs | own ^ before;
                }
            }
            for (same, &differs) in same.iter_mut().zip(&differs) {
                same.store(Plane::at(y, z), !differs);
            }
            if Nibbles::cover(indices) > 0 {
                let mut words = [simd.splat(0); 4];
                for (word, plane) in words.iter_mut().zip(indices) {
                    *word = simd.load(&plane.0[y][z..]);
                }
                swap_blocks(simd, &mut words, 1, 1);
                swap_blocks(simd, &mut words, 2, 2);
                for (rows, word) in nibbles.0.iter_mut().zip(words) {
                    word.store(&mut rows[32 * y + z..]);
                }
            }
        }
    }
    same[Y].layer_mut(0).fill(0);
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
    fn may_be_clear_beyond(&self, side: Face) -> bool {
        self.may_be_clear(side.normal())
    }
}
