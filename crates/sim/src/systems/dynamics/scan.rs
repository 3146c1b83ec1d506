//! Looks through woken cells for what has to move.

use adit_mesher::structure::Scene;
use adit_world::blocks::{self, AIR};
use adit_world::glam::IVec3;
use adit_world::materials::{self, Material};
use adit_world::{Block, CellBox, Chunk, Shape, World};
use rustc_hash::FxHashSet;

use super::bodies::{self, Bodies, Launch};
use super::cause::Cause;
use super::cells::{Cells, FEW_CELLS, Matter, Reach, SEA_LEVEL};
use super::passing::is_porous;
use super::wakes::Wakes;
use super::water::{Water, displace};

const WORK: u64 = 100_000;

/// What taking a box costs, and how many of its cells can be passed over for the cost of one read.
const BOX_WORK: u64 = 64;
const CELLS_PER_WORK: u64 = 4;

/// What becoming a body costs, beside the write.
const LAUNCH_WORK: u64 = 8;

/// With this many bodies in flight, unsupported blocks wait their turn.
const MAX_FALLING: usize = 1 << 17;

/// False if nothing in these cells of the chunk can ever move, or let water by.
pub(super) fn may_stir(world: &World, chunk: &Chunk, cells: CellBox) -> bool {
    let moves = |id| can_move(world.registry().block(id)) || is_porous(world.registry().block(id));
    if cells.volume() <= FEW_CELLS {
        cells.cells().any(|cell| moves(chunk.get(cell)))
    } else {
        chunk.may_contain(moves)
    }
}

pub(super) fn can_move(block: &Block) -> bool {
    block.falls() || matches!(block.shape(), Shape::Liquid | Shape::Cross)
}

/// Whether it is a plant that stands. Others hang, and what was imported stays as it was built.
fn needs_ground(block: &Block) -> bool {
    let material = block.look().and_then(materials::get).map(Material::name);
    block.shape() == Shape::Cross
        && block.source_version().is_none()
        && !matches!(material, Some("cobweb" | "hanging_moss" | "stalactite"))
}

/// Launches unsupported blocks, uproots plants that stand on nothing, and hands water to `water`.
pub(super) fn scan(
    wakes: &mut Wakes,
    cells: &mut Cells,
    entities: &mut hecs::World,
    bodies: &mut Bodies,
    water: &mut Water,
    structures: &Scene,
) {
    wakes.poll(|pos| cells.chunk(pos).is_some());
    let mut limit = cells.work + WORK;
    let mut vacancies = None;
    while cells.work < limit
        && let Some((pos, woken)) = wakes.take_due()
    {
        let start = cells.work;
        cells.work += BOX_WORK;
        let Some(chunk) = cells.chunk(pos).cloned() else {
            wakes.wait(pos, woken);
            continue;
        };
        let vacancies = vacancies.get_or_insert_with(|| MAX_FALLING.saturating_sub(bodies::count(entities)));
        let mut pass = Pass {
            cells,
            entities,
            bodies,
            water,
            structures,
            vacancies,
            limit,
            changed: None,
            found: false,
        };
        let unfinished =
            may_stir(pass.cells.world(), &chunk, woken) && !pass.look_through(&chunk, woken, wakes);
        let Pass { changed, found, .. } = pass;
        changed.into_iter().for_each(|changed| wakes.wake_around(changed));
        if unfinished {
            wakes.wake(woken);
            break;
        }
        // A script has no frame to hold up, and should learn in one tick that its edit moves nothing.
        if !found && cells.reach == Reach::Everywhere {
            limit += cells.work - start;
        }
    }
}

/// The look through one box.
struct Pass<'a, 'w> {
    cells: &'a mut Cells<'w>,
    entities: &'a mut hecs::World,
    bodies: &'a mut Bodies,
    water: &'a mut Water,
    structures: &'a Scene,
    vacancies: &'a mut usize,
    limit: u64,
    changed: Option<CellBox>,
    found: bool,
}

