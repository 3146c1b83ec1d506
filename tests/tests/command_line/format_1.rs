//! `tests/worlds/format-1.adit` was saved by the first release, and is never made again.

use adit_sim::Sim;
use adit_tests::binary::{Dialogue, Site};
use adit_world::glam::ivec3;
use adit_world::{WorldFile, blocks};
use serde_json::{Value, json};

fn copy_of_world() -> Site {
    let site = Site::vacant();
    std::fs::write(site.world(), include_bytes!("../../worlds/format-1.adit")).unwrap();
    site
}

pub(crate) fn count(from: [i32; 3], to: [i32; 3]) -> Value {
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
    assert_eq!(world.get(ivec3(-75, 6, -140)), Ok(blocks::GRASS));
    assert_eq!(world.get(ivec3(500_000, -8192, -7_000_000)), Ok(blocks::LAMP));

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
fn reading_leaves_it_as_it_is_and_the_first_edit_upgrades_it_whole() {
    let site = copy_of_world();
    let released = std::fs::read(site.world()).unwrap();
    let hash = site.ask(json!({"op": "hash"}));
    site.json(&["export", Site::WORLD, "a.json"]);
    site.json(&["copy", Site::WORLD, "copy.adit"]);
    for world in [Site::WORLD, "copy.adit"] {
        assert_eq!(site.json(&["info", world, "--verify"])["format_version"], 1);
    }
    assert!(std::fs::read(site.world()).unwrap() == released);

    site.run(&[json!({"op": "set", "at": [0, 900, 0], "block": "#010203"}), json!({"op": "undo"})]);
    assert_eq!(site.json(&["info", Site::WORLD, "--verify"])["format_version"], 2);
    assert_eq!(site.ask(json!({"op": "hash"})), hash);
}

#[test]
fn a_kill_at_any_point_of_the_upgrade_leaves_one_format_or_the_other() {
    let site = copy_of_world();
    let cell = ivec3(0, 900, 0);
    // Its row needs the columns that the upgrade adds.
    let stairs = "brick_stairs[facing=east]";
    Dialogue::at(&site).ask(json!({"op": "set", "at": cell.to_array(), "block": stairs}));
    let [file, log] = [Site::WORLD, "w.adit-wal"].map(|name| std::fs::read(site.file(name)).unwrap());
    for written in (0..log.len()).step_by(2000).chain([log.len()]) {
        let killed = Site::vacant();
        std::fs::write(killed.world(), &file).unwrap();
        std::fs::write(killed.file("w.adit-wal"), &log[..written]).unwrap();
        let (file, world) = WorldFile::open_read_only(killed.world()).unwrap();
        let expected = if written == log.len() { (2, stairs, true) } else { (1, "air", false) };
        let block = world.registry().block(world.get(cell).unwrap());
        let has_material = world.registry().material_of(block).is_some();
        assert_eq!((file.format_version().unwrap(), block.name(), has_material), expected, "{written} bytes");
        assert_eq!((file.verify(&world), killed.names().len()), (vec![], 1));
    }
}

#[test]
fn a_log_that_the_first_release_left_is_applied() {
    let site = copy_of_world();
    let db = rusqlite::Connection::open(site.world()).unwrap();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    let commit = "BEGIN; UPDATE commits SET count = count + 1; DELETE FROM chunks; COMMIT";
    db.execute_batch(&format!("PRAGMA journal_mode = WAL; {commit}")).unwrap();
    drop(db);
    assert!(site.file("w.adit-wal").exists());
    assert_eq!(site.json(&["info", Site::WORLD])["chunks"], 0);
    assert_eq!(site.names(), [Site::WORLD]);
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
