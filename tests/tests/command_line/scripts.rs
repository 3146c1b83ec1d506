use adit_sim::Command;
use adit_tests::binary::{Site, replies};
use serde_json::json;

const SET: &str = r#"{"op":"set","at":[-33,1200,-7000000],"block":"GLASS"}"#;
const GET: &str = r#"{"op":"get","at":[-33,1200,-7000000]}"#;

#[test]
fn a_script_as_an_editor_saves_it_runs_as_a_clean_one() {
    let site = Site::new(&["--terrain", "empty"]);
    std::fs::write(site.file("s.jsonl"), format!("\u{feff}{SET}\r\n\r\n \t\r\n  {GET}")).unwrap();
    let output = site.output(&["run", Site::WORLD, "s.jsonl"], b"");
    assert!(output.status.success());
    assert_eq!(replies(&output), [json!({"ok": true, "changed": 1}), json!({"ok": true, "block": "glass"})]);
}

#[test]
fn a_failure_names_its_line_and_stops_the_script_unless_told_not_to() {
    let site = Site::new(&["--terrain", "empty"]);
    let script = format!("{SET}\n\n{{\"op\":\"set\"\n{GET}\n");
    for (flags, count) in [(&[][..], 2), (&["--keep-going"], 3)] {
        let output = site.output(&[&["run", Site::WORLD, "-"], flags].concat(), script.as_bytes());
        let replies = replies(&output);
        assert_eq!((output.status.code(), replies.len()), (Some(1), count));
        assert_eq!(replies[1]["error"], "bad_command");
        assert!(replies[1]["message"].as_str().unwrap().starts_with("line 3: "));
    }
}

#[test]
fn an_endless_line_and_one_that_is_not_text_are_each_one_failure() {
    let site = Site::new(&["--terrain", "empty"]);
    let script = [&vec![b'['; Command::MAX_JSON_BYTES + 99][..], b"\n\xff\xfe{\0\n", GET.as_bytes()].concat();
    let replies = replies(&site.output(&["run", Site::WORLD, "-", "--keep-going"], &script));
    let errors: Vec<_> = replies.iter().map(|reply| reply["error"].as_str()).collect();
    assert_eq!(errors, [Some("too_large"), Some("bad_command"), None]);
    assert!(replies[1]["message"].as_str().unwrap().contains("UTF-8"));
}

#[test]
fn line_ends_of_cr_alone_are_named() {
    let site = Site::new(&["--terrain", "empty"]);
    let replies = replies(&site.output(&["run", Site::WORLD, "-"], format!("{SET}\r{GET}\r").as_bytes()));
    assert!(replies[0]["message"].as_str().unwrap().contains("CR alone"), "{replies:?}");
}

#[test]
fn the_player_is_where_the_last_script_left_it_and_travel_saves_no_chunks() {
    let site = Site::new(&["--seed", "3"]);
    let replies =
        site.run(&[json!({"op": "walk", "direction": [1, 0, 1], "ticks": 2000}), json!({"op": "player"})]);
    assert_eq!(site.ask(json!({"op": "player"})), replies[1]);
    assert_eq!(site.json(&["info", Site::WORLD])["chunks"], 0);
}
