//! Finding the laneways that a wall stands across.

use adit_mesher::structure::{Built, Door};
use glam::{DVec3, dvec3};

use super::floor::Floors;
use super::stopping::{HAIR, Stopping};

/// Adds a wall to the laneways that it crosses. False if there are none.
pub(super) fn mark(built: &Built, floors: &mut Floors) -> bool {
    let Some(wall) = built.wall() else { return false };
    let (mut found, mut nodes_crossed) = (Vec::new(), Vec::<DVec3>::new());
    for (floor, index, segment) in floors.near(wall.sheet_bounds()) {
        let Some(crossing) = wall.crossing(segment) else { continue };
        let line = &floors.all[floor];
        // A wall on a node is found from both sides, also if they are two laneways.
        let point = segment.point(crossing.along);
        let is_repeat = crossing.is_on_node
            && nodes_crossed.iter().any(|node| node.distance(point) <= wall.thickness + 2e-6);
        if crossing.is_on_node {
            nodes_crossed.push(point);
        }
        let doors = wall.openings.iter().filter(|opening| {
            let middle = dvec3(opening.left + opening.right, opening.bottom + opening.top, 0.0) / 2.0;
            opening.door == Some(Door::Closed) && line.seat(index, wall.to_world(middle), |_| 0.5).is_some()
        });
        let squareness = segment.direction.dot(wall.normal());
        let margin = (10.0 * HAIR).min(line.length() / 2.0);
        let stopping = Stopping {
            id: built.id().clone(),
            wall: wall.clone(),
            distance: (segment.start + crossing.along).clamp(margin, line.length() - margin),
            sign: -squareness.signum(),
            is_repeat,
            skew: segment.radius() * (1.0 - squareness * squareness).max(0.0).sqrt() / squareness.abs(),
            area: segment.section(crossing.along).area(),
            open_share: (1.0 - crossing.covered_area / crossing.section_area).max(0.0),
            closed_doors: doors.count().max(usize::from(crossing.has_closed_door)),
        };
        found.push((floor, stopping));
    }
    let crosses = !found.is_empty();
    for (floor, stopping) in found {
        floors.all[floor].stoppings.push(stopping);
    }
    crosses
}
