//! A twist-free tube through a chain of rings: the skin of ducts and cables.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2};

use super::mesh::{MeshPart, Surface};

/// A cross-section of a tube.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pub centre: DVec3,
    /// The unit direction of travel.
    pub tangent: DVec3,
    /// Metres from the start of the tube.
    pub distance: f64,
}

/// How rings are skinned.
pub(super) struct Tube {
    pub radius: f64,
    pub sides: u32,
    /// Metres in one repeat of U.
    pub repeat: f64,
    pub surface: Surface,
    /// The surface of the caps, if the ends are closed.
    pub caps: Option<Surface>,
    /// Whether the last ring is the first again.
    pub is_loop: bool,
}

/// The level direction to the right of travel; +z for vertical travel, as for travel along +x.
pub(super) fn right_of(direction: DVec3) -> DVec3 {
    let right = direction.cross(DVec3::Y);
    if right.length() > 1e-9 { right.normalize() } else { DVec3::Z }
}

/// Carries `right` along by the smallest rotation that takes the direction `from` to `to`.
fn carry(right: DVec3, from: DVec3, to: DVec3) -> DVec3 {
    let carried = right - (from + to) * (right.dot(to) / (1.0 + from.dot(to)).max(1e-12));
    carried.reject_from_normalized(to).try_normalize().unwrap_or_else(|| right_of(to))
}

/// The angle from `right`, once carried round a loop, up to where it started.
fn twist_round(rings: &[Ring]) -> f64 {
    let (tangent, start) = (rings[0].tangent, right_of(rings[0].tangent));
    let end = rings.array_windows().fold(start, |right, [from, to]| carry(right, from.tangent, to.tangent));
    libm::atan2(start.dot(end.cross(tangent)), start.dot(end))
}

impl Tube {
    /// The tube through two or more rings, then its caps.
    pub fn skin(&self, rings: &[Ring]) -> Vec<MeshPart> {
        let sides = self.sides;
        let turns = (0..sides).map(|side| f64::from(side) / f64::from(sides));
        let circle: Vec<_> = turns
            .map(|turn| (dvec2(libm::cos(TAU * turn), libm::sin(TAU * turn)), 1.0 - (1.0 - 2.0 * turn).abs()))
            .collect();
        let length = rings[rings.len() - 1].distance;

        let mut parts = vec![MeshPart::new(self.surface)];
        parts[0].reserve(rings.len() * circle.len());
        let mut tangent = rings[0].tangent;
        let mut right = right_of(tangent);
        let twist = if self.is_loop { twist_round(rings) } else { 0.0 };
        for (index, ring) in rings.iter().enumerate() {
            right = carry(right, tangent, ring.tangent);
            tangent = ring.tangent;
            // A loop spreads its twist along its length, so that its last ring fits its first.
            let (sin, cos) = libm::sincos(twist * ring.distance / length.max(f64::MIN_POSITIVE));
            let right = match self.is_loop {
                true if index == 0 || index == rings.len() - 1 => right_of(tangent),
                true => right * cos + right.cross(tangent) * sin,
                false => right,
            };
            let up = right.cross(tangent);
            let outward = |around: DVec2| right * around.x + up * around.y;
            let position = |around| ring.centre + outward(around) * self.radius;
            let along = dvec2(ring.distance, length);
            for &(around, v) in &circle {
                parts[0].push(
                    position(around),
                    outward(around),
                    dvec2(ring.distance / self.repeat, v),
                    along,
                );
            }
            if let Some(surface) = self.caps.filter(|_| index == 0 || index == rings.len() - 1) {
                let normal = if index == 0 { -tangent } else { tangent };
                let mut cap = MeshPart::new(surface);
                for &(around, _) in &circle {
                    cap.push(position(around), normal, around * 0.5 + 0.5, along);
                }
                cap.push_fan_centre(ring.centre, normal, DVec2::splat(0.5), index == 0);
                parts.push(cap);
            }
        }
        for first in (0..rings.len() as u32 - 1).map(|ring| ring * sides) {
            for (a, b) in (0..sides).map(|side| (first + side, first + (side + 1) % sides)) {
                parts[0].push_quad([a, a + sides, b + sides, b]);
            }
        }
        parts
    }
}
