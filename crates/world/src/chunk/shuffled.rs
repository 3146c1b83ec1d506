//! Packing on x86-64, where byte shuffles look up the indices of 64 cells at once, by the low bytes of their ids.
//!
//! The shuffles' tables are a cache of the palette. An id that they miss is looked up once for all its cells
//! in those rows, and then takes the place of any other with the same low byte.

#![expect(unsafe_code, reason = "vector kernels")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::IndexPlane;
use super::palette::Palette;
use crate::{BlockId, CHUNK_VOLUME};

type Packed = (Vec<BlockId>, Vec<IndexPlane>);
type TwoRows = [BlockId; 64];

/// The ids of `cells`, and the planes of their indices. `None` without AVX2.
pub(super) fn pack(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    if is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw") {
        // SAFETY: the processor has these features.
        return Some(unsafe { pack_with_vbmi(cells) });
    }
    pack_without_vbmi(cells)
}

fn pack_without_vbmi(cells: &[BlockId; CHUNK_VOLUME]) -> Option<Packed> {
    // SAFETY: the processor has AVX2.
    is_x86_feature_detected!("avx2").then(|| unsafe { pack_with_avx2(cells) })
}

#[target_feature(enable = "avx512vbmi,avx512bw")]
fn pack_with_vbmi(cells: &[BlockId; CHUNK_VOLUME]) -> Packed {
    let even_bytes: __m512i = cast(std::array::from_fn::<_, 64, _>(|cell| 2 * cell as u8));
    let odd_bytes = _mm512_add_epi8(even_bytes, _mm512_set1_epi8(1));
    let look_up = |table: &Table, low| {
        let quarter = |number: usize| cast(table.as_chunks::<4>().0[number]);
        let first = _mm512_permutex2var_epi8(quarter(0), low, quarter(1));
        let second = _mm512_permutex2var_epi8(quarter(2), low, quarter(3));
        _mm512_mask_blend_epi8(_mm512_movepi8_mask(low), first, second)
    };
    let kernel = Kernel {
        indices: |cache: &Cache, rows: &TwoRows| {
            let [a, b]: [__m512i; 2] = cast(*rows);
            let low = _mm512_permutex2var_epi8(a, even_bytes, b);
            let high = _mm512_permutex2var_epi8(a, odd_bytes, b);
            let slots = look_up(&cache.slots, low);
            let expected =
                if cache.has_high_bytes { look_up(&cache.high_bytes, low) } else { _mm512_setzero_si512() };
            let known = _mm512_mask_cmpeq_epi8_mask(_mm512_test_epi8_mask(slots, slots), high, expected);
            (_mm512_maskz_sub_epi8(known, slots, _mm512_set1_epi8(1)), known)
        },
        plane: |indices, bit: usize| _mm512_test_epi8_mask(indices, _mm512_set1_epi8(1i8 << bit)),
        cells_of: |rows: &TwoRows, id: BlockId| {
            let halves: [__m512i; 2] = cast(*rows);
            let found = |half| u64::from(_mm512_cmpeq_epi16_mask(half, _mm512_set1_epi16(id as i16)));
            found(halves[0]) | found(halves[1]) << 32
        },
        differ: |a: &TwoRows, b: &TwoRows| {
            let [a, b]: [[__m512i; 2]; 2] = cast([*a, *b]);
            let changes = _mm512_or_si512(_mm512_xor_si512(a[0], b[0]), _mm512_xor_si512(a[1], b[1]));
            _mm512_test_epi32_mask(changes, changes) != 0
        },
    };
    pack_by(cells, kernel)
}

