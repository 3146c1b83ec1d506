use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use adit_sim::command::{Add, CopyBox, Fill, Redo, Remove, Set, Undo, Update};
use adit_sim::glam::{IVec3, ivec3};
use adit_sim::structure::{Laneway, LanewayNode, Structure};
use adit_sim::{Command, ErrorCode, Event, SaveStatus, Sim};
use adit_world::blocks::{AIR, BRICK, GLASS};
use adit_world::{BlockId, CellBox, ChunkPos, Terrain};
use serde_json::json;

use crate::flat;

/// The deadline only keeps a fault from hanging the suite.
pub fn poll_until(sim: &mut Sim, mut is_done: impl FnMut(&mut Sim) -> bool) {
    let start = Instant::now();
    while !(sim.poll(), is_done(sim)).1 {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn saved_block(path: &Path, cell: IVec3) -> BlockId {
    Sim::open_read_only(path).unwrap().world().get(cell).unwrap()
}

#[test]
fn streaming_loads_what_is_wanted_and_frees_the_rest() {
    let mut sim = flat();
    sim.go_live();
    let row = |z| (100..600).map(move |x| ChunkPos::new(x, -1, z));
    for z in [0, 1] {
        sim.keep_loaded(row(z));
        poll_until(&mut sim, |sim| !sim.is_loading());
        assert!(row(z).all(|pos| sim.world().loaded(pos).is_some()));
        assert!(row(1 - z).all(|pos| sim.world().loaded(pos).is_none()));
    }
}

#[test]
fn a_large_edit_appears_whole_and_later_commands_wait_for_it() {
    let mut sim = flat();
    sim.go_live();
    sim.begin_step();
    sim.submit(Fill::new(IVec3::ZERO, IVec3::splat(200), "brick"));
    sim.submit(Set::new(IVec3::ONE, "glass"));
    sim.end_step();
    let blocks = |sim: &Sim| [IVec3::ONE, IVec3::splat(200)].map(|cell| sim.world().get(cell).unwrap());
    assert!(sim.is_busy() && blocks(&sim) == [AIR, AIR]);

    poll_until(&mut sim, |sim| !sim.is_busy());
    assert_eq!(blocks(&sim), [GLASS, BRICK]);
    let changed = |event| if let Event::Finished(_, Ok(reply)) = event { reply.changed() } else { 0 };
    assert_eq!(sim.take_events().into_iter().map(changed).collect::<Vec<_>>(), [201 * 201 * 201, 1]);
    assert_eq!(sim.take_changes().cells.len(), 7 * 7 * 7);
    sim.apply(Undo::new()).unwrap();
    assert_eq!(blocks(&sim), [AIR, AIR]);
}

#[test]
fn an_edit_is_committed_without_waiting_for_a_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    sim.go_live();
    sim.submit(Set::new(IVec3::ONE, "brick"));
    poll_until(&mut flat(), |_| saved_block(&path, IVec3::ONE) == BRICK);
}

#[test]
fn a_failed_commit_rolls_a_script_back_but_a_game_keeps_its_edits_and_tries_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();

    let wall = json!({"op": "add", "kind": "wall", "origin": [0, 0, 0]});
    assert_eq!(sim.apply(Set::new(IVec3::X, "#123456")).unwrap_err().code(), ErrorCode::Storage);
    assert_eq!(crate::attempt(&mut sim, &wall).unwrap_err().code(), ErrorCode::Storage);
    assert_eq!((sim.hash(), sim.can_undo()), (flat().hash(), false));

    sim.go_live();
    sim.apply(Set::new(ivec3(900, 0, 0), "brick")).unwrap();
    crate::ask(&mut sim, wall);
    sim.keep_loaded([]);
    poll_until(&mut sim, |sim| matches!(sim.save_status(), SaveStatus::Failed(_)));
    assert!(sim.flush().is_err());

    fs::set_permissions(&path, writable).unwrap();
    poll_until(&mut sim, |sim| sim.save_status() == SaveStatus::Saved);
    assert_eq!(saved_block(&path, ivec3(900, 0, 0)), BRICK);
    assert_eq!(Sim::open_read_only(&path).unwrap().hash(), sim.hash());
}

