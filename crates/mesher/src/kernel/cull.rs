//! Finding the faces that can be seen.

use glam::IVec3;

use super::planes::{Bits, Opaque, Plane, Planes, X, Y, grown, span, vectors};
use super::source::Source;
use crate::Face;
use crate::simd::{Simd, Words, table};

/// Writes the cells that show a face in this direction to `faces`, and gives the layers that have
/// any. The layers next to those are clear, and the others hold old values.
#[inline(always)]
pub(super) fn visible_faces<S: Simd>(
    simd: S,
    face: Face,
    planes: &Planes,
    opaque: Opaque,
    source: &impl Source,
    faces: &mut Plane,
) -> u32 {
    if !planes.has_clear {
        return uncovered_faces(simd, face, planes, opaque, false, faces);
    }
    let layers = uncovered_faces(simd, face, planes, opaque, true, faces);
    hide_within_groups(simd, face, planes, layers, source, faces);
    layers
}

/// The faces whose neighbour is neither opaque nor, if `has_clear`, the same block.
#[inline(always)]
fn uncovered_faces<S: Simd>(
    simd: S,
    face: Face,
    planes: &Planes,
    opaque: Opaque,
    has_clear: bool,
    faces: &mut Plane,
) -> u32 {
    let mut layers = 0;
    let span = span(grown(planes.layers));
    for y in span.clone().rev() {
        let mut any = simd.splat(0);
        for z in vectors::<S>() {
            let at = Plane::at(y, z);
            let mut visible = planes.drawn.load(simd, at) & !opaque.load(simd, y, z, face.normal());
            if has_clear {
                let same = &planes.same[face.axis()];
                let against_itself =
                    if face.is_positive() { same.after(simd, at, face.axis()) } else { same.load(simd, at) };
                visible = visible & !against_itself;
            }
            faces.store(at, visible);
            any = any | visible;
        }
        layers = 2 * layers + u32::from(any.any());
    }
    layers << span.start
}

/// Removes the faces between clear blocks of one cull group where the planes cannot tell: between
/// two different ids, such as levels of water, and at the chunk's border.
#[inline(always)]
fn hide_within_groups<S: Simd>(
    simd: S,
    face: Face,
    planes: &Planes,
    layers: u32,
    source: &impl Source,
    faces: &mut Plane,
) {
    const FIRST_AND_LAST: [[u32; 32]; 2] =
        [table!(z in 32 => -((z == 0) as i32)), table!(z in 32 => -((z == 31) as i32))];
    let (axis, kinds) = (face.axis(), source.kinds());
    let border = if face.is_positive() { 31 } else { 0 };
    let outside = simd.splat(u32::from(source.may_be_clear(face.normal())).wrapping_neg());
    for y in Bits(layers) {
        let mut doubtful = [0; 32];
        let mut settled = 0;
        for z in vectors::<S>() {
            let (at, drawn) = (Plane::at(y, z), &planes.drawn);
            let touching =
                if face.is_positive() { drawn.after(simd, at, axis) } else { drawn.before(simd, at, axis) };
            let at_border = match axis {
                X => simd.splat(1 << border),
                Y => simd.splat(u32::from(y == border).wrapping_neg()),
                _ => simd.load(&FIRST_AND_LAST[border / 31][z..]),
            };
            let clear = faces.load(simd, at) & !planes.opaque.load(simd, y, z, IVec3::ZERO);
            let cells = clear & (touching & !at_border | outside & at_border);
            cells.store(&mut doubtful[z..]);
            settled |= cells.zero_lanes() << z;
        }
        for z in Bits(!settled) {
            let (mut hidden, mut own) = (0, 0);
            // A cell that repeats the one before need not be looked up again.
            let known = doubtful[z] << 1 & planes.same[X].0[Plane::at(y, z)];
            for x in Bits(doubtful[z]) {
                let cell = IVec3::new(x as i32, y as i32, z as i32);
                if known >> x & 1 == 0 {
                    own = kinds.get(source.block(cell)).cull_group;
                }
                hidden |= u32::from(own == kinds.get(source.block(cell + face.normal())).cull_group) << x;
            }
            faces.0[Plane::at(y, z)] &= !hidden;
        }
    }
}
