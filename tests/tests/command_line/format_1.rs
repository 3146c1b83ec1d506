//! `tests/worlds/format-1.adit` was saved by the first release, and is never made again.

use adit_sim::Sim;
use adit_tests::binary::Site;
use adit_world::glam::ivec3;
use serde_json::{Value, json};

fn copy_of_world() -> Site {
    let site = Site::vacant();
    std::fs::write(site.world(), include_bytes!("../../worlds/format-1.adit")).unwrap();
    site
}

fn count(from: [i32; 3], to: [i32; 3]) -> Value {
    json!({"op": "count", "from": from, "to": to})
}

#[test]
fn its_terrain_blocks_player_and_note_are_whole() {
    let site = copy_of_world();
    let mut sim = Sim::open(site.world()).unwrap();
    assert_eq!((sim.take_events(), sim.file().unwrap().verify(sim.world())), (vec![], vec![]));
    let world = sim.world();
    let block = |x| world.registry().block(world.get(ivec3(x, 300, 0)).unwrap());
    assert_eq!(
        [0, 1, 2, 3].map(|x| block(x).name()),
        ["brick", "#12ab9f", "mod:Marble[cut=true]", "mod:pane"]
    );
    assert_eq!((block(2).color(), block(3).is_opaque()), ([200, 190, 180], false));
    assert_eq!(world.terrain().seed(), 565);
    assert_eq!(world.get(ivec3(-75, 6, -140)), Ok(adit_world::blocks::GRASS));
    assert_eq!(world.get(ivec3(500_000, -8192, -7_000_000)), Ok(adit_world::blocks::LAMP));

    let player = sim.player();
    assert_eq!((player.position().to_array(), player.facing().x), ([1.5, 320.25, -2.5], -1.0));
    assert!(player.is_flying());
    assert_eq!(sim.note("greeting"), Some("Glück auf".as_bytes()));
}

#[test]
fn its_structures_have_every_field() {
    let site = copy_of_world();
    for line in include_str!("../../worlds/format-1-structures.jsonl").lines() {
        let fields: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        let described = site.ask(json!({"op": "describe", "id": fields["id"]}));
        fields.iter().for_each(|(name, value)| assert_eq!(&described[name], value, "{name} in {line}"));
    }
    // The cable lies on a slab, well above where it would hang.
    let lowest = site.ask(json!({"op": "describe", "id": "cable"}))["lowest_y"].as_f64().unwrap();
    assert!((lowest - 301.0).abs() < 0.1, "{lowest}");
}

#[test]
fn its_laneway_hides_built_rock_and_holds_an_overlay() {
    let slab = count([100, 295, -5], [119, 309, 4]);
    let replies = copy_of_world().run(&[
        slab.clone(),
        json!({"op": "remove", "id": "routed"}),
        json!({"op": "remove", "id": "laneway"}),
        slab,
    ]);
    assert_eq!(replies[0]["blocks"], json!({"granite": 2680, "lamp": 1}));
    assert_eq!(replies[3]["blocks"], json!({"granite": 2999, "lamp": 1}));
}

#[test]
fn what_was_moving_comes_to_rest() {
    let tank = count([200, 301, 0], [203, 301, 3]);
    let rooms = count([300, 300, 0], [319, 399, 19]);
    let tick = json!({"op": "tick", "count": 1200});
    let replies = copy_of_world().run(&[tank.clone(), rooms.clone(), tick, tank, rooms]);
    assert_eq!((&replies[0]["water"], &replies[1]["blocks"]["gravel"]), (&json!(0.0), &json!(null)));
    assert_eq!((&replies[2]["active"], &replies[3]["water"]), (&json!(0), &json!(4.0)));
    assert_eq!((&replies[4]["blocks"]["gravel"], &replies[4]["blocks"]["sand"]), (&json!(8), &json!(3)));
}
