//! One rectangle of a shaped block.

use adit_world::{BlockId, Part, ShapeBox};
use glam::{IVec3, U8Vec3, UVec3, uvec3};

use crate::Face;

/// A rectangle of a form's surface, in sixteenths of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Patch {
    /// The corners at the bottom left and at the top right, by [`Face::tangents`].
    pub first: U8Vec3,
    pub last: U8Vec3,
    /// What it wears.
    pub part: Part,
    /// The low four bits are the corners that are in a crease of the form. The others are the side of the cell
    /// from which it is lit, plus one, if that is not from the cell itself.
    pub lighting: u8,
}

/// A face, and whether a patch lies in that side of its cell. Patches that agree in both share what is found
/// of the cell's neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side(u8);

impl Side {
    /// More than any [`index`](Self::index).
    pub const COUNT: usize = 16;
    const FLUSH: u8 = 8;

    pub fn new(face: Face, is_flush: bool) -> Self {
        Self(face as u8 | if is_flush { Self::FLUSH } else { 0 })
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline]
    pub fn face(self) -> Face {
        Face::ALL[usize::from(self.0 & !Self::FLUSH)]
    }

    #[inline]
    pub fn is_flush(self) -> bool {
        self.0 & Self::FLUSH != 0
    }

    /// A bit for the index of each flush side of `faces`, which has a bit for each face.
    #[inline]
    pub fn flush(faces: u8) -> u16 {
        u16::from(faces) << Self::FLUSH
    }
}

/// A rectangle on the surface of a shaped block, in the coordinates of its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeQuad {
    patch: Patch,
    /// From the lowest bit: the cell's index (16 bits), the block (16), its `Side` (8), and the occlusion at the
    /// corners of the whole cell (2 each). One word is quicker to write than four fields.
    shared: u64,
}

impl ShapeQuad {
    /// One that is still to be [placed](Self::placed).
    pub(super) fn new(patch: Patch, side: Side) -> Self {
        Self { patch, shared: (side.index() as u64) << 32 }
    }

    #[inline]
    pub(super) fn placed(self, cell: usize, block: BlockId, shade: u8) -> Self {
        Self { shared: self.shared | cell as u64 | u64::from(block) << 16 | u64::from(shade) << 40, ..self }
    }

    #[inline]
    pub(super) fn side(self) -> Side {
        Side((self.shared >> 32) as u8)
    }

    /// The cell of its block, with coordinates from 0 to 31.
    #[inline]
    pub fn cell(self) -> UVec3 {
        let index = u32::from(self.shared as u16);
        uvec3(index & 31, index >> 10, index >> 5 & 31)
    }

    /// The block that it belongs to.
    #[inline]
    pub fn block(self) -> BlockId {
        (self.shared >> 16) as BlockId
    }

    /// The direction in which it points.
    #[inline]
    pub fn face(self) -> Face {
        self.side().face()
    }

    /// What it wears.
    #[inline]
    pub fn part(self) -> Part {
        self.patch.part
    }

    /// Its corners in sixteenths of a cell, from 0 to 512, in the order of [`Quad::corners`](crate::Quad::corners).
    #[inline]
    pub fn corners(self) -> [UVec3; 4] {
        let origin = self.cell() * u32::from(ShapeBox::GRID);
        self.corners_in_cell().map(|corner| origin + corner.as_uvec3())
    }

    /// The ambient occlusion at each of its [`corners`](Self::corners), from 0 (open) to 3 (in a nook): that
    /// which the cubes round it cast, blended across the cell, and that of its own creases.
    #[inline]
    pub fn occlusion(self) -> [f32; 4] {
        let crease = |corner: usize| f32::from(self.patch.lighting >> corner & 1);
        let shade = (self.shared >> 40) as u8;
        if shade == 0 {
            return [0, 1, 2, 3].map(crease);
        }
        let [a, b, c, d] = [0, 2, 4, 6].map(|shift| f32::from(shade >> shift & 3));
        let share = |corner: U8Vec3, tangent: IVec3| {
            let share = corner.as_ivec3().dot(tangent) as f32 / f32::from(ShapeBox::GRID);
            if tangent.element_sum() < 0 { 1.0 + share } else { share }
        };
        let [right, up] = self.face().tangents();
        let [left, right] = [self.patch.first, self.patch.last].map(|corner| share(corner, right));
        let [bottom, top] = [self.patch.first, self.patch.last].map(|corner| share(corner, up));
        let blend = |corner, u: f32, v: f32| {
            let (low, high) = (a + (b - a) * u, d + (c - d) * u);
            (low + (high - low) * v + crease(corner)).min(3.0)
        };
        [blend(0, left, bottom), blend(1, right, bottom), blend(2, right, top), blend(3, left, top)]
    }

    /// For the outside of a door or a trapdoor, the side of the cell whose neighbour lights it. Any other quad
    /// is lit by the cell that is just in front of it.
    #[inline]
    pub fn lit_from(self) -> Option<Face> {
        Some(Face::ALL[usize::from(self.patch.lighting >> 4).checked_sub(1)?])
    }

    #[inline]
    fn corners_in_cell(self) -> [U8Vec3; 4] {
        let Patch { first, last, .. } = self.patch;
        let is_rightwards = self.face().tangents()[0].cmpne(IVec3::ZERO);
        [first, U8Vec3::select(is_rightwards, last, first), last, U8Vec3::select(is_rightwards, first, last)]
    }
}
