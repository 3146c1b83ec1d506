//! Structures as entities.
#![allow(dead_code, unused_variables, clippy::all)]

use adit_mesher::structure::StructureId;
use adit_world::{CellBox, Record, RecordChanges, World};
use glam::DVec3;

use crate::{Error, Hit, Result};

#[derive(Debug, Default)]
pub(crate) struct Structures {}

/// What takes back a change to structures.
#[derive(Clone, Debug)]
pub(crate) struct StructurePatch {}

impl StructurePatch {
    pub fn heap_bytes(&self) -> usize {
        0
    }
}

pub(crate) struct Checkpoint {}

impl Structures {
    /// Takes the records that are its own, and carves. Those it cannot read go to `faults`.
    pub fn load(
        records: &[Record],
        world: &mut World,
        entities: &mut hecs::World,
        faults: &mut Vec<Error>,
    ) -> Self {
        Self {}
    }

    /// Adds what has changed since the last call.
    pub fn save(&mut self, entities: &hecs::World, records: &mut RecordChanges) {}

    /// Gives the patch that undoes this in turn.
    pub fn revert(
        &mut self,
        patch: &StructurePatch,
        world: &mut World,
        entities: &mut hecs::World,
    ) -> Result<StructurePatch> {
        Ok(StructurePatch {})
    }

    /// Blocks changed here, by a command, carving or the simulation.
    pub fn blocks_changed(&mut self, changes: &[CellBox], world: &World, entities: &mut hecs::World) {}

    /// One tick of cables. Without `may_load`, only loaded chunks may be read.
    pub fn tick(&mut self, world: &mut World, entities: &mut hecs::World, may_load: bool) {}

    pub fn active(&self, entities: &hecs::World) -> u64 {
        0
    }

    /// Those added, removed or changed since the last call.
    pub fn take_changed(&mut self) -> Vec<StructureId> {
        Vec::new()
    }

    pub fn hash(&self) -> u64 {
        0
    }

    /// `direction` has length 1.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, max: f64) -> Option<Hit> {
        None
    }

    /// The fraction of `motion` that a box can make, and the normal of what stops it.
    pub fn sweep(&self, min: DVec3, max: DVec3, motion: DVec3) -> Option<(f64, DVec3)> {
        None
    }

    /// The move that frees a box that is inside a structure.
    pub fn push_out(&self, min: DVec3, max: DVec3) -> DVec3 {
        DVec3::ZERO
    }

    /// Taken before every script command, so it must be cheap.
    pub fn checkpoint(&self, entities: &hecs::World) -> Checkpoint {
        Checkpoint {}
    }

    /// The world is put back by the caller, carving included.
    pub fn restore(&mut self, checkpoint: Checkpoint, entities: &mut hecs::World) {}
}
