use std::sync::Arc;

use adit_sim::command::{Add, Remove, Undo, Update};
use adit_sim::structure::{Cylinder, Structure, Wall};
use adit_sim::{EntityId, ErrorCode, Reply};
use serde_json::{Value, json};

use super::*;
use crate::{attempt, empty, flat};

#[test]
fn structures_are_added_listed_described_and_projected_on() {
    let mut sim = empty();
    let duct = json!({"op": "add", "kind": "duct", "id": "d", "name": "Vent", "radius": 0.5, "nodes": [[0, 0, 0], [10, 0, 0], [10, 0, 10]]});
    assert_eq!(ask(&mut sim, duct), json!({"id": "d"}));
    let wall = ask(&mut sim, json!({"op": "add", "kind": "wall", "origin": [0, 0, 0]}));
    assert_eq!(wall["id"].as_str().unwrap().split('-').map(str::len).collect::<Vec<_>>(), [8, 4, 4, 4, 12]);

    let ducts = ask(&mut sim, json!({"op": "list", "kind": "duct"}));
    assert_eq!(ducts, json!({"structures": [{"id": "d", "kind": "duct", "name": "Vent"}]}));
    assert_eq!(ask(&mut sim, json!({"op": "list"}))["structures"].as_array().unwrap().len(), 2);

    let described = describe(&mut sim, "d");
    assert_eq!((&described["vertical_offset"], &described["polyline_length"]), (&json!(-0.75), &json!(20.0)));
    assert_eq!(described["path"], described["nodes"]);
    let projected = ask(&mut sim, json!({"op": "project", "id": "d", "point": [13, 0, -4]}));
    assert_eq!(
        projected,
        json!({"foot": null, "nearest": {"point": [10.0, 0.0, 0.0], "segment": 0, "distance": 5.0}})
    );
}

#[test]
fn each_fault_has_its_code_and_changes_nothing() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -9.0, 0.0], [20.0, -9.0, 0.0]]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "duct", "id": "d", "radius": 0.4, "route": [{"laneway": "a"}]}),
    );
    let (hash, line) = (sim.hash().unwrap(), json!([[0, 0, 0], [9, 0, 0]]));
    let folded = nodes(&[[0.0, -9.0, 0.0], [20.0, -9.0, 0.0], [0.0, -9.0, 0.1]]);
    let faults = [
        (json!({"op": "add", "kind": "duct", "nodes": line}), ErrorCode::BadCommand, "`radius` is missing"),
        (
            json!({"op": "add", "kind": "duct", "nodes": line, "radius": "wide"}),
            ErrorCode::BadCommand,
            "radius",
        ),
        (json!({"op": "add", "kind": "bridge"}), ErrorCode::BadCommand, "cylinder"),
        (
            json!({"op": "add", "kind": "duct", "nodes": line, "radius": -1}),
            ErrorCode::InvalidShape,
            "`radius`",
        ),
        (
            json!({"op": "add", "kind": "duct", "nodes": line, "radius": 1, "sides": 1e12}),
            ErrorCode::TooLarge,
            "sides",
        ),
        (
            json!({"op": "add", "kind": "duct", "radius": 1, "route": [{"laneway": "d"}]}),
            ErrorCode::UnknownId,
            "\"d\"",
        ),
        (json!({"op": "add", "kind": "wall", "origin": [0, 9000, 0]}), ErrorCode::OutOfRange, "`origin`"),
        (
            json!({"op": "add", "kind": "wall", "origin": [0, 0, 0], "material": "brik"}),
            ErrorCode::UnknownBlock,
            "brick",
        ),
        (json!({"op": "add", "kind": "wall", "origin": [0, 0, 0], "id": "a"}), ErrorCode::InUse, "taken"),
        (json!({"op": "update", "id": "a", "nodes": folded}), ErrorCode::TightBend, "structure \"d\""),
        (json!({"op": "update", "id": "a", "radius": 1}), ErrorCode::BadCommand, "not a field of a laneway"),
        (
            json!({"op": "update", "id": "a", "fan": {"curve": [[2, 1], [1, 2]]}}),
            ErrorCode::BadCommand,
            "rising",
        ),
        (json!({"op": "update", "id": "x", "name": ""}), ErrorCode::UnknownId, "\"x\""),
        (json!({"op": "remove", "id": "a"}), ErrorCode::InUse, "\"d\""),
        (json!({"op": "toggle_door", "id": "a", "opening": 0}), ErrorCode::BadCommand, "no door"),
        (json!({"op": "project", "id": "a", "point": [1e300, 0, 0]}), ErrorCode::OutOfRange, "outside"),
    ];
    for (command, code, words) in faults {
        let error = attempt(&mut sim, &command).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(words), "{command}: {error}");
        assert_eq!(sim.hash().unwrap(), hash);
    }
}

