//! The leaks, doors and fans of walls that cross no laneway. Their openings are open cells like any others.

use adit_mesher::structure::{Built, Door, Wall};
use glam::{DVec2, dvec2};

use super::{Builder, FanSite, Place};
use crate::systems::air::fan::FanLaw;
use crate::systems::air::layout::{CLOSED_DOOR, LEAK, idle_fan};
use crate::systems::air::solver::Branch;

/// The most points along each side of a wall at which air is looked for.
const PROBES: f64 = 16.0;
/// The cell this far from a wall's face lies on that side of it, at any angle. In metres.
const STAND_OFF: f64 = 0.72;

/// A way through a wall, from its front to its back.
struct Way<'a> {
    built: &'a Built,
    /// Where on the wall.
    at: DVec2,
    sides: [Place; 2],
    resistance: f64,
    fan: Option<FanLaw>,
}

impl<'a> Builder<'a> {
    pub(super) fn add_free_walls(&mut self) {
        let layout = self.layout;
        let mut pending: Vec<_> =
            layout.free_walls.iter().flat_map(|built| self.ways_through(built)).collect();
        // The space behind a wall is explored only once air is known to reach the other side.
        loop {
            let is_reached = |place: &Place| match *place {
                Place::OpenAir => false,
                Place::Laneway(..) => true,
                Place::Dug(cell) => self.space.known_zone(cell).is_some(),
            };
            let reached: Vec<_> =
                pending.extract_if(.., |way| way.fan.is_some() || way.sides.iter().any(is_reached)).collect();
            if reached.is_empty() {
                return;
            }
            for Way { built, at, sides, resistance, fan } in reached {
                let [from, to] = sides.map(|side| self.junction_at(side));
                let has_fan = fan.is_some();
                let branch = self.branch(Branch { fan, ..Branch::new(from, to, [resistance; 2]) });
                if let Some(wall) = built.wall().filter(|_| has_fan) {
                    let at = wall.to_world(at.extend(0.0));
                    self.network.fans.push(FanSite { id: built.id().clone(), at, branch, is_in_duct: false });
                }
            }
        }
    }

    fn ways_through(&mut self, built: &'a Built) -> Vec<Way<'a>> {
        let Some(wall) = built.wall() else { return Vec::new() };
        let mut ways = Vec::new();
        for door in wall.openings.iter().filter(|opening| opening.door == Some(Door::Closed)) {
            if let Some((at, sides)) =
                self.air_beside(wall, dvec2(door.left, door.bottom), dvec2(door.right, door.top))
            {
                ways.push(Way { built, at, sides, resistance: CLOSED_DOOR, fan: None });
            }
        }
        if let Some((at, sides)) = self.air_beside(wall, DVec2::ZERO, dvec2(wall.length, wall.height)) {
            ways.push(Way { built, at, sides, resistance: LEAK, fan: None });
            if wall.fan.is_some() {
                let fan = FanLaw::new(wall.fan.as_ref(), wall.fan_state, self.density);
                // With air all round its wall, nothing but its own hole holds a fan back.
                let is_ducted = fan.is_some() && sides != [Place::OpenAir; 2];
                let resistance = if is_ducted { 0.0 } else { idle_fan(self.density) };
                ways.push(Way { built, at, sides, resistance, fan });
            }
        }
        ways
    }

    /// The point of a rectangle on a wall that is nearest its middle and has air on both sides, and that air.
    fn air_beside(&mut self, wall: &Wall, low: DVec2, high: DVec2) -> Option<(DVec2, [Place; 2])> {
        let counts = (high - low).ceil().clamp(DVec2::ONE, DVec2::splat(PROBES));
        let mut points = Vec::new();
        for row in 0..counts.y as u32 {
            for column in 0..counts.x as u32 {
                points.push(low + (high - low) * (dvec2(column.into(), row.into()) + 0.5) / counts);
            }
        }
        let middle = low.midpoint(high);
        points.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let depth = wall.thickness / 2.0 + STAND_OFF;
        points.into_iter().find_map(|point| {
            let [front, back] = [depth, -depth].map(|z| self.place(wall.to_world(point.extend(z))));
            Some((point, [front?, back?]))
        })
    }
}
