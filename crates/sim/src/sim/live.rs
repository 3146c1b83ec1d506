//! Running in a game: nothing slow happens on the caller's thread.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use adit_mesher::structure::StructureId;
use adit_world::{CellBox, ChunkPos};

use super::Sim;
use crate::state::{Finished, Job, Plan, State};
use crate::{Airflow, Command, Error, Reply, Result};

/// An edit of more chunks than this is prepared in the background.
const SAME_FRAME_CHUNKS: u64 = 27;

/// What a renderer must catch up with.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Where blocks changed: one box for each chunk, loaded or not.
    pub cells: Vec<CellBox>,
    /// The chunks that streaming has brought in.
    pub loaded: Vec<ChunkPos>,
    /// The structures that were added, changed or removed.
    pub structures: Vec<StructureId>,
}

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A [submitted](Sim::submit) command has run. These come in the order of submission.
    Finished(Result<Reply>),
    /// A saved chunk or record cannot be read. It is left as it is, and the rest of the world works.
    Damaged(Error),
}

pub(super) enum Queued {
    Command(Command),
    BeginStep,
    EndStep,
}

/// An edit being made to a snapshot. Until that is swapped in, nothing else changes the world.
pub(super) struct LargeEdit(JoinHandle<Result<Finished>>);

impl Sim {
    /// From now on commits happen on another thread, and ticks wait for chunks instead of loading
    /// them. Call [`poll`](Self::poll) once a frame.
    pub fn go_live(&mut self) {
        self.state.is_live = true;
        self.save_in_background();
    }

    /// Like [`apply`](Self::apply), but an edit of more than 27 chunks is prepared on another thread and
    /// swapped in whole, and later commands queue behind it. The reply comes as an [`Event::Finished`].
    pub fn submit(&mut self, command: impl Into<Command>) {
        self.enqueue(Queued::Command(command.into()));
    }

    /// Whether a large edit is being prepared.
    pub fn is_busy(&self) -> bool {
        self.large_edit.is_some()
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

    /// The airflow as last solved. [`poll`](Self::poll) solves it again in the background after each
    /// edit, and it keeps its `Arc` while the answer stays the same.
    ///
    /// # Errors
    /// Why the network has no steady flow.
    pub fn airflow(&self) -> Result<&Arc<Airflow>, &Error> {
        self.airflow.latest().as_ref()
    }

    /// Whether [`airflow`](Self::airflow) is behind the last edit.
    pub fn is_solving_airflow(&self) -> bool {
        self.airflow.is_pending()
    }

    /// Takes in finished background work, and starts more. It never waits.
    pub fn poll(&mut self) {
        if self.large_edit.as_ref().is_some_and(|edit| edit.0.is_finished()) {
            self.finish_large_edit();
        }
        if self.large_edit.is_some() {
            return;
        }
        let mut needed: Vec<_> = self.player().surroundings().chunks().collect();
        needed.extend(self.state.dynamics.wanted_chunks(self.player().position()));
        let arrivals = self.streaming.poll(&mut self.state.world, &needed);
        self.state.dynamics.chunks_loaded(&arrivals.loaded);
        self.loaded.extend(arrivals.loaded);
        self.events.extend(arrivals.faults.into_iter().map(|fault| Event::Damaged(fault.into())));
        self.airflow.poll(self.state.structures.scene(), &self.state.world);
        self.poll_saving();
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        Changes {
            cells: std::mem::take(&mut self.state.changed_cells).into_values().collect(),
            loaded: std::mem::take(&mut self.loaded),
            structures: self.state.structures.take_changed(),
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(super) fn enqueue(&mut self, item: Queued) {
        self.queue.push_back(item);
        self.work_through_queue();
    }

    /// Waits for everything that was submitted.
    pub(super) fn finish_submitted(&mut self) {
        while self.large_edit.is_some() {
            self.finish_large_edit();
        }
    }

    fn work_through_queue(&mut self) {
        while self.large_edit.is_none() {
            match self.queue.pop_front() {
                None => return,
                Some(Queued::BeginStep) => drop(self.state.history.open()),
                Some(Queued::EndStep) => self.state.history.close(),
                Some(Queued::Command(command)) => match self.state.plan(command) {
                    Ok(Plan::Job(job)) if self.state.is_live && is_large(&job, &self.state) => {
                        let draft = self.state.draft();
                        self.large_edit = Some(LargeEdit(thread::spawn(move || job.run(draft))));
                    }
                    plan => {
                        let reply = plan.and_then(|plan| self.saved(|state| state.execute(plan)));
                        self.events.push(Event::Finished(reply));
                    }
                },
            }
        }
    }

    fn finish_large_edit(&mut self) {
        let Some(LargeEdit(job)) = self.large_edit.take() else { return };
        let prepared = job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let reply = prepared.and_then(|finished| self.saved(|state| Ok(state.finish(finished))));
        self.events.push(Event::Finished(reply));
        self.work_through_queue();
    }
}

fn is_large(job: &Job, state: &State) -> bool {
    job.chunk_count(&state.dynamics).is_none_or(|chunks| chunks > SAME_FRAME_CHUNKS)
}
