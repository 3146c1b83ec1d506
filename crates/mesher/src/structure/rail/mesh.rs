//! Two steel bars, on sleepers where they are not steep.

use glam::{DVec3, dvec2};

use super::component::Rail;
use super::track::{Track, across};
use crate::structure::check;
use crate::structure::error::Result;
use crate::structure::limits::MAX_VERTICES;
use crate::structure::mesh::{MeshPart, StructureMesh, Surface};
use crate::structure::route::is_steep;

// In metres.
const SLEEPER_SPACING: f64 = 0.8;
const SLEEPER_BREADTH: f64 = 0.2;
const SLEEPER_HEIGHT: f64 = 0.07;
const BAR_WIDTH: f64 = 0.07;
const BAR_HEIGHT: f64 = Track::HEIGHT - SLEEPER_HEIGHT;

/// Of both bars, in m².
pub(in crate::structure) const STEEL_SECTION: f64 = 2.0 * BAR_WIDTH * BAR_HEIGHT;

const BEAM_VERTICES: usize = 24;

pub(in crate::structure) fn check_size(nodes: usize, length: f64) -> Result<()> {
    let beams = 2 * nodes + (length / SLEEPER_SPACING) as usize;
    check::at_most("vertices", beams * BEAM_VERTICES, MAX_VERTICES)
}

pub(in crate::structure) fn mesh_of(track: Track) -> StructureMesh {
    let origin = track.point(track.length() / 2.0);
    let (mut steel, mut timber) = (MeshPart::new(Surface::Rail), MeshPart::new(Surface::Sleeper));
    let last = track.path.len() - 2;
    for segment in 0..=last {
        let direction = track.direction(segment);
        let right = across(direction);
        let up = right.cross(direction).normalize();
        let (offset, lift) = match is_steep(direction) {
            true => (Track::HALF_GUIDE_GAP, -BAR_HEIGHT / 2.0),
            false => (Track::HALF_GAUGE, SLEEPER_HEIGHT),
        };
        // The bars of two segments meet on the mitre. A hairpin's is cut short.
        let mitre = |other: usize| {
            let other = track.direction(other);
            let other = if is_steep(other) == is_steep(direction) { across(other) } else { right };
            (right + other) / (1.0 + right.dot(other)).max(0.5)
        };
        for side in [-offset, offset] {
            let foot = |node: usize, other| track.path[node] - origin + mitre(other) * side + up * lift;
            let ends = [foot(segment, segment.saturating_sub(1)), foot(segment + 1, (segment + 1).min(last))];
            push_beam(&mut steel, ends, right * BAR_WIDTH, up * BAR_HEIGHT);
        }
    }

    let count = (track.length() / SLEEPER_SPACING).round().max(1.0);
    for number in 0..count as usize {
        let at = (number as f64 + 0.5) / count * track.length();
        if !track.is_steep(at) {
            let (centre, heading, right) = (track.point(at) - origin, track.heading(at), track.across(at));
            let ends = [centre + right * Rail::HALF_WIDTH, centre - right * Rail::HALF_WIDTH];
            push_beam(&mut timber, ends, heading * SLEEPER_BREADTH, right.cross(heading) * SLEEPER_HEIGHT);
        }
    }
    StructureMesh::new(origin, [steel, timber])
}

/// A box between the middles of its two lower end edges. `width` points to the right of the way between them.
fn push_beam(part: &mut MeshPart, ends: [DVec3; 2], width: DVec3, height: DVec3) {
    let [[a, b, c, d], [e, f, g, h]] = ends.map(|end| {
        let (left, right) = (end - width / 2.0, end + width / 2.0);
        [left, right, right + height, left + height]
    });
    for corners in [[a, b, c, d], [f, e, h, g], [b, f, g, c], [e, a, d, h], [d, c, g, h], [e, f, b, a]] {
        let (u, v) = (corners[1] - corners[0], corners[3] - corners[0]);
        let Some(normal) = u.cross(v).try_normalize() else { continue };
        let (u, v) = (u.length(), v.length());
        let uvs = [dvec2(0.0, 0.0), dvec2(u, 0.0), dvec2(u, v), dvec2(0.0, v)];
        let quad = [0, 1, 2, 3].map(|i| part.push(corners[i], normal, uvs[i], dvec2(0.0, 1.0)));
        part.push_quad(quad);
    }
}
