//! Palette indices stored bit by bit: one plane has the lowest bit of every cell's index, and so on.
//!
//! This takes exactly as many bits as the palette needs, and lets a question about blocks be answered
//! for 32 cells with a few operations on each plane, which is how the mesher reads chunks.

use std::fmt;

use crate::{BlockId, CHUNK_VOLUME};

/// One bit of the palette index of each cell: bit x of `[y][z]`.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
#[expect(clippy::exhaustive_structs, reason = "it is no part of the promised API")]
pub struct IndexPlane(pub [[u32; 32]; 32]);

impl IndexPlane {
    pub(super) const ZERO: Self = Self([[0; 32]; 32]);

    /// The index of the cell `x + 32 * (z + 32 * y)`.
    #[inline(always)]
    pub fn read(planes: &[Self], cell: usize) -> usize {
        planes
            .iter()
            .rev()
            .fold(0, |index, plane| 2 * index + (plane.row(cell / 32) >> (cell % 32) & 1) as usize)
    }

    pub(super) fn write(planes: &mut [Self], cell: usize, index: usize) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            let row = &mut plane.0.as_flattened_mut()[cell / 32];
            *row = *row & !(1 << (cell % 32)) | (index as u32 >> bit & 1) << (cell % 32);
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> u32 {
        self.0.as_flattened()[row % 1024]
    }
}

impl fmt::Debug for IndexPlane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IndexPlane").finish_non_exhaustive()
    }
}

/// For each byte, its eight bits as eight bytes.
pub(crate) static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte] |= (byte as u64 >> bit & 1) << (8 * bit);
        entry += 1;
    }
    table
};

/// Writes each row to the place in `cells` that `start_of` gives for its number, if it gives one.
#[inline]
pub(super) fn unpack(
    palette: &[BlockId],
    planes: &[IndexPlane],
    cells: &mut [BlockId],
    start_of: impl Fn(usize) -> Option<usize>,
) {
    let (low, high) = planes.split_at(planes.len().min(8));
    // A byte needs no check to index these.
    let mut first_ids = [0; 256];
    first_ids.iter_mut().zip(palette).for_each(|(first, &id)| *first = id);
    for at in 0..CHUNK_VOLUME / 32 {
        let Some(start) = start_of(at) else { continue };
        let row = &mut cells[start..][..32];
        if planes.iter().all(|plane| matches!(plane.row(at), 0 | u32::MAX)) {
            row.fill(palette[IndexPlane::read(planes, at * 32)]);
        } else if high.is_empty() {
            for (id, &index) in row.iter_mut().zip(&row_bytes(low, at)) {
                *id = first_ids[usize::from(index)];
            }
        } else {
            let (low, high) = (row_bytes(low, at), row_bytes(high, at));
            for (x, id) in row.iter_mut().enumerate() {
                *id = palette[usize::from(u16::from_le_bytes([low[x], high[x]]))];
            }
        }
    }
}

/// For each cell of a row, its bits of up to eight planes.
#[inline(always)]
fn row_bytes(planes: &[IndexPlane], row: usize) -> [u8; 32] {
    let mut bytes = [0u64; 4];
    for plane in planes.iter().rev() {
        for (eight, byte) in bytes.iter_mut().zip(plane.row(row).to_le_bytes()) {
            *eight = *eight << 1 | SPREAD[usize::from(byte)];
        }
    }
    bytemuck::cast(bytes.map(u64::to_le))
}

/// Sets in `rows` the cells whose indices are `chosen`. Halving the palette by its highest bit, again
/// and again, ends early wherever a half is chosen whole or not at all.
pub(super) fn select(chosen: &[bool], planes: &[IndexPlane], rows: &mut [u32; 1024]) {
    if chosen.iter().all(|&choice| choice == chosen[0]) {
        rows.fill(u32::from(chosen[0]).wrapping_neg());
        return;
    }
    let bit = (chosen.len() - 1).ilog2() as usize;
    let (low, high) = chosen.split_at(1 << bit);
    let mut high_rows = [0; 1024];
    select(low, planes, rows);
    select(high, planes, &mut high_rows);
    for ((row, high_row), is_high) in rows.iter_mut().zip(&high_rows).zip(planes[bit].0.as_flattened()) {
        *row = *row & !is_high | high_row & is_high;
    }
}
