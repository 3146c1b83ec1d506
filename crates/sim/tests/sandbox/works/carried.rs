//! Carts and seeps under copy, move, stack and blueprints.

use adit_sim::command::Paste;
use adit_sim::{Blueprint, Sim};
use adit_world::CellBox;
use adit_world::glam::{dvec3, ivec3};
use serde_json::json;

use super::{add_rail, fill, tick, undo};
use crate::{ask, attempt, flat};

/// A cart with 2 m³ in it and a seep, in the box from 0,0,0 to 19,3,4, and a seep outside it.
fn yard() -> Sim {
    let mut sim = flat();
    add_rail(&mut sim, json!([[1, 0, 1.5], [19, 0, 1.5]]));
    fill(&mut sim, [4, 0, 3], [5, 0, 3], "gravel");
    ask(&mut sim, json!({"op": "cart", "id": "tub", "rail": "r", "at": 4, "drive": "load"}));
    ask(&mut sim, json!({"op": "seep", "id": "in", "at": [2, 0, 4], "flow": 0, "level": 3}));
    ask(&mut sim, json!({"op": "seep", "id": "out", "at": [2, 0, 5], "flow": 0}));
    assert_eq!((tick(&mut sim, 60), sim.carts()[0].load["gravel"]), (0, 2));
    sim
}

#[test]
fn a_stack_gives_each_copy_of_a_rail_an_empty_cart() {
    let mut sim = yard();
    let stack = json!({"op": "stack", "from": [0, 0, 0], "to": [19, 3, 4], "by": [0, 0, 10], "count": 2});
    assert_eq!(ask(&mut sim, stack)["machines"], json!(["tub-2", "tub-3", "in-2", "in-3"]));
    let carts: Vec<_> = sim.carts().iter().map(|cart| (cart.position, cart.load.len())).collect();
    assert_eq!(carts, [(dvec3(5.0, 0.0, 1.5), 1), (dvec3(5.0, 0.0, 11.5), 0), (dvec3(5.0, 0.0, 21.5), 0)]);
    undo(&mut sim);
    assert_eq!((sim.carts().len(), sim.seeps().len(), sim.carts()[0].load["gravel"]), (1, 2, 2));
}

#[test]
fn a_move_takes_its_seep_and_its_loaded_cart_along() {
    let mut sim = yard();
    ask(&mut sim, json!({"op": "move", "from": [0, 0, 0], "to": [19, 3, 4], "by": [0, 2, 0], "mirror": "x"}));
    assert_eq!((sim.carts()[0].position, sim.carts()[0].load["gravel"]), (dvec3(15.0, 2.0, 1.5), 2));
    let seeps: Vec<_> = sim.seeps().iter().map(|seep| (seep.at, seep.level)).collect();
    assert_eq!(seeps, [(ivec3(17, 2, 4), 5.0), (ivec3(2, 0, 5), 1.0)]);
    undo(&mut sim);
    assert_eq!(sim.seeps()[0].at, ivec3(2, 0, 4));
}

#[test]
fn a_seep_alone_is_copied_only_with_structures() {
    for (structures, seeps) in [(false, 2), (true, 3)] {
        let mut sim = yard();
        ask(&mut sim, json!({"op": "copy", "from": [2, 0, 4], "to": [2, 0, 4], "structures": structures}));
        ask(&mut sim, json!({"op": "paste", "at": [40, 0, 0]}));
        assert_eq!(sim.seeps().len(), seeps);
    }
}

#[test]
fn a_blueprints_file_holds_its_carts_and_seeps() {
    let here = yard();
    let cells = CellBox::new(ivec3(0, 0, 0), ivec3(19, 3, 4));
    let taken =
        Blueprint::of(here.world(), here.structures(), cells).unwrap().with_machines(&here.machines());
    let mut file = serde_json::to_value(taken).unwrap();
    let mut there = flat();
    let read: Blueprint = serde_json::from_str(&file.to_string()).unwrap();
    there.apply(Paste::new(ivec3(100, 0, 0)).blueprint(read)).unwrap();
    assert_eq!((there.carts()[0].position, there.seeps()[0].at), (dvec3(105.0, 0.0, 1.5), ivec3(102, 0, 4)));

    file["machines"]["carts"]["tub"]["rail"] = json!("gone");
    let error = attempt(&mut there, &json!({"op": "paste", "at": [0, 0, 0], "blueprint": file})).unwrap_err();
    assert!(error.to_string().contains("\"tub\" is not on one of its rails"), "{error}");
}