#[target_feature(enable = "avx2")]
fn pack_with_avx2(cells: &[BlockId; CHUNK_VOLUME]) -> Packed {
    type Bytes = [__m256i; 2];
    let zero = _mm256_setzero_si256();
    let top_bits = |a, b| u64::from(_mm256_movemask_epi8(a) as u32) | (_mm256_movemask_epi8(b) as u64) << 32;
    // Packing works within 128-bit halves, which leaves the middle quarters swapped.
    let in_order = |packed| _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
    // A shuffle has 16 entries, so it takes one for each line of the tables that is in use.
    let look_up = |cache: &Cache, low: Bytes, with_high_bytes: bool| {
        let (mut slots, mut high_bytes) = ([zero; 2], [zero; 2]);
        let mut lines = cache.lines;
        while lines != 0 {
            let line = lines.trailing_zeros() as usize % 16;
            lines &= lines - 1;
            let entries = |table: &Table| _mm256_broadcastsi128_si256(cast(table[line]));
            for row in 0..2 {
                // A byte of another line gets its top bit set, for which the shuffle gives 0.
                let within = _mm256_xor_si256(low[row], _mm256_set1_epi8((16 * line) as i8));
                let places = _mm256_adds_epu8(within, _mm256_set1_epi8(0x70));
                slots[row] = _mm256_or_si256(slots[row], _mm256_shuffle_epi8(entries(&cache.slots), places));
                if with_high_bytes {
                    let found = _mm256_shuffle_epi8(entries(&cache.high_bytes), places);
                    high_bytes[row] = _mm256_or_si256(high_bytes[row], found);
                }
            }
        }
        (slots, high_bytes)
    };
    let kernel = Kernel {
        indices: |cache: &Cache, rows: &TwoRows| {
            let [a, b, c, d]: [__m256i; 4] = cast(*rows);
            let bytes = |a, b| in_order(_mm256_packus_epi16(a, b));
            let low = |ids| _mm256_and_si256(ids, _mm256_set1_epi16(0xff));
            let high = |ids| _mm256_srli_epi16::<8>(ids);
            let low = [bytes(low(a), low(b)), bytes(low(c), low(d))];
            let high = [bytes(high(a), high(b)), bytes(high(c), high(d))];
            let (slots, expected) =
                if cache.has_high_bytes { look_up(cache, low, true) } else { look_up(cache, low, false) };
            let known = [0, 1].map(|row| {
                let is_empty = _mm256_cmpeq_epi8(slots[row], zero);
                _mm256_andnot_si256(is_empty, _mm256_cmpeq_epi8(high[row], expected[row]))
            });
            // All ones are -1.
            let indices = |row: usize| _mm256_and_si256(_mm256_add_epi8(slots[row], known[row]), known[row]);
            ([indices(0), indices(1)], top_bits(known[0], known[1]))
        },
        plane: |[a, b]: Bytes, bit: usize| {
            let to_top = _mm_cvtsi32_si128(7 - bit as i32);
            top_bits(_mm256_sll_epi16(a, to_top), _mm256_sll_epi16(b, to_top))
        },
        cells_of: |rows: &TwoRows, id: BlockId| {
            let [a, b, c, d]: [__m256i; 4] = cast(*rows);
            let found = |ids| _mm256_cmpeq_epi16(ids, _mm256_set1_epi16(id as i16));
            let row = |a, b| in_order(_mm256_packs_epi16(found(a), found(b)));
            top_bits(row(a, b), row(c, d))
        },
        differ: |a: &TwoRows, b: &TwoRows| {
            let [a, b]: [[__m256i; 4]; 2] = cast([*a, *b]);
            let mut changes = zero;
            for (a, b) in a.into_iter().zip(b) {
                changes = _mm256_or_si256(changes, _mm256_xor_si256(a, b));
            }
            _mm256_testz_si256(changes, changes) == 0
        },
    };
    pack_by(cells, kernel)
}

/// What each instruction set does in its own way. They are closures, since those share its target features.
struct Kernel<Indices, Plane, CellsOf, Differ> {
    /// The cached index of each cell of two rows as a byte, or else 0, and a bit for each that is cached.
    indices: Indices,
    /// One bit of each of those bytes.
    plane: Plane,
    /// A bit for each cell that has an id.
    cells_of: CellsOf,
    differ: Differ,
}

