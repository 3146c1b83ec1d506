//! All that commands and ticks act on, apart from files and threads.

use std::sync::Arc;

use super::draft::Draft;
use super::history::{History, UndoEntry};
use super::job::{Finished, Outcome};
use crate::systems::{Access, Schedule, State, StateCheckpoint};
use crate::{Blueprint, Reply, Result};

pub(crate) struct Sandbox {
    pub state: State,
    pub schedule: Schedule,
    pub history: History,
    pub clipboard: Option<Arc<Blueprint>>,
}

/// What a failed batch or commit goes back to.
pub(crate) struct Checkpoint {
    state: StateCheckpoint,
    history: History,
    clipboard: Option<Arc<Blueprint>>,
}

impl Sandbox {
    pub fn new(state: State) -> Self {
        Self { state, schedule: Schedule::new(), history: History::default(), clipboard: None }
    }

    pub fn tick(&mut self, access: Access) {
        self.schedule.run(&mut self.state, access);
    }

    /// Copies for a job. Only systems with [`Access::Player`] may run before its [`finish`](Self::finish).
    pub fn draft(&self) -> Draft {
        Draft::of(&self.state)
    }

    /// Makes a job's draft real, and notes it in history.
    pub fn finish(&mut self, Finished { draft, outcome }: Finished) -> Reply {
        draft.adopt_into(&mut self.state);
        let reply = match outcome {
            Outcome::Edited(entry, reply) => {
                self.record(vec![entry]);
                reply
            }
            Outcome::Carried(entries, reply) => {
                self.record(entries);
                reply
            }
            Outcome::Reverted(direction, inverse) => {
                self.history.advance(direction, inverse);
                Reply::Done {}
            }
            Outcome::Cancelled => {
                self.history.take_open();
                Reply::Done {}
            }
            Outcome::Copied(blueprint, reply) => {
                self.clipboard = Some(Arc::new(blueprint));
                reply
            }
        };
        self.trim_history();
        reply
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        let (history, clipboard) = (self.history.clone(), self.clipboard.clone());
        Checkpoint { state: self.state.checkpoint(), history, clipboard }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.state.restore(checkpoint.state);
        self.history = checkpoint.history;
        self.clipboard = checkpoint.clipboard;
    }

    pub(super) fn atomically<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let checkpoint = self.checkpoint();
        change(self).inspect_err(|_| self.restore(checkpoint))
    }

    fn record(&mut self, entries: Vec<UndoEntry>) {
        // A script undoes what it did last, whatever that found to change. A player would see nothing happen.
        if self.state.is_live() && entries.iter().all(UndoEntry::is_empty) {
            return;
        }
        let is_outermost = self.history.open();
        for entry in entries {
            self.history.record(entry, &self.state.dynamics);
        }
        if is_outermost {
            self.history.close();
        }
    }

    /// Taking back what has moved is part of history, and of its budget.
    fn trim_history(&mut self) {
        while self.history.drop_oldest_if_full(self.state.dynamics.journal_bytes()) {
            if let Some(oldest) = self.history.oldest() {
                self.state.dynamics.forget_before(&oldest.effects);
            }
        }
    }
}
