//! Walls across laneways, and their resistance.

use adit_mesher::structure::{StructureId, Wall};
use glam::DVec3;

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
    pub(super) skew: f64,
    pub(super) area: f64,
    pub(super) open_share: f64,
    pub(super) closed_doors: usize,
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
