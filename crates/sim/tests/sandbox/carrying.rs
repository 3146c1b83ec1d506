//! Copy, paste, move, stack and mirror, with structures, and blueprints.

use adit_sim::command::{Paste, Stack, Undo};
use adit_sim::glam::{DVec3, IVec3, ivec3};
use adit_sim::structure::{Bounds, Kind, Structure};
use adit_sim::{Blueprint, Sim};
use adit_world::{Block, CellBox, Mirror, Placement};
use serde_json::{Value, json};

use crate::{ask, empty, flat};

const FROM: [i32; 3] = [-2, -12, -6];
const TO: [i32; 3] = [24, -4, 14];

/// A bent, lopsided laneway in the rock, with all that can be attached to it and a few blocks in it.
fn mine() -> Sim {
    let mut sim = flat();
    let node = |x, z| json!({"at": [x, -10, z], "left": 1.5, "right": 2.5, "height": 2.5});
    let route = json!([{"laneway": "drive"}]);
    let door = json!([{"left": 0.4, "right": 1.4, "bottom": 0, "top": 2, "door": "closed"}]);
    let structures = json!([
        {"id": "drive", "kind": "laneway", "nodes": [node(0, 0), node(18, 0), node(18, 12)]},
        {"id": "duct", "kind": "duct", "radius": 0.3, "route": route, "side": 0.5, "ends": "straight"},
        {"id": "pipe", "kind": "pipe", "radius": 0.1, "route": route},
        {"id": "rail", "kind": "rail", "route": route, "side": -0.5},
        {"id": "feeder", "kind": "cable", "route": route},
        {"id": "stopping", "kind": "wall", "across": {"laneway": "drive", "at": 9}, "openings": door},
        {"id": "screen", "kind": "wall", "origin": [3, -10, 0], "yaw": 30, "length": 2, "height": 2.2, "openings": door},
        {"id": "post-1", "kind": "cylinder", "start": [12, -10, 1], "end": [12, -8, 1], "radius": 0.1},
    ]);
    ask(&mut sim, json!({"op": "add", "structures": structures}));
    ask(&mut sim, json!({"op": "set", "at": [6, -10, 1], "block": "brick_stairs[facing=east]"}));
    ask(&mut sim, json!({"op": "set", "at": [14, -11, 0], "block": "water"}));
    sim
}

fn boxed(op: &str, mut fields: Value) -> Value {
    fields["op"] = json!(op);
    fields["from"] = json!(FROM);
    fields["to"] = json!(TO);
    fields
}

fn cells() -> CellBox {
    CellBox::new(FROM.into(), TO.into())
}

/// The middles of a structure's path and bounds, and of its openings, with the front of a wall.
fn landmarks(sim: &Sim, id: &str) -> Vec<DVec3> {
    let built = sim.structures().get(id).unwrap();
    let Some(wall) = built.wall() else {
        let outline = (built.structure().kind() == Kind::Laneway).then(|| built.bounds().centre());
        return built.path().iter().copied().chain(outline).collect();
    };
    let door = wall.to_world(DVec3::X * wall.openings[0].left.midpoint(wall.openings[0].right));
    vec![Bounds::around(built.path().iter().copied()).centre(), door, door + wall.normal()]
}

