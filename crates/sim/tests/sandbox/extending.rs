//! A user's own components and systems.

use std::collections::BTreeMap;
use std::path::Path;

use adit_sim::command::{Despawn, Fill, Insert, Redo, Set, Tick, Undo};
use adit_sim::glam::{DVec3, IVec3, dvec3, ivec3};
use adit_sim::structure::{Bounds, Structure};
use adit_sim::{Body, Cuboid, EntityId, ErrorCode, Event, Sim, Surroundings, Transform, Transient, hecs};
use adit_world::blocks::{AIR, BRICK, SAND, STONE};
use adit_world::{CellBox, Terrain};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::live::poll_until;
use crate::{ask, attempt, flat};

/// Digs one cell further along x in each tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mole {
    next: IVec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Weight(f64);

fn dig(entities: &mut hecs::World, surroundings: &mut Surroundings<'_>) {
    for mole in entities.query_mut::<&mut Mole>() {
        if surroundings.set(mole.next, AIR).is_some() {
            mole.next.x += 1;
        }
    }
}

fn with_moles(mut sim: Sim) -> Sim {
    sim.register::<Mole>("mole", 1).unwrap();
    sim.add_system("dig", dig);
    sim
}

fn moles(sim: &Sim) -> BTreeMap<String, i32> {
    let mut all = sim.entities().query::<(&EntityId, &Mole)>();
    all.iter().map(|(id, mole)| (id.to_string(), mole.next.x)).collect()
}

fn named(moles: &[(&str, i32)]) -> BTreeMap<String, i32> {
    moles.iter().map(|&(id, x)| (id.to_owned(), x)).collect()
}

fn mole_at(x: i32) -> Mole {
    Mole { next: ivec3(x, -3, 0) }
}

fn create(path: &Path) -> Sim {
    Sim::create(path, Terrain::flat(0)).unwrap()
}

#[test]
fn a_mole_digs_in_a_scripted_tick_is_saved_and_leaves_undo_and_redo_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = with_moles(create(&path));
    sim.apply(Fill::new(ivec3(0, -2, 0), ivec3(3, -1, 0), "sand")).unwrap();
    sim.entities_mut().spawn((EntityId::from("digger"), mole_at(0)));
    sim.apply(Set::new(ivec3(0, 0, 9), "brick")).unwrap();
    sim.apply(Undo::new()).unwrap();
    sim.apply(Tick::new(60)).unwrap();
    sim.apply(Redo::new()).unwrap();
    assert_eq!(sim.world().get(ivec3(0, 0, 9)), Ok(BRICK));
    sim.apply(Undo::new()).unwrap();
    drop(sim);

    let sim = with_moles(Sim::open(&path).unwrap());
    assert_eq!(moles(&sim), named(&[("digger", 60)]));
    let blocks = [2, 59, 60].map(|x| sim.world().get(ivec3(x, -3, 0)).unwrap());
    assert_eq!(blocks, [SAND, AIR, STONE]);
    let expected = [
        "transforms",
        "gas",
        "loosening",
        "bodies",
        "works",
        "water",
        "cables",
        "dig",
        "changes",
        "challenge",
        "player",
        "riding",
    ];
    assert_eq!(sim.systems().collect::<Vec<_>>(), expected);
}

#[test]
fn a_mole_in_a_game_has_its_chunks_loaded_and_is_saved_in_the_background() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = with_moles(create(&path));
    sim.go_live();
    sim.entities_mut().spawn((EntityId::from("digger"), mole_at(60)));
    poll_until(&mut sim, |sim| (sim.tick(), moles(sim)["digger"] >= 70).1);
    assert!(sim.take_changes().cells.iter().any(|cells| cells.contains(ivec3(69, -3, 0))));
    poll_until(&mut sim, |_| {
        moles(&with_moles(Sim::open_read_only(&path).unwrap())) == named(&[("digger", 70)])
    });
}

#[test]
fn entities_get_ids_of_their_own_and_despawned_ones_leave_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = with_moles(create(&path));
    let entities = sim.entities_mut();
    entities.spawn((mole_at(1),));
    entities.spawn((EntityId::from("twin"), mole_at(2)));
    entities.spawn((EntityId::from("twin"), mole_at(3)));
    entities.spawn((mole_at(4), Transient));
    drop(sim);

    let mut sim = with_moles(Sim::open(&path).unwrap());
    assert_eq!(moles(&sim), named(&[("#1", 1), ("twin", 2), ("#2", 3)]));
    let last = sim.entity_of("#2").unwrap();
    sim.entities_mut().despawn(last).unwrap();
    sim.entities_mut().spawn((mole_at(5),));
    drop(sim);
    assert_eq!(moles(&with_moles(Sim::open(&path).unwrap())), named(&[("#1", 1), ("twin", 2), ("#3", 5)]));
}

