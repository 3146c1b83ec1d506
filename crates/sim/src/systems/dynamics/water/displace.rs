//! Pours water that something solid has pushed out of its cell.

use std::mem;

use adit_world::blocks::{self, WATER_LEVELS};
use adit_world::glam::IVec3;

use crate::systems::dynamics::cells::{Cells, Reach};
use crate::systems::dynamics::room::{Load, RoomSearch};
use crate::systems::dynamics::wakes::Wakes;

/// Puts `eighths` of water into the nearest room to the cells `from`, or into the sea. If they are
/// sealed in, the nearest of the places `elsewhere` comes first.
pub(in crate::systems::dynamics) fn displace(
    from: &[IVec3],
    mut eighths: u64,
    elsewhere: &[IVec3],
    cells: &mut Cells,
    wakes: &mut Wakes,
) {
    // The water has nowhere to wait. The search is short, and seldom leaves the loaded world.
    let reach = mem::replace(&mut cells.reach, Reach::Everywhere);
    let mut search = RoomSearch::new(Load::Water, from, eighths, cells).or_at(elsewhere);
    while eighths > 0
        && let Some(room) = search.next(cells)
    {
        // The only room without a level is the sea, which takes all.
        let Some(level) = cells.matter(room).level_with_room() else { break };
        let poured = eighths.min((WATER_LEVELS - level).into());
        cells.set(room, blocks::water(level + poured as u8));
        wakes.wake_around(room.into());
        eighths -= poured;
    }
    cells.reach = reach;
}
