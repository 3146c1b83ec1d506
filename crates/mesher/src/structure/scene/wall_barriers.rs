//! A scene's walls as barriers of a world.

use std::sync::Arc;

use adit_world::{Barrier, Opacity, Registry};

use super::revision::Revision;
use crate::structure::built::Built;

impl Built {
    /// What stands between cells if it is a wall, for `World::set_barrier`.
    /// It stops light unless it is hidden, or its material is a block of `registry` that does not, such as glass.
    pub fn barrier(&self, registry: &Registry) -> Option<Arc<dyn Barrier>> {
        let wall = self.wall()?;
        let is_clear = !wall.material.starts_with('#')
            && registry.describe(&wall.material).is_ok_and(|block| block.opacity() != Opacity::Opaque);
        let is_opaque = !is_clear && !self.structure().hidden;
        Some(wall.barrier(is_opaque))
    }
}

impl Revision {
    /// Whether the structure's [barrier](Built::barrier) may differ.
    pub fn changes_barrier(&self) -> bool {
        let [before, after] = [&self.before, &self.after].map(|built| {
            let built = built.as_ref()?;
            Some((built.wall()?, built.structure().hidden))
        });
        // A stopping that follows its laneway keeps its fields.
        before != after || after.is_some() && self.changes_geometry()
    }
}
