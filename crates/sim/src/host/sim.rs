//! Opening a sandbox, giving it commands, and reading it.

use std::path::Path;
use std::sync::Arc;

use adit_mesher::structure::Scene;
use adit_world::{Block, BlockId, Generator, Record, Terrain, World, WorldFile};
use glam::DVec3;

use super::air::BackgroundAirflow;
use super::gas::BackgroundGas;
use super::queue::{Event, Queue};
use super::storage::Storage;
use super::streaming::Streaming;
use crate::changes::{Changes, Reader};
use crate::edit::{self, Direction, Sandbox};
use crate::systems::{Access, State, notes, player};
use crate::{Attempt, Blueprint, Command, Error, Gas, Hit, Player, Reply, Result, Steering};

/// A world with its player, structures, moving matter and history.
///
/// It starts as scripts need it: [`apply`](Self::apply) loads what it needs, and returns when the
/// change is committed. A game calls [`go_live`](Self::go_live), and then never waits.
pub struct Sim {
    pub(super) sandbox: Sandbox,
    pub(super) storage: Storage,
    pub(super) streaming: Streaming,
    pub(super) airflow: BackgroundAirflow,
    pub(super) gas: BackgroundGas,
    pub(super) queue: Queue,
    pub(super) events: Vec<Event>,
    pub(super) user_changes: Reader,
}

impl Sim {
    /// A sandbox that is never saved.
    pub fn new(world: World) -> Self {
        Self::with(world, Vec::new(), Storage::Memory, Vec::new())
    }

    /// Makes a new world file, never over an existing one, and opens it.
    ///
    /// # Errors
    /// As [`WorldFile::create`].
    pub fn create(path: impl AsRef<Path>, terrain: Terrain) -> Result<Self> {
        Self::load(WorldFile::create(path, terrain)?)
    }

