//! The player as a rider of a cart or a cage.

use adit_mesher::structure::{Scene, Track};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::cart::Cart;
use crate::EntityId;
use crate::ledger::{Ledger, ONLY, Row};
use crate::systems::player;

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
pub(crate) fn ridden(ledger: &Ledger) -> Option<&EntityId> {
    ledger.rows().get(ONLY).map(|Riding(id)| id)
}

pub(crate) fn set_ridden(ledger: &mut Ledger, cart: Option<EntityId>) {
    ledger.apply(&[Row::new(ONLY, cart.map(Riding))]);
}

fn find(ledger: &Ledger, id: &EntityId) -> Option<(hecs::Entity, Cart)> {
    let entity = ledger.mirror.get(id.as_str())?;
    Some((entity, Cart::clone(&*ledger.mirror.entities.get::<&Cart>(entity).ok()?)))
}

/// Where a rider's feet are.
pub(crate) fn seat(ledger: &Ledger, scene: &Scene, id: &EntityId) -> Option<DVec3> {
    let (_, cart) = find(ledger, id)?;
    let track = scene.get(cart.rail.as_str())?.track()?;
    Some(track.point(cart.place(track)) + DVec3::Y * if cart.is_cage { 0.1 } else { 0.4 })
}

/// The rider, if there is one and they steer.
pub(super) fn driver(ledger: &mut Ledger) -> Option<Rider> {
    let (entity, cart) = find(ledger, ridden(ledger)?)?;
    let (player, steering) = player::get_mut(ledger);
    let direction = steering.direction.with_y(0.0).try_normalize()?;
    Some(Rider { cart: entity, rail: cart.rail, facing: player.facing(), direction })
}
