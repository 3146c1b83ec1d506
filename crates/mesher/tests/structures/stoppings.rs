//! Walls across laneways.

use std::collections::HashSet;

use adit_mesher::structure::{Door, Laneway, Lining, Opening, Scene, Structure, Wall};
use adit_world::{ChunkPos, Terrain, Traffic, World};
use glam::{DVec3, IVec3, dvec3};
use proptest::prelude::*;

use crate::support::{assert_close, assert_normals_follow_winding, laneway, round, scene_of, seeded, totals};

fn sealed(laneway: Laneway, wall: Wall) -> Scene {
    scene_of([("d", laneway.into()), ("w", wall.into())])
}

/// Whether one can go through cleared cells from the first node of the laneway to its last.
fn is_passable(scene: &Scene) -> bool {
    let mut world = World::new(Terrain::empty());
    world.set_barrier("w", scene.get("w").unwrap().barrier(world.registry()));
    let carver = scene.carver();
    let is_cleared =
        |cell| carver.carved_cells(ChunkPos::containing(cell)).is_some_and(|cells| cells.contains(cell));
    let path = scene.get("d").unwrap().path();
    let [start, end] = [path[0], path[path.len() - 1]].map(|node| (node + 0.01).floor().as_ivec3());
    let (mut reached, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = open.pop() {
        for step in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            if is_cleared(cell + step)
                && world.is_way_open(cell, cell + step, Traffic::Matter).unwrap()
                && reached.insert(cell + step)
            {
                open.push(cell + step);
            }
        }
    }
    assert!(reached.len() > 10);
    reached.iter().any(|cell| cell.distance_squared(end) <= 1)
}

#[test]
fn a_stopping_has_the_profile_of_its_laneway_less_its_openings() {
    let mut wall = Wall::stopping("d", 5.0);
    wall.openings = vec![Opening::new(1.5, 2.5, 0.0, 2.0), Opening::new(3.0, 3.5, 1.0, 2.0)];
    let scene = sealed(laneway([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]), wall);
    let built = scene.get("w").unwrap();
    // The arch in 8 steps.
    let area = 12.0 + 4.0 * (8.0 * libm::sin(std::f64::consts::PI / 16.0) - 1.0) - 2.5;
    assert_close(built.measures().face_area.unwrap(), area, 1e-9);
    assert_eq!(built.wall().unwrap().origin, dvec3(5.0, 0.0, -2.0));
    let totals = totals(&built.meshes()[0]);
    assert!(totals.is_closed && totals.least_area > 1e-6, "{totals:?}");
    assert_close(totals.volume, 0.2 * area, 1e-5);
    assert_normals_follow_winding(&built.meshes()[0]);
}

#[test]
fn a_stopping_lies_level_in_a_shaft_and_its_door_lets_by() {
    for (door, passes) in [(Door::Closed, false), (Door::Open, true)] {
        let mut wall = Wall::stopping("d", 10.2);
        wall.openings.push(Opening::new(1.0, 3.0, 1.0, 3.0).with_door(door));
        let shaft = round(laneway([[0.0, -20.0, 0.0], [0.0, 0.0, 0.0]]));
        let scene = sealed(shaft.clone(), wall);
        assert_eq!(is_passable(&scene), passes);
        let built = scene.get("w").unwrap();
        assert!(built.path().iter().all(|point| (point.y + 9.8).abs() < 1e-9));
        let crossing = built.wall().unwrap().crossing(&shaft.segments().next().unwrap()).unwrap();
        assert_close(crossing.section_area - crossing.covered_area, if passes { 4.0 } else { 0.0 }, 1e-6);
    }
}

#[test]
fn a_laneway_cannot_be_cut_short_of_its_stopping() {
    let mut scene = sealed(laneway([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]), Wall::stopping("d", 8.0));
    let error = scene.insert(Structure::new("d", laneway([[0.0, 0.0, 0.0], [6.0, 0.0, 0.0]]))).unwrap_err();
    assert!(error.id.as_str() == "w" && error.to_string().contains("past the end"), "{error}");
}

#[test]
fn a_stopping_in_bare_rock_reaches_the_rock() {
    let mut bare = laneway([[0.0, 0.0, 0.3], [10.0, 0.0, 0.3]]);
    bare.lining = Lining::None;
    let scene = sealed(bare, Wall::stopping("d", 5.0));
    assert!(scene.get("w").unwrap().raycast(dvec3(0.0, 2.9, 2.95), DVec3::X, 10.0).is_some());
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_way_leads_round_a_stopping(
        (heading, turn) in (0.0..6.3_f64, -1.7..1.7_f64),
        slope in prop_oneof![-0.3..0.3_f64, -1.5..1.5_f64],
        (at, thickness) in (10.0..22.0_f64, prop_oneof![Just(0.0), 0.1..1.5_f64]),
        (is_round, growth) in (any::<bool>(), 0.0..1.0_f64),
    ) {
        let leg = |heading: f64, slope: f64| 16.0 * dvec3(heading.cos() * slope.cos(), slope.sin(), heading.sin() * slope.cos());
        let bend = dvec3(0.3, 0.4, 0.1);
        let mut tunnel = laneway([bend - leg(heading, slope), bend, bend + leg(heading + turn, 0.1)]);
        tunnel.nodes[1].left += growth;
        let tunnel = if is_round { round(tunnel) } else { tunnel };
        let mut wall = Wall::stopping("d", at);
        wall.thickness = thickness;
        let mut scene = sealed(tunnel.clone(), wall.clone());
        prop_assert!(!is_passable(&scene));
        let fitted = scene.get("w").unwrap().wall().unwrap();
        let crossing = tunnel.segments().find_map(|segment| fitted.crossing(&segment)).unwrap();
        assert_close(crossing.covered_area, crossing.section_area, 1e-9);

        wall.openings.push(Opening::new(1.0, 3.0, 0.5, 3.0));
        scene.insert(Structure::new("w", wall)).unwrap();
        prop_assert!(is_passable(&scene));
    }
}
