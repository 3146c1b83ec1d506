//! A cable as a kind of structure.

use glam::DVec3;

use super::catenary::hang;
use super::component::Cable;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::error::Result;
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::kind::Shape;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Cable {
    fn example() -> Self {
        Self::new([0.0, 4.0, 0.0], [8.0, 4.0, 0.0], 8.4)
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        let (start, end) = (required("start", fields.start)?, required("end", fields.end)?);
        Ok(Self::new(start, end, 1.05 * start.distance(end)))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take!(fields => self: start, end, length, radius, links, color);
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.check()
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        other.as_cable().is_some_and(|other| *self == Self { color: self.color, ..other.clone() })
    }

    fn build(&self, _: &BuildContext) -> Result<Geometry> {
        Ok(self.posed(hang(self).iter().map(|&joint| self.start + joint).collect()))
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        vec![&mut self.start, &mut self.end]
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
