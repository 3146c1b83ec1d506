//! Shaped blocks against rays, feet, water, light, air and the clipboard.

use adit_sim::Sim;
use adit_sim::command::{Command, Place, Teleport, Toggle};
use adit_world::{Block, CellBox, Mirror, Placement, RecordChanges, Shape, Terrain, Traffic, WorldFile};
use glam::{DVec3, IVec3, dvec3, ivec3};

fn run(sim: &mut Sim, script: &str) {
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        sim.apply(Command::from_json(line).unwrap()).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}

fn built(script: &str) -> Sim {
    let mut sim = crate::flat();
    run(&mut sim, script);
    sim
}

fn name(sim: &Sim, cell: [i32; 3]) -> &str {
    sim.world().registry().block(sim.world().get(cell.into()).unwrap()).name()
}

/// Where a walk to the east ends.
fn walk_east(sim: &mut Sim, ticks: u32) -> DVec3 {
    run(sim, r#"{"op":"teleport","at":[0.5,0,0.5]}"#);
    run(sim, &format!(r#"{{"op":"walk","direction":[1,0,0],"ticks":{ticks}}}"#));
    sim.player().position()
}

/// A wall across the way east at x = 3, with a door in it.
const DOORWAY: &str = r#"
    {"op":"fill","from":[3,0,-3],"to":[3,3,3],"block":"brick"}
    {"op":"set","at":[3,0,0],"block":"door[facing=east]"}
    {"op":"set","at":[3,1,0],"block":"door[facing=east,half=upper]"}"#;

#[test]
fn rays_meet_the_boxes_and_pass_between_them() {
    let sim = built(
        r#"{"op":"set","at":[0,0,0],"block":"brick_stairs[facing=east]"}
        {"op":"set","at":[2,0,0],"block":"fence"}"#,
    );
    let cast = |origin, direction| {
        let hit = sim.world().raycast(origin, direction, 9.0, Block::is_solid).unwrap()?;
        Some((hit.distance, hit.normal))
    };
    let down = |x, z| cast(dvec3(x, 5.0, z), DVec3::NEG_Y).unwrap().0;
    assert_eq!([down(0.25, 0.5), down(0.75, 0.5), down(2.5, 0.5), down(2.1, 0.1)], [4.5, 4.0, 4.0, 5.0]);
    assert_eq!(cast(dvec3(0.1, 0.75, 0.5), DVec3::X), Some((0.4, Some(IVec3::NEG_X))));
    assert_eq!(cast(dvec3(0.1, 0.25, 0.5), DVec3::X), Some((0.0, None)));
    assert_eq!(cast(dvec3(0.1, 0.75, 0.5), DVec3::NEG_X), None);
}

#[test]
fn feet_stand_on_slabs_pass_torches_and_stop_at_fences() {
    let mut sim = built(
        r#"{"op":"set","at":[1,0,0],"block":"torch"}
        {"op":"fill","from":[3,0,0],"to":[9,0,0],"block":"stone_slab"}"#,
    );
    assert_eq!(walk_east(&mut sim, 20).y, 0.0);
    assert_eq!(walk_east(&mut sim, 60).y, 0.5);
    run(&mut sim, r#"{"op":"fill","from":[3,0,-1],"to":[3,0,1],"block":"fence"}"#);
    assert!(walk_east(&mut sim, 60).abs_diff_eq(dvec3(3.375 - 0.3, 0.0, 0.5), 1e-4));
}

#[test]
fn a_slab_laid_underfoot_lifts_the_player_and_a_closing_door_does_not() {
    let mut sim = built(DOORWAY);
    run(&mut sim, r#"{"op":"set","at":[0,0,0],"block":"stone_slab"}"#);
    // Only the game lifts a player out of blocks.
    sim.go_live();
    for (feet, height) in [(dvec3(3.1, 0.0, 0.5), 0.0), (dvec3(0.5, 0.0, 0.5), 0.5)] {
        sim.apply(Teleport::new(feet)).unwrap();
        crate::live::poll_until(&mut sim, |sim| {
            (sim.tick(), sim.player().is_on_ground() && !sim.is_loading()).1
        });
        assert_eq!(sim.player().position(), feet.with_y(height));
    }
}

#[test]
fn a_ladder_is_climbed_by_walking_into_it_through_an_open_trapdoor() {
    let mut sim = built(
        r#"{"op":"fill","from":[2,0,0],"to":[30,5,0],"block":"stone"}
        {"op":"fill","from":[1,0,0],"to":[1,4,0],"block":"ladder[facing=west]"}
        {"op":"set","at":[1,5,0],"block":"trapdoor[facing=west,half=top]"}"#,
    );
    assert!((3.9..4.1).contains(&walk_east(&mut sim, 200).y));
    sim.apply(Toggle::new(ivec3(1, 5, 0))).unwrap();
    let end = walk_east(&mut sim, 200);
    assert!(end.y == 6.0 && end.x > 2.5, "{end}");
}

#[test]
fn a_door_swings_whole_and_only_a_closed_one_stops_feet_air_and_light() {
    let mut sim = built(DOORWAY);
    let is_open = |sim: &Sim| {
        [Traffic::Matter, Traffic::Light]
            .map(|it| sim.world().is_way_open(ivec3(2, 1, 0), ivec3(3, 1, 0), it).unwrap())
    };
    assert!(walk_east(&mut sim, 80).x < 3.0 && is_open(&sim) == [false; 2]);
    run(&mut sim, r#"{"op":"toggle","at":[3,1,0]}"#);
    assert_eq!(name(&sim, [3, 0, 0]), "planks_door[facing=east,open=true]");
    assert!(walk_east(&mut sim, 80).x > 4.0 && is_open(&sim) == [true; 2]);
    run(&mut sim, r#"{"op":"undo"}"#);
    assert_eq!(name(&sim, [3, 1, 0]), "planks_door[facing=east,half=upper]");
    let error = sim.apply(Toggle::new(ivec3(3, 2, 0))).unwrap_err().to_string();
    assert!(error.contains("holds brick, which is no door"), "{error}");
}

#[test]
fn a_roof_of_slabs_keeps_the_sky_out_and_a_torch_lights_the_room() {
    let mut sim = built(
        r#"{"op":"fill","from":[0,-3,0],"to":[4,-1,0],"block":"air"}
        {"op":"fill","from":[0,0,0],"to":[4,0,0],"block":"stone_slab"}"#,
    );
    let light =
        |sim: &Sim, cell: [i32; 3]| sim.world().light(cell.into()).map(|it| (it.sky(), it.lamp())).unwrap();
    assert_eq!([light(&sim, [2, 0, 0]), light(&sim, [2, -1, 0])], [(15, 0), (0, 0)]);
    run(&mut sim, r#"{"op":"set","at":[0,-1,0],"block":"torch[facing=east]"}"#);
    assert_eq!([light(&sim, [0, 0, 0]), light(&sim, [2, -1, 0])], [(15, 0), (0, 12)]);
}

#[test]
fn a_turned_paste_turns_its_blocks() {
    let sim = built(
        r#"{"op":"set","at":[0,0,0],"block":"brick_stairs[facing=east]"}
        {"op":"set","at":[1,0,0],"block":"log[axis=x]"}
        {"op":"copy","from":[0,0,0],"to":[1,0,0]}
        {"op":"paste","at":[9,0,0],"turns":1}"#,
    );
    assert_eq!([name(&sim, [9, 0, 1]), name(&sim, [9, 0, 0])], ["brick_stairs[facing=north]", "log[axis=z]"]);
}

#[test]
fn a_mirrored_paste_mirrors_cells_and_states() {
    let sim = built(
        r#"{"op":"set","at":[0,0,0],"block":"door[facing=east]"}
        {"op":"set","at":[2,0,1],"block":"torch[facing=south]"}"#,
    );
    let model = sim.world().copy(CellBox::new(IVec3::ZERO, ivec3(2, 0, 1))).unwrap();
    let cases = [
        (Mirror::X, 0, [([2, 0, 0], "west"), ([0, 0, 1], "south")]),
        (Mirror::Z, 0, [([0, 0, 1], "east"), ([2, 0, 0], "north")]),
        (Mirror::X, 1, [([0, 0, 0], "south"), ([1, 0, 2], "east")]),
    ];
    for (mirror, turns, [(door, door_facing), (torch, torch_facing)]) in cases {
        let mut copy = crate::empty();
        let placement = Placement::at(IVec3::ZERO).mirrored(Some(mirror)).turned(turns);
        copy.apply(Place::new(model.clone(), placement)).unwrap();
        assert_eq!(name(&copy, door), format!("planks_door[facing={door_facing},hinge=right]"));
        assert_eq!(name(&copy, torch), format!("torch[facing={torch_facing}]"));
    }
}

#[test]
fn shapes_and_redefined_blocks_come_back_from_the_file_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let (mut file, mut world) = WorldFile::create(&path, Terrain::empty()).unwrap();
    world.register(Block::named("mine:marble", [1; 3]).with_source_version(2586)).unwrap();
    for shape in Shape::FORMED {
        world.resolve(&format!("mine:marble_{}", shape.name())).unwrap();
    }
    world.resolve("brick_stairs[facing=west,half=top]").unwrap();
    file.commit(&world, &RecordChanges::default()).unwrap();
    world.redefine(Block::named("mine:marble", [2; 3]).with_source_version(1)).unwrap();
    file.commit(&world, &RecordChanges::default()).unwrap();
    drop(file);
    let (file, opened) = WorldFile::open(&path).unwrap();
    assert!(opened.registry().iter().eq(world.registry().iter()));
    assert_eq!(file.verify(&opened), []);
}

fn water(sim: &mut Sim, from: [i32; 3], to: [i32; 3]) -> f64 {
    run(sim, r#"{"op":"tick","count":400}"#);
    crate::ask(sim, serde_json::json!({"op": "count", "from": from, "to": to}))["water"].as_f64().unwrap()
}

#[test]
fn water_passes_an_open_door_and_a_fence_but_no_closed_door_or_slab() {
    let passed = |sim: &mut Sim| water(sim, [3, -3, 0], [4, -3, 0]);
    let channel = |block: &str| {
        built(&format!(
            r#"{{"op":"fill","from":[0,-3,0],"to":[4,-3,0],"block":"air"}}
            {{"op":"set","at":[2,-3,0],"block":"{block}"}}
            {{"op":"fill","from":[0,-3,0],"to":[1,-3,0],"block":"water"}}"#
        ))
    };
    for (block, expected) in
        [("fence", 1.0), ("torch", 1.0), ("mesh_pane", 1.0), ("pane", 0.0), ("stone_slab", 0.0)]
    {
        let mut sim = channel(block);
        assert!((passed(&mut sim) - expected).abs() <= expected / 4.0, "{block}");
        assert_eq!(water(&mut sim, [0, -3, 0], [4, -3, 0]), 2.0);
        assert!(name(&sim, [2, -3, 0]).ends_with(block));
    }
    let mut sim = channel("door[facing=east]");
    assert_eq!(passed(&mut sim), 0.0);
    run(&mut sim, r#"{"op":"toggle","at":[2,-3,0]}"#);
    assert!(passed(&mut sim) >= 0.75);
    run(&mut sim, r#"{"op":"undo"}"#);
    assert_eq!(passed(&mut sim), 0.0);
}

#[test]
fn water_runs_down_a_ladder_into_a_tunnel_that_is_dug_later() {
    let mut sim = built(
        r#"{"op":"fill","from":[0,-12,0],"to":[0,-3,0],"block":"ladder"}
        {"op":"fill","from":[1,-3,0],"to":[2,-3,0],"block":"water"}"#,
    );
    assert_eq!(water(&mut sim, [1, -3, 0], [2, -3, 0]), 2.0);
    run(&mut sim, r#"{"op":"fill","from":[-4,-12,0],"to":[-1,-12,0],"block":"air"}"#);
    assert_eq!(water(&mut sim, [-4, -12, 0], [-1, -12, 0]), 2.0);
    assert_eq!(crate::ask(&mut sim, serde_json::json!({"op": "tick", "count": 1}))["active"], 0);
}
