//! Bit planes from a plain array of ids.

use adit_world::BlockId;
use glam::{IVec3, UVec3};

use super::compare::compare;
use super::finish::Names;
use super::planes::{Bits, Padded, Plane, Planes, Sheet, X, Y, vectors};
use super::source::Source;
use super::tile::Tile;
use crate::simd::{Row, Simd, Words};
use crate::table::Kinds;
use crate::{Pass, Volume};

const AIR: Row = [0; 32];

/// One chunk of a volume.
pub(super) struct ArrayChunk<'a> {
    volume: &'a Volume<'a>,
    origin: UVec3,
    tile: Tile<'a>,
}

impl<'a> ArrayChunk<'a> {
    /// `copy` is what [`Tile::copy_if_needed`] left.
    pub fn new(volume: &'a Volume<'a>, origin: UVec3, copy: &'a [BlockId]) -> Self {
        Self { volume, origin, tile: Tile::new(volume, origin, copy) }
    }

    /// Fills `planes`, one or two, from as many of `chunks`.
    #[inline(always)]
    pub fn scan<S: Simd>(simd: S, chunks: &[Self; 2], planes: &mut [Planes]) {
        compare(simd, &[chunks[0].tile, chunks[1].tile], planes);
        for (chunk, planes) in chunks.iter().zip(planes) {
            planes.has_clear =
                planes.layers != 0 && !chunk.volume.kinds.is_plain() && chunk.classify(simd, planes);
            chunk.surround(simd, &mut planes.opaque);
        }
    }

    /// Fills `drawn` with the blocks that the table does not call empty, and takes those that are not
    /// opaque out of `opaque`. Gives whether any is see-through or cut out.
    ///
    /// A cell that repeats the one below or the one before is of the same kind, so only the few
    /// others are looked up.
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, planes: &mut Planes) -> bool {
        let mut any_clear = simd.splat(0);
        for y in 0..32 {
            let mut cells = Sheet::zero(simd);
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let repeats = planes.same[X].load(simd, at) | planes.same[Y].load(simd, at);
                cells[z] = planes.opaque.load(simd, y, z, IVec3::ZERO) & !repeats;
            }
            let (novel, mut drawn, mut opaque) = (cells.rows(), [0; 32], [0; 32]);
            for z in Bits(cells.live_rows()) {
                let row = self.tile.row(y, z);
                for x in Bits(novel[z]) {
                    let pass = self.volume.kinds.get(row[x]).pass;
                    drawn[z] |= u32::from(pass.is_some()) << x;
                    opaque[z] |= u32::from(pass == Some(Pass::Opaque)) << x;
                }
            }
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let (same_x, same_y) = (planes.same[X].load(simd, at), planes.same[Y].load(simd, at));
                let drawn = simd.load(&drawn[z..]) | same_y & planes.drawn.before(simd, at, Y);
                let opaque = simd.load(&opaque[z..]) | same_y & planes.opaque.load(simd, y, z, IVec3::NEG_Y);
                let (drawn, opaque) = (spread(drawn, same_x), spread(opaque, same_x));
                planes.drawn.store(at, drawn);
                planes.opaque.store(y, z, opaque);
                any_clear = any_clear | drawn & !opaque;
            }
        }
        any_clear.any()
    }

    /// Reads the opacity of the rows above, below, north and south of the chunk.
    #[inline(always)]
    fn surround<S: Simd>(&self, simd: S, opaque: &mut Padded) {
        let [row_stride, layer_stride] = self.volume.strides();
        // How many of the chunk's cells along each axis are in the volume.
        let inside = (self.volume.size - self.origin).min(UVec3::splat(32));
        for side in [-1, 32] {
            let rows = self.opaque_rows(simd, IVec3::new(0, side, 0), row_stride, inside.x, inside.z);
            opaque.0[Padded::at(side, 0)..][..32].copy_from_slice(&rows);
            let rows = self.opaque_rows(simd, IVec3::new(0, 0, side), layer_stride, inside.x, inside.y);
            for (y, row) in (0..32).zip(rows) {
                opaque.0[Padded::at(y, side)] = row;
            }
            for z in [-1, 32] {
                opaque.0[Padded::at(side, z)] = match self.index(IVec3::new(0, side, z)) {
                    Some(index) => self.opaque_row(simd, index, inside.x),
                    None => 0,
                };
            }
        }
    }

    /// The opacity of `count` rows of `width` cells, which begin at `first` and every `stride` cells after.
    #[inline(always)]
    fn opaque_rows<S: Simd>(
        &self,
        simd: S,
        first: IVec3,
        stride: usize,
        width: u32,
        count: u32,
    ) -> [u32; 32] {
        let mut rows = [0; 32];
        let Some(first) = self.index(first) else { return rows };
        for (row, number) in rows.iter_mut().zip(0..count as usize) {
            *row = self.opaque_row(simd, first + number * stride, width);
        }
        rows
    }

    /// The opacity of `count` cells from `index` in the array.
    #[inline(always)]
    fn opaque_row<S: Simd>(&self, simd: S, index: usize, count: u32) -> u32 {
        let (cells, kinds) = (&self.volume.cells[index..], self.volume.kinds);
        let bits = match cells.first_chunk() {
            Some(row) if kinds.is_plain() => !simd.equal(row, &AIR),
            Some(row) => opaque_runs(row, !simd.repeats(row), kinds),
            None => opaque_runs(cells, u32::MAX >> (32 - count), kinds),
        };
        bits & u32::MAX >> (32 - count)
    }

    /// Where `cell` is in the array, if it is inside.
    #[inline(always)]
    fn index(&self, cell: IVec3) -> Option<usize> {
        let cell = self.origin.wrapping_add_signed(cell);
        cell.cmplt(self.volume.size).all().then(|| self.volume.index(cell))
    }
}

/// The opacity of a row, from the first cell of each run of one id.
fn opaque_runs(row: &[BlockId], firsts: u32, kinds: Kinds) -> u32 {
    Bits(firsts).fold(0, |bits, x| {
        let rest = u32::MAX << x;
        if kinds.is_opaque(row[x]) { bits | rest } else { bits & !rest }
    })
}

/// Copies each bit of `seeds` that begins a run along the whole run, where `repeats` has all the
/// cells of a run but its first. Adding one just after a seed sends a carry through the run, and
/// the bits that it flips are the run's.
#[inline(always)]
fn spread<W: Words>(seeds: W, repeats: W) -> W {
    let firsts = seeds & !repeats;
    firsts | repeats & !repeats.wrapping_add(firsts.shl(1))
}

impl Source for ArrayChunk<'_> {
    #[inline(always)]
    fn kinds(&self) -> Kinds<'_> {
        self.volume.kinds
    }

    #[inline(always)]
    fn block(&self, cell: IVec3) -> BlockId {
        self.index(cell).map_or(0, |index| self.volume.cells[index])
    }

    #[inline(always)]
    fn may_be_clear(&self, offset: IVec3) -> bool {
        self.index(offset.min(IVec3::ZERO) + 32 * offset.max(IVec3::ZERO)).is_some()
    }

    #[inline(always)]
    fn tile(&self) -> Option<Tile<'_>> {
        Some(self.tile)
    }

    #[inline(always)]
    fn names(&self) -> Option<Names<'_>> {
        None
    }
}
