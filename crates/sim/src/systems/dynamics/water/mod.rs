//! Water that is conserved to the eighth of a cell, and finds its level.
//!
//! Woken water is surveyed into [`Pool`]s of connected cells, and each pool moves its highest water to
//! its lowest room. Falling, spreading and rising in a U-tube are all that one move. Each lowers the
//! water, so it must come to rest; a pool with no move left is dropped, and costs nothing more.

mod balance;
mod displace;
mod labels;
mod pool;
mod sea;

use std::collections::VecDeque;

use adit_world::glam::IVec3;
use adit_world::{CellBox, ChunkPos};
use rustc_hash::FxHashMap;

pub(super) use self::balance::{added, balance};
pub(super) use self::displace::displace;
use self::labels::{Labels, PoolId};
use self::pool::{Pool, Progress};
use self::sea::SeaRange;
use super::cells::{Cells, FACES, Matter};
use super::wakes::Wakes;

const WORK: u64 = 100_000;

/// What starting a pool, and each of its turns, costs beside its reads.
const POOL_WORK: u64 = 16;

/// Water that has spread over more cubes of 8 cells a side stops where it is. This bounds the memory of
/// pools, of the chunks that they change, and of undoing that.
const MAX_BRICKS: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Water {
    pools: FxHashMap<PoolId, Pool>,
    /// Whose turn is next. Holds the ids of dropped pools until they come up.
    turns: VecDeque<PoolId>,
    labels: Labels,
    /// Cells in or beside which there may be water that belongs to no pool.
    seeds: VecDeque<IVec3>,
    sea_range: SeaRange,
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
        if self.labels.brick_count() == 0 {
            return;
        }
        for cells in changes {
            self.sea_range.note_edit(ChunkPos::containing(cells.min()));
            for cell in self.labels.labelled_in(cells.grown(1)) {
                self.disturb(cell, false, wakes);
            }
        }
    }

    /// About how many cells of water are on the move; 0 only if none is.
    pub fn active(&self) -> usize {
        self.seeds.len() + self.pools.values().map(Pool::size).sum::<usize>()
    }

    /// Gives the pools and the seeds half of the work each, and then what the other has left.
    pub fn flow(&mut self, cells: &mut Cells, wakes: &mut Wakes) {
        self.tick += 1;
        if self.turns.is_empty() && self.seeds.is_empty() {
            return;
        }
        let limit = cells.work + WORK;
        self.take_turns(cells, wakes, limit - WORK / 2);
        self.sow(cells, wakes, limit);
        self.take_turns(cells, wakes, limit);
        if self.seeds.is_empty() {
            self.labels.forget_resting();
        }
        let is_at_rest = self.pools.is_empty() && self.seeds.is_empty();
        if is_at_rest || self.labels.brick_count() > MAX_BRICKS {
            *self = Self::default();
            wakes.end_flow();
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
            for (step, matter) in [(IVec3::ZERO, own)].into_iter().chain(FACES.into_iter().zip(around)) {
                if matches!(matter, Matter::Water(_)) && self.labels.is_unsurveyed(seed + step) {
                    let id = self.labels.new_pool();
                    self.labels.assign(seed + step, id, wakes);
                    self.pools.insert(id, Pool::new(id, seed + step, self.tick));
                    self.run(id, cells, wakes, limit);
                }
            }
        }
    }

    /// Works on a pool until it has to wait, and then queues it again.
    fn run(&mut self, id: PoolId, cells: &mut Cells, wakes: &mut Wakes, limit: u64) {
        cells.work += POOL_WORK;
        let Some(mut pool) = self.pools.remove(&id) else { return };
        let mut progress = Progress::Working;
        while progress == Progress::Working && cells.work < limit {
            progress = pool.step(cells, &mut self.labels, &mut self.sea_range, wakes, self.tick);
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
            Progress::Working | Progress::BetweenWaves => self.turns.extend((kept == id).then_some(id)),
            Progress::Outdated => self.retire(kept, true),
            Progress::AtRest => self.retire(kept, false),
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
