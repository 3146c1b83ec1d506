//! Walls across laneways, and their resistance.

use adit_mesher::structure::{Crossing, Wall};
use glam::DVec3;

use super::floor::{Floors, Station};

/// In N s²/m⁸: what leaks through a solid wall, and round a closed door.
const SOLID: f64 = 1000.0;
const CLOSED_DOOR: f64 = 5.0;

/// A jet through a sharp hole narrows to this share of its area.
const CONTRACTION: f64 = 0.65;

/// The resistance of a hole of `area` m².
pub(super) fn orifice(area: f64, density: f64) -> f64 {
    density / (2.0 * (CONTRACTION * area).powi(2))
}

/// Where the wall crosses laneways, and the resistance that it adds there.
pub(super) fn find(wall: &Wall, floors: &Floors, density: f64) -> Vec<(Station, f64)> {
    let (mut found, mut nodes_crossed) = (Vec::new(), Vec::<DVec3>::new());
    for (floor, _, segment) in floors.near(wall.sheet_bounds()) {
        let Some(crossing) = wall.crossing(segment) else { continue };
        // A wall on a node is found from both sides, also if they are two laneways.
        if crossing.is_on_node {
            let point = segment.point(crossing.along);
            if nodes_crossed.iter().any(|node| node.distance(point) <= wall.thickness + 2e-6) {
                continue;
            }
            nodes_crossed.push(point);
        }
        found.push((
            Station { floor, distance: segment.start + crossing.along },
            resistance(crossing, density),
        ));
    }
    found
}

fn resistance(crossing: Crossing, density: f64) -> f64 {
    let open = crossing.section_area - crossing.covered_area;
    // The orifice law holds up to half the section, and fades out smoothly from there.
    let blocked = (2.0 * crossing.covered_area / crossing.section_area).min(1.0);
    let through_holes = orifice(open, density) * blocked * blocked * (3.0 - 2.0 * blocked);
    through_holes.min(if crossing.has_closed_door { CLOSED_DOOR } else { SOLID })
}