#[test]
fn undo_and_redo_walk_through_every_state() {
    let mut sim = flat();
    let commands = [
        json!({"op": "add", "kind": "laneway", "id": "a", "nodes": nodes(&[[0.0, -9.0, 0.0], [20.0, -9.0, 0.0]])}),
        json!({"op": "add", "kind": "duct", "id": "d", "radius": 0.4, "route": [{"laneway": "a"}]}),
        json!({"op": "update", "id": "a", "nodes": nodes(&[[0.0, -9.0, 0.0], [30.0, -9.0, 5.0]])}),
        json!({"op": "update", "id": "d", "hidden": true}),
        json!({"op": "remove", "id": "d"}),
        json!({"op": "remove", "id": "a"}),
    ];
    let state = |sim: &mut Sim| {
        let filled = ask(sim, json!({"op": "count", "from": [-5, -12, -9], "to": [35, -1, 9]}));
        let meshes: Vec<_> = sim.structures().iter().map(|built| built.meshes().to_vec()).collect();
        (sim.hash().unwrap(), filled, meshes)
    };
    let mut states = vec![state(&mut sim)];
    for command in commands {
        ask(&mut sim, command);
        states.push(state(&mut sim));
    }
    for (op, expected) in
        states.iter().rev().skip(1).map(|s| ("undo", s)).chain(states[1..].iter().map(|s| ("redo", s)))
    {
        ask(&mut sim, json!({"op": op}));
        assert!(state(&mut sim) == *expected);
    }
}

#[test]
fn a_failed_batch_leaves_no_structure_entity_or_hole_in_a_lining() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -9.0, 0.5], [20.0, -9.0, 0.5]]);
    let (entities, lining) = (sim.entities().len(), sim.structures().get("a").unwrap().meshes().to_vec());
    let commands = json!([
        {"op": "set", "at": [5, -8, 3], "block": "air"},
        {"op": "add", "kind": "laneway", "nodes": nodes(&[[10.0, -9.0, 0.0], [10.0, -9.0, 20.0]])},
        {"op": "remove", "id": "nothing"},
    ]);
    attempt(&mut sim, &json!({"op": "batch", "commands": commands})).unwrap_err();
    assert_eq!((sim.structures().len(), sim.entities().len()), (1, entities));
    assert!(sim.structures().get("a").unwrap().meshes() == lining);
}

#[test]
fn a_batch_that_adds_a_structure_and_removes_it_can_be_undone_and_redone() {
    let mut sim = flat();
    let hash = sim.hash().unwrap();
    let add = json!({"op": "add", "kind": "wall", "id": "w", "origin": [0, 0, 0]});
    ask(&mut sim, json!({"op": "batch", "commands": [add, {"op": "remove", "id": "w"}]}));
    for op in ["undo", "redo", "undo"] {
        ask(&mut sim, json!({"op": op}));
        assert_eq!(sim.hash().unwrap(), hash);
    }
}

#[test]
fn an_entity_lasts_through_updates_and_keeps_a_users_components() {
    let mut sim = empty();
    let Reply::Added { id, .. } = sim.apply(Add::new(Wall::new([0.0; 3]))).unwrap() else {
        panic!("not added")
    };
    let entity = sim.entity_of(&id).unwrap();
    sim.entities_mut().insert_one(entity, 7_u8).unwrap();
    sim.apply(Update::new(Structure::new(&id, Wall::new([1.0; 3])))).unwrap();
    let (own, wall, its_id) =
        sim.entities_mut().query_one_mut::<(&u8, &Arc<Structure>, &EntityId)>(entity).unwrap();
    assert_eq!((*own, wall.shape.as_wall().unwrap().origin.x, its_id.as_str()), (7, 1.0, id.as_str()));

    sim.apply(Remove::new(&id)).unwrap();
    assert!(!sim.entities().contains(entity) && sim.entity_of(&id).is_none());
}

#[test]
fn only_what_changes_shape_is_rebuilt_and_reported() {
    let mut sim = empty();
    let post = |i: u32, height: f64| {
        Structure::new(
            i.to_string(),
            Cylinder::new([f64::from(i), 0.0, 0.0], [f64::from(i), height, 0.0], 0.1),
        )
    };
    sim.apply(Add::all((0..500).map(|i| post(i, 2.0)))).unwrap();
    assert_eq!(sim.take_changes().structures.len(), 500);
    let before = sim.structures().clone();
    sim.apply(Update::all([post(7, 3.0), post(8, 2.0).named("Gatepost")])).unwrap();
    assert_eq!(sim.take_changes().structures, ["7".into(), "8".into()]);
    let rebuilt = before
        .iter()
        .zip(sim.structures().iter())
        .filter(|(a, b)| !Arc::ptr_eq(&a.meshes()[0], &b.meshes()[0]));
    assert_eq!(rebuilt.map(|(built, _)| built.id().as_str()).collect::<Vec<_>>(), ["7"]);

    sim.apply(Undo::new()).unwrap();
    sim.apply(Undo::new()).unwrap();
    assert!(sim.structures().is_empty());
}

#[test]
fn a_drag_is_taken_back_in_one_carving() {
    let mut sim = flat();
    let reaching =
        |z: f64| json!({"op": "update", "id": "a", "nodes": nodes(&[[0.0, -9.0, 0.0], [20.0, -9.0, z]])});
    add_laneway(&mut sim, "a", &[[0.0, -9.0, 0.0], [20.0, -9.0, 0.0]]);
    let before: Value = describe(&mut sim, "a");
    sim.begin_step();
    for z in [50.0, 200.0, 3.0] {
        ask(&mut sim, reaching(z));
    }
    sim.take_changes();
    sim.cancel_step();
    assert_eq!(describe(&mut sim, "a"), before);
    assert!(sim.take_changes().cells.iter().all(|cells| cells.max().z < 8));
}
