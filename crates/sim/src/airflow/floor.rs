//! Laneways' floor lines, measured along their length and indexed in space.

use adit_mesher::structure::{Bounds, Laneway, LanewayNode, Scene, StructureId};
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// How far outside a laneway's profile a point still counts as in it, in metres.
const MARGIN: f64 = 0.25;

pub(super) struct Floor<'a> {
    pub id: &'a StructureId,
    pub laneway: &'a Laneway,
    /// Without those of no length.
    pub segments: Vec<Segment>,
}

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub ends: [LanewayNode; 2],
    /// Metres along the floor line to its first end.
    pub start: f64,
    pub length: f64,
    pub direction: DVec3,
}

/// A place on a floor line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Station {
    pub floor: usize,
    pub distance: f64,
}

pub(super) struct Floors<'a> {
    pub all: Vec<Floor<'a>>,
    index: RTree<IndexedSegment>,
}

/// The box around all that a segment encloses, with its floor and its index in that.
type IndexedSegment = GeomWithData<Rectangle<[f64; 3]>, (usize, usize)>;

impl Segment {
    /// The profile `along` metres from its first end.
    pub fn profile(&self, along: f64) -> LanewayNode {
        let ([a, b], share) = (self.ends, (along / self.length).clamp(0.0, 1.0));
        let mix = |a: f64, b: f64| a + (b - a) * share;
        let ([left, right], [next_left, next_right]) = (a.widths(), b.widths());
        LanewayNode::new(
            a.at.lerp(b.at, share),
            mix(left, next_left),
            mix(right, next_right),
            mix(a.height, b.height),
        )
    }

    /// Metres along it to the point nearest to `point`, not clamped to its ends.
    pub fn along(&self, point: DVec3) -> f64 {
        (point - self.ends[0].at).dot(self.direction)
    }

    /// Right and up across it; `None` in a shaft.
    pub fn frame(&self) -> Option<[DVec3; 2]> {
        let right = Some(self.direction.cross(DVec3::Y)).filter(|right| right.length() > 0.087)?.normalize();
        Some([right, right.cross(self.direction)])
    }

    pub fn floor_bounds(&self) -> Bounds {
        Bounds::new(self.ends[0].at, self.ends[1].at)
    }

    fn reach(&self) -> f64 {
        self.ends.iter().map(|node| node.width().hypot(node.crown_height())).fold(0.0, f64::max) + MARGIN
    }
}

impl Floor<'_> {
    pub fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |last| last.start + last.length)
    }

    pub fn profile(&self, distance: f64) -> LanewayNode {
        let segment = &self.segments[self.segment_at(distance)];
        segment.profile(distance - segment.start)
    }

    /// The integral of perimeter / area³ between two distances, by Simpson's rule.
    pub fn shape_factor(&self, from: f64, to: f64) -> f64 {
        const PANELS: u32 = 8;
        let of_segment = |segment: &Segment| {
            let (low, high) = ((from - segment.start).max(0.0), (to - segment.start).min(segment.length));
            let width = (high - low).max(0.0) / f64::from(PANELS);
            let at = |panel: f64| {
                let profile = segment.profile(low + width * panel);
                profile.perimeter() / profile.section_area().powi(3)
            };
            (0..PANELS)
                .map(f64::from)
                .map(|i| width * (at(i) + 4.0 * at(i + 0.5) + at(i + 1.0)) / 6.0)
                .sum::<f64>()
        };
        self.segments[self.segment_at(from)..=self.segment_at(to)].iter().map(of_segment).sum()
    }

    fn segment_at(&self, distance: f64) -> usize {
        self.segments.partition_point(|segment| segment.start <= distance).saturating_sub(1)
    }
}

impl<'a> Floors<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let floors = scene.iter().filter_map(|built| {
            let laneway = built.structure().shape.as_laneway()?;
            let mut start = 0.0;
            let segments = laneway.nodes.array_windows().filter_map(|&ends: &[LanewayNode; 2]| {
                let (direction, length) = (ends[1].at - ends[0].at).normalize_and_length();
                let segment = (length > 1e-9).then_some(Segment { ends, start, length, direction })?;
                start += length;
                Some(segment)
            });
            Some(Floor { id: built.id(), laneway, segments: segments.collect() })
        });
        let all: Vec<_> = floors.filter(|floor| !floor.segments.is_empty()).collect();
        let entries = all.iter().enumerate().flat_map(|(floor, Floor { segments, .. })| {
            segments.iter().enumerate().map(move |(index, segment)| {
                GeomWithData::new(
                    envelope(segment.floor_bounds().grown(segment.reach())).into(),
                    (floor, index),
                )
            })
        });
        Self { index: RTree::bulk_load(entries.collect()), all }
    }

    /// The segments whose surroundings overlap `bounds`, as (floor, index in it, segment), in order.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = (usize, usize, &Segment)> {
        let mut found: Vec<_> =
            self.index.locate_in_envelope_intersecting(envelope(bounds)).map(|e| e.data).collect();
        found.sort_unstable();
        found.into_iter().map(|(floor, index)| (floor, index, &self.all[floor].segments[index]))
    }

    /// The station of the laneway that `point` is inside, of those that pass `admit`; the nearest of several.
    pub fn locate(&self, point: DVec3, admit: impl Fn(usize) -> bool) -> Option<Station> {
        let near = self.near(Bounds::around([point])).filter(|(floor, ..)| admit(*floor));
        let inside = near.filter_map(|(floor, index, segment)| {
            let along = segment.along(point);
            let (profile, within) = (segment.profile(along), along.clamp(0.0, segment.length));
            // Beyond an inner node lies the outside of a bend, which is hollow too.
            let is_last = index + 1 == self.all[floor].segments.len();
            let is_past_an_end = (along < 0.0 && index == 0) || (along > segment.length && is_last);
            let overhang = if is_past_an_end { MARGIN } else { profile.width() };
            let (offset, [left, right]) = (point - profile.at, profile.widths());
            let is_in_profile = segment.frame().map_or(offset.length() <= segment.reach(), |[across, up]| {
                (-left - MARGIN..=right + MARGIN).contains(&offset.dot(across))
                    && (-MARGIN..=profile.crown_height() + MARGIN).contains(&offset.dot(up))
            });
            let station = Station { floor, distance: segment.start + within };
            (is_in_profile && (along - within).abs() <= overhang).then_some((offset.length(), station))
        });
        inside.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, station)| station)
    }

    pub fn point(&self, station: Station) -> DVec3 {
        self.all[station.floor].profile(station.distance).at
    }
}

fn envelope(bounds: Bounds) -> AABB<[f64; 3]> {
    AABB::from_corners(bounds.min().to_array(), bounds.max().to_array())
}
