use std::path::Path;

use adit_sim::Event;
use adit_sim::command::Add;
use adit_sim::structure::{Kind, Structure};
use adit_world::{CellBox, Record, RecordChanges, Terrain, WorldFile, blocks};
use serde_json::{Value, json};

use super::*;

/// A structure of each kind with no field at its default, and its saved bytes in version 1.
fn version_1() -> [(Value, &'static str); 6] {
    let node = |x: f64| json!({"at": [x, -9.0, 0.0], "left": 1.0, "right": 2.0, "height": 3.0, "left2": 2.5, "right2": 0.5, "use_second": true});
    [
        (
            json!({"id": "a", "kind": "laneway", "name": "Drive", "hidden": true, "carving": 1, "nodes": [node(0.0), node(9.0)], "lining": "concrete",
                "fan": {"flow": 3.0}, "friction": 0.01, "resistance": 0.2, "portal": [true, false]}),
            r#"{"name":"Drive","hidden":true,"highlight":false,"shape":{"laneway":{"carving":1,"nodes":[[[0.0,-9.0,0.0],[1.0,2.0,3.0],[2.5,0.5],true],[[9.0,-9.0,0.0],[1.0,2.0,3.0],[2.5,0.5],true]],"lining":"concrete","fan":{"flow":3.0},"friction":0.01,"resistance":0.2,"portal":[true,false]}}}"#,
        ),
        (
            json!({"id": "b", "kind": "duct", "highlight": true, "radius": 0.1, "route": [{"laneway": "a", "order": "reverse"}],
                "vertical_offset": -0.7, "corner": "bezier", "sides": 7, "bend_steps": 3, "caps": true, "start_color": "#102030",
                "end_color": "#40506070", "show_arrows": false, "arrow_speed": 2.5, "arrow_direction": -1,
                "fan": {"curve": [[1.0, 9.0], [2.0, 4.0]]}, "friction": 0.002, "leakage": 40.0}),
            r#"{"name":"","hidden":false,"highlight":true,"shape":{"duct":{"radius":0.1,"nodes":[],"route":[["a",true]],"vertical_offset":-0.7,"bezier":true,"sides":7,"bend_steps":3,"caps":true,"colors":[[16,32,48,255],[64,80,96,112]],"show_arrows":false,"arrow_speed":2.5,"arrows_reversed":true,"fan":{"curve":[[1.0,9.0],[2.0,4.0]]},"friction":0.002,"leakage":40.0}}}"#,
        ),
        (
            json!({"id": "c", "kind": "duct", "radius": 0.5, "nodes": [[0.0, 1.0, 2.0], [0.30000000000000004, 9.0, 2.0]], "fan": {"pressure": 5.0}}),
            r#"{"name":"","hidden":false,"highlight":false,"shape":{"duct":{"radius":0.5,"nodes":[[0.0,1.0,2.0],[0.30000000000000004,9.0,2.0]],"route":[],"vertical_offset":null,"bezier":false,"sides":10,"bend_steps":10,"caps":false,"colors":[[191,255,0,255],[191,255,0,255]],"show_arrows":true,"arrow_speed":1.0,"arrows_reversed":false,"fan":{"pressure":5.0},"friction":null,"leakage":0.0}}}"#,
        ),
        (
            json!({"id": "d", "kind": "cylinder", "start": [0.0, 0.0, 0.0], "end": [1.0, 2.0, 3.0], "radius": 0.5, "sides": 6, "roll": 15.0, "color": "#010203"}),
            r#"{"name":"","hidden":false,"highlight":false,"shape":{"cylinder":{"start":[0.0,0.0,0.0],"end":[1.0,2.0,3.0],"radius":0.5,"sides":6,"roll":15.0,"color":[1,2,3,255]}}}"#,
        ),
        (
            json!({"id": "e", "kind": "cable", "start": [0.0, 9.0, 0.0], "end": [4.0, 9.0, 3.0], "length": 6.0, "radius": 0.1, "links": 8, "color": "#010203"}),
            r#"{"name":"","hidden":false,"highlight":false,"shape":{"cable":{"start":[0.0,9.0,0.0],"end":[4.0,9.0,3.0],"length":6.0,"radius":0.1,"links":8,"color":[1,2,3,255]}}}"#,
        ),
        (
            json!({"id": "f", "kind": "wall", "origin": [1.0, 2.0, 3.0], "yaw": 30.0, "length": 5.0, "height": 3.0, "thickness": 0.1,
                "material": "#aabbcc", "uv_scale": 2.0, "openings": [{"left": 1.0, "right": 2.0, "bottom": 0.0, "top": 2.5, "door": "open"}]}),
            r##"{"name":"","hidden":false,"highlight":false,"shape":{"wall":{"origin":[1.0,2.0,3.0],"yaw":30.0,"size":[5.0,3.0,0.1],"openings":[[[1.0,2.0,0.0,2.5],true]],"material":"#aabbcc","uv_scale":2.0}}}"##,
        ),
    ]
}

fn write_records(path: &Path, records: impl IntoIterator<Item = Record>) {
    let (mut file, world) = WorldFile::create(path, Terrain::flat(0)).unwrap();
    let mut changes = RecordChanges::default();
    records.into_iter().for_each(|record| changes.put(record));
    file.commit(&world, &changes).unwrap();
}

fn saved_record(id: &Value, version: u32, bytes: &str) -> Record {
    Record::new("structure", id.as_str().unwrap(), version, bytes.as_bytes().to_vec())
}

#[test]
fn records_of_version_1_are_read_and_written_as_they_always_were() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old.adit", "new.adit"].map(|name| folder.path().join(name));
    let records = version_1().map(|(fields, bytes)| saved_record(&fields["id"], 1, bytes));
    write_records(&old, records.clone());
    let (mut old, mut new) = (Sim::open(old).unwrap(), Sim::create(new, Terrain::flat(0)).unwrap());
    for (mut fields, _) in version_1() {
        let described = describe(&mut old, fields["id"].as_str().unwrap());
        fields
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&described[field], value, "{field}"));
        fields["op"] = json!("add");
        ask(&mut new, fields);
    }
    let written: Vec<_> = new.file().unwrap().records().unwrap().into_iter().map(Result::unwrap).collect();
    assert!(records.iter().all(|record| written.contains(record)));
}

