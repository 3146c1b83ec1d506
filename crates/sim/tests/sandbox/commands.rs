use adit_sim::{Command, ErrorCode};
use adit_world::ChunkPos;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{ask, attempt, empty, flat};

#[test]
fn edits_report_what_they_change() {
    let mut sim = flat();
    let mut changed = |command| ask(&mut sim, command)["changed"].as_u64().unwrap();
    assert_eq!(
        changed(json!({"op": "sphere", "centre": [0, 100, 0], "radius": 20.2, "block": "Brick"})),
        34_584
    );
    assert_eq!(
        changed(
            json!({"op": "fill", "from": [9, 5, 9], "to": [0, -5, 0], "block": "brick", "replace": "grass"})
        ),
        100
    );
    assert_eq!(
        changed(
            json!({"op": "fill", "from": [0, -2, 20], "to": [0, 2, 20], "block": "steel", "mode": "add"})
        ),
        3
    );
    assert_eq!(
        changed(
            json!({"op": "fill", "from": [1, -2, 20], "to": [1, 2, 20], "block": "steel", "mode": "paint"})
        ),
        2
    );
    assert_eq!(
        changed(
            json!({"op": "cylinder", "centre": [0.5, 50.5, 0.5], "radius": 1, "height": 3, "block": "log"})
        ),
        15
    );
    assert_eq!(
        changed(json!({"op": "flatten", "from": [0, 0, 0], "to": [9, 9, 9], "ground_height": 5})),
        500
    );
    assert_eq!(
        changed(json!({"op": "fill", "from": [0, 512, 0], "to": [511, 1023, 511], "block": "stone"})),
        1 << 27
    );
    assert_eq!(
        ask(&mut sim, json!({"op": "count", "from": [0, 0, 0], "to": [9, 9, 9]})),
        json!({"filled": 500, "blocks": {"grass": 100, "dirt": 300, "stone": 100}, "water": 0.0})
    );
}

#[test]
fn a_paste_is_turned_anticlockwise_and_brings_its_air() {
    let mut sim = flat();
    ask(&mut sim, json!({"op": "set", "at": [2, 0, 0], "block": "brick"}));
    ask(&mut sim, json!({"op": "copy", "from": [0, 0, 0], "to": [2, 3, 4]}));
    assert_eq!(ask(&mut sim, json!({"op": "paste", "at": [30, -34, -2], "turns": 1}))["changed"], 60);
    assert_eq!(ask(&mut sim, json!({"op": "count", "from": [30, -34, -2], "to": [34, -31, 0]}))["filled"], 1);
    assert_eq!(ask(&mut sim, json!({"op": "get", "at": [30, -34, -2]}))["block"], "brick");
}

#[test]
fn refusals_have_a_code_name_the_cause_and_change_nothing() {
    use ErrorCode::*;
    let set = |at: Value, block: &str| json!({"op": "set", "at": at, "block": block});
    let fill = |to: Value| json!({"op": "fill", "from": [0, 0, 0], "to": to, "block": "#010203"});
    let mut sim = empty();
    for (command, code, cause) in [
        (set(json!([0, 0, 0]), "stoen"), UnknownBlock, "did you mean \"stone\""),
        (set(json!([0, 9000, 0]), "#010203"), OutOfRange, "9000"),
        (set(json!([1e15, 0, 0]), "stone"), OutOfRange, "outside the world"),
        (set(json!([0, 0]), "stone"), BadCommand, "at: invalid length 2"),
        (set(json!([0, 0.5, 0]), "stone"), BadCommand, "whole number"),
        (fill(json!([1_000_000, 1000, 1_000_000])), TooLarge, "limit"),
        (fill(json!([5_000_000, 0, 0])), TooLarge, "chunks"),
        (
            json!({"op": "fill", "from": [0, 0, 0], "to": [1, 1, 1], "block": "#010203", "replace": "x"}),
            UnknownBlock,
            "\"x\"",
        ),
        (
            json!({"op": "add", "kind": "wall", "origin": [0, 0, 0], "thickness": 2000}),
            TooLarge,
            "`thickness`",
        ),
        (json!({"op": "add", "kind": "wall", "origin": [0, 0, 0], "length": 1e7}), TooLarge, "`length`"),
        (json!({"op": "explode"}), BadCommand, "no op \"explode\""),
        (json!({"op": "undo", "steps": 2}), BadCommand, "unknown field `steps`"),
        (json!({"op": "undo"}), NothingToUndo, "undo"),
        (json!({"op": "paste", "at": [0, 0, 0]}), BadCommand, "copy first"),
        (
            json!({"op": "sphere", "centre": [0, 0, 0], "radius": -1, "block": "stone"}),
            InvalidShape,
            "radius",
        ),
        (json!({"op": "walk", "direction": [0, 1, 0], "ticks": 1}), BadCommand, "direction"),
        (json!({"op": "tick", "count": 1e18}), TooLarge, "ticks"),
        (json!({"op": "teleport", "at": [0, -9000, 0]}), OutOfRange, "-9000"),
        (
            json!({"op": "batch", "commands": [fill(json!([1, 1, 1])), set(json!([0, 0, 0]), "x")]}),
            UnknownBlock,
            "\"x\"",
        ),
        (
            json!({"op": "batch", "commands": [fill(json!([1, 1, 1])), {"op": "remove", "id": "x"}]}),
            UnknownId,
            "item 1: there is no structure",
        ),
        (json!([1]), BadCommand, "one JSON object"),
    ] {
        let error = attempt(&mut sim, &command).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(cause), "{command}: {error:?}");
        assert_eq!((sim.hash(), sim.can_undo()), (empty().hash(), false), "{command}");
        assert!(sim.world().registry().find("#010203").is_err(), "{command}");
    }
    let long = " ".repeat(Command::MAX_JSON_BYTES + 1);
    assert_eq!(Command::from_json(&long).unwrap_err().code(), TooLarge);
}

