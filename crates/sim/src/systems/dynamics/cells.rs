//! The systems' way to the voxels: it meters their work and knows where the loaded world ends.

use std::collections::BTreeMap;

use adit_mesher::structure::Scene;
use adit_world::blocks::{self, SEA, STONE, WATER_LEVELS};
use adit_world::glam::IVec3;
use adit_world::{BlockId, CHUNK_SIZE, CellBox, Chunk, ChunkPos, World};
use rustc_hash::FxHashMap;

use super::cause::Cause;
use super::journal::{Journal, Landing};
use super::walls::Walls;
use crate::EntityId;
use crate::ledger::Row;

/// The sea fills cells below this height. Sea that is put higher up is ordinary water.
pub(super) const SEA_LEVEL: i32 = 0;

/// Up to this many cells are quicker to read than the palette of a busy chunk.
pub(super) const FEW_CELLS: u64 = 64;

/// The steps to a cell's neighbours: down, up, then the four sides.
pub(super) const FACES: [IVec3; 6] = [IVec3::NEG_Y, IVec3::Y, IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z];

/// What a write costs, in reads.
const WRITE_WORK: u64 = 8;

/// What a tick does about chunks that are not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Work waits for them.
    Loaded,
    /// They are loaded on the spot.
    Everywhere,
}

/// What a cell is to things that move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matter {
    Solid,
    /// Air, or a plant, which gives way.
    Open,
    /// Finite water of 1 to 8 eighths.
    Water(u8),
    Sea,
}

impl Matter {
    pub fn of(world: &World, cell: IVec3, block: BlockId) -> Self {
        match blocks::water_level(block) {
            0 if block == SEA && cell.y < SEA_LEVEL => Self::Sea,
            0 if block == SEA => Self::Water(WATER_LEVELS),
            0 if world.registry().block(block).is_solid() => Self::Solid,
            0 => Self::Open,
            level => Self::Water(level),
        }
    }

    /// Its level, if there is room for more water.
    pub fn level_with_room(self) -> Option<u8> {
        match self {
            Self::Open => Some(0),
            Self::Water(level) if level < WATER_LEVELS => Some(level),
            _ => None,
        }
    }

    pub fn is_wet(self) -> bool {
        matches!(self, Self::Water(_) | Self::Sea)
    }
}

/// Faces that count as walls, each by its lower cell and the step up from that, with the way that water takes.
pub(super) type ShutFaces = FxHashMap<(IVec3, IVec3), IVec3>;

/// A world whose bounds are rock.
pub(super) struct Cells<'w> {
    world: &'w mut World,
    journal: &'w mut Journal,
    /// The cells written since the last [`record`](Self::record), with what they held.
    writes: Vec<(IVec3, BlockId)>,
    walls: Walls,
    /// The narrow openings that water is held back at, while water is moved.
    pub shut: ShutFaces,
    pub reach: Reach,
    /// Counted in reads of a cell. Budgets are in work, never in time, so that ticks are deterministic.
    pub work: u64,
    /// For each chunk that was needed and is not loaded, the cells to look at again when it is.
    pub missed: BTreeMap<ChunkPos, CellBox>,
}

impl<'w> Cells<'w> {
    pub fn new(world: &'w mut World, journal: &'w mut Journal, reach: Reach) -> Self {
        Self {
            world,
            journal,
            writes: Vec::new(),
            walls: Walls::default(),
            shut: ShutFaces::default(),
            reach,
            work: 0,
            missed: BTreeMap::new(),
        }
    }

    pub fn world(&self) -> &World {
        self.world
    }

    /// `None` if the chunk is out of reach or damaged.
    pub fn chunk(&mut self, pos: ChunkPos) -> Option<&Chunk> {
        match self.reach {
            Reach::Loaded => self.world.loaded(pos),
            Reach::Everywhere => self.world.load(pos).ok(),
        }
    }

    /// `None` if the cell cannot be read now, which is noted in [`missed`](Self::missed).
    pub fn get(&mut self, cell: IVec3) -> Option<BlockId> {
        self.work += 1;
        if !CellBox::WORLD.contains(cell) {
            return Some(STONE);
        }
        let pos = ChunkPos::containing(cell);
        let block = match self.world.loaded(pos) {
            Some(chunk) => Some(chunk.get(cell)),
            // A damaged chunk is tried once a tick, not once a cell.
            None if self.missed.contains_key(&pos) => None,
            None => self.chunk(pos).map(|chunk| chunk.get(cell)),
        };
        if block.is_none() {
            let around = CellBox::from(cell).grown(1);
            self.missed.entry(pos).and_modify(|known| *known = known.union(around)).or_insert(around);
        }
        block
    }

