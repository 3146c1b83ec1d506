//! What machines do to water and loose rock. Nothing is made or lost, and undo takes it all back.

use std::collections::BTreeSet;
use std::mem;

use adit_mesher::structure::{Bounds, Scene};
use adit_world::blocks::{AIR, WATER_LEVELS};
use adit_world::glam::{DVec3, IVec3};
use adit_world::{BlockId, CellBox, ChunkPos};
use rustc_hash::FxHashSet;

use super::bodies;
use super::cells::{Cells, FACES, Matter, Reach};
use super::wakes::Wakes;
use super::water::{Outfall, Surface, Water};
use crate::EntityId;
use crate::ledger::Row;

/// What all machines together may do in a tick, in reads of a cell.
const WORK: u64 = 100_000;

/// What finding a cell in a search costs, beside the reads.
const SEARCH_WORK: u64 = 4;

/// The most chunks that the game keeps loaded round machines at work.
pub(super) const MAX_WORKED_CHUNKS: usize = 1024;

/// The cells, for one tick of the machines. [`commit`](Self::commit) must follow whatever moves matter.
pub(crate) struct Handling<'a> {
    cells: Cells<'a>,
    wakes: &'a mut Wakes,
    water: &'a mut Water,
    worked: &'a mut BTreeSet<ChunkPos>,
}

/// What came of moving water.
pub(crate) struct Pumped {
    pub eighths: u32,
    /// Metres from the surface that it was taken from up to where it went.
    pub lift: f64,
}

/// A cell that has to change before more water can be moved.
pub(crate) struct Stalled(pub IVec3);

impl<'a> Handling<'a> {
    pub(super) fn new(
        mut cells: Cells<'a>,
        wakes: &'a mut Wakes,
        water: &'a mut Water,
        worked: &'a mut BTreeSet<ChunkPos>,
    ) -> Self {
        water.swap_shut_faces(&mut cells);
        Self { cells, wakes, water, worked }
    }

    /// Whether there is time left in this tick to move matter.
    pub fn has_time(&self) -> bool {
        self.cells.work < WORK
    }

    /// The chunks that were needed since the last call, and are not loaded. Their cells counted as solid.
    pub fn take_missed(&mut self) -> Vec<ChunkPos> {
        let missed = mem::take(&mut self.cells.missed);
        let chunks = missed.keys().copied().collect();
        for (pos, cells) in missed {
            self.wakes.wait_for_machine(pos, cells);
        }
        chunks
    }

    /// Has the game load these cells and keep them until the next tick, however far off the player is.
    pub fn keep_loaded(&mut self, cells: CellBox) {
        if self.cells.reach == Reach::Loaded && self.worked.len() < MAX_WORKED_CHUNKS {
            self.worked.extend(cells.chunks().filter(|pos| pos.is_in_world()));
        }
    }

    pub fn is_solid(&mut self, cell: IVec3) -> bool {
        self.cells.matter(cell) == Matter::Solid
    }

    /// Whether a cube or a wall stops a move from a cell to itself or to one that touches it.
    pub fn is_blocked(&mut self, mut from: IVec3, to: IVec3) -> bool {
        for axis in 0..3 {
            let step = IVec3::AXES[axis] * (to[axis] - from[axis]).signum();
            if step != IVec3::ZERO && self.cells.is_walled_off(from, step) {
                return true;
            }
            from += step;
        }
        if !self.is_solid(to) {
            return false;
        }
        let is_shape =
            self.cells.get(to).is_some_and(|id| self.cells.world().registry().block(id).is_shaped());
        !is_shape || self.cells.is_in_wall(to)
    }

    /// Whether a shaped block has a part in `space` that stops bodies.
    pub fn has_shape_in(&mut self, space: Bounds) -> bool {
        if !self.cells.world().registry().has_shapes() {
            return false;
        }
        space.cells().cells().any(|cell| {
            let Some(id) = self.cells.get(cell) else { return false };
            let world = self.cells.world();
            let block = world.registry().block(id);
            block.is_shaped()
                && world.form_of(block, cell).collision().into_iter().any(|part| {
                    let [min, max] = part.corners(cell);
                    Bounds::new(min, max).overlaps(space)
                })
        })
    }

    /// Moves up to `eighths` from the water in the cell `from` to the cell `to`. With 0 it only checks.
    pub fn pump(&mut self, from: IVec3, to: IVec3, eighths: u32) -> Result<Pumped, Stalled> {
        let surface = Surface::over(&[from], eighths, &mut self.cells).ok_or(Stalled(from))?;
        if self.is_solid(to) {
            return Err(Stalled(to));
        }
        let mut outfall = Outfall::at(&[to], &mut self.cells);
        let tail = outfall.head(&mut self.cells).ok_or(Stalled(outfall.gauge_cell()))?;
        let top = (f64::from(tail) / f64::from(WATER_LEVELS)).max(f64::from(to.y) + 0.5);
        let lift = top - f64::from(surface.head()) / f64::from(WATER_LEVELS);
        let eighths = outfall.pour(eighths.min(surface.above(i32::MIN)), i32::MAX, &mut self.cells);
        surface.take(eighths, &mut self.cells);
        self.water.follow_writes(&mut self.cells, self.wakes);
        Ok(Pumped { eighths, lift })
    }