#[test]
fn every_kind_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let examples: Vec<_> = Kind::ALL.iter().map(|kind| Structure::new(kind.name(), kind.example())).collect();
    Sim::create(&path, Terrain::flat(0)).unwrap().apply(Add::all(examples.clone())).unwrap();
    let sim = Sim::open(&path).unwrap();
    for example in &examples {
        assert_eq!(sim.structures().get(&example.id).map(|built| built.structure()), Some(example));
    }
}

#[test]
fn a_flattened_arch_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    let node = |x| json!({"at": [x, -9, 0], "left": 9, "right": 9, "height": 1, "rise": 0.5});
    ask(&mut sim, json!({"op": "add", "kind": "laneway", "id": "a", "nodes": [node(0), node(9)]}));
    drop(sim);
    assert_eq!(describe(&mut Sim::open(&path).unwrap(), "a")["crown_height"], 1.5);
}

#[test]
fn only_a_round_laneway_needs_a_record_of_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    add_laneway(&mut sim, "a", &[[0.0, -5.0, 0.0], [0.0, -60.0, 0.0]]);
    let record = |sim: &Sim| sim.file().unwrap().records().unwrap().remove(0).unwrap();
    let arched = record(&sim);
    ask(&mut sim, json!({"op": "update", "id": "a", "profile": "round"}));
    assert_eq!([arched.version, record(&sim).version], [1, 2]);
    assert!(String::from_utf8(record(&sim).bytes).unwrap().contains(r#""profile":"round""#));
    ask(&mut sim, json!({"op": "undo"}));
    assert_eq!(record(&sim), arched);
    ask(&mut sim, json!({"op": "redo"}));
    drop(sim);

    let mut sim = Sim::open(&path).unwrap();
    assert_eq!(describe(&mut sim, "a")["profile"], "round");
    assert_eq!(ask(&mut sim, json!({"op": "count", "from": [-2, -30, -2], "to": [1, -30, 1]}))["filled"], 0);
    assert_eq!(cast(&mut sim, [0.0, -30.0, 0.0], [-1.0, 0.0, 0.0])["distance"], 2.0);
}

#[test]
fn laneways_that_nothing_has_needed_since_opening_behave_as_if_carved_and_lined() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let [mut saved, mut kept] = [Sim::create(&path, Terrain::flat(0)).unwrap(), crate::flat()];
    for sim in [&mut saved, &mut kept] {
        add_laneway(sim, "a", &[[0.0, -9.0, 0.5], [100.0, -9.0, 0.5], [200.0, -2.0, 9.0]]);
        add_laneway(sim, "b", &[[50.0, -9.0, -40.0], [50.0, -9.0, 40.0]]);
        ask(sim, json!({"op": "set", "at": [5, -8, 3], "block": "air"}));
    }
    drop(saved);
    let mut opened = Sim::open(&path).unwrap();
    assert!(opened.structures().iter().flat_map(|built| built.lining()).all(|piece| !piece.is_built()));
    let at_opening = opened.world().clone();

    let state = |sim: &mut Sim| {
        ask(sim, json!({"op": "set", "at": [80, -8, 3], "block": "air"}));
        sim.take_changes();
        ask(sim, json!({"op": "remove", "id": "b"}));
        let changed = sim.take_changes().cells;
        let count = ask(sim, json!({"op": "count", "from": [-5, -15, -45], "to": [205, 5, 45]}));
        let lining = sim.structures().get("a").unwrap().meshes().to_vec();
        (changed, count, lining, sim.world().touched_chunks(CellBox::WORLD))
    };
    assert!(state(&mut opened) == state(&mut kept));
    assert_eq!(at_opening.get([50, -8, 30].into()), Ok(blocks::AIR));
    assert_eq!(opened.world().get([50, -8, 30].into()), Ok(blocks::STONE));
}

