//! Keeps the light of many chunks up to date as the world changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::{fmt, mem};

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::adjust::{Queues, Seeds};
use super::chunk_light::ChunkLight;
use super::difference::Difference;
use super::field::Field;
use super::flood::REACH;
use super::heights::{Heights, column_cells, column_of};
use super::kept::{KeptCells, Watched};
use crate::{CellBox, ChunkPos, World};

/// An update that changes more chunks, or the light in more columns, is not looked into: all that it
/// could have touched goes stale, and the work is left to the jobs.
const MAX_COMPARED_CHUNKS: usize = 512;
const MAX_REVISED_COLUMNS: usize = 16;

/// Hands out jobs that light chunks, and says which chunks an edit makes stale.
///
/// Give it the results to [`keep`](Self::keep), and it follows small edits in place, in a few microseconds.
/// Beside those, it holds 2 KiB for each column of chunks in or next to those that it watches.
///
/// ```
/// use adit_world::{ChunkPos, Lighting, Terrain, World, blocks, glam::ivec3};
///
/// let mut world = World::new(Terrain::empty());
/// let mut lighting = Lighting::new(&world);
/// let pos = ChunkPos::new(0, 0, 0);
/// assert_eq!(lighting.job(pos).run().as_uniform().map(|light| light.sky()), Some(15));
///
/// let lamp = ivec3(-3, 0, 0);
/// world.set(lamp, blocks::LAMP)?;
/// assert_eq!(lighting.update(&world, [lamp.into()]), [pos]);
/// assert_eq!(lighting.job(pos).run().get(ivec3(0, 0, 0)).map(|light| light.lamp()), Some(12));
/// # Ok::<(), adit_world::Error>(())
/// ```
pub struct Lighting {
    world: World,
    /// Counts the updates.
    revision: u64,
    columns: FxHashMap<IVec2, Column>,
    watched: FxHashMap<ChunkPos, Watched>,
    adjusted: Vec<(ChunkPos, Range<usize>)>,
    queues: Queues,
}

#[derive(Default)]
struct Column {
    /// Filled by the first job that needs it. An edit leaves the old cell to the jobs that are
    /// running, so no job ever sees heights from another time than its world.
    heights: Arc<OnceLock<Heights>>,
    watched: BTreeSet<ChunkPos>,
    /// The watched chunks in this column and the eight around it.
    users: u32,
}

/// The work of lighting one chunk, with a snapshot of all that it needs. It can run on any thread.
pub struct LightJob {
    world: World,
    revision: u64,
    pos: ChunkPos,
    heights: [Arc<OnceLock<Heights>>; 9],
}

impl Lighting {
    /// Watches nothing yet.
    pub fn new(world: &World) -> Self {
        Self {
            world: world.clone(),
            revision: 0,
            columns: FxHashMap::default(),
            watched: FxHashMap::default(),
            adjusted: Vec::new(),
            queues: Queues::default(),
        }
    }

    /// A job that lights `pos` as the world was at the last [`update`](Self::update). From now on
    /// the chunk is watched.
    pub fn job(&mut self, pos: ChunkPos) -> LightJob {
        let new = self.columns.entry(column_of(pos)).or_default().watched.insert(pos);
        let heights = around(column_of(pos)).map(|column| {
            let column = self.columns.entry(column).or_default();
            column.users += u32::from(new);
            column.heights.clone()
        });
        self.watched.entry(pos).or_insert(Watched { needed: self.revision, light: None });
        LightJob { world: self.world.clone(), revision: self.revision, pos, heights }
    }

    /// Keeps what a [`job`](Self::job) for `pos` gave, and says whether it did. It does not if the chunk is
    /// no longer watched, or has light that is as new. Results may come late, and in any order.
    ///
    /// ```
    /// use adit_world::{ChunkPos, Lighting, Terrain, World, blocks, glam::ivec3};
    ///
    /// let mut world = World::new(Terrain::flat(10));
    /// let mut lighting = Lighting::new(&world);
    /// let pos = ChunkPos::new(0, 0, 0);
    /// let light = lighting.job(pos).run();
    /// lighting.keep(pos, light);
    ///
    /// let roof = ivec3(16, 20, 16);
    /// world.set(roof, blocks::STONE)?;
    /// assert!(lighting.update(&world, [roof.into()]).is_empty());
    /// let shadow = lighting.get(pos).and_then(|light| light.get(ivec3(16, 15, 16)));
    /// assert_eq!(shadow.map(|light| light.sky()), Some(14));
    /// # Ok::<(), adit_world::Error>(())
    /// ```
    pub fn keep(&mut self, pos: ChunkPos, light: ChunkLight) -> bool {
        let Some(watched) = self.watched.get_mut(&pos) else { return false };
        let is_newer = watched.light.as_ref().is_none_or(|kept| kept.revision < light.revision);
        let is_wanted = is_newer && !watched.is_current();
        if is_wanted {
            watched.light = Some(light);
        }
        is_wanted
    }

