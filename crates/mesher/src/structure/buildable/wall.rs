//! Building a wall.

use glam::{DVec3, dvec2};

use super::{BuildContext, Buildable};
use crate::structure::check;
use crate::structure::door::Door;
use crate::structure::error::{Result, StructureError};
use crate::structure::fan::Fan;
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::limits::{MAX_OPENINGS, MAX_TEXT, MIN_SIZE};
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;
use crate::structure::wall::{Opening, Panels, Wall};

impl Buildable for Wall {
    fn example() -> Self {
        let mut wall = Self::new(DVec3::ZERO);
        wall.openings.push(Opening::new(1.0, 2.0, 0.0, 2.1).with_door(Door::Closed));
        wall
    }

    fn check_fields(&self) -> Result<()> {
        check::quantity("across.at", self.across.as_ref().map(|across| across.at))?;
        self.fan.iter().try_for_each(Fan::check)?;
        check::point("origin", self.origin)?;
        check::finite("yaw", self.yaw)?;
        check::length("length", self.length)?;
        check::length("height", self.height)?;
        check::section("thickness", self.thickness, if self.thickness > 0.0 { MIN_SIZE } else { 0.0 })?;
        check::at_least("uv_scale", self.uv_scale, MIN_SIZE)?;
        check::at_most("texture repeats a metre", self.uv_scale as usize, MIN_SIZE.recip() as usize)?;
        check::point("length", self.to_world(dvec2(self.length - MIN_SIZE, 0.0).extend(0.0)))?;
        check::point("height", self.to_world(dvec2(0.0, self.height - MIN_SIZE).extend(0.0)))?;
        check::at_most("bytes in `material`", self.material.len(), MAX_TEXT)?;
        check::at_most("openings", self.openings.len(), MAX_OPENINGS)?;
        for (i, &Opening { left, right, bottom, top, .. }) in self.openings.iter().enumerate() {
            let field = format_args!("openings[{i}]");
            [left, right, bottom, top].into_iter().try_for_each(|edge| check::finite(field, edge))?;
            if left > right {
                return Err(StructureError::invalid(
                    field,
                    format!("has `left` {left} beyond `right` {right}"),
                ));
            }
            if bottom > top {
                return Err(StructureError::invalid(
                    field,
                    format!("has `bottom` {bottom} above `top` {top}"),
                ));
            }
        }
        Ok(())
    }

    fn check_geometry(&self) -> Result<()> {
        Panels::new(self).map(drop)
    }

    fn has_geometry_of(&self, other: &Self) -> bool {
        let frame =
            |wall: &Self| (wall.origin, wall.yaw, wall.length, wall.height, wall.thickness, wall.uv_scale);
        // A stopping's geometry holds all of its fields.
        if self.across.is_some() || other.across.is_some() {
            return self == other;
        }
        frame(self) == frame(other) && self.openings == other.openings
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        let Some(across) = &self.across else { return self.geometry() };
        let fitted = self.fitted(across, context.laneway(&across.laneway)?)?;
        let geometry = fitted.geometry()?;
        Ok(Geometry { stopping: Some(Box::new(fitted)), ..geometry })
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.across.iter().map(|across| &across.laneway).collect()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.across.iter_mut().map(|across| &mut across.laneway).collect()
    }

    fn detach(&mut self, _: &Geometry) {
        self.across = None;
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        if self.across.is_some() { Vec::new() } else { vec![&mut self.origin] }
    }

    fn finish(&self, surface: Surface) -> Finish<'_> {
        if matches!(surface, Surface::DoorLeaf { .. }) { Finish::Door } else { Finish::Block(&self.material) }
    }
}

impl Wall {
    fn geometry(&self) -> Result<Geometry> {
        let (area, mesh) = self.area_and_mesh()?;
        let measures =
            Measures { face_area: Some(area), volume: area * self.thickness, ..Measures::default() };
        let mut path: Vec<_> = self.rim().iter().map(|point| self.to_world(point.extend(0.0))).collect();
        path.push(path[0]);
        Ok(Geometry::meshed(path, measures, mesh))
    }
}
