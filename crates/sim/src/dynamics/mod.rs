//! Falling bodies and water.
#![allow(dead_code, unused_variables, clippy::all)]

use adit_world::{CellBox, ChunkPos, Record, RecordChanges, World};

use crate::Error;
use crate::history::EditId;
use crate::structures::Structures;

#[derive(Debug, Default)]
pub(crate) struct Dynamics {}

pub(crate) struct Checkpoint {}

impl Dynamics {
    /// Takes the records that are its own. Those it cannot read go to `faults`.
    pub fn load(records: &[Record], entities: &mut hecs::World, faults: &mut Vec<Error>) -> Self {
        Self {}
    }

    /// Adds what has changed since the last call.
    pub fn save(&mut self, entities: &hecs::World, records: &mut RecordChanges) {}

    /// A command, undo or redo turned `before` into `world`, within `changes`.
    pub fn after_edit(&mut self, id: EditId, before: &World, world: &mut World, changes: &[CellBox]) {}

    /// Without `may_load`, only loaded chunks may be touched.
    pub fn tick(
        &mut self,
        world: &mut World,
        entities: &mut hecs::World,
        structures: &Structures,
        may_load: bool,
    ) {
    }

    pub fn active(&self, entities: &hecs::World) -> u64 {
        0
    }

    /// The chunks to load and keep for it in the game.
    pub fn wanted_chunks(&self) -> Vec<ChunkPos> {
        Vec::new()
    }

    /// Taken before every script command that may change something.
    pub fn checkpoint(&self, entities: &hecs::World) -> Checkpoint {
        Checkpoint {}
    }

    /// The world is put back by the caller.
    pub fn restore(&mut self, checkpoint: Checkpoint, entities: &mut hecs::World) {}
}
