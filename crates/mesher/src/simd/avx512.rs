//! 512-bit vectors: a row of cells, or half a layer of a bit plane, in one register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Avx2, Isa, Job, Lanewise, Row, Simd, Words, bit_operators, table};

/// Proof that the processor has AVX-512 F, BW, CD, DQ and VL. With `VBMI` it also has the byte
/// operations of later processors: VBMI, VBMI2 and GFNI.
#[derive(Clone, Copy)]
pub(crate) struct Avx512<const VBMI: bool>(Avx2);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words16(__m512i);

impl<const VBMI: bool> Avx512<VBMI> {
    pub fn detect() -> Option<Self> {
        let has_base = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        let has_bytes = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| has_base && (has_bytes || !VBMI)).map(Self)
    }

    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    pub fn wrap(self, vector: __m512i) -> Words16 {
        Words16(vector)
    }
}

impl Avx512<false> {
    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        fn run<J: Job>(simd: Avx512<false>, job: J) -> J::Output {
            job.run(simd)
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { run(self, job) }
    }
}

impl<const VBMI: bool> Simd for Avx512<VBMI> {
    type Words = Words16;

    #[inline(always)]
    fn splat(self, word: u32) -> Words16 {
        // SAFETY: `self` proves AVX-512.
        Words16(unsafe { _mm512_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Words16 {
        Words16(cast::<[u32; 16], _>(*from.first_chunk().expect("a whole vector")))
    }

    #[inline(always)]
    fn equal(self, a: &Row, b: &Row) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmpeq_epi16_mask(cast(*a), cast(*b)) }
    }

    #[inline(always)]
    fn repeats(self, row: &Row) -> u32 {
        const BEFORE: Row = table!(x in 32 => x.saturating_sub(1));
        // SAFETY: `self` proves AVX-512.
        unsafe {
            _mm512_mask_cmpeq_epi16_mask(!1, cast(*row), _mm512_permutexvar_epi16(cast(BEFORE), cast(*row)))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn isa(self) -> Isa {
        if VBMI { Isa::Avx512Vbmi(Avx512(self.0)) } else { Isa::Avx512(Avx512(self.0)) }
    }
}

impl Avx512<true> {
    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,gfni")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
        fn run<J: Job>(simd: Avx512<true>, job: J) -> J::Output {
            job.run(simd)
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { run(self, job) }
    }

    /// Transposes a matrix of 32 rows and 16 columns, so that each word is a column. Block `4 * a + b`
    /// of `blocks` is eight bytes: the columns from `8 * a` of the rows from `8 * b`, last row first.
    #[inline(always)]
    pub fn transpose_blocks(self, blocks: __m512i) -> Words16 {
        const WORDS: [u8; 64] = table!(i in 64 => i / 32 * 32 + i % 4 * 8 + i / 4 % 8);
        // SAFETY: `self` proves AVX-512 with VBMI.
        Words16(unsafe { _mm512_permutexvar_epi8(cast(WORDS), self.transpose_each(blocks)) })
    }

    /// Transposes eight blocks of 8 x 8 bits: bit j of a block's byte 7 - i becomes bit i of its byte j.
    #[inline(always)]
    pub fn transpose_each(self, blocks: __m512i) -> __m512i {
        // Multiplying the identity by a block, as matrices over GF(2), gives the block's columns.
        const IDENTITY: [u8; 64] = table!(i in 64 => 1u8 << (i % 8));
        // SAFETY: `self` proves AVX-512 with GFNI.
        unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(cast(IDENTITY), blocks) }
    }
}

impl Words16 {
    #[inline(always)]
    pub fn raw(self) -> __m512i {
        self.0
    }

    /// Shifts right by `bits` modulo 32. What comes in at the top is not defined.
    #[inline(always)]
    pub fn skip_bits(self, bits: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_rorv_epi32(self.0, bits.0) })
    }
}

impl Lanewise for Words16 {
    type Kept = u16;

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_sub_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn wrapping_mul(self, other: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_mullo_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_srlv_epi32(self.0, bits.0) })
    }

    #[inline(always)]
    fn select(self, lanes: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_permutexvar_epi32(lanes.0, self.0) })
    }

    #[inline(always)]
    fn unzip(self, more: Self) -> [Self; 2] {
        const EVEN: [u32; 16] = table!(lane in 16 => 2 * lane);
        const ODD: [u32; 16] = table!(lane in 16 => 2 * lane + 1);
        // SAFETY: only `Avx512` makes this type.
        unsafe {
            [
                Self(_mm512_permutex2var_epi32(self.0, cast(EVEN), more.0)),
                Self(_mm512_permutex2var_epi32(self.0, cast(ODD), more.0)),
            ]
        }
    }

    #[inline(always)]
    fn to_floats(self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn mul_floats(self, other: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(cast(unsafe { _mm512_mul_ps(cast(self.0), cast(other.0)) }))
    }

    #[inline(always)]
    fn add_floats(self, other: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(cast(unsafe { _mm512_add_ps(cast(self.0), cast(other.0)) }))
    }

    #[inline(always)]
    fn ones_down_from(self, from: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_lzcnt_epi32(_mm512_rolv_epi32((!self).0, (!from).0)) })
    }

    #[inline(always)]
    fn only_bit(self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_andnot_si512(_mm512_lzcnt_epi32(self.0), _mm512_set1_epi32(31)) })
    }

    #[inline(always)]
    fn keeping(dropped: u32) -> u16 {
        !dropped as u16
    }

    #[inline(always)]
    fn count(lanes: u16) -> usize {
        lanes.count_ones() as usize
    }

    #[inline(always)]
    fn compress(self, lanes: u16) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_maskz_compress_epi32(lanes, self.0) })
    }

    #[inline(always)]
    fn compress_counting(first: Self, lanes: u16) -> Self {
        const COUNTING: [u32; 16] = table!(lane in 16 => lane);
        first.wrapping_add(Self(cast(COUNTING))).compress(lanes)
    }
}

bit_operators!(Words16, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi32);

impl Words for Words16 {
    const LANES: usize = 16;

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        *to.first_chunk_mut::<16>().expect("room for a vector") = cast(self.0);
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn following(self, before: Self) -> Self {
        // SAFETY: only `Avx512` makes this type.
        Self(unsafe { _mm512_alignr_epi32::<15>(self.0, before.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: only `Avx512` makes this type.
        unsafe { _mm512_testn_epi32_mask(self.0, self.0).into() }
    }
}
