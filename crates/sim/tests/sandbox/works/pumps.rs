use adit_sim::{ErrorCode, Sim};
use serde_json::json;

use super::{add_pump, assert_near, fill, laneway_nodes, tick, undo, water};
use crate::{ask, attempt, flat};

const TANK: [[i32; 3]; 2] = [[10, -4, 0], [12, -1, 2]];

/// A sump of 27 m³, and a pump from its floor into an empty tank.
fn sump_and_tank(flow: f64) -> Sim {
    let mut sim = flat();
    fill(&mut sim, [0, -3, 0], [2, -1, 2], "water");
    fill(&mut sim, TANK[0], TANK[1], "air");
    add_pump(&mut sim, [1.5, -2.9, 1.5], [11.5, -0.5, 1.5], flow);
    sim
}

fn in_tank(sim: &mut Sim) -> f64 {
    water(sim, TANK[0], TANK[1])
}

#[test]
fn a_pump_moves_its_flow_until_the_sump_is_dry_and_then_sleeps() {
    for (flow, ticks) in [(0.5, 600), (10.0, 60)] {
        let mut sim = sump_and_tank(flow);
        assert!(tick(&mut sim, ticks) > 0);
        assert_near(in_tank(&mut sim), flow * ticks as f64 / 60.0, 0.7);
        assert_eq!(sim.pumps()[0].flow, flow);
        assert_eq!(tick(&mut sim, 3000), 0);
        assert_eq!((water(&mut sim, [-9, -9, -9], [30, 9, 9]), sim.pumps()[0].flow), (27.0, 0.0));
        assert!(in_tank(&mut sim) >= 26.0);
    }
}

#[test]
fn a_pump_wakes_when_water_comes_and_stops_when_switched_off() {
    let mut sim = sump_and_tank(4.0);
    assert_eq!(tick(&mut sim, 600), 0);
    let before = in_tank(&mut sim);
    fill(&mut sim, [0, -1, 0], [2, -1, 1], "water");
    tick(&mut sim, 60);
    ask(&mut sim, json!({"op": "update", "id": "p", "pump": {"flow": 4, "on": false}}));
    let after = in_tank(&mut sim);
    assert!(after > before + 1.0);
    assert_eq!((tick(&mut sim, 200), in_tank(&mut sim)), (0, after));
}

#[test]
fn a_pump_fills_a_closed_tank_from_below_and_goes_on_when_it_is_drained() {
    let mut sim = flat();
    fill(&mut sim, [0, -3, 0], [2, -1, 2], "water");
    fill(&mut sim, [10, -9, 0], [11, -8, 1], "air");
    add_pump(&mut sim, [1.5, -2.9, 1.5], [10.5, -8.9, 0.5], 2.0);
    assert_eq!((tick(&mut sim, 400), water(&mut sim, [10, -9, 0], [11, -8, 1])), (0, 8.0));
    assert_eq!(water(&mut sim, [0, -3, 0], [2, -1, 2]), 19.0);
    fill(&mut sim, [10, -30, 0], [11, -10, 1], "air");
    assert_eq!(tick(&mut sim, 1200), 0);
    assert!(water(&mut sim, [10, -30, 0], [11, -8, 1]) >= 26.0);
}

#[test]
fn a_pump_uses_the_energy_of_its_lift_and_its_losses() {
    let mut sim = flat();
    fill(&mut sim, [0, -21, 0], [2, -21, 2], "sea");
    fill(&mut sim, TANK[0], TANK[1], "air");
    add_pump(&mut sim, [1.5, -20.5, 1.5], [11.5, 2.5, 1.5], 0.25);
    tick(&mut sim, 1200);
    // From the sea's level up 2.5 m; 2 m/s in 34 m of pipe loses 0.55 m more.
    let power = 1000.0 * 9.81 * 0.25 * (2.5 + 0.55) / 0.7;
    assert_near(sim.pumps()[0].power, power, power * 0.02);
    assert_near(sim.works_energy(), power * 20.0, power);
}

