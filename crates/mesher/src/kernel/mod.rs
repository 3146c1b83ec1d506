//! Meshing by bit planes.
//!
//! 1. A chunk's ids are reduced to [`Planes`]: which cells are drawn, which are opaque, and which
//!    repeat the cell before them. [`mod@array`] and [`compare`] do that for plain arrays,
//!    [`stored`] for packed chunks.
//! 2. For each direction, bit arithmetic on a layer in registers finds the visible faces ([`cull`]) and
//!    leaves one bit for each quad ([`merge`]).
//! 3. Each of those bits becomes a quad ([`emit`]), for which one id is read, and which is then shaded
//!    ([`finish`], [`occlusion`]) and sorted into its pass ([`passes`]).
//!
//! [`pipeline`] runs steps 2 and 3.

mod array;
mod compare;
mod cull;
mod emit;
mod finish;
mod merge;
mod occlusion;
mod passes;
mod pipeline;
mod planes;
mod source;
mod stored;
mod tile;
mod transpose;

use adit_world::BlockId;

use self::array::ArrayChunk;
pub(crate) use self::pipeline::Options;
use self::pipeline::Pipeline;
use self::planes::{Opaque, Padded, Planes};
use self::stored::StoredChunk;
use self::tile::Tile;
use crate::simd::{Isa, Job, Simd};
use crate::table::Kinds;
use crate::volume::Strip;
use crate::{ChunkMesh, Neighborhood, Volume, VolumeMesh};

/// A mesher's working memory.
pub(crate) struct Workspace {
    /// Of chunks in a row along x: two pairs of an array, or a stored chunk and those on either side.
    planes: Box<[Planes; 4]>,
    /// Of those chunks, if their array cuts them short.
    copies: [Vec<BlockId>; 4],
    /// Indices into a palette.
    slots: Vec<u16>,
    pipeline: Box<Pipeline>,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            planes: Box::new([Planes::ZERO; 4]),
            copies: Default::default(),
            slots: Vec::with_capacity(256),
            pipeline: Box::new(Pipeline::ZERO),
        }
    }

    /// Adds the chunks of one strip of `volume` to `mesh`.
    pub fn mesh_strip(
        &mut self,
        isa: Isa,
        options: Options,
        volume: &Volume,
        strip: Strip,
        mesh: &mut VolumeMesh,
    ) {
        static AIR: Padded = Padded::ZERO;
        let Self { planes, copies, pipeline, .. } = self;
        let origin = |column: u32| strip.origin.with_x(column * 32);
        // Chunks take turns at the four places, so that each is scanned once.
        let place = |column: u32| column as usize % 4;

        let columns = volume.size.x.div_ceil(32);
        let mut unscanned = (strip.origin.x / 32).saturating_sub(2);
        for column in strip.origin.x / 32..strip.end_x.div_ceil(32) {
            while unscanned < columns.min(column + 2) {
                let pair = [unscanned, (unscanned + 1).min(columns - 1)];
                let count = (columns - unscanned).min(2) as usize;
                for &column in &pair[..count] {
                    Tile::copy_if_needed(volume, origin(column), &mut copies[place(column)]);
                }
                let chunks =
                    pair.map(|column| ArrayChunk::new(volume, origin(column), &copies[place(column)]));
                isa.run(Scan { chunks: &chunks, planes: &mut planes[place(unscanned)..][..count] });
                unscanned += 2;
            }
            let side = |column: u32| if column < columns { &planes[place(column)].opaque } else { &AIR };
            let opaque =
                Opaque { west: side(column.wrapping_sub(1)), center: side(column), east: side(column + 1) };
            let chunk = ArrayChunk::new(volume, origin(column), &copies[place(column)]);
            mesh.push(origin(column), |mesh| {
                pipeline.mesh(isa, options, &chunk, &planes[place(column)], opaque, mesh)
            });
        }
    }

    pub fn mesh_stored(
        &mut self,
        isa: Isa,
        options: Options,
        chunks: &Neighborhood,
        kinds: Kinds,
        mesh: &mut ChunkMesh,
    ) {
        let chunk = StoredChunk { chunks, kinds };
        if !chunk.may_have_faces() {
            return mesh.clear();
        }
        isa.run(ScanStored {
            chunk: &chunk,
            planes: self.planes.first_chunk_mut().expect("three of four"),
            slots: &mut self.slots,
            diagonals: options.occlusion,
        });
        let [west, center, east, _] = self.planes.each_ref().map(|planes| &planes.opaque);
        self.pipeline.mesh(isa, options, &chunk, &self.planes[1], Opaque { west, center, east }, mesh);
    }
}

struct Scan<'a> {
    chunks: &'a [ArrayChunk<'a>; 2],
    planes: &'a mut [Planes],
}

impl Job for Scan<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        ArrayChunk::scan(simd, self.chunks, self.planes);
    }
}

struct ScanStored<'a> {
    chunk: &'a StoredChunk<'a>,
    planes: &'a mut [Planes; 3],
    slots: &'a mut Vec<u16>,
    diagonals: bool,
}

impl Job for ScanStored<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.chunk.scan(simd, self.planes, self.slots, self.diagonals);
    }
}
