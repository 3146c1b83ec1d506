//! `adit import`, `adit export` and `adit new --heightmap`, through the binary.

use std::fs;

use adit_tests::binary::Site;
use serde_json::{Value, json};

const W: &str = Site::WORLD;

fn site(terrain: &str, commands: &[Value]) -> Site {
    let site = Site::new(&["--terrain", terrain]);
    let replies = site.run(commands);
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    site
}

fn block(site: &Site, at: [i32; 3]) -> Value {
    site.ask(json!({"op": "get", "at": at}))["block"].take()
}

fn listed(site: &Site, field: &str) -> Vec<String> {
    let list = site.ask(json!({"op": "list"}));
    let mut values: Vec<_> = list["structures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[field].as_str().unwrap().to_owned())
        .collect();
    values.sort();
    values
}

/// Voxels, a laneway with a duct in it, and a wall.
fn mine() -> Site {
    let node = |x: i32| json!({"at": [x, -9, 0], "left": 2, "right": 2, "height": 3});
    site(
        "flat",
        &[
            json!({"op": "fill", "from": [0, 0, 0], "to": [40, 2, 4], "block": "brick"}),
            json!({"op": "add", "kind": "laneway", "id": "lane", "nodes": [node(0), node(30)]}),
            json!({"op": "add", "kind": "duct", "id": "duct", "name": "=风筒 \"A\"", "radius": 0.5, "arrow_speed": 2.5,
                   "route": [{"laneway": "lane", "order": "forward"}], "vertical_offset": 4}),
            json!({"op": "add", "kind": "wall", "id": "wall", "origin": [50, 0, 0]}),
        ],
    )
}

#[test]
fn a_blueprint_takes_a_box_to_another_world_and_names_what_it_leaves() {
    let here = mine();
    let report = here.json(&["export", W, "part.blueprint", "--from", "-3,-12,-4", "--to", "54,6,4"]);
    assert!(report["warnings"][0].as_str().unwrap().ends_with(r#": "wall""#), "{report}");
    let (there, file) = (site("empty", &[]), here.file("part.blueprint"));
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("\u{feff}{text}\r\n")).unwrap();
    let import = ["import", W, file.to_str().unwrap(), "--at", "97,-12,-4"];
    assert_eq!(there.json(&import)["ids"], json!(["duct-2", "lane-2"]));
    assert_eq!([[140, 2, 4], [110, -8, 0]].map(|cell| block(&there, cell)), ["brick", "air"]);

    fs::write(&file, &text.as_bytes()[..text.len() / 2]).unwrap();
    assert!(there.failure(&import).contains("cannot be read as a blueprint"));
}

#[test]
fn voxels_wider_than_256_come_back_at_the_given_corner_without_their_air() {
    let site = site(
        "empty",
        &[
            json!({"op": "fill", "from": [0, 0, 0], "to": [299, 2, 4], "block": "#336699"}),
            json!({"op": "set", "at": [299, 3, 0], "block": "#ff0000"}),
        ],
    );
    for file in ["o.vox", "o.SCHEM"] {
        site.json(&["export", W, file]);
    }
    for (file, y) in [("o.vox", 100), ("o.SCHEM", 200)] {
        site.ask(json!({"op": "set", "at": [-5, y + 3, -50], "block": "lamp"}));
        let report = site.json(&["import", W, file, "--at", &format!("-5,{y},-50")]);
        let expected = json!([4501, [-5, y, -50], [294, y + 3, -46]]);
        assert_eq!(json!([report["cells"], report["from"], report["to"]]), expected);
        assert_eq!([block(&site, [294, y + 3, -50]), block(&site, [-5, y + 3, -50])], ["#ff0000", "lamp"]);
    }
}

#[test]
fn the_same_world_gives_the_same_bytes_at_any_thread_count() {
    let sites = [mine(), mine()];
    for file in ["a.glb", "a.obj", "a.vox", "a.schem", "a.json", "a.csv"] {
        let [one, many] = [(&sites[0], "1"), (&sites[1], "4")].map(|(site, threads)| {
            let output =
                site.command(&["export", W, file]).env("RAYON_NUM_THREADS", threads).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            fs::read(site.file(file)).unwrap()
        });
        assert!(one == many, "{file} differs");
    }
}

#[test]
fn an_export_costs_its_content_and_not_its_box() {
    let set = |x: i32| json!({"op": "set", "at": [x, x / 200_000, -x], "block": "stone"});
    let site = site("empty", &[set(-1_000_000_000), set(1_000_000_000)]);
    site.json(&["export", W, "far.obj"]);
    let text = fs::read_to_string(site.file("far.obj")).unwrap();
    assert_eq!(text.lines().filter(|line| line.starts_with("f ")).count(), 12);
    assert!(text.contains("\nv 1000000001 5001 -999999999\n"));
}

#[test]
fn a_box_takes_the_structures_that_reach_into_it_and_their_routes() {
    let site = mine();
    let around_the_duct = ["--from", "10,-2,-1", "--to", "11,-1,1"];
    assert_eq!(site.json(&[&["export", W, "s.glb"], &around_the_duct[..]].concat())["structures"], 1);
    assert_eq!(site.json(&[&["export", W, "s.json"], &around_the_duct[..]].concat())["structures"], 2);
    assert_eq!(site.json(&["export", W, "s.glb", "--only", "voxels"])["structures"], 0);
    assert_eq!(site.json(&["export", W, "s.glb", "--only", "structures"])["from"], Value::Null);
}

#[test]
fn structures_come_back_with_their_ids_or_not_at_all() {
    let site = mine();
    site.json(&["export", W, "s.json"]);
    let before = site.ask(json!({"op": "describe", "id": "duct"}));
    site.run(&["duct", "lane"].map(|id| json!({"op": "remove", "id": id})));

    assert!(site.failure(&["import", W, "s.json"]).contains("wall"));
    assert!(site.failure(&["import", W, "s.json", "--units", "ft"]).contains("only for .dxf and .csv"));
    assert_eq!(listed(&site, "id"), ["wall"]);

    site.ask(json!({"op": "remove", "id": "wall"}));
    site.json(&["import", W, "s.json"]);
    assert_eq!(site.ask(json!({"op": "describe", "id": "duct"})), before);

    let copies = site.json(&["import", W, "s.json", "--new-ids", "--at", "0,0,100"]);
    let copy = site.ask(json!({"op": "describe", "id": copies["ids"][0]}));
    assert_eq!((copy["path"][0][2].as_f64(), listed(&site, "id").len()), (Some(100.0), 6));
}

#[test]
fn a_survey_has_north_at_minus_z_and_its_line_on_the_floor() {
    let site = site("flat", &[]);
    fs::write(site.file("level.csv"), "x,y,z\n100,200,-30\n100,260,-30\n").unwrap();
    let report = site.json(&["import", W, "level.csv", "--as", "laneway"]);
    assert_eq!(json!([report["segments"], report["length"]]), json!([1, 60.0]));
    let cells = [[100, -30, -230], [100, -31, -230], [100, -29, 230]];
    assert_eq!(cells.map(|cell| block(&site, cell)), ["air", "stone", "stone"]);

    fs::write(site.file("pipes.csv"), "from,to,tape,compass,clino\na,b,50,0,0\nb,c,50,0,0\nb,d,50,90,0\n")
        .unwrap();
    site.json(&["import", W, "pipes.csv", "--as", "duct", "--units", "ft"]);
    assert_eq!(listed(&site, "name"), ["level", "pipes 1", "pipes 2"]);
    assert_eq!(listed(&site, "kind"), ["duct", "duct", "laneway"]);
}

#[test]
fn the_schedule_has_the_airflow_or_says_why_not() {
    let node = |x: i32| json!({"at": [x, -9, 0], "left": 2, "right": 2, "height": 3});
    let laneway = json!({"op": "add", "kind": "laneway", "id": "a", "nodes": [node(0), node(100)],
                         "portal": [true, true], "resistance": 2, "fan": {"pressure": 200}});
    let site = site("flat", &[laneway]);
    let table = || fs::read_to_string(site.file("s.csv")).unwrap();
    site.json(&["export", W, "s.csv"]);
    let headings =
        "excavated_m3,flow_m3_s,delivered_m3_s,speed_m_s,pressure_drop_pa,fan_flow_m3_s,fan_pressure_pa";
    let row = "a,,laneway,100,14.283,1444.288,,1428.319";
    assert!(table().ends_with(&format!("{headings}\r\n{row},10,10,0.7,200,10,200\r\n")), "{}", table());

    site.ask(json!({"op": "update", "id": "a", "portal": [true, false], "fan": {"flow": 5}}));
    let report = site.json(&["export", W, "s.csv"]);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("the airflow columns are empty"));
    assert!(table().ends_with(&format!("{row},,,,,,\r\n")));
}

#[test]
fn a_heightmap_is_kept_in_the_world() {
    let site = Site::vacant();
    let mut encoder = png::Encoder::new(fs::File::create(site.file("hill.png")).unwrap(), 2, 2);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[6, 255, 51, 102]).unwrap();
    let report =
        site.json(&["new", W, "--heightmap", "hill.png", "--cell-size", "21", "--height-range", "-100,410"]);
    assert_eq!(
        json!([report["size"], report["min"], report["max"], report["void_cells"]]),
        json!([[2, 2], 6.0, 255.0, 0])
    );

    fs::remove_file(site.file("hill.png")).unwrap();
    let ray = json!({"op": "raycast", "origin": [10.5, 1000, 31.5], "direction": [0, -1, 0], "max": 1100});
    assert_eq!(site.ask(ray)["hit"]["distance"], 998.0);
}

