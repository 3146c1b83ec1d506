//! Keeps the mesh and the light of every planned chunk up to date. It draws nothing, and needs no GPU.
//!
//! Each update is a revision. A change marks chunks with the revision that they need, a job is stamped
//! with the one that it saw, and its outcome is shown unless something newer already is. A small edit needs
//! no job: vertices and light that are up to date are kept here, and changed in place.

use std::ops::Range;
use std::time::Duration;

use adit_sim::Task;
use adit_world::{CHUNK_SIZE, CellBox, ChunkLight, ChunkPos, Lighting, World};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{Job, Outcome, Snapshot};
use super::patch::{Patch, Scratch};
use super::plan::around;
use super::vertices::ChunkVertices;
use crate::render::looks::Looks;

/// A change to at most this many chunks is meshed at once, on the frame's thread.
const SMALL_CHANGE: usize = 27;
/// Background jobs that are queued, running, or done and not yet taken.
const MAX_JOBS: usize = 128;

/// The mesh of one chunk.
struct Entry {
    /// The revision that it needs, and the one that it shows: 0 if it was never meshed.
    needed: u64,
    shown: u64,
    vertices: ChunkVertices,
}

impl Entry {
    /// A job from before the chunk was last dropped is older than `revision`.
    fn new(revision: u64) -> Self {
        Self { needed: revision, shown: 0, vertices: ChunkVertices::default() }
    }

    fn is_stale(&self) -> bool {
        self.shown < self.needed
    }
}

/// Something of a chunk that has changed, and is ready to upload.
#[derive(Debug)]
pub enum Renewal {
    /// With the time that meshing took, unless they were patched.
    Vertices(ChunkPos, Option<Duration>),
    /// With the layers of its texels that may differ.
    Light(ChunkPos, Range<usize>),
}

