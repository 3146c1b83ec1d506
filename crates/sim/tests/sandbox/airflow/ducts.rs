//! Joints, caps and warnings of ducts.

use adit_sim::Sim;
use serde_json::{Value, json};

use super::{assert_flow, fill, flow, laneway, solve};
use crate::{ask, flat};

fn duct(sim: &mut Sim, id: &str, nodes: Value, fan: Value) {
    ask(sim, json!({"op": "add", "kind": "duct", "id": id, "radius": 0.4, "nodes": nodes, "fan": fan}));
}

fn warnings(sim: &mut Sim) -> String {
    solve(sim)["warnings"].to_string()
}

#[test]
fn ducts_join_at_their_ends_and_in_tees_and_caps_close_them() {
    let mut sim = flat();
    duct(&mut sim, "a", json!([[0, 2, 0], [100, 2, 0]]), json!({"pressure": 2000}));
    duct(&mut sim, "b", json!([[100, 2, 0], [195, 2, 0]]), Value::Null);
    assert_flow(&mut sim, "b", 10.588, 1e-3);

    duct(&mut sim, "tee", json!([[50, 2, 0.3], [50, 2, 30]]), Value::Null);
    let [a, b, tee] = ["a", "b", "tee"].map(|id| flow(&mut sim, id));
    assert!(b > 1.0 && tee > b && (a - b - tee).abs() < 1e-6, "{a} {b} {tee}");
    ask(&mut sim, json!({"op": "update", "id": "tee", "caps": true}));
    assert_flow(&mut sim, "b", 10.588, 1e-3);
    assert_eq!(warnings(&mut sim), "[]");
}

#[test]
fn a_duct_that_is_buried_stalled_or_short_of_air_is_flagged() {
    let mut sim = flat();
    duct(&mut sim, "t", json!([[0, 2, 0], [100, 2, 0]]), json!({"curve": [[0, 100], [9, 300], [20, 0]]}));
    assert!(warnings(&mut sim).contains("stall"));
    fill(&mut sim, [40, 0, -2], [49, 4, 2], "stone");
    assert!(warnings(&mut sim).contains("buried in rock for 10 m"));

    let mut sim = flat();
    laneway(&mut sim, "m", &[[0., 0.], [200., 0.]], json!({"portal": [true, true], "fan": {"flow": 5}}));
    laneway(&mut sim, "h", &[[100., 0.], [100., 100.]], json!({}));
    let nodes = json!([[85, -47.5, 0], [100, -47.5, 0], [100, -47.5, 90]]);
    duct(&mut sim, "t", nodes, json!({"pressure": 1500}));
    assert!(warnings(&mut sim).contains("recirculates"));
    ask(&mut sim, json!({"op": "update", "id": "m", "fan": {"flow": 40}}));
    assert_eq!(warnings(&mut sim), "[]");
}
