//! Changing a scene: all is built first, and stored only if nothing failed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::linings::kept_lining;
use super::revision::Revision;
use super::store::{SHARED_WORK, Scene};
use crate::structure::buildable::BuildContext;
use crate::structure::built::Built;
use crate::structure::cable::CableChain;
use crate::structure::error::StructureError;
use crate::structure::id::StructureId;
use crate::structure::identity::Structure;
use crate::structure::laneway::{Ground, Laneway};

/// Why a scene refused a change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("structure {:?}: {cause}", id.as_str())]
#[non_exhaustive]
pub struct SceneError {
    /// The structure at fault, which may be one that could not follow its laneway.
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

/// The structures that an edit puts, and `None` for those that it removes.
type Wanted = BTreeMap<StructureId, Option<Arc<Structure>>>;

/// Which laneways have the chunks that they pass through counted, which means sweeping them.
#[derive(Clone, Copy, PartialEq)]
enum SizeCheck {
    All,
    Extraordinary,
}

impl Scene {
    /// Builds a scene. Linings are whole but for junctions, as if all lay in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn from_structures(structures: impl IntoIterator<Item = Structure>) -> Result<Self, SceneError> {
        let mut scene = Self::new();
        scene.revise(structures.into_iter().map(Arc::new), [], SizeCheck::All)?;
        scene.set_backing(|_| Ground::Rock);
        Ok(scene)
    }

    /// Builds a scene of structures that one has held before, with no work on the geometry of laneways.
    /// They have no lining until [`Scene::set_backing`] is called.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn from_saved(structures: impl IntoIterator<Item = Arc<Structure>>) -> Result<Self, SceneError> {
        let mut scene = Self::new();
        scene.revise(structures, [], SizeCheck::Extraordinary)?;
        Ok(scene)
    }

    /// Adds a structure, or replaces the one with its id. New lining is whole, as if in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn insert(&mut self, structure: Structure) -> Result<(), SceneError> {
        self.edit([Arc::new(structure)], [])?;
        self.update_linings(|_| |_| Ground::Rock);
        Ok(())
    }

    /// Removes a structure. Junctions that it opened are closed, as if in rock.
    ///
    /// # Errors
    /// As for [`Scene::edit`].
    pub fn remove(&mut self, id: &str) -> Result<(), SceneError> {
        self.edit([], [id.into()])?;
        self.update_linings(|_| |_| Ground::Rock);
        Ok(())
    }

    /// Adds or replaces some structures and removes others, all or nothing.
    ///
    /// This is the form for a caller with voxels: carve them by the revisions, which include the structures
    /// that followed a laneway, and then call [`Scene::update_linings`].
    ///
    /// # Errors
    /// If a structure cannot be built, an id comes twice, one to remove is unknown or in use, or what is
    /// attached cannot follow a laneway that changes.
    pub fn edit(
        &mut self,
        put: impl IntoIterator<Item = Arc<Structure>>,
        remove: impl IntoIterator<Item = StructureId>,
    ) -> Result<Vec<Revision>, SceneError> {
        let revisions = self.revise(put, remove, SizeCheck::All)?;
        for revision in &revisions {
            self.note_disturbance(revision);
        }
        Ok(revisions)
    }

    fn revise(
        &mut self,
        put: impl IntoIterator<Item = Arc<Structure>>,
        remove: impl IntoIterator<Item = StructureId>,
        size_check: SizeCheck,
    ) -> Result<Vec<Revision>, SceneError> {
        let mut wanted = Wanted::new();
        let put = put.into_iter().map(|structure| (structure.id.clone(), Some(structure)));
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
                .filter(|built| built.structure.shape.laneways().iter().all(|&id| !moved.contains(id)));
            let after =
                structure.clone().map(|structure| build(structure, reusable, size_check, find)).transpose();
            after
                .map(|after| Revision { id: id.clone(), before, after })
                .map_err(|cause| SceneError { id: id.clone(), cause })
        };
        let mut results: Vec<_> =
            Vec::from_iter(&wanted).into_par_iter().with_min_len(SHARED_WORK).map(revise).collect();
        // A laneway's own fault is the cause of any in what is attached to it.
        results.sort_by_key(|result| !matches!(result, Err(error) if find(&error.id).is_some()));
        let revisions = results.into_iter().collect::<Result<Vec<_>, _>>()?;

        self.store(revisions.iter().map(|revision| (revision.id.clone(), revision.after.clone())));
        Ok(revisions)
    }

    /// Builds a structure as it would be in this scene, without adding it. A laneway's lining is whole
    /// but for its own crossings.
    ///
    /// # Errors
    /// If the structure cannot be built.
    pub fn preview(&self, structure: Structure) -> Result<Built, StructureError> {
        if structure.shape.as_laneway().is_none() {
            return build(Arc::new(structure), None, SizeCheck::All, |id| self.laneway(id));
        }
        let alone = Self::from_structures([structure]).map_err(|error| error.cause)?;
        Ok(alone.at(0).clone())
    }

    /// Gives cables the present shapes of their chains. Ids that are not those of cables that swing are skipped.
    pub fn pose_cables<'a>(&mut self, chains: impl IntoIterator<Item = (&'a StructureId, &'a CableChain)>) {
        let pose = |(id, chain): (&StructureId, &CableChain)| {
            let built = self.get(id)?;
            let geometry = Arc::new(
                built.structure.shape.as_cable().filter(|cable| cable.swings())?.posed(chain.points()),
            );
            Some((id.clone(), Some(Built { geometry, ..built.clone() })))
        };
        let posed: Vec<_> =
            Vec::from_iter(chains).into_par_iter().with_min_len(SHARED_WORK).filter_map(pose).collect();
        self.store(posed.into_iter());
    }

    /// Adds the structures that must follow a laneway of `wanted`, and gives the laneways whose tunnels change.
    fn add_followers(&self, wanted: &mut Wanted) -> Result<BTreeSet<StructureId>, SceneError> {
        let (mut moved, mut followers) = (BTreeSet::new(), Vec::new());
        for (id, structure) in &*wanted {
            let Some(old) = self.laneway(id) else { continue };
            let new = structure.as_ref().and_then(|structure| structure.shape.as_laneway());
            if new.is_some_and(|new| new.has_tunnel_of(old) && new.lining == old.lining) {
                continue;
            }
            moved.insert(id.clone());
            for follower in self.attached_to(id).filter(|&follower| !wanted.contains_key(follower)) {
                if new.is_none() {
                    return Err(SceneError {
                        id: id.clone(),
                        cause: StructureError::InUse { attached: follower.clone() },
                    });
                }
                followers.push((follower.clone(), self.get(follower).map(|built| built.structure.clone())));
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
    size_check: SizeCheck,
    find: impl Fn(&StructureId) -> Option<&'a Laneway>,
) -> Result<Built, StructureError> {
    structure.check_fields()?;
    if let Some(old) = old.filter(|old| old.structure.shape.has_geometry_of(&structure.shape)) {
        return Ok(Built { structure, ..old.clone() });
    }
    let context =
        BuildContext { id: &structure.id, old: old.map(|old| &*old.geometry), find_laneway: &|id| find(id) };
    let geometry = Arc::new(structure.shape.buildable().build(&context)?);
    if let Some(tunnel) = geometry.tunnel()
        && (size_check == SizeCheck::All || !tunnel.is_ordinary)
    {
        tunnel.carved().check_size()?;
    }
    let linings = geometry.tunnel().map(|tunnel| kept_lining(tunnel, old));
    Ok(Built { structure, geometry, linings })
}
