use adit_mesher::structure::{Duct, Laneway, LanewayNode, Structure};
use adit_sim::command::{Add, Place, Redo, Set, Undo};
use adit_sim::glam::ivec3;
use adit_sim::{Command, Error, Sim};
use adit_world::{Model, Placement, Terrain, World, blocks};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, attempt, flat};

/// Every kind of command that changes something, all within reach of each other.
fn edit() -> impl Strategy<Value = Value> {
    let cell = || [-20..20i32, -12..20i32, -20..20i32];
    let block = prop::sample::select(vec!["air", "brick", "glass", "sand", "water", "#336699", "#aa0000"]);
    (0..15, cell(), cell(), block, 0..4).prop_map(|(kind, a, b, block, n)| {
        let id = format!("s{n}");
        let node = |at| json!({"at": at, "left": 2, "right": 1, "height": 2});
        match kind {
            0 => json!({"op": "set", "at": a, "block": block}),
            1 => json!({"op": "fill", "from": a, "to": b, "block": block}),
            2 => json!({"op": "fill", "from": a, "to": b, "block": block, "replace": "stone"}),
            3 => json!({"op": "sphere", "centre": a, "radius": 2 * n + 1, "block": block}),
            4 => json!({"op": "cylinder", "centre": a, "radius": 4, "height": n + 1, "block": block, "mode": "paint"}),
            5 => json!({"op": "flatten", "from": a, "to": b, "ground_height": n}),
            6 => json!({"op": "batch", "commands": [{"op": "copy", "from": a, "to": b}, {"op": "paste", "at": b, "turns": n}]}),
            7 => json!({"op": "blast", "centre": a, "radius": n + 1}),
            8 | 9 => json!({"op": "add", "id": id, "kind": "laneway", "nodes": [node(a), node(b)]}),
            10 => json!({"op": "add", "id": id, "kind": "duct", "nodes": [a, b], "radius": 0.4}),
            11 => json!({"op": "add", "id": id, "kind": "wall", "origin": a}),
            12 => json!({"op": "update", "id": id, "nodes": [node(b), node(a)]}),
            13 => json!({"op": "update", "id": id, "name": block}),
            _ => json!({"op": "remove", "id": id}),
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn undo_and_redo_retrace_every_hash(commands in prop::collection::vec(edit(), 12), is_natural: bool) {
        let mut sim = if is_natural { Sim::new(World::new(Terrain::natural(1))) } else { flat() };
        let mut hashes = vec![sim.hash().unwrap()];
        for command in &commands {
            if attempt(&mut sim, command).is_ok() {
                hashes.push(sim.hash().unwrap());
            }
        }
        for hash in hashes.iter().rev().skip(1) {
            sim.apply(Undo::new()).unwrap();
            prop_assert_eq!(sim.hash().unwrap(), *hash);
        }
        prop_assert_eq!(sim.apply(Undo::new()), Err(Error::NothingToUndo));
        for hash in &hashes[1..] {
            sim.apply(Redo::new()).unwrap();
            prop_assert_eq!(sim.hash().unwrap(), *hash);
        }
    }
}

#[test]
fn a_stroke_is_one_step_and_a_cancelled_one_leaves_no_trace() {
    let mut sim = flat();
    let filled = |sim: &mut Sim| {
        ask(sim, json!({"op": "count", "from": [0, 0, 0], "to": [99, 0, 0]}))["filled"].clone()
    };
    let stroke = |sim: &mut Sim| {
        sim.begin_step();
        (0..5).for_each(|x| drop(sim.apply(Set::new(ivec3(20 * x, 0, 0), "brick")).unwrap()));
    };
    stroke(&mut sim);
    sim.end_step();
    sim.apply(Undo::new()).unwrap();
    assert_eq!((filled(&mut sim), sim.can_undo()), (json!(0), false));

    stroke(&mut sim);
    sim.cancel_step();
    assert_eq!((filled(&mut sim), sim.can_undo()), (json!(0), false));
    sim.apply(Redo::new()).unwrap();
    assert_eq!(filled(&mut sim), 5);
}

#[test]
fn an_import_of_voxels_or_of_structures_is_one_step() {
    let mut model = Model::new();
    (0..70).for_each(|x| model.set(ivec3(x, x / 9, 0), blocks::BRICK).unwrap());
    let nodes = [[0.0, -9.0, 0.0], [50.0, -9.0, 0.0]];
    let structures = [
        Structure::new("drive", Laneway::new(nodes.map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0)))),
        Structure::new("vent", Duct::new(nodes, 0.4)),
    ];
    let place = Place::new(model, Placement::at(ivec3(-5, -3, -40)).turned(1));
    for import in [Command::from(place), Add::all(structures).into()] {
        let mut sim = flat();
        sim.apply(import).unwrap();
        let imported = sim.hash();
        assert_ne!(imported, flat().hash());
        sim.apply(Undo::new()).unwrap();
        assert_eq!((sim.hash(), sim.can_undo()), (flat().hash(), false));
        sim.apply(Redo::new()).unwrap();
        assert_eq!(sim.hash(), imported);
    }
}

#[test]
fn a_new_edit_ends_what_could_be_redone() {
    let mut sim = flat();
    sim.apply(Set::new(ivec3(0, 0, 0), "brick")).unwrap();
    sim.apply(Undo::new()).unwrap();
    sim.apply(Set::new(ivec3(1, 0, 0), "brick")).unwrap();
    assert_eq!(sim.apply(Redo::new()), Err(Error::NothingToRedo));
}
