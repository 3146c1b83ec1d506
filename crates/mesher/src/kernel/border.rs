//! The opacity of the cells of an array that lie just outside a chunk.

use glam::IVec3;

use super::planes::{Bits, Padded, Planes, span};
use super::tile::{Layer, Tile, for_layers};
use crate::cell::Cell;
use crate::simd::Simd;
use crate::table::Kinds;

/// Reads the rows above, below, north and south of the chunk: all of them with `diagonals`, and otherwise
/// those that may hide a face.
#[inline(always)]
pub(super) fn read_rows<S: Simd, C: Cell>(
    simd: S,
    tile: &Tile<C>,
    kinds: Kinds,
    diagonals: bool,
    planes: &mut Planes,
) {
    let (size, read) = (tile.size.as_ivec3(), tile.read_bits());
    let rows = &mut planes.opaque.0;
    for (y, nearest) in [(-1, 0), (size.y, size.y - 1)] {
        if diagonals || planes.layers >> nearest & 1 != 0 {
            let rows = &mut rows[Padded::at(y, 0)..][..32];
            if tile.has(IVec3::new(0, y, 0)) {
                let layer = tile.layer_at(IVec3::new(0, y, 0));
                for_layers!(layer => for (z, row) in rows.iter_mut().enumerate().take(size.z as usize) {
                    *row = opacity(simd, layer.row(z), kinds) & read;
                });
            } else {
                rows.fill(0);
            }
        }
    }

    let own = span(planes.layers);
    let layers = if diagonals { -1..size.y + 1 } else { own.start as i32..own.end as i32 };
    for z in [-1, size.z] {
        for y in layers.clone() {
            rows[Padded::at(y, z)] = 0;
        }
        if tile.has(IVec3::new(0, 0, z)) {
            let first = layers.start + i32::from(!tile.has(IVec3::new(0, layers.start, 0)));
            let end = layers.end - i32::from(!tile.has(IVec3::new(0, layers.end - 1, 0)));
            // Up to 34 rows, and a layer has 32.
            for lowest in (first..end).step_by(32) {
                let wall = tile.wall_at(IVec3::new(0, lowest, z));
                for_layers!(wall => for (step, y) in (lowest..end).enumerate().take(32) {
                    rows[Padded::at(y, z)] = opacity(simd, wall.row(step), kinds) & read;
                });
            }
        }
    }
}

#[inline(always)]
fn opacity<S: Simd, C: Cell>(simd: S, row: &[C; 32], kinds: Kinds) -> u32 {
    if kinds.is_plain() {
        return !C::equal(simd, row, &C::AIR);
    }
    // Only the first cell of each run of one id is looked up.
    let mut bits = 0;
    for x in Bits(!C::repeats(simd, row)) {
        let rest = u32::MAX << x;
        bits = if kinds.is_opaque(row[x].into()) { bits | rest } else { bits & !rest };
    }
    bits
}

/// Reads the ids at `x` of the chunk's rows in layer `y`, which the array must have, for [`finish_columns`].
#[inline(always)]
pub(super) fn read_column<C: Cell>(tile: &Tile<C>, x: i32, y: i32, side: &mut Padded) {
    let ids = side.0[Padded::at(y, 0)..].first_chunk_mut().expect("32 rows");
    copy_first_cells(tile.layer_at(IVec3::new(x, y, 0)), tile.size.z, ids);
}

/// A function of its own keeps the addresses in registers.
#[inline(never)]
fn copy_first_cells<C: Cell>(layer: Layer<C>, depth: u32, ids: &mut [u32; 32]) {
    for_layers!(layer => for (half, ids) in ids.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        if half == 0 || depth > 16 {
            for (z, id) in (16 * half..).zip(ids) {
                *id = layer.row(z)[0].into().into();
            }
        }
    });
}

/// Turns the ids that [`read_column`] left in `layers` into words that are all ones if they are opaque.
#[inline(always)]
pub(super) fn finish_columns(kinds: Kinds, layers: impl Iterator<Item = i32>, side: &mut Padded) {
    for y in layers {
        let words = &mut side.0[Padded::at(y, 0)..][..32];
        if kinds.is_plain() {
            for word in words {
                *word = u32::from(*word != 0).wrapping_neg();
            }
        } else {
            for word in words {
                *word = u32::from(kinds.is_opaque(*word as u16)).wrapping_neg();
            }
        }
    }
}

/// Reads the cells at `x` that lie round those of [`read_column`].
#[inline(always)]
pub(super) fn read_diagonals<C: Cell>(tile: &Tile<C>, kinds: Kinds, x: i32, side: &mut Padded) {
    let size = tile.size.as_ivec3();
    for y in [-1, size.y] {
        if tile.has(IVec3::new(x, y, 0)) {
            read_column(tile, x, y, side);
            finish_columns(kinds, y..y + 1, side);
        } else {
            side.0[Padded::at(y, 0)..][..32].fill(0);
        }
    }
    for z in [-1, size.z] {
        for y in -1..=size.y {
            side.0[Padded::at(y, z)] =
                u32::from(kinds.is_opaque(tile.get(IVec3::new(x, y, z)))).wrapping_neg();
        }
    }
}
