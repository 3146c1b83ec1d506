//! Bit planes from a plain array of ids.

use adit_world::BlockId;
use glam::{IVec3, UVec3};

use super::planes::{Bits, Opaque, Plane, Planes, X, Y, vectors};
use super::source::{Content, Source};
use crate::simd::{Row, Simd, Words};
use crate::table::Kinds;
use crate::{Pass, Quad, Volume};

const AIR: Row = [0; 32];

/// A whole chunk inside a volume.
pub(super) struct ArrayChunk<'a> {
    volume: Volume<'a>,
    origin: UVec3,
}

impl<'a> ArrayChunk<'a> {
    /// A chunk that the volume cuts short is completed with air, in `copy`.
    pub fn new(volume: &Volume<'a>, origin: UVec3, copy: &'a mut Vec<BlockId>) -> Self {
        if (origin + 32).cmple(volume.size).all() {
            return Self { volume: *volume, origin };
        }
        // The cells around it come along, on the sides where there are any.
        let from = origin.saturating_sub(UVec3::ONE);
        let taken = (origin + 33).min(volume.size) - from;
        let size = taken.max(origin - from + 32);
        copy.clear();
        copy.resize(size.element_product() as usize, 0);
        let layers = copy.chunks_exact_mut((size.x * size.z) as usize);
        for (y, layer) in (0..taken.y).zip(layers) {
            for (z, row) in (0..taken.z).zip(layer.chunks_exact_mut(size.x as usize)) {
                let cells = &volume.cells[volume.index(from + UVec3::new(0, y, z))..];
                row[..taken.x as usize].copy_from_slice(&cells[..taken.x as usize]);
            }
        }
        Self { volume: Volume { cells: copy, size, kinds: volume.kinds }, origin: origin - from }
    }

    /// Where `cell` is in the array, if it is inside.
    #[inline(always)]
    fn index(&self, cell: IVec3) -> Option<usize> {
        let cell = self.origin.wrapping_add_signed(cell);
        cell.cmplt(self.volume.size).all().then(|| self.volume.index(cell))
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &'a Row {
        self.volume.cells[index..].first_chunk().expect("a whole row")
    }

    /// Compares each cell with air and with the three cells before it. Gives the layers that are not all air.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, planes: &mut Planes) -> u32 {
        let [row_stride, layer_stride] = self.volume.strides();
        let [same_x, same_y, same_z] = &mut planes.same;
        let first = self.volume.index(self.origin);
        for y in 0..32 {
            let start = first + y * layer_stride;
            let down = if y == 0 { 0 } else { layer_stride };
            let mut behind = &AIR;
            for z in 0..32 {
                let (index, at) = (start + z * row_stride, Plane::at(y, z));
                let row = self.row(index);
                let bits = [
                    simd.equal(row, &AIR),
                    simd.repeats(row),
                    simd.equal(row, self.row(index - down)),
                    simd.equal(row, behind),
                ];
                [planes.drawn.0[at], same_x.0[at], same_y.0[at], same_z.0[at]] = bits;
                behind = row;
            }
            same_z.0[Plane::at(y, 0)] = 0;
        }
        same_y.layer_mut(0).fill(0);

