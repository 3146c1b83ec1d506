//! The structures of a sandbox, and every change to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::{
    Built, CableChain, Revision, Scene, SceneError, Shape, Structure, StructureError, StructureId, limits,
};
use adit_world::{CellBox, World};
use rayon::prelude::*;

use super::cables;
use super::entities::Entities;
use super::ground::{Fingerprints, WorldBacking};
use super::ledger::{Entry, Ledger, StructurePatch};
use crate::{Error, Result};

/// Fewer pieces of work than this stay on the caller's thread, where they do not queue behind streaming.
const SHARED_WORK: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Structures {
    pub(super) ledger: Ledger,
    pub(super) scene: Scene,
    pub(super) entities: Entities,
    /// Those that a renderer has not yet heard of.
    pub(super) changed: BTreeSet<StructureId>,
    fingerprints: Fingerprints,
}

/// What a failed batch or commit goes back to.
pub(crate) struct Checkpoint(Ledger);

impl Structures {
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn get(&self, id: &StructureId) -> Result<&Built> {
        self.scene.get(id).ok_or_else(|| Error::UnknownId(id.clone()))
    }

    pub fn entity(&self, id: &str) -> Option<hecs::Entity> {
        self.entities.get(id)
    }

    /// Adds structures whose ids are all new.
    pub fn add(
        &mut self,
        structures: Vec<Structure>,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        if let Some(taken) = structures.iter().find(|structure| self.scene.get(&structure.id).is_some()) {
            return Err(Error::InUse(format!("the id {:?} is taken", taken.id.as_str())));
        }
        self.put(structures, world, ecs)
    }

    /// Replaces structures by others of the same id and kind.
    pub fn replace(
        &mut self,
        structures: Vec<Structure>,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        for structure in &structures {
            let kind = self.get(&structure.id)?.structure().kind();
            if kind != structure.kind() {
                return Err(Error::BadCommand(format!(
                    "{:?} is a {kind}, and stays one",
                    structure.id.as_str()
                )));
            }
        }
        self.put(structures, world, ecs)
    }

    pub fn remove(
        &mut self,
        ids: Vec<StructureId>,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        let ids = BTreeSet::from_iter(ids);
        ids.iter().try_for_each(|id| self.get(id).map(drop))?;
        self.apply(StructurePatch(ids.into_iter().map(|id| (id, None)).collect()), world, ecs)
    }

    /// Gives the patch that undoes this in turn.
    pub fn revert(
        &mut self,
        patch: &StructurePatch,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        let inverse = self.apply(patch.clone(), world, ecs)?;
        // The ground may have moved since a cable lay there.
        patch.0.iter().for_each(|(id, _)| self.wake(id.clone(), ecs));
        Ok(inverse)
    }

    fn put(
        &mut self,
        structures: Vec<Structure>,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        let mut volume = 0.0;
        for structure in &structures {
            match &structure.shape {
                // On a copy, since a colour needs no entry in the world's registry.
                Shape::Wall(wall) => drop(world.registry().clone().resolve(&wall.material)?),
                Shape::Laneway(laneway) if structures.len() > 1 => volume += laneway.volume(),
                _ => {}
            }
        }
        adit_world::Error::check_limit(
            "cubic metres carved at once",
            volume as u64,
            limits::MAX_CARVED_VOLUME,
        )?;

        let is_alone = structures.len() == 1;
        let entry = |structure: Structure| {
            let (id, old) = (structure.id.clone(), self.ledger.entries.get(&structure.id));
            let chain = cables::chain_for(&structure, old, world, &self.scene)
                .map_err(|cause| blame(is_alone, &id, cause))?;
            Ok((id, Some(Entry { structure: Arc::new(structure), chain })))
        };
        let entries: Vec<Result<_>> =
            structures.into_par_iter().with_min_len(SHARED_WORK).map(entry).collect();
        self.apply(StructurePatch(entries.into_iter().collect::<Result<_>>()?), world, ecs)
    }

