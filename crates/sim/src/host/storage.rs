//! Where a sim's changes go, and when they are sent there.

use std::time::{Duration, Instant};

use adit_world::{RecordChanges, Registry, WorldFile};

use super::saver::Saver;
use crate::changes::Reader;
use crate::edit::Sandbox;
use crate::systems::State;
use crate::{Error, Result};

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
    pub saver: Saver,
    changes: Reader,
    /// As it was at the last save.
    registry: Registry,
    last_save: Instant,
    last_player_save: Instant,
    /// Why a user's component was left out of the last save.
    pub unwritable: Option<Error>,
}

impl Storage {
    /// Makes a change, and commits it or sends it to be. It is taken back if the commit fails.
    pub fn saved<T>(
        &mut self,
        sandbox: &mut Sandbox,
        change: impl FnOnce(&mut Sandbox) -> Result<T>,
    ) -> Result<T> {
        let Self::Committing(file) = self else {
            let result = change(sandbox)?;
            self.send_changes(&mut sandbox.state, false);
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

    pub fn go_live(&mut self, state: &mut State) {
        *self = match std::mem::replace(self, Self::Memory) {
            Self::Committing(file) => {
                let (saver, now) = (Saver::start(file), Instant::now());
                let changes = state.changes.subscribe();
                Self::Background(Background {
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

    pub fn poll(&mut self, state: &mut State) {
        if let Self::Background(background) = self {
            background.saver.poll(&mut state.world);
            let with_player = background.last_player_save.elapsed() >= PLAYER_EVERY;
            if background.last_save.elapsed() >= TICKS_EVERY {
                self.send_changes(state, with_player);
            }
        }
    }

    pub fn send_changes(&mut self, state: &mut State, with_player: bool) {
        let Self::Background(background) = self else { return };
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

/// The records that have changed since the last call, the player's too.
pub(super) fn take_unsaved(state: &mut State) -> Result<RecordChanges> {
    let mut records = RecordChanges::default();
    state.touch_restless();
    state.save(&mut records)?;
    Ok(records)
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
