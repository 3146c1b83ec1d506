//! The pipe: a steel tube with bends, through nodes or along laneways.

use glam::DVec3;
use serde::Serialize;

use super::buildable::{BuildContext, Buildable};
use super::built::Built;
use super::color::Color;
use super::duct::{Duct, DuctPath, Ends};
use super::error::Result;
use super::fields::{StructureFields, required, take};
use super::finish::Finish;
use super::geometry::Geometry;
use super::id::StructureId;
use super::kind::Shape;
use super::mesh::Surface;
use super::pump::Pump;
use super::route::{Hanging, Height, RouteLeg};

/// A pipe through nodes, or along laneways. Its bends are those of a [`Duct`] with arcs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pipe {
    /// Radius in metres.
    pub radius: f64,
    /// Where the pipe runs; `nodes` or `route` in JSON.
    #[serde(flatten)]
    pub path: DuctPath,
    /// Metres from the roof up to a routed pipe's centreline. `None` lays it along the floor.
    pub vertical_offset: Option<f64>,
    /// Where along and across its laneways a routed pipe runs; at the right wall by default.
    #[serde(flatten)]
    pub hanging: Hanging,
    /// Vertices in a ring, 3 to 1,024; 12 by default.
    pub sides: u32,
    /// The colour; blue by default.
    pub color: Color,
    /// Its pump.
    pub pump: Option<Pump>,
}

impl Pipe {
    /// A free-standing pipe through `nodes`, with `radius` in metres.
    pub fn new(nodes: impl IntoIterator<Item = impl Into<DVec3>>, radius: f64) -> Self {
        Self::along(DuctPath::Nodes(nodes.into_iter().map(Into::into).collect()), radius)
    }

    /// A pipe that lies at the foot of the right wall of laneways, with `radius` in metres.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>, radius: f64) -> Self {
        Self::along(DuctPath::Route(route.into_iter().collect()), radius)
    }

    fn along(path: DuctPath, radius: f64) -> Self {
        let color = Color::rgb(63, 127, 196);
        let hanging = Hanging::at_side(1.0);
        Self { radius, path, vertical_offset: None, hanging, sides: 12, color, pump: None }
    }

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

impl Buildable for Pipe {
    fn example() -> Self {
        Self::new([[0.0, 0.5, 0.0], [6.0, 0.5, 0.0], [6.0, 0.5, 4.0]], 0.1)
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        let path = required("nodes` or `route", DuctPath::take(fields)?)?;
        Ok(Self::along(path, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if let Some(path) = DuctPath::take(fields)? {
            self.path = path;
        }
        take!(fields => self: radius, vertical_offset, sides, color, pump);
        let hanging = &mut self.hanging;
        take!(fields => hanging: side, extend);
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.pump.iter().try_for_each(Pump::check)?;
        self.tube().check_fields()
    }

    fn check_geometry(&self) -> Result<()> {
        self.tube().check_geometry()
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        other.as_pipe().is_some_and(|other| self.tube() == other.tube())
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

    fn detach(&mut self, built: &Built) {
        self.path = DuctPath::Nodes(built.path().to_vec());
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.path.nodes_mut().iter_mut().collect()
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Steel(self.color)
    }
}
