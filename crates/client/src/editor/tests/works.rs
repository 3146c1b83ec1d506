use adit_mesher::structure::{Laneway, LanewayNode, Pipe, Pump, Rail};
use adit_sim::Drive;
use adit_sim::command::{Fill, Set, Tick};
use glam::{DVec3, dvec3, ivec3};

use super::EYE;
use super::desk::Desk;
use crate::input::KeyCode;
use crate::machines::cart_delay;

#[test]
fn a_rail_is_drawn_given_a_cart_and_set_hauling() {
    let mut desk = Desk::new(EYE, []);
    desk.press("Rail");
    desk.click_on([-10.0, 0.0, 0.0]);
    desk.click_on([10.0, 0.0, 0.0]);
    desk.key(KeyCode::Enter);
    desk.press("Cart");
    desk.click_on([4.0, 0.0, 0.0]);
    assert!(desk.sim.carts()[0].position.distance(DVec3::X * 4.0) < 0.1);
    desk.press("Stand");
    desk.press("Haul: go and load");
    desk.press("Add a cart");
    let mut drives: Vec<_> = desk.sim.carts().iter().map(|cart| (cart.at > 5.0, cart.drive)).collect();
    drives.sort_by_key(|(is_far, _)| *is_far);
    assert_eq!(drives, [(false, Drive::Brake), (true, Drive::Haul)]);
    desk.press("Turn round");
    assert_eq!(desk.path("Rail 1"), [[10.0, 0.0, 0.0], [-10.0, 0.0, 0.0]]);
}

#[test]
fn a_click_on_a_shaft_gives_it_guides_and_a_cage_in_one_step() {
    let nodes = [0.0, -20.0].map(|y| LanewayNode::new(DVec3::Y * y, 2.0, 2.0, 3.0));
    let mut desk = Desk::new(EYE, [("shaft", Laneway::new(nodes).into())]);
    desk.press("Cart");
    desk.in_one_step(|desk| {
        desk.click_on([0.0, -8.0, 0.0]);
        assert!(desk.sim.carts()[0].is_cage);
        assert_eq!(desk.path("Rail in shaft")[0][1], -20.0);
    });
    assert!(desk.sim.carts().is_empty());
}

#[test]
fn a_pump_is_drawn_and_switched_and_a_seep_is_made_and_removed() {
    let mut desk = Desk::new(EYE, []);
    desk.press("Seep");
    desk.click_on([2.5, 0.0, 3.5]);
    assert_eq!(desk.sim.seeps()[0].at, ivec3(2, 0, 3));
    desk.press("Seep");
    desk.click_on([2.5, 0.0, 3.5]);
    assert!(desk.sim.seeps().is_empty());

    desk.press("Pump");
    desk.click_on([-10.0, 0.0, 0.0]);
    desk.click_on([10.0, 0.0, 0.0]);
    desk.key(KeyCode::Enter);
    assert_eq!(desk.shape("Pipe 1").as_pipe().unwrap().pump, Some(Pump::new(0.5)));
    assert!(desk.shows("Dry"));
    desk.press("On");
    desk.press("Off");
    assert!(desk.shows("Switched off"));
}

#[test]
fn the_pump_tool_puts_a_pump_at_the_wet_end_of_a_pipe() {
    let pipe = Pipe::new([dvec3(-10.0, 0.5, 0.5), dvec3(10.5, 0.5, 0.5)], 0.2);
    let mut desk = Desk::new(EYE, [("pipe", pipe.into())]);
    desk.sim.apply(Set::new(ivec3(10, 0, 0), "water")).unwrap();
    desk.press("Pump");
    desk.click_on([0.0, 0.5, 0.5]);
    assert_eq!(desk.shape("pipe").as_pipe().unwrap().pump, Some(Pump::new(0.5)));
    assert_eq!(desk.path("pipe")[0], [10.5, 0.5, 0.5]);
}

