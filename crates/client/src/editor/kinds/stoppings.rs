//! Keeping the walls across a laneway in it when it moves.

use adit_mesher::structure::{Built, Kind, Scene, Shape, Structure};
use glam::{DQuat, DVec3};

use crate::editor::leg::Leg;
use crate::editor::snap::{moved, nudged};

/// A wall that stands across a laneway.
#[derive(Clone, Debug)]
pub(in crate::editor) struct Stopping {
    pub wall: Structure,
    segment: usize,
    /// That segment's ends, and how far between them the wall stands.
    ends: [DVec3; 2],
    share: f64,
}

impl Stopping {
    /// Those of a shape, if it is a laneway.
    pub fn all_in(shape: &Shape, scene: &Scene) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for segment in shape.as_laneway().into_iter().flat_map(|laneway| laneway.segments()) {
            let near = scene.in_box(segment.line_bounds().grown(segment.radius()), Kind::Wall);
            for wall in near.into_iter().map(Built::structure) {
                if let Some(crossing) = wall.shape.as_wall().and_then(|wall| wall.crossing(&segment))
                    && found.iter().all(|other| other.wall.id != wall.id)
                {
                    let share = crossing.along / segment.length;
                    found.push(Self {
                        wall: wall.clone(),
                        segment: segment.first_node,
                        ends: segment.ends,
                        share,
                    });
                }
            }
        }
        found
    }

    /// The wall, moved and turned with its segment now that the laneway has these `nodes`.
    pub fn carried(&self, nodes: &[DVec3]) -> Structure {
        let (old, new) = (self.ends, [nodes[self.segment], nodes[self.segment + 1]]);
        let turn = Leg::between(old[0], old[1]).heading - Leg::between(new[0], new[1]).heading;
        let turn = (turn + 180.0).rem_euclid(360.0) - 180.0;
        let [from, to] = [old, new].map(|[start, end]| start.lerp(end, self.share));
        let mut structure = self.wall.clone();
        if let Shape::Wall(wall) = &mut structure.shape
            && old != new
        {
            let origin = to + DQuat::from_rotation_y(turn.to_radians()) * (wall.origin - from);
            (wall.origin, wall.yaw) = (moved(wall.origin, origin - wall.origin), nudged(wall.yaw, turn));
        }
        structure
    }
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::{Laneway, LanewayNode, Wall};
    use glam::dvec3;

    use super::*;

    #[test]
    fn only_a_wall_across_the_section_turns_with_the_laneway() {
        let laneway =
            |end| Shape::from(Laneway::new([DVec3::ZERO, end].map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0))));
        let walls =
            [("across", [-2.0, 0.0, -5.0]), ("beside", [2.5, 0.0, -5.0]), ("above", [-2.0, 4.0, -5.0])];
        let scene =
            Scene::from_structures(walls.map(|(id, origin)| Structure::new(id, Wall::new(origin)))).unwrap();
        let mut turned = Wall::new([10.0, -1.0, -2.0]);
        turned.yaw = -90.0;
        let stoppings = Stopping::all_in(&laneway(dvec3(0.0, 0.0, -20.0)), &scene);
        let walls: Vec<_> =
            stoppings.iter().map(|wall| wall.carried(&[DVec3::ZERO, dvec3(40.0, -4.0, 0.0)])).collect();
        assert_eq!(walls, [Structure::new("across", turned)]);
    }
}
