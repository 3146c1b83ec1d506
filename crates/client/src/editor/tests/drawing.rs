use adit_mesher::structure::{Across, Cylinder, Door, FanState, Opening, Order, RouteLeg, Wall};
use glam::dvec3;

use super::desk::Desk;
use super::{EYE, laneway};
use crate::editor::DrawTool;
use crate::input::KeyCode::{Backspace, C, Enter, Escape, LeftShift, PageDown, Tab, V};

#[test]
fn a_laneway_is_driven_into_rock_by_clicks_and_by_figures() {
    let mut desk = Desk::new(EYE, []);
    desk.press("Laneway");
    desk.fill("Gradient", "-12,5");
    desk.click_on([-10.1, 0.0, 4.2]);
    desk.point_at([6.0, 0.0, 4.0]);
    assert!(desk.shows("16.12 m   -12.5 %   090°"));
    desk.click();
    desk.click_on([9.0, -2.0, 9.0]);
    desk.key(Backspace);
    desk.fill("Heading", "0");
    desk.fill("Gradient", "-75");
    desk.fill("Length", "10");
    desk.press("Add this leg");
    assert!(desk.sim.structures().is_empty());
    desk.in_one_step(|desk| {
        desk.key(Enter);
        assert_eq!(desk.path("Laneway 1"), [[-10.0, 0.0, 4.0], [6.0, -2.0, 4.0], [6.0, -8.0, -4.0]]);
    });
}

#[test]
fn a_bend_that_is_too_tight_gives_its_reason_and_builds_nothing() {
    let mut desk = Desk::new(EYE, []);
    desk.press("Duct");
    [[-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]].into_iter().for_each(|point| desk.click_on(point));
    desk.point_at([2.0, 0.0, 0.0]);
    assert!(desk.shows("too tight"));
    desk.click();
    desk.key(Enter);
    assert!(desk.sim.structures().is_empty() && desk.editor.is_dragging());
    desk.key(Escape);
    desk.key(Enter);
    assert!(desk.sim.structures().is_empty() && !desk.editor.is_dragging());
}

#[test]
fn a_duct_hangs_in_laneways_picked_in_any_order_and_a_wall_keeps_one_closed() {
    let [a, b, c, d] = [[-15.0, -9.0, 0.0], [-5.0, -9.0, 0.0], [5.0, -9.0, 0.0], [5.0, -9.0, -14.0]];
    let mut desk =
        Desk::new(EYE, [("west", laneway([a, b])), ("middle", laneway([c, b])), ("north", laneway([c, d]))]);
    desk.press("Hung duct");
    desk.click_on([-10.0, -9.0, 0.0]);
    desk.click_on([5.0, -9.0, -7.0]);
    assert!(desk.shows("cannot reach \"north\""));
    desk.click_on([0.0, -9.0, 0.0]);
    desk.key(Enter);
    let route = [("west", Order::Forward), ("middle", Order::Reverse), ("north", Order::Forward)];
    assert_eq!(
        desk.shape("Duct 1").as_duct().unwrap().route(),
        route.map(|(id, order)| RouteLeg::new(id, order))
    );

    desk.press("Wall");
    desk.click_on([5.0, -9.0, -7.0]);
    assert_eq!(desk.shape("Wall 1").as_wall().unwrap().across, Some(Across::new("north", 7.0)));

    desk.key(Escape);
    desk.press("north");
    desk.in_one_step(|desk| {
        desk.drag(d, [19.0, -9.0, -14.0]);
        let wall = desk.built("Wall 1").wall().unwrap();
        let foot = dvec3(5.0, -9.0, 0.0) + dvec3(1.0, 0.0, -1.0).normalize() * 7.0;
        assert!(
            (wall.yaw + 45.0).abs() < 1e-9 && wall.to_world(dvec3(2.0, 0.0, 0.0)).distance(foot) < 1e-9,
            "{wall:?}"
        );
    });
}

/// A laneway under 4 m of rock, with a stopping at x = 0.
fn sealed_laneway() -> Desk {
    let drive = laneway([[-15.0, -9.0, 0.0], [15.0, -9.0, 0.0]]);
    Desk::new(EYE, [("drive", drive), ("seal", Wall::stopping("drive", 15.0).into())])
}

