//! `tests/worlds/format-2.adit` was saved by release 0.2, and is never made again.
//!
//! A program gave it a note and an imported block, and then `format-2.jsonl` was run on it.

use adit_sim::{Collider, Cuboid, Paint, Sim, Transform};
use adit_tests::binary::Site;
use adit_world::glam::{dvec3, ivec3};
use adit_world::{Shape, Sound, blocks};
use serde_json::{Value, json};

use crate::format_1::count;

fn copy_of_world() -> Site {
    let site = Site::vacant();
    std::fs::write(site.world(), include_bytes!("../../worlds/format-2.adit")).unwrap();
    site
}

#[test]
fn its_blocks_styles_entity_and_note_are_whole() {
    let site = copy_of_world();
    let mut sim = Sim::open(site.world()).unwrap();
    assert_eq!((sim.take_events(), sim.file().unwrap().verify(sim.world())), (vec![], vec![]));
    let world = sim.world();
    let block = |x| world.registry().block(world.get(ivec3(x, 300, 0)).unwrap());
    let names = ["mine:chequer", "mine:chequer_slab", "brick_stairs[facing=east]", "log[axis=x]", "#12ab9f"];
    assert_eq!([0, 1, 2, 3, 4].map(|x| block(x).name()), names);
    assert_eq!([1, 2].map(|x| block(x).shape()), [Shape::Slab, Shape::Stairs]);
    assert_eq!((block(0).emission(), block(0).sound()), (6, Sound::Metal));
    assert!(block(0).style().is_some() && block(0).style() == block(1).style());
    assert!(world.registry().block(blocks::BRICK).style().is_some());
    assert_eq!((block(5).name(), block(5).source_version()), ("mod:Marble[cut=true]", Some(3465)));
    assert_eq!(world.get(ivec3(500_000, -8192, -7_000_000)), Ok(blocks::LAMP));
    assert_eq!(sim.note("greeting"), Some("Glück auf".as_bytes()));

    let mut query = sim.entities().query::<(&Transform, &Collider, &Cuboid)>();
    let found: Vec<_> =
        query.iter().map(|(place, body, look)| (place.position, body.size, look.paint)).collect();
    assert_eq!(found, [(dvec3(2.0, 301.5, 0.0), dvec3(2.0, 1.0, 1.0), Paint::Color([200, 90, 40]))]);
}

#[test]
fn its_terrain_has_the_second_generators_caves() {
    let caves = copy_of_world().ask(count([-64, -200, -64], [63, -10, 63]));
    assert_eq!((&caves["filled"], &caves["blocks"]["dripstone"]), (&json!(3_029_082), &json!(1862)));
}

#[test]
fn its_structures_have_every_field() {
    let site = copy_of_world();
    let script = include_str!("../../worlds/format-2.jsonl").lines().filter(|line| !line.is_empty());
    let commands = script.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let added: Vec<_> = commands.filter(|command| command["op"] == "add").collect();
    assert_eq!(added.len(), 10);
    for command in added {
        let described = site.ask(json!({"op": "describe", "id": command["id"]}));
        for (name, value) in command.as_object().unwrap().iter().filter(|(name, _)| *name != "op") {
            assert_eq!(&described[name], value, "{name} in {command}");
        }
    }
    assert_eq!(site.ask(count([95, 295, -6], [139, 309, 5]))["blocks"], json!({"granite": 7380, "lamp": 1}));
}

#[test]
fn its_machines_gas_and_challenge_are_as_they_were_left() {
    let site = copy_of_world();
    let queries =
        [json!({"op": "works"}), json!({"op": "gas", "at": [120, 301, 0]}), json!({"op": "progress"})];
    let [works, gas, progress] = queries.map(|query| site.ask(query));
    let (cage, tub) = (&works["carts"][0], &works["carts"][1]);
    assert_eq!((&cage["at"], &cage["cage"]), (&json!(12.0), &json!(true)));
    assert_eq!((&tub["drive"], &tub["load"]), (&json!("deliver"), &json!({"gravel": 4})));
    assert_eq!((&works["tipped"], &works["seeps"][0]["volume"]), (&json!({"gravel": 8}), &json!(3.75)));
    assert_eq!(works["energy"].as_f64().unwrap().round(), 481_794.0);
    // 2 m³ were let out, and the blast made 15 litres for each of 8 blocks.
    assert!((gas["total"].as_f64().unwrap() - 2.12).abs() < 1e-9 && gas["ppm"].as_f64().unwrap() > 1e4);
    let challenge = &progress["challenge"];
    assert_eq!((&challenge["title"], &challenge["outcome"]), (&json!("Glück auf"), &json!("running")));
    assert_eq!(site.run(&[json!({"op": "remove", "id": "post"})])[0]["error"], "forbidden");
    assert_eq!(Sim::open(site.world()).unwrap().riding().map(|id| id.as_str()), Some("cage"));
}

#[test]
fn what_was_moving_comes_to_rest_and_wins_the_challenge() {
    let replies = copy_of_world().run(&[
        json!({"op": "tick", "count": 2400}),
        count([300, 301, 0], [303, 304, 3]),
        count([401, 301, 1], [418, 329, 18]),
        json!({"op": "progress"}),
    ]);
    assert_eq!((&replies[0]["active"], &replies[1]["water"]), (&json!(0), &json!(4.0)));
    assert_eq!(replies[2]["blocks"], json!({"gold_ore": 8, "sand": 3}));
    assert_eq!(replies[3]["challenge"]["outcome"], "won");
}
