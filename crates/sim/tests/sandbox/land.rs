//! Shaping the land, planting it and filling it with water; walls and hollows.

use adit_sim::{ErrorCode, Sim};
use adit_world::{Terrain, World};
use serde_json::{Value, json};

use crate::{ask, attempt, empty, flat};

fn block(sim: &mut Sim, at: [i32; 3]) -> String {
    ask(sim, json!({"op": "get", "at": at}))["block"].as_str().unwrap().to_owned()
}

/// The y of the first cell above all blocks.
fn height(sim: &mut Sim, x: i32, z: i32) -> i32 {
    let origin = [f64::from(x) + 0.5, 60.0, f64::from(z) + 0.5];
    let hit = ask(sim, json!({"op": "raycast", "origin": origin, "direction": [0, -1, 0], "max": 99}));
    hit["hit"]["cell"][1].as_i64().unwrap() as i32 + 1
}

fn count(sim: &mut Sim, name: &str) -> u64 {
    let counted = ask(sim, json!({"op": "count", "from": [-30, -20, -30], "to": [30, 40, 30]}));
    counted["blocks"][name].as_u64().unwrap_or(0)
}

fn fill(sim: &mut Sim, from: [i32; 3], to: [i32; 3], block: &str) {
    ask(sim, json!({"op": "fill", "from": from, "to": to, "block": block}));
}

fn raise(radius: u32, height: u32) -> Value {
    json!({"op": "raise", "centre": [0.5, 0, 0.5], "radius": radius, "height": height})
}

fn laneway(y: i32) -> Value {
    let node = |x| json!({"at": [x, y, 0.5], "left": 1.5, "right": 1.5, "height": 2});
    json!({"op": "add", "kind": "laneway", "id": "drive", "lining": "none", "nodes": [node(-20), node(20)]})
}

#[test]
fn each_tool_is_one_undo_step() {
    let mut sim = flat();
    ask(&mut sim, laneway(-2));
    fill(&mut sim, [2, 0, 3], [6, 4, 8], "stone");
    fill(&mut sim, [-9, -2, 5], [-7, -1, 7], "air");
    for command in [
        raise(9, 4),
        json!({"op": "lower", "centre": [0, 0, 0], "radius": 9, "depth": 4}),
        json!({"op": "smooth", "centre": [3, 5, 4], "radius": 9}),
        json!({"op": "naturalize", "centre": [3, 5, 4], "radius": 9}),
        json!({"op": "plant", "centre": [0, 0, -9], "radius": 12}),
        json!({"op": "flood", "at": [-8, -2, 6], "level": -1}),
        json!({"op": "hollow", "from": [2, 0, 3], "to": [6, 4, 8]}),
        json!({"op": "walls", "from": [-3, -3, -3], "to": [3, 3, 3], "block": "sand"}),
    ] {
        let before = sim.hash().unwrap();
        assert_ne!(ask(&mut sim, command.clone())["changed"], 0, "{command}");
        let after = sim.hash().unwrap();
        for (op, hash) in [("undo", before), ("redo", after)] {
            ask(&mut sim, json!({"op": op}));
            assert_eq!(sim.hash().unwrap(), hash, "{op} of {command}");
        }
        ask(&mut sim, json!({"op": "tick", "count": 20}));
        ask(&mut sim, json!({"op": "undo"}));
        assert_eq!(sim.hash().unwrap(), before, "{command}");
    }
}

