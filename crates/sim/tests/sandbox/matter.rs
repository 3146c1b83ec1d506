//! No rock and no poured water is lost or made by undo, or by moving and removing laneways.

use std::collections::BTreeMap;

use adit_sim::command::{Redo, Tick, Undo};
use adit_sim::{Body, Sim};
use adit_world::blocks::{self, AIR, BRICK, SAND, SEA, STONE, WATER};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{BlockId, CellBox, Region, Terrain, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, attempt, flat, seeded, undo_everything};

fn cuboid(from: [i32; 3], to: [i32; 3]) -> Region {
    Region::cuboid(CellBox::new(from.into(), to.into())).unwrap()
}

/// Flat ground with a lake, a bed of sand, a dry gallery and perhaps an arm of the sea, all at rest.
fn landscape(has_sea: bool) -> Sim {
    let mut world = World::new(Terrain::flat(0));
    for (from, to, block) in [
        ([-14, -6, -14], [-4, -1, -4], WATER),
        ([2, -12, -14], [14, -3, -2], SAND),
        ([-12, -16, 2], [12, -14, 4], AIR),
        ([-14, -9, 8], [-2, -1, 14], if has_sea { SEA } else { STONE }),
    ] {
        world.fill(&cuboid(from, to), block).unwrap();
    }
    let mut sim = Sim::new(world);
    assert_eq!(tick(&mut sim, 1), 0);
    sim
}

fn tick(sim: &mut Sim, count: u64) -> u64 {
    sim.apply(Tick::new(count)).unwrap();
    sim.active()
}

/// The solid blocks of each kind, and the eighths of poured water.
fn matter(sim: &Sim) -> (BTreeMap<BlockId, u64>, u64) {
    let mut counts = sim.world().count(&cuboid([-128, -64, -128], [127, 31, 127])).unwrap();
    let eighths = counts.iter().map(|(id, cells)| u64::from(blocks::water_level(*id)) * cells).sum();
    counts.retain(|id, _| sim.world().registry().block(*id).is_solid());
    for body in &mut sim.entities().query::<&Body>() {
        *counts.entry(body.block()).or_default() += 1;
    }
    (counts, eighths)
}

fn nodes(from: [i32; 3], to: [i32; 3]) -> Value {
    json!([from, to].map(|at| json!({"at": at, "left": 2, "right": 2, "height": 3})))
}

fn add_laneway(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) {
    ask(sim, json!({"op": "add", "kind": "laneway", "id": "a", "nodes": nodes(from, to)}));
}

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    ask(sim, json!({"op": "fill", "from": from, "to": to, "block": block}));
}