    /// The light that is kept for `pos`, be it [current](Self::is_current) or not.
    pub fn get(&self, pos: ChunkPos) -> Option<&ChunkLight> {
        self.watched.get(&pos)?.light.as_ref()
    }

    /// Whether light is kept for `pos` that is right for the world of the last update.
    pub fn is_current(&self, pos: ChunkPos) -> bool {
        self.watched.get(&pos).is_some_and(Watched::is_current)
    }

    /// The chunks whose kept light the last update changed in place, each with the layers of its
    /// [texels](ChunkLight::texels) that may differ. All of them are current.
    pub fn adjusted(&self) -> &[(ChunkPos, Range<usize>)] {
        &self.adjusted
    }

    /// Stops watching `pos`, and frees what only it needed.
    pub fn forget(&mut self, pos: ChunkPos) {
        self.watched.remove(&pos);
        if self.columns.get_mut(&column_of(pos)).is_some_and(|column| column.watched.remove(&pos)) {
            for key in around(column_of(pos)) {
                let column = self.columns.entry(key).or_default();
                column.users -= 1;
                if column.users == 0 {
                    self.columns.remove(&key);
                }
            }
        }
    }

    /// Moves on to `world`, in which no blocks have `changed` since the last update but those in these
    /// boxes. Barriers need no box. Gives the watched chunks that need a new job, in order: those whose
    /// light may differ now, less those that it has [`adjusted`](Self::adjusted).
    ///
    /// Call it after loading chunks too, so that jobs find them loaded. The cost follows the number of
    /// chunks that the boxes touch, watched or not.
    pub fn update(&mut self, world: &World, changed: impl IntoIterator<Item = CellBox>) -> Vec<ChunkPos> {
        let old = mem::replace(&mut self.world, world.clone());
        self.revision += 1;
        self.adjusted.clear();
        if world.registry().is_redefined_since(old.registry()) {
            return self.start_over();
        }
        let mut boxes = Vec::new();
        for cells in changed {
            let chunks = cells.chunks().filter(|&pos| self.columns.contains_key(&column_of(pos)));
            boxes.extend(chunks.filter_map(|pos| cells.intersection(pos.cells())));
        }
        let mut difference = match boxes.len() {
            ..=MAX_COMPARED_CHUNKS => Difference::between(&old, world, &boxes),
            _ => Difference::everywhere(world, &boxes),
        };
        for bounds in world.barrier_changes(&old) {
            // Light meets a closed face from its upper cell too.
            let parts =
                self.columns.keys().filter_map(|&key| bounds.grown(1).intersection(column_cells(key)));
            for part in parts {
                difference.boxes.push(part);
                difference.cells = None;
            }
        }
        let doubtful = match difference.cells {
            Some(cells) if cells.iter().all(|&cell| self.heights(cell).is_some()) => self.adjust(&cells),
            _ => self.revise_heights(difference.boxes),
        };

        let stale: BTreeSet<_> =
            doubtful.into_iter().flat_map(|cells| self.watched_in_reach(cells)).collect();
        for pos in &stale {
            self.watched.entry(*pos).and_modify(|watched| watched.needed = self.revision);
        }
        self.adjusted.retain(|(pos, _)| !stale.contains(pos));
        stale.into_iter().collect()
    }

    /// Makes every watched chunk stale, and gives them in order.
    fn start_over(&mut self) -> Vec<ChunkPos> {
        for column in self.columns.values_mut() {
            column.heights = Arc::default();
        }
        for watched in self.watched.values_mut() {
            watched.needed = self.revision;
        }
        BTreeSet::from_iter(self.watched.keys().copied()).into_iter().collect()
    }

    /// The heights of the column of `cell`, if a job has worked them out.
    fn heights(&self, cell: IVec3) -> Option<&Heights> {
        self.columns.get(&column_of(ChunkPos::containing(cell)))?.heights.get()
    }

