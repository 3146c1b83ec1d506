//! When a sim's changes reach its file.

use std::path::Path;
use std::time::{Duration, Instant};

use adit_world::{RecordChanges, Registry, WorldFile};

use super::Sim;
use super::saver::Saver;
use crate::changes::Reader;
use crate::edit::Sandbox;
use crate::systems::State;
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
    Background(Background),
}

pub(super) struct Background {
    saver: Saver,
    changes: Reader,
    /// As it was at the last save.
    registry: Registry,
    last_save: Instant,
    last_player_save: Instant,
    /// Why a user's component was left out of the last save.
    unwritable: Option<Error>,
}

/// The records that have changed since the last call, the player's too.
fn take_unsaved(state: &mut State) -> Result<RecordChanges> {
    let mut records = RecordChanges::default();
    state.touch_restless();
    state.save(&mut records)?;
    Ok(records)
}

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
        self.saved(|_| Ok(()))?;
        self.send_changes(true);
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
        self.send_changes(true);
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

    /// Makes a change, and commits it or sends it to be. It is taken back if the commit fails.
    pub(super) fn saved<T>(&mut self, change: impl FnOnce(&mut Sandbox) -> Result<T>) -> Result<T> {
        let sandbox = &mut self.sandbox;
        let Storage::Committing(file) = &mut self.storage else {
            let result = change(sandbox)?;
            self.send_changes(false);
            return Ok(result);
        };
        let checkpoint = sandbox.checkpoint();
        let registry = sandbox.state.world.registry().clone();
        let result =
            change(sandbox).map_err(|error| file.check_in_place().err().map_or(error, Error::from))?;
        if let Err(error) = commit(file, &mut sandbox.state, &registry) {
            sandbox.restore(checkpoint);
            return Err(error);
        }
        Ok(result)
    }

    pub(super) fn save_in_background(&mut self) {
        self.storage = match std::mem::replace(&mut self.storage, Storage::Memory) {
            Storage::Committing(file) => {
                let state = &mut self.sandbox.state;
                let (saver, now) = (Saver::start(file), Instant::now());
                let changes = state.changes.subscribe();
                Storage::Background(Background {
                    saver,
                    changes,
                    registry: state.world.registry().clone(),
                    last_save: now,
                    last_player_save: now,
                    unwritable: None,
                })
            }
            other => other,
        };
    }

    pub(super) fn poll_saving(&mut self) {
        if let Storage::Background(background) = &mut self.storage {
            background.saver.poll(&mut self.sandbox.state.world);
            let with_player = background.last_player_save.elapsed() >= PLAYER_EVERY;
            if background.last_save.elapsed() >= TICKS_EVERY {
                self.send_changes(with_player);
            }
        }
    }

    fn send_changes(&mut self, with_player: bool) {
        let Storage::Background(background) = &mut self.storage else { return };
        let state = &mut self.sandbox.state;
        let has_new_blocks = !state.changes.take(&background.changes).cells.is_empty();
        if with_player || has_new_blocks {
            state.touch_restless();
        }
        let mut records = RecordChanges::default();
        background.unwritable = state.save(&mut records).err();
        let registry = std::mem::replace(&mut background.registry, state.world.registry().clone());
        if has_new_blocks || !records.is_empty() || has_other_kinds(state, &registry) {
            background.saver.send(&state.world, records);
        }
        background.last_save = Instant::now();
        if with_player {
            background.last_player_save = background.last_save;
        }
    }
}

fn has_other_kinds(state: &State, earlier: &Registry) -> bool {
    state.world.registry().changed_since(earlier).next().is_some()
}

/// `earlier` is the registry from before the change.
fn commit(file: &mut WorldFile, state: &mut State, earlier: &Registry) -> Result<()> {
    let records = take_unsaved(state)?;
    if state.world.unsaved_chunks().len() == 0 && records.is_empty() && !has_other_kinds(state, earlier) {
        // A commit checks this itself. A query too would answer for a world that is no longer there.
        return Ok(file.check_in_place()?);
    }
    let snapshot = state.world.clone();
    file.commit(&snapshot, &records)?;
    state.world.mark_saved(&snapshot);
    Ok(())
}

impl Drop for Sim {
    fn drop(&mut self) {
        // After a panic the state may be half changed, and the file is sound as it is.
        if !std::thread::panicking() {
            let _ = self.flush();
        }
    }
}
