//! The opaque cubes round a shaped block, and the ambient occlusion that they cast on it.

use adit_world::{CHUNK_SIZE, CellMask};
use glam::{IVec3, ivec3};

use crate::Face;

/// A bit for each of the 27 cells round one, set if it is an opaque cube.
#[derive(Clone, Copy)]
pub(super) struct Surroundings(u32);

#[inline]
const fn place(offset: IVec3) -> u32 {
    (13 + offset.x + 3 * offset.z + 9 * offset.y) as u32
}

/// By face and by whether it is flush: for each corner, the places of the two cells beside it and of the
/// one across.
const CORNERS: [[[[u8; 3]; 4]; 2]; 6] = {
    let mut table = [[[[0; 3]; 4]; 2]; 6];
    let mut index = 0;
    while index < 6 * 2 * 4 {
        let (face, is_flush, corner) = (Face::ALL[index / 8], index / 4 % 2, index % 4);
        let [right, up] = face.tangents();
        let front = 13 + (place(face.normal()) as i32 - 13) * is_flush as i32;
        let along = (place(right) as i32 - 13) * [-1, 1, 1, -1][corner];
        let across = (place(up) as i32 - 13) * [-1, -1, 1, 1][corner];
        table[face as usize][is_flush][corner] =
            [(front + along) as u8, (front + across) as u8, (front + along + across) as u8];
        index += 1;
    }
    table
};

/// A bit for each face of `cell` that touches one of `cells`, or another chunk.
#[inline]
pub(super) fn touching_faces(cell: IVec3, cells: &CellMask) -> u8 {
    let touches = |next: IVec3| cells.contains(next) | (next >> 5 != IVec3::ZERO);
    Face::ALL.iter().fold(0, |faces, &face| faces | u8::from(touches(cell + face.normal())) << face as u8)
}

impl Surroundings {
    pub fn from_fn(is_opaque: impl Fn(IVec3) -> bool) -> Self {
        let offsets = (0..27).map(|place| ivec3(place % 3, place / 9, place / 3 % 3) - 1);
        Self(offsets.fold(0, |bits, offset| bits | u32::from(is_opaque(offset)) << place(offset)))
    }

    /// Round a `cell` of the chunk whose `opaque` cells are known. `is_opaque` is asked about those outside it.
    #[inline]
    pub fn in_chunk(cell: IVec3, opaque: &CellMask, is_opaque: impl Fn(IVec3) -> bool) -> Self {
        if (cell - 1).as_uvec3().max_element() < CHUNK_SIZE as u32 - 2 {
            let rows = &opaque.rows()[(cell.z - 1 + CHUNK_SIZE * (cell.y - 1)) as usize..][..67];
            let three = |row: usize| (rows[row % 3 + 32 * (row / 3)] >> (cell.x - 1) & 7) << (3 * row);
            return Self((0..9).fold(0, |bits, row| bits | three(row)));
        }
        let is_inside = |coordinate: i32| (0..CHUNK_SIZE).contains(&coordinate);
        let mut bits = 0;
        for row in 0..9 {
            let middle = cell + ivec3(0, row / 3 - 1, row % 3 - 1);
            let read = |x: i32| u32::from(is_opaque(middle + IVec3::X * x)) << (x + 1);
            let three = if is_inside(middle.y) && is_inside(middle.z) {
                let own = opaque.rows()[(middle.z + CHUNK_SIZE * middle.y) as usize];
                let own = (u64::from(own) << 1 >> cell.x) as u32 & 7;
                match cell.x {
                    0 => own | read(-1),
                    31 => own | read(1),
                    _ => own,
                }
            } else {
                read(-1) | read(0) | read(1)
            };
            bits |= three << (3 * row);
        }
        Self(bits)
    }

    #[inline]
    pub fn has(self, offset: IVec3) -> bool {
        self.0 >> place(offset) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// A bit for each face of the cell that touches one.
    #[inline]
    pub fn faces(self) -> u8 {
        Face::ALL.iter().fold(0, |faces, &face| faces | u8::from(self.has(face.normal())) << face as u8)
    }

    /// The occlusion at the four corners of the cell, two bits each, as a cube's `face` would have it. One that
    /// is not flush with the side of its cell looks into that cell, and not into the next.
    #[inline]
    pub fn shade(self, face: Face, is_flush: bool) -> u8 {
        let mut shade = 0;
        for (corner, places) in CORNERS[face as usize][usize::from(is_flush)].iter().enumerate() {
            let at = |index: usize| self.0 >> places[index] & 1;
            let sides = at(0) + at(1);
            shade |= (sides + (at(2) | (sides / 2))) << (2 * corner);
        }
        shade as u8
    }
}
