//! Building a cable.

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::cable::{Cable, hang};
use crate::structure::error::Result;
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Cable {
    fn example() -> Self {
        Self::new([0.0, 4.0, 0.0], [8.0, 4.0, 0.0], 8.4)
    }

    fn check_fields(&self) -> Result<()> {
        self.check()
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        *self == Self { color: self.color, ..other.clone() }
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        if !self.swings() {
            let (joints, measures) = self.festoon(&context.laneways(&self.route)?)?;
            let mesh = self.mesh(&joints);
            return Ok(Geometry::meshed(joints, measures, mesh));
        }
        Ok(self.posed(hang(self).iter().map(|&joint| self.start + joint).collect()))
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.route.iter().map(|leg| &leg.laneway).collect()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.route.iter_mut().map(|leg| &mut leg.laneway).collect()
    }

    fn detach(&mut self, geometry: &Geometry) {
        let path = &geometry.path;
        let length = geometry.measures.length.unwrap_or(self.length);
        let free = Self::new(path[0], path[path.len() - 1], length);
        *self = Self { radius: self.radius, links: self.links, color: self.color, ..free };
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        if self.swings() { vec![&mut self.start, &mut self.end] } else { Vec::new() }
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Strands(self.color)
    }
}

impl Cable {
    /// Its geometry with its joints at `points`.
    pub(in crate::structure) fn posed(&self, points: Vec<DVec3>) -> Geometry {
        let measures = Measures {
            sag: Some(self.sag(&points)),
            lowest_y: points.iter().map(|point| point.y).reduce(f64::min),
            ..Measures::round(self.radius, self.length)
        };
        let mesh = self.mesh(&points);
        Geometry::meshed(points, measures, mesh)
    }
}
