//! Comparing only the low bytes of the ids, which is right if none is over 255.
//!
//! A vector then holds twice as many cells, so comparing every row of a layer costs less than finding
//! the rows that need it.

use super::repeats::try_repeat;
use crate::kernel::planes::Planes;
use crate::kernel::tile::{Layer, Tile};
use crate::simd::{Simd, Words};

/// An instruction set with vectors of bytes, which it passes around as words.
pub(super) trait Bytewise: Simd {
    /// Fills layer `y` of the planes while `next` is fetched, and leaves its low bytes in `below`.
    /// Gives the bitwise or of its ids.
    fn compare_layer(
        self,
        layer: Layer,
        next: Layer,
        below: &mut Narrowed,
        y: usize,
        planes: &mut Planes,
    ) -> Self::Words;
}

/// The low bytes of a layer, laid out as suits the instruction set.
#[repr(align(64))]
pub(super) struct Narrowed(pub [u32; 256]);

/// Gives how many layers it did before it met an id over 255.
#[inline(always)]
pub(super) fn compare<B: Bytewise>(simd: B, tiles: &[Tile], planes: &mut [Planes]) -> usize {
    let mut below = [const { Narrowed([0; _]) }; 2];
    for y in 0..32 {
        for ((tile, below), planes) in tiles.iter().zip(&mut below).zip(&mut *planes) {
            // With wider vectors, finding that a layer repeats saves no time.
            if B::Words::LANES < 16 && try_repeat(simd, *tile, y, planes) {
                continue;
            }
            let ids = simd.compare_layer(tile.layer(y), tile.layer(y + 2), below, y, planes);
            if (ids & simd.splat(0xff00_ff00)).any() {
                return y;
            }
            planes.layers |= u32::from(ids.any()) << y;
        }
    }
    32
}
