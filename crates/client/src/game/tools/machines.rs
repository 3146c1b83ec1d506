//! Working carts, cages and pumps by hand.

use adit_sim::command::{Ride, SetCart, Update};
use adit_sim::{CartStatus, Drive, PumpStatus};

use super::message::Caption;
use super::scene::Scene;
use super::{aim, hand};
use crate::input::Action;
use crate::machines::{Ball, cart_delay, first_met, switch_cart};
use crate::ui::widgets;

/// In metres.
const NEAR: f64 = 8.0;

/// Works the machine that the player rides or points at, and says how. `clicked` is a button that has
/// just gone down. `None` leaves the buttons to the hand.
pub(super) fn use_in_view(scene: &mut Scene<'_>, clicked: Option<Action>) -> Option<Caption> {
    let carts = scene.sim.carts();
    if let Some(ridden) = carts.iter().find(|cart| Some(&cart.id) == scene.sim.riding()) {
        // A rider opens a door without getting off.
        let is_at_door = hand::structure(scene).is_some_and(|hit| hit.door.is_some());
        return (!is_at_door).then(|| use_cart(scene, ridden, &carts, clicked));
    }
    // A cart is sent off from as far as the hand reaches, but boarded only from near.
    let reach = if clicked == Some(Action::Place) { NEAR } else { hand::REACH };
    if let Some(cart) = in_view(scene, &carts, reach) {
        return Some(use_cart(scene, cart, &carts, clicked));
    }
    let pumps = scene.sim.pumps();
    use_pump(scene, in_view(scene, &pumps, NEAR)?, clicked)
}

/// The first that the line of sight meets, if nothing hides it.
fn in_view<'a, T: Ball>(scene: &Scene<'_>, all: &'a [T], reach: f64) -> Option<&'a T> {
    let (eye, forward) = (scene.camera.eye, scene.camera.forward());
    let (first, ahead) = first_met(all, eye, forward, reach)?;
    let hiding = scene.sim.raycast(eye, forward, (ahead - T::RADIUS).max(0.0), aim::is_tangible).ok()?;
    hiding.is_none().then_some(first)
}

fn use_cart(
    scene: &mut Scene<'_>,
    cart: &CartStatus,
    carts: &[CartStatus],
    clicked: Option<Action>,
) -> Caption {
    let is_ridden = scene.sim.riding() == Some(&cart.id);
    let is_standing = cart.drive == Drive::Brake;
    let can_roll = is_standing && !cart.is_cage;
    match clicked {
        Some(Action::Break) => _ = scene.sim.submit(switch_cart(cart)),
        Some(_) if is_ridden => _ = scene.sim.submit(Ride::no_more()),
        Some(_) => _ = scene.sim.submit(Ride::new(cart.id.clone())),
        None if can_roll && scene.input.pressed(Action::Turn) => {
            _ = scene.sim.submit(SetCart::new(cart.id.clone()).drive(Drive::Coast))
        }
        None => {}
    }

    let name = |action| scene.input.bindings().name(action);
    let mut keys = vec![(name(Action::Break), if is_standing { "haul rock" } else { "stop" })];
    let is_at_hand = is_ridden || cart.position.distance(scene.camera.eye) <= NEAR;
    keys.extend(is_at_hand.then(|| (name(Action::Place), if is_ridden { "get off" } else { "get in" })));
    if is_ridden {
        let both = format!("{}  {}", name(Action::Forward), name(Action::Back));
        keys.push((both, if cart.is_cage { "up, down" } else { "drive" }));
    }
    keys.extend(can_roll.then(|| (name(Action::Turn), "let it roll")));
    let kind = if cart.is_cage { "Cage" } else { "Cart" };
    let mut title = format!("{kind}, holding {}", widgets::amounts(&cart.load));
    if let Some(delay) = cart_delay(cart, carts, scene.sim.structures()) {
        title = format!("{title} · {delay}");
    }
    Caption { title, keys }
}

fn use_pump(scene: &mut Scene<'_>, status: &PumpStatus, clicked: Option<Action>) -> Option<Caption> {
    let mut structure = scene.sim.structures().get(status.id.as_str())?.structure().clone();
    let adit_sim::structure::Shape::Pipe(pipe) = &mut structure.shape else { return None };
    let pump = pipe.pump.as_mut().filter(|_| !structure.hidden)?;
    let (title, effect) = match pump.is_on {
        true if status.flow > 0.0 => {
            (format!("Pump · {} m³/s · {:.1} kW", status.flow, status.power / 1000.0), "switch off")
        }
        true => ("Pump · dry or blocked".to_owned(), "switch off"),
        false => ("Pump · off".to_owned(), "switch on"),
    };
    if clicked.is_some() {
        pump.is_on = !pump.is_on;
        scene.sim.submit(Update::new(structure));
    }
    Some(Caption { title, keys: vec![(scene.input.bindings().name(Action::Break), effect)] })
}
