//! All that ticks act on.

use adit_mesher::structure::{Scene, StructureId};
use adit_world::{CellBox, Record, RecordChanges, World};

use super::air::gas::{self, Gas, Surveyor};
use super::challenge::{self, Attempt};
use super::dynamics::{Dynamics, DynamicsCheckpoint, DynamicsDraft, Reach};
use super::structures::{self, Fingerprints};
use super::works::{self, Works};
use super::{cables, notes, player};
use crate::changes::{ChangeStream, Changes};
use crate::ledger::{Ledger, Row, Rows};
use crate::{AirflowSolver, Collider, Cuboid, Error, Result, Transform};

/// How many chunks a script may leave loaded. Beyond it, all are freed between commands and ticks.
const SCRIPT_CHUNKS: usize = 8192;

pub(crate) struct State {
    pub world: World,
    pub ledger: Ledger,
    /// Built from the structures in the ledger.
    pub scene: Scene,
    pub dynamics: Dynamics,
    pub works: Works,
    pub gas: Gas,
    pub surveyor: Surveyor,
    pub attempt: Option<Attempt>,
    pub changes: ChangeStream,
    /// In the game, ticks wait for chunks where a script would load them.
    pub reach: Reach,
    fingerprints: Fingerprints,
}

/// A state to go back to. Taking one is O(1), beside collecting what systems have changed.
pub(crate) struct StateCheckpoint {
    world: World,
    rows: Rows,
    scene: Scene,
    dynamics: DynamicsCheckpoint,
    gas: Gas,
    attempt: Option<Attempt>,
}

impl State {
    /// Records that cannot be read are left out, and reported in `faults`.
    pub fn load(mut world: World, records: Vec<Record>, faults: &mut Vec<Error>) -> Self {
        let mut ledger = Ledger::new(records);
        player::register(&mut ledger, &world, faults);
        let dynamics = Dynamics::load(&mut ledger, &mut world, faults);
        let mut scene = structures::register(&mut ledger, &mut world, faults);
        cables::register(&mut ledger, &world, &mut scene);
        let works = Works::load(&mut ledger, &scene, faults);
        notes::register(&mut ledger);
        ledger.register_json::<Transform>(Transform::KIND, 1, faults);
        ledger.register_json::<Collider>(Collider::KIND, 1, faults);
        ledger.register_json::<Cuboid>(Cuboid::KIND, 1, faults);
        world.take_changes();
        let mut gas = gas::load(&mut ledger, faults);
        let attempt = challenge::load(&mut ledger, &mut gas, faults);
        gas.is_as_saved = true;
        let (mut changes, fingerprints) = Default::default();
        let (surveyor, reach) = (Surveyor::new(&mut changes), Reach::Everywhere);
        Self { world, ledger, scene, dynamics, works, gas, surveyor, attempt, changes, reach, fingerprints }
    }

    /// Adds the records that have changed since the last call. Fails as [`Ledger::save`] does.
    pub fn save(&mut self, records: &mut RecordChanges) -> Result<()> {
        self.dynamics.save(records);
        self.ledger.save(records)
    }

    /// Has the next save hold what changes in every tick: the player, the gas and a challenge's clock.
    pub fn touch_restless(&mut self) {
        player::touch(&mut self.ledger);
        gas::touch(&mut self.gas, &mut self.ledger);
        challenge::touch(&mut self.attempt, &mut self.ledger);
    }

    pub fn is_live(&self) -> bool {
        self.reach == Reach::Loaded
    }

    /// The cells and bodies that are still moving.
    pub fn active(&self) -> u64 {
        let entities = &self.ledger.mirror.entities;
        self.dynamics.active(entities) + cables::awake(entities) + self.works.active()
    }

    pub fn checkpoint(&mut self) -> StateCheckpoint {
        player::touch(&mut self.ledger);
        StateCheckpoint {
            world: self.world.clone(),
            rows: self.ledger.collect().clone(),
            scene: self.scene.clone(),
            dynamics: self.dynamics.checkpoint(),
            gas: self.gas.clone(),
            attempt: self.attempt.clone(),
        }
    }

    /// Readers of the stream have not yet seen what is taken back, so they need hear nothing more.
    pub fn restore(&mut self, checkpoint: StateCheckpoint) {
        player::touch(&mut self.ledger);
        let rows = self.ledger.restore(checkpoint.rows);
        cables::follow_rows(&mut self.ledger, &rows);
        self.world = checkpoint.world;
        self.scene = checkpoint.scene;
        self.dynamics.restore(checkpoint.dynamics);
        self.works = Works::new(self.ledger.rows(), &self.scene);
        self.gas = checkpoint.gas;
        self.attempt = checkpoint.attempt;
        // Within a batch, it has seen what is taken back.
        self.surveyor.solver = AirflowSolver::new();
        self.fingerprints = Fingerprints::default();
    }

