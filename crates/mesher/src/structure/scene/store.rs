//! Where a scene keeps its structures.

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_world::Carver;
use imbl::{OrdMap, OrdSet, Vector};

use super::index::Index;
use crate::structure::bounds::Bounds;
use crate::structure::built::Built;
use crate::structure::error::StructureError;
use crate::structure::id::StructureId;
use crate::structure::laneway::Laneway;
use crate::structure::query::SharedTree;
use crate::structure::route::{RouteLeg, order_legs};

/// The least work for one rayon task. A small edit thus stays on the caller's thread, where it does not
/// queue behind background jobs.
pub(super) const SHARED_WORK: usize = 8;

/// Structures by id, built and indexed in space.
///
/// The scene keeps its structures consistent: what is attached follows its laneways, and linings are
/// open where laneways meet. A change rebuilds only what it alters, on rayon, and one that cannot be
/// built changes nothing. A laneway is carved and lined piece by piece, as those are needed.
///
/// Cloning is O(1) and gives a snapshot, for another thread or to go back to.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// A structure's slot is its leaf in the tree.
    slots: Vector<Option<Built>>,
    free_slots: OrdSet<u32>,
    pub(super) slot_of: OrdMap<StructureId, u32>,
    pub(super) index: Index,
    /// The structures that are attached to each laneway.
    attached: OrdMap<StructureId, OrdSet<StructureId>>,
    /// Where laneways or the ground have changed since the linings were last updated.
    pub(super) disturbed: Vec<Bounds>,
}

impl Scene {
    /// A scene with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of structures.
    pub fn len(&self) -> usize {
        self.slot_of.len()
    }

    /// Whether there are no structures.
    pub fn is_empty(&self) -> bool {
        self.slot_of.is_empty()
    }

    /// The structure with this id.
    pub fn get(&self, id: &str) -> Option<&Built> {
        self.slot_of.get(id).map(|&slot| self.at(slot))
    }

    /// All structures, hidden ones too, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Built> {
        self.slot_of.values().map(|&slot| self.at(slot))
    }

    /// The structures that are attached to a laneway.
    pub fn attached_to(&self, laneway: &str) -> impl Iterator<Item = &StructureId> + use<'_> {
        self.attached.get(laneway).into_iter().flatten()
    }

    /// What says which cells the laneways clear, as they are now. Hidden ones clear theirs too.
    pub fn carver(&self) -> Arc<dyn Carver> {
        Arc::new(self.index.clone())
    }

    /// The route through laneways that were picked in any order. It starts in the first one if that
    /// lies at an end of the chain.
    ///
    /// # Errors
    /// If an id is not a laneway's, or the laneways do not form one chain from end to end.
    pub fn route_through(&self, laneways: &[StructureId]) -> Result<Vec<RouteLeg>, StructureError> {
        let mut seen = BTreeSet::new();
        let ends = laneways.iter().filter(|&id| seen.insert(id)).map(|id| {
            let nodes = &self.laneway(id).ok_or_else(|| StructureError::UnknownLaneway(id.clone()))?.nodes;
            Ok((id, [nodes[0].at, nodes[nodes.len() - 1].at]))
        });
        order_legs(&ends.collect::<Result<Vec<_>, _>>()?)
    }

    pub(super) fn laneway(&self, id: &StructureId) -> Option<&Laneway> {
        self.get(id)?.structure.shape.as_laneway()
    }

    pub(super) fn at(&self, slot: u32) -> &Built {
        self.slots[slot as usize].as_ref().expect("only filled slots are referred to")
    }

    pub(super) fn at_mut(&mut self, slot: u32) -> &mut Built {
        self.slots[slot as usize].as_mut().expect("only filled slots are referred to")
    }

    /// Puts, replaces or removes structures, and brings the index up to date.
    pub(super) fn store(&mut self, entries: impl ExactSizeIterator<Item = (StructureId, Option<Built>)>) {
        if entries.len() == 0 {
            return;
        }
        let is_worn = self.index.tree.wears_out(entries.len(), self.len());
        for (id, built) in entries {
            let slot = self.slot_for(&id);
            if !is_worn {
                self.index.tree.set(slot, built.as_ref().map(|built| built.geometry.reach()));
            }
            self.index.set_tunnel(slot, built.as_ref().and_then(|built| built.geometry.tunnel()));
            for laneway in laneways_of(self.slots[slot as usize].as_ref()) {
                let followers = self.attached.entry(laneway.clone()).or_default();
                followers.remove(&id);
                if followers.is_empty() {
                    self.attached.remove(laneway);
                }
            }
            for laneway in laneways_of(built.as_ref()) {
                self.attached.entry(laneway.clone()).or_default().insert(id.clone());
            }
            if built.is_none() {
                self.slot_of.remove(&id);
                self.free_slots.insert(slot);
            }
            self.slots[slot as usize] = built;
        }
        if is_worn {
            let reaches = self.slot_of.values().map(|&slot| (slot, self.at(slot).geometry.reach()));
            self.index.tree = SharedTree::new(reaches);
        }
    }

    /// The slot that has this id, or is now given it.
    fn slot_for(&mut self, id: &StructureId) -> u32 {
        if let Some(&slot) = self.slot_of.get(id) {
            return slot;
        }
        let slot = self.free_slots.remove_min().unwrap_or_else(|| {
            self.slots.push_back(None);
            self.slots.len() as u32 - 1
        });
        self.slot_of.insert(id.clone(), slot);
        slot
    }
}

fn laneways_of(built: Option<&Built>) -> Vec<&StructureId> {
    built.map_or_else(Vec::new, |built| built.structure.shape.laneways())
}
