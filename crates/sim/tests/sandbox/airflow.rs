mod ducts;
mod dug;
mod obstacles;
mod properties;

use std::f64::consts::{PI, TAU};

use adit_sim::{ErrorCode, Sim};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, attempt, empty, flat};

/// Of the 4 m by 3 m profile that every laneway here has.
const AREA: f64 = 14.283_185_307;
const PERIMETER: f64 = 14.442_882_938;

/// Adds a level laneway at y = -50 through these (x, z) points.
fn laneway(sim: &mut Sim, id: &str, points: &[[f64; 2]], mut fields: Value) {
    let nodes: Vec<_> =
        points.iter().map(|[x, z]| json!({"at": [x, -50, z], "left": 2, "right": 2, "height": 3})).collect();
    let common = json!({"op": "add", "kind": "laneway", "id": id, "nodes": nodes});
    fields.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
    ask(sim, fields);
}

fn solve(sim: &mut Sim) -> Value {
    ask(sim, json!({"op": "airflow"}))
}

#[track_caller]
fn assert_near(got: &Value, expected: f64, tolerance: f64) {
    assert!(
        (got.as_f64().unwrap() - expected).abs() <= tolerance * expected.abs(),
        "{got} is not {expected}"
    );
}

fn flow(sim: &mut Sim, id: &str) -> f64 {
    solve(sim)["flows"][id].as_f64().unwrap()
}

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    ask(sim, json!({"op": "fill", "from": from, "to": to, "block": block}));
}

/// The laneway "d": 200 m along x between two portals, with a fan of 100 Pa.
fn drive() -> Sim {
    let mut sim = flat();
    laneway(
        &mut sim,
        "d",
        &[[0., 0.], [200., 0.]],
        json!({"portal": [true, true], "fan": {"pressure": 100}}),
    );
    sim
}

/// What 100 Pa drive through `metres` of laneway with these loss factors and this much more resistance.
fn driven(metres: f64, factors: f64, resistance: f64) -> f64 {
    (100.0 / (0.0055 * metres * PERIMETER / AREA.powi(3) + factors * 0.6 / (AREA * AREA) + resistance)).sqrt()
}

/// The resistance of a hole in a thin wall, after Idelchik.
fn opening(hole: f64, section: f64) -> f64 {
    let covered = 1.0 - hole / section;
    0.6 * ((covered + 0.707 * covered.powf(0.375)) / hole).powi(2)
}

fn side_by_side<const N: usize>(resistances: [f64; N]) -> f64 {
    resistances.iter().map(|resistance| resistance.powf(-0.5)).sum::<f64>().powi(-2)
}

#[track_caller]
fn assert_flow(sim: &mut Sim, id: &str, expected: f64, tolerance: f64) {
    assert_near(&solve(sim)["flows"][id], expected, tolerance);
}

#[test]
fn air_pays_for_entering_leaving_and_turning_unless_shock_says_otherwise() {
    let mut sim = drive();
    assert_flow(&mut sim, "d", driven(200.0, 1.5, 0.0), 1e-6);
    for shock in [0.0, 4.0] {
        ask(&mut sim, json!({"op": "update", "id": "d", "shock": shock}));
        assert_flow(&mut sim, "d", driven(200.0, shock, 0.0), 1e-6);
    }
    // A corner costs the same in one laneway and between two.
    let fields = |last: bool| json!({"portal": [true, last], "fan": {"pressure": 100}});
    let mut one = flat();
    laneway(&mut one, "a", &[[0., 0.], [50., 0.], [50., 50.]], fields(true));
    let mut two = flat();
    laneway(&mut two, "a", &[[0., 0.], [50., 0.]], fields(false));
    laneway(&mut two, "b", &[[50., 0.], [50., 50.]], json!({"portal": [false, true]}));
    for sim in [&mut one, &mut two] {
        assert_flow(sim, "a", driven(100.0, 2.702, 0.0), 1e-4);
    }
}

