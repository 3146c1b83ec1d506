use adit_mesher::structure::{Laneway, LanewayNode, Pump};
use adit_sim::Drive;
use glam::{DVec3, ivec3};

use super::EYE;
use super::desk::Desk;
use crate::input::KeyCode;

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
