//! Running in a game: nothing slow happens on the caller's thread.

use std::sync::Arc;

use adit_world::ChunkPos;

use super::Sim;
use super::queue::Event;
use crate::changes::Changes;
use crate::systems::dynamics::Reach;
use crate::{Airflow, Error};

impl Sim {
    /// From now on commits happen on another thread, and ticks wait for chunks instead of loading
    /// them. Call [`poll`](Self::poll) once a frame.
    pub fn go_live(&mut self) {
        self.sandbox.state.reach = Reach::Loaded;
        self.storage.go_live(&mut self.sandbox.state);
    }

    /// Sets which chunks to have loaded, most urgent first. Others are freed, unless the player or
    /// moving matter needs them. The cost follows the number of chunks: call it when they change.
    pub fn keep_loaded(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        self.streaming.want(chunks);
    }

    /// Whether chunks are still on their way.
    pub fn is_loading(&self) -> bool {
        !self.streaming.is_idle()
    }

    /// The airflow as last solved. [`poll`](Self::poll) solves it again in the background after edits and
    /// ticks that change the world, and it keeps its `Arc` while the answer stays the same.
    ///
    /// # Errors
    /// Why the network has no steady flow.
    pub fn airflow(&self) -> Result<&Arc<Airflow>, &Error> {
        self.airflow.latest().as_ref()
    }

    /// Whether [`airflow`](Self::airflow) or the [`gas`](Self::gas) is behind the last change.
    pub fn is_solving_airflow(&self) -> bool {
        self.airflow.is_pending(&self.sandbox.state)
            || (self.sandbox.state.is_live() && self.gas().is_behind())
    }

    /// Takes in finished background work, and starts more. It never waits.
    pub fn poll(&mut self) {
        self.poll_large_edit();
        if self.is_busy() {
            return;
        }
        let player = self.player();
        let state = &mut self.sandbox.state;
        let mut needed: Vec<_> = player.surroundings().chunks().collect();
        needed.extend(state.dynamics.wanted_chunks(player.position()));
        let arrivals = self.streaming.poll(&mut state.world, &needed);
        state.dynamics.chunks_loaded(&arrivals.loaded);
        state.works.wake_in(arrivals.loaded.iter().copied());
        state.changes.publish(&Changes { loaded: arrivals.loaded, ..Changes::default() });
        self.events.extend(arrivals.faults.into_iter().map(|fault| Event::Damaged(fault.into())));
        self.airflow.poll(state);
        self.gas.poll(state);
        self.storage.poll(state);
    }

    /// What has changed since the last call, or since the world was opened.
    pub fn take_changes(&mut self) -> Changes {
        self.sandbox.state.changes.take(&self.user_changes)
    }
}
