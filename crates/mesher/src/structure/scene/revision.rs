//! What an edit of a scene did to one structure.

use std::sync::Arc;

use crate::structure::built::Built;
use crate::structure::id::StructureId;
use crate::structure::laneway::Tunnel;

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
    /// Before and after.
    pub(super) fn tunnels(&self) -> [Option<&Tunnel>; 2] {
        [&self.before, &self.after].map(|built| Some(&**built.as_ref()?.geometry.tunnel()?))
    }

    /// Whether its meshes or measures may differ, and not only its appearance.
    pub fn changes_geometry(&self) -> bool {
        self.before
            .as_ref()
            .zip(self.after.as_ref())
            .is_none_or(|(a, b)| !Arc::ptr_eq(&a.geometry, &b.geometry))
    }
}
