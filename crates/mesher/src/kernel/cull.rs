//! Finding the faces that can be seen.

use glam::IVec3;

use super::planes::{Bits, Opaque, Plane, Planes, Sheet, X, Y, span, vectors};
use super::source::Source;
use crate::Face;
use crate::simd::{Simd, Words, table};

/// The cells that show a face in one direction.
#[derive(Clone, Copy)]
pub(super) struct Faces<'a> {
    pub face: Face,
    opaque: Opaque<'a>,
    /// All of them, in a chunk that has clear blocks. Otherwise they take less time to work out than to keep.
    listed: Option<&'a Plane>,
}

impl<'a> Faces<'a> {
    #[inline(always)]
    pub fn find<S: Simd>(
        simd: S,
        face: Face,
        planes: &Planes,
        opaque: Opaque<'a>,
        source: &impl Source,
        list: &'a mut Plane,
    ) -> Self {
        if !planes.has_clear {
            return Self { face, opaque, listed: None };
        }
        let layers = uncovered_faces(simd, face, planes, opaque, list);
        hide_within_groups(simd, face, planes, layers, source, list);
        Self { face, opaque, listed: Some(list) }
    }

    /// `y` is in the [`span`] of the chunk's layers.
    #[inline(always)]
    pub fn layer<S: Simd>(self, simd: S, y: usize) -> Sheet<S::Words> {
        if let Some(listed) = self.listed {
            return listed.layer(simd, y);
        }
        let mut faces = self.opaque.center.layer(simd, y);
        for z in vectors::<S::Words>() {
            faces[z] = faces[z] & !self.opaque.load(simd, y, z, self.face.normal());
        }
        faces
    }
}

/// Writes the faces whose neighbour is neither opaque nor the same block, and gives the layers that have any.
#[inline(always)]
fn uncovered_faces<S: Simd>(simd: S, face: Face, planes: &Planes, opaque: Opaque, faces: &mut Plane) -> u32 {
    let (mut layers, same) = (0, &planes.same[face.axis()]);
    for y in span(planes.layers) {
        let mut any = simd.splat(0);
        for z in vectors::<S::Words>() {
            let at = Plane::at(y, z);
            let against_itself =
                if face.is_positive() { same.after(simd, at, face.axis()) } else { same.load(simd, at) };
            let visible =
                planes.drawn.load(simd, at) & !(opaque.load(simd, y, z, face.normal()) | against_itself);
            faces.store(at, visible);
            any = any | visible;
        }
        layers |= u32::from(any.any()) << y;
    }
    layers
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
        let mut cells = Sheet::zero(simd);
        for z in vectors::<S::Words>() {
            let (at, drawn) = (Plane::at(y, z), &planes.drawn);
            let touching =
                if face.is_positive() { drawn.after(simd, at, axis) } else { drawn.before(simd, at, axis) };
            let at_border = match axis {
                X => simd.splat(1 << border),
                Y => simd.splat(u32::from(y == border).wrapping_neg()),
                _ => simd.load(&FIRST_AND_LAST[border / 31][z..]),
            };
            let clear = faces.load(simd, at) & !planes.opaque.load(simd, y, z, IVec3::ZERO);
            cells[z] = clear & (touching & !at_border | outside & at_border);
        }
        let doubtful = cells.rows();
        for z in Bits(cells.live_rows()) {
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
