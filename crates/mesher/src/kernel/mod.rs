//! Meshing one chunk by bit planes.
//!
//! 1. A [`Source`] reduces the ids to [`Planes`]: which cells are drawn, which are opaque, and which
//!    repeat the cell before them ([`array`], [`stored`]).
//! 2. For each direction, bit arithmetic on many rows at once finds the visible faces ([`cull`]) and
//!    leaves one bit for each quad ([`merge`]).
//! 3. Each of those bits becomes a quad ([`emit`]), which is then shaded ([`occlusion`]).
//! 4. The source looks up one id for each quad, and the quads are sorted into [`passes`].

mod array;
mod cull;
mod emit;
mod merge;
mod occlusion;
mod passes;
mod planes;
mod source;
mod stored;
mod transpose;

use adit_world::BlockId;
use glam::UVec3;

use self::array::ArrayChunk;
use self::emit::Emitter;
use self::merge::Rectangles;
use self::passes::PassSorter;
use self::planes::{Plane, Planes};
use self::source::{Content, Source};
use self::stored::StoredChunk;
use crate::simd::{Isa, Job, Simd};
use crate::table::Kinds;
use crate::{ChunkMesh, Face, Neighborhood, Quad, Volume};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub merging: bool,
    pub occlusion: bool,
}

/// A mesher's working memory.
pub(crate) struct Workspace {
    stages: Box<Stages>,
    sorter: PassSorter,
    /// A copy of a chunk that its array cuts short.
    cut_short: Vec<BlockId>,
    /// Indices into a palette.
    slots: Vec<u16>,
}

struct Stages {
    planes: Planes,
    faces: Plane,
    rectangles: Rectangles,
    emitter: Emitter,
}

impl Workspace {
    pub fn new() -> Self {
        let stages = Box::new(Stages {
            planes: Planes::ZERO,
            faces: Plane::ZERO,
            rectangles: Rectangles::ZERO,
            emitter: Emitter::ZERO,
        });
        Self { stages, sorter: PassSorter::default(), cut_short: Vec::new(), slots: Vec::with_capacity(256) }
    }

    /// Meshes the chunk of `volume` whose lowest cell is `origin`.
    pub fn mesh_array(
        &mut self,
        isa: Isa,
        options: Options,
        volume: &Volume,
        origin: UVec3,
        mesh: &mut ChunkMesh,
    ) {
        let source = ArrayChunk::new(volume, origin, &mut self.cut_short);
        isa.run(ChunkJob { source, options, stages: &mut self.stages, sorter: &mut self.sorter, mesh });
    }

    pub fn mesh_stored(
        &mut self,
        isa: Isa,
        options: Options,
        chunks: &Neighborhood,
        kinds: Kinds,
        mesh: &mut ChunkMesh,
    ) {
        let source = StoredChunk::new(chunks, kinds, &mut self.slots);
        isa.run(ChunkJob { source, options, stages: &mut self.stages, sorter: &mut self.sorter, mesh });
    }
}

struct ChunkJob<'a, C> {
    source: C,
    options: Options,
    stages: &'a mut Stages,
    sorter: &'a mut PassSorter,
    mesh: &'a mut ChunkMesh,
}

impl<C: Source> Job for ChunkJob<'_, C> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        self.mesh.clear();
        let content = self.source.scan(simd, &mut self.stages.planes, self.options.occlusion);
        if content.layers == 0 {
            return;
        }
        self.stages.planes.opaque.join_sides(simd);
        if cfg!(debug_assertions) {
            // A sixth of the code to compile.
            for face in std::hint::black_box(Face::ALL) {
                self.direction(simd, face, content);
            }
        } else {
            // A copy of the kernels for each direction, in which every axis and offset is a constant.
            self.direction(simd, Face::PosX, content);
            self.direction(simd, Face::NegX, content);
            self.direction(simd, Face::PosY, content);
            self.direction(simd, Face::NegY, content);
            self.direction(simd, Face::PosZ, content);
            self.direction(simd, Face::NegZ, content);
        }
        self.source.name_blocks(simd, self.mesh.quads.as_mut_slice());
        if content.has_clear {
            self.sorter.sort(self.mesh, self.source.kinds());
        }
    }
}

impl<C: Source> ChunkJob<'_, C> {
    #[inline(always)]
    fn direction<S: Simd>(&mut self, simd: S, face: Face, content: Content) {
        let Stages { planes, faces, rectangles, emitter } = self.stages;
        let quads = &mut self.mesh.quads;
        let first = quads.len();

        let layers = cull::visible_faces(simd, face, planes, content, &self.source, faces);
        if layers != 0 {
            if self.options.merging
                && rectangles.merge(simd, face, planes, faces, layers, self.options.occlusion)
            {
                emitter.rectangles(simd, face, faces, rectangles, layers, quads);
                rectangles.clear(layers);
            } else {
                emitter.squares(simd, face, faces, layers, quads);
            }
            if self.options.occlusion {
                let new: &mut [Quad] = &mut quads.as_mut_slice()[first..];
                occlusion::shade(simd, face, &planes.opaque, new);
            }
        }
        self.mesh.ends[face as usize..].fill(quads.len() as u32);
    }
}