#[test]
fn a_buried_stopping_is_selected_and_takes_openings_from_the_top() {
    let mut desk = sealed_laneway();
    desk.key(V);
    // The cursor misses the wall itself, by a pixel or so.
    for (point, id) in [([0.13, -9.0, 1.0], "seal"), ([-8.0, -9.0, 0.0], "drive")] {
        desk.click_on(point);
        assert_eq!(desk.selected(), [id]);
        desk.key(Escape);
    }
    for tool in ["Door", "Window"] {
        desk.press(tool);
        desk.click_on([0.13, -9.0, 1.3]);
    }
    let wall = desk.built("seal").wall().unwrap();
    let [door, window] = wall.openings[..] else { panic!("{wall:?}") };
    assert_eq!(door, Opening::new(1.5, 2.5, 0.0, 2.1).with_door(Door::Closed));
    let centre = dvec3(window.left.midpoint(window.right), window.bottom.midpoint(window.top), 0.0);
    assert!(wall.to_world(centre).distance(dvec3(0.0, -7.5, 1.3)) < 1e-6, "{window:?}");
}

#[test]
fn a_buried_stopping_is_clicked_within_its_outline() {
    let mut desk = sealed_laneway();
    desk.press("Door");
    desk.click_on([0.0, -7.0, 0.5]);
    let door = Opening::new(1.5, 2.5, 0.0, 2.1).with_door(Door::Closed);
    assert_eq!(desk.shape("seal").as_wall().unwrap().openings, [door]);
}

/// A laneway in the open air, where all in it can be clicked.
fn gallery() -> Desk {
    Desk::new(EYE, [("gallery", laneway([[-15.0, 0.0, 0.0], [15.0, 0.0, 0.0]]))])
}

#[test]
fn a_pipe_drawn_along_a_laneway_is_attached_and_one_that_leaves_it_is_free() {
    let mut desk = gallery();
    for end in [[-10.0, 0.0, -1.0], [-10.0, 0.0, 8.0]] {
        desk.press("Pipe");
        [[5.0, 0.0, -1.0], end].into_iter().for_each(|point| desk.click_on(point));
        desk.key(Enter);
    }
    assert_eq!(
        desk.shape("Pipe 1").as_pipe().unwrap().path.route(),
        [RouteLeg::new("gallery", Order::Reverse)]
    );
    let path = desk.built("Pipe 1").path();
    assert!(
        path[0].distance(dvec3(5.0, 0.15, -1.0)) < 0.01 && path[1].distance(dvec3(-10.0, 0.15, -1.0)) < 0.01,
        "{path:?}"
    );
    assert!(desk.shape("Pipe 2").laneways().is_empty());
}

#[test]
fn the_fan_tool_puts_a_fan_and_then_switches_it() {
    let mut desk = gallery();
    desk.press("Fan");
    desk.click_on([5.0, 0.0, 0.0]);
    assert_eq!(desk.shape("gallery").as_laneway().unwrap().fan_at, 20.0);
    for state in [FanState::Off, FanState::Reversed, FanState::On] {
        desk.click_on(desk.built("gallery").fan().unwrap().centre);
        assert_eq!(desk.built("gallery").fan().unwrap().state, state);
    }
}

#[test]
fn walls_close_on_their_start_and_take_doors_and_windows() {
    let mut desk = Desk::new(EYE, []);
    desk.press("Wall");
    let corners = [[-4.0, 0.0, 4.0], [4.0, 0.0, 4.0], [4.0, 0.0, -2.0], [-4.1, 0.0, 4.2]];
    corners.into_iter().for_each(|corner| desk.click_on(corner));
    desk.key(Enter);
    assert_eq!(desk.path("Wall 2")[..2], [[4.0, 0.0, 4.0], [4.0, 0.0, -2.0]]);
    assert_eq!(desk.shape("Wall 3").as_wall().unwrap().length, 10.0);

    desk.press("Door");
    desk.click_on([-3.9, 1.5, 4.1]);
    desk.press("Window");
    desk.click_on([1.0, 1.5, 4.1]);
    let openings =
        [Opening::new(0.0, 1.0, 0.0, 2.1).with_door(Door::Closed), Opening::new(4.4, 5.6, 1.0, 2.0)];
    assert_eq!(desk.shape("Wall 1").as_wall().unwrap().openings, openings);
}