    /// Opens a world file to change it. A damaged record does not stop that: it is left as it is,
    /// and reported as an [`Event::Damaged`].
    ///
    /// # Errors
    /// As [`WorldFile::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &[])
    }

    /// As [`open`](Self::open), for a world that one of `generators` may have made.
    ///
    /// # Errors
    /// As [`WorldFile::open_with`].
    pub fn open_with(path: impl AsRef<Path>, generators: &[Arc<dyn Generator>]) -> Result<Self> {
        Self::load(WorldFile::open_with(path, generators)?)
    }

    /// Opens a world file to look at it, even while another process has it open.
    /// Commands work, and nothing is saved.
    ///
    /// # Errors
    /// As [`WorldFile::open_read_only`].
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_read_only_with(path, &[])
    }

    /// As [`open_read_only`](Self::open_read_only), with generators as for [`open_with`](Self::open_with).
    pub fn open_read_only_with(path: impl AsRef<Path>, generators: &[Arc<dyn Generator>]) -> Result<Self> {
        let mut sim = Self::load(WorldFile::open_read_only_with(path, generators)?)?;
        if let Storage::Committing(file) = std::mem::replace(&mut sim.storage, Storage::Memory) {
            sim.storage = Storage::Reading(file);
        }
        Ok(sim)
    }

    fn load((file, world): (WorldFile, World)) -> Result<Self> {
        let mut faults: Vec<_> = file.damaged_blocks().iter().cloned().map(Error::from).collect();
        let records = file.records()?.into_iter();
        let records: Vec<_> =
            records.filter_map(|record| record.map_err(|f| faults.push(f.into())).ok()).collect();
        Ok(Self::with(world, records, Storage::Committing(file), faults))
    }

    fn with(world: World, records: Vec<Record>, storage: Storage, mut faults: Vec<Error>) -> Self {
        let mut state = State::load(world, records, &mut faults);
        let user_changes = state.changes.subscribe();
        let structures = state.scene.iter().map(|built| built.id().clone()).collect();
        state.changes.publish(&Changes { structures, ..Changes::default() });
        Self {
            airflow: BackgroundAirflow::new(&mut state),
            gas: BackgroundGas::new(&mut state),
            sandbox: Sandbox::new(state),
            storage,
            streaming: Streaming::default(),
            queue: Queue::default(),
            events: faults.into_iter().map(Event::Damaged).collect(),
            user_changes,
        }
    }

    /// Does one command, after any that were [submitted](Self::submit).
    ///
    /// # Errors
    /// A failed command changes nothing. Unless the sim is live, that includes a failed commit.
    pub fn apply(&mut self, command: impl Into<Command>) -> Result<Reply> {
        self.finish_submitted();
        let plan = self.sandbox.plan(command.into())?;
        let reply = self.storage.saved(&mut self.sandbox, |sandbox| sandbox.execute(plan));
        self.sandbox.state.unload_surplus();
        reply
    }

    /// Advances everything by [`TICK_SECONDS`](crate::TICK_SECONDS). What it changes is saved with the
    /// next command, [`poll`](Self::poll) or [`flush`](Self::flush), or when the sim is dropped.
    pub fn tick(&mut self) {
        self.sandbox.tick(if self.is_busy() { Access::Player } else { Access::Everything });
    }

    /// Whether there is a finished step to undo.
    pub fn can_undo(&self) -> bool {
        self.sandbox.history.peek(Direction::Undo).is_some()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.sandbox.history.peek(Direction::Redo).is_some()
    }

    /// Adds a kind of block, which commands then take by name. It is saved with the next edit, and never undone.
    ///
    /// # Errors
    /// As [`World::register`], which also says what becomes of a name that is taken.
    pub fn register_block(&mut self, block: Block) -> Result<BlockId> {
        self.finish_submitted();
        Ok(self.sandbox.state.world.register(block)?)
    }

    /// As [`Self::register_block`], but it replaces the block that has its name: see [`World::redefine`].
    pub fn replace_block(&mut self, block: Block) -> Result<BlockId> {
        self.finish_submitted();
        Ok(self.sandbox.state.world.redefine(block)?)
    }

    /// The blocks. A clone is a snapshot for another thread.
    pub fn world(&self) -> &World {
        &self.sandbox.state.world
    }

    /// The structures, built and indexed for drawing and queries. A clone is a snapshot for another thread.
    pub fn structures(&self) -> &Scene {
        &self.sandbox.state.scene
    }

    /// What [`CopyBox`](crate::command::CopyBox) last copied.
    pub fn clipboard(&self) -> Option<&Arc<Blueprint>> {
        self.sandbox.clipboard.as_ref()
    }

    /// The player as of the last tick.
    pub fn player(&self) -> Player {
        player::get(&self.sandbox.state.ledger)
    }

    /// Sets what the player tries to do in the coming ticks.
    pub fn steer(&mut self, steering: Steering) {
        *player::get_mut(&mut self.sandbox.state.ledger).1 = steering;
    }

    /// Turns the player's view along `direction`, to be saved. A zero direction changes nothing.
    pub fn look(&mut self, direction: DVec3) {
        player::get_mut(&mut self.sandbox.state.ledger).0.look(direction);
    }

    /// Switches between flying and walking.
    pub fn set_flying(&mut self, is_flying: bool) {
        player::get_mut(&mut self.sandbox.state.ledger).0.set_flying(is_flying);
    }

    /// The first structure, or block that `stops` it, along a ray. Fails as [`World::raycast`] does.
    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max: f64,
        stops: impl Fn(&Block) -> bool,
    ) -> Result<Option<Hit>> {
        edit::raycast(&self.sandbox.state, origin, direction, max, stops)
    }

    /// The [`Challenge`](crate::command::Challenge) that was started, unless this is free play.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.sandbox.state.attempt.as_ref()
    }

    /// How many cells and bodies are still moving. The player does not count.
    pub fn active(&self) -> u64 {
        self.sandbox.state.active()
    }

    /// A hash of all blocks, by name, and all structures. See [`World::content_hash`].
    pub fn hash(&self) -> Result<u64> {
        edit::hash(&self.sandbox.state)
    }

    /// The bytes that were last kept under `key` with [`set_note`](Self::set_note).
    pub fn note(&self, key: &str) -> Option<&[u8]> {
        notes::get(&self.sandbox.state.ledger, key)
    }

    /// Keeps a few bytes of your own in the world file, from the next save on. They are never undone.
    pub fn set_note(&mut self, key: &str, bytes: impl Into<Vec<u8>>) {
        notes::set(&mut self.sandbox.state.ledger, key, bytes.into());
    }

    /// The gas as of the last tick. It follows an edit with the next tick or [`GetGas`](crate::command::GetGas),
    /// and in a live sim a moment later, when [`is_solving_airflow`](Self::is_solving_airflow) turns false.
    pub fn gas(&self) -> &Gas {
        &self.sandbox.state.gas
    }
}

impl std::fmt::Debug for Sim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sim")
            .field("world", self.world())
            .field("player", &self.player())
            .finish_non_exhaustive()
    }
}
