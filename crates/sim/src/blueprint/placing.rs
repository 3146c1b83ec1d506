//! Where a blueprint's structures go when it is mirrored, turned and moved.

use adit_mesher::structure::{Bounds, Built, Kind, Scene, Shape, Structure, Wall};
use adit_world::Placement;
use glam::{DAffine3, DMat3, DVec3, IVec3};

use super::Blueprint;
use crate::Result;

impl Blueprint {
    /// Takes its points to where `placement` puts them.
    ///
    /// # Errors
    /// As [`Placement::target`].
    pub fn transform(&self, placement: Placement) -> Result<DAffine3> {
        let [x, y, z] = IVec3::AXES.map(|axis| placement.orientation().apply(axis).as_dvec3());
        let rotation = DMat3::from_cols(x, y, z);
        let [from, to] =
            [self.cells, placement.target(self.cells)?].map(|cells| Bounds::from(cells).centre());
        Ok(DAffine3::from_mat3_translation(rotation, to - rotation * from))
    }

    /// Its structures as `placement` puts them, with the ids that they have.
    pub(crate) fn placed_structures(&self, placement: Placement) -> Result<Vec<Structure>> {
        let transform = self.transform(placement)?;
        let mut structures = self.structures.clone();
        if placement.orientation().is_mirrored() {
            let stoppings = self.stoppings()?;
            for structure in &mut structures {
                swap_sides(&mut structure.shape, stoppings.get(&structure.id).and_then(Built::wall));
            }
        }
        for structure in &mut structures {
            for point in structure.shape.points_mut() {
                // Adding zero turns -0 into 0.
                *point = transform.transform_point3(*point) + 0.0;
            }
            if let Shape::Wall(wall) = &mut structure.shape
                && wall.across.is_none()
            {
                wall.yaw = (wall.yaw + 90.0 * f64::from(placement.orientation().turns())).rem_euclid(360.0);
            }
        }
        Ok(structures)
    }

    /// Its stoppings, built in their laneways, which give them their widths.
    fn stoppings(&self) -> Result<Scene> {
        let is_stopping = |each: &Structure| each.shape.as_wall().is_some_and(|wall| wall.across.is_some());
        if !self.structures.iter().any(is_stopping) {
            return Ok(Scene::new());
        }
        let needed = self.structures.iter().filter(|each| each.kind() == Kind::Laneway || is_stopping(each));
        Ok(Scene::from_structures(needed.cloned())?)
    }
}

/// What a mirror does besides moving points: left becomes right, and what faces forward still does.
fn swap_sides(shape: &mut Shape, stopping: Option<&Wall>) {
    match shape {
        Shape::Laneway(laneway) => {
            for node in &mut laneway.nodes {
                std::mem::swap(&mut node.left, &mut node.right);
                std::mem::swap(&mut node.left2, &mut node.right2);
            }
        }
        Shape::Wall(wall) => {
            let length = stopping.unwrap_or(wall).length;
            for opening in &mut wall.openings {
                (opening.left, opening.right) = (length - opening.right, length - opening.left);
            }
            if wall.across.is_none() {
                wall.origin = wall.to_world(DVec3::X * length);
                wall.yaw = 0.0 - wall.yaw;
            }
        }
        Shape::Duct(duct) if !duct.route().is_empty() => duct.hanging.side = 0.0 - duct.hanging.side,
        Shape::Pipe(pipe) if !pipe.path.route().is_empty() => pipe.hanging.side = 0.0 - pipe.hanging.side,
        Shape::Rail(rail) if !rail.path.route().is_empty() => rail.hanging.side = 0.0 - rail.hanging.side,
        Shape::Cable(cable) if !cable.swings() => cable.hanging.side = 0.0 - cable.hanging.side,
        _ => {}
    }
}
