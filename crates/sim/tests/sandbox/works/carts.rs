use adit_sim::{CartStatus, Drive, ErrorCode, Sim, Steering};
use adit_world::glam::{DVec3, dvec3, ivec3};
use adit_world::{CellBox, ChunkPos};
use serde_json::json;

use super::{add_rail, assert_near, fill, laneway_nodes, tick, undo};
use crate::live::poll_until;
use crate::{ask, attempt, flat};

fn cart(sim: &Sim) -> CartStatus {
    sim.carts().remove(0)
}

fn put(sim: &mut Sim, id: &str, at: f64, drive: &str) {
    ask(sim, json!({"op": "cart", "id": id, "rail": "r", "at": at, "drive": drive}));
}

/// A round shaft 30 m deep with a cage at its foot.
fn shaft() -> Sim {
    let mut sim = flat();
    let nodes = laneway_nodes(&[[0, -30, 0], [0, 0, 0]]);
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "s", "profile": "round", "nodes": nodes}));
    ask(&mut sim, json!({"op": "add", "kind": "rail", "id": "r", "route": [{"laneway": "s"}]}));
    ask(&mut sim, json!({"op": "cart", "id": "c", "rail": "r"}));
    sim
}

#[test]
fn a_cart_gains_the_speed_of_its_fall_and_comes_to_rest_in_a_dip() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 3, 0], [20, 1, 0], [40, 3, 0]]));
    put(&mut sim, "c", 2.0, "brake");
    assert_eq!((tick(&mut sim, 5), cart(&sim).at), (0, 2.0));
    ask(&mut sim, json!({"op": "cart", "id": "c", "drive": "coast"}));
    tick(&mut sim, 240);
    let CartStatus { at, speed, position, .. } = cart(&sim);
    assert_near(speed, (2.0 * 9.81 * (2.8 - position.y - 0.01 * (at - 2.0))).sqrt(), 0.05);
    assert_eq!((tick(&mut sim, 9000), sim.works_energy()), (0, 0.0));
    assert_near(cart(&sim).position.x, 20.0, 0.2);
}

#[test]
fn a_driven_cart_climbs_to_the_end_and_pays_for_the_height() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0], [100, 20, 0]]));
    put(&mut sim, "c", 0.0, "forward");
    assert_eq!((tick(&mut sim, 300), cart(&sim).speed), (1, 6.0));
    assert_eq!(tick(&mut sim, 1200), 0);
    assert_near(cart(&sim).position.x, 98.9, 0.1);
    let lifted = 1000.0 * 9.81 * (19.6 + 1.0) / 0.8;
    assert_near(sim.works_energy(), lifted, 0.02 * lifted);
    undo(&mut sim);
    assert_eq!((tick(&mut sim, 2), sim.carts().len()), (0, 0));
}

#[test]
fn carts_stop_at_each_other_at_blocks_and_at_closed_doors_and_go_on_when_they_can() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0.5], [60, 0, 0.5]]));
    let door = json!([{"left": 1, "right": 4, "bottom": 0, "top": 3, "door": "closed"}]);
    ask(
        &mut sim,
        json!({"op": "add", "kind": "wall", "id": "w", "origin": [20, 0, 3], "yaw": 90, "openings": door}),
    );
    fill(&mut sim, [40, 0, 0], [40, 0, 0], "stone");
    put(&mut sim, "a", 2.0, "forward");
    put(&mut sim, "b", 9.0, "forward");
    for (command, stop) in [
        (json!({"op": "hash"}), 20.0),
        (json!({"op": "toggle_door", "id": "w", "opening": 0}), 40.0),
        (json!({"op": "set", "at": [40, 0, 0], "block": "air"}), 60.0),
    ] {
        ask(&mut sim, command);
        assert_eq!(tick(&mut sim, 600), 0);
        let carts = sim.carts();
        assert_near(carts[1].at, stop - 1.1, 0.06);
        assert_near(carts[0].at, carts[1].at - 2.4, 1e-9);
    }
}

#[test]
fn only_shapes_that_are_in_its_way_stop_a_cart() {
    let passed =
        ["torch", "planks_sign", "ladder", "planks_carpet", "door[facing=east,open=true]", "gate[open=true]"];
    let stopping = [
        "fence",
        "stone_slab",
        "stone_slab[half=top]",
        "door[facing=east]",
        "door[facing=west]",
        "planks_chest",
    ];
    for block in passed.into_iter().chain(stopping) {
        let mut sim = flat();
        add_rail(&mut sim, json!([[0, 0, 0.5], [12, 0, 0.5]]));
        fill(&mut sim, [6, 0, 0], [6, 0, 0], block);
        put(&mut sim, "c", 2.0, "forward");
        assert_eq!(tick(&mut sim, 400), 0);
        let nose = cart(&sim).at + 1.1;
        assert!(
            if passed.contains(&block) { nose > 11.9 } else { (5.9..7.0).contains(&nose) },
            "{block}: {nose}"
        );
    }
}

