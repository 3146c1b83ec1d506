//! From an array of ids to a palette and index planes, on any processor and for any ids.
//!
//! Nearly every cell repeats the one below it or the one before it along x, and so has the same index. Only
//! the few others are looked up.

use bytemuck::cast;
use wide::{f32x4, i8x16, i16x16, u32x4};

use super::IndexPlane;
use super::palette::Palette;
use crate::{BlockId, CHUNK_VOLUME};

type Row = [BlockId; 32];
/// Two lists, of which the first 16 cells are compared.
type Halves<'a> = [&'a [BlockId]; 2];

/// Planes are worked on four at a time, one in each lane. A chunk needs at most 15.
const GROUPS: usize = 4;

/// Compares two pairs of halves of rows, and gives a bit for each cell, the first pair's lowest.
#[inline(always)]
fn equal(low: Halves, high: Halves) -> u32 {
    let equal = |[a, b]: Halves| i8x16::from_i16x16_saturate(half(a).simd_eq(half(b))).to_bitmask();
    equal(low) | equal(high) << 16
}

/// The ids of `cells`, and the planes of their indices. There are no planes if there is one id.
pub(super) fn pack(cells: &[BlockId; CHUNK_VOLUME]) -> (Vec<BlockId>, Vec<IndexPlane>) {
    let layers = cells.as_chunks::<32>().0.as_chunks::<32>().0;
    let first = [cells[0]; 32];
    let differs = |layer: &[Row; 32]| {
        let mut changes = [0; 32];
        for row in layer {
            for (changes, id) in changes.iter_mut().zip(row) {
                *changes |= id ^ cells[0];
            }
        }
        changes != [0; 32]
    };
    let Some(lowest) = layers.iter().position(differs) else { return (vec![cells[0]], Vec::new()) };

    let mut palette = Palette::new(cells[0]);
    let mut planes = Vec::with_capacity(4);
    // The rows of the last layer so far. Below the lowest, every index is 0.
    let mut indices = [[u32x4::ZERO; 32]; GROUPS];
    let mut below = &[first; 32];
    for (y, layer) in layers.iter().enumerate().skip(lowest) {
        let (mut same_below, mut changed) = ([0; 32], 0u32);
        for z in (0..32).rev() {
            same_below[z] = equal([&layer[z], &below[z]], [&layer[z][16..], &below[z][16..]]);
            changed = 2 * changed + u32::from(same_below[z] != u32::MAX);
        }
        let mut group = 0;
        while group < palette.planes().div_ceil(4).max(1) {
            let mut rows = changed;
            while rows != 0 {
                let z = rows.trailing_zeros() as usize % 32;
                rows &= rows - 1;
                let (row, bits) = (&layer[z], &mut indices[group][z]);
                // No cell comes before the first, so the low half starts at the second and moves up a bit.
                let repeats = equal([&row[1..], row], [&row[16..], &row[15..]]);
                let repeats = (repeats & 0x7fff) << 1 | repeats & 0xffff_0000;
                *bits = next_row(*bits, row, [same_below[z], repeats], group, &mut palette);
            }
            group += 1;
        }
        planes.resize(palette.planes(), IndexPlane::ZERO);
        for (planes, rows) in planes.chunks_mut(4).zip(&indices) {
            write_layer(rows, y, planes);
        }
        below = layer;
    }
    planes.shrink_to_fit();
    (palette.into_ids(), planes)
}

/// One `group` of planes of `row`, from those of the row below, and the cells that repeat the one below and
/// the one before.
#[inline(always)]
fn next_row(
    below: u32x4,
    row: &Row,
    [same_below, repeats]: [u32; 2],
    group: usize,
    palette: &mut Palette,
) -> u32x4 {
    /// For each nibble, each of its bits as a whole lane.
    const LANES: [[u32; 4]; 16] = {
        let (mut lanes, mut entry) = ([[0; 4]; 16], 0);
        while entry < 64 {
            lanes[entry / 4][entry % 4] = (((entry / 4) >> (entry % 4)) as u32 & 1).wrapping_neg();
            entry += 1;
        }
        lanes
    };
    // The first cell of each run.
    let mut firsts = below & u32x4::splat(same_below & !repeats);
    let mut novel = !(same_below | repeats);
    while novel != 0 {
        let x = novel.trailing_zeros() as usize % 32;
        novel &= novel - 1;
        let nibble = palette.index(row[x]) >> (4 * group) & 15;
        firsts |= u32x4::from_array(LANES[nibble]) & u32x4::splat(1 << x);
    }
    // Adding one just after a first cell sends a carry through its run, and the bits that it flips are the run's.
    let repeats = u32x4::splat(repeats);
    firsts | repeats & !(repeats + (firsts << 1u32))
}

/// Deals the lanes of `rows` out to layer `y` of up to four planes.
#[inline(always)]
fn write_layer(rows: &[u32x4; 32], y: usize, planes: &mut [IndexPlane]) {
    let mut turned = [[u32x4::ZERO; 8]; 4];
    for (quarter, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
        for (plane, words) in turned.iter_mut().zip(f32x4::transpose(cast::<_, [f32x4; 4]>(*rows))) {
            plane[quarter] = cast(words);
        }
    }
    for (plane, words) in planes.iter_mut().zip(&turned) {
        plane.0[y] = cast(*words);
    }
}

/// The first 16 cells as a vector.
#[inline(always)]
fn half(cells: &[BlockId]) -> i16x16 {
    cast::<[BlockId; 16], _>(*cells.first_chunk().expect("half a row"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_the_cells() {
        // Runs that shift from layer to layer, over some layers of the first id.
        for (kinds, run, lowest) in
            [(1, 1, 0), (2, 1, 0), (7, 33, 31), (17, 1025, 3), (300, 5, 20), (32_768, 1, 0)]
        {
            let id = |cell: usize| (cell.saturating_sub(1024 * lowest) / run % kinds * 2 + 1) as BlockId;
            let cells = std::array::from_fn(id);
            let (palette, planes) = pack(&cells);
            assert_eq!(palette.len(), kinds);
            assert!((0..CHUNK_VOLUME).all(|cell| palette[IndexPlane::read(&planes, cell)] == cells[cell]));
        }
    }
}
