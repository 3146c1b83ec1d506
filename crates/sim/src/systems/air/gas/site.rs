//! Where some gas is, in terms that outlast the grid.

use adit_mesher::structure::{Built, StructureId};
use glam::DVec3;

use crate::systems::air::layout::Path;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Site {
    pub at: DVec3,
    /// The m³ of air that the gas is mixed in.
    pub room: f64,
    /// `None` in dug space.
    pub along: Option<Along>,
}

/// A piece of a laneway or duct.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Along {
    pub id: StructureId,
    /// Its ends, in metres.
    pub span: [f64; 2],
    /// That of the whole laneway or duct at the time.
    pub length: f64,
}

impl Along {
    /// Where `point` is in the first of `structures` that is a duct round it.
    pub fn in_duct<'a>(structures: impl IntoIterator<Item = &'a Built>, point: DVec3) -> Option<Self> {
        structures.into_iter().find_map(|built| {
            let duct = built.structure().shape.as_duct().filter(|_| built.bounds().contains(point))?;
            let (foot, path) = (built.nearest(point), Path::new(built.path()));
            let distance = path.distances[foot.segment] + foot.point.distance(path.points[foot.segment]);
            let along = Self { id: built.id().clone(), span: [distance; 2], length: path.length() };
            (foot.distance < duct.radius).then_some(along)
        })
    }

    pub fn middle(&self) -> f64 {
        self.span[0].midpoint(self.span[1])
    }

    /// The same share of a laneway or duct that now has this length.
    pub fn stretched_to(&self, length: f64) -> [f64; 2] {
        self.span.map(|distance| distance * (length / self.length))
    }
}
