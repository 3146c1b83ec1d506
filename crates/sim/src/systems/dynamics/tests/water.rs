use std::sync::Arc;

use adit_world::blocks::{self, AIR, SAND, SEA, STONE, WATER};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{CellBox, CellMask, ChunkPos, Patch, Terrain};

use super::{Reach, Rig};
use crate::systems::dynamics::cells::FACES;

#[test]
fn poured_water_levels_out() {
    let mut rig = Rig::flat();
    rig.fill([-2, -6, -2], [1, -1, 1], AIR);
    rig.fill([-1, -3, -1], [0, -2, 0], WATER);
    rig.settle_within(120);
    assert_eq!(rig.count([-2, -6, -2], [1, -6, 1], blocks::water(4)), 16);
}

#[test]
fn water_finds_its_level_through_a_u_tube() {
    for (depth, length) in [(10, 4), (70, 40)] {
        let mut rig = Rig::flat();
        rig.fill([0, -depth, 0], [length, -depth, 0], AIR);
        rig.fill([length, -depth, 0], [length, -1, 0], AIR);
        rig.fill([0, -depth, 0], [0, -2, 0], WATER);
        rig.settle_within(1200);
        let each = (depth - length - 2) as u64 * 4;
        assert_eq!([0, length].map(|x| rig.eighths([x, 1 - depth, 0], [x, -1, 0])), [each; 2]);
    }
}

#[test]
fn a_long_canal_ends_level_to_an_eighth() {
    let mut rig = Rig::flat();
    rig.fill([0, -4, 0], [199, -1, 0], AIR);
    rig.fill([0, -4, 0], [74, -1, 0], WATER);
    rig.settle_within(1200);
    assert_eq!(rig.count([0, -3, 0], [199, -3, 0], blocks::water(4)), 200);
}

#[test]
fn water_on_a_plain_spreads_to_a_film_and_stops() {
    let mut rig = Rig::flat();
    rig.fill([0, 3, 0], [7, 10, 7], WATER);
    rig.settle_within(900);
    assert_eq!(rig.count([-90, 0, -90], [90, 0, 90], blocks::water(1)), 8 * 512);
}

#[test]
fn a_film_that_drains_into_a_pit_leaves_no_drops_behind() {
    let mut rig = Rig::flat();
    rig.fill([14, -3, 0], [20, -1, 9], AIR);
    rig.fill([1, 0, 1], [8, 4, 8], WATER);
    rig.settle_within(900);
    assert_eq!(rig.count([14, -3, 0], [20, -1, 9], WATER), 210);
    let is_wet = |cell: IVec3| blocks::water_level(rig.get(cell.into())) > 0;
    let is_drop = |cell: &IVec3| is_wet(*cell) && !FACES.iter().any(|step| is_wet(*cell + *step));
    let plain = CellBox::new(ivec3(-60, 0, -60), ivec3(60, 0, 60));
    assert_eq!(plain.cells().filter(is_drop).count(), 0);
}

#[test]
fn a_tank_drains_to_the_last_eighth() {
    let mut rig = Rig::flat();
    rig.fill([0, -4, 0], [9, -2, 9], WATER);
    rig.fill([0, -40, 0], [9, -30, 9], AIR);
    rig.settle_within(1);
    rig.fill([3, -29, 3], [4, -5, 4], AIR);
    rig.settle_within(1800);
    assert_eq!(rig.count([0, -40, 0], [9, -38, 9], WATER), 300);
}

#[test]
fn water_behind_a_sill_stays_when_the_rest_drains() {
    let mut rig = Rig::flat();
    rig.fill([0, -8, 0], [10, -2, 3], WATER);
    rig.fill([5, -8, 0], [5, -5, 3], STONE);
    rig.fill([0, -60, 0], [4, -9, 3], AIR);
    rig.settle_within(900);
    assert_eq!(rig.eighths([5, -8, 0], [10, -1, 3]), 5 * 4 * 4 * 8);
    assert_eq!(rig.count([6, -8, 0], [10, -5, 3], WATER), 5 * 4 * 4);
}

#[test]
fn no_water_passes_between_diagonal_blocks() {
    let mut rig = Rig::flat();
    rig.set([1, -11, 0], AIR);
    rig.set([1, -10, 1], AIR);
    rig.set([0, -10, 0], WATER);
    rig.settle_within(1);
    assert_eq!(rig.get([0, -10, 0]), WATER);
}

