//! Pumps, seeps, openings, carts and cages.

mod carried;
mod carts;
mod conservation;
mod everything;
mod haulage;
mod openings;
mod pumps;

use adit_sim::Sim;
use serde_json::{Value, json};

use crate::ask;

/// Says how much is still active.
fn tick(sim: &mut Sim, count: u64) -> u64 {
    ask(sim, json!({"op": "tick", "count": count}));
    sim.active()
}

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    ask(sim, json!({"op": "fill", "from": from, "to": to, "block": block}));
}

fn count(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> Value {
    ask(sim, json!({"op": "count", "from": from, "to": to}))
}

/// In m³.
fn water(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> f64 {
    count(sim, from, to)["water"].as_f64().unwrap()
}

fn undo(sim: &mut Sim) {
    ask(sim, json!({"op": "undo"}));
}

fn add_pump(sim: &mut Sim, from: [f64; 3], to: [f64; 3], flow: f64) {
    let nodes = [from, [from[0], 3.0, from[2]], [to[0], 3.0, to[2]], to];
    ask(
        sim,
        json!({"op": "add", "kind": "pipe", "id": "p", "radius": 0.2, "nodes": nodes, "pump": {"flow": flow}}),
    );
}

fn add_rail(sim: &mut Sim, nodes: Value) {
    ask(sim, json!({"op": "add", "kind": "rail", "id": "r", "nodes": nodes}));
}

fn laneway_nodes(points: &[[i32; 3]]) -> Vec<Value> {
    points.iter().map(|at| json!({"at": at, "left": 2, "right": 2, "height": 3})).collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
