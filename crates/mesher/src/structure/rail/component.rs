//! A rail as a kind of structure.

use glam::DVec3;
use serde::Serialize;

use super::mesh;
use super::track::Track;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::built::Built;
use crate::structure::check;
use crate::structure::color::Color;
use crate::structure::duct::DuctPath;
use crate::structure::error::Result;
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::kind::Shape;
use crate::structure::limits::MAX_NODES;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;
use crate::structure::route::{Hanging, Height, RouteLeg, Run};

/// A track through nodes, or on the floor of laneways. Where it is steep it is a pair of guides for a cage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rail {
    /// The ground under its middle; `nodes` or `route` in JSON.
    #[serde(flatten)]
    pub path: DuctPath,
    /// Where along and across its laneways a routed rail lies; in the middle by default.
    #[serde(flatten)]
    pub hanging: Hanging,
}

impl Rail {
    /// Half the length of a sleeper, in metres. It counts as the rail's radius in [`Hanging::reach`].
    pub const HALF_WIDTH: f64 = 0.6;

    /// A rail through `nodes`.
    pub fn new(nodes: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self::along(DuctPath::Nodes(nodes.into_iter().map(Into::into).collect()))
    }

    /// A rail down the middle of laneways.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>) -> Self {
        Self::along(DuctPath::Route(route.into_iter().collect()))
    }

    fn along(path: DuctPath) -> Self {
        Self { path, hanging: Hanging::default() }
    }
}

/// The nodes with repeats merged, and the metres along them to each.
fn measured(nodes: &[DVec3]) -> Result<(Vec<DVec3>, Vec<f64>)> {
    check::at_most("nodes", nodes.len(), MAX_NODES)?;
    let path: Vec<_> = check::distinct_nodes(nodes.iter().copied())?.into_iter().map(|i| nodes[i]).collect();
    let (mut distances, mut length) = (vec![0.0], 0.0);
    for [from, to] in path.array_windows() {
        length += from.distance(*to);
        distances.push(length);
    }
    check::not_too_long(length)?;
    mesh::check_size(path.len(), length)?;
    Ok((path, distances))
}

impl Buildable for Rail {
    fn example() -> Self {
        Self::new([[0.0, 0.0, 0.0], [6.0, 0.0, 0.0], [10.0, 0.0, 4.0]])
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        required("nodes` or `route", DuctPath::take(fields)?).map(Self::along)
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if let Some(path) = DuctPath::take(fields)? {
            self.path = path;
        }
        let hanging = &mut self.hanging;
        take!(fields => hanging: side, extend);
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.hanging.check()
    }

    fn check_geometry(&self) -> Result<()> {
        match &self.path {
            DuctPath::Nodes(nodes) => measured(nodes).map(drop),
            DuctPath::Route(_) => Ok(()),
        }
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        other.as_rail() == Some(self)
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let (path, distances) = match &self.path {
            DuctPath::Nodes(nodes) => measured(nodes)?,
            DuctPath::Route(route) => {
                let (hanging, radius) = (self.hanging, Self::HALF_WIDTH);
                let run = Run { route, hanging, height: Height::Track, radius, is_anchored: false };
                measured(&run.path(context)?)?
            }
        };
        let track = Track { path: &path, distances: &distances };
        let mesh = mesh::of(track);
        let volume = mesh::STEEL_SECTION * track.length();
        let measures = Measures { length: Some(track.length()), volume, ..Measures::default() };
        Ok(Geometry { distances, ..Geometry::meshed(path, measures, mesh) })
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.path.laneways()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.path.laneways_mut()
    }

    fn detach(&mut self, built: &Built) {
        *self = Self::new(built.path().iter().copied());
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.path.nodes_mut().iter_mut().collect()
    }

    fn finish(&self, surface: Surface) -> Finish<'_> {
        match surface {
            Surface::Sleeper => Finish::Block("log"),
            _ => Finish::Steel(Color::rgb(150, 152, 158)),
        }
    }
}
