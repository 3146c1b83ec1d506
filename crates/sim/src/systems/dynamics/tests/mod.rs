//! The systems on a bare world, with the least history that undo needs.

mod bodies;
mod conservation;
mod undo;
mod water;

use std::ops::{Deref, DerefMut};

use adit_world::blocks::water_level;
use adit_world::glam::{DVec3, IVec3};
use adit_world::{BlockId, CellBox, ChunkPos, Patch, Region, Result, Terrain, World};

use super::{Body, DynamicsDraft, Reach, SideEffects};
use crate::systems::{Access, Schedule, State};

struct Rig {
    state: State,
    done: Vec<(Patch, SideEffects)>,
    undone: Vec<(Patch, SideEffects)>,
}

impl Deref for Rig {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

fn cuboid(from: [i32; 3], to: [i32; 3]) -> Region {
    Region::cuboid(CellBox::new(from.into(), to.into())).unwrap()
}

impl Rig {
    fn new(terrain: Terrain) -> Self {
        let state = State::load(World::new(terrain), Vec::new(), &mut Vec::new());
        Self { state, done: Vec::new(), undone: Vec::new() }
    }

    fn flat() -> Self {
        Self::new(Terrain::flat(0))
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut DynamicsDraft) -> Result<T>) -> Result<T> {
        let mut draft = self.dynamics.draft(&self.world, &self.ledger.mirror.entities);
        let result = change(&mut draft)?;
        self.state.dynamics.adopt(draft, &mut self.state.world, &mut self.state.ledger);
        Ok(result)
    }

    fn edit(&mut self, edit: impl FnOnce(&mut World) -> Patch) {
        let done = self.change(|draft| draft.edit(|world| Ok(edit(world))));
        self.done.push(done.unwrap());
        self.undone.clear();
    }

    fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: BlockId) {
        self.edit(|world| world.fill(&cuboid(from, to), block).unwrap());
    }

    fn set(&mut self, cell: [i32; 3], block: BlockId) {
        self.fill(cell, cell, block);
    }

    fn blast(&mut self, centre: [f64; 3], radius: f64) -> u64 {
        let (patch, effects) = self.change(|draft| draft.blast(DVec3::from(centre), radius)).unwrap();
        let debris = patch.changed();
        self.done.push((patch, effects));
        self.undone.clear();
        debris
    }

    fn undo(&mut self) {
        let Some((patch, effects)) = self.done.pop() else { return };
        let undone = self.change(|draft| draft.undo(&effects, |world, _| world.revert(&patch)));
        self.undone.push(undone.unwrap());
    }

    fn redo(&mut self) {
        let Some((patch, effects)) = self.undone.pop() else { return };
        let done = self.change(|draft| draft.redo(&effects, |world, _| world.revert(&patch)));
        self.done.push(done.unwrap());
    }

    fn wanted_chunks(&self) -> Vec<ChunkPos> {
        self.dynamics.wanted_chunks(DVec3::ZERO).collect()
    }

    /// Says how much is still active.
    fn tick(&mut self, count: u32) -> u64 {
        let mut schedule = Schedule::new();
        for _ in 0..count {
            schedule.run(&mut self.state, Access::Everything);
        }
        self.active()
    }

    #[track_caller]
    fn settle_within(&mut self, ticks: u32) {
        assert_eq!(self.tick(ticks), 0, "still active after {ticks} ticks");
    }

    fn get(&self, cell: [i32; 3]) -> BlockId {
        self.world.get(IVec3::from(cell)).unwrap()
    }

    fn total(&self, from: [i32; 3], to: [i32; 3], weight: impl Fn(BlockId) -> u64) -> u64 {
        self.world.count(&cuboid(from, to)).unwrap().into_iter().map(|(id, cells)| weight(id) * cells).sum()
    }

    fn count(&self, from: [i32; 3], to: [i32; 3], block: BlockId) -> u64 {
        self.total(from, to, |id| (id == block).into())
    }

    fn eighths(&self, from: [i32; 3], to: [i32; 3]) -> u64 {
        self.total(from, to, |id| water_level(id).into())
    }

    fn in_flight(&self) -> u64 {
        self.ledger.mirror.entities.query::<&Body>().iter().len() as u64
    }

    fn hash(&self) -> u64 {
        self.world.content_hash().unwrap()
    }
}
