//! Turning the commands on registered components into rows of the ledger.

use serde_json::value::RawValue;

use crate::command::Insert;
use crate::ledger::Row;
use crate::systems::State;
use crate::{EntityId, Error, Result};

const MAX_ID_BYTES: u64 = 1024;

pub(super) fn insert(Insert { id, components }: &Insert, state: &State) -> Result<Vec<Row>> {
    check_id(id)?;
    let mut rows = Vec::new();
    for (kind, json) in components {
        rows.push(state.ledger.parse_row(id, kind, json.as_deref().map(RawValue::get))?);
    }
    Ok(rows)
}

pub(super) fn despawn(id: &EntityId, state: &State) -> Result<Vec<Row>> {
    check_id(id)?;
    if state.scene.get(id.as_str()).is_some() {
        return Err(Error::BadCommand(format!("{:?} is a structure, so use `remove`", id.as_str())));
    }
    let rows = state.ledger.removals(id);
    if rows.is_empty() { Err(Error::UnknownEntity(id.clone())) } else { Ok(rows) }
}

/// The empty id is the player's.
pub(super) fn check_id(id: &EntityId) -> Result<()> {
    if id.as_str().is_empty() {
        return Err(Error::BadCommand("`id` must not be empty".into()));
    }
    Ok(adit_world::Error::check_limit("bytes in an id", id.as_str().len() as u64, MAX_ID_BYTES)?)
}