#[test]
fn dropping_the_sim_saves_the_player_and_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    sim.go_live();
    sim.set_flying(true);
    sim.set_note("hour", [7]);
    drop(sim);
    let sim = Sim::open(&path).unwrap();
    assert!(sim.player().is_flying() && sim.note("hour") == Some(&[7]));
}

fn long_laneway(z: f64) -> Structure {
    let nodes = [0.0, 400.0].map(|x| LanewayNode::new([x, -20.0, z], 2.0, 2.0, 3.0));
    Structure::new("long", Laneway::new(nodes))
}

#[test]
fn large_structure_edits_their_undo_and_a_huge_copy_are_prepared_in_the_background() {
    let [mut scripted, mut live] = [flat(), flat()];
    live.go_live();
    let commands: [Command; 6] = [
        Add::all([long_laneway(0.0)]).into(),
        Update::new(long_laneway(9.0)).into(),
        Undo::new().into(),
        Redo::new().into(),
        Remove::new("long").into(),
        CopyBox::new(IVec3::ZERO, IVec3::splat(200)).into(),
    ];
    for command in commands {
        let ticket = live.submit(command.clone());
        assert!(live.is_busy() && live.take_reply(ticket).is_none(), "{command:?}");
        poll_until(&mut live, |sim| !sim.is_busy());
        assert_eq!(live.take_reply(ticket), Some(scripted.apply(command)));
        assert_eq!(live.hash(), scripted.hash());
    }
    assert!(live.clipboard().is_some() && live.take_events().is_empty());
}

#[test]
fn a_drag_that_outruns_its_updates_ends_at_the_last_and_can_be_cancelled() {
    let mut sim = flat();
    sim.apply(Add::all([long_laneway(0.0)])).unwrap();
    sim.go_live();
    let before = sim.hash();
    sim.begin_step();
    let tickets = [9.0, f64::NAN, 27.0].map(|z| sim.submit(Update::new(long_laneway(z))));
    poll_until(&mut sim, |sim| !sim.is_busy());
    // The second would have been refused, had it not given way to the third.
    assert!(tickets.iter().all(|&ticket| sim.take_reply(ticket).is_some_and(|reply| reply.is_ok())));
    assert_eq!(*sim.structures().get("long").unwrap().structure(), long_laneway(27.0));
    sim.cancel_step();
    poll_until(&mut sim, |sim| !sim.is_busy());
    assert_eq!((sim.hash(), sim.can_redo()), (before, false));
}

#[test]
fn the_games_airflow_follows_what_ticks_change() {
    let mut sim = flat();
    let node = |x| json!({"at": [x, -5, 0], "left": 1, "right": 1, "height": 2});
    for command in [
        json!({"op": "fill", "from": [-6, -5, -3], "to": [0, -1, 3], "block": "air"}),
        json!({"op": "add", "kind": "laneway", "id": "a", "nodes": [node(0), node(20)], "fan": {"pressure": 100}}),
    ] {
        crate::ask(&mut sim, command);
    }
    sim.go_live();
    let flow = |sim: &mut Sim| {
        poll_until(sim, |sim| !sim.is_solving_airflow());
        sim.airflow().unwrap().get("a").unwrap().flow
    };
    assert_eq!(flow(&mut sim), 0.0);
    let pit = CellBox::new(ivec3(20, -5, -3), ivec3(26, -1, 3));
    sim.add_system("dig", move |_, surroundings| {
        for cell in pit.cells() {
            surroundings.set(cell, AIR);
        }
    });
    poll_until(&mut sim, |sim| (sim.tick(), pit.cells().all(|cell| sim.world().get(cell) == Ok(AIR))).1);
    assert!(flow(&mut sim) > 1.0);
}
