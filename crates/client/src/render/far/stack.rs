//! The coarse chunks of one tile, ready for the mesher.
//!
//! A tile is meshed as if it stood in open water. Its ground then gets walls, which close the step
//! to a neighbour of any level, while its sea gets none. The walls end a little under the lowest
//! ground around, where made-up rock takes over from the water.

use std::collections::{BTreeMap, BTreeSet};

use adit_world::blocks::{SEA, STONE};
use adit_world::{CHUNK_SIZE, CHUNK_VOLUME, Chunk, ChunkPos, World};
use glam::{IVec2, IVec3};

use super::edits;
use super::tile::Tile;

/// How far walls go under the lowest ground, in cells: more than two levels ever differ.
const WALL_DEPTH: i32 = 4;

pub(super) struct Stack {
    /// By height in chunks: those that can have faces, and those above and below them.
    chunks: BTreeMap<i32, Chunk>,
    /// What the chunks that can have faces meet on all four sides.
    sides: BTreeMap<i32, Chunk>,
}

impl Stack {
    pub fn new(world: &World, tile: Tile) -> Self {
        let mut touched: BTreeMap<i32, Vec<ChunkPos>> = BTreeMap::new();
        // A pit just outside can lay the tile's wall bare.
        for pos in world.touched_chunks(tile.cells().grown(CHUNK_SIZE as u16)) {
            touched.entry(pos.y >> tile.level).or_default().push(pos);
        }
        let mut sides = BTreeMap::new();
        if let Some((low, high)) = world.terrain().coarse_height_range(tile.level, tile.pos.x, tile.pos.y) {
            let foot = low - WALL_DEPTH;
            let heights = foot.div_euclid(CHUNK_SIZE)..=high.div_euclid(CHUNK_SIZE);
            sides.extend(heights.map(|y| (y, water_over_rock(foot - y * CHUNK_SIZE))));
        }
        for &y in touched.keys() {
            sides.insert(y, Chunk::uniform(SEA));
            // The floor and the roof of a hollow may belong to the next chunk.
            for next in [y - 1, y + 1] {
                sides.entry(next).or_insert(Chunk::uniform(STONE));
            }
        }
        let heights: BTreeSet<i32> = sides.keys().flat_map(|&y| y - 1..=y + 1).collect();
        let chunk_at = |y| coarse_chunk(world, tile, y, touched.get(&y).map_or(&[], Vec::as_slice));
        Self { chunks: heights.into_iter().map(|y| (y, chunk_at(y))).collect(), sides }
    }

    /// The tiles of level 1 whose stacks depend on a column of the world's chunks. So do their ancestors'.
    pub fn tiles_showing(column: IVec2) -> [Tile; 4] {
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|corner| Tile::over(column + IVec2::from(corner), 1))
    }

    /// The heights, in chunks, of those that can have faces.
    pub fn heights(&self) -> impl Iterator<Item = i32> {
        self.sides.keys().copied()
    }

    /// What the mesher finds at `offset` from the chunk at one of those heights.
    pub fn chunk(&self, y: i32, offset: IVec3) -> Option<&Chunk> {
        let column = if offset.with_y(0) == IVec3::ZERO { &self.chunks } else { &self.sides };
        column.get(&(y + offset.y))
    }
}

fn coarse_chunk(world: &World, tile: Tile, y: i32, touched: &[ChunkPos]) -> Chunk {
    let terrain = world.terrain().generate_coarse(tile.level, ChunkPos::new(tile.pos.x, y, tile.pos.y));
    if touched.is_empty() {
        return terrain;
    }
    let mut cells = terrain.to_cells();
    for &pos in touched.iter().filter(|&&pos| tile.cells().touches_chunk(pos)) {
        edits::overlay(world, pos, tile.level, &mut cells);
    }
    Chunk::from_cells(&cells)
}

fn water_over_rock(layers_of_rock: i32) -> Chunk {
    if layers_of_rock <= 0 {
        return Chunk::uniform(SEA);
    }
    let mut cells = [SEA; CHUNK_VOLUME];
    cells[..(layers_of_rock * CHUNK_SIZE * CHUNK_SIZE) as usize].fill(STONE);
    Chunk::from_cells(&cells)
}

#[cfg(test)]
mod tests {
    use adit_mesher::{Face, Mesher, Neighborhood};
    use adit_world::blocks::{AIR, BRICK, GRASS, PLANKS};
    use adit_world::{Block, BlockId, CellBox, Generator, Region, Site, Terrain, blocks};
    use glam::ivec3;

    use super::*;
    use crate::render::looks::Looks;

    /// The quads of a tile, each with the metre cells behind it.
    fn faces(world: &World, tile: Tile) -> Vec<(Face, BlockId, CellBox)> {
        let (stack, looks) = (Stack::new(world, tile), Looks::new(world.registry()));
        let (mut mesher, mut faces) = (Mesher::new(), Vec::new());
        for y in stack.heights() {
            for quad in mesher
                .mesh_chunk(&Neighborhood::from_fn(|offset| stack.chunk(y, offset)), looks.coarse_table())
                .quads()
            {
                let low = tile.origin(y) + (quad.cell().as_ivec3() << tile.level);
                faces.push((
                    quad.face(),
                    quad.block(),
                    CellBox::new(low, low + (quad.extent().as_ivec3() << tile.level) - 1),
                ));
            }
        }
        faces
    }

