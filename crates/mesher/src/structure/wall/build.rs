//! A wall as a kind of structure.

use glam::{DVec3, dvec3};

use super::component::{Opening, Wall};
use super::panels::Panels;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::door::Door;
use crate::structure::error::Result;
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::kind::Shape;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Wall {
    fn example() -> Self {
        let mut wall = Self::new(DVec3::ZERO);
        wall.openings.push(Opening::new(1.0, 2.0, 0.0, 2.1).with_door(Door::Closed));
        wall
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        Ok(Self::new(required("origin", fields.origin)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take!(fields => self: origin, yaw, length, height, thickness, openings, material, uv_scale);
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.check()
    }

    fn check_geometry(&self) -> Result<()> {
        Panels::new(self).map(drop)
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        other.as_wall().is_some_and(|other| self.has_mesh_of(other))
    }

    fn build(&self, _: &BuildContext) -> Result<Geometry> {
        let panels = Panels::new(self)?;
        let measures = Measures {
            face_area: Some(panels.area()),
            volume: panels.area() * self.thickness,
            ..Measures::default()
        };
        let outline =
            [(0.0, 0.0), (self.length, 0.0), (self.length, self.height), (0.0, self.height), (0.0, 0.0)];
        let path = outline.map(|(x, y)| self.to_world(dvec3(x, y, 0.0)));
        Ok(Geometry::meshed(path.into(), measures, self.mesh(&panels)))
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        vec![&mut self.origin]
    }

    fn finish(&self, surface: Surface) -> Finish<'_> {
        if matches!(surface, Surface::DoorLeaf { .. }) { Finish::Door } else { Finish::Block(&self.material) }
    }
}
