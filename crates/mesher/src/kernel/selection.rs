//! Which cells of a stored chunk hold some of the blocks of its palette.
//!
//! A cell holds a block if it agrees with that block's index in every plane, which a few operations on each
//! plane answer for hundreds of cells.

use std::ops::Range;

use adit_world::{Chunk, IndexPlane};

use super::planes::{Sheet, vectors};
use crate::simd::{Job, Simd, Words};
use crate::table::{Entry, Kinds};

/// Runs `$body` with the usual numbers of `$planes` as constants, so that its loops are unrolled for them.
/// A debug build has a single copy, which compiles sooner.
macro_rules! for_planes {
    ($planes:ident => $body:expr) => {
        if cfg!(debug_assertions) { $body } else { for_planes!($planes => $body; 1 2 3 4 5) }
    };
    ($planes:ident => $body:expr; $($count:literal)*) => {
        match $planes.len() {
            $($count => {
                let $planes = &$planes[..$count];
                $body
            })*
            _ => $body,
        }
    };
}
pub(super) use for_planes;

/// Some of the blocks of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    planes: &'a [IndexPlane],
    /// The indices of those in the selection, or of the others if they are fewer.
    slots: &'a [u16],
    /// The exclusive or of this and of where the cells differ from each slot is the selection.
    start: u32,
}

impl<'a> Selection<'a> {
    #[inline(always)]
    pub fn new(chunk: &'a Chunk, kinds: Kinds, room: &'a mut Vec<u16>, test: impl Fn(Entry) -> bool) -> Self {
        let (palette, planes) = chunk.index_planes();
        if room.len() < palette.len() {
            room.resize(palette.len(), 0);
        }
        // Those that pass fill the room from the front, and the others from the back.
        let (room, mut passed) = (&mut room[..palette.len()], 0);
        for (slot, &id) in palette.iter().enumerate() {
            room[passed] = slot as u16;
            room[palette.len() - 1 - (slot - passed)] = slot as u16;
            passed += usize::from(test(kinds.get(id)));
        }
        let is_inverted = 2 * passed > palette.len();
        let slots = if is_inverted { &room[passed..] } else { &room[..passed] };
        Self { planes, slots, start: u32::from(is_inverted ^ (slots.len() % 2 == 1)).wrapping_neg() }
    }

    /// The row `z` of layer `y`.
    #[inline(always)]
    pub fn row(self, y: usize, z: usize) -> u32 {
        let mut found = self.start;
        for &slot in self.slots {
            let mut differs = 0;
            for (bit, plane) in self.planes.iter().enumerate() {
                differs |= plane.0[y % 32][z % 32] ^ wanted(slot, bit);
            }
            found ^= differs;
        }
        found
    }

    /// The row `z` of every layer.
    #[inline(always)]
    pub fn slice<S: Simd>(self, simd: S, z: usize, room: &mut [[u32; 32]; 16]) -> [u32; 32] {
        let mut found = [self.start; 32];
        if self.slots.is_empty() {
            return found;
        }
        for (rows, plane) in room.iter_mut().zip(self.planes) {
            for (row, layer) in rows.iter_mut().zip(&plane.0) {
                *row = layer[z % 32];
            }
        }
        for &slot in self.slots {
            flip(simd, &differing(simd, room[..self.planes.len()].iter(), slot), &mut found);
        }
        found
    }
}

/// Writes some `layers` of a selection to `out`, each `STRIDE` words after the last.
pub(super) struct Layers<'a, const STRIDE: usize> {
    pub selection: Selection<'a>,
    pub layers: Range<usize>,
    pub out: &'a mut [u32],
}

impl<const STRIDE: usize> Job for Layers<'_, STRIDE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Selection { planes, slots, start } = self.selection;
        let out = &mut self.out.as_chunks_mut::<STRIDE>().0[..self.layers.len()];
        let Some((&first, others)) = slots.split_first() else {
            for rows in out {
                rows[..32].fill(start);
            }
            return;
        };
        for_planes!(planes => {
            let layer = |y: usize| planes.iter().map(move |plane| &plane.0[y % 32]);
            for (y, rows) in (self.layers.start..).zip(out.iter_mut()) {
                let differs = differing(simd, layer(y), first);
                for z in vectors::<S::Words>() {
                    (simd.splat(start) ^ differs[z]).store(&mut rows[z..]);
                }
            }
            for &slot in others {
                for (y, rows) in (self.layers.start..).zip(out.iter_mut()) {
                    flip(simd, &differing(simd, layer(y), slot), rows);
                }
            }
        });
    }
}

/// The cells of 32 rows whose index is not `slot`. `planes` has those rows of each plane.
#[inline(always)]
fn differing<'a, S: Simd>(
    simd: S,
    planes: impl Iterator<Item = &'a [u32; 32]>,
    slot: u16,
) -> Sheet<S::Words> {
    let mut differs = Sheet::zero(simd);
    for (bit, rows) in planes.enumerate() {
        for z in vectors::<S::Words>() {
            differs[z] = differs[z] | simd.load(&rows[z..]) ^ simd.splat(wanted(slot, bit));
        }
    }
    differs
}

#[inline(always)]
fn flip<S: Simd>(simd: S, cells: &Sheet<S::Words>, rows: &mut [u32]) {
    for z in vectors::<S::Words>() {
        (simd.load(&rows[z..]) ^ cells[z]).store(&mut rows[z..]);
    }
}

/// One bit of `slot`, for a whole row.
#[inline(always)]
fn wanted(slot: u16, bit: usize) -> u32 {
    (u32::from(slot) >> bit & 1).wrapping_neg()
}
