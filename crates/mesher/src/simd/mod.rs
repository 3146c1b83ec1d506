//! The few vector operations that the kernels are written in, once for each instruction set.
//!
//! Kernels are generic over [`Simd`] and `#[inline(always)]`, so that [`Isa::run`] compiles each of
//! them whole for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(target_arch = "x86_64")]
pub(crate) use {
    avx2::{Avx2, Indices, Words8},
    avx512::{Avx512, Words16},
};

pub(crate) use portable::Portable;

/// An array of `$length` values, each worked out from its `$index` at compile time.
macro_rules! table {
    ($index:ident in $length:literal => $value:expr) => {{
        let (mut values, mut $index) = ([0; $length], 0_usize);
        while $index < $length {
            values[$index] = ($value) as _;
            $index += 1;
        }
        values
    }};
}
pub(crate) use table;

/// For each byte, the positions of its clear bits, and how many there are.
pub(crate) static CLEAR_BITS: ([[u16; 8]; 256], [u8; 256]) = {
    let (mut positions, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 0 {
            positions[byte][counts[byte] as usize] = bit as u16;
            counts[byte] += 1;
        }
        entry += 1;
    }
    (positions, counts)
};

/// A row of 32 cells along x.
pub(crate) type Row = [u16; 32];

/// A vector of `u32` lanes.
pub(crate) trait Words:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize;

    /// Writes the first `LANES` words of `to`.
    fn store(self, to: &mut [u32]);
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// Moves each word up a lane, and fills the first with the last of `before`.
    fn following(self, before: Self) -> Self;
    /// Bit i is set if lane i is zero.
    fn zero_lanes(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self.zero_lanes() != (1 << Self::LANES) - 1
    }
}

/// What a vector can do on the instruction sets that have gathers.
#[cfg(target_arch = "x86_64")]
pub(crate) trait Lanewise: Words {
    /// A choice of lanes.
    type Kept: Copy;

    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn shr_each(self, bits: Self) -> Self;
    /// The word at each of `lanes`, modulo their number.
    fn select(self, lanes: Self) -> Self;
    /// The even and the odd words of these and then `more`.
    fn unzip(self, more: Self) -> [Self; 2];
    /// Each word, which must be below 2^31, as the bits of an `f32`.
    fn to_floats(self) -> Self;
    /// These two take words that are the bits of `f32`s.
    fn mul_floats(self, other: Self) -> Self;
    fn add_floats(self, other: Self) -> Self;
    /// The place of each lane's only set bit; something below 32 if it has none.
    fn only_bit(self) -> Self;
    /// How many bits in a row are set, from the bit `from` downwards. One of those must be clear.
    fn ones_down_from(self, from: Self) -> Self;
    /// All lanes but those whose bits are set in `dropped`.
    fn keeping(dropped: u32) -> Self::Kept;
    fn count(kept: Self::Kept) -> usize;
    /// Moves the `kept` lanes to the front.
    fn compress(self, kept: Self::Kept) -> Self;
    /// [`compress`](Self::compress) for words that count up from `first`, which is in every lane.
    fn compress_counting(first: Self, kept: Self::Kept) -> Self;
}

/// An instruction set. A value of the type is proof that the processor has it.
pub(crate) trait Simd: Copy {
    type Words: Words;

    fn splat(self, word: u32) -> Self::Words;
    /// Reads the first `LANES` words of `from`.
    fn load(self, from: &[u32]) -> Self::Words;
    /// Bit x is set if `a[x] == b[x]`.
    fn equal(self, a: &Row, b: &Row) -> u32;
    /// Bit x is set if `row[x] == row[x - 1]`. Bit 0 is clear.
    fn repeats(self, row: &Row) -> u32;

    /// `1 << bit` in every lane. Loading it is cheaper than moving it over from an integer register.
    #[inline(always)]
    fn single_bit(self, bit: usize) -> Self::Words {
        static BITS: [u32; 32] = table!(bit in 32 => 1u32 << bit);
        self.splat(BITS[bit % 32])
    }

    /// Starts to load what is at `address`, which may be any, into the nearest cache.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// Which one it is, for the kernels that have versions of their own.
    fn isa(self) -> Isa;
}

/// Work that can be compiled for any instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi(Avx512<true>),
}

impl Isa {
    /// Each job is a function of its own, which leaves its loops all the registers.
    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => Portable.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vbmi(simd) => simd.run(job),
        }
    }

    /// For jobs that mostly look things up. With AVX-512 the optimiser turns their lookups into gathers and
    /// scatters that take twice as long, so they run with AVX2.
    #[inline(always)]
    pub fn run_lookups<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => Portable.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.avx2().run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vbmi(simd) => simd.avx2().run(job),
        }
    }
}

/// Implements the bit operators of a vector type from its intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! bit_operators {
    ($words:ident, $and:ident, $or:ident, $xor:ident, $splat:ident) => {
        bit_operators!($words, BitAnd::bitand = $and);
        bit_operators!($words, BitOr::bitor = $or);
        bit_operators!($words, BitXor::bitxor = $xor);

        impl std::ops::Not for $words {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                // SAFETY: a vector is only ever made from the proof that the processor has its instructions.
                self ^ Self(unsafe { $splat(-1) })
            }
        }
    };
    ($words:ident, $operator:ident::$method:ident = $intrinsic:ident) => {
        impl std::ops::$operator for $words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector is only ever made from the proof that the processor has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
use bit_operators;