#[test]
fn a_plug_stops_the_flow_at_once() {
    let mut rig = Rig::flat();
    rig.fill([0, -9, 0], [19, -5, 19], WATER);
    rig.fill([20, -9, 0], [300, -9, 0], AIR);
    rig.tick(60);
    rig.set([21, -9, 0], STONE);
    let beyond = rig.eighths([22, -9, 0], [300, -9, 0]);
    rig.settle_within(1200);
    assert!(beyond > 0);
    assert_eq!(rig.eighths([22, -9, 0], [300, -9, 0]), beyond);
}

/// A cell of open sea at least 6 m deep, just over the sea bed.
fn sea_bed(rig: &Rig) -> IVec3 {
    let columns = (0..400).map(|step| ivec3(step * 64, 0, 0));
    let mut deep = columns.filter(|top| rig.get([top.x, -6, 0]) == SEA);
    let top = deep.next().expect("a sea to the east");
    (1..).map(|depth| top.with_y(-depth)).find(|cell| rig.get([cell.x, cell.y - 1, 0]) != SEA).unwrap()
}

/// Makes a tunnel of 4 x 3 x 100 m under the sea bed, in sound rock, and breaches it.
fn floods_to_its_end(make_tunnel: impl FnOnce(&mut Rig, CellBox)) {
    let mut rig = Rig::new(Terrain::natural(1));
    let bed = sea_bed(&rig);
    let tunnel = CellBox::new(bed + ivec3(0, -62, 0), bed + ivec3(-99, -60, 3));
    let (from, to) = (tunnel.min().into(), tunnel.max().into());
    rig.fill(tunnel.grown(1).min().into(), tunnel.grown(1).max().into(), STONE);
    rig.fill([bed.x - 4, bed.y - 59, -1], [bed.x + 1, bed.y - 1, 4], STONE);
    make_tunnel(&mut rig, tunnel);
    rig.settle_within(300);
    assert_eq!(rig.count(from, to, AIR), 1200);
    rig.fill([bed.x - 3, bed.y - 59, 0], [bed.x, bed.y - 1, 3], AIR);
    rig.settle_within(1800);
    assert_eq!(rig.count(from, to, WATER), 1200);
    assert_eq!(rig.get(bed.into()), SEA);
}

#[test]
fn a_breach_floods_a_dug_tunnel_to_its_end() {
    floods_to_its_end(|rig, tunnel| rig.fill(tunnel.min().into(), tunnel.max().into(), AIR));
}

#[test]
fn a_breach_floods_a_carved_tunnel_to_its_end() {
    floods_to_its_end(|rig, tunnel| {
        rig.edit(|world| {
            for pos in tunnel.chunks() {
                let mut mask = CellMask::new();
                tunnel.intersection(pos.cells()).unwrap().cells().for_each(|cell| mask.insert(cell));
                world.set_carved_cells(pos, Some(Arc::new(mask)));
            }
            Patch::default()
        });
    });
}

/// A pit of sea, and a tunnel from its foot to a shaft 100 m away.
fn breached() -> Rig {
    let mut rig = Rig::flat();
    rig.fill([-9, -20, -5], [-1, -1, 5], SEA);
    rig.fill([0, -20, 0], [99, -20, 0], AIR);
    rig.fill([99, -20, 0], [99, -1, 0], AIR);
    rig
}

#[test]
fn the_sea_rises_to_its_own_level_and_no_further() {
    let mut rig = breached();
    rig.settle_within(1200);
    assert_eq!(rig.count([99, -20, 0], [99, -1, 0], WATER), 20);
    assert_eq!(rig.eighths([-20, 0, -20], [120, 5, 20]), 0);
}

#[test]
fn what_is_cut_off_from_the_sea_is_finite() {
    let mut rig = breached();
    rig.settle_within(1200);
    rig.set([0, -20, 0], STONE);
    rig.fill([50, -40, -5], [59, -21, 4], AIR);
    rig.settle_within(1200);
    assert_eq!(rig.eighths([1, -40, -5], [99, -1, 4]), (99 + 19) * 8);
}

#[test]
fn the_sea_takes_water_and_sand_that_fall_into_it() {
    let mut rig = breached();
    rig.fill([-6, 4, -1], [-4, 6, 1], WATER);
    rig.set([-8, 9, 4], SAND);
    rig.settle_within(1200);
    assert_eq!((rig.eighths([-20, 0, -20], [120, 9, 20]), rig.get([-8, -20, 4])), (0, SAND));
}

