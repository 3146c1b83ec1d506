//! Structures as entities with lasting ids: their edits, their carving, their records and cables.
//!
//! Three views of the structures are kept in step by every change: the ledger (what is saved,
//! undone and rolled back), the scene (what is built from it, for drawing and queries) and the entities.

mod cables;
mod entities;
mod ground;
mod ledger;
mod record;
mod saving;
mod set;

pub(crate) use ledger::StructurePatch;
pub(crate) use set::{Checkpoint, Structures};
