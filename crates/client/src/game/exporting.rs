//! An export that is written while the game goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use adit_sim::Task;
use anyhow::Result;

use crate::exchange::Export;
use crate::stderr::complain;

#[derive(Default)]
pub(super) struct Exporting {
    task: Task<Result<String>>,
    percent: Arc<AtomicU8>,
}

impl Exporting {
    pub(super) fn start(&mut self, export: Export, path: PathBuf) {
        self.percent = Arc::default();
        let percent = Arc::clone(&self.percent);
        let progress = move |part: f64| percent.store((part * 100.0) as u8, Ordering::Relaxed);
        self.task = Task::spawn(move || {
            let warnings = export.write(&path, &progress)?.warnings;
            Ok([vec![format!("Exported {}", path.display())], warnings].concat().join("\n"))
        });
    }

    pub(super) fn is_running(&self) -> bool {
        self.task.is_running()
    }

    pub(super) fn percent(&self) -> u8 {
        self.percent.load(Ordering::Relaxed)
    }

    /// What to tell the player, once, when the file is written.
    pub(super) fn poll(&mut self) -> Option<Result<String>> {
        self.task.poll()
    }
}

impl Drop for Exporting {
    /// Leaving the world or the game does not abandon the file.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.task.wait() {
            complain(error);
        }
    }
}
