//! Finishing eight quads at a time.

use adit_world::{BlockId, IndexPlane};
use bytemuck::{cast_mut, cast_slice_mut};

use super::shade::ShadedRows;
use super::{Squares, for_ids};
use crate::Quad;
use crate::cell::Cells;
use crate::kernel::planes::Bits;
use crate::kernel::selection::for_planes;
use crate::kernel::source::{Ids, Nibbles};
use crate::simd::{Avx2, CLEAR_BITS, Lanewise, Simd, Words, Words8};

#[inline(always)]
pub(super) fn name_from_planes(
    simd: Avx2,
    palette: &[BlockId],
    planes: &[IndexPlane],
    nibbles: &Nibbles,
    vectors: &mut [[Quad; 8]],
) {
    let few = few_blocks(simd, palette);
    for_planes!(planes => for quads in vectors {
        let [geometry, look] = simd.load_pairs(cast_slice_mut(quads));
        let (x, rows) = (geometry & simd.splat(31), geometry.shr(5) & simd.splat(1023));
        let (covered, mut slots) = (Nibbles::cover(planes), simd.splat(0));
        if covered < planes.len() {
            let rows = rows.indices(1023);
            slots = read_slots(simd, &planes[covered..], x, #[inline(always)] |plane| rows.pick(plane.0.as_flattened()));
        }
        if covered > 0 {
            let words = ((x & simd.splat(3)).shl(10) | rows).indices(4095).pick(nibbles.0.as_flattened());
            slots = slots.shl(4) | words.shr_each(x & simd.splat(28)) & simd.splat(15);
        }
        if planes.len() <= 4 {
            simd.store_pairs(geometry, look | one_of_few(simd, few, slots), cast_slice_mut(quads));
        } else {
            name(Cells::Wide(palette), slots, quads);
        }
    });
}

#[inline(always)]
pub(super) fn squares(simd: Avx2, Squares { looks, face, faces, layers, rows, quads }: Squares) {
    let few = few_blocks(simd, if let Ids::Packed(palette, ..) = looks.ids { palette } else { &[] });
    let mut shaded = looks.shading.map(|shading| ShadedRows::new(shading, face));
    // For each row, the x of its faces. A whole layer is listed first, so that no load waits for its stores.
    let mut xs = [[0u16; 32 + 8]; 32];
    for y in Bits(layers) {
        let layer = faces.layer(simd, y);
        let (words, live) = (layer.rows(), layer.live_rows() & rows);
        if let Some(shaded) = &mut shaded {
            shaded.read_layer(simd, y, live);
        }
        for z in Bits(live) {
            let mut count = 0;
            for (first, byte) in [0, 8, 16, 24].into_iter().zip((!words[z]).to_le_bytes()) {
                let found = wide::u16x8::from_array(CLEAR_BITS.0[usize::from(byte)]) + first;
                xs[z][count % 32..][..8].copy_from_slice(&found.to_array());
                count += usize::from(CLEAR_BITS.1[usize::from(byte)]);
            }
        }
        let (room, mut count) = (quads.spare(1024 + 8), 0);
        for_ids!(ids = looks.ids => for z in Bits(live) {
            let found = words[z].count_ones() as usize;
            let shades = match &shaded {
                Some(shaded) => shaded.row(simd, z),
                None => simd.splat(0),
            };
            for vector in 0..found.div_ceil(8) {
                let x = simd.widen(&xs[z].as_chunks().0[vector % 4]);
                let geometry = simd.splat((y * 1024 + z * 32) as u32) | x;
                let look = simd.splat(Quad::bare_look(face)) | ShadedRows::of_cells(simd, shades, x);
                let out = room[(count + 8 * vector) % 1024..].first_chunk_mut().expect("room for a vector");
                let (table, indices) = match ids {
                    Ids::Array(cells, [row, layer]) => (cells, simd.splat((z * row + y * layer) as u32).wrapping_add(x)),
                    Ids::Packed(palette, planes, _) => {
                        let slots = read_slots(simd, planes, x, #[inline(always)] |plane| simd.splat(plane.0[y][z]));
                        if planes.len() <= 4 {
                            simd.store_pairs(geometry, look | one_of_few(simd, few, slots), cast_slice_mut(out));
                            continue;
                        }
                        (Cells::Wide(palette), slots)
                    }
                };
                simd.store_pairs(geometry, look, cast_slice_mut(out));
                name(table, indices, out);
            }
            count += found;
        });
        quads.commit(count);
    }
}

/// The indices into their palette of eight cells at `x`, whose words of a plane `rows` gives.
#[inline(always)]
fn read_slots(simd: Avx2, planes: &[IndexPlane], x: Words8, rows: impl Fn(&IndexPlane) -> Words8) -> Words8 {
    let mut slots = simd.splat(0);
    for plane in planes.iter().rev() {
        slots = slots.shl(1) | rows(plane).shr_each(x) & simd.splat(1);
    }
    slots
}

/// The first 16 blocks of a palette.
#[inline(always)]
fn few_blocks(simd: Avx2, palette: &[BlockId]) -> Words8 {
    let mut few: [BlockId; 16] = [0; 16];
    for (id, known) in few.iter_mut().zip(palette) {
        *id = *known;
    }
    simd.load(&bytemuck::cast::<_, [u32; 8]>(few))
}

#[inline(always)]
fn one_of_few(simd: Avx2, few: Words8, slots: Words8) -> Words8 {
    few.select(slots.shr(1)).shr_each(slots.shl(4) & simd.splat(16)) & simd.splat(0xffff)
}

/// Gives each quad the block of `table` at its index. That takes less time than making a vector of them.
#[inline(always)]
pub(in crate::kernel) fn name(table: Cells, indices: Words8, quads: &mut [Quad; 8]) {
    let halves: &mut [[u16; 4]; 8] = cast_mut(quads);
    let len = match table {
        Cells::Wide(ids) => ids.len(),
        Cells::Narrow(ids) => ids.len(),
    };
    let indices = indices.indices(u32::try_from(len - 1).unwrap_or(u32::MAX));
    for (lane, [_, _, block, _]) in halves.iter_mut().enumerate() {
        *block = match table {
            Cells::Wide(ids) => indices.get(lane, ids),
            Cells::Narrow(ids) => indices.get(lane, ids).into(),
        };
    }
}
