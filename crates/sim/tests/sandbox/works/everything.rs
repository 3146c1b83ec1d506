//! All commands that change a world, mixed: time conserves matter, a file holds it all, and undo restores it.

use adit_sim::{Command, Sim};
use adit_world::glam::IVec3;
use adit_world::{CellBox, Terrain};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::conservation::{build_works, matter, step};
use super::{fill, laneway_nodes, tick};
use crate::{ask, seeded, undo_everything};

const DOOR: [i32; 3] = [5, -4, 10];

const BLOCKS: &[&str] = &[
    "air",
    "air",
    "water",
    "water",
    "sand",
    "gold_ore",
    "red_flower",
    "fence",
    "ladder",
    "torch",
    "stone_slab",
    "brick_stairs[facing=east]",
    "planks_carpet",
    "mine:own",
    "mine:own_slab",
];

/// The works, with a door between their ponds and a laneway with a rail, a duct and a cart under them.
fn build_mine(sim: &mut Sim) {
    build_works(sim);
    fill(sim, DOOR, DOOR, "door[facing=east]");
    let route = json!([{"laneway": "d"}]);
    let structures = json!([
        {"id": "d", "kind": "laneway", "nodes": laneway_nodes(&[[1, -7, 4], [13, -7, 4]])},
        {"id": "under", "kind": "rail", "route": route},
        {"id": "duct", "kind": "duct", "radius": 0.3, "route": route},
    ]);
    ask(sim, json!({"op": "add", "structures": structures}));
    ask(sim, json!({"op": "cart", "id": "c", "rail": "under", "drive": "haul"}));
    ask(sim, json!({"op": "define_block", "name": "mine:own", "color": "#40ff80"}));
}

fn cell() -> impl Strategy<Value = [i32; 3]> {
    [-2..15, -8..2, -3..14]
}

/// A command with the fields `from` and `to`: a small box, or one round the whole mine.
fn on_a_box(command: impl Strategy<Value = Value>, may_be_whole: bool) -> impl Strategy<Value = Value> {
    (command, cell(), [0..6, 0..4, 0..6], any::<bool>()).prop_map(move |(mut command, at, size, is_whole)| {
        let small = [at, (IVec3::from(at) + IVec3::from(size)).to_array()];
        let [from, to] = if is_whole && may_be_whole { [[-1, -8, -4], [17, 4, 14]] } else { small };
        command["from"] = json!(from);
        command["to"] = json!(to);
        command
    })
}

fn block_command() -> impl Strategy<Value = Value> {
    let boxed = (0..6, select(BLOCKS)).prop_map(|(kind, block)| match kind {
        0 => json!({"op": "walls", "block": block}),
        1 => json!({"op": "hollow"}),
        2 => json!({"op": "flatten", "ground_height": 2}),
        _ => json!({"op": "fill", "block": block}),
    });
    let round = (0..13, cell(), 1..5_i32, select(BLOCKS)).prop_map(|(kind, at, size, block)| match kind {
        0 => json!({"op": "set", "at": at, "block": block}),
        1 => json!({"op": "sphere", "centre": at, "radius": size, "block": block}),
        2 => json!({"op": "cylinder", "centre": at, "radius": 1, "height": 6, "block": block}),
        3 => json!({"op": "raise", "centre": at, "radius": 5, "height": size}),
        4 => json!({"op": "lower", "centre": at, "radius": 5, "depth": size}),
        5 => json!({"op": "smooth", "centre": at, "radius": 5}),
        6 => json!({"op": "naturalize", "centre": at, "radius": 5}),
        7 => json!({"op": "plant", "centre": at, "radius": size}),
        8 => json!({"op": "flood", "at": [8, -size - 1, 10]}),
        9 => json!({"op": "define_block", "name": "mine:own", "falls": size > 2, "emission": size}),
        10 => json!({"op": "toggle", "at": DOOR}),
        _ => json!({"op": "blast", "centre": at, "radius": size}),
    });
    prop_oneof![on_a_box(boxed, false), round]
}

fn carrying_command() -> impl Strategy<Value = Value> {
    let taking = (0..4, [-9..9, -2..3, 1..20], 0..4).prop_map(|(kind, by, turns)| match kind {
        0 => json!({"op": "move", "by": by, "turns": turns}),
        1 => json!({"op": "stack", "by": by}),
        2 => json!({"op": "mirror", "axis": "x"}),
        _ => json!({"op": "copy", "structures": true}),
    });
    (on_a_box(taking, true), cell()).prop_map(|(command, at)| match command["op"] == "copy" {
        true => json!({"op": "batch", "commands": [command, {"op": "paste", "at": at, "turns": 1, "mirror": "z"}]}),
        false => command,
    })
}

fn structure_command() -> impl Strategy<Value = Value> {
    let door = json!([{"left": 1, "right": 3, "bottom": 0, "top": 2, "door": "closed"}]);
    (0..12, cell(), cell()).prop_map(move |(kind, a, b)| match kind {
        0..3 => json!({"op": "update", "id": "d", "nodes": laneway_nodes(&[a, b])}),
        3 => json!({"op": "remove", "ids": ["d", "under", "duct"]}),
        4 => json!({"op": "update", "id": "r", "nodes": [[16, 0, 0.5], [0, 0, 0.5]]}),
        5 => json!({"op": "add", "kind": "wall", "id": "w", "origin": a, "length": 8, "openings": door}),
        6 => json!({"op": "toggle_door", "id": "w", "opening": 0}),
        7 => json!({"op": "release", "at": [7, -6, 4], "volume": 5}),
        8 => json!({"op": "seep", "id": "t", "at": a, "flow": 2, "volume": 9}),
        9 => json!({"op": "update", "id": "p", "nodes": [[2.5, -3.9, 10.5], a]}),
        10 => json!({"op": "despawn", "id": "s"}),
        _ => json!({"op": "ride", "id": "a"}),
    })
}

fn any_command() -> impl Strategy<Value = Value> {
    let of_the_works = step().prop_filter("it would end the history", |step| step != "reopen");
    prop_oneof![5 => of_the_works, 3 => block_command(), 1 => carrying_command(), 2 => structure_command()]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..seeded(8) })]

    #[test]
    fn any_commands_conserve_matter_are_saved_and_can_be_undone(
        commands in prop::collection::vec(any_command(), 1..60),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w.adit");
        let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
        let start = (sim.hash(), matter(&sim));
        build_mine(&mut sim);
        for command in &commands {
            let before = matter(&sim);
            let reply = sim.apply(Command::from_json(&command.to_string()).unwrap());
            let op = command["op"].as_str().unwrap();
            if reply.is_err() || ["tick", "toggle", "toggle_door", "cart", "release", "define_block"].contains(&op) {
                prop_assert_eq!(matter(&sim), before, "after {}", command);
            } else if op == "blast" || ["w", "p", "r"].iter().any(|id| command["id"] == *id) {
                // A laneway is not among these, as it hides the water that it runs through.
                prop_assert_eq!(matter(&sim)[2], before[2], "water after {}", command);
            }
        }

        let state = |sim: &Sim| (sim.hash(), matter(sim), serde_json::to_value(sim.machines()).unwrap());
        prop_assert_eq!(state(&Sim::open_read_only(&path).unwrap()), state(&sim));

        undo_everything(&mut sim, 5);
        prop_assert_eq!(tick(&mut sim, 20), 0);
        prop_assert!(sim.machines().is_empty() && sim.tipped(CellBox::WORLD).is_empty());
        prop_assert_eq!((sim.hash(), matter(&sim)), start);
    }
}
