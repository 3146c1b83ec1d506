//! Structures in a sandbox. Their geometry is tested in the mesher.

mod attached;
mod bodies;
mod commands;
mod lamps;
mod laneways;
mod saving;
mod walls;

use adit_sim::Sim;
use serde_json::{Value, json};

use crate::ask;

/// The nodes of a laneway 4 m wide with walls 3 m high.
fn nodes(points: &[[f64; 3]]) -> Value {
    points.iter().map(|at| json!({"at": at, "left": 2, "right": 2, "height": 3})).collect()
}

fn add_laneway(sim: &mut Sim, id: &str, points: &[[f64; 3]]) {
    ask(sim, json!({"op": "add", "kind": "laneway", "id": id, "nodes": nodes(points)}));
}

fn add_cable(sim: &mut Sim, height: f64) {
    let cable = json!({"op": "add", "kind": "cable", "id": "c", "start": [0, height, 0.5], "end": [10, height, 0.5], "length": 12});
    ask(sim, cable);
}

fn describe(sim: &mut Sim, id: &str) -> Value {
    ask(sim, json!({"op": "describe", "id": id}))
}

fn cast(sim: &mut Sim, origin: [f64; 3], direction: [f64; 3]) -> Value {
    ask(sim, json!({"op": "raycast", "origin": origin, "direction": direction, "max": 36}))["hit"].take()
}

fn tick(sim: &mut Sim, count: u32) -> Value {
    ask(sim, json!({"op": "tick", "count": count}))["active"].take()
}

#[track_caller]
fn assert_between(value: &Value, low: f64, high: f64) {
    assert!((low..=high).contains(&value.as_f64().unwrap()), "{value} is not between {low} and {high}");
}
