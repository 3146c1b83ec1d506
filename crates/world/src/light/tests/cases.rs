//! The cases that players notice.

use std::sync::Arc;

use glam::{IVec3, Vec2, ivec3, vec3};

use super::naive::Naive;
use super::screen::{Screen, Screens};
use super::{assert_is_fresh, fill, relight, sky_and_lamp};
use crate::blocks::{self, AIR, GLASS, LAMP, STONE, WATER};
use crate::{Block, CellBox, Chunk, ChunkPos, Generator, Light, Lighting, Site, Terrain, Traffic, World};

#[test]
fn generated_terrain_is_lit_as_a_flood_fill_lights_it() {
    let world = World::new(Terrain::natural(3));
    let mut lighting = Lighting::new(&world);
    let mut varied = 0;
    for x in [0, 7, -20] {
        let (low, _) = world.terrain().height_range(x, 5).unwrap();
        let top = (x - 1..=x + 1).flat_map(|x| (4..=6).map(move |z| (x, z)));
        let top = top.map(|(x, z)| world.terrain().height_range(x, z).unwrap().1).max().unwrap();
        let pos = ChunkPos::new(x, low >> 5, 5);
        let light = lighting.job(pos).run();
        let space = pos.cells().grown(15).union(pos.origin().with_y(top + 1).into());
        Naive::new(&world, &Screens::new(), space).assert_agrees(pos, &light);
        varied += usize::from(light.as_uniform().is_none());
    }
    assert!(varied > 0, "no chunk had a shadow in it");
}

#[test]
fn a_block_that_a_generator_makes_gives_its_own_level_of_light() {
    struct Vein;
    impl Generator for Vein {
        fn name(&self) -> &str {
            "test:vein"
        }

        fn version(&self) -> u32 {
            1
        }

        fn blocks(&self) -> Vec<Block> {
            vec![Block::colored([0, 200, 200]).glowing(6)]
        }

        fn height_range(&self, _: &Site) -> Option<(i32, i32)> {
            Some((0, 0))
        }

        fn generate(&self, site: &Site) -> Chunk {
            site.by_column(|x, z| move |y| if (x, y, z) == (-2, 0, 0) { blocks::own(0) } else { AIR })
        }
    }
    let world = World::new(Terrain::custom(Arc::new(Vein), 0).unwrap());
    assert_eq!([-2, 0, 3, 4].map(|x| sky_and_lamp(&world, [x, 0, 0]).1), [6, 4, 1, 0]);
}

#[test]
fn lamp_light_crosses_chunks_and_leaves_with_the_lamp() {
    let mut world = World::new(Terrain::flat(0));
    fill(&mut world, [24, -20, 0], [50, -20, 0], AIR);
    world.set(ivec3(28, -20, 0), LAMP).unwrap();
    for (x, lamp) in [(28, 15), (29, 14), (34, 9), (42, 1), (43, 0)] {
        assert_eq!(sky_and_lamp(&world, [x, -20, 0]), (0, lamp));
    }
    world.set(ivec3(28, -20, 0), AIR).unwrap();
    assert_eq!(sky_and_lamp(&world, [34, -20, 0]), (0, 0));
}

#[test]
fn no_light_passes_between_diagonal_blocks() {
    let mut world = World::new(Terrain::flat(0));
    world.set(ivec3(4, -20, 4), AIR).unwrap();
    world.set(ivec3(5, -19, 4), AIR).unwrap();
    world.set(ivec3(6, -19, 4), LAMP).unwrap();
    assert_eq!(sky_and_lamp(&world, [4, -20, 4]), (0, 0));

    let light = Lighting::new(&world).job(ChunkPos::new(0, -1, 0)).run();
    assert_eq!(light.sample(vec3(4.99, 12.99, 4.5)), Some(Vec2::ZERO));
    assert!(light.sample(vec3(5.01, 13.01, 4.5)).unwrap().abs_diff_eq(Vec2::new(0.0, 14.0), 1e-4));
    assert_eq!(light.sample(vec3(20.0, 20.0, 20.0)), None);
}

