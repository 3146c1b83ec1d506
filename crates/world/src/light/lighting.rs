//! Keeps the light of many chunks up to date as the world changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use std::{fmt, mem};

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::chunk_light::ChunkLight;
use super::field::Field;
use super::flood::REACH;
use super::heights::{Heights, column_cells, column_of, opaque_cells};
use crate::{CellBox, Chunk, ChunkPos, World};

/// An update that changes more chunks, or the light in more columns, is not looked into: all that it
/// could have touched goes stale, and the work is left to the jobs.
const MAX_COMPARED_CHUNKS: usize = 512;
const MAX_REVISED_COLUMNS: usize = 16;

/// Hands out jobs that light chunks, and says which chunks an edit makes stale.
///
/// It holds 2 KiB for each column of chunks in or next to those that it watches, and no light.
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
    columns: FxHashMap<IVec2, Column>,
}

#[derive(Default)]
struct Column {
    /// Filled by the first job that needs it. An edit puts a new cell here and leaves the old one
    /// to the jobs that are running, so no job ever sees heights from another time than its world.
    heights: Arc<OnceLock<Heights>>,
    watched: BTreeSet<ChunkPos>,
    /// The watched chunks in this column and the eight around it.
    users: u32,
}

/// The work of lighting one chunk, with a snapshot of all that it needs. It can run on any thread.
pub struct LightJob {
    world: World,
    pos: ChunkPos,
    heights: [Arc<OnceLock<Heights>>; 9],
}

impl Lighting {
    /// Watches nothing yet.
    pub fn new(world: &World) -> Self {
        Self { world: world.clone(), columns: FxHashMap::default() }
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
        LightJob { world: self.world.clone(), pos, heights }
    }

    /// Stops watching `pos`, and frees what only it needed.
    pub fn forget(&mut self, pos: ChunkPos) {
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

    /// Moves on to `world`, in which no cells have `changed` since the last update but those in these
    /// boxes. Gives the watched chunks whose light may differ now, in order.
    ///
    /// Call it after loading chunks too, so that jobs find them loaded. The cost follows the number of
    /// chunks that the boxes touch, watched or not.
    pub fn update(&mut self, world: &World, changed: impl IntoIterator<Item = CellBox>) -> Vec<ChunkPos> {
        let old = mem::replace(&mut self.world, world.clone());
        let mut edits: Vec<CellBox> = (changed.into_iter())
            .flat_map(|cells| cells.chunks().filter_map(move |pos| cells.intersection(pos.cells())))
            .filter(|cells| self.columns.contains_key(&column_of(ChunkPos::containing(cells.min()))))
            .collect();
        if edits.len() <= MAX_COMPARED_CHUNKS {
            edits = edits.into_iter().filter_map(|cells| relit_cells(&old, world, cells)).collect();
        }
        let mut by_column = BTreeMap::<_, BTreeSet<ChunkPos>>::new();
        for pos in edits.iter().map(|cells| ChunkPos::containing(cells.min())) {
            by_column.entry((pos.x, pos.z)).or_default().insert(pos);
        }
        let revise = by_column.len() <= MAX_REVISED_COLUMNS && edits.len() <= MAX_COMPARED_CHUNKS;
        if !revise {
            edits.clear();
        }
        for (column, chunks) in by_column {
            edits.extend(self.replace_heights(column.into(), chunks, revise));
        }
        let stale: BTreeSet<_> = edits.into_iter().flat_map(|cells| self.watched_in_reach(cells)).collect();
        stale.into_iter().collect()
    }

    /// Brings a column's heights up to date with its changed `chunks`, now or in a later job, and
    /// gives a box around the cells that may have gained or lost the open sky.
    fn replace_heights(&mut self, column: IVec2, chunks: BTreeSet<ChunkPos>, now: bool) -> Option<CellBox> {
        let slot = &mut self.columns.get_mut(&column)?.heights;
        let old = mem::take(slot);
        let Some(old) = old.get().filter(|_| now) else {
            return Some(CellBox::new(column_cells(column).min(), chunks.last()?.cells().max()));
        };
        let mut heights = old.clone();
        heights.revise(&self.world, chunks);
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
        ChunkLight::new(&Field::compute(&self.world, self.pos.cells().grown(1), heights))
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

/// The box around those of `cells`, all in one chunk, that now stop or give light differently.
fn relit_cells(old: &World, new: &World, cells: CellBox) -> Option<CellBox> {
    let pos = ChunkPos::containing(cells.min());
    let (Some(before), Some(after)) = (old.loaded(pos), new.loaded(pos)) else { return Some(cells) };
    let lamps = |chunk: &Chunk| chunk.mask(|id| new.registry().block(id).emission() > 0);
    let [mut differing, shining] =
        [(opaque_cells(new, before), opaque_cells(new, after)), (lamps(before), lamps(after))].map(
            |(mut a, b)| {
                a.rows_mut().iter_mut().zip(b.rows()).for_each(|(a, b)| *a ^= b);
                a
            },
        );
    differing.union_with(&shining);
    Some(differing.bounds()?.moved(pos.origin()))
}
