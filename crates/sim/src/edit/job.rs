//! The commands that work on a draft, and so can run on another thread.

use adit_mesher::structure::{Kind, KindMask, Scene, Structure};
use adit_world::{CellBox, Definition};

use super::carry;
use super::draft::Draft;
use super::history::{Direction, Inverse, Step, UndoEntry};
use super::structures::{self, Workload};
use crate::command::{Blast, Carry, CopyBox, Release, Source, VoxelEdit};
use crate::ledger::Row;
use crate::systems::State;
use crate::{Blueprint, Reply, Result};

/// An edit of more chunks than this would hold up a frame.
const SAME_FRAME_CHUNKS: u64 = 27;

/// Building more structures would hold up a frame.
const SAME_FRAME_STRUCTURES: usize = 100;

pub(crate) enum Job {
    Blocks(VoxelEdit),
    Blast(Blast),
    Define(Vec<Definition>),
    Release(Release),
    Copy(CopyBox),
    Carry(Carry),
    /// Sets rows, with the joints of the cables among them, and gives this reply.
    Rows(Vec<Row>, Reply),
    Revert(Direction, Step),
    /// Undoes the open step, and leaves no trace of it.
    Cancel(Step),
}

/// A [`Job`] that has run, for [`Sandbox::finish`](super::Sandbox::finish).
pub(crate) struct Finished {
    pub(super) draft: Draft,
    pub(super) outcome: Outcome,
}

pub(super) enum Outcome {
    Edited(UndoEntry, Reply),
    /// The entries are one step.
    Carried(Vec<UndoEntry>, Reply),
    Reverted(Direction, Step),
    Cancelled,
    Copied(Blueprint, Reply),
}

impl Job {
    pub fn run(self, mut draft: Draft) -> Result<Finished> {
        let outcome = match self {
            Self::Blocks(edit) => {
                let (patch, effects) = draft.blocks.edit(|world| edit.apply(world))?;
                let reply = Reply::Edited { changed: patch.changed() };
                Outcome::Edited(UndoEntry { inverse: Inverse::Blocks(patch), effects, fumes: None }, reply)
            }
            Self::Blast(blast) => {
                blast.region()?;
                let (patch, effects) = draft.blocks.blast(blast.centre, blast.radius)?;
                let reply = Reply::Blasted { debris: patch.changed() };
                let fumes = draft.blast_fumes(blast.centre, patch.changed());
                Outcome::Edited(UndoEntry { inverse: Inverse::Blocks(patch), effects, fumes }, reply)
            }
            Self::Define(definitions) => {
                let (earlier, effects) = draft.blocks.edit(|world| world.define(&definitions))?;
                Outcome::Edited(
                    UndoEntry { inverse: Inverse::Definitions(earlier), effects, fumes: None },
                    Reply::Done {},
                )
            }
            Self::Release(release) => Outcome::Edited(draft.release(release)?, Reply::Done {}),
            Self::Copy(copy) => {
                let (blueprint, reply) = carry::copy(&copy, &draft)?;
                Outcome::Copied(blueprint, reply)
            }
            Self::Carry(carry) => {
                let (entries, reply) = carry.run(&mut draft)?;
                Outcome::Carried(entries, reply)
            }
            Self::Rows(mut rows, reply) => {
                rows.extend(structures::cable_rows(&rows, &draft)?);
                Outcome::Edited(draft.set_rows_under_carts(rows)?, reply)
            }
            Self::Revert(direction, step) => Outcome::Reverted(direction, draft.revert(direction, &step)?),
            Self::Cancel(step) => {
                draft.revert(Direction::Undo, &step)?;
                Outcome::Cancelled
            }
        };
        draft.reline();
        Ok(Finished { draft, outcome })
    }

    /// Whether it would hold up a frame, as far as that is known without doing it.
    pub fn is_large(&self, state: &State) -> bool {
        let has_many_chunks = |cells: CellBox| cells.chunk_count() > SAME_FRAME_CHUNKS;
        match self {
            Self::Blocks(edit) => edit.reach().is_none_or(has_many_chunks),
            Self::Blast(blast) => blast.region().is_ok_and(|region| has_many_chunks(region.bounds())),
            Self::Define(_) | Self::Release(_) => false,
            Self::Copy(copy) => has_many_chunks(copy.cells()),
            Self::Carry(carry) => is_large_carry(carry, &state.scene),
            Self::Rows(rows, _) => Workload::of(rows, &state.scene).is_large(),
            Self::Revert(Direction::Redo, step) => is_large_step(step, state),
            Self::Revert(Direction::Undo, step) | Self::Cancel(step) => {
                let first = step.entries.front();
                is_large_step(step, state)
                    || first.is_some_and(|first| state.dynamics.has_much_moved_since(&first.effects))
            }
        }
    }
}

fn is_large_step(step: &Step, state: &State) -> bool {
    let (mut chunks, mut rows) = (0, Vec::new());
    for entry in &step.entries {
        match &entry.inverse {
            Inverse::Blocks(patch) => chunks += patch.chunks().len() as u64,
            Inverse::Rows(own) => rows.extend(own),
            Inverse::Definitions(_) => {}
        }
    }
    chunks > SAME_FRAME_CHUNKS || Workload::of(rows, &state.scene).is_large()
}

fn is_large_carry(carry: &Carry, scene: &Scene) -> bool {
    let kinds: Vec<_> = match &carry.source {
        Source::Blueprint(blueprint) => blueprint.structures().iter().map(Structure::kind).collect(),
        Source::Box { cells, .. } => {
            let near = scene.in_box((*cells).into(), KindMask::ALL);
            near.into_iter().map(|built| built.structure().kind()).collect()
        }
    };
    carry.chunks > SAME_FRAME_CHUNKS
        || kinds.contains(&Kind::Laneway)
        || kinds.len() * carry.placements.len() > SAME_FRAME_STRUCTURES
}
