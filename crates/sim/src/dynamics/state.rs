//! The state of all that moves, and the order of its systems.

use std::sync::Arc;

use adit_mesher::structure::Scene;
use adit_world::glam::DVec3;
use adit_world::{CellBox, ChunkPos, World};

use super::bodies::{self, Bodies, Parts};
use super::cells::{Cells, Reach};
use super::draft::{Draft, SideEffects};
use super::journal::Journal;
use super::scan::scan;
use super::wakes::Wakes;
use super::water::Water;

/// Metres from the player within which the game loads chunks for what moves.
const NEAR: u16 = 96;

/// Everything that the systems keep beside the voxels and the entities.
#[derive(Debug, Default)]
pub(crate) struct Dynamics {
    pub(super) wakes: Wakes,
    pub(super) bodies: Bodies,
    pub(super) water: Water,
    pub(super) journal: Journal,
}

/// A state to go back to, together with a snapshot of the world, if a command cannot be saved.
#[derive(Debug)]
pub(crate) struct Checkpoint {
    wakes: Wakes,
    bodies: Bodies,
    journal: Journal,
    in_flight: Arc<[Parts]>,
}

impl Dynamics {
    /// Advances by a sixtieth of a second. At rest this costs next to nothing.
    pub(crate) fn tick(
        &mut self,
        world: &mut World,
        entities: &mut hecs::World,
        structures: &Scene,
        reach: Reach,
    ) {
        let Self { wakes, bodies, water, journal } = self;
        let mut cells = Cells::new(world, journal, reach);
        scan(wakes, &mut cells, entities, bodies, water);
        let contacts = bodies::fly(entities, bodies, &mut cells, structures);
        bodies::land(contacts, entities, bodies, &mut cells, structures, wakes);
        water.flow(&mut cells, wakes);
        wakes.wait_for_all(cells.missed);
    }

    /// The bodies in flight, the cells of moving water, and one for each chunk that is still to be looked at.
    pub(crate) fn active(&self, entities: &hecs::World) -> u64 {
        (bodies::count(entities) + self.water.active() + self.wakes.len()) as u64
    }

    /// The chunks near `player` that should be loaded for what moves. Further off, it may wait.
    pub(crate) fn wanted_chunks(&self, player: DVec3) -> impl Iterator<Item = ChunkPos> {
        self.wakes.chunks_within(CellBox::from(player.floor().as_ivec3()).grown(NEAR))
    }

    pub(crate) fn chunks_loaded(&mut self, chunks: &[ChunkPos]) {
        chunks.iter().for_each(|pos| self.wakes.resume(*pos));
    }

    /// Starts changing a snapshot of `world`, whose own changes have all been taken.
    pub(crate) fn draft(&self, world: &World, entities: &hecs::World) -> Draft {
        Draft {
            world: world.clone(),
            changes: Vec::new(),
            wakes: self.wakes.clone(),
            journal: self.journal.clone(),
            in_flight: bodies::count(entities),
            recalled: None,
            launches: Vec::new(),
        }
    }

    /// Makes the draft real, and says where blocks have changed.
    pub(crate) fn adopt(
        &mut self,
        draft: Draft,
        world: &mut World,
        entities: &mut hecs::World,
    ) -> Vec<CellBox> {
        (*world, self.wakes, self.journal) = (draft.world, draft.wakes, draft.journal);
        if let Some(cause) = draft.recalled {
            self.bodies.remove(entities, |body| body.cause >= cause);
        }
        draft.launches.into_iter().for_each(|launch| self.bodies.launch(entities, launch));
        self.water.note_edits(&draft.changes, &mut self.wakes);
        draft.changes
    }

    /// For when no command before this one can be undone any more.
    pub(crate) fn forget_before(&mut self, command: &SideEffects) {
        self.journal.forget_before(command.cause);
    }

    /// Whether `command`, or any later one, has moved a block or water.
    pub(crate) fn has_moved_since(&self, command: &SideEffects) -> bool {
        self.journal.bricks_since(command.cause, 1) > 0
    }

    /// Whether so much has moved since `command` that taking it back would hold up a frame.
    pub(crate) fn has_much_moved_since(&self, command: &SideEffects) -> bool {
        const MUCH: usize = 512;
        self.journal.bricks_since(command.cause, MUCH) == MUCH
    }

    /// The memory that it takes to be able to take back what has moved.
    pub(crate) fn journal_bytes(&self) -> usize {
        self.journal.heap_bytes()
    }

    /// O(1), unless bodies have moved since the last one.
    pub(crate) fn checkpoint(&self, entities: &hecs::World) -> Checkpoint {
        let in_flight = self.bodies.snapshot(entities);
        Checkpoint {
            wakes: self.wakes.clone(),
            bodies: self.bodies.clone(),
            journal: self.journal.clone(),
            in_flight,
        }
    }

    /// The world is put back by the caller.
    pub(crate) fn restore(&mut self, checkpoint: Checkpoint, entities: &mut hecs::World) {
        let Checkpoint { mut wakes, bodies, journal, in_flight } = checkpoint;
        if !Arc::ptr_eq(&in_flight, &self.bodies.snapshot(entities)) {
            self.bodies.remove(entities, |_| true);
            in_flight.iter().for_each(|parts| bodies::spawn(entities, *parts));
        }
        wakes.restart_flow();
        *self = Self { wakes, bodies, water: Water::default(), journal };
    }
}
