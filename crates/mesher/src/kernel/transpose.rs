//! Turning a bit plane so that a word runs along y.

use super::planes::{Plane, vectors};
use crate::simd::{Simd, Words};

/// Swaps x and y: bit y of row (x, z) of `to` is bit x of row (y, z) of `from`.
///
/// Each lane transposes a 32 x 32 bit matrix, by swapping the off-diagonal halves of ever smaller
/// blocks (Warren, "Hacker's Delight", section 7-3).
#[inline(always)]
pub(super) fn swap_x_and_y<S: Simd>(simd: S, from: &Plane, to: &mut Plane) {
    for z in vectors::<S>() {
        // Two passes over a few layers at a time, which fit in the registers.
        for y in 0..8 {
            let mut words = [simd.splat(0); 4];
            for (i, word) in words.iter_mut().enumerate() {
                *word = from.load(simd, Plane::at(y + 8 * i, z));
            }
            swap_blocks(&mut words, 2, 16, simd.splat(0x0000_ffff));
            swap_blocks(&mut words, 1, 8, simd.splat(0x00ff_00ff));
            for (i, word) in words.into_iter().enumerate() {
                to.store(Plane::at(y + 8 * i, z), word);
            }
        }
        for y in [0, 8, 16, 24] {
            let mut words = [simd.splat(0); 8];
            for (i, word) in words.iter_mut().enumerate() {
                *word = to.load(simd, Plane::at(y + i, z));
            }
            swap_blocks(&mut words, 4, 4, simd.splat(0x0f0f_0f0f));
            swap_blocks(&mut words, 2, 2, simd.splat(0x3333_3333));
            swap_blocks(&mut words, 1, 1, simd.splat(0x5555_5555));
            for (i, word) in words.into_iter().enumerate() {
                to.store(Plane::at(y + i, z), word);
            }
        }
    }
}

/// In each pair of words `apart`, swaps the first's high fields of `bits` bits with the second's `low` ones.
#[inline(always)]
fn swap_blocks<W: Words, const N: usize>(words: &mut [W; N], apart: usize, bits: u32, low: W) {
    for i in 0..N {
        if i & apart == 0 {
            let change = (words[i].shr(bits) ^ words[i + apart]) & low;
            words[i] = words[i] ^ change.shl(bits);
            words[i + apart] = words[i + apart] ^ change;
        }
    }
}
