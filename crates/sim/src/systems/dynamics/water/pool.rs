//! One connected body of water, surveyed and moved in small steps that can stop at any time.
//!
//! Heights are *heads*: eighths of a metre above y = 0. In each *wave* every cell with room, lowest
//! first, takes an eighth from the highest water while that is at least two higher; a cell under
//! water fills up. A front thus runs a cell a wave, with a slope of one in eight behind it.
//!
//! Only the top layer gives water. Until that is used up the pool cannot split, so one survey lasts
//! that long; one that is fed by the sea lasts for the whole flood.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::mem;

use adit_world::blocks::{self, WATER_LEVELS};
use adit_world::glam::IVec3;

use super::labels::{Labels, PoolId};
use super::opening::LEAST_HEAD;
use super::sea::SeaRange;
use super::{SEA_HEAD, WAVE_TICKS, head_of};
use crate::systems::dynamics::cause::Cause;
use crate::systems::dynamics::cells::{Cells, Matter, SEA_LEVEL};
use crate::systems::dynamics::wakes::Wakes;

/// A pool looks for openings this many ticks apart, and one more for so many of its cells.
const GAUGE_TICKS: u64 = 32;
const CELLS_PER_GAUGE_TICK: u64 = 512;

/// What a step costs beside its reads and writes.
const STEP_WORK: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Working,
    BetweenWaves,
    /// It is about to move water from `head` to `sink`, and there may be a narrow opening on the way.
    Gauging {
        head: i32,
        sink: IVec3,
        cause: Cause,
    },
    /// The survey no longer holds. What is left of the water is found from [`Pool::seeds`].
    Outdated,
    AtRest,
}

/// A cell as it was seen. If its level has changed since, a newer entry has taken its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Sounding {
    head: i32,
    /// Counts up as cells are found, so that the near ones fill first and the far ones drain first.
    /// A cell keeps it, so a film shrinks from its edge and does not tear.
    order: u32,
    level: u8,
    cell: [i32; 3],
}

/// Where the next water comes from.
#[derive(Clone, Copy)]
enum Supply {
    Cell(Sounding),
    Sea,
}

#[derive(Debug)]
pub(super) struct Pool {
    id: PoolId,
    size: usize,
    /// The latest edit that has reached any of its cells.
    cause: Cause,
    /// Cells of the pool whose neighbours are still to be looked at, each with its order.
    frontier: VecDeque<(IVec3, u32)>,
    /// The cells of the top layer.
    sources: BinaryHeap<Sounding>,
    top: i32,
    sinks: BinaryHeap<Reverse<Sounding>>,
    order: u32,
    /// About how many faces touch the sea.
    shore: u32,
    /// A cell of that sea.
    sea: Option<IVec3>,
    /// During a wave: the eighths that the sea can still take in it.
    wave: Option<u32>,
    next_wave: u64,
    next_gauge: u64,
    has_moved: bool,
    /// The first cell and those that were emptied: every part that it has split into touches one.
    pub seeds: Vec<IVec3>,
    /// Other pools that the last step found it to touch.
    pub met: Vec<PoolId>,
}

impl Pool {
    pub fn new(id: PoolId, cell: IVec3, tick: u64) -> Self {
        Self {
            id,
            size: 1,
            cause: Cause::default(),
            frontier: VecDeque::from([(cell, 0)]),
            sources: BinaryHeap::new(),
            top: i32::MIN,
            sinks: BinaryHeap::new(),
            order: 0,
            shore: 0,
            sea: None,
            wave: None,
            next_wave: wave_after(tick),
            next_gauge: 0,
            has_moved: false,
            seeds: vec![cell],
            met: Vec::new(),
        }
    }

    pub fn id(&self) -> PoolId {
        self.id
    }

