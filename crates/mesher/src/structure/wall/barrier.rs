//! The ways between cells that a wall closes.
//!
//! A cell whose centre lies in the wall is filled. Between two other cells, the face is closed if the line
//! between their centres meets the wall. An opening holds its left and lower edge but not the other two,
//! so one that is a metre square lets exactly one line through, wherever it is.

use std::sync::Arc;

use adit_world::{Barrier, CHUNK_SIZE, CellBox, ChunkPos, ClosedWays};
use glam::{DVec2, DVec3, IVec3, Vec3Swizzles, dvec2, ivec3};

use super::component::{Opening, Wall};
use super::mesh::LEAF_THICKNESS;
use super::seal::Seal;
use crate::structure::door::Door;
use crate::structure::limits::MIN_SIZE;

/// More than rounding moves a point, anywhere in the world.
const SLACK: f64 = 1e-6;
/// No line from a cell of a chunk to the next cell is further than this from the chunk's middle, seen from above.
const CHUNK_RADIUS: f64 = 24.0;

impl Wall {
    /// What it puts between cells, as it stands.
    pub(in crate::structure) fn barrier(&self, is_opaque: bool) -> Arc<dyn Barrier> {
        match self.fit() {
            Some(_) => Arc::new(Seal::new(self, is_opaque)),
            None => Arc::new(WallBarrier::new(self, is_opaque)),
        }
    }
}

struct WallBarrier {
    origin: DVec3,
    /// The wall's direction and its normal, seen from above.
    axes: [DVec2; 2],
    length: f64,
    height: f64,
    half_thickness: f64,
    /// The lowest first. One that reaches the wall's far end or its top goes on for ever.
    openings: Vec<Opening>,
    is_opaque: bool,
}

/// From the lowest to the highest height, over the wall's origin.
type Span = [f64; 2];

impl WallBarrier {
    fn new(wall: &Wall, is_opaque: bool) -> Self {
        let far_edge = |edge: f64, size: f64| if edge >= size { f64::INFINITY } else { edge - SLACK };
        let mut openings = wall.openings.clone();
        openings.retain(|opening| {
            let [low, high] = wall.clip(opening);
            low.cmplt(high).all()
        });
        for opening in &mut openings {
            opening.left -= SLACK;
            opening.bottom -= SLACK;
            opening.right = far_edge(opening.right, wall.length);
            opening.top = far_edge(opening.top, wall.height);
        }
        openings.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
        Self {
            origin: wall.origin,
            axes: [wall.direction().xz(), wall.normal().xz()],
            length: wall.length,
            height: wall.height,
            // A centre on the surface is outside, unless the wall is nothing but a surface.
            half_thickness: (wall.thickness / 2.0 - SLACK).max(SLACK),
            openings,
            is_opaque,
        }
    }

    /// The centre of a cell from above: x along the wall, and y out of its front.
    fn plan(&self, cell: IVec3) -> DVec2 {
        let offset = cell.xz().as_dvec2() + 0.5 - self.origin.xz();
        dvec2(offset.dot(self.axes[0]), offset.dot(self.axes[1]))
    }

    /// The point at which the line from `a` to `b`, as by [`Self::plan`], is deepest in the wall, if it meets
    /// the wall at all.
    fn deepest(&self, a: DVec2, b: DVec2) -> Option<DVec2> {
        let half = self.half_thickness;
        if a.y.min(b.y) > half || a.y.max(b.y) < -half {
            return None;
        }
        let at = |depth: f64| a.lerp(b, ((depth - a.y) / (b.y - a.y)).clamp(0.0, 1.0));
        let [first, middle, last] =
            if a.y == b.y { [a, a.midpoint(b), b] } else { [at(-half), at(0.0), at(half)] };
        let is_beside = first.x.max(last.x) < -SLACK || first.x.min(last.x) > self.length + SLACK;
        (!is_beside).then(|| middle.with_x(middle.x.clamp(0.0, self.length)))
    }

    /// The heights at which the wall, or a closed door, is solid over `point`. They may overlap.
    fn solid_spans(&self, openings: &[Opening], point: DVec2) -> Vec<Span> {
        let (mut spans, mut reached) = (Vec::new(), -SLACK);
        let top = self.height + SLACK;
        for opening in openings.iter().filter(|opening| (opening.left..opening.right).contains(&point.x)) {
            spans.push([reached, opening.bottom]);
            reached = reached.max(opening.top);
            if opening.door == Some(Door::Closed) && point.y.abs() <= LEAF_THICKNESS / 2.0 {
                spans.push([opening.bottom.max(-SLACK), opening.top.min(top)]);
            }
        }
        spans.push([reached, top]);
        spans.retain(|[low, high]| high - low > MIN_SIZE / 2.0);
        spans
    }

