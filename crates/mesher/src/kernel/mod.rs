//! Meshing by bit planes.
//!
//! 1. A chunk's ids are reduced to [`Planes`]: which cells are drawn, which are opaque, and which
//!    repeat the cell before them. [`mod@array`], [`compare`] and [`border`] do that for plain arrays,
//!    [`stored`] and [`selection`] for packed chunks.
//! 2. For each direction, bit arithmetic on whole layers finds the visible faces ([`cull`]), keeps apart
//!    those that are shaded differently ([`occlusion`]) and leaves one bit for each quad ([`merge`]).
//! 3. Each of those bits becomes a quad ([`emit`]), which gets its block and its shading ([`finish`]) and is
//!    sorted into its pass ([`passes`]).
//!
//! [`pipeline`] runs steps 2 and 3.

mod array;
mod border;
mod compare;
mod cull;
mod emit;
mod finish;
mod merge;
mod occlusion;
mod passes;
mod pipeline;
mod planes;
mod selection;
mod source;
mod stored;
mod swap;
mod tile;
mod transpose;

use std::ops::Range;

use glam::IVec3;

use self::array::ArrayChunk;
use self::compare::Comparer;
use self::cull::Unburied;
pub(crate) use self::pipeline::Options;
use self::pipeline::{Pipeline, Scanned};
use self::planes::{Opaque, Padded, Planes, X};
use self::source::Ids;
use self::stored::{Room, StoredChunk};
use self::tile::Array;
use crate::cell::{Cell, Cells};
use crate::table::Kinds;
use crate::volume::Strip;
use crate::{ChunkMesh, Neighborhood, Volume, VolumeMesh};

/// A mesher's working memory.
pub(crate) struct Workspace {
    /// Of two pairs of chunks in a row along x. A stored chunk takes the first.
    planes: Box<[Planes; 4]>,
    scanning: Box<Scanning>,
    pipeline: Box<Pipeline>,
}

struct Scanning {
    /// The opacity of the cells west and east of a stored chunk or of a strip.
    sides: [Padded; 2],
    comparers: [Comparer; 2],
    room: Room,
}

impl Workspace {
    pub fn new() -> Self {
        let scanning =
            Scanning { sides: [Padded::ZERO; 2], comparers: [Comparer::ZERO; 2], room: Room::EMPTY };
        Self {
            planes: Box::new([Planes::ZERO; 4]),
            scanning: Box::new(scanning),
            pipeline: Box::new(Pipeline::ZERO),
        }
    }

    /// Adds the chunks of the strips of `volume` with these `numbers` to `mesh`.
    pub fn mesh_strips(
        &mut self,
        options: Options,
        volume: &Volume,
        numbers: Range<usize>,
        mesh: &mut VolumeMesh,
    ) {
        let (layout, kinds) = (volume.layout(), volume.kinds);
        for strip in numbers.map(|number| layout.strip(number)) {
            match volume.cells {
                Cells::Wide(cells) => {
                    self.mesh_strip(options, &Array::new(cells, layout), kinds, strip, mesh)
                }
                Cells::Narrow(cells) => {
                    self.mesh_strip(options, &Array::new(cells, layout), kinds, strip, mesh)
                }
            }
        }
    }

    fn mesh_strip<C: Cell>(
        &mut self,
        options: Options,
        array: &Array<C>,
        kinds: Kinds,
        strip: Strip,
        mesh: &mut VolumeMesh,
    ) {
        static AIR: Padded = Padded::ZERO;
        let Self { planes, scanning, pipeline } = self;
        let Scanning { sides, comparers, .. } = &mut **scanning;
        let origin = |column: usize| strip.origin.with_x(strip.origin.x + 32 * column as u32);
        let chunk = |column: usize| ArrayChunk { tile: array.tile(origin(column)), kinds };
        let last = strip.chunks - 1;
        let has_west = chunk(0).tile.has(IVec3::NEG_X);
        // A shorter row has room for the cell after it.
        let has_east = chunk(last).tile.size.x == 32 && chunk(last).tile.has(32 * IVec3::X);

        // Chunks take turns at the four places, so that each is scanned once.
        let mut unscanned = 0;
        for column in 0..=last {
            if unscanned <= last.min(column + 1) {
                let count = (strip.chunks - unscanned).min(2);
                let [west, east] = sides;
                options.isa.run(array::Scan {
                    chunks: &[chunk(unscanned), chunk(unscanned + count - 1)][..count],
                    planes: &mut planes[unscanned % 4..][..count],
                    comparers,
                    sides: [
                        (has_west && unscanned == 0).then_some(west),
                        (has_east && unscanned + count > last).then_some(east),
                    ],
                    diagonals: options.occlusion,
                });
                unscanned += count;
            }
            let own = &planes[column % 4];
            let beyond = |side: usize, is_read: bool| if is_read { &sides[side] } else { &AIR };
            let opaque = Opaque {
                west: if column > 0 { &planes[(column - 1) % 4].opaque } else { beyond(0, has_west) },
                center: &own.opaque,
                east: if column < last { &planes[(column + 1) % 4].opaque } else { beyond(1, has_east) },
            };
            let layers = options.isa.run(Unburied { planes: own, opaque });
            let (source, fastest) = (&chunk(column), array.layout.fastest);
            let scanned = Scanned { source, ids: source.ids(), planes: own, opaque, layers, fastest };
            mesh.push(array.layout.swapped(origin(column)), |mesh| pipeline.mesh(options, scanned, mesh));
        }
    }

    pub fn mesh_stored(
        &mut self,
        options: Options,
        chunks: &Neighborhood,
        kinds: Kinds,
        mesh: &mut ChunkMesh,
    ) {
        let chunk = &StoredChunk { chunks, kinds };
        if !chunk.may_have_faces() {
            return mesh.clear();
        }
        let (Scanning { sides, room, .. }, planes) = (&mut *self.scanning, &mut self.planes[0]);
        options.isa.run(stored::Scan { chunk, planes, sides, room, diagonals: options.occlusion });
        let opaque = Opaque { west: &sides[0], center: &planes.opaque, east: &sides[1] };
        let (palette, indices) = chunks.get(IVec3::ZERO).index_planes();
        let ids = Ids::Packed(palette, indices, &room.nibbles);
        let scanned = Scanned { source: chunk, ids, planes, opaque, layers: planes.layers, fastest: X };
        self.pipeline.mesh(options, scanned, mesh);
    }
}
