//! Turning a bit plane so that a word runs along y.

use super::planes::{Plane, vectors_to};
use crate::simd::{Simd, Words};

/// Swaps x and y: bit y of row (x, z) becomes what bit x of row (y, z) was, at
/// least for the y in `layers` and the z below `DEPTH`.
///
/// Each lane transposes a 32 x 32 bit matrix, by swapping the off-diagonal halves of ever larger
/// blocks (Warren, "Hacker's Delight", section 7-3).
#[inline(always)]
pub(super) fn swap_x_and_y<S: Simd, const DEPTH: usize>(simd: S, plane: &mut Plane, layers: u32) {
    // Two passes, each over as many layers at a time as fit in the registers.
    for quarter in 0..4 {
        let y = 8 * quarter;
        if layers >> y & 0xff == 0 {
            continue;
        }
        for z in vectors_to::<S::Words>(DEPTH) {
            let mut words = [simd.splat(0); 8];
            for (i, word) in words.iter_mut().enumerate() {
                *word = plane.load(simd, Plane::at(y + i, z));
            }
            swap_blocks(simd, &mut words, 1, 1);
            swap_blocks(simd, &mut words, 2, 2);
            swap_blocks(simd, &mut words, 4, 4);
            for (i, &word) in words.iter().enumerate() {
                plane.store(Plane::at(y + i, z), word);
            }
        }
    }
    for y in 0..8 {
        for z in vectors_to::<S::Words>(DEPTH) {
            let mut words = [simd.splat(0); 4];
            for (i, word) in words.iter_mut().enumerate() {
                *word = plane.load(simd, Plane::at(y + 8 * i, z));
            }
            swap_blocks(simd, &mut words, 2, 16);
            swap_blocks(simd, &mut words, 1, 8);
            for (i, &word) in words.iter().enumerate() {
                plane.store(Plane::at(y + 8 * i, z), word);
            }
        }
    }
}

/// In each pair of words `apart`, swaps the first's high fields of `bits` bits with the second's low ones.
#[inline(always)]
pub(super) fn swap_blocks<S: Simd, const N: usize>(
    simd: S,
    words: &mut [S::Words; N],
    apart: usize,
    bits: u32,
) {
    // 0x5555_5555 for one bit, 0x3333_3333 for two, and so on.
    let low = simd.splat(u32::MAX / ((1 << bits) + 1));
    for i in 0..N {
        if i & apart == 0 {
            let (a, b) = (words[i], words[i + apart]);
            // The same twice: the first form is shorter where it compiles to blends.
            [words[i], words[i + apart]] = if bits == 16 || S::Words::LANES == 16 {
                [a & low | b.shl(bits) & !low, a.shr(bits) & low | b & !low]
            } else {
                let change = (a.shr(bits) ^ b) & low;
                [a ^ change.shl(bits), b ^ change]
            };
        }
    }
}
