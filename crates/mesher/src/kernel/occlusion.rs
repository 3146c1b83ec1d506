//! Ambient occlusion from the eight cells around the one in front of a face.
//!
//! A corner is darkened by each of the three of those cells that touch it, and fully if the two at
//! its sides close it in (Lysenko, "Ambient occlusion for Minecraft-like worlds", 2013).

use glam::IVec3;

use super::merge::{Mergeable, merge_axes};
use super::planes::{Bits, Opaque, Padded, Plane, next_to, vectors};
use crate::simd::{Simd, Words};
use crate::{Face, Quad};

/// Works out how faces are shaded.
pub(super) struct Shading {
    /// Three copies of the opaque cells, in which bit x is the cell x - 1, x and x + 1.
    opaque: [Padded; 3],
    /// The faces whose shading is the same from edge to edge, along and across.
    even: [Plane; 2],
}

impl Shading {
    pub const ZERO: Self = Self { opaque: [Padded::ZERO; 3], even: [Plane::ZERO; 2] };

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

    /// The faces that can be stretched along each axis, because none of the three lines of cells in
    /// front of them changes that way. Two such neighbours are shaded alike, as their rings overlap.
    #[inline(always)]
    pub fn mergeable<S: Simd>(&mut self, simd: S, face: Face, faces: &Plane, layers: u32) -> Mergeable<'_> {
        let [along, across] = merge_axes(face);
        for y in Bits(layers) {
            for z in vectors::<S>() {
                let mut ring = [simd.splat(0); 8];
                for (cell, (i, j)) in ring.iter_mut().zip(RING) {
                    let offset = face.normal() + IVec3::AXES[along] * i + IVec3::AXES[across] * j;
                    *cell = self.opaque[(offset.x + 1) as usize].load(simd, y, z, offset);
                }
                // g f e
                // h . d    The middle cell is never opaque in front of a visible face.
                // a b c
                let [a, b, c, d, e, f, g, h] = ring;
                let (at, faces) = (Plane::at(y, z), faces.load(simd, Plane::at(y, z)));
                self.even[0].store(at, faces & !(uneven(a, b, c) | h | d | uneven(g, f, e)));
                self.even[1].store(at, faces & !(uneven(a, h, g) | b | f | uneven(c, d, e)));
            }
        }
        for y in next_to(layers) {
            self.even.iter_mut().for_each(|plane| plane.layer_mut(y).fill(0));
        }
        Mergeable { along: &self.even[0], across: &self.even[1] }
    }

    /// Adds the occlusion to quads of one direction. A quad's faces are shaded alike, so one is read.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, _: S, face: Face, quads: &mut [Quad]) {
        let [right, up] = face.tangents();
        for quad in quads {
            let cell = quad.cell_index();
            let (x, row) = (cell & 31, (cell >> 10) * Padded::LAYER + (cell >> 5 & 31));
            let mut ring = 0;
            for (i, j) in RING.into_iter().rev() {
                let offset = face.normal() + right * i + up * j;
                ring = 2 * ring
                    + (self.opaque[(offset.x + 1) as usize].0[Padded::at(offset.y, offset.z) + row] >> x & 1);
            }
            quad.0 |= u64::from(CORNERS[ring as usize]) << Quad::OCCLUSION_SHIFT;
        }
    }
}

#[inline(always)]
fn uneven<W: Words>(a: W, b: W, c: W) -> W {
    (a ^ b) | (b ^ c)
}

/// The eight cells as steps right and up, anticlockwise from the bottom left.
const RING: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

/// From the opacity of [`RING`], a bit a cell, to the occlusion of the four corners, two bits each.
static CORNERS: [u8; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 4 * 256 {
        let (ring, corner) = (entry / 4, entry % 4);
        // The side before the corner, the corner, and the side after.
        let cells = (ring as u8).rotate_left(1).rotate_right(2 * corner as u32) & 0b111;
        table[ring] |= if cells == 0b101 { 3 } else { cells.count_ones() as u8 } << (2 * corner);
        entry += 1;
    }
    table
};