#[test]
fn in_each_of_the_eight_ways_copies_stand_as_their_blocks_do() {
    let mut sim = mine();
    let copied = ask(&mut sim, boxed("copy", json!({"structures": true})));
    assert_eq!((copied["ids"].as_array().unwrap().len(), &copied["left_behind"]), (8, &json!([])));
    let before = sim.hash().unwrap();
    for (mirror, turns) in
        [None, Some(Mirror::Z)].into_iter().flat_map(|mirror| (0..4).map(move |turns| (mirror, turns)))
    {
        let at = ivec3(40, -20, 3);
        let pasted = ask(&mut sim, json!({"op": "paste", "at": at, "turns": turns, "mirror": mirror}));
        let placement = Placement::at(at).mirrored(mirror).turned(turns);
        let transform = sim.clipboard().unwrap().transform(placement).unwrap();
        for (old, new) in copied["ids"].as_array().unwrap().iter().zip(pasted["ids"].as_array().unwrap()) {
            let [old_points, new_points] = [old, new].map(|id| landmarks(&sim, id.as_str().unwrap()));
            assert_eq!(old_points.len(), new_points.len());
            for (from, to) in old_points.into_iter().zip(new_points) {
                assert!(
                    transform.transform_point3(from).distance(to) < 1e-3,
                    "{new} {mirror:?} {turns}: {to}"
                );
            }
        }
        let stairs = transform.transform_point3(DVec3::new(6.5, -9.5, 1.5)).floor();
        assert!(
            ask(&mut sim, json!({"op": "get", "at": stairs}))["block"].to_string().contains("brick_stairs")
        );
        assert_eq!(
            ask(&mut sim, json!({"op": "describe", "id": "duct-2"}))["route"][0]["laneway"],
            "drive-2"
        );
        sim.apply(Undo::new()).unwrap();
        assert_eq!(sim.hash().unwrap(), before);
    }
}

#[test]
fn what_reaches_out_of_the_box_is_named_and_a_script_takes_no_structures_unasked() {
    let mut sim = mine();
    let mut copy = json!({"op": "copy", "from": [2, -11, -4], "to": [10, -6, 4]});
    assert_eq!(ask(&mut sim, copy.clone()), json!({}));
    assert!(sim.clipboard().unwrap().structures().is_empty());
    copy["structures"] = json!(true);
    let copied = ask(&mut sim, copy);
    assert_eq!(copied["ids"], json!(["screen"]));
    assert_eq!(copied["left_behind"], json!(["drive", "duct", "feeder", "pipe", "rail", "stopping"]));
}

#[test]
fn every_kind_of_structure_is_carried_even_if_it_is_hidden() {
    for &kind in Kind::ALL {
        let mut sim = empty();
        let mut structure = Structure::new("it", kind.example());
        structure.hidden = true;
        sim.apply(adit_sim::command::Add::all([structure])).unwrap();
        let before = sim.structures().get("it").unwrap().path().to_vec();
        ask(&mut sim, json!({"op": "move", "from": [-40, -9, -40], "to": [40, 20, 40], "by": [1, 2, 3]}));
        let moved = sim.structures().get("it").unwrap().path()[0] - before[0];
        assert!(moved.distance(DVec3::new(1.0, 2.0, 3.0)) < 1e-9, "{kind}");
    }
}

#[test]
fn a_move_keeps_ids_blocks_and_water_leaves_air_and_is_one_step() {
    let everything = json!({"op": "count", "from": [-9, -13, -9], "to": [60, 30, 40]});
    for by in [[3, 1, 2], [0, 20, 0]] {
        let mut sim = mine();
        ask(&mut sim, json!({"op": "set", "at": [15, -10, 0], "block": "water"}));
        let before = sim.hash().unwrap();
        let moved = ask(&mut sim, boxed("move", json!({"by": by})));
        assert_eq!(moved["ids"][0], "drive");
        assert_eq!(sim.structures().len(), 8);
        assert_eq!(
            sim.structures().get("drive").unwrap().path()[0],
            (ivec3(0, -10, 0) + IVec3::from(by)).as_dvec3()
        );
        let counted = ask(&mut sim, everything.clone());
        assert_eq!(
            (&counted["water"], &counted["blocks"]["brick_stairs[facing=east]"]),
            (&json!(2.0), &json!(1))
        );
        let vacated = json!({"op": "count", "from": FROM, "to": [0, TO[1], TO[2]]});
        assert_eq!(ask(&mut sim, vacated)["filled"], 0);

        let after = sim.hash().unwrap();
        for (op, hash) in [("undo", before), ("redo", after), ("undo", before)] {
            ask(&mut sim, json!({"op": op}));
            assert_eq!(sim.hash().unwrap(), hash, "{op}");
        }
    }
}

