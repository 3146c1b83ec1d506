//! Keeping the game's airflow up to date in the background.

use std::sync::Arc;
use std::time::Instant;

use adit_mesher::structure::{Kind, Scene};

use super::task::Task;
use crate::changes::{Changes, Reader};
use crate::systems::State;
use crate::{Airflow, Result};

/// After a solve it rests this many times as long, or a flood would keep a whole core solving.
const REST: u32 = 3;

/// One solve at a time: the changes made meanwhile share the next.
pub(super) struct BackgroundAirflow {
    latest: Result<Arc<Airflow>>,
    reader: Reader,
    is_stale: bool,
    /// Gives the answer, and when the next solve may start.
    solve: Task<(Result<Airflow>, Instant)>,
    rested_at: Instant,
}

impl BackgroundAirflow {
    pub fn new(state: &mut State) -> Self {
        Self {
            latest: Ok(Arc::default()),
            reader: state.changes.subscribe(),
            is_stale: true,
            solve: Task::default(),
            rested_at: Instant::now(),
        }
    }

    pub fn latest(&self) -> &Result<Arc<Airflow>> {
        &self.latest
    }

    pub fn is_pending(&self, state: &State) -> bool {
        self.is_stale || self.solve.is_running() || state.changes.has_edits_for(&self.reader)
    }

    pub fn poll(&mut self, state: &mut State) {
        self.is_stale |= may_alter_air(&state.changes.take(&self.reader), &state.scene);
        if let Some((solved, rested_at)) = self.solve.poll() {
            self.rested_at = rested_at;
            if solved.as_ref() != self.latest.as_deref() {
                self.latest = solved.map(Arc::new);
            }
        }
        if self.is_stale && !self.solve.is_running() && Instant::now() >= self.rested_at {
            self.is_stale = false;
            let (scene, world) = (state.scene.clone(), state.world.clone());
            self.solve = Task::queue(move || {
                let start = Instant::now();
                let solved = Airflow::solve(&scene, &world, Airflow::STANDARD_DENSITY);
                (solved, Instant::now() + start.elapsed() * REST)
            });
        }
    }
}

/// Any block may matter, since it can open or close a portal. A swinging cable does not.
fn may_alter_air(changes: &Changes, scene: &Scene) -> bool {
    let is_cable = |id: &&_| scene.get(id).is_some_and(|built| built.structure().kind() == Kind::Cable);
    let mut ids = changes.structures.iter().map(|id| id.as_str());
    (!changes.cells.is_empty() && !scene.is_empty()) || ids.any(|id| !is_cable(&id))
}
