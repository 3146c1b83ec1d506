use std::sync::Arc;

use adit_sim::Sim;
use adit_world::{Chunk, Generator, Site, Terrain, World, blocks};
use serde_json::json;

use super::{add_pump, assert_near, fill, tick, undo, water};
use crate::{ask, flat};

const CHAMBER: [[i32; 3]; 2] = [[1, -30, -6], [12, -2, 6]];

/// A dry chamber, and behind a wall of rock 1 m thick a deep body of `block`.
fn dig_chamber(sim: &mut Sim, block: &str) {
    fill(sim, [-20, -20, -10], [-1, -1, 10], block);
    fill(sim, CHAMBER[0], CHAMBER[1], "air");
}

/// Opens `side` metres square, with its sill `depth` under the surface.
fn breach(sim: &mut Sim, side: i32, depth: i32) {
    fill(sim, [0, -depth, 0], [0, side - 1 - depth, side - 1], "air");
}

/// In m³/s, over three seconds.
fn inflow(sim: &mut Sim) -> f64 {
    let before = water(sim, CHAMBER[0], CHAMBER[1]);
    tick(sim, 180);
    (water(sim, CHAMBER[0], CHAMBER[1]) - before) / 3.0
}

fn torricelli(area: f64, head: f64) -> f64 {
    0.62 * area * (2.0 * 9.81 * head).sqrt()
}

#[test]
fn the_flow_through_a_breach_follows_its_area_and_the_root_of_the_head() {
    for (block, side, depth) in
        [("sea", 1, 4), ("sea", 1, 16), ("sea", 2, 16), ("sea", 3, 9), ("water", 1, 16)]
    {
        let mut sim = flat();
        dig_chamber(&mut sim, block);
        breach(&mut sim, side, depth);
        tick(&mut sim, 60);
        let expected = torricelli((side * side).into(), f64::from(depth) - f64::from(side) / 2.0);
        assert_near(inflow(&mut sim), expected, 0.15 * expected);
    }
}

#[test]
fn a_shape_in_a_breach_leaves_its_flow_as_it_is() {
    let open_door = "door[facing=east,open=true]";
    for (source, from, to, block, area) in [
        ("sea", [0, -16, 0], [0, -16, 0], "fence", 1.0),
        ("water", [0, -16, 0], [0, -16, 0], "ladder[facing=east]", 1.0),
        ("water", [0, -16, 0], [0, -15, 0], open_door, 2.0),
        // It reaches into the water and into the chamber.
        ("water", [-3, -16, 0], [2, -16, 0], "fence", 1.0),
        // Beside an empty cell.
        ("sea", [0, -16, 1], [0, -16, 1], "ladder[facing=east]", 2.0),
        ("sea", [0, -16, 1], [0, -16, 1], "door[facing=east]", 1.0),
        ("sea", [0, -16, 1], [0, -16, 1], "door[facing=west]", 1.0),
    ] {
        let mut sim = flat();
        dig_chamber(&mut sim, source);
        breach(&mut sim, 1, 16);
        fill(&mut sim, from, to, block);
        tick(&mut sim, 60);
        let (flow, expected) = (inflow(&mut sim), torricelli(area, 15.3));
        assert!((flow - expected).abs() < 0.15 * expected, "{block} from {from:?}: {flow}, not {expected}");
    }
}

#[test]
fn a_pond_drains_down_a_ladder_at_the_pace_of_the_hole() {
    let mut sim = flat();
    fill(&mut sim, [1, -30, -6], [12, -12, 6], "air");
    fill(&mut sim, [0, -4, -10], [20, -1, 10], "water");
    fill(&mut sim, [5, -14, 0], [5, -1, 0], "ladder");
    tick(&mut sim, 60);
    let before = water(&mut sim, [1, -30, -6], [12, -12, 6]);
    tick(&mut sim, 180);
    assert_near((water(&mut sim, [1, -30, -6], [12, -12, 6]) - before) / 3.0, torricelli(1.0, 4.0), 0.8);
}

#[test]
fn two_breaches_pass_the_sum_of_their_flows() {
    let mut sim = flat();
    dig_chamber(&mut sim, "sea");
    breach(&mut sim, 1, 16);
    fill(&mut sim, [0, -6, -4], [0, -6, -4], "air");
    tick(&mut sim, 60);
    let expected = torricelli(1.0, 15.5) + torricelli(1.0, 5.5);
    assert_near(inflow(&mut sim), expected, 0.15 * expected);
}

