//! Light against a naive flood fill, and the cases that players notice.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{IVec3, Vec2, ivec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::blocks::{AIR, GLASS, LAMP, LEAVES, STONE, WATER};
use crate::{BlockId, CellBox, CellMask, ChunkLight, ChunkPos, Light, Lighting, Region, Terrain, World};

fn fill(world: &mut World, from: [i32; 3], to: [i32; 3], block: BlockId) {
    world.fill(&Region::cuboid(CellBox::new(from.into(), to.into())).unwrap(), block).unwrap();
}

fn sky_and_lamp(world: &World, cell: [i32; 3]) -> (u8, u8) {
    let light = world.light(cell.into()).unwrap();
    (light.sky(), light.lamp())
}

/// The rules, a cell at a time, for a world with nothing opaque above `cells`.
struct Naive {
    cells: CellBox,
    opaque: Vec<bool>,
    sky_and_lamp: [Vec<u8>; 2],
}

impl Naive {
    fn new(world: &World, cells: CellBox) -> Self {
        let mut world = world.clone();
        cells.chunks().for_each(|pos| drop(world.load(pos)));
        let blocks: Vec<_> =
            cells.cells().map(|cell| world.registry().block(world.get(cell).unwrap())).collect();
        let opaque: Vec<_> = blocks.iter().map(|block| block.is_opaque()).collect();
        let layer = (cells.size().x * cells.size().z) as usize;
        let mut sky = vec![0; opaque.len()];
        for index in (0..sky.len()).rev().filter(|index| !opaque[*index]) {
            sky[index] = sky.get(index + layer).copied().unwrap_or(15);
        }
        let lamp = blocks.iter().map(|block| block.emission()).collect();
        let mut naive = Self { cells, opaque, sky_and_lamp: [sky, lamp] };
        (0..2).for_each(|kind| naive.flood(kind));
        naive
    }

    fn index(&self, cell: IVec3) -> usize {
        let (at, size) = ((cell - self.cells.min()).as_i64vec3(), self.cells.size());
        (at.x + size.x * (at.z + size.z * at.y)) as usize
    }

    fn flood(&mut self, kind: usize) {
        let lit = self.cells.cells().zip(&self.sky_and_lamp[kind]).filter(|(_, level)| **level > 0);
        let mut queue: VecDeque<_> = lit.map(|(cell, level)| (cell, *level)).collect();
        while let Some((cell, level)) = queue.pop_front() {
            for next in IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]) {
                let Some(index) = self.cells.contains(next).then(|| self.index(next)) else { continue };
                if !self.opaque[index] && self.sky_and_lamp[kind][index] < level - 1 {
                    self.sky_and_lamp[kind][index] = level - 1;
                    queue.push_back((next, level - 1));
                }
            }
        }
    }

    fn at(&self, cell: IVec3) -> (u8, u8) {
        (self.sky_and_lamp[0][self.index(cell)], self.sky_and_lamp[1][self.index(cell)])
    }

    fn assert_agrees(&self, pos: ChunkPos, light: &ChunkLight) {
        for cell in pos.cells().grown(1).cells() {
            let got = light.get(cell - pos.origin()).map(|light| (light.sky(), light.lamp()));
            if !self.opaque[self.index(cell)] {
                assert_eq!(got, Some(self.at(cell)), "at {cell}");
            } else if light.as_uniform().is_none() {
                assert_eq!(got, None, "at {cell}");
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Edit {
    Fill(CellBox, BlockId),
    Carve(Option<CellBox>),
}

impl Edit {
    fn apply(&self, world: &mut World, space: CellBox) {
        match *self {
            Self::Fill(cells, block) => fill(world, cells.min().into(), cells.max().into(), block),
            Self::Carve(cells) => {
                for pos in space.chunks() {
                    let mask = cells.and_then(|cells| cells.intersection(pos.cells())).map(|part| {
                        let mut mask = CellMask::new();
                        part.cells().for_each(|cell| mask.insert(cell));
                        Arc::new(mask)
                    });
                    world.set_carved_cells(pos, mask);
                }
            }
        }
    }
}

/// Single blocks, shafts, tunnels, roofs and rooms, close enough together to meet.
fn edits() -> impl Strategy<Value = Edit> {
    let side = || prop_oneof![3 => Just(0), 1 => 0..5, 2 => 0..40];
    let cells = || {
        ([-20..6, -45..45, -20..6], [side(), side(), side()])
            .prop_map(|(at, size)| CellBox::new(at.into(), IVec3::from(at) + IVec3::from(size)))
    };
    let block = prop::sample::select(vec![AIR, AIR, AIR, STONE, STONE, LAMP, GLASS, LEAVES, WATER]);
    prop_oneof![
        6 => (cells(), block).prop_map(|(cells, block)| Edit::Fill(cells, block)),
        1 => prop::option::of(cells()).prop_map(Edit::Carve),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn light_kept_through_edits_equals_light_computed_afresh(
        terrain in prop::sample::select(vec![Terrain::flat(0), Terrain::flat(20), Terrain::empty()]),
        loaded in any::<bool>(),
        frames in prop::collection::vec(prop::collection::vec(edits(), 1..4), 4..14),
    ) {
        let watched = CellBox::new(ivec3(-32, -64, -32), ivec3(31, 31, 31));
        let space = watched.grown(15).union(ivec3(0, 90, 0).into());
        let mut world = World::new(terrain);
        space.chunks().filter(|_| loaded).for_each(|pos| drop(world.load(pos)));
        let mut lighting = Lighting::new(&world);
        let mut kept: BTreeMap<_, _> = watched.chunks().map(|pos| (pos, lighting.job(pos).run())).collect();
        for frame in frames {
            frame.iter().for_each(|edit| edit.apply(&mut world, space));
            let changes = world.take_changes();
            for pos in lighting.update(&world, changes) {
                kept.insert(pos, lighting.job(pos).run());
            }
            let mut afresh = Lighting::new(&world);
            for (pos, light) in &kept {
                prop_assert_eq!(light, &afresh.job(*pos).run(), "chunk {}", pos);
            }
        }
        let naive = Naive::new(&world, space);
        kept.iter().for_each(|(pos, light)| naive.assert_agrees(*pos, light));
        for cell in watched.cells().step_by(9973) {
            prop_assert_eq!(sky_and_lamp(&world, cell.into()), naive.at(cell), "at {}", cell);
        }
    }
}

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
        Naive::new(&world, space).assert_agrees(pos, &light);
        varied += usize::from(light.as_uniform().is_none());
    }
    assert!(varied > 0, "no chunk had a shadow in it");
}

#[test]
fn every_block_that_shines_is_opaque_and_gives_full_light() {
    let world = World::new(Terrain::empty());
    let shining: Vec<_> = world.registry().iter().filter(|(_, block)| block.emission() > 0).collect();
    assert!(!shining.is_empty());
    assert!(shining.iter().all(|(_, block)| block.is_opaque() && block.emission() == Light::MAX));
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
