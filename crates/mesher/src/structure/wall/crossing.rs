//! Where a wall stands across a laneway, and how much of it the wall closes.

use glam::{DVec3, dvec3};

use super::component::{Opening, Wall};
use crate::structure::bounds::Bounds;
use crate::structure::door::Door;
use crate::structure::laneway::{CrossSection, Segment};
use crate::structure::limits::MIN_SIZE;

/// A wall nearer than this (the cosine of about 73 degrees) to lying along a laneway does not cross it.
const LEAST_SQUARENESS: f64 = 0.3;
/// Upright strips in which a section is measured. More end at every edge, so only curves are approximated.
const STRIPS: u32 = 64;

/// A wall across a segment of a laneway. Areas are in m², in the plane of the wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// Metres from the segment's first end.
    pub along: f64,
    /// Whether the wall stands on a node, so that it crosses what meets the segment there too.
    pub is_on_node: bool,
    /// The laneway's section.
    pub section_area: f64,
    /// What the wall and its closed doors cover of that; more than 0.
    pub covered_area: f64,
    /// Whether a closed door lies in the section.
    pub has_closed_door: bool,
}

impl Wall {
    /// The box around the middle of its thickness.
    pub fn sheet_bounds(&self) -> Bounds {
        Bounds::around(self.rim().iter().map(|point| self.to_world(point.extend(0.0))))
    }

    /// How it stands across `segment`, if it covers any of its section. In a shaft only a stopping does.
    pub fn crossing(&self, segment: &Segment) -> Option<Crossing> {
        if let Some(crossing) = self.own_crossing(segment) {
            return Some(crossing).filter(|crossing| crossing.covered_area > 0.0);
        }
        let [right, up] = segment.axes().filter(|_| self.up() == DVec3::Y)?;
        let squareness = segment.direction.dot(self.normal());
        let along = -self.to_local(segment.ends[0]).z / squareness;
        let slack = self.thickness / 2.0 + 1e-6;
        if squareness.abs() < LEAST_SQUARENESS || !(-slack..=segment.length + slack).contains(&along) {
            return None;
        }
        let right_on_wall = right - segment.direction * (right.dot(self.normal()) / squareness);
        let cut = Cut {
            section: segment.section(along),
            foot: self.to_local(segment.point(along)),
            across: right_on_wall.dot(self.direction()),
            tilt: right_on_wall.y,
            rise: 1.0 / up.y,
        };
        Some(self.measure(&cut, segment, along)).filter(|crossing| crossing.covered_area > 0.0)
    }

    /// A stopping's crossing, if `segment` is the one that it was fitted to.
    fn own_crossing(&self, segment: &Segment) -> Option<Crossing> {
        let along = self.fit().and(self.across.as_ref())?.at - segment.start;
        let section = segment.section(along);
        let rise = 1.0 / segment.direction.dot(self.normal()).abs();
        let foot = dvec3(section.widths()[0], -section.bottom() * rise, 0.0);
        let is_own = (-MIN_SIZE..=segment.length + MIN_SIZE).contains(&along)
            && self.to_world(foot).distance(segment.point(along)) < MIN_SIZE;
        is_own.then(|| self.measure(&Cut { section, foot, across: 1.0, tilt: 0.0, rise }, segment, along))
    }

    fn measure(&self, cut: &Cut, segment: &Segment, along: f64) -> Crossing {
        let slack = self.thickness / 2.0 + 1e-6;
        let mut crossing = Crossing {
            along: along.clamp(0.0, segment.length),
            is_on_node: along <= slack || along >= segment.length - slack,
            section_area: 0.0,
            covered_area: 0.0,
            has_closed_door: false,
        };
        let [low, high] = cut.sides();
        let even = (0..=STRIPS).map(|i| low + (high - low) * f64::from(i) / f64::from(STRIPS));
        let edges = self.openings.iter().flat_map(|opening| [opening.left, opening.right]);
        let edges = edges.chain([0.0, self.length]).filter(|edge| (low..high).contains(edge));
        let mut borders: Vec<_> = even.chain(edges).collect();
        borders.sort_by(f64::total_cmp);
        let mut openings: Vec<&Opening> = self.openings.iter().collect();
        openings.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));

        for &[from, to] in borders.array_windows() {
            let x = from.midpoint(to);
            let [floor, roof] = cut.span(x);
            crossing.section_area += (to - from) * (roof - floor);
            if !(0.0..=self.length).contains(&x) {
                continue;
            }
            let (mut y, top) = (floor.max(0.0), roof.min(self.height));
            for opening in openings.iter().filter(|opening| opening.left < x && x < opening.right) {
                if opening.door == Some(Door::Closed) {
                    crossing.has_closed_door |= opening.bottom < roof && opening.top > floor;
                } else {
                    crossing.covered_area += (to - from) * (opening.bottom.min(top) - y).max(0.0);
                    y = y.max(opening.top);
                }
            }
            crossing.covered_area += (to - from) * (top - y).max(0.0);
        }
        crossing
    }
}

/// A laneway's section where the wall's plane cuts it, in the wall's own coordinates.
struct Cut {
    section: CrossSection,
    foot: DVec3,
    /// How far x and y go for each metre to the laneway's right, and y for each metre up in it.
    across: f64,
    tilt: f64,
    rise: f64,
}

impl Cut {
    fn sides(&self) -> [f64; 2] {
        let [left, right] = self.section.widths();
        let [a, b] = [-left, right].map(|offset| self.foot.x + offset * self.across);
        [a.min(b), a.max(b)]
    }

    /// The floor and the roof at `x`.
    fn span(&self, x: f64) -> [f64; 2] {
        let offset = (x - self.foot.x) / self.across;
        self.section.span(offset).map(|y| self.foot.y + offset * self.tilt + y * self.rise)
    }
}
