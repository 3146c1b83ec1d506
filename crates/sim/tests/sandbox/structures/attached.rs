//! What is attached to a laneway follows it, through undo and saving.

use adit_sim::ErrorCode;
use adit_world::glam::ivec3;
use adit_world::{Terrain, Traffic};

use super::*;
use crate::{attempt, flat};

const ATTACHED: [&str; 4] = ["wall", "duct", "pipe", "cable"];

fn furnish(sim: &mut Sim) {
    add_laneway(sim, "d", &[[0.0, -50.0, 0.0], [40.0, -50.0, 0.0]]);
    let route = json!([{"laneway": "d", "order": "reverse"}]);
    let structures = json!([
        {"kind": "wall", "id": "wall", "across": {"laneway": "d", "at": 20}, "fan": {"flow": 2}, "fan_state": "off"},
        {"kind": "duct", "id": "duct", "radius": 0.4, "route": route, "ends": "straight", "side": 0.5, "extend": [-3, 2],
            "fan": {"pressure": 90}, "fan_at": 7, "fan_state": "reversed", "shock": 2},
        {"kind": "pipe", "id": "pipe", "radius": 0.1, "route": route, "side": -1, "vertical_offset": -1, "color": "#010203"},
        {"kind": "cable", "id": "cable", "route": route, "side": 0.5, "extend": [0, -4], "radius": 0.03},
    ]);
    ask(sim, json!({"op": "add", "structures": structures}));
}

fn described(sim: &mut Sim) -> [Value; 4] {
    ATTACHED.map(|id| describe(sim, id))
}

fn is_sealed_at(sim: &Sim, z: i32) -> bool {
    !sim.world().is_way_open(ivec3(19, -49, z), ivec3(20, -49, z), Traffic::Matter).unwrap()
}

#[test]
fn all_follow_a_moved_laneway_and_come_back_by_undo_and_from_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    furnish(&mut sim);
    let before = described(&mut sim);
    ask(
        &mut sim,
        json!({"op": "update", "id": "d", "nodes": nodes(&[[0.0, -50.0, 30.0], [40.0, -50.0, 30.0]])}),
    );
    let after = described(&mut sim);
    for (before, after) in before.iter().zip(&after) {
        let moved = after["path"][0][2].as_f64().unwrap() - before["path"][0][2].as_f64().unwrap();
        assert!((moved - 30.0).abs() < 1e-9, "{after}");
    }
    assert!(is_sealed_at(&sim, 30));
    ask(&mut sim, json!({"op": "undo"}));
    assert!(described(&mut sim) == before && is_sealed_at(&sim, 0));
    ask(&mut sim, json!({"op": "redo"}));
    sim.flush().unwrap();
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    assert!(described(&mut sim) == after && is_sealed_at(&sim, 30));
    assert_eq!(attempt(&mut sim, &json!({"op": "remove", "id": "d"})).unwrap_err().code(), ErrorCode::InUse);
}

#[test]
fn a_stopping_that_is_set_free_stays_where_it_is() {
    let sim = &mut flat();
    furnish(sim);
    ask(sim, json!({"op": "update", "id": "wall", "across": null}));
    let wall = describe(sim, "wall");
    assert_eq!((&wall["origin"], &wall["length"]), (&json!([20.0, -50.0, -2.0]), &json!(4.0)));
    assert!(is_sealed_at(sim, 0));
}

#[test]
fn a_cable_swings_only_while_it_has_no_route() {
    let sim = &mut flat();
    add_laneway(sim, "d", &[[0.0, -50.0, 0.0], [40.0, -50.0, 0.0]]);
    add_cable(sim, 9.0);
    let free = describe(sim, "c");
    ask(sim, json!({"op": "update", "id": "c", "route": [{"laneway": "d"}]}));
    assert_eq!(tick(sim, 1), 0);
    assert_between(&describe(sim, "c")["lowest_y"], -48.0, -47.0);
    ask(sim, json!({"op": "undo"}));
    assert_eq!(describe(sim, "c"), free);
    ask(sim, json!({"op": "redo"}));
    ask(sim, json!({"op": "update", "id": "c", "start": [0, 9, 0], "end": [10, 9, 0]}));
    assert_eq!(describe(sim, "c")["length"], 10.5);
}
