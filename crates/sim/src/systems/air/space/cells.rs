//! The world's cells as air meets them, and a note of which were read.

use std::sync::Arc;

use adit_world::blocks::{self, WATER_LEVELS};
use adit_world::{CHUNK_SIZE, CellMask, Chunk, ChunkPos, ClosedWays, Shape, Traffic, World};
use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sky::Roofs;

/// A pit that is wider than this many metres is open air. A narrower one is a shaft.
const WIDEST_SHAFT: i32 = 12;
/// With more chunks than this in memory, about 50 MB, all are read afresh.
const MOST_KEPT: usize = 4096;

/// The six steps to a cell's neighbours. Step `n` runs along axis `n / 2`.
pub(in crate::systems::air) const STEPS: [IVec3; 6] =
    [IVec3::NEG_X, IVec3::X, IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z];

/// Some chunks, and some columns of chunks for their share of the sky.
#[derive(Default)]
pub(in crate::systems::air) struct Footprint {
    pub chunks: FxHashSet<ChunkPos>,
    pub columns: FxHashSet<IVec2>,
}

impl Footprint {
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.chunks.is_disjoint(&other.chunks) || !self.columns.is_disjoint(&other.columns)
    }
}

struct ChunkAir {
    blocks: Chunk,
    /// The cells that blocks or water fill.
    full: CellMask,
    ways: ClosedWays,
    carved: Option<CellMask>,
}

/// What has been read, for the next time.
#[derive(Default)]
pub(super) struct CellCache {
    chunks: FxHashMap<ChunkPos, Arc<ChunkAir>>,
    roofs: FxHashMap<IVec2, Arc<Roofs>>,
}

pub(in crate::systems::air) struct Cells {
    world: World,
    cache: CellCache,
    /// The chunks read last, by the parity of their positions, so that neighbours never displace each other.
    recent: [Option<(ChunkPos, Arc<ChunkAir>)>; 8],
    recent_roofs: Option<(IVec2, Arc<Roofs>)>,
    read: Footprint,
    /// The first chunk that could not be read.
    fault: Option<adit_world::Error>,
}

impl Cells {
    /// Also adds to `changed` the columns in which the sky reaches otherwise than before.
    pub(super) fn new(world: &World, mut cache: CellCache, changed: &mut Footprint) -> Self {
        if cache.chunks.len() > MOST_KEPT {
            cache.chunks.clear();
        }
        let mut stale_roofs = Vec::new();
        for pos in &changed.chunks {
            cache.chunks.remove(pos);
            stale_roofs.extend(cache.roofs.remove_entry(&IVec2::new(pos.x, pos.z)));
        }
        let mut cells = Self {
            world: world.clone(),
            cache,
            recent: Default::default(),
            recent_roofs: None,
            read: Footprint::default(),
            fault: None,
        };
        for (column, before) in stale_roofs {
            if cells.roofs(column) != &*before {
                changed.columns.insert(column);
            }
        }
        cells
    }

    pub(super) fn finish(self) -> Result<CellCache, adit_world::Error> {
        self.fault.map_or(Ok(self.cache), Err)
    }

    /// What has been read since the last call.
    pub(super) fn take_footprint(&mut self) -> Footprint {
        self.recent = Default::default();
        self.recent_roofs = None;
        std::mem::take(&mut self.read)
    }

    pub(super) fn chunks_read(&self) -> usize {
        self.read.chunks.len()
    }

    /// Whether no block or water fills it, whatever walls do.
    pub(super) fn is_clear(&mut self, cell: IVec3) -> bool {
        !self.chunk(cell).full.contains(cell)
    }

    pub fn is_open(&mut self, cell: IVec3) -> bool {
        let chunk = self.chunk(cell);
        !chunk.full.contains(cell) && !chunk.ways.is_filled(cell)
    }

    /// Whether air goes from `cell`, which is open, by one of the [`STEPS`].
    pub(super) fn is_way_open(&mut self, cell: IVec3, step: usize) -> bool {
        let next = cell + STEPS[step];
        let lower = cell.min(next);
        self.is_open(next) && !self.chunk(lower).ways.is_face_closed(lower, step / 2)
    }