    /// How many cells it has had.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The larger takes in the smaller.
    pub fn merge(mut self, mut other: Self, labels: &mut Labels) -> Self {
        if other.size > self.size {
            mem::swap(&mut self, &mut other);
        }
        labels.merge(other.id, self.id);
        if other.top > self.top {
            (self.top, self.sources) = (other.top, other.sources);
        } else if other.top == self.top {
            self.sources.append(&mut other.sources);
        }
        self.size += other.size;
        self.cause = self.cause.max(other.cause);
        self.order = self.order.max(other.order);
        self.frontier.append(&mut other.frontier);
        self.sinks.append(&mut other.sinks);
        self.shore = self.shore.saturating_add(other.shore);
        self.sea = self.sea.or(other.sea);
        self.wave = None;
        self.next_gauge = self.next_gauge.min(other.next_gauge);
        self.next_wave = self.next_wave.min(other.next_wave);
        self.has_moved |= other.has_moved;
        self.seeds.append(&mut other.seeds);
        self.met.append(&mut other.met);
        self
    }

    /// Notes that something else has changed the level in one of its cells, so that the survey still holds.
    pub fn revisit(&mut self, cell: IVec3, is_dry: bool) {
        let order = self.next_order();
        self.has_moved = true;
        if is_dry {
            self.seeds.push(cell);
            self.sinks.push(Reverse(Sounding::new(cell, 0, order)));
        } else {
            self.frontier.push_back((cell, order));
        }
    }

    /// Looks at one cell, or makes one move.
    pub fn step(
        &mut self,
        cells: &mut Cells,
        labels: &mut Labels,
        sea_range: &mut SeaRange,
        wakes: &mut Wakes,
        tick: u64,
    ) -> Progress {
        cells.work += STEP_WORK;
        if let Some(found) = self.frontier.pop_front_if(|_| self.wave.is_none()) {
            self.survey(found, cells, labels, wakes);
            return Progress::Working;
        }
        let supply = match self.sources.peek() {
            _ if self.shore > 0 && self.top < SEA_LEVEL => Supply::Sea,
            Some(source) if cells.matter(source.cell.into()) == Matter::Water(source.level) => {
                Supply::Cell(*source)
            }
            Some(_) => {
                self.sources.pop();
                return Progress::Working;
            }
            None => return Progress::Outdated,
        };
        let sink = self.sinks.peek().map(|sink| sink.0).filter(|sink| supply.can_fill(*sink));
        let is_useless = |sink: Sounding| {
            let cell = IVec3::from(sink.cell);
            cells.matter(cell).level_with_room() != Some(sink.level)
                || (matches!(supply, Supply::Sea) && !sea_range.contains(cell, cells))
        };
        if sink.is_some_and(is_useless) {
            self.sinks.pop();
            return Progress::Working;
        }
        let drains = self.shore > 0 && self.wave != Some(0) && matches!(supply, Supply::Cell(_));
        match (self.wave, sink) {
            (None, _) if drains || sink.is_some() => {
                if tick < self.next_wave {
                    return Progress::BetweenWaves;
                }
                if tick >= self.next_gauge {
                    self.next_gauge = tick + GAUGE_TICKS + self.size as u64 / CELLS_PER_GAUGE_TICK;
                    let into_sea = self.sea.filter(|_| drains).map(|sea| (sea, SEA_HEAD));
                    if let Some((sink, tail)) = into_sea.or(sink.map(|sink| (sink.cell.into(), sink.head)))
                        && supply.head() - tail >= LEAST_HEAD
                    {
                        return Progress::Gauging { head: supply.head(), sink, cause: self.cause };
                    }
                }
                self.wave = Some(self.shore.saturating_mul(WATER_LEVELS.into()));
                self.next_wave = wave_after(tick);
                self.has_moved = true;
            }
            // Only a fresh survey is trusted to show that nothing can move.
            (None, _) => return if self.has_moved { Progress::Outdated } else { Progress::AtRest },
            (Some(allowance), _) if drains => {
                self.wave = Some(allowance - u32::from(self.draw(supply, 1, cells)));
                self.cause = cells.record(self.cause);
            }
            (Some(_), Some(sink)) => self.fill(sink, supply, cells, labels, wakes),
            (Some(_), None) => self.wave = None,
        }
        Progress::Working
    }

