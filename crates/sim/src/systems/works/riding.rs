//! The player as a rider of a cart or a cage.

use adit_mesher::structure::Track;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::cart::Cart;
use super::records::ONLY;
use crate::ledger::{EntityId, Row};
use crate::systems::{State, player};
use crate::{Error, Result};

/// How far one steps to get off, in metres.
const STEP_OFF: f64 = 6.0;

/// The cart that the player is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Riding(EntityId);

/// A rider who is driving.
pub(super) struct Rider {
    pub cart: hecs::Entity,
    pub rail: EntityId,
    facing: DVec3,
    /// Where the rider would walk.
    direction: DVec3,
}

impl Rider {
    /// 1 to drive towards the rail's last node, and -1 towards the first. In a shaft, forward is up.
    pub fn way(&self, cart: &Cart, track: Track) -> f64 {
        let heading = track.heading(cart.at);
        match track.is_steep(cart.at) {
            true => (self.direction.dot(self.facing) * heading.y).signum(),
            false => self.direction.dot(heading).signum(),
        }
    }
}

/// The cart that the player rides.
pub(crate) fn ridden(state: &State) -> Option<&EntityId> {
    state.ledger.rows().get(ONLY).map(|Riding(id)| id)
}

fn find(state: &State, id: &EntityId) -> Option<(hecs::Entity, Cart)> {
    let entity = state.ledger.mirror.get(id.as_str())?;
    Some((entity, Cart::clone(&*state.ledger.mirror.entities.get::<&Cart>(entity).ok()?)))
}

/// Where a rider's feet are.
fn seat(state: &State, id: &EntityId) -> Option<DVec3> {
    let (_, cart) = find(state, id)?;
    let track = state.scene.get(cart.rail.as_str())?.track()?;
    Some(track.point(cart.place(track)) + DVec3::Y * if cart.is_cage { 0.1 } else { 0.4 })
}

pub(super) fn rider(state: &mut State) -> Option<Rider> {
    let (entity, cart) = find(state, ridden(state)?)?;
    let (player, steering) = player::get_mut(state);
    let direction = steering.direction.with_y(0.0).try_normalize()?;
    Some(Rider { cart: entity, rail: cart.rail, facing: player.facing(), direction })
}

pub(crate) fn board(state: &mut State, id: EntityId) -> Result<()> {
    let seat = seat(state, &id).ok_or_else(|| Error::UnknownCart(id.clone()))?;
    player::get_mut(state).0.teleport(seat, None, Some(false))?;
    state.ledger.apply(&[Row::new(ONLY, Some(Riding(id)))]);
    Ok(())
}

/// Ends the ride, and leaves the player where they are.
pub(crate) fn leave(state: &mut State) {
    if ridden(state).is_some() {
        state.ledger.apply(&[Row::new::<Riding>(ONLY, None)]);
    }
}

/// Ends the ride, and puts the player on the nearest floor.
///
/// # Errors
/// If there is none, as half way up a shaft.
pub(crate) fn get_off(state: &mut State) -> Result<()> {
    if let Some(seat) = ridden(state).and_then(|id| seat(state, id)) {
        let mut cells = state.dynamics.handling(&mut state.world, state.reach);
        let floor = cells.standing_place(seat + DVec3::Y * 0.5, STEP_OFF);
        drop(cells);
        let floor = floor.ok_or_else(|| Error::BadCommand("there is no floor here to get off on".into()))?;
        player::get_mut(state).0.teleport(floor.as_dvec3() + DVec3::new(0.5, 0.0, 0.5), None, None)?;
    }
    leave(state);
    Ok(())
}

/// The system that keeps a rider in the cart, whatever the player's own system has done. A jump gets off.
pub(in crate::systems) fn carry_rider(state: &mut State) {
    let Some(id) = ridden(state) else { return };
    let Some(seat) = seat(state, id) else { return leave(state) };
    let (player, steering) = player::get_mut(state);
    player.carry_to(seat);
    if steering.rise {
        // With nowhere to stand, the rider stays in.
        let _ = get_off(state);
    }
}
