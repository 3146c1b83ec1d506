//! Building a rail.

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::check;
use crate::structure::color::Color;
use crate::structure::error::Result;
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::limits::MAX_NODES;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;
use crate::structure::rail::{self, Rail, Track};
use crate::structure::route::{DuctPath, Height, Run};

impl Buildable for Rail {
    fn example() -> Self {
        Self::new([[0.0, 0.0, 0.0], [6.0, 0.0, 0.0], [10.0, 0.0, 4.0]])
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

    fn has_geometry_of(&self, other: &Self) -> bool {
        self == other
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let (path, distances) = match &self.path {
            DuctPath::Nodes(nodes) => measured(nodes)?,
            DuctPath::Route(route) => {
                let (hanging, radius) = (self.hanging, Self::HALF_WIDTH);
                let run = Run { route, hanging, height: Height::Track, radius, is_anchored: false };
                measured(&run.path(&context.laneways(route)?)?)?
            }
        };
        let track = Track { path: &path, distances: &distances };
        let mesh = rail::mesh_of(track);
        let volume = rail::STEEL_SECTION * track.length();
        let measures = Measures { length: Some(track.length()), volume, ..Measures::default() };
        Ok(Geometry { distances, ..Geometry::meshed(path, measures, mesh) })
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.path.laneways()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.path.laneways_mut()
    }

    fn detach(&mut self, geometry: &Geometry) {
        *self = Self::new(geometry.path.iter().copied());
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
    rail::check_size(path.len(), length)?;
    Ok((path, distances))
}
