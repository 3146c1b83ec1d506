//! The parts of a shape that can be picked one by one: nodes, the two ends, or a wall's openings.

use adit_mesher::structure::{Cable, Cylinder, Duct, DuctPath, LanewayNode, Opening, Shape, Wall};
use glam::{DVec3, FloatExt, dvec3};

use super::snap::{moved, nudged, tidy};

/// Where each part is.
pub(super) fn positions(shape: &Shape) -> Vec<DVec3> {
    match shape {
        Shape::Duct(Duct { path: DuctPath::Nodes(nodes), .. }) => nodes.clone(),
        Shape::Laneway(laneway) => laneway.nodes.iter().map(|node| node.at).collect(),
        Shape::Cylinder(Cylinder { start, end, .. }) | Shape::Cable(Cable { start, end, .. }) => {
            vec![*start, *end]
        }
        Shape::Wall(wall) => wall.openings.iter().map(|opening| opening_centre(wall, opening)).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn opening_centre(wall: &Wall, opening: &Opening) -> DVec3 {
    wall.to_world(dvec3(opening.left.midpoint(opening.right), opening.bottom.midpoint(opening.top), 0.0))
}

/// Whether nodes can be added to the shape.
pub(super) fn is_chain(shape: &Shape) -> bool {
    matches!(shape, Shape::Laneway(_) | Shape::Duct(Duct { path: DuctPath::Nodes(_), .. }))
}

/// An opening stays in its wall's plane, and a doorway on its floor.
pub(super) fn shift_opening(wall: &mut Wall, index: usize, offset: DVec3) {
    let along = offset.dot(wall.direction());
    let Opening { left, right, bottom, top, .. } = &mut wall.openings[index];
    let rise = if *bottom == 0.0 { 0.0 } else { offset.y };
    for (edge, change) in [(left, along), (right, along), (bottom, rise), (top, rise)] {
        *edge = nudged(*edge, change);
    }
}

/// Stands a wall on its left foot, reaching to above or below its right.
pub(super) fn stand(wall: &mut Wall, [left, right]: [DVec3; 2]) {
    let run = right - left;
    (wall.origin, wall.length) = (left, tidy(run.x.hypot(run.z)));
    wall.yaw = tidy((-run.z).atan2(run.x).to_degrees());
}

/// Moves some parts. A cable is paid out when it comes taut.
pub(super) fn shift(shape: &mut Shape, indices: impl IntoIterator<Item = usize>, offset: DVec3) {
    const TAUT: f64 = 1.01;
    if let Shape::Wall(wall) = shape {
        return indices.into_iter().for_each(|index| shift_opening(wall, index, offset));
    }
    let slack = shape.as_cable().map(|cable| (cable.length / cable.start.distance(cable.end)).min(TAUT));
    let mut points = shape.points_mut();
    indices.into_iter().for_each(|index| *points[index] = moved(*points[index], offset));
    if let (Shape::Cable(cable), Some(slack)) = (shape, slack) {
        let needed = cable.start.distance(cable.end) * slack;
        if needed > cable.length + 1e-9 {
            cable.length = (needed * 1e3).ceil() / 1e3;
        }
    }
}

/// Gives a chain a node at `point`, which becomes number `index`. It takes its profile from its neighbours.
pub(super) fn insert(shape: &mut Shape, index: usize, point: DVec3) {
    match shape {
        Shape::Duct(Duct { path: DuctPath::Nodes(nodes), .. }) => nodes.insert(index, point),
        Shape::Laneway(laneway) => {
            let [a, b] =
                [index.saturating_sub(1), index.min(laneway.nodes.len() - 1)].map(|i| laneway.nodes[i]);
            let share =
                a.at.distance(point) / (a.at.distance(point) + b.at.distance(point)).max(f64::MIN_POSITIVE);
            laneway.nodes.insert(index, between(a, b, share, point));
        }
        _ => {}
    }
}

fn between(a: LanewayNode, b: LanewayNode, share: f64, point: DVec3) -> LanewayNode {
    let mut node = a;
    node.at = point;
    if a.widths() != b.widths() || a.height != b.height {
        let mix = |a: f64, b: f64| tidy(a.lerp(b, share));
        let [left, right] = [0, 1].map(|side| mix(a.widths()[side], b.widths()[side]));
        node = LanewayNode::new(point, left, right, mix(a.height, b.height));
    }
    node
}

/// Removes a node of a chain, or an opening. False if the shape has no such part to spare.
pub(super) fn remove(shape: &mut Shape, index: usize) -> bool {
    match shape {
        Shape::Duct(Duct { path: DuctPath::Nodes(nodes), .. }) if nodes.len() > 2 => _ = nodes.remove(index),
        Shape::Laneway(laneway) if laneway.nodes.len() > 2 => _ = laneway.nodes.remove(index),
        Shape::Wall(wall) => _ = wall.openings.remove(index),
        _ => return false,
    }
    true
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::Laneway;

    use super::*;

    #[test]
    fn a_node_inserted_in_a_taper_leaves_the_tunnel_as_it_was() {
        let nodes =
            [LanewayNode::new(DVec3::ZERO, 2.0, 1.0, 3.0), LanewayNode::new(DVec3::X * 20.0, 4.0, 5.0, 2.0)];
        let mut shape = Shape::from(Laneway::new(nodes));
        insert(&mut shape, 1, DVec3::X * 5.0);
        assert_eq!(shape.as_laneway().unwrap().nodes[1], LanewayNode::new(DVec3::X * 5.0, 2.5, 2.0, 2.75));
        assert!(remove(&mut shape, 1) && !remove(&mut shape, 1));
        assert_eq!(shape, Laneway::new(nodes).into());
    }

    #[test]
    fn a_cable_keeps_its_length_until_it_comes_taut() {
        let length_after = |metres: f64| {
            let mut shape = Shape::from(Cable::new(DVec3::ZERO, DVec3::X * 10.0, 12.0));
            shift(&mut shape, [1], DVec3::X * metres);
            shape.as_cable().unwrap().length
        };
        assert_eq!([-4.0, 1.0, 10.0].map(length_after), [12.0, 12.0, 20.2]);
    }
}
