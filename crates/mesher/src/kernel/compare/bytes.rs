//! Comparing only the low bytes of the ids, which is right if none is over 255.
//!
//! A vector then holds twice as many cells, so comparing every row of a layer costs less than finding
//! the rows that need it.

use super::repeats::try_repeat;
use crate::cell::Cell;
use crate::kernel::planes::Planes;
use crate::kernel::tile::{Layer, Tile, for_layers};
use crate::simd::{Simd, Words};

/// An instruction set with vectors of bytes, which it passes around as words.
pub(super) trait Bytewise: Simd {
    /// Fills layer `y` of the planes while `next` is fetched, and leaves its low bytes in `below`.
    /// Gives the bitwise or of its ids, as `u16`.
    fn compare_layer<C: Cell>(
        self,
        layer: Layer<C>,
        next: Layer<C>,
        below: &mut Narrowed,
        y: usize,
        planes: &mut Planes,
    ) -> Self::Words;
}

/// The low bytes of a layer, laid out as suits the instruction set.
#[repr(align(64))]
pub(super) struct Narrowed(pub [u32; 256]);

/// Fills layer `y` of the planes, unless it has an id over 255. Gives whether it did.
#[inline(always)]
pub(super) fn compare_layer<B: Bytewise, C: Cell>(
    simd: B,
    tile: &Tile<C>,
    y: usize,
    below: &mut Narrowed,
    planes: &mut Planes,
) -> bool {
    // With wider vectors, finding that a layer repeats saves no time.
    if B::Words::LANES < 16 && try_repeat(simd, tile, y, planes) {
        return true;
    }
    let layer = tile.layer(y);
    let ids = for_layers!(layer => simd.compare_layer(layer, tile.layer(y + 1), below, y, planes));
    planes.layers |= u32::from(ids.any()) << y;
    !(ids & simd.splat(0xff00_ff00)).any()
}
