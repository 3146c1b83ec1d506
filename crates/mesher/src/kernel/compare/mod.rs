//! Comparing each cell of an array with air and with the three cells before it.

#[cfg(target_arch = "x86_64")]
mod avx512;

use super::planes::{Bits, Plane, Planes, Y, vectors};
use super::tile::Tile;
use crate::simd::{Simd, Words};

/// Fills `planes` as if every block but 0 were opaque, except for the rows around the chunk.
#[inline(always)]
pub(super) fn compare<S: Simd>(simd: S, tile: Tile, planes: &mut Planes) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = simd.as_avx512() {
        return avx512::compare(simd, tile, planes);
    }
    compare_changed_rows(simd, tile, planes);
    let mut layers = 0;
    for y in 0..32 {
        let mut any = simd.splat(0);
        for z in vectors::<S>() {
            let filled = planes.drawn.load(simd, Plane::at(y, z));
            planes.opaque.store(y, z, filled);
            any = any | filled;
        }
        layers |= u32::from(any.any()) << y;
    }
    planes.layers = layers;
}

/// Most rows of most scenes repeat the row below. So every row is compared with that one, and only
/// those that differ are compared any further: the others keep the bits of the layer below.
#[inline(always)]
fn compare_changed_rows<S: Simd>(simd: S, tile: Tile, planes: &mut Planes) {
    let Planes { drawn, same: [same_x, same_y, same_z], .. } = planes;
    same_y.layer_mut(0).fill(0);
    for y in 0..32 {
        // One layer ahead, so that its words are written out before they are read as vectors.
        let layer = tile.layer(y);
        if y < 31 {
            let above = tile.layer(y + 1);
            for (z, same) in same_y.layer_mut(y + 1).iter_mut().enumerate() {
                *same = simd.equal(above.row(z), layer.row(z));
            }
        }
        let mut unchanged = 0;
        for z in vectors::<S>() {
            let at = Plane::at(y, z);
            unchanged |= (!same_y.load(simd, at)).zero_lanes() << z;
            for plane in [&mut *drawn, &mut *same_x, &mut *same_z] {
                plane.store(at, plane.before(simd, at, Y));
            }
        }
        // A changed row also changes how the next compares with it.
        for z in Bits(!unchanged | !unchanged << 1) {
            let (row, at) = (layer.row(z), Plane::at(y, z));
            let bits = [
                !simd.equal(row, &[0; 32]),
                simd.repeats(row),
                simd.equal(row, layer.row(z.wrapping_sub(1))),
            ];
            [drawn.0[at], same_x.0[at], same_z.0[at]] = bits;
        }
        same_z.0[Plane::at(y, 0)] = 0;
    }
}