    /// Makes a change, all or nothing. Linings catch up in [`Self::blocks_changed`].
    fn apply(
        &mut self,
        patch: StructurePatch,
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> Result<StructurePatch> {
        let revisions = self.build(&patch).map_err(|SceneError { id, cause, .. }| {
            blame(matches!(&patch.0[..], [(only, _)] if *only == id), &id, cause)
        })?;
        Ok(self.adopt(patch, &revisions, world, ecs))
    }

    /// The step of a change that can fail: it alters only the scene.
    fn build(&mut self, patch: &StructurePatch) -> Result<Vec<Revision>, SceneError> {
        let put = patch.0.iter().flat_map(|(_, entry)| entry).map(|entry| entry.structure.clone());
        let remove = patch.0.iter().filter(|(_, entry)| entry.is_none()).map(|(id, _)| id.clone());
        let revisions = self.scene.edit(put, remove)?;
        self.scene.pose_cables(
            patch.0.iter().filter_map(|(id, entry)| Some((id, &**entry.as_ref()?.chain.as_ref()?))),
        );
        self.changed.extend(revisions.iter().map(|revision| revision.id.clone()));
        Ok(revisions)
    }

    /// The rest of a change that has been built: the ledger, the entities and the carving.
    fn adopt(
        &mut self,
        patch: StructurePatch,
        revisions: &[Revision],
        world: &mut World,
        ecs: &mut hecs::World,
    ) -> StructurePatch {
        let (before, mut inverse) = (self.ledger.entries.clone(), Vec::new());
        for (id, entry) in patch.0 {
            self.entities.set(&id, entry.as_ref(), ecs);
            self.ledger.unsaved_structures.insert(id.clone());
            if entry.iter().chain(before.get(&id)).any(|entry| entry.chain.is_some()) {
                self.ledger.unsaved_chains.insert(id.clone());
            }
            inverse.push((id.clone(), before.get(&id).cloned()));
            match entry {
                Some(entry) => self.ledger.entries.insert(id, entry),
                None => self.ledger.entries.remove(&id),
            };
        }
        let chunks: BTreeSet<_> = revisions.iter().flat_map(Revision::recarved_chunks).collect();
        let carver = self.scene.carver();
        let carve = |pos| (pos, carver.carved_cells(pos));
        let carved: Vec<_> =
            Vec::from_iter(chunks).into_par_iter().with_min_len(SHARED_WORK).map(carve).collect();
        for (pos, cells) in carved {
            world.set_carved_cells(pos, cells);
        }
        for revision in revisions.iter().filter(|revision| revision.changes_barrier()) {
            let barrier = revision.after.as_ref().and_then(|built| built.barrier(world.registry()));
            world.set_barrier(revision.id.as_str(), barrier);
        }
        StructurePatch(inverse)
    }

    /// Called after every edit and tick, with the blocks that it changed: linings and cables follow them.
    pub fn blocks_changed(&mut self, changes: &[CellBox], world: &World, ecs: &mut hecs::World) {
        if self.scene.is_empty() {
            return self.fingerprints.clear();
        }
        let mut disturbed = BTreeSet::new();
        for &cells in changes.iter().filter(|cells| self.fingerprints.may_have_changed(**cells, world)) {
            self.scene.ground_changed(cells);
            disturbed.extend(cables::near(&self.scene, cells).cloned());
        }
        disturbed.into_iter().for_each(|id| self.wake(id, ecs));
        let relined = self.scene.update_linings(|cells| WorldBacking(world.excerpt(cells)));
        self.changed.extend(relined);
    }

    /// One tick of cables. Without `may_load`, one waits until its chunks are loaded.
    pub fn tick(&mut self, world: &mut World, ecs: &mut hecs::World, may_load: bool) {
        let moved = cables::swing(ecs, world, &self.scene, may_load);
        self.scene.pose_cables(moved.iter().map(|(id, chain)| (id, chain)));
        for (id, chain) in moved {
            self.record_chain(id, chain);
        }
    }

    /// Sets a cable moving, also in its record; any other structure stays as it is.
    fn wake(&mut self, id: StructureId, ecs: &mut hecs::World) {
        if let Some(entry) = self.ledger.entries.get_mut(&id)
            && let Some(chain) = &mut entry.chain
        {
            Arc::make_mut(chain).wake();
            self.entities.set(&id, Some(entry), ecs);
            self.ledger.unsaved_chains.insert(id);
        }
    }

    fn record_chain(&mut self, id: StructureId, chain: CableChain) {
        if let Some(entry) = self.ledger.entries.get_mut(&id) {
            entry.chain = Some(Arc::new(chain));
            self.ledger.unsaved_chains.insert(id.clone());
            self.changed.insert(id);
        }
    }

    /// The cables that are still moving.
    pub fn active(&self, ecs: &hecs::World) -> u64 {
        cables::awake(ecs)
    }

    /// Those added, removed or changed since the last call.
    pub fn take_changed(&mut self) -> Vec<StructureId> {
        Vec::from_iter(std::mem::take(&mut self.changed))
    }

    /// A copy with no entities, for another thread to [add to](Self::add_to_fork).
    pub fn fork(&self) -> Self {
        Self { ledger: self.ledger.clone(), scene: self.scene.clone(), ..Self::default() }
    }

    /// Adds, carves and lines.
    pub fn add_to_fork(&mut self, structures: Vec<Structure>, world: &mut World) -> Result<StructurePatch> {
        let ecs = &mut hecs::World::new();
        let patch = self.add(structures, world, ecs)?;
        self.blocks_changed(&world.changes(), world, ecs);
        Ok(patch)
    }

    /// Takes over what was done to a fork. Nothing may have been done here meanwhile.
    pub fn join(&mut self, fork: Self, ecs: &mut hecs::World) {
        self.ledger = fork.ledger;
        self.scene = fork.scene;
        self.fingerprints = fork.fingerprints;
        for id in fork.changed.iter().chain(&self.ledger.unsaved_chains) {
            self.entities.set(id, self.ledger.entries.get(id), ecs);
        }
        self.changed.extend(fork.changed);
    }

    /// Taken before every script command, so it must be cheap.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.ledger.clone())
    }

    /// Goes back to a checkpoint. `world` has been put back already, carving included.
    pub fn restore(
        &mut self,
        Checkpoint(ledger): Checkpoint,
        touched: &[CellBox],
        world: &World,
        ecs: &mut hecs::World,
    ) {
        let now = std::mem::replace(&mut self.ledger, ledger).entries;
        let then = &self.ledger.entries;
        let added = now.keys().filter(|&id| !then.contains_key(id)).map(|id| (id.clone(), None));
        let altered = then.iter().filter(|&(id, entry)| !now.get(id).is_some_and(|other| other.is(entry)));
        let patch = StructurePatch(
            added.chain(altered.map(|(id, entry)| (id.clone(), Some(entry.clone())))).collect(),
        );
        self.build(&patch).expect("the scene has held these structures before");
        patch.0.iter().for_each(|(id, entry)| self.entities.set(id, entry.as_ref(), ecs));
        self.blocks_changed(touched, world, ecs);
    }
}

/// An error says which structure is at fault, unless that is plain.
fn blame(is_plain: bool, id: &StructureId, cause: StructureError) -> Error {
    if is_plain { Error::Structure(cause) } else { Error::Scene(SceneError::new(id.clone(), cause)) }
}
