//! A wall as a kind of structure.

use glam::DVec3;

use super::component::{Opening, Wall};
use super::panels::Panels;
use super::plate::Plate;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::built::Built;
use crate::structure::door::Door;
use crate::structure::error::{Result, StructureError};
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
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
        match &fields.across {
            Some(Some(across)) => Ok(Self::stopping(&across.laneway, across.at)),
            _ => Ok(Self::new(required("origin` or `across", fields.origin)?)),
        }
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if fields.origin.is_some() {
            self.across = None;
        }
        take!(fields => self: across);
        let placing = [
            ("origin", fields.origin.is_some()),
            ("yaw", fields.yaw.is_some()),
            ("length", fields.length.is_some()),
            ("height", fields.height.is_some()),
        ];
        if let Some((field, _)) = placing.iter().find(|(_, is_given)| *is_given && self.across.is_some()) {
            return Err(StructureError::malformed(field, "follows from the laneway in a wall with `across`"));
        }
        take!(fields => self: origin, yaw, length, height, thickness, openings, material, uv_scale);
        take!(fields => self: fan, fan_state);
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

    fn detach(&mut self, _: &Built) {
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
        let (area, mesh) = match self.fit() {
            Some(fit) => {
                let plate = Plate::in_profile(self, fit)?;
                let to_rock = fit.rock.as_ref().map(|rock| Plate::within(self, rock)).transpose()?;
                (plate.area(), self.stopping_mesh(to_rock.as_ref().unwrap_or(&plate)))
            }
            None => {
                let panels = Panels::new(self)?;
                (panels.area(), self.mesh(&panels))
            }
        };
        let measures =
            Measures { face_area: Some(area), volume: area * self.thickness, ..Measures::default() };
        let mut path: Vec<_> = self.rim().iter().map(|point| self.to_world(point.extend(0.0))).collect();
        path.push(path[0]);
        Ok(Geometry::meshed(path, measures, mesh))
    }
}

impl Built {
    /// The wall as it stands, if it is one. A stopping has the place and the size of its laneway's
    /// section, and `across` says where along the laneway that is.
    pub fn wall(&self) -> Option<&Wall> {
        self.geometry.stopping.as_deref().or(self.structure.shape.as_wall())
    }
}
