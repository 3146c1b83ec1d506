//! Light that is kept through random edits, against light that is computed afresh.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, ivec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::naive::Naive;
use super::screen::{Screen, Screens};
use super::{assert_is_fresh, fill, relight, sky_and_lamp};
use crate::blocks::{self, AIR, GLASS, LAMP, LEAVES, STONE, WATER};
use crate::{Block, BlockId, CellBox, CellMask, ChunkLight, Lighting, Terrain, World};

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
