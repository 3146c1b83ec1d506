//! Comparing each cell of an array with air and with the three cells before it.

#[cfg(target_arch = "x86_64")]
mod avx512;

use super::planes::{Bits, Plane, Planes, Y, vectors};
use super::tile::Tile;
use crate::simd::{Simd, Words};

/// Compares the layer `y`. The layers must come in order from 0, and then [`finish_comparing`].
///
/// Most rows of most scenes repeat the row below. So every row is compared with that one, and only
/// those that differ are compared any further: the others keep the bits of the layer below.
#[inline(always)]
pub(super) fn compare_layer<S: Simd>(simd: S, tile: Tile, y: usize, planes: &mut Planes) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = simd.as_avx512() {
        return avx512::compare_layer(simd, tile, y, planes);
    }
    let Planes { drawn, same: [same_x, same_y, same_z], .. } = planes;
    // One layer ahead, so that its words are written out before they are read as vectors.
    let layer = tile.layer(y);
    if y < 31 {
        let above = tile.layer(y + 1);
        for (north, same) in [0, 8, 16, 24].into_iter().zip(same_y.layer_mut(y + 1).as_chunks_mut::<8>().0) {
            for (z, same) in (north..).zip(same) {
                *same = simd.equal(above.row(z), layer.row(z));
            }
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
    for z in Bits(if y == 0 { u32::MAX } else { !unchanged | !unchanged << 1 }) {
        let (row, at) = (layer.row(z), Plane::at(y, z));
        let bits =
            [!simd.equal(row, &[0; 32]), simd.repeats(row), simd.equal(row, layer.row(z.wrapping_sub(1)))];
        [drawn.0[at], same_x.0[at], same_z.0[at]] = bits;
    }
    same_z.0[Plane::at(y, 0)] = 0;
}

/// Completes `planes` as if every block but 0 were opaque, except for the rows around the chunk.
#[inline(always)]
pub(super) fn finish_comparing<S: Simd>(simd: S, planes: &mut Planes) {
    planes.same[Y].layer_mut(0).fill(0);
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
