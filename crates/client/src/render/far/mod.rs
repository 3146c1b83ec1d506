//! The far view: coarser and coarser tiles round the columns that are drawn at full detail.
//!
//! It also chooses those columns, so that the two never overlap and never leave a gap.

mod edits;
mod layout;
mod stack;
mod tile;

use std::time::{Duration, Instant};

use adit_sim::Task;
use adit_world::{CellBox, ChunkPos, Terrain};
use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use self::layout::{Cover, Layout};
use self::stack::Stack;
use self::tile::Tile;
use super::gl::Indices;
use super::view::View;
use super::voxels::{ChunkBuffer, ChunkVertices, Placed, Update};

/// Jobs that are queued, running, or done and not yet taken.
const MAX_JOBS: usize = 64;
/// The same while full detail is still being meshed, which matters more.
const MAX_JOBS_BESIDE_DETAIL: usize = 8;
/// A tile that keeps changing, as under a flood, is built no more often than this.
const REBUILD_INTERVAL: Duration = Duration::from_millis(400);

/// The chunks of a tile, each with its lowest metre cell.
type Chunks<T> = Vec<(IVec3, T)>;

struct Built {
    chunks: Chunks<ChunkBuffer>,
    at: Instant,
}

pub(super) struct Far {
    layout: Option<Layout>,
    /// The leaves of the layout, nearest first.
    wanted: Vec<Tile>,
    cover: Cover,
    built: FxHashMap<Tile, Built>,
    running: FxHashMap<Tile, Task<Chunks<ChunkVertices>>>,
    /// Built or running tiles in which cells have changed since their last job began.
    stale: FxHashSet<Tile>,
    quads: Indices,
}

impl Far {
    pub fn new(quads: &Indices) -> Self {
        Self {
            layout: None,
            wanted: Vec::new(),
            cover: Cover::default(),
            built: FxHashMap::default(),
            running: FxHashMap::default(),
            stale: FxHashSet::default(),
            quads: quads.clone(),
        }
    }

    /// Follows the view, and gives the columns to keep at full detail: those near the focus, and
    /// those that it has left and that no tile has replaced yet.
    pub fn detail_columns(&mut self, view: &View) -> Vec<IVec2> {
        let layout = Layout { centre: view.focus().xz(), detail: view.detail_reach(), reach: view.reach() };
        if !self.layout.is_some_and(|last| last.serves_for(&layout)) {
            // After a jump, a tile that stood in for full detail would bury the eye. So it would a cutaway.
            let has_jumped =
                self.layout.is_some_and(|last| last.centre.distance(layout.centre) > layout.detail);
            self.built
                .retain(|&tile, _| !(has_jumped && layout.splits(tile)) && view.scenery.cutaway.is_none());
            self.wanted = layout.leaves();
            self.layout = Some(layout);
        }
        let tiles = self.wanted.iter().chain(self.cover.shown());
        let mut columns: Vec<IVec2> = tiles.filter(|tile| tile.level == 0).map(|tile| tile.pos).collect();
        columns.sort_unstable_by_key(IVec2::to_array);
        columns.dedup();
        columns
    }

    /// Takes finished tiles, chooses what to draw, and starts jobs. It never waits for one.
    pub fn update(&mut self, update: &Update, is_meshed: impl Fn(IVec2) -> bool) {
        let Some(layout) = self.layout else { return };
        self.mark_stale(update.changes);
        self.receive(update.deadline);
        self.cover = self.cover.next(&layout, |tile| match tile.level {
            0 => is_meshed(tile.pos),
            _ => self.built.contains_key(&tile),
        });
        self.built.retain(|&tile, _| self.cover.needs(tile));
        self.stale.retain(|tile| self.built.contains_key(tile) || self.running.contains_key(tile));
        self.start_jobs(update);
    }

    /// Whether a coarse tile is drawn over a column, in place of its chunks.
    pub fn covers(&self, column: IVec2) -> bool {
        self.cover.coarse_over(column).is_some()
    }

