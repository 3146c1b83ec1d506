//! Blocks, water and pipes in laneways.

use serde_json::json;

use super::{assert_flow, drive, driven, fill, flow, laneway, solve};
use crate::{ask, flat};

#[test]
fn a_plug_of_blocks_or_water_stops_the_air_whatever_the_resistance() {
    for block in ["concrete", "glass", "water"] {
        let mut sim = drive();
        ask(&mut sim, json!({"op": "update", "id": "d", "resistance": 1}));
        fill(&mut sim, [96, -50, -2], [96, -47, 1], block);
        let air = solve(&mut sim);
        assert_eq!(air["flows"]["d"], 0.0);
        assert!(air["warnings"][0].as_str().unwrap().contains("moves no air"));
        assert_eq!(air["warning_places"][0][0], 0.0);
        ask(&mut sim, json!({"op": "undo"}));
        assert_flow(&mut sim, "d", 10.0, 1e-6);
    }
}

#[test]
fn a_thin_wall_of_blocks_seals_a_laneway_at_any_angle_and_a_hole_in_it_is_an_orifice() {
    for slope in [0.0, 0.4, 1.0] {
        for x in [11, 12, 30] {
            let mut sim = flat();
            let fields = json!({"portal": [true, true], "fan": {"pressure": 100}});
            laneway(&mut sim, "d", &[[0., 0.], [50., 50. * slope]], fields);
            fill(&mut sim, [x, -51, -9], [x, -45, 60], "brick");
            assert_eq!(flow(&mut sim, "d"), 0.0, "{slope} {x}");
            let hole = [x, -49, (f64::from(x) * slope) as i32];
            fill(&mut sim, hole, hole, "air");
            // Idelchik gives 10 for a hole as deep as it is wide.
            assert_flow(&mut sim, "d", 10.0, 0.12);
            // The jet is the airway's greatest speed, but not that of its whole stretch.
            let air = solve(&mut sim);
            assert!(
                air["airways"]["d"]["max_speed"].as_f64() > Some(8.0)
                    && air["top_speed"].as_f64() < Some(1.0)
            );
        }
    }
}

#[test]
fn water_and_pipes_take_their_share_of_the_section() {
    let mut sim = drive();
    ask(&mut sim, json!({"op": "update", "id": "d", "shock": 0}));
    fill(&mut sim, [0, -50, -2], [199, -49, 1], "water");
    let (area, perimeter): (f64, f64) = (super::AREA - 8.0, super::PERIMETER - 4.0);
    assert_flow(&mut sim, "d", (100.0 * area.powi(3) / (0.0055 * 200.0 * perimeter)).sqrt(), 0.06);
    let air = solve(&mut sim);
    super::assert_near(&air["airways"]["d"]["max_speed"], air["flows"]["d"].as_f64().unwrap() / area, 0.02);

    ask(&mut sim, json!({"op": "undo"}));
    ask(
        &mut sim,
        json!({"op": "add", "kind": "cylinder", "start": [0, -48, 0], "end": [200, -48, 0], "radius": 1}),
    );
    let share = flow(&mut sim, "d") / driven(200.0, 0.0, 0.0);
    assert!((0.55..0.8).contains(&share), "{share}");
}

#[test]
fn a_crosscut_is_shut_at_its_mouth_by_a_wall_or_by_blocks() {
    let mut sim = drive();
    laneway(&mut sim, "x", &[[100., 0.], [100., 40.]], json!({"portal": [false, true]}));
    assert!(flow(&mut sim, "x") > 30.0);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "id": "w", "origin": [98, -50, 2.2], "length": 4, "height": 4}),
    );
    assert!((0.1..0.3).contains(&flow(&mut sim, "x")));
    ask(&mut sim, json!({"op": "undo"}));
    fill(&mut sim, [98, -50, 2], [101, -47, 2], "brick");
    assert_eq!(flow(&mut sim, "x"), 0.0);
    assert_flow(&mut sim, "d", driven(200.0, 1.5, 0.0), 1e-6);
}

#[test]
fn a_dip_carries_air_until_it_is_flooded_to_the_roof() {
    for bend in [38, 40, 47, 48, 49] {
        let mut sim = flat();
        let nodes = [[0, -40], [bend, -50], [60, -50], [100, -40]]
            .map(|[x, y]| json!({"at": [x, y, 0], "left": 2, "right": 2, "height": 3}));
        let fan = json!({"pressure": 100});
        ask(
            &mut sim,
            json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes, "portal": [true, true], "fan": fan}),
        );
        let flows = [-49, -48, -46].map(|top| {
            let to = [99, top, 3];
            ask(
                &mut sim,
                json!({"op": "fill", "from": [0, -51, -3], "to": to, "block": "water", "replace": "air"}),
            );
            flow(&mut sim, "d")
        });
        assert!((55.0..95.0).contains(&flows[0]) && (12.0..35.0).contains(&flows[1]), "{bend}: {flows:?}");
        assert_eq!(flows[2], 0.0);
    }
}

#[test]
fn air_passes_fences_mesh_and_open_doors_but_no_panes_or_closed_doors() {
    let mut sim = drive();
    let free = flow(&mut sim, "d");
    for (block, expected) in [
        ("fence", free),
        ("mesh_pane", free),
        ("pane", 0.0),
        ("door[facing=east]", 0.0),
        ("brick_stairs[facing=west]", 0.0),
    ] {
        fill(&mut sim, [96, -50, -2], [96, -47, 1], block);
        assert_flow(&mut sim, "d", expected, 1e-6);
    }
    fill(&mut sim, [96, -50, -2], [96, -47, 1], "brick");
    fill(&mut sim, [96, -50, 0], [96, -49, 0], "air");
    let through_hole = flow(&mut sim, "d");
    fill(&mut sim, [96, -50, 0], [96, -49, 0], "door[facing=east]");
    assert_eq!(flow(&mut sim, "d"), 0.0);
    ask(&mut sim, json!({"op": "toggle", "at": [96, -50, 0]}));
    assert_flow(&mut sim, "d", through_hole, 0.01);
}
