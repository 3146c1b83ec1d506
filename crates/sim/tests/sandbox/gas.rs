//! Fumes: how they ride the air, and that none is lost.

use std::time::{Duration, Instant};

use adit_sim::{ErrorCode, Sim};
use adit_world::Terrain;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, attempt, flat, seeded};

/// Of the 4 m by 3 m profile that every laneway here has.
const AREA: f64 = 14.283_185_307;
const PERIMETER: f64 = 14.442_882_938;

fn nodes(from: [i32; 2], to: [i32; 2]) -> Value {
    json!([from, to].map(|[x, z]| json!({"at": [x, -50, z], "left": 2, "right": 2, "height": 3})))
}

/// The laneway "d" along x from a portal at 0: to another with this fan, or else to a blind face.
fn drive(sim: &mut Sim, length: i32, fan: Option<Value>) {
    let (nodes, portal) = (nodes([0, 0], [length, 0]), [true, fan.is_some()]);
    let mut add = json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes, "portal": portal});
    if let Some(fan) = fan {
        add["fan"] = fan;
    }
    ask(sim, add);
}

fn duct(sim: &mut Sim, from: f64, to: f64, flow: f64) {
    let nodes = [[from, -47.5, 0.0], [to, -47.5, 0.0]];
    ask(
        sim,
        json!({"op": "add", "kind": "duct", "id": "t", "radius": 0.4, "nodes": nodes, "fan": {"flow": flow}}),
    );
}

fn release(sim: &mut Sim, x: f64, volume: f64) {
    ask(sim, json!({"op": "release", "at": [x, -49, 0], "volume": volume}));
}

fn wait(sim: &mut Sim, seconds: f64) {
    ask(sim, json!({"op": "tick", "count": (seconds * 60.0).round()}));
}

fn ppm_at(sim: &mut Sim, at: [f64; 3]) -> f64 {
    ask(sim, json!({"op": "gas", "at": at}))["ppm"].as_f64().unwrap()
}

fn ppm(sim: &mut Sim, x: f64) -> f64 {
    ppm_at(sim, [x, -49.0, 0.0])
}

fn total(sim: &mut Sim) -> f64 {
    ask(sim, json!({"op": "gas", "at": [0, 0, 0]}))["total"].as_f64().unwrap()
}

fn reentry(sim: &mut Sim) -> Option<f64> {
    ask(sim, json!({"op": "reentry"}))["seconds"].as_f64()
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance * expected.abs(), "{got} is not {expected}");
}

#[test]
fn a_puff_moves_with_the_air_and_spreads_as_taylor_says() {
    for speed in [0.5, 1.0, 6.0] {
        let mut sim = flat();
        drive(&mut sim, 160, Some(json!({"flow": AREA * speed})));
        release(&mut sim, 20.5, 1.0);
        wait(&mut sim, 60.0 / speed);
        let readings: Vec<_> = (0..160).map(|x| f64::from(x) + 0.5).map(|x| (x, ppm(&mut sim, x))).collect();
        let moment =
            |of: &dyn Fn(f64) -> f64| readings.iter().map(|&(x, ppm)| of(x) * ppm * AREA / 1e6).sum::<f64>();
        let dispersivity = 10.1 * 2.0 * AREA / PERIMETER * (0.0055_f64 / 1.2).sqrt();
        assert_near(moment(&|_| 1.0), 1.0, 1e-6);
        assert_near(moment(&|x| x), 80.5, 0.002);
        assert_near(moment(&|x| (x - 80.5).powi(2)), 2.0 * dispersivity * 60.0, 0.02);
    }
}

/// As NIST's FDS case `HVAC_mass_transport`.
#[test]
fn gas_takes_ten_seconds_through_ten_metres_of_duct() {
    let mut sim = flat();
    let fan = json!({"flow": std::f64::consts::PI * 0.16});
    ask(
        &mut sim,
        json!({"op": "add", "kind": "duct", "radius": 0.4, "nodes": [[0, 2, 0], [12, 2, 0]], "fan": fan}),
    );
    ask(&mut sim, json!({"op": "release", "at": [2, 2, 0], "volume": 0.001}));
    wait(&mut sim, 6.0);
    assert!(total(&mut sim) > 0.00098);
    wait(&mut sim, 4.0);
    assert_near(total(&mut sim), 0.0005, 0.2);
    wait(&mut sim, 7.0);
    assert!(total(&mut sim) < 0.00002);
}

