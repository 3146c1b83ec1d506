use serde_json::{Value, json};

use super::*;
use crate::flat;

/// Walks from `at` for some ticks, and gives the player.
fn walk(sim: &mut Sim, at: [f64; 3], direction: [f64; 3], ticks: u32) -> Value {
    ask(sim, json!({"op": "teleport", "at": at}));
    ask(sim, json!({"op": "walk", "direction": direction, "ticks": ticks}));
    ask(sim, json!({"op": "player"}))
}

#[test]
fn a_wall_stops_the_player_and_its_door_opens_on_a_click() {
    let mut sim = flat();
    let door = json!({"left": 7, "right": 8.5, "bottom": 0, "top": 2.2, "door": "closed"});
    ask(&mut sim, json!({"op": "add", "kind": "wall", "id": "w", "origin": [-5, 0, 3], "openings": [door]}));
    assert_between(&walk(&mut sim, [0.0; 3], [0.0, 0.0, 1.0], 120)["at"][2], 2.59, 2.6);
    assert_between(&walk(&mut sim, [2.75, 0.0, 0.0], [0.0, 0.0, 1.0], 120)["at"][2], 2.6, 2.7);

    let hit = cast(&mut sim, [2.75, 1.6, 0.0], [0.0, 0.0, 1.0]);
    ask(&mut sim, json!({"op": "toggle_door", "id": hit["id"], "opening": hit["door"]}));
    assert_between(&walk(&mut sim, [2.75, 0.0, 0.0], [0.0, 0.0, 1.0], 120)["at"][2], 8.0, 9.1);
}

#[test]
fn the_player_slides_along_a_turned_wall_and_is_stopped_by_a_post() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "add", "kind": "wall", "origin": [-2, 0, 0], "yaw": -45, "length": 30}));
    let at = walk(&mut sim, [0.0; 3], [0.0, 0.0, 1.0], 180)["at"].take();
    assert_between(&at[0], 4.0, 8.0);
    assert_between(&json!(at[2].as_f64().unwrap() - at[0].as_f64().unwrap()), 1.2, 1.3);

    ask(
        &mut sim,
        json!({"op": "add", "kind": "cylinder", "start": [50, 0, 5], "end": [50, 4, 5], "radius": 1}),
    );
    assert_between(&walk(&mut sim, [50.0, 0.0, 0.0], [0.0, 0.0, 1.0], 120)["at"][2], 3.69, 3.72);
}

#[test]
fn junctions_and_ramps_are_walked_through() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[0.0, -20.0, 40.0], [40.0, -20.0, 40.0]]);
    add_laneway(&mut sim, "b", &[[20.0, -20.0, 20.0], [20.0, -20.0, 60.0]]);
    let at = walk(&mut sim, [20.0, -20.0, 32.0], [0.0, 0.0, 1.0], 240)["at"].take();
    assert_between(&at[1], -20.0, -19.999);
    assert_between(&at[2], 49.0, 50.1);

    add_laneway(&mut sim, "ramp", &[[0.0, -30.0, 0.0], [70.0, -20.0, 0.0]]);
    assert_between(&cast(&mut sim, [24.5, -25.0, 0.5], [0.0, -1.0, 0.0])["distance"], 1.49999, 1.50001);
    for (start, way) in [([7.0, -29.0, 0.0], 1.0), ([60.0, -21.3, 0.0], -1.0)] {
        let player = walk(&mut sim, start, [way, 0.0, 0.0], 420);
        let [x, y] = [0, 1].map(|axis| player["at"][axis].as_f64().unwrap());
        assert!((x - start[0]).abs() > 30.0 && (0.0..0.05).contains(&(y + 30.0 - x / 7.0)), "{player}");
        assert_eq!(player["on_ground"], true);
    }
}

#[test]
fn the_player_walks_up_a_spiral_and_falls_down_a_shaft() {
    let mut sim = flat();
    let turn = |step: u32| f64::from(step) * 0.5;
    let spiral: Vec<_> =
        (0..9).map(turn).map(|t| [12.0 * t.cos(), -40.0 + 12.0 * t / 7.0, 12.0 * t.sin()]).collect();
    add_laneway(&mut sim, "spiral", &spiral);
    let mut at = spiral[1];
    for goal in &spiral[2..8] {
        let player = walk(&mut sim, at, [goal[0] - at[0], 0.0, goal[2] - at[2]], 81);
        at = serde_json::from_value(player["at"].clone()).unwrap();
        assert!(
            (0..3).all(|axis| (at[axis] - goal[axis]).abs() < 0.3) && player["on_ground"] == true,
            "{player}"
        );
    }

    add_laneway(
        &mut sim,
        "shaft",
        &[[100.0, -20.0, 0.0], [110.0, -20.0, 0.0], [110.0, -50.0, 0.0], [130.0, -50.0, 0.0]],
    );
    let at = walk(&mut sim, [105.0, -20.0, 0.0], [1.0, 0.0, 0.0], 300)["at"].take();
    assert_between(&at[0], 118.0, 130.0);
    assert_between(&at[1], -50.0, -49.99);
}

#[test]
fn a_cable_settles_sleeps_and_wakes_when_an_end_moves() {
    let mut sim = flat();
    add_cable(&mut sim, 10.0);
    assert_eq!((tick(&mut sim, 1), tick(&mut sim, 600)), (json!(1), json!(0)));
    assert_between(&describe(&mut sim, "c")["sag"], 2.92, 2.93);
    let at_rest = describe(&mut sim, "c");

    ask(&mut sim, json!({"op": "update", "id": "c", "end": [9, 10, 0.5]}));
    assert_eq!((tick(&mut sim, 60), tick(&mut sim, 2400)), (json!(1), json!(0)));
    assert_between(&describe(&mut sim, "c")["sag"], 3.46, 3.54);
    ask(&mut sim, json!({"op": "undo"}));
    assert_eq!(describe(&mut sim, "c"), at_rest);
}

#[test]
fn a_cable_lies_on_the_ground_and_falls_into_a_new_trench() {
    let mut sim = flat();
    add_cable(&mut sim, 1.0);
    assert_eq!(tick(&mut sim, 1200), 0);
    assert_between(&describe(&mut sim, "c")["lowest_y"], 0.019, 0.025);

    ask(&mut sim, json!({"op": "fill", "from": [0, -5, -3], "to": [9, -1, 3], "block": "air"}));
    assert_eq!((tick(&mut sim, 1), tick(&mut sim, 2400)), (json!(1), json!(0)));
    assert_between(&describe(&mut sim, "c")["sag"], 2.9, 2.95);
}

#[test]
fn a_cable_lies_on_a_lined_floor_above_the_blocks() {
    let mut sim = flat();
    add_laneway(&mut sim, "a", &[[-5.0, -20.5, 0.5], [15.0, -20.5, 0.5]]);
    add_cable(&mut sim, -19.0);
    assert_eq!(tick(&mut sim, 1200), 0);
    assert_between(&describe(&mut sim, "c")["lowest_y"], -20.481, -20.475);
}
