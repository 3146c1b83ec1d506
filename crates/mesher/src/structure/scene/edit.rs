//! Changing a scene: all is built first, and stored only if nothing failed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use adit_world::{CellMask, ChunkPos};
use rayon::prelude::*;

use super::store::{SHARED_WORK, Scene};
use crate::structure::built::Built;
use crate::structure::cable::CableChain;
use crate::structure::error::StructureError;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::laneway::{Ground, Laneway, carve_changes};
use crate::structure::shape::Structure;

/// Why a scene refused a change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("structure {:?}: {cause}", id.as_str())]
#[non_exhaustive]
pub struct SceneError {
    /// The structure at fault, which may be a duct that could not follow its laneway.
    pub id: StructureId,
    /// What is wrong with it.
    pub cause: StructureError,
}

impl SceneError {
    /// Says that `cause` is a fault of the structure `id`.
    pub fn new(id: StructureId, cause: StructureError) -> Self {
        Self { id, cause }
    }
}

/// One structure before and after an edit of its scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Revision {
    /// The structure's id.
    pub id: StructureId,
    /// What it was; `None` if it is new.
    pub before: Option<Built>,
    /// What it is, but for a lining that is still to be updated; `None` if it was removed.
    pub after: Option<Built>,
}

impl Revision {
    /// For a laneway, the chunks in which it now clears other cells than before, each with all the cells
    /// that it clears there. Only the chunks near a change are worked out.
    pub fn carve_changes(&self) -> Vec<(ChunkPos, Option<CellMask>)> {
        let [before, after] = [&self.before, &self.after].map(|built| built.as_ref()?.geometry.tunnel());
        carve_changes(before, after)
    }

    /// Whether its meshes or measures may differ, and not only its appearance.
    pub fn changes_geometry(&self) -> bool {
        self.before
            .as_ref()
            .zip(self.after.as_ref())
            .is_none_or(|(a, b)| !Arc::ptr_eq(&a.geometry, &b.geometry))
    }
}

/// The structures that an edit puts, and `None` for those that it removes.
type Wanted = BTreeMap<StructureId, Option<Arc<Structure>>>;

