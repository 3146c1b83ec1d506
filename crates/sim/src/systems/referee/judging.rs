//! Starting an attempt at a challenge, following it tick by tick, and ending it.

use super::goals;
use crate::systems::challenge::{self, Attempt, Challenge, Goal, GoalProgress};
use crate::systems::{State, works};
use crate::{Error, Result};

pub(crate) fn start(state: &mut State, challenge: Challenge) -> Result<()> {
    challenge.check()?;
    if let Some(id) = challenge.locked.iter().find(|id| state.ledger.mirror.find(id.as_str()).is_none()) {
        return Err(Error::UnknownEntity(id.clone()));
    }
    for goal in &challenge.goals {
        if let Goal::Haul { block: Some(name), .. } = goal {
            state.world.registry().describe(name)?;
        }
    }
    let before = state.gas.clone();
    state.gas.watch(true);
    if !state.is_live()
        && let Err(error) = state.settled_gas()
    {
        state.gas = before;
        return Err(error);
    }
    let goals = measure_goals(&challenge, state);
    state.attempt = Some(Attempt::new(challenge, goals, works::energy(state.ledger.rows())));
    challenge::touch(&mut state.attempt, &mut state.ledger);
    Ok(())
}

pub(crate) fn end(state: &mut State) {
    state.gas.watch(false);
    state.attempt = None;
    challenge::touch(&mut state.attempt, &mut state.ledger);
}

/// The system. With no challenge running it does nothing.
pub(crate) fn judge(state: &mut State) {
    let Some(mut attempt) = state.attempt.take_if(|attempt| attempt.is_running()) else { return };
    attempt.tick(state.gas.air_power(), works::energy(state.ledger.rows()));
    // Until a game's air has followed an edit, the readings are those of another world.
    if attempt.is_check_due() && !state.gas.is_behind() {
        attempt.decide(measure_goals(attempt.challenge(), state));
    }
    let has_ended = !attempt.is_running();
    state.attempt = Some(attempt);
    if has_ended {
        state.gas.watch(false);
        challenge::touch(&mut state.attempt, &mut state.ledger);
    }
}

fn measure_goals(challenge: &Challenge, state: &State) -> Vec<GoalProgress> {
    challenge.goals.iter().map(|goal| goals::measure(goal, state)).collect()
}
