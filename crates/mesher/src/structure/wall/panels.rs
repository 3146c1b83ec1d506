//! The face of a wall as rectangles that do not overlap.
//!
//! A sweep from left to right cuts the face only where an opening starts or ends, so the number of
//! rectangles follows the outline. Their upright sides hold the corners of their neighbours as
//! extra points, which leaves no T-junctions.

use glam::{DVec2, dvec2};

use super::component::{Opening, Wall};
use crate::structure::check;
use crate::structure::error::Result;
use crate::structure::limits::MAX_VERTICES;

/// About how many vertices a panel has, with its back and its reveals.
const VERTICES_PER_PANEL: usize = 24;

/// A range of rows: indices into the sorted heights of all edges.
type Span = [usize; 2];

/// One upright side of a panel.
pub(super) struct Side {
    pub x: f64,
    /// The heights of its points, rising; two or more.
    pub heights: Vec<f64>,
    /// The stretches that no other panel touches.
    pub exposed: Vec<[f64; 2]>,
}

pub(in crate::structure) struct Panels {
    /// The left and right side of each rectangle.
    pub(super) sides: Vec<[Side; 2]>,
}

impl Wall {
    /// The lower left and upper right corner of the part of `opening` that lies on the wall.
    pub(super) fn clip(&self, opening: &Opening) -> [DVec2; 2] {
        [dvec2(opening.left, opening.bottom), dvec2(opening.right, opening.top)]
            .map(|corner| corner.clamp(DVec2::ZERO, dvec2(self.length, self.height)))
    }
}

/// The sorted places of all edges along one axis, from 0 to the wall's size.
struct Grid(Vec<f64>);

impl Grid {
    /// Edges that an f32 vertex could not tell apart become one.
    fn new(edges: impl Iterator<Item = f64>, size: f64, tolerance: f64) -> Self {
        let mut lines: Vec<_> = edges.filter(|&edge| edge < size - tolerance).chain([0.0]).collect();
        lines.sort_by(f64::total_cmp);
        lines.dedup_by(|edge, kept| *edge - *kept <= tolerance);
        lines.push(size);
        Self(lines)
    }

    fn nearest(&self, edge: f64) -> usize {
        let above = self.0.partition_point(|&line| line < edge).clamp(1, self.0.len() - 1);
        if edge - self.0[above - 1] < self.0[above] - edge { above - 1 } else { above }
    }
}

impl Panels {
    pub fn new(wall: &Wall) -> Result<Self> {
        let clipped: Vec<_> = wall.openings.iter().map(|opening| wall.clip(opening)).collect();
        let tolerance = (1e-6 * wall.length.max(wall.height)).max(2e-5);
        let columns = Grid::new(clipped.iter().flatten().map(|corner| corner.x), wall.length, tolerance);
        let rows = Grid::new(clipped.iter().flatten().map(|corner| corner.y), wall.height, tolerance);
        let snap = |hole: &[DVec2; 2]| (hole.map(|c| rows.nearest(c.y)), hole.map(|c| columns.nearest(c.x)));
        let mut holes: Vec<_> = clipped.iter().map(snap).filter(|(rows, _)| rows[0] < rows[1]).collect();
        holes.sort_unstable();

        let mut sides = Vec::new();
        let mut growing: Vec<(Span, Option<Side>)> = Vec::new();
        for (column, &x) in columns.0.iter().enumerate() {
            let here = holes.iter().filter(|(_, [left, right])| (*left..*right).contains(&column));
            let is_last = column == columns.0.len() - 1;
            let solid =
                if is_last { Vec::new() } else { gaps(here.map(|hole| hole.0), [0, rows.0.len() - 1]) };
            let before: Vec<Span> = growing.iter().map(|panel| panel.0).collect();
            let mut next: Vec<_> = solid.iter().map(|&span| (span, None)).collect();
            for (span, left) in growing {
                match solid.binary_search(&span) {
                    Ok(same) => next[same].1 = left,
                    Err(_) => sides.extend(left.map(|left| [left, Side::new(x, span, &solid, &rows)])),
                }
            }
            for (span, left) in &mut next {
                left.get_or_insert_with(|| Side::new(x, *span, &before, &rows));
            }
            growing = next;
            check::at_most("vertices", sides.len() * VERTICES_PER_PANEL, MAX_VERTICES)?;
        }
        Ok(Self { sides })
    }

    pub fn area(&self) -> f64 {
        let height = |side: &Side| side.heights[side.heights.len() - 1] - side.heights[0];
        self.sides.iter().fold(0.0, |area, [left, right]| area + (right.x - left.x) * height(left))
    }
}

impl Side {
    /// The side over `span` at `x`, where the sorted spans `across` are solid on the other side of it.
    fn new(x: f64, span: Span, across: &[Span], rows: &Grid) -> Self {
        let first = across.partition_point(|other| other[1] <= span[0]);
        let touching = across[first..].iter().copied().take_while(|other| other[0] < span[1]);
        let corners = touching.clone().flatten().filter(|&row| span[0] < row && row < span[1]);
        let heights = [span[0]].into_iter().chain(corners).chain([span[1]]).map(|row| rows.0[row]).collect();
        let exposed = gaps(touching, span).into_iter().map(|gap| gap.map(|row| rows.0[row])).collect();
        Self { x, heights, exposed }
    }
}

/// What is left of `whole` without `spans`, which are sorted by their start and may overlap.
fn gaps(spans: impl Iterator<Item = Span>, whole: Span) -> Vec<Span> {
    let (mut gaps, mut reached) = (Vec::new(), whole[0]);
    for [start, end] in spans.chain([[whole[1]; 2]]) {
        if start > reached {
            gaps.push([reached, start]);
        }
        reached = reached.max(end);
    }
    gaps
}
