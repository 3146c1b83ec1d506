//! Loading chunks on rayon, nearest first, and freeing those that are no longer wanted.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use adit_world::{ChunkPos, PreparedChunk, World};
use rustc_hash::{FxHashMap, FxHashSet};

/// Enough to keep the workers busy through a slow frame, and few enough not to hold up meshing.
const MAX_JOBS: usize = 384;

/// `None` if it was cancelled before it ran.
type Outcome = (ChunkPos, Option<adit_world::Result<PreparedChunk>>);

pub(crate) struct Streaming {
    wanted: FxHashSet<ChunkPos>,
    queue: VecDeque<ChunkPos>,
    /// Each job's switch for cancelling it.
    jobs: FxHashMap<ChunkPos, Arc<AtomicBool>>,
    /// Reported once, and never loaded.
    damaged: FxHashSet<ChunkPos>,
    is_unload_due: bool,
    report: Sender<Outcome>,
    outcomes: Receiver<Outcome>,
}

/// What one [`Streaming::poll`] brought.
#[derive(Default)]
pub(crate) struct Arrivals {
    pub loaded: Vec<ChunkPos>,
    pub faults: Vec<adit_world::Error>,
}

impl Streaming {
    pub fn new() -> Self {
        let (report, outcomes) = mpsc::channel();
        let (wanted, queue, jobs, damaged) = Default::default();
        Self { wanted, queue, jobs, damaged, is_unload_due: false, report, outcomes }
    }

    pub fn want(&mut self, nearest_first: impl IntoIterator<Item = ChunkPos>) {
        self.wanted.clear();
        self.queue = nearest_first.into_iter().filter(|&pos| self.wanted.insert(pos)).collect();
        for (pos, is_cancelled) in &self.jobs {
            is_cancelled.store(!self.wanted.contains(pos), Ordering::Relaxed);
        }
        self.is_unload_due = true;
    }

    /// Installs finished chunks and starts more. `needed` are the simulation's own, and go first.
    pub fn poll(&mut self, world: &mut World, needed: &[ChunkPos]) -> Arrivals {
        let mut arrivals = Arrivals::default();
        while let Ok((pos, outcome)) = self.outcomes.try_recv() {
            self.jobs.remove(&pos);
            match outcome.map(|prepared| prepared.map(|chunk| world.install(chunk))) {
                Some(Ok(true)) => arrivals.loaded.push(pos),
                Some(Err(fault)) => {
                    self.damaged.insert(pos);
                    arrivals.faults.push(fault);
                }
                _ if self.wanted.contains(&pos) => self.queue.push_front(pos),
                _ => {}
            }
        }
        if std::mem::take(&mut self.is_unload_due) {
            let needed: FxHashSet<_> = needed.iter().collect();
            let is_spare = |pos: &ChunkPos| !self.wanted.contains(pos) && !needed.contains(pos);
            world
                .loaded_chunks()
                .filter(is_spare)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|pos| world.unload(pos));
        }

        let mut snapshot = None;
        let mut needed = needed.iter().copied();
        while self.jobs.len() < MAX_JOBS {
            let Some(pos) = needed.next().or_else(|| self.queue.pop_front()) else { break };
            if world.loaded(pos).is_none() && !self.jobs.contains_key(&pos) && !self.damaged.contains(&pos) {
                self.start(pos, snapshot.get_or_insert_with(|| Arc::new(world.clone())).clone());
            }
        }
        arrivals
    }

    /// Whether every wanted chunk is loaded or damaged.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.jobs.is_empty()
    }

    fn start(&mut self, pos: ChunkPos, world: Arc<World>) {
        let (is_cancelled, report) = (self.jobs.entry(pos).or_default().clone(), self.report.clone());
        rayon::spawn_fifo(move || {
            let outcome = (!is_cancelled.load(Ordering::Relaxed)).then(|| world.prepare(pos));
            // Nobody listens once the sim is dropped.
            let _ = report.send((pos, outcome));
        });
    }
}

impl Drop for Streaming {
    fn drop(&mut self) {
        self.want([]);
    }
}