#[test]
fn a_mirror_turns_blocks_and_leaves_the_rock_behind_its_laneway_whole() {
    let mut sim = mine();
    ask(&mut sim, boxed("mirror", json!({"axis": "x"})));
    assert_eq!(ask(&mut sim, json!({"op": "get", "at": [16, -10, 1]}))["block"], "brick_stairs[facing=west]");
    let ids: Vec<_> = sim.structures().iter().map(|built| built.id().clone()).collect();
    ask(&mut sim, json!({"op": "remove", "ids": ids}));
    assert_eq!(ask(&mut sim, boxed("count", json!({})))["filled"], cells().volume());
}

#[test]
fn a_stack_steps_by_its_offset_in_one_step_also_in_a_game() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "fill", "from": [0, 0, 0], "to": [3, 0, 0], "block": "brick"}));
    let post = json!({"op": "add", "id": "post-1", "kind": "cylinder", "start": [1, 0, 0.5], "end": [1, 1, 0.5], "radius": 0.1});
    ask(&mut sim, post);
    let before = sim.hash().unwrap();
    sim.go_live();
    let ticket = sim.submit(Stack::new(IVec3::ZERO, ivec3(3, 0, 0), ivec3(0, 1, 1), 40));
    assert_eq!(ask(&mut sim, json!({"op": "get", "at": [3, 40, 40]}))["block"], "brick");
    assert_eq!(sim.take_reply(ticket).unwrap().unwrap().changed(), 160);
    assert_eq!(sim.structures().get("post-41").unwrap().path()[0], DVec3::new(1.0, 40.0, 40.5));
    sim.apply(Undo::new()).unwrap();
    assert_eq!(sim.hash().unwrap(), before);
}

#[test]
fn a_blueprint_goes_through_json_into_another_world_and_is_saved_there() {
    let mut here = mine();
    here.register_block(Block::named("mine:unused", [1, 1, 1])).unwrap();
    here.register_block(Block::named("mine:marble", [9, 9, 9])).unwrap();
    ask(&mut here, json!({"op": "update", "id": "stopping", "material": "mine:marble"}));
    let text =
        serde_json::to_string(&Blueprint::of(here.world(), here.structures(), cells()).unwrap()).unwrap();

    assert!(!text.contains("mine:unused"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("there.adit");
    let mut there = Sim::create(&path, adit_world::Terrain::flat(0)).unwrap();
    there
        .apply(Paste::new(FROM.into()).blueprint(serde_json::from_str::<Blueprint>(&text).unwrap()))
        .unwrap();
    drop(there);
    let mut there = Sim::open(&path).unwrap();
    assert_eq!(ask(&mut there, boxed("count", json!({}))), ask(&mut here, boxed("count", json!({}))));
    assert_eq!(landmarks(&there, "stopping-2"), landmarks(&here, "stopping"));

    for (old, new, cause) in [
        (r#""adit_blueprint":1"#, r#""adit_blueprint":2"#, "of version 2"),
        (r#""id":"drive""#, r#""id":"other""#, r#"lacks the laneway "drive""#),
        (r#""id":"pipe""#, r#""id":"duct""#, "twice"),
    ] {
        let error = serde_json::from_str::<Blueprint>(&text.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_challenge_holds_a_carry_to_its_tools() {
    let mut sim = mine();
    let goal = json!({"goal": "reach", "at": [90, 1, 0]});
    ask(&mut sim, json!({"op": "challenge", "title": "Errand", "goals": [goal], "tools": ["blocks"]}));
    let error = crate::attempt(&mut sim, &boxed("stack", json!({"by": [40, 0, 0]}))).unwrap_err();
    assert!(error.to_string().contains("has no tool"), "{error}");
    assert_ne!(ask(&mut sim, boxed("stack", json!({"by": [40, 0, 0], "structures": false})))["changed"], 0);
}
