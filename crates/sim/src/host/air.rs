//! Keeping the game's airflow up to date in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use adit_mesher::structure::Kind;
use adit_world::CellBox;

use super::task::Task;
use crate::changes::Reader;
use crate::systems::State;
use crate::systems::air::has_running_fan;
use crate::{Airflow, AirflowSolver, Result};

/// After a solve it rests this many times as long, or a flood would keep a whole core solving.
const REST: u32 = 3;
const LONGEST_REST: Duration = Duration::from_secs(1);

/// One solve at a time: the changes made meanwhile share the next.
pub(super) struct BackgroundAirflow {
    latest: Result<Arc<Airflow>>,
    reader: Reader,
    /// Whether the last solve found a fan that runs. With none, blocks do not matter.
    has_fan: bool,
    has_started: bool,
    /// The solve has it while that runs.
    solver: AirflowSolver,
    solve: Task<Solved>,
    rested_at: Instant,
}

struct Solved {
    solver: AirflowSolver,
    airflow: Result<Airflow>,
    has_fan: bool,
    rested_at: Instant,
}

impl BackgroundAirflow {
    pub fn new(state: &mut State) -> Self {
        Self {
            latest: Ok(Arc::default()),
            reader: state.changes.subscribe(),
            has_fan: false,
            has_started: false,
            solver: AirflowSolver::new(),
            solve: Task::default(),
            rested_at: Instant::now(),
        }
    }

    pub fn latest(&self) -> &Result<Arc<Airflow>> {
        &self.latest
    }

    pub fn is_pending(&self, state: &State) -> bool {
        !self.has_started || self.solve.is_running() || state.changes.has_edits_for(&self.reader)
    }

    pub fn poll(&mut self, state: &mut State) {
        if let Some(Solved { solver, airflow, has_fan, rested_at }) = self.solve.poll() {
            self.solver = solver;
            self.has_fan = has_fan;
            self.rested_at = rested_at;
            if airflow.as_ref() != self.latest.as_deref() {
                self.latest = airflow.map(Arc::new);
            }
        }
        if self.solve.is_running() || Instant::now() < self.rested_at {
            return;
        }
        let changes = state.changes.take(&self.reader);
        // A swinging cable moves no air.
        let is_cable =
            |id: &str| state.scene.get(id).is_some_and(|built| built.structure().kind() == Kind::Cable);
        if !self.has_started
            || (self.has_fan && !changes.cells.is_empty())
            || changes.structures.iter().any(|id| !is_cable(id))
        {
            self.start(state, changes.cells);
        }
    }

    fn start(&mut self, state: &State, changed: Vec<CellBox>) {
        self.has_started = true;
        let (scene, world) = (state.scene.clone(), state.world.clone());
        let mut solver = std::mem::take(&mut self.solver);
        // A great cave takes a second, which must not hold up the meshing on rayon's threads.
        self.solve = Task::spawn(move || {
            let start = Instant::now();
            let airflow = solver.solve(&scene, &world, &changed, Airflow::STANDARD_DENSITY);
            let has_fan = scene.iter().any(has_running_fan);
            let rest = (start.elapsed() * REST).min(LONGEST_REST);
            Solved { solver, airflow, has_fan, rested_at: Instant::now() + rest }
        });
    }
}
