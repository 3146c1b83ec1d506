//! Light against a naive flood fill, and the cases that players notice.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{IVec3, Vec2, ivec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::blocks::{self, AIR, GLASS, LAMP, LEAVES, STONE, WATER};
use crate::{
    Barrier, Block, BlockId, CellBox, CellMask, Chunk, ChunkLight, ChunkPos, ClosedWays, Form, Generator,
    Light, Lighting, Opacity, Region, Site, Terrain, Traffic, World,
};

/// Blocks that glow at levels 9 and 4, in a world from [`with_embers`].
const EMBERS: [BlockId; 2] = [blocks::own(0), blocks::own(1)];

/// The next blocks of such a world.
const SHAPES: [&str; 11] = [
    "torch",
    "lantern",
    "stone_slab",
    "stone_slab[half=top]",
    "stone_stairs[facing=east]",
    "stone_stairs[facing=north]",
    "glass_stairs[facing=south]",
    "door[facing=west]",
    "door[facing=west,open=true]",
    "brick_pane",
    "lamp_slab",
];

fn shapes() -> impl Strategy<Value = BlockId> {
    blocks::own(2)..blocks::own(2 + SHAPES.len() as u16)
}

fn with_embers(terrain: Terrain) -> World {
    let mut world = World::new(terrain);
    for (id, level) in EMBERS.into_iter().zip([9, 4]) {
        assert_eq!(world.register(Block::colored([200, level, 0]).glowing(level)), Ok(id));
    }
    for name in SHAPES {
        world.resolve(name).unwrap();
    }
    world
}

fn fill(world: &mut World, from: [i32; 3], to: [i32; 3], block: BlockId) {
    world.fill(&Region::cuboid(CellBox::new(from.into(), to.into())).unwrap(), block).unwrap();
}

fn sky_and_lamp(world: &World, cell: [i32; 3]) -> (u8, u8) {
    let light = world.light(cell.into()).unwrap();
    (light.sky(), light.lamp())
}

/// A barrier that fills some cells, or closes their faces across an axis.
#[derive(Clone, Copy, Debug)]
struct Screen {
    cells: CellBox,
    axis: Option<usize>,
}

impl Barrier for Screen {
    fn bounds(&self) -> CellBox {
        self.cells
    }

    fn close_ways(&self, pos: ChunkPos, ways: &mut ClosedWays) {
        for cell in self.cells.intersection(pos.cells()).into_iter().flat_map(CellBox::cells) {
            match self.axis {
                Some(axis) => ways.close_face(cell, axis),
                None => ways.fill(cell),
            }
        }
    }

    fn is_opaque(&self) -> bool {
        true
    }
}

/// The screens of a world, by owner.
type Screens = BTreeMap<u64, Screen>;

/// The rules, a cell at a time, for a world with nothing opaque above `cells`.
struct Naive {
    cells: CellBox,
    screens: Vec<Screen>,
    opaque: Vec<bool>,
    forms: Vec<Option<Form>>,
    sky_and_lamp: [Vec<u8>; 2],
}

impl Naive {
    fn new(world: &World, screens: &Screens, cells: CellBox) -> Self {
        let mut world = world.clone();
        cells.chunks().for_each(|pos| drop(world.load(pos)));
        let blocks: Vec<_> =
            cells.cells().map(|cell| world.registry().block(world.get(cell).unwrap())).collect();
        let screens: Vec<_> = screens.values().copied().collect();
        let is_filled =
            |cell| screens.iter().any(|screen| screen.axis.is_none() && screen.cells.contains(cell));
        let opaque = cells
            .cells()
            .zip(&blocks)
            .map(|(cell, block)| Traffic::Light.is_stopped_by(block) || is_filled(cell))
            .collect();
        let casts_shadow = |block: &Block| block.is_shaped() && block.opacity() == Opacity::Opaque;
        let forms = cells
            .cells()
            .zip(&blocks)
            .map(|(cell, block)| casts_shadow(block).then(|| world.form_of(block, cell)));
        let forms = forms.collect();
        let lamp = blocks.iter().map(|block| block.emission()).collect();
        let mut naive = Self { cells, screens, opaque, forms, sky_and_lamp: [vec![0; blocks.len()], lamp] };
        for top in CellBox::new(cells.min().with_y(cells.max().y), cells.max()).cells() {
            for cell in (cells.min().y..=top.y).rev().map(|y| top.with_y(y)) {
                let index = naive.index(cell);
                if naive.opaque[index] || naive.is_closed(cell, cell + IVec3::Y) {
                    break;
                }
                naive.sky_and_lamp[0][index] = 15;
            }
        }
        (0..2).for_each(|kind| naive.flood(kind));
        naive
    }

