//! Having the game's gas follow the world in the background.

use super::task::Task;
use crate::AirflowSolver;
use crate::systems::State;
use crate::systems::air::gas::{Settlement, Surveyor};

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
            let State { changes, gas, scene, world, .. } = state;
            self.settling = Task::spawn(self.surveyor.prepare(changes, gas, scene, world));
        }
    }
}
