//! How far the sea may run. Natural caves have no end, so a flood in them needs one.

use adit_world::blocks::water_level;
use adit_world::glam::IVec3;
use adit_world::{CellBox, ChunkPos, World};
use rustc_hash::FxHashMap;

use crate::systems::dynamics::cells::Cells;

/// The sea floods chunks up to this many from one in which something was dug or built.
const RANGE_CHUNKS: u16 = 3;

/// What comparing a chunk with its terrain costs, in reads of a cell.
const COMPARISON_WORK: u64 = 10_000;

/// The answers follow from the blocks alone, so a flood has the same end after a save.
#[derive(Debug, Default)]
pub(super) struct SeaRange {
    is_worked: FxHashMap<ChunkPos, bool>,
    is_in_range: FxHashMap<ChunkPos, bool>,
}

impl SeaRange {
    pub fn contains(&mut self, cell: IVec3, cells: &mut Cells) -> bool {
        let pos = ChunkPos::containing(cell);
        if let Some(&known) = self.is_in_range.get(&pos) {
            return known;
        }
        let around = CellBox::from(IVec3::ZERO).grown(RANGE_CHUNKS).cells().map(|step| pos.offset(step));
        let is_in_range = std::iter::once(pos).chain(around).any(|other| self.is_worked(other, cells));
        self.is_in_range.insert(pos, is_in_range);
        is_in_range
    }

    pub fn note_edit(&mut self, pos: ChunkPos) {
        if self.is_worked.remove(&pos).is_some() {
            self.is_in_range.clear();
        }
    }

    fn is_worked(&mut self, pos: ChunkPos, cells: &mut Cells) -> bool {
        *self.is_worked.entry(pos).or_insert_with(|| {
            if !cells.world().is_touched(pos) {
                return false;
            }
            cells.work += COMPARISON_WORK;
            differs_by_more_than_water(cells.world(), pos)
        })
    }
}

fn differs_by_more_than_water(world: &World, pos: ChunkPos) -> bool {
    let Ok(chunk) = world.chunk(pos) else { return false };
    let (now, generated) = (chunk.to_cells(), world.terrain().generate(pos).to_cells());
    let is_flooded = |now, generated| water_level(now) > 0 && !world.registry().block(generated).is_solid();
    now.iter().zip(generated.iter()).any(|(&now, &generated)| now != generated && !is_flooded(now, generated))
}
