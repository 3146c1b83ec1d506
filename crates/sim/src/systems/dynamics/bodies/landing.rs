//! Turns bodies back into blocks, losing none.

use adit_mesher::structure::Scene;
use adit_world::glam::{I64Vec3, IVec3};
use adit_world::{BlockId, CellBox};

use super::flight::{Contact, meets_structure};
use super::{Bodies, Body, Crater};
use crate::systems::dynamics::cells::{Cells, FACES, Matter};
use crate::systems::dynamics::journal::Landing;
use crate::systems::dynamics::wakes::Wakes;
use crate::systems::dynamics::water::displace;

/// The most bodies that land in a tick, and the work that they may take. The rest lie where they are.
const MAX_LANDINGS: usize = 4096;
const WORK: u64 = 100_000;

/// How many cells debris may roll down a heap, and how far it may drop at each.
const MAX_ROLLS: usize = 6;
const MAX_DROP: i32 = 8;

pub(in crate::systems::dynamics) fn land(
    mut contacts: Vec<Contact>,
    entities: &mut hecs::World,
    bodies: &mut Bodies,
    cells: &mut Cells,
    structures: &Scene,
    wakes: &mut Wakes,
) {
    // Lowest first keeps a column in its order, and the serial makes that the same on every run.
    let order = |contact: &Contact| (contact.cell.y, contact.serial);
    if contacts.len() > MAX_LANDINGS {
        contacts.select_nth_unstable_by_key(MAX_LANDINGS, order);
        contacts.truncate(MAX_LANDINGS);
    }
    contacts.sort_unstable_by_key(order);
    let limit = cells.work + WORK;
    for Contact { cell, entity, .. } in contacts {
        if cells.work >= limit {
            break;
        }
        let Ok((&body, crater)) = entities.query_one_mut::<(&Body, Option<&Crater>)>(entity) else {
            continue;
        };
        let place = match crater {
            Some(crater) => place_for_debris(cell, body.serial, *crater, bodies, cells, structures),
            None => nearest_in_column(cell, cells),
        };
        if let Some(place) = place {
            let block = body.lands_as();
            settle(place, block, cells, wakes);
            cells.record_landing(Landing { cell: place, block, cause: body.cause });
            bodies.despawn(entities, entity);
        }
    }
    if !bodies.craters_filled.is_empty() && super::count(entities) == 0 {
        bodies.craters_filled.clear();
    }
}

/// Puts a block into a cell that is not solid, and pushes its water aside.
pub(in crate::systems::dynamics) fn settle(
    cell: IVec3,
    block: BlockId,
    cells: &mut Cells,
    wakes: &mut Wakes,
) {
    let before = cells.set(cell, block);
    if let Matter::Water(level) = Matter::of(cells.world(), cell, before) {
        displace(&[cell], level.into(), &[], cells, wakes);
        wakes.wake_around(cell.into());
    } else if cells.is_solid(cell - IVec3::Y) != Some(true) {
        wakes.wake(cell.into());
    }
}

/// The first cell at or above `cell` that is not solid; failing that, the first below.
fn nearest_in_column(cell: IVec3, cells: &mut Cells) -> Option<IVec3> {
    for y in (cell.y..=CellBox::WORLD.max().y).chain((CellBox::WORLD.min().y..cell.y).rev()) {
        if !cells.is_solid(cell.with_y(y))? {
            return Some(cell.with_y(y));
        }
    }
    None
}

/// On top of the heap; if that has reached a roof, back in the crater, so as not to pass the roof.
fn place_for_debris(
    cell: IVec3,
    serial: u64,
    crater: Crater,
    bodies: &mut Bodies,
    cells: &mut Cells,
    structures: &Scene,
) -> Option<IVec3> {
    let mut top = cell;
    while cells.is_loose(top)? {
        top.y += 1;
    }
    if !cells.is_solid(top)? {
        return roll(top, serial, cells, structures);
    }
    let key = crater.centre.extend(crater.radius).to_array().map(f64::to_bits);
    let filled = bodies.craters_filled.entry(key).or_default();
    let region = crater.region().ok()?;
    let (corner, size) = (region.bounds().min(), region.bounds().size());
    while *filled < region.bounds().volume() {
        let index = *filled as i64;
        let offset = I64Vec3::new(index % size.x, index / (size.x * size.z), index / size.x % size.z);
        let candidate = corner + offset.as_ivec3();
        if region.contains(candidate) && !cells.is_solid(candidate)? {
            return drop_from(candidate, i32::MAX, cells, structures)?;
        }
        *filled += 1;
    }
    nearest_in_column(cell, cells)
}

/// Rolls off a heap that is steeper than 45 degrees, so that debris forms mounds and not spikes.
fn roll(mut cell: IVec3, serial: u64, cells: &mut Cells, structures: &Scene) -> Option<IVec3> {
    'rolling: for turn in 0..MAX_ROLLS {
        if !cells.is_loose(cell - IVec3::Y)? {
            break;
        }
        for side in 0..4 {
            let beside = cell + FACES[2 + (serial as usize % 4 + turn + side) % 4];
            if !cells.is_solid(beside)?
                && !cells.is_walled_off(cell, beside - cell)
                && let Some(lower) =
                    drop_from(beside, MAX_DROP, cells, structures)?.filter(|lower| lower.y < cell.y)
                && !meets_structure(structures, cell.as_dvec3() + 0.5, (beside - cell).as_dvec3())
            {
                cell = lower;
                continue 'rolling;
            }
        }
        break;
    }
    Some(cell)
}

/// The cell on the ground under an open one, if that is at most `limit` down.
fn drop_from(mut cell: IVec3, limit: i32, cells: &mut Cells, structures: &Scene) -> Option<Option<IVec3>> {
    for _ in 0..=limit {
        if cells.is_supported(cell, structures)? {
            return Some(Some(cell));
        }
        cell.y -= 1;
    }
    Some(None)
}
