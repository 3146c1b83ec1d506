//! The plan of one tile, column by column, from which each of its chunks is built.

use std::sync::OnceLock;

use glam::{IVec2, IVec3};

use super::caves::{CAVE_FLOOR, Caves};
use super::cover::Cover;
use super::finds::Finds;
use super::rock::{BASEMENT, FOLDS, Rock};
use super::tile::{Relief, TILE_AREA, Tile};
use super::trees::{Tree, is_foliage};
use crate::blocks::{AIR, SEA};
use crate::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, Chunk, ChunkPos};

/// The sea fills what the ground leaves open below this height.
pub(super) const SEA_LEVEL: i32 = 0;

type Cells = [BlockId; CHUNK_VOLUME];

/// Heights are in cells of the tile's level.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The first cell above the ground.
    pub top: i32,
    /// Caves hollow out only the cells below this one.
    pub cave_roof: i32,
    pub cover: Cover,
    /// What stands on the ground, or air.
    pub plant: BlockId,
    /// See [`Rock::fold`].
    fold: u8,
}

impl Column {
    /// A column with no caves and no plant, on ground `height` metres high.
    #[inline]
    pub fn new(tile: Tile, height: f32, cover: Cover, fold: f32) -> Self {
        Self {
            top: Self::top_at(height, tile.scale()),
            cave_roof: i32::MIN,
            cover,
            plant: AIR,
            fold: fold as u8,
        }
    }

    /// The nearest boundary between cells `scale` metres high. Ground under the sea stays under it
    /// at any scale, so that shallow water still shows from afar.
    #[inline]
    pub fn top_at(height: f32, scale: i32) -> i32 {
        let raised = height / scale as f32 + 0.5;
        let top = raised as i32 - i32::from(raised < (raised as i32) as f32);
        if height < SEA_LEVEL as f32 - 0.5 { top.min(SEA_LEVEL - 1) } else { top }
    }
}

pub(super) struct Ground {
    pub tile: Tile,
    columns: Vec<Column>,
    trees: Vec<Tree>,
    has_sea: bool,
    /// The lowest top of these columns and of those just outside.
    lowest_top: i32,
    /// The highest cell that is not air, or a little above it.
    highest: i32,
    highest_cave_roof: i32,
    /// The top of each column once caves have opened it.
    open_tops: OnceLock<Vec<i32>>,
}

impl Ground {
    pub fn new(tile: Tile, columns: Vec<Column>, relief: &Relief) -> Self {
        let greatest = |of: fn(&Column) -> i32| columns.iter().map(of).fold(i32::MIN, i32::max);
        Self {
            tile,
            trees: Vec::new(),
            has_sea: false,
            lowest_top: Column::top_at(relief.lowest(), tile.scale()),
            highest: greatest(|column| column.top - i32::from(column.plant == AIR)),
            highest_cave_roof: greatest(|column| column.cave_roof),
            open_tops: OnceLock::new(),
            columns,
        }
    }

    pub fn with_sea(self) -> Self {
        Self { has_sea: true, highest: self.highest.max(SEA_LEVEL - 1), ..self }
    }

    pub fn with_trees(self, trees: Vec<Tree>) -> Self {
        let mut ground = Self { trees, ..self };
        let mut highest = ground.highest;
        ground.for_each_tree_cell(|_, y, _| highest = highest.max(y));
        ground.highest = highest;
        ground
    }

    /// The lowest cell that the sky reaches, or below it, and the highest that is not air.
    pub fn height_range(&self, caves: &Caves) -> (i32, i32) {
        let has_mouths = self.columns.iter().any(|column| column.cave_roof >= column.top);
        let open_tops = if has_mouths { self.open_tops(caves) } else { &[] };
        (open_tops.iter().copied().fold(self.lowest_top, i32::min) - 1, self.highest)
    }

    pub fn highest_opaque(&self, caves: &Caves) -> [i32; TILE_AREA] {
        let tops = self.open_tops(caves);
        let mut highest = std::array::from_fn(|index| tops[index] - 1);
        self.for_each_tree_cell(|index, y, block| {
            if !is_foliage(block) && y >= self.columns[index].top {
                highest[index] = y.max(highest[index]);
            }
        });
        highest
    }

    /// The chunk that is `chunk_y` chunks of this level above height 0.
    pub fn chunk(&self, chunk_y: i32, rock: &Rock, caves: &Caves, finds: Option<&Finds>) -> Chunk {
        let bottom = chunk_y * CHUNK_SIZE;
        let above = bottom + CHUNK_SIZE;
        if bottom > self.highest {
            return Chunk::uniform(AIR);
        }
        if above + i32::from(Cover::MAX_DEPTH) <= self.lowest_top
            && Rock::is_basement_below(above << self.tile.level)
        {
            return Chunk::uniform(BASEMENT);
        }
        let mut cells = [AIR; CHUNK_VOLUME];
        self.add_rock_and_sea(bottom, rock, &mut cells);
        self.add_cover(bottom, &mut cells);
        if self.tile.level == 0 {
            rock.add_veins(self.chunk_pos(chunk_y), self.columns[TILE_AREA / 2].top, &mut cells);
            self.add_caves(chunk_y, caves, &mut cells);
            if let Some(finds) = finds.filter(|_| self.may_have_caves(chunk_y)) {
                finds.add(self.chunk_pos(chunk_y), self.open_tops(caves), &mut cells);
            }
        }
        if above > self.lowest_top {
            self.add_trees(bottom, &mut cells);
        }
        Chunk::from_cells(&cells)
    }