#[test]
fn a_fan_sits_anywhere_and_is_switched() {
    let mut sim = drive();
    let full = driven(200.0, 1.5, 0.0);
    for (state, expected) in [("reversed", -full), ("off", 0.0), ("on", full)] {
        ask(&mut sim, json!({"op": "update", "id": "d", "fan_at": 150, "fan_state": state}));
        assert_flow(&mut sim, "d", expected, 1e-6);
    }
    assert_near(&solve(&mut sim)["airways"]["d"]["fan"]["air_power"], 100.0 * full, 1e-6);
    // Upwind of the fan, a side entry lets air in.
    laneway(&mut sim, "side", &[[100., 50.], [100., 0.]], json!({"portal": [true, false]}));
    let air = solve(&mut sim);
    assert!(air["flows"]["side"].as_f64().unwrap() > 10.0);
    assert_eq!(air["airways"]["d"]["max_flow"], air["airways"]["d"]["delivered"]);
}

#[test]
fn a_fan_in_a_stopping_blows_along_its_laneway_and_leaks_back() {
    let mut sim = drive();
    ask(&mut sim, json!({"op": "update", "id": "d", "fan": null}));
    let across = json!({"laneway": "d", "at": 80});
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "id": "w", "across": across, "fan": {"pressure": 100}}),
    );
    let through = driven(200.0, 1.5, 0.0);
    assert_flow(&mut sim, "d", through, 1e-5);
    assert_flow(&mut sim, "w", through + 0.1f64.sqrt(), 1e-5);
    ask(&mut sim, json!({"op": "update", "id": "w", "fan_state": "reversed"}));
    assert_flow(&mut sim, "d", -through, 1e-5);
}

#[test]
fn laneways_that_overlap_are_one_airway() {
    let mut sim = drive();
    laneway(&mut sim, "again", &[[200., 0.], [120., 0.], [0., 0.]], json!({"portal": [true, true]}));
    assert_flow(&mut sim, "d", driven(200.0, 1.5, 0.0), 1e-6);
    assert_flow(&mut sim, "again", -driven(200.0, 1.5, 0.0), 1e-6);

    let mut sim = flat();
    laneway(&mut sim, "a", &[[0., 0.], [110., 0.]], json!({"portal": [true, false]}));
    laneway(
        &mut sim,
        "b",
        &[[100., 0.], [200., 0.]],
        json!({"portal": [false, true], "fan": {"pressure": 100}}),
    );
    assert_flow(&mut sim, "a", driven(200.0, 1.5, 0.0), 1e-6);
}

#[test]
fn a_fan_at_an_end_that_overshoots_its_junction_still_draws_from_it() {
    let flows = [0.0, -1.5, 2.0].map(|start| {
        let mut sim = flat();
        laneway(&mut sim, "m", &[[0., 0.], [200., 0.]], json!({"portal": [true, true]}));
        laneway(
            &mut sim,
            "x",
            &[[100., start], [100., 60.]],
            json!({"portal": [false, true], "fan": {"pressure": 100}}),
        );
        flow(&mut sim, "x")
    });
    assert!(flows[0] > 90.0 && flows.iter().all(|flow| (flow / flows[0] - 1.0).abs() < 0.01), "{flows:?}");
}

#[test]
fn portals_are_where_the_sky_reaches() {
    let add = |sim: &mut Sim, id: &str, points: &[[i32; 3]], fan: Value| {
        let nodes: Vec<_> =
            points.iter().map(|at| json!({"at": at, "left": 2, "right": 2, "height": 3})).collect();
        ask(sim, json!({"op": "add", "kind": "laneway", "id": id, "nodes": nodes, "fan": fan}));
    };
    // It comes up half way, and dives again to a blind end.
    let mut sim = flat();
    add(&mut sim, "a", &[[0, 0, 0], [60, -12, 0], [120, -1, 0], [180, -12, 0]], json!({"pressure": 100}));
    let air = solve(&mut sim);
    assert!((100.0..150.0).contains(&air["flows"]["a"].as_f64().unwrap()), "{air}");
    assert_eq!(air["airways"]["a"]["delivered"], 0.0);
    // Another from the same portal takes nothing from it.
    add(&mut sim, "b", &[[0, 0, 0], [-60, -12, 0]], Value::Null);
    assert_flow(&mut sim, "a", air["flows"]["a"].as_f64().unwrap(), 1e-6);
    assert_eq!(flow(&mut sim, "b"), 0.0);
}

