//! What each kind of structure must say about itself.

use glam::DVec3;

use super::built::Built;
use super::error::{Result, StructureError};
use super::fields::StructureFields;
use super::finish::Finish;
use super::geometry::Geometry;
use super::id::StructureId;
use super::kind::Shape;
use super::laneway::Laneway;
use super::mesh::Surface;

/// The component of one kind. `kind.rs` lists those that there are.
pub(super) trait Buildable {
    /// A small one near the origin.
    fn example() -> Self
    where
        Self: Sized;

    /// Makes one from the fields that have no default.
    fn from_required(fields: &mut StructureFields) -> Result<Self>
    where
        Self: Sized;

    /// Takes all fields that are its own, and leaves the others.
    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()>;

    /// The checks that need no geometry.
    fn check_fields(&self) -> Result<()>;

    /// The other checks of [`build`](Self::build), without meshing and without following a route.
    fn check_geometry(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the two differ only in appearance or airflow, given the same laneways.
    fn has_geometry_of(&self, other: &Shape) -> bool;

    /// Its fields have been checked.
    fn build(&self, context: &BuildContext) -> Result<Geometry>;

    /// The laneways that it is attached to, and follows.
    fn laneways(&self) -> Vec<&StructureId> {
        Vec::new()
    }

    /// The same ids, to change.
    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        Vec::new()
    }

    /// Gives one that is attached coordinates of its own, where `built` now is.
    fn detach(&mut self, _built: &Built) {}

    /// The points that place it.
    fn points_mut(&mut self) -> Vec<&mut DVec3>;

    /// How one of its surfaces looks.
    fn finish(&self, surface: Surface) -> Finish<'_>;
}

/// What a structure is built among.
pub(super) struct BuildContext<'a> {
    pub id: &'a StructureId,
    /// The geometry that it replaces.
    pub old: Option<&'a Geometry>,
    pub find_laneway: &'a dyn Fn(&StructureId) -> Option<&'a Laneway>,
}

impl<'a> BuildContext<'a> {
    pub fn laneway(&self, id: &StructureId) -> Result<&'a Laneway> {
        (self.find_laneway)(id).ok_or_else(|| StructureError::UnknownLaneway(id.clone()))
    }
}
