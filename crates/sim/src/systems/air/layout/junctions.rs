//! Where the floor lines of laneways meet.

use std::collections::BTreeMap;

use adit_mesher::structure::{Bounds, JUNCTION_GAP, Segment};

use super::floor::{Floors, Station};

/// Rounding must not part floor lines that are just the gap apart.
const REACH: f64 = JUNCTION_GAP + 1e-9;

/// A laneway meets itself only across a loop at least this long.
const LEAST_LOOP: f64 = 4.0;

/// Pairs of stations that are one junction: one for each end that meets a laneway, and one for each crossing.
pub(super) fn find(floors: &Floors) -> Vec<[Station; 2]> {
    let mut by_pair: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mut meeting in end_meetings(floors) {
        meeting.sort_by(|a, b| a.floor.cmp(&b.floor).then(a.distance.total_cmp(&b.distance)));
        by_pair.entry(meeting.map(|station| station.floor)).or_default().push(meeting);
    }
    // Around a junction many short segments are close. Joining them all would bypass a fan there.
    for crossing in crossings(floors) {
        let known = by_pair.entry(crossing.map(|station| station.floor)).or_default();
        if !known.iter().any(|&meeting| stay_close(floors, meeting, crossing)) {
            known.push(crossing);
        }
    }
    by_pair.into_values().flatten().collect()
}

fn is_apart([a, b]: [Station; 2]) -> bool {
    a.floor != b.floor || (a.distance - b.distance).abs() >= LEAST_LOOP
}

fn end_meetings(floors: &Floors) -> Vec<[Station; 2]> {
    let ends = floors.all.iter().enumerate();
    let ends =
        ends.flat_map(|(floor, line)| [0.0, line.length()].map(|distance| Station { floor, distance }));
    let mut meetings = Vec::new();
    for end in ends {
        let point = floors.point(end);
        let mut nearest = BTreeMap::new();
        for (floor, _, segment) in floors.near(Bounds::around([point]).grown(REACH)) {
            let along = segment.along(point).clamp(0.0, segment.length);
            let (gap, other) =
                (segment.point(along).distance(point), Station { floor, distance: segment.start + along });
            if gap <= REACH
                && is_apart([end, other])
                && nearest.get(&floor).is_none_or(|&(least, _)| gap < least)
            {
                nearest.insert(floor, (gap, other));
            }
        }
        meetings.extend(nearest.into_values().map(|(_, other)| [end, other]));
    }
    meetings
}

/// Every close pair of segments, the closest first.
fn crossings(floors: &Floors) -> impl Iterator<Item = [Station; 2]> {
    let mut found = Vec::new();
    for (floor, line) in floors.all.iter().enumerate() {
        for (index, segment) in line.segments.iter().enumerate() {
            let near = floors.near(segment.line_bounds().grown(REACH));
            for (other_floor, _, other) in near.filter(|&(f, i, _)| (f, i) > (floor, index + 1)) {
                let [along, other_along] = closest_places(segment, other);
                let gap = segment.point(along).distance(other.point(other_along));
                let crossing = [
                    Station { floor, distance: segment.start + along },
                    Station { floor: other_floor, distance: other.start + other_along },
                ];
                if gap <= REACH && is_apart(crossing) {
                    found.push((gap, crossing));
                }
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, crossing)| crossing)
}

/// How far along each of two segments they are closest.
fn closest_places(a: &Segment, b: &Segment) -> [f64; 2] {
    let (offset, cosine) = (b.ends[0] - a.ends[0], a.direction.dot(b.direction));
    let skew = 1.0 - cosine * cosine;
    let on_lines = if skew > 1e-12 { offset.dot(a.direction - b.direction * cosine) / skew } else { 0.0 };
    let on_b = b.along(a.point(on_lines)).clamp(0.0, b.length);
    [a.along(b.point(on_b)).clamp(0.0, a.length), on_b]
}

/// Whether two floor lines stay close all the way from one meeting to another.
fn stay_close(floors: &Floors, from: [Station; 2], to: [Station; 2]) -> bool {
    [0.5, 0.25, 0.75].into_iter().all(|share| {
        let [a, b] = [0, 1].map(|side| {
            let distance = from[side].distance + (to[side].distance - from[side].distance) * share;
            floors.point(Station { distance, ..from[side] })
        });
        a.distance(b) <= 1.5 * JUNCTION_GAP
    })
}
