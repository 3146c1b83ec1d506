//! Comparing each cell of an array with air and with the three cells before it.

#[cfg(target_arch = "x86_64")]
mod bytes;
#[cfg(target_arch = "x86_64")]
mod masks;
#[cfg(target_arch = "x86_64")]
mod repeats;
#[cfg(target_arch = "x86_64")]
mod vbmi;

use super::planes::{Bits, Plane, Planes, Y, low_bits, vectors};
use super::tile::{Tile, for_layers};
use crate::cell::Cell;
use crate::simd::{Isa, Simd, Words};

/// Fills the planes of a tile layer by layer, from the lowest, as if every block but 0 were opaque. What
/// it leaves outside the tile means nothing, and nor does the first layer of `same[Y]`.
pub(super) struct Comparer {
    /// False from the first id over 255.
    is_bytewise: bool,
    #[cfg(target_arch = "x86_64")]
    below: bytes::Narrowed,
}

impl Comparer {
    pub const ZERO: Self = Self {
        is_bytewise: false,
        #[cfg(target_arch = "x86_64")]
        below: bytes::Narrowed([0; _]),
    };

    #[inline(always)]
    pub fn compare_layer<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        tile: &Tile<C>,
        y: usize,
        planes: &mut Planes,
    ) {
        if y == 0 || self.is_bytewise {
            self.is_bytewise = match simd.isa() {
                Isa::Portable => false,
                #[cfg(target_arch = "x86_64")]
                Isa::Avx2(simd) => bytes::compare_layer(simd, tile, y, &mut self.below, planes),
                #[cfg(target_arch = "x86_64")]
                Isa::Avx512(simd) => bytes::compare_layer(simd, tile, y, &mut self.below, planes),
                #[cfg(target_arch = "x86_64")]
                Isa::Avx512Vbmi(simd) => bytes::compare_layer(simd, tile, y, &mut self.below, planes),
            };
            if y == 0 {
                // It was compared with another tile's bytes. Most layers repeat, so the next is tried.
                planes.same[Y].layer_mut(0).fill(u32::MAX);
            }
            if self.is_bytewise {
                return;
            }
            if y > 0 {
                compare_with_below(simd, tile, y, planes);
            }
        }
        match simd.isa() {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => {
                let (layer, below) = (tile.layer(y), tile.layer(y.saturating_sub(1)));
                for_layers!(layer, below => vbmi::compare_ids(simd, layer, below, y, planes));
            }
            _ => compare_ids(simd, tile, y, planes),
        }
        let mut filled = simd.splat(0);
        for z in vectors::<S::Words>() {
            filled = filled | planes.opaque.layer(simd, y)[z] & simd.load(&planes.inside[z..]);
        }
        planes.layers |= u32::from(filled.any()) << y;
    }
}

#[inline(always)]
fn compare_with_below<S: Simd, C: Cell>(simd: S, tile: &Tile<C>, y: usize, planes: &mut Planes) {
    let (layer, below, next) = (tile.layer(y), tile.layer(y - 1), tile.layer(y + 1));
    let same = planes.same[Y].layer_mut(y);
    for_layers!(layer, below => for group in 0..groups(tile.size.z) {
        for z in (0..4).map(|step| 4 * group + step) {
            next.prefetch(simd, z);
            same[z] = C::equal(simd, layer.row(z), below.row(z));
        }
    });
}

/// Rows are compared four at a time. This many groups cover `depth` rows.
#[inline(always)]
fn groups(depth: u32) -> usize {
    depth.div_ceil(4).min(8) as usize
}

/// For any ids. Most rows of most scenes repeat the row below. So every row is compared with that one, and only
/// those that differ are compared any further: the others keep the bits of the layer below.
#[inline(always)]
fn compare_ids<S: Simd, C: Cell>(simd: S, tile: &Tile<C>, y: usize, planes: &mut Planes) {
    // One layer ahead, so that its words are written out before they are read as vectors.
    if y + 1 < tile.size.y as usize {
        compare_with_below(simd, tile, y + 1, planes);
    }
    planes.copy_layer_below(simd, y);
    let Planes { opaque, same: [same_x, same_y, same_z], .. } = planes;
    let (layer, read) = (tile.layer(y), simd.splat(tile.read_bits()));
    let mut unchanged = 0;
    for z in vectors::<S::Words>() {
        unchanged |= (read & !same_y.load(simd, Plane::at(y, z))).zero_lanes() << z;
    }
    // A changed row also changes how the next compares with it.
    let changed = if y == 0 { u32::MAX } else { !unchanged | !unchanged << 1 };
    for_layers!(layer => for z in Bits(changed & low_bits(tile.size.z)) {
        let (row, at) = (layer.row(z), Plane::at(y, z));
        opaque.layer_mut(y)[z] = !C::equal(simd, row, &C::AIR);
        same_x.0[at] = C::repeats(simd, row);
        same_z.0[at] = C::equal(simd, row, layer.row(z.saturating_sub(1)));
    });
    same_z.0[Plane::at(y, 0)] = 0;
}
