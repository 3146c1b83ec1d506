//! Comparing each cell of an array with air and with the three cells before it.

#[cfg(target_arch = "x86_64")]
mod bytes;
#[cfg(target_arch = "x86_64")]
mod masks;
#[cfg(target_arch = "x86_64")]
mod repeats;
#[cfg(target_arch = "x86_64")]
mod vbmi;

use super::planes::{Bits, Plane, Planes, Y, vectors};
use super::tile::Tile;
use crate::simd::{Isa, Simd, Words};

/// Fills the planes of up to two tiles as if every block but 0 were opaque, except for the rows around
/// them. They are read a layer of each at a time, because neighbours along x share cache lines.
#[inline(always)]
pub(super) fn compare<S: Simd>(simd: S, tiles: &[Tile], planes: &mut [Planes]) {
    planes.iter_mut().for_each(|planes| planes.layers = 0);
    let done: usize = match simd.isa() {
        Isa::Portable => 0,
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(simd) => bytes::compare(simd, tiles, planes),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(simd) => bytes::compare(simd, tiles, planes),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512Vbmi(simd) => bytes::compare(simd, tiles, planes),
    };
    if done < 32 {
        // One layer back, because `compare_layer` works one ahead.
        for y in done.saturating_sub(1)..32 {
            for (&tile, planes) in tiles.iter().zip(&mut *planes) {
                match simd.isa() {
                    #[cfg(target_arch = "x86_64")]
                    Isa::Avx512Vbmi(simd) => vbmi::compare_ids(simd, tile, y, planes),
                    _ => compare_layer(simd, tile, y, planes),
                }
                planes.layers |= u32::from(planes.opaque.layer(simd, y).any()) << y;
            }
        }
    }
    for planes in planes {
        planes.same[Y].layer_mut(0).fill(0);
    }
}

/// For any ids. Most rows of most scenes repeat the row below. So every row is compared with that one, and only
/// those that differ are compared any further: the others keep the bits of the layer below.
#[inline(always)]
fn compare_layer<S: Simd>(simd: S, tile: Tile, y: usize, planes: &mut Planes) {
    // One layer ahead, so that its words are written out before they are read as vectors.
    let layer = tile.layer(y);
    if y < 31 {
        let (above, next) = (tile.layer(y + 1), tile.layer(y + 2));
        for (z, same) in planes.same[Y].layer_mut(y + 1).as_chunks_mut::<2>().0.iter_mut().enumerate() {
            simd.prefetch(next.row(2 * z));
            simd.prefetch(next.row(2 * z + 1));
            *same = [
                simd.equal(above.row(2 * z), layer.row(2 * z)),
                simd.equal(above.row(2 * z + 1), layer.row(2 * z + 1)),
            ];
        }
    }
    planes.copy_layer_below(simd, y);
    let Planes { opaque, same: [same_x, same_y, same_z], .. } = planes;
    let mut unchanged = 0;
    for z in vectors::<S::Words>() {
        unchanged |= (!same_y.load(simd, Plane::at(y, z))).zero_lanes() << z;
    }
    // A changed row also changes how the next compares with it.
    for z in Bits(if y == 0 { u32::MAX } else { !unchanged | !unchanged << 1 }) {
        let (row, at) = (layer.row(z), Plane::at(y, z));
        let bits =
            [!simd.equal(row, &[0; 32]), simd.repeats(row), simd.equal(row, layer.row(z.wrapping_sub(1)))];
        [opaque.layer_mut(y)[z], same_x.0[at], same_z.0[at]] = bits;
    }
    same_z.0[Plane::at(y, 0)] = 0;
}
