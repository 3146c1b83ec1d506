//! Making edits and taking them back, so that history and the simulation hear of each one.

use adit_mesher::structure::Structure;
use adit_world::{Patch, World};

use super::State;
use crate::command::Blast;
use crate::dynamics::{Draft, Dynamics, SideEffects};
use crate::history::{Direction, Entry, Inverse, Step};
use crate::structures::{StructurePatch, Structures};
use crate::voxel_edit::VoxelEdit;
use crate::{Error, Reply, Result};

/// A command that works on snapshots, and so can run on another thread.
pub(crate) enum Job {
    Edit(VoxelEdit),
    Blast(Blast),
    /// The step holds no structures.
    Travel(Direction, Step),
    /// Adds many structures to a fork of those that there are.
    Add(Box<Structures>, Vec<Structure>),
}

/// A [`Job`] that has run, for [`State::finish`].
pub(crate) struct Finished {
    draft: Draft,
    outcome: Outcome,
}

enum Outcome {
    Edited(Patch, SideEffects, Reply),
    Travelled(Direction, Step),
    Added(Box<Structures>, Entry, Reply),
}

impl Job {
    /// How many chunks it may change, if that is known without reading a large model.
    pub fn chunk_count(&self, dynamics: &Dynamics) -> Option<u64> {
        match self {
            Self::Edit(edit) => Some(edit.reach()?.chunk_count()),
            Self::Blast(blast) => Some(blast.region().ok()?.bounds().chunk_count()),
            Self::Travel(Direction::Undo, step)
                if step
                    .entries
                    .front()
                    .is_some_and(|first| dynamics.has_much_moved_since(&first.effects)) =>
            {
                None
            }
            Self::Travel(_, step) => step.voxel_chunks(),
            Self::Add(..) => None,
        }
    }

    pub fn run(self, mut draft: Draft) -> Result<Finished> {
        let outcome = match self {
            Self::Edit(edit) => {
                let (patch, effects) = draft.edit(|world| edit.apply(world))?;
                let changed = patch.changed();
                Outcome::Edited(patch, effects, Reply::Edited { changed })
            }
            Self::Blast(blast) => {
                blast.region()?;
                let (patch, effects) = draft.blast(blast.centre, blast.radius)?;
                let debris = patch.changed();
                Outcome::Edited(patch, effects, Reply::Blasted { debris })
            }
            Self::Travel(direction, step) => {
                let inverse = revert(&mut draft, direction, &step, |patch, _| Ok(patch.clone()))?;
                Outcome::Travelled(direction, inverse)
            }
            Self::Add(mut fork, structures) => {
                let reply = Reply::added(&structures);
                let (patch, effects) = draft.carve(|world| fork.add_to_fork(structures, world))?;
                Outcome::Added(fork, Entry { inverse: Inverse::Structures(patch), effects }, reply)
            }
        };
        Ok(Finished { draft, outcome })
    }
}

impl State {
    /// Snapshots for a job. No tick and no other edit may come before its [`finish`](Self::finish).
    pub fn draft(&self) -> Draft {
        self.dynamics.draft(&self.world, &self.entities)
    }

    /// A script that comes back to a chunk with a small edit is likely to again. Loaded, the chunk is
    /// not read from the file each time. A game's chunks are left to streaming.
    pub(super) fn load_revisited(&mut self, job: &Job) {
        if let (Job::Edit(edit), false) = (job, self.is_live)
            && let Some(reach) = edit.reach().filter(|reach| reach.chunk_count() <= 8)
        {
            for pos in reach.chunks() {
                if self.world.is_touched(pos) {
                    // The edit itself reports a damaged chunk.
                    let _ = self.world.load(pos);
                }
            }
        }
    }

    pub fn finish(&mut self, Finished { draft, outcome }: Finished) -> Reply {
        match outcome {
            Outcome::Edited(patch, effects, reply) => {
                self.adopt(draft);
                // A script undoes what it did last, whatever that found to change. A player would see nothing happen.
                if patch.changed() > 0 || !self.is_live {
                    self.record(Entry { inverse: Inverse::Voxels(patch), effects });
                }
                reply
            }
            Outcome::Added(fork, entry, reply) => {
                // The fork has already followed the blocks that it changed.
                let changes = self.dynamics.adopt(draft, &mut self.world, &mut self.entities);
                self.structures.join(*fork, &mut self.entities);
                self.tell_client(changes);
                self.record(entry);
                reply
            }
            Outcome::Travelled(direction, inverse) => {
                self.adopt(draft);
                self.history.advance(direction, inverse);
                self.trim_history();
                Reply::Done {}
            }
        }
    }

