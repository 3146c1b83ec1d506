//! What becomes of water and loose rock in a laneway when its ground comes back.

use std::collections::{BTreeMap, VecDeque};

use adit_world::glam::IVec3;
use adit_world::{BlockId, CellBox, ChunkPos, World};
use rustc_hash::FxHashMap;

use super::bodies::settle;
use super::cells::{Cells, FACES, Matter};
use super::room::{Load, RoomSearch};
use super::wakes::Wakes;
use super::water::displace;

/// How many cells of other water are searched for a way to the sea.
const MAX_SEARCHED: usize = 1 << 20;

/// Cells that touch each other, with what was taken out of them.
type Group<T> = Vec<(IVec3, T)>;

/// A cell in each chunk of `changes` that `after` carves and `before` does not.
pub(super) fn newly_carved(before: &World, after: &World, changes: &[CellBox]) -> Vec<IVec3> {
    let first_in = |cells: &CellBox| {
        let pos = ChunkPos::containing(cells.min());
        let (was, now) = (before.carved_cells(pos), after.carved_cells(pos)?);
        cells.cells().find(|&cell| now.contains(cell) && !was.is_some_and(|was| was.contains(cell)))
    };
    changes.iter().filter_map(first_in).collect()
}

/// Finds a place for each block that was `lifted` off the ground that came back: its own cell if that
/// is open, or else the nearest room. What is sealed in goes with a moved laneway, to one of the places
/// `elsewhere`. Plants are crushed, and water that connects to the sea goes back to it.
pub(super) fn put_back(
    lifted: &[(IVec3, BlockId)],
    elsewhere: &[IVec3],
    cells: &mut Cells,
    wakes: &mut Wakes,
) {
    let (mut rock, mut water) = (BTreeMap::new(), BTreeMap::new());
    for &(cell, block) in lifted {
        if cells.matter(cell) == Matter::Open {
            cells.set(cell, block);
            continue;
        }
        match Matter::of(cells.world(), cell, block) {
            Matter::Solid => {
                rock.insert(cell.to_array(), block);
            }
            Matter::Water(level) => {
                water.insert(cell.to_array(), level);
            }
            // It is the sea's water too, and the way to the sea may lead through it.
            Matter::Sea => {
                water.insert(cell.to_array(), 0);
            }
            Matter::Open => {}
        }
    }
    // Before rock is put down, which might cut the way to the sea.
    let pools = finite_pools(water, cells);
    for heap in groups(rock) {
        let from: Vec<_> = heap.iter().map(|(cell, _)| *cell).collect();
        let mut search = RoomSearch::new(Load::Rock, &from, 8 * from.len() as u64, cells).or_at(elsewhere);
        for (_, block) in heap {
            let Some(room) = search.next(cells) else { break };
            settle(room, block, cells, wakes);
        }
    }
    for pool in pools {
        let from: Vec<_> = pool.iter().map(|(cell, _)| *cell).collect();
        let eighths = pool.iter().map(|(_, level)| u64::from(*level)).sum();
        displace(&from, eighths, elsewhere, cells, wakes);
    }
}

fn groups<T>(mut ungrouped: BTreeMap<[i32; 3], T>) -> Vec<Group<T>> {
    let mut groups = Vec::new();
    while let Some((first, content)) = ungrouped.pop_first() {
        let mut group = vec![(IVec3::from(first), content)];
        let mut expanded = 0;
        while let Some(&(cell, _)) = group.get(expanded) {
            for next in FACES.map(|step| cell + step) {
                group.extend(ungrouped.remove(&next.to_array()).map(|content| (next, content)));
            }
            expanded += 1;
        }
        groups.push(group);
    }
    groups
}

/// The groups of lifted water that have no way to the sea. A level of 0 stands for lifted sea.
fn finite_pools(lifted: BTreeMap<[i32; 3], u8>, cells: &mut Cells) -> Vec<Group<u8>> {
    let pools = groups(lifted.clone());
    let mut is_sea: Vec<bool> = Vec::new();
    // Which pool's search found each cell.
    let mut found_by = FxHashMap::<IVec3, usize>::default();
    let most = lifted.len() + MAX_SEARCHED;
    for (index, pool) in pools.iter().enumerate() {
        let mut frontier: VecDeque<_> = pool.iter().map(|(cell, _)| *cell).collect();
        let mut reaches_sea = false;
        while !reaches_sea && let Some(cell) = frontier.pop_front() {
            if let Some(&finder) = found_by.get(&cell) {
                reaches_sea = finder != index && is_sea[finder];
                continue;
            }
            let (level, matter) = (lifted.get(&cell.to_array()), cells.matter(cell));
            reaches_sea = matter == Matter::Sea || level == Some(&0);
            if level.is_some() || (matter.is_wet() && found_by.len() < most) {
                found_by.insert(cell, index);
                let open = FACES.into_iter().filter(|&step| !cells.is_walled_off(cell, step));
                frontier.extend(open.map(|step| cell + step));
            }
        }
        is_sea.push(reaches_sea);
    }
    pools.into_iter().zip(is_sea).filter(|(_, is_sea)| !is_sea).map(|(pool, _)| pool).collect()
}
