//! Water that is conserved to the eighth of a cell, and finds its level.
//!
//! Woken water is surveyed into [`Pool`]s of connected cells, and each pool moves its highest water to
//! its lowest room. Falling, spreading and rising in a U-tube are all that one move. Each lowers the
//! water, so it must come to rest; a pool with no move left is dropped, and costs nothing more.
//! A narrow [`Opening`] parts two pools, and sets the pace between them.

mod balance;
mod displace;
mod labels;
mod opening;
mod pool;
mod sea;
mod transfer;

use std::collections::VecDeque;
use std::mem;

use adit_world::blocks::WATER_LEVELS;
use adit_world::glam::IVec3;
use adit_world::{CellBox, ChunkPos};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::balance::{added, balance};
pub(super) use self::displace::displace;
use self::labels::{Labels, PoolId};
use self::opening::Opening;
use self::pool::{Pool, Progress};
use self::sea::SeaRange;
pub(super) use self::transfer::{Outfall, Surface};
use super::cells::{Cells, FACES, Matter, SEA_LEVEL, ShutFaces};
use super::wakes::Wakes;

const WORK: u64 = 100_000;

/// What starting a pool, and each of its turns, costs beside its reads.
const POOL_WORK: u64 = 16;

/// While pools reach into more cubes of 8 cells a side, the largest stops where it is. This bounds the memory
/// of pools, and how far one can change chunks.
const MAX_BRICKS: usize = 1 << 16;

/// Ticks from one wave to the next: water runs at 15 m/s, unless there is too much of it.
pub(crate) const WAVE_TICKS: u64 = 4;

/// Ticks from one look to the next at how far the sea has run behind openings.
const RANGE_TICKS: u64 = 64;

const SEA_HEAD: i32 = SEA_LEVEL * WATER_LEVELS as i32;

/// Eighths of a metre from y = 0 up to water of this level.
fn head_of(cell: IVec3, level: u8) -> i32 {
    cell.y * i32::from(WATER_LEVELS) + i32::from(level)
}

#[derive(Debug, Default)]
pub(super) struct Water {
    pools: FxHashMap<PoolId, Pool>,
    /// Whose turn is next. Holds the ids of dropped pools until they come up.
    turns: VecDeque<PoolId>,
    labels: Labels,
    /// Cells in or beside which there may be water that belongs to no pool.
    seeds: VecDeque<IVec3>,
    sea_range: SeaRange,
    /// Whose turn is next. They are not saved, but found again.
    openings: VecDeque<Opening>,
    /// Their faces. [`Cells`] has them while water is moved.
    shut: ShutFaces,
    /// Openings that an edit has come near.
    outdated: Vec<Opening>,
    /// Water has run out of the sea's range. Only a pool that touches the sea keeps to that, so from
    /// then on no opening parts one from it.
    has_strayed: bool,
    tick: u64,
}

impl Water {
    /// Notes that the world has changed near a cell of water, so that no survey of it holds.
    pub fn disturb(&mut self, cell: IVec3, is_seed: bool, wakes: &mut Wakes) {
        if let Some(id) = self.labels.disturb(cell) {
            self.retire(id, true);
        }
        if is_seed {
            self.seeds.push_back(cell);
            wakes.note_flow(ChunkPos::containing(cell));
        }
    }

    /// Ends the surveys of the pools that edits have touched. It cannot wait until the cells are looked
    /// at: an edit may have left no water there, and a pool would go on drawing on the sea.
    pub fn note_edits(&mut self, changes: &[CellBox], wakes: &mut Wakes) {
        if self.labels.brick_count() == 0 && self.openings.is_empty() {
            return;
        }
        for cells in changes {
            let is_near = |opening: &Opening| opening.bounds().grown(1).intersection(*cells).is_some();
            while let Some(near) = self.openings.iter().position(is_near) {
                self.outdated.extend(self.openings.remove(near));
            }
            self.sea_range.note_edit(ChunkPos::containing(cells.min()));
            for cell in self.labels.labelled_in(cells.grown(1)) {
                self.disturb(cell, false, wakes);
            }
        }
    }