#[test]
fn a_post_goes_straight_up_and_a_cable_snaps_to_its_top() {
    let mut desk =
        Desk::new(EYE, [("far post", Cylinder::new([8.0, 0.0, 0.0], [8.0, 6.0, 0.0], 0.1).into())]);
    desk.press("Cylinder");
    desk.click_on([-2.0, 0.0, 0.0]);
    desk.with(LeftShift, |desk| desk.click_on([-2.0, 6.1, 0.0]));
    assert_eq!(desk.path("Cylinder 1"), [[-2.0, 0.0, 0.0], [-2.0, 6.0, 0.0]]);
    desk.press("Cable");
    [[-2.1, 6.1, 0.0], [8.1, 6.1, 0.0]].into_iter().for_each(|point| desk.click_on(point));
    let cable = desk.shape("Cable 1").as_cable().unwrap();
    assert_eq!((cable.start, cable.end, cable.length), (dvec3(-2.0, 6.0, 0.0), dvec3(8.0, 6.0, 0.0), 10.3));
}

#[test]
fn the_tape_measures_on_the_face_of_a_cutaway() {
    let mut desk = Desk::new(EYE, []);
    desk.key(C);
    let cut = desk.scenery.cutaway.unwrap();
    (-5..cut).for_each(|_| desk.key(PageDown));
    desk.press("Tape");
    [[0.0, -5.0, 0.0], [3.0, -5.0, -4.0]].into_iter().for_each(|point| desk.click_on(point));
    desk.key(Enter);
    desk.point_at([9.0, -5.0, 9.0]);
    assert!(desk.shows("5.00 m   level   037°") && !desk.sim.can_undo());
}

#[test]
fn a_drawing_begun_on_foot_goes_on_in_edit_mode() {
    let mut desk = Desk::new(EYE, []);
    desk.key(Tab);
    desk.editor.set_tool(Some(DrawTool::Cylinder));
    desk.click_on([5.0, 0.0, 5.0]);
    desk.key(Tab);
    desk.click_on([4.0, 0.0, 0.0]);
    assert_eq!(desk.path("Cylinder 1"), [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
}

#[test]
fn a_right_click_draws_on_foot() {
    let mut desk = Desk::new(EYE, []);
    desk.key(Tab);
    desk.editor.set_tool(Some(DrawTool::Cylinder));
    desk.point_at([5.0, 0.0, 5.0]);
    desk.right_click();
    desk.key(Tab);
    desk.click_on([4.0, 0.0, 0.0]);
    assert_eq!(desk.path("Cylinder 1"), [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
}

#[test]
fn a_door_fits_a_doorway_of_blocks_once() {
    use adit_sim::command::Fill;
    use glam::ivec3;

    let mut desk = Desk::new(EYE, []);
    desk.sim.apply(Fill::new(ivec3(-4, 0, 0), ivec3(4, 3, 0), "brick")).unwrap();
    desk.sim.apply(Fill::new(ivec3(0, 0, 0), ivec3(1, 2, 0), "air")).unwrap();
    desk.press("Door");
    for point in [[-3.0, 1.0, 1.0], [1.0, 1.5, 0.5], [1.0, 2.0, 0.5]] {
        desk.click_on(point);
    }
    assert_eq!(desk.sim.structures().len(), 1);
    let wall = desk.shape("Wall 1").as_wall().unwrap();
    assert_eq!(
        (wall.origin.to_array(), wall.yaw, wall.length, wall.height),
        ([0.0, 0.0, 0.5], 0.0, 2.0, 3.0)
    );
    assert_eq!(wall.openings, [Opening::new(0.08, 1.92, 0.0, 2.92).with_door(Door::Closed)]);
}
