//! Where laneways are open to the sky and to dug space.

use std::collections::BTreeMap;

use glam::DVec3;

use super::laneways::has_automatic_losses;
use super::{ATMOSPHERE, Builder, Reach, TAP_SNAP};
use crate::systems::air::layout::Station;
use crate::systems::air::losses;
use crate::systems::air::solver::Branch;
use crate::systems::air::space::{Mouth, Spot, ZoneId};

/// Faces that are no further apart than this along a laneway are one opening, in metres.
const GAP: f64 = 2.01;
/// An opening of this share of the section or more is no neck.
const FULL: f64 = 0.9;
/// A laneway stands free in a stope where this share of its perimeter is open.
const FREE: f64 = 0.4;

/// A mouth with its distance along the laneway, and the zone outside unless that is the open air.
#[derive(Clone, Copy)]
struct Face {
    distance: f64,
    zone: Option<ZoneId>,
    mouth: Mouth,
}

/// Neighbouring faces to the open air or to one cavity, in order along the laneway.
type Opening = Vec<Face>;

impl Builder<'_> {
    pub(super) fn add_openings(&mut self) {
        for floor in 0..self.lanes.len() {
            let line = &self.layout.floors.all[floor];
            for end in (0..2).filter(|&end| line.laneway.portal.is_some_and(|portal| portal[end])) {
                self.tap(Station { floor, distance: line.end(end) }, ATMOSPHERE, TAP_SNAP);
            }
            for opening in self.openings(floor) {
                match opening[0].zone {
                    None => self.open_to_sky(floor, &opening),
                    Some(_) => self.open_to_cavity(floor, &opening),
                }
            }
        }
    }

    /// Those to the open air come first. Pockets are linked to what they open on at once.
    fn openings(&mut self, floor: usize) -> Vec<Opening> {
        let floors = &self.layout.floors;
        let line = &floors.all[floor];
        let mut faces = Vec::new();
        for survey in self.space.surveys[floor].clone() {
            for &mouth in &survey.mouths {
                let zone = (!mouth.is_open_air).then(|| self.space.zone(mouth.outside));
                let Spot::Along(distance) = mouth.spot else {
                    self.link(floor, mouth.spot, &[Face { distance: 0.0, zone, mouth }], 1.0, [1.5; 2]);
                    continue;
                };
                // The host of a twin has the same faces.
                let twin = line.twins.iter().find(|twin| twin.holds(distance));
                if twin
                    .is_none_or(|twin| floors.seats_of(mouth.inside).iter().all(|seat| seat.0 != twin.host))
                {
                    faces.push(Face { distance, zone, mouth });
                }
            }
        }
        let cavity = |face: &Face| face.zone.map(|(cavity, _)| cavity);
        faces.sort_by(|a, b| cavity(a).cmp(&cavity(b)).then(a.distance.total_cmp(&b.distance)));
        let are_near = |a: &Face, b: &Face| cavity(a) == cavity(b) && b.distance - a.distance <= GAP;
        let room = |face: &Face| self.lanes[floor].room(line, face.distance);
        let mut openings: Vec<Opening> = Vec::new();
        for run in faces.chunk_by(|a, b| {
            a.distance == b.distance && cavity(a) == cavity(b) || are_near(a, b) && room(a) == room(b)
        }) {
            match openings.last_mut() {
                // A wall parts two openings, unless both are so wide that the air goes round it freely.
                Some(last)
                    if are_near(&last[last.len() - 1], &run[0])
                        && self.is_full(floor, last)
                        && self.is_full(floor, run) =>
                {
                    last.extend(run);
                }
                _ => openings.push(run.to_vec()),
            }
        }
        openings
    }

    fn is_full(&self, floor: usize, opening: &[Face]) -> bool {
        opening.len() as f64 >= FULL * self.layout.floors.all[floor].section(opening[0].distance).area()
    }

    /// The distances of an opening's first and last face, and whether each is at that end of the laneway.
    fn extent(&self, floor: usize, opening: &[Face]) -> ([f64; 2], [bool; 2]) {
        let (line, lane) = (&self.layout.floors.all[floor], &self.lanes[floor]);
        let extent = [opening[0].distance, opening[opening.len() - 1].distance];
        let is_at_end = |end: usize| {
            (extent[end] - line.end(end)).abs() <= 1.0
                && lane.room(line, extent[end]) == lane.room(line, line.end(end))
        };
        (extent, [0, 1].map(is_at_end))
    }

    fn open_to_sky(&mut self, floor: usize, opening: &[Face]) {
        let line = &self.layout.floors.all[floor];
        let (extent, at_end) = self.extent(floor, opening);
        let is_shut = |end: usize| line.laneway.portal.is_some_and(|portal| !portal[end]);
        let ends: Vec<_> = (0..2).filter(|&end| at_end[end]).collect();
        match ends[..] {
            [end] if is_shut(end) => {}
            _ if !self.is_full(floor, opening) => self.link_opening(floor, opening, ends.first().copied()),
            [] => {
                for distance in extent {
                    self.tap(Station { floor, distance }, ATMOSPHERE, TAP_SNAP);
                }
            }
            [end] => {
                self.shorten(floor, end, extent[1 - end]);
                self.tap(Station { floor, distance: extent[1 - end] }, ATMOSPHERE, TAP_SNAP);
            }
            // It lies wholly in the open, and is taken for the tube that it was drawn as.
            _ => {
                for end in (0..2).filter(|&end| !is_shut(end)) {
                    self.tap(Station { floor, distance: line.end(end) }, ATMOSPHERE, TAP_SNAP);
                }
            }
        }
    }

    fn open_to_cavity(&mut self, floor: usize, opening: &[Face]) {
        let line = &self.layout.floors.all[floor];
        let ([from, to], at_end) = self.extent(floor, opening);
        let along_sides = opening.iter().filter(|face| face.distance > 0.0 && face.distance < line.length());
        let stands_free = along_sides.count() as f64 >= FREE * line.section(from).perimeter() * (to - from);
        let end = (0..2).find(|&end| at_end[end] && !at_end[1 - end] && (stands_free || to - from <= 1.0));
        if let Some(end) = end {
            self.shorten(floor, end, [to, from][end]);
        }
        self.link_opening(floor, opening, end);
    }

    /// Has the enclosed part of a laneway end at `distance`, unless next to nothing would be left.
    pub(super) fn shorten(&mut self, floor: usize, end: usize, distance: f64) {
        let [start, finish] = self.lanes[floor].enclosed;
        let shorter = if end == 0 { [start.max(distance), finish] } else { [start, finish.min(distance)] };
        if shorter[1] - shorter[0] >= 0.5 {
            self.lanes[floor].enclosed = shorter;
        }
    }

    /// Adds the branches through an opening, at an `end` of the laneway or in its side.
    fn link_opening(&mut self, floor: usize, opening: &[Face], end: Option<usize>) {
        let line = &self.layout.floors.all[floor];
        let faces = opening.len() as f64;
        let inner = end.map(|end| [opening[opening.len() - 1].distance, opening[0].distance][end]);
        // Air that turns through the side of a laneway keeps none of its speed.
        let inside = inner.map_or(f64::INFINITY, |distance| line.section(distance).area());
        let width = |face: &Face| match face.zone {
            Some((cavity, zone)) => self.space.cavities[cavity].zones[zone].width,
            None => f64::INFINITY,
        };
        let (area, outside) = (faces.min(inside), opening.iter().map(width).fold(faces, f64::max));
        let through = |from, to| losses::step(from, area) + losses::step(area, to);
        let factors = match area >= FULL * inside && !has_automatic_losses(line) {
            true => [0.0; 2],
            false => [through(inside, outside), through(outside, inside)],
        };
        let mut groups: BTreeMap<_, Vec<Face>> = BTreeMap::new();
        for face in opening {
            groups.entry((inner.unwrap_or(face.distance).to_bits(), face.zone)).or_default().push(*face);
        }
        for ((distance, _), group) in groups {
            let area = area * group.len() as f64 / faces;
            // Without any loss nothing would share the air out among the faces.
            self.link(
                floor,
                Spot::Along(f64::from_bits(distance)),
                &group,
                area,
                factors.map(|x| x.max(1e-3)),
            );
        }
    }

    /// Adds a branch of `area` m² out through `faces`, which have one zone.
    fn link(&mut self, floor: usize, spot: Spot, faces: &[Face], area: f64, factors: [f64; 2]) {
        let inside = self.junction_at_spot(floor, spot, 0.0);
        let outside = faces[0].zone.map_or(ATMOSPHERE, |zone| self.junction_at_zone(zone));
        let resistance = factors.map(|factor| losses::resistance(factor, area, self.density));
        let branch = self.opening(Branch::new(inside, outside, resistance), area);
        let mut ends = [DVec3::splat(0.5); 2];
        for Face { mouth, .. } in faces {
            ends[0] += mouth.inside.as_dvec3() / faces.len() as f64;
            ends[1] += mouth.outside.as_dvec3() / faces.len() as f64;
        }
        self.network.reaches.push(Reach { ends, area, branch });
    }
}
