use std::sync::Arc;

use adit_sim::Command;
use serde_json::{Value, json};

use super::*;
use crate::{empty, flat};

fn blocks(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> Value {
    ask(sim, json!({"op": "count", "from": from, "to": to}))["blocks"].take()
}

#[test]
fn moving_a_laneway_brings_the_rock_back_and_keeps_edits() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 0.0], [40.0, -20.0, 0.0]]);
    assert_eq!(blocks(&mut sim, [0, -21, -2], [39, -17, 1]), json!({"stone": 160}));
    ask(&mut sim, json!({"op": "set", "at": [10, -20, 0], "block": "brick"}));
    ask(&mut sim, json!({"op": "set", "at": [10, -21, 0], "block": "air"}));
    ask(
        &mut sim,
        json!({"op": "update", "id": "a", "nodes": nodes(&[[0.0, -20.0, 30.0], [40.0, -20.0, 30.0]])}),
    );
    assert_eq!(blocks(&mut sim, [0, -21, -2], [39, -17, 1]), json!({"brick": 1, "stone": 798}));
    assert_eq!(blocks(&mut sim, [0, -20, 28], [39, -17, 31]), json!({}));
}

#[test]
fn a_laneway_cuts_through_built_ground_and_gives_it_back() {
    let mut sim = empty();
    ask(&mut sim, json!({"op": "fill", "from": [0, -5, -5], "to": [19, 9, 4], "block": "brick"}));
    add_laneway(&mut sim, "a", &[[-5.0, 0.0, 0.0], [25.0, 0.0, 0.0]]);
    assert_eq!(blocks(&mut sim, [0, 0, -2], [19, 3, 1]), json!({}));
    assert_eq!(cast(&mut sim, [5.0, 1.0, 0.0], [0.0, 1.0, 0.0])["id"], "a");
    assert_eq!(
        cast(&mut sim, [-3.0, 1.0, 0.0], [0.0, 1.0, 0.0]),
        Value::Null,
        "there is no lining in the open air"
    );
    ask(&mut sim, json!({"op": "remove", "id": "a"}));
    assert_eq!(blocks(&mut sim, [0, -5, -5], [19, 9, 4]), json!({"brick": 3000}));
}

#[test]
fn removing_one_of_two_crossing_laneways_leaves_the_other_clear() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 0.0], [40.0, -20.0, 0.0]]);
    add_laneway(&mut sim, "b", &[[20.0, -20.0, -20.0], [20.0, -20.0, 20.0]]);
    assert_eq!(cast(&mut sim, [2.0, -18.5, 0.0], [1.0, 0.0, 0.0]), Value::Null);
    ask(&mut sim, json!({"op": "remove", "id": "b"}));
    assert_eq!(blocks(&mut sim, [0, -20, -2], [39, -17, 1]), json!({}));
    let wall = cast(&mut sim, [20.5, -18.5, 0.0], [0.0, 0.0, 1.0]);
    assert_eq!(
        (&wall["id"], &wall["cell"], &wall["distance"]),
        (&json!("a"), &json!([20, -19, 2]), &json!(2.0))
    );
}

#[test]
fn digging_the_corner_of_a_junction_leaves_no_strip_of_lining() {
    let mut sim = flat();
    add_laneway(&mut sim, "drive", &[[0.0, -9.0, 0.5], [30.0, -9.0, 0.5]]);
    add_laneway(&mut sim, "crosscut", &[[10.0, -9.0, 0.5], [10.0, -9.0, 20.0]]);
    // Between the drive's wall and the end of the cells that it clears.
    let distance = |sim: &mut Sim| cast(sim, [10.0, -7.5, 2.75], [1.0, 0.0, 0.0])["distance"].take();
    assert_between(&distance(&mut sim), 1.99, 2.01);
    ask(&mut sim, json!({"op": "fill", "from": [12, -9, 3], "to": [15, -6, 5], "block": "air"}));
    assert_between(&distance(&mut sim), 5.99, 6.01);
}