    /// Has pools follow the cells that were written since the last record, by anything but themselves.
    pub fn follow_writes(&mut self, cells: &mut Cells, wakes: &mut Wakes) {
        for cell in cells.written() {
            // Whatever was found at rest beside it is no longer.
            for step in FACES {
                self.labels.disturb(cell + step);
            }
            match self.labels.disturb(cell).and_then(|id| self.pools.get_mut(&id)) {
                Some(pool) => pool.revisit(cell, !cells.matter(cell).is_wet()),
                None => self.seeds.push_back(cell),
            }
            wakes.note_flow(ChunkPos::containing(cell));
        }
    }

    /// Lends the faces of the openings to `cells`, or takes them back.
    pub fn swap_shut_faces(&mut self, cells: &mut Cells) {
        mem::swap(&mut self.shut, &mut cells.shut);
    }

    /// About how many cells of water are on the move; 0 only if none is.
    pub fn active(&self) -> usize {
        self.seeds.len()
            + self.openings.len()
            + self.outdated.len()
            + self.pools.values().map(Pool::size).sum::<usize>()
    }

    /// Gives the pools and the seeds half of the work each, and then what the other has left.
    pub fn flow(&mut self, cells: &mut Cells, wakes: &mut Wakes) {
        self.tick += 1;
        if self.turns.is_empty() && self.seeds.is_empty() && self.shut.is_empty() {
            return;
        }
        let limit = cells.work + WORK;
        self.swap_shut_faces(cells);
        self.pass_openings(cells, wakes, limit - WORK * 3 / 4);
        self.take_turns(cells, wakes, limit - WORK / 2);
        self.sow(cells, wakes, limit);
        self.take_turns(cells, wakes, limit);
        self.swap_shut_faces(cells);
        if self.seeds.is_empty() {
            self.labels.forget_resting();
        }
        self.keep_within(MAX_BRICKS, wakes);
        if self.pools.is_empty() && self.seeds.is_empty() && self.shut.is_empty() {
            *self = Self::default();
            wakes.end_flow();
        }
    }

    /// Forgets where water has been, and stops the largest pools until the rest fit into `most_bricks`.
    pub fn keep_within(&mut self, most_bricks: usize, wakes: &mut Wakes) {
        // The margin keeps this from reading every label in every tick.
        if self.labels.brick_count() <= most_bricks + most_bricks / 8 {
            return;
        }
        let runaways = self.labels.largest_beyond(most_bricks);
        let is_runaway = |cell: IVec3| self.labels.owner(cell).is_some_and(|id| runaways.contains(&id));
        // A seed would start the same pool again, and an opening would go on feeding it.
        self.seeds.retain(|&seed| !is_runaway(seed) && !FACES.iter().any(|&step| is_runaway(seed + step)));
        for opening in mem::take(&mut self.openings) {
            if opening.bounds().cells().any(is_runaway) {
                self.outdated.push(opening);
            } else {
                self.openings.push_back(opening);
            }
        }
        for id in runaways {
            self.retire(id, false);
        }
        self.labels.drop_unowned();

        let mut flowing: FxHashSet<_> = self.labels.chunks().collect();
        flowing.extend(self.seeds.iter().map(|&seed| ChunkPos::containing(seed)));
        for opening in self.openings.iter().chain(&self.outdated) {
            flowing.extend(opening.bounds().chunks());
        }
        wakes.end_flow_unless(|pos| flowing.contains(&pos));
    }

