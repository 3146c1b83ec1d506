//! The ways between cells that a stopping closes.
//!
//! The rule is that of a free wall, in `barrier`. But a stopping may lie at any slope, and it reaches
//! behind the lining, to all the cells that its laneway clears.

use adit_world::{Barrier, CellBox, ChunkPos, ClosedWays};
use glam::{DVec2, DVec3, IVec3, dvec2, dvec3, ivec3};

use super::component::{Opening, Wall};
use super::mesh::LEAF_THICKNESS;
use crate::structure::bounds::Bounds;
use crate::structure::door::Door;

/// More than rounding moves a point, anywhere in the world.
const SLACK: f64 = 1e-6;
/// No line from a cell of a chunk to the next cell is further than this from the chunk's middle.
const CHUNK_RADIUS: f64 = 29.0;

pub(super) struct Seal {
    wall: Wall,
    /// A centre on the surface is outside, unless the wall is nothing but a surface.
    half_thickness: f64,
    bounds: CellBox,
    is_opaque: bool,
}

impl Seal {
    pub fn new(wall: &Wall, is_opaque: bool) -> Self {
        let half_thickness = (wall.thickness / 2.0 - SLACK).max(SLACK);
        let bounds = wall.fit().into_iter().flat_map(|fit| &fit.seal);
        // Each corner of the seal is where a bound meets the next.
        let corners = bounds.clone().zip(bounds.cycle().skip(1)).flat_map(|(a, b)| {
            let corner =
                (a.outward.perp() * b.reach - b.outward.perp() * a.reach) / a.outward.perp_dot(b.outward);
            [-half_thickness, half_thickness].map(|z| wall.to_world(corner.extend(z)))
        });
        let around = Bounds::around(corners).grown(1.0);
        let bounds = CellBox::new(around.min().floor().as_ivec3(), around.max().floor().as_ivec3());
        Self { wall: wall.clone(), half_thickness, bounds, is_opaque }
    }

    fn centre(&self, cell: IVec3) -> DVec3 {
        self.wall.to_local(cell.as_dvec3() + 0.5)
    }

    fn is_solid(&self, openings: &[&Opening], point: DVec3) -> bool {
        let at = point.truncate();
        let mut bounds = self.wall.fit().into_iter().flat_map(|fit| &fit.seal);
        if point.z.abs() > self.half_thickness || bounds.any(|bound| bound.outward.dot(at) > bound.reach) {
            return false;
        }
        // What lies behind the lining is open where an opening reaches the lining.
        let size = dvec2(self.wall.length, self.wall.height);
        let at = (at + SLACK).min(size - SLACK).max(DVec2::ZERO);
        let mut is_open = false;
        for opening in openings {
            if (opening.left..opening.right).contains(&at.x) && (opening.bottom..opening.top).contains(&at.y)
            {
                if opening.door == Some(Door::Closed) && point.z.abs() <= LEAF_THICKNESS / 2.0 {
                    return true;
                }
                is_open = true;
            }
        }
        !is_open
    }
}

impl Barrier for Seal {
    fn bounds(&self) -> CellBox {
        self.bounds
    }

    fn close_ways(&self, pos: ChunkPos, ways: &mut ClosedWays) {
        let Some(cells) = self.bounds.intersection(pos.cells()) else { return };
        let middle = self.centre(pos.cells().min() + adit_world::CHUNK_SIZE / 2);
        if middle.z.abs() > self.half_thickness + CHUNK_RADIUS {
            return;
        }
        let is_near = |opening: &&Opening| {
            let [low, high] = self.wall.clip(opening);
            middle.distance(middle.clamp(low.extend(middle.z), high.extend(middle.z))) < 2.0 * CHUNK_RADIUS
        };
        let openings: Vec<_> = self.wall.openings.iter().filter(is_near).collect();
        for y in cells.min().y..=cells.max().y {
            for z in cells.min().z..=cells.max().z {
                for x in cells.min().x..=cells.max().x {
                    let cell = ivec3(x, y, z);
                    let here = self.centre(cell);
                    if here.z.abs() > self.half_thickness + 1.0 {
                        continue;
                    }
                    if self.is_solid(&openings, here) {
                        ways.fill(cell);
                        continue;
                    }
                    for (axis, step) in IVec3::AXES.into_iter().enumerate() {
                        let next = self.centre(cell + step);
                        if here.z.min(next.z) > 0.0 || here.z.max(next.z) < 0.0 || here.z == next.z {
                            continue;
                        }
                        let met = here.lerp(next, here.z / (here.z - next.z));
                        if self.is_solid(&openings, dvec3(met.x, met.y, 0.0))
                            && !self.is_solid(&openings, next)
                        {
                            ways.close_face(cell, axis);
                        }
                    }
                }
            }
        }
    }

    fn is_opaque(&self) -> bool {
        self.is_opaque
    }
}
