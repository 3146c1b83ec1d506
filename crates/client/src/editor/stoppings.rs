//! Keeping the walls that close a laneway across it when it moves.

use adit_mesher::structure::{Bounds, Built, Kind, Scene, Shape, Structure, Wall};
use glam::{DQuat, DVec3};

use super::leg::Leg;
use super::parts;
use super::snap::{moved, nudged};

/// A wall whose foot is this near a floor line that passes through it, in metres, closes that laneway.
const ON_THE_FLOOR: f64 = 1.0;

/// A wall that stands across a laneway.
#[derive(Clone, Debug)]
pub(super) struct Stopping {
    pub wall: Structure,
    segment: usize,
    /// That segment's ends, and how far between them the wall stands.
    ends: [DVec3; 2],
    share: f64,
}

impl Stopping {
    /// Those of a shape, if it is a laneway.
    pub fn all_in(shape: &Shape, scene: &Scene) -> Vec<Self> {
        let nodes = if shape.kind() == Kind::Laneway { parts::positions(shape) } else { Vec::new() };
        let mut found: Vec<Self> = Vec::new();
        for (segment, &ends) in nodes.array_windows().enumerate() {
            let near = scene.in_box(Bounds::around(ends).grown(ON_THE_FLOOR), Kind::Wall);
            for wall in near.into_iter().map(Built::structure) {
                let share = wall.shape.as_wall().and_then(|wall| crossing(wall, ends));
                if let Some(share) = share.filter(|_| found.iter().all(|other| other.wall.id != wall.id)) {
                    found.push(Self { wall: wall.clone(), segment, ends, share });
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

/// How far between its ends a segment of floor line passes squarely through the foot of `wall`.
fn crossing(wall: &Wall, ends: [DVec3; 2]) -> Option<f64> {
    let [start, end] = ends.map(|node| wall.to_local(node));
    let share = Some(start.z / (start.z - end.z)).filter(|share| (-1e-3..=1.001).contains(share))?;
    let at = start.lerp(end, share);
    let is_across = (end.x - start.x).abs() < (end.z - start.z).abs() / 2.0;
    (is_across && (0.0..=wall.length).contains(&at.x) && at.y.abs() <= ON_THE_FLOOR).then_some(share)
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::{Laneway, LanewayNode};
    use glam::dvec3;

    use super::*;

    #[test]
    fn only_a_wall_across_the_floor_line_turns_with_the_laneway() {
        let laneway =
            |end| Shape::from(Laneway::new([DVec3::ZERO, end].map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0))));
        let walls =
            [("across", [-2.0, 0.0, -5.0]), ("beside", [0.5, 0.0, -5.0]), ("above", [-2.0, 1.5, -5.0])];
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