    /// The block and the height of the highest face that looks up at a place.
    fn surface(world: &World, level: u32, x: i32, z: i32) -> Option<(BlockId, i32)> {
        let faces = faces(world, Tile::over(IVec2::new(x, z) >> 5, level)).into_iter();
        let tops = faces
            .filter(|(face, _, cells)| *face == Face::PosY && cells.contains(ivec3(x, cells.min().y, z)));
        tops.map(|(_, block, cells)| (block, cells.max().y + 1)).max_by_key(|&(_, height)| height)
    }

    fn fill(world: &mut World, from: [i32; 3], to: [i32; 3], block: BlockId) {
        world.fill(&Region::cuboid(CellBox::new(from.into(), to.into())).unwrap(), block).unwrap();
    }

    #[test]
    fn walls_reach_down_to_the_ground_of_finer_neighbours_and_the_sea_has_none() {
        let world = World::new(Terrain::natural(565));
        let (mut steps, mut seas) = (0, 0);
        for (level, index) in (1..=4).flat_map(|level| (0..6).map(move |index| (level, index))) {
            let tile = Tile::over(IVec2::new(index * 5 - 14, 22 - index * 9), level);
            let faces = faces(&world, tile);
            seas += faces.iter().filter(|(_, block, _)| *block == SEA).count();
            assert!(!faces.iter().any(|(face, block, _)| *block == SEA && face.normal().y == 0));

            // Along the west side, every cell between the real ground outside and the coarse ground is walled.
            let west = tile.origin(0);
            let stack = Stack::new(&world, tile);
            for z in (west.z..west.z + tile.width()).step_by(3) {
                let outside =
                    world.terrain().highest_opaque((west.x - 1) >> 5, z >> 5)[31 + 32 * (z & 31) as usize];
                let coarse = |y: i32| {
                    stack.chunks.get(&(y >> (5 + level))).map(|chunk| chunk.get(ivec3(west.x, y, z) >> level))
                };
                for y in (outside + 1..outside + 60)
                    .filter(|&y| coarse(y).is_some_and(|block| [STONE, GRASS].contains(&block)))
                {
                    let is_wall = |(face, _, cells): &(Face, _, CellBox)| {
                        *face == Face::NegX && cells.contains(ivec3(west.x, y, z))
                    };
                    assert!(faces.iter().any(is_wall), "a crack at level {level}, {}, {y}, {z}", west.x);
                    steps += 1;
                }
            }
        }
        assert!(steps > 100 && seas > 0, "too little was tried: {steps}, {seas}");
    }

    #[test]
    fn the_surface_of_a_custom_generator_shows_at_every_level() {
        struct Moss;

        impl Generator for Moss {
            fn name(&self) -> &str {
                "moss"
            }

            fn version(&self) -> u32 {
                1
            }

            fn blocks(&self) -> Vec<Block> {
                vec![Block::named("moss", [40, 90, 30])]
            }

            fn height_range(&self, _: &Site) -> Option<(i32, i32)> {
                Some((255, 255))
            }

            fn generate(&self, site: &Site) -> Chunk {
                site.by_column(|_, _| |y: i32| [STONE, blocks::own(0), AIR][(y - 254).clamp(0, 2) as usize])
            }
        }

        let world = World::new(Terrain::custom(std::sync::Arc::new(Moss), 0).unwrap());
        for level in 1..=Terrain::MAX_LEVEL {
            assert_eq!(surface(&world, level, 9, 9), Some((blocks::own(0), 256)), "level {level}");
        }
    }

    #[test]
    fn a_thin_roof_high_over_the_ground_shows_at_every_level_and_a_lone_block_does_not() {
        for terrain in [Terrain::empty(), Terrain::flat(0)] {
            let mut world = World::new(terrain);
            fill(&mut world, [-70, 3007, 0], [-1, 3007, 69], BRICK);
            fill(&mut world, [300, 40, 300], [300, 40, 300], PLANKS);
            for level in 1..=6 {
                assert_eq!(surface(&world, level, -20, 20), Some((BRICK, 3008)), "level {level}");
                assert_ne!(surface(&world, level, 300, 300).map(|(block, _)| block), Some(PLANKS));
            }
        }
    }

    #[test]
    fn a_pit_has_a_floor_and_walls_also_where_it_ends_on_a_border() {
        let mut world = World::new(Terrain::flat(0));
        fill(&mut world, [-64, -192, 0], [-1, -1, 63], AIR);
        for level in 1..=5 {
            assert_eq!(surface(&world, level, -20, 20), Some((STONE, -192)));
            let beside = faces(&world, Tile::over(IVec2::ZERO, level));
            for y in [-192, -100, -1] {
                assert!(
                    beside
                        .iter()
                        .any(|(face, _, cells)| *face == Face::NegX && cells.contains(ivec3(0, y, 20)))
                );
            }
        }
        assert!(Stack::tiles_showing(IVec2::new(-1, 0)).contains(&Tile::over(IVec2::ZERO, 1)));
    }

    #[test]
    fn a_small_edit_leaves_the_coarse_ground_as_it_was() {
        let mut world = World::new(Terrain::natural(565));
        let feet = world.terrain().spawn().floor().as_ivec3();
        let before = [1, 2, 3, 4].map(|level| surface(&world, level, 9, 9));
        world.set(feet - IVec3::Y, AIR).unwrap();
        assert_eq!([1, 2, 3, 4].map(|level| surface(&world, level, 9, 9)), before);
    }
}
