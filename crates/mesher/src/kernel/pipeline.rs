//! From the bit planes of a chunk to its mesh.

use super::cull::Faces;
use super::emit::Emitter;
use super::finish::Finish;
use super::merge::Merger;
use super::occlusion::Shading;
use super::passes::PassSorter;
use super::planes::{Opaque, Plane, Planes};
use super::source::Source;
use crate::simd::{Isa, Job, Simd};
use crate::{ChunkMesh, Face};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub merging: bool,
    pub occlusion: bool,
}

/// The working memory of each step.
pub(super) struct Pipeline {
    faces: Plane,
    emitter: Emitter,
    shading: Shading,
    sorter: PassSorter,
}

impl Pipeline {
    pub const ZERO: Self = Self {
        faces: Plane::ZERO,
        emitter: Emitter::ZERO,
        shading: Shading::ZERO,
        sorter: PassSorter::EMPTY,
    };

    pub fn mesh(
        &mut self,
        isa: Isa,
        options: Options,
        source: &impl Source,
        planes: &Planes,
        opaque: Opaque,
        mesh: &mut ChunkMesh,
    ) {
        mesh.clear();
        if planes.layers != 0 {
            isa.run(Chunk { steps: self, options, source, planes, opaque, mesh });
            let (shading, names) = (options.occlusion.then_some(&self.shading), source.names());
            if shading.is_some() || names.is_some() {
                isa.for_scalar_loops().run(Finish { shading, names, mesh });
            }
        }
        if planes.has_clear {
            self.sorter.sort(isa, mesh, source.kinds());
        }
    }
}

struct Chunk<'a, C> {
    steps: &'a mut Pipeline,
    options: Options,
    source: &'a C,
    planes: &'a Planes,
    opaque: Opaque<'a>,
    mesh: &'a mut ChunkMesh,
}

impl<C: Source> Job for Chunk<'_, C> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if self.options.occlusion {
            self.steps.shading.prepare(simd, self.opaque);
        }
        if cfg!(debug_assertions) {
            // A sixth of the code to compile.
            for face in std::hint::black_box(Face::ALL) {
                self.direction(simd, face);
            }
        } else {
            // A copy of the kernels for each direction, in which every axis and offset is a constant.
            self.direction(simd, Face::PosX);
            self.direction(simd, Face::NegX);
            self.direction(simd, Face::PosY);
            self.direction(simd, Face::NegY);
            self.direction(simd, Face::PosZ);
            self.direction(simd, Face::NegZ);
        }
    }
}

impl<C: Source> Chunk<'_, C> {
    #[inline(always)]
    fn direction<S: Simd>(&mut self, simd: S, face: Face) {
        let Pipeline { faces, emitter, shading, .. } = self.steps;
        let (planes, tile, quads) = (self.planes, self.source.tile(), &mut self.mesh.quads);

        let faces = Faces::find(simd, face, planes, self.opaque, self.source, faces);
        let unmerged = if self.options.merging {
            let merger = Merger { faces, planes, shading: self.options.occlusion.then_some(&*shading) };
            emitter.rectangles(simd, merger, tile, quads)
        } else {
            planes.layers
        };
        Emitter::squares(simd, faces, unmerged, tile, quads);
        self.mesh.ends[face as usize..].fill(quads.len() as u32);
    }
}
