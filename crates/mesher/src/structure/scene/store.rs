//! Where a scene keeps its structures.

use std::collections::{BTreeMap, BTreeSet};

use adit_world::ChunkPos;

use crate::structure::built::Built;
use crate::structure::duct::{RouteLeg, order_legs};
use crate::structure::error::StructureError;
use crate::structure::id::StructureId;
use crate::structure::laneway::Laneway;
use crate::structure::query::BoxTree;

/// The least work for one rayon task. A small edit thus stays on the caller's thread, where it does not
/// queue behind background jobs.
pub(super) const SHARED_WORK: usize = 8;

/// Structures by id, built and indexed in space.
///
/// The scene keeps its structures consistent: a routed duct follows its laneways, and linings are
/// open where laneways meet. A change rebuilds only what it alters, on rayon, and one that cannot be
/// built changes nothing. A clone shares all meshes, and is a snapshot for another thread.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// A structure's slot is its leaf in the tree.
    slots: Vec<Option<Built>>,
    free_slots: Vec<u32>,
    slot_of: BTreeMap<StructureId, u32>,
    pub(super) tree: BoxTree,
    /// Leaves set since the tree was last built whole.
    churn: usize,
    /// The ducts that are routed through each laneway.
    riders: BTreeMap<StructureId, BTreeSet<StructureId>>,
    /// The pieces of laneways whose lining is out of date.
    pub(super) stale: BTreeSet<(StructureId, ChunkPos)>,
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

    /// The ducts that are routed through a laneway.
    pub fn ducts_in(&self, laneway: &str) -> impl Iterator<Item = &StructureId> + use<'_> {
        self.riders.get(laneway).into_iter().flatten()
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

    pub(super) fn get_mut(&mut self, id: &StructureId) -> Option<&mut Built> {
        self.slots[*self.slot_of.get(id)? as usize].as_mut()
    }

    /// Puts, replaces or removes structures, and brings the index up to date.
    pub(super) fn store(&mut self, entries: impl ExactSizeIterator<Item = (StructureId, Option<Built>)>) {
        // A tree that is changed leaf by leaf loses its balance; building it whole now and then is
        // constant work for each change.
        self.churn += entries.len();
        let is_worn = self.churn > self.len().max(32);
        for (id, built) in entries {
            let slot =
                self.slot_of.get(&id).copied().or_else(|| self.free_slots.pop()).unwrap_or_else(|| {
                    self.slots.push(None);
                    self.slots.len() as u32 - 1
                });
            if !is_worn {
                self.tree.set(slot, built.as_ref().map(|built| built.geometry.reach()));
            }
            for leg in route_of(self.slots[slot as usize].take().as_ref()) {
                self.riders.entry(leg.laneway.clone()).or_default().remove(&id);
            }
            for leg in route_of(built.as_ref()) {
                self.riders.entry(leg.laneway.clone()).or_default().insert(id.clone());
            }
            if built.is_some() {
                self.slot_of.insert(id, slot);
            } else {
                self.slot_of.remove(&id);
                self.free_slots.push(slot);
            }
            self.slots[slot as usize] = built;
        }
        if is_worn {
            self.tree =
                BoxTree::new(self.slot_of.values().map(|&slot| (slot, self.at(slot).geometry.reach())));
            self.riders.retain(|_, ducts| !ducts.is_empty());
            self.churn = 0;
        }
    }
}

fn route_of(built: Option<&Built>) -> &[RouteLeg] {
    built.map_or(&[], |built| built.structure.route())
}
