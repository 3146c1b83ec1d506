//! One tick of the carts on a rail: they speed up, slow down and stop each other.

use adit_mesher::structure::Track;
use adit_world::CellBox;

use super::cart::{Car, Cart, Drive, Load};
use super::shovel;
use super::site::{Next, Shift, Site};
use crate::{EARTH_GRAVITY, EntityId, TICK_SECONDS};

// In m/s and m/s².
const POWERED_SPEED: f64 = 6.0;
/// It is under a cell a tick, so no block is skipped.
const MAX_SPEED: f64 = 20.0;
const ACCELERATION: f64 = 3.0;

/// The share of its weight that holds a cart back. It stands on a gradient less than this.
const ROLLING_RESISTANCE: f64 = 0.01;
const EFFICIENCY: f64 = 0.8;

// In kg.
const EMPTY_MASS: f64 = 1000.0;
const BLOCK_MASS: f64 = 1800.0;

pub(super) fn run(rail: &EntityId, carts: &[hecs::Entity], shift: &mut Shift, site: &mut Site) -> Next {
    let Some(track) = site.scene.get(rail.as_str()).and_then(|rail| rail.track()) else {
        return Next::Sleep(Vec::new());
    };
    let mut cars = Vec::with_capacity(carts.len());
    for &entity in carts {
        // A user's code may have despawned it.
        if let Ok((id, cart, load)) =
            site.ledger.mirror.entities.query_one_mut::<(&EntityId, &Cart, &Load)>(entity)
        {
            let cart = Cart { at: cart.place(track), ..cart.clone() };
            cars.push(Car { entity, id: id.clone(), cart, load: load.0.len(), has_arrived: false });
        }
    }

    keep_apart(&mut cars, track);
    for index in 0..cars.len() {
        roll(&mut cars, index, track, shift.is_shovelling, site);
    }
    let has_work = shovel::run(&mut cars, track, shift, site);

    let mut has_changed = false;
    for car in &cars {
        if let Ok(cart) = site.ledger.mirror.entities.query_one_mut::<&mut Cart>(car.entity)
            && *cart != car.cart
        {
            cart.clone_from(&car.cart);
            has_changed = true;
        }
    }
    if has_changed {
        site.ledger.touch::<Cart>();
    }
    let around =
        |car: &Car| CellBox::from(track.point(car.cart.at).floor().as_ivec3()).grown(shovel::WATCHED);
    if has_changed || has_work || cars.iter().any(|car| car.cart.speed != 0.0) {
        // A chunk that is not loaded stops a cart dead, so it has to be there before the cart is.
        for car in cars.iter().filter(|car| car.cart.speed != 0.0 || car.cart.drive != Drive::Brake) {
            site.cells.keep_loaded(around(car));
        }
        return Next::Work;
    }
    Next::Sleep(cars.iter().filter(|car| car.cart.drive != Drive::Brake).map(around).collect())
}

/// Carts that a shorter rail or an undo has put into each other make room, as far as the rail has any.
fn keep_apart(cars: &mut [Car], track: Track) {
    let is_crowded = |behind: &Car, ahead: &Car| ahead.cart.at - behind.cart.at < Cart::SPACING - 1e-6;
    for index in (1..cars.len()).rev() {
        if is_crowded(&cars[index - 1], &cars[index]) {
            let first = cars[index - 1].cart.range(track)[0];
            cars[index - 1].cart.at = (cars[index].cart.at - Cart::SPACING).max(first);
        }
    }
    for index in 1..cars.len() {
        if is_crowded(&cars[index - 1], &cars[index]) {
            let last = cars[index].cart.range(track)[1];
            cars[index].cart.at = (cars[index - 1].cart.at + Cart::SPACING).min(last);
        }
    }
}

fn roll(cars: &mut [Car], index: usize, track: Track, is_shovelling: bool, site: &mut Site) {
    let Car { entity, ref cart, load, .. } = cars[index];
    let steered =
        site.rider.as_ref().filter(|rider| rider.cart == entity).map(|rider| rider.way(cart, track));
    // Which way it is driven, with 0 to brake; `None` if it rolls freely.
    let way = steered.or(match cart.drive {
        Drive::Coast if !cart.is_cage => None,
        Drive::Haul if is_shovelling => Some(0.0),
        Drive::Forward | Drive::Deliver => Some(1.0),
        Drive::Back | Drive::Haul => Some(-1.0),
        _ => Some(0.0),
    });
    let [first, last] = cart.range(track);
    let mut speed = match way {
        Some(way) => {
            let room = if way > 0.0 { last - cart.at } else { cart.at - first };
            let wanted = way * POWERED_SPEED.min((ACCELERATION * room).sqrt());
            approach(cart.speed, wanted, ACCELERATION)
        }
        None => {
            let pull = -EARTH_GRAVITY * track.heading(cart.at).y;
            approach(cart.speed + pull * TICK_SECONDS, 0.0, ROLLING_RESISTANCE * EARTH_GRAVITY)
        }
    };
    speed = speed.clamp(-MAX_SPEED, MAX_SPEED);

    let mut at = cart.at;
    if speed != 0.0 {
        let sign = speed.signum();
        let ahead = index.checked_add_signed(sign as isize).and_then(|index| cars.get(index));
        let (limit, speed_there) = match ahead {
            Some(ahead) => (ahead.cart.at - sign * Cart::SPACING, ahead.cart.speed),
            None => (if sign > 0.0 { last } else { first }, 0.0),
        };
        // On a rail that is too short for its carts, it may be too near already.
        let room = ((limit - at) * sign).max(0.0);
        if speed.abs() * TICK_SECONDS < room {
            at += speed * TICK_SECONDS;
        } else {
            at = if room > 0.0 { limit } else { at };
            speed = sign * (speed_there * sign).clamp(0.0, speed.abs()) + 0.0;
        }
        if at != cart.at && cart.is_stopped_before(at, track, &mut site.cells) {
            at = cart.at;
            speed = 0.0;
        }
    }

    if at != cart.at && way.is_some_and(|way| way != 0.0) {
        let climb = track.point(at).y - track.point(cart.at).y + ROLLING_RESISTANCE * (at - cart.at).abs();
        let per_kilogram = EARTH_GRAVITY * climb + (speed * speed - cart.speed * cart.speed) / 2.0;
        site.energy += (EMPTY_MASS + BLOCK_MASS * load as f64) * per_kilogram.max(0.0) / EFFICIENCY;
    }
    let car = &mut cars[index];
    car.has_arrived = steered.is_none() && speed == 0.0 && car.cart.speed == 0.0 && at == car.cart.at;
    car.cart.at = at;
    car.cart.speed = speed;
}

/// The speed after a tick of changing towards `wanted`.
fn approach(speed: f64, wanted: f64, acceleration: f64) -> f64 {
    let step = acceleration * TICK_SECONDS;
    // Adding zero turns -0 into 0.
    wanted.clamp(speed - step, speed + step) + 0.0
}