#[test]
fn a_kind_that_is_not_registered_survives_a_resave() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = with_moles(create(&path));
    sim.entities_mut().spawn((mole_at(7), Transform::at(DVec3::X)));
    drop(sim);

    let mut stranger = Sim::open(&path).unwrap();
    let entity = stranger.entity_of("#1").unwrap();
    stranger.entities_mut().get::<&mut Transform>(entity).unwrap().position = DVec3::Y;
    stranger.entities_mut().spawn((Transform::at(DVec3::Z),));
    drop(stranger);

    let sim = with_moles(Sim::open(&path).unwrap());
    let mut found = sim.entities().query::<(&Mole, &Transform)>();
    let found: Vec<_> = found.iter().map(|(mole, transform)| (*mole, transform.position)).collect();
    assert_eq!(found, [(mole_at(7), DVec3::Y)]);
}

#[test]
fn commands_on_components_are_undone_and_redone() {
    let mut sim = with_moles(flat());
    sim.apply(Insert::new("digger").with("mole", &mole_at(0)).unwrap()).unwrap();
    sim.apply(Tick::new(5)).unwrap();
    sim.apply(Despawn::new("digger")).unwrap();
    assert_eq!(sim.entity_of("digger"), None);
    sim.apply(Undo::new()).unwrap();
    assert_eq!(moles(&sim), named(&[("digger", 5)]));
    sim.apply(Undo::new()).unwrap();
    assert_eq!(sim.entity_of("digger"), None);
    sim.apply(Redo::new()).unwrap();
    assert_eq!(moles(&sim), named(&[("digger", 5)]));
}

#[test]
fn a_structure_goes_and_comes_back_with_the_components_on_it() {
    let mut sim = with_moles(flat());
    ask(&mut sim, json!({"op": "add", "kind": "wall", "id": "w", "origin": [0, 0, 0]}));
    let wall = sim.entity_of("w").unwrap();
    sim.entities_mut().insert_one(wall, mole_at(3)).unwrap();
    let shared = sim.entities().get::<&std::sync::Arc<Structure>>(wall).unwrap().clone();
    assert!(std::ptr::eq(&**shared, sim.structures().get("w").unwrap().structure()));
    drop(shared);
    ask(&mut sim, json!({"op": "remove", "id": "w"}));
    assert_eq!(moles(&sim), named(&[]));
    sim.apply(Undo::new()).unwrap();
    assert_eq!((moles(&sim), sim.structures().len()), (named(&[("w", 3)]), 1));
}

#[test]
fn a_failed_batch_takes_back_what_systems_did_in_it() {
    let mut sim = with_moles(flat());
    sim.entities_mut().spawn((EntityId::from("digger"), mole_at(0)));
    let commands = json!([
        {"op": "tick", "count": 9},
        {"op": "insert", "id": "other", "components": {"mole": {"next": [0, 0, 0]}}},
        {"op": "despawn", "id": "nobody"},
    ]);
    let error = attempt(&mut sim, &json!({"op": "batch", "commands": commands})).unwrap_err();
    assert_eq!((error.code(), moles(&sim)), (ErrorCode::UnknownId, named(&[("digger", 0)])));
    assert_eq!(sim.hash(), flat().hash());
}

#[test]
fn mistakes_with_components_are_refused_by_name() {
    let mut sim = with_moles(flat());
    ask(&mut sim, json!({"op": "add", "kind": "wall", "id": "w", "origin": [0, 0, 0]}));
    for (command, cause) in [
        (json!({"op": "insert", "id": "a", "components": {"vole": 1}}), "collider, cuboid, mole"),
        (json!({"op": "insert", "id": "a", "components": {"structure": {}}}), "no component is registered"),
        (json!({"op": "insert", "id": "a", "components": {"mole": {"next": "x"}}}), "mole: next"),
        (json!({"op": "insert", "id": "", "components": {}}), "must not be empty"),
        (json!({"op": "despawn", "id": "w"}), "use `remove`"),
    ] {
        let error = attempt(&mut sim, &command).unwrap_err();
        assert!(error.code() == ErrorCode::BadCommand && error.to_string().contains(cause), "{error}");
    }
    for kind in ["mole", "player", "wake", "bodies", "note"] {
        assert_eq!(sim.register::<Weight>(kind, 1).unwrap_err().code(), ErrorCode::InUse);
    }
    assert_eq!(sim.register::<Mole>("vole", 1).unwrap_err().code(), ErrorCode::InUse);
}

#[test]
fn a_component_that_could_not_be_read_back_is_not_saved_over_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = create(&path);
    sim.register::<Weight>("weight", 1).unwrap();
    let entity = sim.entities_mut().spawn((Weight(2.0),));
    sim.flush().unwrap();
    sim.entities_mut().insert_one(entity, Weight(f64::NAN)).unwrap();
    let error = sim.flush().unwrap_err();
    assert!(error.to_string().contains("the weight of \"#1\" cannot be saved"), "{error}");
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    sim.register::<Weight>("weight", 1).unwrap();
    assert_eq!(*sim.entities().get::<&Weight>(sim.entity_of("#1").unwrap()).unwrap(), Weight(2.0));
}

