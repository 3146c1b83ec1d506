//! What every kind of terrain promises. The promises of one kind are in the submodules.

mod finds;
mod golden;
mod heightmap;
mod natural;
mod record;

use glam::{DVec2, IVec2, UVec2, ivec2, ivec3};

use super::*;
use crate::blocks::{GRASS, STONE};
use crate::{BlockId, CellBox, Registry};

/// The last column of chunks before the edge of the world.
const EDGE: i32 = (1 << 25) - 1;

fn block_at(terrain: &Terrain, cell: IVec3) -> BlockId {
    terrain.generate(ChunkPos::containing(cell)).get(cell)
}

/// A massif with a void in its flank, placed as a survey would be.
fn massif() -> Heightmap {
    let height = |index: i32| {
        let IVec2 { x, y } = ivec2(index % 24 - 11, index / 24 - 9);
        if (3..7).contains(&x) && y.abs() < 3 {
            f32::NAN
        } else {
            (3300 - 9 * x * x - 13 * y * y + x * y % 7 * 3) as f32
        }
    };
    let (origin, cell_size) = (DVec2::new(500_000.0, -7_000_000.0), DVec2::new(90.0, 62.5));
    Heightmap::new(UVec2::new(24, 20), (0..24 * 20).map(height).collect(), origin, cell_size).unwrap()
}

/// Columns of chunks spread over some kilometres around the spawn, and at the corners of the world.
fn spread(terrain: &Terrain, count: i32) -> impl Iterator<Item = IVec2> {
    let centre = ChunkPos::containing(terrain.spawn().as_ivec3());
    let near =
        (0..count).map(move |index| ivec2(centre.x + index * 37 % 61 - 30, centre.z + index * 23 % 53 - 26));
    near.chain([IVec2::splat(EDGE), IVec2::splat(-EDGE - 1), ivec2(EDGE, -EDGE - 1)])
}

/// The highest cell of each column that passes `test`, read from the chunks between two heights.
fn scan(
    terrain: &Terrain,
    level: u32,
    at: IVec2,
    (low, high): (i32, i32),
    test: impl Fn(BlockId) -> bool,
) -> Vec<i32> {
    let mut highest = vec![i32::MIN; TILE_AREA];
    for chunk_y in low >> 5..=high >> 5 {
        let cells = terrain.generate_coarse(level, ChunkPos::new(at.x, chunk_y, at.y)).to_cells();
        for index in (0..cells.len()).filter(|&index| test(cells[index])) {
            highest[index % TILE_AREA] = chunk_y * 32 + (index / TILE_AREA) as i32;
        }
    }
    highest
}

#[test]
fn flat_is_grass_on_stone_at_any_height() {
    for height in [0, 1, 31, 32, 1200, -77] {
        let terrain = Terrain::flat(height);
        let column = [1, 0, -1, -2, -500].map(|y| block_at(&terrain, ivec3(-9, height + y, 1 << 29)));
        assert_eq!(column, [AIR, AIR, GRASS, STONE, STONE]);
        assert_eq!(terrain.spawn(), DVec3::new(0.5, height.into(), 0.5));
    }
    assert_eq!(block_at(&Terrain::flat(i32::MIN), ivec3(0, -8192, 0)), GRASS);
    assert_eq!(block_at(&Terrain::flat(i32::MAX), ivec3(0, 8191, 0)), GRASS);
}

#[test]
fn empty_has_no_ground() {
    let terrain = Terrain::empty();
    assert_eq!(terrain.generate(ChunkPos::new(0, -256, 0)).as_uniform(), Some(AIR));
    assert_eq!(terrain.height_range(0, 0), None);
    assert_eq!(terrain.highest_opaque(0, 0), [i32::MIN; TILE_AREA]);
}

#[test]
fn outside_the_world_is_air() {
    for terrain in [Terrain::natural(1), Terrain::flat(0), Terrain::heightmap(massif(), 1)] {
        for pos in [(EDGE + 1, -9, 0), (0, -257, 0), (i32::MIN, i32::MIN, i32::MAX)] {
            assert_eq!(terrain.generate(IVec3::from(pos).into()).as_uniform(), Some(AIR));
        }
        assert_ne!(block_at(&terrain, CellBox::WORLD.min()), AIR);
        assert_eq!(terrain.coarse_height_range(3, (EDGE >> 3) + 1, 0), None);
        assert_eq!(terrain.generate_coarse(u32::MAX, ChunkPos::new(0, -1, 0)).as_uniform(), Some(AIR));
    }
}

#[test]
fn heights_agree_with_the_chunks() {
    let registry = Registry::new();
    for (terrain, count) in
        [(Terrain::natural(3), 60), (Terrain::heightmap(massif(), 3), 8), (Terrain::flat(-5), 1)]
    {
        for at in spread(&terrain, count) {
            let (low, high) = terrain.height_range(at.x, at.y).unwrap();
            let opaque = scan(&terrain, 0, at, (low, high + 32), |block| registry.block(block).is_opaque());
            assert_eq!(opaque, terrain.highest_opaque(at.x, at.y), "{terrain:?} at {at}");
            assert!(opaque.iter().all(|&y| y >= low), "{terrain:?} at {at}");
            let filled = scan(&terrain, 0, at, (high, high + 32), |block| block != AIR);
            assert!(filled.iter().all(|&y| y <= high), "{terrain:?} at {at}");
        }
    }
}

#[test]
fn coarse_ground_lies_within_a_cell_of_the_real_ground() {
    let is_ground = |block| ![AIR, crate::blocks::SEA].contains(&block);
    for terrain in [Terrain::natural(3), Terrain::heightmap(massif(), 3), Terrain::flat(21)] {
        let spawn = terrain.spawn().as_ivec3();
        for level in 1..=Terrain::MAX_LEVEL {
            let pos = ChunkPos::containing(spawn >> level);
            let range = terrain.coarse_height_range(level, pos.x, pos.z).unwrap();
            let tops = scan(&terrain, level, ivec2(pos.x, pos.z), range, is_ground);
            assert!(tops.iter().all(|top| (range.0..=range.1).contains(top)));
            let misses = (0..TILE_AREA as i32).step_by(97).filter(|&index| {
                let cell = ((pos.origin() + ivec3(index % 32, 0, index / 32)) << level) + (1 << level) / 2;
                let real = terrain.highest_opaque(cell.x >> 5, cell.z >> 5)[cell_index(cell.with_y(0))];
                // Leaves stand up to 16 m over the highest opaque cell.
                !(-1..=1 + (16 >> level)).contains(&(tops[index as usize] - (real >> level)))
            });
            assert!(misses.count() <= 1, "{terrain:?} at level {level}");
        }
    }
}
