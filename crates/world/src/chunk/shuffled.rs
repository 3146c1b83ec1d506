//! Packing on x86-64, where byte shuffles look up the indices of 64 cells at once, by the low bytes of their ids.

#![expect(unsafe_code, reason = "vector kernels")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::IndexPlane;
use crate::{BlockId, CHUNK_VOLUME};

type Packed = (Vec<BlockId>, Vec<IndexPlane>);
type TwoRows = [BlockId; 64];

/// The ids of `cells`, and the planes of their indices. `None` without AVX2, if two ids share their low byte,
/// or if there are 256.
pub(super) fn pack(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    if is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw") {
        // SAFETY: the processor has these features.
        return unsafe { pack_with_vbmi(cells) };
    }
    pack_without_vbmi(cells)
}

fn pack_without_vbmi(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    // SAFETY: the processor has AVX2.
    is_x86_feature_detected!("avx2").then(|| unsafe { pack_with_avx2(cells) })?
}

#[target_feature(enable = "avx512vbmi,avx512bw")]
fn pack_with_vbmi(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    let even_bytes: __m512i = cast(std::array::from_fn::<_, 64, _>(|cell| 2 * cell as u8));
    let odd_bytes = _mm512_add_epi8(even_bytes, _mm512_set1_epi8(1));
    let look_up = |table: &[[u8; 16]; 16], low| {
        let quarter = |number: usize| cast(table.as_chunks::<4>().0[number]);
        let first = _mm512_permutex2var_epi8(quarter(0), low, quarter(1));
        let second = _mm512_permutex2var_epi8(quarter(2), low, quarter(3));
        _mm512_mask_blend_epi8(_mm512_movepi8_mask(low), first, second)
    };
    let indices = |palette: &Palette, rows: &TwoRows| {
        let [a, b]: [__m512i; 2] = cast(*rows);
        let (low, high) =
            (_mm512_permutex2var_epi8(a, even_bytes, b), _mm512_permutex2var_epi8(a, odd_bytes, b));
        let slots = look_up(&palette.slots, low);
        let expected =
            if palette.has_high_bytes { look_up(&palette.high_bytes, low) } else { _mm512_setzero_si512() };
        let known = _mm512_mask_cmpeq_epi8_mask(_mm512_test_epi8_mask(slots, slots), high, expected);
        (_mm512_sub_epi8(slots, _mm512_set1_epi8(1)), known)
    };
    pack_by(cells, indices, |indices, bit| _mm512_test_epi8_mask(indices, _mm512_set1_epi8(1 << bit)))
}

#[target_feature(enable = "avx2")]
fn pack_with_avx2(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    type Bytes = [__m256i; 2];
    let zero = _mm256_setzero_si256();
    let top_bits = |a, b| u64::from(_mm256_movemask_epi8(a) as u32) | (_mm256_movemask_epi8(b) as u64) << 32;
    // A shuffle has 16 entries, so it takes one for each line of the table that is in use.
    let look_up = |palette: &Palette, table: &[[u8; 16]; 16], low: Bytes| {
        let mut found = [zero; 2];
        for &line in &palette.lines {
            let entries = _mm256_broadcastsi128_si256(cast(table[usize::from(line >> 4)]));
            for (found, low) in found.iter_mut().zip(low) {
                // A byte of another line gets its top bit set, for which the shuffle gives 0.
                let within = _mm256_xor_si256(low, _mm256_set1_epi8(line as i8));
                let places = _mm256_adds_epu8(within, _mm256_set1_epi8(0x70));
                *found = _mm256_or_si256(*found, _mm256_shuffle_epi8(entries, places));
            }
        }
        found
    };
    let indices = |palette: &Palette, rows: &TwoRows| {
        let [a, b, c, d]: [__m256i; 4] = cast(*rows);
        // Packing works within 128-bit halves, which leaves the middle quarters swapped.
        let bytes = |a, b| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(a, b));
        let low = |ids| _mm256_and_si256(ids, _mm256_set1_epi16(0xff));
        let high = |ids| _mm256_srli_epi16::<8>(ids);
        let low = [bytes(low(a), low(b)), bytes(low(c), low(d))];
        let high = [bytes(high(a), high(b)), bytes(high(c), high(d))];
        let slots = look_up(palette, &palette.slots, low);
        let expected =
            if palette.has_high_bytes { look_up(palette, &palette.high_bytes, low) } else { [zero; 2] };
        let is_known = |row: usize| {
            _mm256_andnot_si256(
                _mm256_cmpeq_epi8(slots[row], zero),
                _mm256_cmpeq_epi8(high[row], expected[row]),
            )
        };
        let indices = |row: usize| _mm256_sub_epi8(slots[row], _mm256_set1_epi8(1));
        ([indices(0), indices(1)], top_bits(is_known(0), is_known(1)))
    };
    pack_by(cells, indices, |[a, b]: Bytes, bit| {
        let to_top = _mm_cvtsi32_si128(7 - bit as i32);
        top_bits(_mm256_sll_epi16(a, to_top), _mm256_sll_epi16(b, to_top))
    })
}