    /// Whether every tile is up to date and drawn at the level that the view wants.
    pub fn is_complete(&self) -> bool {
        let is_current = self.stale.is_empty() && self.running.is_empty();
        is_current
            && self.cover.shown().len() == self.wanted.len()
            && self.wanted.iter().all(|&tile| self.cover.needs(tile))
    }

    /// The tiles that wait for their meshes.
    pub fn pending(&self) -> usize {
        self.wanted.iter().filter(|tile| tile.level > 0 && !self.built.contains_key(tile)).count()
            + self.stale.len()
    }

    /// The number of chunks that have faces, and the bytes of their buffers.
    pub fn size(&self) -> (usize, usize) {
        let buffers = self.built.values().flat_map(|built| &built.chunks);
        (buffers.clone().count(), buffers.map(|(_, buffer)| buffer.bytes()).sum())
    }

    /// The chunks to draw.
    pub fn placed(&self, view: &View) -> impl Iterator<Item = Placed<'_>> {
        let tiles = self.cover.shown().iter().filter_map(|tile| self.built.get_key_value(tile));
        tiles.flat_map(move |(tile, built)| {
            built
                .chunks
                .iter()
                .map(move |(origin, buffer)| Placed::new(view, buffer, *origin, 1 << tile.level))
        })
    }

    /// Has every tile built again, as blocks look different now.
    pub fn restyle(&mut self) {
        self.stale.extend(self.built.keys().chain(self.running.keys()));
    }

    fn mark_stale(&mut self, changes: &[CellBox]) {
        let column = |cells: &CellBox| IVec3::from(ChunkPos::containing(cells.min())).xz();
        let changed: FxHashSet<IVec2> = changes.iter().map(column).collect();
        let mut tiles: FxHashSet<Tile> = changed.into_iter().flat_map(Stack::tiles_showing).collect();
        for _ in 1..=Terrain::MAX_LEVEL {
            self.stale.extend(
                tiles.iter().filter(|tile| self.built.contains_key(tile) || self.running.contains_key(tile)),
            );
            tiles = tiles.into_iter().map(Tile::parent).collect();
        }
    }

    /// An old mesh stays until this replaces it.
    fn receive(&mut self, deadline: Instant) {
        for (&tile, task) in &mut self.running {
            let Some(chunks) = task.poll() else { continue };
            let upload = |(origin, vertices)| Some((origin, ChunkBuffer::upload(&vertices, &self.quads)?));
            self.built.insert(
                tile,
                Built { chunks: chunks.into_iter().filter_map(upload).collect(), at: Instant::now() },
            );
            if Instant::now() > deadline {
                break;
            }
        }
        self.running.retain(|_, task| task.is_running());
    }

    /// Missing tiles come first, nearest first, and then stale ones.
    fn start_jobs(&mut self, update: &Update) {
        let most = if update.loading { MAX_JOBS_BESIDE_DETAIL } else { MAX_JOBS };
        let missing = self.wanted.iter().filter(|tile| tile.level > 0 && !self.built.contains_key(tile));
        let is_due =
            |tile: &&Tile| self.built.get(tile).is_some_and(|built| built.at.elapsed() > REBUILD_INTERVAL);
        let idle =
            missing.chain(self.stale.iter().filter(is_due)).filter(|tile| !self.running.contains_key(tile));
        let chosen: Vec<Tile> = idle.take(most.saturating_sub(self.running.len())).copied().collect();
        for tile in chosen {
            self.stale.remove(&tile);
            let (world, looks) = (update.world.clone(), update.looks.clone());
            let task = Task::queue(move || {
                let stack = Stack::new(&world, tile);
                let mesh = |y| {
                    (tile.origin(y), ChunkVertices::build_coarse(|offset| stack.chunk(y, offset), &looks))
                };
                stack.heights().map(mesh).collect()
            });
            self.running.insert(tile, task);
        }
    }
}
