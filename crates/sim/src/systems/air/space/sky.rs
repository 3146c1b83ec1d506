//! How far down the sky reaches. Unlike light's, it ends at glass and water, and goes through leaves.

use std::collections::BTreeSet;

use adit_world::{CHUNK_SIZE, CellBox, ChunkPos, Opacity, Result, Shape, Traffic, World};
use glam::{IVec2, IVec3};

const SIDE: usize = CHUNK_SIZE as usize;

/// The height of the highest roof over each square metre of a column of chunks, by z and x.
#[derive(PartialEq)]
pub(super) struct Roofs([[i32; SIDE]; SIDE]);

impl Default for Roofs {
    fn default() -> Self {
        Self([[i32::MIN; SIDE]; SIDE])
    }
}

impl Roofs {
    pub fn of(world: &mut World, column: IVec2) -> Result<Self> {
        let mut roofs = Self::default();
        let ground_level = ChunkPos::new(column.x, 0, column.y);
        if !ground_level.is_in_world() {
            return Ok(roofs);
        }
        let (plan, all) = (ground_level.cells(), CellBox::WORLD);
        let cells = CellBox::new(plan.min().with_y(all.min().y), plan.max().with_y(all.max().y));
        let mut pending = BTreeSet::from_iter(world.touched_chunks(cells));
        if let Some((low, high)) = world.terrain().height_range(column.x, column.y) {
            pending.extend(CellBox::new(plan.min().with_y(low - 1), plan.max().with_y(high)).chunks());
        }
        let mut roofless = [u32::MAX; SIDE];
        while let Some(pos) = pending.pop_last().filter(|_| roofless != [0; SIDE]) {
            if !pos.is_in_world() {
                continue;
            }
            let covers = world.load(pos)?.clone().mask(|id| {
                let block = world.registry().block(id);
                block.shape() == Shape::Liquid
                    || (Traffic::Matter.is_stopped_by(block) && block.opacity() != Opacity::CutOut)
            });
            let ways = world.closed_ways(pos, Traffic::Matter)?;
            for (row, &blocks) in covers.rows().iter().enumerate().rev() {
                let z = row % SIDE;
                let mut found = (blocks | ways.faces(1).map_or(0, |faces| faces.rows()[row])) & roofless[z];
                roofless[z] &= !found;
                while found != 0 {
                    roofs.0[z][found.trailing_zeros() as usize] = pos.origin().y + (row / SIDE) as i32;
                    found &= found - 1;
                }
            }
            // A shaft may end on a chunk that is as generated.
            if world.is_touched(pos) {
                pending.insert(pos.offset(IVec3::NEG_Y));
            }
        }
        Ok(roofs)
    }

    pub fn at(&self, place: IVec2) -> i32 {
        let local = place & (CHUNK_SIZE - 1);
        self.0[local.y as usize][local.x as usize]
    }
}
