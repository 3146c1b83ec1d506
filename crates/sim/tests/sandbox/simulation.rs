//! Falling rock, water and light through commands, saves and the live mode.

use std::path::Path;

use adit_sim::command::{Blast, Fill, Redo, Set, Tick, Undo};
use adit_sim::glam::{DVec3, IVec3, ivec3};
use adit_sim::{Body, ErrorCode, Event, Sim};
use adit_world::blocks::{AIR, SAND, STONE};
use adit_world::{Record, RecordChanges, Terrain, World, WorldFile};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::live::poll_until;
use crate::{ask, attempt, flat, seeded};

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    sim.apply(Fill::new(from.into(), to.into(), block)).unwrap();
}

fn count(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> Value {
    ask(sim, json!({"op": "count", "from": from, "to": to}))
}

/// Says how much is still active.
fn tick(sim: &mut Sim, ticks: u64) -> u64 {
    sim.apply(Tick::new(ticks)).unwrap();
    sim.active()
}

fn bodies(sim: &Sim) -> usize {
    sim.entities().query::<&Body>().iter().len()
}

fn reopen(sim: Sim, path: &Path) -> Sim {
    drop(sim);
    let mut sim = Sim::open(path).unwrap();
    assert_eq!(sim.take_events(), []);
    sim
}

fn records(path: &Path) -> Vec<Record> {
    let records =
        WorldFile::open_read_only(path).unwrap().0.records().unwrap().into_iter().map(Result::unwrap);
    records.filter(|record| ["wake", "bodies"].contains(&record.kind.as_str())).collect()
}

/// Sand about to fall, a blast in a sealed chamber, and a U-tube with water in one arm.
fn set_moving(sim: &mut Sim) {
    fill(sim, [40, 100, 0], [40, 104, 0], "sand");
    fill(sim, [-8, -32, -8], [7, -22, 7], "air");
    fill(sim, [-3, -30, -3], [2, -25, 2], "stone");
    assert_eq!(ask(sim, json!({"op": "blast", "centre": [0, -25, 0], "radius": 2}))["debris"], 28);
    fill(sim, [30, -10, 0], [34, -10, 0], "air");
    fill(sim, [34, -10, 0], [34, -1, 0], "air");
    fill(sim, [30, -10, 0], [30, -2, 0], "water");
}

#[test]
fn bodies_and_flow_go_on_after_a_save_at_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    for ticks_between_saves in [1, 13, 60] {
        let path = folder.path().join(format!("{ticks_between_saves}.adit"));
        let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
        set_moving(&mut sim);
        for _ in 0..6 {
            sim = reopen(sim, &path);
            tick(&mut sim, ticks_between_saves);
        }
        assert_eq!(tick(&mut sim, 600), 0);
        assert_eq!(count(&mut sim, [40, 0, 0], [40, 4, 0])["blocks"], json!({"sand": 5}));
        assert_eq!(
            count(&mut sim, [-8, -32, -8], [7, -22, 7])["blocks"],
            json!({"gravel": 28, "stone": 188})
        );
        assert_eq!(count(&mut sim, [30, -10, 0], [34, -1, 0])["water"], 9.0);
        assert_eq!(count(&mut sim, [34, -9, 0], [34, -1, 0])["water"], 2.0);
        assert_eq!((reopen(sim, &path).active(), records(&path)), (0, vec![]));
    }
}

#[test]
fn a_save_does_not_change_where_debris_lands() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sims = [flat(), Sim::create(&path, Terrain::flat(0)).unwrap()];
    for sim in &mut sims {
        sim.apply(Blast::new(DVec3::ZERO, 14.0)).unwrap();
        sim.apply(Blast::new(DVec3::X * 20.0, 3.0)).unwrap();
        tick(sim, 40);
    }
    let [unsaved, saved] = sims;
    let [unsaved, saved] = [unsaved, reopen(saved, &path)].map(|mut sim| (tick(&mut sim, 900), sim.hash()));
    assert_eq!((unsaved.0, &unsaved), (0, &saved));
}

#[test]
fn undone_bodies_leave_the_file_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    let untouched = sim.hash();
    sim.apply(Blast::new(DVec3::ZERO, 4.0)).unwrap();
    tick(&mut sim, 30);
    sim.apply(Undo::new()).unwrap();
    let mut sim = reopen(sim, &path);
    assert_eq!((tick(&mut sim, 1), sim.hash()), (0, untouched));
}

