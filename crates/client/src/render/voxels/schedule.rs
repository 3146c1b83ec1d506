//! Keeps the mesh and the light of every planned chunk up to date. It draws nothing, and needs no GPU.
//!
//! Each update is a revision. A change marks chunks with the revision that they need, a job is stamped
//! with the one that it saw, and its outcome is shown unless something newer already is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use adit_world::{CHUNK_SIZE, CellBox, ChunkPos, Lighting, World};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{Job, Outcome, Snapshot};
use super::plan::around;
use crate::render::looks::Looks;

/// A change to at most this many chunks is meshed at once, on the frame's thread.
const SMALL_CHANGE: usize = 27;
/// Background jobs that are queued, running, or done and not yet taken.
const MAX_JOBS: usize = 128;

/// The revision that a mesh or a light needs, and the one that it shows.
#[derive(Clone, Copy)]
struct Progress {
    needed: u64,
    shown: u64,
}

impl Progress {
    fn is_stale(self) -> bool {
        self.shown < self.needed
    }

    /// Whether `revision` is newer than what shows. If so, it now shows.
    fn advance(&mut self, revision: u64) -> bool {
        let is_newer = revision > self.shown;
        self.shown = self.shown.max(revision);
        is_newer
    }
}

#[derive(Clone, Copy)]
struct Entry {
    mesh: Progress,
    light: Progress,
}

enum Delivery {
    /// `None` if the job was cancelled.
    Chunk(ChunkPos, Option<Outcome>),
    /// All that a large change touched, to be shown together.
    Change(Vec<Outcome>),
}

pub(super) struct Schedule {
    now: Snapshot,
    lighting: Lighting,
    entries: FxHashMap<ChunkPos, Entry>,
    /// The entries that may be stale, most wanted first.
    queue: Vec<ChunkPos>,
    /// The chunks that have a job, each with the flag that cancels it.
    running: FxHashMap<ChunkPos, Arc<AtomicBool>>,
    /// What large changes touched, waiting for the one job that prepares such changes.
    changed: FxHashSet<ChunkPos>,
    preparing_change: bool,
    deliveries: (Sender<Delivery>, Receiver<Delivery>),
}

impl Schedule {
    pub fn new(world: &World, looks: &Looks) -> Self {
        Self {
            now: Snapshot { world: world.clone(), looks: looks.clone(), cutaway: None, revision: 1 },
            lighting: Lighting::new(world),
            entries: FxHashMap::default(),
            queue: Vec::new(),
            running: FxHashMap::default(),
            changed: FxHashSet::default(),
            preparing_change: false,
            deliveries: channel(),
        }
    }

    pub fn revision(&self) -> u64 {
        self.now.revision
    }

    /// The chunks that wait for a mesh or for light.
    pub fn pending(&self) -> usize {
        self.queue.len() + self.changed.len() + usize::from(self.preparing_change)
    }

    pub fn is_meshed(&self, pos: ChunkPos) -> bool {
        self.entries.get(&pos).is_some_and(|entry| entry.mesh.shown > 0)
    }

    /// Keeps `wanted`, and what changed after revision `planned`. Gives the chunks that it drops.
    pub fn keep(&mut self, wanted: &[ChunkPos], planned: u64) -> Vec<ChunkPos> {
        let keep: FxHashSet<_> = wanted.iter().collect();
        let dropped =
            self.entries.extract_if(|pos, entry| !keep.contains(pos) && entry.mesh.needed <= planned);
        let dropped: Vec<_> = dropped.map(|(pos, _)| pos).collect();
        for pos in &dropped {
            self.lighting.forget(*pos);
            self.changed.remove(pos);
            if let Some(cancelled) = self.running.get(pos) {
                cancelled.store(true, Ordering::Relaxed);
            }
        }
        // A job from before the chunk was last dropped is older than this.
        let fresh = Progress { needed: self.now.revision, shown: 0 };
        for &pos in wanted {
            self.entries.entry(pos).or_insert(Entry { mesh: fresh, light: fresh });
        }
        self.queue.retain(|pos| !keep.contains(pos) && self.entries.contains_key(pos));
        self.queue.extend(wanted);
        dropped
    }

