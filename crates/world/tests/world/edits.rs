use std::sync::Arc;

use adit_world::blocks::{AIR, BRICK, GLASS, GRASS, STONE};
use adit_world::glam::{DVec3, IVec3, dvec3, ivec3};
use adit_world::{Block, CellBox, CellMask, ChunkPos, Error, Model, Placement, Region, Terrain, World};
use proptest::prelude::*;

fn cell(reach: i32) -> impl Strategy<Value = IVec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(IVec3::from)
}

fn cuboid(a: IVec3, b: IVec3) -> Region {
    Region::cuboid(CellBox::new(a, b)).unwrap()
}

fn loaded(mut world: World, cells: CellBox) -> World {
    cells.chunks().for_each(|pos| _ = world.load(pos).unwrap());
    world
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn round_brushes_fill_exactly_the_cells_whose_centres_they_hold(
        halves in cell(80), radius in prop_oneof![0.0..14.0, (0..14).prop_map(f64::from)], is_sphere: bool,
    ) {
        let centre = halves.as_dvec3() / 2.0;
        let region = if is_sphere { Region::sphere(centre, radius) } else { Region::cylinder(centre, radius, 5.0) };
        let mut world = World::new(Terrain::empty());
        let changed = world.fill(&region.unwrap(), BRICK).unwrap().changed();

        let around = CellBox::from(centre.as_ivec3()).grown(16);
        let (world, mut inside) = (loaded(world, around), 0);
        for cell in around.cells() {
            let offset = cell.as_dvec3() + 0.5 - centre;
            let level = if is_sphere { offset } else { offset.with_y(0.0) };
            let is_in = level.length_squared() <= radius * radius && (is_sphere || offset.y.abs() <= 2.5);
            prop_assert_eq!(world.get(cell).unwrap() == BRICK, is_in, "{}", cell);
            inside += u64::from(is_in);
        }
        prop_assert_eq!(changed, inside);
    }

    #[test]
    fn a_paste_turns_every_cell_about_the_vertical(
        corner in cell(40), size in [1..40i32, 1..4i32, 1..40i32], at in cell(70), turns in -4..8i32, with_air: bool,
    ) {
        let frame = CellBox::new(corner, corner + IVec3::from(size) - 1);
        let pattern = |cell: IVec3| [AIR, BRICK, GLASS][(cell.dot(ivec3(1, 5, 7)) + cell.x * cell.z).rem_euclid(3) as usize];
        let mut model = Model::new();
        model.set_frame(frame);
        frame.cells().for_each(|cell| model.set(cell, pattern(cell)).unwrap());
        let placement = Placement::at(at).turned(turns).with_air(with_air);
        let mut world = World::new(Terrain::flat(500));
        world.paste(&model, placement).unwrap();

        let turn = |cell: IVec3| (0..turns.rem_euclid(4)).fold(cell, |cell, _| ivec3(cell.z, cell.y, -cell.x));
        let shift = at - turn(frame.min()).min(turn(frame.max()));
        let target = placement.target(frame).unwrap();
        let world = loaded(world, target);
        for cell in frame.cells() {
            let expected = if pattern(cell) == AIR && !with_air { STONE } else { pattern(cell) };
            prop_assert_eq!(world.get(turn(cell) + shift).unwrap(), expected);
        }
        prop_assert!(world.edit_bounds().unwrap().is_none_or(|bounds| bounds.union(target) == target));
    }

    #[test]
    fn touched_chunks_are_those_in_the_box(cells in prop::collection::vec(cell(150), 0..60), a in cell(170), b in cell(170)) {
        let mut world = World::new(Terrain::empty());
        cells.iter().for_each(|&cell| drop(world.set(cell, BRICK)));
        let within = CellBox::new(a, b);
        let chunks = cells.iter().map(|&cell| ChunkPos::containing(cell)).filter(|&pos| within.touches_chunk(pos));
        prop_assert_eq!(world.touched_chunks(within), Vec::from_iter(std::collections::BTreeSet::from_iter(chunks)));
    }
}

