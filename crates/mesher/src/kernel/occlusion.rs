//! Ambient occlusion from the eight cells around the one in front of a face.
//!
//! A corner is darkened by each of the three of those cells that touch it, and fully if the two at
//! its sides close it in (Lysenko, "Ambient occlusion for Minecraft-like worlds", 2013).

use glam::IVec3;

use super::merge::merge_axes;
use super::planes::{Opaque, Padded, X, Y, Z};
use crate::Face;
use crate::simd::{Portable, Simd, Words, table};

/// Works out how faces are shaded.
pub(super) struct Shading {
    /// Three copies of the opaque cells, in which bit x is the cell x - 1, x and x + 1.
    opaque: [Padded; 3],
}

impl Shading {
    pub const ZERO: Self = Self { opaque: [Padded::ZERO; 3] };

    /// Takes in a chunk.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, simd: S, opaque: Opaque) {
        let [west, center, east] = &mut self.opaque;
        for at in (0..center.0.len() / S::Words::LANES).map(|vector| vector * S::Words::LANES) {
            let own = simd.load(&opaque.center.0[at..]);
            (own.shl(1) | simd.load(&opaque.west.0[at..]).shr(31)).store(&mut west.0[at..]);
            own.store(&mut center.0[at..]);
            (own.shr(1) | simd.load(&opaque.east.0[at..]).shl(31)).store(&mut east.0[at..]);
        }
    }

    /// Of the rows from (y, z), the cells whose faces cannot be stretched along and across, because one of
    /// the three lines of cells in front of them changes that way. Two neighbours that both can are shaded
    /// alike, as their rings overlap.
    #[inline(always)]
    pub fn uneven<S: Simd>(&self, simd: S, face: Face, y: usize, z: usize) -> [S::Words; 2] {
        let [along, across] = merge_axes(face);
        let mut ring = [simd.splat(0); 8];
        for (cell, (i, j)) in ring.iter_mut().zip(RING) {
            let offset = face.normal() + IVec3::AXES[along] * i + IVec3::AXES[across] * j;
            *cell = self.opaque[(offset.x + 1) as usize].load(simd, y, z, offset);
        }
        // g f e
        // h . d    The middle cell is never opaque in front of a visible face.
        // a b c
        let [a, b, c, d, e, f, g, h] = ring;
        [changes(a, b, c) | h | d | changes(g, f, e), changes(a, h, g) | b | f | changes(c, d, e)]
    }

    /// The occlusion of one cell's face, as a quad holds it. All of a quad's faces are shaded alike.
    #[inline(always)]
    pub fn corners(&self, face: Face, cell: usize) -> u8 {
        let [inner, outer] = window_axes(face);
        let (x, row) = (cell % 32, cell / 1024 * Padded::LAYER + cell / 32 % 32);
        let mut window = 0;
        for line in [1, 0, -1] {
            let middle = face.normal() + IVec3::AXES[outer] * line;
            let at = Padded::at(middle.y, middle.z) + row;
            let three = if inner == X {
                // The copy that has all three cells in one word.
                let copy = x / 16 * 2;
                self.opaque[copy].0[at] >> (x - copy)
            } else {
                let rows = Portable.load(&self.opaque[(middle.x + 1) as usize].0[at - 1..]);
                (!rows & Portable.single_bit(x)).zero_lanes()
            };
            window = 8 * window + three as usize % 8;
        }
        CORNERS[face as usize * 512 + window]
    }
}

#[inline(always)]
fn changes<W: Words>(a: W, b: W, c: W) -> W {
    (a ^ b) | (b ^ c)
}

/// The eight cells around a middle one, as steps along and across.
const RING: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

/// A window is the opacity of the 3 x 3 cells in front of a face, as nine bits. These are the axes
/// along which a step is one bit, and three bits.
#[inline(always)]
const fn window_axes(face: Face) -> [usize; 2] {
    [[Z, Y], [X, Z], [X, Y]][face.axis()]
}

/// For each face and window, the occlusion as a quad holds it.
static CORNERS: [u8; 6 * 512] = table!(i in 3072 => {
    let (face, window) = (Face::ALL[i / 512], i % 512);
    corner(face, window, -1, -1) | corner(face, window, 1, -1) << 2 | corner(face, window, 1, 1) << 4 | corner(face, window, -1, 1) << 6
});

/// The occlusion of the corner that lies `right` and `up` of the middle.
const fn corner(face: Face, window: usize, right: i32, up: i32) -> usize {
    let [right, up] = [right * bits_along(face, 0), up * bits_along(face, 1)];
    let [side, other_side] = [window >> (4 + right) & 1, window >> (4 + up) & 1];
    if side + other_side == 2 { 3 } else { side + other_side + (window >> (4 + right + up) & 1) }
}

/// How many bits of a window a step along one of the face's tangents is.
const fn bits_along(face: Face, tangent: usize) -> i32 {
    let (step, [inner, outer]) = (face.tangents()[tangent].to_array(), window_axes(face));
    step[inner] + 3 * step[outer]
}