    /// Where the wall meets the lines from the column of `from` to that of `to`, which may be the same.
    /// Bits count layers up from `from`.
    fn crossing(&self, openings: &[Opening], from: IVec3, to: IVec3) -> Crossing {
        let mut crossing = Crossing::default();
        let Some(point) = self.deepest(self.plan(from), self.plan(to)) else { return crossing };
        let lowest_centre = f64::from(from.y) + 0.5 - self.origin.y;
        let layers = |first: f64, last: f64| {
            let below = |layer: f64| (1_u64 << layer.clamp(0.0, CHUNK_SIZE.into()) as u32) - 1;
            (below(last + 1.0) & !below(first)) as u32
        };
        for [low, high] in self.solid_spans(openings, point) {
            let (first, last) = ((low - lowest_centre).ceil(), (high - lowest_centre).floor());
            if first <= last {
                crossing.at_centres |= layers(first, last);
            } else {
                crossing.above_centres |= layers(last, last);
            }
        }
        crossing
    }
}

#[derive(Default)]
struct Crossing {
    /// The layers at whose centres the wall is solid.
    at_centres: u32,
    /// Those with a strip of wall between their centre and the next above.
    above_centres: u32,
}

impl Barrier for WallBarrier {
    fn bounds(&self) -> CellBox {
        let [along, out] = self.axes;
        let (start, end) = (self.origin.xz(), self.origin.xz() + along * self.length);
        let margin = out.abs() * self.half_thickness + SLACK;
        let (low, high) = (start.min(end) - margin, start.max(end) + margin);
        let low = DVec3::new(low.x, self.origin.y - SLACK, low.y);
        let high = DVec3::new(high.x, self.origin.y + self.height + SLACK, high.y);
        // The cells whose centres are the last before each.
        CellBox::new((low - 0.5 - SLACK).floor().as_ivec3(), (high - 0.5 + SLACK).floor().as_ivec3())
    }

    fn close_ways(&self, pos: ChunkPos, ways: &mut ClosedWays) {
        let middle = self.plan(pos.origin() + CHUNK_SIZE / 2);
        let Some(cells) = self.bounds().intersection(pos.cells()) else { return };
        if middle.y.abs() > self.half_thickness + CHUNK_RADIUS {
            return;
        }
        let bottom = f64::from(pos.origin().y) - self.origin.y;
        let mut openings = self.openings.clone();
        openings.retain(|opening| {
            let is_alongside =
                opening.left < middle.x + CHUNK_RADIUS && opening.right > middle.x - CHUNK_RADIUS;
            is_alongside && opening.bottom < bottom + f64::from(CHUNK_SIZE + 1) && opening.top > bottom - 1.0
        });

        for z in cells.min().z..=cells.max().z {
            for x in cells.min().x..=cells.max().x {
                let foot = ivec3(x, pos.origin().y, z);
                if self.plan(foot).y.abs() > self.half_thickness + 1.0 {
                    continue;
                }
                let own = self.crossing(&openings, foot, foot);
                let [east, south] = [foot + IVec3::X, foot + IVec3::Z].map(|next| {
                    let filled = own.at_centres | self.crossing(&openings, next, next).at_centres;
                    self.crossing(&openings, foot, next).at_centres & !filled
                });
                for cell in layers_over(foot, own.at_centres) {
                    ways.fill(cell);
                }
                for (axis, layers) in [east, own.above_centres, south].into_iter().enumerate() {
                    for cell in layers_over(foot, layers) {
                        ways.close_face(cell, axis);
                    }
                }
            }
        }
    }

    fn is_opaque(&self) -> bool {
        self.is_opaque
    }
}

/// The cells over `foot` whose bits are set in `layers`.
fn layers_over(foot: IVec3, layers: u32) -> impl Iterator<Item = IVec3> {
    let span = layers.trailing_zeros()..u32::BITS - layers.leading_zeros();
    span.filter(move |layer| layers >> layer & 1 != 0).map(move |layer| foot + IVec3::Y * layer as i32)
}
