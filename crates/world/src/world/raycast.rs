//! Rays through the grid, cell by cell (Amanatides and Woo, 1987).

use glam::{DVec3, IVec3};

use super::World;
use crate::{Block, BlockId, Chunk, ChunkPos, Error, Result};

/// The block that a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// Its cell.
    pub cell: IVec3,
    /// Its id.
    pub block: BlockId,
    /// The outward normal of the face through which the ray came; `None` if it began inside.
    pub normal: Option<IVec3>,
    /// Metres from the ray's origin.
    pub distance: f64,
}

impl World {
    /// The longest ray, in metres.
    pub const MAX_RAY_LENGTH: f64 = 250_000.0;

    /// The first block within `max` metres that `stops` the ray. A shaped block is met at its
    /// [outline](crate::Form::outline). Any other counts as a full cube, and a ray cannot slip between two
    /// that share an edge. `direction` may have any length.
    ///
    /// # Errors
    /// For a zero direction, a negative `max` or one over [`Self::MAX_RAY_LENGTH`], or an origin
    /// beyond ±2^30 on any axis.
    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max: f64,
        stops: impl Fn(&Block) -> bool,
    ) -> Result<Option<RayHit>> {
        // Scaled first, so that no length is too small or too large to square.
        let Some(direction) = (direction / direction.abs().max_element()).try_normalize() else {
            return Err(Error::Invalid(format!("the direction {:?} points nowhere", direction.to_array())));
        };
        if max.is_nan() || max < 0.0 {
            return Err(Error::Invalid(format!("a ray's length must be 0 or more, not {max}")));
        }
        Error::check_limit("metres of ray", max.ceil() as u64, Self::MAX_RAY_LENGTH as u64)?;
        if !origin.abs().cmple(DVec3::splat(f64::from(1 << 30))).all() {
            return Err(Error::OutOfRange(origin));
        }

        let step = IVec3::select(direction.cmpgt(DVec3::ZERO), IVec3::ONE, IVec3::NEG_ONE);
        let mut hit = RayHit { cell: origin.floor().as_ivec3(), block: 0, normal: None, distance: 0.0 };
        let (mut pos, mut chunk) = (None, Chunk::default());
        while hit.distance <= max {
            let here = ChunkPos::containing(hit.cell);
            if pos.replace(here) != Some(here) {
                chunk = self.chunk(here)?;
            }
            hit.block = chunk.get(hit.cell);
            let block = self.registry.block(hit.block);
            if stops(block) {
                if !block.is_shaped() {
                    return Ok(Some(hit));
                }
                let boxes = self.form_of(block, hit.cell).outline().into_iter();
                let entries = boxes.filter_map(|it| enter(it.corners(hit.cell), origin, direction));
                if let Some((distance, normal)) = entries.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    return Ok((distance <= max).then_some(RayHit { distance, normal, ..hit }));
                }
            }
            // Measured from the origin at every step, so that no error builds up.
            let exits = ((hit.cell + step.max(IVec3::ZERO)).as_dvec3() - origin) / direction;
            let exits = DVec3::select(direction.cmpeq(DVec3::ZERO), DVec3::INFINITY, exits.abs());
            let axis = exits.min_position();
            hit.cell[axis] += step[axis];
            hit.normal = Some(IVec3::AXES[axis] * -step[axis]);
            hit.distance = exits[axis];
        }
        Ok(None)
    }
}

/// How far a ray goes before it is in a box, and the normal of the face that it comes through, if it does.
fn enter([min, max]: [DVec3; 2], origin: DVec3, direction: DVec3) -> Option<(f64, Option<IVec3>)> {
    let (mut near, mut far, mut normal) = (0.0, f64::INFINITY, None);
    for axis in 0..3 {
        if direction[axis] == 0.0 {
            // As for cells, a box has its lower faces and not its upper ones.
            if !(min[axis]..max[axis]).contains(&origin[axis]) {
                return None;
            }
            continue;
        }
        let [to_min, to_max] = [min, max].map(|corner| (corner[axis] - origin[axis]) / direction[axis]);
        if to_min.min(to_max) >= near {
            near = to_min.min(to_max).abs();
            normal = Some(IVec3::AXES[axis] * -direction[axis].signum() as i32);
        }
        far = far.min(to_min.max(to_max));
    }
    (near <= far && far > 0.0).then_some((near, normal))
}