    pub fn may_have_caves(&self, chunk_y: i32) -> bool {
        (CAVE_FLOOR..self.highest_cave_roof).contains(&(chunk_y * CHUNK_SIZE))
    }

    fn chunk_pos(&self, y: i32) -> ChunkPos {
        ChunkPos::new(self.tile.pos.x, y, self.tile.pos.y)
    }

    fn add_rock_and_sea(&self, bottom: i32, rock: &Rock, cells: &mut Cells) {
        for (y, layer) in (bottom..=self.highest).zip(cells.chunks_exact_mut(TILE_AREA)) {
            let open = if self.has_sea && y < SEA_LEVEL { SEA } else { AIR };
            let strata = rock.strata_at((y << self.tile.level) + self.tile.scale() / 2);
            for (cell, column) in layer.iter_mut().zip(&self.columns) {
                *cell = if y < column.top { strata[usize::from(column.fold) % FOLDS] } else { open };
            }
        }
    }

    fn add_cover(&self, bottom: i32, cells: &mut Cells) {
        for (index, Column { top, cover, plant, .. }) in self.columns.iter().enumerate() {
            let depth = (i32::from(cover.depth) + self.tile.scale() - 1) >> self.tile.level;
            for y in (top - depth).max(bottom)..(*top).min(bottom + CHUNK_SIZE) {
                cells[index + TILE_AREA * (y - bottom) as usize] =
                    if y == top - 1 { cover.surface } else { cover.beneath };
            }
            if *plant != AIR && (0..CHUNK_SIZE).contains(&(top - bottom)) {
                cells[index + TILE_AREA * (top - bottom) as usize] = *plant;
            }
        }
    }

    fn add_caves(&self, chunk_y: i32, caves: &Caves, cells: &mut Cells) {
        let hollows = caves.hollows(self.chunk_pos(chunk_y), self.highest_cave_roof);
        for (row, mut bits) in hollows.into_iter().enumerate() {
            let y = chunk_y * CHUNK_SIZE + row as i32 / CHUNK_SIZE;
            while bits != 0 {
                let index = row * CHUNK_SIZE as usize + bits.trailing_zeros() as usize;
                if y < self.columns[index % TILE_AREA].cave_roof {
                    cells[index] = AIR;
                }
                bits &= bits - 1;
            }
        }
    }

    /// Above the ground, foliage grows into air alone, while wood and boulders take any cell.
    fn add_trees(&self, bottom: i32, cells: &mut Cells) {
        self.for_each_tree_cell(|index, y, block| {
            if (0..CHUNK_SIZE).contains(&(y - bottom)) {
                let cell = &mut cells[index + TILE_AREA * (y - bottom) as usize];
                if y >= self.columns[index].top && (*cell == AIR || !is_foliage(block)) {
                    *cell = block;
                }
            }
        });
    }

    /// Calls `put` with the column index, height and block of every cell of a tree in this tile.
    fn for_each_tree_cell(&self, mut put: impl FnMut(usize, i32, BlockId)) {
        let Tile { level, pos } = self.tile;
        let (middle, within) = (IVec3::splat(self.tile.scale() / 2), self.tile.scale() - 1);
        for tree in &self.trees {
            tree.for_each_cell(|cell, block| {
                // A coarse cell takes the block at its middle. Trunks would mostly be missed, and
                // crowns would hang in the air while they are still near enough for that to show.
                if cell & within == middle || (level == 1 && cell.y < tree.foot.y + 4 && !is_foliage(block)) {
                    let local = IVec2::new(cell.x >> level, cell.z >> level) - pos * CHUNK_SIZE;
                    if (local.x | local.y) & !(CHUNK_SIZE - 1) == 0 {
                        put((local.x + CHUNK_SIZE * local.y) as usize, cell.y >> level, block);
                    }
                }
            });
        }
    }

    fn open_tops(&self, caves: &Caves) -> &[i32] {
        self.open_tops.get_or_init(|| {
            let mut tops: Vec<i32> = self.columns.iter().map(|column| column.top).collect();
            let mut sinking: Vec<usize> =
                (0..TILE_AREA).filter(|&index| self.columns[index].cave_roof >= tops[index]).collect();
            while let Some(highest) =
                sinking.iter().map(|&index| tops[index] - 1).max().filter(|&y| y >= CAVE_FLOOR)
            {
                let chunk_y = highest.div_euclid(CHUNK_SIZE);
                let bottom = chunk_y * CHUNK_SIZE;
                let hollows = caves.hollows(self.chunk_pos(chunk_y), highest + 1);
                sinking.retain(|&index| {
                    let (x, z) = (index as i32 % CHUNK_SIZE, index as i32 / CHUNK_SIZE);
                    let top = &mut tops[index];
                    while *top > bottom
                        && hollows[(z + CHUNK_SIZE * (*top - 1 - bottom)) as usize] >> x & 1 == 1
                    {
                        *top -= 1;
                    }
                    *top <= bottom
                });
            }
            tops
        })
    }
}
