//! Whatever machines do, and whatever is done to them, no water and no rock is lost or made.

use adit_sim::{Body, Sim};
use adit_world::glam::ivec3;
use adit_world::{CellBox, Region, Terrain, blocks};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{add_pump, add_rail, fill, tick};
use crate::{ask, attempt, flat, seeded, undo_everything};

/// Two ponds with a pump between them, a seep, and a heap and an ore body on a rail with two carts.
pub(super) fn build_works(sim: &mut Sim) {
    fill(sim, [0, -4, 8], [4, -2, 12], "water");
    fill(sim, [6, -7, 8], [11, -1, 13], "air");
    add_pump(sim, [2.5, -3.9, 10.5], [8.5, -0.5, 10.5], 2.0);
    ask(sim, json!({"op": "seep", "id": "s", "at": [1, -4, 9], "flow": 1, "volume": 20}));
    add_rail(sim, json!([[0, 0, 0.5], [16, 0, 0.5]]));
    fill(sim, [1, 0, -1], [3, 1, 1], "gravel");
    fill(sim, [1, 0, -4], [3, 2, -3], "gold_ore");
    for (id, at) in [("a", 6), ("b", 9)] {
        ask(sim, json!({"op": "cart", "id": id, "rail": "r", "at": at, "drive": "haul"}));
    }
}

/// The solid blocks, the ore among them, and the eighths of water: in cells, in flight and in machines.
pub(super) fn matter(sim: &Sim) -> [u64; 3] {
    let cells = Region::cuboid(CellBox::new(ivec3(-64, -32, -64), ivec3(63, 31, 63))).unwrap();
    let mut blocks: Vec<_> = sim.world().count(&cells).unwrap().into_iter().collect();
    blocks.extend(sim.entities().query::<&Body>().iter().map(|body| (body.block(), 1)));
    let [mut solid, mut ore, mut eighths] = [0; 3];
    for (id, count) in blocks {
        let block = sim.world().registry().block(id);
        solid += u64::from(block.is_solid()) * count;
        ore += u64::from(block.name() == "gold_ore") * count;
        eighths += u64::from(blocks::water_level(id)) * count;
    }
    for cart in sim.carts() {
        solid += cart.load.values().sum::<u64>();
        ore += cart.load.get("gold_ore").unwrap_or(&0);
    }
    [solid, ore, eighths + sim.seeps().iter().map(|seep| (seep.volume * 8.0) as u64).sum::<u64>()]
}

/// None of them adds or deletes matter. `reopen` is no command.
pub(super) fn step() -> impl Strategy<Value = Value> {
    let cart = || prop::sample::select(&["a", "b"][..]);
    let drive = prop::sample::select(&["haul", "haul", "deliver", "load", "tip", "coast", "forward"][..]);
    let drain = json!([{"at": [3, -4, 10], "left": 0.4, "right": 0.4, "height": 0.5}, {"at": [8, -4, 10], "left": 0.4, "right": 0.4, "height": 0.5}]);
    prop_oneof![
        8 => prop_oneof![1..9, 30..240].prop_map(|count| json!({"op": "tick", "count": count})),
        3 => (cart(), drive).prop_map(|(id, drive)| json!({"op": "cart", "id": id, "rail": "r", "drive": drive})),
        1 => cart().prop_map(|id| json!({"op": "despawn", "id": id})),
        1 => (10..24).prop_map(|x| json!({"op": "update", "id": "r", "nodes": [[0, 0, 0.5], [x, 0, 3]]})),
        1 => (0..9, any::<bool>()).prop_map(|(flow, on)| json!({"op": "update", "id": "p", "pump": {"flow": flow, "on": on}})),
        1 => (0..3).prop_map(|flow| json!({"op": "seep", "id": "s", "flow": flow})),
        2 => (0..7, -4..9).prop_map(|(x, z)| json!({"op": "blast", "centre": [x, 0, z], "radius": 2})),
        1 => Just(json!({"op": "batch", "commands": [
            {"op": "add", "kind": "laneway", "id": "drain", "nodes": drain},
            {"op": "tick", "count": 120},
            {"op": "remove", "id": "drain"},
        ]})),
        3 => Just(json!({"op": "undo"})),
        2 => Just(json!({"op": "redo"})),
        1 => Just(json!("reopen")),
    ]
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn pumped_water_and_hauled_rock_are_conserved_across_saves_and_undo(steps in prop::collection::vec(step(), 30)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w.adit");
        build_works(&mut Sim::create(&path, Terrain::flat(0)).unwrap());
        let mut sim = Sim::open(&path).unwrap();
        let start = matter(&sim);
        for step in &steps {
            if step == "reopen" {
                let before = (sim.tipped(CellBox::WORLD), sim.works_energy(), sim.carts().len());
                drop(sim);
                sim = Sim::open(&path).unwrap();
                prop_assert_eq!((sim.tipped(CellBox::WORLD), sim.works_energy(), sim.carts().len()), before);
            } else {
                let _ = attempt(&mut sim, step);
            }
            prop_assert_eq!(matter(&sim), start, "after {}", step);
        }
    }

    #[test]
    fn undoing_everything_leaves_no_trace_of_the_works(steps in prop::collection::vec(step(), 20)) {
        let mut sim = flat();
        let start = (sim.hash(), matter(&sim));
        build_works(&mut sim);
        for step in &steps {
            let _ = attempt(&mut sim, step);
        }
        undo_everything(&mut sim, 17);
        prop_assert_eq!(tick(&mut sim, 20), 0);
        prop_assert!(sim.tipped(CellBox::WORLD).is_empty());
        prop_assert_eq!((sim.hash(), matter(&sim)), start);
    }

    #[test]
    fn the_works_end_the_same_on_one_thread_and_on_two(steps in prop::collection::vec(step(), 12)) {
        let [one, two] = [1, 2].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut sim = flat();
                build_works(&mut sim);
                for step in &steps {
                    let _ = attempt(&mut sim, step);
                }
                (sim.hash(), ask(&mut sim, json!({"op": "works"})))
            })
        });
        prop_assert_eq!(one, two);
    }
}