fn parallel_airways(fan: Value) -> Sim {
    let mut sim = flat();
    laneway(&mut sim, "F", &[[0., 0.], [100., 0.]], json!({"resistance": 0.05, "fan": fan}));
    laneway(&mut sim, "P1", &[[100., 0.], [200., 0.]], json!({"resistance": 0.2}));
    laneway(&mut sim, "P2", &[[100., 0.], [150., -50.], [200., 0.]], json!({"resistance": 0.8}));
    laneway(&mut sim, "R", &[[200., 0.], [200., 80.], [0., 80.], [0., 0.]], json!({"resistance": 0.1}));
    sim
}

// The network and answers of the next two tests are published in the tests of Miqueas7/VentPy.
#[test]
fn parallel_airways_share_the_flow() {
    let air = solve(&mut parallel_airways(json!({"pressure": 500})));
    for (id, flow) in [("F", 45.749_571), ("P1", 30.499_714), ("P2", 15.249_857), ("R", 45.749_571)] {
        assert_near(&air["flows"][id], flow, 1e-6);
    }
    assert_near(&air["airways"]["F"]["fan"]["pressure"], 500.0, 1e-9);
    assert_near(&air["airways"]["R"]["pressure_drop"], 0.1 * 45.749_571f64.powi(2), 1e-6);
    assert_near(&air["airways"]["R"]["speed"], 45.749_571 / AREA, 1e-6);
}

#[test]
fn a_round_laneway_has_the_resistance_of_a_circle_and_a_wall_seals_it() {
    let mut sim = flat();
    let fields = json!({"profile": "round", "friction": 0.01, "shock": 0, "fan": {"pressure": 100}, "portal": [true, true]});
    laneway(&mut sim, "a", &[[0., 0.], [100., 0.]], fields);
    let (area, perimeter) = (4.0 * PI, 4.0 * PI);
    let resistance = 0.01 * 100.0 * perimeter / area.powi(3);
    assert_near(&solve(&mut sim)["airways"]["a"]["speed"], (100.0 / resistance).sqrt() / area, 1e-6);

    let wall = json!({"op": "add", "kind": "wall", "id": "w", "origin": [50, -50, 2], "yaw": 90, "length": 4, "height": 4});
    ask(&mut sim, wall);
    assert_near(&solve(&mut sim)["flows"]["a"], (100.0 / (1000.0 + resistance)).sqrt(), 1e-6);
    // The lower half of the circle.
    ask(&mut sim, json!({"op": "update", "id": "w", "height": 2}));
    let hole = side_by_side([1000.0, opening(area / 2.0, area)]);
    assert_near(&solve(&mut sim)["flows"]["a"], (100.0 / (hole + resistance)).sqrt(), 2e-3);
}

#[test]
fn a_fan_curve_scales_with_density_and_warns_when_it_is_left() {
    let mut sim = parallel_airways(json!({"curve": [[20, 900], [30, 800], [40, 650], [50, 450], [60, 200]]}));
    let air = ask(&mut sim, json!({"op": "airflow", "density": 1.204_118_3}));
    assert_near(&air["flows"]["F"], 46.624_003, 1e-4);
    assert_eq!(air["warnings"], json!([]));
    ask(&mut sim, json!({"op": "update", "id": "R", "resistance": 50}));
    assert!(solve(&mut sim)["warnings"][0].as_str().unwrap().contains("off its curve"));
}