    pub fn is_solid(&mut self, cell: IVec3) -> bool {
        let block = self.chunk(cell).blocks.get(cell);
        Traffic::Matter.is_stopped_by(self.world.registry().block(block))
    }

    /// Whether water fills it.
    pub fn is_flooded(&mut self, cell: IVec3) -> bool {
        !self.is_clear(cell) && !self.is_solid(cell)
    }

    pub fn is_carved(&mut self, cell: IVec3) -> bool {
        self.chunk(cell).carved.as_ref().is_some_and(|carved| carved.contains(cell))
    }

    /// Bit x is set if that cell of the chunk's row through `cell` is carved.
    pub(super) fn carved_row(&mut self, cell: IVec3) -> u32 {
        let local = cell & (CHUNK_SIZE - 1);
        let row = (local.z + CHUNK_SIZE * local.y) as usize;
        self.chunk(cell).carved.as_ref().map_or(0, |carved| carved.rows()[row])
    }

    /// The depth of the water in a cell that it does not fill, in metres.
    pub(super) fn water(&mut self, cell: IVec3) -> f64 {
        f64::from(blocks::water_level(self.chunk(cell).blocks.get(cell))) / f64::from(WATER_LEVELS)
    }

    /// Whether the sky is over it, and it is not down a shaft.
    pub fn is_open_air(&mut self, cell: IVec3) -> bool {
        let mut is_roofless = |place: IVec2| self.roofs(place >> CHUNK_SIZE.ilog2()).at(place) < cell.y;
        is_roofless(cell.xz())
            && IVec2::AXES
                .iter()
                .flat_map(|&axis| [axis, -axis])
                .any(|way| (1..=WIDEST_SHAFT).all(|distance| is_roofless(cell.xz() + way * distance)))
    }

    fn roofs(&mut self, column: IVec2) -> &Roofs {
        if self.recent_roofs.as_ref().is_none_or(|(known, _)| *known != column) {
            self.read.columns.insert(column);
            let roofs = self.cache.roofs.entry(column).or_insert_with(|| {
                Arc::new(Roofs::of(&mut self.world, column).unwrap_or_else(|fault| {
                    self.fault.get_or_insert(fault);
                    Roofs::default()
                }))
            });
            self.recent_roofs = Some((column, roofs.clone()));
        }
        &self.recent_roofs.as_ref().expect("it was just set").1
    }

    #[inline]
    fn chunk(&mut self, cell: IVec3) -> &ChunkAir {
        let pos = ChunkPos::containing(cell);
        let slot = (pos.x & 1 | (pos.y & 1) << 1 | (pos.z & 1) << 2) as usize;
        if !matches!(&self.recent[slot], Some((known, _)) if *known == pos) {
            self.recent[slot] = Some((pos, self.fetch(pos)));
        }
        &self.recent[slot].as_ref().expect("it was just set").1
    }

    fn fetch(&mut self, pos: ChunkPos) -> Arc<ChunkAir> {
        self.read.chunks.insert(pos);
        let chunk = self.cache.chunks.entry(pos).or_insert_with(|| {
            Arc::new(ChunkAir::read(&mut self.world, pos).unwrap_or_else(|fault| {
                self.fault.get_or_insert(fault);
                ChunkAir::rock()
            }))
        });
        chunk.clone()
    }
}

impl ChunkAir {
    fn read(world: &mut World, pos: ChunkPos) -> Result<Self, adit_world::Error> {
        if !pos.is_in_world() {
            return Ok(Self::rock());
        }
        let blocks = world.load(pos)?.clone();
        let full = blocks.mask(|id| {
            let block = world.registry().block(id);
            let is_part_full = (1..WATER_LEVELS).contains(&blocks::water_level(id));
            Traffic::Matter.is_stopped_by(block) || (block.shape() == Shape::Liquid && !is_part_full)
        });
        let ways = world.closed_ways(pos, Traffic::Matter)?;
        Ok(Self { blocks, full, ways, carved: world.carved_cells(pos).cloned() })
    }

    fn rock() -> Self {
        let blocks = Chunk::uniform(blocks::STONE);
        Self { full: blocks.mask(|_| true), blocks, ways: ClosedWays::default(), carved: None }
    }
}
