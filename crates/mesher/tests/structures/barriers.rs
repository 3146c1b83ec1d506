//! The ways that walls close, against rays through their meshes.

use std::collections::BTreeMap;

use adit_mesher::structure::{Built, Door, Opening, Wall};
use adit_world::{CellBox, ChunkPos, ClosedWays, Registry};
use glam::{DVec3, IVec3, dvec3, ivec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::build;

struct Ways(BTreeMap<ChunkPos, ClosedWays>);

impl Ways {
    fn of(wall: &Built, cells: CellBox) -> Self {
        let barrier = wall.barrier(&Registry::new()).unwrap();
        let of_chunk = |pos| {
            let mut ways = ClosedWays::default();
            barrier.close_ways(pos, &mut ways);
            (pos, ways)
        };
        Self(cells.grown(1).chunks().map(of_chunk).collect())
    }

    fn is_filled(&self, cell: IVec3) -> bool {
        self.0[&ChunkPos::containing(cell)].is_filled(cell)
    }

    fn is_closed(&self, cell: IVec3, axis: usize) -> bool {
        self.0[&ChunkPos::containing(cell)].is_face_closed(cell, axis)
            || self.is_filled(cell)
            || self.is_filled(cell + IVec3::AXES[axis])
    }
}

/// How many of the lines along z through a wall of 4 x 3 m at yaw 0 are open.
fn open_lines(origin: DVec3, openings: &[Opening]) -> usize {
    let mut wall = Wall::new(origin);
    (wall.length, wall.height, wall.openings) = (4.0, 3.0, openings.to_vec());
    let first = (origin - 0.5).ceil().as_ivec3().with_z((origin.z - 0.5).floor() as i32);
    let lines = CellBox::new(first, first + ivec3(3, 2, 0));
    let ways = Ways::of(&build(wall), lines);
    lines.cells().filter(|&cell| !ways.is_closed(cell, 2)).count()
}

#[test]
fn an_opening_of_one_square_metre_lets_one_line_through_wherever_it_is() {
    for origin in [DVec3::ZERO, DVec3::splat(0.5), dvec3(30.25, -1.5, 31.9), dvec3(1e9, 8000.1, -1e9)] {
        assert_eq!(open_lines(origin, &[]), 0);
        for corner in [0.0, 0.3, 0.5, 1.0, 1.5] {
            let hole = Opening::new(corner, corner + 1.0, corner, corner + 1.0);
            assert_eq!(open_lines(origin, &[hole]), 1, "{origin} {corner}");
            assert_eq!(open_lines(origin, &[hole.with_door(Door::Open)]), 1);
            assert_eq!(open_lines(origin, &[hole.with_door(Door::Closed)]), 0);
            assert_eq!(open_lines(origin, &[hole, hole.with_door(Door::Closed)]), 0);
        }
    }
}

#[test]
fn a_wall_of_the_greatest_size_is_worked_out_a_chunk_at_a_time() {
    let mut wall = Wall::new([0.0, -4000.0, 0.0]);
    (wall.length, wall.height, wall.yaw) = (400_000.0, 8000.0, -45.0);
    let cell = ivec3(200_000, 0, 200_000);
    let ways = Ways::of(&build(wall), cell.into());
    assert!(ways.is_filled(cell) && !ways.is_closed(cell + IVec3::X, 0));
}

fn walls() -> impl Strategy<Value = Wall> {
    let thickness = prop_oneof![Just(0.0), 0.06..0.5, 0.5..3.0];
    let yaw = prop_oneof![Just(0.0), Just(90.0), -180.0..180.0];
    ([-3.0..3.0, -3.0..3.0, -3.0..3.0], yaw, 0.3..9.0, 0.3..5.0, thickness).prop_map(
        |(origin, yaw, length, height, thickness)| {
            let mut wall = Wall::new(origin);
            (wall.yaw, wall.length, wall.height, wall.thickness) = (yaw, length, height, thickness);
            wall
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_way_is_closed_if_its_line_meets_the_wall(wall in walls()) {
        let built = build(wall.clone());
        let bounds = built.barrier(&Registry::new()).unwrap().bounds();
        let ways = Ways::of(&built, bounds.grown(2));
        for cell in bounds.grown(2).cells() {
            let centre = cell.as_dvec3() + 0.5;
            let local = wall.to_local(centre);
            let is_inside = (0.0..wall.length).contains(&local.x)
                && (0.0..wall.height).contains(&local.y)
                && local.z.abs() < wall.thickness / 2.0;
            prop_assert_eq!(ways.is_filled(cell), is_inside, "at {}", cell);
            for (axis, step) in DVec3::AXES.into_iter().enumerate() {
                let meets = is_inside || built.raycast(centre, step, 1.0).is_some();
                prop_assert_eq!(ways.is_closed(cell, axis), meets, "at {} along {}", cell, step);
            }
        }
    }

    #[test]
    fn a_closed_door_leaves_no_way_through_the_wall(mut wall in walls(), at in [0.0..4.0, 0.0..2.0]) {
        wall.openings.push(Opening::new(at[0], at[0] + 1.7, at[1], at[1] + 2.0).with_door(Door::Closed));
        let built = build(wall.clone());
        let bounds = built.barrier(&Registry::new()).unwrap().bounds().grown(1);
        let ways = Ways::of(&built, bounds);
        for (cell, axis) in bounds.cells().flat_map(|cell| [(cell, 0), (cell, 2)]) {
            let [a, b] = [cell, cell + IVec3::AXES[axis]].map(|cell| wall.to_local(cell.as_dvec3() + 0.5));
            let through = a.lerp(b, a.z / (a.z - b.z));
            if a.z * b.z < 0.0 && (0.0..wall.length).contains(&through.x) && (0.0..wall.height).contains(&a.y) {
                prop_assert!(ways.is_closed(cell, axis), "at {} along {}", cell, axis);
            }
        }
    }
}