    /// Starts a revision, in which the cells in `changes` differ. Gives what must show in this frame.
    /// A changed chunk that has no entry gets one if it is `in_view`.
    pub fn advance(
        &mut self,
        (world, looks): (&World, &Looks),
        cutaway: Option<i32>,
        changes: &[CellBox],
        in_view: impl Fn(ChunkPos) -> bool,
    ) -> Vec<Outcome> {
        let revision = self.now.revision + 1;
        let before = std::mem::replace(
            &mut self.now,
            Snapshot { world: world.clone(), looks: looks.clone(), cutaway, revision },
        );
        let touched = |cells: &CellBox| cells.grown(1).chunks();
        let mut remesh: Vec<_> = changes.iter().flat_map(touched).filter(|&pos| in_view(pos)).collect();
        if cutaway != before.cutaway {
            let is_cut = |pos: &&ChunkPos, height: i32| {
                (-1..=CHUNK_SIZE).contains(&height.saturating_sub(pos.origin().y))
            };
            let (high, low) = (cutaway.unwrap_or(i32::MAX), before.cutaway.unwrap_or(i32::MAX));
            let uncovered = |pos: &&ChunkPos| (low..high).contains(&pos.origin().y);
            remesh.extend(
                self.entries.keys().filter(|pos| is_cut(pos, high) || is_cut(pos, low) || uncovered(pos)),
            );
        }
        for &pos in &remesh {
            let fresh = Progress { needed: revision, shown: 0 };
            self.entries.entry(pos).or_insert(Entry { mesh: fresh, light: fresh }).mesh.needed = revision;
        }
        let mut stale = self.lighting.update(world, changes.iter().copied());
        stale.retain(|pos| self.entries.get_mut(pos).map(|entry| entry.light.needed = revision).is_some());

        let is_small = changes.len() <= SMALL_CHANGE && cutaway == before.cutaway;
        let mut at_once = match is_small {
            true => remesh.clone(),
            // A block that is dug in the middle of a flood still goes at once.
            false => changes.iter().filter(|cells| cells.volume() == 1).take(4).flat_map(touched).collect(),
        };
        if is_small && stale.len() <= SMALL_CHANGE {
            at_once.extend(&stale);
        }
        at_once.retain(|&pos| self.is_loaded_around(pos));
        let outcomes = at_once
            .into_iter()
            .filter_map(|pos| Some(self.job(pos)?.run(&self.now)).map(|done| self.accept(done)));
        let outcomes = outcomes.collect();
        // What was never shown goes with the rest of the streaming, nearest first.
        let (shown, unseen): (Vec<_>, _) = remesh
            .into_iter()
            .chain(stale)
            .filter(|&pos| self.is_stale(pos))
            .partition(|&pos| self.is_meshed(pos));
        self.changed.extend(shown);
        self.queue.extend::<Vec<_>>(unseen);
        outcomes
    }

    /// Starts background jobs. Until `loading` ends, a chunk waits for its neighbours to be loaded.
    pub fn start_jobs(&mut self, loading: bool) {
        if !self.preparing_change && !self.changed.is_empty() {
            let chunks = std::mem::take(&mut self.changed);
            let jobs: Vec<_> = chunks.into_iter().filter_map(|pos| self.job(pos)).collect();
            self.preparing_change = true;
            self.spawn(move |then| Delivery::Change(jobs.into_par_iter().map(|job| job.run(then)).collect()));
        }
        let mut queue = std::mem::take(&mut self.queue);
        queue.retain(|&pos| self.is_stale(pos));
        // Chunks load in the order of the queue, so there is little to find far past the first that waits.
        let mut patience = MAX_JOBS;
        for &pos in &queue {
            if self.running.len() >= MAX_JOBS || patience == 0 {
                break;
            } else if self.running.contains_key(&pos) {
                continue;
            } else if loading && !self.is_loaded_around(pos) {
                patience -= 1;
            } else if let Some(job) = self.job(pos) {
                let cancelled = Arc::clone(self.running.entry(pos).or_default());
                self.spawn(move |then| {
                    Delivery::Chunk(pos, (!cancelled.load(Ordering::Relaxed)).then(|| job.run(then)))
                });
            }
        }
        self.queue = queue;
    }

    /// The next outcomes that belong together, less what is out of date.
    pub fn receive(&mut self) -> Option<Vec<Outcome>> {
        let outcomes = match self.deliveries.1.try_recv().ok()? {
            Delivery::Chunk(pos, outcome) => {
                self.running.remove(&pos);
                outcome.into_iter().collect()
            }
            Delivery::Change(outcomes) => {
                self.preparing_change = false;
                outcomes
            }
        };
        Some(outcomes.into_iter().map(|outcome| self.accept(outcome)).collect())
    }

    fn spawn(&self, work: impl FnOnce(&Snapshot) -> Delivery + Send + 'static) {
        let (snapshot, sender) = (self.now.clone(), self.deliveries.0.clone());
        // Nobody receives once the world is closed.
        rayon::spawn(move || drop(sender.send(work(&snapshot))));
    }

    /// `None` if nothing is stale.
    fn job(&mut self, pos: ChunkPos) -> Option<Job> {
        let Entry { mesh, light } = *self.entries.get(&pos)?;
        let light = light.is_stale().then(|| self.lighting.job(pos));
        (mesh.is_stale() || light.is_some()).then_some(Job { pos, mesh: mesh.is_stale(), light })
    }

    fn accept(&mut self, mut outcome: Outcome) -> Outcome {
        let mut entry = self.entries.get_mut(&outcome.pos);
        let revision = outcome.revision;
        outcome.vertices.take_if(|_| !entry.as_mut().is_some_and(|entry| entry.mesh.advance(revision)));
        outcome.light.take_if(|_| !entry.as_mut().is_some_and(|entry| entry.light.advance(revision)));
        outcome
    }

    fn is_stale(&self, pos: ChunkPos) -> bool {
        self.entries.get(&pos).is_some_and(|entry| entry.mesh.is_stale() || entry.light.is_stale())
    }

    fn is_loaded_around(&self, pos: ChunkPos) -> bool {
        around(pos).all(|pos| self.now.world.loaded(pos).is_some())
    }
}
