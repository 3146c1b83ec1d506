//! Skipping the layers that repeat the one below, as many do in the air, in the ground and in walls.

use std::hint::black_box;

use bytemuck::cast;

use crate::kernel::planes::{Plane, Planes, Y, vectors};
use crate::kernel::tile::Tile;
use crate::simd::{Simd, Words};

/// Fills layer `y` of the planes if it is found to repeat. Such layers come in long stretches, so it
/// looks only after one that did.
#[inline(always)]
pub(super) fn try_repeat<S: Simd>(simd: S, tile: Tile, y: usize, planes: &mut Planes) -> bool {
    let mut changes = simd.splat(0);
    for z in vectors::<S::Words>() {
        changes = changes | !planes.same[Y].before(simd, Plane::at(y, z), Y);
    }
    // Below the first layer are the plane's zeros, so that one never passes.
    if changes.any() || differs_from_below(simd, tile, y) {
        return false;
    }
    planes.copy_layer_below(simd, y);
    planes.same[Y].layer_mut(y).fill(u32::MAX);
    planes.layers |= planes.layers << 1 & 1 << y;
    true
}

#[inline(always)]
fn differs_from_below<S: Simd>(simd: S, tile: Tile, y: usize) -> bool {
    let mut changes = simd.splat(0);
    // Unrolled, this loop would keep the address of every row, and run out of registers.
    for pair in 0..black_box(16).min(16) {
        for z in [2 * pair, 2 * pair + 1] {
            simd.prefetch(tile.row(y + 2, z));
            let [own, below]: [[u32; 16]; 2] = [cast(*tile.row(y, z)), cast(*tile.row(y - 1, z))];
            for lane in (0..16).step_by(S::Words::LANES) {
                changes = changes | simd.load(&own[lane..]) ^ simd.load(&below[lane..]);
            }
        }
    }
    changes.any()
}