#[test]
fn a_cage_passes_a_ladder_and_waits_for_a_trapdoor() {
    let mut sim = flat();
    fill(&mut sim, [0, -9, 0], [0, -2, 0], "ladder");
    fill(&mut sim, [0, -1, 0], [0, -1, 0], "trapdoor");
    add_rail(&mut sim, json!([[0.5, -9, 0.5], [0.5, 0, 0.5]]));
    put(&mut sim, "c", 0.0, "forward");
    assert_eq!(tick(&mut sim, 400), 0);
    assert_near(cart(&sim).position.y, -3.2, 0.1);
    ask(&mut sim, json!({"op": "toggle", "at": [0, -1, 0]}));
    assert_eq!((tick(&mut sim, 400), cart(&sim).position.y), (0, 0.0));
}

#[test]
fn carts_stay_where_they_are_when_their_rail_is_turned_round_or_made_longer() {
    let route = |order| json!({"op": "update", "id": "r", "route": [{"laneway": "d", "order": order}]});
    let longer = json!({"op": "update", "id": "d", "nodes": laneway_nodes(&[[-7, -9, 0], [40, -9, 0]])});
    for change in [route("reverse"), longer] {
        let mut sim = flat();
        let nodes = laneway_nodes(&[[0, -9, 0], [40, -9, 0]]);
        ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes}));
        ask(&mut sim, json!({"op": "add", "kind": "rail", "id": "r", "route": [{"laneway": "d"}]}));
        put(&mut sim, "a", 5.0, "brake");
        put(&mut sim, "b", 20.0, "brake");
        put(&mut sim, "c", 25.0, "forward");
        tick(&mut sim, 60);
        let places = |sim: &Sim| sim.carts().iter().map(|cart| cart.position).collect::<Vec<_>>();
        let before = places(&sim);
        for command in [change, json!({"op": "undo"}), json!({"op": "redo"})] {
            ask(&mut sim, command.clone());
            assert!(places(&sim).iter().zip(&before).all(|(a, b)| a.distance(*b) < 1e-6), "{command}");
        }
        assert_eq!(tick(&mut sim, 400), 0);
        assert_near(places(&sim)[2].x, 38.9, 0.01);
    }
}

#[test]
fn a_rail_and_its_cart_follow_their_laneway_and_go_together() {
    let mut sim = flat();
    ask(
        &mut sim,
        json!({"op": "add", "kind": "laneway", "id": "d", "nodes": laneway_nodes(&[[0, -9, 0], [40, -9, 0]])}),
    );
    ask(&mut sim, json!({"op": "add", "kind": "rail", "id": "r", "route": [{"laneway": "d"}]}));
    put(&mut sim, "c", 30.0, "brake");
    assert_eq!(cart(&sim).position, dvec3(30.0, -9.0, 0.0));
    ask(&mut sim, json!({"op": "update", "id": "d", "nodes": laneway_nodes(&[[0, -20, 5], [0, -20, 25]])}));
    assert!(cart(&sim).position.abs_diff_eq(dvec3(0.0, -20.0, 23.9), 1e-9));
    undo(&mut sim);
    ask(&mut sim, json!({"op": "remove", "id": "r"}));
    assert!(sim.entity_of("c").is_none());
    undo(&mut sim);
    assert_eq!(cart(&sim).position, dvec3(30.0, -9.0, 0.0));
}

#[test]
fn a_rider_is_carried_drives_by_walking_and_jumps_off() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0], [60, 0, 0]]));
    put(&mut sim, "c", 30.0, "brake");
    ask(&mut sim, json!({"op": "ride", "id": "c"}));
    ask(&mut sim, json!({"op": "walk", "direction": [-1, 0, 0.5], "ticks": 120}));
    assert_eq!(tick(&mut sim, 200), 0);
    assert_near(cart(&sim).at, 18.0, 0.2);
    assert_eq!(sim.player().position(), cart(&sim).position + DVec3::Y * 0.4);
    let mut jump = Steering::default();
    jump.rise = true;
    sim.steer(jump);
    sim.tick();
    assert_eq!((sim.riding(), sim.player().position().y), (None, 0.0));
}

#[test]
fn a_cage_takes_its_rider_up_a_shaft_and_lets_them_off_only_at_a_floor() {
    let mut sim = shaft();
    assert!(cart(&sim).is_cage);
    ask(&mut sim, json!({"op": "ride", "id": "c"}));
    ask(&mut sim, json!({"op": "cart", "id": "c", "drive": "forward"}));
    tick(&mut sim, 210);
    assert_near(sim.player().position().y, -15.0, 0.5);
    assert!(attempt(&mut sim, &json!({"op": "ride"})).unwrap_err().to_string().contains("no floor"));
    assert_eq!((tick(&mut sim, 600), cart(&sim).position), (0, DVec3::ZERO));
    ask(&mut sim, json!({"op": "ride"}));
    tick(&mut sim, 60);
    assert_eq!(sim.player().position().y, 0.0);
}

