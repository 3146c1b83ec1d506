//! What a sim's user can ask of its file: how saving stands, a flush, a copy.

use std::path::Path;

use adit_world::WorldFile;

use super::Sim;
use super::storage::{Background, Storage, take_unsaved};
use crate::{Error, Result, SaveStatus};

impl Sim {
    /// The world file, unless there is none or the sim is live.
    pub fn file(&self) -> Option<&WorldFile> {
        match &self.storage {
            Storage::Reading(file) | Storage::Committing(file) => Some(file),
            Storage::Memory | Storage::Background(_) => None,
        }
    }

    /// How saving in the background stands, as of the last [`poll`](Self::poll).
    pub fn save_status(&self) -> SaveStatus {
        match &self.storage {
            Storage::Background(Background { unwritable: Some(error), .. }) => {
                SaveStatus::Failed(error.clone())
            }
            Storage::Background(background) => background.saver.status(),
            _ => SaveStatus::Saved,
        }
    }

    /// Finishes what was submitted, and waits until everything is in the world file. Dropping
    /// the sim does the same, but cannot tell you if it fails.
    ///
    /// # Errors
    /// If the file cannot be written. Nothing is lost from memory, so it may be tried again.
    pub fn flush(&mut self) -> Result<()> {
        self.finish_submitted();
        if matches!(self.storage, Storage::Committing(_)) {
            self.sandbox.state.settle_gas_to_save();
        }
        self.storage.saved(&mut self.sandbox, |_| Ok(()))?;
        self.storage.send_changes(&mut self.sandbox.state, true);
        match &mut self.storage {
            Storage::Background(Background { saver, unwritable, .. }) => {
                saver.flush(&mut self.sandbox.state.world)?;
                unwritable.clone().map_or(Ok(()), Err)
            }
            _ => Ok(()),
        }
    }

    /// Writes the world as it is now to a new file, never over an existing one, and stays with its own.
    /// What could not be saved to its own file is in the copy too.
    ///
    /// # Errors
    /// As [`WorldFile::save_copy`], and if the sim has no file.
    pub fn save_copy(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.finish_submitted();
        self.sandbox.state.settle_gas_to_save();
        self.storage.send_changes(&mut self.sandbox.state, true);
        let state = &mut self.sandbox.state;
        match &self.storage {
            Storage::Memory => Err(Error::Storage("the world has no file to copy".into())),
            Storage::Background(background) => background.saver.save_copy(path.as_ref(), &state.world),
            Storage::Reading(file) | Storage::Committing(file) => {
                // The records stay unsaved as far as the sim's own file goes.
                let checkpoint = state.checkpoint();
                let records = take_unsaved(state);
                state.restore(checkpoint);
                Ok(file.save_copy(path, &state.world, &records?)?)
            }
        }
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        // After a panic the state may be half changed, and the file is sound as it is.
        if !std::thread::panicking() {
            let _ = self.flush();
        }
    }
}
