//! Where structures stop water and loose rock.

use adit_mesher::structure::{Bounds, Kind, KindMask, Scene};
use adit_world::glam::{DVec3, IVec3, dvec3};
use adit_world::{ChunkPos, ClosedWays, Traffic, World};
use rustc_hash::FxHashMap;

/// Half the width of the part of a block that can rest on a pipe, in metres.
const HALF_FOOTPRINT: f64 = 0.45;

/// What the barriers of one world close, remembered chunk by chunk.
#[derive(Default)]
pub(super) struct Walls(FxHashMap<ChunkPos, ClosedWays>);

impl Walls {
    /// Whether the centre of `cell` is inside a wall.
    #[inline]
    pub fn fill(&mut self, world: &World, cell: IVec3) -> bool {
        world.has_barriers() && self.at(world, cell).is_filled(cell)
    }

    /// Whether a wall stops a move from `cell` to a neighbour. What is inside one may leave it.
    #[inline]
    pub fn stop(&mut self, world: &World, cell: IVec3, step: IVec3) -> bool {
        if !world.has_barriers() {
            return false;
        }
        let (lower, axis) = (cell.min(cell + step), step.abs().max_position());
        self.at(world, lower).is_face_closed(lower, axis) || self.fill(world, cell + step)
    }

    /// Whether a block in `cell` rests on a wall, or on a duct or pipe whose top is between its centre
    /// and that of the cell below.
    #[inline]
    pub fn hold(&mut self, world: &World, structures: &Scene, cell: IVec3) -> bool {
        if structures.is_empty() {
            return false;
        }
        let (centre, half) = (cell.as_dvec3() + 0.5, dvec3(HALF_FOOTPRINT, 0.001, HALF_FOOTPRINT));
        let tubes = KindMask::ALL.without(Kind::Laneway).without(Kind::Wall);
        self.stop(world, cell, IVec3::NEG_Y)
            || structures.sweep(Bounds::new(centre - half, centre + half), DVec3::NEG_Y, tubes).is_some()
    }

    fn at(&mut self, world: &World, cell: IVec3) -> &ClosedWays {
        self.0
            .entry(ChunkPos::containing(cell))
            .or_insert_with_key(|&pos| world.barrier_ways(pos, Traffic::Matter))
    }
}
