//! Screenshots, which are encoded and written while the game goes on.

use std::fs::File;
use std::path::PathBuf;

use adit_sim::Task;
use anyhow::{Context, Result};

use super::profile::Profile;
use super::session::Session;
use crate::stderr::complain;
use crate::ui::Notices;

/// Those that are being written.
#[derive(Default)]
pub(super) struct Screenshots(Vec<Task<Result<PathBuf>>>);

impl Screenshots {
    /// Takes the last frame.
    pub(super) fn take(&mut self, session: &Session, profile: &Profile) -> Result<()> {
        let snapshot = session.renderer.snapshot()?;
        let path = profile.new_screenshot_path(&session.path)?;
        // Claims the name, or the next screenshot might take it too.
        File::create_new(&path).with_context(|| format!("cannot write {}", path.display()))?;
        self.0.push(Task::spawn(move || snapshot.save(&path).map(|()| path)));
        Ok(())
    }

    /// Tells the player of those that are done.
    pub(super) fn report(&mut self, notices: &mut Notices) {
        for outcome in self.0.iter_mut().filter_map(Task::poll) {
            match outcome {
                Ok(path) => notices.info(format!("Saved {}", path.display())),
                Err(error) => notices.error(error),
            }
        }
        self.0.retain(Task::is_running);
    }
}

impl Drop for Screenshots {
    /// Quitting does not abandon a file.
    fn drop(&mut self) {
        for error in self.0.iter_mut().filter_map(|task| task.wait()?.err()) {
            complain(error);
        }
    }
}
