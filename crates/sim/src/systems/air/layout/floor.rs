//! Laneways' floor lines, measured along their length and indexed in space.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use adit_mesher::structure::{Bounds, BoxTree, CrossSection, Laneway, Scene, Segment, StructureId};
use glam::{DVec2, DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::stopping::Stopping;

/// Half a cell, less what carving takes for a graze.
const HALF_CELL: f64 = 0.5 - 1e-6;

/// A laneway. It is cut into slices of a metre, but for the last, which takes up the odd length.
pub(in crate::systems::air) struct Floor {
    pub id: StructureId,
    pub laneway: Laneway,
    /// Without those of no length.
    pub segments: Vec<Segment>,
    /// The unit vectors right and up across each.
    axes: Vec<[DVec3; 2]>,
    /// The way that another laneway leads on from each end.
    pub beyond: [Option<DVec3>; 2],
    pub stoppings: Vec<Stopping>,
    /// In order.
    pub twins: Vec<Twin>,
    /// The m² that ducts and pipes take of each slice that has any.
    pub taken: BTreeMap<usize, f64>,
}

/// A place on a floor line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::systems::air) struct Station {
    pub floor: usize,
    pub distance: f64,
}

/// A part of a laneway whose middle lies inside an earlier one, its host.
#[derive(Clone, Copy, Debug)]
pub(in crate::systems::air) struct Twin {
    pub ends: [f64; 2],
    pub host: usize,
    /// The distances along the host of its two ends.
    pub host_ends: [f64; 2],
}

/// Where a point, or the cell round it, lies in a laneway.
#[derive(Clone, Copy, Debug)]
pub(in crate::systems::air) struct Seat {
    /// Metres along the laneway.
    pub distance: f64,
    /// Metres from the middle of the section there.
    pub offset: f64,
    /// Whether the point itself is within the smooth profile.
    pub is_inner: bool,
    /// The share of the cell's width that is between the walls.
    width: f64,
    /// The floor and the roof, in metres over the cell's bottom.
    span: [f64; 2],
}

#[derive(Default)]
pub(in crate::systems::air) struct Floors {
    /// The widest first, so that of two in one place the wider is the airway.
    pub all: Vec<Floor>,
    pub by_id: FxHashMap<StructureId, usize>,
    /// The box around all that each segment encloses.
    index: BoxTree,
    /// For each leaf of the index, its floor and its number in that.
    leaves: Vec<(usize, usize)>,
}

impl Twin {
    pub fn holds(&self, distance: f64) -> bool {
        (self.ends[0] - 1e-6..=self.ends[1] + 1e-6).contains(&distance)
    }

    pub fn on_host(&self, distance: f64) -> Station {
        Station { floor: self.host, distance: map(distance, self.ends, self.host_ends) }
    }

    pub fn on_guest(&self, host_distance: f64) -> f64 {
        map(host_distance, self.host_ends, self.ends)
    }

    /// -1 if the host runs the other way.
    pub fn sign(&self) -> f64 {
        (self.host_ends[1] - self.host_ends[0]).signum()
    }
}

fn map(value: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    to[0] + (to[1] - to[0]) * ((value - from[0]) / (from[1] - from[0])).clamp(0.0, 1.0)
}

impl Seat {
    /// About how much of the cell is within the profile and over `water` metres of water.
    pub fn room(&self, water: f64) -> f64 {
        self.width * (self.span[1].min(1.0) - self.span[0].max(water)).max(0.0)
    }
}

impl Floor {
    fn new(id: &StructureId, laneway: &Laneway) -> Option<Self> {
        let segments: Vec<_> = laneway.segments().collect();
        // As in carving, a shaft keeps the sides of the segment before it.
        let first = segments.first()?.direction.cross(DVec3::Y);
        let first = if first.length() > 1e-9 { first.normalize() } else { DVec3::Z };
        let mut level_right = segments.iter().find_map(Segment::axes).map_or(first, |[right, _]| right);
        let mut axes = Vec::new();
        for segment in &segments {
            level_right = segment.axes().map_or(level_right, |[right, _]| right);
            let right = level_right.reject_from_normalized(segment.direction).normalize();
            axes.push([right, right.cross(segment.direction)]);
        }
        Some(Self {
            id: id.clone(),
            laneway: laneway.clone(),
            segments,
            axes,
            beyond: [None; 2],
            stoppings: Vec::new(),
            twins: Vec::new(),
            taken: BTreeMap::new(),
        })
    }