#[test]
fn a_hill_has_its_height_in_the_middle_keeps_its_turf_and_ends_at_its_rim() {
    let mut sim = flat();
    fill(&mut sim, [0, 0, 1], [0, 0, 1], "red_flower");
    let turf = count(&mut sim, "grass");
    ask(&mut sim, raise(12, 6));
    let profile: Vec<_> = (0..=13).map(|x| height(&mut sim, x, 0)).collect();
    assert_eq!([profile[0], profile[13]], [6, 0]);
    assert!(profile.windows(2).all(|pair| (0..=2).contains(&(pair[0] - pair[1]))), "{profile:?}");
    assert_eq!([5, 4, 0].map(|y| block(&mut sim, [0, y, 0])), ["grass", "dirt", "stone"]);
    assert_eq!([count(&mut sim, "grass"), count(&mut sim, "red_flower")], [turf, 1]);
    assert_eq!(block(&mut sim, [0, 6, 1]), "red_flower");

    ask(&mut sim, json!({"op": "lower", "centre": [0.5, 6, 0.5], "radius": 12, "depth": 9}));
    assert_eq!([height(&mut sim, 0, 0), height(&mut sim, 13, 0)], [-3, 0]);
    assert_eq!(count(&mut sim, "grass"), turf);
}

#[test]
fn small_lifts_at_one_place_make_a_hill_and_no_tower() {
    let mut sim = flat();
    for _ in 0..8 {
        ask(&mut sim, raise(12, 1));
    }
    let profile: Vec<_> = (0..=13).map(|x| height(&mut sim, x, 0)).collect();
    assert_eq!(profile[0], 8);
    assert!(profile.windows(2).all(|pair| pair[0] - pair[1] <= 2), "{profile:?}");
}

#[test]
fn buildings_stay_with_their_ground_and_trees_move_whole() {
    let mut sim = flat();
    fill(&mut sim, [0, 0, 5], [0, 0, 5], "stone_slab");
    fill(&mut sim, [-5, 3, 0], [-5, 3, 0], "planks");
    fill(&mut sim, [5, 0, 0], [5, 1, 0], "log");
    ask(&mut sim, json!({"op": "plant", "centre": [0.5, 0, 0.5], "radius": 0, "species": "pine"}));
    let (top, leaves) = (height(&mut sim, 0, 0), count(&mut sim, "pine_leaves"));
    ask(&mut sim, raise(14, 3));
    assert_eq!((height(&mut sim, 0, 0), count(&mut sim, "pine_leaves")), (top + 3, leaves));
    assert_eq!([2, 3].map(|y| block(&mut sim, [0, y, 0])), ["grass", "pine_log"]);
    let pinned = [[0, 0, 5], [-5, 0, 0], [5, 0, 0]];
    assert_eq!(pinned.map(|cell| block(&mut sim, cell)), ["stone_slab", "air", "log"]);
}

#[test]
fn a_laneway_stays_open_through_a_new_hill_which_is_whole_without_it() {
    let [mut with, mut without] = [flat(), flat()];
    ask(&mut with, laneway(0));
    for sim in [&mut with, &mut without] {
        ask(sim, raise(12, 8));
    }
    assert_eq!([1, 7].map(|y| block(&mut with, [0, y, 0])), ["air", "grass"]);
    ask(&mut with, json!({"op": "remove", "id": "drive"}));
    assert_eq!(with.hash(), without.hash());
}

#[test]
fn in_a_cave_the_floor_rises_as_far_as_the_roof_and_the_land_above_stays() {
    let mut sim = flat();
    fill(&mut sim, [-6, -12, -6], [6, -9, 6], "air");
    ask(&mut sim, json!({"op": "raise", "centre": [0.5, -12, 0.5], "radius": 9, "height": 20}));
    assert_eq!([block(&mut sim, [0, -9, 0]), block(&mut sim, [0, 0, 0])], ["stone", "air"]);
    assert_eq!(height(&mut sim, 8, 0), 0);
}

#[test]
fn smoothing_takes_off_a_spike_and_leaves_a_plain_alone() {
    let mut sim = flat();
    let smooth = json!({"op": "smooth", "centre": [0.5, 0, 0.5], "radius": 8});
    assert_eq!(ask(&mut sim, smooth.clone())["changed"], 0);
    fill(&mut sim, [0, 0, 0], [0, 8, 0], "stone");
    fill(&mut sim, [3, -4, 0], [3, -1, 0], "air");
    ask(&mut sim, smooth);
    assert_eq!([height(&mut sim, 0, 0), height(&mut sim, 3, 0)], [1, 0]);
}

