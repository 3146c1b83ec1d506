//! Passages, shafts and rooms that are dug block by block.

use adit_sim::Sim;
use serde_json::json;

use super::{assert_flow, drive, driven, fill, flow, laneway, solve};
use crate::{ask, flat};

/// A fan of 100 Pa in "a", which ends at x = 0, and a way out by "b", which starts at (x, z). Both cost nothing.
fn between(x: f64, z: f64) -> Sim {
    let mut sim = flat();
    let intake = json!({"portal": [true, false], "fan": {"pressure": 100}, "resistance": 1e-6});
    laneway(&mut sim, "a", &[[-10., 0.], [0., 0.]], intake);
    laneway(&mut sim, "b", &[[x, z], [x + 10., z]], json!({"portal": [false, true], "resistance": 1e-6}));
    sim
}

fn atkinson(length: f64, width: f64, height: f64) -> f64 {
    0.012 * length * 2.0 * (width + height) / (width * height).powi(3)
}

#[test]
fn a_straight_passage_agrees_with_atkinson() {
    for (width, height) in [(1, 2), (2, 2), (3, 3), (5, 4)] {
        let mut sim = between(300.0, 0.0);
        fill(&mut sim, [0, -50, -width / 2], [299, -51 + height, (width - 1) / 2], "air");
        let expected = (100.0 / atkinson(300.0, width.into(), height.into())).sqrt();
        assert_flow(&mut sim, "b", expected, 0.08);
    }
}

#[test]
fn so_does_one_that_runs_askew() {
    for slope in [0.3, 0.6, 1.0] {
        let mut sim = between(200.0, f64::round(200.0 * slope));
        for x in 0..200 {
            let z = (f64::from(x) * slope).round() as i32;
            fill(&mut sim, [x, -50, z - 2], [x, -48, z + 1], "air");
        }
        let stretch = 1.0_f64.hypot(slope);
        assert_flow(&mut sim, "b", (100.0 / atkinson(200.0 * stretch, 4.0 / stretch, 3.0)).sqrt(), 0.15);
    }
}

#[test]
fn a_shaft_has_friction_although_the_sky_shines_down_it_and_a_lid_shuts_it() {
    let mut sim = between(300.0, 0.0);
    fill(&mut sim, [0, -50, -1], [1, -1, 0], "air");
    assert_flow(&mut sim, "a", (100.0 / (atkinson(50.0, 2.0, 2.0) + 1.5 * 0.6 / 16.0)).sqrt(), 0.15);
    fill(&mut sim, [0, 0, -1], [1, 0, 0], "glass");
    assert_eq!(flow(&mut sim, "a"), 0.0);
}

#[test]
fn a_sealed_room_is_no_portal_and_a_stope_costs_an_exit_and_an_entry() {
    let mut sim = flat();
    laneway(
        &mut sim,
        "a",
        &[[-100., 0.], [0., 0.]],
        json!({"portal": [true, false], "fan": {"pressure": 100}}),
    );
    fill(&mut sim, [0, -55, -12], [19, -35, 12], "air");
    assert_eq!(flow(&mut sim, "a"), 0.0);
    laneway(&mut sim, "b", &[[20., 5.], [120., 5.]], json!({"portal": [false, true]}));
    assert_flow(&mut sim, "b", driven(200.0, 3.0, 0.0), 0.08);
}

#[test]
fn air_takes_a_short_cut_round_a_closed_door_until_that_is_shut_too() {
    let mut sim = drive();
    let door = json!([{"left": 1, "right": 2, "bottom": 0, "top": 2, "door": "closed"}]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "across": {"laneway": "d", "at": 100}, "openings": door}),
    );
    let shut = flow(&mut sim, "d");
    fill(&mut sim, [95, -50, 2], [105, -49, 7], "air");
    fill(&mut sim, [97, -50, 2], [103, -49, 5], "stone");
    let air = solve(&mut sim);
    assert!((22.0..36.0).contains(&air["flows"]["d"].as_f64().unwrap()), "{air}");
    assert!(!air["passages"].as_array().unwrap().is_empty());

    fill(&mut sim, [100, -50, 6], [100, -49, 7], "brick");
    assert_flow(&mut sim, "d", shut, 1e-6);
    ask(&mut sim, json!({"op": "undo"}));
    let wall = json!({"op": "add", "kind": "wall", "origin": [100, -50, 8], "yaw": 90, "length": 2, "height": 2, "openings": door});
    ask(&mut sim, wall);
    assert_flow(&mut sim, "d", 2.0 * shut, 0.03);
}

#[test]
fn a_gutter_along_a_laneway_is_no_short_circuit() {
    let mut sim = drive();
    fill(&mut sim, [10, -51, 0], [190, -51, 0], "air");
    assert_flow(&mut sim, "d", driven(200.0, 1.5, 0.0), 0.06);
}

#[test]
fn a_cave_past_the_limit_counts_as_closed_and_says_so() {
    let mut sim = between(-99.0, 0.0);
    fill(&mut sim, [0, -50, 0], [17_000, -50, 0], "air");
    let warnings = solve(&mut sim)["warnings"].to_string();
    assert!(warnings.contains("past the limit") && warnings.contains("moves no air"), "{warnings}");
}

#[test]
fn air_that_turns_off_at_a_fork_pays_for_the_turn() {
    let mut sim = between(80.0, 0.0);
    fill(&mut sim, [0, -50, -2], [79, -48, 1], "air");
    fill(&mut sim, [38, -50, 2], [41, -48, 39], "air");
    laneway(
        &mut sim,
        "side",
        &[[40., 40.], [40., 50.]],
        json!({"portal": [false, true], "resistance": 1e-6}),
    );
    let [straight, turned] = ["b", "side"].map(|id| flow(&mut sim, id));
    let friction = atkinson(40.0, 4.0, 3.0);
    let expected = (friction / (friction + 1.2 * 0.6 / 144.0)).sqrt();
    assert!((turned / straight / expected - 1.0).abs() < 0.15, "{turned} and {straight}; {expected}");
}
