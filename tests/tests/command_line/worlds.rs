use adit_tests::binary::Site;
use serde_json::json;

#[test]
fn new_takes_its_flags_and_info_gives_them_back() {
    assert_eq!(Site::new(&["--seed", "42"]).json(&["info", Site::WORLD])["seed"], 42);
    let site = Site::new(&["--terrain", "flat", "--ground-height", "-20"]);
    let column = site.run(&[-22, -21, -20].map(|y| json!({"op": "get", "at": [5, y, 5]})));
    assert_eq!(column.iter().map(|reply| &reply["block"]).collect::<Vec<_>>(), ["stone", "grass", "air"]);
    assert!(site.failure(&["new", Site::WORLD]).contains("exists already"));
}

#[test]
fn wrong_usage_is_status_2_and_creates_nothing() {
    let site = Site::vacant();
    for args in
        [&["inof"][..], &["new", "world"], &["new", "w.adit", "--terrain", "moon"], &["run", "w.adit"]]
    {
        assert_eq!(site.output(args, b"").status.code(), Some(2), "{args:?}");
    }
    assert!(site.failure(&["run", Site::WORLD, "-"]).contains("no such world"));
    assert_eq!(std::fs::read_dir(site.file("")).unwrap().count(), 0);
}

#[test]
fn verify_names_a_damaged_chunk_and_the_rest_of_the_world_works() {
    let site = Site::new(&["--terrain", "flat"]);
    let set = |x| json!({"op": "set", "at": [x, 0, 0], "block": "brick"});
    site.run(&[set(0), set(70)]);
    assert_eq!(site.json(&["info", Site::WORLD, "--verify"])["damage"], json!([]));

    rusqlite::Connection::open(site.world())
        .unwrap()
        .execute("UPDATE chunks SET data = x'01' WHERE x = 2", [])
        .unwrap();
    let replies = site.run(&[set(71), set(1)]);
    assert_eq!((&replies[0]["error"], &replies[1]["ok"]), (&json!("storage"), &json!(true)));
    assert!(site.failure(&["info", Site::WORLD, "--verify"]).contains("chunk [2, 0, 0]"));
}

#[test]
fn completions_know_the_subcommands() {
    let script = Site::vacant().output(&["completions", "bash"], b"").stdout;
    assert!(String::from_utf8(script).unwrap().contains("--keep-going"));
}

#[test]
fn the_demo_is_a_mine_at_rest_whose_door_changes_the_airflow() {
    let site = Site::new(&["--demo"]);
    let open = json!([{"left": 1.2, "right": 2.8, "bottom": 0, "top": 2.3, "door": "open"}]);
    let replies = site.run(&[
        json!({"op": "undo"}),
        json!({"op": "tick", "count": 1}),
        json!({"op": "airflow"}),
        json!({"op": "update", "id": "air-door", "openings": open}),
        json!({"op": "airflow"}),
        json!({"op": "walk", "direction": [-1, 0, 0], "ticks": 950}),
        json!({"op": "player"}),
    ]);
    assert_eq!((&replies[0]["error"], &replies[1]["active"]), (&json!("nothing_to_undo"), &json!(0)));
    assert_eq!(replies[2]["warnings"], json!([]));
    let [closed, open] = [2, 4].map(|step| replies[step]["flows"]["shaft"].as_f64().unwrap());
    assert!(closed > 0.0 && open > 5.0 * closed, "{closed} m3/s, then {open}");
    let feet = &replies[6]["at"];
    assert!(feet[0].as_f64().unwrap() < -135.0 && (feet[1].as_f64().unwrap() - 3.0).abs() < 0.1, "{feet}");
}
