//! Walls across laneways, and their resistance.

use adit_mesher::structure::{Built, Door, StructureId, Wall};
use glam::{DVec3, dvec3};

use super::floor::Floors;
use crate::systems::air::losses;

/// In N s²/m⁸: what leaks through a wall, and round a closed door.
pub(in crate::systems::air) const LEAK: f64 = 1000.0;
pub(in crate::systems::air) const CLOSED_DOOR: f64 = 5.0;

/// Just beside something, in metres.
pub(in crate::systems::air) const HAIR: f64 = 1e-3;

/// The resistance of a wall's fan that is off, which is a hole of a square metre.
pub(in crate::systems::air) fn idle_fan(density: f64) -> f64 {
    losses::pinhole(1.0, density)
}

/// A wall across a laneway. It is measured against the smooth profile, which is finer than cells.
pub(in crate::systems::air) struct Stopping {
    pub id: StructureId,
    pub wall: Wall,
    pub distance: f64,
    /// 1 if its fan pushes towards the laneway's last node, and -1 if away.
    pub sign: f64,
    /// Whether it stands on a node, and is counted on the other side of that.
    pub is_repeat: bool,
    /// How far along the laneway its edges lie from `distance`, at most.
    skew: f64,
    area: f64,
    open_share: f64,
    closed_doors: usize,
}

impl Stopping {
    /// Of its leak, its closed doors and its openings together.
    pub fn resistance(&self, density: f64) -> f64 {
        let openings = losses::resistance(losses::opening(self.open_share), self.area, density);
        let doors = std::iter::repeat_n(CLOSED_DOOR, self.closed_doors);
        losses::in_parallel([LEAK, openings].into_iter().chain(doors))
    }

    /// Whether the cell round `centre`, `distance` along the laneway, may have a way that it closes.
    pub fn is_beside(&self, centre: DVec3, distance: f64) -> bool {
        self.is_near(distance) && self.wall.to_local(centre).z.abs() <= self.wall.thickness / 2.0 + 1.01
    }

    /// `distance`, moved if need be to the side of the wall on which `point` lies.
    pub fn keep_side(&self, point: DVec3, distance: f64) -> f64 {
        if !self.is_near(distance) {
            distance
        } else if self.wall.to_local(point).z * self.sign > 0.0 {
            distance.min(self.distance - HAIR)
        } else {
            distance.max(self.distance + HAIR)
        }
    }

    fn is_near(&self, distance: f64) -> bool {
        (distance - self.distance).abs() <= self.skew + self.wall.thickness / 2.0 + 2.0
    }
}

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
