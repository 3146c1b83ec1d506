//! Keeps redo from making or losing water, although it has flowed since the undo.

use adit_world::blocks::{self, water_level};
use adit_world::glam::IVec3;
use adit_world::{CellBox, Chunk, ChunkPos, World};

use super::displace::displace;
use crate::systems::dynamics::cells::{Cells, FEW_CELLS};
use crate::systems::dynamics::wakes::Wakes;

/// The most cells from which water that was built over looks for room.
const MAX_ORIGINS: usize = 1 << 16;

/// The eighths of poured water that `after` has more than `before`, where only `changes` differ.
pub(in crate::systems::dynamics) fn added(before: &World, after: &World, changes: &[CellBox]) -> i64 {
    let total = |world, cells: CellBox| {
        let chunk = poured_water(world, cells);
        match chunk.as_uniform() {
            Some(id) => i64::from(water_level(id)) * cells.volume() as i64,
            None => cells.cells().map(|cell| i64::from(water_level(chunk.get(cell)))).sum(),
        }
    };
    changes.iter().map(|cells| total(after, *cells) - total(before, *cells)).sum()
}

/// Brings the water added since `before` as near to `wanted` eighths as can be.
///
/// Water that had flowed into the rewritten cells is pushed aside, and water that would be new is left out.
pub(in crate::systems::dynamics) fn balance(
    before: &World,
    wanted: i64,
    cells: &mut Cells,
    wakes: &mut Wakes,
) {
    let (after, changes) = (cells.world().clone(), cells.world().changes());
    let mut added = added(before, &after, &changes);
    if added < wanted {
        let rewritten = differences(before, &after, &changes).filter(|(_, was, now)| now != was);
        let origins: Vec<_> = rewritten.map(|(cell, ..)| cell).take(MAX_ORIGINS).collect();
        if !origins.is_empty() {
            displace(&origins, (wanted - added) as u64, &[], cells, wakes);
        }
    }
    let mut restored = differences(before, &after, &changes).filter(|(_, was, now)| now > was);
    while added > wanted
        && let Some((cell, was, now)) = restored.next()
    {
        let excess = (added - wanted).min((now - was).into());
        cells.set(cell, blocks::water(now - excess as u8));
        added -= excess;
    }
}

/// Changed cells, the highest first in each column of chunks, with their levels before and after.
fn differences(before: &World, after: &World, changes: &[CellBox]) -> impl Iterator<Item = (IVec3, u8, u8)> {
    changes.iter().rev().flat_map(move |cells| {
        let (was, now) = (poured_water(before, *cells), poured_water(after, *cells));
        let is_alike = was.as_uniform().is_some() && was.as_uniform() == now.as_uniform();
        let flip = move |cell: IVec3| cell.with_y(cells.max().y - (cell.y - cells.min().y));
        let cells = (!is_alike).then(|| cells.cells().map(flip)).into_iter().flatten();
        cells.map(move |cell| (cell, water_level(was.get(cell)), water_level(now.get(cell))))
    })
}

/// The chunk around `cells`, or air if it is known to hold no poured water, as terrain never does.
fn poured_water(world: &World, cells: CellBox) -> Chunk {
    let pos = ChunkPos::containing(cells.min());
    let chunk = world.is_touched(pos).then(|| world.chunk(pos).ok()).flatten();
    chunk
        .filter(|chunk| cells.volume() <= FEW_CELLS || chunk.may_contain(|id| water_level(id) > 0))
        .unwrap_or_default()
}
