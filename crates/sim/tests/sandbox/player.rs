use adit_sim::command::{Fill, Teleport, Tick, Walk};
use adit_sim::glam::{DVec3, IVec3, dvec3, ivec3};
use adit_sim::{Player, Sim, Steering};
use adit_world::{CellBox, Terrain, World};
use proptest::prelude::*;

use crate::{empty, flat};

fn build(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    sim.apply(Fill::new(from.into(), to.into(), block)).unwrap();
}

fn walk(sim: &mut Sim, from: DVec3, direction: DVec3, ticks: u64) -> Player {
    sim.apply(Teleport::new(from)).unwrap();
    sim.apply(Walk::new(direction, ticks)).unwrap();
    sim.player()
}

#[track_caller]
fn assert_at(player: Player, expected: DVec3, tolerance: f64) {
    assert!(player.position().distance(expected) < tolerance, "{player:?}");
}

#[test]
fn a_long_fall_stops_on_a_thin_floor_or_the_bottom_of_the_world() {
    let mut sim = empty();
    build(&mut sim, [-2, 9, -2], [2, 9, 2], "glass");
    for (from, floor) in [(dvec3(0.5, 900.0, 0.5), 10.0), (dvec3(9.0, -7000.0, 0.0), -8192.0)] {
        sim.apply(Teleport::new(from)).unwrap();
        sim.apply(Tick::new(2400)).unwrap();
        assert_at(sim.player(), from.with_y(floor), 1e-6);
        assert!(sim.player().is_on_ground());
    }
}

#[test]
fn a_script_is_told_of_the_ground_before_any_tick() {
    let mut sim = flat();
    for (height, on_ground) in [(0.0, true), (0.5, false)] {
        sim.apply(Teleport::new(dvec3(70.0, height, 0.0))).unwrap();
        assert_eq!(crate::ask(&mut sim, serde_json::json!({"op": "player"}))["on_ground"], on_ground);
    }
}

#[test]
fn walking_is_four_and_a_half_metres_a_second_to_the_edge_of_the_world() {
    assert_at(walk(&mut flat(), DVec3::ZERO, dvec3(0.0, 7.0, -0.001), 600), dvec3(0.0, 0.0, -45.0), 0.3);
    let edge = f64::from(1 << 30);
    assert_at(
        walk(&mut flat(), dvec3(edge - 5.0, 0.0, 0.0), DVec3::X, 600),
        dvec3(edge - 0.3, 0.0, 0.0),
        1e-4,
    );
}

#[test]
fn one_block_is_a_step_and_two_are_a_wall_as_is_a_step_without_headroom() {
    let mut sim = flat();
    build(&mut sim, [3, 0, -5], [20, 0, 5], "stone");
    build(&mut sim, [8, 1, -5], [8, 2, 5], "stone");
    assert_at(walk(&mut sim, dvec3(0.5, 0.0, 0.5), DVec3::X, 240), dvec3(7.7, 1.0, 0.5), 1e-4);
    build(&mut sim, [3, 2, -5], [3, 2, 5], "stone");
    assert_at(walk(&mut sim, dvec3(0.5, 0.0, 0.5), DVec3::X, 240), dvec3(2.7, 0.0, 0.5), 1e-4);
}

#[test]
fn the_eye_rises_smoothly_over_a_step() {
    let mut sim = flat();
    build(&mut sim, [2, 0, -5], [20, 0, 5], "stone");
    sim.steer(Steering::towards(DVec3::X));
    for _ in 0..90 {
        let before = sim.player().eye(1.0).y;
        sim.tick();
        assert!((-1e-9..0.25).contains(&(sim.player().eye(1.0).y - before)));
    }
    assert!((sim.player().eye(1.0).y - 1.0 - Player::EYE_HEIGHT).abs() < 1e-6);
}

#[test]
fn a_wall_is_slid_along_without_catching_on_its_seams() {
    let mut sim = flat();
    build(&mut sim, [1, 0, -5], [1, 3, 60], "stone");
    let player = walk(&mut sim, dvec3(0.7, 0.0, 0.7), dvec3(1.0, 0.0, 1.0), 600);
    assert_at(player, dvec3(0.7, 0.0, 0.7 + 45.0 / 2f64.sqrt()), 0.3);
}

