//! Building a duct.

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::check;
use crate::structure::duct::{Centreline, Duct, Ends};
use crate::structure::error::Result;
use crate::structure::fan::Fan;
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::limits::MIN_SIZE;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;
use crate::structure::route::{DuctPath, Hanging, Height, Run};

impl Buildable for Duct {
    fn example() -> Self {
        Self::new([[0.0, 2.0, 0.0], [6.0, 2.0, 0.0], [6.0, 2.0, 4.0]], 0.4)
    }

    fn check_fields(&self) -> Result<()> {
        check::section("radius", self.radius, MIN_SIZE)?;
        check::divisions("sides", self.sides, 3)?;
        check::divisions("bend_steps", self.bend_steps, 1)?;
        check::finite("vertical_offset", self.offset())?;
        self.hanging.check()?;
        check::finite("arrow_speed", self.arrow_speed)?;
        check::quantity("friction", self.friction)?;
        check::quantity("leakage", Some(self.leakage))?;
        check::quantity("shock", self.shock)?;
        check::quantity("fan_at", Some(self.fan_at))?;
        self.fan.iter().try_for_each(Fan::check)
    }

    fn check_geometry(&self) -> Result<()> {
        match &self.path {
            DuctPath::Nodes(nodes) => Centreline::new(self, nodes).map(drop),
            DuctPath::Route(_) => Ok(()),
        }
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        let tube = |duct: &Self| (duct.radius, duct.corner, duct.sides, duct.bend_steps, duct.caps);
        let place = |duct: &Self| (duct.offset(), duct.hanging, duct.ends);
        tube(self) == tube(other) && self.path == other.path && place(self) == place(other)
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        self.geometry(Height::FromRoof(self.offset()), [Surface::Duct, Surface::DuctCap], context)
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.path.laneways()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.path.laneways_mut()
    }

    fn detach(&mut self, geometry: &Geometry) {
        self.path = DuctPath::Nodes(geometry.path.clone());
        self.vertical_offset = None;
        self.hanging = Hanging::default();
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.path.nodes_mut().iter_mut().collect()
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Fabric([self.start_color, self.end_color])
    }
}

impl Duct {
    /// Its tube and its caps are of these `surfaces`.
    pub(super) fn geometry(
        &self,
        height: Height,
        surfaces: [Surface; 2],
        context: &BuildContext,
    ) -> Result<Geometry> {
        let line = match &self.path {
            DuctPath::Nodes(nodes) => Centreline::new(self, nodes)?,
            DuctPath::Route(route) => {
                let is_anchored = self.ends == Ends::Anchored;
                let run = Run { route, hanging: self.hanging, height, radius: self.radius, is_anchored };
                Centreline::new(self, &run.path(&context.laneways(route)?)?)?
            }
        };
        let measures = Measures {
            length: Some(line.polyline_length()),
            polyline_length: Some(line.polyline_length()),
            centreline_length: Some(line.length()),
            widened_nodes: Some(line.widened_nodes()),
            ..Measures::round(self.radius, line.length())
        };
        let mesh = line.mesh(self, surfaces);
        Ok(Geometry::meshed(line.path, measures, mesh))
    }
}
