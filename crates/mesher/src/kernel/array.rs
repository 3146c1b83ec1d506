//! Bit planes from a plain array of ids.

use adit_world::BlockId;
use glam::IVec3;

use super::border;
use super::compare::Comparer;
use super::planes::{Bits, Padded, Plane, Planes, Sheet, X, Y, low_bits, vectors};
use super::source::{Ids, Source};
use super::tile::Tile;
use crate::cell::Cell;
use crate::simd::{Job, Simd, Words};
use crate::table::Kinds;
use crate::{Face, Pass};

/// One chunk of a volume.
#[derive(Clone, Copy)]
pub(super) struct ArrayChunk<'a, C> {
    pub tile: Tile<'a, C>,
    pub kinds: Kinds<'a>,
}

/// Fills the planes of one or two chunks that are neighbours along x. They are read a layer of each at a
/// time, because they share cache lines.
pub(super) struct Scan<'a, C> {
    pub chunks: &'a [ArrayChunk<'a, C>],
    pub planes: &'a mut [Planes],
    pub comparers: &'a mut [Comparer; 2],
    /// For the opacity of the cells west of the first chunk and east of the last, where no chunk has it.
    pub sides: [Option<&'a mut Padded>; 2],
    /// Whether the cells that touch a chunk only along an edge or at a corner matter.
    pub diagonals: bool,
}

impl<C: Cell> Job for Scan<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { chunks, planes, comparers, mut sides, diagonals } = self;
        // For each side, its chunk and its x there.
        let outer = [(0, -1), (chunks.len() - 1, 32)];
        for (chunk, planes) in chunks.iter().zip(&mut *planes) {
            planes.begin(chunk.tile.size);
        }
        for y in 0..chunks[0].tile.size.y.min(32) as usize {
            for ((chunk, planes), comparer) in chunks.iter().zip(&mut *planes).zip(&mut *comparers) {
                comparer.compare_layer(simd, &chunk.tile, y, planes);
            }
            // While the layer is in the nearest cache.
            for (side, &(number, x)) in sides.iter_mut().zip(&outer) {
                if let Some(side) = side
                    && (diagonals || planes[number].layers >> y & 1 != 0)
                {
                    border::read_column(&chunks[number].tile, x, y as i32, side);
                }
            }
        }
        for (side, &(number, x)) in sides.iter_mut().zip(&outer) {
            let (Some(side), ArrayChunk { tile, kinds }) = (side, &chunks[number]) else { continue };
            let layers = if diagonals { low_bits(tile.size.y) } else { planes[number].layers };
            border::finish_columns(*kinds, Bits(layers).map(|y| y as i32), side);
            if diagonals {
                border::read_diagonals(tile, *kinds, x, side);
            }
        }
        for (chunk, planes) in chunks.iter().zip(planes) {
            planes.same[Y].layer_mut(0).fill(0);
            if chunk.tile.size.x < 32 && !chunk.tile.has(IVec3::X * chunk.tile.size.x as i32) {
                chunk.trim(simd, planes);
            }
            if planes.layers != 0 && !chunk.kinds.is_plain() {
                chunk.classify(simd, planes);
            }
            border::read_rows(simd, &chunk.tile, chunk.kinds, diagonals, planes);
        }
    }
}

impl<C: Cell> ArrayChunk<'_, C> {
    #[inline(always)]
    pub fn ids(&self) -> Ids<'_> {
        let array = self.tile.array;
        Ids::Array(C::cells(&array.cells[self.tile.first..]), array.layout.strides)
    }

    /// Clears the opacity of what was read beyond the end of the array's rows.
    #[inline(always)]
    fn trim<S: Simd>(&self, simd: S, planes: &mut Planes) {
        let read = simd.splat(self.tile.read_bits());
        for y in 0..self.tile.size.y as usize {
            for z in vectors::<S::Words>() {
                planes.opaque.store(y, z, planes.opaque.load(simd, y, z, IVec3::ZERO) & read);
            }
        }
    }

    /// Fills `drawn` with the blocks that the table does not call empty, and takes those that are not
    /// opaque out of `opaque`.
    ///
    /// A cell that repeats the one below or the one before is of the same kind, so only the few
    /// others are looked up.
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, planes: &mut Planes) {
        let read = simd.splat(self.tile.read_bits());
        let (mut any_clear, mut any_inner) = (simd.splat(0), simd.splat(0));
        for y in 0..self.tile.size.y as usize {
            let mut cells = Sheet::zero(simd);
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let repeats = planes.same[X].load(simd, at) | planes.same[Y].load(simd, at);
                cells[z] = planes.opaque.load(simd, y, z, IVec3::ZERO) & read & !repeats;
            }
            let (layer, novel) = (self.tile.layer(y), cells.rows());
            let [mut drawn, mut opaque, mut inner] = [[0; 32]; 3];
            for z in Bits(cells.live_rows() & low_bits(self.tile.size.z)) {
                let row = layer.row(z);
                for x in Bits(novel[z]) {
                    let entry = self.kinds.get(row[x].into());
                    drawn[z] |= u32::from(entry.pass.is_some()) << x;
                    opaque[z] |= u32::from(entry.pass == Some(Pass::Opaque)) << x;
                    inner[z] |= u32::from(entry.inner_faces) << x;
                }
            }
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let same_x = planes.same[X].load(simd, at) & read;
                let same_y = planes.same[Y].load(simd, at);
                let drawn = simd.load(&drawn[z..]) | same_y & planes.drawn.before(simd, at, Y);
                let opaque = simd.load(&opaque[z..]) | same_y & planes.opaque.load(simd, y, z, IVec3::NEG_Y);
                let inner = simd.load(&inner[z..]) | same_y & planes.inner_faces.before(simd, at, Y);
                let (drawn, opaque, inner) =
                    (spread(drawn, same_x), spread(opaque, same_x), spread(inner, same_x));
                planes.drawn.store(at, drawn);
                planes.opaque.store(y, z, opaque);
                planes.inner_faces.store(at, inner);
                any_clear = any_clear | drawn & !opaque;
                any_inner = any_inner | inner;
            }
        }
        planes.has_clear = any_clear.any();
        planes.has_inner_faces = any_inner.any();
    }
}

/// Copies each bit of `seeds` that begins a run along the whole run, where `repeats` has all the
/// cells of a run but its first. Adding one just after a seed sends a carry through the run, and
/// the bits that it flips are the run's.
#[inline(always)]
fn spread<W: Words>(seeds: W, repeats: W) -> W {
    let firsts = seeds & !repeats;
    firsts | repeats & !repeats.wrapping_add(firsts.shl(1))
}

impl<C: Cell> Source for ArrayChunk<'_, C> {
    #[inline(always)]
    fn kinds(&self) -> Kinds<'_> {
        self.kinds
    }

    #[inline(always)]
    fn block(&self, cell: IVec3) -> BlockId {
        self.tile.get(cell)
    }

    #[inline(always)]
    fn may_be_clear_beyond(&self, side: Face) -> bool {
        let normal = side.normal();
        self.tile.has(if side.is_positive() { normal * self.tile.size.as_ivec3() } else { normal })
    }
}
