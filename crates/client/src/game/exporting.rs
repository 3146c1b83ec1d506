//! An export that is written while the game goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use anyhow::Result;

use super::job::Job;
use crate::exchange::Export;
use crate::stderr::complain;

#[derive(Default)]
pub(super) struct Exporting {
    job: Job<Result<String>>,
    percent: Arc<AtomicU8>,
}

impl Exporting {
    pub(super) fn start(&mut self, export: Export, path: PathBuf) {
        self.percent = Arc::default();
        let percent = Arc::clone(&self.percent);
        let progress = move |part: f64| percent.store((part * 100.0) as u8, Ordering::Relaxed);
        self.job.start(move || {
            let warnings = export.write(&path, &progress)?.warnings;
            Ok([vec![format!("Exported {}", path.display())], warnings].concat().join("\n"))
        });
    }

    pub(super) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn percent(&self) -> u8 {
        self.percent.load(Ordering::Relaxed)
    }

    /// What to tell the player, once, when the file is written.
    pub(super) fn poll(&mut self) -> Option<Result<String>> {
        self.job.poll()
    }
}

impl Drop for Exporting {
    /// Leaving the world or the game does not abandon the file.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.job.wait() {
            complain(error);
        }
    }
}
