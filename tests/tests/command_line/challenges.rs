//! Each challenge is won by a good plan and not by a poor one, and users can write their own.

use adit_tests::binary::Site;
use serde_json::{Value, json};

/// Does the commands, which must succeed, lets that many seconds pass, and says how the challenge stands.
#[track_caller]
fn play(site: &Site, commands: &[Value], seconds: u32) -> Value {
    let waiting = [json!({"op": "tick", "count": 60 * seconds}), json!({"op": "progress"})];
    let mut replies = site.run(&[commands, &waiting].concat());
    for reply in &replies {
        assert_eq!(reply["ok"], true, "{reply}");
    }
    replies.pop().unwrap()["challenge"].take()
}

#[track_caller]
fn assert_outcome(name: &str, commands: &[Value], seconds: u32, outcome: &str) {
    let progress = play(&Site::new(&["--challenge", name]), commands, seconds);
    assert_eq!(progress["outcome"], outcome, "{progress}");
    assert_eq!(progress["score"].as_f64().is_some_and(|score| score > 0.0), outcome == "won", "{progress}");
}

fn fan(pressure: u32) -> Value {
    json!({"op": "update", "id": "duct", "fan": {"pressure": pressure}})
}

#[test]
fn fumes_is_won_with_a_fan() {
    assert_outcome("fumes", &[fan(500)], 200, "won");
}

#[test]
fn fumes_is_not_won_by_waiting_or_by_brute_force() {
    assert_outcome("fumes", &[], 200, "running");
    assert_outcome("fumes", &[fan(5000)], 60, "out_of_energy");
}

fn shut_the_door() -> Value {
    json!({"op": "toggle_door", "id": "door-3", "opening": 0})
}

#[test]
fn short_circuit_is_won_by_shutting_both_ways() {
    let plug = json!({"op": "fill", "from": [-20, 0, -6], "to": [-19, 1, -6], "block": "planks"});
    assert_outcome("short-circuit", &[shut_the_door(), plug], 5, "won");
}

#[test]
fn short_circuit_is_not_won_by_shutting_one() {
    assert_outcome("short-circuit", &[shut_the_door()], 5, "running");
}

#[test]
fn recirculation_is_won_by_drawing_from_outside() {
    assert_outcome("recirculation", &[json!({"op": "update", "id": "duct", "extend": [4, -5]})], 200, "won");
}

#[test]
fn recirculation_is_lost_by_waiting() {
    assert_outcome("recirculation", &[], 601, "out_of_time");
}

fn pump_to(outlet: [f64; 3]) -> Value {
    let nodes = [
        [-28.5, -5.5, 0.5],
        [-28.5, -2.0, 0.5],
        [-17.0, -2.0, 0.5],
        [-3.0, 1.5, 0.5],
        [2.0, 1.5, 0.5],
        outlet,
    ];
    json!({"op": "add", "kind": "pipe", "radius": 0.2, "nodes": nodes, "pump": {"flow": 4}})
}

#[test]
fn flood_is_won_by_pumping_to_the_pond() {
    assert_outcome("flood", &[pump_to([10.0, 1.5, 12.0])], 60, "won");
}

#[test]
fn flood_is_not_won_by_pumping_to_where_it_runs_back() {
    assert_outcome("flood", &[pump_to([-6.0, 1.0, -1.0])], 45, "running");
}

fn haulage(radius: f64) -> [Value; 5] {
    let route = json!([{"laneway": "heading", "order": "reverse"}]);
    [
        json!({"op": "blast", "centre": [-30.5, 0.5, 0], "radius": radius}),
        json!({"op": "add", "kind": "rail", "id": "rail", "route": route, "extend": [0, 8]}),
        json!({"op": "tick", "count": 240}),
        json!({"op": "cart", "id": "a", "rail": "rail", "at": 20, "drive": "haul"}),
        json!({"op": "cart", "id": "b", "rail": "rail", "at": 25, "drive": "haul"}),
    ]
}

#[test]
fn haul_is_won_with_a_large_blast_and_two_carts() {
    assert_outcome("haul", &haulage(3.6), 200, "won");
}

#[test]
fn haul_is_not_won_with_too_little_ore() {
    assert_outcome("haul", &haulage(2.0), 100, "running");
}

/// A laneway to the gold, a duct from `start` metres outside the portal, and the player at the face.
fn drive_to_the_gold(start: f64) -> [Value; 3] {
    let node = |x: i32, z: i32| json!({"at": [x, 0, z], "left": 2, "right": 2, "height": 2.6});
    let (route, fan) = (json!([{"laneway": "heading"}]), json!({"flow": 6.5}));
    [
        json!({"op": "update", "id": "heading", "nodes": [node(1, 0), node(-14, 0), node(-51, 14)]}),
        json!({"op": "add", "kind": "duct", "radius": 0.5, "route": route, "ends": "straight", "extend": [start, -3], "fan": fan}),
        json!({"op": "teleport", "at": [-50, 0, 13.5]}),
    ]
}

#[test]
fn gold_is_won_with_fresh_air_at_the_face() {
    assert_outcome("gold", &drive_to_the_gold(4.0), 25, "won");
}

#[test]
fn gold_is_not_won_with_air_that_goes_round() {
    assert_outcome("gold", &drive_to_the_gold(-10.0), 25, "running");
}

#[test]
fn a_users_script_is_a_challenge_and_a_faulty_one_leaves_no_world() {
    let site = Site::vacant();
    let start = r#"{"op":"challenge","title":"Gå dit","goals":[{"goal":"reach","at":[20,1,0]}]}"#;
    let new = ["new", Site::WORLD, "--challenge", "own.jsonl"];
    assert!(site.failure(&new).contains("short-circuit"));
    for (script, cause) in [
        (format!("\n{start}\n{{\"op\":\"remove\",\"id\":\"x\"}}"), "line 3"),
        (format!("{start}\nwin"), "line 2"),
        (r#"{"op":"tick","count":1}"#.to_owned(), "starts no challenge"),
    ] {
        std::fs::write(site.file("own.jsonl"), script).unwrap();
        let message = site.failure(&new);
        assert!(message.contains(cause), "{message}");
        assert_eq!(site.names(), ["own.jsonl"]);
    }
    std::fs::write(site.file("own.jsonl"), format!("\u{feff}{start}\r\n\r\n")).unwrap();
    site.json(&new);
    let progress = play(&site, &[json!({"op": "teleport", "at": [20, 0, 0]})], 1);
    assert_eq!((&progress["title"], &progress["outcome"]), (&json!("Gå dit"), &json!("won")));
}
