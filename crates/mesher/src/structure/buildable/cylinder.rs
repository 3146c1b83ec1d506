//! Building a cylinder.

use glam::DVec3;

use super::{BuildContext, Buildable};
use crate::structure::check;
use crate::structure::cylinder::Cylinder;
use crate::structure::error::{Result, StructureError};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::limits::MIN_SIZE;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Cylinder {
    fn example() -> Self {
        Self::new([0.0, 1.0, 0.0], [5.0, 1.0, 0.0], 0.3)
    }

    fn check_fields(&self) -> Result<()> {
        check::point("start", self.start)?;
        check::point("end", self.end)?;
        check::section("radius", self.radius, MIN_SIZE)?;
        check::divisions("sides", self.sides, 3)?;
        check::finite("roll", self.roll)?;
        if self.length() < MIN_SIZE {
            return Err(StructureError::invalid(
                "end",
                format!("must be at least {MIN_SIZE} m from `start`"),
            ));
        }
        check::not_too_long(self.length())
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        *self == Self { color: self.color, ..other.clone() }
    }

    fn build(&self, _: &BuildContext) -> Result<Geometry> {
        let length = self.length();
        let measures = Measures { length: Some(length), ..Measures::round(self.radius, length) };
        Ok(Geometry::meshed(vec![self.start, self.end], measures, self.mesh()))
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        vec![&mut self.start, &mut self.end]
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Steel(self.color)
    }
}
