//! Throws the rock that a blast has taken out of the world.

use adit_world::glam::{DVec3, IVec3};
use adit_world::{CellBox, ChunkPos, Result, World};

use super::flight::GRAVITY;
use super::{Crater, Launch, Motion};
use crate::systems::dynamics::cause::Cause;
use crate::systems::dynamics::passing::is_porous;
use crate::systems::dynamics::wakes::by_chunk;

/// A blast may not bring the bodies in flight above this. The largest one throws 1.1 million.
pub(in crate::systems::dynamics) const MAX_BODIES: u64 = 1 << 21;

/// Debris is thrown fast enough to rise this many metres above the crater's centre from its bottom.
const RISE: f64 = 4.0;
const MAX_SPEED: f64 = 32.0;

/// The shares of that speed that point away from the centre, which is mostly sideways, and at random.
const SPREAD: DVec3 = DVec3::new(0.65, 0.1, 0.65);
const SCATTER: f64 = 0.25;

/// A body for each cell of the crater that is solid in `before` and not in `after`.
pub(in crate::systems::dynamics) fn debris(
    before: &World,
    after: &World,
    crater: Crater,
    cause: Cause,
) -> Result<Vec<Launch>> {
    let speed = (2.0 * GRAVITY * (crater.radius + RISE)).sqrt().min(MAX_SPEED);
    let push = 0.7 * free_face(after, crater) + 0.25 * DVec3::Y;
    // A torch or a fence is no cubic metre of rubble.
    let is_solid =
        |block| after.registry().block(block).is_solid() && !is_porous(after.registry().block(block));
    let mut launches = Vec::new();
    for (pos, part) in by_chunk(crater.region()?.bounds()).filter(|(pos, _)| after.is_touched(*pos)) {
        let (was, now) = (before.chunk(pos)?, after.chunk(pos)?);
        for cell in part.cells().filter(|cell| is_solid(was.get(*cell)) && !is_solid(now.get(*cell))) {
            let outward = (cell.as_dvec3() + 0.5 - crater.centre) / crater.radius.max(1.0);
            let velocity = speed * (push + outward * SPREAD + SCATTER * jitter(cell));
            let velocity = velocity.clamp_length_max(Motion::MAX_SPEED - 1.0);
            launches.push(Launch { block: was.get(cell), cell, velocity, crater: Some(crater), cause });
        }
    }
    Ok(launches)
}

/// The direction in which the crater is open, or zero: rock is thrown up from the ground, and out of a
/// tunnel's face.
fn free_face(world: &World, crater: Crater) -> DVec3 {
    let mut world = world.clone();
    let directions =
        CellBox::from(IVec3::ZERO).grown(2).cells().filter_map(|step| step.as_dvec3().try_normalize());
    let open = directions.filter(|direction| {
        let cell = (crater.centre + *direction * (crater.radius + 1.0)).floor().as_ivec3();
        let block = world.load(ChunkPos::containing(cell)).map(|chunk| chunk.get(cell));
        block.is_ok_and(|block| !world.registry().block(block).is_solid())
    });
    // In the open the directions cancel, and what is left of them is rounding.
    let sum = open.sum::<DVec3>();
    sum / sum.length().max(1.0)
}

/// A vector with parts between -1 and 1 that depends on the cell alone. The mixer is SplitMix64's.
fn jitter(cell: IVec3) -> DVec3 {
    let hash = cell.to_array().into_iter().fold(0_u64, |hash, axis| {
        let mixed = (hash ^ axis as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    });
    DVec3::from([0, 16, 32].map(|shift| f64::from((hash >> shift) as i16) / 32768.0))
}
