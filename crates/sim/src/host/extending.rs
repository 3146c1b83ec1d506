//! A user's own components and systems.

use adit_mesher::structure::{Bounds, Contact, KindMask};
use adit_world::{CellBox, World};
use glam::DVec3;

use super::{Event, Sim};
use crate::physics::{Chunks, cells_inside, cells_swept, sweep};
use crate::systems::dynamics::WAKE_RECORDS;
use crate::{Component, Error, Result, Surroundings};

/// The most cells that one [`Sim::sweep`] looks at.
const MAX_SWEPT_CELLS: u64 = 1 << 22;

impl Sim {
    /// Makes `T` a component that is saved, as JSON in records of this `kind`, and spawns the entities
    /// that were saved with one. A program that does not know the kind leaves those records alone.
    ///
    /// Change such a component in hecs as you like: it is saved, and rolled back with a failed batch.
    /// To make a change that can be undone, use [`Insert`](crate::command::Insert) and
    /// [`Despawn`](crate::command::Despawn). A record that cannot be read is an [`Event::Damaged`].
    ///
    /// # Errors
    /// If the type or the kind is registered already, or the world holds the kind in another version:
    /// see [`upgrade`](Self::upgrade).
    pub fn register<T: Component>(&mut self, kind: &str, version: u32) -> Result<()> {
        if kind == WAKE_RECORDS {
            return Err(Error::InUse(format!("the kind {kind:?} is Adit's own")));
        }
        let (ledger, mut faults) = (&mut self.sandbox.state.ledger, Vec::new());
        ledger.check_new_kind::<T>(kind, version)?;
        ledger.register_json::<T>(kind, version, &mut faults);
        self.events.extend(faults.into_iter().map(Event::Damaged));
        Ok(())
    }

    /// Turns the saved components of `kind` that have this `version` into those of the next. Call it for
    /// each old version in turn, and then [`register`](Self::register).
    ///
    /// # Errors
    /// If one cannot be read as an `Old`. The world file is not changed.
    pub fn upgrade<Old: Component, New: Component>(
        &mut self,
        kind: &str,
        version: u32,
        upgrade: impl Fn(Old) -> New,
    ) -> Result<()> {
        self.sandbox.state.ledger.upgrade(kind, version, upgrade)
    }

    /// Runs `system` in every tick, scripted or live, after water and cables have moved and after the
    /// systems added before. What it changes is saved, and makes no undo step.
    ///
    /// Keep its state in registered components: what a closure holds is neither saved nor rolled back.
    /// For the same result on every run, do not depend on the order of a query.
    pub fn add_system(
        &mut self,
        name: &str,
        system: impl FnMut(&mut hecs::World, &mut Surroundings<'_>) + Send + 'static,
    ) {
        self.sandbox.schedule.add(name, system);
    }

    /// The names of all systems, in the order in which a tick runs them.
    pub fn systems(&self) -> impl Iterator<Item = &str> {
        self.sandbox.schedule.names()
    }

    /// The entity with this [`EntityId`](crate::EntityId). That of a structure has the structure's id and
    /// an `Arc<Structure>`, and for a cable an `Arc<CableChain>`.
    pub fn entity_of(&self, id: &str) -> Option<hecs::Entity> {
        self.sandbox.state.ledger.mirror.find(id)
    }

    /// The entities: the player, structures and falling bodies, and your own.
    pub fn entities(&self) -> &hecs::World {
        &self.sandbox.state.ledger.mirror.entities
    }

    /// The entities, to spawn and change your own. Change the player and structures through commands.
    pub fn entities_mut(&mut self) -> &mut hecs::World {
        self.sandbox.state.ledger.lend_entities()
    }

    /// The blocks and the entities at once, for code that reads the one and writes the other.
    pub fn world_and_entities_mut(&mut self) -> (&World, &mut hecs::World) {
        let state = &mut self.sandbox.state;
        (&state.world, state.ledger.lend_entities())
    }

    /// The first solid block or structure that a box meets as it moves by `motion`. What it is in already
    /// does not stop it, nor do cables and open doors.
    ///
    /// # Errors
    /// If the box starts or ends outside the world, or passes through more than 2^22 cells.
    pub fn sweep(&self, bounds: Bounds, motion: DVec3) -> Result<Option<Contact>> {
        for corner in [bounds.min(), bounds.max(), bounds.min() + motion, bounds.max() + motion] {
            if !CellBox::WORLD.grown(1).contains_point(corner) {
                return Err(adit_world::Error::OutOfRange(corner).into());
            }
        }
        let strides = cells_swept(bounds, motion).len() as u64;
        let cells = strides.saturating_mul(cells_inside(bounds).grown(1).volume());
        adit_world::Error::check_limit("cells swept", cells, MAX_SWEPT_CELLS)?;
        let chunks = Chunks::new(self.world(), World::chunk);
        Ok(sweep(bounds, motion, |cell| chunks.block(cell), self.structures(), KindMask::ALL))
    }
}
