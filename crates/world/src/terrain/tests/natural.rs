use std::collections::BTreeSet;

use super::*;
use crate::blocks::*;
use crate::terrain::random::{Purpose, Seed};
use crate::terrain::trees::{Species, Tree};

/// The cells of whole chunks, for looking at neighbours across their borders.
struct Region {
    bounds: CellBox,
    chunks: rustc_hash::FxHashMap<ChunkPos, Box<[BlockId; crate::CHUNK_VOLUME]>>,
}

impl Region {
    /// Two by two columns of chunks, from just under the surface to just over it.
    fn surface(terrain: &Terrain, at: IVec2) -> Self {
        let (low, high) = terrain.height_range(at.x, at.y).unwrap();
        let corner = at.min(IVec2::splat(EDGE - 1)) * 32;
        let bounds =
            CellBox::new(ivec3(corner.x, low - 12, corner.y), ivec3(corner.x + 63, high + 1, corner.y + 63));
        Self { bounds, chunks: bounds.chunks().map(|pos| (pos, terrain.generate(pos).to_cells())).collect() }
    }

    fn get(&self, cell: IVec3) -> Option<BlockId> {
        Some(self.chunks.get(&ChunkPos::containing(cell))?[cell_index(cell)])
    }

    fn cells_of(&self, test: impl Fn(BlockId) -> bool + Copy) -> impl Iterator<Item = IVec3> {
        self.chunks.iter().flat_map(move |(pos, cells)| {
            let found = (0..cells.len() as i32).filter(move |&index| test(cells[index as usize]));
            found.map(|index| pos.origin() + ivec3(index & 31, index >> 10, index >> 5 & 31))
        })
    }
}

#[test]
fn fresh_terrain_is_at_rest() {
    let (mut loose, mut caves_by_the_sea) = (0, 0);
    for seed in [0, 5, u64::MAX] {
        let terrain = Terrain::natural(seed);
        let is_coast =
            |at: &IVec2| terrain.height_range(at.x, at.y).is_some_and(|(low, high)| low < -2 && high > 2);
        for at in spread(&terrain, 12).chain(spread(&terrain, 300).filter(is_coast).take(12)) {
            let region = Region::surface(&terrain, at);
            let is_open = |cell| matches!(region.get(cell), Some(AIR | TALL_GRASS..=BLUE_FLOWER));
            for cell in region.cells_of(|block| matches!(block, SAND | GRAVEL)) {
                assert!(
                    !is_open(cell - IVec3::Y) && region.get(cell - IVec3::Y) != Some(SEA),
                    "seed {seed}: {cell} falls"
                );
                loose += 1;
            }
            for cell in region.cells_of(|block| block == SEA) {
                let ways = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y];
                assert!(!ways.iter().any(|&way| is_open(cell + way)), "seed {seed}: the sea leaks at {cell}");
                caves_by_the_sea += usize::from(region.bounds.contains(cell) && is_open(cell - 6 * IVec3::Y));
            }
            for cell in region.cells_of(|block| matches!(block, TALL_GRASS..=BLUE_FLOWER)) {
                assert!(
                    matches!(region.get(cell - IVec3::Y), None | Some(GRASS)),
                    "seed {seed}: {cell} floats"
                );
            }
        }
    }
    assert!(loose > 10_000 && caves_by_the_sea > 100, "too little was tried: {loose}, {caves_by_the_sea}");
}

#[test]
fn every_kind_of_ground_tree_and_ore_lies_within_a_walk_of_the_spawn() {
    let terrain = Terrain::natural_of_version(1, 1);
    let mut found = BTreeSet::new();
    let mut hollow_cells = 0;
    for at in spread(&terrain, 250) {
        let (low, high) = terrain.height_range(at.x, at.y).unwrap();
        for y in (low >> 5..=high >> 5).chain([-4]) {
            let cells = terrain.generate(ChunkPos::new(at.x, y, at.y)).to_cells();
            found.extend(cells.chunk_by(|a, b| a == b).map(|run| run[0]));
            hollow_cells += if y == -4 { cells.iter().filter(|&&block| block == AIR).count() } else { 0 };
        }
    }
    let built = [GLASS, LAMP, PLANKS, BRICK, COBBLESTONE, CONCRETE, STEEL, ICE, BASALT];
    assert_eq!(found, (AIR..=SEA).filter(|block| !built.contains(block)).collect());
    let hollow = hollow_cells as f64 / (253.0 * 32_768.0);
    assert!((0.02..0.12).contains(&hollow), "{hollow} of the deep rock is cave");
}

#[test]
fn players_start_on_open_level_grass() {
    for seed in (0..24).chain([u64::MAX, 1 << 32]) {
        let terrain = Terrain::natural(seed);
        let feet = terrain.spawn().floor().as_ivec3();
        let column = [-1, 0, 1].map(|y| block_at(&terrain, feet + IVec3::Y * y));
        assert!(matches!(column, [GRASS, AIR | TALL_GRASS..=BLUE_FLOWER, AIR]), "seed {seed}: {column:?}");
        let nearby = terrain.highest_opaque(0, 0)[5 + 32 * 5];
        assert!(feet.y > 2 && (nearby + 1 - feet.y).abs() <= 3, "seed {seed}");
    }
}

#[test]
fn chunks_do_not_depend_on_what_was_generated_before() {
    let (fresh, used) = (Terrain::natural(9), Terrain::natural(9));
    // These all share one slot of the cache.
    let positions = [0, 32, -64].map(|x| ChunkPos::new(x, 0, 0));
    let first: Vec<_> = positions.iter().map(|&pos| fresh.generate(pos).to_cells()).collect();
    used.generate_coarse(1, ChunkPos::new(-13, 0, -13));
    for (pos, cells) in positions.iter().zip(&first).rev() {
        assert!(used.generate(*pos).to_cells() == *cells);
    }
    assert!(Terrain::natural(9 + (1 << 32)).generate(positions[0]).to_cells() != first[0]);
}

#[test]
fn trees_keep_within_their_reach() {
    use Species::*;
    for species in [Oak, OldOak, Maple, Birch, Pine, Bush, Boulder] {
        for variant in 0..300 {
            let dice = Seed::new(variant, Purpose::Trees).dice_at(IVec3::ZERO);
            Tree { species, foot: IVec3::ZERO, dice }.for_each_cell(|cell, _| {
                assert!(
                    cell.with_y(0).abs().max_element() <= Tree::REACH && cell.y >= -Tree::ROOT_DEPTH,
                    "{cell}"
                );
            });
        }
    }
}
