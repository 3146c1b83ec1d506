//! Laneways' floor lines, measured along their length and indexed in space.

use adit_mesher::structure::{Bounds, BoxTree, CrossSection, Laneway, Profile, Scene, Segment, StructureId};
use glam::DVec3;

/// How far outside a laneway's profile a point still counts as in it, in metres.
const MARGIN: f64 = 0.25;

pub(super) struct Floor<'a> {
    pub id: &'a StructureId,
    pub laneway: &'a Laneway,
    /// Without those of no length.
    pub segments: Vec<Segment>,
}

/// A place on a floor line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Station {
    pub floor: usize,
    pub distance: f64,
}

pub(super) struct Floors<'a> {
    pub all: Vec<Floor<'a>>,
    /// The box around all that each segment encloses.
    index: BoxTree,
    /// For each leaf of the index, its floor and its number in that.
    leaves: Vec<(usize, usize)>,
}

impl Floor<'_> {
    pub fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |last| last.start + last.length)
    }

    pub fn section(&self, distance: f64) -> CrossSection {
        let segment = &self.segments[self.segment_at(distance)];
        segment.section(distance - segment.start)
    }

    /// The integral of perimeter / area³ between two distances, by Simpson's rule.
    pub fn shape_factor(&self, from: f64, to: f64) -> f64 {
        const PANELS: u32 = 8;
        let of_segment = |segment: &Segment| {
            let (low, high) = ((from - segment.start).max(0.0), (to - segment.start).min(segment.length));
            let width = (high - low).max(0.0) / f64::from(PANELS);
            let at = |panel: f64| {
                let section = segment.section(low + width * panel);
                section.perimeter() / section.area().powi(3)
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
            Some(Floor { id: built.id(), laneway, segments: laneway.segments().collect() })
        });
        let all: Vec<_> = floors.filter(|floor| !floor.segments.is_empty()).collect();
        let leaves =
            all.iter().enumerate().flat_map(|(i, floor)| (0..floor.segments.len()).map(move |j| (i, j)));
        let segments = all.iter().flat_map(|floor| &floor.segments);
        let boxes = segments.map(|segment| segment.line_bounds().grown(segment.radius() + MARGIN));
        Self { index: BoxTree::new((0..).zip(boxes)), leaves: leaves.collect(), all }
    }

    /// The segments whose surroundings overlap `bounds`, as (floor, index in it, segment), in order.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = (usize, usize, &Segment)> {
        let mut found: Vec<_> =
            self.index.overlapping(bounds).map(|leaf| self.leaves[leaf as usize]).collect();
        found.sort_unstable();
        found.into_iter().map(|(floor, index)| (floor, index, &self.all[floor].segments[index]))
    }

    /// The station of the laneway that `point` is inside, of those that pass `admit`; the nearest of several.
    pub fn locate(&self, point: DVec3, admit: impl Fn(usize) -> bool) -> Option<Station> {
        let near = self.near(Bounds::around([point])).filter(|(floor, ..)| admit(*floor));
        let inside = near.filter_map(|(floor, index, segment)| {
            let along = segment.along(point);
            let (section, within) = (segment.section(along), along.clamp(0.0, segment.length));
            // Beyond an inner node lies the outside of a bend, which is hollow too.
            let is_last = index + 1 == self.all[floor].segments.len();
            let is_past_an_end = (along < 0.0 && index == 0) || (along > segment.length && is_last);
            let overhang = if is_past_an_end { MARGIN } else { section.width() };
            let (offset, [left, right]) = (point - segment.point(along), section.widths());
            let is_in_profile = match (segment.axes(), section.profile()) {
                (Some([across, up]), _) => {
                    (-left - MARGIN..=right + MARGIN).contains(&offset.dot(across))
                        && (-MARGIN..=section.height() + MARGIN).contains(&offset.dot(up))
                }
                (None, Profile::Round) => offset.reject_from(segment.direction).length() <= right + MARGIN,
                (None, _) => offset.length() <= segment.radius() + MARGIN,
            };
            let station = Station { floor, distance: segment.start + within };
            (is_in_profile && (along - within).abs() <= overhang).then_some((offset.length(), station))
        });
        inside.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, station)| station)
    }

    pub fn point(&self, station: Station) -> DVec3 {
        let floor = &self.all[station.floor];
        let segment = &floor.segments[floor.segment_at(station.distance)];
        segment.point(station.distance - segment.start)
    }
}
