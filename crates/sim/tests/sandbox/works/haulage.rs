use std::collections::BTreeMap;

use adit_sim::Sim;
use adit_world::CellBox;
use adit_world::glam::ivec3;
use serde_json::json;

use super::{add_rail, count, fill, laneway_nodes, tick, undo};
use crate::{ask, flat};

fn tipped_on_the_surface(sim: &Sim) -> BTreeMap<String, u64> {
    sim.tipped(CellBox::new(ivec3(-99, 0, -99), ivec3(99, 99, 99)))
}

fn gravel(cubic_metres: u64) -> BTreeMap<String, u64> {
    BTreeMap::from([("gravel".to_owned(), cubic_metres)])
}

/// 18 m³ of gravel across the start of a rail of 30 m.
fn heap_and_rail() -> Sim {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0.5], [30, 0, 0.5]]));
    fill(&mut sim, [2, 0, -1], [4, 1, 1], "gravel");
    sim
}

#[test]
fn a_train_hauls_a_whole_heap_to_the_tip_and_then_sleeps() {
    let mut sim = heap_and_rail();
    for (id, at) in [("a", 15), ("b", 20)] {
        ask(&mut sim, json!({"op": "cart", "id": id, "rail": "r", "at": at, "drive": "haul"}));
    }
    assert_eq!(tick(&mut sim, 3600), 0);
    assert_eq!(tipped_on_the_surface(&sim), gravel(18));
    assert_eq!(count(&mut sim, [30, 0, -5], [38, 5, 5])["blocks"], json!({"gravel": 18}));

    fill(&mut sim, [1, 3, 2], [1, 3, 2], "gravel");
    assert_eq!((tick(&mut sim, 1500), tipped_on_the_surface(&sim)), (0, gravel(19)));
}

#[test]
fn rock_that_is_loaded_again_no_longer_counts_as_tipped() {
    let mut sim = heap_and_rail();
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r", "at": 7, "drive": "load"}));
    assert_eq!((tick(&mut sim, 200), sim.carts().remove(0).load), (0, gravel(8)));
    ask(&mut sim, json!({"op": "cart", "id": "c", "at": 18, "drive": "tip"}));
    assert_eq!((tick(&mut sim, 200), tipped_on_the_surface(&sim)), (0, gravel(8)));
    ask(&mut sim, json!({"op": "cart", "id": "c", "drive": "load"}));
    tick(&mut sim, 200);
    let loaded = sim.carts()[0].load["gravel"];
    assert_eq!(tipped_on_the_surface(&sim).values().sum::<u64>(), 8 - loaded);
}

#[test]
fn undoing_a_heap_takes_it_out_of_the_cart_and_off_the_tip() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0.5], [30, 0, 0.5]]));
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r", "at": 9, "drive": "haul"}));
    let before = sim.hash();
    fill(&mut sim, [2, 0, -1], [4, 1, 1], "gravel");
    tick(&mut sim, 1500);
    assert_eq!((tipped_on_the_surface(&sim), sim.carts().remove(0).load), (gravel(8), gravel(8)));
    undo(&mut sim);
    assert!(tipped_on_the_surface(&sim).is_empty() && sim.carts()[0].load.is_empty());
    assert_eq!((tick(&mut sim, 1200), sim.hash()), (0, before));
}

#[test]
fn a_cart_that_is_removed_spills_its_load_until_that_is_undone() {
    let mut sim = heap_and_rail();
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r", "at": 7, "drive": "load"}));
    tick(&mut sim, 200);
    for (command, on_the_ground) in [
        (json!({"op": "despawn", "id": "c"}), 18),
        (json!({"op": "undo"}), 10),
        (json!({"op": "redo"}), 18),
        (json!({"op": "undo"}), 10),
        (json!({"op": "remove", "id": "r"}), 18),
    ] {
        ask(&mut sim, command);
        assert_eq!(tick(&mut sim, 60), 0);
        assert_eq!(count(&mut sim, [-9, 0, -9], [40, 9, 9])["filled"], on_the_ground);
    }
}

#[test]
fn a_cage_hoists_rock_up_a_shaft_and_tips_it_beside_the_collar() {
    let mut sim = flat();
    let nodes = laneway_nodes(&[[0, -20, 0], [0, 0, 0]]);
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "s", "profile": "round", "nodes": nodes}));
    ask(&mut sim, json!({"op": "add", "kind": "rail", "id": "r", "route": [{"laneway": "s"}]}));
    fill(&mut sim, [2, -20, -1], [3, -18, 0], "gravel");
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r", "drive": "haul"}));
    assert_eq!((tick(&mut sim, 2400), tipped_on_the_surface(&sim)), (0, gravel(12)));
}

#[test]
fn blasted_ore_is_hauled_up_a_decline_and_counted_as_ore() {
    let mut sim = flat();
    fill(&mut sim, [40, -8, -1], [42, -6, 0], "gold_ore");
    let nodes = laneway_nodes(&[[40, -8, 0], [30, -8, 0], [2, 0, 0], [-4, 0, 0]]);
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes}));
    ask(
        &mut sim,
        json!({"op": "add", "kind": "rail", "id": "r", "route": [{"laneway": "d"}], "extend": [0, 6]}),
    );
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r", "at": 40}));
    let debris =
        ask(&mut sim, json!({"op": "blast", "centre": [40.5, -6.5, 0], "radius": 2.5}))["debris"].take();
    tick(&mut sim, 300);
    assert_eq!(count(&mut sim, [0, -12, -5], [45, 0, 5])["blocks"]["gold_ore"], 18);
    ask(&mut sim, json!({"op": "cart", "id": "c", "drive": "haul"}));
    tick(&mut sim, 9000);
    let tipped = tipped_on_the_surface(&sim);
    assert!(
        tipped["gold_ore"] >= 16 && tipped.values().sum::<u64>() <= debris.as_u64().unwrap(),
        "{tipped:?}"
    );
    assert_eq!(count(&mut sim, [-20, 0, -9], [-5, 9, 9])["blocks"]["gold_ore"], tipped["gold_ore"]);
}