#[test]
fn a_hole_with_water_on_two_sides_passes_what_its_one_way_out_allows() {
    for source in ["sea", "water"] {
        let mut sim = flat();
        dig_chamber(&mut sim, source);
        // The hole ends in a rib of rock, which has water on both sides.
        fill(&mut sim, [-2, -17, 0], [-1, -15, 0], "stone");
        fill(&mut sim, [-1, -16, 0], [0, -16, 0], "air");
        tick(&mut sim, 60);
        assert_near(inflow(&mut sim), torricelli(1.0, 15.3), 0.15 * torricelli(1.0, 15.3));
    }
}

#[test]
fn a_small_breach_can_be_out_pumped_and_a_large_one_cannot() {
    for (side, is_beaten) in [(1, true), (3, false)] {
        let mut sim = flat();
        dig_chamber(&mut sim, "sea");
        fill(&mut sim, CHAMBER[0], [12, -29, 6], "water");
        breach(&mut sim, side, 6);
        add_pump(&mut sim, [9.5, -29.9, 0.5], [-10.0, 0.5, 0.5], 12.0);
        tick(&mut sim, 60);
        let rise = inflow(&mut sim);
        assert!(if is_beaten { rise < -4.0 } else { rise > 30.0 }, "{side} m: {rise} m³/s");
    }
}

#[test]
fn a_drowned_breach_slows_as_the_levels_meet_and_then_rests() {
    let mut sim = flat();
    fill(&mut sim, [-5, -8, 0], [-1, -1, 4], "water");
    fill(&mut sim, [1, -8, 0], [5, -1, 4], "air");
    breach(&mut sim, 1, 8);
    let mut gained = |ticks| {
        let before = water(&mut sim, [1, -8, 0], [5, -1, 4]);
        tick(&mut sim, ticks);
        water(&mut sim, [1, -8, 0], [5, -1, 4]) - before
    };
    let [early, _, late] = [240, 720, 240].map(&mut gained);
    assert!(late > 0.0 && early > 2.0 * late, "{early} and {late}");
    assert_eq!(tick(&mut sim, 900), 0);
    assert_near(water(&mut sim, [1, -8, 0], [5, -1, 4]), 99.5, 2.0);
}

#[test]
fn a_breach_keeps_its_pace_after_reopening_and_its_undo_dries_the_chamber() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    dig_chamber(&mut sim, "sea");
    breach(&mut sim, 1, 9);
    tick(&mut sim, 100);
    undo(&mut sim);
    assert_eq!((tick(&mut sim, 9), water(&mut sim, CHAMBER[0], CHAMBER[1])), (0, 0.0));
    ask(&mut sim, json!({"op": "redo"}));
    tick(&mut sim, 100);
    drop(sim);
    assert_near(inflow(&mut Sim::open(&path).unwrap()), torricelli(1.0, 8.5), 1.5);
}

#[test]
fn water_that_is_poured_over_a_pit_falls_into_it() {
    let mut sim = flat();
    fill(&mut sim, [0, -6, 0], [2, -1, 2], "air");
    fill(&mut sim, [0, 2, 0], [2, 5, 2], "water");
    assert_eq!((tick(&mut sim, 300), water(&mut sim, [0, -6, 0], [2, -1, 2])), (0, 36.0));
}

/// Rock with the sea west of x = 0, and east of it a straight cave with no end.
struct EndlessCave;

impl Generator for EndlessCave {
    fn name(&self) -> &str {
        "test:cave"
    }

    fn version(&self) -> u32 {
        1
    }

    fn height_range(&self, _: &Site) -> Option<(i32, i32)> {
        Some((-21, 0))
    }

    fn generate(&self, site: &Site) -> Chunk {
        site.by_column(|x, z| {
            move |y| match y {
                0.. => blocks::AIR,
                -20.. if x < 0 => blocks::SEA,
                -20 if x > 0 && z == 5 => blocks::AIR,
                _ => blocks::STONE,
            }
        })
    }
}

#[test]
fn the_sea_does_not_run_for_ever_through_a_breach_into_a_cave() {
    let mut sim = Sim::new(World::new(Terrain::custom(Arc::new(EndlessCave), 0).unwrap()));
    fill(&mut sim, [0, -20, 5], [0, -20, 5], "air");
    assert!(tick(&mut sim, 300) > 0);
    assert_near(water(&mut sim, [0, -20, 5], [999, -20, 5]), 5.0 * torricelli(1.0, 19.0), 12.0);
    assert_eq!(tick(&mut sim, 2400), 0);
    assert_near(water(&mut sim, [0, -20, 5], [999, -20, 5]), 140.0, 15.0);
}