    /// Takes over an edit that was made to copies. `scene` has followed the blocks already.
    pub fn adopt(&mut self, draft: DynamicsDraft, scene: Scene, rows: &[Row], structures: Vec<StructureId>) {
        let cells = self.dynamics.adopt(draft, &mut self.world, &mut self.ledger);
        self.scene = scene;
        self.ledger.apply(rows);
        cables::follow_rows(&mut self.ledger, rows);
        self.works.follow_edit(rows, &structures, &self.scene);
        self.works.wake_near(&cells);
        self.fingerprints.forget(&cells);
        self.wake_cables(&cells);
        if !cells.is_empty() || !structures.is_empty() {
            self.gas.note_edit();
        }
        self.changes.publish(&Changes { cells, structures, ..Changes::default() });
    }

    /// A game's chunks are left to streaming.
    pub fn unload_surplus(&mut self) {
        if !self.is_live() && self.world.loaded_chunks().len() > SCRIPT_CHUNKS {
            for pos in self.world.loaded_chunks().collect::<Vec<_>>() {
                self.world.unload(pos);
            }
        }
    }

    /// The gas, when it has followed every command. Fails if a chunk that it is in is damaged.
    pub fn settled_gas(&mut self) -> Result<&Gas> {
        if self.gas.is_behind() {
            self.settle_gas();
        }
        self.gas.check()?;
        Ok(&self.gas)
    }

    /// Has a script's gas follow the last edits, so that the file holds it as a reading would give it.
    pub fn settle_gas_to_save(&mut self) {
        if !self.is_live() && !self.gas.is_empty() && self.gas.is_behind() && !self.gas.is_as_saved {
            self.settle_gas();
        }
    }

    /// A game gets its grids from the background, and until then its gas rides the air as it was.
    pub(super) fn move_gas(&mut self) {
        if !self.is_live() && self.gas.wants_settling() {
            self.settle_gas();
        }
        self.gas.tick();
    }

    pub(super) fn loosen(&mut self) {
        self.dynamics.loosen(&mut self.world, &mut self.ledger, &self.scene, self.reach);
    }

    pub(super) fn move_bodies(&mut self) {
        self.dynamics.move_bodies(&mut self.world, &mut self.ledger, &self.scene, self.reach);
    }

    pub(super) fn move_water(&mut self) {
        self.dynamics.move_water(&mut self.world, self.reach);
    }

    pub(super) fn run_works(&mut self) {
        let Self { works, ledger, world, scene, dynamics, reach, .. } = self;
        works::run(works, ledger, world, scene, dynamics, *reach);
    }

    pub(super) fn swing_cables(&mut self) {
        let is_live = self.is_live();
        cables::swing(&mut self.ledger, &mut self.world, &mut self.scene, &mut self.changes, is_live);
    }

    pub(super) fn move_player(&mut self) {
        let is_live = self.is_live();
        player::run(&mut self.ledger, &mut self.world, &self.scene, is_live);
    }

    /// Has linings and cables follow the blocks that this tick has changed, and publishes those.
    pub(super) fn publish_tick(&mut self) {
        let cells = self.world.take_changes();
        if cells.is_empty() {
            return;
        }
        self.works.wake_near(&cells);
        self.gas.note_tick();
        let mut structures = Vec::new();
        if !self.scene.is_empty() {
            let has_other_ground = |cells: &CellBox| self.fingerprints.may_have_changed(*cells, &self.world);
            let ground: Vec<_> = cells.iter().copied().filter(has_other_ground).collect();
            structures = structures::reline(&mut self.scene, &ground, &self.world);
            self.wake_cables(&ground);
        }
        self.changes.publish(&Changes { cells, structures, ..Changes::default() });
    }

    fn settle_gas(&mut self) {
        let (solver, settlement) =
            self.surveyor.prepare(&mut self.changes, &self.gas, &self.scene, &self.world)();
        self.surveyor.solver = solver;
        self.gas.settle(settlement);
    }

    fn wake_cables(&mut self, ground: &[CellBox]) {
        cables::wake_near(&mut self.ledger, &self.scene, ground);
    }
}
