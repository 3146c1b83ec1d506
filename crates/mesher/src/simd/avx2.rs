//! 256-bit vectors.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{CLEAR_BITS, Isa, Job, Lanewise, Row, Simd, Words, bit_operators};

/// Proof that the processor has the features that [`Avx2::run`] enables.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words8(__m256i);

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run<J: Job>(simd: Avx2, job: J) -> J::Output {
            job.run(simd)
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { run(self, job) }
    }

    #[inline(always)]
    pub fn wrap(self, vector: __m256i) -> Words8 {
        Words8(vector)
    }

    #[inline(always)]
    pub fn widen(self, halves: &[u16; 8]) -> Words8 {
        // SAFETY: `self` proves AVX2.
        Words8(unsafe { _mm256_cvtepu16_epi32(cast(*halves)) })
    }

    /// The first and the second words of eight pairs.
    #[inline(always)]
    pub fn load_pairs(self, pairs: &[u32]) -> [Words8; 2] {
        let pairs = pairs[..16].as_ptr().cast::<__m128>();
        // SAFETY: `self` proves AVX2, and `pairs` is four half vectors.
        unsafe {
            let low = _mm256_loadu2_m128(pairs.add(2).cast(), pairs.cast());
            let high = _mm256_loadu2_m128(pairs.add(3).cast(), pairs.add(1).cast());
            [
                Words8(_mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high))),
                Words8(_mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high))),
            ]
        }
    }

    /// Writes eight pairs of words.
    #[inline(always)]
    pub fn store_pairs(self, first: Words8, second: Words8, pairs: &mut [u32]) {
        let pairs = pairs[..16].as_mut_ptr().cast::<__m128i>();
        // SAFETY: `self` proves AVX2, and `pairs` is four half vectors.
        unsafe {
            // Interleaving works within 128-bit halves, so each result has two pairs from either half.
            _mm256_storeu2_m128i(pairs.add(2), pairs, _mm256_unpacklo_epi32(first.0, second.0));
            _mm256_storeu2_m128i(pairs.add(3), pairs.add(1), _mm256_unpackhi_epi32(first.0, second.0));
        }
    }

    /// Compares two pairs of 16 cells, and gives the first pair's bits in the low half.
    #[inline(always)]
    fn equal_halves(self, low: [&[u16]; 2], high: [&[u16]; 2]) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_cmpeq_epi16(load_cells(low[0]), load_cells(low[1]));
            let high = _mm256_cmpeq_epi16(load_cells(high[0]), load_cells(high[1]));
            // Packing works within 128-bit halves, which leaves the middle quarters swapped.
            _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high)))
                as u32
        }
    }
}

#[inline(always)]
fn load_cells(cells: &[u16]) -> __m256i {
    cast::<[u16; 16], _>(*cells.first_chunk().expect("half a row"))
}

impl Simd for Avx2 {
    type Words = Words8;

