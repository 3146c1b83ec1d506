//! Commands that are submitted now and answered later.

use super::Sim;
use super::queue::{Event, Request, Ticket};
use super::task::Task;
use crate::edit::{Finished, Plan};
use crate::{Command, Reply, Result};

impl Sim {
    /// Like [`apply`](Self::apply), but it never waits. In a live sim a large edit, such as one of more
    /// than 27 chunks, is prepared on another thread and swapped in whole, and later commands queue behind
    /// it. The reply comes as an [`Event::Finished`], or from [`take_reply`](Self::take_reply).
    ///
    /// Within a [step](Self::begin_step), an update that is still queued gives way to the next update of
    /// the same structures, and is answered as done.
    pub fn submit(&mut self, command: impl Into<Command>) -> Ticket {
        let (command, ticket) = (command.into(), self.queue.new_ticket());
        self.queue.drop_overtaken_by(&command);
        self.queue.ends_in_step &= !matches!(command, Command::Undo(_) | Command::Redo(_));
        self.enqueue(Request::Command(ticket, command));
        ticket
    }

    /// The reply to a submitted command, once, if it has run. Most have by the time `submit` returns.
    pub fn take_reply(&mut self, ticket: Ticket) -> Option<Result<Reply>> {
        let is_own = |event: &Event| matches!(event, Event::Finished(other, _) if *other == ticket);
        match self.events.remove(self.events.iter().rposition(is_own)?) {
            Event::Finished(_, reply) => Some(reply),
            Event::Damaged(_) => None,
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether a large edit is being prepared.
    pub fn is_busy(&self) -> bool {
        self.queue.large_edit.is_running()
    }

    /// Makes the commands from now until [`end_step`](Self::end_step) one undo step, as for a stroke or a drag.
    pub fn begin_step(&mut self) {
        self.queue.ends_in_step = true;
        self.enqueue(Request::BeginStep);
    }

    /// Ends the step. One in which nothing was done leaves no trace.
    pub fn end_step(&mut self) {
        self.queue.ends_in_step = false;
        self.enqueue(Request::EndStep);
    }

    /// Ends the step by taking back all that was done in it. It is [submitted](Self::submit) like a command.
    pub fn cancel_step(&mut self) -> Ticket {
        let ticket = self.queue.new_ticket();
        self.enqueue(Request::CancelStep(ticket));
        // If that fails, the step is kept.
        self.end_step();
        ticket
    }

    pub(super) fn poll_large_edit(&mut self) {
        if let Some(prepared) = self.queue.large_edit.poll() {
            self.finish_large_edit(prepared);
        }
    }

    /// Waits for everything that was submitted.
    pub(super) fn finish_submitted(&mut self) {
        while let Some(prepared) = self.queue.large_edit.wait() {
            self.finish_large_edit(prepared);
        }
    }

    fn enqueue(&mut self, request: Request) {
        self.queue.waiting.push_back(request);
        self.work_through_queue();
    }

    fn work_through_queue(&mut self) {
        while !self.is_busy()
            && let Some(request) = self.queue.waiting.pop_front()
        {
            match request {
                Request::Command(ticket, command) => {
                    let plan = self.sandbox.plan(command);
                    self.start(ticket, plan);
                }
                Request::CancelStep(ticket) => {
                    let plan = self.sandbox.plan_cancel();
                    self.start(ticket, Ok(plan));
                }
                Request::Overtaken(ticket) => self.events.push(Event::Finished(ticket, Ok(Reply::Done {}))),
                Request::BeginStep => drop(self.sandbox.history.open()),
                Request::EndStep => self.sandbox.history.close(),
            }
        }
    }

    fn start(&mut self, ticket: Ticket, plan: Result<Plan>) {
        let state = &self.sandbox.state;
        match plan {
            Ok(Plan::Job(job)) if state.is_live() && job.is_large(state) => {
                let draft = self.sandbox.draft();
                self.queue.large_edit = Task::spawn(move || (ticket, job.run(draft)));
            }
            plan => {
                let reply = plan
                    .and_then(|plan| self.storage.saved(&mut self.sandbox, |sandbox| sandbox.execute(plan)));
                self.events.push(Event::Finished(ticket, reply));
            }
        }
    }

    fn finish_large_edit(&mut self, (ticket, prepared): (Ticket, Result<Finished>)) {
        let reply = prepared.and_then(|finished| {
            self.storage.saved(&mut self.sandbox, |sandbox| Ok(sandbox.finish(finished)))
        });
        self.events.push(Event::Finished(ticket, reply));
        self.work_through_queue();
    }
}