#[test]
fn walls_resist_by_what_they_leave_open() {
    let mut sim = flat();
    laneway(
        &mut sim,
        "a",
        &[[0., 0.], [250., 0.], [500., 0.]],
        json!({"friction": 0.012, "shock": 0, "fan": {"pressure": 100}, "portal": [true, true]}),
    );
    let own = 0.012 * 500.0 * PERIMETER / AREA.powi(3);
    assert_near(&solve(&mut sim)["flows"]["a"], 57.987_586_746, 1e-6);

    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "id": "w", "origin": [250, -50, 3], "yaw": 90, "length": 6, "height": 4.5}),
    );
    let doorway = |door: Value| json!({"left": 2, "right": 3, "bottom": 0, "top": 2, "door": door});
    let open_doorway = side_by_side([1000.0, opening(2.0, AREA)]);
    for (openings, resistance) in [
        (json!([]), 1000.0),
        (json!([doorway(json!("closed"))]), side_by_side([1000.0, 5.0])),
        (
            json!([doorway(json!("closed")), {"left": 3.5, "right": 4.5, "bottom": 0, "top": 2, "door": "closed"}]),
            side_by_side([1000.0, 5.0, 5.0]),
        ),
        (json!([doorway(json!("open"))]), open_doorway),
        (json!([doorway(json!(null)), doorway(json!(null))]), open_doorway),
        (json!([{"left": 0.2, "right": 0.8, "bottom": 0, "top": 2}]), 1000.0),
        (json!([{"left": 0.5, "right": 5.5, "bottom": 0, "top": 4}]), 0.0),
    ] {
        ask(&mut sim, json!({"op": "update", "id": "w", "openings": openings}));
        assert_near(&solve(&mut sim)["flows"]["a"], (100.0 / (own + resistance)).sqrt(), 1e-4);
    }
}

#[test]
fn laneways_join_at_an_end_or_a_level_crossing_but_not_across_levels() {
    let mut sim = flat();
    laneway(
        &mut sim,
        "in",
        &[[0., 0.], [100., 0.]],
        json!({"resistance": 1, "fan": {"pressure": 100}, "portal": [true, false]}),
    );
    let node = |z| json!({"at": [25, -42, z], "left": 2, "right": 2, "height": 3});
    ask(
        &mut sim,
        json!({"op": "add", "kind": "laneway", "id": "over", "nodes": [node(-9), node(9)], "portal": [true, true]}),
    );
    assert_eq!(solve(&mut sim)["flows"], json!({"in": 0.0, "over": 0.0}));

    laneway(&mut sim, "tee", &[[50., 40.], [50., 0.4]], json!({"resistance": 0.5, "portal": [true, false]}));
    assert_near(&solve(&mut sim)["flows"]["tee"], -10.0, 1e-6);

    ask(&mut sim, json!({"op": "remove", "id": "tee"}));
    laneway(&mut sim, "cross", &[[75., -20.], [75., 20.]], json!({"resistance": 2, "portal": [true, true]}));
    let air = solve(&mut sim);
    assert_near(&air["flows"]["in"], 10.0, 1e-6);
    assert_near(&air["airways"]["cross"]["delivered"], 5.0, 1e-6);
}

#[test]
fn short_segments_at_a_junction_do_not_bypass_a_fan() {
    let mut sim = flat();
    let fine = |from: [f64; 2], step: [f64; 2]| {
        (0..40).map(move |i| [0, 1].map(|a| from[a] + step[a] * f64::from(i)))
    };
    laneway(
        &mut sim,
        "a",
        &Vec::from_iter(fine([0., 0.], [0.2, 0.05])),
        json!({"resistance": 0.5, "fan": {"pressure": 100}, "portal": [false, true]}),
    );
    laneway(
        &mut sim,
        "b",
        &Vec::from_iter(fine([0., 0.], [0.2, -0.05])),
        json!({"resistance": 0.5, "portal": [false, true]}),
    );
    assert_near(&solve(&mut sim)["flows"]["a"], 10.0, 1e-6);
}

