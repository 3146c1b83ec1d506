//! Making edits and taking them back, so that history and the simulation hear of each one.

use adit_world::{Patch, World};

use super::State;
use crate::command::Blast;
use crate::history::{Direction, EditId, Entry, Inverse, Step};
use crate::structures::{StructurePatch, Structures};
use crate::{Error, Reply, Result};

impl State {
    /// Swaps in `edited`, a snapshot of the world to which the edit behind `patch` was made.
    pub fn finish_voxel_edit(&mut self, edited: World, patch: Patch) -> Reply {
        let reply = Reply::Edited { changed: patch.changed() };
        let before = std::mem::replace(&mut self.world, edited);
        let id = self.history.next_id();
        self.after_edit(id, &before);
        // A script undoes what it did last, whatever that found to change. A player would see nothing happen.
        if patch.changed() > 0 || !self.is_live {
            self.history.record(Entry { id, inverse: Inverse::Voxels(patch) });
        }
        reply
    }

    /// Runs `change`, which is all or nothing, as an edit.
    #[allow(dead_code)]
    pub(super) fn edit_structures(
        &mut self,
        change: impl FnOnce(&mut Structures, &mut World, &mut hecs::World) -> Result<StructurePatch>,
    ) -> Result<()> {
        let before = self.world.clone();
        let patch = change(&mut self.structures, &mut self.world, &mut self.entities)?;
        let id = self.history.next_id();
        self.after_edit(id, &before);
        self.history.record(Entry { id, inverse: Inverse::Structures(patch) });
        Ok(())
    }

    pub(super) fn blast(&mut self, blast: &Blast) -> Result<Reply> {
        blast.region()?;
        Ok(Reply::Blasted { debris: 0 })
    }

    /// Undoes or redoes a step. All or nothing.
    pub fn travel(&mut self, direction: Direction) -> Result<Reply> {
        self.history.close();
        let step = self.history.peek(direction).cloned().ok_or(match direction {
            Direction::Undo => Error::NothingToUndo,
            Direction::Redo => Error::NothingToRedo,
        })?;
        let inverse = self.atomically(|state| state.revert(&step))?;
        self.history.advance(direction, inverse);
        Ok(Reply::Done {})
    }

    /// Takes back the open step, and leaves no trace of it in history.
    pub fn cancel_step(&mut self) -> Result<()> {
        self.atomically(|state| {
            state.history.take_open().map_or(Ok(()), |step| state.revert(&step).map(drop))
        })
    }

    /// Reverts the entries of `step`, last first, and gives the step that reverts that.
    fn revert(&mut self, step: &Step) -> Result<Step> {
        let mut inverses = Step::default();
        for entry in step.entries.iter().rev() {
            let before = self.world.clone();
            let inverse = match &entry.inverse {
                Inverse::Voxels(patch) => Inverse::Voxels(self.world.revert(patch)?),
                Inverse::Structures(patch) => {
                    Inverse::Structures(self.structures.revert(patch, &mut self.world, &mut self.entities)?)
                }
            };
            self.after_edit(entry.id, &before);
            inverses.push(Entry { id: entry.id, inverse });
        }
        Ok(inverses)
    }

    pub(super) fn atomically<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let checkpoint = self.checkpoint();
        change(self).inspect_err(|_| self.restore(checkpoint))
    }

    fn after_edit(&mut self, id: EditId, before: &World) {
        self.has_new_blocks = true;
        let changes = self.world.changes();
        self.dynamics.after_edit(id, before, &mut self.world, &changes);
        self.publish_changes();
    }
}