/// The vertices and the light of the chunks in view, and the jobs that make them.
pub struct Schedule {
    now: Snapshot,
    lighting: Lighting,
    entries: FxHashMap<ChunkPos, Entry>,
    /// The entries that may be stale, most wanted first.
    queue: Vec<ChunkPos>,
    running: FxHashMap<ChunkPos, Task<Outcome>>,
    /// What large changes touched, waiting for the one task that prepares such changes.
    changed: FxHashSet<ChunkPos>,
    /// Its outcomes are shown together.
    change: Task<Vec<Outcome>>,
    scratch: Scratch,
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
            change: Task::default(),
            scratch: Scratch::default(),
        }
    }

    pub fn revision(&self) -> u64 {
        self.now.revision
    }

    /// The chunks that wait for a mesh or for light.
    pub fn pending(&self) -> usize {
        self.queue.len() + self.changed.len() + usize::from(self.change.is_running())
    }

    pub fn is_meshed(&self, pos: ChunkPos) -> bool {
        self.entries.get(&pos).is_some_and(|entry| entry.shown > 0)
    }

    pub(super) fn vertices(&self, pos: ChunkPos) -> Option<&ChunkVertices> {
        self.entries.get(&pos).map(|entry| &entry.vertices)
    }

    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// Keeps `wanted`, and what changed after revision `planned`. Gives the chunks that it drops.
    pub fn keep(&mut self, wanted: &[ChunkPos], planned: u64) -> Vec<ChunkPos> {
        let keep: FxHashSet<_> = wanted.iter().collect();
        let dropped = self.entries.extract_if(|pos, entry| !keep.contains(pos) && entry.needed <= planned);
        let dropped: Vec<_> = dropped.map(|(pos, _)| pos).collect();
        for pos in &dropped {
            self.lighting.forget(*pos);
            self.changed.remove(pos);
            self.running.remove(pos);
        }
        for &pos in wanted {
            self.entries.entry(pos).or_insert_with(|| Entry::new(self.now.revision));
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
    ) -> Vec<Renewal> {
        let revision = self.now.revision + 1;
        let old_cutaway = self.now.cutaway;
        let is_redefined = looks.registry().is_redefined_since(self.now.looks.registry());
        self.now = Snapshot { world: world.clone(), looks: looks.clone(), cutaway, revision };
        let is_small = changes.len() <= SMALL_CHANGE && cutaway == old_cutaway && !is_redefined;
        let (mut patched, mut remesh, mut at_once) = (Vec::new(), Vec::new(), Vec::new());
        let mut single_blocks = 0;
        for &cells in changes {
            // A block that is dug in the middle of a flood still goes at once.
            single_blocks += usize::from(cells.volume() == 1);
            let is_urgent = is_small || cells.volume() == 1 && single_blocks <= 4;
            let patch = if is_urgent { Patch::new(world, looks, cutaway, cells) } else { None };
            for pos in cells.grown(1).chunks().filter(|&pos| in_view(pos)) {
                if let Some(patch) = &patch
                    && let Some(entry) = self.entries.get_mut(&pos).filter(|entry| !entry.is_stale())
                    && !entry.vertices.is_worn()
                {
                    patch.apply(pos, &mut entry.vertices, &mut self.scratch);
                    patched.push(pos);
                } else {
                    remesh.push(pos);
                    at_once.extend(is_urgent.then_some(pos));
                }
            }
        }
        if cutaway != old_cutaway {
            remesh.extend(self.cut_anew(old_cutaway));
        }
        if is_redefined {
            remesh.extend(self.entries.keys());
        }
        for &pos in &patched {
            self.entries.entry(pos).and_modify(|entry| (entry.needed, entry.shown) = (revision, revision));
        }
        for &pos in &remesh {
            let entry = self.entries.entry(pos).or_insert_with(|| Entry::new(revision));
            entry.needed = revision;
            // One change may have patched a chunk that another leaves stale.
            entry.shown = entry.shown.min(revision - 1);
        }
        let relight = self.lighting.update(world, changes.iter().copied());
        let relit_now = if is_small && relight.len() <= SMALL_CHANGE { &relight } else { &patched };
        // The light of a chunk that has no faces can come a frame later.
        at_once.extend(
            relit_now.iter().filter(|&&pos| self.vertices(pos).is_some_and(|of| of.quad_count() > 0)),
        );

        patched.sort_unstable();
        patched.dedup();
        let mut renewals: Vec<_> = patched.into_iter().map(|pos| Renewal::Vertices(pos, None)).collect();
        renewals.extend(
            self.lighting.adjusted().iter().map(|(pos, layers)| Renewal::Light(*pos, layers.clone())),
        );
        for pos in at_once {
            if self.is_stale(pos)
                && self.is_loaded_around(pos)
                && let Some(job) = self.job(pos)
            {
                let outcome = job.run(&self.now);
                renewals.extend(self.accept(vec![outcome]));
            }
        }
        for pos in remesh.into_iter().chain(relight) {
            match (self.is_stale(pos), self.is_meshed(pos)) {
                (false, _) => {}
                (true, true) => drop(self.changed.insert(pos)),
                // What was never shown goes with the rest of the streaming, nearest first.
                (true, false) => self.queue.push(pos),
            }
        }
        renewals
    }

    /// The chunks that look different under the present cutaway than under the `old` one.
    fn cut_anew(&self, old: Option<i32>) -> impl Iterator<Item = ChunkPos> {
        let (high, low) = (self.now.cutaway.unwrap_or(i32::MAX), old.unwrap_or(i32::MAX));
        self.entries.keys().copied().filter(move |pos| {
            let is_cut = |height: i32| (-1..=CHUNK_SIZE).contains(&height.saturating_sub(pos.origin().y));
            is_cut(high) || is_cut(low) || (low..high).contains(&pos.origin().y)
        })
    }

    /// Starts background jobs. Until `loading` ends, a chunk waits for its neighbours to be loaded.
    pub fn start_jobs(&mut self, loading: bool) {
        if !self.change.is_running() && !self.changed.is_empty() {
            let chunks = std::mem::take(&mut self.changed);
            let jobs: Vec<_> = chunks.into_iter().filter_map(|pos| self.job(pos)).collect();
            let then = self.now.clone();
            self.change = Task::queue(move || jobs.into_par_iter().map(|job| job.run(&then)).collect());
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
                let then = self.now.clone();
                self.running.insert(pos, Task::queue(move || job.run(&then)));
            }
        }
        self.queue = queue;
    }

    /// What the next finished jobs that belong together have renewed.
    pub fn receive(&mut self) -> Option<Vec<Renewal>> {
        let outcomes =
            self.change.poll().or_else(|| Some(vec![self.running.values_mut().find_map(Task::poll)?]))?;
        Some(self.accept(outcomes))
    }

    /// Waits until nothing is stale. Gives what was renewed, as [`Self::receive`] does.
    pub fn settle(&mut self) -> Vec<Vec<Renewal>> {
        let mut renewals = Vec::new();
        loop {
            self.start_jobs(false);
            let mut deliveries = Vec::from_iter(self.change.wait());
            deliveries.extend(self.running.values_mut().map(|task| Vec::from_iter(task.wait())));
            if deliveries.is_empty() {
                return renewals;
            }
            renewals.extend(deliveries.into_iter().map(|outcomes| self.accept(outcomes)));
        }
    }

    /// `None` if nothing is stale.
    fn job(&mut self, pos: ChunkPos) -> Option<Job> {
        let mesh = self.entries.get(&pos)?.is_stale();
        let light = (!self.lighting.is_current(pos)).then(|| self.lighting.job(pos));
        (mesh || light.is_some()).then_some(Job { pos, mesh, light })
    }

    /// Keeps what is not out of date.
    fn accept(&mut self, outcomes: Vec<Outcome>) -> Vec<Renewal> {
        let mut renewals = Vec::new();
        for Outcome { pos, revision, vertices, light } in outcomes {
            // The outcome may be of another job than this chunk's own task.
            if self.running.get(&pos).is_some_and(|task| !task.is_running()) {
                self.running.remove(&pos);
            }
            if let Some((vertices, took)) = vertices
                && let Some(entry) = self.entries.get_mut(&pos).filter(|entry| entry.shown < revision)
            {
                entry.shown = revision;
                entry.vertices = vertices;
                renewals.push(Renewal::Vertices(pos, Some(took)));
            }
            if light.is_some_and(|light| self.lighting.keep(pos, light)) {
                renewals.push(Renewal::Light(pos, 0..ChunkLight::SIDE));
            }
        }
        renewals
    }

    fn is_stale(&self, pos: ChunkPos) -> bool {
        self.entries.get(&pos).is_some_and(|entry| entry.is_stale() || !self.lighting.is_current(pos))
    }

    fn is_loaded_around(&self, pos: ChunkPos) -> bool {
        around(pos).all(|pos| self.now.world.loaded(pos).is_some())
    }
}
