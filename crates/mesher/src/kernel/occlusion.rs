//! Ambient occlusion from the eight cells around the one in front of a face.
//!
//! A corner is darkened by each of the three of those cells that touch it, and fully if the two at
//! its sides close it in (Lysenko, "Ambient occlusion for Minecraft-like worlds", 2013).

use glam::IVec3;

use super::planes::Opaque;
use crate::simd::{Simd, Words};
use crate::{Face, Quad};

/// The opacity of the 3 x 3 cells in front of each face of some rows, as `[across][along]`.
pub(super) struct Ring<W>([[W; 3]; 3]);

impl<W: Words> Ring<W> {
    #[inline(always)]
    pub fn load<S: Simd<Words = W>>(
        simd: S,
        opaque: &Opaque,
        y: usize,
        z: usize,
        face: Face,
        axes: [usize; 2],
    ) -> Self {
        let (along, across) = (IVec3::AXES[axes[0]], IVec3::AXES[axes[1]]);
        // The middle cell of a visible face is never opaque.
        let mut cells = [[simd.splat(0); 3]; 3];
        for (i, j) in RING {
            cells[(j + 1) as usize][(i + 1) as usize] =
                opaque.load(simd, y, z, face.normal() + along * i + across * j);
        }
        Self(cells)
    }

    /// The faces whose shading may change from one edge to the other, so that they cannot be stretched.
    /// Two neighbours of which neither does are shaded alike, because their rings overlap.
    #[inline(always)]
    pub fn varies_along(&self) -> W {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        uneven(a, b, c) | uneven(d, e, f) | uneven(g, h, i)
    }

    #[inline(always)]
    pub fn varies_across(&self) -> W {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        uneven(a, d, g) | uneven(b, e, h) | uneven(c, f, i)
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

/// Adds the occlusion to quads of one direction. All faces of a quad are shaded alike, so one is read.
#[inline(always)]
pub(super) fn shade<S: Simd>(_: S, face: Face, opaque: &Opaque, quads: &mut [Quad]) {
    let [right, up] = face.tangents();
    for quad in quads {
        let cell = quad.cell_index();
        let (x, row) = (cell & 31, (cell >> 10) * Opaque::LAYER + (cell >> 5 & 31));
        let mut ring = 0;
        for (bit, (i, j)) in RING.into_iter().enumerate() {
            ring |= (opaque.toward(face.normal() + right * i + up * j)[row] >> x & 1) << bit;
        }
        quad.0 |= u64::from(CORNERS[ring as usize]) << Quad::OCCLUSION_SHIFT;
    }
}