    /// Pours up to `eighths` at a cell, until the water stands at the height `level`, and says how many.
    pub fn pour(&mut self, at: IVec3, eighths: u32, level: f64) -> Result<u32, Stalled> {
        let ceiling = (level * f64::from(WATER_LEVELS)).round() as i32;
        let mut outfall = Outfall::at(&[at], &mut self.cells);
        // The sea would take it all, and never rise.
        let is_in_sea = self.cells.matter(outfall.gauge_cell()) == Matter::Sea;
        if is_in_sea || outfall.head(&mut self.cells).is_none_or(|head| head >= ceiling) {
            return Err(Stalled(outfall.gauge_cell()));
        }
        let poured = outfall.pour(eighths, ceiling, &mut self.cells);
        self.water.follow_writes(&mut self.cells, self.wakes);
        Ok(poured)
    }

    /// Takes the highest loose block that can be got at within `reach` of a point. Of what lies in the
    /// ground, below the height `floor`, it takes only blasted ore.
    pub fn scoop(&mut self, from: DVec3, reach: f64, floor: i32) -> Option<(IVec3, BlockId)> {
        let mut loose = self.within_reach(from, reach).1;
        loose.retain(|&cell| {
            let Some(id) = self.cells.get(cell) else { return false };
            let block = self.cells.world().registry().block(id);
            block.falls() && (cell.y >= floor || block.state() != 0)
        });
        // They were found nearest first.
        let cell = loose.into_iter().rev().max_by_key(|cell| cell.y)?;
        self.wakes.wake_around(cell.into());
        Some((cell, self.cells.set(cell, AIR)))
    }

    /// Puts a block on the heap round `aim`, within `reach` of the point `from` and in a cell that `is_spare`.
    pub fn dump(
        &mut self,
        block: BlockId,
        [from, aim]: [DVec3; 2],
        reach: f64,
        structures: &Scene,
        is_spare: impl Fn(IVec3) -> bool,
    ) -> Option<IVec3> {
        let mut open = self.within_reach(from, reach).0;
        // The lowest of these first makes a cone of 45 degrees.
        let height = |cell: &IVec3| (cell.as_dvec3() + 0.5 - aim).with_y(0.0).length() + f64::from(cell.y);
        open.sort_by(|a, b| height(a).total_cmp(&height(b)));
        let is_ground =
            |cell: &IVec3| self.cells.is_supported(*cell, structures) == Some(true) && is_spare(*cell);
        // Off a trestle it is let fall.
        let in_the_air = Some(aim.floor().as_ivec3()).filter(|cell| open.contains(cell) && is_spare(*cell));
        let cell = open.into_iter().find(is_ground).or(in_the_air)?;
        bodies::settle(cell, block, &mut self.cells, self.wakes);
        Some(cell)
    }

    /// The nearest cell within `reach` of a point in which a person can stand.
    pub fn standing_place(&mut self, from: DVec3, reach: f64) -> Option<IVec3> {
        let open = self.within_reach(from, reach).0;
        open.into_iter().find(|&cell| {
            self.cells.beyond(cell, IVec3::NEG_Y) == Matter::Solid
                && self.cells.beyond(cell, IVec3::Y) != Matter::Solid
        })
    }

    /// Makes all that was moved since the last call one change for undo, together with the rows that it
    /// changes, given as they were `before`. Undoing an edit of one of the `machines` takes it back too.
    pub fn commit(&mut self, machines: &[&EntityId], before: &[Row]) {
        self.cells.record_holdings(machines, before);
    }

    /// The open cells that connect to a point within `reach` of it, and the solid ones that they touch.
    fn within_reach(&mut self, from: DVec3, reach: f64) -> (Vec<IVec3>, Vec<IVec3>) {
        let start = from.floor().as_ivec3();
        let (mut open, mut solid, mut seen) = (Vec::new(), Vec::new(), FxHashSet::from_iter([start]));
        if self.is_solid(start) { &mut solid } else { &mut open }.push(start);
        // A cart that is buried digs itself out.
        let (mut next, mut done) = (Some(start), open.len());
        while let Some(cell) = next {
            for step in FACES {
                let beside = cell + step;
                if from.distance_squared(beside.as_dvec3() + 0.5) <= reach * reach
                    && !self.cells.is_walled_off(cell, step)
                    && seen.insert(beside)
                {
                    self.cells.work += SEARCH_WORK;
                    if self.is_solid(beside) { &mut solid } else { &mut open }.push(beside);
                }
            }
            next = open.get(done).copied();
            done += 1;
        }
        (open, solid)
    }
}

impl Drop for Handling<'_> {
    fn drop(&mut self) {
        self.take_missed();
        self.water.swap_shut_faces(&mut self.cells);
    }
}