#[test]
fn a_room_clears_as_if_it_were_well_mixed() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "fill", "from": [0, -50, -5], "to": [9, -43, 4], "block": "air"}));
    let add = |id, nodes, portal| json!({"op": "add", "kind": "laneway", "id": id, "nodes": nodes, "portal": portal});
    ask(&mut sim, add("in", nodes([-3, 0], [0, 0]), [true, false]));
    ask(&mut sim, add("out", nodes([10, 0], [13, 0]), [false, true]));
    ask(&mut sim, json!({"op": "update", "id": "in", "fan": {"flow": 10}}));
    release(&mut sim, 5.0, 1.0);
    assert_near(reentry(&mut sim).unwrap(), 800.0 / 10.0 * (1e6 / 800.0 / 30.0_f64).ln(), 0.15);
}

#[test]
fn reentry_is_when_the_gas_does_clear() {
    let mut sim = flat();
    drive(&mut sim, 60, Some(json!({"flow": 30})));
    assert_eq!(reentry(&mut sim), Some(0.0));
    release(&mut sim, 10.0, 1.0);
    ask(&mut sim, json!({"op": "tick", "count": 7}));
    let seconds = reentry(&mut sim).unwrap();
    wait(&mut sim, seconds - 0.05);
    assert!(sim.gas().peak().unwrap().0 >= 30.0);
    wait(&mut sim, 0.05);
    assert!(sim.gas().peak().unwrap().0 < 30.0);
    wait(&mut sim, 100.0);
    assert!(sim.gas().is_empty());
}

#[test]
fn a_blasted_heading_clears_only_with_a_duct_that_comes_near_the_face() {
    let mut sim = flat();
    drive(&mut sim, 60, None);
    ask(&mut sim, json!({"op": "fill", "from": [-20, -49, -1], "to": [-1, -1, 0], "block": "air"}));
    let rock = ask(&mut sim, json!({"op": "blast", "centre": [61, -48, 0], "radius": 2.5}))["debris"].clone();
    wait(&mut sim, 10.0);
    assert_near(total(&mut sim), 0.015 * rock.as_f64().unwrap(), 1e-9);
    assert_eq!(reentry(&mut sim), None);
    duct(&mut sim, -10.0, 30.0, 7.0);
    assert_eq!(reentry(&mut sim), None);
    ask(&mut sim, json!({"op": "undo"}));
    duct(&mut sim, -10.0, 54.0, 7.0);
    let seconds = reentry(&mut sim).unwrap();
    assert!((120.0..500.0).contains(&seconds), "{seconds}");
}

#[test]
fn gas_comes_round_again_through_a_duct_that_recirculates() {
    let mut sim = flat();
    drive(&mut sim, 100, None);
    duct(&mut sim, 30.0, 95.0, 14.0);
    release(&mut sim, 90.0, 1.0);
    wait(&mut sim, 40.0);
    let between = ppm(&mut sim, 90.0);
    wait(&mut sim, 30.0);
    assert!(ppm(&mut sim, 90.0) > 2.0 * between.max(100.0));
    assert_near(total(&mut sim), 1.0, 1e-9);
    assert_eq!(reentry(&mut sim), None);
}

#[test]
fn the_wind_clears_a_crater_and_a_closed_door_holds_gas_back() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "blast", "centre": [0, -1, 90], "radius": 3}));
    assert!(total(&mut sim) > 0.5);
    assert!(reentry(&mut sim).unwrap() < 120.0);
    ask(&mut sim, json!({"op": "undo"}));

    drive(&mut sim, 40, None);
    let door = json!([{"left": 1, "right": 2, "bottom": 0, "top": 2, "door": "closed"}]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "across": {"laneway": "d", "at": 2.5}, "openings": door}),
    );
    release(&mut sim, 3.0, 5.0);
    wait(&mut sim, 20.0);
    assert_eq!(ppm(&mut sim, 2.0), 0.0);
    assert_near(total(&mut sim), 5.0, 1e-9);
}

#[test]
fn gas_goes_with_a_moved_laneway_and_waits_in_the_rock_of_a_removed_one() {
    let mut sim = flat();
    drive(&mut sim, 60, None);
    release(&mut sim, 40.5, 1.0);
    let reading = ppm(&mut sim, 40.5);
    assert_near(reading, 1e6 / AREA, 1e-9);
    ask(&mut sim, json!({"op": "update", "id": "d", "nodes": nodes([0, 20], [60, 20])}));
    assert_near(ppm_at(&mut sim, [40.5, -49.0, 20.0]), reading, 1e-9);
    ask(&mut sim, json!({"op": "remove", "id": "d"}));
    assert_eq!((total(&mut sim), reentry(&mut sim)), (1.0, Some(0.0)));
    ask(&mut sim, json!({"op": "undo"}));
    assert_near(ppm_at(&mut sim, [40.5, -49.0, 20.0]), reading, 1e-9);
}

