//! The places where something may have to move. A world at rest has none.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Bound;

use adit_world::{CellBox, ChunkPos};
use imbl::{OrdMap, OrdSet};

/// How many waiting chunks a tick asks about.
const POLLS: usize = 64;

/// Boxes of cells by chunk. Cloning is O(1).
#[derive(Clone, Debug, Default)]
pub(super) struct Wakes {
    /// To be looked at. Each box lies in its chunk.
    due: RoundRobin,
    /// To be woken once the chunk is loaded. A box may reach one cell out of its chunk.
    waiting: RoundRobin,
    /// Chunks with water on the move. Pools are not saved: these are woken instead, on opening.
    flowing: OrdSet<ChunkPos>,
    /// Those of the `waiting` chunks that a machine waits for.
    awaited: OrdSet<ChunkPos>,
    unsaved: OrdSet<ChunkPos>,
}

/// Boxes that are taken in turn, so that none starves.
#[derive(Clone, Debug, Default)]
struct RoundRobin {
    boxes: OrdMap<ChunkPos, CellBox>,
    last: Option<ChunkPos>,
}

impl RoundRobin {
    /// Says whether that added any cell.
    fn add(&mut self, pos: ChunkPos, cells: CellBox) -> bool {
        let known = self.boxes.get(&pos).copied();
        let all = known.map_or(cells, |known| known.union(cells));
        known != Some(all) && self.boxes.insert(pos, all) == known
    }

    fn next(&mut self) -> Option<(ChunkPos, CellBox)> {
        let later = (self.last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        let next = self.boxes.range(later).next().or_else(|| self.boxes.iter().next());
        self.last = next.map(|(pos, _)| *pos);
        next.map(|(pos, cells)| (*pos, *cells))
    }
}

/// The parts of `cells` in each chunk of the world.
pub(super) fn by_chunk(cells: CellBox) -> impl Iterator<Item = (ChunkPos, CellBox)> {
    let chunks = cells.chunks().filter(|pos| pos.is_in_world());
    chunks.filter_map(move |pos| Some((pos, cells.intersection(pos.cells())?)))
}

impl Wakes {
    /// Has exactly these cells looked at.
    pub fn wake(&mut self, cells: CellBox) {
        for (pos, part) in by_chunk(cells) {
            if self.due.add(pos, part) {
                self.unsaved.insert(pos);
            }
        }
    }

    /// Has changed cells and their neighbours looked at.
    pub fn wake_around(&mut self, changed: CellBox) {
        self.wake(changed.grown(1));
    }

    pub fn take_due(&mut self) -> Option<(ChunkPos, CellBox)> {
        let (pos, cells) = self.due.next()?;
        self.due.boxes.remove(&pos);
        self.unsaved.insert(pos);
        Some((pos, cells))
    }

    /// Puts cells aside until their chunk is loaded.
    pub fn wait(&mut self, pos: ChunkPos, cells: CellBox) {
        if self.waiting.add(pos, cells) {
            self.unsaved.insert(pos);
        }
    }

    pub fn wait_for_all(&mut self, missed: BTreeMap<ChunkPos, CellBox>) {
        missed.into_iter().for_each(|(pos, cells)| self.wait(pos, cells));
    }

    /// As [`wait`](Self::wait), for cells that a machine needs.
    pub fn wait_for_machine(&mut self, pos: ChunkPos, cells: CellBox) {
        self.wait(pos, cells);
        self.awaited.insert(pos);
    }

    /// Wakes what waited for a chunk that is now loaded.
    pub fn resume(&mut self, pos: ChunkPos) {
        if let Some(woken) = self.waiting.boxes.get(&pos).copied() {
            self.awaited.remove(&pos);
            self.waiting.boxes.remove(&pos);
            self.unsaved.insert(pos);
            self.wake(woken);
        }
    }

    /// Asks in turn whether chunks that work waits for have come into reach.
    pub fn poll(&mut self, mut is_in_reach: impl FnMut(ChunkPos) -> bool) {
        for _ in 0..self.waiting.boxes.len().min(POLLS) {
            if let Some((pos, _)) = self.waiting.next().filter(|(pos, _)| is_in_reach(*pos)) {
                self.resume(pos);
            }
        }
    }

    /// The chunks among `cells` that work waits for, or in which water flows.
    pub fn chunks_within(&self, cells: CellBox) -> impl Iterator<Item = ChunkPos> {
        let span = ChunkPos::containing(cells.min())..=ChunkPos::containing(cells.max());
        let waiting = self.waiting.boxes.range(span.clone()).map(|(pos, _)| pos);
        waiting.chain(self.flowing.range(span)).copied().filter(move |pos| cells.touches_chunk(*pos))
    }

    /// All the chunks that work waits for, or in which water flows; none if they are more than `most`.
    pub fn chunks_if_few(&self, most: usize) -> impl Iterator<Item = ChunkPos> {
        let are_few = self.waiting.boxes.len() + self.flowing.len() <= most;
        self.waiting.boxes.keys().chain(&self.flowing).copied().take(if are_few { most } else { 0 })
    }

    /// The chunks that machines wait for.
    pub fn awaited(&self) -> impl Iterator<Item = ChunkPos> {
        self.awaited.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.due.boxes.len() + self.waiting.boxes.len()
    }

    pub fn note_flow(&mut self, pos: ChunkPos) {
        if !self.flowing.contains(&pos) {
            self.flowing.insert(pos);
            self.unsaved.insert(pos);
        }
    }

    /// The chunks in which water has moved since it was last all at rest.
    pub fn flowing(&self) -> impl Iterator<Item = ChunkPos> {
        self.flowing.iter().copied()
    }

    /// For when all water has come to rest.
    pub fn end_flow(&mut self) {
        self.unsaved.extend(mem::take(&mut self.flowing));
    }

    /// For when water has stopped in some chunks.
    pub fn end_flow_unless(&mut self, still_flows: impl Fn(ChunkPos) -> bool) {
        for pos in self.flowing.clone() {
            if !still_flows(pos) {
                self.flowing.remove(&pos);
                self.unsaved.insert(pos);
            }
        }
    }

    /// For when the pools were dropped before they came to rest.
    pub fn restart_flow(&mut self) {
        mem::take(&mut self.flowing).into_iter().for_each(|pos| self.wake(pos.cells()));
    }

    /// The chunks whose pending work has changed since the last call, with what to wake for each.
    pub fn take_unsaved(&mut self) -> impl Iterator<Item = (ChunkPos, Option<CellBox>)> {
        mem::take(&mut self.unsaved).into_iter().map(|pos| {
            let boxes = [&self.due, &self.waiting].map(|queue| queue.boxes.get(&pos).copied());
            let flow = self.flowing.contains(&pos).then(|| pos.cells());
            (pos, boxes.into_iter().flatten().chain(flow).reduce(CellBox::union))
        })
    }

    /// Takes up what [`take_unsaved`](Self::take_unsaved) gave for a chunk.
    pub fn restore(&mut self, pos: ChunkPos, cells: CellBox) {
        if pos.cells().union(cells) == pos.cells() { &mut self.due } else { &mut self.waiting }
            .add(pos, cells);
    }
}
