//! A duct as a kind of structure.

use glam::DVec3;

use super::centreline::Centreline;
use super::component::{Duct, DuctPath};
use super::route::routed_path;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::error::{Result, StructureError};
use crate::structure::fields::{Node, StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::kind::Shape;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Duct {
    fn example() -> Self {
        Self::new([[0.0, 2.0, 0.0], [6.0, 2.0, 0.0], [6.0, 2.0, 4.0]], 0.4)
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        let path = required("nodes` or `route", take_path(fields)?)?;
        Ok(Self::along(path, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if let Some(path) = take_path(fields)? {
            self.path = path;
        }
        take!(fields => self: radius, vertical_offset, corner, sides, bend_steps, caps);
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
            self.has_tube_of(other) && self.path == other.path && self.offset() == other.offset()
        };
        other.as_duct().is_some_and(is_same)
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let line = match &self.path {
            DuctPath::Nodes(nodes) => Centreline::new(self, nodes)?,
            DuctPath::Route(route) => {
                Centreline::new(self, &routed_path(route, self.offset(), context.find_laneway)?)?
            }
        };
        let measures = Measures {
            length: Some(line.polyline_length()),
            polyline_length: Some(line.polyline_length()),
            centreline_length: Some(line.length()),
            widened_nodes: Some(line.widened_nodes()),
            ..Measures::round(self.radius, line.length())
        };
        let mesh = line.mesh(self);
        Ok(Geometry::meshed(line.path, measures, mesh))
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.route().iter().map(|leg| &leg.laneway).collect()
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        match &mut self.path {
            DuctPath::Nodes(nodes) => nodes.iter_mut().collect(),
            DuctPath::Route(_) => Vec::new(),
        }
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Fabric([self.start_color, self.end_color])
    }
}

fn take_path(fields: &mut StructureFields) -> Result<Option<DuctPath>> {
    let point = |node| if let Node::Point(point) = node { Some(point) } else { None };
    match (fields.take_nodes(point, "must be [x, y, z] in a duct")?, fields.route.take()) {
        (Some(_), Some(_)) => {
            Err(StructureError::malformed("route", "cannot be given together with `nodes`"))
        }
        (nodes, route) => Ok(nodes.map(DuctPath::Nodes).or(route.map(DuctPath::Route))),
    }
}