#[test]
fn digging_behind_a_lining_opens_it_and_undo_closes_it() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 0.5], [40.0, -20.0, 0.5]]);
    let sideways = |sim: &mut Sim| cast(sim, [20.5, -18.5, 0.0], [0.0, 0.0, 1.0])["distance"].take();
    assert_eq!(sideways(&mut sim), 2.5);
    ask(&mut sim, json!({"op": "set", "at": [20, -19, 3], "block": "air"}));
    assert_eq!(sideways(&mut sim), 4.0);
    ask(&mut sim, json!({"op": "undo"}));
    assert_eq!(sideways(&mut sim), 2.5);
    ask(&mut sim, json!({"op": "update", "id": "a", "lining": "none"}));
    assert_eq!(sideways(&mut sim), 3.0);
    ask(&mut sim, json!({"op": "update", "id": "a", "lining": "concrete"}));
    assert_eq!(sideways(&mut sim), 2.5);
}

#[test]
fn moving_one_node_of_a_long_laneway_changes_only_what_is_near_it() {
    let mut sim = flat();
    let mut points: Vec<_> =
        (0..=100).map(|i| [f64::from(i) * 20.0, -50.0, f64::from(i % 2) * 3.0]).collect();
    add_laneway(&mut sim, "a", &points);
    let before = sim.structures().get("a").unwrap().meshes().to_vec();
    sim.take_changes();
    points[50][2] += 6.0;
    ask(&mut sim, json!({"op": "update", "id": "a", "nodes": nodes(&points)}));

    let cells = sim.take_changes().cells;
    assert!(!cells.is_empty() && cells.iter().all(|cells| cells.min().x > 975 && cells.max().x < 1025));
    let after = sim.structures().get("a").unwrap().meshes();
    let rebuilt = after.iter().filter(|mesh| !before.iter().any(|old| Arc::ptr_eq(old, mesh))).count();
    assert!(after.len() > 60 && (1..=6).contains(&rebuilt), "{rebuilt} of {}", after.len());
}

#[test]
fn a_routed_duct_follows_a_change_of_profile() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 0.0], [40.0, -20.0, 0.0]]);
    let route = json!([{"laneway": "a", "order": "forward"}]);
    ask(&mut sim, json!({"op": "add", "kind": "duct", "id": "d", "radius": 0.4, "route": route}));
    assert_between(&describe(&mut sim, "d")["path"][0][1], -16.172, -16.171);
    ask(&mut sim, json!({"op": "update", "id": "a", "profile": "round"}));
    assert_eq!(describe(&mut sim, "d")["path"][0], json!([0.0, -16.0, 0.0]));
}

#[test]
fn the_player_walks_along_a_round_laneway() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 0.0], [40.0, -20.0, 0.0]]);
    ask(&mut sim, json!({"op": "update", "id": "a", "profile": "round"}));
    ask(&mut sim, json!({"op": "teleport", "at": [2, -19.5, 0]}));
    ask(&mut sim, json!({"op": "walk", "direction": [1, 0, 0], "ticks": 300}));
    let player = ask(&mut sim, json!({"op": "player"}));
    assert_between(&player["at"][0], 18.0, 39.0);
    assert_between(&player["at"][1], -20.0, -19.9);
}

#[test]
fn a_large_addition_is_prepared_in_the_background_and_ends_the_same() {
    let long = json!({"op": "add", "kind": "laneway", "id": "long", "nodes": nodes(&[[9.0, -20.0, -200.0], [9.0, -20.0, 200.0]])});
    let [mut scripted, mut live] = [flat(), flat()];
    for sim in [&mut scripted, &mut live] {
        add_laneway(sim, "short", &[[0.0, -20.0, 0.0], [40.0, -20.0, 0.0]]);
    }
    ask(&mut scripted, long.clone());
    live.go_live();
    live.submit(Command::from_json(&long.to_string()).unwrap());
    assert!(live.is_busy() && live.structures().len() == 1);

    let state = |sim: &mut Sim| {
        let cleared = blocks(sim, [0, -25, -200], [40, -10, 200]);
        let built = sim
            .structures()
            .iter()
            .map(|built| (built.meshes().to_vec(), sim.entity_of(built.id()).is_some()));
        (cleared, built.collect::<Vec<_>>(), sim.take_changes().structures)
    };
    assert!(state(&mut live) == state(&mut scripted));
    ask(&mut live, json!({"op": "undo"}));
    ask(&mut scripted, json!({"op": "undo"}));
    assert!(state(&mut live) == state(&mut scripted));
}