fn water_in(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> Value {
    ask(sim, json!({"op": "count", "from": from, "to": to}))["water"].take()
}

fn cell() -> impl Strategy<Value = [i32; 3]> {
    [-14..14, -16..2, -14..14]
}

fn passing_time() -> impl Strategy<Value = Value> {
    prop_oneof![1..5, 1..150].prop_map(|count| json!({"op": "tick", "count": count}))
}

fn laneway_command() -> impl Strategy<Value = Value> {
    (0..5, 0..2, cell(), cell()).prop_map(|(kind, number, a, b)| {
        let id = format!("laneway {number}");
        match kind {
            0 | 1 => json!({"op": "add", "kind": "laneway", "id": id, "nodes": nodes(a, b)}),
            2 | 3 => json!({"op": "update", "id": id, "nodes": nodes(a, b)}),
            _ => json!({"op": "remove", "id": id}),
        }
    })
}

fn block_command() -> impl Strategy<Value = Value> {
    let block = prop::sample::select(&["air", "air", "brick", "sand", "water", "sea", "red_flower"][..]);
    (0..9, cell(), [0..6, 0..6, 0..6], cell(), block).prop_map(|(kind, at, size, other, block)| {
        let to = (IVec3::from(at) + IVec3::from(size)).to_array();
        let radius = 1 + size[0] / 2;
        match kind {
            0 => json!({"op": "set", "at": at, "block": block}),
            1 | 2 => json!({"op": "fill", "from": at, "to": to, "block": block}),
            3 => json!({"op": "sphere", "centre": at, "radius": radius, "block": block}),
            4 => json!({"op": "cylinder", "centre": at, "radius": 1, "height": 12, "block": block}),
            5 => json!({"op": "flatten", "from": at, "to": to, "ground_height": 2}),
            6 => json!({"op": "blast", "centre": at, "radius": radius}),
            7 => match size[1] {
                0 | 1 => json!({"op": "add", "kind": "wall", "id": "wall", "origin": at, "length": 12, "height": 8}),
                2 => json!({"op": "add", "kind": "duct", "id": "duct", "nodes": [at, other], "radius": 0.6}),
                3 => json!({"op": "update", "id": "wall", "origin": at}),
                4 => json!({"op": "remove", "id": "wall"}),
                _ => json!({"op": "remove", "id": "duct"}),
            },
            _ => json!({"op": "batch", "commands": [
                {"op": "copy", "from": at, "to": to},
                {"op": "paste", "at": other},
                {"op": "tick", "count": 30},
                {"op": "set", "at": at, "block": block},
            ]}),
        }
    })
}

fn any_command() -> impl Strategy<Value = Value> {
    prop_oneof![
        5 => block_command(),
        5 => laneway_command(),
        6 => passing_time(),
        2 => Just(json!({"op": "undo"})),
        1 => Just(json!({"op": "redo"})),
    ]
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn undoing_everything_restores_every_cell(commands in prop::collection::vec(any_command(), 30)) {
        let mut sim = landscape(true);
        let start = (sim.hash(), matter(&sim));
        for command in &commands {
            let _ = attempt(&mut sim, command);
        }
        undo_everything(&mut sim, 7);
        prop_assert_eq!(tick(&mut sim, 20), 0);
        prop_assert_eq!((sim.hash(), matter(&sim)), start);
    }

    #[test]
    fn laneways_that_come_and_go_leave_all_matter(
        commands in prop::collection::vec(prop_oneof![laneway_command(), passing_time()], 20),
    ) {
        let mut sim = landscape(false);
        let start = matter(&sim);
        let removals = [0, 1].map(|number| json!({"op": "remove", "id": format!("laneway {number}")}));
        for command in commands.iter().chain(&removals) {
            let _ = attempt(&mut sim, command);
        }
        prop_assert_eq!(&matter(&sim), &start);
        tick(&mut sim, 200);
        prop_assert_eq!(matter(&sim), start);
    }
}

fn flooded_laneway() -> Sim {
    let mut sim = flat();
    fill(&mut sim, [-20, -12, -10], [-1, -1, 10], "sea");
    add_laneway(&mut sim, [0, -10, 0], [100, -10, 0]);
    sim
}

#[test]
fn the_seas_water_goes_with_its_laneway() {
    let mut dry = flat();
    fill(&mut dry, [-20, -12, -10], [-1, -1, 10], "sea");
    let commands = [
        json!({"op": "undo"}),
        json!({"op": "remove", "id": "a"}),
        json!({"op": "update", "id": "a", "nodes": nodes([0, -40, 0], [100, -40, 0])}),
    ];
    for (command, ticks) in commands.iter().flat_map(|command| [(command, 60), (command, 1200)]) {
        let mut sim = flooded_laneway();
        tick(&mut sim, ticks);
        assert!(matter(&sim).1 > 0);
        ask(&mut sim, command.clone());
        assert_eq!(tick(&mut sim, 20), 0);
        assert_eq!(sim.world().content_hash(), dry.world().content_hash(), "{command} after {ticks}");
    }
}

#[test]
fn a_flooded_branch_does_not_spill_its_water_on_the_land() {
    let mut sim = flooded_laneway();
    fill(&mut sim, [80, -10, 0], [80, -1, 0], "air");
    let branch = nodes([85, -10, 0], [85, -10, 30]);
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "b", "nodes": branch}));
    assert_eq!(tick(&mut sim, 1500), 0);
    ask(&mut sim, json!({"op": "remove", "id": "b"}));
    assert_eq!(water_in(&mut sim, [-50, 0, -50], [150, 9, 50]), 0.0);
}

#[test]
fn a_moved_laneway_takes_its_water_and_sand_along_and_leaves_what_was_built() {
    let mut sim = flat();
    add_laneway(&mut sim, [0, -20, 0], [40, -20, 0]);
    fill(&mut sim, [0, -20, -2], [9, -19, 1], "water");
    fill(&mut sim, [20, -18, 0], [22, -18, 0], "sand");
    fill(&mut sim, [30, -20, 0], [30, -20, 0], "brick");
    assert_eq!(tick(&mut sim, 600), 0);
    let before = sim.hash();
    ask(&mut sim, json!({"op": "update", "id": "a", "nodes": nodes([0, -20, 30], [40, -20, 30])}));
    assert_eq!(tick(&mut sim, 600), 0);
    let left = sim.world().count(&cuboid([0, -20, -2], [39, -17, 1])).unwrap();
    assert_eq!(left, BTreeMap::from([(STONE, 639), (BRICK, 1)]));
    let moved = ask(&mut sim, json!({"op": "count", "from": [0, -20, 28], "to": [39, -17, 31]}));
    assert_eq!((&moved["water"], &moved["blocks"]["sand"]), (&json!(80.0), &json!(3)));
    sim.apply(Undo::new()).unwrap();
    assert_eq!((tick(&mut sim, 5), sim.hash()), (0, before));
}

