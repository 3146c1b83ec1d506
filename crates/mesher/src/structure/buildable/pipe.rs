//! Building a pipe.

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::duct::{Duct, Ends};
use crate::structure::error::Result;
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::mesh::Surface;
use crate::structure::pipe::Pipe;
use crate::structure::pump::Pump;
use crate::structure::route::{DuctPath, Height};

impl Buildable for Pipe {
    fn example() -> Self {
        Self::new([[0.0, 0.5, 0.0], [6.0, 0.5, 0.0], [6.0, 0.5, 4.0]], 0.1)
    }

    fn check_fields(&self) -> Result<()> {
        self.pump.iter().try_for_each(Pump::check)?;
        self.tube().check_fields()
    }

    fn check_geometry(&self) -> Result<()> {
        self.tube().check_geometry()
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        self.tube() == other.tube()
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let height = Height::AboveFloor(self.vertical_offset.unwrap_or(f64::NEG_INFINITY));
        self.tube().geometry(height, [Surface::Pipe; 2], context)
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.path.laneways()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.path.laneways_mut()
    }

    fn detach(&mut self, geometry: &Geometry) {
        self.path = DuctPath::Nodes(geometry.path.clone());
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.path.nodes_mut().iter_mut().collect()
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Steel(self.color)
    }
}

impl Pipe {
    /// The duct that has its form.
    fn tube(&self) -> Duct {
        Duct {
            vertical_offset: self.vertical_offset,
            hanging: self.hanging,
            ends: Ends::Straight,
            sides: self.sides,
            bend_steps: 6,
            caps: true,
            ..Duct::along(self.path.clone(), self.radius)
        }
    }
}