    #[inline(always)]
    fn splat(self, word: u32) -> Words8 {
        // SAFETY: `self` proves AVX2.
        Words8(unsafe { _mm256_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Words8 {
        Words8(cast::<[u32; 8], _>(*from.first_chunk().expect("a whole vector")))
    }

    #[inline(always)]
    fn equal(self, a: &Row, b: &Row) -> u32 {
        self.equal_halves([a, b], [&a[16..], &b[16..]])
    }

    #[inline(always)]
    fn repeats(self, row: &Row) -> u32 {
        // No cell comes before the first, so the low half starts at the second and moves up a bit.
        let bits = self.equal_halves([&row[1..], row], [&row[16..], &row[15..]]);
        (bits & 0x7fff) << 1 | bits & 0xffff_0000
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn isa(self) -> Isa {
        Isa::Avx2(self)
    }
}

impl Words8 {
    #[inline(always)]
    pub fn raw(self) -> __m256i {
        self.0
    }

    /// Its words as indices, which are cut down to `max`.
    #[inline(always)]
    pub fn indices(self, max: u32) -> Indices {
        let (mut words, mut lanes) = ([0; 8], [0; 8]);
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_min_epu32(self.0, Avx2(()).splat(max).0) }).store(&mut words);
        for (lane, word) in lanes.iter_mut().zip(&words) {
            // SAFETY: it is a reference. Volatile, it is loaded and not extracted, which takes longer.
            *lane = unsafe { std::ptr::read_volatile(word) } as usize;
        }
        Indices { lanes, max: max as usize }
    }
}

/// Eight indices in ordinary registers. Eight loads from them are faster than AVX2's gather.
#[derive(Clone, Copy)]
pub(crate) struct Indices {
    lanes: [usize; 8],
    /// No lane is higher.
    max: usize,
}

impl Indices {
    /// The value of `table` at the index in `lane`.
    #[inline(always)]
    pub fn get<T: Copy>(&self, lane: usize, table: &[T]) -> T {
        assert!(self.max < table.len());
        // SAFETY: no index is higher than `max`.
        unsafe { *table.get_unchecked(self.lanes[lane]) }
    }

    /// The word of `table` at each index.
    #[inline(always)]
    pub fn pick(&self, table: &[u32]) -> Words8 {
        let mut words = [0; 8];
        for (lane, word) in words.iter_mut().enumerate() {
            *word = self.get(lane, table);
        }
        Avx2(()).load(&words)
    }

    /// The eight words of `table` from the index in `lane`.
    #[inline(always)]
    pub fn load(&self, lane: usize, table: &[u32]) -> Words8 {
        assert!(self.max + 8 <= table.len());
        // SAFETY: no index is higher than `max`.
        Avx2(()).load(unsafe { table.get_unchecked(self.lanes[lane]..self.lanes[lane] + 8) })
    }
}

impl Lanewise for Words8 {
    /// A bit for each lane that is dropped.
    type Kept = u8;

    #[inline(always)]
    fn wrapping_mul(self, other: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_mullo_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_sub_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_srlv_epi32(self.0, bits.0) })
    }

    #[inline(always)]
    fn select(self, lanes: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, lanes.0) })
    }

    #[inline(always)]
    fn unzip(self, more: Self) -> [Self; 2] {
        Avx2(()).load_pairs(&cast::<_, [u32; 16]>([self.0, more.0]))
    }

    #[inline(always)]
    fn to_floats(self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn mul_floats(self, other: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(cast(unsafe { _mm256_mul_ps(cast(self.0), cast(other.0)) }))
    }

    #[inline(always)]
    fn add_floats(self, other: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(cast(unsafe { _mm256_add_ps(cast(self.0), cast(other.0)) }))
    }

    #[inline(always)]
    fn ones_down_from(self, from: Self) -> Self {
        let gaps = !self & Avx2(()).splat(u32::MAX).shr_each(from ^ Avx2(()).splat(31));
        // With no two bits in a row, the conversion cannot round up to the next power of two. It takes
        // the top bit for a sign, so that one is dealt with apart.
        // SAFETY: only `Avx2` makes this type.
        let highest =
            (gaps & !gaps.shr(1)).only_bit() | Self(unsafe { _mm256_srai_epi32::<31>(gaps.0) }).shr(27);
        from.wrapping_sub(highest)
    }

    #[inline(always)]
    fn only_bit(self) -> Self {
        // AVX2 counts no zeros, but the exponent of a float is the same thing.
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe {
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0)));
            _mm256_and_si256(_mm256_sub_epi32(exponent, _mm256_set1_epi32(127)), _mm256_set1_epi32(31))
        })
    }

    #[inline(always)]
    fn keeping(dropped: u32) -> u8 {
        dropped as u8
    }

    #[inline(always)]
    fn count(dropped: u8) -> usize {
        CLEAR_BITS.1[usize::from(dropped)].into()
    }

    #[inline(always)]
    fn compress(self, dropped: u8) -> Self {
        self.select(Avx2(()).widen(&CLEAR_BITS.0[usize::from(dropped)]))
    }

    #[inline(always)]
    fn compress_counting(first: Self, dropped: u8) -> Self {
        first.wrapping_add(Avx2(()).widen(&CLEAR_BITS.0[usize::from(dropped)]))
    }
}

bit_operators!(Words8, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi32);

impl Words for Words8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        *to.first_chunk_mut::<8>().expect("room for a vector") = cast(self.0);
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn following(self, before: Self) -> Self {
        // SAFETY: only `Avx2` makes this type.
        Self(unsafe { _mm256_alignr_epi8::<12>(self.0, _mm256_permute2x128_si256::<0x21>(before.0, self.0)) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: only `Avx2` makes this type.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u32
        }
    }
}