#[test]
fn reverting_leaves_later_changes_to_other_cells() {
    let mut world = World::new(Terrain::flat(0));
    let patch = world.fill(&cuboid(ivec3(-1, -1, 0), ivec3(1, 0, 0)), BRICK).unwrap();
    world.set(ivec3(2, 0, 0), GLASS).unwrap();
    let redo = world.revert(&patch).unwrap();
    let row = |world: &World| {
        [ivec3(0, -1, 0), ivec3(0, 0, 0), ivec3(2, 0, 0)].map(|cell| world.get(cell).unwrap())
    };
    assert_eq!(row(&world), [GRASS, AIR, GLASS]);
    world.revert(&redo).unwrap();
    assert_eq!(row(&world), [BRICK, BRICK, GLASS]);
}

#[test]
fn carving_hides_blocks_and_keeps_what_is_put_inside() {
    let cells = [ivec3(1, -9, 1), ivec3(2, -9, 1), ivec3(3, -9, 1)];
    let pos = ChunkPos::containing(cells[0]);
    let mut mask = CellMask::new();
    cells.iter().for_each(|&cell| mask.insert(cell));
    for in_bulk in [false, true] {
        let mut world = World::new(Terrain::flat(0));
        let put = |world: &mut World, cell, id| match in_bulk {
            true => drop(world.fill(&cuboid(cell, cell), id).unwrap()),
            false => drop(world.set(cell, id).unwrap()),
        };
        put(&mut world, cells[0], BRICK);
        world.set_carved_cells(pos, Some(Arc::new(mask.clone())));
        put(&mut world, cells[1], GLASS);
        put(&mut world, cells[2], GLASS);
        put(&mut world, cells[2], AIR);
        assert_eq!(cells.map(|cell| world.get(cell).unwrap()), [AIR, GLASS, AIR]);
        world.set_carved_cells(pos, None);
        assert_eq!(cells.map(|cell| world.get(cell).unwrap()), [BRICK, GLASS, STONE]);
        put(&mut world, cells[1], AIR);
        assert_eq!(world.get(cells[1]), Ok(AIR));
    }
}

#[test]
fn a_chunk_prepared_before_an_edit_is_not_installed() {
    let mut world = World::new(Terrain::flat(0));
    let pos = ChunkPos::new(0, 0, 0);
    let stale = world.clone().prepare(pos).unwrap();
    world.set(IVec3::ONE, BRICK).unwrap();
    world.unload(pos);
    assert!(!world.install(stale));
    assert!(world.install(world.prepare(pos).unwrap()));
    assert_eq!(world.loaded(pos).unwrap().get(IVec3::ONE), BRICK);
}

#[test]
fn the_hash_follows_names_and_not_ids() {
    let paint = |colors: [&str; 2]| {
        let mut world = World::new(Terrain::empty());
        colors.iter().for_each(|color| drop(world.resolve(color)));
        let id = world.resolve("#102030").unwrap();
        world.set(IVec3::X, id).unwrap();
        world.content_hash().unwrap()
    };
    assert_eq!(paint(["#102030", "#ffffff"]), paint(["#ffffff", "#102030"]));
    assert_ne!(paint(["#102030", "#ffffff"]), World::new(Terrain::empty()).content_hash().unwrap());
}

#[test]
fn a_refused_paste_registers_nothing() {
    let mut model = Model::new();
    let id = model.register(Block::named("mod:marble", [9; 3])).unwrap();
    [0, 9].iter().for_each(|&y| model.set(ivec3(0, y, 0), id).unwrap());
    let mut world = World::new(Terrain::empty());
    assert!(matches!(world.paste(&model, Placement::at(ivec3(0, 8190, 0))), Err(Error::OutOfRange(_))));
    assert!(world.registry().find("mod:marble").is_err());
}

#[test]
fn impossible_spheres_are_refused() {
    let fault = |centre, radius| Region::sphere(centre, radius).unwrap_err();
    assert!(matches!(fault(DVec3::ZERO, f64::NAN), Error::Invalid(_)));
    assert!(matches!(fault(DVec3::ZERO, 1e300), Error::TooLarge { .. }));
    assert!(matches!(fault(dvec3(0.0, 8190.0, 0.0), 5.0), Error::OutOfRange(_)));
}
