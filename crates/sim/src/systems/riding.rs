//! Getting into a cart or a cage, being carried by it, and getting off.

use glam::DVec3;

use super::works::{ridden, seat, set_ridden};
use super::{State, player};
use crate::{EntityId, Error, Result};

/// How far one steps to get off, in metres.
const STEP_OFF: f64 = 6.0;

pub(crate) fn board(state: &mut State, id: EntityId) -> Result<()> {
    let seat = seat(&state.ledger, &state.scene, &id).ok_or_else(|| Error::UnknownCart(id.clone()))?;
    player::get_mut(&mut state.ledger).0.teleport(seat, None, Some(false))?;
    set_ridden(&mut state.ledger, Some(id));
    Ok(())
}

/// Ends the ride, and leaves the player where they are.
pub(crate) fn leave(state: &mut State) {
    if ridden(&state.ledger).is_some() {
        set_ridden(&mut state.ledger, None);
    }
}

/// Ends the ride, and puts the player on the nearest floor.
///
/// # Errors
/// If there is none, as half way up a shaft.
pub(crate) fn get_off(state: &mut State) -> Result<()> {
    if let Some(seat) = ridden(&state.ledger).and_then(|id| seat(&state.ledger, &state.scene, id)) {
        let mut cells = state.dynamics.handling(&mut state.world, state.reach);
        let floor = cells.standing_place(seat + DVec3::Y * 0.5, STEP_OFF);
        drop(cells);
        let floor = floor.ok_or_else(|| Error::BadCommand("there is no floor here to get off on".into()))?;
        player::get_mut(&mut state.ledger).0.teleport(
            floor.as_dvec3() + DVec3::new(0.5, 0.0, 0.5),
            None,
            None,
        )?;
    }
    leave(state);
    Ok(())
}

/// The system that keeps a rider in the cart, whatever the player's own system has done. A jump gets off.
pub(super) fn carry_rider(state: &mut State) {
    let Some(id) = ridden(&state.ledger) else { return };
    let Some(seat) = seat(&state.ledger, &state.scene, id) else { return leave(state) };
    let (player, steering) = player::get_mut(&mut state.ledger);
    player.carry_to(seat);
    if steering.rise {
        // With nowhere to stand, the rider stays in.
        let _ = get_off(state);
    }
}
