//! Committing to the world file on a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use adit_world::{RecordChanges, World, WorldFile};

use crate::{Error, Result};

const RETRY_AFTER: Duration = Duration::from_secs(1);

/// Whether all edits are in the world file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SaveStatus {
    /// They are, or there is no file.
    Saved,
    /// Some are on their way.
    Saving,
    /// The last commit failed. The edits are kept in memory, and it is tried again every second.
    Failed(Error),
}

struct Job {
    number: u64,
    world: World,
    records: RecordChanges,
}

/// Dropping it waits for a last attempt at whatever is unsaved, and closes the file.
pub(crate) struct Saver {
    jobs: Option<Sender<Job>>,
    outcomes: Receiver<(u64, Result<World>)>,
    thread: Option<JoinHandle<()>>,
    sent: u64,
    saved: u64,
    failure: Option<Error>,
}

impl Saver {
    pub fn start(file: WorldFile) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (report, outcomes) = mpsc::channel();
        let thread = thread::spawn(move || commit_jobs(file, &queue, &report));
        Self { jobs: Some(jobs), outcomes, thread: Some(thread), sent: 0, saved: 0, failure: None }
    }

    pub fn send(&mut self, world: &World, records: RecordChanges) {
        self.sent += 1;
        if let Some(jobs) = &self.jobs {
            // It fails only if the thread has panicked, which `flush` reports.
            let _ = jobs.send(Job { number: self.sent, world: world.clone(), records });
        }
    }

    /// Marks in `world` what has been committed meanwhile.
    pub fn poll(&mut self, world: &mut World) {
        while let Ok(outcome) = self.outcomes.try_recv() {
            self.note(outcome, world);
        }
    }

    /// Waits until all that was sent is committed, or has failed to be.
    pub fn flush(&mut self, world: &mut World) -> Result<()> {
        self.poll(world);
        while self.saved < self.sent {
            let stopped = |_| Error::Storage("the thread that saves the world has stopped".into());
            let outcome = self.outcomes.recv().map_err(stopped)?;
            let is_last = outcome.0 == self.sent;
            self.note(outcome, world);
            if let Some(failure) = self.failure.clone().filter(|_| is_last) {
                return Err(failure);
            }
        }
        Ok(())
    }

    pub fn status(&self) -> SaveStatus {
        match &self.failure {
            Some(failure) => SaveStatus::Failed(failure.clone()),
            None if self.saved < self.sent => SaveStatus::Saving,
            None => SaveStatus::Saved,
        }
    }

    fn note(&mut self, (number, outcome): (u64, Result<World>), world: &mut World) {
        if let Ok(committed) = &outcome {
            world.mark_saved(committed);
            self.saved = number;
        }
        self.failure = outcome.err();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn commit_jobs(mut file: WorldFile, queue: &Receiver<Job>, report: &Sender<(u64, Result<World>)>) {
    let mut failed: Option<Job> = None;
    loop {
        let first = queue.recv_timeout(RETRY_AFTER);
        let is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
        // A later snapshot holds every unsaved chunk of an earlier one, so only the records add up.
        let merged =
            failed.take().into_iter().chain(first).chain(queue.try_iter()).reduce(|mut all, later| {
                all.records.append(later.records);
                Job { records: all.records, ..later }
            });
        if let Some(job) = merged {
            let outcome = file.commit(&job.world, &job.records);
            let _ =
                report.send((job.number, outcome.clone().map(|()| job.world.clone()).map_err(Error::from)));
            failed = outcome.is_err().then_some(job);
        }
        if is_closing {
            return;
        }
    }
}