impl Pass<'_, '_> {
    /// `chunk` is as it was before the pass. False if blocks are left that should fall.
    fn look_through(&mut self, chunk: &Chunk, woken: CellBox, wakes: &mut Wakes) -> bool {
        self.cells.work += woken.volume() / CELLS_PER_WORK;
        let registry = self.cells.world().registry().clone();
        let mut finished = true;
        let mut was_water = false;
        let mut passed = FxHashSet::default();
        for cell in woken.cells() {
            let id = chunk.get(cell);
            let block = registry.block(id);
            let follows_water = std::mem::take(&mut was_water) && cell.x > woken.min().x;
            if is_porous(block) {
                for (wet, matter) in self.cells.wet_cells_round(cell, &mut passed) {
                    self.found = true;
                    match matter {
                        Matter::Sea => self.leak(wet, wakes),
                        _ => self.water.disturb(wet, true, wakes),
                    }
                }
            }
            if !can_move(block) {
                continue;
            }
            match Matter::of(self.cells.world(), cell, id) {
                Matter::Water(_) if self.cells.is_in_wall(cell) => self.squeeze_out(cell, wakes),
                Matter::Sea if self.cells.is_in_wall(cell) => {}
                // One seed finds the whole row.
                Matter::Water(_) => {
                    was_water = true;
                    self.found = true;
                    let is_seed = !follows_water || self.cells.is_walled_off(cell, IVec3::NEG_X);
                    self.water.disturb(cell, is_seed, wakes);
                }
                Matter::Sea => self.leak(cell, wakes),
                Matter::Open => self.uproot(cell),
                Matter::Solid => finished = finished && self.topple(cell),
            }
        }
        finished
    }

    /// Wets the open cells that the sea would run into. From there on a pool draws on it.
    fn leak(&mut self, sea: IVec3, wakes: &mut Wakes) {
        let around = self.cells.around(sea);
        for (cell, step, _) in self.cells.neighbours(sea, around).filter(|next| next.2 == Matter::Open) {
            // A shape on the way is a lip to run off.
            let is_reached = step.y != 0
                || cell != sea + step
                || around[0] == Matter::Solid
                || self.cells.beyond(cell, IVec3::NEG_Y) != Matter::Open;
            if is_reached && cell.y < SEA_LEVEL {
                self.cells.set(cell, blocks::water(1));
                self.cells.record(Cause::default());
                self.water.disturb(cell, true, wakes);
                self.found = true;
            }
        }
    }

    /// Pushes aside the water that a wall or a closing door has caught.
    fn squeeze_out(&mut self, cell: IVec3, wakes: &mut Wakes) {
        let block = self.cells.set(cell, AIR);
        if let Matter::Water(level) = Matter::of(self.cells.world(), cell, block) {
            displace(&[cell], level.into(), &[], self.cells, wakes);
        }
        self.cells.record(Cause::default());
        self.note_change(cell);
    }

    fn uproot(&mut self, plant: IVec3) {
        let block = self.cells.get(plant).map(|id| self.cells.world().registry().block(id));
        if !block.is_some_and(needs_ground) {
            return;
        }
        let Some(ground) = self.cells.get(plant - IVec3::Y) else { return };
        let is_bare =
            matches!(self.cells.world().registry().block(ground).shape(), Shape::Empty | Shape::Liquid);
        if is_bare && self.cells.matter(plant) == Matter::Open {
            self.cells.set(plant, AIR);
            self.cells.record(self.cells.cause_at(plant - IVec3::Y, Cause::default()));
            self.note_change(plant);
        }
    }

    /// Launches the whole column from `cell` up, if nothing holds it. False if some of it has to wait.
    fn topple(&mut self, mut cell: IVec3) -> bool {
        if self.cells.is_supported(cell, self.structures) != Some(false) {
            return true;
        }
        let mut cause = self.cells.cause_at(cell - IVec3::Y, Cause::default());
        while self.cells.is_loose(cell) == Some(true)
            && self.cells.is_supported(cell, self.structures) == Some(false)
        {
            if *self.vacancies == 0 || (self.found && self.cells.work >= self.limit) {
                return false;
            }
            *self.vacancies -= 1;
            self.cells.work += LAUNCH_WORK;
            let block = self.cells.set(cell, AIR);
            cause = self.cells.record(cause);
            self.bodies.launch(self.entities, Launch::from_rest(block, cell, cause));
            self.note_change(cell);
            cell.y += 1;
        }
        true
    }

    fn note_change(&mut self, cell: IVec3) {
        self.found = true;
        self.changed = Some(self.changed.map_or(cell.into(), |changed| changed.union(cell.into())));
    }
}