#[test]
fn undo_takes_back_only_its_own_gas_and_redo_lets_it_out_again() {
    let mut sim = flat();
    drive(&mut sim, 100, Some(json!({"flow": AREA})));
    release(&mut sim, 20.0, 1.0);
    let mut alone = flat();
    drive(&mut alone, 100, Some(json!({"flow": AREA})));
    release(&mut alone, 20.0, 1.0);
    release(&mut sim, 25.0, 2.0);
    wait(&mut sim, 10.0);
    wait(&mut alone, 10.0);
    ask(&mut sim, json!({"op": "undo"}));
    assert_eq!(ppm(&mut sim, 32.0), ppm(&mut alone, 32.0));
    ask(&mut sim, json!({"op": "redo"}));
    assert_near(total(&mut sim), 3.0, 1e-6);

    for number in 1..=40 {
        release(&mut sim, 50.0, f64::from(number));
    }
    for left in (0..40).rev() {
        ask(&mut sim, json!({"op": "undo"}));
        assert_near(total(&mut sim), 3.0 + f64::from(left * (left + 1) / 2), 1e-6);
    }
    ask(&mut sim, json!({"op": "undo"}));
    ask(&mut sim, json!({"op": "undo"}));
    assert!(sim.gas().is_empty());
}

#[test]
fn bad_releases_are_refused() {
    let mut sim = flat();
    for (command, code) in [
        (json!({"op": "release", "at": [0, -9, 0], "volume": 1}), ErrorCode::InvalidShape),
        (json!({"op": "release", "at": [0, 1e30, 0], "volume": 1}), ErrorCode::OutOfRange),
        (json!({"op": "release", "at": [0, 1, 0], "volume": -1}), ErrorCode::BadCommand),
        (json!({"op": "release", "at": [0, 1, 0], "volume": 1e300}), ErrorCode::TooLarge),
        (json!({"op": "gas", "at": [1e30, 0, 0]}), ErrorCode::OutOfRange),
        (json!({"op": "reentry", "below": 0}), ErrorCode::BadCommand),
    ] {
        assert_eq!(attempt(&mut sim, &command).unwrap_err().code(), code, "{command}");
    }
    ask(&mut sim, json!({"op": "release", "at": [0, 1, 0], "volume": 1}));
    assert_eq!(total(&mut sim), 0.0);
}

#[test]
fn a_live_sim_follows_in_the_background() {
    let mut sim = flat();
    drive(&mut sim, 60, Some(json!({"flow": AREA})));
    sim.go_live();
    release(&mut sim, 20.5, 1.0);
    sim.tick();
    assert_eq!((sim.gas().total(), sim.gas().peak()), (1.0, None));
    let start = Instant::now();
    while sim.is_solving_airflow() {
        assert!(start.elapsed() < Duration::from_secs(60));
        sim.poll();
        std::thread::sleep(Duration::from_millis(1));
    }
    (0..600).for_each(|_| sim.tick());
    assert!((sim.gas().peak().unwrap().1.x - 30.5).abs() <= 1.0);
}

/// A closed mine: a heading with a duct that drives its air round, and a room dug beside it.
fn closed_mine(sim: &mut Sim) {
    ask(sim, json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes([0, 0], [30, 0])}));
    ask(sim, json!({"op": "fill", "from": [10, -50, 2], "to": [16, -48, 7], "block": "air"}));
    let nodes = [[2.0, -47.5, 0.0], [28.0, -47.5, 0.0]];
    let fan = json!({"pressure": 300});
    ask(
        sim,
        json!({"op": "add", "kind": "duct", "id": "t", "radius": 0.4, "nodes": nodes, "fan": fan, "leakage": 300}),
    );
    release(sim, 12.0, 1.0);
    ask(sim, json!({"op": "release", "at": [13, -49, 6], "volume": 0.5}));
}

fn disturbance() -> impl Strategy<Value = Value> {
    let block = prop::sample::select(vec!["air", "air", "stone", "gravel", "water"]);
    let fill = (0..30, -4..8, 0..6, block).prop_map(|(x, z, size, block)| {
        json!({"op": "fill", "from": [x, -50, z], "to": [x + size, -50 + size, z + size], "block": block})
    });
    let moved =
        (-6..6, 20..40).prop_map(|(z, x)| json!({"op": "update", "id": "d", "nodes": nodes([0, 0], [x, z])}));
    let wall =
        (1..19).prop_map(|at| json!({"op": "add", "kind": "wall", "across": {"laneway": "d", "at": at}}));
    prop_oneof![4 => fill, 2 => moved, 1 => wall, 1 => Just(json!({"op": "remove", "id": "d"}))]
}

