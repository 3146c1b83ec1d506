//! The face of a stopping: the panels of a rectangle round it, cut to its profile.

use glam::{DVec2, dvec2};

use super::component::{Opening, Wall};
use super::fit::{Bound, Fit};
use super::panels::{Panels, Side};
use crate::structure::error::Result;

/// Metres by which the rectangle is larger than the profile: more than a cell's diagonal.
const MARGIN: f64 = 2.0;
/// A corner this near to a bound lies on it.
const ON_BOUND: f64 = 1e-7;
/// Corners lie on a grid of this many lines a metre.
const GRID: f64 = 1e10;

/// A corner of a convex piece, and whether the edge from it to the next is one of the whole face.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: DVec2,
    pub is_exposed: bool,
}

/// Convex pieces, anticlockwise from the front.
pub(super) struct Plate(pub Vec<Vec<Corner>>);

impl Plate {
    /// What fills the profile.
    pub fn in_profile(wall: &Wall, fit: &Fit) -> Result<Self> {
        let next = fit.profile.iter().cycle().skip(1);
        let bound = |(&from, &to): (&DVec2, &DVec2)| {
            let outward = (from - to).perp().normalize();
            Bound { outward, reach: outward.dot(from) }
        };
        Self::within(wall, &fit.profile.iter().zip(next).map(bound).collect::<Vec<_>>())
    }

    pub fn within(wall: &Wall, bounds: &[Bound]) -> Result<Self> {
        let shifted = |opening: &Opening| {
            let [low, high] = wall.clip(opening).map(|corner| corner + MARGIN);
            Opening::new(low.x, high.x, low.y, high.y)
        };
        let around = Wall {
            length: wall.length + 2.0 * MARGIN,
            height: wall.height + 2.0 * MARGIN,
            openings: wall.openings.iter().map(shifted).collect(),
            ..Wall::new(wall.origin)
        };
        let panels = Panels::new(&around)?;
        let pieces = panels.sides.iter().map(|panel| bounds.iter().fold(corners(panel), cut));
        let mut pieces: Vec<_> = pieces.filter(|piece| area(piece) > ON_BOUND).collect();
        // Two pieces may round the point at which their common edge is cut differently.
        for corner in pieces.iter_mut().flatten() {
            corner.at = (corner.at * GRID).round() / GRID + 0.0;
        }
        Ok(Self(pieces))
    }

    pub fn area(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, piece| sum + area(piece))
    }
}

/// Each corner with the next.
pub(super) fn edges(piece: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    piece.iter().copied().zip(piece.iter().copied().cycle().skip(1))
}

fn area(piece: &[Corner]) -> f64 {
    edges(piece).map(|(from, to)| from.at.perp_dot(to.at)).sum::<f64>() / 2.0
}

/// Up the right side and down the left.
fn corners([left, right]: &[Side; 2]) -> Vec<Corner> {
    let mut corners = Vec::new();
    for (side, is_rising) in [(right, true), (left, false)] {
        let mut heights = side.heights.clone();
        heights.dedup();
        if !is_rising {
            heights.reverse();
        }
        for (i, &y) in heights.iter().enumerate() {
            let is_exposed = heights.get(i + 1).is_none_or(|&next| {
                side.exposed.iter().any(|&[low, high]| (low..high).contains(&y.midpoint(next)))
            });
            corners.push(Corner { at: dvec2(side.x, y) - MARGIN, is_exposed });
        }
    }
    corners
}

/// The part of a convex piece within `bound` (Sutherland and Hodgman).
fn cut(piece: Vec<Corner>, bound: &Bound) -> Vec<Corner> {
    let beyond = |corner: Corner| {
        let distance = bound.outward.dot(corner.at) - bound.reach;
        if distance.abs() < ON_BOUND { 0.0 } else { distance }
    };
    let mut kept = Vec::new();
    for (from, to) in edges(&piece) {
        let (start, end) = (beyond(from), beyond(to));
        if start <= 0.0 {
            kept.push(Corner { is_exposed: from.is_exposed || start == 0.0 && end > 0.0, ..from });
        }
        if start * end < 0.0 {
            let at = from.at.lerp(to.at, start / (start - end));
            kept.push(Corner { at, is_exposed: from.is_exposed || start < 0.0 });
        }
    }
    kept
}
