//! What a running challenge does not allow.

use std::sync::Arc;

use adit_mesher::structure::{Door, Fan, FanState, Shape, Structure};

use crate::ledger::Row;
use crate::systems::State;
use crate::systems::challenge::{Attempt, Challenge, Means};
use crate::{Error, Result};

pub(crate) fn running(state: &State) -> Option<&Challenge> {
    state.attempt.as_ref().filter(|attempt| attempt.is_running()).map(Attempt::challenge)
}

pub(crate) fn check_means(state: &State, means: Means) -> Result<()> {
    let tools = running(state).and_then(|challenge| challenge.tools.as_ref());
    let Some(tools) = tools.filter(|tools| !tools.contains(&means)) else { return Ok(()) };
    let names: Vec<_> = tools.iter().map(|means| means.name()).collect();
    let allowed = if names.is_empty() { "only doors".to_owned() } else { names.join(", ") };
    Err(Error::Forbidden(format!("this challenge has no tool \"{}\"; it has {allowed}", means.name())))
}

/// Doors may always be opened and closed.
pub(crate) fn check_rows(state: &State, rows: &[Row]) -> Result<()> {
    let Some(challenge) = running(state) else { return Ok(()) };
    for row in rows {
        let old = state.ledger.rows().get::<Arc<Structure>>(row.id.as_str());
        let old = old.filter(|_| row.is_of::<Arc<Structure>>());
        let [old, new] = [old, row.get::<Arc<Structure>>()].map(|own| own.map(|own| Parts::of(own)));
        if old.is_some() && old == new {
            continue;
        }
        if challenge.locked.contains(&row.id) {
            return Err(Error::Forbidden(format!(
                "this challenge does not let {:?} be changed",
                row.id.as_str()
            )));
        }
        let [old_body, new_body] = [&old, &new].map(|parts| parts.as_ref().map(|parts| &parts.body));
        if let Some(body) = new_body.or(old_body).filter(|_| old_body != new_body) {
            check_means(state, Means::Structure(body.kind()))?;
        }
        if new.is_some_and(|new| new.fan.is_some() && new.fan != old.and_then(|old| old.fan)) {
            check_means(state, Means::Fan)?;
        }
    }
    Ok(())
}

/// A structure, as the rules tell its changes apart.
#[derive(PartialEq)]
struct Parts {
    /// Without its fan, and with its doors closed.
    body: Shape,
    fan: Option<Fan>,
    switch: Option<FanState>,
}

impl Parts {
    fn of(structure: &Structure) -> Self {
        let mut body = structure.shape.clone();
        let switch = body.fan_state_mut().map(std::mem::take);
        let fan = match &mut body {
            Shape::Laneway(laneway) => {
                laneway.fan_at = 0.0;
                laneway.fan.take()
            }
            Shape::Duct(duct) => {
                duct.fan_at = 0.0;
                duct.fan.take()
            }
            Shape::Wall(wall) => {
                for door in wall.openings.iter_mut().filter_map(|opening| opening.door.as_mut()) {
                    *door = Door::Closed;
                }
                wall.fan.take()
            }
            _ => None,
        };
        Self { body, fan, switch }
    }
}