#[test]
fn a_stroke_with_ticks_in_it_is_undone_whole() {
    let mut sim = flat();
    let untouched = sim.hash();
    sim.begin_step();
    fill(&mut sim, [0, 3, 0], [1, 4, 0], "sand");
    tick(&mut sim, 100);
    fill(&mut sim, [0, -3, 0], [0, 0, 0], "air");
    tick(&mut sim, 10);
    sim.end_step();
    for _ in 0..2 {
        sim.apply(Undo::new()).unwrap();
        assert_eq!((tick(&mut sim, 1), sim.hash()), (0, untouched.clone()));
        sim.apply(Redo::new()).unwrap();
        tick(&mut sim, 100);
    }
}

#[test]
fn a_failed_batch_takes_its_bodies_back() {
    let mut sim = flat();
    let commands = json!([
        {"op": "blast", "centre": [0, 0, 0], "radius": 3},
        {"op": "tick", "count": 20},
        {"op": "set", "at": [0, 0, 0], "block": "no such block"},
    ]);
    let untouched = sim.hash();
    let error = attempt(&mut sim, &json!({"op": "batch", "commands": commands})).unwrap_err();
    assert_eq!((error.code(), bodies(&sim), sim.hash()), (ErrorCode::UnknownBlock, 0, untouched));
}

#[test]
fn a_blast_that_makes_no_sense_is_refused_by_name() {
    let mut sim = flat();
    for (centre, radius, code) in [
        ([0.0, 0.0, 0.0], -1.0, ErrorCode::InvalidShape),
        ([0.0, 0.0, 0.0], 65.0, ErrorCode::TooLarge),
        ([0.0, 0.0, 0.0], 1e300, ErrorCode::TooLarge),
        ([0.0, 9000.0, 0.0], 2.0, ErrorCode::OutOfRange),
    ] {
        let error =
            attempt(&mut sim, &json!({"op": "blast", "centre": centre, "radius": radius})).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
    }
    assert!(!sim.can_undo());
}

#[test]
fn one_tick_shows_that_a_large_edit_moves_nothing() {
    let mut sim = Sim::new(World::new(Terrain::natural(1)));
    fill(&mut sim, [-100, -30, -100], [100, 200, 100], "brick");
    assert_eq!(tick(&mut sim, 1), 0);
}

#[test]
fn what_was_left_hanging_in_a_world_falls_in_its_sim() {
    let mut world = World::new(Terrain::flat(0));
    world.set(ivec3(0, 5, 0), SAND).unwrap();
    let mut sim = Sim::new(world);
    assert_eq!((tick(&mut sim, 60), sim.world().get(IVec3::ZERO)), (0, Ok(SAND)));
}

#[test]
fn lamp_light_is_there_after_opening_and_leaves_with_undo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    fill(&mut sim, [24, -20, 0], [50, -20, 0], "air");
    fill(&mut sim, [28, -20, 0], [28, -20, 0], "lamp");
    let mut sim = reopen(sim, &path);
    let light = |sim: &mut Sim| ask(sim, json!({"op": "light", "at": [34, -20, 0]}));
    assert_eq!(light(&mut sim), json!({"sky": 0, "lamp": 9}));
    fill(&mut sim, [35, -20, 0], [35, -20, 0], "lamp");
    assert_eq!(light(&mut sim)["lamp"], 14);
    sim.apply(Undo::new()).unwrap();
    assert_eq!(light(&mut sim)["lamp"], 9);
}

#[test]
fn the_sea_floods_a_laneway_to_its_end() {
    let mut sim = flat();
    fill(&mut sim, [-10, -15, -5], [-1, -1, 5], "sea");
    let node = |x| json!({"at": [x, -20, 0], "left": 2, "right": 2, "height": 3});
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "nodes": [node(-3), node(100)]}));
    assert_eq!(tick(&mut sim, 1), 0);
    let (from, to) = ([0, -22, -4], [102, -14, 4]);
    let room = 103 * 9 * 9 - count(&mut sim, from, to)["filled"].as_u64().unwrap();
    fill(&mut sim, [-3, -18, -1], [-1, -16, 1], "air");
    assert_eq!(tick(&mut sim, 1500), 0);
    assert!(room > 1200);
    assert_eq!(count(&mut sim, from, to)["water"], room as f64);
}

#[test]
fn sand_falls_into_a_new_laneway_and_undo_puts_it_back() {
    let mut sim = flat();
    fill(&mut sim, [5, -17, -1], [6, -10, 0], "sand");
    let before = (tick(&mut sim, 1), sim.hash());
    let node = |x| json!({"at": [x, -20, 0], "left": 2, "right": 2, "height": 3});
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "nodes": [node(0), node(20)]}));
    assert_eq!(tick(&mut sim, 200), 0);
    assert_eq!(sim.world().get(ivec3(5, -20, 0)), Ok(SAND));
    sim.apply(Undo::new()).unwrap();
    assert_eq!((tick(&mut sim, 1), sim.hash()), before);
}

