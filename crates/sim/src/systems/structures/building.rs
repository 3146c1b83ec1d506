//! Keeping the scene, and what it does to the world, true to the ledger's rows.

use std::sync::Arc;

use adit_mesher::structure::{
    Built, CableChain, Revision, Scene, SceneError, Structure, StructureError, StructureId,
};
use adit_world::{CellBox, World};
use rayon::prelude::*;

use super::ground::WorldBacking;
use crate::ledger::Row;
use crate::{Error, Result};

/// Fewer pieces of work than this stay on the caller's thread, where they do not queue behind streaming.
pub(crate) const SHARED_WORK: usize = 8;

pub(crate) fn find<'a>(scene: &'a Scene, id: &StructureId) -> Result<&'a Built> {
    scene.get(id).ok_or_else(|| Error::UnknownId(id.clone()))
}

/// Builds the structures among `rows`, poses their cables, carves and puts up barriers and lamps. Gives the structures that changed,
/// those that followed a laneway too. Linings catch up in [`reline`].
pub(crate) fn build(scene: &mut Scene, rows: &[Row], world: &mut World) -> Result<Vec<Revision>> {
    let own: Vec<_> = rows.iter().filter(|row| row.is_of::<Arc<Structure>>()).collect();
    let put = own.iter().filter_map(|row| row.get::<Arc<Structure>>().cloned());
    let earlier = scene.clone();
    // One step may add a structure and remove it again. Undoing that finds nothing to remove.
    let remove = own
        .iter()
        .filter(|row| row.value.is_none() && earlier.get(row.id.as_str()).is_some())
        .map(|row| row.id.as_str().into());
    let revisions = scene.edit(put, remove).map_err(|SceneError { id, cause, .. }| {
        blame(matches!(own[..], [only] if only.id.as_str() == id.as_str()), &id, cause)
    })?;
    let chains = rows.iter().filter_map(|row| Some((row.id.as_str().into(), row.get::<Arc<CableChain>>()?)));
    let chains: Vec<(StructureId, _)> = chains.collect();
    scene.pose_cables(chains.iter().map(|(id, chain)| (id, chain.as_ref())));

    let chunks = scene.recarved_chunks(&earlier, &revisions);
    let carver = scene.carver();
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
    for (name, lamps) in revisions.iter().flat_map(Revision::lamp_changes) {
        world.set_barrier(&name, lamps);
    }
    Ok(revisions)
}

/// Has linings follow the ground in `changes`, and the laneways that were built. Gives those that changed.
pub(crate) fn reline(scene: &mut Scene, changes: &[CellBox], world: &World) -> Vec<StructureId> {
    if scene.is_empty() {
        // It would hold on to the ground behind the last laneway.
        *scene = Scene::new();
        return Vec::new();
    }
    for &cells in changes {
        scene.ground_changed(cells);
    }
    scene.update_linings(|cells| WorldBacking(world.excerpt(cells)))
}

/// An error says which structure is at fault, unless that is plain.
pub(crate) fn blame(is_plain: bool, id: &StructureId, cause: StructureError) -> Error {
    if is_plain { Error::Structure(cause) } else { Error::Scene(SceneError::new(id.clone(), cause)) }
}