#[test]
fn a_natural_surface_is_turf_on_top_rock_at_a_cliff_and_sand_by_water() {
    let mut sim = flat();
    fill(&mut sim, [-3, 0, -3], [3, 5, 3], "granite");
    fill(&mut sim, [6, -1, 0], [6, -1, 0], "water");
    let naturalize = json!({"op": "naturalize", "centre": [0.5, 6, 0.5], "radius": 12});
    ask(&mut sim, naturalize.clone());
    let cells = [[0, 5, 0], [0, 4, 0], [3, 5, 0], [6, -2, 0], [7, -1, 0], [8, -1, 0]];
    assert_eq!(
        cells.map(|cell| block(&mut sim, cell)),
        ["grass", "dirt", "granite", "sand", "sand", "grass"]
    );
    assert!(count(&mut sim, "tall_grass") > 20);
    assert_eq!(ask(&mut sim, naturalize)["changed"], 0);
    assert_eq!(ask(&mut sim, json!({"op": "tick", "count": 9}))["active"], 0);
}

#[test]
fn a_wood_is_planted_once_and_only_on_open_soil() {
    let mut sim = flat();
    fill(&mut sim, [-20, -1, -20], [-1, -1, 20], "brick");
    let plant = json!({"op": "plant", "centre": [0, 0, 0], "radius": 18, "species": "birch"});
    ask(&mut sim, plant.clone());
    let trunks = |sim: &mut Sim, x| {
        ask(sim, json!({"op": "count", "from": [x, 0, -20], "to": [x + 19, 0, 20]}))["filled"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(trunks(&mut sim, -20), 0);
    assert!((7..=14).contains(&trunks(&mut sim, 0)));
    assert_eq!(ask(&mut sim, plant)["changed"], 0);
}

#[test]
fn water_fills_a_hollow_to_its_level_and_is_held_by_a_closed_door() {
    let mut sim = flat();
    fill(&mut sim, [0, -3, 0], [9, -1, 1], "air");
    fill(&mut sim, [0, -3, 0], [0, -3, 0], "stone_slab");
    let opening = json!({"left": 1, "right": 3, "bottom": 0, "top": 3, "door": "closed"});
    let wall = json!({"op": "add", "kind": "wall", "id": "dam", "origin": [4, -3, 3], "yaw": 90, "length": 4, "openings": [opening]});
    ask(&mut sim, wall);
    let flood = json!({"op": "flood", "at": [1, -3, 0], "level": -2});
    assert_eq!(ask(&mut sim, flood.clone())["changed"], 4 * 2 * 2 - 1);
    assert_eq!(ask(&mut sim, json!({"op": "tick", "count": 9}))["active"], 0);
    ask(&mut sim, json!({"op": "toggle_door", "id": "dam", "opening": 0}));
    assert_eq!(ask(&mut sim, flood)["changed"], 6 * 2 * 2);
}

#[test]
fn water_fills_what_lies_behind_the_shapes_that_it_runs_through() {
    for (barrier, cells) in [
        ("planks_fence", 4),
        ("planks_door[facing=east,open=true]", 4),
        ("planks_door[facing=east]", 2),
        ("glass_pane", 2),
        ("stone_slab", 2),
    ] {
        let mut sim = flat();
        fill(&mut sim, [0, -1, 0], [4, -1, 0], "air");
        fill(&mut sim, [2, -1, 0], [2, -1, 0], barrier);
        assert_eq!(ask(&mut sim, json!({"op": "flood", "at": [0, -1, 0]}))["changed"], cells, "{barrier}");
        assert_eq!(ask(&mut sim, json!({"op": "tick", "count": 9}))["active"], 0, "{barrier}");
    }
}

#[test]
fn water_that_would_run_away_is_refused() {
    let mut sea = flat();
    fill(&mut sea, [0, -2, 0], [3, -1, 0], "air");
    fill(&mut sea, [3, -2, 0], [3, -2, 0], "sea");
    let natural = Sim::new(World::new(Terrain::natural(1)));
    for (mut sim, at, cause) in [
        (flat(), [0, 0, 0], "over 256 m"),
        (empty(), [0, 0, 0], "over 256 m"),
        (natural, [0, 900, 0], "over 256 m"),
        (flat(), [0, -1, 0], "no room"),
        (sea, [0, -1, 0], "into the sea"),
    ] {
        let error = attempt(&mut sim, &json!({"op": "flood", "at": at})).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_hollow_leaves_a_shell_that_follows_the_shape_and_walls_leave_the_inside() {
    let mut sim = empty();
    fill(&mut sim, [-3, -3, -3], [3, 4, 5], "brick");
    let mut hollow = json!({"op": "hollow", "from": [-9, -9, -9], "to": [9, 9, 9], "thickness": 2});
    assert_eq!(ask(&mut sim, hollow.clone())["changed"], 3 * 4 * 5);
    ask(&mut sim, json!({"op": "undo"}));
    // A notch in a corner takes one inner cell into the shell, though they share only a point.
    fill(&mut sim, [3, 4, 5], [3, 4, 5], "air");
    hollow["thickness"] = json!(1);
    assert_eq!(ask(&mut sim, hollow)["changed"], 5 * 6 * 7 - 1);

    let walls = json!({"op": "walls", "from": [-40, 20, 70], "to": [39, 21, -9], "block": "glass"});
    assert_eq!(ask(&mut sim, walls)["changed"], 2 * (80 * 80 - 78 * 78));
}

#[test]
fn what_is_past_a_limit_or_makes_no_sense_is_refused() {
    use ErrorCode::*;
    for (command, code) in [
        (raise(129, 1), TooLarge),
        (raise(9, 129), TooLarge),
        (json!({"op": "smooth", "centre": [0, 0, 0], "radius": -1}), InvalidShape),
        (json!({"op": "plant", "centre": [0, 1e9, 0], "radius": 1}), OutOfRange),
        (json!({"op": "plant", "centre": [0, 0, 0], "radius": 1, "species": "elm"}), BadCommand),
        (json!({"op": "flood", "at": [0, 0, 0], "level": -1}), BadCommand),
        (json!({"op": "flood", "at": [0, 0, 0], "level": 1e300}), TooLarge),
        (json!({"op": "hollow", "from": [0, 0, 0], "to": [256, 256, 256]}), TooLarge),
        (json!({"op": "hollow", "from": [0, 0, 0], "to": [3, 3, 3], "thickness": 0}), BadCommand),
        (json!({"op": "stack", "from": [0, 0, 0], "to": [3, 3, 3], "by": [4, 0, 0], "count": 257}), TooLarge),
        (
            json!({"op": "stack", "from": [0, 0, 0], "to": [199, 199, 199], "by": [4, 0, 0], "count": 99}),
            TooLarge,
        ),
        (json!({"op": "stack", "from": [0, 0, 0], "to": [3, 3, 3], "by": [0, 0, 0]}), BadCommand),
        (
            json!({"op": "stack", "from": [0, 0, 0], "to": [3, 3, 3], "by": [1e30, 0, 0], "count": 9}),
            OutOfRange,
        ),
        (json!({"op": "move", "from": [0, 0, 0], "to": [3, 3, 3], "by": [0, 8190, 0]}), OutOfRange),
    ] {
        assert_eq!(attempt(&mut flat(), &command).unwrap_err().code(), code, "{command}");
    }
}

#[test]
fn a_hill_stops_at_the_top_of_the_world() {
    let mut sim = Sim::new(World::new(Terrain::flat(0)));
    let edge = (1 << 30) - 1;
    fill(&mut sim, [edge - 2, 8189, 0], [edge, 8189, 0], "stone");
    ask(&mut sim, json!({"op": "raise", "centre": [edge, 8190, 0], "radius": 5, "height": 9}));
    assert_eq!(block(&mut sim, [edge, 8191, 0]), "stone");
}