fn readings(sim: &mut Sim) -> Vec<f64> {
    let points = (0..10).flat_map(|x| [0.5, 4.5].map(|z| [f64::from(x) * 3.0 + 0.3, -48.5, z]));
    points.map(|at| ppm_at(sim, at)).collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn gas_is_conserved_across_edits_saves_undo_and_failed_batches(
        steps in prop::collection::vec((disturbance(), 0..4), 4..7),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.adit");
        let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
        closed_mine(&mut sim);
        for (edit, then) in steps {
            let is_done = attempt(&mut sim, &edit).is_ok();
            wait(&mut sim, 0.6);
            match then {
                0 if is_done => drop(ask(&mut sim, json!({"op": "undo"}))),
                1 => {
                    drop(sim);
                    sim = Sim::open(&path).unwrap();
                }
                2 => {
                    let before = readings(&mut sim);
                    let blast = json!({"op": "blast", "centre": [9, -49, 3], "radius": 2});
                    let commands = json!([blast, {"op": "tick", "count": 20}, {"op": "remove", "id": "none"}]);
                    let batch = json!({"op": "batch", "commands": commands});
                    prop_assert!(attempt(&mut sim, &batch).is_err());
                    prop_assert_eq!(readings(&mut sim), before);
                }
                _ => {}
            }
            assert_near(total(&mut sim), 1.5, 1e-8);
        }
    }
}

#[test]
fn a_reopened_world_goes_on_as_if_it_had_stayed_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.adit");
    let (mut saved, mut open) = (Sim::create(&path, Terrain::flat(0)).unwrap(), flat());
    for sim in [&mut saved, &mut open] {
        closed_mine(sim);
        wait(sim, 2.1);
    }
    drop(saved);
    let mut saved = Sim::open(&path).unwrap();
    wait(&mut saved, 2.9);
    wait(&mut open, 2.9);
    for (got, expected) in readings(&mut saved).into_iter().zip(readings(&mut open)) {
        assert!((got - expected).abs() <= 1e-5 * expected + 1e-6, "{got} is not {expected}");
    }
}

/// The total that a sim has after `script`, and what its file and a copy of it open with.
fn totals_across_reopening(script: impl Fn(&mut Sim)) -> [f64; 3] {
    let folder = tempfile::tempdir().unwrap();
    let [closed, open, copy] =
        ["closed", "open", "copy"].map(|name| folder.path().join(name).with_extension("adit"));
    script(&mut Sim::create(&closed, Terrain::flat(0)).unwrap());
    let mut open = Sim::create(open, Terrain::flat(0)).unwrap();
    script(&mut open);
    open.save_copy(&copy).unwrap();
    [open, Sim::open(closed).unwrap(), Sim::open(copy).unwrap()].map(|mut sim| total(&mut sim))
}

/// Gas in a room with a lid of sand that rests on planks.
fn room_under_sand(sim: &mut Sim) {
    for (y, block) in [([-5, -3], "air"), ([-2, -2], "planks"), ([-1, -1], "sand")] {
        ask(sim, json!({"op": "fill", "from": [0, y[0], 0], "to": [29, y[1], 29], "block": block}));
    }
    ask(sim, json!({"op": "release", "at": [14, -4, 14], "volume": 1}));
}

#[test]
fn opening_lets_out_no_gas_that_has_yet_to_follow_falling_rock() {
    let totals = totals_across_reopening(|sim| {
        room_under_sand(sim);
        ask(sim, json!({"op": "fill", "from": [0, -2, 0], "to": [29, -2, 29], "block": "air"}));
        wait(sim, 0.9);
    });
    for total in totals {
        assert_near(total, 1.0, 1e-9);
    }
}

#[test]
fn gas_that_the_last_edit_let_out_is_not_in_the_file() {
    let totals = totals_across_reopening(|sim| {
        room_under_sand(sim);
        assert_near(total(sim), 1.0, 1e-9);
        ask(sim, json!({"op": "fill", "from": [0, -2, 0], "to": [29, -1, 29], "block": "air"}));
    });
    assert_eq!(totals, [0.0; 3]);
}

#[test]
fn the_readings_are_the_same_on_any_number_of_threads() {
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut sim = flat();
            closed_mine(&mut sim);
            ask(&mut sim, json!({"op": "blast", "centre": [31, -48, 0], "radius": 2.5}));
            wait(&mut sim, 4.0);
            (readings(&mut sim), total(&mut sim), sim.hash().unwrap())
        })
    };
    let alone = run(1);
    assert!(alone.0.iter().any(|&ppm| ppm > 100.0));
    assert_eq!(alone, run(2));
}
