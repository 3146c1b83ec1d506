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

    /// The first cell within `max` metres whose block `stops` the ray. Every block counts as a full
    /// cube, and a ray cannot slip between two that share an edge. `direction` may have any length.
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
            if stops(self.registry.block(hit.block)) {
                return Ok(Some(hit));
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
