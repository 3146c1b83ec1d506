//! The lamps of a laneway.

use adit_sim::Sim;
use adit_sim::glam::ivec3;
use adit_world::{CellBox, ChunkPos, Lighting, Terrain};
use serde_json::json;

use super::nodes;
use crate::{ask, attempt, flat};

/// Its lamps hang in the cells (5, -47, z), (15, -47, z) and so on.
fn add_lit_laneway(sim: &mut Sim) {
    let nodes = nodes(&[[0.0, -50.0, 0.5], [60.0, -50.0, 0.5]]);
    ask(sim, json!({"op": "add", "kind": "laneway", "id": "d", "nodes": nodes, "lamps": 10}));
}

fn lamp_light(sim: &Sim, z: i32) -> u8 {
    sim.world().light(ivec3(24, -49, z)).unwrap().lamp()
}

#[test]
fn lamps_follow_their_laneway_through_updates_undo_a_failed_batch_and_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    add_lit_laneway(&mut sim);
    ask(&mut sim, json!({"op": "fill", "from": [24, -49, 0], "to": [25, -47, 0], "block": "glass"}));
    ask(
        &mut sim,
        json!({"op": "update", "id": "d", "nodes": nodes(&[[0.0, -50.0, 40.5], [60.0, -50.0, 40.5]])}),
    );
    assert_eq!([lamp_light(&sim, 0), lamp_light(&sim, 40)], [0, 12]);
    ask(&mut sim, json!({"op": "undo"}));
    let off = json!({"op": "update", "id": "d", "lamps": null});
    attempt(&mut sim, &json!({"op": "batch", "commands": [off, {"op": "remove", "id": "?"}]})).unwrap_err();
    assert_eq!(lamp_light(&sim, 0), 12);
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    assert_eq!(lamp_light(&sim, 0), 12);
    ask(&mut sim, off);
    assert_eq!(lamp_light(&sim, 0), 0);
}

#[test]
fn a_lamp_is_no_block_and_stops_no_water() {
    let mut sim = flat();
    add_lit_laneway(&mut sim);
    assert_eq!(ask(&mut sim, json!({"op": "get", "at": [25, -47, 0]}))["block"], "air");
    ask(
        &mut sim,
        json!({"op": "fill", "from": [0, -50, -2], "to": [59, -47, 2], "block": "water", "mode": "add"}),
    );
    ask(&mut sim, json!({"op": "tick", "count": 20}));
    assert_eq!(ask(&mut sim, json!({"op": "get", "at": [25, -47, 0]}))["block"], "water");
}

#[test]
fn kept_light_equals_fresh_light_as_a_lamp_is_shaded_buried_and_dug_out() {
    let mut sim = flat();
    add_lit_laneway(&mut sim);
    let (pos, mut lighting) = (ChunkPos::containing(ivec3(24, -49, 0)), Lighting::new(sim.world()));
    sim.take_changes();
    let mut levels = Vec::new();
    for (at, block) in
        [([25, -48, 0], "brick"), ([25, -47, 0], "brick"), ([25, -47, 0], "air"), ([25, -48, 0], "air")]
    {
        // An adjustment that reaches a chunk with no light has its surroundings lit afresh instead.
        for near in CellBox::from(ivec3(25, -47, 0)).grown(16).chunks() {
            let light = lighting.job(near).run();
            lighting.keep(near, light);
        }
        ask(&mut sim, json!({"op": "set", "at": at, "block": block}));
        let changes = sim.take_changes().cells;
        assert!(!lighting.update(sim.world(), changes).contains(&pos), "it is adjusted in place");
        let fresh = Lighting::new(sim.world()).job(pos).run();
        assert!(lighting.get(pos).unwrap().texels() == fresh.texels(), "{at:?} {block}");
        levels.push(lamp_light(&sim, 0));
    }
    assert_eq!(levels, [12, 4, 12, 12]);
}