#[test]
fn what_lay_in_a_laneway_is_pushed_aside_after_reopening_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    fill(&mut sim, [0, -22, -5], [40, -10, 5], "sand");
    let start = matter(&sim);
    add_laneway(&mut sim, [0, -20, 0], [40, -20, 0]);
    assert_eq!(tick(&mut sim, 300), 0);
    drop(sim);
    let mut sim = Sim::open(&path).unwrap();
    ask(&mut sim, json!({"op": "remove", "id": "a"}));
    assert_eq!((tick(&mut sim, 300), matter(&sim)), (0, start));
    assert_eq!(sim.world().count(&cuboid([0, -22, -5], [40, -10, 5])).unwrap()[&SAND], 5863);
}

#[test]
fn undo_takes_back_a_pour_wherever_it_has_run_and_redo_pours_it_again() {
    let mut sim = flat();
    fill(&mut sim, [0, -2, 0], [19, -1, 3], "air");
    fill(&mut sim, [0, 0, 0], [3, 2, 3], "water");
    for ticks in [600, 9, 0] {
        tick(&mut sim, ticks);
        sim.apply(Undo::new()).unwrap();
        assert_eq!((matter(&sim).1, tick(&mut sim, 20), matter(&sim).1), (0, 0, 0));
        sim.apply(Redo::new()).unwrap();
        assert_eq!(matter(&sim).1, 48 * 8);
    }
}

#[test]
fn undo_brings_back_a_lake_that_was_bailed_or_drained_into_the_sea() {
    for (from, to) in [([0, 0, 0], [0, 0, 4]), ([5, 0, 2], [5, 0, 2])] {
        let mut sim = flat();
        fill(&mut sim, [-1, 0, -1], [5, 3, 5], "brick");
        fill(&mut sim, [0, 0, 0], [4, 3, 4], "water");
        fill(&mut sim, [6, -3, -5], [12, -1, 9], "sea");
        assert_eq!(tick(&mut sim, 5), 0);
        let before = (sim.hash(), matter(&sim));
        fill(&mut sim, from, to, "air");
        tick(&mut sim, 600);
        assert!(matter(&sim).1 < before.1.1);
        sim.apply(Undo::new()).unwrap();
        assert_eq!((sim.hash(), matter(&sim)), before);
    }
}

#[test]
fn undo_leaves_water_that_its_command_never_reached() {
    let mut sim = flat();
    fill(&mut sim, [0, -2, 0], [19, -1, 3], "air");
    fill(&mut sim, [0, -2, 0], [3, -1, 3], "water");
    fill(&mut sim, [10, -2, 9], [10, -2, 9], "brick");
    assert_eq!(tick(&mut sim, 600), 0);
    let far_end = water_in(&mut sim, [10, -2, 0], [19, -1, 3]);
    sim.apply(Undo::new()).unwrap();
    assert_ne!(far_end, 0.0);
    assert_eq!(water_in(&mut sim, [10, -2, 0], [19, -1, 3]), far_end);
}

#[test]
fn the_sea_stops_in_open_space_that_is_far_from_all_work_and_floods_a_mine_to_its_end() {
    // An endless hollow below sea level, as caves are.
    let mut sim = Sim::new(World::new(Terrain::flat(-1)));
    fill(&mut sim, [5, -1, 5], [5, -1, 5], "sea");
    fill(&mut sim, [6, -9, 5], [6, -2, 5], "air");
    fill(&mut sim, [6, -9, 5], [40, -9, 5], "air");
    assert_eq!(tick(&mut sim, 4000), 0);
    let level = |sim: &Sim, cell| blocks::water_level(sim.world().get(cell).unwrap());
    let reached = [-97, -96, 159, 160].map(|x| level(&sim, ivec3(x, -1, 5)));
    assert_eq!((reached, level(&sim, ivec3(40, -9, 5))), ([0, 8, 8, 0], 8));

    fill(&mut sim, [41, -9, 5], [400, -9, 5], "air");
    fill(&mut sim, [0, -1, 0], [9, -1, 9], "stone");
    fill(&mut sim, [6, -2, 5], [6, -2, 5], "sea");
    tick(&mut sim, 3000);
    assert_eq!(level(&sim, ivec3(400, -9, 5)), 8);
}
