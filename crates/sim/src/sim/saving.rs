//! When a sim's changes reach its file.

use std::path::Path;
use std::time::{Duration, Instant};

use adit_world::WorldFile;

use super::Sim;
use crate::saver::Saver;
use crate::state::State;
use crate::{Error, Result, SaveStatus};

/// How often the game saves what ticks change. A command's change is sent at once.
const TICKS_EVERY: Duration = Duration::from_millis(100);
/// How often a walk that changes nothing else is saved.
const PLAYER_EVERY: Duration = Duration::from_secs(2);

pub(super) enum Storage {
    Memory,
    Reading(WorldFile),
    /// Each command is committed before it returns.
    Committing(WorldFile),
    Background {
        saver: Saver,
        last_save: Instant,
        last_player_save: Instant,
    },
}

impl Sim {
    /// The world file, unless there is none or the sim is live.
    pub fn file(&self) -> Option<&WorldFile> {
        match &self.storage {
            Storage::Reading(file) | Storage::Committing(file) => Some(file),
            Storage::Memory | Storage::Background { .. } => None,
        }
    }

    /// How saving in the background stands, as of the last [`poll`](Self::poll).
    pub fn save_status(&self) -> SaveStatus {
        match &self.storage {
            Storage::Background { saver, .. } => saver.status(),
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
        self.saved(|_| Ok(()))?;
        self.send_changes(true);
        match &mut self.storage {
            Storage::Background { saver, .. } => saver.flush(&mut self.state.world),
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
        self.send_changes(true);
        let state = &mut self.state;
        match &self.storage {
            Storage::Memory => Err(Error::Storage("the world has no file to copy".into())),
            Storage::Background { saver, .. } => saver.save_copy(path.as_ref(), &state.world),
            Storage::Reading(file) | Storage::Committing(file) => {
                // The records stay unsaved as far as the sim's own file goes.
                let checkpoint = state.checkpoint();
                let records = state.take_unsaved_records(true);
                state.restore(checkpoint);
                Ok(file.save_copy(path, &state.world, &records)?)
            }
        }
    }

    /// Makes a change, and commits it or sends it to be. It is taken back if the commit fails.
    pub(super) fn saved<T>(&mut self, change: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        self.airflow.invalidate();
        let state = &mut self.state;
        let Storage::Committing(file) = &mut self.storage else {
            let result = change(state)?;
            self.send_changes(false);
            return Ok(result);
        };
        // A query too would answer for a world that is no longer there.
        file.check_in_place()?;
        let checkpoint = state.checkpoint();
        let result = change(state)?;
        let records = state.take_unsaved_records(true);
        if state.world.unsaved_chunks().len() > 0 || !records.is_empty() {
            let snapshot = state.world.clone();
            if let Err(error) = file.commit(&snapshot, &records) {
                state.restore(checkpoint);
                return Err(error.into());
            }
            state.world.mark_saved(&snapshot);
        }
        Ok(result)
    }

    pub(super) fn save_in_background(&mut self) {
        self.storage = match std::mem::replace(&mut self.storage, Storage::Memory) {
            Storage::Committing(file) => {
                let now = Instant::now();
                Storage::Background { saver: Saver::start(file), last_save: now, last_player_save: now }
            }
            other => other,
        };
    }

    pub(super) fn poll_saving(&mut self) {
        if let Storage::Background { saver, last_save, last_player_save } = &mut self.storage {
            saver.poll(&mut self.state.world);
            let with_player = last_player_save.elapsed() >= PLAYER_EVERY;
            if last_save.elapsed() >= TICKS_EVERY {
                self.send_changes(with_player);
            }
        }
    }

    fn send_changes(&mut self, with_player: bool) {
        let Storage::Background { saver, last_save, last_player_save } = &mut self.storage else { return };
        let has_new_blocks = std::mem::take(&mut self.state.has_new_blocks);
        let records = self.state.take_unsaved_records(with_player || has_new_blocks);
        if has_new_blocks || !records.is_empty() {
            saver.send(&self.state.world, records);
        }
        *last_save = Instant::now();
        if with_player {
            *last_player_save = *last_save;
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
