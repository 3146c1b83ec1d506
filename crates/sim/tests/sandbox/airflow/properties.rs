//! Random mines that are dug, built in and flooded.

use std::collections::HashSet;

use adit_sim::{Airflow, AirflowSolver, Sim};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{Traffic, blocks};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::laneway;
use crate::{ask, flat};

/// Air comes in along z = 0 to x = 10, and may leave along z = 20 from x = 14.
fn mine() -> Sim {
    let mut sim = flat();
    laneway(
        &mut sim,
        "in",
        &[[-20., 0.], [10., 0.]],
        json!({"portal": [true, false], "fan": {"pressure": 500}}),
    );
    laneway(&mut sim, "out", &[[14., 20.], [45., 20.]], json!({"portal": [false, true]}));
    sim
}

fn blocks_or_laneway() -> impl Strategy<Value = Value> {
    let corner = || (0..20, -52..-47, -4..20);
    let fill = |block: &'static str| move |((x, y, z), (dx, dy, dz)): ((i32, i32, i32), (i32, i32, i32))| json!({"op": "fill", "from": [x, y, z], "to": [x + dx, y + dy, z + dz], "block": block});
    let node = |(x, y, z): (f64, f64, f64)| json!({"at": [x, y, z], "left": 1.5, "right": 1.5, "height": 2});
    let point = |z: f64| (0.0..24.0, -51.0..-48.0, z..z + 9.0);
    prop_oneof![
        3 => (corner(), (0..3, 0..3, 4..18)).prop_map(fill("air")),
        2 => (corner(), (4..14, 0..3, 0..3)).prop_map(fill("air")),
        1 => ((0..20, Just(-53), -4..20), (0..2, 5..9, 4..12)).prop_map(fill("brick")),
        2 => ((0..14, Just(-53), 2..18), (6..20, 5..9, 0..2)).prop_map(fill("brick")),
        1 => (corner(), (2..9, 0..4, 2..9)).prop_map(fill("water")),
        2 => (point(-2.0), point(12.0))
            .prop_map(move |(a, b)| json!({"op": "add", "kind": "laneway", "nodes": [node(a), node(b)]})),
    ]
}

fn any_edit() -> impl Strategy<Value = Value> {
    let wall = (0.0..24.0, -2.0..20.0, 0.0..360.0).prop_map(|(x, z, yaw)| {
        json!({"op": "add", "kind": "wall", "origin": [x, -52, z], "yaw": yaw, "length": 12, "height": 8})
    });
    let shaft = (0..20, 0..20).prop_map(
        |(x, z)| json!({"op": "fill", "from": [x, -50, z], "to": [x + 1, -1, z + 1], "block": "air"}),
    );
    prop_oneof![8 => blocks_or_laneway(), 2 => wall, 1 => shaft, 2 => Just(json!({"op": "undo"}))]
}

/// Whether open cells lead from the one portal to the other.
fn is_joined(sim: &Sim) -> bool {
    let mut world = sim.world().clone();
    let mut seen = HashSet::new();
    let mut pending = vec![ivec3(-20, -49, 0)];
    while let Some(cell) = pending.pop() {
        for next in IVec3::AXES.into_iter().flat_map(|step| [cell + step, cell - step]) {
            let block = world.load(adit_world::ChunkPos::containing(next)).unwrap().get(next);
            if block != blocks::WATER
                && !Traffic::Matter.is_stopped_by(world.registry().block(block))
                && seen.insert(next)
            {
                pending.push(next);
            }
        }
    }
    seen.contains(&ivec3(44, -49, 20))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..crate::seeded(64) })]

    #[test]
    fn air_goes_through_exactly_where_cells_are_open_and_all_of_it_comes_out(edits in vec(blocks_or_laneway(), 2..9)) {
        let mut sim = mine();
        for edit in edits {
            ask(&mut sim, edit);
        }
        let air = Airflow::solve(sim.structures(), sim.world(), 1.2).unwrap();
        let (taken, given) = (air.get("in").unwrap().flow, air.get("out").unwrap().delivered);
        prop_assert!((taken - given).abs() < 1e-6, "{taken} in, {given} out");
        prop_assert_eq!(taken > 0.0, is_joined(&sim), "{} m3/s", taken);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..crate::seeded(12) })]

    #[test]
    fn following_the_changes_gives_what_a_fresh_solve_does(edits in vec(any_edit(), 8)) {
        let (mut sim, mut solver) = (mine(), AirflowSolver::new());
        ask(&mut sim, json!({"op": "fill", "from": [10, -50, -1], "to": [13, -48, 21], "block": "air"}));
        for edit in edits {
            // There may be nothing left to undo.
            if crate::attempt(&mut sim, &edit).is_ok() {
                let changed = sim.take_changes().cells;
                let followed = solver.solve(sim.structures(), sim.world(), &changed, 1.2).unwrap();
                prop_assert_eq!(followed, Airflow::solve(sim.structures(), sim.world(), 1.2).unwrap());
            }
        }
    }
}