    pub fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |last| last.start + last.length)
    }

    /// The distance of its first (0) or last (1) node.
    pub fn end(&self, end: usize) -> f64 {
        [0.0, self.length()][end]
    }

    /// The way into it from its first (0) or last (1) node.
    pub fn inward(&self, end: usize) -> DVec3 {
        self.direction(self.end(end)) * [1.0, -1.0][end]
    }

    pub fn slices(&self) -> usize {
        (self.length().round() as usize).max(1)
    }

    pub fn slice_at(&self, distance: f64) -> usize {
        (distance as usize).min(self.slices() - 1)
    }

    /// The distances at which a slice starts and ends.
    pub fn slice_ends(&self, slice: usize) -> [f64; 2] {
        [slice as f64, if slice + 1 == self.slices() { self.length() } else { slice as f64 + 1.0 }]
    }

    pub fn slice_middle(&self, slice: usize) -> f64 {
        let [from, to] = self.slice_ends(slice);
        from.midpoint(to)
    }

    pub fn section(&self, distance: f64) -> CrossSection {
        let segment = self.segment(distance);
        segment.section(distance - segment.start)
    }

    pub fn direction(&self, distance: f64) -> DVec3 {
        self.segment(distance).direction
    }

    /// The middle of the section.
    pub fn centre(&self, distance: f64) -> DVec3 {
        let index = self.segment_at(distance);
        let (segment, [right, up]) = (&self.segments[index], self.axes[index]);
        let middle = middle_of(&self.section(distance));
        segment.point(distance - segment.start) + right * middle.x + up * middle.y
    }

    /// Two places that are less far apart along it than this are one, even where it turns back on itself.
    pub fn neighbourhood(&self, distance: f64) -> f64 {
        4.0 + 2.0 * self.segment(distance).radius()
    }

    /// The integral of perimeter / area³ between two distances, by Simpson's rule.
    pub fn shape_factor(&self, from: f64, to: f64) -> f64 {
        let of_segment = |segment: &Segment| {
            let panels = if segment.sections[0] == segment.sections[1] { 1 } else { 8 };
            let (low, high) = ((from - segment.start).max(0.0), (to - segment.start).min(segment.length));
            let width = (high - low).max(0.0) / f64::from(panels);
            let at = |panel: f64| {
                let section = segment.section(low + width * panel);
                section.perimeter() / section.area().powi(3)
            };
            (0..panels)
                .map(f64::from)
                .map(|i| width * (at(i) + 4.0 * at(i + 0.5) + at(i + 1.0)) / 6.0)
                .sum::<f64>()
        };
        self.segments[self.segments_between(from, to)].iter().map(of_segment).sum()
    }

    pub fn segment(&self, distance: f64) -> &Segment {
        &self.segments[self.segment_at(distance)]
    }

    pub fn segments_between(&self, from: f64, to: f64) -> RangeInclusive<usize> {
        self.segment_at(from)..=self.segment_at(to)
    }

    fn segment_at(&self, distance: f64) -> usize {
        self.segments.partition_point(|segment| segment.start <= distance).saturating_sub(1)
    }

    /// The seat of `cell` in a segment. Every cell that the segment carves has one, and few others do.
    pub fn seat_of_cell(&self, index: usize, cell: IVec3) -> Option<Seat> {
        self.seat(index, cell.as_dvec3() + 0.5, |axis| HALF_CELL * axis.abs().element_sum())
    }

    /// `reach` says how far the thing at `point` extends along a unit vector.
    pub fn seat(&self, index: usize, point: DVec3, reach: impl Fn(DVec3) -> f64) -> Option<Seat> {
        let (segment, [right, up]) = (&self.segments[index], self.axes[index]);
        let along = segment.along(point);
        let within = along.clamp(0.0, segment.length);
        let overhang = (along - within).abs();
        let mut is_between_ends = overhang == 0.0;
        if overhang > 0.0 {
            // Past a node, the outside of a bend is hollow as far as the mitre.
            let end = usize::from(along > 0.0);
            let outward = segment.direction * [-1.0, 1.0][end];
            let onward = match end {
                0 => index.checked_sub(1).map(|before| -self.segments[before].direction),
                _ => self.segments.get(index + 1).map(|next| next.direction),
            };
            let is_in_corner = onward.or(self.beyond[end]).is_some_and(|onward| {
                let mitre = (outward + onward).normalize_or_zero();
                overhang <= segment.radius() && (point - segment.ends[end]).dot(mitre) <= reach(mitre)
            });
            if overhang > reach(outward) && !is_in_corner {
                return None;
            }
            is_between_ends = is_in_corner;
        }
        let section = segment.section(within);
        let offset = point - segment.point(within);
        let (x, y, [left, right_wall]) = (offset.dot(right), offset.dot(up), section.widths());
        // A laneway that tapers is larger at one side of a cell than at its middle.
        let [first, last] = segment.sections;
        let taper = ((first.width() - last.width()).abs() + (first.height() - last.height()).abs())
            * (reach(segment.direction) / segment.length).min(1.0);
        let (reach_x, reach_y) = (reach(right) + taper, reach(up) + taper);
        if x < -left - reach_x || x > right_wall + reach_x {
            return None;
        }
        let [lowest, highest] = section.span(section.crown().x.clamp(x - reach_x, x + reach_x));
        if y < lowest - reach_y || y > highest + reach_y {
            return None;
        }
        let span = section.span(x.clamp(-left, right_wall));
        Some(Seat {
            distance: segment.start + within,
            offset: (DVec2::new(x, y) - middle_of(&section)).extend(overhang).length(),
            is_inner: is_between_ends
                && (-left..=right_wall).contains(&x)
                && (span[0]..=span[1]).contains(&y),
            width: ((x + 0.5).min(right_wall) - (x - 0.5).max(-left)).max(0.0),
            span: span.map(|height| height - y + 0.5),
        })
    }

    /// The distance at which the air in a cell joins the laneway's: the middle of its slice, but on its
    /// own side of any wall.
    pub fn tap_of(&self, cell: IVec3, seat: &Seat) -> f64 {
        let middle = self.slice_middle(self.slice_at(seat.distance));
        self.stoppings.iter().fold(middle, |distance, wall| wall.keep_side(cell.as_dvec3() + 0.5, distance))
    }

    /// How many walls stand before `distance`.
    pub fn walls_before(&self, distance: f64) -> usize {
        self.stoppings.iter().filter(|wall| wall.distance < distance).count()
    }
}

