//! A rectangle of block faces, packed into eight bytes.

use std::fmt;

use adit_world::BlockId;
use glam::{IVec3, UVec2, UVec3};

use crate::Face;

/// A rectangle of faces of one kind of block, in the coordinates of its chunk. It takes 8 bytes.
///
/// It is [`bytemuck::Pod`], and [`Quad::as_bytes`] gives what a GPU's instance or storage buffer takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub struct Quad {
    /// The first of its [words](Self::to_words).
    pub(crate) geometry: u32,
    /// The second.
    pub(crate) look: u32,
}

impl Quad {
    pub(crate) const ZERO: Self = Self { geometry: 0, look: 0 };
    pub(crate) const EXTENT_SHIFT: u32 = 15;
    pub(crate) const OCCLUSION_SHIFT: u32 = 16;
    pub(crate) const FACE_SHIFT: u32 = 24;

    /// The lowest of the cells whose faces it covers; each coordinate is below 32.
    #[inline]
    pub fn cell(self) -> UVec3 {
        unpack(self.geometry)
    }

    /// How many cells it covers on each axis: 1 to 32, and 1 along its normal.
    #[inline]
    pub fn extent(self) -> UVec3 {
        unpack(self.geometry >> Self::EXTENT_SHIFT) + 1
    }

    /// Its width and height in cells, along the two [`Face::tangents`].
    #[inline]
    pub fn size(self) -> UVec2 {
        self.face().tangents().map(|tangent| self.extent().dot(tangent.abs().as_uvec3())).into()
    }

    /// How many faces it covers.
    #[inline]
    pub fn area(self) -> u32 {
        self.extent().element_product()
    }

    /// The direction in which it points.
    #[inline]
    pub fn face(self) -> Face {
        // Only a quad that was cast from other bytes can have a higher number.
        Face::ALL[(self.look >> Self::FACE_SHIFT).min(5) as usize]
    }

    /// The block that it belongs to.
    #[inline]
    pub fn block(self) -> BlockId {
        self.look as BlockId
    }

    /// Its corners, with coordinates from 0 to 32: bottom left, bottom right, top right and top
    /// left by [`Face::tangents`], which is anticlockwise seen from outside.
    #[inline]
    pub fn corners(self) -> [UVec3; 4] {
        let (face, extent) = (self.face(), self.extent().as_ivec3());
        let [right, up] = face.tangents().map(|tangent| tangent * extent);
        let plane = self.cell().as_ivec3() + face.normal().max(IVec3::ZERO);
        let first = plane - (right + up).min(IVec3::ZERO);
        [first, first + right, first + right + up, first + up].map(|corner| corner.as_uvec3())
    }

    /// The ambient occlusion at each of its [`corners`](Self::corners), from 0 (open) to 3 (in a
    /// nook). All are 0 unless [asked for](crate::Mesher::with_ambient_occlusion).
    #[inline]
    pub fn occlusion(self) -> [u8; 4] {
        [0, 2, 4, 6].map(|shift| (self.look >> (Self::OCCLUSION_SHIFT + shift)) as u8 & 3)
    }

    /// Its two triangles, as indices into [`corners`](Self::corners), anticlockwise. They are split
    /// along the lighter diagonal, so that a dark corner looks the same whichever corner it is.
    #[inline]
    pub fn indices(self) -> [u32; 6] {
        let [a, b, c, d] = self.occlusion();
        if a + c <= b + d { [0, 1, 2, 2, 3, 0] } else { [1, 2, 3, 3, 0, 1] }
    }

    /// The quad as two words for a shader to unpack. Bits that are not listed are reserved.
    ///
    /// | word | bits | value |
    /// |---|---|---|
    /// | 0 | 0-4, 5-9, 10-14 | x, z and y of [`cell`](Self::cell) |
    /// | 0 | 15-19, 20-24, 25-29 | x, z and y of [`extent`](Self::extent), less one |
    /// | 1 | 0-15 | [`block`](Self::block) |
    /// | 1 | 16-23 | [`occlusion`](Self::occlusion), two bits a corner, the first lowest |
    /// | 1 | 24-26 | [`face`](Self::face), as an index into [`Face::ALL`] |
    #[inline]
    pub fn to_words(self) -> [u32; 2] {
        [self.geometry, self.look]
    }

    /// The two [words](Self::to_words) of each quad, in the machine's byte order and without a copy.
    #[inline]
    pub fn as_bytes(quads: &[Self]) -> &[u8] {
        bytemuck::cast_slice(quads)
    }

    /// The [`look`](Self::look) of a quad that has no block or occlusion yet.
    #[inline(always)]
    pub(crate) fn bare_look(face: Face) -> u32 {
        (face as u32) << Self::FACE_SHIFT
    }

    /// `x + 32 * (z + 32 * y)` of its [`cell`](Self::cell).
    #[inline(always)]
    pub(crate) fn cell_index(self) -> usize {
        self.geometry as usize & 0x7fff
    }
}

#[inline]
fn unpack(bits: u32) -> UVec3 {
    UVec3::new(bits, bits >> 10, bits >> 5) & 31
}

impl fmt::Debug for Quad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quad")
            .field("cell", &self.cell().to_array())
            .field("extent", &self.extent().to_array())
            .field("face", &self.face())
            .field("block", &self.block())
            .field("occlusion", &self.occlusion())
            .finish()
    }
}