#[test]
fn samples_blend_between_open_cells() {
    let mut world = World::new(Terrain::flat(0));
    fill(&mut world, [0, -20, 0], [9, -20, 0], AIR);
    world.set(ivec3(0, -20, 0), LAMP).unwrap();
    let light = Lighting::new(&world).job(ChunkPos::new(0, -1, 0)).run();
    assert!(light.sample(vec3(2.75, 12.1, 0.9)).unwrap().abs_diff_eq(Vec2::new(0.0, 12.75), 1e-4));
}

#[test]
fn daylight_falls_down_a_shaft_until_something_opaque_covers_it() {
    let mut world = World::new(Terrain::flat(0));
    fill(&mut world, [0, -100, 0], [0, -1, 0], AIR);
    fill(&mut world, [1, -100, 0], [5, -100, 0], AIR);
    assert_eq!(sky_and_lamp(&world, [3, -100, 0]), (12, 0));
    for (cover, sky) in [(GLASS, 15), (WATER, 15), (STONE, 0), (AIR, 15)] {
        world.set(ivec3(0, -1, 0), cover).unwrap();
        assert_eq!(sky_and_lamp(&world, [0, -100, 0]), (sky, 0));
    }
    world.set(ivec3(0, 8191, 0), STONE).unwrap();
    assert_eq!(sky_and_lamp(&world, [0, 0, 0]), (14, 0));
    assert_eq!(sky_and_lamp(&world, [0, -100, 0]), (0, 0));
}

#[test]
fn the_corners_of_the_world_have_light() {
    let mut world = World::new(Terrain::empty());
    for corner in [CellBox::WORLD.min(), CellBox::WORLD.max()] {
        world.set(corner - corner.signum(), LAMP).unwrap();
        assert_eq!(sky_and_lamp(&world, corner.into()), (15, 12));
        assert!(Lighting::new(&world).job(ChunkPos::containing(corner)).run().texels().is_some());
    }
    assert!(world.light(IVec3::MAX).is_err());
}

#[test]
fn plains_and_solid_rock_need_no_texture() {
    let mut lighting = Lighting::new(&World::new(Terrain::flat(10)));
    for (y, light) in [(3, Light::OPEN_SKY), (0, Light::OPEN_SKY), (-1, Light::DARK), (-9, Light::DARK)] {
        assert_eq!(lighting.job(ChunkPos::new(0, y, 0)).run().as_uniform(), Some(light));
    }
}

#[test]
fn only_chunks_in_reach_of_an_edit_go_stale() {
    let mut world = World::new(Terrain::flat(0));
    let mut lighting = Lighting::new(&world);
    let watched = CellBox::new(IVec3::splat(-64), IVec3::splat(63));
    watched.chunks().for_each(|pos| drop(world.load(pos)));
    lighting.update(&world, []);
    watched.chunks().for_each(|pos| drop(lighting.job(pos).run()));
    let mut stale_after = |cell, block| {
        world.set(cell, block).unwrap();
        let changes = world.take_changes();
        lighting.update(&world, changes).len()
    };
    assert_eq!(stale_after(ivec3(16, -16, 16), AIR), 1);
    assert_eq!(stale_after(ivec3(16, -16, 16), WATER), 0);
    assert_eq!(stale_after(ivec3(0, -32, 0), LAMP), 8);
    assert_eq!(stale_after(ivec3(16, 4000, 16), STONE), 3);
}

#[test]
fn small_edits_among_kept_light_need_no_job() {
    let mut world = World::new(Terrain::flat(0));
    world.set_barrier(
        "wall",
        Some(Arc::new(Screen { cells: CellBox::new(ivec3(2, 0, -3), ivec3(2, 3, 3)), axis: Some(0) })),
    );
    let watched = CellBox::new(IVec3::splat(-32), IVec3::splat(31));
    watched.chunks().for_each(|pos| drop(world.load(pos)));
    let mut lighting = Lighting::new(&world);
    relight(&mut lighting, watched.chunks());
    for (y, block) in [(-1, AIR), (9, STONE), (0, LAMP), (-2, LAMP), (9, AIR), (0, AIR), (-2, STONE)] {
        world.set(ivec3(0, y, 0), block).unwrap();
        let changes = world.take_changes();
        assert_eq!(lighting.update(&world, changes), []);
        let mut afresh = Lighting::new(&world);
        watched.chunks().for_each(|pos| assert_is_fresh(&lighting, &mut afresh, pos));
    }
}

