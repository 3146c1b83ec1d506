//! The system that lets entities be drawn between two ticks.

use super::dynamics::Body;
use super::state::State;
use crate::Transform;

/// Bodies do this as they fly, which saves a pass over a million of them.
pub(super) fn remember_positions(state: &mut State) {
    for transform in state.ledger.mirror.entities.query_mut::<&mut Transform>().without::<&Body>() {
        transform.previous = transform.position;
    }
}
