//! Skipping the layers that repeat the one below, as many do in the air, in the ground and in walls.

use super::groups;
use crate::cell::Cell;
use crate::kernel::planes::{Plane, Planes, Y, vectors};
use crate::kernel::tile::{Tile, for_layers};
use crate::simd::{Simd, Words};

/// Fills layer `y` of the planes if it is found to repeat. Such layers come in long stretches, so it
/// looks only after one that did.
#[inline(always)]
pub(super) fn try_repeat<S: Simd, C: Cell>(simd: S, tile: &Tile<C>, y: usize, planes: &mut Planes) -> bool {
    let mut changes = simd.splat(0);
    for z in vectors::<S::Words>() {
        changes = changes | simd.load(&planes.inside[z..]) & !planes.same[Y].before(simd, Plane::at(y, z), Y);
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
fn differs_from_below<S: Simd, C: Cell>(simd: S, tile: &Tile<C>, y: usize) -> bool {
    let (layer, below, next) = (tile.layer(y), tile.layer(y - 1), tile.layer(y + 1));
    let mut changes = simd.splat(0);
    for_layers!(layer, below => for group in 0..groups(tile.size.z) {
        for z in (0..4).map(|step| 4 * group + step) {
            next.prefetch(simd, z);
            let [own, below] = [words(layer.row(z)), words(below.row(z))];
            for lane in (0..16).step_by(S::Words::LANES) {
                changes = changes | simd.load(&own[lane..]) ^ simd.load(&below[lane..]);
            }
        }
    });
    changes.any()
}

/// The bits of a row, and zeros after them if it has `u8` ids.
#[inline(always)]
fn words<C: Cell>(row: &[C; 32]) -> [u32; 16] {
    let mut words = [0; 16];
    bytemuck::cast_slice_mut(&mut words)[..32].copy_from_slice(row);
    words
}
