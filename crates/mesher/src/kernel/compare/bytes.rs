//! Comparing only the low bytes of the ids, which is right if none is over 255.
//!
//! A vector then holds twice as many cells, so comparing every row of a layer costs less than finding
//! the rows that need it. Only whole layers are skipped: those that repeat the one below, as many do in
//! the air, in the ground and in buildings.

use crate::kernel::planes::{Plane, Planes, X, Y, vectors};
use crate::kernel::tile::{Layer, Tile};
use crate::simd::{Simd, Words};

/// An instruction set with vectors of bytes, which it passes around as words.
pub(super) trait Bytewise: Simd {
    /// How many rows a vector holds.
    const ROWS: usize = Self::Words::LANES / 8;

    /// One of a layer's vectors of bytes, in the order that `compare_layer` wants, and the bitwise or of its ids.
    fn narrow(self, layer: Layer, vector: usize) -> (Self::Words, Self::Words);

    /// Fills layer `y` of the planes, while `next` is fetched. It may leave any bit 0 of `same[X]` set.
    fn compare_layer(self, own: &Narrowed, below: &Narrowed, next: Layer, y: usize, planes: &mut Planes);
}

/// The low bytes of a layer, after a vector of others that lets a kernel look back from its first row.
#[repr(align(64))]
pub(super) struct Narrowed([u32; Self::FIRST + 256]);

impl Narrowed {
    const FIRST: usize = 16;

    /// One of its vectors, or what lies `back` bytes before that.
    #[inline(always)]
    pub fn load<B: Bytewise>(&self, simd: B, vector: usize, back: usize) -> B::Words {
        let bytes: &[u8] = bytemuck::cast_slice(&self.0);
        let (mut words, lanes) = ([0; 16], B::Words::LANES);
        bytemuck::cast_slice_mut(&mut words[..lanes])
            .copy_from_slice(&bytes[4 * (Self::FIRST + vector * lanes) - back..][..4 * lanes]);
        simd.load(&words)
    }
}

/// Gives false, and leaves the planes unfinished, on meeting an id over 255.
#[inline(always)]
pub(super) fn compare<B: Bytewise>(simd: B, tiles: &[Tile], planes: &mut [Planes]) -> bool {
    // For each tile, its last even and odd layer.
    let mut narrowed = [const { [const { Narrowed([0; _]) }; 2] }; 2];
    for y in 0..32 {
        let (mut all_ids, mut is_new) = (simd.splat(0), [y == 0; 2]);
        for ((tile, [even, odd]), is_new) in
            tiles.iter().zip(&mut narrowed).zip(&mut is_new).take(planes.len())
        {
            let (own, below) = if y % 2 == 0 { (even, odd) } else { (odd, even) };
            let mut changes = simd.splat(0);
            // Unrolled, this loop would keep the address of every row, and run out of registers.
            for vector in 0..std::hint::black_box(32usize).min(32) / B::ROWS {
                let (bytes, ids) = simd.narrow(tile.layer(y), vector);
                bytes.store(&mut own.0[Narrowed::FIRST + vector * B::Words::LANES..]);
                (all_ids, changes) = (all_ids | ids, changes | bytes ^ below.load(simd, vector, 0));
            }
            *is_new |= changes.any();
        }
        if (all_ids & simd.splat(0xff00_ff00)).any() {
            return false;
        }
        // Apart, because loading across two stores that are still under way would stall.
        for (((planes, layers), is_new), tile) in planes.iter_mut().zip(&narrowed).zip(is_new).zip(tiles) {
            if is_new {
                simd.compare_layer(&layers[y % 2], &layers[1 - y % 2], tile.layer(y + 1), y, planes);
            } else {
                repeat_layer(simd, y, planes);
            }
        }
    }
    for planes in planes {
        planes.same[X].rows_mut().iter_mut().for_each(|row| *row &= !1);
    }
    true
}

#[inline(always)]
fn repeat_layer<S: Simd>(simd: S, y: usize, planes: &mut Planes) {
    let Planes { drawn, same: [same_x, same_y, same_z], .. } = planes;
    for at in vectors::<S>().map(|z| Plane::at(y, z)) {
        for plane in [&mut *drawn, &mut *same_x, &mut *same_z] {
            plane.store(at, plane.before(simd, at, Y));
        }
        same_y.store(at, simd.splat(u32::MAX));
    }
}