    /// Notes what a cell of the pool can give and take, and claims the water beside it.
    fn survey(
        &mut self,
        (cell, order): (IVec3, u32),
        cells: &mut Cells,
        labels: &mut Labels,
        wakes: &mut Wakes,
    ) {
        let Matter::Water(level) = cells.matter(cell) else { return };
        self.cause = cells.cause_at(cell, self.cause);
        let entry = Sounding::new(cell, level, order);
        if cell.y > self.top {
            self.top = cell.y;
            self.sources.clear();
        }
        if cell.y == self.top && (self.shore == 0 || cell.y >= SEA_LEVEL) {
            self.sources.push(entry);
        }
        if level < WATER_LEVELS {
            self.sinks.push(Reverse(entry));
        }
        let around = cells.around(cell);
        for (next, step, matter) in cells.neighbours(cell, around) {
            match matter {
                Matter::Solid => {}
                Matter::Sea => {
                    self.shore = self.shore.saturating_add(1);
                    self.sea = Some(next);
                }
                Matter::Water(_) => {
                    cells.work += 1;
                    match labels.claim(next, self.id, wakes) {
                        None => {
                            self.size += 1;
                            let order = self.next_order();
                            self.frontier.push_back((next, order));
                        }
                        Some(owner) => self.met.extend((owner != self.id).then_some(owner)),
                    }
                }
                Matter::Open => {
                    let mut sink = Sounding::new(next, 0, self.next_order());
                    let is_reached = match step.y {
                        -1 => true,
                        1 => level == WATER_LEVELS,
                        // Water leaves sideways only onto ground or off a lip, so a fall stays narrow.
                        _ => {
                            let under = cells.beyond(next, IVec3::NEG_Y);
                            // Even the last eighth goes over an edge.
                            sink.head -= i32::from(under.level_with_room().is_some() || under == Matter::Sea);
                            // A shape is a lip to the deep water that stands against it.
                            let is_past_shape = next != cell + step
                                && matches!(around[0], Matter::Water(WATER_LEVELS) | Matter::Sea);
                            under == Matter::Solid || around[0] == Matter::Solid || is_past_shape
                        }
                    };
                    self.sinks.extend(is_reached.then_some(Reverse(sink)));
                }
            }
        }
    }

    fn fill(
        &mut self,
        sink: Sounding,
        supply: Supply,
        cells: &mut Cells,
        labels: &mut Labels,
        wakes: &mut Wakes,
    ) {
        let cell = IVec3::from(sink.cell);
        let is_under_water = cells.beyond(cell, IVec3::Y).is_wet();
        let wanted = if is_under_water { WATER_LEVELS - sink.level } else { 1 };
        let level = sink.level + self.draw(supply, wanted, cells);
        cells.set(cell, blocks::water(level));
        self.cause = cells.record(self.cause);
        self.sinks.pop();
        if is_under_water && level < WATER_LEVELS {
            self.sinks.push(Reverse(Sounding::new(cell, level, sink.order)));
        }
        if sink.level == 0 {
            self.size += 1;
            labels.assign(cell, self.id, wakes);
        }
        self.frontier.push_back((cell, sink.order));
    }

    /// Takes up to `wanted` eighths, but no more than leaves the source level with the next highest.
    fn draw(&mut self, supply: Supply, wanted: u8, cells: &mut Cells) -> u8 {
        let Supply::Cell(source) = supply else { return wanted };
        self.sources.pop();
        let lead = source.level - self.sources.peek().map_or(0, |next| next.level);
        let taken = wanted.min(lead.max(1));
        let (cell, level) = (source.cell.into(), source.level - taken);
        cells.set(cell, blocks::water(level));
        match level {
            0 => self.seeds.push(cell),
            _ => self.sources.push(Sounding::new(cell, level, source.order)),
        }
        taken
    }

    fn next_order(&mut self) -> u32 {
        self.order = self.order.wrapping_add(1);
        self.order
    }
}

impl Sounding {
    fn new(cell: IVec3, level: u8, order: u32) -> Self {
        Self { head: head_of(cell, level), order, level, cell: cell.to_array() }
    }
}

impl Supply {
    fn head(self) -> i32 {
        match self {
            Self::Cell(source) => source.head,
            Self::Sea => SEA_HEAD,
        }
    }

    fn can_fill(self, sink: Sounding) -> bool {
        match self {
            Self::Cell(source) => sink.head + 1 < source.head,
            Self::Sea => sink.cell[1] < SEA_LEVEL,
        }
    }
}

fn wave_after(tick: u64) -> u64 {
    (tick + 1).next_multiple_of(WAVE_TICKS)
}