#[test]
fn a_small_edit_that_changes_much_light_is_left_to_jobs() {
    let mut world = World::new(Terrain::flat(200));
    let watched = CellBox::new(IVec3::splat(-32), ivec3(31, 223, 31));
    watched.chunks().for_each(|pos| drop(world.load(pos)));
    fill(&mut world, [-15, 0, -15], [15, 198, 15], AIR);
    world.take_changes();
    let mut lighting = Lighting::new(&world);
    relight(&mut lighting, watched.chunks());
    world.set(ivec3(0, 199, 0), AIR).unwrap();
    let changes = world.take_changes();
    let stale = lighting.update(&world, changes);
    assert!(!stale.is_empty() && lighting.adjusted().is_empty());
    relight(&mut lighting, stale);
    let mut afresh = Lighting::new(&world);
    watched.chunks().for_each(|pos| assert_is_fresh(&lighting, &mut afresh, pos));
}

#[test]
fn a_barrier_closes_ways_and_samples_do_not_blend_across_it() {
    let mut world = World::new(Terrain::flat(0));
    fill(&mut world, [0, -20, 0], [9, -20, 0], AIR);
    world.set(ivec3(0, -20, 0), LAMP).unwrap();
    world.set(ivec3(8, -20, 0), GLASS).unwrap();
    world.set_barrier("wall", Some(Arc::new(Screen { cells: ivec3(3, -20, 0).into(), axis: Some(0) })));
    let light = Lighting::new(&world).job(ChunkPos::new(0, -1, 0)).run();
    assert!(light.sample(vec3(3.9, 12.5, 0.5)).unwrap().abs_diff_eq(Vec2::new(0.0, 12.0), 1e-4));
    assert_eq!(light.sample(vec3(4.1, 12.5, 0.5)), Some(Vec2::ZERO));

    let is_open = |from, to, traffic| world.is_way_open(ivec3(from, -20, 0), ivec3(to, -20, 0), traffic);
    for (from, to, light, matter) in
        [(2, 3, true, true), (3, 4, false, false), (4, 3, false, false), (7, 8, true, false)]
    {
        assert_eq!(
            [Traffic::Light, Traffic::Matter].map(|traffic| is_open(from, to, traffic)),
            [Ok(light), Ok(matter)]
        );
    }
    assert!(is_open(2, 4, Traffic::Light).is_err() && is_open(2, 2, Traffic::Light).is_err());
}

#[test]
fn an_edit_while_a_job_runs_makes_its_chunk_stale() {
    let mut world = World::new(Terrain::flat(0));
    let mut lighting = Lighting::new(&world);
    let pos = ChunkPos::new(0, 0, 0);
    let late = lighting.job(pos);
    fill(&mut world, [-40, 500, -40], [70, 500, 70], STONE);
    let changes = world.take_changes();
    assert_eq!(lighting.update(&world, changes), [pos]);
    assert_eq!(late.run().as_uniform(), Some(Light::OPEN_SKY));
    assert_eq!(lighting.job(pos).run().as_uniform(), Some(Light::DARK));
}

#[test]
fn forgetting_a_chunk_frees_its_columns() {
    let mut lighting = Lighting::new(&World::new(Terrain::empty()));
    for x in 0..100 {
        lighting.job(ChunkPos::new(x, 0, 0));
        lighting.job(ChunkPos::new(x, 0, 0));
        lighting.forget(ChunkPos::new(x - 1, 0, 0));
    }
    assert_eq!(format!("{lighting:?}"), "Lighting { columns: 9, .. }");
}
