//! Loading chunks on rayon, nearest first, and freeing those that are no longer wanted.

use std::collections::VecDeque;
use std::sync::Arc;

use adit_world::{ChunkPos, PreparedChunk, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::task::Task;

/// Enough to keep the workers busy through a slow frame, and few enough not to hold up meshing.
const MAX_LOADS: usize = 384;

#[derive(Default)]
pub(super) struct Streaming {
    wanted: FxHashSet<ChunkPos>,
    queue: VecDeque<ChunkPos>,
    loads: FxHashMap<ChunkPos, Task<adit_world::Result<PreparedChunk>>>,
    /// Reported once, and never loaded.
    damaged: FxHashSet<ChunkPos>,
    is_unload_due: bool,
}

/// What one [`Streaming::poll`] brought.
#[derive(Default)]
pub(super) struct Arrivals {
    pub loaded: Vec<ChunkPos>,
    pub faults: Vec<adit_world::Error>,
}

impl Streaming {
    pub fn want(&mut self, nearest_first: impl IntoIterator<Item = ChunkPos>) {
        self.wanted.clear();
        self.queue = nearest_first.into_iter().filter(|&pos| self.wanted.insert(pos)).collect();
        self.is_unload_due = true;
    }

    /// Installs finished chunks and starts more. `needed` are the simulation's own, and go first.
    pub fn poll(&mut self, world: &mut World, needed: &[ChunkPos]) -> Arrivals {
        let mut arrivals = Arrivals::default();
        self.loads.retain(|&pos, load| {
            match load.poll().map(|prepared| prepared.map(|chunk| world.install(chunk))) {
                Some(Ok(true)) => arrivals.loaded.push(pos),
                // It was edited meanwhile.
                Some(Ok(false)) if self.wanted.contains(&pos) => self.queue.push_front(pos),
                Some(Err(fault)) => {
                    self.damaged.insert(pos);
                    arrivals.faults.push(fault);
                }
                _ => {}
            }
            load.is_running()
        });
        if std::mem::take(&mut self.is_unload_due) {
            let needed: FxHashSet<_> = needed.iter().collect();
            let is_spare = |pos: &ChunkPos| !self.wanted.contains(pos) && !needed.contains(pos);
            self.loads.retain(|pos, _| !is_spare(pos));
            for pos in world.loaded_chunks().filter(is_spare).collect::<Vec<_>>() {
                world.unload(pos);
            }
        }

        let mut snapshot = None;
        let mut needed = needed.iter().copied();
        while self.loads.len() < MAX_LOADS {
            let Some(pos) = needed.next().or_else(|| self.queue.pop_front()) else { break };
            if world.loaded(pos).is_none() && !self.loads.contains_key(&pos) && !self.damaged.contains(&pos) {
                let snapshot = snapshot.get_or_insert_with(|| Arc::new(world.clone())).clone();
                self.loads.insert(pos, Task::queue(move || snapshot.prepare(pos)));
            }
        }
        arrivals
    }

    /// Whether every wanted chunk is loaded or damaged.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.loads.is_empty()
    }
}