#[test]
fn sea_put_above_its_level_is_finite() {
    let mut rig = Rig::flat();
    rig.set([0, 5, 0], SEA);
    rig.settle_within(120);
    assert_eq!(rig.eighths([-9, 0, -9], [9, 0, 9]), 8);
}

#[test]
fn a_flood_waits_at_the_edge_of_the_loaded_world_and_resumes() {
    let mut rig = breached();
    rig.reach = Reach::Loaded;
    let load = |rig: &mut Rig, to_x| {
        let near = CellBox::new(ivec3(-32, -32, -32), ivec3(to_x, 31, 31));
        near.chunks().for_each(|pos| drop(rig.world.load(pos)));
    };
    load(&mut rig, 31);
    assert!(rig.tick(600) > 0);
    assert_eq!(rig.eighths([0, -20, 0], [99, -1, 0]), 32 * 8);
    assert!(rig.wanted_chunks().contains(&ChunkPos::new(1, -1, 0)));
    load(&mut rig, 127);
    rig.tick(60);
    rig.world.unload(ChunkPos::new(0, -1, 0));
    rig.tick(300);
    load(&mut rig, 127);
    rig.settle_within(1200);
    assert_eq!(rig.eighths([0, -20, 0], [99, -1, 0]), 119 * 8);
}

#[test]
fn a_small_flood_far_from_the_player_has_its_chunks_loaded() {
    let mut rig = Rig::flat();
    rig.fill([1000, -4, 9], [1199, -1, 9], AIR);
    rig.fill([1000, -4, 9], [1074, -1, 9], WATER);
    rig.reach = Reach::Loaded;
    for pos in rig.world.loaded_chunks().collect::<Vec<_>>() {
        rig.world.unload(pos);
    }
    for _ in 0..300 {
        rig.tick(10);
        for pos in rig.wanted_chunks() {
            rig.world.load(pos).unwrap();
        }
    }
    assert_eq!(rig.count([1000, -3, 9], [1199, -3, 9], blocks::water(4)), 200);
}

#[test]
fn far_work_in_too_many_chunks_has_none_loaded() {
    let mut rig = Rig::flat();
    for (count, wanted) in [(1024, 1024), (1025, 0)] {
        for pos in (0..count).map(|x| ChunkPos::new(100 + x, 0, 0)) {
            rig.dynamics.wakes.wait(pos, pos.cells());
        }
        assert_eq!(rig.wanted_chunks().len(), wanted);
    }
}

#[test]
fn past_the_limit_only_the_largest_pool_stops() {
    let mut rig = Rig::flat();
    rig.fill([0, 0, 0], [7, 7, 7], WATER);
    rig.fill([200, -4, 0], [239, -1, 0], AIR);
    rig.fill([200, -4, 0], [214, -1, 0], WATER);
    for _ in 0..1200 {
        rig.tick(1);
        let dynamics = &mut rig.dynamics;
        dynamics.water.keep_within(8, &mut dynamics.wakes);
    }
    rig.settle_within(1);
    assert_eq!(rig.count([200, -3, 0], [239, -3, 0], blocks::water(4)), 40);
    assert_eq!(rig.eighths([-90, 0, -90], [90, 7, 90]), 8 * 512);
    assert!(rig.count([-90, 0, -90], [90, 0, 90], blocks::water(1)) < 8 * 512, "it spread to a film");
}

#[test]
fn a_flood_slows_the_water_and_not_the_tick() {
    let mut rig = Rig::flat();
    rig.fill([0, -20, 0], [199, -20, 199], SEA);
    rig.fill([0, -19, 0], [199, -10, 199], AIR);
    rig.tick(60);
    for _ in 0..30 {
        let before = rig.eighths([0, -19, 0], [199, -10, 199]);
        assert!(rig.tick(1) > 0);
        assert!(rig.eighths([0, -19, 0], [199, -10, 199]) - before <= 20_000);
    }
    assert!(rig.eighths([0, -19, 0], [199, -10, 199]) > 100_000);
}

#[test]
fn fresh_terrain_is_at_rest() {
    let mut rig = Rig::new(Terrain::natural(1));
    let deep = sea_bed(&rig);
    let shore = (0..deep.x).rev().step_by(16).find(|x| rig.get([*x, -1, 0]) != SEA).unwrap_or(0);
    for x in [0, shore, deep.x] {
        rig.dynamics.wakes.wake(CellBox::new(ivec3(x - 64, -64, -64), ivec3(x + 63, 63, 63)));
    }
    rig.settle_within(1);
    assert_eq!(rig.hash(), 0);
}