        // So far `drawn` has the air: inverting whole vectors is cheaper than a row at a time.
        let mut layers = 0;
        for y in 0..32 {
            let mut any = simd.splat(0);
            for z in vectors::<S>() {
                let filled = !planes.drawn.load(simd, Plane::at(y, z));
                planes.drawn.store(Plane::at(y, z), filled);
                filled.store(&mut planes.opaque.0[1][Opaque::at(y as i32, z as i32)..]);
                any = any | filled;
            }
            layers |= u32::from(any.any()) << y;
        }
        layers
    }

    /// Takes the blocks that the table calls empty out of `drawn`, and those that are not opaque
    /// out of `opaque`. Gives whether any is see-through or cut out.
    ///
    /// A cell that repeats the one below or the one before is of the same kind, so only the few
    /// others are looked up.
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, planes: &mut Planes) -> bool {
        let first = self.volume.index(self.origin);
        let [row_stride, layer_stride] = self.volume.strides();
        let mut any_clear = simd.splat(0);
        for y in 0..32 {
            let mut novel = [0; 32];
            let mut settled = 0;
            for z in vectors::<S>() {
                let at = Plane::at(y, z);
                let repeats = planes.same[X].load(simd, at) | planes.same[Y].load(simd, at);
                let cells = planes.drawn.load(simd, at) & !repeats;
                cells.store(&mut novel[z..]);
                settled |= cells.zero_lanes() << z;
            }
            let (mut drawn, mut opaque) = ([0; 32], [0; 32]);
            for z in Bits(!settled) {
                let row = self.row(first + y * layer_stride + z * row_stride);
                for x in Bits(novel[z]) {
                    let pass = self.volume.kinds.get(row[x]).pass;
                    drawn[z] |= u32::from(pass.is_some()) << x;
                    opaque[z] |= u32::from(pass == Some(Pass::Opaque)) << x;
                }
            }
            for z in vectors::<S>() {
                let at = Plane::at(y, z);
                let (same_x, same_y) = (planes.same[X].load(simd, at), planes.same[Y].load(simd, at));
                let drawn = simd.load(&drawn[z..]) | same_y & planes.drawn.before(simd, at, Y);
                let opaque = simd.load(&opaque[z..]) | same_y & planes.opaque.load(simd, y, z, IVec3::NEG_Y);
                let (drawn, opaque) = (spread(drawn, same_x), spread(opaque, same_x));
                planes.drawn.store(at, drawn);
                opaque.store(&mut planes.opaque.0[1][Opaque::at(y as i32, z as i32)..]);
                any_clear = any_clear | drawn & !opaque;
            }
        }
        any_clear.any()
    }

    /// Reads the opacity of the cells around the chunk, next to `layers` at least.
    #[inline(always)]
    fn surround<S: Simd>(&self, simd: S, opaque: &mut Opaque, layers: u32, diagonals: bool) {
        let [west, center, east] = &mut opaque.0;
        for y in -1..=32 {
            let inside = (0..32).contains(&y);
            // With diagonals a layer also shades those above and below it.
            let reach = if diagonals || !inside { 0b111 } else { 0b010 };
            if u64::from(layers) << 2 >> (y + 1) & reach == 0 {
                continue;
            }
            if !inside {
                for z in 0..32 {
                    center[Opaque::at(y, z)] = self.opaque_row(simd, y, z);
                }
            }
            if inside || diagonals {
                center[Opaque::at(y, -1)] = self.opaque_row(simd, y, -1);
                center[Opaque::at(y, 32)] = self.opaque_row(simd, y, 32);
                self.opaque_column(-1, y, &mut west[Opaque::at(y, -1)..][..34], diagonals);
                self.opaque_column(32, y, &mut east[Opaque::at(y, -1)..][..34], diagonals);
            }
        }
    }

    #[inline(always)]
    fn opaque_row<S: Simd>(&self, simd: S, y: i32, z: i32) -> u32 {
        let Some(index) = self.index(IVec3::new(0, y, z)) else { return 0 };
        let row = self.row(index);
        if self.volume.kinds.is_plain() {
            return !simd.equal(row, &AIR);
        }
        // Each run of one id is looked up once, and flips the bits from there on if it differs.
        let mut bits = 0;
        for x in Bits(!simd.repeats(row)) {
            let rest = u32::MAX << x;
            bits = bits & !rest | if self.volume.kinds.is_opaque(row[x]) { rest } else { 0 };
        }
        bits
    }

    /// Fills each word of `out`, for z from -1 to 32, with the opacity of the cell (x, y, z).
    #[inline(always)]
    fn opaque_column(&self, x: i32, y: i32, out: &mut [u32], ends: bool) {
        let Some(index) = self.index(IVec3::new(x, y, 0)) else { return out.fill(0) };
        let (kinds, [stride, _]) = (self.volume.kinds, self.volume.strides());
        let cells = &self.volume.cells[index..];
        let word = |opaque: bool| u32::from(opaque).wrapping_neg();
        if kinds.is_plain() {
            (0..32).for_each(|z| out[z + 1] = word(cells[z * stride] != 0));
        } else {
            (0..32).for_each(|z| out[z + 1] = word(kinds.is_opaque(cells[z * stride])));
        }
        if ends {
            out[0] = word(kinds.is_opaque(self.block(IVec3::new(x, y, -1))));
            out[33] = word(kinds.is_opaque(self.block(IVec3::new(x, y, 32))));
        }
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

impl Source for ArrayChunk<'_> {
    #[inline(always)]
    fn kinds(&self) -> Kinds<'_> {
        self.volume.kinds
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, planes: &mut Planes, diagonals: bool) -> Content {
        let layers = self.compare(simd, planes);
        if layers == 0 {
            return Content::default();
        }
        let has_clear = !self.volume.kinds.is_plain() && self.classify(simd, planes);
        self.surround(simd, &mut planes.opaque, layers, diagonals);
        Content { layers, has_clear }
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
    fn name_blocks<S: Simd>(&self, _: S, quads: &mut [Quad]) {
        let cells = &self.volume.cells[self.volume.index(self.origin)..];
        // What the array skips after each row and each layer of the chunk.
        let [row_stride, layer_stride] = self.volume.strides();
        let (row_gap, layer_gap) = (row_stride - 32, layer_stride - 32 * row_stride);
        for quad in quads {
            let cell = quad.cell_index();
            let block = cells[cell + (cell >> 5) * row_gap + (cell >> 10) * layer_gap];
            quad.0 |= u64::from(block) << Quad::BLOCK_SHIFT;
        }
    }
}
