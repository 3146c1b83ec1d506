//! The one way to run work in the background.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// Work in the background, whose result is taken once. The default is no work at all.
///
/// Dropping it drops the result, and work that has not started then never does. A panic in the work
/// goes on in the thread that asks for the result.
///
/// ```
/// let mut task = adit_sim::Task::spawn(|| 6 * 7);
/// assert_eq!(task.wait(), Some(42));
/// assert!(!task.is_running());
/// ```
#[derive(Debug)]
pub struct Task<T>(Option<Running<T>>);

#[derive(Debug)]
struct Running<T> {
    outcome: Receiver<thread::Result<T>>,
    /// The worker holds a weak reference, and so sees whether anyone still waits.
    _interest: Arc<()>,
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Runs `work` on a thread of its own: for what waits on files, or must not queue behind other work.
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (task, work) = Self::prepare(work);
        thread::spawn(work);
        task
    }

    /// Runs `work` on rayon's threads, after what was queued there before.
    pub fn queue(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (task, work) = Self::prepare(work);
        rayon::spawn_fifo(work);
        task
    }

    fn prepare(work: impl FnOnce() -> T + Send + 'static) -> (Self, impl FnOnce() + Send + 'static) {
        let (report, outcome) = mpsc::sync_channel(1);
        let interest = Arc::new(());
        let watched = Arc::downgrade(&interest);
        let work = move || {
            if watched.strong_count() > 0 {
                // It fails only if the task was dropped meanwhile.
                let _ = report.send(catch_unwind(AssertUnwindSafe(work)));
            }
        };
        (Self(Some(Running { outcome, _interest: interest })), work)
    }
}

impl<T> Task<T> {
    /// Whether there is work whose result has not been taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, if it is ready. It never waits.
    pub fn poll(&mut self) -> Option<T> {
        let outcome = self.0.as_ref()?.outcome.try_recv().ok()?;
        self.0 = None;
        Some(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Waits for the result. `None` if there is no work.
    pub fn wait(&mut self) -> Option<T> {
        let running = self.0.take()?;
        let outcome = running.outcome.recv().ok()?;
        Some(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropped_work_that_has_not_started_never_runs() {
        let (report, ran) = mpsc::channel();
        let (task, work) = Task::prepare(move || report.send(()));
        drop(task);
        work();
        assert_eq!(ran.try_iter().count(), 0);
    }

    #[test]
    #[should_panic(expected = "in the work")]
    fn a_panic_reaches_whoever_waits() {
        Task::<()>::queue(|| panic!("in the work")).wait();
    }
}
