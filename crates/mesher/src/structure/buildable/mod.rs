//! How each kind of structure is checked and built, and what it is attached to.

mod cable;
mod cylinder;
mod duct;
mod laneway;
mod pipe;
mod rail;
mod wall;

use glam::DVec3;

use super::error::{Result, StructureError};
use super::finish::Finish;
use super::geometry::Geometry;
use super::id::StructureId;
use super::laneway::Laneway;
use super::mesh::Surface;
use super::route::RouteLeg;

/// The component of one kind. `kind.rs` lists those that there are.
pub(super) trait Buildable {
    /// A small one near the origin.
    fn example() -> Self
    where
        Self: Sized;

    /// The checks that need no geometry.
    fn check_fields(&self) -> Result<()>;

    /// The other checks of [`build`](Self::build), without meshing and without following a route.
    fn check_geometry(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the two differ only in appearance or airflow, given the same laneways.
    fn has_geometry_of(&self, other: &Self) -> bool
    where
        Self: Sized;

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

    /// Gives one that is attached coordinates of its own, where its `geometry` now is.
    fn detach(&mut self, _geometry: &Geometry) {}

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

    /// The laneway of each leg of `route`.
    pub fn laneways(&self, route: &[RouteLeg]) -> Result<Vec<&'a Laneway>> {
        route.iter().map(|leg| self.laneway(&leg.laneway)).collect()
    }
}