#[test]
fn undoing_a_pump_puts_its_water_back_and_undoing_something_else_does_not() {
    let mut sim = sump_and_tank(2.0);
    fill(&mut sim, [50, 0, 50], [50, 0, 50], "brick");
    tick(&mut sim, 300);
    let pumped = in_tank(&mut sim);
    undo(&mut sim);
    assert!(pumped > 9.0 && in_tank(&mut sim) == pumped);
    undo(&mut sim);
    assert_eq!(
        (tick(&mut sim, 9), in_tank(&mut sim), water(&mut sim, [0, -3, 0], [2, -1, 2])),
        (0, 0.0, 27.0)
    );
    ask(&mut sim, json!({"op": "redo"}));
    tick(&mut sim, 300);
    assert_near(in_tank(&mut sim), 10.0, 0.3);
}

#[test]
fn a_routed_pipe_drains_the_blind_end_of_a_decline() {
    let mut sim = flat();
    let nodes = laneway_nodes(&[[30, -6, 0], [20, -6, 0], [0, 0, 0]]);
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes}));
    fill(&mut sim, [21, -6, -2], [29, -6, 1], "water");
    fill(&mut sim, [-14, -3, -6], [-6, -1, 6], "air");
    let route = json!([{"laneway": "d"}]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "pipe", "id": "p", "radius": 0.1, "route": route, "extend": [0, 10], "pump": {"flow": 1}}),
    );
    assert_eq!(tick(&mut sim, 2600), 0);
    assert!(water(&mut sim, [-14, -3, -6], [-6, -1, 6]) > 28.0);
}

#[test]
fn a_seep_fills_a_sump_to_its_level_and_keeps_it_there() {
    let mut sim = flat();
    fill(&mut sim, [0, -4, 0], [1, -1, 1], "air");
    ask(&mut sim, json!({"op": "seep", "id": "s", "at": [0, -4, 0], "flow": 1, "level": -1.5}));
    let sump = |sim: &mut Sim| water(sim, [0, -4, 0], [1, -1, 1]);
    tick(&mut sim, 240);
    assert_near(sump(&mut sim), 4.0, 0.2);
    assert_eq!(tick(&mut sim, 600), 0);
    assert_near(sump(&mut sim), 10.0, 0.5);
    fill(&mut sim, [0, -3, 0], [1, -1, 1], "air");
    assert_eq!(tick(&mut sim, 600), 0);
    assert_near(sump(&mut sim), 10.0, 0.5);
    (0..2).for_each(|_| undo(&mut sim));
    assert_eq!((tick(&mut sim, 9), sump(&mut sim), sim.seeps().len()), (0, 0.0, 0));
}

#[test]
fn a_seep_on_a_plain_runs_dry() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "seep", "id": "s", "at": [0, 0, 0], "flow": 2, "volume": 5}));
    assert_eq!((tick(&mut sim, 600), water(&mut sim, [-20, 0, -20], [20, 2, 20])), (0, 5.0));
    assert_eq!(sim.seeps()[0].volume, 0.0);
}

#[test]
fn bad_pumps_and_seeps_are_refused_by_name() {
    let mut sim = sump_and_tank(1.0);
    for (command, code, word) in [
        (json!({"op": "update", "id": "p", "pump": {"flow": -1}}), ErrorCode::BadCommand, "pump.flow"),
        (json!({"op": "update", "id": "p", "pump": {"flow": 1e300}}), ErrorCode::TooLarge, "pump.flow"),
        (json!({"op": "update", "id": "p", "pump": {"pressure": 1}}), ErrorCode::BadCommand, "pressure"),
        (json!({"op": "seep", "id": "s"}), ErrorCode::BadCommand, "`at`"),
        (json!({"op": "seep", "id": "p", "at": [0, 0, 0]}), ErrorCode::InUse, "taken"),
        (json!({"op": "seep", "id": "s", "at": [0, 0, 0], "flow": -2}), ErrorCode::BadCommand, "`flow`"),
        (json!({"op": "seep", "id": "s", "at": [0, 0, 0], "volume": 1e20}), ErrorCode::TooLarge, "seep"),
        (json!({"op": "seep", "id": "s", "at": [0, 9000, 0]}), ErrorCode::OutOfRange, "9000"),
    ] {
        let error = attempt(&mut sim, &command).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(word), "{command}: {error}");
    }
}
