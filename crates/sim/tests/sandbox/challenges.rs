//! The rules of challenges. Those that come with the game are played in the workspace's tests.

use adit_sim::{ErrorCode, Sim};
use adit_world::Terrain;
use serde_json::{Value, json};

use crate::{ask, attempt, flat};

fn progress(sim: &mut Sim) -> Value {
    ask(sim, json!({"op": "progress"}))["challenge"].clone()
}

fn tick(sim: &mut Sim, count: u32) -> Value {
    ask(sim, json!({"op": "tick", "count": count}));
    progress(sim)
}

/// Starts one whose goal is to get to x = 20, with these further fields.
fn errand(sim: &mut Sim, mut fields: Value) -> Result<Value, adit_sim::Error> {
    let all = fields.as_object_mut().unwrap();
    all.insert("op".into(), json!("challenge"));
    all.entry("title").or_insert(json!("Errand"));
    all.entry("goals").or_insert(json!([{"goal": "reach", "at": [20, 1, 0]}]));
    attempt(sim, &fields)
}

fn go(sim: &mut Sim, x: i32) {
    ask(sim, json!({"op": "teleport", "at": [x, 0, 0]}));
}

#[test]
fn goals_must_hold_and_the_clock_survives_a_save_and_a_failed_batch() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("errand.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    assert_eq!(progress(&mut sim), Value::Null);
    errand(&mut sim, json!({"hold": 1})).unwrap();
    go(&mut sim, 20);
    assert_eq!(tick(&mut sim, 60)["held"], 0.5);
    go(&mut sim, 0);
    let before = tick(&mut sim, 60);
    assert_eq!((&before["held"], &before["outcome"]), (&json!(0.0), &json!("running")));

    let commands =
        json!([{"op": "tick", "count": 60}, {"op": "end_challenge"}, {"op": "remove", "id": "none"}]);
    attempt(&mut sim, &json!({"op": "batch", "commands": commands})).unwrap_err();
    assert_eq!(progress(&mut sim), before);
    drop(sim);
    let mut sim = Sim::open(&path).unwrap();
    assert_eq!(progress(&mut sim), before);

    go(&mut sim, 20);
    let won = tick(&mut sim, 600);
    assert_eq!((&won["outcome"], &won["score"]), (&json!("won"), &json!(3.5)));
    ask(&mut sim, json!({"op": "end_challenge"}));
    drop(sim);
    assert!(Sim::open(&path).unwrap().attempt().is_none());
}

#[test]
fn time_and_the_energy_of_fans_run_out() {
    let mut sim = flat();
    errand(&mut sim, json!({"time_limit": 2})).unwrap();
    assert_eq!(tick(&mut sim, 200)["outcome"], "out_of_time");
    go(&mut sim, 20);
    assert_eq!(tick(&mut sim, 60)["score"], Value::Null);

    go(&mut sim, 0);
    let nodes = [[0, 5, 0], [50, 5, 0]];
    ask(
        &mut sim,
        json!({"op": "add", "kind": "duct", "id": "t", "radius": 0.4, "nodes": nodes, "fan": {"pressure": 900}}),
    );
    let watts = ask(&mut sim, json!({"op": "airflow"}))["airways"]["t"]["fan"]["air_power"].as_f64().unwrap();
    errand(&mut sim, json!({"energy_limit": watts * 3.2 / 3.6e6})).unwrap();
    let running = tick(&mut sim, 180);
    assert!((running["kwh"].as_f64().unwrap() * 3.6e6 / watts - 3.0).abs() < 1e-9, "{running}");
    assert_eq!(running["outcome"], "running");
    assert_eq!(tick(&mut sim, 30)["outcome"], "out_of_energy");
}

#[test]
fn only_its_tools_may_be_used_and_its_setting_cannot_be_undone() {
    let mut sim = flat();
    let door = json!([{"left": 1, "right": 2, "bottom": 0, "top": 2, "door": "closed"}]);
    let wall = |id: &str| json!({"op": "add", "kind": "wall", "id": id, "origin": [0, 0, 9], "length": 4, "height": 3, "openings": door});
    ask(&mut sim, wall("old"));
    errand(&mut sim, json!({"tools": ["wall"], "locked": ["old"]})).unwrap();
    assert!(!sim.can_undo());
    ask(&mut sim, wall("new"));
    ask(&mut sim, json!({"op": "toggle_door", "id": "old", "opening": 0}));
    let set = json!({"op": "set", "at": [0, -1, 0], "block": "air"});
    for refused in [
        json!({"op": "batch", "commands": [set]}),
        json!({"op": "blast", "centre": [0, -1, 0], "radius": 2}),
        json!({"op": "add", "kind": "duct", "radius": 0.4, "nodes": [[0, 5, 0], [50, 5, 0]]}),
        json!({"op": "update", "id": "new", "fan": {"pressure": 100}}),
        json!({"op": "update", "id": "old", "height": 4}),
        json!({"op": "remove", "id": "old"}),
    ] {
        assert_eq!(attempt(&mut sim, &refused).unwrap_err().code(), ErrorCode::Forbidden, "{refused}");
    }
    go(&mut sim, 20);
    tick(&mut sim, 30);
    ask(&mut sim, set);
}

#[test]
fn a_faulty_challenge_is_refused_by_name() {
    let mut sim = flat();
    let drain = json!([{"goal": "drain", "from": [0, 0, 0], "to": [999, 9, 999], "below": 1}]);
    for (fields, cause) in [
        (json!({"goals": []}), "goals"),
        (json!({"goals": [{"goal": "win"}]}), "clear"),
        (json!({"goals": [{"goal": "clear", "below": 0}]}), "below"),
        (json!({"goals": drain}), "chunks"),
        (json!({"hold": -1}), "hold"),
        (json!({"tools": ["spoon"]}), "laneway"),
        (json!({"locked": ["nothing"]}), "nothing"),
    ] {
        let message = errand(&mut sim, fields).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(sim.attempt().is_none());
}
