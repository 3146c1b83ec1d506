//! Commands and replies come back from JSON as they were.

use adit_sim::command::{Add, Place, Remove, Set, Update};
use adit_sim::glam::{IVec3, ivec3};
use adit_sim::structure::{Cylinder, Kind, Structure};
use adit_sim::{Command, Reply};
use adit_world::{Block, Model, Placement, blocks};
use serde_json::{Value, json};

use crate::flat;

fn script() -> Vec<Value> {
    let node = |x| json!({"at": [x, -9, 0], "left": 2, "right": 2, "height": 3});
    let mut script = vec![
        json!({"op": "set", "at": [0, 0, 0], "block": "brick"}),
        json!({"op": "get", "at": [0, 0, 0]}),
        json!({"op": "fill", "from": [0, 0, 0], "to": [3, 3, 3], "block": "#336699", "replace": "air"}),
        json!({"op": "sphere", "centre": [9, 0.5, 9], "radius": 2.5, "block": "sand", "mode": "add"}),
        json!({"op": "cylinder", "centre": [20, 0, 0], "radius": 2, "height": 3, "block": "water"}),
        json!({"op": "flatten", "from": [30, -2, 0], "to": [33, 3, 3], "ground_height": 3}),
        json!({"op": "copy", "from": [0, 0, 0], "to": [3, 3, 5]}),
        json!({"op": "paste", "at": [0, 9, 0], "turns": -1}),
        json!({"op": "raise", "centre": [-40, 0, 0], "radius": 5, "height": 2}),
        json!({"op": "plant", "centre": [-40, 0, 0], "radius": 0, "species": "old_oak"}),
        json!({"op": "move", "from": [0, 9, 0], "to": [3, 9, 3], "by": [0, 9, 0], "mirror": "z"}),
        json!({"op": "blast", "centre": [40, 0, 0], "radius": 2}),
        json!({"op": "count", "from": [0, -3, 0], "to": [40, 3, 9]}),
        json!({"op": "light", "at": [0, 20, 0]}),
        json!({"op": "undo"}),
        json!({"op": "redo"}),
        json!({"op": "batch", "commands": [{"op": "tick", "count": 3}, {"op": "hash"}, {"op": "player"}]}),
        json!({"op": "teleport", "at": [50, 0, 9], "facing": [1, 0, 0]}),
        json!({"op": "walk", "direction": [1, 0, 1], "ticks": 5}),
        json!({"op": "add", "id": "laneway", "kind": "laneway", "nodes": [node(0), node(30)], "resistance": 2}),
        json!({"op": "add", "id": "duct", "kind": "duct", "nodes": [[0, 20, 0], [9, 20, 0]], "radius": 0.4, "fan": {"pressure": 900}}),
        json!({"op": "add", "id": "cylinder", "kind": "cylinder", "start": [0, 30, 0], "end": [9, 30, 0], "radius": 1}),
        json!({"op": "add", "id": "pipe", "kind": "pipe", "nodes": [[0, 35, 9], [9, 35, 9]], "radius": 0.1, "pump": {"flow": 2}}),
        json!({"op": "add", "id": "rail", "kind": "rail", "route": [{"laneway": "laneway"}]}),
        json!({"op": "cart", "id": "cart", "rail": "rail", "drive": "forward"}),
        json!({"op": "seep", "id": "seep", "at": [9, -9, 0], "level": -7.5}),
        json!({"op": "ride", "id": "cart"}),
        json!({"op": "ride"}),
        json!({"op": "works"}),
        json!({"op": "add", "id": "cable", "kind": "cable", "start": [0, 40, 0], "end": [9, 40, 0]}),
        json!({"op": "add", "id": "wall", "kind": "wall", "origin": [0, 50, 0], "openings": [{"left": 1, "right": 2, "bottom": 0, "top": 2, "door": "closed"}]}),
        json!({"op": "update", "id": "laneway", "resistance": null, "nodes": [node(0), node(33)]}),
        json!({"op": "toggle_door", "id": "wall", "opening": 0}),
        json!({"op": "raycast", "origin": [5, 35, 0], "direction": [0, -1, 0], "max": 99}),
        json!({"op": "raycast", "origin": [99, 35, 0], "direction": [0, 1, 0], "max": 9}),
        json!({"op": "project", "id": "duct", "point": [4, 21, 0]}),
        json!({"op": "airflow"}),
        json!({"op": "list"}),
        json!({"op": "insert", "id": "a", "components": {"transform": {"position": [1, 2, 3]}, "cuboid": null}}),
        json!({"op": "despawn", "id": "a"}),
    ];
    script.extend(Kind::ALL.iter().map(|kind| json!({"op": "describe", "id": kind.name()})));
    script.push(json!({"op": "remove", "id": "cable"}));
    script
}

/// The forms that a library's user makes, and a script's seldom does.
fn library_commands() -> Vec<Command> {
    let mut model = Model::new();
    let lantern =
        model.register(Block::named("lantern", [9, 8, 7]).with_look(blocks::GLASS).glowing(7)).unwrap();
    model.set(ivec3(-1, 0, 40), lantern).unwrap();
    model.set(ivec3(2, 1, 0), blocks::water(3)).unwrap();
    let posts =
        |height| ["p", "q"].map(|id| Structure::new(id, Cylinder::new([0.0; 3], [0.0, height, 0.0], 0.2)));
    vec![
        Set::new(IVec3::splat(70), blocks::water(2)).into(),
        Place::new(model, Placement::at(IVec3::splat(80)).turned(3)).into(),
        Add::all(posts(2.0)).into(),
        Update::all(posts(3.0)).into(),
        Remove::all(["p".into(), "q".into()]).into(),
    ]
}

#[test]
fn a_sim_that_gets_its_commands_as_json_ends_the_same_and_its_replies_come_back() {
    let [mut near, mut far] = [flat(), flat()];
    let scripted = script().into_iter().map(|line| Command::from_json(&line.to_string()).unwrap());
    for command in scripted.chain(library_commands()) {
        let sent = serde_json::to_string(&command).unwrap();
        let reply = near.apply(command).expect(&sent);
        let answer = far.apply(serde_json::from_str::<Command>(&sent).expect(&sent)).unwrap();
        let answer = serde_json::to_string(&answer).unwrap();
        assert_eq!(serde_json::from_str::<Reply>(&answer).expect(&answer), reply, "{sent}");
        assert_eq!((near.hash(), near.player()), (far.hash(), far.player()), "{sent}");
    }
    let lantern = |sim: &adit_sim::Sim| {
        let registry = sim.world().registry();
        registry.block(registry.find("lantern").unwrap()).clone()
    };
    assert_eq!(lantern(&near), lantern(&far));
}

#[test]
fn a_model_whose_runs_are_wrong_is_refused() {
    for runs in
        [json!([[1, 32767]]), json!([[1, 32768], [1, 1]]), json!([[999, 32768]]), json!([[1, 0], [1, 32768]])]
    {
        let model =
            json!({"frame": null, "blocks": [], "styles": [], "chunks": [{"at": [0, 0, 0], "runs": runs}]});
        let placement = json!({"at": [0, 0, 0], "turns": 0, "with_air": false});
        let line = json!({"op": "place", "model": model, "placement": placement}).to_string();
        assert!(Command::from_json(&line).unwrap_err().to_string().contains("32,768 cells"), "{runs}");
    }
}
