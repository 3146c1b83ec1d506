use adit_sim::Sim;
use adit_world::{Block, Terrain};
use serde_json::json;

use crate::ask;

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
