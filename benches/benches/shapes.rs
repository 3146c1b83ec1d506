//! What shaped blocks add to remeshing a chunk.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_mesher::{BlockTable, Mesher, Neighborhood, ShapeMesher};
use adit_world::{BlockId, Chunk, ChunkPos, Shape, Terrain, World, blocks};
use anyhow::Result;
use glam::IVec3;

const SHAPES_IN_A_CHUNK: usize = 2000;
/// What roofs, floors, railings and windows are built of.
const COMMON: [&str; 8] = [
    "brick_stairs[facing=north]",
    "brick_stairs[facing=east]",
    "brick_stairs[facing=south,half=top]",
    "stone_slab",
    "stone_slab[half=top]",
    "planks_fence",
    "stone_wall",
    "glass_pane",
];
const SIDE: i32 = 12;
const PASSES: usize = 7;

/// `chunk` with `shapes` in random cells of its air, where they hide little of each other.
fn scattered(chunk: &Chunk, shapes: &[BlockId], random: &mut fastrand::Rng) -> Option<Chunk> {
    let mut air: Vec<IVec3> = chunk.mask(|id| id == blocks::AIR).cells().collect();
    random.shuffle(&mut air);
    let mut chunk = chunk.clone();
    for &cell in air.get(..SHAPES_IN_A_CHUNK)? {
        chunk.set(cell, *random.choice(shapes)?);
    }
    Some(chunk)
}

fn main() -> Result<()> {
    let mut world = World::new(Terrain::natural(1));
    let mut every_shape = Vec::new();
    for shape in Shape::FORMED {
        every_shape.push(world.resolve(&format!("planks_{}", shape.name()))?);
    }
    let mut common = Vec::new();
    for name in COMMON {
        common.push(world.resolve(name)?);
    }
    let mut positions = Vec::new();
    for (x, z) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        positions.push(ChunkPos::new(x, world.terrain().highest_opaque(x, z)[16 + 32 * 16] >> 5, z));
    }
    for pos in positions.iter().flat_map(|pos| pos.cells().grown(1).chunks()) {
        world.load(pos)?;
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut built = Vec::new();
    for pos in positions {
        let mut with = |shapes| scattered(world.loaded(pos)?, shapes, &mut random);
        if let (Some(first), Some(second)) = (with(&common), with(&every_shape)) {
            built.push((pos, [first, second]));
        }
    }

    let (registry, table) = (world.registry(), BlockTable::from_registry(world.registry()));
    let plain_table = BlockTable::from_registry(&adit_world::Registry::new());
    let (mut cubes, mut shaped) = (Mesher::new().with_ambient_occlusion(true), ShapeMesher::new());
    let mut times: [Vec<f64>; 4] = Default::default();
    // Each row takes every chunk once a pass, since repeating one would teach the processor its branches.
    for _ in 0..PASSES {
        for (row, times) in times.iter_mut().enumerate() {
            for (pos, with_shapes) in &built {
                let mut chunks = Neighborhood::from_fn(|offset| world.loaded(pos.offset(offset)));
                if row >= 2 {
                    chunks.set(IVec3::ZERO, &with_shapes[row - 2]);
                }
                times.push(microseconds(|| match row {
                    0 => cubes.mesh_chunk(&chunks, &plain_table).quads().len(),
                    _ => {
                        cubes.mesh_chunk(&chunks, &table).quads().len()
                            + shaped.mesh_chunk(&chunks, registry).len()
                    }
                }));
            }
        }
    }
    say!("{} chunks of the surface, with ambient occlusion{:>18}{:>8}", built.len(), "p50 us", "ratio");
    let rows = [
        "cubes, by the greedy mesher alone",
        "cubes, in a world that has shapes",
        "with 2,000 stairs, slabs, fences, walls and panes",
        "with 2,000 blocks of all 18 shapes",
    ];
    for (what, row) in rows.iter().zip(&times) {
        say!("{what:<58}{:>9.1}{:>7.2}x", median(row), paired_ratio(row, &times[0]));
    }
    Ok(())
}
