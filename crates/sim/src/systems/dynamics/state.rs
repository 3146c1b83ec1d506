//! The state of all that moves, and its three systems.

use std::collections::BTreeSet;

use adit_mesher::structure::Scene;
use adit_world::glam::DVec3;
use adit_world::{CellBox, ChunkPos, RecordChanges, World};

use super::bodies::{self, Bodies};
use super::cells::{Cells, Reach};
use super::draft::{DynamicsDraft, SideEffects};
use super::handling::{Handling, MAX_WORKED_CHUNKS};
use super::journal::Journal;
use super::metered::MeteredCells;
use super::scan::scan;
use super::wake_records;
use super::wakes::Wakes;
use super::water::Water;
use crate::Error;
use crate::ledger::Ledger;

/// Metres from the player within which the game always loads chunks for what moves.
const NEAR: u16 = 96;

/// Further off it does so while water and loose rock move in no more chunks than this.
const MAX_FAR_CHUNKS: usize = 1024;

/// Everything that its systems keep beside the voxels and the entities. At rest they cost next to nothing.
#[derive(Debug)]
pub(crate) struct Dynamics {
    pub(super) wakes: Wakes,
    bodies: Bodies,
    pub(super) water: Water,
    journal: Journal,
    /// The chunks round the machines that worked in the last tick.
    worked: BTreeSet<ChunkPos>,
}

/// A state to go back to, together with the world and the ledger. Taking one is O(1).
#[derive(Debug)]
pub(crate) struct DynamicsCheckpoint {
    wakes: Wakes,
    bodies: Bodies,
    journal: Journal,
}

impl Dynamics {
    /// Takes the records that are its own. What was changed in `world` before is woken too.
    pub(crate) fn load(ledger: &mut Ledger, world: &mut World, faults: &mut Vec<Error>) -> Self {
        let mut dynamics = Self {
            wakes: wake_records::load(ledger, faults),
            bodies: Bodies::load(ledger, world, faults),
            water: Water::default(),
            journal: Journal::default(),
            worked: BTreeSet::new(),
        };
        let mut draft = dynamics.draft(world, &ledger.mirror.entities);
        draft.wake_changes();
        dynamics.adopt(draft, world, ledger);
        dynamics
    }

    /// Adds the records of pending work that have changed since the last call.
    pub(crate) fn save(&mut self, records: &mut RecordChanges) {
        wake_records::save(&mut self.wakes, records);
    }

    /// The system that looks through woken cells for what has to move.
    pub(crate) fn loosen(&mut self, world: &mut World, ledger: &mut Ledger, scene: &Scene, reach: Reach) {
        let mut cells = Cells::new(world, &mut self.journal, reach);
        scan(
            &mut self.wakes,
            &mut cells,
            &mut ledger.mirror.entities,
            &mut self.bodies,
            &mut self.water,
            scene,
        );
        self.wakes.wait_for_all(cells.missed);
    }

    /// The system that flies and lands bodies.
    pub(crate) fn move_bodies(
        &mut self,
        world: &mut World,
        ledger: &mut Ledger,
        scene: &Scene,
        reach: Reach,
    ) {
        let (mut cells, entities) =
            (Cells::new(world, &mut self.journal, reach), &mut ledger.mirror.entities);
        let contacts = bodies::fly(entities, &mut self.bodies, &mut cells, scene);
        bodies::land(contacts, entities, &mut self.bodies, &mut cells, scene, &mut self.wakes);
        self.wakes.wait_for_all(cells.missed);
        self.bodies.tell(ledger);
    }

    /// The system that levels water.
    pub(crate) fn move_water(&mut self, world: &mut World, reach: Reach) {
        let mut cells = Cells::new(world, &mut self.journal, reach);
        self.water.flow(&mut cells, &mut self.wakes);
        self.wakes.wait_for_all(cells.missed);
    }

    pub(crate) fn handling<'a>(&'a mut self, world: &'a mut World, reach: Reach) -> Handling<'a> {
        let cells = Cells::new(world, &mut self.journal, reach);
        Handling::new(cells, &mut self.wakes, &mut self.water, &mut self.worked)
    }

    /// Lets go of the chunks that machines have asked to [keep](Handling::keep_loaded).
    pub(crate) fn release_worked_chunks(&mut self) {
        self.worked.clear();
    }

    pub(crate) fn metered<'a>(
        &'a mut self,
        world: &'a mut World,
        reach: Reach,
        budget: u64,
    ) -> MeteredCells<'a> {
        MeteredCells { cells: Cells::new(world, &mut self.journal, reach), wakes: &mut self.wakes, budget }
    }

    /// The bodies in flight, the cells of moving water, and one for each chunk that is still to be looked at.
    pub(crate) fn active(&self, entities: &hecs::World) -> u64 {
        (bodies::count(entities) + self.water.active() + self.wakes.len()) as u64
    }

    /// The chunks that should be loaded for what moves. Those near `player` come first.
    pub(crate) fn wanted_chunks(&self, player: DVec3) -> impl Iterator<Item = ChunkPos> {
        let near = CellBox::from(player.floor().as_ivec3()).grown(NEAR);
        let far = self.wakes.chunks_if_few(MAX_FAR_CHUNKS).filter(move |pos| !near.touches_chunk(*pos));
        let for_machines = self.wakes.awaited().take(MAX_WORKED_CHUNKS).chain(self.worked.iter().copied());
        self.wakes.chunks_within(near).chain(for_machines).chain(far)
    }

    pub(crate) fn chunks_loaded(&mut self, chunks: &[ChunkPos]) {
        for &pos in chunks {
            self.wakes.resume(pos);
        }
    }

    /// Starts changing a snapshot of `world`, whose own changes have all been taken.
    pub(crate) fn draft(&self, world: &World, entities: &hecs::World) -> DynamicsDraft {
        DynamicsDraft {
            world: world.clone(),
            changes: Vec::new(),
            disturbed: Vec::new(),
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
        draft: DynamicsDraft,
        world: &mut World,
        ledger: &mut Ledger,
    ) -> Vec<CellBox> {
        *world = draft.world;
        self.wakes = draft.wakes;
        self.journal = draft.journal;
        let entities = &mut ledger.mirror.entities;
        if let Some(cause) = draft.recalled {
            self.bodies.remove(entities, |body| body.cause >= cause);
        }
        for launch in draft.launches {
            self.bodies.launch(entities, launch);
        }
        self.bodies.tell(ledger);
        self.water.note_edits(&draft.changes, &mut self.wakes);
        self.water.note_edits(&draft.disturbed, &mut self.wakes);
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

    pub(crate) fn checkpoint(&self) -> DynamicsCheckpoint {
        DynamicsCheckpoint {
            wakes: self.wakes.clone(),
            bodies: self.bodies.clone(),
            journal: self.journal.clone(),
        }
    }

    /// Pools are surveyed again, as after opening a world.
    pub(crate) fn restore(&mut self, DynamicsCheckpoint { mut wakes, bodies, journal }: DynamicsCheckpoint) {
        wakes.restart_flow();
        *self = Self { wakes, bodies, water: Water::default(), journal, worked: BTreeSet::new() };
    }
}
