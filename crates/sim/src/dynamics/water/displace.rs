//! Finds room for water that something solid has pushed out of its cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use adit_world::CellBox;
use adit_world::blocks::{self, WATER_LEVELS};
use adit_world::glam::IVec3;
use rustc_hash::FxHashSet;

use crate::dynamics::cells::{Cells, FACES, Matter, Reach};
use crate::dynamics::wakes::Wakes;

/// How many cells of water are searched, beyond one for each eighth, before the roof is given up on.
const MAX_SEARCHED: u64 = 1 << 14;

/// Puts `total` eighths of water into room that connects to the cells `from`, through water, or into the sea.
/// If they are sealed in, it comes out straight above them. Says how much is poured water again.
pub(in crate::dynamics) fn displace(from: &[IVec3], total: u64, cells: &mut Cells, wakes: &mut Wakes) -> u64 {
    // The water has nowhere to wait. The search is short, and seldom leaves the loaded world.
    let reach = mem::replace(&mut cells.reach, Reach::Everywhere);
    let mut search = Search { highest: from.iter().copied().max_by_key(|cell| cell.y), ..Search::default() };
    for &cell in from {
        search.visit(cell, cells.matter(cell));
        search.expand(cell, cells);
    }
    let (mut eighths, mut patience) = (total, MAX_SEARCHED + total);
    while eighths > 0 && !search.found_sea {
        if let Some(Reverse(Room { cell, level, .. })) = search.rooms.pop() {
            let (cell, poured) = (cell.into(), eighths.min((WATER_LEVELS - level).into()));
            cells.set(cell, blocks::water(level + poured as u8));
            wakes.wake_around(cell.into());
            eighths -= poured;
            search.expand(cell, cells);
        } else if let Some((_, _, cell)) = search.water.pop().filter(|_| patience > 0) {
            patience -= 1;
            search.expand(cell.into(), cells);
        } else if let Some(above) =
            search.highest.map(|cell| cell + IVec3::Y).filter(|c| CellBox::WORLD.contains(*c))
        {
            search.highest = Some(above);
            search.visit(above, cells.matter(above));
        } else {
            break;
        }
    }
    cells.reach = reach;
    total - eighths
}

/// Goes through water highest first, to meet the surface soon, and fills room lowest first.
#[derive(Default)]
struct Search {
    seen: FxHashSet<IVec3>,
    water: BinaryHeap<(i32, Reverse<usize>, [i32; 3])>,
    rooms: BinaryHeap<Reverse<Room>>,
    highest: Option<IVec3>,
    found_sea: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Room {
    y: i32,
    order: usize,
    cell: [i32; 3],
    level: u8,
}

impl Search {
    fn expand(&mut self, cell: IVec3, cells: &mut Cells) {
        FACES.into_iter().zip(cells.around(cell)).for_each(|(step, matter)| self.visit(cell + step, matter));
    }

    fn visit(&mut self, cell: IVec3, matter: Matter) {
        if matter == Matter::Solid || !self.seen.insert(cell) {
            return;
        }
        self.found_sea |= matter == Matter::Sea;
        self.highest = self.highest.filter(|highest| highest.y >= cell.y).or(Some(cell));
        match matter.level_with_room() {
            Some(level) => self.rooms.push(Reverse(Room {
                y: cell.y,
                order: self.seen.len(),
                cell: cell.to_array(),
                level,
            })),
            None => self.water.push((cell.y, Reverse(self.seen.len()), cell.to_array())),
        }
    }
}