#[test]
fn a_ring_closes_on_itself_and_loose_ends_go_by_the_rock() {
    let fan = json!({"resistance": 1, "fan": {"pressure": 100}});
    let mut sim = flat();
    laneway(&mut sim, "ring", &[[0., 0.], [50., 0.], [50., 50.], [0., 50.], [0., 0.]], fan.clone());
    laneway(&mut sim, "blind", &[[0., 99.], [50., 99.]], fan.clone());
    let air = solve(&mut sim);
    assert_near(&air["flows"]["ring"], 10.0, 1e-6);
    assert_eq!(air["flows"]["blind"], 0.0);

    let mut open = empty();
    laneway(&mut open, "open", &[[0., 99.], [50., 99.]], fan);
    assert_near(&solve(&mut open)["flows"]["open"], 10.0, 1e-6);
}

#[test]
fn a_fixed_flow_into_a_dead_end_is_reported() {
    let mut sim = flat();
    laneway(&mut sim, "a", &[[0., 0.], [50., 0.]], json!({"fan": {"flow": 20}, "portal": [true, false]}));
    let error = attempt(&mut sim, &json!({"op": "airflow"})).unwrap_err();
    assert!(error.code() == ErrorCode::InvalidShape && error.to_string().contains("\"a\""), "{error}");
}

#[test]
fn a_routed_duct_ventilates_a_blind_heading_and_the_game_hears_of_it() {
    let mut sim = flat();
    laneway(&mut sim, "a", &[[0., 0.], [200., 0.]], json!({"portal": [true, false]}));
    let route = json!([{"laneway": "a", "order": "forward"}]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "duct", "id": "d", "radius": 0.4, "route": route, "shock": 0, "fan": {"pressure": 2000}}),
    );
    let air = solve(&mut sim);
    assert_near(&air["flows"]["d"], 11.68, 0.005);
    assert_near(&air["flows"]["a"], -air["flows"]["d"].as_f64().unwrap(), 1e-9);

    sim.go_live();
    for pressure in [2000.0, 500.0] {
        ask(&mut sim, json!({"op": "update", "id": "d", "fan": {"pressure": pressure}}));
        crate::live::poll_until(&mut sim, |sim| !sim.is_solving_airflow());
        assert_near(
            &json!(sim.airflow().unwrap().get("d").unwrap().flow),
            11.68 * f64::sqrt(pressure / 2000.0),
            0.005,
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_leaky_duct_agrees_with_a_fine_integration(length in 20.0..3000.0, radius in 0.2..0.8, leakage in 10.0..1000.0) {
        // Back from the open end, where the pressure is 0, for a delivery of 1 m³/s. All is quadratic, so it scales.
        let (step, girth, area): (f64, f64, f64) = (length / 1e5, TAU * radius, PI * radius * radius);
        let (mut flow, mut pressure) = (1.0, 0.0f64);
        for _ in 0..100_000 {
            pressure += 0.0037 * step * girth / area.powi(3) * flow * flow;
            flow += 0.65 * leakage * 1e-6 * girth * step * (2.0 * pressure / 1.2).sqrt();
        }
        let scale = (2000.0 / pressure).sqrt();

        let mut sim = empty();
        let (nodes, fan) = (json!([[0, 0, 0], [length, 0, 0]]), json!({"pressure": 2000}));
        ask(&mut sim, json!({"op": "add", "kind": "duct", "id": "d", "nodes": nodes, "radius": radius, "leakage": leakage, "shock": 0, "fan": fan}));
        let duct = &solve(&mut sim)["airways"]["d"];
        assert_near(&duct["flow"], flow * scale, 0.01);
        // Where under a litre a second arrives, 1% of a litre will do.
        assert_near(&duct["delivered"], scale, 0.01 * (1e-3 / scale).max(1.0));
    }
}
