//! Walls across laneways, and their resistance.

use adit_mesher::structure::{Bounds, Door, LanewayNode, Opening, Wall};
use glam::{DVec3, dvec3};

use super::floor::{Floors, Station};

/// In N s²/m⁸: what leaks through a solid wall, and round a closed door.
const SOLID: f64 = 1000.0;
const CLOSED_DOOR: f64 = 5.0;

/// A jet through a sharp hole narrows to this share of its area.
const CONTRACTION: f64 = 0.65;

/// A wall nearer than this (the cosine of about 73 degrees) to lying along a laneway does not cross it.
const LEAST_SQUARENESS: f64 = 0.3;

/// The resistance of a hole of `area` m².
pub(super) fn orifice(area: f64, density: f64) -> f64 {
    density / (2.0 * (CONTRACTION * area).powi(2))
}

/// Where the wall crosses laneways, and the resistance that it adds there.
pub(super) fn find(wall: &Wall, floors: &Floors, density: f64) -> Vec<(Station, f64)> {
    let bounds = Bounds::new(wall.origin, wall.to_world(dvec3(wall.length, wall.height, 0.0)));
    let (mut found, mut nodes_crossed) = (Vec::new(), Vec::<DVec3>::new());
    for (floor, _, segment) in floors.near(bounds) {
        let squareness = segment.direction.dot(wall.normal());
        let along = -wall.to_local(segment.ends[0].at).z / squareness;
        let slack = wall.thickness / 2.0 + 1e-6;
        let Some([right, up]) = segment.frame() else { continue };
        if squareness.abs() < LEAST_SQUARENESS || !(-slack..=segment.length + slack).contains(&along) {
            continue;
        }
        // A wall on a node is found from both sides, also if they are two laneways.
        let profile = segment.profile(along);
        let is_on_node = along <= slack || along >= segment.length - slack;
        if is_on_node && nodes_crossed.iter().any(|node| node.distance(profile.at) <= 2.0 * slack) {
            continue;
        }
        let seen_on_wall = |axis: DVec3| axis - segment.direction * (axis.dot(wall.normal()) / squareness);
        let outline = Outline {
            profile,
            foot: wall.to_local(profile.at),
            across: seen_on_wall(right).dot(wall.direction()),
            tilt: seen_on_wall(right).y,
            rise: 1.0 / up.y,
        };
        if let Some(resistance) = resistance(wall, &outline, density) {
            nodes_crossed.extend(is_on_node.then_some(profile.at));
            found.push((
                Station { floor, distance: segment.start + along.clamp(0.0, segment.length) },
                resistance,
            ));
        }
    }
    found
}

/// A laneway's profile where the wall's plane cuts it, in the wall's own coordinates.
struct Outline {
    profile: LanewayNode,
    foot: DVec3,
    /// How far x and y go for each metre to the laneway's right, and y for each metre up in it.
    across: f64,
    tilt: f64,
    rise: f64,
}

impl Outline {
    fn sides(&self) -> [f64; 2] {
        let [left, right] = self.profile.widths();
        let [a, b] = [-left, right].map(|offset| self.foot.x + offset * self.across);
        [a.min(b), a.max(b)]
    }

    /// The floor and the roof at `x`.
    fn span(&self, x: f64) -> [f64; 2] {
        let ([left, right], width) = (self.profile.widths(), self.profile.width());
        let offset = (x - self.foot.x) / self.across;
        let off_centre = offset - (right - left) / 2.0;
        let roof = self.profile.height - width / 2.0 + (width * width / 2.0 - off_centre * off_centre).sqrt();
        let floor = self.foot.y + offset * self.tilt;
        [floor, floor + roof * self.rise]
    }
}

/// `None` if the wall covers none of the outline.
fn resistance(wall: &Wall, outline: &Outline, density: f64) -> Option<f64> {
    // Upright strips that end at every edge, so that only the arch is approximated.
    const STRIPS: u32 = 64;
    let [low, high] = outline.sides();
    let even = (0..=STRIPS).map(|i| low + (high - low) * f64::from(i) / f64::from(STRIPS));
    let edges =
        wall.openings.iter().flat_map(|opening| [opening.left, opening.right]).chain([0.0, wall.length]);
    let mut cuts: Vec<_> = even.chain(edges.filter(|edge| (low..high).contains(edge))).collect();
    cuts.sort_by(f64::total_cmp);
    let mut openings: Vec<&Opening> = wall.openings.iter().collect();
    openings.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));

    let (mut section, mut covered, mut has_closed_door) = (0.0, 0.0, false);
    for &[from, to] in cuts.array_windows() {
        let x = from.midpoint(to);
        let [floor, roof] = outline.span(x);
        section += (to - from) * (roof - floor);
        if !(0.0..=wall.length).contains(&x) {
            continue;
        }
        let (mut y, top) = (floor.max(0.0), roof.min(wall.height));
        for opening in openings.iter().filter(|opening| opening.left < x && x < opening.right) {
            if opening.door == Some(Door::Closed) {
                has_closed_door |= opening.bottom < roof && opening.top > floor;
            } else {
                covered += (to - from) * (opening.bottom.min(top) - y).max(0.0);
                y = y.max(opening.top);
            }
        }
        covered += (to - from) * (top - y).max(0.0);
    }

    let open = section - covered;
    // The orifice law holds up to half the section, and fades out smoothly from there.
    let blocked = (2.0 * covered / section).min(1.0);
    let through_holes = orifice(open, density) * blocked * blocked * (3.0 - 2.0 * blocked);
    (covered > 0.0).then(|| through_holes.min(if has_closed_door { CLOSED_DOOR } else { SOLID }))
}
