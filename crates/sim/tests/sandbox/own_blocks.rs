use std::sync::Arc;

use adit_sim::command::Place;
use adit_sim::{Command, Sim};
use adit_world::{Block, CellBox, Placement, Shape, Terrain, blocks, materials};
use serde_json::{Value, json};

use crate::{ask, attempt, flat};

#[test]
fn a_registered_block_is_placed_by_name_falls_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    let id = sim.register_block(Block::named("test:embers", [200, 60, 0]).glowing(9).falling()).unwrap();
    ask(&mut sim, json!({"op": "set", "at": [0, 5, 0], "block": "test:embers"}));
    ask(&mut sim, json!({"op": "tick", "count": 200}));
    drop(sim);

    let sim = Sim::open(&path).unwrap();
    assert_eq!([5, 0].map(|y| sim.world().get([0, y, 0].into()).unwrap()), [0, id]);
    assert_eq!(sim.world().registry().block(id).emission(), 9);
}

fn define(name: &str, color: &str) -> Value {
    json!({"op": "define_block", "name": name, "texture": [color]})
}

fn set(x: i32, block: &str) -> Value {
    json!({"op": "set", "at": [x, 0, 0], "block": block})
}

/// The first texel on the sides of the block at `x`, if it has a picture.
fn texel(sim: &Sim, x: i32) -> Option<[u8; 4]> {
    let block = sim.world().registry().block(sim.world().get([x, 0, 0].into()).unwrap());
    Some(block.style()?.pictures()[1].as_ref()?.texels()[0])
}

const RED: Option<[u8; 4]> = Some([255, 0, 0, 255]);
const BLUE: Option<[u8; 4]> = Some([0, 0, 255, 255]);

#[test]
fn a_restyled_material_shows_in_all_that_wears_it_and_is_saved_undone_and_reset() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    sim.register_block(Block::named("minecraft:stone", [0; 3]).with_look(blocks::STONE)).unwrap();
    let names = ["stone", "stone_slab", "minecraft:stone", "stone_stairs[facing=east]"];
    let texels = |sim: &Sim| [0, 1, 2, 3].map(|x| texel(sim, x));
    for (x, name) in (0..).zip(&names[..3]) {
        ask(&mut sim, set(x, name));
    }
    ask(&mut sim, define("Stone", "#ff0000"));
    ask(&mut sim, set(3, names[3]));
    assert_eq!(texels(&sim), [RED; 4]);

    ask(&mut sim, json!({"op": "undo"}));
    ask(&mut sim, json!({"op": "undo"}));
    assert!(sim.world().registry().iter().all(|(_, block)| block.style().is_none()));
    ask(&mut sim, json!({"op": "redo"}));
    ask(&mut sim, json!({"op": "redo"}));
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    assert_eq!(texels(&sim), [RED; 4]);
    ask(&mut sim, json!({"op": "define_block", "name": "stone"}));
    drop(sim);
    assert_eq!(texels(&Sim::open(&path).unwrap()), [None; 4]);
}

#[test]
fn the_shapes_and_states_of_a_block_follow_its_definition() {
    let mut sim = flat();
    ask(&mut sim, define("ruby", "#ff0000"));
    ask(&mut sim, json!({"op": "define_block", "name": "step", "shape": "stairs", "texture": ["#ff0000"]}));
    for (x, name) in (0..).zip(["ruby", "ruby_slab[half=top]", "step[facing=east]"]) {
        ask(&mut sim, set(x, name));
    }
    let both =
        [json!({"name": "ruby", "texture": ["#0000ff"]}), json!({"name": "step", "texture": ["#0000ff"]})];
    ask(&mut sim, json!({"op": "define_block", "blocks": both}));
    assert_eq!([0, 1, 2].map(|x| texel(&sim, x)), [BLUE; 3]);
    let shapes =
        ["ruby_slab[half=top]", "step[facing=east]"].map(|name| sim.world().registry().describe(name));
    assert_eq!(shapes.map(|block| block.unwrap().shape()), [Shape::Slab, Shape::Stairs]);
    ask(&mut sim, json!({"op": "undo"}));
    assert_eq!([0, 1, 2].map(|x| texel(&sim, x)), [RED; 3]);
}

#[test]
fn a_copy_takes_its_own_blocks_textures_to_another_world_and_leaves_the_restyling() {
    let (mut source, mut target) = (flat(), flat());
    for command in [define("ruby", "#ff0000"), define("thatch", "#ff0000"), define("brick", "#ff0000")] {
        ask(&mut source, command);
    }
    for (x, name) in (0..).zip(["ruby_slab", "thatch", "brick_slab"]) {
        ask(&mut source, set(x, name));
    }
    ask(&mut target, define("brick", "#0000ff"));
    let model = source.world().copy(CellBox::new([0, 0, 0].into(), [2, 0, 0].into())).unwrap();
    let place = Command::from(Place::new(Arc::new(model), Placement::at([0, 0, 0].into())));
    ask(&mut target, serde_json::to_value(place).unwrap());
    assert_eq!([0, 1, 2].map(|x| texel(&target, x)), [RED, None, BLUE]);
}

#[test]
fn a_new_emission_lights_the_blocks_that_are_there_already() {
    let mut sim = flat();
    let lamp = |sim: &mut Sim| ask(sim, json!({"op": "light", "at": [1, 0, 0]}))["lamp"].clone();
    ask(&mut sim, define("ruby", "#ff0000"));
    ask(&mut sim, set(0, "ruby"));
    assert_eq!(lamp(&mut sim), 0);
    ask(&mut sim, json!({"op": "define_block", "name": "ruby", "emission": 9}));
    assert_eq!(lamp(&mut sim), 8);
}

#[test]
fn a_wrong_definition_names_its_fault_and_defines_nothing() {
    let mut sim = flat();
    let cases = [
        (json!({"name": "x", "color": "red"}), "not #rrggbb"),
        (json!({"name": "x", "emission": 16}), "0 to 15, not 16"),
        (json!({"name": "x", "shape": "ball"}), "no shape \"ball\""),
        (json!({"name": "x", "shape": "slab", "falls": true}), "only a cube falls"),
        (json!({"name": "x", "like": "brik"}), "did you mean \"brick\""),
        (json!({"name": "x", "texture": ["#000000 #ffffff"]}), "not 2 x 1"),
        (json!({"name": "x[a=b]"}), "cannot hold '['"),
        (json!({"name": "stone_slab"}), "a shape of \"stone\""),
        (json!({"name": "stone", "falls": true}), "not `falls`"),
        (json!({"name": "air", "color": "#ff0000"}), "built in"),
    ];
    for (wrong, cause) in cases {
        let command = json!({"op": "define_block", "blocks": [{"name": "fine"}, wrong]});
        let message = attempt(&mut sim, &command).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(sim.world().registry().find("fine").is_err());
    }
}

#[test]
fn the_numbers_of_materials_are_in_saved_worlds_and_never_change() {
    let rows = (0..292).filter_map(materials::get);
    let text: String = rows.map(|it| format!("{}{}", it.number(), it.name())).collect();
    let hash = text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(hash, 0xcbd6799b);
}
