//! The flags that settle an ambiguous file, and what only shows once lines are in a world.

use std::fs;

use adit_tests::binary::Site;
use serde_json::{Value, json};

const W: &str = Site::WORLD;

fn site_with(file: &str, text: impl AsRef<[u8]>) -> Site {
    let site = Site::new(&["--terrain", "empty"]);
    fs::write(site.file(file), text).unwrap();
    site
}

fn describe(site: &Site, id: &Value) -> Value {
    site.ask(json!({"op": "describe", "id": id}))
}

#[track_caller]
fn assert_near(got: &Value, expected: f64) {
    assert!((got.as_f64().unwrap() / expected - 1.0).abs() < 1e-6, "{got} is not {expected}");
}

#[test]
fn a_refusal_names_the_flag_that_settles_it() {
    let drawing = "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n0\nLINE\n11\n3000\n0\nENDSEC\n0\nEOF\n";
    let shot = |clino: &str| format!("from,to,tape,compass,{clino}\n1,2,50,0,9\n");
    let cases: [(_, Vec<u8>, _, _, _); 7] = [
        (
            "t.csv",
            "level,x,y,z\n1,0,0,0\n1,9,0,0\n2,0,0,-9\n2,9,0,-9\n".into(),
            ["--column", "line=level"],
            "line=level",
            18.0,
        ),
        (
            "t.csv",
            shot("slope").into(),
            ["--column", "inclination (%)=slope"],
            "\"inclination (%)=slope\"",
            50.0,
        ),
        (
            "t.csv",
            "line,x,y,z\nA,0,0,0\nA,1,0,0\nB,0,5,0\nB,1,5,0\nA,0,9,0\nA,1,9,0\n".into(),
            ["--rows", "split"],
            "split",
            3.0,
        ),
        ("t.csv", "x,y,z\n0,0,0\n\"1,234\",0,0\n".into(), ["--decimal", "point"], "point", 1234.0),
        ("t.csv", b"line,x,y,z\nS\xfcd,0,0,0\n,9,0,0\n".into(), ["--encoding", "latin1"], "LABEL", 9.0),
        (
            "t.csv",
            format!("# declination: auto\n{}", shot("clino")).into(),
            ["--declination", "-3"],
            "DEGREES",
            50.0,
        ),
        ("d.dxf", drawing.into(), ["--units", "mm"], "mm", 3.0),
    ];
    for (file, text, [flag, value], shown, length) in cases {
        let site = site_with(file, text);
        let message = site.failure(&["import", W, file]);
        assert!(message.contains(&format!("{flag} {shown}")), "{message}");
        assert_near(&site.json(&["import", W, file, flag, value])["length"], length);
    }
}

#[test]
fn a_heading_in_a_suggested_flag_is_safe_to_paste() {
    let site = site_with("t.csv", "$(it's),x,y,z\n1,0,0,0\n1,9,0,0\n2,0,0,-9\n2,9,0,-9\n");
    assert!(site.failure(&["import", W, "t.csv"]).contains(r"--column 'line=$(it'\''s)'"));
}

#[test]
fn a_survey_that_is_imported_again_is_noticed() {
    let site = site_with("old.csv", "x,y,z,down\n0,0,0,1\n30,0,0,1\n");
    fs::write(site.file("new.csv"), "x,y,z,down\n0,0,0,1\n10,0.001,0,1\n30,0,0,1\n30,12,0,1\n").unwrap();
    let import = |file, more: &[&'static str]| [&["import", W, file, "--at", "5,0,0"], more].concat();
    site.json(&import("old.csv", &[]));
    assert!(site.failure(&import("old.csv", &[])).contains("all of it is in the world already"));
    assert!(site.failure(&import("old.csv", &["--duplicates", "skip"])).contains("nothing new"));
    let message = site.failure(&import("new.csv", &[]));
    assert!(message.contains("30.0 m of it") && message.contains("--duplicates skip"), "{message}");

    let added = site.json(&import("new.csv", &["--duplicates", "skip"]));
    assert_eq!(describe(&site, &added["ids"][0])["path"], json!([[35.0, -1.0, 0.0], [35.0, -1.0, -12.0]]));
    assert_eq!(site.json(&import("new.csv", &["--as", "duct"]))["segments"], 3);
    assert_eq!(site.json(&import("old.csv", &["--duplicates", "keep"]))["length"], 30.0);
}

#[test]
fn sizes_and_friction_reach_the_world() {
    let site = site_with(
        "t.csv",
        "line,x,y,z,width,height,diameter,k\nD,0,0,0,5,5,,0.012\n,99,0,0,5,5,,\nR,0,0,9,,,2.4,\n,0,0,99,,,,\n",
    );
    let ids = site.json(&["import", W, "t.csv"])["ids"].take();
    let (drive, raise) = (describe(&site, &ids[0]), describe(&site, &ids[1]));
    assert_near(&drive["crown_height"], 5.0);
    assert_near(&drive["friction"], 0.012);
    assert_near(&raise["section_area"], std::f64::consts::PI * 1.44);
}

#[test]
fn a_duct_that_is_split_at_a_bend_stays_one_airway() {
    let site = site_with("t.csv", "x,y,z\n0,0,0\n40,0,0\n0,0.2,0\n");
    let ids = site.json(&["import", W, "t.csv", "--as", "duct"])["ids"].take();
    assert_eq!(ids.as_array().unwrap().len(), 2);
    site.ask(json!({"op": "update", "id": ids[0], "fan": {"flow": 5}}));
    assert_near(&site.ask(json!({"op": "airflow"}))["flows"][ids[1].as_str().unwrap()], 5.0);
}

#[test]
fn an_ascii_grid_is_read_with_the_projection_beside_it() {
    let site = Site::vacant();
    fs::write(site.file("dem.asc"), "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n5 6\n")
        .unwrap();
    fs::write(site.file("dem.prj"), "Projection STATEPLANE").unwrap();
    assert!(site.failure(&["new", W, "--heightmap", "dem.asc"]).contains("--grid-units us-ft"));
    assert_eq!(
        site.json(&["new", "a.adit", "--heightmap", "dem.asc", "--grid-units", "m"])["cell_size"][0],
        10.0
    );
    fs::write(site.file("dem.prj"), r#"PROJCS["P",UNIT["Foot",0.3048]]"#).unwrap();
    assert_near(&site.json(&["new", W, "--heightmap", "dem.asc"])["cell_size"][0], 3.048);
}