#[test]
fn an_older_version_of_a_component_must_be_upgraded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = create(&path);
    sim.register::<i32>("mole", 1).unwrap();
    sim.entities_mut().spawn((8,));
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    assert!(sim.register::<Mole>("mole", 2).unwrap_err().to_string().contains("in version 1, not 2"));
    sim.upgrade("mole", 1, mole_at).unwrap();
    sim.register::<Mole>("mole", 2).unwrap();
    assert_eq!((moles(&sim), sim.take_events()), (named(&[("#1", 8)]), Vec::<Event>::new()));
}

#[test]
fn a_greedy_system_is_told_to_wait() {
    let mut sim = flat();
    let counter = sim.entities_mut().spawn((0_u64,));
    sim.add_system("greedy", move |entities, surroundings| {
        let reads = std::iter::from_fn(|| surroundings.get(IVec3::ZERO)).count() as u64;
        let is_refused = surroundings.set(IVec3::ZERO, BRICK).is_none();
        entities.insert(counter, (reads, is_refused)).unwrap();
    });
    sim.tick();
    let counts = sim.entities_mut().query_one_mut::<(&u64, &bool)>(counter).unwrap();
    assert_eq!(counts, (&Surroundings::BUDGET, &true));
}

#[test]
fn a_box_is_stopped_by_blocks_and_structures_in_a_system_and_outside_one() {
    let mut sim = flat();
    ask(
        &mut sim,
        json!({"op": "add", "kind": "cylinder", "start": [0, 5, 20], "end": [9, 5, 20], "radius": 1}),
    );
    let body = |z| Bounds::around([dvec3(4.5, 40.5, z)]).grown(0.5);
    let fall = DVec3::NEG_Y * 80.0;
    let outside = [0.5, 20.0].map(|z| sim.sweep(body(z), fall).unwrap());
    let drops = outside.map(|contact| (contact.unwrap().fraction * 80.0 * 10.0).round() / 10.0);
    assert_eq!(drops, [40.0, 34.0]);

    sim.add_system("sweep", move |entities, surroundings| {
        entities.spawn(([0.5, 20.0].map(|z| surroundings.sweep(body(z), fall)),));
    });
    sim.tick();
    assert_eq!(sim.entities_mut().query_mut::<&[Option<_>; 2]>().into_iter().next(), Some(&outside));

    let far = f64::from(CellBox::WORLD.max().x);
    assert_eq!(sim.sweep(body(0.0), DVec3::X * far / 2.0).unwrap_err().code(), ErrorCode::TooLarge);
    assert_eq!(sim.sweep(body(0.0), DVec3::NAN).unwrap_err().code(), ErrorCode::OutOfRange);
}

#[test]
fn an_entity_with_a_collider_slides_along_the_ground_into_a_corner() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "fill", "from": [6, 0, -9], "to": [6, 3, 9], "block": "stone"}));
    ask(&mut sim, json!({"op": "fill", "from": [0, 0, 8], "to": [6, 0, 8], "block": "stone_slab"}));
    let components = json!({"transform": {"position": [0, 3, 0]}, "collider": {"size": [2, 1, 0.5]}});
    ask(&mut sim, json!({"op": "insert", "id": "sledge", "components": components}));
    sim.add_system("push", |entities, surroundings| {
        for (transform, collider) in entities.query_mut::<(&mut Transform, &adit_sim::Collider)>() {
            surroundings.slide(transform, collider, dvec3(0.1, -0.2, 0.1));
        }
    });
    (0..100).for_each(|_| sim.tick());
    let rest = sim.entities().get::<&Transform>(sim.entity_of("sledge").unwrap()).unwrap().position;
    assert!(rest.abs_diff_eq(dvec3(5.0, 0.5, 7.75), 1e-3), "{rest}");
}

#[test]
fn bodies_and_a_users_entities_are_placed_and_shown_by_the_same_components() {
    let mut sim = flat();
    sim.apply(Set::new(ivec3(0, 9, 0), "sand")).unwrap();
    let components =
        json!({"transform": {"position": [5, 0, 0]}, "cuboid": {"size": [1, 1, 1], "paint": {"block": 9}}});
    ask(&mut sim, json!({"op": "insert", "id": "crate", "components": components}));
    sim.add_system("sink", |entities, _| {
        for transform in entities.query_mut::<&mut Transform>().without::<&Body>() {
            transform.position.y -= 1.0;
        }
    });
    sim.apply(Tick::new(3)).unwrap();
    let mut shown = sim.entities().query::<&Transform>().with::<&Cuboid>();
    let is_sinking = |transform: &Transform| transform.interpolated(0.5).y > transform.position.y;
    assert_eq!(shown.iter().map(is_sinking).collect::<Vec<_>>(), [true, true]);
}