    fn pass_openings(&mut self, cells: &mut Cells, wakes: &mut Wakes, limit: u64) {
        for opening in mem::take(&mut self.outdated) {
            self.open_up(&opening, cells, wakes);
        }
        if self.tick.is_multiple_of(RANGE_TICKS) && self.openings.iter().any(|opening| opening.is_fed_by_sea)
        {
            self.has_strayed = wakes.flowing().any(|pos| !self.sea_range.contains(pos.origin(), cells));
        }
        if !self.tick.is_multiple_of(WAVE_TICKS) {
            return;
        }
        for _ in 0..self.openings.len() {
            let Some(mut opening) = self.openings.pop_front_if(|_| cells.work < limit) else { return };
            if !(self.has_strayed && opening.is_fed_by_sea) && opening.pass_water(cells) {
                self.follow_writes(cells, wakes);
                opening.cause = cells.record(opening.cause);
                self.openings.push_back(opening);
            } else {
                self.open_up(&opening, cells, wakes);
            }
        }
    }

    fn open_up(&mut self, opening: &Opening, cells: &mut Cells, wakes: &mut Wakes) {
        opening.set_shut(false, cells);
        self.survey_again(opening, wakes);
        // The sea starts no pool by itself.
        wakes.wake(opening.bounds());
    }

    fn survey_again(&mut self, opening: &Opening, wakes: &mut Wakes) {
        for cell in opening.bounds().cells() {
            self.disturb(cell, true, wakes);
        }
    }

    fn take_turns(&mut self, cells: &mut Cells, wakes: &mut Wakes, limit: u64) {
        for _ in 0..self.turns.len() {
            let Some(id) = self.turns.pop_front_if(|_| cells.work < limit) else { return };
            self.run(id, cells, wakes, limit);
        }
    }

    fn sow(&mut self, cells: &mut Cells, wakes: &mut Wakes, limit: u64) {
        while let Some(seed) = self.seeds.pop_front_if(|_| cells.work < limit) {
            let (own, around) = (cells.matter(seed), cells.around(seed));
            for (cell, _, matter) in
                [(seed, IVec3::ZERO, own)].into_iter().chain(cells.neighbours(seed, around))
            {
                if matches!(matter, Matter::Water(_)) && self.labels.is_unsurveyed(cell) {
                    let id = self.labels.new_pool();
                    self.labels.assign(cell, id, wakes);
                    self.pools.insert(id, Pool::new(id, cell, self.tick));
                    self.run(id, cells, wakes, limit);
                }
            }
        }
    }

    /// Works on a pool until it has to wait, and then queues it again.
    fn run(&mut self, id: PoolId, cells: &mut Cells, wakes: &mut Wakes, limit: u64) {
        cells.work += POOL_WORK;
        let Some(mut pool) = self.pools.remove(&id) else { return };
        let (mut progress, mut opening) = (Progress::Working, None);
        while progress == Progress::Working && cells.work < limit {
            progress = pool.step(cells, &mut self.labels, &mut self.sea_range, wakes, self.tick);
            if let Progress::Gauging { head, sink, cause } = progress {
                opening = Opening::on_the_way(head, sink, cause, self.has_strayed, cells);
                progress = if opening.is_some() { Progress::Outdated } else { Progress::Working };
            }
            while let Some(other) = pool.met.pop() {
                if let Some(other) = self.pools.remove(&other) {
                    pool = pool.merge(other, &mut self.labels);
                }
            }
        }
        // A pool that took over another's id has its turn as well.
        let kept = pool.id();
        self.pools.insert(kept, pool);
        match progress {
            Progress::Outdated => self.retire(kept, true),
            Progress::AtRest => self.retire(kept, false),
            _ => self.turns.extend((kept == id).then_some(id)),
        }
        if let Some(opening) = opening {
            self.survey_again(&opening, wakes);
            self.openings.push_back(opening);
        }
    }

    fn retire(&mut self, id: PoolId, survey_again: bool) {
        if let Some(pool) = self.pools.remove(&id) {
            self.labels.release(id, !survey_again);
            if survey_again {
                self.seeds.extend(pool.seeds);
            }
        }
    }
}