#[test]
fn the_first_import_brings_the_player_to_it() {
    let site = site("flat", &[]);
    fs::write(site.file("line.csv"), "x,y,z\n5000,0,2\n5008,0,2\n").unwrap();
    for at in ["0,0,0", "0,0,900"] {
        site.json(&["import", W, "line.csv", "--at", at]);
        assert_eq!(site.ask(json!({"op": "player"}))["at"], json!([5004.5, 0.0, 6.5]));
    }
}

#[test]
fn refusals_name_the_cause_and_change_nothing() {
    let site = site("flat", &[]);
    let line = |layer| format!("0\nLINE\n8\n{layer}\n11\n9\n");
    fs::write(
        site.file("two.dxf"),
        format!("0\nSECTION\n2\nENTITIES\n{}{}0\nENDSEC\n0\nEOF", line("A"), line("B")),
    )
    .unwrap();
    fs::write(site.file("high.csv"), "line,x,y,z\na,0,0,-9\na,9,0,-9\nb,0,0,9000\nb,9,0,9000\n").unwrap();
    fs::write(site.file("kept.vox"), "old").unwrap();
    let before = site.ask(json!({"op": "hash"}));
    for (args, cause) in [
        (&["import", W, "two.dxf"][..], "\"A\", \"B\" (with --layer NAME)"),
        (&["import", W, "high.csv"], "outside the world"),
        (&["import", W, "kept.vox"], "kept.vox: not a valid .vox file"),
        (&["import", W, "hill.png"], "--heightmap"),
        (&["export", W, "kept.vox"], "nothing has been built"),
        (&["export", W, "kept.vox", "--from", "0,0,0", "--to", "1,1,1"], "nothing but air"),
        (&["export", W, "site.stl"], "must end in .glb"),
        (&["export", W, "a.json", "--only", "voxels"], "only structures"),
        (&["new", "other.adit", "--heightmap", "kept.vox"], "ends in .png"),
    ] {
        let message = site.failure(args);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(site.ask(json!({"op": "hash"})), before);
    assert_eq!(fs::read(site.file("kept.vox")).unwrap(), b"old");
    assert!(!site.file("other.adit").exists());
}

#[test]
fn a_flag_that_has_no_effect_gets_a_warning() {
    let site = site("empty", &[]);
    fs::write(site.file("a.csv"), "x,y,z\n0,0,0\n9,0,0\n").unwrap();
    for (args, warning) in [
        (&["new", "flat.adit", "--terrain", "flat", "--seed", "7"][..], "--seed is not used"),
        (&["export", W, "none.json"], "no structure was found"),
        (&["import", W, "a.csv", "--radius", "1"], "--radius is not used without --as duct"),
        (&["import", W, "a.csv", "--at", "0,0,20", "--layer", "A"], "--layer is not used"),
        (&["import", W, "a.csv", "--at", "0,0,40", "--new-ids"], "--new-ids is not used"),
    ] {
        let output = site.output(args, b"");
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(warning),
            "{output:?}"
        );
    }
    assert_eq!(site.json(&["import", W, "a.csv", "--as", "duct", "--radius", "1"])["warnings"], json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_export_leaves_the_old_file_and_no_other() {
    use std::process::{Command, Stdio};

    let site = Site::new(&["--seed", "3"]);
    fs::write(site.file("big.obj"), "old").unwrap();
    let has_draft = || {
        let mut files = fs::read_dir(site.file("")).unwrap();
        files.any(|file| file.unwrap().path().extension().is_some_and(|extension| extension == "part"))
    };
    // A test runner in the background ignores Ctrl+C, and its children would inherit that.
    let mut export = Command::new("env");
    export.arg("--default-signal").arg(adit_tests::binary::path()).current_dir(site.file(""));
    export.args(["export", W, "big.obj", "--from", "-300,-200,-300", "--to", "300,99,300"]);
    let mut export = export.stderr(Stdio::null()).spawn().unwrap();
    while !has_draft() {
        assert_eq!(export.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let kill = format!("kill -INT {}", export.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(export.wait().unwrap().code(), Some(1));
    assert!(!has_draft());
    assert_eq!(fs::read(site.file("big.obj")).unwrap(), b"old");
}
