//! Committing to the world file on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use adit_world::{RecordChanges, World, WorldFile};

use super::task::Task;
use crate::{Error, Result};

/// How soon a failed commit is tried again, and how often an idle file is checked to be in its place.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// Whether all edits are in the world file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SaveStatus {
    /// They are, or there is no file.
    Saved,
    /// Some are on their way.
    Saving,
    /// The last commit failed, or the file is no longer in its place. The edits are kept, it is tried
    /// again every second, and [`Sim::save_copy`](crate::Sim::save_copy) can put them elsewhere.
    Failed(Error),
}

enum Request {
    Commit(Unsaved),
    Copy { path: PathBuf, world: World, done: Sender<Result<()>> },
}

struct Unsaved {
    world: World,
    records: RecordChanges,
}

/// What became of the first `requests` commits. `Ok(None)` if they left nothing to write.
struct Outcome {
    requests: u64,
    committed: Result<Option<World>>,
}

/// Dropping it waits for a last attempt at whatever is unsaved, and closes the file.
pub(crate) struct Saver {
    requests: Option<Sender<Request>>,
    outcomes: Receiver<Outcome>,
    server: Task<()>,
    sent: u64,
    answered: u64,
    failure: Option<Error>,
}

impl Saver {
    pub fn start(file: WorldFile) -> Self {
        let (requests, queue) = mpsc::channel();
        let (report, outcomes) = mpsc::channel();
        let server = Task::spawn(move || serve(file, &queue, &report));
        Self { requests: Some(requests), outcomes, server, sent: 0, answered: 0, failure: None }
    }

    pub fn send(&mut self, world: &World, records: RecordChanges) {
        self.sent += 1;
        self.request(Request::Commit(Unsaved { world: world.clone(), records }));
    }

    /// Waits for a copy that holds all that was sent, committed or not.
    pub fn save_copy(&self, path: &Path, world: &World) -> Result<()> {
        let (done, outcome) = mpsc::channel();
        self.request(Request::Copy { path: path.to_owned(), world: world.clone(), done });
        outcome.recv().map_err(|_| stopped())?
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
        // With nothing to write, this still finds out whether the file is there.
        self.send(world, RecordChanges::default());
        while self.answered < self.sent {
            let outcome = self.outcomes.recv().map_err(|_| stopped())?;
            self.note(outcome, world);
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn status(&self) -> SaveStatus {
        match &self.failure {
            Some(failure) => SaveStatus::Failed(failure.clone()),
            None if self.answered < self.sent => SaveStatus::Saving,
            None => SaveStatus::Saved,
        }
    }

    fn request(&self, request: Request) {
        if let Some(requests) = &self.requests {
            // It fails only if the thread has panicked, which whoever waits for it reports.
            let _ = requests.send(request);
        }
    }

    fn note(&mut self, outcome: Outcome, world: &mut World) {
        if let Ok(Some(committed)) = &outcome.committed {
            world.mark_saved(committed);
        }
        self.answered = outcome.requests;
        self.failure = outcome.committed.err();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.requests = None;
        self.server.wait();
    }
}

fn stopped() -> Error {
    Error::Storage("the thread that saves the world has stopped".into())
}

fn serve(mut file: WorldFile, queue: &Receiver<Request>, report: &Sender<Outcome>) {
    // Without room for it, only a file that is overwritten in place cannot be copied afterwards.
    let _ = file.keep_private_copy();
    let mut requests = 0;
    let mut world = None;
    let mut records = RecordChanges::default();
    loop {
        let first = queue.recv_timeout(CHECK_EVERY);
        let is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
        for request in first.into_iter().chain(queue.try_iter()) {
            match request {
                // A later snapshot holds every unsaved chunk of an earlier one, so only the records add up.
                Request::Commit(later) => {
                    requests += 1;
                    world = Some(later.world);
                    records.append(later.records);
                }
                Request::Copy { path, world, done } => {
                    let _ = done.send(file.save_copy(path, &world, &records).map_err(Error::from));
                }
            }
        }
        let written = match &world {
            Some(world) if world.unsaved_chunks().len() > 0 || !records.is_empty() => {
                file.commit(world, &records)
            }
            _ => file.check_in_place(),
        };
        if written.is_ok() {
            records = RecordChanges::default();
        }
        let committed = written.map(|()| world.take()).map_err(Error::from);
        let _ = report.send(Outcome { requests, committed });
        if is_closing {
            return;
        }
    }
}
