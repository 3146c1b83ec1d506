//! Arrays whose fastest axis is not x. They are meshed as if it were, and their quads are then mirrored back.

use super::planes::{SHIFT, X};
use crate::{Face, Quad};

/// What `face` becomes when x and `axis` change places.
#[inline(always)]
pub(super) fn swap_face(face: Face, axis: usize) -> Face {
    let swapped = match face.axis() {
        X => axis,
        own if own == axis => X,
        own => own,
    };
    Face::ALL[2 * swapped + face as usize % 2]
}

/// Lets x and `axis` change places in `quads`, which point towards `face`.
pub(super) fn swap_quads(quads: &mut [Quad], face: Face, axis: usize) {
    let swapped = swap_face(face, axis);
    let old_corners = corner_directions(face).map(|mut direction| {
        direction.swap(X, axis);
        direction
    });
    // For each corner, where its occlusion was.
    let shifts = corner_directions(swapped).map(|direction| {
        let corner = old_corners.iter().position(|&old| old == direction).expect("the same four corners");
        Quad::OCCLUSION_SHIFT + 2 * corner as u32
    });
    let x_bits = 31 | 31 << Quad::EXTENT_SHIFT;
    for quad in quads {
        let change = (quad.geometry ^ quad.geometry >> SHIFT[axis]) & x_bits;
        quad.geometry ^= change | change << SHIFT[axis];
        let mut look = Quad::bare_look(swapped) | u32::from(quad.block());
        for (corner, shift) in (0..).zip(shifts) {
            look |= (quad.look >> shift & 3) << (Quad::OCCLUSION_SHIFT + 2 * corner);
        }
        quad.look = look;
    }
}

/// From the middle of a face towards each of its corners.
fn corner_directions(face: Face) -> [[i32; 3]; 4] {
    let [right, up] = face.tangents();
    [-right - up, right - up, right + up, up - right].map(|direction| direction.to_array())
}
