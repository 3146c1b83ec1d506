//! Which structures are selected, and which of their parts are picked.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::{Bounds, Built, Scene, StructureId};
use adit_sim::Sim;
use glam::DVec3;

use super::kinds::editable;

/// Each selected structure, with the numbers of its picked parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Selection(BTreeMap<StructureId, BTreeSet<usize>>);

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, id: &StructureId) -> bool {
        self.0.contains_key(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &StructureId> {
        self.0.keys()
    }

    pub fn structures<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a Built> {
        self.ids().filter_map(|id| scene.get(id))
    }

    pub fn toggle(&mut self, id: &StructureId) {
        if self.0.remove(id).is_none() {
            self.extend([id.clone()]);
        }
    }

    /// The structures that have picked parts, each with those.
    pub fn picked(&self) -> impl Iterator<Item = (&StructureId, &BTreeSet<usize>)> {
        self.0.iter().filter(|(_, parts)| !parts.is_empty())
    }

    pub fn has_picked(&self) -> bool {
        self.picked().next().is_some()
    }

    pub fn picked_parts(&self, id: &StructureId) -> &BTreeSet<usize> {
        static NONE: BTreeSet<usize> = BTreeSet::new();
        self.0.get(id).unwrap_or(&NONE)
    }

    pub fn is_picked(&self, id: &StructureId, part: usize) -> bool {
        self.picked_parts(id).contains(&part)
    }

    /// Picks this part and no other.
    pub fn pick(&mut self, id: &StructureId, part: usize) {
        self.unpick();
        self.toggle_part(id, part);
    }

    pub fn toggle_part(&mut self, id: &StructureId, part: usize) {
        let parts = self.0.entry(id.clone()).or_default();
        if !parts.remove(&part) {
            parts.insert(part);
        }
    }

    pub fn unpick(&mut self) {
        self.0.values_mut().for_each(BTreeSet::clear);
    }

    /// Drops what no longer exists, as after an undo. A large addition is selected before it exists.
    pub fn prune(&mut self, sim: &Sim) {
        self.0.retain(|id, picked| {
            let Some(built) = sim.structures().get(id) else { return sim.is_busy() };
            if !picked.is_empty() {
                picked.split_off(&editable(&built.structure().shape).parts().len());
            }
            true
        });
    }

    pub fn bounds(&self, scene: &Scene) -> Bounds {
        self.structures(scene).map(Built::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The picked parts' positions; if none is picked, the points that place the structures.
    pub fn points(&self, scene: &Scene) -> Vec<DVec3> {
        let (has_picked, mut points) = (self.has_picked(), Vec::new());
        for (built, picked) in self.0.iter().filter_map(|(id, picked)| Some((scene.get(id)?, picked))) {
            if built.structure().hidden {
                continue;
            }
            let structure = built.standing();
            let shape = editable(&structure.shape);
            let all = shape.parts();
            if has_picked {
                points.extend(picked.iter().filter_map(|&part| all.get(part)));
            } else if structure.shape.laneways().is_empty() {
                points.extend(if shape.has_inner_parts() { built.path() } else { &all });
            }
        }
        points
    }

    /// The middle of [`Self::points`]. What is attached to laneways has no points of its own.
    pub fn centre(&self, scene: &Scene) -> Option<DVec3> {
        Some(Bounds::around(self.points(scene))).filter(|bounds| !bounds.is_empty()).map(Bounds::centre)
    }
}

impl Extend<StructureId> for Selection {
    fn extend<I: IntoIterator<Item = StructureId>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| _ = self.0.entry(id).or_default());
    }
}

impl FromIterator<StructureId> for Selection {
    fn from_iter<I: IntoIterator<Item = StructureId>>(ids: I) -> Self {
        Self(ids.into_iter().map(|id| (id, BTreeSet::new())).collect())
    }
}