#[test]
fn the_cart_tool_sends_a_cart_hauling_and_stops_it() {
    let mut desk = Desk::new(EYE, [("rail", Rail::new([DVec3::X * -10.0, DVec3::X * 10.0]).into())]);
    for drive in [Drive::Brake, Drive::Haul, Drive::Brake] {
        desk.press("Cart");
        desk.click_on([4.0, 0.3, 0.0]);
        assert_eq!(Vec::from_iter(desk.sim.carts().iter().map(|cart| cart.drive)), [drive]);
    }
}

#[test]
fn a_rail_keeps_to_the_floor_from_a_heap_in_a_decline_to_the_yard() {
    let floor = [[8.0, 0.0, 0.0], [4.0, 0.0, 0.0], [-4.0, -1.0, 0.0], [-12.0, -1.0, 0.0]];
    let nodes = floor.map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0));
    // Only one that runs straight on can be attached.
    for (yard, laneways) in [([14.0, 0.0, 3.0], 0), ([14.0, 0.0, 0.0], 1)] {
        let mut desk = Desk::new(EYE, [("drive", Laneway::new(nodes).into())]);
        desk.sim.apply(Fill::new(ivec3(-12, -1, -2), ivec3(-8, -1, 1), "gravel")).unwrap();
        desk.press("Rail");
        desk.click_on([-10.0, 0.0, 0.0]);
        desk.click_on(yard);
        desk.key(KeyCode::Enter);
        let path = desk.path("Rail 1");
        assert_eq!(desk.shape("Rail 1").laneways().len(), laneways);
        assert!(path.contains(&floor[2]) && path[0][1] == -1.0, "{path:?}");
        assert!(DVec3::from(path[path.len() - 1]).distance(yard.into()) < 0.1, "{path:?}");
    }
}

#[test]
fn a_cart_that_stands_idle_says_why() {
    let mut desk = Desk::new(EYE, [("rail", Rail::new([DVec3::X * -10.0, DVec3::X * 10.0]).into())]);
    desk.sim.apply(Set::new(ivec3(-4, 0, 0), "brick")).unwrap();
    for _ in 0..2 {
        desk.press("Cart");
        desk.click_on([4.0, 0.3, 0.0]);
    }
    for reason in ["Something is in its way", "No loose rock in reach"] {
        desk.sim.apply(Tick::new(400)).unwrap();
        let carts = desk.sim.carts();
        assert_eq!(cart_delay(&carts[0], &carts, desk.sim.structures()), Some(reason));
        desk.sim.apply(Set::new(ivec3(-4, 0, 0), "air")).unwrap();
    }
}

#[test]
fn a_rail_that_comes_with_its_cart_runs_on_over_level_ground() {
    let nodes = [8.0, -12.0].map(|x| LanewayNode::new(DVec3::X * x, 2.0, 2.0, 3.0));
    for (block, end) in [("air", 16.0), ("brick", 8.0)] {
        let mut desk = Desk::new(EYE, [("drive", Laneway::new(nodes).into())]);
        desk.sim.apply(Fill::new(ivec3(12, 0, -2), ivec3(12, 2, 2), block)).unwrap();
        desk.press("Cart");
        desk.click_on([0.0, 0.0, 0.0]);
        assert_eq!(desk.path("Rail in drive").last(), Some(&[end, 0.0, 0.0]));
    }
}

#[test]
fn a_rail_on_the_bank_of_a_cutting_stays_up_there() {
    let nodes = [-12.0, 12.0].map(|x| LanewayNode::new([x, -2.0, 0.0], 2.0, 2.0, 3.0));
    let mut desk = Desk::new(EYE, [("cutting", Laneway::new(nodes).into())]);
    let bank = [[-8.0, 0.0, 3.0], [8.0, 0.0, 3.0]];
    desk.press("Rail");
    for point in bank {
        desk.click_on(point);
    }
    desk.key(KeyCode::Enter);
    assert_eq!(desk.path("Rail 1"), bank);
}
