use adit_world::blocks::{AIR, BRICK, GRAVEL, SAND, STONE, TALL_GRASS, WATER};

use super::Rig;

const AROUND: ([i32; 3], [i32; 3]) = ([-40, -40, -40], [40, 60, 40]);

#[test]
fn undo_takes_back_what_its_command_set_moving_in_flight_or_landed() {
    let commands: [fn(&mut Rig); 3] = [
        |rig| rig.fill([0, 20, 0], [1, 24, 1], SAND),
        |rig| rig.fill([3, -6, 3], [3, 0, 3], AIR),
        |rig| assert!(rig.blast([2.0, 0.0, 2.0], 4.0) > 0),
    ];
    for (command, ticks) in commands.into_iter().flat_map(|command| [0, 1, 30, 80, 400].map(|t| (command, t)))
    {
        let mut rig = Rig::flat();
        rig.fill([-9, 0, -9], [9, 0, 9], TALL_GRASS);
        rig.set([3, 0, 3], STONE);
        rig.fill([3, 1, 3], [3, 40, 3], GRAVEL);
        rig.settle_within(1);
        let before = rig.hash();
        command(&mut rig);
        rig.tick(ticks);
        rig.undo();
        assert_eq!((rig.hash(), rig.in_flight()), (before, 0), "after {ticks} ticks");
        rig.settle_within(1);
        assert_eq!(rig.hash(), before);
    }
}

#[test]
fn redo_throws_the_same_debris_again() {
    let mut rig = Rig::flat();
    let debris = rig.blast([0.0, 0.0, 0.0], 4.0);
    rig.settle_within(400);
    let landed = rig.hash();
    rig.undo();
    rig.redo();
    assert_eq!(rig.in_flight(), debris);
    rig.settle_within(400);
    assert_eq!(rig.hash(), landed);
    rig.undo();
    assert_eq!(rig.hash(), 0);
}

#[test]
fn undo_leaves_what_an_older_command_set_moving() {
    for ticks_between in [0, 10] {
        let mut rig = Rig::flat();
        rig.set([0, 20, 0], SAND);
        rig.tick(ticks_between);
        rig.set([3, 20, 0], SAND);
        rig.settle_within(200);
        rig.undo();
        assert_eq!([rig.get([0, 0, 0]), rig.get([3, 0, 0]), rig.get([3, 20, 0])], [SAND, AIR, AIR]);
        rig.undo();
        assert_eq!(rig.hash(), 0);
    }
}

#[test]
fn sand_that_fell_into_a_hole_is_not_lost_when_the_hole_is_undone() {
    let mut rig = Rig::flat();
    rig.set([0, 20, 0], SAND);
    rig.tick(5);
    rig.fill([0, -5, 0], [0, -1, 0], AIR);
    rig.settle_within(200);
    assert_eq!(rig.get([0, -5, 0]), SAND);
    rig.undo();
    rig.settle_within(5);
    assert_eq!((rig.get([0, 0, 0]), rig.get([0, -5, 0])), (SAND, STONE));
    rig.undo();
    assert_eq!(rig.hash(), 0);
}

#[test]
fn redo_pours_the_same_volume_although_other_water_has_run_into_its_cells() {
    let mut rig = Rig::flat();
    rig.fill([0, -4, 0], [1, -1, 1], AIR);
    rig.fill([0, -2, 0], [0, -1, 0], WATER);
    rig.fill([1, -4, 1], [1, -3, 1], WATER);
    for _ in 0..3 {
        rig.undo();
        rig.settle_within(100);
        assert_eq!(rig.eighths(AROUND.0, AROUND.1), 16);
        rig.redo();
        rig.settle_within(100);
        assert_eq!(rig.eighths(AROUND.0, AROUND.1), 32);
    }
}

#[test]
fn undoing_a_hole_gives_back_the_water_that_ran_into_it() {
    let mut rig = Rig::flat();
    rig.fill([0, -3, 0], [3, -1, 3], AIR);
    rig.fill([0, -3, 0], [3, -2, 3], WATER);
    rig.fill([1, -9, 1], [2, -4, 2], AIR);
    for step in [Rig::undo, Rig::redo, Rig::undo] {
        rig.settle_within(200);
        step(&mut rig);
        assert_eq!(rig.eighths(AROUND.0, AROUND.1), 32 * 8);
    }
    rig.settle_within(200);
    assert_eq!(rig.count([0, -3, 0], [3, -2, 3], WATER), 32);
}

#[test]
fn the_journal_is_dropped_with_the_history() {
    let mut rig = Rig::flat();
    rig.blast([0.0, 0.0, 0.0], 4.0);
    rig.settle_within(400);
    rig.set([30, 0, 0], BRICK);
    rig.set([30, 9, 0], SAND);
    rig.settle_within(100);
    let all = rig.dynamics.journal_bytes();
    rig.state.dynamics.forget_before(&rig.done[2].1);
    assert!(rig.dynamics.journal_bytes() * 20 < all);
    rig.undo();
    assert_eq!((rig.get([30, 0, 0]), rig.get([30, 1, 0])), (BRICK, AIR));
}
