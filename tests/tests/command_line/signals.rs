use std::process::Command;

use adit_tests::binary::{Dialogue, Site};
use serde_json::json;

/// A script that has placed one brick, with `signals` as `env` takes them: a test runner in the
/// background ignores Ctrl+C, and its children would inherit that.
fn script(site: &Site, signals: &[&str]) -> Dialogue {
    let mut command = Command::new("env");
    command.arg("--default-signal").args(signals).arg(adit_tests::binary::path());
    command.args(["run", Site::WORLD, "-"]).current_dir(site.file(""));
    let mut run = Dialogue::start(command);
    assert_eq!(run.ask(json!({"op": "set", "at": [0, 0, 0], "block": "brick"}))["ok"], true);
    run
}

fn signal(run: &Dialogue, name: &str) {
    let kill = format!("kill -{name} {}", run.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The input stays open, so that only the signal can end it.
fn assert_ends_as_one_file(mut run: Dialogue, site: &Site) {
    let _input = run.process.stdin.take();
    assert_eq!(run.process.wait().unwrap().code(), Some(1));
    assert_eq!(site.names(), [Site::WORLD]);
    assert_eq!(site.ask(json!({"op": "get", "at": [0, 0, 0]}))["block"], "brick");
}

#[test]
fn a_script_that_waits_for_input_closes_its_world() {
    for name in ["INT", "TERM", "HUP"] {
        let site = Site::new(&["--terrain", "flat"]);
        let run = script(&site, &[]);
        signal(&run, name);
        assert_ends_as_one_file(run, &site);
    }
}

#[test]
fn a_long_command_is_dropped_whole() {
    let site = Site::new(&["--terrain", "flat"]);
    let mut run = script(&site, &[]);
    let mut commands = vec![json!({"op": "walk", "direction": [1, 0, 0], "ticks": 1_000_000}); 1000];
    commands.insert(0, json!({"op": "set", "at": [0, 0, 0], "block": "glass"}));
    run.send(json!({"op": "batch", "commands": commands}));
    std::thread::sleep(std::time::Duration::from_millis(200));
    signal(&run, "TERM");
    assert_ends_as_one_file(run, &site);
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored_and_the_others_work() {
    let site = Site::new(&["--terrain", "flat"]);
    let mut run = script(&site, &["--ignore-signal=HUP"]);
    signal(&run, "HUP");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(run.ask(json!({"op": "player"}))["ok"], true);
    signal(&run, "TERM");
    assert_ends_as_one_file(run, &site);
}