#[inline(always)]
fn pack_by<I: Copy>(
    cells: &[BlockId; CHUNK_VOLUME],
    kernel: Kernel<
        impl Fn(&Cache, &TwoRows) -> (I, u64),
        impl Fn(I, usize) -> u64,
        impl Fn(&TwoRows, BlockId) -> u64,
        impl Fn(&TwoRows, &TwoRows) -> bool,
    >,
) -> Packed {
    let (mut palette, mut cache) = (Palette::new(cells[0]), Cache::default());
    cache.put(cells[0], 0);
    // The last layer so far, by plane and pair of rows. Below the chunk, every index is 0.
    let mut words = [[0u64; 16]; 15];
    let mut used = 0;
    let mut planes: Vec<IndexPlane> = Vec::new();
    let mut below = &[[cells[0]; 64]; 16];
    for (y, layer) in cells.as_chunks::<64>().0.as_chunks::<16>().0.iter().enumerate() {
        let mut changed = 0u32;
        for (rows, below) in layer.iter().zip(below).rev() {
            changed = 2 * changed + u32::from((kernel.differ)(rows, below));
        }
        below = layer;
        while changed != 0 {
            let pair = changed.trailing_zeros() as usize % 16;
            changed &= changed - 1;
            let rows = &layer[pair];
            let (indices, mut known) = (kernel.indices)(&cache, rows);
            // Loops of fixed lengths are unrolled.
            for (bit, plane) in words[..4].iter_mut().enumerate() {
                plane[pair] = (kernel.plane)(indices, bit);
            }
            if used > 4 {
                for (bit, plane) in words[4..8].iter_mut().enumerate() {
                    plane[pair] = (kernel.plane)(indices, 4 + bit);
                }
                for plane in words[..used].iter_mut().skip(8) {
                    plane[pair] = 0;
                }
            }
            while known != u64::MAX {
                let id = rows[known.trailing_ones() as usize % 64];
                let (index, own) = (palette.index(id), (kernel.cells_of)(rows, id));
                known |= own;
                cache.put(id, index);
                used = palette.planes();
                for (bit, plane) in words[..used].iter_mut().enumerate() {
                    plane[pair] |= own & ((index >> bit & 1) as u64).wrapping_neg();
                }
            }
        }
        if planes.len() < used {
            // A building gains a plane every few layers, and each move copies them all.
            let room = if used > 5 { used.max(8) } else { used };
            planes.reserve_exact(room - planes.len());
            planes.resize(used, IndexPlane::ZERO);
        }
        for (plane, words) in planes.iter_mut().zip(&words) {
            plane.0[y] = cast(*words);
        }
    }
    planes.shrink_to_fit();
    (palette.into_ids(), planes)
}

/// By the two halves of an id's low byte.
type Table = [[u8; 16]; 16];

#[derive(Default)]
struct Cache {
    /// One more than the index, or 0 for no id.
    slots: Table,
    high_bytes: Table,
    has_high_bytes: bool,
    /// A bit for each line of the tables that has an entry.
    lines: u16,
}

impl Cache {
    /// Does nothing if the index is too high for the table.
    #[inline(always)]
    fn put(&mut self, id: BlockId, index: usize) {
        let Ok(slot) = u8::try_from(index + 1) else { return };
        let [low, high] = id.to_le_bytes();
        self.lines |= 1 << (low >> 4);
        self.slots.as_flattened_mut()[usize::from(low)] = slot;
        self.high_bytes.as_flattened_mut()[usize::from(low)] = high;
        self.has_high_bytes |= high != 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kernel_keeps_the_cells() {
        if !is_x86_feature_detected!("avx2") {
            return eprintln!("SKIPPED: this processor has no AVX2");
        }
        // The ids are `first`, and then every `step`th. With a step of 256 all share one place in the cache.
        for (kinds, first, step) in [
            (1, 0, 1),
            (2, 7, 200),
            (17, 250, 1),
            (255, 40_000, 3),
            (256, 0, 1),
            (257, 9, 128),
            (5, 5, 256),
            (2, 256, 65_280),
            (CHUNK_VOLUME, 1, 2),
        ] {
            for run in [1, 33, 2500].into_iter().filter(|run| run * kinds <= CHUNK_VOLUME) {
                let cells = std::array::from_fn(|cell| (first + cell / run % kinds * step) as BlockId);
                for packed in [pack(&cells), pack_without_vbmi(&cells)] {
                    let (palette, planes) = packed.unwrap();
                    assert_eq!((palette.len(), 1 << planes.len()), (kinds, kinds.next_power_of_two()));
                    assert!((0..CHUNK_VOLUME).all(|at| palette[IndexPlane::read(&planes, at)] == cells[at]));
                }
            }
        }
    }
}
