use std::fs;

use adit_sim::command::Set;
use adit_sim::glam::ivec3;
use adit_sim::{ErrorCode, SaveStatus, Sim};
use adit_world::Terrain;
use serde_json::json;

use crate::ask;
use crate::live::poll_until;

#[test]
fn a_game_whose_file_is_overwritten_says_so_and_a_copy_has_everything() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["w.adit", "copy.adit"].map(|name| folder.path().join(name));
    drop(Sim::create(&path, Terrain::flat(0)).unwrap());
    let backup = fs::read(&path).unwrap();
    Sim::open(&path).unwrap().apply(Set::new(ivec3(9000, 0, 0), "#123456")).unwrap();
    let mut sim = Sim::open(&path).unwrap();
    sim.go_live();
    ask(&mut sim, json!({"op": "add", "kind": "wall", "origin": [0, 0, 0]}));
    sim.flush().unwrap();

    fs::write(&path, &backup).unwrap();
    poll_until(&mut sim, |sim| matches!(sim.save_status(), SaveStatus::Failed(_)));
    assert_eq!(sim.flush().unwrap_err().code(), ErrorCode::Storage);
    ask(&mut sim, json!({"op": "add", "kind": "wall", "origin": [0, 0, 9]}));
    ask(&mut sim, json!({"op": "set", "at": [0, 5, 0], "block": "#654321"}));
    sim.save_copy(&copy).unwrap();
    let hash = sim.hash();
    drop(sim);

    let mut copy = Sim::open(&copy).unwrap();
    assert_eq!((copy.hash(), copy.structures().len()), (hash, 2));
    assert_eq!(ask(&mut copy, json!({"op": "get", "at": [9000, 0, 0]}))["block"], "#123456");
    assert!(fs::read(&path).unwrap() == backup);
}

#[test]
fn what_is_unsaved_goes_into_a_copy_and_still_into_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["w.adit", "copy.adit"].map(|name| folder.path().join(name));
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    sim.set_note("hour", [7]);
    sim.save_copy(&copy).unwrap();
    drop(sim);
    for world in [path, copy] {
        assert_eq!(Sim::open(world).unwrap().note("hour"), Some(&[7][..]));
    }
}
