//! What is looked up for each quad: its block and its shading.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod shade;

#[cfg(target_arch = "x86_64")]
pub(super) use self::avx2::name;
use super::occlusion::Shading;
use super::planes::Plane;
use super::source::{Ids, Indexed};
use crate::Face;
use crate::mesh::QuadBuffer;
use crate::simd::{Isa, Job, Simd};

/// Runs `$body` with the kind of `$ids` as a constant, so that each kind gets a loop of its own.
macro_rules! for_ids {
    ($ids:ident = $value:expr => $body:expr) => {
        match $value {
            Ids::Array(Cells::Wide(cells), strides) => {
                let $ids = Ids::Array(Cells::Wide(cells), strides);
                $body
            }
            Ids::Array(Cells::Narrow(cells), strides) => {
                let $ids = Ids::Array(Cells::Narrow(cells), strides);
                $body
            }
            Ids::Packed(palette, planes, nibbles) => for_planes!(planes => {
                let $ids = Ids::Packed(palette, planes, nibbles);
                $body
            }),
        }
    };
}
use for_ids;

/// Where the quads of a chunk get their looks.
#[derive(Clone, Copy)]
pub(super) struct Looks<'a> {
    pub ids: Ids<'a>,
    pub shading: Option<&'a Shading>,
}

impl<'a> Looks<'a> {
    /// The array from which rectangles get their blocks as they are made, if they do.
    #[inline(always)]
    pub fn named_early(&self, isa: Isa) -> Option<Indexed<'a>> {
        self.ids.indexed().filter(|_| !matches!(isa, Isa::Portable))
    }

    /// Gives the rectangles from `first` on their blocks, unless they have them.
    #[inline(always)]
    pub fn name(&self, isa: Isa, quads: &mut QuadBuffer, first: usize) {
        if first < quads.len() && self.named_early(isa).is_none() {
            isa.run_lookups(Name { ids: self.ids, quads, first });
        }
    }

    /// Shades the rectangles from `first` on, which point towards `face`, if that is asked for.
    #[inline(always)]
    pub fn shade(&self, isa: Isa, face: Face, quads: &mut QuadBuffer, first: usize) {
        if let Some(shading) = self.shading {
            isa.run_lookups(Shade { shading, face, quads, first });
        }
    }

    /// Appends a finished 1 x 1 quad for each of `faces` in `layers` and `rows`. It goes row by row: where
    /// nothing merges, rows tend to be full.
    #[inline(always)]
    pub fn squares(
        &self,
        isa: Isa,
        face: Face,
        faces: &Plane,
        layers: u32,
        rows: u32,
        quads: &mut QuadBuffer,
    ) {
        let is_vast = matches!(self.ids, Ids::Array(..)) && self.ids.indexed().is_none();
        let isa = if is_vast { Isa::Portable } else { isa };
        isa.run_lookups(Squares { looks: self, face, faces, layers, rows, quads });
    }
}

struct Name<'a> {
    ids: Ids<'a>,
    quads: &'a mut QuadBuffer,
    first: usize,
}

impl Job for Name<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { ids, quads, first } = self;
        match (simd.isa(), ids) {
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx2(simd), Ids::Packed(palette, planes, nibbles)) => {
                avx2::name_from_planes(simd, palette, planes, nibbles, quads.in_groups(first));
            }
            _ => scalar::name(ids, &mut quads.as_mut_slice()[first..]),
        }
    }
}

struct Shade<'a> {
    shading: &'a Shading,
    face: Face,
    quads: &'a mut QuadBuffer,
    first: usize,
}

impl Job for Shade<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { shading, face, quads, first } = self;
        match simd.isa() {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => shade::shade(simd, shading, face, quads.in_groups(first)),
            _ => scalar::shade(shading, face, &mut quads.as_mut_slice()[first..]),
        }
    }
}

struct Squares<'a> {
    looks: &'a Looks<'a>,
    face: Face,
    faces: &'a Plane,
    layers: u32,
    rows: u32,
    quads: &'a mut QuadBuffer,
}

impl Job for Squares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match simd.isa() {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => avx2::squares(simd, self),
            _ => scalar::squares(simd, self),
        }
    }
}