    fn is_closed(&self, a: IVec3, b: IVec3) -> bool {
        let closes = |screen: &Screen| screen.axis.is_some_and(|axis| a[axis] != b[axis]);
        let is_faced = |cell, other| {
            self.cells.contains(cell)
                && self.forms[self.index(cell)].is_some_and(|form| form.closes(other - cell))
        };
        is_faced(a, b)
            || is_faced(b, a)
            || self.screens.iter().any(|screen| closes(screen) && screen.cells.contains(a.min(b)))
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
                if !self.opaque[index]
                    && self.sky_and_lamp[kind][index] < level - 1
                    && !self.is_closed(cell, next)
                {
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
                let (sky, lamp) = self.at(cell);
                assert_eq!(got, Some((sky, lamp.min(ChunkLight::BRIGHTEST_LAMP))), "at {cell}");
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
    Screen(u64, Option<Screen>),
}

impl Edit {
    fn apply(&self, world: &mut World, screens: &mut Screens, space: CellBox) {
        match *self {
            Self::Fill(cells, block) => fill(world, cells.min().into(), cells.max().into(), block),
            Self::Screen(owner, screen) => {
                world.set_barrier(&owner.to_string(), screen.map(|screen| Arc::new(screen) as _));
                screens.remove(&owner);
                screens.extend(screen.map(|screen| (owner, screen)));
            }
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
    let block =
        prop::sample::select(vec![AIR, AIR, AIR, STONE, STONE, LAMP, EMBERS[0], GLASS, LEAVES, WATER]);
    let block = prop_oneof![2 => block, 1 => shapes()];
    prop_oneof![
        6 => (cells(), block).prop_map(|(cells, block)| Edit::Fill(cells, block)),
        1 => prop::option::of(cells()).prop_map(Edit::Carve),
        2 => (0..3_u64, prop::option::weighted(0.8, screens())).prop_map(|(owner, screen)| Edit::Screen(owner, screen)),
    ]
}

/// Walls, ceilings and blocks round the origin.
fn screens() -> impl Strategy<Value = Screen> {
    ([-12..0, -12..0, -12..0], [4..24, 4..24, 4..24], 0..3_usize, -3..3, any::<bool>()).prop_map(
        |(min, size, axis, at, is_sheet)| {
            let (mut min, mut max) = (IVec3::from(min), IVec3::from(min) + IVec3::from(size));
            (min[axis], max[axis]) = (at, at);
            Screen { cells: CellBox::new(min, max), axis: (is_sheet || at != 0).then_some(axis) }
        },
    )
}

/// A few blocks at a time, so close to the corner of eight chunks that they build on each other.
fn small_edits() -> impl Strategy<Value = Edit> {
    let side = || prop_oneof![4 => Just(0), 1 => 0..5];
    let block = prop::sample::select(vec![
        AIR, AIR, AIR, AIR, STONE, STONE, STONE, LAMP, EMBERS[0], EMBERS[1], GLASS,
    ]);
    let block = prop_oneof![block, shapes()];
    ([-4..3, -5..3, -4..3], [side(), side(), side()], block).prop_map(|(at, size, block)| {
        Edit::Fill(CellBox::new(at.into(), IVec3::from(at) + IVec3::from(size)), block)
    })
}

fn relight(lighting: &mut Lighting, chunks: impl IntoIterator<Item = ChunkPos>) {
    for pos in chunks {
        let light = lighting.job(pos).run();
        assert!(lighting.keep(pos, light));
    }
}

/// Uniform light has no texels, and gives its own for opaque cells.
fn assert_is_fresh(kept: &Lighting, afresh: &mut Lighting, pos: ChunkPos) {
    let (kept, fresh) = (kept.get(pos).unwrap(), afresh.job(pos).run());
    if *kept != fresh {
        let (texels, light) =
            (kept.texels().expect("stale uniform light"), fresh.as_uniform().expect("wrong texels"));
        assert!(texels.iter().all(|&texel| texel == light.to_byte() || texel == ChunkLight::OPAQUE), "{pos}");
    }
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
        let (mut world, mut screens) = (with_embers(terrain), Screens::new());
        space.chunks().filter(|_| loaded).for_each(|pos| drop(world.load(pos)));
        let mut lighting = Lighting::new(&world);
        let mut kept: BTreeMap<_, _> = watched.chunks().map(|pos| (pos, lighting.job(pos).run())).collect();
        for frame in frames {
            frame.iter().for_each(|edit| edit.apply(&mut world, &mut screens, space));
            let changes = world.take_changes();
            for pos in lighting.update(&world, changes) {
                kept.insert(pos, lighting.job(pos).run());
            }
            let mut afresh = Lighting::new(&world);
            for (pos, light) in &kept {
                prop_assert_eq!(light, &afresh.job(*pos).run(), "chunk {}", pos);
            }
        }
        let naive = Naive::new(&world, &screens, space);
        kept.iter().for_each(|(pos, light)| naive.assert_agrees(*pos, light));
        for cell in watched.cells().step_by(9973) {
            prop_assert_eq!(sky_and_lamp(&world, cell.into()), naive.at(cell), "at {}", cell);
        }
    }

    #[test]
    fn light_adjusted_in_place_equals_light_computed_afresh(
        terrain in prop::sample::select(vec![Terrain::flat(0), Terrain::flat(2), Terrain::flat(9), Terrain::empty()]),
        walls in prop::collection::vec(screens(), 0..4),
        // One chunk may have no light, and another a job that is late.
        (missing, slow) in (0..24_usize, 0..12_usize),
        frames in prop::collection::vec(
            prop::collection::vec(prop_oneof![30 => small_edits(), 1 => edits()], 1..3),
            40,
        ),
    ) {
        let cells = CellBox::new(IVec3::splat(-32), IVec3::splat(31));
        let space = cells.grown(15).union(ivec3(0, 90, 0).into());
        let (mut world, mut screens) = (with_embers(terrain), Screens::new());
        space.chunks().for_each(|pos| drop(world.load(pos)));
        for (owner, wall) in (0..).zip(walls) {
            Edit::Screen(owner, Some(wall)).apply(&mut world, &mut screens, space);
        }
        let (missing, slow) = (cells.chunks().nth(missing), cells.chunks().nth(slow));
        let watched: Vec<_> = cells.chunks().filter(|&pos| Some(pos) != missing).collect();
        let mut lighting = Lighting::new(&world);
        relight(&mut lighting, watched.iter().copied());
        let mut late = None;
        for frame in frames {
            let before: Vec<_> = watched.iter().map(|&pos| lighting.get(pos).unwrap().clone()).collect();
            frame.iter().for_each(|edit| edit.apply(&mut world, &mut screens, space));
            let changes = world.take_changes();
            let stale = lighting.update(&world, changes);

            // A renderer that uploads only the adjusted layers has them all.
            for (pos, before) in watched.iter().zip(&before).filter(|(pos, _)| lighting.is_current(**pos)) {
                let after = lighting.get(*pos).unwrap();
                let adjusted = lighting.adjusted().iter().find(|(adjusted, _)| adjusted == pos);
                let layers = adjusted.map_or(0..0, |(_, layers)| layers.clone());
                let layer = |light: &ChunkLight, y| Some(light.texels()?.chunks(34 * 34).nth(y)?.to_vec());
                prop_assert!((0..34).all(|y| layers.contains(&y) || layer(before, y) == layer(after, y)));
            }
            if let Some((pos, light)) = late.take() {
                lighting.keep(pos, light);
            }
            for pos in stale {
                prop_assert!(!lighting.is_current(pos));
                if Some(pos) == slow {
                    late = Some((pos, lighting.job(pos).run()));
                } else {
                    relight(&mut lighting, [pos]);
                }
            }
            let mut afresh = Lighting::new(&world);
            for &pos in watched.iter().filter(|&&pos| late.is_none() || Some(pos) != slow) {
                prop_assert!(lighting.is_current(pos));
                assert_is_fresh(&lighting, &mut afresh, pos);
            }
        }
        let naive = Naive::new(&world, &screens, space);
        for &pos in watched.iter().filter(|&&pos| lighting.is_current(pos)) {
            naive.assert_agrees(pos, lighting.get(pos).unwrap());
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