    /// Follows the `changed` cells in the kept light. Gives boxes in whose reach that could not be done.
    fn adjust(&mut self, changed: &[IVec3]) -> Vec<CellBox> {
        let mut shafts = Vec::new();
        for &cell in changed {
            if let Some(column) = self.columns.get_mut(&column_of(ChunkPos::containing(cell)))
                && let Some(heights) = Arc::make_mut(&mut column.heights).get_mut()
            {
                shafts.push(heights.follow(&self.world, cell).unwrap_or(cell.into()));
            }
        }
        let roofs: Vec<_> = changed.iter().filter_map(|&cell| Some(self.heights(cell)?.at(cell))).collect();

        let mut cells = KeptCells::new(&self.world, &mut self.watched);
        let (mut sky, mut doubtful) = (Vec::new(), Vec::new());
        for (shaft, roof) in shafts.iter().zip(roofs) {
            for y in (shaft.min().y..=shaft.max().y).rev() {
                let cell = shaft.min().with_y(y);
                if !cells.is_known(cell) {
                    doubtful.push(CellBox::new(shaft.min(), cell));
                    break;
                }
                sky.push((cell, y > roof));
            }
        }
        if self.queues.adjust(&mut cells, &Seeds { changed, sky: &sky }).is_err() {
            doubtful.extend(shafts);
        }
        // The revision before this one is as new as any running job's, and leaves room to make it stale.
        doubtful.extend(cells.finish(self.revision - 1, &mut self.adjusted));
        doubtful
    }

    /// Brings the heights up to date with `edits`, each in one column. Gives those, and boxes round the cells
    /// that may have gained or lost the open sky.
    fn revise_heights(&mut self, mut edits: Vec<CellBox>) -> Vec<CellBox> {
        let mut by_column = BTreeMap::<_, Vec<CellBox>>::new();
        for &cells in &edits {
            let column = column_of(ChunkPos::containing(cells.min()));
            by_column.entry(column.to_array()).or_default().push(cells);
        }
        let chunks: u64 = edits.iter().map(|cells| cells.chunk_count()).sum();
        let revise = by_column.len() <= MAX_REVISED_COLUMNS && chunks <= MAX_COMPARED_CHUNKS as u64;
        if !revise {
            edits.clear();
        }
        for (column, changed) in by_column {
            edits.extend(self.replace_heights(column.into(), &changed, revise));
        }
        edits
    }

    /// Brings a column's heights up to date with its `changed` cells, now or in a later job, and
    /// gives a box around the cells that may have gained or lost the open sky.
    fn replace_heights(&mut self, column: IVec2, changed: &[CellBox], now: bool) -> Option<CellBox> {
        let slot = &mut self.columns.get_mut(&column)?.heights;
        let old = mem::take(slot);
        let Some(old) = old.get().filter(|_| now) else {
            let top = changed.iter().map(|cells| cells.max().y).max()?;
            let cells = column_cells(column);
            return Some(CellBox::new(cells.min(), cells.max().with_y(top)));
        };
        let mut heights = old.clone();
        heights.revise(&self.world, changed.iter().flat_map(|cells| cells.chunks()).collect());
        slot.get_or_init(|| heights).difference(old, column)
    }

    /// The watched chunks that light from `cells`, which lie in one column, can reach.
    fn watched_in_reach(&self, cells: CellBox) -> impl Iterator<Item = ChunkPos> {
        let columns = around(column_of(ChunkPos::containing(cells.min())));
        let watched = columns.into_iter().filter_map(|key| self.columns.get(&key)).flat_map(|c| &c.watched);
        watched.copied().filter(move |pos| {
            let lit = pos.cells().grown(1);
            let gap = (lit.min() - cells.max()).max(cells.min() - lit.max()).max(IVec3::ZERO);
            gap.element_sum() <= REACH.into()
        })
    }
}

impl LightJob {
    /// Lights the chunk. A saved chunk that is damaged counts as solid rock.
    pub fn run(self) -> ChunkLight {
        let heights = |column: IVec2| {
            let at = column - column_of(self.pos) + 1;
            self.heights[(at.x + 3 * at.y) as usize].get_or_init(|| Heights::of(&self.world, column))
        };
        ChunkLight::new(Field::compute(&self.world, self.pos.cells().grown(1), heights), self.revision)
    }
}

impl fmt::Debug for Lighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lighting").field("columns", &self.columns.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for LightJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LightJob").field("pos", &self.pos).finish_non_exhaustive()
    }
}

/// A column and the eight around it, x running fastest.
fn around(column: IVec2) -> [IVec2; 9] {
    std::array::from_fn(|index| column + IVec2::new(index as i32 % 3 - 1, index as i32 / 3 - 1))
}
