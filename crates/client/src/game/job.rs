//! Work that is too slow for the frame's thread.

use std::thread::{self, JoinHandle};

/// At most one piece of work at a time, on a thread of its own.
pub(super) struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// The result of any earlier work is dropped.
    pub(super) fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some(thread::spawn(work));
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once, if it is ready.
    pub(super) fn poll(&mut self) -> Option<T> {
        self.0.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.wait())?
    }

    pub(super) fn wait(&mut self) -> Option<T> {
        Some(self.0.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