    /// The job that undoes or redoes a step, unless that takes more than blocks and bodies.
    pub(super) fn travel_job(&self, direction: Direction) -> Option<Job> {
        let step = self.history.peek(direction).filter(|_| !self.history.is_open())?;
        step.voxel_chunks().map(|_| Job::Travel(direction, step.clone()))
    }

    /// Runs `change`, which is all or nothing, as an edit.
    pub(super) fn edit_structures(
        &mut self,
        change: impl FnOnce(&mut Structures, &mut World, &mut hecs::World) -> Result<StructurePatch>,
    ) -> Result<()> {
        let mut draft = self.draft();
        let (patch, effects) =
            draft.carve(|world| change(&mut self.structures, world, &mut self.entities))?;
        self.adopt(draft);
        self.record(Entry { inverse: Inverse::Structures(patch), effects });
        Ok(())
    }

    /// Undoes or redoes any step. All or nothing.
    pub fn travel(&mut self, direction: Direction) -> Result<Reply> {
        self.history.close();
        let step = self.history.peek(direction).cloned().ok_or(match direction {
            Direction::Undo => Error::NothingToUndo,
            Direction::Redo => Error::NothingToRedo,
        })?;
        let (draft, inverse) = self.atomically(|state| state.revert(direction, &step))?;
        Ok(self.finish(Finished { draft, outcome: Outcome::Travelled(direction, inverse) }))
    }

    /// Takes back the open step, and leaves no trace of it in history.
    pub fn cancel_step(&mut self) -> Result<()> {
        self.atomically(|state| {
            if let Some(step) = state.history.take_open() {
                let (draft, _) = state.revert(Direction::Undo, &step)?;
                state.adopt(draft);
            }
            Ok(())
        })
    }

    fn revert(&mut self, direction: Direction, step: &Step) -> Result<(Draft, Step)> {
        let mut draft = self.draft();
        let inverse = revert(&mut draft, direction, step, |patch, world| {
            self.structures.revert(patch, world, &mut self.entities)
        })?;
        Ok((draft, inverse))
    }

    pub(super) fn atomically<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let checkpoint = self.checkpoint();
        change(self).inspect_err(|_| self.restore(checkpoint))
    }

    fn adopt(&mut self, draft: Draft) {
        self.has_new_blocks = true;
        let changes = self.dynamics.adopt(draft, &mut self.world, &mut self.entities);
        self.publish(changes);
    }

    fn record(&mut self, entry: Entry) {
        self.history.record(entry, &self.dynamics);
        self.trim_history();
    }

    /// Taking back what has moved is part of history, and of its budget.
    fn trim_history(&mut self) {
        while self.history.drop_oldest_if_full(self.dynamics.journal_bytes()) {
            if let Some(oldest) = self.history.oldest() {
                self.dynamics.forget_before(&oldest.effects);
            }
        }
    }
}

/// Reverts the entries of `step`, last first, and gives the step that reverts that.
fn revert(
    draft: &mut Draft,
    direction: Direction,
    step: &Step,
    mut revert_structures: impl FnMut(&StructurePatch, &mut World) -> Result<StructurePatch>,
) -> Result<Step> {
    let mut inverses = Step::default();
    for entry in step.entries.iter().rev() {
        let restore = |world: &mut World| match &entry.inverse {
            Inverse::Voxels(patch) => Ok(Inverse::Voxels(world.revert(patch)?)),
            Inverse::Structures(patch) => revert_structures(patch, world).map(Inverse::Structures),
        };
        let (inverse, effects) = match direction {
            Direction::Undo => draft.undo(&entry.effects, restore),
            Direction::Redo => draft.redo(&entry.effects, restore),
        }?;
        inverses.push(Entry { inverse, effects });
    }
    Ok(inverses)
}
