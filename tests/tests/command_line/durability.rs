use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use adit_sim::{Command, Sim};
use adit_tests::binary::{Dialogue, Site, replies};
use adit_world::glam::IVec3;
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

#[test]
fn any_command_leaves_a_killed_world_as_one_file() {
    for command in [&["info", Site::WORLD][..], &["export", Site::WORLD, "a.vox"], &["run", Site::WORLD, "-"]]
    {
        let site = Site::new(&["--terrain", "flat"]);
        assert_eq!(Dialogue::at(&site).ask(edit(1))["ok"], true);
        assert!(site.names().contains(&"w.adit-wal".to_owned()));
        assert!(site.output(command, b"").status.success());
        assert_eq!(site.names().iter().filter(|name| name.starts_with('w')).count(), 1, "{command:?}");
        assert_eq!(site.ask(json!({"op": "get", "at": [0, 0, 0]}))["block"], "#000001");
    }
}

#[test]
fn a_backup_that_is_copied_over_a_killed_world_is_what_opens() {
    let site = Site::new(&["--terrain", "flat"]);
    let mut run = Dialogue::at(&site);
    run.ask(edit(1));
    let hash = run.ask(json!({"op": "hash"}));
    site.json(&["copy", Site::WORLD, "backup.adit"]);
    assert!(site.failure(&["copy", "backup.adit", Site::WORLD]).contains("exists already"));
    run.ask(edit(3));
    drop(run);

    std::fs::copy(site.file("backup.adit"), site.world()).unwrap();
    let output = site.output(&["info", Site::WORLD, "--verify"], b"");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("was not applied"));
    assert_eq!(site.ask(json!({"op": "hash"})), hash);
    assert_eq!(site.names(), ["backup.adit", "w.adit", "w.adit.stray-log-1"]);
}

#[cfg(unix)]
#[test]
fn a_script_fails_once_its_world_is_gone() {
    let site = Site::new(&["--terrain", "flat"]);
    let mut run = Dialogue::at(&site);
    run.ask(edit(1));
    std::fs::remove_file(site.world()).unwrap();
    for command in [edit(2), json!({"op": "hash"})] {
        assert_eq!(run.ask(command)["error"], "storage");
    }
    assert_eq!(run.process.wait().unwrap().code(), Some(1));
    assert_eq!(site.names(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn what_was_acknowledged_under_one_name_survives_a_kill_under_another() {
    let site = Site::new(&["--terrain", "flat"]);
    std::fs::hard_link(site.world(), site.file("link.adit")).unwrap();
    let mut run = Dialogue::at(&site);
    run.ask(edit(1));
    assert!(site.failure(&["run", "link.adit", "-"]).contains("open in another Adit process"));
    drop(run);
    assert_ne!(site.json(&["info", "link.adit"])["chunks"], 0);
}

#[test]
fn readers_beside_writers_that_come_and_go_see_whole_commits() {
    let site = Site::new(&["--terrain", "empty"]);
    let fill =
        |n: usize| json!({"op": "fill", "from": [0, 0, 0], "to": [999, 0, 0], "block": format!("#{n:06x}")});
    std::thread::scope(|scope| {
        let writing = scope.spawn(|| {
            for n in 0..15 {
                assert!(site.run(&[fill(2 * n), fill(2 * n + 1)]).iter().all(|reply| reply["ok"] == true));
            }
        });
        while !writing.is_finished() {
            let sim = Sim::open_read_only(site.world()).unwrap();
            let first = sim.world().get(IVec3::ZERO).unwrap();
            std::thread::sleep(Duration::from_millis(3));
            assert_eq!(sim.world().get(IVec3::X * 999), Ok(first));
        }
    });
    assert_eq!(site.ask(json!({"op": "get", "at": [0, 0, 0]}))["block"], "#00001d");
    assert_eq!(site.names(), [Site::WORLD]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_or_error_is_a_failure_and_no_panic() {
    let site = Site::new(&["--terrain", "flat"]);
    std::fs::write(site.file("s"), edit(1).to_string()).unwrap();
    for args in [
        &["info", "missing.adit"][..],
        &["info", Site::WORLD],
        &["run", Site::WORLD, "s"],
        &["export", Site::WORLD, "none.json"],
        &["completions", "bash"],
    ] {
        let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
        let status = site.command(args).stdout(full()).stderr(full()).status().unwrap();
        assert_eq!(status.code(), Some(1), "{args:?}");
    }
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

#[test]
fn a_damaged_texture_is_reported_its_block_stays_and_defining_it_again_mends_it() {
    let site = Site::new(&["--terrain", "flat"]);
    let define = json!({"op": "define_block", "name": "ruby", "texture": ["#ff0000"]});
    site.ask(define.clone());
    site.ask(json!({"op": "set", "at": [0, 0, 0], "block": "ruby"}));
    let file = rusqlite::Connection::open(site.world()).unwrap();
    assert_eq!(file.execute("UPDATE styles SET data = x'01'", []), Ok(1));
    drop(file);
    let verify = || site.output(&["info", Site::WORLD, "--verify"], b"");
    let damaged = verify();
    assert!(String::from_utf8_lossy(&[damaged.stdout, damaged.stderr].concat()).contains("style 1"));
    assert_eq!(site.ask(json!({"op": "get", "at": [0, 0, 0]}))["block"], "ruby");
    site.ask(define);
    assert!(verify().status.success());
}
