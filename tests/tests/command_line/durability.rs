use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use adit_sim::{Command, Sim};
use adit_tests::binary::{Site, replies};
use adit_world::{Terrain, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// The `n`th of a stream of edits, each across chunks, and some with a structure in the same commit.
fn edit(n: usize) -> Value {
    let x = (n * 13 % 90) as i32;
    let fill = json!({"op": "fill", "from": [x - 40, -3, -2], "to": [x, 2, 1], "block": format!("#{n:06x}")});
    let wall = json!({"op": "add", "kind": "wall", "id": n.to_string(), "origin": [x, 9, n]});
    if n.is_multiple_of(3) { json!({"op": "batch", "commands": [fill, wall]}) } else { fill }
}

#[test]
fn a_kill_at_any_moment_keeps_every_acknowledged_command_and_halves_none() {
    const EDITS: usize = 24;
    let mut model = Sim::new(World::new(Terrain::flat(0)));
    let mut hashes = vec![model.hash().unwrap()];
    for n in 0..EDITS {
        model.apply(Command::from_json(&edit(n).to_string()).unwrap()).unwrap();
        hashes.push(model.hash().unwrap());
    }
    let script: String = (0..EDITS).map(|n| format!("{}\n", edit(n))).collect();

    let config =
        Config { cases: 50, rng_seed: RngSeed::Fixed(50), failure_persistence: None, ..Config::default() };
    proptest!(config, |(awaited in 0..EDITS - 4, delay_us in 0..4000u64)| {
        let site = Site::vacant();
        drop(Sim::create(site.world(), Terrain::flat(0)).unwrap());
        let mut run = site.command(&["run", Site::WORLD, "-"]);
        let mut child = run.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // Standard input stays open, so the process never closes the world in good order.
        child.stdin.as_mut().unwrap().write_all(script.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let read = lines.by_ref().take(awaited).count();
        std::thread::sleep(Duration::from_micros(delay_us));
        child.kill().unwrap();
        child.wait().unwrap();
        prop_assert_eq!(read, awaited);
        let acknowledged = awaited + lines.count();

        let sim = Sim::open(site.world()).unwrap();
        prop_assert_eq!(sim.file().unwrap().verify(sim.world()), []);
        // One more may have been committed just before its reply was due.
        let applied = hashes.iter().position(|&hash| hash == sim.hash().unwrap());
        prop_assert!(applied == Some(acknowledged) || applied == Some(acknowledged + 1), "{:?} of {}", applied, acknowledged);
    });
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let site = Site::new(&["--terrain", "flat"]);
    let mut first = Sim::open(site.world()).unwrap();
    first.apply(Command::from_json(&edit(1).to_string()).unwrap()).unwrap();
    assert!(site.failure(&["run", Site::WORLD, "-"]).contains("open in another Adit process"));
    assert!(site.json(&["info", Site::WORLD])["chunks"].as_u64().unwrap() > 0);
    drop(first);
    site.ask(edit(2));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_rolls_the_command_back_and_smaller_ones_go_on() {
    let site = Site::new(&["--terrain", "empty"]);
    let count = json!({"op": "count", "from": [0, 0, 0], "to": [9, 9, 9]});
    let huge = json!({"op": "fill", "from": [0, 0, 0], "to": [639, 639, 639], "block": "#123456"});
    let small = json!({"op": "set", "at": [1, 1, 1], "block": "#654321"});
    std::fs::write(site.file("s"), format!("{huge}\n{count}\n{small}\n")).unwrap();
    let limited = r#"trap '' XFSZ; ulimit -f 200; exec "$0" run w.adit s --keep-going"#;
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", limited]).arg(adit_tests::binary::path()).current_dir(site.file("")).output();

    let replies = replies(&output.unwrap());
    assert_eq!(
        [&replies[0]["error"], &replies[1]["filled"], &replies[2]["ok"]],
        [&json!("storage"), &json!(0), &json!(true)]
    );
    assert_eq!(site.ask(count)["blocks"], json!({"#654321": 1}));
}
