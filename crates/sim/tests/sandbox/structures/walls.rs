//! Walls close the ways between cells, whatever brings them or takes them away.

use adit_world::glam::ivec3;
use adit_world::{Terrain, Traffic};

use super::*;
use crate::{attempt, flat};

/// A laneway with a lamp 3 m before a wall that has a closed door.
fn build_stopping(sim: &mut Sim) {
    add_laneway(sim, "drive", &[[0.0, -50.0, 0.0], [40.0, -50.0, 0.0]]);
    ask(sim, json!({"op": "set", "at": [17, -49, 0], "block": "lamp"}));
    assert_eq!(lamp_behind(sim), 11);
    ask(
        sim,
        json!({"op": "add", "kind": "wall", "id": "w", "origin": [20, -50, 2], "yaw": 90, "length": 4, "height": 4,
            "openings": [{"left": 1.5, "right": 2.5, "bottom": 0, "top": 2, "door": "closed"}]}),
    );
}

fn lamp_behind(sim: &mut Sim) -> Value {
    ask(sim, json!({"op": "light", "at": [21, -49, 0]}))["lamp"].take()
}

#[test]
fn light_follows_every_change_of_a_wall_and_its_undo() {
    let sim = &mut flat();
    build_stopping(sim);
    assert_eq!(lamp_behind(sim), 0);
    for (change, lamp) in [
        (json!({"op": "toggle_door", "id": "w", "opening": 0}), 11),
        (json!({"op": "update", "id": "w", "origin": [25, -50, 2]}), 11),
        (json!({"op": "update", "id": "w", "origin": [20.5, -50, 2]}), 0),
        (json!({"op": "update", "id": "w", "height": 3}), 7),
        (json!({"op": "update", "id": "w", "hidden": true}), 11),
        (json!({"op": "update", "id": "w", "material": "glass"}), 11),
        (json!({"op": "update", "id": "w", "material": "#204060"}), 0),
        (json!({"op": "remove", "id": "w"}), 11),
    ] {
        ask(sim, change.clone());
        assert_eq!(lamp_behind(sim), lamp, "{change}");
        for (op, lamp) in [("undo", 0), ("redo", lamp), ("undo", 0)] {
            ask(sim, json!({"op": op}));
            assert_eq!(lamp_behind(sim), lamp, "{op} of {change}");
        }
    }
}

#[test]
fn a_failed_batch_leaves_the_ways_as_they_were() {
    let sim = &mut flat();
    build_stopping(sim);
    let commands = [json!({"op": "remove", "id": "w"}), json!({"op": "remove", "id": "nothing"})];
    attempt(sim, &json!({"op": "batch", "commands": commands})).unwrap_err();
    assert_eq!(lamp_behind(sim), 0);
    ask(sim, json!({"op": "toggle_door", "id": "w", "opening": 0}));
    assert_eq!(lamp_behind(sim), 11);
}

#[test]
fn a_wall_stops_light_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("site.adit");
    build_stopping(&mut Sim::create(&path, Terrain::flat(0)).unwrap());
    let sim = &mut Sim::open(&path).unwrap();
    assert_eq!(lamp_behind(sim), 0);
    ask(sim, json!({"op": "remove", "id": "w"}));
    assert_eq!(lamp_behind(sim), 11);
}

#[test]
fn a_glass_wall_is_open_to_light_alone() {
    let sim = &mut flat();
    build_stopping(sim);
    ask(sim, json!({"op": "update", "id": "w", "material": "glass"}));
    let is_open = |traffic| sim.world().is_way_open(ivec3(20, -48, 0), ivec3(19, -48, 0), traffic).unwrap();
    assert!(is_open(Traffic::Light) && !is_open(Traffic::Matter));
}
