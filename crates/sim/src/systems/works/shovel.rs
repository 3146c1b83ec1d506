//! Loading and tipping, and the round that hauling carts make between the two.

use adit_mesher::structure::{Kind, Track};
use glam::{DVec3, IVec3};

use super::cart::{Car, Cart, Drive, Load};
use super::site::{Shift, Site};
use super::tally;
use crate::ledger::Row;

// In metres.
const LOADING_REACH: f64 = 5.0;
const TIPPING_REACH: f64 = 8.0;
/// From a cart to the middle of its heap.
const THROW: f64 = 4.0;
/// What is kept clear on either side of a rail's line.
const CLEARANCE: f64 = 1.5;
/// A train that is stopped this near the last node tips there.
const NEAR_THE_END: f64 = 3.0;

/// Cells from a cart within which a change may give it work.
pub(super) const WATCHED: u16 = 10;

/// From one block to the next.
const PAUSE_TICKS: u8 = 15;

/// Has the carts of one line load and tip. False if they have nothing to do until something changes.
pub(super) fn run(cars: &mut [Car], track: Track, shift: &mut Shift, site: &mut Site) -> bool {
    let hauls = |car: &Car| matches!(car.cart.drive, Drive::Haul | Drive::Deliver);
    // On one rail they would meet head on, so all make the round together.
    let is_delivering = cars.iter().any(|car| car.cart.drive == Drive::Deliver);
    if is_delivering {
        order(cars, Drive::Haul, Drive::Deliver);
    }
    let train_has_arrived = cars.iter().any(hauls) && cars.iter().all(|car| car.has_arrived || !hauls(car));
    let works_alone = |car: &Car| car.has_arrived && matches!(car.cart.drive, Drive::Load | Drive::Tip);
    if !train_has_arrived && !cars.iter().any(works_alone) {
        shift.is_shovelling = false;
        return false;
    }
    shift.pause = shift.pause.saturating_sub(1);
    if shift.pause > 0 || !site.cells.has_time() {
        return true;
    }

    let mut has_moved = false;
    for car in cars.iter().filter(|car| works_alone(car)) {
        has_moved |= match car.cart.drive {
            _ if !site.cells.has_time() => true,
            Drive::Load => car.load < Load::CAPACITY && load(car, &car.cart, track, site),
            _ => car.load > 0 && tip(car, &car.cart, track, site),
        };
    }
    let was_shovelling = std::mem::take(&mut shift.is_shovelling);
    if train_has_arrived && is_delivering {
        let train = train(cars.iter().rev().filter(|car| hauls(car)));
        let is_at_the_tip = train[0].cart.at >= track.length() - NEAR_THE_END;
        match train.iter().find(|car| car.load > 0) {
            Some(car) => shift.is_shovelling = is_at_the_tip && tip(car, &train[0].cart, track, site),
            None => order(cars, Drive::Deliver, Drive::Haul),
        }
    } else if train_has_arrived {
        let train = train(cars.iter().filter(|car| hauls(car)));
        let with_room = train.iter().find(|car| car.load < Load::CAPACITY);
        shift.is_shovelling = with_room.is_some_and(|car| load(car, &train[0].cart, track, site));
        // When it has cleared what stopped it, it first tries to go on.
        let is_done = with_room.is_none() || !(shift.is_shovelling || was_shovelling);
        if is_done && train.iter().any(|car| car.load > 0) {
            order(cars, Drive::Haul, Drive::Deliver);
        }
    }
    if has_moved || shift.is_shovelling {
        shift.pause = PAUSE_TICKS;
    }
    has_moved || shift.is_shovelling || was_shovelling
}

fn order(cars: &mut [Car], from: Drive, to: Drive) {
    for car in cars.iter_mut().filter(|car| car.cart.drive == from) {
        car.cart.drive = to;
    }
}

/// The first of these carts, and those that stand close behind it.
fn train<'a>(cars: impl Iterator<Item = &'a Car>) -> Vec<&'a Car> {
    let mut train: Vec<&Car> = Vec::new();
    for car in cars {
        if train.last().is_some_and(|last| (last.cart.at - car.cart.at).abs() > 1.5 * Cart::SPACING) {
            break;
        }
        train.push(car);
    }
    train
}

/// Puts one block from round `leader` into `car`.
fn load(car: &Car, leader: &Cart, track: Track, site: &mut Site) -> bool {
    let floor = (track.point(leader.at).y + 0.01).floor() as i32;
    let from = leader.centre(leader.at, track);
    let Some((cell, block)) = site.cells.scoop(from, LOADING_REACH, floor) else { return false };
    let mut load = load_of(car, site);
    load.0.push(block);
    let count = tally::without(block, cell, site.ledger.rows());
    commit(car, load, count, site);
    true
}

/// Puts one block from `car` on the heap by `leader`: past the end of the rail, or else beside it.
fn tip(car: &Car, leader: &Cart, track: Track, site: &mut Site) -> bool {
    let mut load = load_of(car, site);
    let Some(block) = load.0.pop() else { return false };
    let (at, scene) = (leader.at, site.scene);
    let way = match at {
        _ if track.is_steep(at) => track.across(at).cross(DVec3::Y),
        _ if at >= track.length() - NEAR_THE_END => track.heading(at),
        _ => track.across(at),
    };
    let from = leader.centre(at, track);
    let is_spare = |cell: IVec3| {
        // Its foot, and the places of a load that it would brush.
        let is_clear = |up: f64| {
            scene.nearest(cell.as_dvec3() + DVec3::new(0.5, up, 0.5), CLEARANCE, Kind::Rail).is_none()
        };
        is_clear(0.0) && is_clear(-1.0)
    };
    let Some(cell) = site.cells.dump(block, [from, from + way * THROW], TIPPING_REACH, scene, is_spare)
    else {
        return false;
    };
    let count = tally::with(block, cell, site.ledger.rows());
    commit(car, load, Some(count), site);
    true
}

fn load_of(car: &Car, site: &Site) -> Load {
    site.ledger.rows().get::<Load>(car.id.as_str()).cloned().unwrap_or_default()
}

fn commit(car: &Car, load: Load, count: Option<Row>, site: &mut Site) {
    let rows: Vec<_> = [Row::new(car.id.clone(), Some(load))].into_iter().chain(count).collect();
    let before: Vec<_> = rows.iter().map(|row| site.ledger.rows().now(row)).collect();
    site.cells.commit(&[&car.cart.rail], &before);
    site.ledger.apply(&rows);
}
