//! A duct as a kind of structure.

use glam::DVec3;

use super::centreline::{self, Centreline};
use super::component::{Duct, DuctPath, Ends};
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::built::Built;
use crate::structure::error::Result;
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::kind::Shape;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;
use crate::structure::route::{Hanging, Height, Run};

impl Buildable for Duct {
    fn example() -> Self {
        Self::new([[0.0, 2.0, 0.0], [6.0, 2.0, 0.0], [6.0, 2.0, 4.0]], 0.4)
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        let path = required("nodes` or `route", DuctPath::take(fields)?)?;
        Ok(Self::along(path, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if let Some(path) = DuctPath::take(fields)? {
            self.path = path;
        }
        take!(fields => self: radius, vertical_offset, ends, corner, sides, bend_steps, caps);
        let hanging = &mut self.hanging;
        take!(fields => hanging: side, extend);
        take!(fields => self: start_color, end_color, show_arrows, arrow_speed, arrow_direction);
        take!(fields => self: fan, fan_at, fan_state, friction, shock, leakage);
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.check()
    }

    fn check_geometry(&self) -> Result<()> {
        match &self.path {
            DuctPath::Nodes(nodes) => Centreline::new(self, nodes).map(drop),
            DuctPath::Route(_) => Ok(()),
        }
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        let is_same = |other: &Self| {
            let place = |duct: &Self| (duct.offset(), duct.hanging, duct.ends);
            self.has_tube_of(other) && self.path == other.path && place(self) == place(other)
        };
        other.as_duct().is_some_and(is_same)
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

    fn detach(&mut self, built: &Built) {
        self.path = DuctPath::Nodes(built.path().to_vec());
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
    pub(in crate::structure) fn geometry(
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
                Centreline::new(self, &run.path(context)?)?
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

impl Built {
    /// Whether it is a duct or a pipe that ends where it starts, and so has no open ends.
    pub fn is_loop(&self) -> bool {
        self.measures().centreline_length.is_some() && centreline::is_loop(self.path())
    }
}
