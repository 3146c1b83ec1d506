//! Walls, doors, ducts and pipes against water and loose rock.

use adit_sim::Sim;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, flat, seeded};

fn tick(sim: &mut Sim, count: u32) -> Value {
    ask(sim, json!({"op": "tick", "count": count}))["active"].take()
}

fn count(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> Value {
    ask(sim, json!({"op": "count", "from": from, "to": to}))
}

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    ask(sim, json!({"op": "fill", "from": from, "to": to, "block": block}));
}

/// A drive of 40 m with a wall across it at `x`, whose door is closed, and 152 m³ of water before that.
fn dammed(x: f64) -> Sim {
    let mut sim = flat();
    let nodes = [0, 40].map(|x| json!({"at": [x, -50, 0], "left": 2, "right": 2, "height": 3}));
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "nodes": nodes}));
    let door = json!({"left": 1, "right": 2, "bottom": 0, "top": 2, "door": "closed"});
    ask(
        &mut sim,
        json!({
            "op": "add", "kind": "wall", "id": "w", "origin": [x, -50, 2], "yaw": 90, "length": 4, "height": 4,
            "openings": [door],
        }),
    );
    fill(&mut sim, [0, -50, -2], [18, -49, 1], "water");
    assert_eq!(tick(&mut sim, 600), 0);
    sim
}

fn water_beyond(sim: &mut Sim) -> f64 {
    count(sim, [21, -51, -3], [41, -45, 3])["water"].as_f64().unwrap()
}

#[test]
fn a_wall_holds_water_until_it_opens_or_goes_and_undo_brings_the_water_back() {
    let commands = [
        json!({"op": "toggle_door", "id": "w", "opening": 0}),
        json!({"op": "remove", "id": "w"}),
        json!({"op": "update", "id": "w", "height": 0.2, "openings": []}),
    ];
    for (command, x) in commands.into_iter().zip([20.0, 20.5, 20.2]) {
        let mut sim = dammed(x);
        let before = sim.hash();
        assert_eq!(water_beyond(&mut sim), 0.0);
        ask(&mut sim, command);
        assert_eq!(tick(&mut sim, 1500), 0);
        assert!((65.0..80.0).contains(&water_beyond(&mut sim)));
        ask(&mut sim, json!({"op": "undo"}));
        assert_eq!((tick(&mut sim, 20), sim.hash()), (json!(0), before));
    }
}

#[test]
fn hiding_a_wall_lets_no_water_by() {
    let mut sim = dammed(20.0);
    ask(&mut sim, json!({"op": "update", "id": "w", "hidden": true}));
    assert_eq!((tick(&mut sim, 60), water_beyond(&mut sim)), (json!(0), 0.0));
}

#[test]
fn a_door_that_closes_on_running_water_stops_it_and_keeps_none() {
    let mut sim = dammed(20.5);
    let toggle = json!({"op": "toggle_door", "id": "w", "opening": 0});
    ask(&mut sim, toggle.clone());
    tick(&mut sim, 40);
    ask(&mut sim, toggle);
    let passed = water_beyond(&mut sim);
    assert_eq!(tick(&mut sim, 900), 0);
    assert!(passed > 0.0 && (passed..=passed + 2.0).contains(&water_beyond(&mut sim)));
    assert_eq!(count(&mut sim, [20, -51, -3], [20, -45, 3])["water"], 0.0);
    assert_eq!(count(&mut sim, [-1, -51, -3], [41, -45, 3])["water"], 152.0);
}

#[test]
fn a_wall_holds_back_the_sea_after_reopening_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, adit_world::Terrain::flat(0)).unwrap();
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "origin": [0, -5, 9], "yaw": 90, "length": 18, "height": 6}),
    );
    fill(&mut sim, [-9, -4, -4], [-1, -1, 4], "sea");
    fill(&mut sim, [0, -4, -2], [9, -1, 2], "air");
    drop(sim);
    let mut sim = Sim::open(&path).unwrap();
    assert_eq!(
        (tick(&mut sim, 60), count(&mut sim, [0, -4, -2], [9, -1, 2])["filled"].take()),
        (json!(0), json!(0))
    );
}

#[test]
fn sand_rests_on_a_structure_until_that_goes() {
    for (mut structure, rest) in [
        (json!({"kind": "duct", "nodes": [[-5, 5, 0.5], [5, 5, 0.5]], "radius": 0.8}), 6),
        (json!({"kind": "cylinder", "start": [-5, 5, 0.2], "end": [5, 5, 0.2], "radius": 0.1}), 5),
        (json!({"kind": "wall", "origin": [-5, 0, 0.5], "length": 10, "height": 4}), 4),
    ] {
        let mut sim = flat();
        structure["op"] = json!("add");
        structure["id"] = json!("s");
        ask(&mut sim, structure);
        fill(&mut sim, [0, 20, 0], [0, 21, 0], "sand");
        let sand_from =
            |sim: &mut Sim, y| (tick(sim, 200), count(sim, [0, y, 0], [0, y + 1, 0])["filled"].take());
        assert_eq!(sand_from(&mut sim, rest), (json!(0), json!(2)));
        ask(&mut sim, json!({"op": "remove", "id": "s"}));
        assert_eq!(sand_from(&mut sim, 0), (json!(0), json!(2)));
        ask(&mut sim, json!({"op": "undo"}));
        assert_eq!(sand_from(&mut sim, rest), (json!(0), json!(2)));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn nothing_crosses_a_wall_at_any_angle(yaw in 60.0..120.0_f64, x in 0.0..1.0, thickness in 0.0..1.2) {
        let mut sim = flat();
        fill(&mut sim, [-14, -20, -3], [14, -13, 2], "air");
        let origin = [x - 9.0 * yaw.to_radians().cos(), -21.0, 9.0 * yaw.to_radians().sin()];
        let wall = json!({
            "op": "add", "kind": "wall", "origin": origin, "yaw": yaw, "length": 18, "height": 10, "thickness": thickness,
        });
        ask(&mut sim, wall);
        fill(&mut sim, [-14, -20, -3], [-10, -16, 2], "water");
        fill(&mut sim, [-9, -20, -3], [-4, -14, 2], "brick");
        ask(&mut sim, json!({"op": "blast", "centre": [-6, -17, 0], "radius": 4.4}));
        prop_assert_eq!(tick(&mut sim, 900), 0);
        prop_assert_eq!(&count(&mut sim, [3, -20, -3], [14, -13, 2])["filled"], 0);
        prop_assert_eq!(&count(&mut sim, [-20, -30, -9], [20, 9, 9])["water"], 150.0);
    }
}