#[test]
fn a_world_opens_as_it_was_closed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    add_laneway(&mut sim, "a", &[[0.0, -9.0, 0.5], [20.0, -9.0, 0.5], [40.0, -12.0, 9.0]]);
    add_laneway(&mut sim, "gone", &[[9.0, -9.0, 0.5], [9.0, -9.0, 20.0]]);
    ask(&mut sim, json!({"op": "set", "at": [5, -8, 3], "block": "air"}));
    ask(&mut sim, json!({"op": "remove", "id": "gone"}));
    add_cable(&mut sim, 1.0);
    assert_eq!(tick(&mut sim, 1200), 0);
    let state = |sim: &mut Sim| {
        let count = ask(sim, json!({"op": "count", "from": [-5, -15, -9], "to": [45, -1, 25]}));
        let lining = sim.structures().get("a").unwrap().meshes().to_vec();
        (sim.hash().unwrap(), count, lining, describe(sim, "c")["lowest_y"].take(), tick(sim, 1))
    };
    let before = state(&mut sim);
    drop(sim);
    assert!(state(&mut Sim::open(&path).unwrap()) == before);
}

#[test]
fn records_that_cannot_be_used_are_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let [(laneway, newer), (duct, routed), (free, sound), ..] = version_1();
    let records = [
        saved_record(&laneway["id"], 99, newer),
        saved_record(&duct["id"], 1, routed),
        saved_record(&free["id"], 1, sound),
    ];
    write_records(&path, records.clone());

    let mut sim = Sim::open(&path).unwrap();
    let faults: Vec<_> =
        sim.take_events().into_iter().filter(|event| matches!(event, Event::Damaged(_))).collect();
    assert_eq!((faults.len(), sim.structures().len()), (2, 1), "{faults:?}");
    ask(&mut sim, json!({"op": "remove", "id": "c"}));
    let kept: Vec<_> = sim.file().unwrap().records().unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(kept, records[..2]);
}

#[test]
fn a_cable_that_lost_its_ground_falls_after_the_world_is_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let mut sim = Sim::create(&path, Terrain::flat(0)).unwrap();
    add_cable(&mut sim, 1.0);
    assert_eq!(tick(&mut sim, 1200), 0);
    ask(&mut sim, json!({"op": "fill", "from": [0, -5, -3], "to": [9, -1, 3], "block": "air"}));
    drop(sim);
    let mut sim = Sim::open(&path).unwrap();
    tick(&mut sim, 60);
    assert_between(&describe(&mut sim, "c")["lowest_y"], -2.5, -0.5);
}