    pub fn is_solid(&mut self, cell: IVec3) -> Option<bool> {
        self.get(cell).map(|block| self.world.registry().block(block).is_solid())
    }

    /// Whether the cell holds sand or the like.
    pub fn is_loose(&mut self, cell: IVec3) -> Option<bool> {
        self.get(cell).map(|block| self.world.registry().block(block).falls())
    }

    /// Whether a block in `cell` would stay there: on a solid block, a wall, a duct or a pipe.
    pub fn is_supported(&mut self, cell: IVec3, structures: &Scene) -> Option<bool> {
        Some(self.is_solid(cell - IVec3::Y)? || self.walls.hold(self.world, structures, cell))
    }

    /// Whether the centre of `cell` is inside a wall.
    pub fn is_in_wall(&mut self, cell: IVec3) -> bool {
        self.walls.fill(self.world, cell)
    }

    /// Whether a wall stops a move from `cell` to a neighbour.
    pub fn is_walled_off(&mut self, cell: IVec3, step: IVec3) -> bool {
        self.walls.stop(self.world, cell, step) || self.flow_through(cell, step).is_some()
    }

    /// The way that water takes through the face between `cell` and a neighbour, if that is in a narrow opening.
    pub fn flow_through(&self, cell: IVec3, step: IVec3) -> Option<IVec3> {
        if self.shut.is_empty() {
            return None;
        }
        self.shut.get(&(cell.min(cell + step), step.abs())).copied()
    }

    /// Makes the face between `cell` and a neighbour count as a wall, or no longer.
    pub fn set_shut(&mut self, cell: IVec3, step: IVec3, is_shut: bool) {
        let face = (cell.min(cell + step), step.abs());
        if is_shut {
            self.shut.insert(face, step);
        } else {
            self.shut.remove(&face);
        }
    }

    /// What is inside a wall, or cannot be read now, is solid.
    pub fn matter(&mut self, cell: IVec3) -> Matter {
        let block = self.get(cell).filter(|_| !self.is_in_wall(cell));
        block.map_or(Matter::Solid, |block| Matter::of(self.world, cell, block))
    }

    /// The [`matter`](Self::matter) that a move from `cell` to a neighbour meets.
    pub fn beyond(&mut self, cell: IVec3, step: IVec3) -> Matter {
        if self.is_walled_off(cell, step) { Matter::Solid } else { self.matter(cell + step) }
    }

    /// What is [`beyond`](Self::beyond) each of the [`FACES`].
    pub fn around(&mut self, cell: IVec3) -> [Matter; 6] {
        let local = cell & (CHUNK_SIZE - 1);
        if self.shut.is_empty()
            && local.min_element() > 0
            && local.max_element() < CHUNK_SIZE - 1
            && let Some(chunk) = self.world.loaded(ChunkPos::containing(cell))
        {
            self.work += 3;
            return FACES.map(|step| match self.walls.stop(self.world, cell, step) {
                true => Matter::Solid,
                false => Matter::of(self.world, cell + step, chunk.get(cell + step)),
            });
        }
        FACES.map(|step| self.beyond(cell, step))
    }

    /// Writes a cell that has just been read, and gives what it held. [`record`](Self::record) must follow.
    pub fn set(&mut self, cell: IVec3, block: BlockId) -> BlockId {
        self.work += WRITE_WORK;
        let before = self.world.set(cell, block);
        debug_assert!(before.is_ok(), "a cell that was read can be written: {before:?}");
        let before = before.unwrap_or(block);
        self.writes.push((cell, before));
        before
    }

    /// The later of `cause` and the last edit that has reached `cell`.
    pub fn cause_at(&self, cell: IVec3, cause: Cause) -> Cause {
        self.journal.cause_at(cell, cause)
    }

    /// Makes the writes since the last call one change for undo, and gives its cause: `cause` or later.
    pub fn record(&mut self, cause: Cause) -> Cause {
        let cause = self.journal.record(&self.writes, cause);
        self.writes.clear();
        cause
    }

    /// Like [`record`](Self::record), as [`Journal::record_holdings`] does it.
    pub fn record_holdings(&mut self, machines: &[&EntityId], before: &[Row]) {
        self.journal.record_holdings(&self.writes, machines, before);
        self.writes.clear();
    }

    /// The cells written since the last [`record`](Self::record).
    pub fn written(&self) -> Vec<IVec3> {
        self.writes.iter().map(|(cell, _)| *cell).collect()
    }

    /// Makes the writes since the last [`record`](Self::record) no part of any undo.
    pub fn leave_unrecorded(&mut self) {
        self.writes.clear();
    }

    /// Like [`record`](Self::record), for the writes of a block that has landed.
    pub fn record_landing(&mut self, landing: Landing) {
        let cause = self.record(landing.cause);
        self.journal.record_landing(landing, cause);
    }
}
