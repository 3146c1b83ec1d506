use adit_mesher::structure::{Cable, Cylinder, Duct, Order, RouteLeg, Wall};
use adit_world::blocks;
use glam::{ivec3, vec2};

use super::desk::Desk;
use super::{EYE, laneway};
use crate::input::KeyCode::{A, C, D, Delete, Escape, I, LeftControl, LeftShift, V};

const BEND: [f64; 3] = [0.13, -9.0, 0.0];

/// A buried laneway with a bend, selected, and a duct in it.
fn mine() -> Desk {
    let duct = Duct::routed([RouteLeg::new("drive", Order::Forward)], 0.4);
    let mut desk = Desk::new(
        EYE,
        [("drive", laneway([[-20.0, -9.0, 0.0], BEND, [0.0, -9.0, -20.0]])), ("vent", duct.into())],
    );
    desk.click_on([-5.0, -9.0, 0.0]);
    assert_eq!(desk.selected(), ["drive"]);
    desk
}

#[test]
fn rock_and_duct_follow_a_dragged_bend_live_and_esc_restores_it_exactly() {
    let mut desk = mine();
    let (before, vent) = (desk.sim.hash().unwrap(), desk.path("vent"));
    let block = |desk: &Desk| desk.sim.world().get(ivec3(7, -8, 5)).unwrap();
    assert_eq!(block(&desk), blocks::STONE);
    desk.pull(BEND, [8.1, -9.0, 5.9]);
    assert_eq!((desk.path("drive")[1], block(&desk)), ([8.0, -9.0, 6.0], blocks::AIR));
    assert_ne!(desk.path("vent"), vent);
    desk.key(Escape);
    desk.point_at([3.0, -9.0, 3.0]);
    desk.button(false);
    assert_eq!(
        (desk.sim.hash().unwrap(), desk.path("drive")[1], desk.selected()),
        (before, BEND, vec!["drive"])
    );
    assert_eq!(desk.editor.handles_dragged(), 0);

    desk.in_one_step(|desk| desk.drag(BEND, [4.0, -9.0, 4.0]));
    assert_eq!(desk.editor.handles_dragged(), 1);
}

#[test]
fn a_refused_drag_keeps_the_last_good_shape() {
    let mut desk = Desk::new(
        EYE,
        [("vent", Duct::new([[-9.0, 1.0, 0.0], [5.0, 1.0, 0.0], [5.0, 1.0, 8.0]], 0.5).into())],
    );
    desk.click_on([-7.0, 1.0, 0.0]);
    desk.pull([5.0, 1.0, 8.0], [-1.0, 1.0, 6.0]);
    desk.point_at([2.0, 1.0, 0.0]);
    assert!(desk.shows("too tight"));
    desk.button(false);
    assert_eq!(desk.path("vent")[2], [-1.0, 1.0, 6.0]);
}

#[test]
fn nodes_are_inserted_moved_by_the_gizmo_and_deleted() {
    let mut desk = mine();
    desk.in_one_step(|desk| {
        desk.drag([0.065, -9.0, -10.0], [6.0, -9.0, -10.0]);
        assert_eq!(desk.path("drive")[2..], [[6.0, -9.0, -10.0], [0.0, -9.0, -20.0]]);
    });
    desk.point_at([-14.0, -9.0, 0.0]);
    desk.key(I);
    let [x, y, z] = desk.path("drive")[1];
    assert!((x + 14.0).abs() < 0.01 && [y, z] == [-9.0, 0.0], "{x} {y} {z}");
    desk.drag([x, y + 2.5, z], [x, y + 4.5, z]);
    assert_eq!(desk.path("drive")[..3], [[-20.0, -9.0, 0.0], [x, -7.0, 0.0], BEND]);

    desk.with(LeftShift, |desk| desk.click_on(BEND));
    desk.key(Delete);
    assert_eq!(desk.path("drive"), [[-20.0, -9.0, 0.0], [0.0, -9.0, -20.0]]);
    desk.key(Delete);
    assert!(desk.shows("\"vent\" is attached to it"));
    desk.with(LeftControl, |desk| desk.key(A));
    desk.in_one_step(|desk| desk.key(Delete));
}

#[test]
fn a_copy_of_a_laneway_and_its_duct_has_a_route_of_its_own() {
    let mut desk = mine();
    desk.with(LeftControl, |desk| desk.key(A));
    desk.in_one_step(|desk| {
        desk.with(LeftControl, |desk| desk.key(D));
        assert_eq!(desk.shape("Duct 1").as_duct().unwrap().route()[0].laneway, *desk.built("Laneway 1").id());
    });
    desk.press("vent");
    desk.point_at([9.0, 0.0, 9.0]);
    desk.with(LeftControl, |desk| [C, V].into_iter().for_each(|key| desk.key(key)));
    assert!(desk.shape("Duct 1").as_duct().unwrap().route().is_empty());
    assert_eq!(desk.path("Duct 1").len(), desk.path("vent").len());
}

#[test]
fn a_stopping_slides_along_its_laneway_and_a_copy_fits_where_it_is_pasted() {
    let mut desk = Desk::new(
        EYE,
        [
            ("drive", laneway([[-20.0, -9.0, 0.0], [20.0, -9.0, 0.0]])),
            ("seal", Wall::stopping("drive", 10.0).into()),
        ],
    );
    let at = |desk: &Desk, name| desk.shape(name).as_wall().unwrap().across.as_ref().map(|across| across.at);
    desk.press("seal");
    desk.in_one_step(|desk| {
        desk.drag([-10.0, -5.75, 0.0], [-4.0, -5.75, 0.0]);
        assert_eq!(at(desk, "seal"), Some(16.0));
    });
    desk.point_at([9.0, -9.0, 0.0]);
    desk.with(LeftControl, |desk| [C, V].into_iter().for_each(|key| desk.key(key)));
    assert_eq!(at(&desk, "Wall 1"), Some(29.0));
    desk.press("Set free");
    assert_eq!((at(&desk, "Wall 1"), desk.path("Wall 1")[0]), (None, [9.0, -9.0, -2.0]));
    desk.press("Fit to its laneway");
    assert_eq!(at(&desk, "Wall 1"), Some(29.0));
}

#[test]
fn selection_goes_by_what_shows_and_a_rectangle_by_what_it_crosses() {
    let structures = [
        ("buried", Cylinder::new([-9.0, -4.0, 6.0], [-3.0, -4.0, 6.0], 0.3).into()),
        ("cable", Cable::new([-9.0, 4.0, 0.0], [9.0, 4.0, 0.0], 18.0).into()),
        ("wall", Wall::new([4.0, 0.0, 8.0]).into()),
    ];
    let mut desk = Desk::new(EYE, structures);
    desk.click_on([-6.0, -4.0, 6.0]);
    assert!(desk.selected().is_empty());
    desk.press("X-ray");
    desk.point_at([-6.0, -4.0, 6.0]);
    assert_eq!(desk.scenery.hovered, Some("buried".into()));
    desk.click();
    desk.point_at([3.0, 4.0, 0.0]);
    desk.move_by(vec2(0.0, 3.0));
    desk.with(LeftShift, Desk::click);
    assert_eq!(desk.selected(), ["buried", "cable"]);

    for _ in 0..2 {
        desk.key(Escape);
        desk.drag([2.0, 4.0, -3.0], [6.0, 0.0, 10.0]);
        assert_eq!(desk.selected(), ["cable", "wall"]);
        desk.key(V);
    }
}
