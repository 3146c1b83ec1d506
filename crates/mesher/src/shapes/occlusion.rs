//! The opaque cubes round a shaped block, and the ambient occlusion that they cast on it.

use glam::{IVec3, ivec3};

use crate::Face;

/// A bit for each of the 27 cells round one, set if it is an opaque cube: x runs fastest, then z, then y.
#[derive(Clone, Copy)]
pub(super) struct Surroundings(u32);

/// For each axis, the same bits as three slices square to it.
pub(super) struct Slices([u32; 3]);

/// The place of a cell among the nine of a slice that is square to `axis`.
const fn place(offset: IVec3, axis: usize) -> i32 {
    match axis {
        0 => offset.z + 3 * offset.y,
        1 => offset.x + 3 * offset.z,
        _ => offset.x + 3 * offset.y,
    }
}

/// By face and by the slice that it looks into: the occlusion at its four corners, two bits each.
static SHADES: [[u8; 512]; 6] = {
    let mut table = [[0; 512]; 6];
    let mut index = 0;
    while index < 6 * 512 * 4 {
        let (face, slice, corner) = (Face::ALL[index / 2048], index / 4 % 512, index % 4);
        let [right, up] = face.tangents();
        let along = place(right, face.axis()) * [-1, 1, 1, -1][corner];
        let across = place(up, face.axis()) * [-1, -1, 1, 1][corner];
        let sides = (slice >> (4 + along) & 1) + (slice >> (4 + across) & 1);
        let diagonal = slice >> (4 + along + across) & 1;
        table[face as usize][slice] |= ((sides + (diagonal | (sides / 2))) << (2 * corner)) as u8;
        index += 1;
    }
    table
};

impl Surroundings {
    pub const EMPTY: Self = Self(0);

    pub fn from_fn(is_opaque: impl Fn(IVec3) -> bool) -> Self {
        let bit = |place: i32| u32::from(is_opaque(ivec3(place % 3, place / 9, place / 3 % 3) - 1)) << place;
        Self((0..27).map(bit).sum())
    }

    /// Round the cell at `x` in the middle one of nine padded rows.
    #[inline]
    pub fn in_rows(rows: &[u64; 9], x: u32) -> Self {
        Self(rows.iter().rev().fold(0, |bits, row| bits << 3 | (row >> x) as u32 & 7))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn slices(self) -> Slices {
        let (mut by_x, mut by_z) = (0, 0);
        for row in 0..9 {
            let three = self.0 >> (3 * row) & 7;
            // The product has copies 8 bits apart, from which the mask takes one cell each, 9 bits apart.
            by_x |= ((three * 0x1_0101) & 0x4_0201) << row;
            by_z |= three << (3 * (row / 3) + 9 * (row % 3));
        }
        Slices([by_x, self.0, by_z])
    }
}

impl Slices {
    /// The occlusion at the four corners of the cell, two bits each, as a cube's `face` would have it. One that
    /// is not flush with the side of its cell looks into that cell, and not into the next.
    #[inline]
    pub fn shade(&self, face: Face, is_flush: bool) -> u8 {
        let slice = if is_flush { 18 * u32::from(face.is_positive()) } else { 9 };
        SHADES[face as usize][(self.0[face.axis()] >> slice & 511) as usize]
    }
}
