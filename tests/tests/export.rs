//! `adit export`: the files that it spares, origins, plans and drawings.

use std::fs;

use adit_tests::binary::{Dialogue, Site};
use serde_json::{Value, json};

const W: &str = Site::WORLD;

fn site(commands: &[Value]) -> Site {
    let site = Site::new(&["--terrain", "empty"]);
    let replies = site.run(commands);
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    site
}

fn laneway(name: &str, points: &[[f64; 3]]) -> Value {
    let nodes: Vec<_> =
        points.iter().map(|at| json!({"at": at, "left": 2, "right": 2, "height": 3})).collect();
    json!({"op": "add", "kind": "laneway", "name": name, "nodes": nodes})
}

fn small_mine() -> Site {
    site(&[
        laneway("Drive", &[[0.0; 3], [30.0, 0.0, 0.0]]),
        json!({"op": "set", "at": [0, 9, 0], "block": "brick"}),
    ])
}

fn text(site: &Site, name: &str) -> String {
    fs::read_to_string(site.file(name)).unwrap()
}

#[test]
fn a_survey_or_a_read_only_file_is_replaced_only_by_force() {
    let site = small_mine();
    for own in ["own.csv", "own.dxf", "locked.glb", "mesh.obj"] {
        site.json(&["export", W, own]);
        site.json(&["export", W, own]);
    }
    fs::write(site.file("level.csv"), "id,name,kind,x,y,z\n").unwrap();
    fs::write(site.file("costed.csv"), text(&site, "own.csv").replacen("\r\n", ",cost\r\n", 1)).unwrap();
    fs::write(site.file("level.dxf"), "0\nSECTION\n").unwrap();
    for locked in ["locked.glb", "mesh.mtl"] {
        fs::write(site.file(locked), "kept").unwrap();
        let mut permissions = fs::metadata(site.file(locked)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(site.file(locked), permissions).unwrap();
    }
    for (file, spared, cause) in [
        ("level.csv", "level.csv", "not a schedule that Adit wrote"),
        ("costed.csv", "costed.csv", "not a schedule that Adit wrote"),
        ("level.dxf", "level.dxf", "not a drawing that Adit wrote"),
        ("locked.glb", "locked.glb", "it is read-only"),
        ("mesh.obj", "mesh.mtl", "mesh.mtl is read-only"),
    ] {
        let before = fs::read(site.file(spared)).unwrap();
        let message = site.failure(&["export", W, file]);
        assert!(message.contains(cause) && message.contains("--force"), "{message}");
        assert_eq!(fs::read(site.file(spared)).unwrap(), before);
        site.json(&["export", W, file, "--force"]);
        assert_ne!(fs::read(site.file(spared)).unwrap(), before);
    }
}

#[test]
fn nothing_to_export_never_empties_a_file_unasked() {
    let site = small_mine();
    let of_air = ["--from", "500,0,0", "--to", "509,9,9"];
    for file in ["a.glb", "a.obj", "a.vox", "a.schem", "a.json", "a.csv", "a.svg", "a.dxf"] {
        site.json(&["export", W, file]);
        let good = fs::read(site.file(file)).unwrap();
        site.failure(&[&["export", W, file], &of_air[..]].concat());
        assert!(fs::read(site.file(file)).unwrap() == good, "{file}");
    }
    site.json(&[&["export", W, "a.json", "--force"], &of_air[..]].concat());
    assert!(!text(&site, "a.json").contains("Drive"));
}

#[cfg(unix)]
#[test]
fn not_even_force_replaces_a_world() {
    use std::os::unix::fs::symlink;

    let site = small_mine();
    let mut writer = Dialogue::at(&site);
    writer.ask(json!({"op": "set", "at": [0, 0, 0], "block": "lamp"}));
    site.json(&["copy", W, "other.adit"]);
    fs::rename(site.file("other.adit"), site.file("renamed.vox")).unwrap();
    for link in ["link.glb", "beside.mtl", "link.png"] {
        symlink(W, site.file(link)).unwrap();
    }
    symlink("w.adit-wal", site.file("log.json")).unwrap();
    fs::hard_link(site.world(), site.file("hard.csv")).unwrap();
    for file in ["link.glb", "beside.obj", "log.json", "hard.csv", "renamed.vox"] {
        assert!(
            site.failure(&["export", W, file, "--force"]).contains("world, and is never replaced"),
            "{file}"
        );
    }
    assert!(site.failure(&["render", W, "link.png"]).contains("is a world"));
    assert_eq!(writer.ask(json!({"op": "undo"}))["ok"], true);
}

#[test]
fn an_obj_far_from_the_origin_can_be_given_one_of_its_own() {
    let pipe = json!({"op": "add", "kind": "cylinder", "radius": 0.05,
                      "start": [500_100, 0, -7_000_200], "end": [500_110, 0, -7_000_200]});
    let site = site(&[pipe]);
    let width_in_f32 = |origin: &[&str]| {
        let report = site.json(&[&["export", W, "p.obj"], origin].concat());
        let text = text(&site, "p.obj");
        let depths =
            text.lines().filter_map(|line| line.strip_prefix("v ")?.split(' ').nth(2)?.parse::<f32>().ok());
        (depths.clone().fold(f32::MIN, f32::max) - depths.fold(f32::MAX, f32::min), report)
    };
    assert!(width_in_f32(&[]).1["warnings"][0].as_str().unwrap().contains("--origin auto"));
    for (flag, origin) in
        [("auto", [500_000.0, 0.0, -7_000_000.0]), ("500100,0,-7000200", [500_100.0, 0.0, -7_000_200.0])]
    {
        let (width, report) = width_in_f32(&["--origin", flag]);
        assert!((width - 0.1).abs() < 0.01, "{width}");
        assert_eq!((&report["origin"], &report["warnings"]), (&json!(origin), &json!([])));
    }
}

#[test]
fn no_mesh_has_more_than_256_materials() {
    let cells =
        (0..600).map(|n| json!({"op": "set", "at": [n % 30, 0, n / 30], "block": format!("#{n:06x}")}));
    let site = site(&[json!({"op": "batch", "commands": cells.collect::<Vec<_>>()})]);
    site.json(&["export", W, "a.obj"]);
    let objects = text(&site, "a.obj");
    let uses = objects.split("\no ").skip(1).map(|object| object.matches("usemtl").count());
    assert_eq!(uses.collect::<Vec<_>>(), [256, 256, 88]);

    site.json(&["export", W, "a.glb"]);
    let file = fs::read(site.file("a.glb")).unwrap();
    let document: Value =
        serde_json::Deserializer::from_slice(&file[20..]).into_iter().next().unwrap().unwrap();
    let meshes = document["meshes"].as_array().unwrap().iter();
    assert_eq!(
        meshes.map(|mesh| mesh["primitives"].as_array().unwrap().len()).collect::<Vec<_>>(),
        [256, 256, 88]
    );
}

#[test]
fn a_vox_beyond_magicavoxels_world_gets_a_warning() {
    for (far, warnings) in [([1999, 999, 0], 0), ([0, 0, 2000], 1), ([0, 1000, 0], 1)] {
        let site = site(&[[0; 3], far].map(|at| json!({"op": "set", "at": at, "block": "stone"})));
        assert_eq!(
            site.json(&["export", W, "a.vox"])["warnings"].as_array().unwrap().len(),
            warnings,
            "{far:?}"
        );
    }
}

#[test]
fn a_schematic_of_over_a_hundred_million_cells_reads_back() {
    let site = site(&[[0; 3], [464; 3]].map(|at| json!({"op": "set", "at": at, "block": "brick"})));
    site.json(&["export", W, "big.schem"]);
    assert_eq!(site.json(&["import", W, "big.schem", "--at", "1000,0,0"])["cells"], 2);
}

#[test]
fn a_drawing_comes_back_as_the_same_lines_with_their_names() {
    let (east, south) = (512_345.678, -7_654_321.012);
    let at = |x: f64, y: f64, z: f64| [east + x, y, south + z];
    let lines = [
        laneway(
            "Förderstrecke 北 \\U+0041 ^J 5%%u 😀",
            &[at(0.0, -9.5, 0.0), at(30.0, -12.0, 4.0), at(50.0, -12.0, 20.0)],
        ),
        laneway("EOF", &[at(50.0, -12.0, 20.0), at(90.0, -12.0, 20.0)]),
        laneway("Shaft", &[at(90.0, -12.0, 20.0), at(90.0, 40.0, 20.0)]),
    ];
    let (mine, copy) = (site(&lines), site(&[]));
    mine.json(&["export", W, "lines.dxf"]);
    let report = copy.json(&["import", W, mine.file("lines.dxf").to_str().unwrap()]);
    let described =
        report["ids"].as_array().unwrap().iter().map(|id| copy.ask(json!({"op": "describe", "id": id})));
    let mut found: Vec<_> = described.map(|line| json!([line["name"], line["path"]]).to_string()).collect();
    let points =
        |line: &Value| line["nodes"].as_array().unwrap().iter().map(|node| node["at"].clone()).collect();
    let mut expected = lines.map(|line| json!([line["name"], Value::Array(points(&line))]).to_string());
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn the_demos_plan_has_the_solved_airflow() {
    let site = Site::new(&["--demo"]);
    let air = site.ask(json!({"op": "airflow"}));
    let report = site.json(&["export", W, "plan.svg", "--title", "Demo mine", "--paper", "a4"]);
    assert_eq!(report["warnings"], json!([]));
    let fan = &air["airways"]["duct"]["fan"];
    let duty =
        format!("{:.1} m³/s at {:.0} Pa", fan["flow"].as_f64().unwrap(), fan["pressure"].as_f64().unwrap());
    let plan = text(&site, "plan.svg");
    for label in ["Demo mine", "Main decline", "Air shaft", "Ventilation door", &duty] {
        assert!(plan.contains(&format!(">{label}</text>")), "{label}");
    }
    assert!(site.failure(&["export", W, "a.glb", "--level", "3"]).contains("only for an .svg"));
}

/// A rail with a cart, a pipe with a pump, and a seep, beside a laneway.
fn works() -> Site {
    site(&[
        laneway("Drive", &[[0.0; 3], [30.0, 0.0, 0.0]]),
        json!({"op": "add", "kind": "rail", "id": "r", "nodes": [[0, 0, 0], [30, 0, 0]]}),
        json!({"op": "add", "kind": "pipe", "id": "p", "radius": 0.2, "nodes": [[0, 1, 1], [30, 1, 1]], "pump": {"flow": 0.5}}),
        json!({"op": "cart", "id": "c", "rail": "r", "at": 12, "drive": "haul"}),
        json!({"op": "seep", "id": "s", "at": [3, 1, 0], "flow": 0.25, "level": 4, "volume": 70}),
    ])
}

#[test]
fn carts_and_seeps_come_back_from_json() {
    let site = works();
    assert_eq!(site.json(&["export", W, "a.json"])["warnings"], json!([]));
    site.json(&["import", W, "a.json", "--new-ids", "--at", "0,10,50"]);
    let works = site.ask(json!({"op": "works"}));
    let copy = |kind: &str, original: &str| {
        let all = works[kind].as_array().unwrap();
        assert_eq!(all.len(), 2, "{works}");
        all.iter().find(|it| it["id"] != original).unwrap()
    };
    let (cart, seep) = (copy("carts", "c"), copy("seeps", "s"));
    assert_ne!(cart["rail"], "r");
    assert_eq!((cart["at"].as_f64(), cart["drive"].as_str()), (Some(12.0), Some("haul")));
    assert_eq!(seep["at"], json!([3, 11, 50]));
    assert_eq!(["flow", "level", "volume"].map(|key| seep[key].as_f64().unwrap()), [0.25, 14.0, 70.0]);

    site.json(&["export", W, "b.json", "--from", "20,0,0", "--to", "25,2,1"]);
    let machines = serde_json::from_str::<Value>(&text(&site, "b.json")).unwrap()["machines"].take();
    assert_eq!((&machines["carts"]["c"]["rail"], &machines["seeps"]), (&json!("r"), &json!({})));
}

#[test]
fn a_mesh_counts_the_machines_that_it_leaves_out() {
    let report = works().json(&["export", W, "a.glb"]);
    assert_eq!(report["warnings"], json!(["left out of the mesh: 1 pump, 1 cart"]));
}

#[test]
fn a_plan_has_rails_and_pipes() {
    let site = works();
    site.json(&["export", W, "a.svg"]);
    let plan = text(&site, "a.svg");
    assert!(["rails-and-pipes", ">Rail</text>", ">Pipe</text>"].iter().all(|part| plan.contains(part)));
}

#[test]
fn a_schematic_counts_the_blocks_that_lose_their_textures() {
    let site = site(&[
        json!({"op": "define_block", "name": "chequer", "texture": ["#202020 #e0e0e0", "#e0e0e0 #202020"]}),
        json!({"op": "fill", "from": [0, 0, 0], "to": [2, 0, 0], "block": "chequer"}),
        json!({"op": "fill", "from": [0, 1, 0], "to": [2, 1, 0], "block": "brick"}),
    ]);
    let report = site.json(&["export", W, "a.schem"]);
    assert!(report["warnings"][0].as_str().unwrap().contains("textures of 3 of the blocks"), "{report}");
}

#[test]
fn carts_that_a_shortened_rail_pushed_together_come_back_from_json() {
    let site = Site::new(&["--terrain", "flat"]);
    site.run(&[
        json!({"op": "add", "kind": "rail", "id": "r", "nodes": [[0, 0, 0], [40, 0, 0]]}),
        json!({"op": "cart", "id": "a", "rail": "r", "at": 30}),
        json!({"op": "cart", "id": "b", "rail": "r", "at": 35}),
        json!({"op": "update", "id": "r", "nodes": [[0, 0, 0], [20, 0, 0]]}),
    ]);
    site.json(&["export", Site::WORLD, "mine.json"]);
    let other = Site::new(&["--terrain", "flat"]);
    other.json(&["import", Site::WORLD, site.file("mine.json").to_str().unwrap()]);
    assert_eq!(other.ask(json!({"op": "works"}))["carts"].as_array().unwrap().len(), 2);
}