fn middle_of(section: &CrossSection) -> DVec2 {
    section.crown() - DVec2::Y * section.height() / 2.0
}

impl Floors {
    pub fn new(scene: &Scene) -> Self {
        let floors =
            scene.iter().filter_map(|built| Floor::new(built.id(), built.structure().shape.as_laneway()?));
        let mut all: Vec<_> = floors.collect();
        all.sort_by_cached_key(|floor| {
            let mean_area = floor.laneway.volume() / floor.length();
            (-(mean_area * 100.0).round() as i64, floor.laneway.fan.is_none())
        });
        let by_id = all.iter().enumerate().map(|(index, floor)| (floor.id.clone(), index)).collect();
        let leaves =
            all.iter().enumerate().flat_map(|(i, floor)| (0..floor.segments.len()).map(move |j| (i, j)));
        let segments = all.iter().flat_map(|floor| &floor.segments);
        let boxes = segments.map(|segment| segment.line_bounds().grown(segment.radius() + 1.0));
        Self { index: BoxTree::new((0..).zip(boxes)), leaves: leaves.collect(), by_id, all }
    }

    /// The segments whose surroundings overlap `bounds`, as (floor, index in it, segment), in order.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = (usize, usize, &Segment)> {
        let mut found: Vec<_> =
            self.index.overlapping(bounds).map(|leaf| self.leaves[leaf as usize]).collect();
        found.sort_unstable();
        found.into_iter().map(|(floor, index)| (floor, index, &self.all[floor].segments[index]))
    }

    /// The station of the laneway that `point` is within `margin` metres of; the nearest of several.
    pub fn locate(&self, point: DVec3, margin: f64) -> Option<Station> {
        let seats = self
            .near(Bounds::around([point]))
            .filter_map(|(floor, index, _)| Some((floor, self.all[floor].seat(index, point, |_| margin)?)));
        let (floor, seat) = seats.min_by(|a, b| a.1.offset.total_cmp(&b.1.offset))?;
        Some(Station { floor, distance: seat.distance })
    }

    /// The seat of `cell` in each laneway that holds it, and in each pass of one that crosses itself.
    pub fn seats_of(&self, cell: IVec3) -> Vec<(usize, Seat)> {
        let mut seats: Vec<(usize, Seat)> = Vec::new();
        for (floor, index, _) in self.near(Bounds::around([cell.as_dvec3() + 0.5])) {
            let line = &self.all[floor];
            let Some(seat) = line.seat_of_cell(index, cell) else { continue };
            match seats.last_mut() {
                Some((known_floor, known))
                    if *known_floor == floor
                        && seat.distance - known.distance < line.neighbourhood(seat.distance) =>
                {
                    if seat.offset < known.offset {
                        *known = seat;
                    }
                }
                _ => seats.push((floor, seat)),
            }
        }
        seats
    }

    pub fn point(&self, station: Station) -> DVec3 {
        let segment = self.all[station.floor].segment(station.distance);
        segment.point(station.distance - segment.start)
    }

    /// The station of the airway that `station` is a part of, and -1 if that runs the other way.
    pub fn resolve(&self, mut station: Station) -> (Station, f64) {
        let mut sign = 1.0;
        while let Some(twin) = self.all[station.floor].twins.iter().find(|twin| twin.holds(station.distance))
        {
            station = twin.on_host(station.distance);
            sign *= twin.sign();
        }
        (station, sign)
    }
}