/// `indices` gives those of two rows, and a bit for each cell whose id is known. `plane` takes one bit of each.
#[inline(always)]
fn pack_by<I: Copy>(
    cells: &[BlockId; CHUNK_VOLUME],
    indices: impl Fn(&Palette, &TwoRows) -> (I, u64),
    plane: impl Fn(I, usize) -> u64,
) -> Option<Packed> {
    let mut palette = Palette::default();
    let mut planes: Vec<IndexPlane> = Vec::new();
    let layers = cells.as_chunks::<64>().0.as_chunks::<16>().0;
    for (y, layer) in layers.iter().enumerate() {
        if y > 0 && *layer == layers[y - 1] {
            for plane in &mut planes {
                plane.0[y] = plane.0[y - 1];
            }
            continue;
        }
        let mut found = [indices(&palette, &layer[0]).0; 16];
        for (found, rows) in found.iter_mut().zip(layer) {
            *found = loop {
                match indices(&palette, rows) {
                    (indices, u64::MAX) => break indices,
                    (_, known) => palette.add(rows[known.trailing_ones() as usize])?,
                }
            };
        }
        let bits = palette.ids.len().next_power_of_two().ilog2() as usize;
        planes.reserve_exact(bits - planes.len());
        planes.resize(bits, IndexPlane::ZERO);
        for (bit, words) in planes.iter_mut().enumerate() {
            for (words, &indices) in words.0[y].as_chunks_mut::<2>().0.iter_mut().zip(&found) {
                *words = cast(plane(indices, bit));
            }
        }
    }
    palette.ids.shrink_to_fit();
    Some((palette.ids, planes))
}

/// The tables are by the two halves of an id's low byte.
#[derive(Default)]
struct Palette {
    ids: Vec<BlockId>,
    /// One more than the index, or 0 for an id that has not come yet.
    slots: [[u8; 16]; 16],
    high_bytes: [[u8; 16]; 16],
    has_high_bytes: bool,
    /// The first low byte of each line of the tables that has an entry.
    lines: Vec<u8>,
}

impl Palette {
    /// `None` if its place is taken, or there is no index left for it.
    #[cold]
    fn add(&mut self, id: BlockId) -> Option<()> {
        let [low, high] = id.to_le_bytes();
        let slot = &mut self.slots.as_flattened_mut()[usize::from(low)];
        self.ids.push(id);
        *slot = u8::try_from(self.ids.len()).ok().filter(|_| *slot == 0)?;
        self.high_bytes.as_flattened_mut()[usize::from(low)] = high;
        self.has_high_bytes |= high != 0;
        if !self.lines.contains(&(low & 0xf0)) {
            self.lines.push(low & 0xf0);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kernel_keeps_the_cells_or_declines() {
        if !is_x86_feature_detected!("avx2") {
            return eprintln!("SKIPPED: this processor has no AVX2");
        }
        // The ids are `first`, and then every `step`th.
        for (kinds, first, step, is_packed) in [
            (1, 0, 1, true),
            (2, 7, 200, true),
            (17, 250, 1, true),
            (255, 40_000, 3, true),
            (256, 0, 1, false),
            (2, 5, 256, false),
            (2, 256, 65_280, false),
        ] {
            for run in [1, 33, 2500].into_iter().filter(|run| run * kinds <= CHUNK_VOLUME) {
                let cells = std::array::from_fn(|cell| (first + cell / run % kinds * step) as BlockId);
                for packed in [pack(&cells), pack_without_vbmi(&cells)] {
                    assert_eq!(packed.is_some(), is_packed, "{kinds} kinds from {first}");
                    let Some((palette, planes)) = packed else { continue };
                    assert_eq!((palette.len(), 1 << planes.len()), (kinds, kinds.next_power_of_two()));
                    assert!((0..CHUNK_VOLUME).all(|at| palette[IndexPlane::read(&planes, at)] == cells[at]));
                }
            }
        }
    }
}