#[test]
fn a_wall_keeps_debris_on_its_side() {
    let gravel_beyond = |has_wall: bool| {
        let mut sim = flat();
        if has_wall {
            let origin = [-60, 0, 7];
            ask(
                &mut sim,
                json!({"op": "add", "kind": "wall", "origin": origin, "length": 120, "height": 40, "thickness": 0.2}),
            );
        }
        sim.apply(Blast::new(DVec3::ZERO, 6.0)).unwrap();
        assert_eq!(tick(&mut sim, 600), 0);
        count(&mut sim, [-60, 0, 7], [60, 20, 60])["filled"].as_u64().unwrap()
    };
    assert!(gravel_beyond(false) > 20);
    assert_eq!(gravel_beyond(true), 0);
}

#[test]
fn a_drag_through_sand_is_undone_whole() {
    let mut sim = flat();
    fill(&mut sim, [5, -17, 6], [6, -10, 7], "sand");
    let nodes = |z| [0, 20].map(|x| json!({"at": [x, -20, z], "left": 2, "right": 2, "height": 3}));
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "a", "nodes": nodes(0)}));
    let before = (tick(&mut sim, 1), sim.hash());
    sim.begin_step();
    for z in 1..=12 {
        ask(&mut sim, json!({"op": "update", "id": "a", "nodes": nodes(z)}));
        tick(&mut sim, 15);
    }
    sim.end_step();
    assert_eq!(sim.world().get(ivec3(5, -10, 6)), Ok(AIR));
    sim.apply(Undo::new()).unwrap();
    assert_eq!((tick(&mut sim, 1), sim.hash()), before);
}

#[test]
fn the_game_loads_what_falls_near_the_player_and_far_off() {
    let mut sim = flat();
    sim.go_live();
    let [near, far] = [ivec3(10, 80, 10), ivec3(1000, 80, 10)];
    for cell in [near, far] {
        sim.submit(Set::new(cell, "sand"));
    }
    let lands =
        |cell: IVec3| move |sim: &mut Sim| (sim.tick(), sim.world().get(cell.with_y(0))).1 == Ok(SAND);
    poll_until(&mut sim, lands(near));
    poll_until(&mut sim, lands(far));
}

#[test]
fn a_large_blast_and_its_undo_are_prepared_in_the_background() {
    let mut sim = flat();
    sim.go_live();
    let top = ivec3(0, -1, 0);
    sim.submit(Blast::new(DVec3::Y * 48.0, 50.0));
    assert!(sim.is_busy() && bodies(&sim) == 0);
    poll_until(&mut sim, |sim| !sim.is_busy());
    assert!(bodies(&sim) > 0 && sim.world().get(top) == Ok(AIR));

    sim.apply(Fill::new(IVec3::ZERO, IVec3::splat(127), STONE)).unwrap();
    sim.submit(Undo::new());
    assert!(sim.is_busy());
    sim.apply(Undo::new()).unwrap();
    assert_eq!((bodies(&sim), sim.hash()), (0, flat().hash()));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_malformed_record_is_reported_or_harmless(
        which in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        byte in prop::option::of(any::<u8>()),
        version in prop_oneof![9 => Just(1), 1 => Just(2)],
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w.adit");
        let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
        fill(&mut sim, [0, 9, 0], [0, 9, 0], "sand");
        tick(&mut sim, 1);
        sim.apply(Blast::new(DVec3::new(0.5, -0.5, 0.5), 0.6)).unwrap();
        fill(&mut sim, [9, 9, 9], [9, 9, 9], "water");
        drop(sim);

        let mut record = which.get(&records(&path)).clone();
        let place = place.index(record.bytes.len());
        match byte {
            Some(byte) => record.bytes[place] = byte,
            None => record.bytes.truncate(place),
        }
        record.version = version;
        let (mut file, world) = WorldFile::open(&path).unwrap();
        let mut changes = RecordChanges::default();
        changes.put(record.clone());
        file.commit(&world, &changes).unwrap();
        drop((file, world));

        let mut sim = Sim::open(&path).unwrap();
        let is_reported = matches!(sim.take_events()[..], [Event::Damaged(_)]);
        prop_assert!(is_reported || (version == 1 && (byte.is_some() || record.kind == "bodies")));
        tick(&mut sim, 60);
    }
}
