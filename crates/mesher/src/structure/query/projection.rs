//! Projecting a point on a polyline.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Differences smaller than this, in metres, are rounding: they break no tie and miss no end.
const ROUNDING: f64 = 1e-9;

/// A point on a structure's path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Projection {
    /// The point on the path.
    pub point: DVec3,
    /// Its segment, which runs from this node of the path to the next.
    pub segment: usize,
    /// Metres from the point that was projected.
    pub distance: f64,
}

/// The nearest foot of a perpendicular on a segment, ends included.
pub(in crate::structure) fn foot_on(path: &[DVec3], point: DVec3) -> Option<Projection> {
    earliest_nearest(
        on_segments(path, point).filter_map(|(projection, is_foot)| is_foot.then_some(projection)),
    )
}

/// The nearest point of the path; `None` only if it has no segment.
pub(in crate::structure) fn nearest_on(path: &[DVec3], point: DVec3) -> Option<Projection> {
    earliest_nearest(on_segments(path, point).map(|(projection, _)| projection))
}

fn earliest_nearest(candidates: impl Iterator<Item = Projection>) -> Option<Projection> {
    candidates.reduce(|best, next| if next.distance < best.distance - ROUNDING { next } else { best })
}

/// The nearest point of each segment, and whether it is the foot of the perpendicular.
fn on_segments(path: &[DVec3], point: DVec3) -> impl Iterator<Item = (Projection, bool)> {
    path.array_windows().enumerate().map(move |(segment, &[start, end])| {
        let (direction, length) = (end - start).normalize_and_length();
        let along = (point - start).dot(direction);
        let offset = direction * along.clamp(0.0, length);
        let distance = (point - start).distance(offset);
        (
            Projection { point: start + offset, segment, distance },
            (-ROUNDING..=length + ROUNDING).contains(&along),
        )
    })
}
