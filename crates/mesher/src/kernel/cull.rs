//! Finding the faces that can be seen.

use glam::IVec3;

use super::planes::{Bits, Opaque, Plane, Planes, Sheet, X, Y, Z, vectors, vectors_to};
use super::source::Source;
use crate::Face;
use crate::face::for_face;
use crate::simd::{Isa, Job, Simd, Words};

/// Finds those of the planes' layers that are not buried: opaque throughout, and all round.
pub(super) struct Unburied<'a> {
    pub planes: &'a Planes,
    pub opaque: Opaque<'a>,
}

impl Job for Unburied<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u32 {
        let Self { planes, opaque } = self;
        let inside = Sheet::load(simd, &planes.inside);
        let mut full = 0;
        for y in Bits(planes.layers) {
            let mut gaps = simd.splat(0);
            for z in vectors::<S::Words>() {
                gaps = gaps | inside[z] & !opaque.load(simd, y, z, IVec3::ZERO);
            }
            full |= u32::from(!gaps.any()) << y;
        }
        let mut buried = 0;
        for y in Bits(full & (full << 1 | 1) & (full >> 1 | 1 << (planes.size.y - 1))) {
            let mut gaps = simd.splat(0);
            for z in vectors::<S::Words>() {
                let along_x = opaque.load(simd, y, z, IVec3::X) & opaque.load(simd, y, z, IVec3::NEG_X);
                let along_y = opaque.load(simd, y, z, IVec3::Y) & opaque.load(simd, y, z, IVec3::NEG_Y);
                let along_z = opaque.load(simd, y, z, IVec3::Z) & opaque.load(simd, y, z, IVec3::NEG_Z);
                gaps = gaps | inside[z] & !(along_x & along_y & along_z);
            }
            buried |= u32::from(!gaps.any()) << y;
        }
        planes.layers & !buried
    }
}

/// One direction of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Culler<'a> {
    pub face: Face,
    pub planes: &'a Planes,
    pub opaque: Opaque<'a>,
    /// Those that may have faces.
    pub layers: u32,
}

impl Culler<'_> {
    /// Writes the cells that show a face to the `layers` of `faces`, and gives the layers that have any.
    #[inline(always)]
    pub fn cull(self, isa: Isa, source: &impl Source, faces: &mut Plane) -> u32 {
        if !self.planes.has_clear {
            return isa.run(AllOpaque { culler: self, faces });
        }
        let layers = isa.run(Uncovered { culler: self, faces });
        isa.run_lookups(WithinGroups { culler: Self { layers, ..self }, source, faces })
    }

    /// The cells of a layer whose neighbours are outside the chunk, unless they are above or below.
    #[inline(always)]
    fn border(self) -> [u32; 32] {
        let (axis, last) = (self.face.axis(), self.last() % 32);
        let mut rows = [if axis == X { 1 << last } else { 0 }; 32];
        if axis == Z {
            rows[last] = u32::MAX;
        }
        rows
    }

    /// All ones if the neighbours of layer `y` are above or below the chunk.
    #[inline(always)]
    fn border_layer(self, y: usize) -> u32 {
        u32::from(self.face.axis() == Y && y == self.last()).wrapping_neg()
    }

    /// The coordinate of the cells at the border.
    #[inline(always)]
    fn last(self) -> usize {
        if self.face.is_positive() { self.planes.size[self.face.axis()] as usize - 1 } else { 0 }
    }
}

/// For a chunk without clear blocks.
struct AllOpaque<'a> {
    culler: Culler<'a>,
    faces: &'a mut Plane,
}

impl Job for AllOpaque<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u32 {
        if self.culler.planes.is_shallow() {
            for_face!(face = self.culler.face => self.cull::<S, 16>(simd, face))
        } else {
            for_face!(face = self.culler.face => self.cull::<S, 32>(simd, face))
        }
    }
}

impl AllOpaque<'_> {
    #[inline(always)]
    fn cull<S: Simd, const DEPTH: usize>(self, simd: S, face: Face) -> u32 {
        let Culler { planes, opaque, layers, .. } = self.culler;
        let (inside, mut found) = (Sheet::load(simd, &planes.inside), 0);
        for y in Bits(layers) {
            let mut any = simd.splat(0);
            for z in vectors_to::<S::Words>(DEPTH) {
                let own = opaque.center.load(simd, y, z, IVec3::ZERO);
                let visible = own & inside[z] & !opaque.load(simd, y, z, face.normal());
                self.faces.store(Plane::at(y, z), visible);
                any = any | visible;
            }
            found |= u32::from(any.any()) << y;
        }
        found
    }
}

/// Finds the faces whose neighbour is neither opaque nor the same block.
struct Uncovered<'a> {
    culler: Culler<'a>,
    faces: &'a mut Plane,
}

impl Job for Uncovered<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u32 {
        for_face!(face = self.culler.face => Self { culler: Culler { face, ..self.culler }, ..self }.cull(simd))
    }
}

impl Uncovered<'_> {
    #[inline(always)]
    fn cull<S: Simd>(self, simd: S) -> u32 {
        let Culler { face, planes, opaque, layers } = self.culler;
        let (same, border, mut found) = (&planes.same[face.axis()], self.culler.border(), 0);
        for y in Bits(layers) {
            let mut any = simd.splat(0);
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let mut against_itself = if face.is_positive() {
                    let border = simd.load(&border[z..]) | simd.splat(self.culler.border_layer(y));
                    same.after(simd, at, face.axis()) & !border
                } else {
                    same.load(simd, at)
                };
                if planes.has_inner_faces {
                    against_itself = against_itself & !planes.inner_faces.load(simd, at);
                }
                let drawn = planes.drawn.load(simd, at) & simd.load(&planes.inside[z..]);
                let visible = drawn & !(opaque.load(simd, y, z, face.normal()) | against_itself);
                self.faces.store(at, visible);
                any = any | visible;
            }
            found |= u32::from(any.any()) << y;
        }
        found
    }
}

/// Removes the faces between clear blocks of one cull group where the planes cannot tell: between
/// two different ids, such as levels of water, and at the chunk's border.
struct WithinGroups<'a, C> {
    culler: Culler<'a>,
    source: &'a C,
    faces: &'a mut Plane,
}

impl<C: Source> Job for WithinGroups<'_, C> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u32 {
        let Self { culler, source, faces } = self;
        let Culler { face, planes, layers, .. } = culler;
        let (axis, kinds, border) = (face.axis(), source.kinds(), culler.border());
        let outside = simd.splat(u32::from(source.may_be_clear_beyond(face)).wrapping_neg());
        let mut found = layers;
        for y in Bits(layers) {
            let mut cells = Sheet::zero(simd);
            for z in vectors::<S::Words>() {
                let (at, drawn) = (Plane::at(y, z), &planes.drawn);
                let touching = if face.is_positive() {
                    drawn.after(simd, at, axis)
                } else {
                    drawn.before(simd, at, axis)
                };
                let at_border = simd.load(&border[z..]) | simd.splat(culler.border_layer(y));
                let mut clear = faces.load(simd, at) & !planes.opaque.load(simd, y, z, IVec3::ZERO);
                if planes.has_inner_faces {
                    clear = clear & !planes.inner_faces.load(simd, at);
                }
                cells[z] = clear & (touching & !at_border | outside & at_border);
            }
            if !cells.any() {
                continue;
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
            found ^= u32::from(!faces.layer(simd, y).any()) << y;
        }
        found
    }
}