#[test]
fn a_script_keeps_loaded_only_the_chunks_that_it_comes_back_to() {
    let mut sim = flat();
    for x in [1000, 2000, 2001] {
        ask(&mut sim, json!({"op": "set", "at": [x, 5, 0], "block": "brick"}));
    }
    let is_loaded = |x: i32| sim.world().loaded(ChunkPos::new(x / 32, 0, 0)).is_some();
    assert_eq!([1000, 2000].map(is_loaded), [false, true]);
}

#[test]
fn a_field_that_is_given_twice_is_refused_at_any_depth() {
    for (line, field) in [
        (r#"{"op":"redo","op":"undo"}"#, "`op`"),
        (r#"{"op":"batch","commands":[{"op":"get","at":[0,0,0],"at":[1,0,0]}]}"#, "`at`"),
        (r#"{"op":"update","id":"a","fan":{"flow":1,"flow":-2.5}}"#, "`flow`"),
    ] {
        let error = Command::from_json(line).unwrap_err();
        assert_eq!(error.code(), ErrorCode::BadCommand);
        assert!(error.to_string().contains(&format!("{field} is given twice")), "{error}");
    }
}

/// Numbers at and around every limit, but none that make a legal job huge.
fn number() -> impl Strategy<Value = Value> {
    let edges =
        [0.5, -0.0, 1e-300, 1e300, -1e300, 2f64.powi(31), -2f64.powi(31), 2f64.powi(30), 2f64.powi(63)];
    prop_oneof![5 => (-9..9).prop_map(Value::from), 1 => prop::sample::select(edges.to_vec()).prop_map(Value::from)]
}

fn field(name: &'static str) -> BoxedStrategy<Value> {
    let point = || [number(), number(), number()].prop_map(|axes| json!(axes));
    let corner = prop::sample::select(vec![[0, -8192, 0], [0, 8191, 0], [(1 << 30) - 1, 0, -(1 << 30)]]);
    let fitting = match name {
        "at" | "centre" | "origin" => prop_oneof![3 => point(), 1 => corner.prop_map(|at| json!(at))].boxed(),
        "from" | "to" | "direction" => point().boxed(),
        "block" | "replace" => "stone|AIR|sand|water|#[0-9a-g]{6}|\\PC{0,9}".prop_map(Value::from).boxed(),
        _ => number().boxed(),
    };
    prop_oneof![30 => fitting, 1 => prop::sample::select(vec![json!(null), json!("1"), json!({}), json!([])])]
        .boxed()
}

fn any_command() -> impl Strategy<Value = Value> {
    let ops = [
        "set at block",
        "get at",
        "fill from to block",
        "fill from to block replace",
        "sphere centre radius block",
        "cylinder centre radius height block",
        "flatten from to ground_height",
        "copy from to",
        "paste at turns",
        "blast centre radius",
        "count from to",
        "raycast origin direction max",
        "light at",
        "undo",
        "redo",
        "tick count",
        "teleport at",
        "walk direction ticks",
        "airflow density",
    ];
    prop::sample::select(ops.to_vec()).prop_flat_map(|op| {
        let (op, names) = op.split_once(' ').unwrap_or((op, ""));
        let fields: Vec<_> = names.split_whitespace().map(|name| (Just(name), field(name))).collect();
        fields.prop_map(move |fields| fields.into_iter().chain([("op", json!(op))]).collect())
    })
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn any_command_succeeds_or_changes_nothing(commands in prop::collection::vec(any_command(), 30)) {
        let mut sim = flat();
        for command in commands {
            let (before, player) = (sim.world().clone(), sim.player());
            if attempt(&mut sim, &command).is_err() {
                prop_assert_eq!(sim.world().content_hash(), before.content_hash(), "{}", command);
                prop_assert_eq!((sim.player(), sim.world().registry().id_count()), (player, before.registry().id_count()));
            }
            prop_assert!(sim.player().position().is_finite(), "{}", command);
        }
    }
}
