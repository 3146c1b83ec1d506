//! Having the game's gas follow the world in the background.

use super::Sim;
use super::task::Task;
use crate::systems::State;
use crate::systems::air::gas::{Settlement, Surveyor};
use crate::{AirflowSolver, Gas};

/// One new grid at a time: the changes made meanwhile share the next.
pub(super) struct BackgroundGas {
    surveyor: Surveyor,
    settling: Task<(AirflowSolver, Settlement)>,
}

impl BackgroundGas {
    pub fn new(state: &mut State) -> Self {
        Self { surveyor: Surveyor::new(&mut state.changes), settling: Task::default() }
    }

    pub fn poll(&mut self, state: &mut State) {
        if let Some((solver, settlement)) = self.settling.poll() {
            self.surveyor.solver = solver;
            state.gas.settle(settlement);
        }
        if state.is_live() && !self.settling.is_running() && state.gas.wants_settling() {
            let snapshot = Surveyor::snapshot(state);
            self.settling = Task::spawn(self.surveyor.prepare(&mut state.changes, snapshot));
        }
    }
}

impl Sim {
    /// The gas as of the last tick. It follows an edit with the next tick or [`GetGas`](crate::command::GetGas),
    /// and in a live sim a moment later, when [`is_solving_airflow`](Self::is_solving_airflow) turns false.
    pub fn gas(&self) -> &Gas {
        &self.sandbox.state.gas
    }
}