#[test]
fn a_jump_clears_one_block_and_flight_holds_its_height() {
    let mut sim = flat();
    let mut steering = Steering::default();
    steering.rise = true;
    sim.steer(steering);
    let heights = (0..120).map(|_| (sim.tick(), sim.player().position().y).1);
    assert!((1.1..1.5).contains(&heights.fold(0.0, f64::max)));

    sim.apply(Teleport::new(dvec3(0.0, 20.0, 0.0)).flying(true)).unwrap();
    sim.apply(Walk::new(DVec3::X, 120)).unwrap();
    assert_eq!(sim.player().position().y, 20.0);
}

#[test]
fn sneaking_stops_at_every_edge_goes_along_one_and_still_climbs_and_jumps() {
    let mut sim = flat();
    build(&mut sim, [0, 0, 0], [2, 0, 2], "stone");
    let mut sneak = |from: DVec3, direction: DVec3, rise: bool, ticks: u64| {
        sim.apply(Teleport::new(from)).unwrap();
        let mut steering = Steering::towards(direction);
        (steering.sneak, steering.sprint, steering.rise) = (true, true, rise);
        sim.steer(steering);
        for _ in 0..ticks {
            sim.tick();
        }
        sim.player()
    };
    let top = dvec3(1.5, 1.0, 1.5);
    for heading in 0..24 {
        let player = sneak(top, DVec3::X.rotate_y(f64::from(heading) * 15_f64.to_radians()), false, 200);
        assert!(player.is_on_ground() && player.position().y == 1.0, "{player:?}");
        assert!(player.position().distance(top) > 1.7, "{player:?}");
    }
    assert_at(sneak(top, dvec3(1.0, 0.0, 0.4), false, 300), dvec3(3.3, 1.0, 3.3), 0.04);
    assert_at(sneak(dvec3(-1.0, 0.0, 1.5), DVec3::X, false, 300), dvec3(3.3, 1.0, 1.5), 0.03);
    assert_at(sneak(dvec3(9.0, 0.0, 0.0), DVec3::X, false, 120), dvec3(12.0, 0.0, 0.0), 0.1);
    assert!(sneak(top, DVec3::X, true, 120).position().x > 4.0);
}

#[test]
fn a_swimmer_sinks_slowly_and_climbs_out_onto_the_bank() {
    let mut sim = flat();
    build(&mut sim, [-3, -9, -3], [3, -1, 3], "water");
    sim.apply(Teleport::new(dvec3(0.5, -3.0, 0.5))).unwrap();
    sim.apply(Tick::new(60)).unwrap();
    assert!(sim.player().is_swimming() && (-4.0..-3.2).contains(&sim.player().position().y));

    let mut steering = Steering::towards(DVec3::X);
    steering.rise = true;
    sim.steer(steering);
    sim.apply(Tick::new(240)).unwrap();
    assert!(sim.player().position().x > 5.0 && sim.player().position().y >= -1e-6, "{:?}", sim.player());
}

#[test]
fn ground_that_has_not_loaded_is_waited_for() {
    let mut sim = flat();
    sim.apply(Teleport::new(dvec3(500.5, 3.0, 0.5))).unwrap();
    sim.go_live();
    (0..100).for_each(|_| sim.tick());
    assert_eq!(sim.player().position().y, 3.0);
    crate::live::poll_until(&mut sim, |sim| (sim.tick(), sim.player().is_on_ground() && !sim.is_loading()).1);
    (0..60).for_each(|_| sim.tick());
    assert_at(sim.player(), dvec3(500.5, 0.0, 0.5), 1e-6);
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn no_walk_over_rough_ground_ends_inside_a_block(seed in 0..99u64, legs in prop::collection::vec((0.0..6.3, any::<[bool; 2]>()), 30)) {
        let mut sim = Sim::new(World::new(Terrain::natural(seed)));
        for (heading, [rise, sprint]) in legs {
            let mut steering = Steering::towards(DVec3::X.rotate_y(heading));
            (steering.rise, steering.sprint) = (rise, sprint);
            sim.steer(steering);
            for _ in 0..40 {
                sim.tick();
                let (player, world) = (sim.player(), sim.world());
                let feet: IVec3 = player.position().floor().as_ivec3();
                let mut near = CellBox::new(feet - ivec3(1, 0, 1), feet + ivec3(1, 2, 1)).cells();
                let is_solid = |cell| world.registry().block(world.get(cell).unwrap()).is_solid();
                prop_assert!(!near.any(|cell| player.overlaps(cell) && is_solid(cell)), "{:?}", player);
            }
        }
    }
}
