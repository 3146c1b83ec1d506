//! Fitting a stopping to the section of its laneway.

use glam::{DVec2, DVec3, dvec2};

use super::component::{Across, Wall};
use super::fit::{Bound, Fit};
use crate::structure::error::{Result, StructureError};
use crate::structure::laneway::{Axes, Laneway, Lining, Segment, Survey};
use crate::structure::limits::MIN_SIZE;

/// In a laneway that is steeper than this (the sine of 30 degrees), a stopping stands square to the floor.
const STEEPEST_UPRIGHT: f64 = 0.5;
/// From the centre of a cell to its corners.
const CELL_RADIUS: f64 = 0.867;
/// Less than a laneway must reach into a cell to clear it.
const GRAZE: f64 = 5e-6;

impl Wall {
    /// This stopping as it stands `at` metres along `laneway`.
    pub(in crate::structure) fn fitted(&self, across: &Across, laneway: &Laneway) -> Result<Self> {
        let survey = Survey::new(laneway)?;
        let segments: Vec<_> =
            Laneway { profile: survey.profile, ..Laneway::new(survey.nodes) }.segments().collect();
        let length = laneway.length();
        if across.at > length + MIN_SIZE {
            let (at, id) = (across.at, across.laneway.as_str());
            let reason = format!("is {at} m, past the end of {id:?}, which is {length:.2} m long");
            return Err(StructureError::invalid("across.at", reason));
        }
        let index = segments.partition_point(|segment| segment.start <= across.at).saturating_sub(1);
        let (index, along) = clear_of_bends(&segments, index, across.at, self.thickness);
        let (segment, Axes { right, up: section_up }) = (&segments[index], survey.axes[index]);

        let up = if segment.direction.y.abs() > STEEPEST_UPRIGHT { section_up } else { DVec3::Y };
        let stretch = dvec2(1.0, 1.0 / up.dot(section_up));
        let profile: Vec<_> = segment.section(along).outline().map(|point| point * stretch).collect();
        let low = profile.iter().fold(DVec2::INFINITY, |low, &point| low.min(point));
        let profile: Vec<_> = profile.into_iter().map(|point| point - low).collect();
        let size = profile.iter().fold(DVec2::ZERO, |size, &point| size.max(point));
        let origin = segment.point(along) + right * low.x + up * low.y;

        let (seal, cells) = cleared(&segments, &survey.axes, index, along, origin, [right, up], &profile);
        let rock = (laneway.lining == Lining::None).then_some(cells);
        Ok(Self {
            across: Some(Across::new(&across.laneway, segment.start + along)),
            origin,
            yaw: libm::atan2(-right.z, right.x).to_degrees(),
            length: size.x,
            height: size.y,
            fit: Some(Box::new(Fit { right, up, profile, rock, seal })),
            ..self.clone()
        })
    }

    /// The edge of its face in its own x and y, anticlockwise from the bottom.
    pub fn rim(&self) -> Vec<DVec2> {
        let (length, height) = (self.length, self.height);
        match self.fit() {
            Some(fit) => fit.profile.clone(),
            None => vec![DVec2::ZERO, dvec2(length, 0.0), dvec2(length, height), dvec2(0.0, height)],
        }
    }
}

/// The segment and the metres along it that are nearest to `at`, at which a wall is out of the corners.
/// In a corner the two legs overlap, and a wall across one would leave a way round through the other.
fn clear_of_bends(segments: &[Segment], index: usize, at: f64, thickness: f64) -> (usize, f64) {
    let set_back = |before: Option<&Segment>, after: Option<&Segment>| {
        let Some((before, after)) = before.zip(after) else { return 0.0 };
        let (turn, onward) = (after.direction - before.direction, after.direction + before.direction);
        let half_tangent = (turn.length() / onward.length()).min(4.0);
        let inward = turn.reject_from_normalized(before.direction).normalize_or_zero();
        let section = before.sections[1];
        let [left, right] = section.widths();
        let inner_side = match before.axes() {
            Some([across, up]) => {
                let (sideways, upward) = (inward.dot(across), inward.dot(up));
                (sideways * right).max(-sideways * left) + upward.max(0.0) * section.crown().y
            }
            None => before.radius(),
        };
        (inner_side + 2.0 * CELL_RADIUS + thickness) * half_tangent
    };
    let room = |index: usize| {
        let segment = &segments[index];
        let first = set_back(segments.get(index.wrapping_sub(1)), Some(segment));
        let last = segment.length - set_back(Some(segment), segments.get(index + 1));
        (first <= last).then(|| (index, (at - segment.start).clamp(first, last)))
    };
    let shift = |&(index, along): &(usize, f64)| (segments[index].start + along - at).abs();
    let onward = (index..segments.len()).find_map(room);
    let back = (0..index).rev().find_map(room);
    let nearest = onward.into_iter().chain(back).min_by(|a, b| shift(a).total_cmp(&shift(b)));
    // A dense, winding survey has no straight part. It stands where it was put, and its seal is wider.
    let segment = &segments[index];
    let put = (index, (at - segment.start).min(segment.length));
    nearest.filter(|place| shift(place) <= 4.0 * segment.radius()).unwrap_or(put)
}

/// Bounds around the centres of the cells that are cleared beside the wall, and around those cells whole.
fn cleared(
    segments: &[Segment],
    axes: &[Axes],
    index: usize,
    along: f64,
    origin: DVec3,
    [right, up]: [DVec3; 2],
    profile: &[DVec2],
) -> (Vec<Bound>, Vec<Bound>) {
    let (own, normal) = (&segments[index], right.cross(up));
    let at = own.start + along;
    // A cell beside the wall may be cleared by any section within this many metres.
    let near = 1.0 + CELL_RADIUS + own.radius() * own.direction.cross(normal).length();
    let mut points = Vec::new();
    for (segment, axes) in segments.iter().zip(axes) {
        let [from, to] = [at - near, at + near].map(|metres| metres - segment.start);
        if to < 0.0 || from > segment.length {
            continue;
        }
        for along in [from, to] {
            let place =
                |point: DVec2| segment.point(along) - origin + axes.right * point.x + axes.up * point.y;
            points.extend(segment.section(along).outline().map(place));
        }
    }
    // The carved curve bulges beyond the outline's straight steps.
    let bulge = 0.005 * own.section(along).width();
    let next = profile.iter().cycle().skip(1);
    let bound = |(&from, &to): (&DVec2, &DVec2)| {
        let edge = right * (to.x - from.x) + up * (to.y - from.y);
        let side = own.direction.cross(edge).normalize();
        let is_curved = (to - from).abs().min_element() > MIN_SIZE;
        let furthest = points.iter().map(|point| point.dot(side)).fold(f64::MIN, f64::max);
        let reach = furthest - GRAZE + if is_curved { bulge } else { 0.0 };
        let (outward, cell) = (dvec2(side.dot(right), side.dot(up)), side.abs().element_sum());
        (Bound { outward, reach: reach + cell / 2.0 }, Bound { outward, reach: reach + cell })
    };
    profile.iter().zip(next).map(bound).unzip()
}