impl Scene {
    /// Builds a scene. Linings are whole but for junctions, as if all lay in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn from_structures(structures: impl IntoIterator<Item = Structure>) -> Result<Self, SceneError> {
        let mut scene = Self::new();
        scene.edit(structures, [])?;
        scene.update_linings(|| |_| Ground::Rock);
        Ok(scene)
    }

    /// Adds a structure, or replaces the one with its id. New lining is whole, as if in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn insert(&mut self, structure: Structure) -> Result<(), SceneError> {
        self.edit([structure], [])?;
        self.update_linings(|| |_| Ground::Rock);
        Ok(())
    }

    /// Removes a structure. Junctions that it opened are closed, as if in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn remove(&mut self, id: &str) -> Result<(), SceneError> {
        self.edit([], [id.into()])?;
        self.update_linings(|| |_| Ground::Rock);
        Ok(())
    }

    /// Adds or replaces some structures and removes others, all or nothing.
    ///
    /// This is the form for a caller with voxels: carve them by the revisions, which include the ducts
    /// that followed a laneway, and then call [`Scene::update_linings`].
    ///
    /// # Errors
    /// If a structure cannot be built, an id comes twice, one to remove is unknown or in use, or a duct
    /// cannot follow a laneway that changes.
    pub fn edit(
        &mut self,
        put: impl IntoIterator<Item = Structure>,
        remove: impl IntoIterator<Item = StructureId>,
    ) -> Result<Vec<Revision>, SceneError> {
        let mut wanted = Wanted::new();
        let put = put.into_iter().map(|structure| (structure.id.clone(), Some(Arc::new(structure))));
        for (id, structure) in put.chain(remove.into_iter().map(|id| (id, None))) {
            if structure.is_none() && self.get(&id).is_none() {
                return Err(SceneError { id: id.clone(), cause: StructureError::UnknownId(id) });
            }
            if wanted.insert(id.clone(), structure).is_some() {
                return Err(SceneError { id, cause: StructureError::malformed("id", "is used twice") });
            }
        }
        let moved = self.add_followers(&mut wanted)?;

        let find = |id: &StructureId| match wanted.get(id) {
            Some(structure) => structure.as_ref()?.shape.as_laneway(),
            None => self.laneway(id),
        };
        let revise = |(id, structure): (&StructureId, &Option<Arc<Structure>>)| {
            let before = self.get(id).cloned();
            let reusable = before
                .as_ref()
                .filter(|built| built.structure.route().iter().all(|leg| !moved.contains(&leg.laneway)));
            let after = structure.clone().map(|structure| build(structure, reusable, find)).transpose();
            after
                .map(|after| Revision { id: id.clone(), before, after })
                .map_err(|cause| SceneError { id: id.clone(), cause })
        };
        let mut results: Vec<_> =
            Vec::from_iter(&wanted).into_par_iter().with_min_len(SHARED_WORK).map(revise).collect();
        // A laneway's own fault is the cause of any in the ducts that run through it.
        results.sort_by_key(|result| !matches!(result, Err(error) if find(&error.id).is_some()));
        let revisions = results.into_iter().collect::<Result<Vec<_>, _>>()?;

        self.store(revisions.iter().map(|revision| (revision.id.clone(), revision.after.clone())));
        revisions.iter().for_each(|revision| self.mark_stale_around(revision));
        Ok(revisions)
    }

    /// Builds a structure as it would be in this scene, without adding it. A laneway's lining is whole
    /// but for its own crossings.
    ///
    /// # Errors
    /// If the structure cannot be built.
    pub fn preview(&self, structure: Structure) -> Result<Built, StructureError> {
        if structure.shape.as_laneway().is_none() {
            return build(Arc::new(structure), None, |id| self.laneway(id));
        }
        let alone = Self::from_structures([structure]).map_err(|error| error.cause)?;
        Ok(alone.at(0).clone())
    }

    /// Gives cables the present shapes of their chains. Ids that are not those of cables are skipped.
    pub fn pose_cables<'a>(&mut self, chains: impl IntoIterator<Item = (&'a StructureId, &'a CableChain)>) {
        let pose = |(id, chain): (&StructureId, &CableChain)| {
            let built = self.get(id)?;
            let geometry = Arc::new(Geometry::of_cable(built.structure.shape.as_cable()?, chain.points()));
            Some((id.clone(), Some(Built { geometry, ..built.clone() })))
        };
        let posed: Vec<_> =
            Vec::from_iter(chains).into_par_iter().with_min_len(SHARED_WORK).filter_map(pose).collect();
        self.store(posed.into_iter());
    }

    /// Adds the ducts that must follow a laneway of `wanted`, and gives the laneways whose nodes change.
    fn add_followers(&self, wanted: &mut Wanted) -> Result<BTreeSet<StructureId>, SceneError> {
        let (mut moved, mut followers) = (BTreeSet::new(), Vec::new());
        for (id, structure) in &*wanted {
            let Some(old) = self.laneway(id) else { continue };
            let new = structure.as_ref().and_then(|structure| structure.shape.as_laneway());
            if new.is_some_and(|new| new.nodes == old.nodes) {
                continue;
            }
            moved.insert(id.clone());
            for duct in self.ducts_in(id).filter(|&duct| !wanted.contains_key(duct)) {
                if new.is_none() {
                    return Err(SceneError {
                        id: id.clone(),
                        cause: StructureError::InUse { duct: duct.clone() },
                    });
                }
                followers.push((duct.clone(), self.get(duct).map(|built| built.structure.clone())));
            }
        }
        wanted.extend(followers);
        Ok(moved)
    }
}

/// Builds a structure, taking over from `old` whatever has not changed.
fn build<'a>(
    structure: Arc<Structure>,
    old: Option<&Built>,
    find: impl Fn(&StructureId) -> Option<&'a Laneway>,
) -> Result<Built, StructureError> {
    structure.check_fields()?;
    if let Some(old) = old.filter(|old| old.structure.shape.has_geometry_of(&structure.shape)) {
        return Ok(Built { structure, ..old.clone() });
    }
    let geometry = Arc::new(Geometry::new(&structure.shape, find)?);
    let pieces = geometry.tunnel().map_or(&[][..], |tunnel| &tunnel.pieces);
    let kept_lining = |piece| Some(old?.linings[old?.geometry.tunnel()?.find(piece)?].clone());
    let linings = pieces.iter().map(|piece| kept_lining(piece).unwrap_or_default()).collect();
    Ok(Built { structure, geometry, linings })
}
