//! The submitted commands that wait their turn, and the tickets and events that answer them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::task::Task;
use crate::edit::Finished;
use crate::{Command, Error, Reply, Result};

/// Tells the reply to one [submitted](crate::Sim::submit) command from all others. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ticket(u64);

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A [submitted](crate::Sim::submit) command has run. These come in the order of submission.
    Finished(Ticket, Result<Reply>),
    /// A saved chunk or record cannot be read. It is left as it is, and the rest of the world works.
    Damaged(Error),
}

#[derive(Default)]
pub(super) struct Queue {
    pub waiting: VecDeque<Request>,
    /// An edit being made to a draft. Until that is swapped in, nothing else changes the world.
    pub large_edit: Task<(Ticket, Result<Finished>)>,
    tickets: u64,
    /// Whether a step will be open when all that waits has run.
    pub ends_in_step: bool,
}

pub(super) enum Request {
    Command(Ticket, Command),
    /// A later update makes it needless.
    Overtaken(Ticket),
    BeginStep,
    EndStep,
    CancelStep(Ticket),
}

impl Queue {
    pub fn new_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Within one step, only the last of the updates that a drag has queued is worth making.
    pub fn drop_overtaken_by(&mut self, later: &Command) {
        if let (Some(last), Command::Update(later), true) =
            (self.waiting.back_mut(), later, self.ends_in_step)
            && let Request::Command(ticket, Command::Update(earlier)) = last
            && later.replaces(earlier)
        {
            *last = Request::Overtaken(*ticket);
        }
    }
}