#[test]
fn a_cage_that_is_left_to_coast_does_not_fall() {
    let mut sim = shaft();
    ask(&mut sim, json!({"op": "cart", "id": "c", "at": 20, "drive": "coast"}));
    assert_eq!((tick(&mut sim, 30), cart(&sim).at, cart(&sim).drive), (0, 20.0, Drive::Coast));
}

#[test]
fn a_failed_batch_leaves_a_cart_where_it_was_and_running() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0], [60, 0, 0]]));
    put(&mut sim, "c", 5.0, "forward");
    let batch =
        json!({"op": "batch", "commands": [{"op": "tick", "count": 99}, {"op": "ride", "id": "none"}]});
    assert_eq!(attempt(&mut sim, &batch).unwrap_err().code(), ErrorCode::UnknownId);
    assert_eq!(cart(&sim).at, 5.0);
    assert!(tick(&mut sim, 9) == 1 && cart(&sim).at > 5.0);
}

#[test]
fn in_the_game_a_cart_waits_at_the_edge_of_the_loaded_world_and_goes_on() {
    let mut sim = flat();
    sim.go_live();
    add_rail(&mut sim, json!([[1000, 0, 9], [1050, 0, 9]]));
    put(&mut sim, "c", 2.0, "forward");
    for (loaded_to, stop) in [(1023, 1024.0), (1055, 1050.0)] {
        let chunks: Vec<ChunkPos> = CellBox::new(ivec3(992, 0, 9), ivec3(loaded_to, 0, 9)).chunks().collect();
        sim.keep_loaded(chunks);
        poll_until(&mut sim, |sim| !sim.is_loading());
        (0..600).for_each(|_| sim.tick());
        assert_near(cart(&sim).position.x, stop - 1.1, 0.06);
    }
}

#[test]
fn in_the_game_a_cart_arrives_far_from_the_player() {
    let mut sim = flat();
    sim.go_live();
    add_rail(&mut sim, json!([[0, 0, 9], [200, 0, 9]]));
    put(&mut sim, "c", 2.0, "forward");
    for _ in 0..100 {
        // As when the player walks about, all that nothing needs is freed.
        sim.keep_loaded([]);
        poll_until(&mut sim, |sim| !sim.is_loading());
        (0..30).for_each(|_| sim.tick());
    }
    assert_near(cart(&sim).position.x, 200.0 - 1.1, 0.06);
}

#[test]
fn bad_carts_are_refused_by_name() {
    let mut sim = shaft();
    for (command, code, word) in [
        (json!({"op": "cart", "id": "d"}), ErrorCode::BadCommand, "`rail`"),
        (json!({"op": "cart", "id": "d", "rail": "q"}), ErrorCode::UnknownId, "\"q\""),
        (json!({"op": "cart", "id": "d", "rail": "s"}), ErrorCode::BadCommand, "no rail"),
        (json!({"op": "cart", "id": "d", "rail": "r", "at": 31}), ErrorCode::BadCommand, "30.00 m"),
        (json!({"op": "cart", "id": "d", "rail": "r", "at": 1}), ErrorCode::InUse, "\"c\""),
        (json!({"op": "cart", "id": "r", "rail": "r"}), ErrorCode::InUse, "taken"),
        (json!({"op": "cart", "id": "c", "drive": "fly"}), ErrorCode::BadCommand, "haul"),
        (json!({"op": "works", "from": [0, 0, 0]}), ErrorCode::BadCommand, "`to`"),
        (
            json!({"op": "add", "kind": "rail", "nodes": [[0, 0, 0], [4e5, 0, 0]]}),
            ErrorCode::TooLarge,
            "vertices",
        ),
    ] {
        let error = attempt(&mut sim, &command).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(word), "{command}: {error}");
    }
}

#[test]
fn a_shortened_rail_pushes_its_carts_back_and_not_into_each_other() {
    let mut sim = flat();
    add_rail(&mut sim, json!([[0, 0, 0], [40, 0, 0]]));
    for (id, at) in [("a", 5), ("b", 15), ("c", 30), ("d", 35)] {
        ask(&mut sim, json!({"op": "cart", "id": id, "rail": "r", "at": at}));
    }
    ask(&mut sim, json!({"op": "update", "id": "r", "nodes": [[0, 0, 0], [20, 0, 0]]}));
    assert_eq!(tick(&mut sim, 3), 0);
    for (cart, at) in sim.carts().iter().zip([5.0, 14.1, 16.5, 18.9]) {
        assert_near(cart.at, at, 1e-9);
    }
    // With no room for all, they still come to rest.
    ask(&mut sim, json!({"op": "update", "id": "r", "nodes": [[0, 0, 0], [5, 0, 0]]}));
    assert_eq!(tick(&mut sim, 5), 0);
}
