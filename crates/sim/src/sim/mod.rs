//! The sandbox as its users hold it.

mod live;
mod saving;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use adit_mesher::structure::Scene;
use adit_world::{Block, BlockId, Generator, Model, Terrain, World, WorldFile};
use glam::DVec3;

pub use self::live::{Changes, Event};
use self::live::{LargeEdit, Queued};
use self::saving::Storage;
use crate::airflow::BackgroundAirflow;
use crate::history::Direction;
use crate::state::State;
use crate::streaming::Streaming;
use crate::{Command, Error, Hit, Player, Reply, Result, Steering};

/// A world with its player, structures, moving matter and history.
///
/// It starts as scripts need it: [`apply`](Self::apply) loads what it needs, and returns when the
/// change is committed. A game calls [`go_live`](Self::go_live), and then never waits.
pub struct Sim {
    state: State,
    storage: Storage,
    streaming: Streaming,
    airflow: BackgroundAirflow,
    large_edit: Option<LargeEdit>,
    queue: VecDeque<Queued>,
    loaded: Vec<adit_world::ChunkPos>,
    events: Vec<Event>,
}

impl Sim {
    /// A sandbox that is never saved.
    pub fn new(world: World) -> Self {
        Self::with(State::load(world, &[], &mut Vec::new()), Storage::Memory, Vec::new())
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
        let state = State::load(world, &records, &mut faults);
        Ok(Self::with(state, Storage::Committing(file), faults))
    }

    fn with(state: State, storage: Storage, faults: Vec<Error>) -> Self {
        let events = faults.into_iter().map(Event::Damaged).collect();
        let streaming = Streaming::new();
        Self {
            state,
            storage,
            streaming,
            airflow: BackgroundAirflow::new(),
            large_edit: None,
            queue: VecDeque::new(),
            loaded: Vec::new(),
            events,
        }
    }

    /// Does one command, after any that were [submitted](Self::submit).
    ///
    /// # Errors
    /// A failed command changes nothing. Unless the sim is live, that includes a failed commit.
    pub fn apply(&mut self, command: impl Into<Command>) -> Result<Reply> {
        self.finish_submitted();
        let plan = self.state.plan(command.into())?;
        let reply = self.saved(|state| state.execute(plan));
        self.state.unload_surplus();
        reply
    }

    /// Advances everything by [`TICK_SECONDS`](crate::TICK_SECONDS). What it changes is saved with the
    /// next command, [`poll`](Self::poll) or [`flush`](Self::flush), or when the sim is dropped.
    pub fn tick(&mut self) {
        if self.large_edit.is_some() { self.state.tick_player() } else { self.state.tick() }
    }

    /// Makes the commands from now until [`end_step`](Self::end_step) one undo step, as for a stroke or a drag.
    pub fn begin_step(&mut self) {
        self.enqueue(Queued::BeginStep);
    }

    /// Ends the step. One in which nothing was done leaves no trace.
    pub fn end_step(&mut self) {
        self.enqueue(Queued::EndStep);
    }

    /// Ends the step by taking back all that was done in it.
    ///
    /// # Errors
    /// As for an [`Undo`](crate::command::Undo) of the step.
    pub fn cancel_step(&mut self) -> Result<()> {
        self.finish_submitted();
        self.saved(State::cancel_step)
    }

    /// Whether there is a finished step to undo.
    pub fn can_undo(&self) -> bool {
        self.state.history.peek(Direction::Undo).is_some()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.state.history.peek(Direction::Redo).is_some()
    }

    /// Adds a kind of block, which commands then take by name. It is saved with the next edit, and never undone.
    ///
    /// # Errors
    /// As [`World::register`], which also says what becomes of a name that is taken.
    pub fn register_block(&mut self, block: Block) -> Result<BlockId> {
        self.finish_submitted();
        Ok(self.state.world.register(block)?)
    }

    /// The blocks. A clone is a snapshot for another thread.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The structures, built and indexed for drawing and queries. A clone is a snapshot for another thread.
    pub fn structures(&self) -> &Scene {
        self.state.structures.scene()
    }

    /// A structure's entity, which lasts until it is removed. Its components are its
    /// [`StructureId`](crate::structure::StructureId), the component of its kind, such as a
    /// [`Duct`](crate::structure::Duct), and for a cable a [`CableChain`](crate::structure::CableChain).
    pub fn entity_of(&self, id: &str) -> Option<hecs::Entity> {
        self.state.structures.entity(id)
    }

    /// The entities: the player, structures and falling bodies, and your own.
    pub fn entities(&self) -> &hecs::World {
        &self.state.entities
    }

    /// The entities, for your own components and systems. What you add is neither saved nor undone.
    /// Change the sandbox's own components through commands.
    pub fn entities_mut(&mut self) -> &mut hecs::World {
        &mut self.state.entities
    }

    /// The blocks and the entities at once, for a system that reads the one and writes the other.
    pub fn world_and_entities_mut(&mut self) -> (&World, &mut hecs::World) {
        (&self.state.world, &mut self.state.entities)
    }

    /// What [`CopyBox`](crate::command::CopyBox) last copied.
    pub fn clipboard(&self) -> Option<&Arc<Model>> {
        self.state.clipboard.as_ref()
    }

    /// The player as of the last tick.
    pub fn player(&self) -> Player {
        self.state.player()
    }

    /// Sets what the player tries to do in the coming ticks.
    pub fn steer(&mut self, steering: Steering) {
        self.state.with_player(|_, own| *own = steering);
    }

    /// Turns the player's view along `direction`, to be saved. A zero direction changes nothing.
    pub fn look(&mut self, direction: DVec3) {
        self.state.with_player(|player, _| player.look(direction));
    }

    /// Switches between flying and walking.
    pub fn set_flying(&mut self, is_flying: bool) {
        self.state.with_player(|player, _| player.set_flying(is_flying));
    }

    /// The first structure, or block that `stops` it, along a ray. Fails as [`World::raycast`] does.
    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max: f64,
        stops: impl Fn(&Block) -> bool,
    ) -> Result<Option<Hit>> {
        self.state.raycast(origin, direction, max, stops)
    }

    /// How many cells and bodies are still moving. The player does not count.
    pub fn active(&self) -> u64 {
        self.state.active()
    }

    /// A hash of all blocks, by name, and all structures. See [`World::content_hash`].
    pub fn hash(&self) -> Result<u64> {
        self.state.hash()
    }

    /// The bytes that were last kept under `key` with [`set_note`](Self::set_note).
    pub fn note(&self, key: &str) -> Option<&[u8]> {
        self.state.note(key)
    }

    /// Keeps a few bytes of your own in the world file, from the next save on. They are never undone.
    pub fn set_note(&mut self, key: &str, bytes: impl Into<Vec<u8>>) {
        self.state.set_note(key, bytes.into());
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
